//! A piece of a solid's surface that faces the reader and does not overlap itself in the picture.
//! Its outline and its tone bands are traced on the true normals, so they do not follow the facets.

use crate::edged_mesh::EdgedMesh;
use crate::slabs::Slabs;
use crate::{Ink, Projection, Region, chain};
use cutaway_core::Finish;
use glam::{DVec2, DVec3};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// A corner of the mesh, as the camera sees it.
#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Right, down, near.
    pub at: DVec3,
    /// From 0, the tone of a top, to 2, that of a right side.
    pub tone: f64,
    /// Above 0 where the surface looks at the reader.
    pub facing: f64,
}

/// A mesh, with its corners as the camera sees them.
pub struct SeenMesh<'a> {
    pub body: &'a EdgedMesh,
    pub vertices: Vec<Vertex>,
    pub projection: &'a Rc<Projection>,
}

/// The part of a triangle that faces the reader.
#[derive(Clone, Copy, Default)]
pub struct Facet {
    vertices: [Vertex; 4],
    count: u8,
    /// A bit for each edge that is on the border of the patch.
    border: u8,
}

pub struct Patch {
    pub facets: Vec<Facet>,
    pub finish: Finish,
    pub projection: Rc<Projection>,
    pub slabs: Slabs,
    /// If it is flat: its depth is `x * plane.x + y * plane.y + plane.z`.
    pub plane: Option<DVec3>,
    /// The lowest and the highest tone.
    pub tones: [f64; 2],
    /// Its drawn edges, each with the patch on its left. Those that are `Far` show only through glass.
    pub lines: Vec<(Ink, [DVec3; 2])>,
    outline: OnceCell<Region>,
    facet_slabs: OnceCell<Vec<Slabs>>,
}

/// Where a quantity that is `values` at the two ends passes 0. Both facets of an edge get the same bits.
fn crossing(ends: [Vertex; 2], values: [f64; 2]) -> Vertex {
    let (first, second) = if values[0] > 0.0 { (0, 1) } else { (1, 0) };
    let share = values[first] / (values[first] - values[second]);
    let (from, to) = (ends[first], ends[second]);
    Vertex {
        at: from.at + (to.at - from.at) * share,
        tone: from.tone + (to.tone - from.tone) * share,
        facing: from.facing + (to.facing - from.facing) * share,
    }
}

/// The part of an edge on which a quantity that is `values` at its ends is above 0.
#[inline(always)]
fn above(ends: [Vertex; 2], values: [f64; 2]) -> Option<[Vertex; 2]> {
    match values.map(|value| value > 0.0) {
        [true, true] => Some(ends),
        [true, false] => Some([ends[0], crossing(ends, values)]),
        [false, true] => Some([crossing(ends, values), ends[1]]),
        [false, false] => None,
    }
}

impl Facet {
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..usize::from(self.count)]
    }

    fn push(&mut self, vertex: Vertex, starts_border: bool) {
        self.vertices[usize::from(self.count)] = vertex;
        self.border |= u8::from(starts_border) << self.count;
        self.count += 1;
    }

    /// The plane of its depth, as in [`Patch::plane`]; `None` if it is seen edge on or from behind.
    pub fn plane(&self) -> Option<DVec3> {
        let [a, b, c, last] = [0, 1, 2, usize::from(self.count) - 1].map(|k| self.vertices[k].at);
        let normal = (c - a).cross(last - b);
        (normal.z > 1e-7).then(|| DVec3::new(-normal.x, -normal.y, normal.dot(a)) / normal.z)
    }
}

pub fn depth_on(plane: DVec3, point: DVec2) -> f64 {
    plane.dot(point.extend(1.0))
}

