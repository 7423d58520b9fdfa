//! The states of a region in which a condition holds.
//!
//! Nothing is solved backwards, where rounding would lose a value at the edge. A piece of what a
//! value can be is dropped only when the condition, worked out forwards on that piece, cannot hold.

use super::model::{Model, has_effects, is_of_the_state, visit};
use super::numbers::Numbers;
use super::possible::{Lists, Possible};
use super::reading::Reading;
use super::region::StateRegion;
use super::spans::{Span, median};
use cutaway_model::{BinaryOp, Expr};

/// The work that may go into one condition. Past it, the region is left as large as it is.
const ALLOWANCE: usize = 20_000;

/// One value that a condition depends on.
#[derive(Clone, Copy)]
enum Unknown<'a> {
    Slot(usize),
    Entry(usize, usize),
    Local(u32),
    Formula(&'a Expr),
}

struct Narrowing<'r, 'a> {
    model: &'r Model<'a>,
    work: usize,
}

impl<'a> Model<'a> {
    /// Regions that between them hold each state of `region` in which `condition` comes out as
    /// `truth`, as it is after the condition's effects. The work is added to `work`.
    pub fn assume(
        &self,
        region: StateRegion<'a>,
        condition: &'a Expr,
        truth: bool,
        work: &mut usize,
    ) -> Vec<StateRegion<'a>> {
        let mut narrowing = Narrowing { model: self, work: 0 };
        let regions = narrowing.assume(region, condition, truth);
        *work += narrowing.work;
        regions
    }

    /// The same for both truths: where it holds, and where it fails. Most are decided, and need no copy of the region.
    pub fn both_ways(
        &self,
        region: StateRegion<'a>,
        condition: &'a Expr,
        work: &mut usize,
    ) -> [Vec<StateRegion<'a>>; 2] {
        let mut reading = Reading::new(self, &region);
        let (value, read) = (reading.of(condition), reading.work);
        *work += 2 * read;
        let region = if has_effects(condition) { reading.region.into_owned() } else { region };
        match [true, false].map(|truth| value.can_be(truth)) {
            [false, false] => Default::default(),
            [true, false] => [vec![region], Vec::new()],
            [false, true] => [Vec::new(), vec![region]],
            _ if has_effects(condition) => [vec![region.clone()], vec![region]],
            _ => [(region.clone(), true), (region, false)].map(|(region, truth)| {
                let mut narrowing = Narrowing { model: self, work: read };
                let regions = narrowing.take_apart(region, condition, truth);
                *work += narrowing.work - read;
                regions
            }),
        }
    }

    /// The same for conditions that all hold, and have no effects.
    pub fn assume_all(&self, region: &StateRegion<'a>, conditions: &[&'a Expr]) -> Vec<StateRegion<'a>> {
        let mut narrowing = Narrowing { model: self, work: 0 };
        conditions.iter().fold(vec![region.clone()], |regions, condition| {
            regions.into_iter().flat_map(|region| narrowing.assume(region, condition, true)).collect()
        })
    }
}

