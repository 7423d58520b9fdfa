//! A plain depth buffer of the solids that are painted. It shares no code with the painter.

use cutaway_core::{Detail, Mesh, Stretch, camera};
use cutaway_model::{Geometry, Pose};
use cutaway_render::card::Card;
use glam::{DAffine3, DVec2, DVec3};

/// No part is at this pixel.
pub const NOTHING: u32 = u32::MAX;

/// One pixel for each of the card's.
pub struct DepthBuffer {
    pub width: usize,
    pub height: usize,
    /// The index in the pose of the nearest opaque part, and its depth.
    pub opaque: Vec<(u32, f32)>,
    /// The same for glass that is in front of that; empty if there is no glass.
    pub glass: Vec<(u32, f32)>,
}

impl DepthBuffer {
    pub fn new(card: &Card, pose: &Pose) -> Self {
        let (width, height, figure) = (card.size.x as usize, card.size.y as usize, &card.scene.figure);
        let blank = || vec![(NOTHING, f32::MIN); width * height];
        let mut buffer = Self { width, height, opaque: blank(), glass: Vec::new() };
        let camera = DAffine3::from_mat3_translation(camera::view(card.scale), card.origin.extend(0.0));
        for (index, posed) in pose.parts.iter().enumerate().filter(|(_, posed)| posed.shown) {
            let is_glass = figure.materials[posed.material as usize].is_glass();
            if is_glass && buffer.glass.is_empty() {
                buffer.glass = blank();
            }
            let pixels = if is_glass { &mut buffer.glass } else { &mut buffer.opaque };
            let mut draw = |mesh: &Mesh, frame: DAffine3| {
                let points: Vec<DVec3> = mesh.points.iter().map(|point| frame.transform_point3(*point)).collect();
                (0..mesh.triangles.len()).for_each(|triangle| {
                    fill(pixels, width, mesh.point_indices(triangle).map(|point| points[point as usize]), index as u32)
                });
            };
            match &figure.parts[posed.key.part as usize].geometry {
                Geometry::Rigid { form, frame } => draw(
                    &card.scene.meshes[*form as usize],
                    camera * figure.forms[*form as usize].painted_frame(frame, &posed.frame),
                ),
                Geometry::Flexible { link, .. } => {
                    draw(&link.mesh(&posed.points, Stretch::Whole, Detail::plain(figure.link_tolerance())), camera)
                }
            }
        }
        buffer
            .glass
            .iter_mut()
            .zip(&buffer.opaque)
            .filter(|(glass, opaque)| glass.1 < opaque.1)
            .for_each(|(glass, _)| glass.0 = NOTHING);
        buffer
    }

    /// The parts that are seen at a pixel: the opaque one, and glass in front of it.
    pub fn parts_at(&self, pixel: usize) -> impl Iterator<Item = u32> {
        [Some(self.opaque[pixel].0), self.glass.get(pixel).map(|glass| glass.0)]
            .into_iter()
            .flatten()
            .filter(|part| *part != NOTHING)
    }

    /// The pixels whose middles are in a box.
    pub fn pixels(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> + use<> {
        let range = |low: f64, high: f64, size: usize| {
            (low - 0.5).ceil().max(0.0) as usize..((high + 0.5).floor().max(0.0) as usize).min(size)
        };
        let (columns, width) = (range(min.x, max.x, self.width), self.width);
        range(min.y, max.y, self.height).flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The parts that are seen on the pixels that come within `reach` of a point.
    pub fn parts_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> {
        self.pixels(point - reach - 0.5, point + reach + 0.5).flat_map(|pixel| self.parts_at(pixel))
    }

    /// The point of the world that is seen at a pixel.
    pub fn point_at(&self, card: &Card, pixel: usize) -> DVec3 {
        let at = DVec2::new((pixel % self.width) as f64, (pixel / self.width) as f64) + 0.5 - card.origin;
        camera::view(card.scale).inverse()
            * at.extend(if self.opaque[pixel].0 == NOTHING { 0.0 } else { self.opaque[pixel].1.into() })
    }
}

/// Draws a triangle of (right, down, near) points row by row, if it faces the reader.
fn fill(pixels: &mut [(u32, f32)], width: usize, [a, b, c]: [DVec3; 3], part: u32) {
    let normal = (b - a).cross(c - a);
    if normal.z > -1e-12 {
        return;
    }
    let (top, bottom) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
    for row in (top - 0.5).ceil().max(0.0) as usize..((bottom - 0.5).ceil().max(0.0) as usize).min(pixels.len() / width)
    {
        let y = row as f64 + 0.5;
        let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| if from.y < to.y { (from, to) } else { (to, from) });
        let crossings = edges
            .into_iter()
            .filter(|(high, low)| high.y <= y && y < low.y)
            .map(|(high, low)| high.x + (low.x - high.x) * (y - high.y) / (low.y - high.y));
        let (left, right) = crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
        for column in (left - 0.5).ceil().max(0.0) as usize..((right - 0.5).ceil().max(0.0) as usize).min(width) {
            let depth = (a.z - (normal.x * (column as f64 + 0.5 - a.x) + normal.y * (y - a.y)) / normal.z) as f32;
            if depth > pixels[row * width + column].1 {
                pixels[row * width + column] = (part, depth);
            }
        }
    }
}
