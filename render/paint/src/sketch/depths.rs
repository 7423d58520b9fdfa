//! The depth buffer.

use super::pixels::PixelBox;
use super::seen::{BAND_EDGES, Seen, Shade};
use bytemuck::cast;
use glam::Vec3;
use wide::{f32x4, u32x4};

pub const FAR: f32 = -1e30;
/// Pixels are filled so many at a time, and a buffer has as many to spare.
pub const LANES: usize = 4;
pub const STEPS: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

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
        Self { sheet, depths: vec![FAR; sheet.area() + LANES], tags: vec![0; sheet.area() + LANES] }
    }

    /// Makes it an empty buffer for another box.
    pub fn reset(&mut self, sheet: PixelBox) {
        self.sheet = sheet;
        self.depths.clear();
        self.depths.resize(sheet.area() + LANES, FAR);
        self.tags.resize(sheet.area() + LANES, 0);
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
                Shade::Even(shade) => self.triangle(corners, area, [0.0; 3], |_| u32x4::splat(tag + shade)),
                Shade::Graded(bands) => self.triangle(corners, area, bands, |band| {
                    // As `whole_band`: a lane that passes a comparison holds minus one.
                    let passed = BAND_EDGES.map(|edge| cast::<_, u32x4>(band.simd_gt(f32x4::splat(edge))));
                    passed.into_iter().fold(u32x4::splat(tag), |tag, passed| tag - passed)
                }),
            }
        }
    }

    /// `tags_of` is given what lies between the `values` at the corners. Most triangles are slivers, so the ends of four
    /// rows are found at once, as four pixels of a row are then filled.
    #[inline(always)]
    fn triangle(&mut self, [a, b, c]: [Vec3; 3], area: PixelBox, values: [f32; 3], tags_of: impl Fn(f32x4) -> u32x4) {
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
        for row in (first..last).step_by(LANES) {
            let y = STEPS + (row as f32 + 0.5);
            let one = (y - top.y) * long + top.x;
            let is_upper = y.simd_lt(f32x4::splat(middle.y));
            let other = is_upper.select((y - top.y) * upper + top.x, (y - middle.y) * lower + middle.x);
            let start = (one.fast_min(other) - 0.5).ceil().fast_max(f32x4::splat(left));
            let end = (one.fast_max(other) - 0.5).ceil().fast_min(f32x4::splat(right));
            let mut filled = (start.simd_lt(end) & y.simd_lt(f32x4::splat(last as f32))).to_bitmask();

            let (dx, dy) = (start + 0.5 - a.x, y - a.y);
            let depths = (dx * depth_slopes[0] + a.z + dy * depth_slopes[1]).to_array();
            let values = (dx * value_slopes[0] + values[0] + dy * value_slopes[1]).to_array();
            let [starts, ends] = [start, end].map(|edge| edge.fast_trunc_int().to_array());
            while filled != 0 {
                let lane = filled.trailing_zeros() as usize % LANES;
                filled &= filled - 1;
                let span = (self.sheet.index(starts[lane], row + lane as i32), (ends[lane] - starts[lane]) as usize);
                self.span(span, |run| {
                    (run * depth_slopes[0] + depths[lane], tags_of(run * value_slopes[0] + values[lane]))
                });
            }
        }
    }

    /// `pixels_at` gives the depths and the tags at some distances from the first pixel.
    #[inline(always)]
    fn span(&mut self, (place, length): (usize, usize), pixels_at: impl Fn(f32x4) -> (f32x4, u32x4)) {
        let whole = place..place + length.next_multiple_of(LANES);
        let (depths, tags) =
            (self.depths[whole.clone()].as_chunks_mut().0, self.tags[whole].as_chunks_mut::<LANES>().0);
        let (mut run, end) = (STEPS, f32x4::splat(length as i32 as f32));
        for (depths, tags) in depths.iter_mut().zip(tags) {
            let ((depth, tag), before) = (pixels_at(run), f32x4::from_array(*depths));
            let nearer = depth.simd_gt(before) & run.simd_lt(end);
            *depths = nearer.select(depth, before).to_array();
            *tags = cast(nearer.select(cast::<_, f32x4>(tag), cast(*tags)));
            run += f32x4::splat(LANES as f32);
        }
    }
}
