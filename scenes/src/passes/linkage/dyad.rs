//! Solves one join for the two free joints between its points. Each of them takes its point along a circle
//! or a line, and the join is where those meet.

use super::plane::{Passed, Plane};
use super::symbols::{Scalar, Vector};
use crate::compile::mistakes::Checked;
use cutaway_model::Function;
use glam::{DVec2, DVec3};

/// Keeps a division finite where two centres meet.
const HAIR: f64 = 1e-12;
/// Two lines whose directions have a smaller product than the root of this do not meet.
const PARALLEL: f64 = 1e-4;

/// Where one free joint can take the point that it carries.
pub enum Locus<'a> {
    /// `arm` is from the centre to the point where the joint is at 0, before all has `turned` with what carries it.
    Circle {
        center: Vector<'a>,
        arm: Vector<'a>,
        turned: Scalar<'a>,
        sense: f64,
    },
    Line {
        start: Vector<'a>,
        way: Vector<'a>,
    },
}

impl<'a> Locus<'a> {
    /// Of `point`, at the end of a `route` whose one free joint is at the place `free`.
    pub fn of(plane: Plane<'a>, route: &[Passed], free: usize, point: DVec3) -> Checked<Self> {
        let (before, passed) = (plane.follow(&route[..free])?, &route[free]);
        let point = plane.follow(&route[free + 1..])?.point(&plane.vector(point));
        let owner = &passed.joint.owner;
        let Some(about) = passed.joint.pivot() else {
            if passed.joint.axis.dot(plane.axis).abs() > 1e-6 {
                let message = format!("`{owner}` slides out of the plane of this linkage");
                return plane.site.fail(message, "a free slide runs across the axis of the linkage's turns");
            }
            return Ok(Self::Line {
                start: before.point(&point),
                way: before.direction(&plane.vector(passed.joint.axis * passed.sign)),
            });
        };
        let arm = point.minus(&plane.vector(about));
        if arm.at_start().length() < 0.01 {
            let message = format!("this join is on the axis of `{owner}`, so that turn cannot move it");
            return plane.site.fail(message, "join the other end of the part, or change what it turns `about`");
        }
        Ok(Self::Circle {
            center: before.point(&plane.vector(about)),
            arm,
            sense: plane.sense(passed)?,
            turned: before.angle,
        })
    }

    /// The position of its joint that puts the point at `place`.
    pub fn position_for(&self, place: &Vector<'a>) -> Scalar<'a> {
        match self {
            Self::Line { start, way } => place.minus(start).dot(way),
            Self::Circle { center, arm, turned, sense } => {
                let angle = &(&place.minus(center).bearing() - &arm.bearing()) - turned;
                &(&angle - 360.0 * (angle.at_start() / 360.0).round()) * *sense
            }
        }
    }

    /// The place where two meet that starts nearest to `written`, and a number that is below 0 where they do not.
    pub fn meeting(&self, other: &Self, written: DVec2) -> (Vector<'a>, Scalar<'a>) {
        // The places are `middle`, give or take `aside` times the root of `slack`.
        let (middle, aside, slack) = match (self, other) {
            (Self::Circle { center, arm, .. }, Self::Circle { center: far, arm: far_arm, .. }) => {
                let between = far.minus(center);
                let (span, reach) = (&between.dot(&between) + HAIR, arm.dot(arm));
                let share = &(&(&(&reach - &far_arm.dot(far_arm)) / &span) + 1.0) * 0.5;
                (center.plus(&between.times(&share)), between.perp(), &(&reach / &span) - &(&share * &share))
            }
            (Self::Circle { center, arm, .. }, Self::Line { start, way })
            | (Self::Line { start, way }, Self::Circle { center, arm, .. }) => {
                let to_center = center.minus(start);
                let off_line = way.cross(&to_center);
                (start.plus(&way.times(&to_center.dot(way))), way.clone(), &arm.dot(arm) - &(&off_line * &off_line))
            }
            (Self::Line { start, way }, Self::Line { start: far, way: far_way }) => {
                let skew = way.cross(far_way);
                let along = &far.minus(start).cross(far_way) / &(&skew + HAIR);
                return (start.plus(&way.times(&along)), &(&skew * &skew) - PARALLEL);
            }
        };
        // It stays finite and smooth where the join is open, which the model then reports.
        let root = slack.call(Function::Abs, &[]).call(Function::Sqrt, &[]);
        let side = if aside.at_start().dot(written - middle.at_start()) < 0.0 { -1.0 } else { 1.0 };
        (middle.plus(&aside.times(&(&root * side))), slack)
    }
}
