//! Booleans between meshes that keep each face's identity and true normals.

use cutaway_core::{Finish, Mesh};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGL64, OpType};
use std::collections::HashMap;

/// Operands are snapped to this grid, so that faces meant to be flush are exactly so.
const GRID: f64 = (1 << 22) as f64;

/// A boolean was given a mesh that is not a closed surface, and made nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailedBoolean;

fn checked(manifold: Manifold) -> Result<Manifold, FailedBoolean> {
    if manifold.status() == Error::NoError { Ok(manifold) } else { Err(FailedBoolean) }
}

/// The faces of all the operands of one operation.
#[derive(Default)]
struct Faces(Vec<Finish>);

impl Faces {
    /// A cutter's normals go in reversed, as its faces will be.
    fn import(&mut self, mesh: &Mesh, normal_sign: f64) -> Result<Manifold, FailedBoolean> {
        let mut raw = MeshGL64 { num_prop: 6, ..MeshGL64::default() };
        let mut first_corner = vec![None; mesh.points.len()];
        for (index, corner) in mesh.corners.iter().enumerate() {
            raw.vert_properties.extend(((mesh.points[corner.point as usize] * GRID).round() / GRID).to_array());
            raw.vert_properties.extend((corner.normal * normal_sign).to_array());
            let first = *first_corner[corner.point as usize].get_or_insert(index);
            if first != index {
                raw.merge_from_vert.push(index as u64);
                raw.merge_to_vert.push(first as u64);
            }
        }
        raw.tri_verts = mesh.triangles.iter().flatten().map(|corner| u64::from(*corner)).collect();
        for (triangles, finish) in mesh.face_ranges() {
            raw.face_id.extend(triangles.map(|_| self.0.len() as u64));
            self.0.push(finish);
        }
        checked(Manifold::from_mesh_gl64(&raw))
    }

    fn import_all(&mut self, meshes: &[Mesh], normal_sign: f64) -> Result<Manifold, FailedBoolean> {
        let solids = meshes.iter().filter(|mesh| !mesh.triangles.is_empty());
        let solids = solids.map(|mesh| self.import(mesh, normal_sign)).collect::<Result<Vec<_>, _>>()?;
        checked(Manifold::batch_boolean(&solids, OpType::Add))
    }

    fn export(&self, manifold: &Manifold) -> Mesh {
        let raw = manifold.get_mesh_gl64(-1);
        let mut mesh = Mesh::default();
        let vector = |vertex: u64, at: usize| DVec3::from_slice(&raw.vert_properties[vertex as usize * 6 + at..]);
        let merged: HashMap<u64, u64> =
            raw.merge_from_vert.iter().copied().zip(raw.merge_to_vert.iter().copied()).collect();
        let mut order: Vec<usize> = (0..raw.face_id.len()).collect();
        order.sort_by_key(|triangle| raw.face_id[*triangle]);
        let mut points = HashMap::new();
        for face in order.chunk_by(|a, b| raw.face_id[*a] == raw.face_id[*b]) {
            let mut corners = HashMap::new();
            let vertices = |triangle: &usize| [0, 1, 2].map(|k| raw.tri_verts[triangle * 3 + k]);
            for triangle in in_strips(&Vec::from_iter(face.iter().map(vertices))) {
                let triangle = triangle.map(|vertex| {
                    let shared = merged.get(&vertex).copied().unwrap_or(vertex);
                    let point = *points.entry(shared).or_insert_with(|| mesh.add_point(vector(vertex, 0)));
                    *corners
                        .entry(point)
                        .or_insert_with(|| mesh.add_corner(point, vector(vertex, 3).normalize_or_zero()))
                });
                mesh.add_triangle(triangle);
            }
            mesh.end_face(self.0.get(raw.face_id[face[0]] as usize).copied().unwrap_or_default());
        }
        mesh
    }
}

/// The triangles, each after a neighbour where it can be: a page's meshes then compress to two thirds.
fn in_strips(triangles: &[[u64; 3]]) -> Vec<[u64; 3]> {
    let turned = |(index, first): (usize, usize)| [0, 1, 2].map(|k| triangles[index][(first + k) % 3]);
    let starts = (0..triangles.len()).flat_map(|index| (0..3).map(move |first| (index, first)));
    let by_edge: HashMap<[u64; 2], (usize, usize)> =
        starts.map(|start| ([turned(start)[0], turned(start)[1]], start)).collect();
    let mut pending = Vec::from_iter((0..triangles.len()).rev().map(|index| (index, 0)));
    let (mut strips, mut done) = (Vec::with_capacity(triangles.len()), vec![false; triangles.len()]);
    while let Some(start) = pending.pop() {
        if !std::mem::replace(&mut done[start.0], true) {
            let [a, b, c] = turned(start);
            strips.push([a, b, c]);
            pending.extend([[a, c], [c, b]].iter().filter_map(|edge| by_edge.get(edge)));
        }
    }
    strips
}

/// The union of `solids`, less the union of `cutters`.
pub fn combine(solids: &[Mesh], cutters: &[Mesh]) -> Result<Mesh, FailedBoolean> {
    let mut faces = Faces::default();
    let body = faces.import_all(solids, 1.0)?;
    let result = if cutters.is_empty() { body } else { body.difference(&faces.import_all(cutters, -1.0)?) };
    Ok(faces.export(&checked(result)?))
}

/// What two meshes share.
pub fn intersection(first: &Mesh, second: &Mesh) -> Result<Mesh, FailedBoolean> {
    let mut faces = Faces::default();
    let shared = faces.import(first, 1.0)?.intersection(&faces.import(second, 1.0)?);
    Ok(faces.export(&checked(shared)?))
}

/// The convex hull of `points`, as one face whose normals are smoothed over its gentle edges.
pub fn hull(points: &[DVec3]) -> Mesh {
    let points: Vec<_> =
        points.iter().map(|point| manifold_rust::linalg::Vec3::new(point.x, point.y, point.z)).collect();
    let raw = Manifold::hull(&points).get_mesh_gl64(-1);
    let points: Vec<DVec3> = raw.vert_properties.chunks(raw.num_prop.max(3) as usize).map(DVec3::from_slice).collect();
    let triangles: Vec<[usize; 3]> =
        raw.tri_verts.chunks(3).map(|points| [0, 1, 2].map(|k| points[k] as usize)).collect();
    let weighted = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let mut around = vec![Vec::new(); points.len()];
    triangles.iter().for_each(|triangle| triangle.iter().for_each(|point| around[*point].push(weighted(*triangle))));
    let mut mesh = Mesh { points: points.clone(), convex: true, ..Mesh::default() };
    // Each triangle is a face of its own: a boolean keeps only one normal for a point of a face.
    for triangle in &triangles {
        let flat = weighted(*triangle).normalize_or_zero();
        let corners = triangle.map(|point| {
            let gentle = around[point].iter().filter(|other| other.normalize_or_zero().dot(flat) > 0.85);
            mesh.add_corner(point as u32, gentle.sum::<DVec3>().normalize_or(flat))
        });
        mesh.add_triangle(corners);
        mesh.end_face(Finish::Skin);
    }
    mesh
}
