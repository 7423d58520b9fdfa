//! Breaks a paragraph into lines, which all keep its direction.

use super::thai::ThaiModel;
use super::{Fonts, TextStyle, clean};
use icu_segmenter::{GraphemeClusterSegmenter, LineSegmenter};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};
use unicode_script::{Script, UnicodeScript};

pub(super) const LEFT_TO_RIGHT_MARK: char = '\u{200E}';
pub(super) const RIGHT_TO_LEFT_MARK: char = '\u{200F}';
/// The languages and scripts that run from the right.
const RIGHT_TO_LEFT_TAGS: [&str; 12] = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi", "arab", "hebr"];

/// A piece that is too long for a line is cut by the next of these.
const CUTS: [fn(&str) -> Vec<&str>; 3] = [words, fragments, graphemes];

fn cut_at(text: &str, places: impl Iterator<Item = usize>) -> Vec<&str> {
    let mut start = 0;
    let pieces = places.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]);
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// Where Unicode lets a line end.
fn opportunities(text: &str) -> Vec<usize> {
    let mut segmenter = LineSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
    // The model is part of the program, so it cannot fail to load.
    let _ = segmenter.load_lstm_unstable(&ThaiModel);
    segmenter.as_borrowed().segment_str(text).collect()
}

/// Whether it is of a script that puts no spaces between words, or is the punctuation of one.
fn is_unspaced(character: char) -> bool {
    use Script::*;
    matches!(character.script(), Han | Hiragana | Katakana | Bopomofo | Yi | Thai | Lao | Khmer | Myanmar | Tibetan)
        || matches!(character, '\u{3000}'..='\u{30FF}' | '\u{FF01}'..='\u{FF9F}')
}

/// Korean words stay whole, and so do those with a hyphen or a slash, such as units.
fn words(text: &str) -> Vec<&str> {
    let ends_word = |place: &usize| {
        let (before, after) = text.split_at(*place);
        before.ends_with([' ', '\u{200B}']) || before.ends_with(is_unspaced) || after.starts_with(is_unspaced)
    };
    cut_at(text, opportunities(text).into_iter().filter(ends_word))
}

fn fragments(text: &str) -> Vec<&str> {
    cut_at(text, opportunities(text).into_iter()).into_iter().flat_map(|piece| piece.split_inclusive(' ')).collect()
}

/// What a reader takes for single characters.
pub(super) fn graphemes(text: &str) -> Vec<&str> {
    cut_at(text, GraphemeClusterSegmenter::new().segment_str(text))
}

/// Adds `text` to `lines`, from the start of a new one.
fn fill(lines: &mut Vec<String>, text: &str, cut: usize, fits: &dyn Fn(&str) -> bool) {
    for (index, piece) in CUTS[cut](text).into_iter().enumerate() {
        match lines.last_mut() {
            Some(line) if index > 0 && (piece == " " || fits(&format!("{line}{piece}"))) => *line += piece,
            _ if cut + 1 == CUTS.len() || fits(piece) => lines.push(piece.into()),
            _ => fill(lines, piece, cut + 1, fits),
        }
    }
}

impl Fonts {
    /// Whether a paragraph starts at the right: if its first letter says so, or its language and any letter do.
    pub fn is_right_to_left(&self, text: &str) -> bool {
        let is_own = |subtag: &str| RIGHT_TO_LEFT_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(subtag));
        let subtags = self.language.split('-').enumerate();
        let is_usual = subtags.filter(|(index, subtag)| *index == 0 || subtag.len() == 4).any(|(_, own)| is_own(own));
        let has_letter = || text.chars().any(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL));
        get_base_direction(clean(text).as_str()) == Direction::Rtl
            || is_usual && !text.starts_with(LEFT_TO_RIGHT_MARK) && has_letter()
    }

    /// The share of a paragraph's lines that lies to the left of where they start.
    pub fn alignment(&self, text: &str) -> f64 {
        self.is_right_to_left(text).into()
    }

    /// Breaks `text` into lines no wider than `most`: between words, or within one that is too long. A line that
    /// would take another direction by itself starts with the mark of the paragraph's.
    pub fn wrap(&self, text: &str, style: TextStyle, most: f64) -> Vec<String> {
        let question = (text.to_owned(), style.typeface, [style.tracking, style.size, most].map(f64::to_bits));
        self.known.lines.get_or_find(question, || self.wrap_anew(text, style, most)).to_vec()
    }

    fn wrap_anew(&self, text: &str, style: TextStyle, most: f64) -> Vec<String> {
        let text = Vec::from_iter(clean(text).split(' ').filter(|word| !word.is_empty())).join(" ");
        let mut lines = Vec::new();
        fill(&mut lines, &text, 0, &|line| self.width(line.trim_end_matches(' '), style) <= most);

        let is_right_to_left = self.is_right_to_left(&text);
        let mark = if is_right_to_left { RIGHT_TO_LEFT_MARK } else { LEFT_TO_RIGHT_MARK };
        let directed = |line: &String| {
            let strays = (get_base_direction(line.as_str()) == Direction::Rtl) != is_right_to_left;
            strays.then_some(mark).into_iter().chain(line.trim_end_matches(' ').chars()).collect()
        };
        lines.iter().map(directed).collect()
    }

    /// The least width in which no word of `text` is broken.
    pub(crate) fn widest_word(&self, text: &str, style: TextStyle) -> f64 {
        words(&clean(text)).iter().map(|word| self.width(word.trim_end_matches(' '), style)).fold(0.0, f64::max)
    }
}
