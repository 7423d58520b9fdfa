//! Finds regions that hold every state that the model can show, by stepping until nothing new comes.
//!
//! One region gives each value's own range. More are made only when a proof needs them: one for each
//! way that the conditions come out, which keeps an interlock, and then one for each state of a
//! finite model, which is an exhaustive search.

use super::cases::{Cases, Partition, Widening};
use super::flow::causes;
use super::model::{Model, Sum, is_of_the_state, visit};
use super::motors::unpushed_joints;
use super::numbers::Numbers;
use super::possible::Possible;
use super::region::StateRegion;
use super::spans::{FINITE, Span};
use super::statements::{Regions, Runner};
use super::step::{Stepper, StopPlaces};
use cutaway_model::{BinaryOp, Control, Expr, Formula, Program, Statement, Trigger};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The work of one search, in operations on sets.
const BUDGET: usize = 1_500_000;
/// How often a value may grow before it is taken to grow for ever: in one region, and in one of many.
const PATIENCE: [u32; 2] = [44, 6];
const MOST_CONDITIONS: usize = 8;
const MOST_SUMS: usize = 8;
/// How many finer partitions there can be.
const LEVELS: usize = 3;

pub struct Reachable<'a> {
    pub model: Model<'a>,
    /// Holds every state, those between two steps too.
    pub all: StateRegion<'a>,
    pub stops: StopPlaces,
    watched: BTreeSet<usize>,
    sums: Vec<(&'a Expr, Sum)>,
    finer: Vec<Partition<'a>>,
}

/// The regions of each finer partition that has been asked for, unless its search is too much work.
#[derive(Default)]
pub struct KnownCovers<'a> {
    regions: [OnceLock<Option<Regions<'a>>>; LEVELS],
    are_begun: [AtomicBool; LEVELS],
}

/// What a search has found.
struct Found<'a> {
    regions: Regions<'a>,
    written: Vec<Numbers>,
    stops: StopPlaces,
}

enum Failure {
    Spent,
    /// A step may make this one of the assumed conditions false.
    NotInductive(usize),
}

impl<'a> Reachable<'a> {
    /// Of a program's values, only those that can change one of `formulas` or a stream are followed.
    pub fn new(program: &'a Program, formulas: Vec<&'a Formula>) -> Self {
        let model = Model::new(program);
        let (all, watched) = (StateRegion::unexplored(&model), causes(program, formulas.clone()));
        let anywhere = [0; 3].map(|_| Numbers::between(FINITE).spans);
        let stops = program.streams.iter().map(|stream| vec![anywhere.clone(); stream.path.len()]).collect();
        let mut reachable = Self { sums: sums(&model, &watched), model, all, stops, watched, finer: Vec::new() };
        reachable.bound_each_value();
        let narrower = unpushed_joints(&reachable.model, &reachable.all);
        if !narrower.is_empty() {
            reachable.model.contacts.extend(narrower);
            reachable.all = reachable.all.clone().at_any_time(&reachable.model);
            reachable.bound_each_value();
        }
        reachable.finer = reachable.partitions(&formulas);
        reachable
    }

