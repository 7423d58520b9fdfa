//! Makes holes in a flat face. Only its triangles that are near the cutter are made again.

use super::crossings::{FLAT, Plane};
use cutaway_core::Mesh;
use glam::DVec3;
use manifold_rust::linalg::Vec2;
use rustc_hash::FxHashMap;

/// The triangles that take the place of a plane's.
pub struct Holed {
    /// What the triangles are of: these corners of the solid, and then these points of the wall.
    corners: Vec<u32>,
    points: Vec<u32>,
    triangles: Vec<[usize; 3]>,
    normal: DVec3,
}

/// `holes` are loops of the `wall`'s points.
pub fn holed(solid: &Mesh, plane: &Plane, (wall, holes): (&[DVec3], &[Vec<u32>])) -> Option<Holed> {
    let (rims, (right, up)) = (rims(solid, &plane.triangles)?, plane.normal.any_orthonormal_pair());
    let flat = |point: DVec3| Vec2::new(point.dot(right), point.dot(up));
    let of_corner = |corner: &u32| flat(solid.points[solid.corners[*corner as usize].point as usize]);
    let mut loops = Vec::from_iter(rims.iter().map(|rim| Vec::from_iter(rim.iter().map(of_corner))));
    loops.extend(holes.iter().map(|hole| Vec::from_iter(hole.iter().map(|point| flat(wall[*point as usize])))));

    let triangles = manifold_rust::polygon::triangulate(&loops, -1.0, false);
    let triangles = Vec::from_iter(triangles.iter().map(|own| [own.x, own.y, own.z].map(|corner| corner as usize)));
    let places = loops.concat();
    let area = |triangle: &[usize; 3]| {
        let [a, b, c] = triangle.map(|corner| places[corner]);
        (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    };
    // Triangles that have these loops for their edge, and of which none is turned over, cover just what is within them.
    let is_sound =
        has_edge(&triangles, loops.iter().map(Vec::len)) && triangles.iter().all(|own| area(own) > -FLAT * FLAT);
    // A mesh that has no normals gets none.
    let normal = solid.corners[*rims.first()?.first()? as usize].normal;
    is_sound.then(|| Holed { corners: rims.concat(), points: holes.concat(), triangles, normal })
}

impl Holed {
    /// Adds it to the open face. The wall's points are in the solid from `first_point` on.
    pub fn add_to(&self, solid: &mut Mesh, first_point: u32) {
        let mut corners = self.corners.clone();
        corners.extend(self.points.iter().map(|point| solid.add_corner(first_point + point, self.normal)));
        self.triangles.iter().for_each(|triangle| solid.add_triangle(triangle.map(|corner| corners[corner])));
    }
}

/// Whether all the triangles' edges cancel, but for those round loops of so many corners.
fn has_edge(triangles: &[[usize; 3]], lengths: impl Iterator<Item = usize>) -> bool {
    let mut edges = Vec::from_iter(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
    let mut first = 0;
    for length in lengths {
        edges.extend((0..length).map(|index| [first + (index + 1) % length, first + index]));
        first += length;
    }
    let mut reversed = Vec::from_iter(edges.iter().map(|&[from, to]| [to, from]));
    edges.sort_unstable();
    reversed.sort_unstable();
    edges == reversed
}

/// The loops of corners round some triangles, which are on their left.
fn rims(solid: &Mesh, triangles: &[usize]) -> Option<Vec<Vec<u32>>> {
    let sides = || triangles.iter().flat_map(|triangle| (0..3).map(move |side| (*triangle, side)));
    let ends = |(triangle, side): (usize, usize)| [side, (side + 1) % 3].map(|end| solid.point_indices(triangle)[end]);
    let by_ends: FxHashMap<[u32; 2], (usize, usize)> = sides().map(|side| (ends(side), side)).collect();
    let twin = |side: (usize, usize)| by_ends.get(&[ends(side)[1], ends(side)[0]]).copied();
    let after = |(triangle, side): (usize, usize)| (triangle, (side + 1) % 3);
    (by_ends.len() == 3 * triangles.len()).then_some(())?;

    let mut open: FxHashMap<(usize, usize), u32> =
        sides().filter(|side| twin(*side).is_none()).map(|side| (side, solid.triangles[side.0][side.1])).collect();
    let mut rims = Vec::new();
    for mut side in sides() {
        let mut rim = Vec::new();
        while let Some(corner) = open.remove(&side) {
            rim.push(corner);
            // Turning about the point keeps to one's own loop, where two touch.
            side = after(side);
            while let Some(across) = twin(side) {
                side = after(across);
            }
        }
        rims.extend((!rim.is_empty()).then_some(rim));
    }
    Some(rims)
}
