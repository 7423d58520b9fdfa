//! Booleans between meshes that keep each face's identity and true normals.

use crate::drilling::{Crossings, drill};
use crate::strips;
use cutaway_core::{Bounds, Finish, Mesh};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGL64};
use std::cmp::Reverse;

/// Operands are snapped to this grid, so that faces meant to be flush are exactly so.
const GRID: f64 = (1 << 22) as f64;

/// Cutters often cross each other outside the solid, so up to this many are taken from it in turn, unjoined.
const MOST_CUTS: usize = 6;

/// Each hole that is drilled costs by the size of the whole body, so more than this many are cut together.
const MOST_DRILLS: usize = 48;

/// A boolean was given a mesh that is not a closed surface, and made nothing of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FailedBoolean;

fn checked(manifold: Manifold) -> Result<Manifold, FailedBoolean> {
    if manifold.status() == Error::NoError { Ok(manifold) } else { Err(FailedBoolean) }
}

/// What a result keeps of its operands.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// Each face, with its finish and its true normals.
    Faces,
    /// Only where the surface is, which is enough to measure from and takes half the time.
    Shape,
}

impl Keep {
    /// A shape goes into no page, so its order does not matter.
    fn finished(self, mesh: Mesh) -> Mesh {
        if self == Self::Faces { strips::ordered(&mesh) } else { mesh }
    }
}

/// The faces of all the operands of one operation.
struct Faces {
    finishes: Vec<Finish>,
    keep: Keep,
}

impl Faces {
    fn new(keep: Keep) -> Self {
        Self { finishes: Vec::new(), keep }
    }

    /// Meshes that are apart, as one. A cutter's normals go in reversed, as its faces will be.
    fn import(&mut self, meshes: &[&Mesh], normal_sign: f64) -> Result<Manifold, FailedBoolean> {
        let mut raw = MeshGL64 { num_prop: if self.keep == Keep::Faces { 6 } else { 3 }, ..MeshGL64::default() };
        for mesh in meshes {
            match self.keep {
                Keep::Faces => add_corners(mesh, normal_sign, &mut raw),
                Keep::Shape => add_points(mesh, &mut raw),
            }
            for (triangles, finish) in mesh.face_ranges() {
                raw.face_id.extend(triangles.map(|_| self.finishes.len() as u64));
                self.finishes.push(finish);
            }
        }
        checked(Manifold::from_mesh_gl64(&raw))
    }

    /// Their union, in at `most` so many pieces. A boolean costs by the size of both sides, so as few are done as
    /// can be, and between like sizes.
    fn pieces(&mut self, meshes: &[&Mesh], normal_sign: f64, most: usize) -> Result<Vec<Manifold>, FailedBoolean> {
        let groups = in_groups_that_are_apart(meshes).into_iter().map(|group| self.import(&group, normal_sign));
        let mut pieces = groups.collect::<Result<Vec<_>, _>>()?;
        while pieces.len() > most {
            pieces.sort_by_key(|solid| Reverse(solid.num_tri()));
            let smallest = pieces.split_off(pieces.len() - 2);
            pieces.push(checked(smallest[0].union(&smallest[1]))?);
        }
        Ok(pieces)
    }

    fn union(&mut self, meshes: &[&Mesh]) -> Result<Manifold, FailedBoolean> {
        Ok(self.pieces(meshes, 1.0, 1)?.pop().unwrap_or_default())
    }

    fn export(&self, manifold: &Manifold) -> Mesh {
        if self.keep == Keep::Shape {
            return shape_of(manifold);
        }
        let raw = manifold.get_mesh_gl64(-1);
        let mut mesh = Mesh::default();
        let vector = |vertex: u64, at: usize| DVec3::from_slice(&raw.vert_properties[vertex as usize * 6 + at..]);
        let mut shared = Vec::from_iter(0..raw.num_vert());
        raw.merge_from_vert.iter().zip(&raw.merge_to_vert).for_each(|(from, to)| shared[*from as usize] = *to as usize);
        let mut order: Vec<usize> = (0..raw.face_id.len()).collect();
        order.sort_by_key(|triangle| raw.face_id[*triangle]);
        // For each shared vertex: its point, and its corner in the last face that had it.
        let (mut points, mut corners) = (vec![None; shared.len()], vec![None; shared.len()]);
        for face in order.chunk_by(|a, b| raw.face_id[*a] == raw.face_id[*b]) {
            let first_corner = mesh.corners.len() as u32;
            for triangle in face {
                let triangle = [0, 1, 2].map(|k| {
                    let vertex = raw.tri_verts[triangle * 3 + k];
                    let shared = shared[vertex as usize];
                    let point = *points[shared].get_or_insert_with(|| mesh.add_point(vector(vertex, 0)));
                    corners[shared].take_if(|corner| *corner < first_corner);
                    *corners[shared]
                        .get_or_insert_with(|| mesh.add_corner(point, vector(vertex, 3).normalize_or_zero()))
                });
                mesh.add_triangle(triangle);
            }
            mesh.end_face(self.finishes.get(raw.face_id[face[0]] as usize).copied().unwrap_or_default());
        }
        mesh
    }
}

