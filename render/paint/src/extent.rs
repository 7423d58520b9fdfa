//! A quick answer to whether one thing can hide another.

use cutaway_core::camera;
use glam::DVec3;

/// What only touches, to within this, hides nothing.
const TOUCH: f32 = 0.01;

/// The reach of some points in six directions. The first three are in the picture, across the
/// world's axes, and fit tightly round what runs along those. The others are the world's axes,
/// each pointing to the reader's side.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub low: [f32; 6],
    pub high: [f32; 6],
}

fn measure(point: DVec3) -> [f32; 6] {
    let world = camera::RIGHT * point.x + camera::DOWN * point.y + camera::NEAR * point.z;
    let (across, down) = (point.x / 2.0, point.y * 0.866_025_403_784_438_6);
    [point.x, down - across, down + across, world.x, -world.y, world.z].map(|value| value as f32)
}

impl Extent {
    pub const EMPTY: Self = Self { low: [f32::INFINITY; 6], high: [f32::NEG_INFINITY; 6] };

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().map(measure).fold(Self::EMPTY, |extent, at| extent.union(&Self { low: at, high: at }))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self {
            low: std::array::from_fn(|k| if other.low[k] < self.low[k] { other.low[k] } else { self.low[k] }),
            high: std::array::from_fn(|k| if other.high[k] > self.high[k] { other.high[k] } else { self.high[k] }),
        }
    }

    pub fn shifted(&self, shift: DVec3) -> Self {
        let shift = measure(shift);
        Self {
            low: std::array::from_fn(|k| self.low[k] + shift[k]),
            high: std::array::from_fn(|k| self.high[k] + shift[k]),
        }
    }

    pub fn grown(&self, by: f32) -> Self {
        Self { low: self.low.map(|low| low - by), high: self.high.map(|high| high + by) }
    }

    /// Whether they may overlap in the picture.
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|k| self.low[k] < other.high[k] - TOUCH && other.low[k] < self.high[k] - TOUCH)
    }

    /// Whether some of this may be in front of some of `other`.
    pub fn may_hide(&self, other: &Self) -> bool {
        self.overlaps(other) && (3..6).all(|k| self.high[k] > other.low[k] + TOUCH)
    }
}
