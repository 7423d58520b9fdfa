//! Frames that each hold only what has changed.

use super::colors::Indexed;
use rayon::prelude::*;
use std::borrow::Cow;

/// The index of pixels that stay as they were.
pub const UNCHANGED: u8 = 255;

pub struct Film {
    width: u16,
    height: u16,
    shown: Indexed,
    frames: Vec<gif::Frame<'static>>,
}

impl Film {
    /// `None` if a GIF cannot be so large.
    pub fn new([width, height]: [u32; 2]) -> Option<Self> {
        Some(Self {
            width: width.try_into().ok()?,
            height: height.try_into().ok()?,
            shown: Indexed::default(),
            frames: Vec::new(),
        })
    }

    pub fn encode(&self, palette: &[[u8; 3]]) -> Result<Vec<u8>, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(Vec::new(), self.width, self.height, &color_table(palette))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for frame in &self.frames {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }

    /// Adds frames, each with its delay.
    pub fn add_all(&mut self, mut frames: Vec<(Indexed, u16)>, palette: &[[u8; 3]]) {
        let before = |index: usize| index.checked_sub(1).map_or(&self.shown, |last| &frames[last].0);
        let changes = frames.par_iter().enumerate().map(|(index, (now, _))| {
            let change = self.change(&in_colors_of(now, before(index), palette), &now.pixels)?;
            Some(gif::Frame { palette: now.own_colors.as_deref().map(color_table), ..change })
        });
        for (change, (_, delay)) in changes.collect::<Vec<_>>().into_iter().zip(&frames) {
            self.frames.extend(change);
            if let Some(last) = self.frames.last_mut() {
                last.delay = last.delay.saturating_add(*delay);
            }
        }
        self.shown = frames.pop().unwrap_or_default().0;
    }

    /// What takes the pixels from `before`, which may be none, to `now`; `None` if they are the same.
    fn change(&self, before: &[u8], now: &[u8]) -> Option<gif::Frame<'static>> {
        let (width, blank) = (usize::from(self.width), vec![UNCHANGED; usize::from(self.width)]);
        let rows = Vec::from_iter(before.chunks(width).chain(std::iter::repeat(&blank[..])).zip(now.chunks(width)));
        let top = rows.iter().position(|(before, now)| before != now)?;
        let rows = &rows[top..=rows.iter().rposition(|(before, now)| before != now)?];
        let (mut left, mut right) = (width, 0);
        for (before, now) in rows.iter().filter(|(before, now)| before != now) {
            left = (0..left).find(|column| before[*column] != now[*column]).unwrap_or(left);
            right = (right..width).rfind(|column| before[*column] != now[*column]).unwrap_or(right);
        }
        let mut changed = Vec::with_capacity(rows.len() * (right - left + 1));
        for (before, now) in rows {
            let pixels = before[left..=right].iter().zip(&now[left..=right]);
            changed.extend(pixels.map(|(before, now)| if before == now { UNCHANGED } else { *now }));
        }
        let mut frame =
            gif::Frame::from_indexed_pixels((right - left + 1) as u16, rows.len() as u16, changed, Some(UNCHANGED));
        (frame.left, frame.top, frame.delay, frame.dispose) = (left as u16, top as u16, 0, gif::DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        Some(frame)
    }
}

fn color_table(colors: &[[u8; 3]]) -> Vec<u8> {
    let mut table = colors.as_flattened().to_vec();
    table.resize(3 * 256, 0);
    table
}

/// The pixels of `before`, where those whose index has another colour in `now` are like none of its pixels.
fn in_colors_of<'a>(now: &Indexed, before: &'a Indexed, palette: &[[u8; 3]]) -> Cow<'a, [u8]> {
    let [new, old] = [now, before].map(|frame| frame.own_colors.as_deref().unwrap_or(palette));
    if new == old {
        return Cow::Borrowed(&before.pixels);
    }
    let kept: [u8; 256] =
        std::array::from_fn(|index| if new.get(index) == old.get(index) { index as u8 } else { UNCHANGED });
    before.pixels.iter().map(|index| kept[usize::from(*index)]).collect()
}
