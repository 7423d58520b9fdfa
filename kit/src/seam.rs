//! Where a curved surface runs tangent into another, their facets differ, and leave ledges that the solid has not.

use crate::proximity::Sets;
use cutaway_core::Mesh;
use glam::DVec3;
use std::collections::{BTreeMap, HashMap};

/// The cosine of the most that the surfaces on the two sides of a ledge may differ by.
const TANGENT: f64 = 0.978;

/// The triangle that has each edge, by the edge's points, and which of its edges that is.
type Edges = HashMap<[u32; 2], (usize, usize)>;

/// The mesh with such ledges given the normals of the surface round them, so that no line or tone marks them.
pub fn smoothed(mut mesh: Mesh, tolerance: f64) -> Mesh {
    let pieces = thin_pieces(&mesh, 2.0 * tolerance);
    if pieces.is_empty() {
        return mesh;
    }
    let mut is_on_piece = vec![false; mesh.points.len()];
    let points = pieces.iter().flatten().flat_map(|triangle| mesh.point_indices(*triangle));
    points.for_each(|point| is_on_piece[point as usize] = true);
    let edges: Edges = (0..mesh.triangles.len())
        .flat_map(|triangle| (0..3).map(move |edge| (triangle, edge)))
        .map(|edge| (ends(&mesh, edge), edge))
        .filter(|(ends, _)| ends.iter().all(|point| is_on_piece[*point as usize]))
        .collect();

    let ledges = pieces.iter().filter_map(|piece| Some((piece, normals_round(&mesh, piece, &edges, tolerance)?)));
    let mut is_ledge = vec![false; mesh.triangles.len()];
    for (piece, normals) in Vec::from_iter(ledges) {
        piece.iter().for_each(|triangle| is_ledge[*triangle] = true);
        normals.into_iter().for_each(|(corner, normal)| mesh.corners[corner as usize].normal = normal);
    }

    // The rest of a flat face must stay flat, so its ledges make a face of their own.
    let (faces, triangles) = (Vec::from_iter(mesh.face_ranges()), std::mem::take(&mut mesh.triangles));
    mesh.faces.clear();
    for (range, finish) in faces {
        for ledges in [false, true] {
            mesh.triangles
                .extend(range.clone().filter(|index| is_ledge[*index] == ledges).map(|index| triangles[index]));
            mesh.end_face(finish);
        }
    }
    mesh
}

fn ends(mesh: &Mesh, (triangle, edge): (usize, usize)) -> [u32; 2] {
    [edge, (edge + 1) % 3].map(|end| mesh.point_indices(triangle)[end])
}

fn area([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).cross(c - a).length() / 2.0
}

/// The connected pieces of faces in which no triangle is wider than `width`.
fn thin_pieces(mesh: &Mesh, width: f64) -> Vec<Vec<usize>> {
    let mut sets = Sets::new(mesh.corners.len());
    for &[a, b, c] in &mesh.triangles {
        sets.join(a as usize, b as usize);
        sets.join(a as usize, c as usize);
    }
    let mut pieces: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (triangle, corners) in mesh.triangles.iter().enumerate() {
        pieces.entry(sets.find(corners[0] as usize)).or_default().push(triangle);
    }
    let is_thin = |triangle: &usize| {
        let [a, b, c] = mesh.triangle(*triangle);
        2.0 * area([a, b, c]) <= width * a.distance(b).max(b.distance(c)).max(c.distance(a))
    };
    pieces.into_values().filter(|piece| piece.iter().all(is_thin)).collect()
}

/// For each corner of `piece`, the normal of the surface beside it; `None` if the piece is no ledge.
fn normals_round(mesh: &Mesh, piece: &[usize], edges: &Edges, tolerance: f64) -> Option<BTreeMap<u32, DVec3>> {
    let normal = |triangle: usize, corner: usize| mesh.corners[mesh.triangles[triangle][corner % 3] as usize].normal;
    // Each corner takes after the neighbour along the longest of its edges, and not what closes the ledge's end.
    let mut beside: BTreeMap<u32, (f64, DVec3)> = BTreeMap::new();
    let (mut perimeter, mut is_by_curve) = (0.0, false);
    for (triangle, edge) in piece.iter().flat_map(|triangle| (0..3).map(|edge| (*triangle, edge))) {
        let [from, to] = ends(mesh, (triangle, edge));
        let &(other, back) = edges.get(&[to, from])?;
        if piece.binary_search(&other).is_ok() {
            continue;
        }
        let length = mesh.points[from as usize].distance(mesh.points[to as usize]);
        perimeter += length;
        is_by_curve |= (1..3).any(|corner| normal(other, corner).distance_squared(normal(other, 0)) > 1e-10);
        for (own, theirs) in [(edge, back + 1), (edge + 1, back)] {
            let best = beside.entry(mesh.triangles[triangle][own % 3]).or_insert((-1.0, DVec3::ZERO));
            if length > best.0 {
                *best = (length, normal(other, theirs));
            }
        }
    }
    let mean_width = 2.0 * piece.iter().map(|triangle| area(mesh.triangle(*triangle))).sum::<f64>() / perimeter;

    // The normal at a triangle's blunt corner must be that which its long side has there.
    let is_tangent = |triangle: &usize| {
        let (points, corners) = (mesh.triangle(*triangle), mesh.triangles[*triangle]);
        let length = |edge: &usize| points[*edge].distance(points[(edge + 1) % 3]);
        let longest = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
        let order = [0, 1, 2].map(|corner| (longest + corner) % 3);
        let [from, to, blunt] = order.map(|corner| points[corner]);
        let [Some(first), Some(last), Some(own)] = order.map(|corner| beside.get(&corners[corner])) else {
            return false;
        };
        let share = (blunt - from).dot(to - from) / from.distance_squared(to).max(1e-18);
        first.1.lerp(last.1, share).normalize_or_zero().dot(own.1) > TANGENT
    };
    // A step that was drawn on purpose is 0.1 at least.
    let widest = (1.1 * tolerance).min(0.09).max(0.8 * tolerance);
    (is_by_curve && mean_width < widest && piece.iter().all(is_tangent))
        .then(|| beside.iter().map(|(corner, (_, normal))| (*corner, *normal)).collect())
}
