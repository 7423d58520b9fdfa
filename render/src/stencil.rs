//! What a mark covers, as runs of pixels. Most marks of a frame are those of the last, and laying a stencil down is
//! far quicker than rasterising its path again.

use crate::blur::Blur;
use crate::pixels::{Mark, overlap, rough_cover};
use cutaway_paint::Path;
use foldhash::quality::FixedState;
use glam::{DAffine2, DVec2};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash, Hasher};
use tiny_skia::Pixmap;

/// Every other channel of a pixel.
const PAIR: u32 = 0x00FF_00FF;

struct Run {
    /// The place of its first pixel among all of the image's.
    start: u32,
    length: u16,
    cover: u8,
}

struct Stencil(Vec<Run>);

impl Stencil {
    fn of(mark: &Mark, size: [u32; 2]) -> Option<Self> {
        let (reach, blur) = (mark.paint.width.unwrap_or(0.0) / 2.0, Blur::new(mark.blur));
        let (margin, [low, high]) = (blur.reach(), bounds(&mark.path.0, &mark.path.1, reach));
        let clips = mark.clips.iter().map(|(clip, place)| bounds(clip, place, 0.0));
        let image = [DVec2::ZERO, DVec2::new(size[0].into(), size[1].into())];
        let [min, max] = clips
            .chain([[low - margin as f64, high + margin as f64]])
            .fold(image, |[min, max], [low, high]| [min.max(low), max.min(high)]);
        let [width, height] = (max - min).to_array().map(|length| length as u32);
        let start = |row: usize| (min.y as u32 + row as u32) * size[0] + min.x as u32;

        let mut stencil = Self(Vec::new());
        if margin == 0 {
            let mut pixmap = Pixmap::new(width, height)?;
            mark.draw([255; 4], min, &mut pixmap)?;
            for (row, pixels) in pixmap.pixels().chunks(width as usize).enumerate() {
                stencil.add_row(start(row), pixels, |pixel| pixel.alpha());
            }
        } else {
            for (row, covers) in blurred(mark, &blur, min, [width, height])?.chunks(width as usize).enumerate() {
                stencil.add_row(start(row), covers, |cover| *cover);
            }
        }
        Some(stencil)
    }

    fn add_row<T>(&mut self, mut start: u32, pixels: &[T], cover: impl Fn(&T) -> u8) {
        for run in pixels.chunk_by(|a, b| cover(a) == cover(b)) {
            let (length, cover) = (run.len() as u16, cover(&run[0]));
            self.0.extend((cover > 0).then_some(Run { start, length, cover }));
            start += u32::from(length);
        }
    }

    /// The image is opaque.
    fn lay(&self, [red, green, blue, opacity]: [u8; 4], image: &mut Pixmap) {
        let (pixels, color) = (image.data_mut().as_chunks_mut::<4>().0, [red, green, blue, 255]);
        for Run { start, length, cover } in &self.0 {
            let run = &mut pixels[*start as usize..][..usize::from(*length)];
            match (u16::from(*cover) * u16::from(opacity) + 127) / 255 {
                255 => run.fill(color),
                share => {
                    // Two channels at a time, each in sixteen bits.
                    let (own, share) = (u32::from_ne_bytes(color), u32::from(share));
                    let mixed = |under: u32, own: u32| {
                        let sum = (under & PAIR) * (255 - share) + (own & PAIR) * share + 0x0080_0080;
                        ((sum + ((sum >> 8) & PAIR)) >> 8) & PAIR
                    };
                    for pixel in run {
                        let under = u32::from_ne_bytes(*pixel);
                        *pixel = (mixed(under, own) | mixed(under >> 8, own >> 8) << 8).to_ne_bytes();
                    }
                }
            }
        }
    }
}

/// What a blurred fill covers of each pixel of an area whose top left is at `corner`.
fn blurred(mark: &Mark, blur: &Blur, corner: DVec2, size: [u32; 2]) -> Option<Vec<u8>> {
    if size.contains(&0) {
        return None;
    }
    // What lies just outside the area is blurred into it.
    let (margin, wider) = (blur.reach(), size.map(|length| length + 2 * blur.reach() as u32));
    let mut fill = rough_cover(&mark.path, corner - margin as f64, wider)?;
    blur.apply(fill.data_mut(), wider[0] as usize);
    let rows = fill.data().chunks(wider[0] as usize).skip(margin).take(size[1] as usize);
    let mut covers = Vec::from_iter(rows.map(|row| &row[margin..][..size[0] as usize])).concat();
    if !mark.clips.is_empty() {
        for (cover, open) in covers.iter_mut().zip(overlap(&mark.clips, corner, size)?.data()) {
            *cover = ((u16::from(*cover) * u16::from(*open) + 127) / 255) as u8;
        }
    }
    Some(covers)
}

/// The whole pixels round all that a path can touch, when it is widened by `reach`.
fn bounds(path: &Path, place: &DAffine2, reach: f64) -> [DVec2; 2] {
    let [min, max] = path.bounds();
    let (middle, half) = (place.transform_point2(min.midpoint(max)), place.matrix2.abs() * ((max - min) / 2.0 + reach));
    if path.0.is_empty() { [DVec2::ZERO; 2] } else { [(middle - half - 1.0).floor(), (middle + half + 1.0).ceil()] }
}

