//! The gear that another is in `mesh` with.

use super::anchors::named_instances;
use super::first_shape::FirstShape;
use super::instance::Instance;
use super::kind::PartKind;
use crate::compile::mistakes::Checked;
use crate::compile::values::coordinate;
use crate::format::parts::{MESH, ShapeKind};
use cutaway_core::angle;
use cutaway_kit::Gear;
use glam::DVec3;
use std::rc::Rc;

pub struct Mate<'a> {
    pub instance: Instance<'a>,
    pub shape: Rc<FirstShape>,
    pub gear: Gear,
    phase: f64,
    /// The direction from it to the other gear.
    angle: f64,
}

/// The part that this one is in `mesh` with.
pub fn mate_of(part: Instance) -> Checked<Option<Instance>> {
    let Some(mesh) = part.site.get("mesh") else { return Ok(None) };
    part.site.refuse(
        &["on", "in", "anchor", "align", "rotate", "turn", "axis", "step", "corners", "ring"],
        "a part that meshes",
        "its place and its motion follow from the other part",
    );
    mesh.check_keys(&MESH)?;
    match mesh.required("with", |with| named_instances(part.layout, with))?[..] {
        [mate] => Ok(Some(mate)),
        _ => mesh.fail("`with` must name one part", "say which copy: \"wheel[0]\""),
    }
}

impl<'a> Mate<'a> {
    /// Only if both are spur gears.
    pub fn of(gear: Instance<'a>) -> Checked<Option<Self>> {
        let Some((mesh, instance)) = gear.site.get("mesh").zip(mate_of(gear)?) else { return Ok(None) };
        if [gear.kind, instance.kind] != [PartKind::Shape(ShapeKind::Gear); 2] {
            return Ok(None);
        }
        let (angle, shape) = (mesh.or("angle", 0.0, coordinate)?, instance.shape()?);
        Ok(shape.gear.map(|(gear, phase)| Self { instance, shape, gear, phase, angle }))
    }

    /// The angle of the first tooth of `gear` that puts a gap against each of this one's teeth.
    pub fn phase_of(&self, gear: Gear) -> f64 {
        let teeth_past = (self.angle - self.phase) * self.gear.teeth as f64 / 360.0;
        (self.angle + 180.0 - (0.5 - teeth_past) * 360.0 / gear.teeth as f64).rem_euclid(360.0 / gear.teeth as f64)
    }

    /// Where the centre of a gear of this pitch radius goes, in this one's frame.
    pub fn center_of(&self, pitch_radius: f64) -> DVec3 {
        let reach = angle::direction(self.angle) * (self.gear.pitch_radius() + pitch_radius);
        self.shape.origin + self.shape.orientation * reach.extend(0.0)
    }

    pub fn thickness(&self) -> f64 {
        self.shape.bounds.size().dot(self.shape.axis().abs())
    }
}
