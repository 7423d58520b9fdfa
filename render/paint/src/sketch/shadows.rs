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
pub fn blur(shadow: &mut [u8], width: usize, deviation: f64) {
    let reach = ((6.0 * deviation * deviation + 1.0).sqrt() / 2.0) as usize;
    for _ in 0..2 {
        blur_columns(shadow, width, reach);
        shadow.chunks_exact_mut(width.max(1)).for_each(|row| blur_row(row, reach));
    }
}

/// The mean of a box from its sum, with no division for each pixel.
fn mean_of(reach: usize) -> impl Fn(u32) -> u8 {
    let share = (1u32 << 22).div_ceil(2 * reach as u32 + 1);
    move |sum| ((sum * share) >> 22) as u8
}

/// A whole row at a time, as the pixels lie in memory.
fn blur_columns(shadow: &mut [u8], width: usize, reach: usize) {
    let (sharp, mut sums, mean) = (shadow.to_vec(), vec![0u32; width], mean_of(reach));
    let row = |index: usize| sharp.get(index * width..(index + 1) * width).unwrap_or_default();
    let add = |sums: &mut [u32], index| sums.iter_mut().zip(row(index)).for_each(|(sum, own)| *sum += u32::from(*own));
    (0..reach).for_each(|index| add(&mut sums, index));
    for (index, blurred) in shadow.chunks_exact_mut(width.max(1)).enumerate() {
        add(&mut sums, index + reach);
        blurred.iter_mut().zip(&sums).for_each(|(pixel, sum)| *pixel = mean(*sum));
        let leaving = index.checked_sub(reach).map_or(&[][..], row);
        sums.iter_mut().zip(leaving).for_each(|(sum, own)| *sum -= u32::from(*own));
    }
}

fn blur_row(row: &mut [u8], reach: usize) {
    let Some(first) = row.iter().position(|own| *own != 0) else { return };
    let last = row.iter().rposition(|own| *own != 0).unwrap_or(first);
    let shaded = first.saturating_sub(reach)..(last + reach + 1).min(row.len());
    let (padding, mean) = (vec![0; reach], mean_of(reach));
    let sharp = [&padding[..], &row[shaded.clone()], &padding].concat();
    let mut sum: u32 = sharp[..2 * reach].iter().map(|own| u32::from(*own)).sum();
    for ((pixel, leaving), coming) in row[shaded].iter_mut().zip(&sharp).zip(&sharp[2 * reach..]) {
        sum += u32::from(*coming);
        *pixel = mean(sum);
        sum -= u32::from(*leaving);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_keeps_the_middle_dark_and_spreads_evenly() {
        let is_inside = |place: usize| [place % 41, place / 41].iter().all(|own| (10..31).contains(own));
        let mut shadow = Vec::from_iter((0..41 * 41).map(|place| if is_inside(place) { 255 } else { 0 }));
        blur(&mut shadow, 41, 2.0);
        let row = &shadow[20 * 41..21 * 41];
        assert_eq!(row[5..15], [0, 10, 30, 61, 102, 153, 193, 224, 244, 255]);
        assert!(row.iter().eq(row.iter().rev()) && row.iter().eq(shadow[20..].iter().step_by(41)));
    }
}
