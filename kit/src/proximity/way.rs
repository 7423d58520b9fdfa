//! A slide or a turn, and the room that things take in its coordinates: two that it leaves alone, then the one
//! that it adds to. Round a turn those are the radius, the height and the angle.

use super::tree::Core;
use super::triangle::Triangle;
use cutaway_core::{Bounds, angle};
use glam::{DAffine3, DVec2, DVec3};
use std::f64::consts::{PI, TAU};

pub type Span = [f64; 2];

/// Along z, or about it in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Slide,
    Turn,
}

impl Way {
    pub(super) fn transform(self, by: f64) -> DAffine3 {
        match self {
            Self::Slide => DAffine3::from_translation(DVec3::Z * by),
            Self::Turn => DAffine3::from_mat3(angle::rotation(DVec3::Z, by.to_degrees())),
        }
    }

    pub fn extent(self, bounds: Bounds) -> Bounds {
        if self == Self::Slide {
            return bounds;
        }
        let (center, half) = (bounds.center().truncate(), bounds.size().truncate() / 2.0);
        let (near, far) = ((center.abs() - half).max(DVec2::ZERO).length(), (center.abs() + half).length());
        let (sideways, outwards) = (center.perp().abs().dot(half), center.length_squared() - center.abs().dot(half));
        // An angle is no more than its tangent.
        let spread = if outwards > 0.0 { (sideways / outwards).min(PI / 2.0) } else { PI };
        let bearing = libm::atan2(center.y, center.x);
        Bounds {
            min: DVec3::new(near, bounds.min.z, bearing - spread),
            max: DVec3::new(far, bounds.max.z, bearing + spread),
        }
    }

    /// The extent of some triangles, with their true radii.
    pub(super) fn extent_of(self, triangles: impl Iterator<Item = Triangle>) -> Bounds {
        let (mut bounds, mut near, mut far) = (Bounds::EMPTY, f64::MAX, 0.0_f64);
        for [a, b, c] in triangles {
            bounds = bounds.union(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) });
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|_| self == Self::Turn) {
                let (from, edge) = (from.truncate(), (to - from).truncate());
                let nearest = from + edge * (-from.dot(edge) / edge.length_squared().max(1e-24)).clamp(0.0, 1.0);
                (near, far) = (near.min(nearest.length_squared()), far.max(from.length_squared()));
            }
        }
        let mut extent = self.extent(bounds);
        if self == Self::Turn {
            // The axis may go through the middle of one.
            (extent.min.x, extent.max.x) = (if extent.min.x > 0.0 { near.sqrt() } else { 0.0 }, far.sqrt());
        }
        extent
    }

    /// For each node of a core that stands at `frame`.
    pub fn extents(self, core: &Core, frame: &DAffine3) -> Vec<Bounds> {
        let mut extents = vec![Bounds::EMPTY; core.nodes.len()];
        for (index, node) in core.nodes.upwards() {
            extents[index] = match node.count {
                0 => self.union(extents[index + 1], extents[node.index as usize]),
                _ => self.extent_of(core.leaf(node).iter().map(|own| own.map(|point| frame.transform_point3(point)))),
            };
        }
        extents
    }

    fn union(self, first: Bounds, second: Bounds) -> Bounds {
        let turns = if self == Self::Turn { ((first.center().z - second.center().z) / TAU).round() } else { 0.0 };
        let shift = DVec3::Z * TAU * turns;
        first.union(Bounds { min: second.min + shift, max: second.max + shift })
    }
}
