//! Smooth lines. Faces are filled with whole pixels, so a line also smooths the edge that it runs along.

use super::depths::{Depths, LANES, STEPS, first_pixel};
use super::pixels::{PixelBox, faded, mixed, over};
use glam::Vec3;
use wide::f32x4;

/// A line is hidden only by what is this far in front of it on both sides, since a face slopes within a pixel.
const BIAS: f32 = 1.1;
/// No line is drawn further than this from its middle.
const REACH: i32 = 4;

#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub color: u32,
    /// In pixels.
    pub width: f32,
}

/// Where a line passes between the middles of two pixels.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// The place on the sheet of the first of them, and from there to the other.
    pixel: u32,
    stride: u16,
    /// The steps from the first pixel to the first and the last that may be drawn on.
    bounds: [i8; 2],
    /// How far towards the other it passes.
    share: f32,
    /// Its width is its breadth along that step.
    pub pen: Pen,
}

/// Visits a line at each pixel along it that is in or beside `area`, and that `depths` do not hide. `visit` is also given
/// whether those of a `pane` do.
#[inline(always)]
pub fn cross(
    [from, to]: [Vec3; 2],
    pen: Pen,
    area: PixelBox,
    (depths, pane): (&Depths, Option<&Depths>),
    mut visit: impl FnMut(Crossing, bool),
) {
    let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    // From here on it runs along x, forwards.
    let [from, to] = [from, to].map(|end| if is_steep { Vec3::new(end.y, end.x, end.z) } else { end });
    let (from, to) = if from.x > to.x { (to, from) } else { (from, to) };
    let turned = |own: PixelBox| match is_steep {
        true => PixelBox { left: own.top, top: own.left, right: own.bottom, bottom: own.right },
        false => own,
    };
    let (area, sheet) = (turned(area), turned(depths.sheet));
    let (start, end) = (first_pixel(from.x).max(area.left), first_pixel(to.x).min(area.right));
    if start >= end {
        return;
    }
    let slope = (to - from) * (1.0 / (to.x - from.x));
    // As browsers do, a line of under a pixel is drawn a pixel broad whatever its slope, and fainter.
    let pen = if pen.width < 1.0 { pen } else { Pen { width: pen.width * (1.0 + slope.y * slope.y).sqrt(), ..pen } };
    let columns = depths.sheet.size()[0] as i32;
    let (along_stride, stride) = if is_steep { (columns, 1) } else { (1, columns) };
    let rows = (area.top - REACH).max(sheet.top)..(area.bottom + REACH - 1).min(sheet.bottom - 1);
    let [top, bottom, last] = [rows.start, rows.end, end].map(|edge| f32x4::splat(edge as f32));
    for first in (start..end).step_by(LANES) {
        let along = STEPS + first as f32;
        let run = along + 0.5 - from.x;
        let (y, depth) = (run * slope.y + (from.y - 0.5), run * slope.z + from.z + BIAS);
        let across = y.floor();
        let mut inside = (across.simd_ge(top) & across.simd_lt(bottom) & along.simd_lt(last)).to_bitmask();
        let (share, depth, across) = ((y - across).to_array(), depth.to_array(), across.fast_trunc_int().to_array());
        while inside != 0 {
            let lane = inside.trailing_zeros() as usize % LANES;
            inside &= inside - 1;
            let (along, across, depth) = (first + lane as i32, across[lane], depth[lane]);
            let pixel = ((along - sheet.left) * along_stride + (across - sheet.top) * stride) as usize;
            if depths.depths[pixel] > depth && depths.depths[pixel + stride as usize] > depth {
                continue;
            }
            let is_behind = |pane: &Depths, row: i32| {
                depth < if is_steep { pane.depth(row, along) } else { pane.depth(along, row) }
            };
            let bounds = [(area.top - across).max(-REACH) as i8, (area.bottom - 1 - across).min(REACH) as i8];
            let crossing = Crossing { pixel: pixel as u32, stride: stride as u16, bounds, share: share[lane], pen };
            visit(crossing, pane.is_some_and(|pane| is_behind(pane, across) && is_behind(pane, across + 1)));
        }
    }
}

/// Gives each pixel that an edge cuts through its share of the colour beyond. `smoothed` is room to work in.
pub fn smooth(crossings: &[Crossing], colors: &mut [u32], smoothed: &mut Vec<(u32, u32)>) {
    smoothed.clear();
    for Crossing { pixel, stride, share, .. } in crossings.iter().filter(|own| own.bounds[0] <= 0 && own.bounds[1] > 0)
    {
        let other = pixel + u32::from(*stride);
        let (own, beyond) = if *share < 0.5 { (*pixel, other) } else { (other, *pixel) };
        let share = ((share - 0.5).abs() * 256.0) as i32;
        smoothed.push((own, mixed(colors[own as usize], colors[beyond as usize], share as u32)));
    }
    smoothed.iter().for_each(|(pixel, color)| colors[*pixel as usize] = *color);
}

#[inline(always)]
pub fn draw(Crossing { pixel, stride, bounds, share, pen }: Crossing, colors: &mut [u32]) {
    let mut cover = |offset: i32, share: f32| {
        if (i32::from(bounds[0])..=i32::from(bounds[1])).contains(&offset) {
            let pixel = &mut colors[(pixel as i32 + offset * i32::from(stride)) as usize];
            *pixel = over(faded(pen.color, (share * 256.0) as i32 as u32), *pixel);
        }
    };
    if pen.width < 1.0 {
        cover(0, (1.0 - share) * pen.width);
        return cover(1, share * pen.width);
    }
    let (low, high) = (share + 0.5 - pen.width / 2.0, share + 0.5 + pen.width / 2.0);
    for offset in low.floor() as i32..high.ceil() as i32 {
        let (near, far) = (offset as f32, offset as f32 + 1.0);
        cover(offset, if high < far { high } else { far } - if low > near { low } else { near });
    }
}
