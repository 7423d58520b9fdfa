//! A mechanism as its solver sees it: things that each move along one line, and what can touch what.

use super::mechanism::{Mechanism, Strength};
use super::table::{Leaf, MOST_COORDINATES};
use crate::{Fault, FaultKind, Stream};
use glam::DVec3;
use std::cell::Cell;

/// Two items that overlap by no more than this are only touching.
const GRAZE: f64 = 2e-6;

/// The mechanism's movers, then the items of all streams.
pub struct Bodies<'a> {
    pub mechanism: &'a Mechanism,
    pub freedoms: Vec<Leeway>,
    pub items: Vec<ItemBody<'a>>,
    /// For each pair, whether both its bodies are shown.
    pub shown: Vec<bool>,
    /// For each pair, where its table was last read.
    pub leaves: Vec<Cell<Option<Leaf>>>,
}

/// How one body can move.
#[derive(Clone, Copy)]
pub struct Leeway {
    pub strength: Strength,
    pub scale: f64,
    pub limits: [f64; 2],
}

pub struct ItemBody<'a> {
    pub stream: &'a Stream,
    /// Its stream, and its place in that stream's flow.
    pub id: (usize, usize),
    /// It is off its stream's course or in another mechanism, and so cannot be pushed.
    pub is_fixed: bool,
    /// Its position when it was last looked at, and its centre there.
    pub last: Cell<(f64, DVec3)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    /// One of the mechanism's pairs, with the body that is its item if it has one.
    Pair(usize, Option<usize>),
    /// Two items, the first first.
    Items(usize, usize),
}

impl Bodies<'_> {
    pub fn first_item(&self) -> usize {
        self.mechanism.movers.len()
    }

    pub fn item(&self, body: usize) -> &ItemBody<'_> {
        &self.items[body - self.first_item()]
    }

    fn center(&self, body: usize, positions: &[f64]) -> DVec3 {
        let item = self.item(body);
        if item.last.get().0 != positions[body] {
            item.last.set((positions[body], item.stream.course.at(positions[body]).1));
        }
        item.last.get().1
    }

    pub fn is_clear(&self, touch: Meeting, positions: &[f64]) -> bool {
        match touch {
            Meeting::Pair(index, item) => {
                let (pair, mut coordinates) = (&self.mechanism.pairs[index], [0.0; MOST_COORDINATES]);
                for (coordinate, blend) in coordinates.iter_mut().zip(&pair.coordinates) {
                    *coordinate = blend.value(positions);
                }
                coordinates[0] += item.map_or(0.0, |item| positions[item]);
                pair.table.is_clear(&coordinates, &self.leaves[index])
            }
            Meeting::Items(first, second) => {
                let offset = self.center(second, positions) - self.center(first, positions);
                let (own, other) = (self.item(first).stream, self.item(second).stream);
                offset.abs().cmpgt(own.half + other.half + own.radius + other.radius).any()
                    || own.gap(other, offset) >= -GRAZE
            }
        }
    }

    /// For each body, all that its moving can close.
    pub fn touches(&self) -> Vec<Vec<Meeting>> {
        let (mut touches, items) = (vec![Vec::new(); self.freedoms.len()], self.first_item()..self.freedoms.len());
        let mut add = |touch: Meeting| self.members(touch).into_iter().for_each(|body| touches[body].push(touch));
        for (index, pair) in self.mechanism.pairs.iter().enumerate().filter(|(index, _)| self.shown[*index]) {
            let Some(stream) = pair.stream else {
                add(Meeting::Pair(index, None));
                continue;
            };
            let is_of_it = |body: &usize| self.item(*body).id.0 == stream as usize && !self.item(*body).is_fixed;
            items.clone().filter(is_of_it).for_each(|item| add(Meeting::Pair(index, Some(item))));
        }
        touches
    }

    /// The other items that the item `body` is in.
    pub fn crowding(&self, body: usize, positions: &[f64]) -> impl Iterator<Item = Meeting> {
        let end = if body < self.first_item() { 0 } else { self.freedoms.len() };
        let others = (self.first_item()..end).filter(move |other| *other != body);
        let touches = others.map(move |other| Meeting::Items(body.min(other), body.max(other)));
        touches.filter(move |touch| !self.is_clear(*touch, positions))
    }

    /// The bodies that can open a touch, the weakest first.
    pub fn members(&self, touch: Meeting) -> Vec<usize> {
        let all: Vec<usize> = match touch {
            Meeting::Pair(pair, item) => item.into_iter().chain(self.mechanism.pairs[pair].movers()).collect(),
            Meeting::Items(first, second) => vec![first, second],
        };
        let mut members = Vec::new();
        for strength in [Strength::Sprung, Strength::Loose, Strength::Motor, Strength::Driven] {
            for body in all.iter().filter(|body| self.freedoms[**body].strength == strength) {
                members.extend((!members.contains(body)).then_some(*body));
            }
        }
        members
    }

    /// The fault of a chain of pushes whose last cannot be opened.
    pub fn jam(&self, chain: &[Meeting], verb: &str) -> Fault {
        let (mut parts, mut at) = (Vec::<String>::new(), Default::default());
        for touch in chain.iter().rev() {
            let names = match *touch {
                Meeting::Pair(pair, _) => {
                    at = self.mechanism.pairs[pair].at;
                    self.mechanism.pairs[pair].names.clone()
                }
                Meeting::Items(first, second) => [first, second].map(|body| self.item(body).stream.name.clone()),
            };
            parts.retain(|known| !names.contains(known));
            parts.splice(..0, names.iter().take(if names[0] == names[1] { 1 } else { 2 }).cloned());
        }
        let (last, others) = parts.split_last().map_or(("", &[][..]), |(last, others)| (last, others));
        let message = ["`", &others.join("`, `"), "` and `", last, "` ", verb].concat();
        Fault { message, at, kind: FaultKind::Jam, parts }
    }
}
