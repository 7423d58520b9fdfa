//! Whether two renderers have drawn the same picture.
//!
//! Each smooths and snaps its lines in its own way, so lines are compared blurred, and loosely. Within a face
//! there is nothing to smooth, so faces are compared closely enough to tell one tone from the next.

use cutaway_render::card::Rect;
use glam::DVec2;
use tiny_skia::{ColorU8, Pixmap};

/// The share of the pixels at which lines may differ.
const MOST_DIFFERENT: f64 = 0.001;
/// By how much of 255 a blurred pixel may be unlike all those round its place in the other picture.
const LINE_TOLERANCE: u8 = 32;
/// By how much of 255 a face may differ. Blending a shadow rounds by up to 2; the nearest two tones are 4 apart.
const TONE_TOLERANCE: u8 = 3;
/// A pixel is within a face if all those this near have its colour. With less, a thin shadow would count as
/// a face, and the page leaves sharp the moving shadows that the native picture blurs.
const FACE_MARGIN: u32 = 2;

type PixelPlace = (u32, u32);
type Rgb = [u8; 3];

pub struct Likeness {
    /// The share of the pixels that differ, in their lines or in their tone.
    pub difference: f64,
    /// No face has another tone, and hardly a line is amiss.
    pub is_alike: bool,
    /// The first picture, in red where they differ.
    pub marked: Pixmap,
}

/// Tones are not compared within `effects`, in pixels, since each picture may have them shaded or flat.
pub fn compare(first: &Pixmap, second: &Pixmap, effects: &[Rect]) -> Likeness {
    let (width, height) = (first.width().min(second.width()), first.height().min(second.height()));
    let [sharp_first, sharp_second] = [first, second].map(|image| RgbImage::cropped(image, width, height));
    let [soft_first, soft_second] = [&sharp_first, &sharp_second].map(RgbImage::blurred);
    let is_in_effect = |(x, y): PixelPlace| {
        let point = DVec2::new(x.into(), y.into());
        effects.iter().any(|effect| effect.min.cmple(point).all() && point.cmple(effect.max).all())
    };

    let mut marked = first.clone();
    let (mut differing, mut has_wrong_tone) = (0, false);
    for place @ (x, y) in places(width, height) {
        let is_wrong_line =
            stands_out(&soft_first, &soft_second, place) || stands_out(&soft_second, &soft_first, place);
        let is_wrong_tone = is_other_tone(&sharp_first, &sharp_second, place) && !is_in_effect(place);
        has_wrong_tone |= is_wrong_tone;
        if is_wrong_line || is_wrong_tone {
            differing += 1;
            marked.pixels_mut()[(y * first.width() + x) as usize] = ColorU8::from_rgba(255, 0, 0, 255).premultiply();
        }
    }

    let difference = f64::from(differing) / f64::from(width * height);
    Likeness { difference, is_alike: !has_wrong_tone && difference <= MOST_DIFFERENT, marked }
}

/// Whether a pixel of `own` is plainly lighter, or plainly darker, than all those round its place in `other`.
fn stands_out(own: &RgbImage, other: &RgbImage, place: PixelPlace) -> bool {
    (0..3).any(|channel| {
        let level = own.at(place)[channel];
        let others = || other.around(place, 1).map(|color| color[channel]);
        let is_darker = others().all(|near| near.saturating_sub(level) > LINE_TOLERANCE);
        let is_lighter = others().all(|near| level.saturating_sub(near) > LINE_TOLERANCE);
        is_darker || is_lighter
    })
}

fn is_other_tone(first: &RgbImage, second: &RgbImage, place: PixelPlace) -> bool {
    gap(first.at(place), second.at(place)) > TONE_TOLERANCE
        && first.is_within_face(place)
        && second.is_within_face(place)
}

/// The most that two colours differ in any channel.
fn gap(first: Rgb, second: Rgb) -> u8 {
    (0..3).map(|channel| first[channel].abs_diff(second[channel])).fold(0, u8::max)
}

fn places(width: u32, height: u32) -> impl Iterator<Item = PixelPlace> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

struct RgbImage {
    width: u32,
    height: u32,
    colors: Vec<Rgb>,
}

impl RgbImage {
    fn cropped(image: &Pixmap, width: u32, height: u32) -> Self {
        let pixels = places(width, height).filter_map(|(x, y)| image.pixel(x, y));
        Self { width, height, colors: pixels.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect() }
    }

    fn at(&self, (x, y): PixelPlace) -> Rgb {
        self.colors[(y * self.width + x) as usize]
    }

    /// The square that reaches this far each way. Beyond an edge, the edge repeats.
    fn around(&self, (x, y): PixelPlace, reach: u32) -> impl Iterator<Item = Rgb> {
        let side = 2 * reach + 1;
        let inside = move |shifted: u32, size: u32| shifted.saturating_sub(reach).min(size - 1);
        places(side, side)
            .map(move |(right, down)| self.at((inside(x + right, self.width), inside(y + down, self.height))))
    }

