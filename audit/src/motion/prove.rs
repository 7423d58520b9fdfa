//! Proves a goal over all that its variables can take, by halving cells until each is decided.

use super::domain::{Domain, FollowBy, Parameter, Poses};
use super::goal::{Budget, Goal, Judgement};
use super::solids::MovingSolids;
use crate::values::{Span, StateRegion, middle, width};
use std::collections::VecDeque;

/// What it costs to find a goal's poses in one region, and to halve a cell.
const LISTING: usize = 40;
const HALVING: usize = 10;
/// A parameter is not halved below this share of its whole.
const FINEST: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    Proved,
    /// It fails at these values of its variables, which the model may or may not reach.
    Lead(Vec<f64>),
    /// A joint has no value, or no bound.
    Unbounded,
    /// The smallest cell is still too large to tell.
    TooClose,
    /// The budget ran out.
    Spent,
}

/// Proves a goal in every state of `cover`.
pub fn prove<'a>(
    solids: &'a MovingSolids<'a>,
    goal: &dyn Goal,
    (cover, follow): (&[StateRegion<'a>], FollowBy),
    budget: &mut Budget,
) -> Proof {
    let conditions =
        Vec::from_iter(goal.shown().iter().flat_map(|solid| solids.all[*solid].conditions.iter().copied()));
    let mut domains: Vec<Domain> = Vec::new();
    for region in cover {
        if cover.len() > 1 && !budget.spend(LISTING + domains.len()) {
            return Proof::Spent;
        }
        let narrowed =
            if conditions.is_empty() { None } else { Some(solids.reachable.model.assume_all(region, &conditions)) };
        for region in narrowed.as_deref().unwrap_or(std::slice::from_ref(region)) {
            let domain = Domain::new(solids, goal, region, follow);
            if domain.whole().is_none() {
                return Proof::Unbounded;
            }
            if !domains.iter().any(|known| known.covers(&domain)) {
                domains.retain(|known| !domain.covers(known));
                domains.push(domain);
            }
        }
    }
    let mut proofs = domains.iter().map(|domain| prove_over(solids, goal, domain, budget));
    proofs.find(|proof| *proof != Proof::Proved).unwrap_or(Proof::Proved)
}

fn prove_over<'a>(solids: &'a MovingSolids<'a>, goal: &dyn Goal, domain: &Domain<'a>, budget: &mut Budget) -> Proof {
    let (variables, parameters) = (goal.variables(), &domain.parameters);
    let Some(whole) = domain.whole() else { return Proof::Unbounded };
    let mut pending = VecDeque::from([whole.clone()]);
    while let Some(spans) = pending.pop_front() {
        let (judgement, stuck) = match domain.cell(solids, variables, &spans) {
            Poses::Within(cell) => (goal.judge(&cell, budget), Proof::TooClose),
            Poses::None => continue,
            Poses::Unknown => (Judgement::Unsure(None), Proof::Unbounded),
        };
        let blamed = match judgement {
            Judgement::Holds => continue,
            Judgement::Unsure(variable) => variable,
            Judgement::Fails => match lead(solids, goal, domain, &spans, budget) {
                Some(lead) => return Proof::Lead(lead),
                None => None,
            },
        };

        let share = |index: &usize| width(spans[*index]) / width(whole[*index]).max(1e-300);
        let open = || (0..spans.len()).filter(|index| share(index) > FINEST);
        let drives = |index: &usize| parameters[*index].members.iter().any(|place| Some(variables[*place]) == blamed);
        let widest = || open().max_by(|a, b| share(a).total_cmp(&share(b)));
        let Some(split) = open().find(drives).or_else(widest) else { return stuck };
        if !budget.spend(HALVING) {
            return if stuck == Proof::Unbounded { stuck } else { Proof::Spent };
        }
        let [low, high] = spans[split];
        for half in [[low, low.midpoint(high)], [low.midpoint(high), high]] {
            pending.extend(parameters[split].values.within(half).hull().map(|half| {
                let mut spans = spans.clone();
                spans[split] = half;
                spans
            }));
        }
    }
    Proof::Proved
}

/// The variables' values at a pose near the middle of a cell, if the goal fails there. The middle
/// itself need not be a pose, where variables skip or follow a curve.
fn lead<'a>(
    solids: &'a MovingSolids<'a>,
    goal: &dyn Goal,
    domain: &Domain<'a>,
    spans: &[Span],
    budget: &mut Budget,
) -> Option<Vec<f64>> {
    let nearest = |(parameter, span): (&Parameter, &Span)| {
        parameter.values.within([middle(*span), span[1]]).hull().map_or(*span, |[low, _]| [low; 2])
    };
    let point = Vec::from_iter(domain.parameters.iter().zip(spans).map(nearest));
    let Poses::Within(pose) = domain.cell(solids, goal.variables(), &point) else { return None };
    (goal.judge(&pose, budget) == Judgement::Fails).then(|| pose.spans.iter().copied().map(middle).collect())
}
