//! Where a surface folds out of sight, its facets leave crumbs of hidden edges in view.

use crate::region::area;
use crate::{Ink, InkedPath, Polyline, Region};
use glam::DVec2;

/// An open run shorter than this is a speck, unless it is joined to others.
const SPECK: f64 = 2.5;
const JOINED: f64 = 0.45;
/// In square pixels.
const PINHOLE: f64 = 0.3;

fn is_short(line: &[DVec2]) -> bool {
    line.first() != line.last() && line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>() < SPECK
}

fn passes(line: &[DVec2], point: DVec2) -> bool {
    line.windows(2).any(|pair| {
        let (span, offset) = (pair[1] - pair[0], point - pair[0]);
        let share = (offset.dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
        offset.distance_squared(span * share) < JOINED * JOINED
    })
}

/// Takes the specks from the edges of one solid. One that is small all over keeps what it has.
pub fn remove(edges: &mut [InkedPath]) {
    let lines = || edges.iter().flat_map(|shape| shape.lines.iter().map(|line| (shape.ink, line)));
    if lines().all(|(_, line)| is_short(line)) {
        return;
    }
    let stays = |(ink, line): (Ink, &Polyline)| {
        let is_joined = |end: &DVec2| lines().any(|(_, other)| !std::ptr::eq(other, line) && passes(other, *end));
        let ends = [line[0], line[line.len() - 1]];
        // A crease may fade out, but a short contour with a loose end reads as a stub.
        !is_short(line) || if ink < Ink::Fine { ends.iter().any(is_joined) } else { ends.iter().all(is_joined) }
    };
    let mut staying = Vec::from_iter(lines().map(stays)).into_iter();
    edges.iter_mut().for_each(|shape| shape.lines.retain(|_| staying.next() == Some(true)));
}

/// The region without the pinholes that a folded facet leaves, through which what is behind would be outlined.
pub fn filled(mut region: Region) -> Region {
    region.0.retain(|contour| !(-PINHOLE..0.0).contains(&area(contour)));
    region
}
