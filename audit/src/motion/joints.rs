//! All that the prover knows of each kind of joint: when two are alike, what each depends on, and how
//! far it can move things within a cell.

use super::cell::{Cell, Tie};
use super::drift::{Drift, DriftingJoint, Extent, Freedom};
use crate::values::{Span, around, middle, width};
use cutaway_core::{Bounds, angle};
use cutaway_model::{Formula, Joint, Motion, Point, Rig};
use glam::{DAffine3, DVec3};
use std::collections::{BTreeMap, HashMap};

/// The joints from one thing to another, each with 1 if it is passed forwards and -1 if backwards.
pub type Route = Vec<(u32, f64)>;

/// All that a joint without a formula can be.
pub const ANY_AIM: Span = [-180.0, 180.0];

/// The figure's joints, with those that are alike as one; then one slide for each leg of a stream.
pub struct Joints {
    pub rig: Rig,
    /// For each of the figure's joints, the first that is like it, which alone is used.
    same: Vec<u32>,
    /// For each stretch, how far along its length the solid starts and ends, as shares.
    pub stretched: BTreeMap<u32, Span>,
}

/// The point that a joint follows, if it has no formula.
pub fn target(joint: &Joint) -> Option<Point> {
    match joint.motion {
        Motion::Aim { target, .. } => Some(target),
        Motion::Slide { .. } | Motion::Turn { .. } | Motion::Stretch { .. } => None,
    }
}

/// Where a stretch starts along its axis, and its length as written.
pub fn stretched_length(joint: &Joint) -> Option<(f64, f64)> {
    if let Motion::Stretch { low, length, .. } = joint.motion { Some((low, length)) } else { None }
}

/// A box round all the places that a joint takes a box to, within a span of its values.
pub fn swept(bounds: Bounds, joint: &Joint, span: Span) -> Bounds {
    let (steps, bulge) = joint.pivot().map_or((1.0, 0.0), |about| {
        let steps = (width(span) / 10.0).ceil().max(1.0);
        let radius = around(bounds.corners().map(|corner| (corner - about).cross(joint.axis).length()))[1];
        (steps, radius * (1.0 - angle::direction(width(span) / steps / 2.0).x))
    });
    let value = |step: u32| middle(span) + width(span) * (f64::from(step) / steps - 0.5);
    let each = (0..=steps as u32).map(|step| bounds.transformed(&joint.transform(value(step))));
    let all = each.fold(Bounds::EMPTY, Bounds::union);
    let across = (DVec3::ONE - joint.axis * joint.axis).map(|share| share.max(0.0).sqrt());
    Bounds::around(all.center(), all.size() / 2.0 + across * bulge)
}

/// Whether two joints on one parent and axis always do the same.
fn are_alike(first: &Joint, second: &Joint) -> bool {
    match (&first.motion, &second.motion) {
        (Motion::Slide { by }, Motion::Slide { by: other }) => by.expr == other.expr,
        (Motion::Turn { about, by }, Motion::Turn { about: pivot, by: other }) => {
            (*about - *pivot).cross(first.axis).length() < 1e-8 && by.expr == other.expr
        }
        _ => false,
    }
}

impl Joints {
    pub fn new(written: &Rig) -> Self {
        let (mut rig, mut same) = (written.clone(), Vec::<u32>::new());
        let mut siblings = HashMap::<_, Vec<u32>>::new();
        for index in 0..rig.joints.len() {
            let joint = &mut rig.joints[index];
            joint.parent = joint.parent.map(|parent| same[parent as usize]);
            if let Motion::Aim { target, .. } = &mut joint.motion {
                target.joint = target.joint.map(|joint| same[joint as usize]);
            }
            let direction = (joint.axis * 1e8).round().to_array().map(|share| share as i64);
            let siblings = siblings.entry((joint.parent, direction)).or_default();
            let like =
                siblings.iter().copied().find(|other| are_alike(&rig.joints[*other as usize], &rig.joints[index]));
            siblings.extend(like.is_none().then_some(index as u32));
            same.push(like.unwrap_or(index as u32));
        }
        Self { rig, same, stretched: BTreeMap::new() }
    }

