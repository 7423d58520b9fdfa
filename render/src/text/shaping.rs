//! Turns text into placed glyphs, in any script and either direction.

use super::breaking::{LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK};
use super::face::mapped;
use super::fonts::{Choice, Wanted};
use super::{ColorLayer, Fonts, TextStyle, Typeface};
use cutaway_paint::Path;
use glam::DVec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use std::collections::BTreeSet;
use std::rc::Rc;
use unicode_properties::{EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

const AS_TEXT: char = '\u{FE0E}';
const AS_EMOJI: char = '\u{FE0F}';
const JOINER: char = '\u{200D}';

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub face: usize,
    pub id: u32,
    /// From the left end of the baseline, in ems with y down.
    pub at: DVec2,
    /// Where along the baseline its room starts and ends.
    span: [f64; 2],
}

/// Characters, and the glyphs that stand for them only together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cluster {
    pub face: usize,
    pub text: String,
    /// Each one's id, and its place from the cluster's start.
    pub(super) glyphs: Vec<(u32, [i32; 2])>,
    /// A lone glyph has the width that its font gives it.
    pub(super) width: Option<i32>,
}

impl Cluster {
    pub(super) const UNITS_PER_EM: f64 = 4000.0;

    pub fn is_one_glyph(&self) -> bool {
        self.glyphs.len() == 1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Shaped {
    pub glyphs: Vec<Glyph>,
    /// What each glyph stands for, which is nothing for all but the first of a cluster.
    texts: Vec<String>,
    /// In ems.
    pub width: f64,
    /// Each character, and the face that draws it if any can.
    pub characters: Vec<(char, Option<usize>)>,
    pub(super) choices: BTreeSet<Choice>,
}

impl Shaped {
    pub fn missing(&self) -> impl Iterator<Item = char> + '_ {
        self.characters.iter().filter(|(_, face)| face.is_none()).map(|(character, _)| *character)
    }

    /// From the left, each with where it starts, in ems.
    pub fn clusters(&self) -> Vec<(f64, Cluster)> {
        let glyphs = Vec::from_iter(self.glyphs.iter().zip(&self.texts));
        let units = |ems: f64| (ems * Cluster::UNITS_PER_EM).round() as i32;
        let cluster = |glyphs: &[(&Glyph, &String)]| {
            let ((first, text), end) = (glyphs[0], glyphs[glyphs.len() - 1].0.span[1]);
            let (start, is_alone) = (first.span[0], glyphs.len() == 1);
            let glyphs =
                glyphs.iter().map(|(glyph, _)| (glyph.id, [glyph.at.x - start, glyph.at.y].map(units))).collect();
            let width = (!is_alone || end == start).then(|| units(end - start));
            (start, Cluster { face: first.face, text: text.clone(), glyphs, width })
        };
        glyphs.chunk_by(|_, (_, text)| text.is_empty()).map(cluster).collect()
    }
}

/// `text` on one line, without what XML cannot hold or a terminal would obey.
pub fn clean(text: &str) -> String {
    let is_break = |character: char| {
        character.is_control() || ['\u{2028}', '\u{2029}', '\u{FFFE}', '\u{FFFF}'].contains(&character)
    };
    Vec::from_iter(text.split(is_break).filter(|piece| !piece.is_empty())).join(" ")
}

/// Joiners, direction marks, variation selectors and the tags of flags, which shaping uses up.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0020}'..='\u{E007F}' | '\u{E0100}'..='\u{E01EF}')
}

/// Whether it is to be a picture, as it is by itself or as the `next` character asks.
fn is_emoji(character: char, next: Option<char>) -> bool {
    use EmojiStatus::*;
    match character.emoji_status() {
        NonEmoji | NonEmojiButEmojiComponent => false,
        EmojiOther | EmojiOtherAndEmojiComponent => next == Some(AS_EMOJI),
        EmojiModifierBase => matches!(next, Some(AS_EMOJI | '\u{1F3FB}'..='\u{1F3FF}')),
        _ => next != Some(AS_TEXT),
    }
}

/// Text in one face and one script.
struct Run {
    face: usize,
    script: Option<Script>,
    text: String,
}

impl Fonts {
    pub fn shape(&self, text: &str, style: TextStyle) -> Shaped {
        Shaped::clone(&self.shaped(text, style))
    }

    fn shaped(&self, text: &str, style: TextStyle) -> Rc<Shaped> {
        let question = (text.to_owned(), style.typeface, style.tracking.to_bits());
        self.known.shapes.get_or_find(question, || self.shape_anew(text, style))
    }