    fn is_within_face(&self, place: PixelPlace) -> bool {
        self.around(place, FACE_MARGIN).all(|color| color == self.at(place))
    }

    /// A line then has the same weight whether it is crisp or lies across two rows.
    fn blurred(&self) -> Self {
        let mean = |place: PixelPlace| {
            [0, 1, 2].map(|channel| {
                let sum: u32 = self.around(place, 1).map(|color| u32::from(color[channel])).sum();
                (sum / 9) as u8
            })
        };
        Self { colors: places(self.width, self.height).map(mean).collect(), ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_model::Material;
    use cutaway_paint::Ink;
    use cutaway_render::theme::Paint;
    use tiny_skia::{Color, Transform};

    const BLACK: Rgb = [0; 3];

    fn blank(side: u32) -> Pixmap {
        let mut image = Pixmap::new(side, side).unwrap();
        image.fill(Color::WHITE);
        image
    }

    fn fill(image: &mut Pixmap, [x, y, width, height]: [f32; 4], [red, green, blue]: Rgb) {
        let mut paint = tiny_skia::Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        let rect = tiny_skia::Rect::from_xywh(x, y, width, height).unwrap();
        image.fill_rect(rect, &paint, Transform::identity(), None);
    }

    fn lines(count: u32, shift: f32) -> Pixmap {
        let mut image = blank(400);
        for line in 0..count {
            fill(&mut image, [20.0, 10.0 + line as f32 * 12.0 + shift, 200.0, 2.0], BLACK);
        }
        image
    }

    /// Two faces side by side, in an outline. They are too small to count by their share of the picture.
    fn faces(left: Rgb, right: Rgb) -> Pixmap {
        let mut image = blank(140);
        fill(&mut image, [9.0, 9.0, 18.0, 10.0], BLACK);
        fill(&mut image, [10.0, 10.0, 8.0, 8.0], left);
        fill(&mut image, [18.0, 10.0, 8.0, 8.0], right);
        image
    }

    /// Each tone with the next, for each of the opaque materials in each theme.
    fn neighbouring_tones() -> Vec<[Rgb; 2]> {
        let mut pairs = Vec::new();
        for name in ["body", "metal", "dark", "accent", "alert"] {
            let material = Material { name: name.into(), color: None, sheer: None };
            let paints = Ink::all().filter(|ink| matches!(ink, Ink::Tone(_))).map(|ink| Paint::part(0, &material, ink));
            let paints = Vec::from_iter(paints);
            for theme in 0..2 {
                let rgb = |paint: &Paint| [16, 8, 0].map(|shift| (paint.colors[theme] >> shift) as u8);
                pairs.extend(paints.windows(2).map(|pair| [rgb(&pair[0]), rgb(&pair[1])]));
            }
        }
        pairs
    }

    #[test]
    fn half_a_pixel_is_no_difference_but_a_lost_line_or_a_shift_is() {
        let beside = |other: Pixmap| compare(&lines(30, 0.0), &other, &[]);
        assert_eq!(beside(lines(30, 0.5)).difference, 0.0);
        assert!(!beside(lines(29, 0.0)).is_alike && !beside(lines(30, 3.0)).is_alike);
    }

    #[test]
    fn the_tolerance_is_less_than_the_smallest_step_between_tones() {
        let smallest = neighbouring_tones().into_iter().map(|[tone, next]| gap(tone, next)).min().unwrap();
        assert!(TONE_TOLERANCE < smallest, "two tones are only {smallest} apart");
    }

    #[test]
    fn a_face_in_its_neighbours_tone_is_found_and_marked() {
        for [tone, next] in neighbouring_tones() {
            let likeness = compare(&faces(tone, next), &faces(tone, tone), &[]);
            let is_marked =
                |x: u32| likeness.marked.pixel(x, 14).unwrap().demultiply() == ColorU8::from_rgba(255, 0, 0, 255);
            assert!(!likeness.is_alike && is_marked(22) && !is_marked(13), "{tone:?} for {next:?}");
        }
    }

    #[test]
    fn rounding_is_no_difference_and_nor_is_the_form_of_an_effect() {
        let grey = |level: u8| faces([level; 3], [level; 3]);
        assert!(compare(&grey(244), &grey(242), &[]).is_alike);
        assert!(compare(&grey(244), &grey(232), &[Rect::new(9.0, 9.0, 18.0, 10.0)]).is_alike);
        assert!(!compare(&grey(244), &grey(232), &[Rect::new(9.0, 9.0, 9.0, 10.0)]).is_alike);
    }
}
