//! A mesh in a tree of boxes.

use super::sets::Sets;
use super::triangle::{self, Triangle};
use cutaway_core::{Bounds, Mesh};
use glam::{DAffine3, DVec3};

/// A fin that is wholly within another part is found by this many of the fins' points.
const MOST_FIN_ISLANDS: usize = 16;

#[derive(Clone, Copy)]
pub struct Node {
    pub center: DVec3,
    pub half: DVec3,
    /// The first of its triangles if it is a leaf; otherwise the second child, the first being next.
    pub index: u32,
    /// How many triangles a leaf has; 0 otherwise.
    pub count: u32,
}

/// Nodes as they are kept, in half the room.
pub struct Nodes(pub(super) Vec<PackedNode>);

#[derive(Clone, Copy, Default)]
pub(super) struct PackedNode {
    pub center: [f32; 3],
    pub half: [f32; 3],
    pub index: u32,
    pub count: u32,
}

impl Nodes {
    #[inline(always)]
    pub fn get(&self, node: usize) -> Node {
        let PackedNode { center, half, index, count } = self.0[node];
        let wide = |[x, y, z]: [f32; 3]| DVec3::new(x.into(), y.into(), z.into());
        Node { center: wide(center), half: wide(half), index, count }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each with its place, the children before their parent.
    pub fn upwards(&self) -> impl Iterator<Item = (usize, Node)> {
        (0..self.len()).rev().map(|index| (index, self.get(index)))
    }
}

pub struct Core {
    /// Closed, and without the fins. They may overlap.
    shells: Vec<Shell>,
    pub bounds: Bounds,
    pub triangles: Vec<Triangle>,
    pub nodes: Nodes,
    /// One point of each piece that is not joined to the others.
    pub islands: Vec<DVec3>,
}

/// The points of a closed mesh, and its triangles of them.
struct Shell(Vec<DVec3>, Vec<[u32; 3]>);

impl Core {
    pub fn new(mesh: Mesh) -> Self {
        Self::of_shells(vec![mesh])
    }

    pub fn of_shells(shells: Vec<Mesh>) -> Self {
        Self::with_fins(shells, &[])
    }

