//! From a solid's recipe to its surface.

use crate::boolean::{self, FailedBoolean, Keep};
use crate::solid::profile_rings;
use crate::{Outline, Solid, prism, seam, turned};
use cutaway_core::{Detail, Mesh, angle};
use glam::{DAffine3, DVec2, DVec3};

/// Cutters overshoot by this much, so that a flush cut leaves no skin.
const OVERSHOOT: f64 = 1.0 / (1 << 16) as f64;

/// Closed meshes, which may overlap. Their union is the solid.
type Shells = Result<Vec<Mesh>, FailedBoolean>;

impl Solid {
    /// Empty if it cannot be made; [`Self::try_mesh`] tells that from a solid that is cut away.
    pub fn mesh(&self, detail: Detail) -> Mesh {
        self.try_mesh(detail).unwrap_or_default()
    }

    pub fn try_mesh(&self, detail: Detail) -> Result<Mesh, FailedBoolean> {
        let mut shells = self.shells_keeping(detail, Keep::Faces)?;
        match shells.len() {
            0 | 1 => Ok(shells.pop().unwrap_or_default()),
            _ => boolean::combine(&Vec::from_iter(&shells), &[], Keep::Faces),
        }
    }

    /// Closed meshes whose union is the solid. They may overlap and lack normals, which does not matter to a
    /// distance or a crossing, and spares most of the booleans.
    pub fn shells(&self, detail: Detail) -> Shells {
        let mut shells = self.shells_keeping(detail, Keep::Shape)?;
        shells.retain(|shell| !shell.triangles.is_empty());
        shells
            .iter()
            .flat_map(|shell| &shell.points)
            .all(|point| point.is_finite())
            .then_some(shells)
            .ok_or(FailedBoolean)
    }

    /// The shells that it is made of, and those that are then cut from them.
    pub fn operands(&self, detail: Detail) -> Result<[Vec<Mesh>; 2], FailedBoolean> {
        match self {
            Self::Combined { solids, cutters } => Ok([
                all(solids, |solid| solid.shells(detail))?,
                all(cutters, |cutter| cutter.cutting_shells(detail, Keep::Shape))?,
            ]),
            Self::Placed { solid, frame } => Ok(solid.operands(detail)?.map(|shells| placed(shells, frame))),
            _ => Ok([self.shells(detail)?, Vec::new()]),
        }
    }

    fn shells_keeping(&self, detail: Detail, keep: Keep) -> Shells {
        let only = match self {
            Self::Prism { outline, height, chamfer } => {
                prism::mesh(&outline.rings(detail.tolerance), [0.0, *height], *chamfer, detail)
            }
            Self::Turned { profile, arc: Some(arc) } if detail.inset != 0.0 => sector(profile, *arc, detail, keep)?,
            Self::Turned { profile, arc } => turned::mesh(&profile_rings(profile, detail.tolerance), *arc, detail),
            // Painted as finely as a link that bends, which has half the triangles and looks as smooth.
            Self::Link { link, points, stretch } if detail.inset == 0.0 => {
                link.mesh(points, *stretch, Detail::plain(2.0 * detail.tolerance))
            }
            Self::Link { link, points, stretch } => link.mesh(points, *stretch, detail),
            Self::Thread(thread) => thread.mesh(detail),
            Self::Cavity { of, wall } => match (&**of, of.cavity_rings(*wall, detail.tolerance)) {
                (Self::Prism { height, .. }, rings) => prism::mesh(&rings, [*wall, *height], 0.0, detail),
                (_, rings) => turned::mesh(&rings, None, detail),
            },
            Self::Placed { solid, frame } => return Ok(placed(solid.shells_keeping(detail, keep)?, frame)),
            Self::Grown { solid, by } => return solid.shells_keeping(detail.with_inset(detail.inset - by), keep),
            Self::Swept { solid, frames } => {
                let shells = solid.shells_keeping(detail, keep)?;
                let points = || shells.iter().flat_map(|shell| &shell.points);
                let room = |pair: &[DAffine3]| {
                    let places = pair.iter().flat_map(|frame| points().map(|point| frame.transform_point3(*point)));
                    boolean::hull(&Vec::from_iter(places))
                };
                return Ok(frames.windows(2).map(room).collect());
            }
            Self::Finished { solid, finish } => {
                let mut shells = solid.shells_keeping(detail, keep)?;
                shells.iter_mut().flat_map(|shell| &mut shell.faces).for_each(|face| face.finish = *finish);
                return Ok(shells);
            }
            Self::Combined { solids, cutters } => {
                let solids = all(solids, |solid| solid.shells_keeping(detail, keep))?;
                let cutters = all(cutters, |cutter| cutter.cutting_shells(detail, keep))?;
                if keep == Keep::Shape {
                    return cut_where_needed(solids, &cutters);
                }
                let mesh = boolean::combine(&Vec::from_iter(&solids), &Vec::from_iter(&cutters), keep)?;
                if detail.inset == 0.0 { seam::smoothed(mesh, detail.tolerance) } else { mesh }
            }
        };
        Ok(vec![only])
    }

