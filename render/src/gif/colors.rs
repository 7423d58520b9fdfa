//! The colours of a GIF.

use super::film::UNCHANGED;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use tiny_skia::Pixmap;

/// A colour that is no further than this from one of the palette's passes for it.
const UNSEEN: u32 = 48;
/// A frame has colours of its own if one of them, by its pixels times their `difference`, is as wrong as this.
const MISSED: f64 = 4_000.0;
/// The most of those that it may have.
const MOST_OWN: usize = 96;
/// Frames are compared this many pixels at a time.
const STRETCH: usize = 32;

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// Each run of one colour, and its length.
fn runs(pixels: &[u8]) -> impl Iterator<Item = ([u8; 3], usize)> {
    let mut left = pixels.as_chunks::<4>().0;
    std::iter::from_fn(move || {
        let first = *left.first()?;
        let differs = |pixel: &[u8; 4]| u32::from_ne_bytes(*pixel) ^ u32::from_ne_bytes(first);
        let mut length = left.iter().take(4).take_while(|pixel| differs(pixel) == 0).count();
        if length == 4 {
            // Most of a frame is in long runs, which are passed over sixteen pixels at a time.
            let stretches = left.as_chunks::<16>().0.iter();
            length =
                16 * stretches.take_while(|own| own.iter().fold(0, |all, pixel| all | differs(pixel)) == 0).count();
            length += left[length..].iter().take_while(|pixel| differs(pixel) == 0).count();
        }
        left = &left[length..];
        Some(([first[0], first[1], first[2]], length))
    })
}

/// For each colour: its pixels, and its difference from the nearest that there is to draw it with.
#[derive(Default)]
struct Wants(BTreeMap<[u8; 3], (f64, u32)>);

impl Wants {
    fn add(&mut self, color: [u8; 3], pixels: usize, error: u32) {
        self.0.entry(color).or_insert((0.0, error)).0 += pixels as f64;
    }

    fn worst(&self) -> f64 {
        self.0.values().map(|(pixels, error)| pixels * f64::from(*error)).fold(0.0, f64::max)
    }

    /// The commonest colours exactly, since the drawing is flat; then those that mend the most error.
    fn choose(self, most: usize) -> Vec<[u8; 3]> {
        let mut left = Vec::from_iter(self.0.into_iter().map(|(color, (pixels, error))| (color, pixels, error)));
        let mut chosen = Vec::new();
        while let Some(&(color, ..)) = left
            .iter()
            .max_by(|a, b| (a.1 * f64::from(a.2)).total_cmp(&(b.1 * f64::from(b.2))))
            .filter(|best| best.2 > 0 && chosen.len() < most)
        {
            chosen.push(color);
            left.iter_mut().for_each(|(other, _, error)| *error = difference(color, *other).min(*error));
        }
        chosen
    }
}

/// A frame, as the index of every pixel's colour.
#[derive(Default)]
pub struct Indexed {
    pub pixels: Vec<u8>,
    /// What the indices stand for, where that is not the film's palette.
    pub own_colors: Option<Vec<[u8; 3]>>,
}

/// A frame with its indices, which stand wherever another is the same.
pub struct Likeness<'p> {
    pixmap: &'p Pixmap,
    pixels: Vec<u8>,
}

pub struct Palette {
    pub colors: Vec<[u8; 3]>,
    /// By their hashes, colours that have been looked up, each with its index in the last byte.
    known: Vec<AtomicU32>,
}

impl Palette {
    const HASH_BITS: u32 = 16;

    fn of(colors: Vec<[u8; 3]>) -> Self {
        Self { colors, known: (0..1 << Self::HASH_BITS).map(|_| AtomicU32::new(UNCHANGED.into())).collect() }
    }

    pub fn choose(samples: &[Pixmap]) -> Self {
        let mut wants = Wants::default();
        samples
            .iter()
            .flat_map(|sample| runs(sample.data()))
            .for_each(|(color, length)| wants.add(color, length, 1 << 20));
        Self::of(wants.choose(UNCHANGED.into()))
    }

    /// `None` if the palette does not do for it.
    pub fn likeness<'p>(&self, pixmap: &'p Pixmap) -> Option<Likeness<'p>> {
        let (pixels, missed) = self.nearest_to_each(pixmap, None);
        (missed.worst() < MISSED).then_some(Likeness { pixmap, pixels })
    }

    /// A frame may show colours that no sample did. They take the places of those that it uses least, so that the rest
    /// of the picture stays as it is.
    pub fn indexed(&self, pixmap: &Pixmap, like: Option<&Likeness>) -> Indexed {
        let (pixels, missed) = self.nearest_to_each(pixmap, like);
        if missed.worst() < MISSED {
            return Indexed { pixels, own_colors: None };
        }
        let mut uses = [0; 256];
        pixels.chunk_by(|a, b| a == b).for_each(|run| uses[usize::from(run[0])] += run.len());
        let mut places = Vec::from_iter(0..usize::from(UNCHANGED));
        places.sort_by_key(|place| uses[*place]);
        let mut colors = self.colors.clone();
        colors.resize(places.len(), [0; 3]);
        places.into_iter().zip(missed.choose(MOST_OWN)).for_each(|(place, color)| colors[place] = color);
        let own = Self::of(colors);
        Indexed { pixels: own.nearest_to_each(pixmap, None).0, own_colors: Some(own.colors) }
    }

    /// The index for each pixel, and the colours that none is like.
    fn nearest_to_each(&self, pixmap: &Pixmap, like: Option<&Likeness>) -> (Vec<u8>, Wants) {
        let (mut pixels, mut missed) = (Vec::with_capacity(pixmap.pixels().len()), Wants::default());
        for stretch in pixmap.data().chunks(4 * if like.is_some() { STRETCH } else { pixmap.pixels().len() }) {
            let start = pixels.len();
            if let Some(like) = like.filter(|like| like.pixmap.data()[4 * start..].starts_with(stretch)) {
                pixels.extend_from_slice(&like.pixels[start..][..stretch.len() / 4]);
                continue;
            }
            for (color, length) in runs(stretch) {
                let index = self.nearest(color);
                if length == 1 {
                    pixels.push(index)
                } else {
                    pixels.resize(pixels.len() + length, index)
                }
                let error = difference(color, self.colors[usize::from(index)]);
                if error > UNSEEN {
                    missed.add(color, length, error);
                }
            }
        }
        (pixels, missed)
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
