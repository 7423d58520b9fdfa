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
    /// `None` if its lists do not fit together.
    pub fn unpacked(&self) -> Option<Mesh> {
        let codes = self.vectors.each_ref().map(|steps| sums(steps.iter().copied()));
        let value =
            |code: &u32| Some(f64::from(*self.sizes.get(*code as usize / 2)?) * [1.0, -1.0][*code as usize % 2]);
        let vector = |index: usize| {
            let [x, y, z] = codes.each_ref().map(|codes| codes.get(index).and_then(value));
            Some(DVec3::new(x?, y?, z?))
        };
        let mut points: Vec<DVec3> = (0..codes[0].len()).map(vector).collect::<Option<_>>()?;
        let normals = points.split_off(points.len().checked_sub(self.corners.len())?);
        let corners: Vec<Corner> = sums(self.corners.iter().copied())
            .into_iter()
            .zip(normals)
            .map(|(point, normal)| Corner { point, normal })
            .collect();
        let [a, b, c] = [0, 1, 2].map(|corner| sums(self.triangles.iter().map(|triangle| triangle[corner])));
        let triangles: Vec<[u32; 3]> = (0..a.len()).map(|triangle| [a[triangle], b[triangle], c[triangle]]).collect();
        let is_whole = corners.iter().all(|corner| (corner.point as usize) < points.len())
            && triangles.iter().flatten().all(|corner| (*corner as usize) < corners.len())
            && self.faces.is_sorted_by_key(|face| face.end)
            && self.faces.last().map_or(0, |face| face.end as usize) == triangles.len();
        is_whole.then(|| Mesh { points, corners, triangles, faces: self.faces.clone(), convex: self.convex })
    }
}

#[cfg(test)]
mod tests {
    use crate::{Detail, Link, Stretch};
    use glam::DVec3;

    #[test]
    fn a_rounded_mesh_comes_back_exactly_and_a_spoilt_one_does_not() {
        let mesh = Link::Spring { d: 8.0, turns: 3.0, wire: 1.0 }
            .mesh(&[DVec3::ZERO, DVec3::splat(-9.0)], Stretch::Whole, Detail::plain(0.02))
            .rounded();
        let mut packed = mesh.packed();
        assert_eq!(packed.unpacked(), Some(mesh));
        packed.triangles[0][0] = -1;
        assert_eq!(packed.unpacked(), None);
    }
}
