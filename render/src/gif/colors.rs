//! The colours of a GIF.

use super::film::UNCHANGED;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use tiny_skia::Pixmap;

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// The commonest colours exactly, since the drawing is flat; then those that mend the most error.
fn choose(samples: &[Pixmap]) -> Vec<[u8; 3]> {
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

pub struct Palette {
    pub colors: Vec<[u8; 3]>,
    /// By their hashes, colours that have been looked up, each with its index in the last byte.
    known: Vec<AtomicU32>,
}

impl Palette {
    const HASH_BITS: u32 = 16;

    pub fn choose(samples: &[Pixmap]) -> Self {
        let known = (0..1 << Self::HASH_BITS).map(|_| AtomicU32::new(UNCHANGED.into())).collect();
        Self { colors: choose(samples), known }
    }

    pub fn indexed(&self, pixmap: &Pixmap) -> Vec<u8> {
        let mut last = None;
        let index_of = |pixel: &[u8; 4]| match last {
            Some((same, index)) if same == *pixel => index,
            _ => last.insert((*pixel, self.nearest([pixel[0], pixel[1], pixel[2]]))).1,
        };
        pixmap.data().as_chunks().0.iter().map(index_of).collect()
    }

    fn nearest(&self, color @ [red, green, blue]: [u8; 3]) -> u8 {
        let hash = u32::from_be_bytes([0, red, green, blue]).wrapping_mul(0x9E37_79B1) >> (32 - Self::HASH_BITS);
        let slot = &self.known[hash as usize];
        let [kept @ .., index] = slot.load(Ordering::Relaxed).to_be_bytes();
        if kept == color && index != UNCHANGED {
            return index;
        }
        let index =
            (0..self.colors.len()).min_by_key(|index| difference(color, self.colors[*index])).unwrap_or(0) as u8;
        slot.store(u32::from_be_bytes([red, green, blue, index]), Ordering::Relaxed);
        index
    }
}
