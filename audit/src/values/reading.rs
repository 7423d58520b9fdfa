//! Works out a formula in all the states of a region at once, in the order in which the model would.

use super::arithmetic::square;
use super::calls::{self, CHANCE};
use super::model::{Model, is_of_the_state, is_repeatable, visit};
use super::numbers::Numbers;
use super::possible::{Lists, Possible, Texts};
use super::region::StateRegion;
use super::spans::{Span, Spans};
use cutaway_model::{BinaryOp, Expr, Fold, Target};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// After this much work on one formula, what is left of it is taken to be anything.
const MOST_WORK: usize = 200_000;

pub struct Reading<'r, 'a> {
    pub model: &'r Model<'a>,
    /// It follows the formula's effects.
    pub region: Cow<'r, StateRegion<'a>>,
    /// Formulas that stand for these numbers, whatever the region says.
    pins: Vec<(&'a Expr, Span)>,
    derived: BTreeMap<u32, Possible>,
    /// What each formula with operands has come to, by its address, once it is asked to [`Self::remember`].
    known: Option<FxHashMap<*const Expr, Possible>>,
    /// The variables of the lambdas that it is within.
    bound: Vec<(u32, Possible)>,
    /// Whether it is within a branch that some states do not take.
    is_conditional: bool,
    /// Whether it may have met an index out of range, or a value of the wrong kind.
    pub can_fail: bool,
    pub work: usize,
}

impl<'r, 'a> Reading<'r, 'a> {
    pub fn new(model: &'r Model<'a>, region: &'r StateRegion<'a>) -> Self {
        Self::pinned(model, region, Vec::new())
    }

