//! Proves that no joint leaves its `range`, which the other proofs then count on.

use super::cell::Cell;
use super::domain::FollowBy;
use super::goal::{Budget, Goal, Judgement};
use super::joints::ANY_AIM;
use super::prove::{Proof, prove};
use super::solids::MovingSolids;
use crate::values::{Span, StateRegion, is_confined, middle};
use cutaway_model::Joint;
use rayon::prelude::*;

const BUDGET: i64 = 200_000;

/// The goal that a joint without a formula stays within its limits.
struct Within<'a> {
    solids: &'a MovingSolids<'a>,
    joint: u32,
    limits: Span,
    variables: Vec<usize>,
}

/// The joints that are not proved to stay within their limits.
pub fn unconfined<'a>(solids: &'a MovingSolids<'a>) -> Vec<&'a Joint> {
    let is_confined_in = |index: usize, joint: &'a Joint, cover: &[StateRegion<'a>]| {
        let limits = joint.allowed();
        if let Some(formula) = joint.formula() {
            let (known, mut work) = ((&solids.reachable.model, &solids.algebra), 0);
            return cover.iter().all(|region| is_confined(known, region, &formula.expr, limits, &mut work));
        }
        let mut goal = Within { solids, joint: index as u32, limits, variables: Vec::new() };
        solids.joints.add_variables(&vec![(goal.joint, 1.0)], &mut goal.variables);
        goal.variables.sort_unstable();
        goal.variables.dedup();
        limits[0] <= ANY_AIM[0] && limits[1] >= ANY_AIM[1]
            || prove(solids, &goal, (cover, FollowBy::Sources), &mut Budget(BUDGET)) == Proof::Proved
    };
    let joints = solids.cores.scene.figure.rig.joints.par_iter().enumerate();
    let may_leave = |(index, joint): &(usize, &'a Joint)| {
        !solids.reachable.covers(&solids.covers).any(|cover| is_confined_in(*index, joint, cover))
    };
    joints.filter(may_leave).map(|(_, joint)| joint).collect()
}

impl Goal for Within<'_> {
    fn variables(&self) -> &[usize] {
        &self.variables
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement {
        budget.spend(10);
        let (span, _, variable) = self.solids.joints.stance(self.joint, cell);
        // Past half a turn it jumps to the other end.
        let [low, high] = [self.limits[0].max(ANY_AIM[0]), self.limits[1].min(ANY_AIM[1])];
        match span {
            [least, most] if low <= least && most <= high => Judgement::Holds,
            _ if (low..=high).contains(&middle(span)) => Judgement::Unsure(Some(variable)),
            _ => Judgement::Fails,
        }
    }
}
