use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    #[inline]
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn around(center: DVec3, half: DVec3) -> Self {
        Self { min: center - half, max: center + half }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn center(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    #[inline]
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    #[inline]
    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    #[inline]
    pub fn contains(self, point: DVec3) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// The box round this one after `transform`.
    pub fn transformed(self, transform: &DAffine3) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::around(transform.transform_point3(self.center()), transform.matrix3.abs() * (self.size() / 2.0))
    }

    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|k| DVec3::select(glam::BVec3::new(k & 1 > 0, k & 2 > 0, k & 4 > 0), self.max, self.min))
    }
}
