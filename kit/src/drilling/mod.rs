//! The commonest cut: one that enters and leaves only through flat, parallel faces. It needs no general boolean, only
//! the cutter's sections made into holes in those faces. Whatever is not plainly such a cut is refused.

mod crossings;
mod face;
mod wall;

pub use crossings::Crossings;

use cutaway_core::Mesh;
use wall::Wall;

/// Takes `cutter` from `solid`. If it cannot, it gives `None` and leaves the solid as it was.
pub fn drill(solid: &mut Mesh, cutter: &Mesh) -> Option<()> {
    let crossings = Crossings::find(solid, cutter)?;
    let wall = Wall::of(cutter, &crossings)?;
    let first_point = solid.points.len() as u32;
    let holes = crossings.planes.iter().zip(&wall.sections);
    let holed = holes.map(|(plane, loops)| face::holed(solid, plane, (&wall.mesh.points, loops)));
    let holed = holed.collect::<Option<Vec<_>>>()?;

    solid.points.extend(&wall.mesh.points);
    let (faces, before) = (Vec::from_iter(solid.face_ranges()), std::mem::take(&mut solid.triangles));
    (solid.faces, solid.convex) = (Vec::new(), false);
    for (range, finish) in faces {
        let planes = || crossings.planes.iter().zip(&holed).filter(|(plane, _)| range.contains(&plane.triangles[0]));
        let is_kept = |triangle: &usize| planes().all(|(plane, _)| plane.triangles.binary_search(triangle).is_err());
        solid.triangles.extend(range.clone().filter(is_kept).map(|triangle| before[triangle]));
        for (_, holed) in planes() {
            holed.add_to(solid, first_point);
        }
        solid.end_face(finish);
    }
    append(solid, &wall.mesh, first_point);
    Some(())
}

/// Adds the faces of `other`, whose points are there already from `first_point` on.
fn append(mesh: &mut Mesh, other: &Mesh, first_point: u32) {
    let first_corner = mesh.corners.len() as u32;
    for corner in &other.corners {
        mesh.add_corner(first_point + corner.point, corner.normal);
    }
    for (range, finish) in other.face_ranges() {
        mesh.triangles.extend(other.triangles[range].iter().map(|corners| corners.map(|own| first_corner + own)));
        mesh.end_face(finish);
    }
}

#[cfg(test)]
mod tests;
