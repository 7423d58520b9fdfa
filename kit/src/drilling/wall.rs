//! What a cutter leaves as the wall of its hole.

use super::crossings::Crossings;
use crate::proximity::triangle::normal;
use cutaway_core::Mesh;
use glam::DVec3;
use rustc_hash::FxHashMap;

/// A point of a section that is this near to the line between its neighbours adds nothing.
const IN_LINE: f64 = 1e-9;

/// An edge of the cutter that passes through a plane: its point below, and its point above.
type Edge = [u32; 2];

pub struct Wall {
    /// The slices of the cutter that are in the solid, turned inside out. They are open at the planes.
    pub mesh: Mesh,
    /// For each plane, the loops of the mesh's points round which the face is to be open.
    pub sections: Vec<Vec<Vec<u32>>>,
}

struct Slicing<'a> {
    cutter: &'a Mesh,
    crossings: &'a Crossings,
    heights: Vec<f64>,
    /// For each of the cutter's points, how many planes are below it.
    slices: Vec<usize>,
    mesh: Mesh,
    /// The mesh's point for each of the cutter's, and for each edge in each plane. An edge may borrow its neighbour's.
    points: Vec<Option<u32>>,
    cuts: FxHashMap<(Edge, usize), (u32, Borrowed)>,
    /// The corner of each point, in the face that is open.
    corners: FxHashMap<u32, u32>,
}

type Borrowed = bool;

impl Wall {
    pub fn of(cutter: &Mesh, crossings: &Crossings) -> Option<Self> {
        let heights = Vec::from_iter(cutter.points.iter().map(|point| point.dot(crossings.axis)));
        let slice = |height: &f64| crossings.planes.partition_point(|plane| plane.height < *height);
        let mut slicing = Slicing {
            cutter,
            crossings,
            slices: heights.iter().map(slice).collect(),
            heights,
            mesh: Mesh::default(),
            points: vec![None; cutter.points.len()],
            cuts: FxHashMap::default(),
            corners: FxHashMap::default(),
        };
        let sections = (0..crossings.planes.len()).map(|plane| slicing.section(plane)).collect::<Option<_>>()?;
        for (triangles, finish) in cutter.face_ranges() {
            for triangle in triangles {
                let mut slices = (0..=crossings.planes.len()).filter(|slice| crossings.is_solid(*slice));
                slices.try_for_each(|slice| slicing.add_piece(triangle, slice))?;
            }
            slicing.mesh.end_face(finish);
            slicing.corners.clear();
        }
        Some(Self { mesh: slicing.mesh, sections })
    }
}

impl Slicing<'_> {
    /// How far along an edge, from its first point, a plane is.
    fn share(&self, edge: [u32; 2], plane: usize) -> f64 {
        let [from, to] = edge.map(|point| self.heights[point as usize]);
        (self.crossings.planes[plane].height - from) / (to - from)
    }

    /// The loops in one plane, which have its face on their left.
    fn section(&mut self, plane: usize) -> Option<Vec<Vec<u32>>> {
        // From the edge at which each triangle goes down to that at which it comes up, with its face.
        let (mut starts, mut onward) = (Vec::new(), FxHashMap::default());
        for (face, (triangles, _)) in self.cutter.face_ranges().enumerate() {
            for [a, b, c] in triangles.map(|triangle| self.cutter.point_indices(triangle)) {
                let rises =
                    |edge: &Edge| self.slices[edge[0] as usize] <= plane && self.slices[edge[1] as usize] > plane;
                let falling = [[b, a], [c, b], [a, c]].into_iter().find(rises);
                if let Some((from, to)) = falling.zip([[a, b], [b, c], [c, a]].into_iter().find(rises)) {
                    starts.push(from);
                    onward.insert(from, (to, face)).is_none().then_some(())?;
                }
            }
        }
        let mut loops = Vec::new();
        for start in starts {
            let (mut edge, mut round) = (start, Vec::new());
            while let Some((next, face)) = onward.remove(&edge) {
                round.push((std::mem::replace(&mut edge, next), face));
            }
            (edge == start).then_some(())?;
            loops.extend((!round.is_empty()).then(|| self.add_loop(&round, plane)));
        }
        // So far the cutter is on their left, seen from above.
        if self.crossings.planes[plane].normal == self.crossings.axis {
            loops.iter_mut().for_each(|points| points.reverse());
        }
        Some(loops)
    }

    /// The diagonal of a flat facet takes the point before it, which halves the triangles.
    fn add_loop(&mut self, round: &[(Edge, usize)], plane: usize) -> Vec<u32> {
        let place = |(edge, _): &(Edge, usize)| {
            self.cutter.points[edge[0] as usize].lerp(self.cutter.points[edge[1] as usize], self.share(*edge, plane))
        };
        let (places, count) = (Vec::from_iter(round.iter().map(place)), round.len());
        let is_in_line = |index: usize| {
            let (before, after) = ((index + count - 1) % count, (index + 1) % count);
            let (arriving, leaving) = (places[index] - places[before], places[after] - places[index]);
            round[before].1 == round[index].1
                && arriving.dot(leaving) > 0.0
                && arriving.cross(leaving).length() < IN_LINE * (arriving + leaving).length()
        };
        let first = (0..count).find(|index| !is_in_line(*index)).unwrap_or(0);
        let (mut points, mut borrows) = (Vec::new(), true);
        for index in (first..count).chain(0..first) {
            borrows = !borrows && is_in_line(index);
            points.extend((!borrows).then(|| self.mesh.add_point(places[index])));
            self.cuts.insert((round[index].0, plane), (points[points.len() - 1], borrows));
        }
        points
    }

    fn corner(&mut self, (point, is_borrowed): (u32, Borrowed), normal: DVec3) -> u32 {
        let corner = *self.corners.entry(point).or_insert_with(|| self.mesh.add_corner(point, DVec3::ZERO));
        if !is_borrowed {
            self.mesh.corners[corner as usize].normal = -normal.normalize_or_zero();
        }
        corner
    }

    /// Adds what a triangle has in one slice. `None` if a borrowed point would fold it over.
    fn add_piece(&mut self, triangle: usize, slice: usize) -> Option<()> {
        let (cutter, mut piece) = (self.cutter, Vec::new());
        let [a, b, c] = cutter.triangles[triangle].map(|corner| cutter.corners[corner as usize]);
        for [from, to] in [[a, c], [c, b], [b, a]] {
            let [start, end] = [from, to].map(|corner| self.slices[corner.point as usize]);
            if start == slice {
                let known = &mut self.points[from.point as usize];
                let point = *known.get_or_insert_with(|| self.mesh.add_point(cutter.points[from.point as usize]));
                piece.push(self.corner((point, false), from.normal));
            }
            let (edge, planes) = match start < end {
                true => ([from.point, to.point], [slice.wrapping_sub(1), slice]),
                false => ([to.point, from.point], [slice, slice.wrapping_sub(1)]),
            };
            for plane in planes.into_iter().filter(|plane| (start.min(end)..start.max(end)).contains(plane)) {
                let normal = from.normal.lerp(to.normal, self.share([from.point, to.point], plane));
                piece.push(self.corner(*self.cuts.get(&(edge, plane))?, normal));
            }
        }
        let first = self.mesh.triangles.len();
        (2..piece.len()).for_each(|last| self.mesh.add_triangle([piece[0], piece[last - 1], piece[last]]));
        let outwards = normal(&cutter.triangle(triangle));
        let mut added = first..self.mesh.triangles.len();
        added.all(|own| normal(&self.mesh.triangle(own)).dot(outwards) < 0.0).then_some(())
    }
}
