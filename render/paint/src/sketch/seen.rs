//! One part in one pose, in pixels. It is kept until the part or the camera moves.

use super::pixels::PixelBox;
use super::wire::Wire;
use crate::layering::PosedMesh;
use crate::{Ink, sprite};
use cutaway_core::{Camera, Finish};
use cutaway_model::Tick;
use glam::{DAffine3, DVec3, Vec2, Vec3};

/// What a pixel of a part shows, after the five bands of tone. The deck is the top of the plate.
pub const RECESS: u32 = 5;
pub const CUT: u32 = 6;
pub const DECK: u32 = 7;
pub const SHADES: u32 = 8;

/// How the world meets the pixels.
#[derive(Clone, PartialEq)]
pub struct Eye {
    pub camera: Camera,
    /// To (right, down, near).
    pub to_pixels: DAffine3,
    /// Pixels to each of the picture's.
    pub zoom: f64,
    /// The plate, and the height of its top in the world.
    pub plate: Option<(u32, f64)>,
    /// Nothing outside it is seen.
    pub window: PixelBox,
}

pub enum Shade {
    Even(u32),
    /// The band at each corner, which is its whole part.
    Graded([f32; 3]),
}

pub struct Triangle {
    pub points: [u32; 3],
    pub shade: Shade,
}

pub struct Seen {
    pub part: PosedMesh,
    pub points: Vec<Vec3>,
    /// Those that face the reader.
    pub triangles: Vec<Triangle>,
    /// In the order of drawing.
    pub edges: Vec<(Ink, [Vec3; 2])>,
    pub area: PixelBox,
    /// The edges of its shadow on the plate.
    pub shadow: Vec<[Vec2; 2]>,
    pub shadow_area: PixelBox,
    /// Where the origin of its own frame is, from which its hatching is ruled.
    pub origin: Vec2,
}

/// Lines and their smoothing reach this far beyond a part.
const FRINGE: i32 = 4;

impl Seen {
    pub fn new(part: PosedMesh, eye: &Eye) -> Self {
        let wire = Wire::of(&part.body);
        let frame = eye.to_pixels * part.frame;
        let (turn, shift) = (frame.matrix3.as_mat3(), frame.translation.as_vec3());
        let points = Vec::from_iter(wire.points.iter().map(|point| turn * *point + shift));
        let area = box_round(points.iter().map(|point| point.truncate()));

        // A direction of the world, for its product with the solid's own normals.
        let to_own = part.frame.matrix3.inverse();
        let near = (to_own * eye.camera.near()).as_vec3();
        let (origin, area) = (shift.truncate(), area.grown(FRINGE));
        let (triangles, edges, shadow, shadow_area) = Default::default();
        let mut seen = Self { part, points, triangles, edges, area, shadow, shadow_area, origin };
        if area.meets(eye.window) {
            let faces =
                Vec::from_iter(Wire::of(&seen.part.body).facets.iter().map(|facet| facet.normal.dot(near) > 1e-4));
            seen.triangles = seen.facing_triangles(eye);
            seen.edges = seen.drawn_edges(&faces, &frame, eye);
        }
        if let Some((_, level)) = eye.plate.filter(|(plate, _)| seen.part.solid && *plate != seen.part.key.part) {
            seen.shadow = seen.shadow_at(level, eye);
            seen.shadow_area = box_round(seen.shadow.iter().flatten().copied()).grown(1);
        }
        seen
    }

    fn facing_triangles(&self, eye: &Eye) -> Vec<Triangle> {
        let (wire, form, frame) = (Wire::of(&self.part.body), &self.part.body.form, &self.part.frame);
        // A tone is linear in the normal. Doubled and raised by a half, its whole part is its band.
        let band = |normal: DVec3| 2.0 * sprite::tone(normal, form, &eye.camera) + 0.5;
        let (base, for_normals) = (band(DVec3::ZERO), frame.matrix3.inverse().transpose());
        let light = DVec3::from(DVec3::AXES.map(|axis| band(axis) - base));
        let own_light = (for_normals.transpose() * light).as_vec3();
        let is_stretched = (frame.matrix3.determinant() - 1.0).abs() > 1e-6;
        let band_at = |corner: u32| {
            let normal = wire.normals[corner as usize];
            let length = if is_stretched { (for_normals * normal.as_dvec3()).length() as f32 } else { 1.0 };
            (base as f32 + own_light.dot(normal) / length).clamp(-8.0, 12.0)
        };
        let deck = eye.plate.filter(|(plate, _)| *plate == self.part.key.part).map(|(_, level)| level);
        let is_on_deck = |points: [u32; 3], level: f64| {
            let height = |point: u32| frame.transform_point3(wire.points[point as usize].as_dvec3()).z;
            points.iter().all(|point| (height(*point) - level).abs() < 0.02)
        };

        let mut triangles = Vec::with_capacity(wire.facets.len() / 2);
        for facet in &wire.facets {
            let [a, b, c] = facet.points.map(|point| self.points[point as usize].truncate());
            if (b - a).perp_dot(c - a) <= 1e-6 {
                continue;
            }
            let shade = match facet.finish {
                Finish::Recess => Shade::Even(RECESS),
                Finish::Cut => Shade::Even(CUT),
                Finish::Skin if deck.is_some_and(|level| is_on_deck(facet.points, level)) => Shade::Even(DECK),
                Finish::Skin => {
                    let bands = facet.corners.map(band_at);
                    let [first, second, third] = bands.map(whole_band);
                    if first == second && first == third { Shade::Even(first) } else { Shade::Graded(bands) }
                }
            };
            triangles.push(Triangle { points: facet.points, shade });
        }
        triangles
    }