    fn cutting_shells(&self, detail: Detail, keep: Keep) -> Shells {
        if detail.inset != 0.0 {
            return self.shells_keeping(detail.with_inset(-detail.inset), keep);
        }
        // Scaled and not inset, which would also push its curved walls out by the tolerance.
        let mesh = self.try_mesh(detail)?;
        let bounds = mesh.bounds();
        if bounds.is_empty() {
            return Ok(Vec::new());
        }
        let scale = DVec3::ONE + 2.0 * OVERSHOOT / bounds.size().max(DVec3::splat(0.01));
        let frame = DAffine3::from_translation(bounds.center() * (1.0 - scale)) * DAffine3::from_scale(scale);
        Ok(vec![mesh.transformed(&frame)])
    }
}

fn placed(shells: Vec<Mesh>, frame: &DAffine3) -> Vec<Mesh> {
    shells.into_iter().map(|shell| shell.transformed(frame)).collect()
}

fn all(solids: &[Solid], shells: impl Fn(&Solid) -> Shells) -> Shells {
    Ok(solids.iter().map(shells).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// The `solids` that no cutter comes near, as they are, and then what is left of the others.
fn cut_where_needed(solids: Vec<Mesh>, cutters: &[Mesh]) -> Shells {
    let reaches = Vec::from_iter(cutters.iter().map(Mesh::bounds));
    let is_reached = |solid: &Mesh| {
        let own = solid.bounds();
        reaches.iter().any(|reach| reach.meets(own))
    };
    let (reached, mut shells): (Vec<Mesh>, Vec<Mesh>) = solids.into_iter().partition(is_reached);
    if !reached.is_empty() {
        shells.push(boolean::combine(&Vec::from_iter(&reached), &Vec::from_iter(cutters), Keep::Shape)?);
    }
    Ok(shells)
}

/// A sector's flat sides do not move in by turning less, so it is cut from a wider one by a wedge.
fn sector(profile: &Outline, [from, to]: [f64; 2], detail: Detail, keep: Keep) -> Result<Mesh, FailedBoolean> {
    let [min, max] = profile.bounds();
    let rim = (0..=8).map(|k| angle::direction(from + (to - from) * f64::from(k) / 8.0) * (2.0 * max.x + 2.0));
    let wedge = Outline::of(Outline::polygon(rim.chain([DVec2::ZERO]))).rings(1.0);
    // A wedge that is moved outwards takes in more than its angles, by most where the profile is nearest to the axis.
    let is_wide = min.x < 12.0 * detail.inset.abs() || to - from > 300.0;
    let arc = (!is_wide).then_some([from - 10.0, to + 10.0]);
    let whole = turned::mesh(&profile_rings(profile, detail.tolerance), arc, detail);
    boolean::intersection(&[&whole], &[&prism::mesh(&wedge, [min.y - 2.0, max.y + 2.0], 0.0, detail)], keep)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::PI;

    fn cylinder(radius: f64, height: f64) -> Solid {
        Solid::lathe([[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]])
    }

    fn plate(round: f64, chamfer: f64) -> Solid {
        let outline = Outline { round, ..Outline::of(Outline::rectangle(DVec2::splat(-10.0), DVec2::splat(10.0))) };
        Solid::Prism { outline, height: 6.0, chamfer }
    }

    fn hollow(solid: Solid, wall: f64) -> Solid {
        Solid::combined(vec![solid.clone()], vec![Solid::Cavity { of: Box::new(solid), wall }])
    }

    fn samples() -> Vec<(Solid, f64)> {
        let turned = |path, arc| Solid::Turned { profile: Outline::of(path), arc };
        let keyhole = Outline {
            paths: vec![
                Outline::circle(DVec2::ZERO, 10.0),
                Outline::rectangle(DVec2::new(-10.0, 0.0), DVec2::new(10.0, 20.0)),
            ],
            holes: vec![Outline::circle(DVec2::ZERO, 2.0)],
            ..Outline::default()
        };
        vec![
            (plate(0.0, 0.0), 2400.0),
            (plate(10.0, 0.0), PI * 600.0),
            (plate(0.5, 1.0), 2400.0 - 2.0 * (40.0 - 4.0 / 3.0) - 1.0),
            (turned(Outline::arc(DVec2::ZERO, 5.0, [-90.0, 90.0]), None), PI * 500.0 / 3.0),
            (turned(Outline::circle(DVec2::X * 10.0, 2.0), Some([0.0, 270.0])), 60.0 * PI * PI),
            (Solid::Prism { outline: keyhole, height: 1.0, chamfer: 0.0 }, 400.0 + 46.0 * PI),
            (hollow(cylinder(10.0, 10.0), 2.0), PI * (1000.0 - 512.0)),
            (hollow(plate(0.0, 0.0), 1.0), 2400.0 - 18.0 * 18.0 * 5.0),
            (Solid::combined(vec![plate(0.0, 0.0)], vec![cylinder(3.0, 6.0)]), 2400.0 - 54.0 * PI),
        ]
    }

    #[test]
    fn meshes_hold_the_true_volume_and_face_outwards() {
        for (solid, volume) in samples() {
            let mesh = solid.mesh(Detail::plain(0.002));
            assert!((mesh.volume() / volume - 1.0).abs() < 0.002, "{} is not {volume}: {solid:?}", mesh.volume());
            for (corners, [a, b, c]) in mesh.triangles.iter().zip(mesh.each_triangle()) {
                let flat = (b - a).cross(c - a);
                assert!(
                    flat.length() < 1e-3 || mesh.corners[corners[0] as usize].normal.dot(flat.normalize()) > 0.9,
                    "{solid:?}"
                );
            }
        }
    }

    #[test]
    fn an_inset_takes_a_layer_from_the_whole_surface() {
        for (solid, _) in samples() {
            let whole = solid.mesh(Detail::plain(0.0005));
            let layer =
                (whole.volume() - solid.mesh(Detail { tolerance: 0.009, inset: 0.025 }).volume()) / whole.area();
            assert!((0.0245..0.034).contains(&layer), "{layer}: {solid:?}");
        }
    }

    #[test]
    fn shells_make_up_the_same_solid_as_one_mesh() {
        let moved = |solid: Solid, x: f64, z: f64| solid.placed(DAffine3::from_translation(DVec3::new(x, 0.0, z)));
        // More cutters that meet each other than are taken in turn, and a boss that none of them reaches.
        let slot = (0..9).map(|step| moved(cylinder(2.0, 6.0), 0.2 * f64::from(step) - 6.0, 0.0)).collect();
        let slotted = Solid::combined(vec![plate(0.0, 0.0), moved(cylinder(3.0, 9.0), 5.0, 2.0)], slot);
        let detail = Detail { tolerance: 0.002, inset: 1e-4 };
        assert_eq!(slotted.shells(detail).unwrap().len(), 2);

        let slotted_volume = 2400.0 + 45.0 * PI - 6.0 * (4.0 * PI + 1.6 * 4.0);
        for (solid, volume) in samples().into_iter().chain([(slotted, slotted_volume)]) {
            let shells = solid.shells(detail).unwrap();
            let joined = boolean::combine(&Vec::from_iter(&shells), &[], Keep::Shape).unwrap();
            for mesh in [joined, solid.mesh(detail)] {
                assert!((mesh.volume() / volume - 1.0).abs() < 0.003, "{} is not {volume}: {solid:?}", mesh.volume());
            }
        }
    }

    #[test]
    fn a_flush_cut_leaves_no_skin() {
        let drilled = Solid::combined(vec![plate(0.0, 0.0)], vec![cylinder(3.0, 6.0)]).mesh(Detail::plain(0.001));
        assert!((drilled.area() - (1280.0 + 18.0 * PI)).abs() < 0.1, "{}", drilled.area());
    }
}