    fn shape_anew(&self, text: &str, style: TextStyle) -> Shaped {
        let text = clean(text);
        let mut shaped = Shaped::default();
        let bidi = unicode_bidi::BidiInfo::new(&text, None);
        for paragraph in &bidi.paragraphs {
            let (levels, stretches) = bidi.visual_runs(paragraph, paragraph.range.clone());
            for stretch in stretches {
                let backwards = levels[stretch.start].is_rtl();
                let mut runs = self.runs(&text[stretch], style.typeface, &mut shaped);
                if backwards {
                    runs.reverse();
                }
                runs.iter().for_each(|run| self.shape_run(run, backwards, style, &mut shaped));
            }
        }
        shaped
    }

    fn runs(&self, text: &str, typeface: Typeface, shaped: &mut Shaped) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let mut characters =
            text.chars().filter(|character| ![LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK].contains(character)).peekable();
        while let Some(character) = characters.next() {
            let script =
                Some(character.script()).filter(|script| ![Script::Common, Script::Inherited].contains(script));
            // A mark stays in the font of its letter, and so does what is joined to an emoji.
            let clings = |run: &&Run| {
                let face = self.face(run.face);
                let is_joined = character.script() == Script::Inherited || face.is_color && run.text.ends_with(JOINER);
                is_invisible(character) || is_joined && face.has(character)
            };
            let face = runs.last().filter(clings).map(|run| run.face).or_else(|| {
                let is_emoji = is_emoji(character, characters.peek().copied());
                let choice = self.choose(Wanted { typeface, character, is_emoji })?;
                shaped.choices.insert(choice);
                Some(choice.face)
            });
            if face.is_some() || !is_invisible(character) {
                shaped.characters.push((character, face));
            }
            let face = face.unwrap_or(typeface as usize);
            match runs.last_mut() {
                Some(run) if run.face == face && run.script.zip(script).is_none_or(|(a, b)| a == b) => {
                    run.script = run.script.or(script);
                    run.text.push(character);
                }
                _ => runs.push(Run { face, script, text: character.into() }),
            }
        }
        runs
    }

    fn shape_run(&self, run: &Run, backwards: bool, style: TextStyle, shaped: &mut Shaped) {
        let face = self.face(run.face);
        let mut buffer = Buffer::new();
        buffer.push_str(&run.text);
        buffer.set_direction(if backwards { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.set_language(self.language.parse().ok());
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&face.shaper), &mut buffer, ShapeOptions::new()).is_err() {
            return shaped.characters.extend(run.text.chars().map(|character| (character, None)));
        }
        // Tracking would break the joins of the other scripts.
        let tracking =
            if run.script.is_none_or(|script| [Script::Latin, Script::Greek, Script::Cyrillic].contains(&script)) {
                style.tracking
            } else {
                0.0
            };
        let mut starts: BTreeSet<usize> = buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let clusters = starts.clone();
        for start in buffer.glyph_infos().iter().map(|info| info.cluster as usize) {
            let end = clusters.range(start + 1..).next().map_or(run.text.len(), |next| *next);
            shaped.texts.push(run.text.get(start..end).filter(|_| starts.remove(&start)).unwrap_or_default().into());
        }
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let offset = DVec2::new(position.x_offset.into(), (-position.y_offset).into()) / face.units_per_em;
            let span = [shaped.width, shaped.width + f64::from(position.x_advance) / face.units_per_em];
            shaped.glyphs.push(Glyph { face: run.face, id: info.glyph_id, at: DVec2::X * shaped.width + offset, span });
            shaped.width += f64::from(position.x_advance) / face.units_per_em
                + if position.x_advance == 0 { 0.0 } else { tracking };
        }
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f64 {
        self.shaped(text, style).width * style.size
    }

    /// A glyph's outline, at `size` to the em with y down, in whole units. One that has its own colours has none.
    pub fn outline(&self, face: usize, id: u32, size: f64) -> Path {
        let draw = || match self.face(face) {
            face if face.layers(id).is_empty() => {
                mapped(&face.outline(id), |point| (point * (size / face.units_per_em)).round())
            }
            _ => Path::default(),
        };
        Path::clone(&self.known.outlines.get_or_find((face, id, size.to_bits()), draw))
    }

    /// What is drawn of a glyph that has its own colours, from the back, in the units of [`Self::outline`].
    pub fn color_layers(&self, face: usize, id: u32, size: f64) -> Vec<ColorLayer> {
        let face = self.face(face);
        let sized = |layer: &ColorLayer| layer.mapped(|point| (point * (size / face.units_per_em)).round());
        face.layers(id).iter().map(sized).collect()
    }
}
