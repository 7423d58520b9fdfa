//! Text in SVG: each glyph's outline is defined once, and clear text lies over the copies.

use super::markup::{ID, element, holding, number, transform, with_text};
use crate::display::Lettering;
use crate::text::{ColorLayer, FontUse, Fonts, Glyph, Typeface};
use crate::theme::hex;
use glam::{DAffine2, DVec2};
use std::collections::{BTreeMap, BTreeSet};
use svg::Node;
use svg::node::element::Element;

/// Glyphs are defined this many units to the em, in whole units.
const GLYPH_SIZE: f64 = 250.0;

pub struct Letters<'a> {
    fonts: &'a Fonts,
    with_clear_text: bool,
    /// By face and glyph, for those met so far: whether it has any ink.
    inked: BTreeMap<(usize, u32), bool>,
    typefaces: BTreeSet<Typeface>,
    font_use: FontUse,
}

impl<'a> Letters<'a> {
    pub fn new(fonts: &'a Fonts, with_clear_text: bool) -> Self {
        Self {
            fonts,
            with_clear_text,
            inked: BTreeMap::new(),
            typefaces: BTreeSet::new(),
            font_use: FontUse::default(),
        }
    }

    /// The rules that give the clear text its fonts.
    pub fn style(&self) -> String {
        let family = |typeface: &Typeface| {
            format!("#{ID} .cw-f{}{{font-family:{}}}", *typeface as u8, self.font_use.family(*typeface, ID))
        };
        String::from_iter(self.typefaces.iter().map(family)) + &self.font_use.style(self.fonts, ID)
    }

    /// A group that is yet to be painted. New glyphs are added to `definitions`.
    pub fn group(&mut self, lettering: &Lettering, place: DAffine2, definitions: &mut Vec<Element>) -> Element {
        let from_units =
            DAffine2::from_translation(lettering.start) * DAffine2::from_scale(DVec2::splat(1.0 / GLYPH_SIZE));
        let mut group = element("g", [("transform", transform(place * from_units))]);
        for glyph in &lettering.shaped.glyphs {
            if let Some(copy) = self.copy_of(glyph, definitions) {
                group.append(copy);
            }
        }
        if self.with_clear_text && !lettering.text.is_empty() {
            group.append(self.clear_text(lettering));
        }
        group
    }

    fn copy_of(&mut self, glyph: &Glyph, definitions: &mut Vec<Element>) -> Option<Element> {
        let id = format!("{ID}-{}-{}", glyph.face, glyph.id);
        let has_ink = *self.inked.entry((glyph.face, glyph.id)).or_insert_with(|| {
            let data = self.fonts.outline(glyph.face, glyph.id, GLYPH_SIZE).data();
            let layers = self.fonts.color_layers(glyph.face, glyph.id, GLYPH_SIZE);
            let definition = if layers.is_empty() {
                (!data.is_empty()).then(|| element("path", [("id", id.clone()), ("d", data)]))
            } else {
                Some(holding(element("g", [("id", id.clone())]), layers.iter().map(color_layer)))
            };
            definition.map(|definition| definitions.push(definition)).is_some()
        });
        let mut copy = element("use", [("href", format!("#{id}")), ("x", number((glyph.at.x * GLYPH_SIZE).round()))]);
        if glyph.at.y != 0.0 {
            copy.assign("y", number(glyph.at.y * GLYPH_SIZE));
        }
        has_ink.then_some(copy)
    }

    fn clear_text(&mut self, lettering: &Lettering) -> Element {
        self.font_use.note_unseen(lettering.typeface, &lettering.shaped);
        self.typefaces.insert(lettering.typeface);
        let attributes = [
            ("class", format!("cw-f{}", lettering.typeface as u8)),
            ("font-size", number(GLYPH_SIZE)),
            ("textLength", number(lettering.shaped.width * GLYPH_SIZE)),
            ("fill-opacity", "0".into()),
        ];
        let mut text = element("text", attributes);
        let is_in_color = |glyph: &Glyph| !self.fonts.color_layers(glyph.face, glyph.id, GLYPH_SIZE).is_empty();
        // A renderer that takes its own font for an emoji may paint it whatever the fill.
        if lettering.shaped.glyphs.iter().any(is_in_color) {
            text.assign("opacity", "0");
        }
        with_text(text, &lettering.text)
    }
}

fn color_layer(layer: &ColorLayer) -> Element {
    let paint = layer.paint();
    let mut path = element("path", [("d", layer.path.data()), ("fill", hex(paint.colors[0]))]);
    if paint.opacity[0] < 1.0 {
        path.assign("fill-opacity", number(paint.opacity[0]));
    }
    path
}
