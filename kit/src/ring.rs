//! Closed polygons that remember the normals of the curves they stand for.

use cutaway_core::{Detail, Finish, Mesh};
use glam::{DVec2, DVec3};
use manifold_rust::linalg::Vec2;
use std::ops::Range;

/// An edge from `from` to the next edge's start, with the true outward normal at each end.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: DVec2,
    pub normals: [DVec2; 2],
}

impl Edge {
    pub fn straight(from: DVec2, to: DVec2) -> Self {
        Self { from, normals: [-(to - from).normalize_or_zero().perp(); 2] }
    }

    /// Positive where the curve is convex, 0 where it is straight.
    pub fn bend(&self) -> f64 {
        let bend = self.normals[0].perp_dot(self.normals[1]);
        if bend.abs() < 1e-9 { 0.0 } else { bend }
    }
}

/// The solid is on the left, so a hole runs clockwise.
#[derive(Clone, Debug, Default)]
pub struct Ring(pub Vec<Edge>);

impl Ring {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The edge at `index`, counted round and round.
    pub fn edge(&self, index: usize) -> Edge {
        self.0[index % self.len()]
    }

    pub fn point(&self, index: usize) -> DVec2 {
        self.edge(index).from
    }

    pub fn points(&self) -> Vec<DVec2> {
        self.0.iter().map(|edge| edge.from).collect()
    }

    pub fn span(&self, index: usize) -> DVec2 {
        self.point(index + 1) - self.point(index)
    }

    pub fn area(&self) -> f64 {
        (0..self.len()).map(|k| self.point(k).perp_dot(self.point(k + 1))).sum::<f64>() / 2.0
    }

    pub fn reversed(&self) -> Self {
        let back = |k: usize| Edge { from: self.point(k + 1), normals: [-self.0[k].normals[1], -self.0[k].normals[0]] };
        Self((0..self.len()).rev().map(back).collect())
    }

    /// The true normals before and after the point at `index`.
    pub fn normals_at(&self, index: usize) -> [DVec2; 2] {
        [self.edge(index + self.len() - 1).normals[1], self.edge(index).normals[0]]
    }

    pub fn is_corner(&self, index: usize) -> bool {
        let [before, after] = self.normals_at(index);
        before.dot(after) < 0.9995
    }

    pub fn is_convex(&self) -> bool {
        (0..self.len()).all(|k| self.span(k).perp_dot(self.span(k + 1)) > -1e-9)
    }

