//! A set of the model's states: all that each slot can hold, and some facts that tie slots together.

use super::model::Model;
use super::numbers::Numbers;
use super::possible::Possible;
use cutaway_model::Expr;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct StateRegion<'a> {
    pub slots: Vec<Possible>,
    /// One that is not here can be anything.
    pub locals: BTreeMap<u32, Possible>,
    /// Formulas that give no number but these, although the slots by themselves would allow more.
    pub facts: Vec<(&'a Expr, Numbers)>,
}

impl<'a> StateRegion<'a> {
    /// Every state, reachable or not.
    pub fn everything(model: &Model) -> Self {
        Self { slots: vec![Possible::any(); model.slots()], locals: BTreeMap::new(), facts: Vec::new() }
    }

    pub fn fact(&self, expr: &Expr) -> Option<&Numbers> {
        self.facts.iter().find(|(known, _)| std::ptr::eq(*known, expr) || *known == expr).map(|(_, numbers)| numbers)
    }

    pub fn note(&mut self, expr: &'a Expr, numbers: Numbers) {
        match self.facts.iter_mut().find(|(known, _)| *known == expr) {
            Some((_, known)) => *known = numbers,
            None => self.facts.push((expr, numbers)),
        }
    }

    /// Gives a slot another value, after which no fact that reads it holds.
    pub fn set(&mut self, model: &Model, slot: usize, value: Possible) {
        self.slots[slot] = value;
        if slot <= model.time() {
            self.facts.retain(|(expr, _)| !model.reads_any(expr, &|read| read == slot));
        }
    }

    /// Whether joining `other` to it would change nothing, as far as shows without doing so.
    pub fn plainly_holds(&self, other: &Self) -> bool {
        let holds = |(own, other): (&Possible, &Possible)| {
            own == other || own.is_numeric() && other.is_numeric() && own.numbers.holds(&other.numbers)
        };
        let holds_fact = |(expr, own): &(&Expr, Numbers)| other.fact(expr).is_some_and(|other| own.holds(other));
        self.slots.iter().zip(&other.slots).all(holds)
            && self.locals == other.locals
            && self.facts.iter().all(holds_fact)
    }

    pub fn union(&self, other: &Self) -> Self {
        let local = |(slot, own): (&u32, &Possible)| Some((*slot, own.union(other.locals.get(slot)?)));
        let fact = |(expr, own): &(&'a Expr, Numbers)| Some((*expr, own.union(other.fact(expr)?)));
        Self {
            slots: self.slots.iter().zip(&other.slots).map(|(own, other)| own.union(other)).collect(),
            locals: self.locals.iter().filter_map(local).collect(),
            facts: self.facts.iter().filter_map(fact).collect(),
        }
    }
}
