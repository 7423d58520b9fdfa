//! A plain depth buffer of the solids that are painted. It shares no code with the painter.

use cutaway_core::{Bounds, Detail, Mesh, Stretch};
use cutaway_model::{Geometry, Pose, Posed};
use cutaway_render::card::{Card, Rect};
use glam::{DAffine3, DVec2, DVec3};
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::Range;

/// No part is at this pixel.
pub const NOTHING: u32 = u32::MAX;

/// One pixel for each of the card's.
pub struct DepthBuffer {
    pub width: usize,
    pub height: usize,
    /// All that is seen of a close-up.
    window: Option<Rect>,
    /// The index in the pose of the nearest opaque part, and its depth.
    pub opaque: Vec<(u32, f32)>,
    /// The same for glass that is in front of that; empty if there is no glass.
    pub glass: Vec<(u32, f32)>,
}

impl DepthBuffer {
    pub fn blank(card: &Card) -> Self {
        let (width, height) = (card.size.x as usize, card.size.y as usize);
        Self {
            width,
            height,
            window: card.window(),
            opaque: vec![(NOTHING, f32::MIN); width * height],
            glass: Vec::new(),
        }
    }

    pub fn new(card: &Card, pose: &Pose) -> Self {
        let mut buffer = Self::blank(card);
        buffer.update(card, None, pose);
        buffer
    }

    /// Goes from the pose `before` to another, and returns the area in which anything may have changed.
    pub fn update(&mut self, card: &Card, before: Option<&Pose>, pose: &Pose) -> Rect {
        let (figure, meshes) = (&card.scene.figure, &card.scene.meshes);
        let camera = DAffine3::from_mat3_translation(card.camera.view(card.scale), card.origin.extend(0.0));
        let is_glass = |posed: &Posed| figure.materials[posed.material as usize].is_glass();
        // A part's mesh, and its points as (right, down, near).
        let solid = |posed: &Posed| {
            let (mesh, frame) = match &figure.parts[posed.key.part as usize].geometry {
                Geometry::Rigid { form, frame } => (
                    Cow::Borrowed(&meshes[*form as usize]),
                    camera * figure.forms[*form as usize].painted_frame(frame, &posed.frame),
                ),
                Geometry::Flexible { link, .. } => (
                    Cow::<Mesh>::Owned(posed.link(link).mesh(
                        &posed.points,
                        Stretch::Whole,
                        Detail::plain(figure.link_tolerance()),
                    )),
                    camera,
                ),
            };
            let points = Vec::from_iter(mesh.points.iter().map(|point| frame.transform_point3(*point)));
            let bounds = Bounds::of(points.iter().copied());
            (mesh, points, Rect { min: bounds.min.truncate(), max: bounds.max.truncate() })
        };
        let changed = |own: &'_ Pose, other: Option<&Pose>| {
            let differs = |(index, posed): &(usize, &Posed)| {
                posed.shown && other.and_then(|other| other.parts.get(*index)) != Some(posed)
            };
            own.parts.iter().enumerate().filter(differs).map(|(_, posed)| solid(posed).2).fold(Rect::EMPTY, Rect::union)
        };
        let area =
            before.map_or(Rect::EMPTY, |before| changed(before, Some(pose))).union(changed(pose, before)).grown(1.0);
        let Some([columns, rows]) = self.ranges(area) else { return area };
        if self.glass.is_empty() && pose.shown().any(is_glass) {
            self.glass = vec![(NOTHING, f32::MIN); self.opaque.len()];
        }
        let solids: Vec<_> = (pose.parts.par_iter().enumerate().filter(|(_, posed)| posed.shown))
            .map(|(index, posed)| (index as u32, is_glass(posed), solid(posed)))
            .filter(|(.., (_, _, rect))| rect.overlaps(area))
            .collect();
        let width = self.width;
        for (pixels, glass) in
            [(&mut self.opaque, false), (&mut self.glass, true)].into_iter().filter(|(pixels, _)| !pixels.is_empty())
        {
            pixels[rows.start * width..rows.end * width]
                .chunks_mut(width)
                .for_each(|row| row[columns.clone()].fill((NOTHING, f32::MIN)));
            for (index, _, (mesh, points, _)) in solids.iter().filter(|solid| solid.1 == glass) {
                for triangle in 0..mesh.triangles.len() {
                    fill(
                        pixels,
                        width,
                        [&columns, &rows],
                        mesh.point_indices(triangle).map(|point| points[point as usize]),
                        *index,
                    );
                }
            }
        }
        for pixel in self.pixels(area.min, area.max).take(self.glass.len()) {
            if self.glass[pixel].1 < self.opaque[pixel].1 {
                self.glass[pixel].0 = NOTHING;
            }
        }
        area
    }

    /// The columns and the rows whose middles are in an area, if there are any.
    pub fn ranges(&self, Rect { min, max }: Rect) -> Option<[Range<usize>; 2]> {
        let (min, max) = self.window.map_or((min, max), |window| (min.max(window.min), max.min(window.max)));
        let range = |low: f64, high: f64, size: usize| {
            (low - 0.5).ceil().max(0.0) as usize..((high + 0.5).floor().max(0.0) as usize).min(size)
        };
        Some([range(min.x, max.x, self.width), range(min.y, max.y, self.height)])
            .filter(|ranges| !ranges.iter().any(Range::is_empty))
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
        let ([columns, rows], width) = (self.ranges(Rect { min, max }).unwrap_or_default(), self.width);
        rows.flat_map(move |row| row * width + columns.start..row * width + columns.end)
    }

    /// The parts that are seen on the pixels that come within `reach` of a point.
    pub fn parts_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> {
        self.pixels(point - reach - 0.5, point + reach + 0.5).flat_map(|pixel| self.parts_at(pixel))
    }

    /// The point of the world that is seen at a pixel.
    pub fn point_at(&self, card: &Card, pixel: usize) -> DVec3 {
        let at = DVec2::new((pixel % self.width) as f64, (pixel / self.width) as f64) + 0.5 - card.origin;
        card.camera.view(card.scale).inverse()
            * at.extend(if self.opaque[pixel].0 == NOTHING { 0.0 } else { self.opaque[pixel].1.into() })
    }
}

/// Draws a triangle of (right, down, near) points row by row, if it faces the reader.
fn fill(
    pixels: &mut [(u32, f32)],
    width: usize,
    [columns, rows]: [&Range<usize>; 2],
    [a, b, c]: [DVec3; 3],
    part: u32,
) {
    let normal = (b - a).cross(c - a);
    if normal.z > -1e-12 {
        return;
    }
    let (top, bottom) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
    let within = |low: f64, high: f64, range: &Range<usize>| {
        ((low - 0.5).ceil() as usize).max(range.start)..((high - 0.5).ceil() as usize).min(range.end)
    };
    let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| if from.y < to.y { (from, to) } else { (to, from) });
    let slope = -normal.truncate() / normal.z;
    for row in within(top, bottom, rows) {
        let y = row as f64 + 0.5;
        let crossings = edges
            .into_iter()
            .filter(|(high, low)| high.y <= y && y < low.y)
            .map(|(high, low)| high.x + (low.x - high.x) * (y - high.y) / (low.y - high.y));
        let (left, right) = crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
        for column in within(left, right, columns) {
            let depth = (a.z + slope.x * (column as f64 + 0.5 - a.x) + slope.y * (y - a.y)) as f32;
            if depth > pixels[row * width + column].1 {
                pixels[row * width + column] = (part, depth);
            }
        }
    }
}
