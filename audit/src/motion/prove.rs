//! Proves a goal over all that its variables can take, by halving cells until each is decided.

use super::cast::Cast;
use super::drift::Cell;
use super::goal::{Budget, Goal, Judgement};
use super::values::{Span, Spans, common_period, middle, width};
use cutaway_model::Expr;
use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    Proved,
    /// It fails at these values of its variables, which the model may or may not reach.
    Lead(Vec<f64>),
    /// The budget ran out.
    Open,
}

/// One number that some of a goal's variables follow.
struct Parameter<'a> {
    values: Spans,
    /// What the number is, unless it is the one variable itself.
    source: Option<&'a Expr>,
    /// Their places among the goal's variables.
    members: Vec<usize>,
}

/// One parameter for all the variables that share a source, so that they keep in step.
fn parameters<'a>(cast: &'a Cast<'a>, goal: &dyn Goal) -> Vec<Parameter<'a>> {
    let variables = goal.variables();
    let base = |place: usize| cast.variables[variables[place]].affine.base;
    let source = |place: usize| base(place).map(|base| cast.algebra.source(base, &cast.ranges));
    let alone = |place: usize| {
        let (variable, period) = (variables[place], goal.period(variables[place]));
        let values = &cast.variables[variable].values;
        let is_endless = cast.turns(variable) && values.hull().is_some_and(|hull| width(hull) >= period);
        Parameter {
            values: if is_endless { Spans::between(0.0, period) } else { values.clone() },
            source: None,
            members: vec![place],
        }
    };
    let together = |members: &[usize], source: &'a Expr| {
        let (mut values, mut period) = (cast.ranges.of(source), Some(0.0));
        for variable in members.iter().map(|place| variables[*place]) {
            let known = &cast.variables[variable];
            let own = match known.affine.base.filter(|base| *base != source) {
                Some(base) => cast.algebra.period(base, source, &mut 400),
                None => {
                    values =
                        values.and(&known.affine.solved(&known.values.map(|[low, high]| [low - 1e-9, high + 1e-9])));
                    cast.turns(variable).then(|| goal.period(variable) / known.affine.rate.abs())
                }
            };
            period = period.zip(own).and_then(|(period, own)| common_period(period, own));
        }
        if let Some(period) = period.filter(|period| values.hull().is_some_and(|hull| width(hull) > *period)) {
            let start = values.hull().map_or(0.0, |[low, high]| {
                if low.is_finite() {
                    low
                } else if high.is_finite() {
                    high - period
                } else {
                    0.0
                }
            });
            values = Spans::between(start, start + period);
        }
        values.is_bounded().then(|| Parameter { values, source: Some(source), members: members.to_vec() })
    };
    let (mut left, mut parameters) = (Vec::from_iter(0..variables.len()), Vec::new());
    while let Some(&first) = left.first() {
        let sharing = |key: &dyn Fn(usize) -> Option<&'a Expr>| {
            Vec::from_iter(left.iter().copied().filter(|other| key(*other) == key(first)))
        };
        let (near, far) = (sharing(&base), if left.len() > 1 { sharing(&source) } else { Vec::new() });
        let shared = [
            (far.len() > near.len()).then(|| together(&far, source(first)?)),
            (near.len() > 1).then(|| together(&near, base(first)?)),
        ];
        let parameter = shared.into_iter().flatten().flatten().next().unwrap_or_else(|| alone(first));
        left.retain(|place| !parameter.members.contains(place));
        parameters.push(parameter);
    }
    parameters
}

/// `with_flags` is false for a goal that does not care which parts are shown.
pub fn prove(cast: &Cast, goal: &dyn Goal, with_flags: bool, budget: &mut Budget) -> Proof {
    let (variables, mut parameters) = (goal.variables(), parameters(cast, goal));
    for parameter in parameters
        .iter_mut()
        .filter(|parameter| !with_flags && variables[parameter.members[0]] >= cast.rig.joints.len())
    {
        parameter.values = Spans::points([1.0]);
    }
    // Variables that were to keep in step and could not be made to must not cancel.
    let is_apart = |first: &Parameter, second: &Parameter| {
        let group = |place: &usize| cast.variables[variables[*place]].group;
        first.members.iter().any(|own| second.members.iter().any(|other| group(own) == group(other)))
    };
    let in_step = !(0..parameters.len())
        .any(|first| parameters[..first].iter().any(|second| is_apart(&parameters[first], second)));
    // `None` if the model stops before it shows any pose of the cell.
    let cell_of = |spans: &[Span]| {
        let mut cell = Cell { variables, spans: vec![[0.0; 2]; variables.len()], in_step };
        for (parameter, span) in parameters.iter().zip(spans) {
            for &place in &parameter.members {
                let known = &cast.variables[variables[place]];
                cell.spans[place] = match parameter.source.zip(known.affine.base) {
                    Some((source, base)) => {
                        cast.ranges.given(base, Some((source, *span))).monotone(|base| known.affine.of(base)).hull()?
                    }
                    None => *span,
                };
                let is_within = parameter.source.is_none()
                    || cast.turns(variables[place])
                    || known.values.within(cell.spans[place]).hull().is_some()
                    || width(cell.spans[place]) < 1e-9;
                if !is_within {
                    return None;
                }
            }
        }
        Some(cell)
    };
    let Some(whole) = parameters.iter().map(|parameter| parameter.values.hull()).collect::<Option<Vec<Span>>>() else {
        return Proof::Proved;
    };
    let mut pending = VecDeque::from([whole.clone()]);
    while let Some(spans) = pending.pop_front() {
        let Some(cell) = cell_of(&spans) else { continue };
        let is_finite = cell.spans.iter().flatten().all(|end| end.is_finite());
        let blamed = match if is_finite { goal.judge(&cell, budget) } else { Judgement::Unsure(None) } {
            Judgement::Holds => continue,
            Judgement::Unsure(variable) => variable,
            Judgement::Fails => {
                // The middle of a cell need not be a pose, where variables skip or follow a curve.
                let nearest = |(parameter, span): (&Parameter, &Span)| {
                    parameter.values.within([middle(*span), span[1]]).hull().map_or(*span, |[low, _]| [low; 2])
                };
                let point = cell_of(&Vec::from_iter(parameters.iter().zip(&spans).map(nearest)));
                let is_middle = |point: &Cell| {
                    point.spans.iter().zip(&cell.spans).all(|(own, span)| (own[0] - middle(*span)).abs() < 1e-9)
                };
                if let Some(point) =
                    point.filter(|point| is_middle(point) || goal.judge(point, budget) == Judgement::Fails)
                {
                    return Proof::Lead(point.spans.iter().copied().map(middle).collect());
                }
                None
            }
        };
        let share = |index: &usize| width(spans[*index]) / width(whole[*index]).max(1e-300);
        let open = || (0..spans.len()).filter(|index| share(index) > 1e-6);
        let drives = |index: &usize| parameters[*index].members.iter().any(|place| Some(variables[*place]) == blamed);
        let split = open().find(drives).or_else(|| open().max_by(|a, b| share(a).total_cmp(&share(b))));
        let Some(split) = split.filter(|_| budget.spend(10)) else { return Proof::Open };
        let [low, high] = spans[split];
        for half in [[low, low.midpoint(high)], [low.midpoint(high), high]]
            .into_iter()
            .filter_map(|half| parameters[split].values.within(half).hull())
        {
            let mut spans = spans.clone();
            spans[split] = half;
            pending.push_back(spans);
        }
    }
    Proof::Proved
}
