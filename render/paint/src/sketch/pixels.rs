//! Boxes of pixels, and colours. A colour is red, green, blue and opacity from its low byte, premultiplied.

use crate::theme::Paint;
use bytemuck::cast;
use glam::Vec2;
use std::ops::Range;
use wide::u32x4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PixelBox {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelBox {
    pub(super) fn round(min: Vec2, max: Vec2) -> Self {
        let [left, top, right, bottom] =
            [min.x.floor(), min.y.floor(), max.x.ceil(), max.y.ceil()].map(|edge| edge.clamp(-1e6, 1e6) as i32);
        Self { left, top, right, bottom }
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn size(self) -> [usize; 2] {
        [self.right - self.left, self.bottom - self.top].map(|length| length.max(0) as usize)
    }

    pub(super) fn area(self) -> usize {
        self.size()[0] * self.size()[1]
    }

    pub(super) fn grown(self, by: i32) -> Self {
        match self.is_empty() {
            true => self,
            false => {
                Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
            }
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }

    pub(super) fn or(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        !self.and(other).is_empty()
    }

    pub(super) fn holds(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The place of a pixel in a buffer that covers this box.
    pub(super) fn index(self, x: i32, y: i32) -> usize {
        ((y - self.top) * (self.right - self.left) + x - self.left) as usize
    }

    /// Each row of `inner`, and the places of its pixels.
    pub(super) fn rows(self, inner: Self) -> impl Iterator<Item = (i32, Range<usize>)> {
        let rows = if inner.is_empty() { 0..0 } else { inner.top..inner.bottom };
        rows.map(move |y| (y, self.index(inner.left, y)..self.index(inner.right, y)))
    }
}

/// Adds a box to some that do not meet, and joins those that then do.
pub(super) fn add_apart(boxes: &mut Vec<PixelBox>, mut added: PixelBox) {
    if added.is_empty() {
        return;
    }
    while let Some(place) = boxes.iter().position(|other| other.meets(added)) {
        added = added.or(boxes.swap_remove(place));
    }
    boxes.push(added);
}

pub(super) fn color_of(paint: &Paint, theme: usize) -> u32 {
    let [_, red, green, blue] = paint.colors[theme].to_be_bytes();
    faded(u32::from_le_bytes([red, green, blue, 255]), (paint.opacity[theme] * 256.0 + 0.5) as u32)
}

/// A share, of 256, of a colour.
#[inline(always)]
pub(super) fn faded(color: u32, share: u32) -> u32 {
    mixed(0, color, share)
}

#[inline(always)]
pub(super) fn mixed(from: u32, to: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00FF_00FF;
    let pair = |shift: u32| (from >> shift & EVEN) * (256 - share) + (to >> shift & EVEN) * share + 0x0080_0080;
    (pair(0) >> 8 & EVEN) | (pair(8) & !EVEN)
}

#[inline(always)]
pub(super) fn over(top: u32, under: u32) -> u32 {
    top + faded(under, ((255 - (top >> 24)) * 257 + 128) >> 8)
}

/// Makes the bytes of some colours as a canvas takes them. Few are neither clear nor opaque, and only those need dividing.
pub(super) fn straighten(bytes: &mut [u8]) {
    let each = |bytes: &mut [u8]| {
        bytes.as_chunks_mut().0.iter_mut().for_each(|own| *own = straight(u32::from_le_bytes(*own)).to_le_bytes());
    };
    let (whole, rest) = bytes.as_chunks_mut::<64>();
    for some in whole {
        let partial = |colors: u32x4| (colors + u32x4::splat(1 << 24)) >> 25u32;
        let [a, b, c, d] = cast::<_, [u32x4; 4]>(*some).map(partial);
        if a | b | c | d != u32x4::ZERO {
            each(some);
        }
    }
    each(rest);
}

#[inline(always)]
fn straight(color: u32) -> u32 {
    let [red, green, blue, opacity] = color.to_le_bytes().map(u32::from);
    if opacity == 0 || opacity == 255 {
        return color;
    }
    let [red, green, blue] = [red, green, blue].map(|channel| (channel * 255 / opacity).min(255));
    red | green << 8 | blue << 16 | opacity << 24
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_opaque_stays_so_under_any_tint() {
        for share in 0..=256 {
            assert_eq!(over(faded(0xFFFF_FFFF, share), 0xFFFF_FFFF), 0xFFFF_FFFF, "{share}");
        }
    }
}
