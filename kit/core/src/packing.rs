//! Meshes in a form that compresses well, for the page. Nothing is lost of a mesh that is [`Mesh::rounded`].

use crate::{Corner, Face, Mesh};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Coordinates keep this many bits, which is a thousandth of a pixel on the largest figure.
const KEPT_BITS: u32 = 0xFFFF_FFF8;

/// Like is kept with like, across all the meshes.
#[derive(Default, Serialize, Deserialize)]
pub struct PackedMeshes {
    /// Of each mesh: how many points and corners it has, its faces, and whether it is convex.
    outlines: Vec<(u32, u32, Vec<Face>, bool)>,
    /// The distinct sizes of each mesh's coordinates, as they first appear: symmetry leaves few. A list for each byte.
    sizes: [Vec<u8>; 4],
    /// Axis by axis, each coordinate's code among the sizes, doubled and with its sign added.
    points: Vec<i32>,
    normals: Vec<i32>,
    /// The code of each corner's point.
    corners: Vec<i32>,
    /// For each corner of a triangle: 1 to 3 if it is one of the last triangle's, or else 4 more than how far it is before
    /// the next new corner. One beyond that is negative.
    triangles: Vec<i32>,
}

/// Codes indices: the next new one as 0, and any other by its step from the last such.
#[derive(Default)]
struct Indices {
    new: i32,
    last: i32,
}

impl Indices {
    fn code(&mut self, index: i32) -> i32 {
        let step = index - self.last;
        let code = if index == self.new { 0 } else { step + i32::from(step >= 0) };
        self.index(code);
        code
    }

    fn index(&mut self, code: i32) -> i32 {
        self.last = self.last.wrapping_add(code - i32::from(code > 0));
        let index = if code == 0 { self.new } else { self.last };
        self.new = self.new.max(index.wrapping_add(1));
        index
    }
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
}

impl PackedMeshes {
    pub fn new(meshes: &[Mesh]) -> Self {
        let mut packed = Self::default();
        meshes.iter().for_each(|mesh| packed.add(mesh));
        packed
    }

    fn add(&mut self, mesh: &Mesh) {
        self.outlines.push((mesh.points.len() as u32, mesh.corners.len() as u32, mesh.faces.clone(), mesh.convex));
        let (mut known, mut indices) = (BTreeMap::new(), Indices::default());
        let normals = Vec::from_iter(mesh.corners.iter().map(|corner| corner.normal));
        for (vectors, codes) in [(&mesh.points, &mut self.points), (&normals, &mut self.normals)] {
            for value in (0..3).flat_map(|axis| vectors.iter().map(move |vector| vector[axis])) {
                let bits = (value.abs() as f32).to_bits().rotate_right(KEPT_BITS.trailing_zeros());
                let index = *known.entry(bits).or_insert_with(|| {
                    self.sizes.iter_mut().zip(bits.to_le_bytes()).for_each(|(bytes, byte)| bytes.push(byte));
                    indices.new
                });
                codes.push(2 * indices.code(index) + i32::from(value < 0.0));
            }
        }

        let mut indices = Indices::default();
        self.corners.extend(mesh.corners.iter().map(|corner| indices.code(corner.point as i32)));
        let (mut new, mut last) = (0, [0; 3]);
        for triangle in &mesh.triangles {
            for corner in triangle {
                let (shared, before) = (last.iter().position(|own| own == corner), new - *corner as i32);
                self.triangles.push(shared.map_or(if before < 0 { before } else { before + 4 }, |own| own as i32 + 1));
                new = new.max(*corner as i32 + 1);
            }
            last = *triangle;
        }
    }

