//! Parts that are in `mesh`: where one stands against the other, and how it moves with it.

use super::anchors::{anchor_of, named_member};
use super::gears::{Mate, mate_of};
use super::instance::Instance;
use super::kind::PartKind;
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::values::{coordinate, number};
use cutaway_core::angle;
use cutaway_kit::{Gear, Thread};
use glam::{DAffine3, DMat3, DVec3};
use std::f64::consts::PI;

/// A turn about the line through `about`, or else a slide, in the world.
#[derive(Clone, Copy)]
pub struct JointLine {
    pub axis: DVec3,
    pub about: Option<DVec3>,
}

pub struct Coupling<'a> {
    pub mate: Instance<'a>,
    /// The part of the mate that has the teeth.
    pub mover: Instance<'a>,
    pub from: JointLine,
    pub to: JointLine,
    /// How far this one moves for each unit or degree of its mate.
    pub ratio: f64,
}

/// Each is described in a frame of its own.
#[derive(Clone, Copy)]
enum Teeth {
    /// About z, with a tooth at this angle.
    Gear(Gear, f64),
    /// Along x with a gap at the origin, which is on its pitch line, and facing +y.
    Rack {
        module: f64,
    },
    /// About z below its apex, with a tooth on +x.
    Bevel {
        own: Gear,
        mate_teeth: f64,
    },
    /// About z, with its crest on +x at the origin.
    Thread(Thread),
    Nut,
}

struct Coupler {
    teeth: Teeth,
    /// From the frame of its teeth to that of its part.
    frame: DAffine3,
}

impl Coupler {
    fn of(part: Instance) -> Checked<Option<Self>> {
        let shape = part.shape()?;
        let at = |origin: DVec3| DAffine3::from_mat3_translation(shape.orientation, origin);
        let of_shape = shape.gear.map(|(gear, phase)| Teeth::Gear(gear, phase)).or(shape.thread.map(Teeth::Thread));
        if let Some(teeth) = of_shape {
            return Ok(Some(Self { teeth, frame: at(shape.origin) }));
        }
        let PartKind::Catalogue(name) = part.kind else { return Ok(None) };
        // Its anchors are found from its frame, which is not known yet.
        let measured = part.layout.stand_in(part.id)?;
        let field =
            |name: &str| number(measured.inside()?.definition.and_then(|own| own.parameter(name)).ok_or(Reported)?);
        let (teeth, origin) = match name {
            "rack" => (Teeth::Rack { module: field("module")? }, "pitch"),
            "nut" => (Teeth::Nut, "hole"),
            "bevel_gear" => {
                let own = Gear { teeth: field("teeth")? as usize, module: field("module")? };
                (Teeth::Bevel { own, mate_teeth: field("mate")? }, "apex")
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { teeth, frame: at(anchor_of(part.layout, named_member(measured, origin)?, part.key)?.point()) }))
    }

    fn module(&self) -> Option<f64> {
        match self.teeth {
            Teeth::Gear(gear, _) | Teeth::Bevel { own: gear, .. } => Some(gear.module),
            Teeth::Rack { module } => Some(module),
            Teeth::Thread(thread) => Some(thread.lead / PI),
            Teeth::Nut => None,
        }
    }

    fn freedom(&self, part: Instance) -> Checked<JointLine> {
        let frame = part.frame()? * self.frame;
        Ok(match self.teeth {
            Teeth::Rack { .. } => JointLine { axis: frame.matrix3.x_axis, about: None },
            Teeth::Nut => JointLine { axis: frame.matrix3.z_axis, about: None },
            _ => JointLine { axis: frame.matrix3.z_axis, about: Some(frame.translation) },
        })
    }
}

/// Two parts that mesh: the one that says so, and its mate.
struct Meshing<'a> {
    mate: Instance<'a>,
    couplers: [Coupler; 2],
    /// From the frame of its own teeth to that of its mate's.
    placing: DAffine3,
    ratio: f64,
}

impl<'a> Meshing<'a> {
    /// `shift` is the part's `at`, in its mate's directions.
    fn of(part: Instance<'a>, shift: DVec3) -> Checked<Option<Self>> {
        let (Some(mesh), Some(mate)) = (part.site.get("mesh"), mate_of(part)?) else { return Ok(None) };
        let unfit = || {
            let hint = "`mesh` couples a gear with a gear, a rack or a worm; two bevel gears; or a nut to a lead screw";
            mesh.report(format!("`{}` cannot mesh with `{}`", part.name(), mate.name()), hint)
        };
        let (own, other) = (Coupler::of(part)?.ok_or_else(unfit)?, Coupler::of(mate)?.ok_or_else(unfit)?);
        let degrees = mesh.or("angle", if let Teeth::Rack { .. } = own.teeth { -90.0 } else { 0.0 }, coordinate)?;
        let shift = other.frame.matrix3.transpose() * shift;
        let (placing, ratio) = engage([own.teeth, other.teeth], degrees, shift).ok_or_else(unfit)?;

        if let Some((own, other)) = own.module().zip(other.module()).filter(|(own, other)| (own - other).abs() > 1e-9) {
            let message = format!("teeth mesh only if their modules are equal, and these are {own:.2} and {other:.2}");
            return mesh.fail(message, "give both the same `module`");
        }
        if let [Teeth::Bevel { own, mate_teeth }, Teeth::Bevel { own: other, mate_teeth: its_mate }] =
            [own.teeth, other.teeth]
            && [mate_teeth, its_mate] != [other.teeth as f64, own.teeth as f64]
        {
            return mesh
                .fail("these bevel gears are not cut for each other", "give each the other's `teeth` as its `mate`");
        }
        Ok(Some(Self { mate, couplers: [own, other], placing, ratio }))
    }
}

