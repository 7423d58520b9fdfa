//! Follows a chain of joints within the plane of a linkage.

use super::symbols::{Scalar, Vector};
use crate::compile::mistakes::Checked;
use crate::compile::site::Site;
use cutaway_model::{Function, Joint, Motion};
use glam::{DVec2, DVec3};

/// A joint that is passed on the way from one thing to another, with 1 if forwards and -1 if backwards.
#[derive(Clone)]
pub struct Passed {
    pub index: u32,
    pub joint: Joint,
    pub sign: f64,
}

/// The plane across `axis`, for what is written at `site`.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub axis: DVec3,
    pub site: Site<'a>,
}

/// Where some joints take the plane: the point `written` to `moved`, with all turned by `angle` about it.
#[derive(Clone)]
pub struct Placement<'a> {
    written: Vector<'a>,
    moved: Vector<'a>,
    pub angle: Scalar<'a>,
    heading: Vector<'a>,
}

impl<'a> Plane<'a> {
    pub fn flat(self, point: DVec3) -> DVec2 {
        let across = self.axis.any_orthonormal_vector();
        DVec2::new(point.dot(across), point.dot(self.axis.cross(across)))
    }

    pub fn vector(self, point: DVec3) -> Vector<'a> {
        Vector::constant(self.flat(point), self.site)
    }

    /// How many degrees a turn goes in this plane for each of its own.
    pub fn sense(self, passed: &Passed) -> Checked<f64> {
        if passed.joint.axis.cross(self.axis).length() < 1e-6 {
            return Ok(passed.sign * passed.joint.axis.dot(self.axis).signum());
        }
        let message = format!("`{}` turns out of the plane of this linkage", passed.joint.owner);
        self.site.fail(message, "the turns between these points need parallel axes")
    }

    /// Where joints whose positions are known take the plane.
    pub fn follow(self, route: &[Passed]) -> Checked<Placement<'a>> {
        let (origin, angle) = (self.vector(DVec3::ZERO), Scalar::constant(0.0, self.site));
        let heading = Vector::constant(DVec2::X, self.site);
        let mut placement = Placement { written: origin.clone(), moved: origin, angle, heading };
        for passed in route {
            let position = Scalar::new(self.site.compiler.joints().position(passed.index)?, self.site);
            match passed.joint.motion {
                Motion::Turn { about, .. } | Motion::Aim { about, .. } => {
                    let (written, angle) = (self.vector(about), &placement.angle + &(&position * self.sense(passed)?));
                    let heading = Vector { x: angle.call(Function::Cos, &[]), y: angle.call(Function::Sin, &[]) };
                    placement = Placement { moved: placement.point(&written), written, angle, heading };
                }
                Motion::Slide { .. } | Motion::Stretch { .. } => {
                    let way = placement.direction(&self.vector(passed.joint.axis * passed.sign));
                    placement.moved = placement.moved.plus(&way.times(&position));
                }
            }
        }
        Ok(placement)
    }
}

impl<'a> Placement<'a> {
    pub fn direction(&self, written: &Vector<'a>) -> Vector<'a> {
        written.times(&self.heading.x).plus(&written.perp().times(&self.heading.y))
    }

    pub fn point(&self, written: &Vector<'a>) -> Vector<'a> {
        self.moved.plus(&self.direction(&written.minus(&self.written)))
    }
}