    fn drawn_edges(&self, faces: &[bool], frame: &DAffine3, eye: &Eye) -> Vec<(Ink, [Vec3; 2])> {
        let (wire, form) = (Wire::of(&self.part.body), &self.part.body.form);
        let across = self.area.size()[0].max(self.area.size()[1]) as f64 - f64::from(2 * FRINGE + 1);
        let is_fine = across < sprite::SMALL * eye.zoom || form.flat || self.part.glass;
        let outline = if is_fine { Ink::Fine } else { Ink::Silhouette };

        let tick = |tick: &Tick| {
            let band = sprite::band(self.part.frame.matrix3 * tick.normal, &eye.camera);
            (Ink::Tick(band), tick.ends.map(|end| frame.transform_point3(end).as_vec3()))
        };
        let (_, ticks) = form.marks_under(self.part.frame.matrix3);
        let (mut edges, mut outlines) = (Vec::from_iter(ticks.iter().map(tick)), Vec::new());
        for edge in &wire.edges {
            let ends = || edge.ends.map(|point| self.points[point as usize]);
            let is_cut = || edge.sides.iter().any(|side| wire.facets[*side as usize].finish == Finish::Cut);
            match edge.sides.map(|side| faces[side as usize]) {
                [first, second] if first != second => outlines.push((outline, ends())),
                [true, _] if edge.is_sharp => edges.push((if is_cut() { Ink::CutEdge } else { Ink::Crease }, ends())),
                [false, _] if edge.is_sharp && self.part.glass => edges.push((Ink::Far, ends())),
                _ => {}
            }
        }
        edges.append(&mut outlines);
        edges
    }

    fn shadow_at(&self, level: f64, eye: &Eye) -> Vec<[Vec2; 2]> {
        let (wire, frame) = (Wire::of(&self.part.body), &self.part.frame);
        let (rise, lift) = (frame.matrix3.row(2).as_vec3(), (frame.translation.z - level) as f32);
        let height = |point: u32| rise.dot(wire.points[point as usize]) + lift;
        if (0..wire.points.len() as u32).all(|point| height(point) < 0.1) {
            return Vec::new();
        }
        let (up, per_unit) = ((frame.matrix3.inverse() * DVec3::Z).as_vec3(), eye.to_pixels.matrix3.z_axis.y as f32);
        let dropped = |point: u32| self.points[point as usize].truncate() - Vec2::Y * (height(point) * per_unit);
        let faces_up = Vec::from_iter(wire.facets.iter().map(|facet| facet.normal.dot(up) > 1e-3));
        let rim = wire.edges.iter().filter_map(|edge| match edge.sides.map(|side| faces_up[side as usize]) {
            [true, false] => Some(edge.ends.map(dropped)),
            [false, true] => Some([edge.ends[1], edge.ends[0]].map(dropped)),
            _ => None,
        });
        rim.collect()
    }

    /// How near the reader it is at a point, whatever hides it.
    pub fn depth_at(&self, at: Vec2) -> Option<f32> {
        let depths = self.triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.points.map(|point| self.points[point as usize]);
            let [from_a, from_b, from_c] = [a, b, c].map(|corner| corner.truncate() - at);
            let weights = Vec3::new(from_b.perp_dot(from_c), from_c.perp_dot(from_a), from_a.perp_dot(from_b));
            weights.cmpge(Vec3::ZERO).all().then(|| weights.dot(Vec3::new(a.z, b.z, c.z)) / weights.element_sum())
        });
        depths.reduce(f32::max)
    }
}

/// Where each band of tone gives way to the next.
pub const BAND_EDGES: [f32; 4] = [1.0, 2.0, 3.0, 4.0];

#[inline(always)]
pub fn whole_band(band: f32) -> u32 {
    BAND_EDGES.iter().map(|edge| u32::from(band > *edge)).sum()
}

fn box_round(points: impl Iterator<Item = Vec2>) -> PixelBox {
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    for point in points {
        min = Vec2::select(point.cmplt(min), point, min);
        max = Vec2::select(point.cmpgt(max), point, max);
    }
    if min.x > max.x { PixelBox::default() } else { PixelBox::round(min, max + 1.0) }
}
