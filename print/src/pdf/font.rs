//! The subset of each face that the pages use, as a font of the file. It has a glyph for each cluster, so that each
//! stands for one text, however its script orders and shares its glyphs.

use super::PdfFile;
use crate::page::SheetPage;
use cutaway_render::display::Lettering;
use cutaway_render::text::{Cluster, Fonts};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::{BTreeMap, BTreeSet};

/// A PDF measures glyphs in thousandths of an em.
pub const UNITS_PER_EM: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct EmbeddedGlyph {
    /// What selects it in a string.
    pub code: u16,
    pub advance: f32,
}

pub struct EmbeddedFont {
    face: usize,
    bytes: Vec<u8>,
    metrics: Metrics,
    glyphs: BTreeMap<Cluster, EmbeddedGlyph>,
}

/// A font for each face that sets text on the pages. Print on parts is drawn as outlines, and needs none.
pub fn embed(fonts: &Fonts, pages: &[SheetPage]) -> Result<BTreeMap<usize, EmbeddedFont>, String> {
    let mut lines: Vec<&Lettering> = Vec::new();
    for graphic in pages.iter().flat_map(|page| &page.graphics) {
        graphic.for_each_text(&mut |lettering| lines.extend((!lettering.is_print).then_some(lettering)));
    }
    let mut used = BTreeMap::<usize, BTreeSet<Cluster>>::new();
    for shaped in lines.iter().map(|lettering| &lettering.shaped) {
        if let Some(character) = shaped.missing().next() {
            return Err(format!("no font has a glyph for `{character}` (U+{:04X})", u32::from(character)));
        }
        for (_, cluster) in shaped.clusters() {
            used.entry(cluster.face).or_default().insert(cluster);
        }
    }
    let subset = |(face, clusters)| {
        let font = EmbeddedFont::new(fonts, face, clusters).ok_or("one of the fonts cannot be embedded in a PDF")?;
        Ok((face, font))
    };
    used.into_iter().map(subset).collect()
}

impl EmbeddedFont {
    fn new(fonts: &Fonts, face: usize, clusters: BTreeSet<Cluster>) -> Option<Self> {
        let bytes = fonts.with_clusters(face, clusters.iter())?;
        let font = FontRef::new(&bytes).ok()?;
        let (size, location) = (Size::new(UNITS_PER_EM), LocationRef::default());
        let advances = font.glyph_metrics(size, location);
        let glyph = |code: u16| EmbeddedGlyph {
            code,
            advance: advances.advance_width(GlyphId::from(code)).unwrap_or(0.0).round(),
        };
        let glyphs = clusters.into_iter().zip((1..=u16::MAX).map(glyph)).collect();
        Some(Self { face, metrics: font.metrics(size, location), glyphs, bytes })
    }

    /// Its name among a page's resources.
    pub fn name(&self) -> String {
        format!("F{}", self.face)
    }

    pub fn glyph(&self, cluster: &Cluster) -> &EmbeddedGlyph {
        &self.glyphs[cluster]
    }

    pub(super) fn write(&self, file: &mut PdfFile) -> Ref {
        // The prefix is how a reader tells that a font is a subset.
        let name = format!("CUTAW{}+{}", char::from(b'A' + (self.face % 26) as u8), self.name());
        let name = Name(name.as_bytes());
        let (descriptor, to_unicode) = (self.write_descriptor(file, name), self.write_texts(file));
        let (descendant, font) = (file.reserve(), file.reserve());

        let mut glyphs = file.pdf.cid_font(descendant);
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"));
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
            stream.pair(Name(b"Length1"), self.bytes.len() as i32);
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
            .stem_v(80.0)
            .font_file2(outlines);
        id
    }

    /// The map that lets the text be searched and copied.
    fn write_texts(&self, file: &mut PdfFile) -> Ref {
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (cluster, glyph) in &self.glyphs {
            map.pair_with_multiple(glyph.code, cluster.text.chars());
        }
        file.stream(&map.finish(), |_| {})
    }
}
