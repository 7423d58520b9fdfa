//! What a proof ranges over: a few numbers, which between them set all of a goal's variables.

use super::cell::{Cell, Tie};
use super::goal::Goal;
use super::solids::MovingSolids;
use crate::values::{Reading, Sameness, Slope, Span, Spans, StateRegion, common_period, middle, one_period, width};
use cutaway_model::Expr;
use std::collections::HashMap;
use std::sync::Mutex;

/// What a joint that shares its source with no other is followed by.
#[derive(Clone, Copy, PartialEq)]
pub enum FollowBy {
    /// Its own value, which is the quicker.
    Joints,
    /// What it is a function of, which leaves out values that it only seems to take.
    Sources,
}

/// One number that some of a goal's variables follow.
#[derive(PartialEq)]
pub struct Parameter<'a> {
    pub values: Spans,
    /// What the number is, unless it is the one variable itself.
    source: Option<&'a Expr>,
    /// Their places among the goal's variables.
    pub members: Vec<usize>,
}

#[derive(PartialEq)]
pub struct Domain<'a> {
    pub parameters: Vec<Parameter<'a>>,
    /// All that each of the goal's variables can be.
    values: Vec<Spans>,
}

impl<'a> Domain<'a> {
    /// The poses of one region of states. Variables that share a source get one parameter, so that they keep in step.
    pub fn new(solids: &'a MovingSolids<'a>, goal: &dyn Goal, region: &StateRegion<'a>, follow: FollowBy) -> Self {
        let (variables, mut reading) = (goal.variables(), Reading::new(&solids.reachable.model, region));
        let is_shown = |variable: usize| goal.shown().iter().any(|solid| solids.all[*solid].flag == Some(variable));
        let values_of = |variable: &usize| match is_shown(*variable) {
            true => Spans::points([1.0]),
            false => solids.values_in(*variable, &mut reading),
        };
        let mut domain = Self { values: variables.iter().map(values_of).collect(), parameters: Vec::new() };

        let mut left = Vec::from_iter(0..variables.len());
        while let Some(&first) = left.first() {
            let known = |place: usize| &solids.variables[variables[place]];
            let sharing = |key: &dyn Fn(usize) -> Option<&'a Expr>| {
                Vec::from_iter(left.iter().copied().filter(|other| key(*other) == key(first)))
            };
            let (near, far) = (sharing(&|place| known(place).base), sharing(&|place| known(place).source));
            let by_source = known(first).source.filter(|_| far.len() > near.len() || follow == FollowBy::Sources);
            let by_base = known(first).base.filter(|_| near.len() > 1);
            let mut choices = [(by_source, far), (by_base, near)].into_iter();
            let shared = choices.find_map(|(source, members)| together(solids, goal, &mut reading, source?, members));
            let parameter = shared.unwrap_or_else(|| {
                let period = solids.turns(variables[first]).then(|| goal.period(variables[first]));
                Parameter {
                    values: one_period(domain.values[first].clone(), period),
                    source: None,
                    members: vec![first],
                }
            });
            left.retain(|place| !parameter.members.contains(place));
            domain.parameters.push(parameter);
        }
        domain
    }

    /// Whether it holds every pose of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let covers = |(own, other): (&Parameter, &Parameter)| {
            own.source == other.source && own.members == other.members && own.values.covers(&other.values)
        };
        self.parameters.len() == other.parameters.len()
            && self.parameters.iter().zip(&other.parameters).all(covers)
            && self.values.iter().zip(&other.values).all(|(own, other)| own.covers(other))
    }

    /// The span of each parameter; `None` if one has no value or no end.
    pub fn whole(&self) -> Option<Vec<Span>> {
        let has_values = self.values.iter().all(|values| values.hull().is_some());
        self.parameters.iter().map(|own| own.values.hull().filter(|_| has_values && own.values.is_bounded())).collect()
    }

    /// The poses for a span of each parameter.
    pub fn cell<'g>(&self, solids: &'a MovingSolids<'a>, variables: &'g [usize], spans: &[Span]) -> Poses<'g> {
        let mut cell =
            Cell { variables, spans: vec![[0.0; 2]; variables.len()], ties: vec![Tie::LOOSE; variables.len()] };
        for (group, (parameter, span)) in self.parameters.iter().zip(spans).enumerate() {
            let pins = Vec::from_iter(parameter.source.map(|source| (source, *span)));
            let mut reading = Reading::pinned(&solids.reachable.model, &solids.reachable.all, pins);
            for &place in &parameter.members {
                let slope = match parameter.source.zip(solids.variables[variables[place]].formula) {
                    Some((source, formula)) => {
                        solids.slopes.get_or_find((formula, source, *span), || Slope::of(&mut reading, formula, source))
                    }
                    None => Some(Slope::even(*span)),
                };
                let Some(slope) = slope.filter(|slope| width(slope.span).is_finite()) else { return Poses::Unknown };
                // One period of a turn stands for the others, and need not be among its values.
                let span = match solids.turns(variables[place]) || parameter.source.is_none() {
                    true => Some(slope.span),
                    false => self.values[place].map(|[low, high]| [low - 1e-9, high + 1e-9]).within(slope.span).hull(),
                };
                let Some(span) = span else { return Poses::None };
                let rest = slope.error + (slope.middle - middle(span)).abs();
                (cell.spans[place], cell.ties[place]) = (span, Tie::new(group, [slope.rise, rest], width(span) / 2.0));
            }
        }
        Poses::Within(cell)
    }
}

/// How each formula follows a source across a span. Goals on one linkage halve their cells alike, and so share most.
#[derive(Default)]
pub struct KnownSlopes(Mutex<HashMap<[u64; 4], Option<Slope>>>);

impl KnownSlopes {
    const MOST_KEPT: usize = 100_000;

    fn get_or_find(
        &self,
        (formula, source, span): (&Expr, &Expr, Span),
        find: impl FnOnce() -> Option<Slope>,
    ) -> Option<Slope> {
        let address = |expr: &Expr| std::ptr::from_ref(expr).addr() as u64;
        let key = [address(formula), address(source), span[0].to_bits(), span[1].to_bits()];
        let known = self.0.lock().ok().and_then(|known| known.get(&key).copied());
        known.unwrap_or_else(|| {
            let slope = find();
            if let Some(mut known) = self.0.lock().ok().filter(|known| known.len() < Self::MOST_KEPT) {
                known.insert(key, slope);
            }
            slope
        })
    }
}

pub enum Poses<'a> {
    Within(Cell<'a>),
    /// A joint would have a value that it is known not to take.
    None,
    /// A joint's formula has no value, or no bound.
    Unknown,
}

/// One parameter for `members`, if their `source` has an end or they repeat.
fn together<'a>(
    solids: &'a MovingSolids<'a>,
    goal: &dyn Goal,
    reading: &mut Reading,
    source: &'a Expr,
    members: Vec<usize>,
) -> Option<Parameter<'a>> {
    let period_of = |variable: usize| {
        let known = &solids.variables[variable];
        match known.base == Some(source) {
            true => solids.turns(variable).then(|| goal.period(variable) / known.rate.abs()),
            false if solids.turns(variable) => solids.algebra.period(known.formula?, source, Sameness::Angle),
            false => solids.algebra.period(known.formula?, source, Sameness::Value),
        }
    };
    let period =
        members.iter().try_fold(0.0, |period, place| common_period(period, period_of(goal.variables()[*place])?));
    let values = one_period(reading.pins_for(source)?, period);
    values.is_bounded().then_some(Parameter { values, source: Some(source), members })
}
