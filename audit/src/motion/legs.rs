//! The straight pieces of the streams' paths.

use super::joints::swept;
use crate::values::{Reachable, Reading, Spans};
use cutaway_core::Bounds;
use cutaway_model::Joint;
use glam::DVec3;

/// Paths that fork at random have no end of legs; the rest are only checked where they are drawn.
const MOST_LEGS: usize = 400;
/// Far outside any figure.
const FAR: f64 = 1e5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub stream: usize,
    /// The stop that it leads to.
    pub stop: usize,
    pub from: DVec3,
    pub to: DVec3,
}

impl Leg {
    /// Whether `other` is this leg, or the rest of it from some point on.
    pub fn holds(&self, other: &Self) -> bool {
        (self.stream, self.stop) == (other.stream, other.stop)
            && self.to.distance(other.to) < 1e-6
            && self.from.distance(other.from) + other.from.distance(self.to) < self.from.distance(self.to) + 1e-9
    }
}

/// The legs that are fixed and those that runs have `taken`; and for each that is not fixed, its
/// stream and all the room that an item on it can take.
pub fn legs(reachable: &Reachable, taken: impl Iterator<Item = Leg>) -> (Vec<Leg>, Vec<(usize, Bounds)>) {
    let (mut legs, mut forks) = (Vec::new(), Vec::new());
    for (index, (stream, stops)) in reachable.model.program.streams.iter().zip(&reachable.stops).enumerate() {
        let place = |stop: &[Spans; 3]| {
            let spans = stop.each_ref().map(|values| values.hull().unwrap_or([-FAR, FAR]));
            Bounds { min: spans.map(|span| span[0].max(-FAR)).into(), max: spans.map(|span| span[1].min(FAR)).into() }
        };
        let places = Vec::from_iter(stops.iter().map(place));
        let room = stream.half.max_element() + stream.radius;
        for (stop, own) in stream.path.iter().enumerate() {
            let waiting = carried(reachable, places[stop], &own.rides);
            match places.get(stop + 1) {
                Some(next) if waiting.min == waiting.max && next.min == next.max => {
                    legs.push(Leg { stream: index, stop: stop + 1, from: waiting.min, to: next.min });
                }
                Some(next) => forks.push((index, waiting.union(*next).grown(room))),
                None => forks.extend((!own.rides.is_empty()).then(|| (index, waiting.grown(room)))),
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

/// All the places to which some joints, outermost first, can take what gets on within `place` at any moment.
fn carried(reachable: &Reachable, place: Bounds, joints: &[Joint]) -> Bounds {
    let span_of = |joint: &Joint| {
        let values =
            joint.formula().and_then(|by| Reading::new(&reachable.model, &reachable.all).numbers(&by.expr).hull());
        match values.unwrap_or([-FAR, FAR]) {
            [low, high] if joint.pivot().is_some() && high - low >= 360.0 => [0.0, 360.0],
            span if joint.pivot().is_some() => span,
            span => span.map(|end| end.clamp(-FAR, FAR)),
        }
    };
    let back = |bounds: Bounds, joint: &Joint| swept(bounds, joint, [-span_of(joint)[1], -span_of(joint)[0]]);
    let seats = joints.iter().fold(place, back);
    joints.iter().rev().fold(seats, |bounds, joint| swept(bounds, joint, span_of(joint)))
}
