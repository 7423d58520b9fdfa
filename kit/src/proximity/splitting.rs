//! Builds a tree of boxes over triangles.

use super::tree::{Nodes, PackedNode};
use super::triangle::Triangle;

const LEAF: usize = 2;
/// A split is chosen by about this many of the triangles.
const SAMPLES: usize = 12;
/// Below this depth each split is even, which bounds the tree's height.
const DEEPEST_UNEVEN: u32 = 40;

/// The three low sides of a box, and the three high ones, each to the nearest single.
type Sides = [f32; 6];

/// What is sorted in place of a triangle. It is padded, so that it is copied in two halves that do not overlap.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Entry {
    sides: Sides,
    triangle: u32,
}

/// It puts the triangles in the order of the leaves.
pub fn tree_of(triangles: &mut [Triangle]) -> Nodes {
    let entry = |(triangle, [a, b, c]): (u32, &Triangle)| {
        let (min, max) = (a.min(*b).min(*c), a.max(*b).max(*c));
        Entry { sides: [min.x, min.y, min.z, max.x, max.y, max.z].map(|side| side as f32), triangle }
    };
    let mut entries = Vec::from_iter((0..).zip(&*triangles).map(entry));
    let mut nodes = Vec::with_capacity(triangles.len() * 3 / 2);
    if !triangles.is_empty() {
        split(&mut entries, (0, 0), &mut nodes);
    }
    nodes.shrink_to_fit();
    // Each cycle of the new order is followed round, which spares a second copy of them all.
    for start in 0..entries.len() {
        let (first, mut place) = (triangles[start], start);
        while entries[place].triangle as usize != place {
            let from = std::mem::replace(&mut entries[place].triangle, place as u32) as usize;
            triangles[place] = if from == start { first } else { triangles[from] };
            place = from;
        }
    }
    Nodes(nodes)
}

/// Adds the nodes for `entries`, which start at `first` in the whole list, and gives the box round them.
fn split(entries: &mut [Entry], (first, depth): (usize, u32), nodes: &mut Vec<PackedNode>) -> Sides {
    let own = nodes.len();
    nodes.push(PackedNode::default());
    let (sides, index, count) = if entries.len() <= LEAF {
        (entries.iter().fold(entries[0].sides, |all, entry| union(all, entry.sides)), first, entries.len())
    } else {
        let half = divide(entries, depth);
        let (before, after) = entries.split_at_mut(half);
        let (sides, second) = (split(before, (first, depth + 1), nodes), nodes.len());
        (union(sides, split(after, (first + half, depth + 1), nodes)), second, 0)
    };
    let node = &mut nodes[own];
    (node.index, node.count) = (index as u32, count as u32);
    for axis in 0..3 {
        let (low, high) = (sides[axis], sides[axis + 3]);
        // The sides have been rounded, and so is each of these sums.
        let slack = 2.0 * f32::EPSILON * (low.abs() + high.abs()) + 1e-10;
        (node.center[axis], node.half[axis]) = ((low + high) / 2.0, (high - low) / 2.0 + slack);
    }
    sides
}

fn union(first: Sides, second: Sides) -> Sides {
    std::array::from_fn(|side| if (first[side] < second[side]) == (side < 3) { first[side] } else { second[side] })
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

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_core::Bounds;
    use glam::DVec3;

    #[test]
    fn each_box_holds_all_that_is_under_it() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut point = |size: f64| DVec3::new(random.f64(), random.f64(), random.f64()) * size;
        // Sizes that halve again and again, and copies of one triangle, would each make a very deep tree.
        let mut triangles = Vec::from_iter((0..100).map(|step| [0; 3].map(|_| point(4e4 / 2f64.powi(step)))));
        triangles.extend((0..300).map(|_| [0; 3].map(|_| point(1e-3) - 9_999.9)));
        triangles.extend([triangles[7]; 50]);

        let mut sorted = triangles.clone();
        let nodes = tree_of(&mut sorted);
        assert!(sorted.len() == triangles.len() && triangles.iter().all(|own| sorted.contains(own)));
        let mut under = vec![(Bounds::EMPTY, 0); nodes.len()];
        for (place, node) in nodes.upwards() {
            let index = node.index as usize;
            under[place] = match node.count as usize {
                0 => (under[place + 1].0.union(under[index].0), 1 + under[place + 1].1.max(under[index].1)),
                count => (Bounds::of(sorted[index..][..count].iter().flatten().copied()), 0),
            };
            let own = Bounds::around(node.center, node.half);
            assert!(own.contains(under[place].0.min) && own.contains(under[place].0.max), "node {place}");
        }
        assert!(under[0].1 < DEEPEST_UNEVEN + 10);
    }
}