    pub fn pinned(model: &'r Model<'a>, region: &'r StateRegion<'a>, pins: Vec<(&'a Expr, Span)>) -> Self {
        let (derived, bound) = (BTreeMap::new(), Vec::new());
        Self {
            model,
            region: Cow::Borrowed(region),
            pins,
            derived,
            known: None,
            bound,
            is_conditional: false,
            can_fail: false,
            work: 0,
        }
    }

    /// For when the parts of a formula will be asked for after the whole. They must outlive the reading.
    pub fn remember(&mut self) {
        self.known.get_or_insert_default();
    }

    pub fn pin(&self, expr: &Expr) -> Option<Span> {
        self.pins.iter().find(|(pinned, _)| *pinned == expr).map(|(_, span)| *span)
    }

    /// The numbers that a formula can give without a fault.
    pub fn numbers(&mut self, expr: &Expr) -> Spans {
        self.of(expr).numbers.finite().spans
    }

    /// The numbers to pin a formula to in turn, if it never gives anything but a finite number.
    pub fn pins_for(&mut self, expr: &Expr) -> Option<Spans> {
        let value = self.of(expr);
        let is_plain = value.is_numeric() && !value.is_empty() && value.numbers == value.numbers.finite();
        (is_plain && is_of_the_state(expr)).then_some(value.numbers.spans)
    }

    #[inline]
    pub fn of(&mut self, expr: &Expr) -> Possible {
        if self.known.is_some() && self.bound.is_empty() && expr.has_operands() {
            self.recalled(expr)
        } else {
            self.afresh(expr)
        }
    }

    fn recalled(&mut self, expr: &Expr) -> Possible {
        let address = std::ptr::from_ref(expr);
        if let Some(value) = self.known.as_ref().and_then(|known| known.get(&address)) {
            self.work += 1;
            return value.clone();
        }
        let value = self.afresh(expr);
        self.known.iter_mut().for_each(|known| _ = known.insert(address, value.clone()));
        value
    }

    fn afresh(&mut self, expr: &Expr) -> Possible {
        if let Some(span) = self.pin(expr) {
            return Numbers::between(span).into();
        }
        if self.work > MOST_WORK {
            self.give_up_on(expr);
            self.can_fail = true;
            return Possible::any();
        }
        let mut value = self.by_operands(expr);
        self.work += 1 + value.numbers.spans.pieces().len() / 4;
        if let Some(known) = self.region.fact(expr) {
            value.numbers = value.numbers.and(known);
        }
        value
    }

    fn all(&mut self, operands: &[Expr]) -> Vec<Possible> {
        operands.iter().map(|operand| self.of(operand)).collect()
    }

    fn local(&self, slot: u32) -> Possible {
        let bound = self.bound.iter().rfind(|(own, _)| *own == slot).map(|(_, value)| value);
        bound.or(self.region.locals.get(&slot)).cloned().unwrap_or_else(Possible::any)
    }

    fn by_operands(&mut self, expr: &Expr) -> Possible {
        let program = self.model.program;
        match expr {
            Expr::Const(value) => value.into(),
            Expr::Variable(slot) => self.region.slots[*slot as usize].clone(),
            Expr::Local(slot) => self.local(*slot),
            Expr::Derived(slot) => self.derived.get(slot).cloned().unwrap_or_else(|| {
                let value = self.of(&program.derived[*slot as usize].expr);
                self.derived.entry(*slot).or_insert(value).clone()
            }),
            Expr::Time => self.region.slots[self.model.time()].clone(),
            Expr::Random => Numbers::between(CHANCE).into(),
            Expr::Settled(eased) => {
                let eased = &program.eased[*eased as usize];
                calls::apply(BinaryOp::Equal, &self.of(&eased.to.expr), &self.region.slots[eased.variable as usize])
            }
            Expr::List(entries) => Lists::Fixed(self.all(entries)).into(),
            Expr::Not(operand) => {
                let value = self.of(operand);
                Numbers::truths(value.can_be(true), value.can_be(false)).into()
            }
            Expr::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => self.lazily(*op == BinaryOp::Or, operands),
            Expr::Binary(BinaryOp::Multiply, operands) if operands[0] == operands[1] && is_repeatable(expr) => {
                let side = self.of(&operands[0]);
                self.can_fail |= !side.is_numeric();
                square(&side.numbers).into()
            }
            Expr::Binary(op, operands) => {
                let (left, right) = (self.of(&operands[0]), self.of(&operands[1]));
                self.work += left.numbers.spans.pieces().len() * right.numbers.spans.pieces().len() / 4;
                self.can_fail = self.can_fail || !calls::surely_applies(*op, &left, &right);
                calls::apply(*op, &left, &right)
            }
            Expr::If(operands) => {
                let condition = self.of(&operands[0]);
                let [then, otherwise] = [true, false].map(|truth| match condition.can_be(truth) {
                    true => self.branch(&operands[2 - usize::from(truth)], condition.can_be(!truth)),
                    false => Possible::default(),
                });
                then.union(&otherwise)
            }
            Expr::Call(function, arguments) => {
                let arguments = self.all(arguments);
                self.can_fail |= !calls::surely_gives(*function, &arguments);
                calls::call(*function, &arguments)
            }
            Expr::Fold { fold, local, operands } => self.fold(*fold, *local, operands),
            Expr::Text(pieces) => {
                pieces.iter().for_each(|(piece, _)| drop(self.of(piece)));
                self.can_fail = true;
                Texts::Any.into()
            }
            Expr::Change(op, target, arguments) => {
                let argument = self.all(arguments).pop().unwrap_or_default();
                let indices = self.all(&target.indices);
                let whole = self.whole(target);
                let list =
                    indices.iter().fold(whole.clone(), |list, index| calls::apply(BinaryOp::Index, &list, index));
                let changed =
                    calls::with_entry(&whole, &indices, &|list| calls::change(*op, list, &argument)[0].clone());
                self.replace(target, if self.is_conditional { whole.union(&changed) } else { changed });
                calls::change(*op, &list, &argument)[1].clone()
            }
        }
    }

    fn branch(&mut self, expr: &Expr, can_be_skipped: bool) -> Possible {
        let outer = self.is_conditional;
        self.is_conditional |= can_be_skipped;
        let value = self.of(expr);
        self.is_conditional = outer;
        value
    }

    /// The left operand where its truth is `enough`, and the right one elsewhere.
    fn lazily(&mut self, enough: bool, [left, right]: &[Expr; 2]) -> Possible {
        let left = self.of(left);
        let kept = match enough {
            true => Possible::any_of(left.pieces().iter().filter(|piece| piece.can_be(true))),
            false => Possible {
                numbers: left.numbers.within([0.0; 2]),
                texts: if left.texts.is_empty() { Texts::default() } else { Texts::only("".into()) },
                lists: None,
            },
        };
        if left.can_be(!enough) { kept.union(&self.branch(right, left.can_be(enough))) } else { kept }
    }

    /// All that the variable or the local of `target` holds.
    pub fn whole(&self, target: &Target) -> Possible {
        if target.local { self.local(target.slot) } else { self.region.slots[target.slot as usize].clone() }
    }

    pub fn replace(&mut self, target: &Target, value: Possible) {
        self.derived.clear();
        self.known = None;
        match self.bound.iter_mut().rfind(|(own, _)| target.local && *own == target.slot) {
            Some((_, bound)) => *bound = value,
            None if target.local => drop(self.region.to_mut().locals.insert(target.slot, value)),
            None => self.region.to_mut().set(self.model, target.slot as usize, value),
        }
    }

    /// Lets every list that `expr` changes be anything, however often it is worked out.
    fn give_up_on(&mut self, expr: &Expr) {
        visit(expr, &mut |expr| {
            if let Expr::Change(_, target, _) = expr {
                self.replace(target, Possible::any());
            }
        });
    }

    fn fold(&mut self, fold: Fold, local: u32, [list, body]: &[Expr; 2]) -> Possible {
        let list = self.of(list);
        self.can_fail |= !list.is_list();
        let Some(lists) = list.lists else { return Possible::default() };
        let result_at = |this: &mut Self, entry: &Possible, places: Span| {
            this.bound.extend([(local, entry.clone()), (local + 1, Numbers::whole(places).into())]);
            let result = this.branch(body, true);
            this.bound.truncate(this.bound.len() - 2);
            result
        };
        if let Lists::Fixed(entries) = &*lists {
            let results = (0..).zip(entries).map(|(place, entry)| result_at(self, entry, [f64::from(place); 2]));
            return fold_entries(fold, entries, results.collect());
        }
        self.give_up_on(body);
        let (entry, length @ [_, most]) = (lists.entry(), lists.length());
        let result = result_at(self, &entry, [0.0, most - 1.0]);
        match fold {
            Fold::Map => Lists::Loose { length, entry: result }.into(),
            Fold::Filter => Lists::Loose { length: [0.0, most], entry }.into(),
            Fold::Count => Numbers::whole([0.0, most]).into(),
            Fold::Every => Numbers::truths(result.can_be(false), true).into(),
            Fold::Some => Numbers::truths(true, result.can_be(true)).into(),
        }
    }
}

/// What a fold gives for a list of known length, from what its lambda gives for each entry.
fn fold_entries(fold: Fold, entries: &[Possible], results: Vec<Possible>) -> Possible {
    let can_be = |truth: bool| results.iter().filter(|result| result.can_be(truth)).count();
    let kept = [(entries.len() - can_be(false)).min(can_be(true)) as f64, can_be(true) as f64];
    match fold {
        Fold::Map => Lists::Fixed(results).into(),
        Fold::Count => Numbers::whole(kept).into(),
        Fold::Filter => {
            let passing =
                entries.iter().zip(&results).filter(|(_, result)| result.can_be(true)).map(|(entry, _)| entry);
            let passing = Lists::Fixed(passing.cloned().collect());
            let is_decided = results.iter().all(|result| !result.can_be(true) || !result.can_be(false));
            if is_decided { passing } else { Lists::Loose { length: kept, entry: passing.entry() } }.into()
        }
        Fold::Every => Numbers::truths(can_be(false) > 0, can_be(true) == entries.len()).into(),
        Fold::Some => Numbers::truths(can_be(false) == entries.len(), can_be(true) > 0).into(),
    }
}
