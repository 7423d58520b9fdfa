//! Meshes in a form that compresses well, for the page. Nothing is lost of a mesh that is [`Mesh::rounded`].

use crate::{Corner, Face, Mesh};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Coordinates keep this many bits, which is a thousandth of a pixel on the largest figure.
const KEPT_BITS: u32 = 0xFFFF_FFF8;

#[derive(Serialize, Deserialize)]
pub struct PackedMesh {
    /// The distinct sizes of the coordinates and normals, as they first appear: symmetry leaves few.
    sizes: Vec<f32>,
    /// Per axis, each point's and then each normal's index into `sizes`, doubled and with the sign
    /// added, as a step from the one before.
    vectors: [Vec<i32>; 3],
    /// Each corner's point, as a step from the one before.
    corners: Vec<i32>,
    /// Each triangle's corners, as steps from those of the triangle before.
    triangles: Vec<[i32; 3]>,
    faces: Vec<Face>,
    convex: bool,
}

fn steps(values: impl Iterator<Item = u32>) -> Vec<i32> {
    values.scan(0, |last, value| Some(value.wrapping_sub(std::mem::replace(last, value)) as i32)).collect()
}

fn sums(steps: impl Iterator<Item = i32>) -> Vec<u32> {
    let add = |sum: &mut u32, step: i32| {
        *sum = sum.wrapping_add_signed(step);
        Some(*sum)
    };
    steps.scan(0, add).collect()
}

impl Mesh {
    /// The mesh with no more precision than packing keeps.
    pub fn rounded(mut self) -> Self {
        let round = |value: f64| {
            if value.abs() < 1e-7 {
                0.0
            } else {
                f32::from_bits(((value as f32).to_bits() + !KEPT_BITS / 2) & KEPT_BITS).into()
            }
        };
        self.points
            .iter_mut()
            .chain(self.corners.iter_mut().map(|corner| &mut corner.normal))
            .for_each(|vector| *vector = vector.map(round));
        self
    }

    pub fn packed(&self) -> PackedMesh {
        let (mut sizes, mut known) = (Vec::new(), BTreeMap::new());
        let mut code = |value: f64| {
            let index = *known.entry((value.abs() as f32).to_bits()).or_insert_with(|| {
                sizes.push(value.abs() as f32);
                sizes.len() as u32 - 1
            });
            index * 2 + u32::from(value < 0.0)
        };
        let vectors = [0, 1, 2].map(|axis| {
            steps(
                self.points
                    .iter()
                    .chain(self.corners.iter().map(|corner| &corner.normal))
                    .map(|vector| code(vector[axis])),
            )
        });
        let [a, b, c] = [0, 1, 2].map(|corner| steps(self.triangles.iter().map(|triangle| triangle[corner])));
        let triangles = (0..a.len()).map(|triangle| [a[triangle], b[triangle], c[triangle]]).collect();
        PackedMesh {
            sizes,
            vectors,
            corners: steps(self.corners.iter().map(|corner| corner.point)),
            triangles,
            faces: self.faces.clone(),
            convex: self.convex,
        }
    }
}

impl PackedMesh {
    pub fn unpacked(&self) -> Mesh {
        let codes = self.vectors.each_ref().map(|steps| sums(steps.iter().copied()));
        let value = |code: u32| f64::from(self.sizes[code as usize / 2]) * if code % 2 == 1 { -1.0 } else { 1.0 };
        let mut points: Vec<DVec3> =
            (0..codes[0].len()).map(|index| codes.each_ref().map(|codes| value(codes[index])).into()).collect();
        let normals = points.split_off(points.len() - self.corners.len());
        let corners = sums(self.corners.iter().copied())
            .into_iter()
            .zip(normals)
            .map(|(point, normal)| Corner { point, normal })
            .collect();
        let [a, b, c] = [0, 1, 2].map(|corner| sums(self.triangles.iter().map(|triangle| triangle[corner])));
        let triangles = (0..a.len()).map(|triangle| [a[triangle], b[triangle], c[triangle]]).collect();
        Mesh { points, corners, triangles, faces: self.faces.clone(), convex: self.convex }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Detail, Link, Stretch};
    use glam::DVec3;

    #[test]
    fn a_rounded_mesh_comes_back_exactly() {
        let mesh = Link::Spring { d: 8.0, turns: 3.0, wire: 1.0 }
            .mesh(&[DVec3::ZERO, DVec3::splat(-9.0)], Stretch::Whole, Detail::plain(0.02))
            .rounded();
        assert_eq!(mesh.packed().unpacked(), mesh);
    }
}
