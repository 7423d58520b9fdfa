//! The core of a part that stretches. The solid is stretched first and made smaller after, since
//! stretching a core would stretch the gap round it too.

use super::tolerance::{CORE, RECESSION, WHOLE};
use cutaway_core::{Detail, Mesh};
use cutaway_kit::Solid;
use glam::{DMat3, DVec3};
use std::sync::OnceLock;

/// Stretching a curve stretches its facets' error, so each fourfold has a finer mesh, up to this size.
const MOST_TRIANGLES: f64 = 200_000.0;

/// The whole solid, and how each of its points moves to make the core.
struct Shrinkable {
    mesh: Mesh,
    shifts: Vec<DVec3>,
}

pub struct Stretchable<'a> {
    solid: &'a Solid,
    /// For stretches of up to 1, 4, 16 and 64 times.
    meshes: [OnceLock<Shrinkable>; 4],
}

impl Shrinkable {
    fn new(mesh: Mesh) -> Self {
        let mut normals: Vec<Vec<DVec3>> = vec![Vec::new(); mesh.points.len()];
        for corner in &mesh.corners {
            let known = &mut normals[corner.point as usize];
            if known.iter().all(|normal| normal.dot(corner.normal) < 0.999) {
                known.push(corner.normal);
            }
        }
        Self { shifts: normals.iter().map(|normals| shift(normals)).collect(), mesh }
    }

    /// Whether a face bends towards or away from `axis`.
    fn curves_along(&self, axis: usize) -> bool {
        let leans = |corner: u32| self.mesh.corners[corner as usize].normal[axis];
        self.mesh.triangles.iter().any(|[a, b, c]| (leans(*a) - leans(*b)).abs() + (leans(*a) - leans(*c)).abs() > 1e-4)
    }
}

/// The least move that takes a point the core's inset below each of the faces that meet at it.
fn shift(normals: &[DVec3]) -> DVec3 {
    let outer = |normal: &DVec3| DMat3::from_cols(*normal * normal.x, *normal * normal.y, *normal * normal.z);
    let faces = normals.iter().map(outer).fold(DMat3::IDENTITY * 1e-4, |sum, face| sum + face);
    (faces.inverse() * normals.iter().sum::<DVec3>() * -CORE.inset).clamp_length_max(RECESSION)
}

impl<'a> Stretchable<'a> {
    pub fn new(solid: &'a Solid) -> Self {
        Self { solid, meshes: Default::default() }
    }

    fn tolerance(level: usize) -> f64 {
        WHOLE.tolerance / f64::from(1 << (2 * level))
    }

    fn at_level(&self, level: usize) -> &Shrinkable {
        self.meshes[level].get_or_init(|| {
            let finer = self.solid.try_mesh(Detail { tolerance: Self::tolerance(level), ..WHOLE });
            Shrinkable::new(finer.unwrap_or_else(|_| self.solid.mesh(WHOLE)))
        })
    }

    pub fn core(&self, scale: DVec3) -> Mesh {
        let is_needed = |level: &usize| {
            scale.max_element() > f64::from(1 << (2 * level - 2))
                && self.at_level(0).curves_along(scale.max_position())
                && self.solid.cost(Self::tolerance(*level)) < MOST_TRIANGLES
        };
        let Shrinkable { mesh, shifts } = self.at_level((1..self.meshes.len()).rfind(is_needed).unwrap_or(0));
        // What is pressed flat keeps a fifth of its thickness.
        let most = mesh.bounds().size() * scale * 0.4;
        let points = mesh.points.iter().zip(shifts).map(|(point, shift)| *point * scale + shift.min(most).max(-most));
        Mesh { points: points.collect(), ..mesh.clone() }
    }
}
