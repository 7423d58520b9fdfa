//! The goal that a spring is never pressed solid.

use super::cell::Cell;
use super::drift::Extent;
use super::goal::{Budget, Goal, Judgement};
use super::joints::Route;
use super::solids::MovingSolids;
use crate::solid::Body;
use crate::{Finding, clash};
use cutaway_core::Link;
use cutaway_model::{Point, Pose};
use glam::{DAffine3, DVec3};

pub struct Uncrushed<'a> {
    solids: &'a MovingSolids<'a>,
    spring: [usize; 1],
    shortest: f64,
    /// As written, and the joints from the first to the second.
    ends: [DVec3; 2],
    route: Route,
    variables: Vec<usize>,
}

impl<'a> Uncrushed<'a> {
    pub fn new(solids: &'a MovingSolids<'a>, spring: usize, link: &Link, points: &[Point]) -> Self {
        let (from, to) = (points[0], points[points.len() - 1]);
        let (route, mut variables) = (solids.joints.route(from.joint, to.joint), Vec::new());
        solids.joints.add_variables(&route, &mut variables);
        variables.sort_unstable();
        variables.dedup();
        let shortest = link.solid_length() - clash::MOST_CRUSHED;
        Self { solids, spring: [spring], shortest, ends: [from.at, to.at], route, variables }
    }
}

impl Goal for Uncrushed<'_> {
    fn variables(&self) -> &[usize] {
        &self.variables
    }

    fn shown(&self) -> &[usize] {
        &self.spring
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement {
        budget.spend(20);
        let (carried, drift) = self.solids.joints.follow(&self.route, cell, DAffine3::IDENTITY);
        let (from, to) = (self.ends[0], carried.transform_point3(self.ends[1]));
        let (spare, way) = (from.distance(to) - self.shortest, (to - from).normalize_or(DVec3::Z));
        match drift.along(&Extent::point(to), [way]) {
            [moved] if spare >= moved => Judgement::Holds,
            _ if spare < 0.0 => Judgement::Fails,
            _ => Judgement::Unsure(drift.blame(&[to], way).map(|(_, variable)| variable)),
        }
    }

    fn finding(&self, pose: &Pose, _: bool) -> Option<Finding> {
        let posed = &pose.parts[pose.index_of(self.solids.all[self.spring[0]].key?)?];
        posed.shown.then(|| clash::crushed(&Body::posed(self.solids.cores, posed, &pose.frames)))?
    }
}
