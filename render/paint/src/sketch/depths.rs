//! The depth buffer.

use super::pixels::PixelBox;
use super::seen::{Seen, Shade, whole_band};
use glam::Vec3;

pub const FAR: f32 = -1e30;

/// For each pixel of `sheet`: how near the reader it is, and a tag that says what is there. That is 0 for nothing.
#[derive(Clone, Default)]
pub struct Depths {
    pub sheet: PixelBox,
    pub depths: Vec<f32>,
    pub tags: Vec<u32>,
}

/// The first pixel whose middle is at or after a coordinate.
#[inline(always)]
pub fn first_pixel(coordinate: f32) -> i32 {
    (coordinate - 0.5).ceil() as i32
}

impl Depths {
    pub fn new(sheet: PixelBox) -> Self {
        Self { sheet, depths: vec![FAR; sheet.area()], tags: vec![0; sheet.area()] }
    }

    /// Makes it an empty buffer for another box.
    pub fn reset(&mut self, sheet: PixelBox) {
        self.sheet = sheet;
        self.depths.clear();
        self.depths.resize(sheet.area(), FAR);
        self.tags.resize(sheet.area(), 0);
    }

    /// Makes `area` as it is in `backdrop`, or else empty.
    pub fn restore(&mut self, area: PixelBox, backdrop: Option<&Self>) {
        for (_, row) in self.sheet.rows(area) {
            let (depths, tags) = (&mut self.depths[row.clone()], &mut self.tags[row.clone()]);
            match backdrop {
                Some(backdrop) => {
                    depths.copy_from_slice(&backdrop.depths[row.clone()]);
                    tags.copy_from_slice(&backdrop.tags[row]);
                }
                None => {
                    depths.fill(FAR);
                    tags.fill(0);
                }
            }
        }
    }

    #[inline(always)]
    pub fn depth(&self, x: i32, y: i32) -> f32 {
        if self.sheet.holds(x, y) { self.depths[self.sheet.index(x, y)] } else { FAR }
    }

    /// Draws what there is of a part in `area`. Its tags are `tag` and the shades after it.
    pub fn fill(&mut self, seen: &Seen, tag: u32, area: PixelBox) {
        for triangle in &seen.triangles {
            let corners = triangle.points.map(|point| seen.points[point as usize]);
            match triangle.shade {
                Shade::Even(shade) => self.triangle(corners, area, [0.0; 3], |_| tag + shade),
                Shade::Graded(bands) => self.triangle(corners, area, bands, |band| tag + whole_band(band)),
            }
        }
    }

    /// `tag_of` is given what lies between the `values` at the corners.
    #[inline(always)]
    fn triangle(&mut self, [a, b, c]: [Vec3; 3], area: PixelBox, values: [f32; 3], tag_of: impl Fn(f32) -> u32) {
        let in_order = |first: Vec3, second: Vec3| if first.y > second.y { (second, first) } else { (first, second) };
        let (top, middle) = in_order(a, b);
        let (middle, bottom) = in_order(middle, c);
        let (top, middle) = in_order(top, middle);
        let (first, last) = (first_pixel(top.y).max(area.top), first_pixel(bottom.y).min(area.bottom));
        let [left, right] = [area.left, area.right].map(|edge| edge as f32);
        let is_aside = (a.x < left && b.x < left && c.x < left) || (a.x > right && b.x > right && c.x > right);
        if first >= last || is_aside {
            return;
        }

        let (along, across) = (b - a, c - a);
        let per_area = 1.0 / (along.x * across.y - along.y * across.x);
        let slopes = |to_b: f32, to_c: f32| {
            [(to_b * across.y - to_c * along.y) * per_area, (to_c * along.x - to_b * across.x) * per_area]
        };
        let (depth_slopes, value_slopes) =
            (slopes(along.z, across.z), slopes(values[1] - values[0], values[2] - values[0]));
        let run = |from: Vec3, to: Vec3| (to.x - from.x) / (to.y - from.y);
        let (long, upper, lower) = (run(top, bottom), run(top, middle), run(middle, bottom));
        for row in first..last {
            let y = row as f32 + 0.5;
            let one = top.x + (y - top.y) * long;
            let other = if y < middle.y { top.x + (y - top.y) * upper } else { middle.x + (y - middle.y) * lower };
            let (from, to) = if one < other { (one, other) } else { (other, one) };
            let (start, end) = (first_pixel(from).max(area.left), first_pixel(to).min(area.right));
            if start >= end {
                continue;
            }
            let (dx, dy) = (start as f32 + 0.5 - a.x, y - a.y);
            let depth = a.z + depth_slopes[0] * dx + depth_slopes[1] * dy;
            let value = values[0] + value_slopes[0] * dx + value_slopes[1] * dy;
            let place = self.sheet.index(start, row);
            let span = place..place + (end - start) as usize;
            let (depths, tags) = (&mut self.depths[span.clone()], &mut self.tags[span]);
            for step in 0..depths.len().min(tags.len()) {
                let run = step as i32 as f32;
                let (depth, tag) = (depth + depth_slopes[0] * run, tag_of(value + value_slopes[0] * run));
                // No branch, so that four pixels are done at once.
                let nearer = 0u32.wrapping_sub(u32::from(depth > depths[step]));
                depths[step] = f32::from_bits(depth.to_bits() & nearer | depths[step].to_bits() & !nearer);
                tags[step] = tag & nearer | tags[step] & !nearer;
            }
        }
    }
}
