//! The card as an SVG document. Renderers differ over embedded fonts and style sheets, so glyphs are
//! drawn as outlines and colours are written out; clear text lies over the outlines, for selecting
//! and searching, and the dark theme overrides the colours by class.

mod letters;
mod markup;
mod writer;

pub(crate) use markup::{ID, element, holding, name_for, named, number, root};
pub(crate) use writer::SvgWriter;

use crate::card::{Card, NamedPoint, Rect, Still, Storyboard, WIDTH};
use crate::display::Graphic;
use crate::text::clean;
use crate::theme::Theme;
use cutaway_paint::Manner;
use glam::DVec2;
use markup::with_text;
use svg::Node;
use svg::node::element::Element;

#[derive(Clone, Debug, Default)]
pub struct SvgOptions {
    pub theme: Theme,
    /// In pixels; the standard card's width by default.
    pub width: Option<u32>,
    /// Makes the units of its `viewBox` those pixels.
    pub is_in_pixels: bool,
    /// The faults to ring; `Some` for a draft.
    pub flags: Option<Vec<NamedPoint>>,
    pub anchors: Vec<NamedPoint>,
    /// Leaves out what only a browser uses: the clear text and its fonts.
    pub for_raster: bool,
}

impl SvgOptions {
    /// The card's overlay, with the points that these options name.
    pub(crate) fn overlay(&self, card: &Card, still: &Still) -> Vec<Graphic> {
        let mut graphics = card.overlay(still);
        graphics.extend(self.flags.iter().flat_map(|faults| card.draft_graphics(faults)));
        graphics.extend(card.anchor_graphics(&self.anchors));
        graphics
    }
}

pub fn svg(card: &Card, still: &Still, options: &SvgOptions) -> String {
    let mut graphics = card.underlay(still, Manner::default());
    graphics.extend(options.overlay(card, still));
    document(card, card.size, &graphics, options)
}

pub fn storyboard_svg(card: &Card, storyboard: &Storyboard, options: &SvgOptions) -> String {
    let notice = options.flags.iter().map(|_| storyboard.draft_notice.clone());
    document(card, storyboard.size, &Vec::from_iter(storyboard.graphics.iter().cloned().chain(notice)), options)
}

/// A document with the card's title that shows `graphics`.
pub(crate) fn document(card: &Card, size: DVec2, graphics: &[Graphic], options: &SvgOptions) -> String {
    let scene = card.scene;
    let mut writer = SvgWriter::new(card.fonts, options);
    let mut graphics = graphics.to_vec();
    card.scheme.recolor(&mut graphics);
    let body = writer.elements(&graphics);

    let description = [&scene.about, &scene.hint].into_iter().find(|text| !text.is_empty()).unwrap_or(&scene.title);
    let head = [
        with_text(element("title", [("id", format!("{ID}-title"))]), &clean(&scene.title)),
        with_text(element("desc", [("id", format!("{ID}-about"))]), &clean(description)),
        with_text(Element::new("style"), &writer.style()),
        writer.definitions(),
    ];

    let width = options.width.map_or(if options.for_raster { size.x } else { WIDTH }, f64::from);
    let pixels = DVec2::new(width, (size.y * width / size.x).round().max(1.0));
    let (view, body) = if options.is_in_pixels && !options.for_raster {
        (pixels, vec![holding(element("g", [("transform", format!("scale({:.6})", width / size.x))]), body)])
    } else {
        (size, body)
    };
    let mut root = root(Rect { min: DVec2::ZERO, max: view });
    let attributes = [
        ("width", number(width)),
        ("height", number(pixels.y)),
        ("role", "img".into()),
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("id", ID.into()),
        ("xml:lang", scene.lang.clone()),
        ("aria-labelledby", format!("{ID}-title")),
        ("aria-describedby", format!("{ID}-about")),
    ];
    for (name, value) in attributes {
        root.assign(name, value);
    }
    named(&format!("{}\n", holding(root, head.into_iter().chain(body))))
}