    /// Sets of regions, each of which holds every state. The later are finer, and are found when asked for.
    pub fn covers<'k>(&'k self, known: &'k KnownCovers<'a>) -> impl Iterator<Item = &'k [StateRegion<'a>]> {
        let cover = move |level: usize| {
            let widening = || Widening { patience: PATIENCE[1], ceilings: self.ceilings() };
            known.regions[level].get_or_init(|| Some(self.search(&self.finer[level], &widening())?.regions)).as_deref()
        };
        let finer = (0..self.finer.len()).filter_map(move |level| {
            // Where the first is not enough the last is mostly needed too, so a thread that would wait starts the next.
            let begin = |level: usize| !known.are_begun[level].swap(true, Ordering::Relaxed);
            let is_waiting = !begin(level) && known.regions[level].get().is_none();
            if is_waiting && level > 0 && level + 1 < self.finer.len() && begin(level + 1) {
                cover(level + 1);
            }
            cover(level)
        });
        [std::slice::from_ref(&self.all)].into_iter().chain(finer)
    }

    fn ceilings(&self) -> Vec<Span> {
        self.all.slots.iter().map(|slot| slot.all_numbers().hull().unwrap_or(FINITE)).collect()
    }

    /// A counter with a guard seems to grow for ever, but what is then put in it shows how far it can.
    fn bound_each_value(&mut self) {
        let mut widening = Widening { patience: PATIENCE[0], ceilings: Vec::new() };
        for _ in 0..4 {
            let Some(found) = self.search(&Partition::default(), &widening) else {
                if std::mem::take(&mut widening.patience) == 0 { return } else { continue }
            };
            // With no state at all the model cannot start, and nothing is known.
            let Some(all) = found.regions.into_iter().reduce(|all, region| all.union(&region)) else { return };
            (self.all, self.stops) = (all, found.stops);
            let ceilings = Vec::from_iter(found.written.iter().map(|written| written.hull().unwrap_or(FINITE)));
            let can_shrink = |slot: &usize| {
                let [low, high] = self.all.slots[*slot].all_numbers().hull().unwrap_or(FINITE);
                low < ceilings[*slot][0] || high > ceilings[*slot][1]
            };
            if ceilings == widening.ceilings || !self.watched.iter().any(can_shrink) {
                return;
            }
            widening.ceilings = ceilings;
        }
    }

    /// Assumes of each state the most of `always` that can then be proved of the next.
    fn search(&self, partition: &Partition<'a>, widening: &Widening) -> Option<Found<'a>> {
        let always = self.model.program.always.iter().map(|(condition, _)| &condition.expr);
        let mut assumed = Vec::from_iter(always.filter(|condition| self.is_watched(condition)));
        let (widening, written) = (widening.clone(), vec![Numbers::default(); self.model.slots()]);
        let runner =
            Runner { model: &self.model, partition, widening, sums: &self.sums, written, work: 0, budget: BUDGET };
        let mut stepper = Stepper::new(runner, &self.watched);
        let start = stepper.start();
        let (written, stops) = (stepper.runner.written.clone(), stepper.stops.clone());
        loop {
            match step_until_closed(&mut stepper, start.clone(), &assumed) {
                Ok(regions) => return Some(Found { regions, written: stepper.runner.written, stops: stepper.stops }),
                Err(Failure::NotInductive(condition)) => drop(assumed.remove(condition)),
                Err(Failure::Spent) => return None,
            }
            stepper = Stepper::new(Runner { written: written.clone(), ..stepper.runner }, &self.watched);
            stepper.stops.clone_from(&stops);
        }
    }

    fn is_watched(&self, expr: &Expr) -> bool {
        self.model.reads(expr).iter().all(|slot| *slot == self.model.time() || self.watched.contains(slot))
    }

    fn partitions(&self, formulas: &[&'a Formula]) -> Vec<Partition<'a>> {
        let (model, program) = (&self.model, self.model.program);
        let is_smooth = |slot: &usize| {
            model.contacts.contains_key(slot) || program.eased.iter().any(|eased| eased.variable as usize == *slot)
        };
        let is_count = |slot: &usize| {
            program.inputs.iter().any(|input| input.variable as usize == *slot && input.control == Control::Button)
        };
        let rules_on = |input: usize| {
            let is_on = |trigger: &Trigger| matches!(trigger, Trigger::On { input: own, .. } if *own as usize == input);
            program.rules.iter().filter(|rule| is_on(&rule.trigger)).count()
        };
        // It matters whether an input was used if two rules, or a rule and its value, must agree on that.
        let fired = (0..program.inputs.len())
            .filter(|input| rules_on(*input) > usize::from(program.inputs[*input].control == Control::Button))
            .map(|input| model.fired(input));
        let memories = (0..program.rules.len()).map(|rule| model.memory(rule));
        let hidden = Vec::from_iter(fired.chain(memories));
        let jumping = Vec::from_iter(self.watched.iter().copied().filter(|slot| !is_smooth(slot) && !is_count(slot)));
        let few =
            Vec::from_iter(jumping.iter().copied().filter(|slot| self.all.slots[*slot].each_value(256).is_some()));

        let conditions = self.conditions(formulas);
        let mut partitions = vec![Partition::default()];
        let levels: [Vec<usize>; LEVELS] = [Vec::new(), few, jumping];
        for exact in levels {
            let exact =
                if exact.is_empty() && conditions.is_empty() { exact } else { [exact, hidden.clone()].concat() };
            let partition = Partition { exact, conditions: conditions.clone() };
            if !partitions.contains(&partition) {
                partitions.push(partition);
            }
        }
        partitions.split_off(1)
    }

    /// The plain conditions that are likely to keep parts apart: those of `always`, those that wait for
    /// an eased value, and those by which `formulas` choose.
    fn conditions(&self, formulas: &[&'a Formula]) -> Vec<&'a Expr> {
        let (model, program) = (&self.model, self.model.program);
        let mut found = Vec::new();
        program.always.iter().for_each(|(condition, _)| plain_conditions(model, &condition.expr, &mut found));

        let mut waiting = Vec::new();
        for rule in &program.rules {
            let when = if let Trigger::When(condition) = &rule.trigger { Some(condition) } else { None };
            rule.condition
                .iter()
                .chain(when)
                .for_each(|condition| plain_conditions(model, &condition.expr, &mut waiting));
            tests_in(model, &rule.body, &mut waiting);
        }
        program.eased.iter().for_each(|eased| choices_in(model, &eased.to.expr, &mut waiting));
        let eased = BTreeSet::from_iter(program.eased.iter().map(|eased| eased.variable as usize));
        found.extend(waiting.into_iter().filter(|condition| !model.reads(condition).is_disjoint(&eased)));
        formulas.iter().for_each(|formula| choices_in(model, &formula.expr, &mut found));

        let mut kept: Vec<&Expr> = Vec::new();
        for condition in found {
            let is_of_use = self.is_watched(condition)
                && is_of_the_state(condition)
                && model
                    .reads(condition)
                    .iter()
                    .all(|slot| *slot != model.time() && !model.contacts.contains_key(slot));
            if kept.len() < MOST_CONDITIONS && !kept.contains(&condition) && is_of_use {
                kept.push(condition);
            }
        }
        kept
    }
}

/// The regions that can be shown, once no step leads out of the cases.
fn step_until_closed<'a>(
    stepper: &mut Stepper<'_, 'a>,
    mut reached: Regions<'a>,
    assumed: &[&'a Expr],
) -> Result<Regions<'a>, Failure> {
    let (model, partition) = (stepper.runner.model, stepper.runner.partition);
    let (mut cases, mut pending, mut shown) = (Cases::default(), BTreeSet::new(), BTreeMap::new());
    loop {
        let runner = &mut stepper.runner;
        for (index, condition) in assumed.iter().enumerate() {
            if !runner.assume(reached.clone(), condition, false).is_empty() {
                return Err(Failure::NotInductive(index));
            }
        }
        for region in &mut reached {
            (0..model.program.eased.len()).for_each(|eased| region.slots[model.passed(eased)] = Possible::default());
        }
        let outcomes =
            reached.into_iter().flat_map(|region| partition.each_outcome(model, region, &mut runner.work)).collect();
        let joined = runner.joined(outcomes);
        pending.extend(runner.gather(&mut cases, joined));
        if runner.is_spent() {
            return Err(Failure::Spent);
        }
        let Some(place) = pending.pop_first() else { return Ok(shown.into_values().flatten().collect()) };

        let known = vec![cases.region(place).clone()];
        let before = assumed.iter().fold(known, |regions, condition| runner.assume(regions, condition, true));
        let before = runner.few(before);
        let mut poses = Vec::new();
        reached = Vec::new();
        for region in before {
            let after = stepper.step(region.clone());
            for between in
                [region.clone()].into_iter().chain(after.iter().map(|after| on_the_way(model, &region, after)))
            {
                let between = between.at_any_time(model);
                if !poses.contains(&between) {
                    poses.push(between);
                }
            }
            reached.extend(after);
        }
        shown.insert(place, poses);
    }
}

/// The states between two steps, in which only the eased values are on their way.
fn on_the_way<'a>(model: &Model, before: &StateRegion<'a>, after: &StateRegion) -> StateRegion<'a> {
    let mut between = before.clone();
    for (index, eased) in model.program.eased.iter().enumerate() {
        let (slot, passed) = (eased.variable as usize, &after.slots[model.passed(index)]);
        if !passed.is_empty() && (passed.only().is_none() || *passed != before.slots[slot]) {
            between.set(model, slot, passed.clone());
        }
    }
    between
}

/// The sums of several counters that a `let` names or an `always` compares.
fn sums<'a>(model: &Model<'a>, watched: &BTreeSet<usize>) -> Vec<(&'a Expr, Sum)> {
    let mut conditions = Vec::new();
    model.program.always.iter().for_each(|(condition, _)| plain_conditions(model, &condition.expr, &mut conditions));
    let named = model.program.derived.iter().map(|formula| &formula.expr);
    let mut sums: Vec<(&Expr, Sum)> = Vec::new();
    for expr in
        conditions.iter().flat_map(|condition| condition.operands()).chain(named).map(|expr| model.resolved(expr))
    {
        let sum = model.sum(expr).filter(|sum| sum.len() > 1 && sum.keys().all(|slot| watched.contains(slot)));
        if sums.len() < MOST_SUMS && sums.iter().all(|(known, _)| *known != expr) {
            sums.extend(sum.map(|sum| (expr, sum)));
        }
    }
    sums
}

