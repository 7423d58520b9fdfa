//! Builds a tree of boxes over triangles.

use super::tree::Node;
use super::triangle::Triangle;
use cutaway_core::Bounds;
use glam::DVec3;

const LEAF: usize = 2;

/// What is sorted in place of a triangle, being a fifth of its size.
#[derive(Clone, Copy)]
struct Entry {
    /// Twice the middle of its box, which keeps the two halves of a long facet together.
    middle: [f32; 3],
    triangle: u32,
}

/// The triangles in the order of the leaves, and the nodes.
pub fn tree_of(triangles: &[Triangle]) -> (Vec<Triangle>, Vec<Node>) {
    let entry = |(triangle, [a, b, c]): (u32, &Triangle)| {
        let middle = a.min(*b).min(*c) + a.max(*b).max(*c);
        Entry { middle: [middle.x as f32, middle.y as f32, middle.z as f32], triangle }
    };
    let mut entries = Vec::from_iter((0..).zip(triangles).map(entry));
    let mut nodes = Vec::with_capacity(triangles.len() + 1);
    if !triangles.is_empty() {
        split(triangles, &mut entries, 0, &mut nodes);
    }
    (entries.iter().map(|entry| triangles[entry.triangle as usize]).collect(), nodes)
}

/// Adds the nodes for `entries`, which start at `first` in the whole list, and gives the box round them.
fn split(triangles: &[Triangle], entries: &mut [Entry], first: usize, nodes: &mut Vec<Node>) -> Bounds {
    let (own, count) = (nodes.len(), entries.len());
    nodes.push(Node { center: DVec3::ZERO, half: DVec3::ZERO, index: first as u32, count: count as u32 });
    let bounds = if count <= LEAF {
        Bounds::of(entries.iter().flat_map(|entry| &triangles[entry.triangle as usize]).copied())
    } else {
        let middle = |Entry { middle: [x, y, z], .. }: &Entry| DVec3::new((*x).into(), (*y).into(), (*z).into());
        let axis = Bounds::of(entries.iter().step_by(count.div_ceil(64)).map(middle)).size().max_position();
        // Whole leaves on the first side leave only the last of all to be short.
        let half = (count / 2).next_multiple_of(LEAF);
        entries.select_nth_unstable_by(half, |a, b| a.middle[axis].total_cmp(&b.middle[axis]));
        let (before, after) = entries.split_at_mut(half);
        let bounds = split(triangles, before, first, nodes);
        (nodes[own].index, nodes[own].count) = (nodes.len() as u32, 0);
        bounds.union(split(triangles, after, first + half, nodes))
    };
    (nodes[own].center, nodes[own].half) = (bounds.center(), bounds.size() / 2.0 + 1e-10);
    bounds
}
