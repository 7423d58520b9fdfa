//! The subset of each face that the pages use, as a font of the file.

use super::PdfFile;
use crate::page::SheetPage;
use cutaway_render::display::Lettering;
use cutaway_render::text::{Fonts, Glyph};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::raw::ps::cff::CffFontRef;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::collections::BTreeMap;

/// A PDF measures glyphs in thousandths of an em.
pub const UNITS_PER_EM: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct EmbeddedGlyph {
    /// What selects it in a string.
    pub code: u16,
    pub advance: f32,
    /// What it stands for when the text is copied.
    text: String,
}

/// How a subset's outlines are stored, which decides how it is embedded.
#[derive(Clone, Copy, PartialEq)]
enum FontProgram {
    TrueType,
    OpenType,
    /// A bare CFF table that is keyed by character ids. Within an OpenType file, readers differ over those.
    KeyedCff,
}

pub struct EmbeddedFont {
    face: usize,
    program: FontProgram,
    bytes: Vec<u8>,
    metrics: Metrics,
    /// By their ids in the whole face.
    glyphs: BTreeMap<u32, EmbeddedGlyph>,
}

/// A font for each face that sets text on the pages. Print on parts is drawn as outlines, and needs none.
pub fn embed(fonts: &Fonts, pages: &[SheetPage]) -> Result<BTreeMap<usize, EmbeddedFont>, String> {
    let mut lines: Vec<&Lettering> = Vec::new();
    for graphic in pages.iter().flat_map(|page| &page.graphics) {
        graphic.for_each_text(&mut |lettering| lines.extend((!lettering.is_print).then_some(lettering)));
    }
    let mut used = BTreeMap::<usize, BTreeMap<u32, String>>::new();
    for shaped in lines.iter().map(|lettering| &lettering.shaped) {
        if let Some(character) = shaped.missing().next() {
            return Err(format!("no font has a glyph for `{character}` (U+{:04X})", u32::from(character)));
        }
        for (glyph, text) in shaped.glyphs.iter().zip(&shaped.texts) {
            let known = used.entry(glyph.face).or_default().entry(glyph.id).or_default();
            if known.is_empty() {
                known.clone_from(text);
            }
        }
    }
    let subset = |(face, texts)| {
        let font = EmbeddedFont::new(fonts, face, texts).ok_or("one of the fonts cannot be embedded in a PDF")?;
        Ok((face, font))
    };
    used.into_iter().map(subset).collect()
}

impl EmbeddedFont {
    /// `texts` has each glyph that is needed, and what it stands for.
    fn new(fonts: &Fonts, face: usize, mut texts: BTreeMap<u32, String>) -> Option<Self> {
        // A font starts with the glyph that stands for any that it lacks.
        texts.entry(0).or_default();
        let subset = fonts.with_glyphs(face, &Vec::from_iter(texts.keys().map(|id| *id as u16)))?;
        let font = FontRef::new(&subset).ok()?;
        let cff = font.table_data(Tag::new(b"CFF ")).map(|table| table.as_bytes());
        let keyed = cff.and_then(|cff| CffFontRef::new_cff(cff, 0, None).ok()).filter(CffFontRef::is_cid);
        let charset = keyed.as_ref().and_then(CffFontRef::charset);

        let (size, location) = (Size::new(UNITS_PER_EM), LocationRef::default());
        let advances = font.glyph_metrics(size, location);
        let mut glyphs = BTreeMap::new();
        for (place, (id, text)) in (0u16..).zip(texts) {
            let in_subset = GlyphId::from(place);
            let code = match &charset {
                Some(charset) => charset.string_id(in_subset)?.to_u16(),
                None => place,
            };
            let advance = advances.advance_width(in_subset).unwrap_or(0.0).round();
            glyphs.insert(id, EmbeddedGlyph { code, advance, text });
        }

        let (program, bytes) = match (cff, &keyed) {
            (Some(cff), Some(_)) => (FontProgram::KeyedCff, cff),
            (Some(_), None) => (FontProgram::OpenType, &subset[..]),
            (None, _) => (FontProgram::TrueType, &subset[..]),
        };
        Some(Self { face, program, bytes: bytes.to_vec(), metrics: font.metrics(size, location), glyphs })
    }

    /// Its name among a page's resources.
    pub fn name(&self) -> String {
        format!("F{}", self.face)
    }

    pub fn glyph(&self, glyph: &Glyph) -> &EmbeddedGlyph {
        &self.glyphs[&glyph.id]
    }

    pub(super) fn write(&self, file: &mut PdfFile) -> Ref {
        // The prefix is how a reader tells that a font is a subset.
        let name = format!("CUTAW{}+{}", char::from(b'A' + (self.face % 26) as u8), self.name());
        let name = Name(name.as_bytes());
        let (descriptor, to_unicode) = (self.write_descriptor(file, name), self.write_texts(file));
        let (descendant, font) = (file.reserve(), file.reserve());

        let mut glyphs = file.pdf.cid_font(descendant);
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        match self.program {
            FontProgram::TrueType => glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
            FontProgram::OpenType | FontProgram::KeyedCff => glyphs.subtype(CidFontType::Type0),
        };
        let mut widths = glyphs.widths();
        for glyph in self.glyphs.values() {
            widths.consecutive(glyph.code, [glyph.advance]);
        }
        drop(widths);
        drop(glyphs);

        let mut composite = file.pdf.type0_font(font);
        composite
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        font
    }

    fn write_descriptor(&self, file: &mut PdfFile, name: Name) -> Ref {
        let outlines = file.stream(&self.bytes, |stream| {
            match self.program {
                FontProgram::TrueType => stream.pair(Name(b"Length1"), self.bytes.len() as i32),
                FontProgram::OpenType => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
                FontProgram::KeyedCff => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            };
        });
        let (id, metrics) = (file.reserve(), &self.metrics);
        let bounds = metrics.bounds.unwrap_or_default();
        let mut descriptor = file.pdf.font_descriptor(id);
        descriptor
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min.floor(), bounds.y_min.floor(), bounds.x_max.ceil(), bounds.y_max.ceil()))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent.round())
            .descent(metrics.descent.round())
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent).round())
            // No font records the thickness of its stems, and only a substitute for it would use this.
            .stem_v(80.0);
        match self.program {
            FontProgram::TrueType => descriptor.font_file2(outlines),
            FontProgram::OpenType | FontProgram::KeyedCff => descriptor.font_file3(outlines),
        };
        id
    }

    /// The map that lets the text be searched and copied.
    fn write_texts(&self, file: &mut PdfFile) -> Ref {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for glyph in self.glyphs.values().filter(|glyph| !glyph.text.is_empty()) {
            map.pair_with_multiple(glyph.code, glyph.text.chars());
        }
        file.stream(&map.finish(), |_| {})
    }
}