/// Adds what `condition` joins with `&&`, `||` and `!`.
fn plain_conditions<'a>(model: &Model<'a>, condition: &'a Expr, found: &mut Vec<&'a Expr>) {
    match model.resolved(condition) {
        // `let`s that each use the last one twice would otherwise never end.
        _ if found.len() > 1000 => {}
        joined @ (Expr::Not(_) | Expr::If(_) | Expr::Binary(BinaryOp::And | BinaryOp::Or, _)) => {
            joined.operands().for_each(|operand| plain_conditions(model, operand, found))
        }
        Expr::Const(_) => {}
        plain => found.push(plain),
    }
}

/// Adds the conditions of each `?:` in `expr`.
fn choices_in<'a>(model: &Model<'a>, expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    visit(model.resolved(expr), &mut |expr| {
        if let Expr::If(operands) = model.resolved(expr) {
            plain_conditions(model, &operands[0], found);
        }
    });
}

/// Adds the conditions of each `if` in `statements`.
fn tests_in<'a>(model: &Model<'a>, statements: &'a [Statement], found: &mut Vec<&'a Expr>) {
    for statement in statements {
        if let Statement::If(condition, then, otherwise) = statement {
            plain_conditions(model, &condition.expr, found);
            [then, otherwise].into_iter().for_each(|branch| tests_in(model, branch, found));
        }
    }
}
