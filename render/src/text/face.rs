//! One face of a font file, at one weight.

use super::color::{self, ColorLayer};
use cutaway_paint::{Path, Segment};
use glam::DVec2;
use skrifa::attribute::{Stretch, Style};
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::outline::{DrawSettings, pen::PathElement};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// No more than this many faces of a collection are read.
const MOST_FACES: u32 = 256;

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone)]
pub(super) struct Face {
    data: Bytes,
    /// Its place in a collection.
    index: u32,
    pub shaper: harfrust::Font,
    pub units_per_em: f64,
    pub weight: f32,
    /// The least and the most that it can be set at.
    weights: [f32; 2],
    location: Location,
    pub is_color: bool,
    pub is_upright: bool,
    pub is_of_normal_width: bool,
    layers: RefCell<BTreeMap<u32, Rc<[ColorLayer]>>>,
}

fn has_color(font: &FontRef) -> bool {
    [b"COLR", b"CBDT", b"sbix"].into_iter().any(|tag| font.table_data(Tag::new(tag)).is_some())
}

fn can_be_drawn(font: &FontRef) -> bool {
    font.outline_glyphs().format().is_some() || has_color(font)
}

pub(super) fn covers(bytes: &[u8], index: u32, character: char) -> bool {
    FontRef::from_index(bytes, index).is_ok_and(|font| font.charmap().map(character).is_some() && can_be_drawn(&font))
}

impl Face {
    pub fn new(data: Bytes, index: u32) -> Option<Self> {
        let font = FontRef::from_index((*data).as_ref(), index).ok().filter(can_be_drawn)?;
        let units_per_em = font.metrics(Size::unscaled(), LocationRef::default()).units_per_em;
        let (attributes, axis) = (font.attributes(), |tag| font.axes().get_by_tag(Tag::new(tag)));
        let weight = attributes.weight.value();
        Some(Self {
            units_per_em: (units_per_em > 0).then_some(units_per_em.into())?,
            weight,
            weights: axis(b"wght").map_or([weight; 2], |axis| [axis.min_value(), axis.max_value()]),
            location: Location::default(),
            is_color: has_color(&font),
            is_upright: attributes.style == Style::Normal,
            is_of_normal_width: attributes.stretch == Stretch::NORMAL || axis(b"wdth").is_some(),
            layers: RefCell::default(),
            shaper: harfrust::Font::new(data.clone(), index)?,
            data,
            index,
        })
    }

    /// The one face of a font's file, or those of a collection.
    pub fn all_of(bytes: Vec<u8>) -> Vec<Self> {
        let data: Bytes = Arc::new(bytes);
        (0..MOST_FACES).map_while(|index| Self::new(data.clone(), index)).collect()
    }

    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.data).as_ref(), self.index).ok()
    }

    /// A file that holds this face alone.
    pub fn file(&self) -> Vec<u8> {
        match self.font().filter(|font| font.ttc_index().is_some()) {
            Some(font) => write_fonts::FontBuilder::new().copy_missing_tables(font).build(),
            None => (*self.data).as_ref().to_vec(),
        }
    }

    pub fn has(&self, character: char) -> bool {
        covers((*self.data).as_ref(), self.index, character)
    }

    /// In each of its languages.
    pub fn names(&self, id: StringId) -> Vec<String> {
        self.font().iter().flat_map(|font| font.localized_strings(id)).map(|name| name.to_string()).collect()
    }

    pub fn name(&self, id: StringId) -> String {
        let name = self.font().and_then(|font| font.localized_strings(id).english_or_first());
        name.map(|name| name.to_string()).unwrap_or_default()
    }

    /// Whether its flags let a document hold a subset of its outlines.
    pub fn is_embeddable(&self) -> bool {
        const USAGE: u16 = 0x000E;
        const RESTRICTED: u16 = 0x0002;
        const WHOLE_OR_BITMAPS_ONLY: u16 = 0x0300;
        let flags = self.font().and_then(|font| font.os2().ok()).map_or(0, |table| table.fs_type());
        flags & USAGE != RESTRICTED && flags & WHOLE_OR_BITMAPS_ONLY == 0
    }

    pub fn axis_count(&self) -> usize {
        self.font().map_or(0, |font| font.axes().len())
    }

    pub fn nearest_weight(&self, weight: f32) -> f32 {
        weight.max(self.weights[0]).min(self.weights[1])
    }

    /// A variable face at this weight, and at the normal width.
    pub fn at_weight(&self, weight: f32) -> Self {
        let settings = [("wght", weight), ("wdth", 100.0)];
        let location = self.font().map(|font| font.axes().location(settings)).unwrap_or_default();
        let shaper = self.shaper.instance_builder().normalized_coords(location.coords().iter().copied()).build();
        Self { weight, location, shaper, layers: RefCell::default(), ..self.clone() }
    }

    pub fn location(&self) -> LocationRef<'_> {
        (&self.location).into()
    }

    pub fn metrics(&self) -> Metrics {
        self.font().map(|font| font.metrics(Size::unscaled(), self.location())).unwrap_or_default()
    }

    pub fn advance(&self, id: u32) -> f64 {
        let advance = |font: FontRef| font.glyph_metrics(Size::unscaled(), self.location()).advance_width(id.into());
        self.font().and_then(advance).unwrap_or(0.0).into()
    }

    /// In the font's units, with y down.
    pub fn outline(&self, id: u32) -> Path {
        let mut elements = Vec::<PathElement>::new();
        if let Some(glyph) = self.font().and_then(|font| font.outline_glyphs().get(id.into())) {
            // A glyph that cannot be drawn stays empty.
            let _ = glyph.draw(DrawSettings::unhinted(Size::unscaled(), self.location()), &mut elements);
        }
        let point = |x: f32, y: f32| DVec2::new(x.into(), (-y).into());
        let segment = |element: PathElement| match element {
            PathElement::MoveTo { x, y } => Segment::Move(point(x, y)),
            PathElement::LineTo { x, y } => Segment::Line(point(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => Segment::Quadratic([point(cx0, cy0), point(x, y)]),
            PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
                Segment::Curve([point(cx0, cy0), point(cx1, cy1), point(x, y)])
            }
            PathElement::Close => Segment::Close,
        };
        Path(elements.into_iter().map(segment).collect())
    }

    /// What a glyph that has its own colours is drawn as, in place of its outline and in the same units.
    pub fn layers(&self, id: u32) -> Rc<[ColorLayer]> {
        if !self.is_color {
            return Rc::default();
        }
        self.layers.borrow_mut().entry(id).or_insert_with(|| color::layers(self, id).into()).clone()
    }
}

/// Those of `faces` that are upright and of normal width, as far as any is.
pub(super) fn plainest(mut faces: Vec<Face>) -> Vec<Face> {
    let oddness = |face: &Face| (!face.is_upright, !face.is_of_normal_width);
    let least = faces.iter().map(oddness).min();
    faces.retain(|face| Some(oddness(face)) == least);
    faces
}

pub(super) fn mapped(path: &Path, map: impl Fn(DVec2) -> DVec2) -> Path {
    Path(path.0.iter().map(|segment| segment.mapped(&map)).collect())
}
