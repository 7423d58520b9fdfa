//! Smooth lines. Faces are filled with whole pixels, so a line also smooths the edge that it runs along.

use super::depths::{Depths, first_pixel};
use super::pixels::{PixelBox, faded, mixed, over};
use glam::Vec3;

/// A line is hidden only by what is this far in front of it on both sides, since a face slopes within a pixel.
const BIAS: f32 = 1.1;

#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub color: u32,
    /// In pixels.
    pub width: f32,
}

/// Where a line passes between the middles of two pixels.
pub struct Crossing {
    /// The first of them, and the step to the other.
    at: [i32; 2],
    step: [i32; 2],
    /// How far towards the other it passes.
    share: f32,
    depth: f32,
    /// The line's breadth along that step, for each pixel of its width.
    breadth: f32,
    pub pen: Pen,
}

impl Crossing {
    #[inline(always)]
    pub fn shows_in(&self, depths: &Depths) -> bool {
        let ([x, y], [right, down]) = (self.at, self.step);
        depths.depth(x, y) <= self.depth + BIAS || depths.depth(x + right, y + down) <= self.depth + BIAS
    }
}

/// Visits a line at each pixel along it that is in or beside `area`.
#[inline(always)]
pub fn cross([from, to]: [Vec3; 2], pen: Pen, area: PixelBox, mut visit: impl FnMut(Crossing)) {
    let is_steep = (to.y - from.y).abs() > (to.x - from.x).abs();
    // From here on it runs along x, forwards.
    let [from, to] = [from, to].map(|end| if is_steep { Vec3::new(end.y, end.x, end.z) } else { end });
    let (from, to) = if from.x > to.x { (to, from) } else { (from, to) };
    let [columns, rows] = [[area.left, area.right], [area.top, area.bottom]];
    let ([start, end], [low, high]) = if is_steep { (rows, columns) } else { (columns, rows) };
    let (start, end) = (first_pixel(from.x).max(start), first_pixel(to.x).min(end));
    if start >= end {
        return;
    }
    let slope = (to - from) / (to.x - from.x);
    let breadth = (1.0 + slope.y * slope.y).sqrt();
    for along in start..end {
        let at = from + slope * (along as f32 + 0.5 - from.x);
        let before = (at.y - 0.5).floor();
        let (across, share) = (before as i32, at.y - 0.5 - before);
        if across >= low - 4 && across < high + 3 {
            let (pixel, step) = if is_steep { ([across, along], [1, 0]) } else { ([along, across], [0, 1]) };
            visit(Crossing { at: pixel, step, share, depth: at.z, breadth, pen });
        }
    }
}

/// Gives each pixel that an edge cuts through its share of the colour beyond.
pub fn smooth(crossings: &[Crossing], colors: &mut [u32], sheet: PixelBox, area: PixelBox) {
    let smoothed = |crossing: &Crossing| {
        let (first, second) = (crossing.at, [0, 1].map(|axis| crossing.at[axis] + crossing.step[axis]));
        let ([x, y], beyond) = if crossing.share < 0.5 { (first, second) } else { (second, first) };
        (area.holds(x, y) && area.holds(beyond[0], beyond[1])).then(|| {
            let (own, share) = (sheet.index(x, y), ((crossing.share - 0.5).abs() * 256.0) as u32);
            (own, mixed(colors[own], colors[sheet.index(beyond[0], beyond[1])], share))
        })
    };
    for (pixel, color) in Vec::from_iter(crossings.iter().filter_map(smoothed)) {
        colors[pixel] = color;
    }
}

pub fn draw(crossing: &Crossing, colors: &mut [u32], sheet: PixelBox, area: PixelBox) {
    let Crossing { at, step, share, pen, .. } = *crossing;
    // As browsers do, a line of under a pixel is drawn a pixel broad, and fainter.
    let (half, strength) = if pen.width < 1.0 { (0.5, pen.width) } else { (pen.width * crossing.breadth / 2.0, 1.0) };
    let (low, high) = (share + 0.5 - half, share + 0.5 + half);
    for offset in low.floor() as i32..high.ceil() as i32 {
        let (x, y) = (at[0] + step[0] * offset, at[1] + step[1] * offset);
        if area.holds(x, y) {
            let (near, far) = (offset as f32, offset as f32 + 1.0);
            let cover = if high < far { high } else { far } - if low > near { low } else { near };
            let pixel = &mut colors[sheet.index(x, y)];
            *pixel = over(faded(pen.color, (cover * strength * 256.0) as u32), *pixel);
        }
    }
}