impl Patch {
    /// The patch of some triangles of one face, if any of them faces the reader. `normal` is the
    /// face's, in the camera's frame, if it is flat.
    pub fn new(
        SeenMesh { body, vertices, projection }: &SeenMesh,
        triangles: Range<usize>,
        finish: Finish,
        normal: Option<DVec3>,
    ) -> Option<Self> {
        let corners_of = |triangle: usize| {
            let [a, b, c] = body.mesh.triangles[triangle];
            [&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]]
        };
        let shows = |triangle: &usize| corners_of(*triangle).iter().any(|corner| corner.facing > 0.0);
        let count = Some(triangles.clone().filter(shows).count()).filter(|count| *count > 0)?;
        let (mut facets, mut lines) = (Vec::with_capacity(count), Vec::new());
        for triangle in triangles.clone().filter(shows) {
            let (corners, mut facet) = (corners_of(triangle), Facet::default());
            let mut contour = [None; 2];
            for (edge, across) in body.across[triangle].iter().enumerate() {
                let border = across.sharp || !triangles.contains(&(across.triangle as usize));
                if !border && corners[edge].facing > 0.0 && corners[(edge + 1) % 3].facing > 0.0 {
                    facet.push(*corners[edge], false);
                    continue;
                }
                let ends = [*corners[edge], *corners[(edge + 1) % 3]];
                let Some(front) = above(ends, ends.map(|end| end.facing)) else { continue };
                facet.push(front[0], border);
                if ends[0].facing <= 0.0 {
                    contour[1] = Some(front[0].at);
                } else if ends[1].facing <= 0.0 {
                    contour[0] = Some(front[1].at);
                    facet.push(front[1], true);
                }
                if border && across.triangle != u32::MAX {
                    // Seen from the other side, the same stretch of the edge may face away.
                    let beyond =
                        [0, 1].map(|end| Vertex { tone: vertices[across.corners[end] as usize].facing, ..ends[end] });
                    let shared = above(beyond, ends.map(|end| end.facing)).unwrap_or(beyond);
                    let (is_cut, beside_cut) = (finish == Finish::Cut, body.cut[across.triangle as usize]);
                    let owns = if is_cut == beside_cut { triangle < across.triangle as usize } else { is_cut };
                    let crease = above(shared, shared.map(|end| end.tone)).filter(|_| across.sharp && owns);
                    let outline = above(shared, shared.map(|end| -end.tone));
                    lines.extend(
                        crease.map(|ends| (if is_cut { Ink::CutEdge } else { Ink::Crease }, ends.map(|end| end.at))),
                    );
                    lines.extend(outline.map(|ends| (Ink::Silhouette, ends.map(|end| end.at))));
                }
            }
            if let [Some(from), Some(to)] = contour {
                // Where the surface curves towards the line of sight, as inside a tight bend, the solid hides the contour.
                let outwards = (corners[1].at - corners[0].at).cross(corners[2].at - corners[0].at).truncate();
                let is_hollow = !body.mesh.convex && (to - from).truncate().perp_dot(outwards) > 0.0;
                lines.push((if is_hollow { Ink::Far } else { Ink::Silhouette }, [from, to]));
            }
            facets.push(facet);
        }
        let first = facets.first()?.vertices[0].at;
        let all = || facets.iter().flat_map(Facet::vertices);
        Some(Self {
            slabs: Slabs::of(all().map(|vertex| vertex.at), projection),
            projection: Rc::clone(projection),
            tones: all()
                .fold([f64::MAX, f64::MIN], |[low, high], vertex| [low.min(vertex.tone), high.max(vertex.tone)]),
            plane: normal
                .filter(|normal| normal.z > 1e-3)
                .map(|normal| DVec3::new(-normal.x, -normal.y, normal.dot(first)) / normal.z),
            facets,
            finish,
            lines,
            outline: OnceCell::new(),
            facet_slabs: OnceCell::new(),
        })
    }

    pub fn outline(&self) -> &Region {
        self.outline.get_or_init(|| self.region_where(|_| 1.0))
    }

    pub fn facet_slabs(&self) -> &[Slabs] {
        self.facet_slabs.get_or_init(|| {
            self.facets
                .iter()
                .map(|facet| Slabs::of(facet.vertices().iter().map(|vertex| vertex.at), &self.projection))
                .collect()
        })
    }

    /// The part of the patch on which `level` is above 0.
    pub fn region_where(&self, level: impl Fn(&Vertex) -> f64) -> Region {
        let mut edges = Vec::new();
        self.trace(level, &mut edges);
        chain::contours(&edges)
    }

    /// Adds the edges of the part on which `level` is above 0.
    pub fn trace(&self, level: impl Fn(&Vertex) -> f64, edges: &mut Vec<[DVec2; 2]>) {
        for facet in &self.facets {
            let vertices = facet.vertices();
            let mut levels = [0.0; 4];
            vertices.iter().zip(&mut levels).for_each(|(vertex, value)| *value = level(vertex));
            let inside = levels[..vertices.len()].iter().filter(|value| **value > 0.0).count();
            if inside == 0 || inside == vertices.len() && facet.border == 0 {
                continue;
            }
            // The band leaves the facet's rim at one place and joins it again at the next.
            let (mut left, mut first_join) = (None, None);
            for edge in 0..vertices.len() {
                let next = (edge + 1) % vertices.len();
                let Some(kept) = above([vertices[edge], vertices[next]], [levels[edge], levels[next]]) else {
                    continue;
                };
                let kept = kept.map(|vertex| vertex.at.truncate());
                if facet.border >> edge & 1 == 1 {
                    edges.push(kept);
                }
                if levels[next] <= 0.0 {
                    left = Some(kept[1]);
                } else if levels[edge] <= 0.0 {
                    match left.take() {
                        Some(left) => edges.push([left, kept[0]]),
                        None => first_join = Some(kept[0]),
                    }
                }
            }
            edges.extend(left.zip(first_join).map(|(left, join)| [left, join]));
        }
    }
}