    /// With loose triangles that stand for what is too thin to be in the mesh.
    pub fn with_fins(shells: Vec<Mesh>, fins: &[Triangle]) -> Self {
        // A fin has both its sides, so that a ray through it leaves as often as it enters.
        let sides = fins.iter().flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]);
        let mut islands = Vec::from_iter(shells.iter().flat_map(islands));
        islands.extend(fins.iter().step_by(fins.len().div_ceil(MOST_FIN_ISLANDS).max(1)).map(|fin| fin[0]));
        let mut triangles =
            Vec::with_capacity(shells.iter().map(|shell| shell.triangles.len()).sum::<usize>() + 2 * fins.len());
        triangles.extend(shells.iter().flat_map(Mesh::each_triangle).chain(sides));
        let bare = |mesh: Mesh| {
            let triangles = (0..mesh.triangles.len()).map(|triangle| mesh.point_indices(triangle)).collect();
            Shell(mesh.points, triangles)
        };
        Self { shells: shells.into_iter().map(bare).collect(), ..Self::of_triangles(triangles, islands) }
    }

    /// The closed meshes that it was made from, without their normals.
    pub fn shells(&self) -> Vec<Mesh> {
        self.shells.iter().map(|Shell(points, triangles)| Mesh::bare(points.clone(), triangles.clone())).collect()
    }

    /// Only those of its triangles that are `wanted`, which need not close.
    pub fn only(&self, wanted: impl Fn(&Triangle) -> bool) -> Self {
        Self::of_triangles(self.triangles.iter().copied().filter(wanted).collect(), Vec::new())
    }

    /// Several closed meshes as one solid.
    pub fn of_all(meshes: &[Mesh]) -> Self {
        Self::of_triangles(
            meshes.iter().flat_map(Mesh::each_triangle).collect(),
            meshes.iter().flat_map(islands).collect(),
        )
    }

    pub fn of_triangles(mut triangles: Vec<Triangle>, islands: Vec<DVec3>) -> Self {
        let bounds = Bounds::of(triangles.iter().flatten().copied());
        let nodes = super::splitting::tree_of(&mut triangles);
        Self { shells: Vec::new(), bounds, triangles, nodes, islands }
    }

    /// Whether it overlaps `other`, which `transform` takes to this one's frame.
    pub fn meets(&self, other: &Self, transform: &DAffine3) -> bool {
        let is_within = |inner: &Self, outer: &Self, transform: DAffine3| {
            inner.islands.iter().any(|point| outer.contains(transform.transform_point3(*point)))
        };
        is_within(other, self, *transform)
            || is_within(self, other, transform.inverse())
            || self.approach(other, transform, 0.0, -1.0).is_some()
    }

    /// The corners of its triangles, most of them more than once.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        self.triangles.iter().flatten().copied()
    }

    /// Whether `point` is within the solid: a ray from it leaves more often than it enters.
    pub fn contains(&self, point: DVec3) -> bool {
        if !self.bounds.contains(point) {
            return false;
        }
        // No face that an author writes is likely to have an edge along this.
        let reach = DVec3::new(0.317_281_9, 0.571_937_3, 0.756_443_1) * (self.bounds.size().length() + 1.0);
        let (mut pending, mut winding) = (vec![0], 0);
        while let Some(index) = pending.pop() {
            let node = self.nodes.get(index);
            let (enter, leave) = ((node.center - node.half - point) / reach, (node.center + node.half - point) / reach);
            if enter.max_element().max(0.0) > leave.min_element() + 1e-12 {
                continue;
            }
            pending.extend([index + 1, node.index as usize].into_iter().filter(|_| node.count == 0));
            for [a, b, c] in
                self.leaf(node).iter().filter(|triangle| triangle::pierce(triangle, point, point + reach).is_some())
            {
                winding += if (*b - *a).cross(*c - *a).dot(reach) > 0.0 { 1 } else { -1 };
            }
        }
        winding > 0
    }

    /// Which of two nodes to go down into; `None` if both are leaves.
    #[inline]
    pub fn side_to_split(nodes: [Node; 2]) -> Option<usize> {
        let girth = |node: Node| node.half.element_sum() - node.half.max_element() * 0.9;
        (nodes[0].count == 0 || nodes[1].count == 0)
            .then(|| usize::from(nodes[0].count > 0 || nodes[1].count == 0 && girth(nodes[1]) > girth(nodes[0])))
    }

    /// The triangle that is closest to `point`, if any is within `limit`.
    pub fn nearest_triangle(&self, point: DVec3, mut limit: f64) -> Option<Triangle> {
        let (mut pending, mut best) = (Vec::from_iter((!self.nodes.is_empty()).then_some(0)), None);
        while let Some(index) = pending.pop() {
            let node = self.nodes.get(index);
            if ((point - node.center).abs() - node.half).max(DVec3::ZERO).length() > limit {
                continue;
            }
            pending.extend([index + 1, node.index as usize].into_iter().filter(|_| node.count == 0));
            for triangle in self.leaf(node) {
                let distance = triangle::closest_to(triangle, point).distance(point);
                if distance <= limit {
                    (best, limit) = (Some(*triangle), distance);
                }
            }
        }
        best
    }

    #[inline]
    pub fn leaf(&self, node: Node) -> &[Triangle] {
        if node.count == 0 { &[] } else { &self.triangles[node.index as usize..(node.index + node.count) as usize] }
    }

    /// Points of the two surfaces that are within `limit` of each other, in this one's frame, to
    /// which `transform` takes the other. `greed` says how hard to look for closer ones: no other
    /// pair is nearer than that share of their distance. Below 0, the first pair found will do.
    pub fn approach(&self, other: &Self, transform: &DAffine3, limit: f64, greed: f64) -> Option<[DVec3; 2]> {
        super::approach::search([self, other], transform, limit, greed)
    }
}

fn islands(mesh: &Mesh) -> Vec<DVec3> {
    let mut sets = Sets::new(mesh.points.len());
    let mut used = vec![false; mesh.points.len()];
    for [a, b, c] in (0..mesh.triangles.len()).map(|triangle| mesh.point_indices(triangle).map(|point| point as usize))
    {
        sets.join(a, b);
        sets.join(a, c);
        (used[a], used[b], used[c]) = (true, true, true);
    }
    (0..mesh.points.len())
        .filter(|point| used[*point] && sets.find(*point) == *point)
        .map(|point| mesh.points[point])
        .collect()
}
