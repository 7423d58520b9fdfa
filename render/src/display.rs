//! The display list with its text set in real fonts, and the plain outlines that cards and sheets add to it.

use crate::card::{Rect, Text};
use crate::text::{Fonts, Glyph, Shaped, TextStyle, Typeface, clean};
use crate::theme::Paint;
use cutaway_paint::{DisplayItem, Path, Segment, Typesetter};
use glam::{DAffine2, DVec2};
use kurbo::{PathEl, Shape};

/// How far the curves of a circle or a corner may stray from it. Up to a radius of 50, each quarter takes one.
const TOLERANCE: f64 = 0.02;

/// Glyphs are drawn to this many parts of an em.
const GLYPH_SIZE: f64 = 1000.0;

pub type Graphic = DisplayItem<Lettering>;

/// A line of text, one em high.
#[derive(Clone, Debug)]
pub struct Lettering {
    pub text: String,
    pub typeface: Typeface,
    pub shaped: Shaped,
    /// The left end of its baseline.
    pub start: DVec2,
    /// It is on a part, and so may be small and askew.
    pub is_print: bool,
}

impl Lettering {
    /// The fills that draw those of its glyphs that are `wanted`: their outlines in `paint`, then any in colour.
    pub fn fills(&self, fonts: &Fonts, paint: Paint, wanted: impl Fn(&Glyph) -> bool) -> Vec<(Path, Paint)> {
        let mut fills = vec![(Path::default(), paint)];
        for glyph in self.shaped.glyphs.iter().filter(|glyph| wanted(glyph)) {
            let place = |point: DVec2| glyph.at + point / GLYPH_SIZE + self.start;
            let outline = fonts.outline(glyph.face, glyph.id, GLYPH_SIZE);
            fills[0].0.0.extend(outline.0.into_iter().map(|segment| segment.mapped(place)));
            let layers = fonts.color_layers(glyph.face, glyph.id, GLYPH_SIZE);
            fills.extend(layers.iter().map(|layer| (layer.mapped(place).path, layer.paint())));
        }
        fills
    }
}

impl Typesetter for Fonts {
    type Text = Lettering;

    fn set_print(&self, text: &str) -> (Lettering, f64) {
        let shaped = self.shape(text, TextStyle::PRINT);
        let (width, typeface) = (shaped.width, TextStyle::PRINT.typeface);
        (Lettering { text: clean(text), typeface, shaped, start: DVec2::X * (-width / 2.0), is_print: true }, width)
    }
}

impl Text {
    pub fn graphic(&self) -> Graphic {
        self.graphic_in(Paint::text(&self.tone))
    }

    pub fn graphic_in(&self, paint: Paint) -> Graphic {
        let text = Lettering {
            text: self.text.clone(),
            typeface: self.style.typeface,
            shaped: self.shaped.clone(),
            start: DVec2::ZERO,
            is_print: false,
        };
        let place = DAffine2::from_translation(self.start) * DAffine2::from_scale(DVec2::splat(self.style.size));
        Graphic::Text { text, place, paint }
    }
}

pub fn circle(center: DVec2, radius: f64) -> Path {
    path_of(kurbo::Circle::new((center.x, center.y), radius))
}

pub fn rectangle(Rect { min, max }: Rect) -> Path {
    path_of(kurbo::Rect::new(min.x, min.y, max.x, max.y))
}

pub fn rounded(Rect { min, max }: Rect, radius: f64) -> Path {
    path_of(kurbo::RoundedRect::new(min.x, min.y, max.x, max.y, radius))
}

fn path_of(shape: impl Shape) -> Path {
    let point = |point: kurbo::Point| DVec2::new(point.x, point.y);
    let segment = |element: PathEl| match element {
        PathEl::MoveTo(to) => Segment::Move(point(to)),
        PathEl::LineTo(to) => Segment::Line(point(to)),
        PathEl::QuadTo(handle, to) => Segment::Quadratic([handle, to].map(point)),
        PathEl::CurveTo(first, second, to) => Segment::Curve([first, second, to].map(point)),
        PathEl::ClosePath => Segment::Close,
    };
    Path(shape.path_elements(TOLERANCE).map(segment).collect())
}