    /// The runs of edges that make one face each: a straight edge, or up to half a turn of a curve.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (index, edge) in self.0.iter().enumerate() {
            match runs.last_mut() {
                Some(run)
                    if !self.is_corner(index)
                        && self.0[run.start].bend() * edge.bend() > 0.0
                        && self.0[run.start].normals[0].dot(edge.normals[0]) > -0.99 =>
                {
                    run.end += 1
                }
                _ => runs.push(index..index + 1),
            }
        }
        runs
    }

    /// The true normal at the point `step` edges into `run`.
    pub fn normal_in(&self, run: &Range<usize>, step: usize) -> DVec2 {
        if step == run.len() { self.0[run.end - 1].normals[1] } else { self.0[run.start + step].normals[0] }
    }

    /// How far `detail` moves the edge at `index` inwards.
    pub fn inset_for(&self, index: usize, detail: Detail) -> f64 {
        match self.0[index].bend() {
            0.0 => detail.inset,
            bend => detail.inset_of_curve(bend > 0.0),
        }
    }

    /// The points after each edge has moved inwards by its own distance. Both ends of an edge that
    /// shrinks away become one point, so that point `k` still starts edge `k`.
    pub fn inset(&self, distance: impl Fn(usize) -> f64) -> Vec<DVec2> {
        let normal = |k: usize| -self.span(k).normalize_or_zero().perp();
        let meet = |a: usize, b: usize| {
            let (first, second) = (normal(a), normal(b));
            let sine = first.perp_dot(second);
            // Nearly parallel edges that move unequally would meet far away.
            if (a + 1) % self.len() == b && first.dot(second) > 0.85 || sine.abs() < 1e-6 {
                let moved = if distance(a).abs() > distance(b).abs() { distance(a) } else { distance(b) };
                let middle = (self.point(a + 1) + self.point(b)) / 2.0;
                return middle - (first + second) * (moved / (1.0 + first.dot(second)).max(1e-6));
            }
            let (p, q) = (first.dot(self.point(a)) - distance(a), second.dot(self.point(b)) - distance(b));
            DVec2::new(p * second.y - q * first.y, q * first.x - p * second.x) / sine
        };
        let mut kept: Vec<usize> = (0..self.len()).collect();
        let starts = loop {
            let count = kept.len();
            let starts: Vec<DVec2> = (0..count).map(|k| meet(kept[(k + count - 1) % count], kept[k])).collect();
            let left = |k: usize| {
                (starts[(k + 1) % count] - starts[k]).dot(self.span(kept[k])) / self.span(kept[k]).length_squared()
            };
            match (0..count).min_by(|a, b| left(*a).total_cmp(&left(*b))) {
                Some(worst) if left(worst) < 1e-6 && count > 3 => drop(kept.remove(worst)),
                _ => break starts,
            }
        };
        (0..self.len()).map(|index| starts[kept.partition_point(|edge| *edge < index) % kept.len()]).collect()
    }

    /// The ring through `points`, which came from [`Self::inset`].
    pub fn moved_to(&self, points: &[DVec2]) -> Self {
        let alive = (0..self.len()).filter(|k| points[*k] != points[(k + 1) % self.len()]);
        Self(alive.map(|k| Edge { from: points[k], ..self.0[k] }).collect())
    }
}

/// The points of a mesh that bound a flat face, each with its place in the face's plane.
pub type CapLoops = [Vec<(u32, DVec2)>];

/// Adds two flat faces whose loops have the same places, each with its normal. Those of the one that is `flipped` are
/// seen from inside.
pub fn add_caps(mesh: &mut Mesh, caps: [(&CapLoops, DVec3); 2], flipped: usize) {
    let distinct = |points: &[(u32, DVec2)]| {
        Vec::from_iter(
            (0..points.len()).filter(|k| points[*k].0 != points[(k + 1) % points.len()].0).map(|k| points[k]),
        )
    };
    let polygon = |points| Vec::from_iter(distinct(points).iter().map(|(_, place)| Vec2::new(place.x, place.y)));
    let polygons = Vec::from_iter(caps[0].0.iter().map(|points| polygon(points)));
    let triangles = manifold_rust::polygon::triangulate(&polygons, -1.0, true);
    for (cap, (loops, normal)) in caps.into_iter().enumerate() {
        let first = mesh.corners.len() as u32;
        loops.iter().flat_map(|points| distinct(points)).for_each(|(point, _)| _ = mesh.add_corner(point, normal));
        for triangle in &triangles {
            let [a, b, c] = [triangle.x, triangle.y, triangle.z].map(|corner| first + corner as u32);
            mesh.add_triangle(if cap == flipped { [a, c, b] } else { [a, b, c] });
        }
        mesh.end_face(Finish::Skin);
    }
}

/// Whether `point` is inside the area that `rings` bound, and how far it is from their edges.
pub fn signed_distance(rings: &[Ring], point: DVec2) -> f64 {
    let (mut nearest, mut inside) = (f64::INFINITY, false);
    for ring in rings {
        for k in 0..ring.len() {
            let (from, span) = (point - ring.point(k), ring.span(k));
            nearest = nearest.min(from.distance(span * (from.dot(span) / span.length_squared()).clamp(0.0, 1.0)));
            inside ^= (from.y < 0.0) != (from.y < span.y) && from.x < span.x * from.y / span.y;
        }
    }
    if inside { nearest } else { -nearest }
}
