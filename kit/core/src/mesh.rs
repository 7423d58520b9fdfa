use crate::Bounds;
use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How closely a mesh follows its solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    /// The farthest that a facet strays from the true surface. A five-thousandth of the figure's
    /// size looks smooth; halving it doubles the triangles of a ball.
    pub tolerance: f64,
    /// How far the surface is moved inwards; negative moves it outwards. Unless it is 0, facets
    /// stray only further in the same direction.
    pub inset: f64,
}

impl Detail {
    pub fn plain(tolerance: f64) -> Self {
        Self { tolerance, inset: 0.0 }
    }

    pub fn with_inset(self, inset: f64) -> Self {
        Self { inset, ..self }
    }

    /// The share of the tolerance that each direction of a doubly curved surface may use.
    pub fn halved(self) -> Self {
        Self { tolerance: self.tolerance / 2.0, ..self }
    }

    /// How far inwards the vertices of a curved wall go, so that its chords stay on the safe side.
    pub fn inset_of_curve(self, convex: bool) -> f64 {
        match convex {
            false if self.inset > 0.0 => self.inset + self.tolerance,
            true if self.inset < 0.0 => self.inset - self.tolerance,
            _ => self.inset,
        }
    }
}

/// What a face is, as far as painting cares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    #[default]
    Skin,
    /// Laid open by a section, and hatched.
    Cut,
    /// The inside of a slot or socket.
    Recess,
}

/// A point as one face sees it, with the true surface's normal there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub point: u32,
    pub normal: DVec3,
}

/// One smooth piece of surface: the triangles from the face before it up to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub end: u32,
    pub finish: Finish,
}

/// A closed surface whose triangles run counter-clockwise seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub points: Vec<DVec3>,
    pub corners: Vec<Corner>,
    /// Indices of corners.
    pub triangles: Vec<[u32; 3]>,
    pub faces: Vec<Face>,
    /// Known to be convex, so that it cannot hide itself.
    pub convex: bool,
}

impl Mesh {
    /// One face without normals, whose `triangles` are of the points.
    pub fn bare(points: Vec<DVec3>, triangles: Vec<[u32; 3]>) -> Self {
        let corners = (0..points.len() as u32).map(|point| Corner { point, normal: DVec3::ZERO }).collect();
        let mut mesh = Self { points, corners, triangles, ..Self::default() };
        mesh.end_face(Finish::Skin);
        mesh
    }

    pub fn add_point(&mut self, point: DVec3) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    pub fn add_corner(&mut self, point: u32, normal: DVec3) -> u32 {
        self.corners.push(Corner { point, normal });
        self.corners.len() as u32 - 1
    }

    /// Adds a triangle of corners to the open face, unless two of them share a point.
    pub fn add_triangle(&mut self, corners: [u32; 3]) {
        let [a, b, c] = corners.map(|corner| self.corners[corner as usize].point);
        if a != b && b != c && c != a {
            self.triangles.push(corners);
        }
    }

    /// Closes the face that holds the triangles added since the last one.
    pub fn end_face(&mut self, finish: Finish) {
        let end = self.triangles.len() as u32;
        if end > self.faces.last().map_or(0, |face| face.end) {
            self.faces.push(Face { end, finish });
        }
    }

    /// Adds a face of `rows` by `columns` corners, each a point and a normal. Seen from outside,
    /// the columns' direction is a quarter turn counter-clockwise from the rows'.
    pub fn add_grid(&mut self, rows: usize, columns: usize, corner: impl Fn(usize, usize) -> (u32, DVec3)) {
        let first = self.corners.len();
        for index in 0..rows * columns {
            let (point, normal) = corner(index / columns, index % columns);
            self.add_corner(point, normal);
        }
        for row in 1..rows {
            for column in 1..columns {
                let at = |row, column| (first + row * columns + column) as u32;
                self.add_triangle([at(row - 1, column - 1), at(row, column - 1), at(row, column)]);
                self.add_triangle([at(row - 1, column - 1), at(row, column), at(row - 1, column)]);
            }
        }
        self.end_face(Finish::Skin);
    }

    /// Each face's triangles, and its finish.
    pub fn face_ranges(&self) -> impl Iterator<Item = (Range<usize>, Finish)> + '_ {
        let starts = std::iter::once(0).chain(self.faces.iter().map(|face| face.end));
        starts.zip(&self.faces).map(|(start, face)| (start as usize..face.end as usize, face.finish))
    }

    /// The indices of a triangle's points.
    #[inline]
    pub fn point_indices(&self, triangle: usize) -> [u32; 3] {
        let [a, b, c] = self.triangles[triangle];
        [self.corners[a as usize].point, self.corners[b as usize].point, self.corners[c as usize].point]
    }

    #[inline]
    pub fn triangle(&self, triangle: usize) -> [DVec3; 3] {
        let [a, b, c] = self.point_indices(triangle);
        [self.points[a as usize], self.points[b as usize], self.points[c as usize]]
    }

    pub fn each_triangle(&self) -> impl Iterator<Item = [DVec3; 3]> + '_ {
        (0..self.triangles.len()).map(|triangle| self.triangle(triangle))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.points.iter().copied())
    }

    pub fn volume(&self) -> f64 {
        self.each_triangle().map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0
    }

    pub fn area(&self) -> f64 {
        self.each_triangle().map(|[a, b, c]| (b - a).cross(c - a).length()).sum::<f64>() / 2.0
    }

    /// Moves the mesh by a transform that does not mirror it.
    pub fn transformed(mut self, transform: &DAffine3) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        self.points.iter_mut().for_each(|point| *point = transform.transform_point3(*point));
        self.corners.iter_mut().for_each(|corner| corner.normal = (for_normals * corner.normal).normalize_or_zero());
        self
    }
}
