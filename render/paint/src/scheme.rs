//! A file's own theme. All is laid out in the standard tones, and an output swaps these in for them.

use crate::DisplayItem;
use crate::theme::{self, Colors, LEGIBLE, Paint, contrast, mix};
use cutaway_model::Brand;

const STANDARD: [Colors; 8] =
    [theme::PAPER, theme::PAGE, theme::RULE, theme::INK, theme::MUTED, theme::LEADER, theme::ACCENT, theme::ALERT];

/// A colour for each of [`STANDARD`].
#[derive(Clone, Copy, Debug)]
pub struct Scheme([Colors; 8]);

impl Default for Scheme {
    fn default() -> Self {
        Self(STANDARD)
    }
}

fn between(from: u32, to: u32, share: f64) -> u32 {
    mix([from; 2], [to; 2], share)[0]
}

/// `color`, taken just far enough towards `ink` to be read on `paper`.
fn legible(color: u32, ink: u32, paper: u32) -> u32 {
    let mut nearer = (0..=20).map(|step| between(color, ink, f64::from(step) / 20.0));
    nearer.find(|color| contrast(*color, paper) >= LEGIBLE).unwrap_or(ink)
}

impl Scheme {
    pub fn of(brand: &Brand) -> Self {
        let [light, dark] = [0, 1].map(|side| Self::side(brand, side));
        Self(std::array::from_fn(|tone| [light[tone], dark[tone]]))
    }

    /// For print, where the paper is white whatever the theme says.
    pub fn on_white(brand: &Brand) -> Self {
        let is_for_dark_paper = brand.paper[0].is_some_and(|paper| contrast(paper, 0) < contrast(paper, 0xFFFFFF));
        let text = |given: [Option<u32>; 2]| match is_for_dark_paper {
            true => [given[0].map(|color| legible(color, theme::INK[0], 0xFFFFFF)), None],
            false => given,
        };
        let ink = if is_for_dark_paper { [None; 2] } else { brand.ink };
        Self::of(&Brand { paper: [None; 2], ink, accent: text(brand.accent), alert: text(brand.alert) })
    }

    /// What the author has given stands. What is derived can always be read, if the ink can.
    fn side(brand: &Brand, side: usize) -> [u32; 8] {
        let mut tones = STANDARD.map(|colors| colors[side]);
        let paper = brand.paper[side].unwrap_or(theme::PAPER[side]);
        let suited = usize::from(contrast(theme::INK[1], paper) > contrast(theme::INK[0], paper));
        let ink = brand.ink[side].unwrap_or(theme::INK[suited]);
        if brand.paper[side].or(brand.ink[side]).is_some() {
            let page = between(paper, 0, [0.05, 0.4][suited]);
            let muted = legible(between(ink, paper, 0.32), ink, paper);
            tones[..6].copy_from_slice(&[paper, page, between(paper, ink, 0.12), ink, muted, between(ink, paper, 0.4)]);
        }
        let vivid = |given: [Option<u32>; 2], standard: Colors| {
            given[side].unwrap_or_else(|| legible(given[0].unwrap_or(standard[suited]), ink, paper))
        };
        (tones[6], tones[7]) = (vivid(brand.accent, theme::ACCENT), vivid(brand.alert, theme::ALERT));
        tones
    }

    /// What stands for one of the standard tones. Any other colours stay.
    pub fn own(&self, standard: Colors) -> Colors {
        STANDARD.iter().position(|tone| *tone == standard).map_or(standard, |tone| self.0[tone])
    }

    pub fn paint(&self, paint: Paint) -> Paint {
        if paint.class.is_of_a_material() { paint } else { Paint { colors: self.own(paint.colors), ..paint } }
    }

    pub fn recolor<T>(&self, items: &mut [DisplayItem<T>]) {
        for item in items {
            match item {
                DisplayItem::Group(group) => self.recolor(&mut group.items),
                DisplayItem::Path { paint, .. }
                | DisplayItem::Blurred { paint, .. }
                | DisplayItem::Text { paint, .. } => *paint = self.paint(*paint),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_theme_changes_nothing() {
        assert_eq!(Scheme::of(&Brand::default()).0, STANDARD);
    }

    #[test]
    fn what_is_derived_can_be_read() {
        for paper in [0xFFF8E7, 0x10243A, 0x777777] {
            let brand = Brand { accent: [Some(0x0B5D3B), None], paper: [Some(paper), None], ..Brand::default() };
            let scheme = Scheme::of(&brand);
            assert_eq!(scheme.own(theme::ACCENT)[0], 0x0B5D3B);
            assert!(contrast(scheme.own(theme::ACCENT)[1], theme::PAPER[1]) >= LEGIBLE);
            let best = contrast(scheme.own(theme::INK)[0], paper).min(LEGIBLE);
            assert!([theme::MUTED, theme::ALERT].iter().all(|tone| contrast(scheme.own(*tone)[0], paper) >= best));
        }
    }
}