fn snapped(point: DVec3) -> [f64; 3] {
    ((point * GRID).round() / GRID).to_array()
}

fn add_corners(mesh: &Mesh, normal_sign: f64, raw: &mut MeshGL64) {
    let (start, mut first_corner) = (raw.num_vert() as u64, vec![None; mesh.points.len()]);
    for (index, corner) in (start..).zip(&mesh.corners) {
        raw.vert_properties.extend(snapped(mesh.points[corner.point as usize]));
        raw.vert_properties.extend((corner.normal * normal_sign).to_array());
        let first = *first_corner[corner.point as usize].get_or_insert(index);
        if first != index {
            raw.merge_from_vert.push(index);
            raw.merge_to_vert.push(first);
        }
    }
    raw.tri_verts.extend(mesh.triangles.iter().flatten().map(|corner| start + u64::from(*corner)));
}

fn add_points(mesh: &Mesh, raw: &mut MeshGL64) {
    let start = raw.num_vert() as u64;
    raw.vert_properties.extend(mesh.points.iter().copied().flat_map(snapped));
    let corners = mesh.triangles.iter().flatten();
    raw.tri_verts.extend(corners.map(|corner| start + u64::from(mesh.corners[*corner as usize].point)));
}

fn shape_of(manifold: &Manifold) -> Mesh {
    let own = manifold.as_impl();
    Mesh::bare(
        own.vert_pos.iter().map(|point| DVec3::new(point.x, point.y, point.z)).collect(),
        own.halfedge.chunks(3).map(|edges| [0, 1, 2].map(|k| edges[k].start_vert as u32)).collect(),
    )
}

/// The meshes that have a surface, in groups within which no two boxes meet.
fn in_groups_that_are_apart<'m>(meshes: &[&'m Mesh]) -> Vec<Vec<&'m Mesh>> {
    let mut groups: Vec<(Vec<&Mesh>, Vec<Bounds>)> = Vec::new();
    for mesh in meshes.iter().filter(|mesh| !mesh.triangles.is_empty()) {
        let own = mesh.bounds().grown(4.0 / GRID);
        match groups.iter_mut().find(|(_, boxes)| !boxes.iter().any(|other| other.meets(own))) {
            Some((members, boxes)) => {
                members.push(mesh);
                boxes.push(own);
            }
            None => groups.push((vec![mesh], vec![own])),
        }
    }
    groups.into_iter().map(|(members, _)| members).collect()
}

/// The union of `solids`, less the union of `cutters`.
pub fn combine(solids: &[&Mesh], cutters: &[&Mesh], keep: Keep) -> Result<Mesh, FailedBoolean> {
    drilled_where_possible(solids, cutters, keep).map(|mesh| keep.finished(mesh))
}

fn drilled_where_possible(solids: &[&Mesh], cutters: &[&Mesh], keep: Keep) -> Result<Mesh, FailedBoolean> {
    if cutters.len() > MOST_DRILLS {
        return in_general(solids, cutters, keep);
    }
    let (mut drills, mut others) = (Vec::new(), Vec::new());
    for cutter in cutters {
        match solids.iter().find_map(|solid| Crossings::find(solid, cutter)) {
            Some(found) => drills.push((cutter.bounds().size().cross(found.axis.abs()).length(), *cutter)),
            None => others.push(*cutter),
        }
    }
    // The general boolean costs by the size of the body, so it comes before the holes.
    let mut body = match solids {
        [only] if others.is_empty() && !drills.is_empty() => (*only).clone(),
        _ => in_general(solids, &others, keep)?,
    };
    // A narrow hole can go through the floor of a wide one.
    drills.sort_by(|a, b| b.0.total_cmp(&a.0));
    let left = Vec::from_iter(drills.into_iter().map(|(_, own)| own).filter(|own| drill(&mut body, own).is_none()));
    if left.is_empty() { Ok(body) } else { in_general(&[&body], &left, keep) }
}

/// The same, for any shapes.
pub(crate) fn in_general(solids: &[&Mesh], cutters: &[&Mesh], keep: Keep) -> Result<Mesh, FailedBoolean> {
    let mut faces = Faces::new(keep);
    let mut body = faces.union(solids)?;
    let mut cutters = faces.pieces(cutters, -1.0, MOST_CUTS)?;
    cutters.sort_by_key(Manifold::num_tri);
    for cutter in cutters {
        body = checked(body.difference(&cutter))?;
    }
    Ok(faces.export(&body))
}

/// What the union of the `first` shares with that of the `second`.
pub fn intersection(first: &[&Mesh], second: &[&Mesh], keep: Keep) -> Result<Mesh, FailedBoolean> {
    let mut faces = Faces::new(keep);
    let shared = faces.union(first)?.intersection(&faces.union(second)?);
    Ok(keep.finished(faces.export(&checked(shared)?)))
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
