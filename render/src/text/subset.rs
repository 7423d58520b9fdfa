//! Embeds just the characters that a figure uses.

use super::breaking::graphemes;
use super::face::{Face, mapped};
use super::fonts::{BUNDLED, Choice};
use super::truetype::{DrawnGlyph, add_glyphs, long, words};
use super::{Cluster, Fonts, Shaped, Typeface, clean};
use base64::prelude::{BASE64_STANDARD, Engine};
use cutaway_paint::Path;
use skrifa::outline::OutlineGlyphFormat;
use skrifa::raw::collections::IntSet;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};
use std::collections::{BTreeMap, BTreeSet};
use write_fonts::FontBuilder;

/// A subset is a modified font, which many licences forbid to keep its name. Few fonts say whether theirs does.
const SUBSET_NAME: &str = "CutawaySubset";
/// What is left out of a font whose glyphs are drawn again.
const REDRAWN_TABLES: [&[u8; 4]; 14] = [
    b"gvar", b"HVAR", b"VVAR", b"MVAR", b"STAT", b"BASE", b"vhea", b"vmtx", b"VORG", b"COLR", b"CPAL", b"CBLC",
    b"CBDT", b"sbix",
];
/// Vowels of Thai, Lao and Khmer that shaping splits, though Unicode does not, and the parts that it needs.
const SPLIT_VOWELS: [(&str, &str); 3] = [
    ("\u{E33}", "\u{E4D}\u{E32}"),
    ("\u{EB3}", "\u{ECD}\u{EB2}"),
    ("\u{17BE}\u{17BF}\u{17C0}\u{17C4}\u{17C5}", "\u{17C1}"),
];

/// Once each, all that a figure with these literals can come to say: they, their capitals, and any number.
pub fn repertoire(literals: &str) -> String {
    let texts = [clean(literals), clean(literals).to_uppercase(), (' '..='~').chain(['–', '∞']).collect()];
    Vec::from_iter(BTreeSet::from_iter(texts.iter().flat_map(|text| graphemes(text)))).join(" ")
}

/// The characters and glyphs that each face has drawn, and the faces that each typeface has taken.
#[derive(Default)]
pub struct FontUse {
    characters: BTreeMap<usize, BTreeSet<char>>,
    glyphs: BTreeSet<(usize, u32)>,
    choices: BTreeMap<Typeface, BTreeSet<Choice>>,
}

impl FontUse {
    pub fn note(&mut self, typeface: Typeface, shaped: &Shaped) {
        self.note_unseen(typeface, shaped);
        self.glyphs.extend(shaped.glyphs.iter().map(|glyph| (glyph.face, glyph.id)));
    }

    /// For text that is only there to be selected, and so needs no colours.
    pub fn note_unseen(&mut self, typeface: Typeface, shaped: &Shaped) {
        for (character, face) in shaped.characters.iter().filter_map(|(character, face)| Some((*character, (*face)?))) {
            self.characters.entry(face).or_default().insert(character);
        }
        self.choices.entry(typeface).or_default().extend(&shaped.choices);
    }

    /// The value of `font-family` for a typeface. Families are named after `id`, so that two
    /// figures on a page keep their own subsets.
    pub fn family(&self, typeface: Typeface, id: &str) -> String {
        let families = self.choices.get(&typeface).into_iter().flatten().map(|choice| format!("{id}-f{}", choice.face));
        let generic = if typeface >= Typeface::Mono { "monospace" } else { "sans-serif" };
        Vec::from_iter(families.chain([generic.into()])).join(",")
    }

    /// The `@font-face` rules, with the subsets in them. A font that may not be embedded is only named.
    pub fn style(&self, fonts: &Fonts, id: &str) -> String {
        let rule = |index: &usize| {
            let face = fonts.face(*index);
            let source = if face.is_embeddable() {
                format!("url(data:font/ttf;base64,{})", BASE64_STANDARD.encode(self.subset(&face, *index)?))
            } else {
                let name = face.name(StringId::POSTSCRIPT_NAME);
                format!("local({})", String::from_iter(name.chars().map(|sign| format!("\\{:06x}", u32::from(sign)))))
            };
            // A browser keeps a variable font within the weights that its rule gives.
            let weight = if face.axis_count() > 0 { format!(";font-weight:{}", face.weight) } else { String::new() };
            Some(format!("@font-face{{font-family:{id}-f{index};src:{source}{weight}}}"))
        };
        self.characters.keys().filter_map(rule).collect()
    }