/// The same for marks that cover the same, whatever their colours.
fn fingerprint(mark: &Mark) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    (mark.paint.width.map(f64::to_bits), mark.blur.to_bits()).hash(&mut hasher);
    for (path, place) in [&mark.path].into_iter().chain(&mark.clips) {
        place.to_cols_array().map(f64::to_bits).hash(&mut hasher);
        for segment in &path.0 {
            std::mem::discriminant(segment).hash(&mut hasher);
            segment
                .points()
                .iter()
                .for_each(|point| hasher.write_u64(point.x.to_bits() ^ point.y.to_bits().rotate_left(32)));
        }
    }
    hasher.finish()
}

/// Its fingerprint, and its colour in each theme.
pub(crate) type MarkName = (u64, [[u8; 4]; 2]);

fn name((fingerprint, mark): &(u64, Mark)) -> MarkName {
    (*fingerprint, [mark.color(0), mark.color(1)])
}

/// Marks in the order of painting, each with its fingerprint.
pub(crate) struct KnownMarks(Vec<(u64, Mark)>);

impl KnownMarks {
    pub fn of(marks: Vec<Mark>) -> Self {
        Self(marks.into_iter().map(|mark| (fingerprint(&mark), mark)).collect())
    }

    pub fn names(&self) -> Vec<MarkName> {
        self.0.iter().map(name).collect()
    }

    /// Takes from all the lists the marks that they all start with.
    pub fn take_shared_start(lists: &mut [&mut Self]) -> Self {
        let Some((first, others)) = lists.split_first_mut() else { return Self(Vec::new()) };
        let shared = |other: &&mut Self| first.0.iter().zip(&other.0).take_while(|(a, b)| name(a) == name(b)).count();
        let count = others.iter().map(shared).min().unwrap_or(0);
        others.iter_mut().for_each(|other| drop(other.0.drain(..count)));
        Self(first.0.drain(..count).collect())
    }
}

/// The stencils of the marks that recur, on images of one size.
pub(crate) struct Stencils {
    size: [u32; 2],
    kept: HashMap<u64, Option<Stencil>>,
}

impl Stencils {
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, kept: HashMap::new() }
    }

    /// Cuts a stencil for each mark that comes more than once in `lists`, and drops those that are of no more use.
    pub fn prepare<'a>(&mut self, lists: impl Iterator<Item = &'a KnownMarks>) {
        let mut counts = BTreeMap::new();
        for (key, mark) in lists.flat_map(|list| &list.0) {
            counts.entry(*key).or_insert((mark, 0)).1 += 1;
        }
        self.kept.retain(|key, _| counts.contains_key(key));
        counts.retain(|key, (_, count)| *count > 1 && !self.kept.contains_key(key));
        let size = self.size;
        self.kept.par_extend(counts.into_par_iter().map(|(key, (mark, _))| (key, Stencil::of(mark, size))));
    }

    pub fn draw(&self, marks: &KnownMarks, theme: usize, image: &mut Pixmap) {
        for (key, mark) in &marks.0 {
            match self.kept.get(key) {
                Some(kept) => kept.iter().for_each(|stencil| stencil.lay(mark.color(theme), image)),
                None if mark.clips.is_empty() && mark.blur == 0.0 => {
                    _ = mark.draw(mark.color(theme), DVec2::ZERO, image)
                }
                // Its mask need be no larger than it is.
                None => Stencil::of(mark, self.size).iter().for_each(|stencil| stencil.lay(mark.color(theme), image)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::display::circle;
    use crate::theme::Paint;

    #[test]
    fn a_stencil_draws_what_its_mark_would() {
        let placed =
            |x: f64, radius: f64| (circle(DVec2::new(x, 20.0), radius).into(), DAffine2::from_scale(DVec2::splat(1.5)));
        let marks = || {
            vec![
                Mark { path: placed(5.0, 14.3), paint: Paint::text("accent"), clips: Vec::new(), blur: 0.0 },
                Mark { path: placed(30.0, 15.0), paint: Paint::halo(), clips: vec![placed(20.0, 12.0)], blur: 0.0 },
                Mark { path: placed(300.0, 5.0), paint: Paint::line("alert"), clips: Vec::new(), blur: 0.0 },
            ]
        };
        let mut direct = Pixmap::new(64, 48).unwrap();
        direct.fill(tiny_skia::Color::BLACK);
        let (mut laid, mut stencils, known) = (direct.clone(), Stencils::new([64, 48]), KnownMarks::of(marks()));
        marks().iter().for_each(|mark| _ = mark.draw(mark.color(0), DVec2::ZERO, &mut direct));
        stencils.prepare([&known, &known].into_iter());
        stencils.draw(&known, 0, &mut laid);

        assert_eq!(stencils.kept.len(), 3);
        assert!(direct.pixels().iter().filter(|pixel| pixel.blue() > 100).count() > 1000);
        let differing = direct.data().iter().zip(laid.data()).filter(|(a, b)| a.abs_diff(**b) > 3);
        assert!(differing.count() < 20);
    }
}
