//! The rib of a worm or a lead screw, without the bar that it winds round.

use cutaway_core::{Bounds, Detail, Finish, Mesh, angle};
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};

/// A right-handed thread about z, centred on the origin, where its crest is on +x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thread {
    /// How far it goes in a turn.
    pub lead: f64,
    pub pitch_radius: f64,
    pub length: f64,
    /// How far it stands above and below the pitch radius.
    heights: [f64; 2],
    /// Half its width at the pitch radius, and how fast that narrows outwards.
    half_width: f64,
    taper: f64,
}

impl Thread {
    /// It is thinner than a gear's tooth, since it lies aslant in the straight gaps of its wheel.
    pub fn of_worm(module: f64, pitch_radius: f64, length: f64) -> Self {
        let (lead, slant) = (PI * module, 0.9 * module * module / pitch_radius);
        Self {
            lead,
            pitch_radius,
            length,
            heights: [0.8 * module, 1.05 * module],
            half_width: lead / 4.0 - slant,
            taper: 0.364,
        }
    }

    pub fn of_screw(radius: f64, lead: f64, length: f64) -> Self {
        let height = (lead / 4.0).min(radius * 0.15);
        Self { lead, pitch_radius: radius - height, length, heights: [height; 2], half_width: lead / 4.0, taper: 0.268 }
    }

    pub fn crest_radius(&self) -> f64 {
        self.pitch_radius + self.heights[0]
    }

    pub fn root_radius(&self) -> f64 {
        self.pitch_radius - self.heights[1]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(DVec3::ZERO, DVec2::splat(self.crest_radius()).extend(self.length / 2.0))
    }

    /// The rib's foot is sunk in the bar.
    fn foot_radius(&self) -> f64 {
        self.root_radius() - 0.2 * self.heights[1] - 0.05
    }

    fn half_width_at(&self, radius: f64) -> f64 {
        self.half_width - (radius - self.pitch_radius) * self.taper
    }

    /// The straight pieces in a quarter turn. A flank is twisted as well as bent.
    fn steps_a_quarter(&self, tolerance: f64) -> usize {
        let twist = self.lead / 16.0 * (self.crest_radius() / self.foot_radius() - 1.0);
        angle::chords(self.crest_radius(), 90.0, tolerance / 2.0).max((twist / tolerance).ceil() as usize)
    }

    pub(crate) fn cost(&self, tolerance: f64) -> f64 {
        32.0 * self.steps_a_quarter(tolerance) as f64 * self.length / self.lead
    }

    pub(crate) fn mesh(&self, detail: Detail) -> Mesh {
        let (foot, crest) = (self.foot_radius(), self.crest_radius() - detail.inset_of_curve(true));
        let rise = self.lead / TAU;
        let safe = if detail.inset == 0.0 { 0.0 } else { detail.inset + detail.tolerance.copysign(detail.inset) };
        let half = |radius: f64| {
            (self.half_width_at(radius) - safe * DVec3::new(1.0, self.taper, rise / foot).length()).max(1e-3)
        };
        // Counter-clockwise in the plane of the radius and z.
        let section = [[foot, -half(foot)], [crest, -half(crest)], [crest, half(crest)], [foot, half(foot)]];
        let reach = (self.length / 2.0 - self.half_width_at(foot) - 0.05) / rise - detail.inset / foot;
        let steps = self.steps_a_quarter(detail.tolerance);
        let stations = stations(reach.to_degrees(), 90.0 / steps as f64);
        let (last, spoke) = (stations.len() - 1, |station: usize| angle::direction(stations[station]));

        let mut mesh = Mesh::default();
        for (station, turned) in stations.iter().enumerate() {
            let lift = turned.to_radians() * rise;
            mesh.points.extend(section.map(|[radius, z]| (spoke(station) * radius).extend(z + lift)));
        }
        for (first, side) in (0..last).step_by(steps).flat_map(|first| (0..4).map(move |side| (first, side))) {
            mesh.add_grid(steps.min(last - first) + 1, 2, |step, end| {
                let (corner, out) = ((side + end) % 4, spoke(first + step));
                let flank = |up: f64| (out * self.taper - out.perp() * (up * rise / section[corner][0])).extend(up);
                let normal = [flank(-1.0), out.extend(0.0), flank(1.0), -out.extend(0.0)][side];
                ((4 * (first + step) + corner) as u32, normal.normalize())
            });
        }
        for (station, way, order) in [(0, -1.0, [0, 1, 2, 3]), (last, 1.0, [3, 2, 1, 0])] {
            let normal = (spoke(station).perp() * way).extend(0.0);
            let [a, b, c, d] = order.map(|corner| mesh.add_corner(4 * station as u32 + corner, normal));
            mesh.add_triangle([a, b, c]);
            mesh.add_triangle([a, c, d]);
            mesh.end_face(Finish::Skin);
        }
        mesh
    }
}

/// Angles from `-reach` to `reach`, at most a `step` apart. They are the same in every turn, so that a page's mesh
/// compresses well; only the last two steps at each end are shorter.
fn stations(reach: f64, step: f64) -> Vec<f64> {
    let mut rising = Vec::from_iter((0..(reach / step) as usize).map(|index| (index as f64 + 0.5) * step));
    rising.extend([rising.last().unwrap_or(&0.0).midpoint(reach), reach]);
    rising.iter().rev().map(|own| -own).chain(rising.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_faces_outwards_and_keeps_within_its_box() {
        for thread in
            [Thread::of_worm(2.0, 8.0, 24.0), Thread::of_screw(4.0, 4.0, 40.0), Thread::of_screw(1.0, 2.0, 4.0)]
        {
            let mesh = thread.mesh(Detail::plain(0.01));
            assert!(mesh.points.iter().all(|point| thread.bounds().grown(1e-9).contains(*point)));
            for (corners, [a, b, c]) in mesh.triangles.iter().zip(mesh.each_triangle()) {
                assert!(mesh.corners[corners[0] as usize].normal.dot((b - a).cross(c - a).normalize()) > 0.9);
            }
            let volume = |inset: f64| thread.mesh(Detail { tolerance: 0.009, inset }).volume();
            assert!(0.0 < volume(0.025) && volume(0.025) < mesh.volume() && mesh.volume() < volume(-0.025));
        }
    }

    #[test]
    fn stations_repeat_in_each_turn_and_are_never_too_far_apart() {
        for reach in [3.0, 14.9, 15.0, 22.5, 700.0] {
            let angles = stations(reach, 15.0);
            assert_eq!([angles[0], angles[angles.len() - 1]], [-reach, reach]);
            assert!(angles.windows(2).all(|pair| (1.0..=15.0).contains(&(pair[1] - pair[0]))), "{angles:?}");
            assert!(angles[2..angles.len() - 2].iter().all(|angle| angle.rem_euclid(15.0) == 7.5));
        }
    }
}
