//! A mesh in the form that is quickest to sketch.

use crate::edged_mesh::EdgedMesh;
use cutaway_core::Finish;
use glam::Vec3;

pub struct WireFacet {
    pub points: [u32; 3],
    pub corners: [u32; 3],
    /// The mean of its corners' normals: a sliver's own may point anywhere.
    pub normal: Vec3,
    pub finish: Finish,
}

/// An edge at which the surface bends. It runs the way that the first of its `sides` does.
pub struct WireEdge {
    pub ends: [u32; 2],
    pub sides: [u32; 2],
    pub is_sharp: bool,
}

pub struct Wire {
    pub points: Vec<Vec3>,
    /// For each corner.
    pub normals: Vec<Vec3>,
    pub facets: Vec<WireFacet>,
    pub edges: Vec<WireEdge>,
}

impl Wire {
    pub fn of(body: &EdgedMesh) -> &Self {
        body.wire.get_or_init(|| {
            let mesh = &body.mesh;
            let normals = Vec::from_iter(mesh.corners.iter().map(|corner| corner.normal.as_vec3()));
            let facet = |triangle: usize, finish: Finish| {
                let corners = mesh.triangles[triangle];
                let normal = corners.iter().map(|corner| normals[*corner as usize]).sum::<Vec3>() / 3.0;
                WireFacet { points: mesh.point_indices(triangle), corners, normal, finish }
            };
            let faces = mesh.face_ranges().flat_map(|(triangles, finish)| triangles.map(move |own| (own, finish)));
            let facets = Vec::from_iter(faces.map(|(triangle, finish)| facet(triangle, finish)));

            let mut edges = Vec::new();
            for ((own, across), triangle) in facets.iter().zip(&body.across).zip(0..) {
                for (edge, across) in across.iter().enumerate().filter(|(_, across)| across.triangle > triangle) {
                    let Some(other) = facets.get(across.triangle as usize) else { continue };
                    if across.sharp || other.normal != own.normal {
                        let ends = [own.points[edge], own.points[(edge + 1) % 3]];
                        edges.push(WireEdge { ends, sides: [triangle, across.triangle], is_sharp: across.sharp });
                    }
                }
            }
            Self { points: mesh.points.iter().map(|point| point.as_vec3()).collect(), normals, facets, edges }
        })
    }
}
