//! The colours of a GIF.

use super::film::UNCHANGED;
use std::collections::{BTreeMap, HashMap};
use tiny_skia::Pixmap;

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// The commonest colours exactly, since the drawing is flat; then those that mend the most error.
pub fn choose(samples: &[Pixmap]) -> Vec<[u8; 3]> {
    let mut counts = BTreeMap::<[u8; 3], f64>::new();
    for run in samples.iter().flat_map(|sample| sample.pixels().chunk_by(|a, b| a == b)) {
        *counts.entry([run[0].red(), run[0].green(), run[0].blue()]).or_default() += run.len() as f64;
    }
    let mut left: Vec<([u8; 3], f64, u32)> = counts.into_iter().map(|(color, count)| (color, count, 1 << 20)).collect();
    let mut palette = Vec::new();
    while let Some(&(color, ..)) = left
        .iter()
        .max_by(|a, b| (a.1 * f64::from(a.2)).total_cmp(&(b.1 * f64::from(b.2))))
        .filter(|best| best.2 > 0 && palette.len() < usize::from(UNCHANGED))
    {
        palette.push(color);
        left.iter_mut().for_each(|(other, _, error)| *error = difference(color, *other).min(*error));
    }
    palette
}

pub fn indexed(pixmap: &Pixmap, palette: &[[u8; 3]]) -> Vec<u8> {
    let (mut known, mut pixels) = (HashMap::new(), Vec::with_capacity(pixmap.pixels().len()));
    for run in pixmap.pixels().chunk_by(|a, b| a == b) {
        let color = [run[0].red(), run[0].green(), run[0].blue()];
        let index = *known.entry(color).or_insert_with(|| {
            (0..palette.len()).min_by_key(|index| difference(color, palette[*index])).unwrap_or(0) as u8
        });
        pixels.extend(std::iter::repeat_n(index, run.len()));
    }
    pixels
}
