//! Embeds just the characters that a figure uses.

use super::{Fonts, Shaped, Typeface};
use allsorts::subset::{CmapTarget, SubsetProfile};
use base64::prelude::{BASE64_STANDARD, Engine};
use skrifa::MetadataProvider;
use skrifa::outline::OutlineGlyphFormat;
use skrifa::raw::collections::IntSet;
use std::collections::{BTreeMap, BTreeSet};

/// The characters that each face has drawn, and the faces that each typeface has fallen back on.
#[derive(Default)]
pub struct FontUse {
    characters: BTreeMap<usize, BTreeSet<char>>,
    fallbacks: BTreeMap<Typeface, BTreeSet<usize>>,
}

impl FontUse {
    pub fn note(&mut self, typeface: Typeface, shaped: &Shaped) {
        for (character, face) in shaped.characters.iter().filter_map(|(character, face)| Some((*character, (*face)?))) {
            self.characters.entry(face).or_default().insert(character);
            self.fallbacks.entry(typeface).or_default().insert(face);
        }
    }

    /// The value of `font-family` for a typeface. Families are named after `id`, so that two
    /// figures on a page keep their own subsets.
    pub fn family(&self, typeface: Typeface, id: &str) -> String {
        let mut faces: Vec<usize> = self.fallbacks.get(&typeface).into_iter().flatten().copied().collect();
        faces.sort_by_key(|face| *face != typeface as usize);
        let generic = if typeface >= Typeface::Mono { "monospace" } else { "sans-serif" };
        Vec::from_iter(faces.iter().map(|face| format!("{id}-f{face}")).chain([generic.into()])).join(",")
    }

    /// The `@font-face` rules, with the subsets in them.
    pub fn style(&self, fonts: &Fonts, id: &str) -> String {
        let rule = |(face, characters): (&usize, &BTreeSet<char>)| {
            let data =
                BASE64_STANDARD.encode(subset(&fonts.face(*face), characters, *face <= Typeface::MonoMedium as usize)?);
            Some(format!("@font-face{{font-family:{id}-f{face};src:url(data:font/ttf;base64,{data})}}"))
        };
        self.characters.iter().filter_map(rule).collect()
    }
}

fn subset(face: &super::fonts::Face, characters: &BTreeSet<char>, bundled: bool) -> Option<Vec<u8>> {
    let font = face.font()?;
    if font.outline_glyphs().format() == Some(OutlineGlyphFormat::Glyf) {
        let codes = characters.iter().map(|character| u32::from(*character)).collect();
        // The bundled fonts' other features bring many glyphs, and none that their scripts need.
        let is_needed = |feature: &skrifa::Tag| !bundled || [b"kern", b"mark"].contains(&&feature.to_be_bytes());
        let features = skera::DEFAULT_LAYOUT_FEATURES.iter().copied().filter(is_needed).collect();
        let names = (0..=6).map(skrifa::string::StringId::new).collect();
        let dropped = skera::DEFAULT_DROP_TABLES.iter().copied().collect();
        let flags = skera::SubsetFlags::SUBSET_FLAGS_NO_HINTING;
        let plan = skera::Plan::new(
            &IntSet::empty(),
            &codes,
            &font,
            flags,
            &dropped,
            &IntSet::all(),
            &features,
            &names,
            &IntSet::from_iter([0x409]),
        );
        return skera::subset_font(&font, &plan).ok();
    }
    // The subsetter that keeps kerning has no outlines for CFF, which most CJK fonts use.
    let glyphs: BTreeSet<u16> = characters
        .iter()
        .filter_map(|character| font.charmap().map(*character))
        .map(|glyph| glyph.to_u32() as u16)
        .chain([0])
        .collect();
    glyph_subset(face, &Vec::from_iter(glyphs))
}

impl Fonts {
    /// A font of just these glyphs of a face, numbered in their order. The first must be 0.
    pub fn with_glyphs(&self, face: usize, glyphs: &[u16]) -> Option<Vec<u8>> {
        glyph_subset(&self.face(face), glyphs)
    }
}

fn glyph_subset(face: &super::fonts::Face, glyphs: &[u16]) -> Option<Vec<u8>> {
    let file = allsorts::binary::read::ReadScope::new(face.bytes()).read::<allsorts::font_data::FontData>().ok()?;
    allsorts::subset::subset(
        &file.table_provider(face.index as usize).ok()?,
        glyphs,
        &SubsetProfile::Minimal,
        CmapTarget::Unicode,
    )
    .ok()
}