    /// `None` if its lists do not fit together.
    pub fn unpacked(&self) -> Option<Vec<Mesh>> {
        let mut codes = [&self.points, &self.normals, &self.corners, &self.triangles].map(Vec::as_slice);
        let mut take =
            |list: usize, count: u32, each: usize| codes[list].split_off(..(count as usize).checked_mul(each)?);
        let (mut meshes, mut first_size) = (Vec::new(), 0);
        for (points, corners, faces, convex) in &self.outlines {
            let mut sizes = Indices::default();
            let points = self.vectors(take(0, *points, 3)?, first_size, &mut sizes)?;
            let normals = self.vectors(take(1, *corners, 3)?, first_size, &mut sizes)?;
            first_size += sizes.new as usize;

            let mut indices = Indices::default();
            let corner = |(code, normal): (&i32, DVec3)| Corner { point: indices.index(*code) as u32, normal };
            let corners = Vec::from_iter(take(2, *corners, 1)?.iter().zip(normals).map(corner));
            let triangles = triangles_of(take(3, faces.last().map_or(0, |face| face.end), 3)?);
            let is_whole = corners.iter().all(|corner| (corner.point as usize) < points.len())
                && triangles.iter().flatten().all(|corner| (*corner as usize) < corners.len())
                && faces.is_sorted_by_key(|face| face.end);
            meshes.push(is_whole.then(|| Mesh {
                points,
                corners,
                triangles,
                faces: faces.clone(),
                convex: *convex,
            })?);
        }
        Some(meshes)
    }

    fn vectors(&self, codes: &[i32], first_size: usize, sizes: &mut Indices) -> Option<Vec<DVec3>> {
        let count = codes.len() / 3;
        let mut vectors = vec![DVec3::ZERO; count];
        for (place, code) in codes.iter().enumerate() {
            let (index, mut bits) = (first_size + usize::try_from(sizes.index(code >> 1)).ok()?, 0);
            for bytes in self.sizes.iter().rev() {
                bits = bits << 8 | u32::from(*bytes.get(index)?);
            }
            let size = f64::from(f32::from_bits(bits.rotate_left(KEPT_BITS.trailing_zeros())));
            vectors[place % count][place / count] = if code & 1 == 1 { -size } else { size };
        }
        Some(vectors)
    }
}

fn triangles_of(codes: &[i32]) -> Vec<[u32; 3]> {
    let (mut new, mut last) = (0i32, [0; 3]);
    let triangle = |codes: &[i32; 3]| {
        last = codes.map(|code| {
            let corner = match code {
                1..=3 => last[code as usize - 1] as i32,
                _ => new.wrapping_sub(if code < 0 { code } else { code - 4 }),
            };
            new = new.max(corner.wrapping_add(1));
            corner as u32
        });
        last
    };
    codes.as_chunks().0.iter().map(triangle).collect()
}

#[cfg(test)]
mod tests {
    use super::PackedMeshes;
    use crate::{Detail, Link, Mesh, Stretch};
    use glam::DVec3;

    #[test]
    fn rounded_meshes_come_back_exactly_and_spoilt_ones_do_not() {
        let mesh = |link: Link| link.mesh(&[DVec3::ZERO, DVec3::splat(-9.0)], Stretch::Whole, Detail::plain(0.02));
        let (spring, tube) =
            (Link::Spring { d: 8.0, turns: 3.0, wire: 1.0 }, Link::Tube { d: 4.0, bore: 2.0, bend: 5.0 });
        let meshes = vec![mesh(spring).rounded(), Mesh::default(), mesh(tube).rounded()];
        assert_eq!(PackedMeshes::new(&meshes).unpacked().as_ref(), Some(&meshes));
        let spoilers: [fn(&mut PackedMeshes); 4] = [
            |packed| packed.triangles[0] = i32::MIN,
            |packed| packed.points[0] = -8,
            |packed| packed.corners[0] = i32::MAX,
            |packed| packed.outlines[0].0 = u32::MAX,
        ];
        for spoil in spoilers {
            let mut packed = PackedMeshes::new(&meshes);
            spoil(&mut packed);
            assert_eq!(packed.unpacked(), None);
        }
    }
}
