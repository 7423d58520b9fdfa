//! The straight pieces of the streams' paths.

use crate::values::{Reachable, Spans};
use cutaway_core::Bounds;
use glam::DVec3;

/// Paths that fork at random have no end of legs; the rest are only checked where they are drawn.
const MOST_LEGS: usize = 400;
/// Far outside any figure.
const FAR: f64 = 1e5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub stream: usize,
    pub from: DVec3,
    pub to: DVec3,
}

impl Leg {
    /// Whether `other` is this leg, or the rest of it from some point on.
    pub fn holds(&self, other: &Self) -> bool {
        self.stream == other.stream
            && self.to.distance(other.to) < 1e-6
            && self.from.distance(other.from) + other.from.distance(self.to) < self.from.distance(self.to) + 1e-9
    }
}

/// The legs that are fixed and those that runs have `taken`; and for each that is not fixed, its
/// stream's part and all the room that an item on it can take.
pub fn legs(reachable: &Reachable, taken: impl Iterator<Item = Leg>) -> (Vec<Leg>, Vec<(u32, Bounds)>) {
    let (mut legs, mut forks) = (Vec::new(), Vec::new());
    for (index, (stream, stops)) in reachable.model.program.streams.iter().zip(&reachable.stops).enumerate() {
        let place = |stop: &[Spans; 3]| {
            let spans = stop.each_ref().map(|values| values.hull().unwrap_or([-FAR, FAR]));
            Bounds { min: spans.map(|span| span[0].max(-FAR)).into(), max: spans.map(|span| span[1].min(FAR)).into() }
        };
        for ends in Vec::from_iter(stops.iter().map(place)).windows(2) {
            match ends.iter().all(|end| end.min == end.max) {
                true => legs.push(Leg { stream: index, from: ends[0].min, to: ends[1].min }),
                false => {
                    forks.push((stream.part, ends[0].union(ends[1]).grown(stream.half.max_element() + stream.radius)))
                }
            }
        }
    }
    let most = legs.len() + MOST_LEGS;
    for leg in taken {
        if legs.len() < most && !legs.iter().any(|known| known.holds(&leg)) {
            legs.push(leg);
        }
    }
    (legs, forks)
}