    fn subset(&self, face: &Face, index: usize) -> Option<Vec<u8>> {
        let (font, is_bundled) = (face.font()?, index < BUNDLED.len());
        // The subsetter keeps what shaping needs, but can neither cut CFF down nor fix a weight.
        let is_redrawn =
            font.outline_glyphs().format() != Some(OutlineGlyphFormat::Glyf) || face.axis_count() > 0 || face.is_color;
        let mut codes = IntSet::from_iter(self.characters[&index].iter().map(|character| u32::from(*character)));
        if !is_bundled {
            codes.extend(self.characters[&index].iter().flat_map(|character| parts_of(*character)).map(u32::from));
        }
        // The bundled fonts' other features bring many glyphs, and none that their scripts need.
        let is_needed = |feature: &Tag| !is_bundled || [b"kern", b"mark"].contains(&&feature.to_be_bytes());
        let features = skera::DEFAULT_LAYOUT_FEATURES.iter().copied().filter(is_needed).collect();
        let redrawn = REDRAWN_TABLES.into_iter().filter(|_| is_redrawn).map(Tag::new);
        let dropped = skera::DEFAULT_DROP_TABLES.iter().copied().chain(redrawn).collect();
        let plan = skera::Plan::new(
            &IntSet::empty(),
            &codes,
            &font,
            skera::SubsetFlags::SUBSET_FLAGS_NO_HINTING,
            &dropped,
            &IntSet::all(),
            &features,
            &IntSet::empty(),
            &IntSet::empty(),
        );
        let subset = skera::subset_font(&font, &plan).ok()?;

        let mut builder = FontBuilder::new();
        builder.add_raw(Tag::new(b"name"), name_table(face));
        if is_redrawn {
            let kept = BTreeMap::from_iter(plan.old_to_new_glyph_mapping().map(|(old, new)| (new, old.to_u32())));
            self.redraw(&mut builder, face, index, &Vec::from_iter(kept.into_values()))?;
        }
        Some(builder.copy_missing_tables(FontRef::new(&subset).ok()?).build())
    }

    /// Adds the glyphs with these ids in the face, and after them the layers of those that are seen in colour.
    fn redraw(&self, font: &mut FontBuilder, face: &Face, index: usize, ids: &[u32]) -> Option<()> {
        let drawn = |outline: Path, id: u32| DrawnGlyph { outline, advance: face.advance(id) };
        let mut glyphs = Vec::from_iter(ids.iter().map(|id| drawn(face.outline(*id), *id)));
        let (mut bases, mut colors) = (Vec::new(), Vec::new());
        for (place, id) in ids.iter().enumerate().filter(|(_, id)| self.glyphs.contains(&(index, **id))) {
            let layers = face.layers(*id);
            let Some(back) = layers.first() else { continue };
            // Some browsers take the room of the layers from the glyph itself.
            glyphs[place].outline = back.path.clone();
            bases.push([place, colors.len(), layers.len()].map(|number| number as i32));
            colors.extend(layers.iter().map(|layer| layer.color));
            glyphs.extend(layers.iter().map(|layer| drawn(layer.path.clone(), *id)));
        }
        if !bases.is_empty() {
            add_colors(font, &bases, &colors, ids.len() as i32);
        }
        if face.axis_count() > 0 {
            // The axes stay, for the kerning that varies with them. The glyphs no longer do.
            let (count, end) = (glyphs.len(), long(22 + 2 * glyphs.len()));
            let header = [&[1, 0, face.axis_count() as i32, 0][..], &end, &[count as i32, 0], &end].concat();
            font.add_raw(Tag::new(b"gvar"), words(header.into_iter().chain(vec![0; count + 2])));
        }
        add_glyphs(font, face, &glyphs)
    }
}

