//! Regions that are kept apart, each under a key, so that what ties values together is not lost.

use super::model::Model;
use super::reading::Reading;
use super::region::StateRegion;
use super::spans::{FINITE, Span};
use cutaway_model::{Expr, Value};
use std::collections::BTreeMap;

/// A slot with more values than this is not taken apart.
const MOST_VALUES: usize = 256;

/// What sets one case apart from another. By default nothing does.
#[derive(Clone, Default, PartialEq)]
pub struct Partition<'a> {
    /// Slots that have one value in each case.
    pub exact: Vec<usize>,
    /// Conditions that hold or fail all through each case.
    pub conditions: Vec<&'a Expr>,
}

/// When a set that keeps growing is taken to grow for ever, and how far that is for each slot.
#[derive(Clone, Default)]
pub struct Widening {
    pub patience: u32,
    pub ceilings: Vec<Span>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Trait {
    Number(u64),
    Text(String),
    List(Vec<Trait>),
    Several,
    Truth([bool; 2]),
}

struct Case<'a> {
    region: StateRegion<'a>,
    /// How often each slot has grown, and lastly how often the whole has.
    growth: Vec<u32>,
}

#[derive(Default)]
pub struct Cases<'a> {
    places: BTreeMap<Vec<Trait>, usize>,
    cases: Vec<Case<'a>>,
}

impl From<&Value> for Trait {
    fn from(value: &Value) -> Self {
        match value {
            Value::Text(text) => Self::Text(text.to_string()),
            Value::List(entries) => Self::List(entries.iter().map(Self::from).collect()),
            number => Self::Number(number.number().unwrap_or_default().to_bits()),
        }
    }
}

impl<'a> Partition<'a> {
    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }

    pub fn key(&self, model: &Model<'a>, region: &StateRegion<'a>, work: &mut usize) -> Vec<Trait> {
        let mut reading = Reading::new(model, region);
        let values =
            self.exact.iter().map(|slot| region.slots[*slot].only().as_ref().map_or(Trait::Several, Trait::from));
        let truths = self.conditions.iter().map(|condition| {
            let value = reading.of(condition);
            Trait::Truth([false, true].map(|truth| value.can_be(truth)))
        });
        let key = values.chain(truths).collect();
        *work += reading.work + region.slots.len();
        key
    }

    /// A region for each way in which the exact slots can be; fewer where there are too many ways.
    pub fn each_value(&self, region: StateRegion<'a>, work: &mut usize) -> Vec<StateRegion<'a>> {
        let mut regions = vec![region];
        for &slot in &self.exact {
            if regions[0].slots[slot].is_one_value() {
                continue;
            }
            let most = MOST_VALUES / regions.len();
            let Some(values) = regions[0].slots[slot].each_value(most).filter(|values| values.len() > 1) else {
                continue;
            };
            let with = |region: &StateRegion<'a>, value| {
                let mut region = region.clone();
                region.slots[slot] = value;
                region
            };
            regions =
                regions.iter().flat_map(|region| values.iter().map(|value| with(region, value.clone()))).collect();
        }
        *work += regions.len() * regions[0].slots.len() / 2;
        regions
    }

    /// A region for each way in which the conditions can come out.
    pub fn each_outcome(&self, model: &Model<'a>, region: StateRegion<'a>, work: &mut usize) -> Vec<StateRegion<'a>> {
        self.conditions.iter().fold(vec![region], |regions, condition| {
            let mut outcomes = Vec::new();
            for region in regions {
                // Where a condition may have no value, its two outcomes would leave states out.
                let mut reading = Reading::new(model, &region);
                let value = reading.of(condition);
                *work += reading.work;
                if reading.can_fail || !value.can_be(true) || !value.can_be(false) {
                    outcomes.push(region);
                    continue;
                }
                outcomes.extend(model.assume(region.clone(), condition, false, work));
                outcomes.extend(model.assume(region, condition, true, work));
            }
            outcomes
        })
    }
}

impl<'a> Cases<'a> {
    /// Joins `region` to the case with its key. Returns that case's place if it has grown.
    pub fn add(&mut self, key: Vec<Trait>, region: StateRegion<'a>, widening: &Widening) -> Option<usize> {
        let place = *self.places.entry(key).or_insert(self.cases.len());
        let Some(Case { region: old, growth }) = self.cases.get_mut(place) else {
            self.cases.push(Case { growth: vec![0; region.slots.len() + 1], region });
            return Some(place);
        };
        if old.plainly_holds(&region) {
            return None;
        }
        let mut new = old.union(&region);
        if new == *old {
            return None;
        }
        let mut has_grown_often = |slot: usize| {
            growth[slot] += 1;
            growth[slot] > widening.patience
        };
        for (slot, (new, old)) in new.slots.iter_mut().zip(&old.slots).enumerate() {
            if new != old && has_grown_often(slot) {
                *new = new.widened(old, widening.ceilings.get(slot).copied().unwrap_or(FINITE));
            }
        }
        let facts_differ = new.facts.iter().any(|(expr, numbers)| old.fact(expr) != Some(numbers));
        if (facts_differ || new.locals != old.locals) && has_grown_often(old.slots.len()) {
            new.locals.iter_mut().for_each(|(slot, value)| *value = value.widened(&old.locals[slot], FINITE));
            for (expr, numbers) in &mut new.facts {
                *numbers = numbers.widened(old.fact(expr).unwrap_or(numbers), FINITE);
            }
        }
        *old = new;
        Some(place)
    }

    pub fn region(&self, place: usize) -> &StateRegion<'a> {
        &self.cases[place].region
    }

    pub fn into_regions(self) -> Vec<StateRegion<'a>> {
        self.cases.into_iter().map(|case| case.region).collect()
    }
}
