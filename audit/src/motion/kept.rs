//! What the model itself keeps true of two solids, by a contact or a join, so that it needs no other proof.

use super::solids::{MovingSolid, MovingSolids};
use crate::solid::{Body, CONTACT};
use cutaway_model::{Point, Pose};
use cutaway_scenes::JoinInfo;
use glam::DVec3;
use std::collections::BTreeSet;

pub struct KeptByModel<'a> {
    solids: &'a MovingSolids<'a>,
    /// A pose that has been checked.
    still: &'a Pose,
    /// Pairs of parts, the lesser first.
    tabled: BTreeSet<[u32; 2]>,
    hinges: Vec<Hinge>,
}

/// Points on several bodies that always lie on one line along `axis`.
struct Hinge {
    axis: DVec3,
    points: Vec<Point>,
}

impl Hinge {
    /// All that is pinned to a join, by other joins or by turns about the same line.
    fn of(join: &JoinInfo, solids: &MovingSolids) -> Self {
        let is_along = |way: DVec3| way.cross(join.axis).length() < 1e-7;
        let merged = |point: Point| Point { joint: solids.joints.standing_for(point.joint), ..point };
        let parallel = solids.cores.scene.joins.iter().filter(|other| is_along(other.axis));
        let mut pins = Vec::from_iter(parallel.map(|other| other.points.map(merged)));
        for (index, joint) in (0..).zip(&solids.joints.rig.joints).filter(|(_, joint)| is_along(joint.axis)) {
            pins.extend(joint.pivot().map(|at| [Some(index), joint.parent].map(|joint| Point { joint, at })));
        }

        let mut points = join.points.map(merged).to_vec();
        let is_among = |points: &[Point], point: &Point| {
            points.iter().any(|own| own.joint == point.joint && is_along(own.at - point.at))
        };
        while let Some(pin) = pins.iter().position(|pin| pin.iter().any(|point| is_among(&points, point))) {
            points.extend(pins.swap_remove(pin));
        }
        Self { axis: join.axis, points }
    }
}

impl<'a> KeptByModel<'a> {
    pub fn new(solids: &'a MovingSolids<'a>, still: &'a Pose) -> Self {
        let (scene, mut tabled) = (solids.cores.scene, BTreeSet::new());
        for [firsts, seconds] in scene.contacts.iter().map(|contact| &contact.parts) {
            firsts.iter().for_each(|a| tabled.extend(seconds.iter().map(|b| [*a.min(b), *a.max(b)])));
        }
        Self { solids, still, tabled, hinges: scene.joins.iter().map(|join| Hinge::of(join, solids)).collect() }
    }

    /// Whether they cannot come to clash.
    pub fn are_apart(&self, pair: [&MovingSolid; 2]) -> bool {
        // The model moves an item only as far as it is clear of the others, in a step and between two.
        pair.iter().all(|solid| solid.leg.is_some()) || self.stand_as_checked(pair) || self.are_tabled(pair)
    }

    /// Whether they are two parts on one pin that touch, and so always do.
    pub fn are_pinned_in_contact(&self, pair: [&MovingSolid; 2]) -> bool {
        let body = |solid: &MovingSolid| {
            let posed = &self.still.parts[self.still.index_of(solid.key?)?];
            Some(Body::posed(self.solids.cores, posed, &self.still.frames))
        };
        self.are_pinned(pair)
            && pair.iter().all(|solid| self.was_checked(solid))
            && body(pair[0]).zip(body(pair[1])).is_some_and(|(a, b)| a.whole().within(b.whole(), CONTACT).is_some())
    }

    fn stand_as_checked(&self, pair: [&MovingSolid; 2]) -> bool {
        (pair[0].joint == pair[1].joint || self.are_pinned(pair)) && pair.iter().all(|solid| self.was_checked(solid))
    }

    fn was_checked(&self, solid: &MovingSolid) -> bool {
        let is_shown = |key| self.still.index_of(key).is_some_and(|index| self.still.parts[index].shown);
        solid.key.is_none_or(|key| solid.form.is_some() && solid.leg.is_none() && is_shown(key))
    }

    /// Whether one only turns against the other, about a line that it is round about.
    fn are_pinned(&self, pair: [&MovingSolid; 2]) -> bool {
        let pins = |hinge: &Hinge, [round, other]: [&MovingSolid; 2]| {
            let mut own = hinge.points.iter().filter(|point| point.joint == round.joint);
            hinge.points.iter().any(|point| point.joint == other.joint)
                && own.any(|point| self.solids.is_round_about_line(round, point.at, hinge.axis))
        };
        pair.iter().all(|solid| solid.key.is_some())
            && self.hinges.iter().any(|hinge| pins(hinge, pair) || pins(hinge, [pair[1], pair[0]]))
    }

    /// Whether the model shows no pose in which their table does not say that they are clear.
    fn are_tabled(&self, pair: [&MovingSolid; 2]) -> bool {
        let figure = &self.solids.cores.scene.figure;
        let part = |solid: &MovingSolid| {
            let is_on_course =
                solid.leg.is_none_or(|leg| leg.stop < figure.program.streams[leg.stream].course.points.len());
            solid.key.map(|key| key.part).filter(|_| is_on_course)
        };
        pair[0].joint != pair[1].joint
            && part(pair[0]).zip(part(pair[1])).is_some_and(|(a, b)| self.tabled.contains(&[a.min(b), a.max(b)]))
    }
}