/// What shaping may put in a character's place.
fn parts_of(character: char) -> Vec<char> {
    let split = SPLIT_VOWELS.iter().filter(|(vowels, _)| vowels.contains(character));
    let mut parts = Vec::from_iter(split.flat_map(|(_, parts)| parts.chars()));
    // Hangul is shaped as whole syllables.
    if !('\u{AC00}'..='\u{D7A3}').contains(&character) {
        unicode_normalization::char::decompose_canonical(character, |part| parts.push(part));
    }
    parts
}

/// Each of `bases` is a glyph, its first layer and their number. Layers have a glyph and a colour each, in order.
fn add_colors(font: &mut FontBuilder, bases: &[[i32; 3]], colors: &[[u8; 4]], first_glyph: i32) {
    let count = colors.len() as i32;
    let header = [&[0, bases.len() as i32][..], &long(14), &long(14 + 6 * bases.len()), &[count]].concat();
    let layers = (0..count).flat_map(|layer| [first_glyph + layer, layer]);
    font.add_raw(Tag::new(b"COLR"), words(header.into_iter().chain(bases.concat()).chain(layers)));
    let mut palette = words([0, count, 1, count, 0, 14, 0]);
    palette.extend(colors.iter().flat_map(|[red, green, blue, opacity]| [blue, green, red, opacity]));
    font.add_raw(Tag::new(b"CPAL"), palette);
}

/// The face's copyright and the address of its licence, under the name that all subsets have.
fn name_table(face: &Face) -> Vec<u8> {
    let notice = |id: StringId| (id, String::from_iter(face.name(id).chars().take(1000)));
    let names = [
        notice(StringId::COPYRIGHT_NOTICE),
        (StringId::FAMILY_NAME, SUBSET_NAME.into()),
        (StringId::SUBFAMILY_NAME, "Regular".into()),
        (StringId::FULL_NAME, SUBSET_NAME.into()),
        (StringId::POSTSCRIPT_NAME, SUBSET_NAME.into()),
        notice(StringId::LICENSE_URL),
    ];
    let (mut records, mut strings) = (Vec::new(), Vec::new());
    for (id, name) in names.iter().filter(|(_, name)| !name.is_empty()) {
        let spelt = words(name.encode_utf16().map(i32::from));
        records.push([3, 1, 0x409, id.to_u16().into(), spelt.len() as i32, strings.len() as i32]);
        strings.extend(spelt);
    }
    let count = records.len() as i32;
    [words([0, count, 6 + 12 * count]), words(records.concat()), strings].concat()
}

impl Fonts {
    /// Whether a document may hold a font of this face's outlines.
    pub fn is_embeddable(&self, face: usize) -> bool {
        self.face(face).is_embeddable()
    }

    /// A TrueType font with one glyph for each of these clusters of a face, numbered from 1. Those that are in
    /// colour, or may not be embedded, are left empty.
    pub fn with_clusters<'a>(&self, face: usize, clusters: impl Iterator<Item = &'a Cluster>) -> Option<Vec<u8>> {
        let face = self.face(face);
        let (is_embeddable, scale) = (face.is_embeddable(), face.units_per_em / Cluster::UNITS_PER_EM);
        let drawn = |cluster: &Cluster| {
            let inked = cluster.glyphs.iter().filter(|(id, _)| is_embeddable && face.layers(*id).is_empty());
            let placed = inked.flat_map(|(id, at)| {
                mapped(&face.outline(*id), |point| point + glam::DVec2::from(at.map(f64::from)) * scale).0
            });
            let advance = cluster.width.map_or_else(|| face.advance(cluster.glyphs[0].0), |own| f64::from(own) * scale);
            DrawnGlyph { outline: Path(placed.collect()), advance }
        };
        let lacking = DrawnGlyph { outline: Path::default(), advance: 0.0 };
        let mut font = FontBuilder::new();
        add_glyphs(&mut font, &face, &Vec::from_iter([lacking].into_iter().chain(clusters.map(drawn))))?;
        Some(font.build())
    }
}
