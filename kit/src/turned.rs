//! A profile of (radius, height), turned about z.

use crate::ring::{Edge, Ring, add_caps};
use cutaway_core::{Detail, Mesh, angle};
use glam::DVec2;

/// Points nearer to the axis than this are on it.
pub const ON_AXIS: f64 = 1e-6;

pub fn lies_on_axis(ring: &Ring, edge: usize) -> bool {
    ring.point(edge).x < ON_AXIS && ring.point(edge + 1).x < ON_AXIS
}

/// The mesh of `rings` turned all the way round, or between the angles of `arc`.
pub fn mesh(rings: &[Ring], arc: Option<[f64; 2]>, detail: Detail) -> Mesh {
    let curved = rings.iter().any(|ring| ring.0.iter().any(|edge| edge.bend() != 0.0));
    let detail = if curved { detail.halved() } else { detail };
    let rings: Vec<Ring> = rings.iter().map(|ring| inset(ring, detail)).filter(|ring| ring.len() > 2).collect();
    let radius = rings.iter().flat_map(Ring::points).fold(0.0, |most: f64, point| most.max(point.x));
    let [from, to] = arc.unwrap_or([0.0, 360.0]);
    let steps = angle::chords(radius, (to - from) / 4.0, detail.tolerance) * 4;
    let spokes: Vec<DVec2> =
        (0..=steps).map(|step| angle::direction(from + (to - from) * step as f64 / steps as f64)).collect();
    let solid_core = |ring: &Ring| (0..ring.len()).any(|edge| lies_on_axis(ring, edge));
    let convex = matches!(&rings[..], [ring] if ring.is_convex() && solid_core(ring) && ring.0.iter().all(|edge| edge.from.x < ON_AXIS || edge.normals[0].x > -1e-9));
    let mut mesh = Mesh { convex: convex && arc.is_none_or(|[from, to]| to - from <= 180.0), ..Mesh::default() };
    let distinct = if arc.is_some() { steps + 1 } else { steps };
    let mut ends = [Vec::new(), Vec::new()];
    for ring in &rings {
        let mut firsts = Vec::new();
        for point in ring.points() {
            firsts.push(mesh.points.len());
            let count = if point.x < ON_AXIS { 1 } else { distinct };
            mesh.points.extend(spokes[..count].iter().map(|spoke| (*spoke * point.x).extend(point.y)));
        }
        let point = |index: usize, step: usize| {
            (firsts[index % ring.len()] + if ring.point(index).x < ON_AXIS { 0 } else { step % distinct }) as u32
        };
        for run in ring.runs().into_iter().filter(|run| !lies_on_axis(ring, run.start)) {
            // The inner side of a ring hides itself; its quarters seldom do.
            let quarters = if run.len() > 1 && !mesh.convex { 4 } else { 1 };
            for first in (0..steps).step_by(steps / quarters) {
                mesh.add_grid(steps / quarters + 1, run.len() + 1, |step, along| {
                    let normal = ring.normal_in(&run, along);
                    (point(run.start + along, first + step), (spokes[first + step] * normal.x).extend(normal.y))
                });
            }
        }
        for (end, step) in ends.iter_mut().zip([0, steps]) {
            end.push((0..ring.len()).map(|index| (point(index, step), ring.point(index))).collect());
        }
    }
    if arc.is_some() {
        let normals = [-spokes[0].perp(), spokes[steps].perp()].map(|normal| normal.extend(0.0));
        add_caps(&mut mesh, [(&ends[0], normals[0]), (&ends[1], normals[1])], 1);
    }
    mesh
}

fn inset(ring: &Ring, detail: Detail) -> Ring {
    if detail.inset == 0.0 {
        return blunted(ring);
    }
    let points = ring.inset(|edge| {
        let outwards = (ring.0[edge].normals[0].x + ring.0[edge].normals[1].x) / 2.0;
        let round_the_axis = (detail.inset_of_curve(outwards > 0.0) - detail.inset) * outwards.abs();
        if lies_on_axis(ring, edge) { 0.0 } else { ring.inset_for(edge, detail) + round_the_axis }
    });
    held_to_axis(ring, points)
}

/// The ring with each sharp tip on the axis cut off by a hair. A tip has no one normal, and the
/// painter needs one for each point of a face.
fn blunted(ring: &Ring) -> Ring {
    const HAIR: f64 = 0.004;
    let mut edges = Vec::new();
    for (index, edge) in ring.0.iter().enumerate() {
        let (from, to) = (edge.from, ring.point(index + 1));
        let is_tip =
            |at: DVec2, other: DVec2, normal: DVec2| at.x < ON_AXIS && other.x > 2.0 * HAIR && normal.x.abs() > 1e-6;
        if is_tip(from, to, edge.normals[0]) {
            edges
                .extend([Edge::straight(from, from + DVec2::X * HAIR), Edge { from: from + DVec2::X * HAIR, ..*edge }]);
        } else {
            edges.push(*edge);
        }
        edges.extend(is_tip(to, from, edge.normals[1]).then(|| Edge::straight(to + DVec2::X * HAIR, to)));
    }
    Ring(edges)
}

/// The ring through `points`, with those that were on the axis, or have crossed it, put back on it.
pub fn held_to_axis(ring: &Ring, mut points: Vec<DVec2>) -> Ring {
    for (point, edge) in points.iter_mut().zip(&ring.0) {
        if edge.from.x < ON_AXIS || point.x < ON_AXIS {
            point.x = 0.0;
        }
    }
    ring.moved_to(&points)
}
