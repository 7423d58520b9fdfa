//! How much of each pixel is in shadow, of 255.

use super::depths::first_pixel;
use super::pixels::PixelBox;
use super::seen::Seen;

/// For each pixel of `area`.
pub fn cast<'a>(parts: impl Iterator<Item = &'a Seen>, area: PixelBox) -> Vec<u8> {
    let parts = Vec::from_iter(parts.filter(|seen| seen.shadow_area.meets(area)));
    let shaded = parts.iter().fold(PixelBox::default(), |all, seen| all.or(seen.shadow_area)).and(area);
    // How the number of outlines round a pixel changes from the one before it.
    let mut changes = vec![0i16; shaded.area()];
    for [from, to] in parts.iter().flat_map(|seen| &seen.shadow) {
        let (top, bottom, turn) = if from.y < to.y { (from, to, -1) } else { (to, from, 1) };
        let run = (bottom.x - top.x) / (bottom.y - top.y);
        for row in first_pixel(top.y).max(shaded.top)..first_pixel(bottom.y).min(shaded.bottom) {
            let column = first_pixel(top.x + (row as f32 + 0.5 - top.y) * run).max(shaded.left);
            if column < shaded.right {
                changes[shaded.index(column, row)] += turn;
            }
        }
    }
    let mut shadow = vec![0; area.area()];
    for ((_, own), (_, row)) in shaded.rows(shaded).zip(area.rows(shaded)) {
        let mut winding = 0;
        for (change, pixel) in changes[own].iter().zip(&mut shadow[row]) {
            winding += change;
            *pixel = if winding == 0 { 0 } else { 255 };
        }
    }
    shadow
}

/// Two box blurs each way come near enough to a Gaussian one with this deviation.
pub fn blur(shadow: &mut [u8], [width, height]: [usize; 2], deviation: f64) {
    let reach = ((6.0 * deviation * deviation + 1.0).sqrt() / 2.0) as usize;
    let mut sums = Vec::new();
    for (lines, length, between, stride) in [(height, width, width, 1), (width, height, 1, width)].repeat(2) {
        for start in (0..lines).map(|line| line * between) {
            sums.clear();
            sums.push(0u32);
            (0..length).for_each(|place| sums.push(sums[place] + u32::from(shadow[start + place * stride])));
            for place in (0..length).filter(|_| sums[length] > 0) {
                let sum = sums[(place + reach + 1).min(length)] - sums[place.saturating_sub(reach)];
                shadow[start + place * stride] = (sum / (2 * reach as u32 + 1)) as u8;
            }
        }
    }
}