/// Where the first stands in the frame of the second, in the direction `degrees` from it, and their ratio.
fn engage(pair: [Teeth; 2], degrees: f64, shift: DVec3) -> Option<(DAffine3, f64)> {
    let (out, round) = (angle::direction(degrees).extend(0.0), angle::direction(degrees).perp().extend(0.0));
    let frame = |x: DVec3, z: DVec3, spin: f64, origin: DVec3| {
        let turned = DMat3::from_cols(x, z.cross(x), z) * angle::rotation(DVec3::Z, spin);
        DAffine3::from_mat3_translation(turned, origin + shift)
    };
    let pitch_angle = |gear: Gear| 360.0 / gear.teeth as f64;
    Some(match pair {
        [Teeth::Gear(own, _), Teeth::Gear(other, _)] => {
            let placing = frame(DVec3::X, DVec3::Z, 0.0, out * (own.pitch_radius() + other.pitch_radius()));
            (placing, -(other.teeth as f64) / own.teeth as f64)
        }
        [Teeth::Rack { module }, Teeth::Gear(gear, phase)] => {
            // It is moved along itself by whole teeth, so that a gap stays at a tooth.
            let (per_degree, pitch) = (gear.pitch_radius().to_radians(), PI * module);
            let off = (phase - degrees) * per_degree - shift.dot(round);
            let along = off - pitch * (off / pitch).round();
            (frame(round, DVec3::Z, 0.0, out * gear.pitch_radius() + round * along), per_degree)
        }
        [Teeth::Gear(gear, _), Teeth::Rack { .. }] => {
            let per_unit = gear.pitch_radius().recip().to_degrees();
            (frame(DVec3::NEG_Y, DVec3::Z, -shift.x * per_unit, DVec3::Y * gear.pitch_radius()), per_unit)
        }
        [Teeth::Gear(gear, _), Teeth::Thread(thread)] => {
            let spin = (degrees / 360.0 + 0.5 - shift.z / thread.lead) * pitch_angle(gear);
            (frame(-out, round, spin, out * (gear.pitch_radius() + thread.pitch_radius)), -1.0 / gear.teeth as f64)
        }
        [Teeth::Thread(thread), Teeth::Gear(gear, phase)] => {
            let spin = -360.0 * ((phase - degrees) / pitch_angle(gear) + 0.5 - shift.dot(round) / thread.lead);
            (frame(-out, round, spin, out * (gear.pitch_radius() + thread.pitch_radius)), -(gear.teeth as f64))
        }
        [Teeth::Nut, Teeth::Thread(thread)] => (frame(DVec3::X, DVec3::Z, degrees, DVec3::ZERO), -thread.lead / 360.0),
        [Teeth::Bevel { own, .. }, Teeth::Bevel { own: other, .. }] => {
            let spin = (degrees / pitch_angle(other) + 0.5) * pitch_angle(own);
            (frame(DVec3::NEG_Z, -out, spin, DVec3::ZERO), -(other.teeth as f64) / own.teeth as f64)
        }
        _ => return None,
    })
}

/// From the frame of a part that meshes to the world, if it does. `at` is in its mate's directions.
pub fn meshing_frame(part: Instance, at: DVec3) -> Checked<Option<DAffine3>> {
    // The shape of a gear that meshes with a gear is made with its mate's axis, and its teeth in phase.
    if let Some((mate, shape)) = Mate::of(part)?.map(|mate| (mate, part.shape())) {
        let shape = shape?;
        let center = mate.center_of(shape.gear.map_or(0.0, |(gear, _)| gear.pitch_radius()));
        return Ok(Some(mate.instance.frame()? * DAffine3::from_translation(center + at - shape.origin)));
    }
    let Some(Meshing { mate, couplers: [own, other], placing, .. }) = Meshing::of(part, at)? else { return Ok(None) };
    Ok(Some(mate.frame()? * other.frame * placing * own.frame.inverse()))
}

impl<'a> Coupling<'a> {
    pub fn of(part: Instance<'a>) -> Checked<Option<Self>> {
        let Some(Meshing { mate, couplers: [own, other], ratio, .. }) = Meshing::of(part, DVec3::ZERO)? else {
            return Ok(None);
        };
        let mover = *mate.leaves()?.first().ok_or(Reported)?;
        Ok(Some(Self { mate, mover, from: other.freedom(mate)?, to: own.freedom(part)?, ratio }))
    }
}
