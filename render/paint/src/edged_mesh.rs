//! A mesh, with what painting it needs to know of its edges.

use crate::sketch::Wire;
use cutaway_core::Mesh;
use cutaway_model::Form;
use glam::DVec3;
use std::cell::OnceCell;
use std::ops::Range;

/// Faces that meet at less than 12° show no line between them.
const SMOOTH: f64 = 0.978;

/// What lies beyond one edge of a triangle.
#[derive(Clone, Copy)]
pub struct Across {
    pub triangle: u32,
    /// That triangle's corners at the start and the end of the edge.
    pub corners: [u32; 2],
    pub sharp: bool,
}

pub struct EdgedMesh {
    pub mesh: Mesh,
    pub form: Form,
    /// For each triangle, the edges that start at its three corners.
    pub across: Vec<[Across; 3]>,
    /// Which triangles are of a section's cut.
    pub cut: Vec<bool>,
    pub bounds: cutaway_core::Bounds,
    pub(crate) wire: OnceCell<Wire>,
}

impl EdgedMesh {
    pub fn new(mut mesh: Mesh, form: Form) -> Self {
        // With y down, this is what makes a face that looks at the reader wind the positive way.
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        let point =
            |edge: usize, end: usize| mesh.corners[mesh.triangles[edge / 3][(edge + end) % 3] as usize].point as usize;
        // The edges that leave each point, as a linked list.
        let (mut first, mut next) = (vec![usize::MAX; mesh.points.len()], vec![usize::MAX; mesh.triangles.len() * 3]);
        for (edge, next) in next.iter_mut().enumerate() {
            *next = std::mem::replace(&mut first[point(edge, 0)], edge);
        }
        let across = |edge: usize| {
            let mut back = first[point(edge, 1)];
            while back != usize::MAX && point(back, 1) != point(edge, 0) {
                back = next[back];
            }
            let corners_of = |edge: usize| [0, 1].map(|end| mesh.triangles[edge / 3][(edge + end) % 3]);
            let own = corners_of(edge);
            if back == usize::MAX {
                return Across { triangle: u32::MAX, corners: own, sharp: false };
            }
            let [end, start] = corners_of(back);
            let bends = |a: u32, b: u32| {
                a != b && mesh.corners[a as usize].normal.dot(mesh.corners[b as usize].normal) < SMOOTH
            };
            Across {
                triangle: back as u32 / 3,
                corners: [start, end],
                sharp: bends(own[0], start) || bends(own[1], end),
            }
        };
        let across =
            (0..mesh.triangles.len()).map(|triangle| [0, 1, 2].map(|corner| across(triangle * 3 + corner))).collect();
        let cut = mesh
            .face_ranges()
            .flat_map(|(triangles, finish)| triangles.map(move |_| finish == cutaway_core::Finish::Cut))
            .collect();
        Self { bounds: mesh.bounds(), mesh, form, across, cut, wire: OnceCell::new() }
    }

    /// The normal that all these triangles share, if they are flat.
    pub fn flat_normal(&self, triangles: Range<usize>) -> Option<DVec3> {
        let mut normals =
            self.mesh.triangles[triangles].iter().flatten().map(|corner| self.mesh.corners[*corner as usize].normal);
        let first = normals.next()?;
        normals.all(|normal| normal.distance_squared(first) < 1e-10).then_some(first)
    }
}
