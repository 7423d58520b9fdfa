//! Whether two renderers have drawn the same picture, though each smooths and snaps its lines in its own way.

use tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8 as Pixel};

/// The share of the pixels that may differ.
pub const MOST_DIFFERENT: f64 = 0.001;
/// By how much of 255 a pixel must be unlike all those round its place in the other picture.
const CLEARLY: u32 = 32;

/// The share of pixels that differ, and `first` with those in red.
pub fn compare(first: &Pixmap, second: &Pixmap) -> (f64, Pixmap) {
    let (width, height) = (first.width().min(second.width()), first.height().min(second.height()));
    let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let around = |(x, y): (u32, u32)| {
        let near = |at: u32, size: u32| [at.saturating_sub(1), at, (at + 1).min(size - 1)];
        near(y, height).into_iter().flat_map(move |y| near(x, width).map(|x| (x, y)))
    };
    // A line has the same weight whether it is crisp or lies across two rows.
    let blurred = [first, second].map(|image| {
        let mean = |place| {
            let pixels = || around(place).filter_map(|(x, y)| image.pixel(x, y));
            [Pixel::red, Pixel::green, Pixel::blue].map(|channel| pixels().map(channel).map(u32::from).sum::<u32>() / 9)
        };
        Vec::from_iter(places().map(mean))
    });
    let stands_out = |side: usize, place: (u32, u32), channel: usize| {
        let value = |side: usize, (x, y): (u32, u32)| blurred[side][(y * width + x) as usize][channel];
        let (own, others) = (value(side, place), || around(place).map(|near| value(1 - side, near)));
        others().all(|other| other > own + CLEARLY) || others().all(|other| own > other + CLEARLY)
    };
    let (mut marked, mut differing) = (first.clone(), 0);
    for (x, y) in places().filter(|place| (0..6).any(|case| stands_out(case / 3, *place, case % 3))) {
        differing += 1;
        marked.pixels_mut()[(y * first.width() + x) as usize] = ColorU8::from_rgba(255, 0, 0, 255).premultiply();
    }
    (f64::from(differing) / f64::from(width * height), marked)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiny_skia::{Color, Paint, Rect, Transform};

    fn lines(count: u32, shift: f32) -> Pixmap {
        let mut image = Pixmap::new(400, 400).unwrap();
        image.fill(Color::WHITE);
        for line in 0..count {
            let rect = Rect::from_xywh(20.0, 10.0 + line as f32 * 12.0 + shift, 200.0, 2.0).unwrap();
            image.fill_rect(rect, &Paint::default(), Transform::identity(), None);
        }
        image
    }

    #[test]
    fn half_a_pixel_is_no_difference_but_a_lost_line_or_a_shift_is() {
        let difference = |other: Pixmap| compare(&lines(30, 0.0), &other).0;
        assert_eq!(difference(lines(30, 0.5)), 0.0);
        assert!(difference(lines(29, 0.0)) > MOST_DIFFERENT && difference(lines(30, 3.0)) > MOST_DIFFERENT);
    }
}
