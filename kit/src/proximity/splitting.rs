//! Builds a tree of boxes over triangles.

use super::tree::Node;
use super::triangle::Triangle;
use cutaway_core::Bounds;
use glam::DVec3;

const LEAF: usize = 2;
/// A split is chosen by about this many of the triangles.
const SAMPLES: usize = 12;
/// Below this depth each split is even, which bounds the tree's height.
const DEEPEST_UNEVEN: u32 = 40;

/// What is sorted in place of a triangle.
#[derive(Clone, Copy)]
struct Entry {
    /// The three low sides of its box, and the three high ones.
    sides: [f32; 6],
    triangle: u32,
}

/// The triangles in the order of the leaves, and the nodes.
pub fn tree_of(triangles: &[Triangle]) -> (Vec<Triangle>, Vec<Node>) {
    let entry = |(triangle, [a, b, c]): (u32, &Triangle)| {
        let (min, max) = (a.min(*b).min(*c), a.max(*b).max(*c));
        Entry { sides: [min.x, min.y, min.z, max.x, max.y, max.z].map(|side| side as f32), triangle }
    };
    let mut entries = Vec::from_iter((0..).zip(triangles).map(entry));
    let mut nodes = Vec::with_capacity(triangles.len() * 5 / 4 + 1);
    if !triangles.is_empty() {
        split(triangles, &mut entries, (0, 0), &mut nodes);
    }
    (entries.iter().map(|entry| triangles[entry.triangle as usize]).collect(), nodes)
}

/// Adds the nodes for `entries`, which start at `first` in the whole list, and gives the box round them.
fn split(triangles: &[Triangle], entries: &mut [Entry], (first, depth): (usize, u32), nodes: &mut Vec<Node>) -> Bounds {
    let (own, count) = (nodes.len(), entries.len());
    nodes.push(Node { center: DVec3::ZERO, half: DVec3::ZERO, index: first as u32, count: count as u32 });
    let bounds = if count <= LEAF {
        Bounds::of(entries.iter().flat_map(|entry| &triangles[entry.triangle as usize]).copied())
    } else {
        let half = divide(entries, depth);
        let (before, after) = entries.split_at_mut(half);
        let bounds = split(triangles, before, (first, depth + 1), nodes);
        (nodes[own].index, nodes[own].count) = (nodes.len() as u32, 0);
        bounds.union(split(triangles, after, (first + half, depth + 1), nodes))
    };
    (nodes[own].center, nodes[own].half) = (bounds.center(), bounds.size() / 2.0 + 1e-10);
    bounds
}

/// Puts the entries in two groups, and says how many are in the first. They are told apart by the side of their boxes
/// that varies most, which parts a wall's long facets from the small ones of its rims.
fn divide(entries: &mut [Entry], depth: u32) -> usize {
    let (mut least, mut most) = ([f32::MAX; 6], [f32::MIN; 6]);
    for entry in entries.iter().step_by(entries.len().div_ceil(SAMPLES)) {
        for side in 0..6 {
            let place = entry.sides[side];
            least[side] = if place < least[side] { place } else { least[side] };
            most[side] = if place > most[side] { place } else { most[side] };
        }
    }
    let spread = |side: usize| most[side] - least[side];
    let side = (1..6).fold(0, |best, side| if spread(side) > spread(best) { side } else { best });
    let (middle, mut count) = (least[side].midpoint(most[side]), 0);
    for index in 0..entries.len() {
        let is_before = entries[index].sides[side] < middle;
        entries.swap(index, count);
        count += usize::from(is_before);
    }
    if count > 0 && count < entries.len() && depth < DEEPEST_UNEVEN { count } else { entries.len() / 2 }
}
