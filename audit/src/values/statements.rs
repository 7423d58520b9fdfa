//! Runs statements in all the states of some regions at once.

use super::arithmetic;
use super::calls;
use super::cases::{Cases, Partition, Widening};
use super::model::{Model, Sum};
use super::numbers::Numbers;
use super::possible::Possible;
use super::reading::Reading;
use super::region::StateRegion;
use cutaway_model::{BinaryOp, Expr, Statement, Target};
use std::collections::BTreeSet;

/// With more regions than this under way, those of one case are joined.
const MOST_PATHS: usize = 24;

/// After this many of its regions, a task that is on its way to twice the work that is left is given up.
const FORESIGHT: usize = 16;

pub type Regions<'a> = Vec<StateRegion<'a>>;

pub struct Runner<'r, 'a> {
    pub model: &'r Model<'a>,
    pub partition: &'r Partition<'a>,
    pub widening: Widening,
    /// Sums of counters, which are followed as the counters rise and fall.
    pub sums: &'r [(&'a Expr, Sum)],
    /// For each slot, all the numbers that have been put in it.
    pub written: Vec<Numbers>,
    pub work: usize,
    /// Once this work is done, the results are short of states, and must not be used.
    pub budget: usize,
}

impl<'a> Runner<'_, 'a> {
    pub fn is_spent(&self) -> bool {
        self.work > self.budget
    }

    /// The formula's finite values. The region follows its effects.
    pub fn value(&mut self, region: &mut StateRegion<'a>, expr: &Expr) -> Possible {
        let mut reading = Reading::new(self.model, region);
        let value = reading.of(expr).finite();
        self.work += reading.work;
        if let std::borrow::Cow::Owned(changed) = reading.region {
            *region = changed;
        }
        value
    }

    pub fn assume(&mut self, regions: Regions<'a>, condition: &'a Expr, truth: bool) -> Regions<'a> {
        self.each(regions, |this, region| this.model.assume(region, condition, truth, &mut this.work))
    }

    /// Where a condition holds, and where it fails.
    pub fn both_ways(&mut self, region: StateRegion<'a>, condition: &'a Expr) -> [Regions<'a>; 2] {
        if self.is_spent() { Default::default() } else { self.model.both_ways(region, condition, &mut self.work) }
    }

    /// All the regions that `change` makes of some starts; none once the work is spent, or is plainly going to be.
    pub fn each<T>(&mut self, starts: Vec<T>, mut change: impl FnMut(&mut Self, T) -> Regions<'a>) -> Regions<'a> {
        let (count, work_before, mut regions) = (starts.len(), self.work, Regions::new());
        for (done, start) in (1..).zip(starts) {
            if self.is_spent() {
                return Vec::new();
            }
            let made = change(self, start);
            if regions.is_empty() {
                regions = made
            } else {
                regions.extend(made)
            }
            // So many are joined next, and joining one costs at least its slots, and a half more.
            let owed = if regions.len() > MOST_PATHS { regions.len() * regions[0].slots.len() * 3 / 2 } else { 0 };
            let projected = ((self.work - work_before + owed) / done).saturating_mul(count);
            if done >= FORESIGHT && projected / 2 > self.budget - work_before {
                self.work = self.work.max(self.budget + 1);
            }
        }
        regions
    }

    pub fn store(&mut self, region: &mut StateRegion<'a>, slot: usize, value: Possible) {
        self.written[slot] = self.written[slot].union(&value.all_numbers());
        region.set(self.model, slot, value);
    }

    /// Notes each sum that the region has no fact on, so that joining it to another keeps the other's.
    pub fn note_sums(&mut self, region: &mut StateRegion<'a>) {
        for (expr, _) in self.sums {
            if region.fact(expr).is_none() {
                let numbers = Reading::new(self.model, region).of(expr).numbers;
                region.note(expr, numbers);
            }
        }
    }

    /// Adds regions to `cases`, and says which of those have grown.
    pub fn gather(&mut self, cases: &mut Cases<'a>, regions: Regions<'a>) -> BTreeSet<usize> {
        let mut grown = BTreeSet::new();
        for mut region in regions {
            if self.is_spent() {
                break;
            }
            self.note_sums(&mut region);
            for region in self.partition.each_value(region, &mut self.work) {
                let key = self.partition.key(self.model, &region, &mut self.work);
                grown.extend(cases.add(key, region, &self.widening));
            }
        }
        grown
    }

    /// The regions, with those of one case joined.
    pub fn joined(&mut self, regions: Regions<'a>) -> Regions<'a> {
        let patience = std::mem::replace(&mut self.widening.patience, u32::MAX);
        let mut cases = Cases::default();
        self.gather(&mut cases, regions);
        self.widening.patience = patience;
        cases.into_regions()
    }

    pub fn few(&mut self, regions: Regions<'a>) -> Regions<'a> {
        if regions.len() > MOST_PATHS { self.joined(regions) } else { regions }
    }

    /// Where doing `body` any number of times leads, but for what `cases` held already.
    pub fn repeat(
        &mut self,
        cases: &mut Cases<'a>,
        mut pending: Regions<'a>,
        body: &mut dyn FnMut(&mut Self, StateRegion<'a>) -> Regions<'a>,
    ) -> Regions<'a> {
        let mut grown = BTreeSet::new();
        while !pending.is_empty() {
            let joined = self.joined(pending);
            let places = self.gather(cases, joined);
            pending = self
                .each(Vec::from_iter(places.iter().copied()), |this, place| body(this, cases.region(place).clone()));
            grown.extend(places);
        }
        grown.into_iter().map(|place| cases.region(place).clone()).collect()
    }

    pub fn run(&mut self, statements: &'a [Statement], mut regions: Regions<'a>) -> Regions<'a> {
        for statement in statements {
            let after = self.each(regions, |this, region| this.statement(statement, region));
            regions = self.few(after);
        }
        regions
    }

    fn statement(&mut self, statement: &'a Statement, mut region: StateRegion<'a>) -> Regions<'a> {
        self.work += region.slots.len() / 2;
        match statement {
            Statement::Assign(target, op, formula) => {
                let outcomes = self.outcomes(region, &formula.expr);
                outcomes.into_iter().filter_map(|(region, expr)| self.assign(region, target, *op, expr)).collect()
            }
            Statement::Clear(_) => vec![region],
            Statement::Do(formula) => {
                self.value(&mut region, &formula.expr);
                vec![region]
            }
            Statement::If(condition, then, otherwise) => {
                let [holding, failing] = self.both_ways(region, &condition.expr);
                let mut after = self.run(then, holding);
                after.extend(self.run(otherwise, failing));
                after
            }
            Statement::For { local, list, body } => {
                let list = self.value(&mut region, &list.expr);
                let once = |this: &mut Self, mut regions: Regions<'a>, entry: &Possible| {
                    regions.iter_mut().for_each(|region| drop(region.locals.insert(*local, entry.clone())));
                    this.run(body, regions)
                };
                if let Some(entries) = list.entries() {
                    return entries.iter().fold(vec![region], |regions, entry| once(self, regions, entry));
                }
                let entry = list.lists.map(|lists| lists.entry()).unwrap_or_default();
                self.repeat(&mut Cases::default(), vec![region], &mut |this, region| once(this, vec![region], &entry))
            }
        }
    }

    /// For each way through the `?:` that a formula starts with, the states that go that way, and the branch.
    pub fn outcomes(&mut self, region: StateRegion<'a>, expr: &'a Expr) -> Vec<(StateRegion<'a>, &'a Expr)> {
        let Expr::If(operands) = self.model.resolved(expr) else { return vec![(region, expr)] };
        let [condition, then, otherwise] = &**operands;
        let mut outcomes = Vec::new();
        for (taking, branch) in self.both_ways(region, condition).into_iter().zip([then, otherwise]) {
            let taking = if taking.len() > 1 && self.partition.is_whole() { self.joined(taking) } else { taking };
            for region in taking {
                outcomes.extend(if self.is_spent() { Vec::new() } else { self.outcomes(region, branch) });
            }
        }
        outcomes
    }

    /// `None` if the model stops here in every state.
    fn assign(
        &mut self,
        mut region: StateRegion<'a>,
        target: &Target,
        op: Option<BinaryOp>,
        expr: &Expr,
    ) -> Option<StateRegion<'a>> {
        let shifted = self.shifted_sums(&region, target, op, expr);
        let mut value = self.value(&mut region, expr);
        let mut reading = Reading::new(self.model, &region);
        // The model works the indices out once to read, and again to write.
        let indices = |reading: &mut Reading| Vec::from_iter(target.indices.iter().map(|index| reading.of(index)));
        if let Some(op) = op {
            let entry = |list: Possible, index: &Possible| calls::apply(BinaryOp::Index, &list, index);
            let old = indices(&mut reading).iter().fold(reading.whole(target), entry);
            value = calls::apply(op, &old, &value).finite();
        }
        let indices = indices(&mut reading);
        let whole = calls::with_entry(&reading.whole(target), &indices, &|_| value.clone());
        if value.is_empty() || whole.is_empty() {
            return None;
        }
        if !target.local {
            self.written[target.slot as usize] = self.written[target.slot as usize].union(&value.all_numbers());
        }
        reading.replace(target, whole);
        self.work += reading.work;
        let mut region = reading.region.into_owned();
        shifted.into_iter().for_each(|(sum, numbers)| region.note(sum, numbers));
        Some(region)
    }

    /// What the sums become when a whole number is added to one of their counters.
    fn shifted_sums(
        &self,
        region: &StateRegion<'a>,
        target: &Target,
        op: Option<BinaryOp>,
        expr: &Expr,
    ) -> Vec<(&'a Expr, Numbers)> {
        let (op, step) = match (op, expr) {
            (Some(op), step) => (op, step),
            (None, Expr::Binary(op, operands)) if operands[0] == Expr::Variable(target.slot) => (*op, &operands[1]),
            _ => return Vec::new(),
        };
        let is_counted = !target.local && target.indices.is_empty() && matches!(op, BinaryOp::Add | BinaryOp::Subtract);
        if !is_counted || self.sums.is_empty() {
            return Vec::new();
        }
        let mut reading = Reading::new(self.model, region);
        let is_whole = |value: &Possible| value.is_numeric() && !value.numbers.fractional;
        let step = reading.of(step);
        let mut shifted = Vec::new();
        for (expr, sum) in self.sums {
            if let Some(times) = sum.get(&(target.slot as usize))
                && is_whole(&step)
                && step.numbers.spans.is_bounded()
                && sum.keys().all(|slot| is_whole(&region.slots[*slot]))
            {
                let change = arithmetic::apply(BinaryOp::Multiply, &Numbers::exactly(*times), &step.numbers);
                shifted.push((*expr, arithmetic::apply(op, &reading.of(expr).numbers.finite(), &change).finite()));
            }
        }
        shifted
    }
}
