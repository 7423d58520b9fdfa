//! Puts what a cut has made back in order: a page's meshes then compress to two thirds.

use cutaway_core::{Corner, Mesh};
use rustc_hash::FxHashMap;

/// The same surface, with each face's triangles in strips, and its corners and points in the order of their first use.
pub fn ordered(mesh: &Mesh) -> Mesh {
    let mut ordered = Mesh { convex: mesh.convex, ..Mesh::default() };
    let (mut points, mut corners) = (vec![None; mesh.points.len()], vec![None; mesh.corners.len()]);
    for (face, finish) in mesh.face_ranges() {
        for triangle in in_strips(&mesh.triangles[face]) {
            let triangle = triangle.map(|corner| {
                let Corner { point, normal } = mesh.corners[corner as usize];
                let point =
                    *points[point as usize].get_or_insert_with(|| ordered.add_point(mesh.points[point as usize]));
                *corners[corner as usize].get_or_insert_with(|| ordered.add_corner(point, normal))
            });
            ordered.triangles.push(triangle);
        }
        ordered.end_face(finish);
    }
    ordered
}

/// The triangles, each after a neighbour where it can be.
fn in_strips(triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let turned = |(index, first): (usize, usize)| [0, 1, 2].map(|k| triangles[index][(first + k) % 3]);
    let starts = (0..triangles.len()).flat_map(|index| (0..3).map(move |first| (index, first)));
    let by_edge: FxHashMap<[u32; 2], (usize, usize)> =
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

#[cfg(test)]
mod tests {
    use crate::Solid;
    use cutaway_core::{Bounds, Detail};
    use glam::DVec3;

    #[test]
    fn a_drilled_plate_uses_its_corners_in_order_and_mostly_in_strips() {
        let plate = Solid::block(Bounds { min: DVec3::new(-9.0, -9.0, 1.0), max: DVec3::new(9.0, 9.0, 3.0) });
        let pin = Solid::lathe([[0.0, 0.0], [4.0, 0.0], [4.0, 6.0], [0.0, 6.0]]);
        let mesh = Solid::combined(vec![plate], vec![pin]).mesh(Detail::plain(0.01));

        let mut next = 0;
        for corner in mesh.triangles.iter().flatten() {
            assert!(*corner <= next);
            next = next.max(corner + 1);
        }
        assert_eq!(next as usize, mesh.corners.len());
        let share_an_edge = |pair: &&[[u32; 3]]| pair[0].iter().filter(|own| pair[1].contains(own)).count() == 2;
        assert!(mesh.triangles.windows(2).filter(share_an_edge).count() * 10 > mesh.triangles.len() * 8);
    }
}
