//! A quick answer to whether one thing can hide another.

use crate::Projection;
use glam::DVec3;

/// What only touches, to within this, hides nothing.
const TOUCH: f32 = 0.01;

/// The reach of some points in six directions. The first three are in the picture, across the
/// world's axes, and fit tightly round what runs along those. The others are the world's axes,
/// each pointing to the reader's side.
#[derive(Clone, Copy, Debug)]
pub struct Slabs {
    pub low: [f32; 6],
    pub high: [f32; 6],
}

impl Slabs {
    pub const EMPTY: Self = Self { low: [f32::INFINITY; 6], high: [f32::NEG_INFINITY; 6] };

    pub fn of(points: impl IntoIterator<Item = DVec3>, projection: &Projection) -> Self {
        let mut slabs = Self::EMPTY;
        points.into_iter().map(|point| projection.measure(point)).for_each(|at| slabs.take_in(&at, &at));
        slabs
    }

    pub fn round(all: impl IntoIterator<Item = Self>) -> Self {
        let mut slabs = Self::EMPTY;
        all.into_iter().for_each(|other| slabs.take_in(&other.low, &other.high));
        slabs
    }

    fn take_in(&mut self, low: &[f32; 6], high: &[f32; 6]) {
        for k in 0..6 {
            self.low[k] = if low[k] < self.low[k] { low[k] } else { self.low[k] };
            self.high[k] = if high[k] > self.high[k] { high[k] } else { self.high[k] };
        }
    }

    pub fn shifted(&self, shift: DVec3, projection: &Projection) -> Self {
        self.moved(&projection.measure(shift))
    }

    /// The same, by a shift that has been measured already.
    pub fn moved(&self, shift: &[f32; 6]) -> Self {
        Self {
            low: std::array::from_fn(|k| self.low[k] + shift[k]),
            high: std::array::from_fn(|k| self.high[k] + shift[k]),
        }
    }

    /// The lowest and the highest that it reaches above the ground.
    pub fn heights(&self) -> [f32; 2] {
        [self.low[5], self.high[5]]
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { low: self.low.map(|low| low - by), high: self.high.map(|high| high + by) }
    }

    /// Whether they may overlap in the picture.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.reaches(other, 0) && other.reaches(self, 0)
    }

    /// Whether some of this may be in front of some of `other`.
    pub fn may_hide(&self, other: &Self) -> bool {
        self.overlaps(other) && self.is_nearer(other)
    }

    /// Whether some of this may be nearer than some of `other`, wherever they are in the picture.
    #[inline(always)]
    pub fn is_nearer(&self, other: &Self) -> bool {
        self.reaches(other, 3)
    }

    /// Whether it reaches past the start of `other` in three directions.
    #[inline(always)]
    fn reaches(&self, other: &Self, first: usize) -> bool {
        other.low[first] < self.high[first] - TOUCH
            && other.low[first + 1] < self.high[first + 1] - TOUCH
            && other.low[first + 2] < self.high[first + 2] - TOUCH
    }
}