    /// The joint that stands for one of the figure's.
    pub fn standing_for(&self, joint: Option<u32>) -> Option<u32> {
        joint.map(|joint| self.same[joint as usize])
    }

    pub fn add_slide(&mut self, axis: DVec3) {
        let (at, owner) = (Default::default(), String::new());
        let motion = Motion::Slide { by: Formula::constant(0.0, at) };
        self.rig.joints.push(Joint { parent: None, motion, axis, range: None, owner, at });
    }

    pub fn route(&self, from: Option<u32>, to: Option<u32>) -> Route {
        self.rig.route(from, to)
    }

    /// Adds the variables that a route depends on. A joint that aims has none of its own.
    pub fn add_variables(&self, route: &Route, variables: &mut Vec<usize>) {
        for (index, _) in route {
            let joint = &self.rig.joints[*index as usize];
            match target(joint) {
                Some(target) => self.add_variables(&self.route(joint.parent, target.joint), variables),
                None => variables.push(*index as usize),
            }
        }
    }

    /// All that a joint can be in a cell, how it keeps in step with others, and the variable that moves it most.
    pub fn stance(&self, index: u32, cell: &Cell) -> (Span, Tie, usize) {
        let (joint, variable) = (&self.rig.joints[index as usize], index as usize);
        let Motion::Aim { about, own, target } = joint.motion else {
            return (cell.get(variable), cell.tie(variable), variable);
        };
        let (carried, drift) = self.follow(&self.route(joint.parent, target.joint), cell, DAffine3::IDENTITY);
        let target = carried.transform_point3(target.at);
        let (value, sideways) =
            (angle::about(joint.axis, own - about, target - about), joint.axis.cross(target - about));
        let blamed = drift.blame(&[target], DVec3::ZERO).map_or(variable, |(_, variable)| variable);
        let share = drift.farthest(&Extent::point(target)) / sideways.length();
        if share.is_nan() || share >= 1.0 {
            return ([value - 180.0, value + 180.0], Tie::LOOSE, blamed);
        }
        // To first order it turns by the target's move sideways, over the target's distance.
        let (moves, beyond) = drift.spread(target);
        let turns = moves.iter().map(|(group, way)| (*group, way.dot(sideways) / sideways.length_squared()));
        let (group, lead) = turns.clone().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap_or_default();
        let others = turns.map(|(_, turn)| turn.abs()).sum::<f64>() - lead.abs();
        let rest = others + beyond / sideways.length() + share * share / (2.0 - 2.0 * share);
        let half = libm::asin(share).min(lead.abs() + rest);
        ([value - half.to_degrees(), value + half.to_degrees()], Tie::new(group, [lead, rest], half), blamed)
    }

    /// Goes along a route from `frame`, at the middle of `cell`.
    pub fn follow(&self, route: &Route, cell: &Cell, mut frame: DAffine3) -> (DAffine3, Drift) {
        let mut movers: Vec<DriftingJoint> = Vec::new();
        for &(index, sign) in route {
            let (joint, (span, tie, variable)) = (&self.rig.joints[index as usize], self.stance(index, cell));
            let (axis, half) = (frame.matrix3 * joint.axis, width(span) / 2.0 * sign);
            let (freedom, half) = match joint.motion {
                Motion::Slide { .. } => (Freedom::Slide, half),
                Motion::Turn { about, .. } | Motion::Aim { about, .. } => {
                    (Freedom::Turn { about: frame.transform_point3(about) }, half.to_radians())
                }
                Motion::Stretch { low, .. } => {
                    let base = frame.transform_point3(joint.axis * low).dot(axis);
                    let shares = self.stretched.get(&index).copied().unwrap_or([0.0, 1.0]);
                    (Freedom::Stretch { base, length: middle(span), shares }, half)
                }
            };
            if half != 0.0 {
                let wobble = movers.iter().map(|outer| outer.tilt(axis)).sum();
                movers.push(DriftingJoint { variable, tie, freedom, axis, half, wobble });
            }
            frame *= joint.transform(sign * middle(span));
        }
        (frame, Drift(movers))
    }
}