impl<'a> Narrowing<'_, 'a> {
    fn assume(&mut self, region: StateRegion<'a>, condition: &'a Expr, truth: bool) -> Vec<StateRegion<'a>> {
        let mut reading = Reading::new(self.model, &region);
        let value = reading.of(condition);
        self.work += reading.work;
        if !value.can_be(truth) {
            return Vec::new();
        }
        if has_effects(condition) {
            return vec![reading.region.into_owned()];
        }
        if value.can_be(!truth) { self.take_apart(region, condition, truth) } else { vec![region] }
    }

    /// For a condition that has no effects, and can come out either way.
    fn take_apart(&mut self, region: StateRegion<'a>, condition: &'a Expr, truth: bool) -> Vec<StateRegion<'a>> {
        match self.model.resolved(condition) {
            _ if self.work > ALLOWANCE => vec![region],
            Expr::Not(operand) => self.assume(region, operand, !truth),
            Expr::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => {
                let (enough, [left, right]) = (*op == BinaryOp::Or, &**operands);
                let mut regions = if truth == enough { self.assume(region.clone(), left, enough) } else { Vec::new() };
                for undecided in self.assume(region, left, !enough) {
                    regions.extend(self.assume(undecided, right, truth));
                }
                regions
            }
            plain => Vec::from_iter(self.narrow(region, plain, truth)),
        }
    }

    fn narrow(&mut self, mut region: StateRegion<'a>, condition: &'a Expr, truth: bool) -> Option<StateRegion<'a>> {
        let hints = self.hints(&region, condition);
        for unknown in self.unknowns(&region, condition) {
            let whole = self.value_of(&region, unknown);
            if self.work > ALLOWANCE || whole.only().is_some() {
                continue;
            }
            let mut is_possible = |piece: Possible| {
                unknown.set(&mut region, piece);
                let mut reading = Reading::new(self.model, &region);
                let can_hold = self.work > ALLOWANCE || reading.of(condition).can_be(truth);
                self.work += reading.work;
                can_hold
            };
            let trimmed = |piece| trimmed(piece, &hints, &mut is_possible);
            let kept = Vec::from_iter(whole.pieces().into_iter().filter_map(trimmed));
            if kept.is_empty() {
                return None;
            }
            unknown.set(&mut region, Possible::any_of(&kept));
        }
        Some(region)
    }

    /// The ends of its two sides, at one of which a comparison mostly changes.
    fn hints(&mut self, region: &StateRegion<'a>, condition: &'a Expr) -> Vec<f64> {
        let sides = if let Expr::Binary(_, operands) = condition { &operands[..] } else { &[] };
        sides.iter().filter_map(|side| self.value_of(region, Unknown::Formula(side)).numbers.hull()).flatten().collect()
    }

    /// What the condition reads, then its operands, then itself: `a - b < 3` says little of `a` or `b`.
    fn unknowns(&self, region: &StateRegion, condition: &'a Expr) -> Vec<Unknown<'a>> {
        let mut unknowns = Vec::new();
        for slot in self.model.reads(condition) {
            match region.slots[slot].entries() {
                Some(entries) => unknowns.extend((0..entries.len()).map(|place| Unknown::Entry(slot, place))),
                None => unknowns.push(Unknown::Slot(slot)),
            }
        }
        visit(condition, &mut |expr| match expr {
            Expr::Local(slot) if region.locals.contains_key(slot) => unknowns.push(Unknown::Local(*slot)),
            _ => {}
        });
        let operands = if let Expr::Binary(_, operands) = condition { &operands[..] } else { &[] };
        let formulas = operands.iter().chain([condition]).map(|formula| self.model.resolved(formula));
        let is_compound = |formula: &&Expr| matches!(formula, Expr::Settled(_)) || formula.has_operands();
        unknowns.extend(formulas.filter(is_compound).filter(|formula| is_of_the_state(formula)).map(Unknown::Formula));
        unknowns
    }

    fn value_of(&mut self, region: &StateRegion<'a>, unknown: Unknown<'a>) -> Possible {
        match unknown {
            Unknown::Slot(slot) => region.slots[slot].clone(),
            Unknown::Entry(slot, place) => {
                region.slots[slot].entries().map_or_else(Possible::any, |all| all[place].clone())
            }
            Unknown::Local(slot) => region.locals[&slot].clone(),
            Unknown::Formula(formula) => {
                let mut reading = Reading::new(self.model, region);
                let value = reading.of(formula);
                self.work += reading.work;
                value
            }
        }
    }
}

impl<'a> Unknown<'a> {
    fn set(self, region: &mut StateRegion<'a>, value: Possible) {
        match self {
            Self::Slot(slot) => region.slots[slot] = value,
            Self::Entry(slot, place) => {
                if let Some(mut entries) = region.slots[slot].entries().map(<[_]>::to_vec) {
                    entries[place] = value;
                    region.slots[slot] = Lists::Fixed(entries).into();
                }
            }
            Self::Local(slot) => drop(region.locals.insert(slot, value)),
            Self::Formula(formula) => region.note(formula, value.numbers),
        }
    }
}

/// `piece` without what is impossible at each of its ends; `None` if all of it is.
fn trimmed(piece: Possible, hints: &[f64], is_possible: &mut dyn FnMut(Possible) -> bool) -> Option<Possible> {
    if !is_possible(piece.clone()) {
        return None;
    }
    let Some([low, high]) = piece.numbers.hull().filter(|[low, high]| low < high) else { return Some(piece) };
    let mut has_some = |span: Span| {
        Some(piece.numbers.within(span)).filter(|part| !part.is_empty()).is_some_and(|part| is_possible(part.into()))
    };
    let low = first_possible([low, high], hints.iter().copied(), &mut |end| has_some([low, end]));
    let high = -first_possible([-high, -low], hints.iter().map(|hint| -hint), &mut |end| has_some([-end, high]));
    Some(Numbers::within(&piece.numbers, [low, high])).filter(|kept| !kept.is_empty()).map(Possible::from)
}

/// A number of the span below which nothing is possible, and as high a one as halving finds.
fn first_possible(
    [low, high]: Span,
    hints: impl Iterator<Item = f64>,
    is_possible_up_to: &mut dyn FnMut(f64) -> bool,
) -> f64 {
    if low == high || is_possible_up_to(low) {
        return low;
    }
    // Most conditions are about an end, so the numbers next to the ends are tried first.
    let (mut impossible, mut possible) = (low, high);
    let around_hints = hints.flat_map(|hint| [hint, hint.next_down(), hint.next_up()]);
    let mut guesses = [low.next_up(), high.next_down()].into_iter().chain(around_hints);
    while impossible.next_up() < possible {
        let guess = guesses
            .find(|guess| impossible < *guess && *guess < possible)
            .unwrap_or_else(|| median([impossible, possible]));
        *if is_possible_up_to(guess) { &mut possible } else { &mut impossible } = guess;
    }
    possible
}
