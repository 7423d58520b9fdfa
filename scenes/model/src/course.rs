//! The fixed part of a stream's path, as one line along which parts can stop and push its items.

use crate::Item;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// It has no points unless some part works against the stream.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Course {
    /// For each of the first stops: where it is, and how far from the start.
    pub points: Vec<(DVec3, f64)>,
}

impl Course {
    pub fn through(places: &[DVec3]) -> Self {
        let mut points: Vec<(DVec3, f64)> = Vec::new();
        for place in places {
            points.push((*place, points.last().map_or(0.0, |(last, far)| far + last.distance(*place))));
        }
        Self { points }
    }

    pub fn length(&self) -> f64 {
        self.points.last().map_or(0.0, |(_, far)| *far)
    }

    /// The stop that something this far along is bound for, and where it is. The end legs run on past the ends.
    pub fn at(&self, along: f64) -> (usize, DVec3) {
        let stop = self.points.partition_point(|(_, far)| *far < along).max(1).min(self.points.len() - 1);
        let ((from, far), (to, _)) = (self.points[stop - 1], self.points[stop]);
        (stop, from + (to - from).normalize_or_zero() * (along - far))
    }

    /// How far along it an item is, unless it has left it.
    pub fn distance_to(&self, item: &Item) -> Option<f64> {
        let (point, far) = self.points.get(item.stop).filter(|(point, _)| *point == item.goal)?;
        Some(far - point.distance(item.at))
    }
}
