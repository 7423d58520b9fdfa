//! Finds the items near a point without looking at them all.

use crate::{Evaluator, Stream};
use glam::DVec3;

/// An item's stream, and its place among that one's items.
pub(crate) type Slot = (usize, usize);

/// The items as they stood at one moment. It holds until one comes or goes.
pub(crate) struct Crowd {
    /// The axis along which they are most spread out, and each item by its place on that.
    axis: usize,
    sorted: Vec<(f64, Slot)>,
    /// The farthest that any has moved along the axis since.
    drift: f64,
    /// The size of the largest.
    pub largest: f64,
    found: Vec<Slot>,
}

impl Crowd {
    pub fn of(run: &Evaluator) -> Self {
        let flows = run.state.flows.iter().enumerate();
        let places =
            flows.flat_map(|(which, flow)| (0..).zip(&flow.items).map(move |(index, item)| (item.at, (which, index))));
        let [min, max] =
            places.clone().fold([DVec3::MAX, DVec3::MIN], |[min, max], (at, _)| [min.min(at), max.max(at)]);
        let axis = (max - min).max_position();
        let mut sorted = Vec::from_iter(places.map(|(at, slot)| (at[axis], slot)));
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            axis,
            sorted,
            found: Vec::new(),
            drift: 0.0,
            largest: run.program.streams.iter().map(Stream::size).fold(0.0, f64::max),
        }
    }

    pub fn note_move(&mut self, by: DVec3) {
        self.drift = self.drift.max(by[self.axis].abs());
    }

    /// The items that may be within `reach` of `point`, by stream and then oldest first.
    pub fn near(&mut self, point: DVec3, reach: f64) -> &[Slot] {
        let (middle, reach) = (point[self.axis], reach + self.drift + 1e-6);
        let from_first = &self.sorted[self.sorted.partition_point(|(at, _)| *at < middle - reach)..];
        self.found.clear();
        self.found.extend(from_first.iter().take_while(|(at, _)| *at <= middle + reach).map(|(_, slot)| *slot));
        self.found.sort_unstable();
        &self.found
    }
}
