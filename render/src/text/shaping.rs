//! Turns text into placed glyphs, in any script and either direction.

use super::{Fonts, TextStyle};
use cutaway_paint::{Path, Segment};
use glam::DVec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use skrifa::MetadataProvider;
use skrifa::outline::{DrawSettings, pen::PathElement};
use unicode_script::{Script, UnicodeScript};

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub face: usize,
    pub id: u32,
    /// From the left end of the baseline, in ems with y down.
    pub at: DVec2,
}

#[derive(Clone, Debug, Default)]
pub struct Shaped {
    pub glyphs: Vec<Glyph>,
    /// What each glyph stands for, which is nothing for all but the first of a cluster.
    pub texts: Vec<String>,
    /// In ems.
    pub width: f64,
    /// Each character, and the face that draws it if any can.
    pub characters: Vec<(char, Option<usize>)>,
}

impl Shaped {
    pub fn missing(&self) -> impl Iterator<Item = char> + '_ {
        self.characters.iter().filter(|(_, face)| face.is_none()).map(|(character, _)| *character)
    }
}

/// `text` on one line, without what XML cannot hold or a terminal would obey.
pub fn clean(text: &str) -> String {
    let is_break = |character: char| {
        character.is_control() || ['\u{2028}', '\u{2029}', '\u{FFFE}', '\u{FFFF}'].contains(&character)
    };
    Vec::from_iter(text.split(is_break).filter(|piece| !piece.is_empty())).join(" ")
}

/// Joiners, direction marks and variation selectors, which shaping uses up.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}')
}

/// Text in one face and one script.
struct Run {
    face: usize,
    script: Option<Script>,
    text: String,
}

impl Fonts {
    pub fn shape(&self, text: &str, style: TextStyle) -> Shaped {
        let text = clean(text);
        let mut shaped = Shaped::default();
        let bidi = unicode_bidi::BidiInfo::new(&text, None);
        for paragraph in &bidi.paragraphs {
            let (levels, stretches) = bidi.visual_runs(paragraph, paragraph.range.clone());
            for stretch in stretches {
                let backwards = levels[stretch.start].is_rtl();
                let mut runs = self.runs(&text[stretch], style, &mut shaped.characters);
                if backwards {
                    runs.reverse();
                }
                runs.iter().for_each(|run| self.shape_run(run, backwards, style, &mut shaped));
            }
        }
        shaped
    }

    fn runs(&self, text: &str, style: TextStyle, characters: &mut Vec<(char, Option<usize>)>) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for character in text.chars() {
            let script =
                Some(character.script()).filter(|script| ![Script::Common, Script::Inherited].contains(script));
            // A mark stays in the font of its letter.
            let clings = |run: &&Run| {
                is_invisible(character) || character.script() == Script::Inherited && self.has(run.face, character)
            };
            let face =
                runs.last().filter(clings).map(|run| run.face).or_else(|| self.choose(style.typeface, character));
            characters.extend((!is_invisible(character)).then_some((character, face)));
            let face = face.unwrap_or(style.typeface as usize);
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
        let mut starts: std::collections::BTreeSet<usize> =
            buffer.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let clusters = starts.clone();
        for start in buffer.glyph_infos().iter().map(|info| info.cluster as usize) {
            let end = clusters.range(start + 1..).next().map_or(run.text.len(), |next| *next);
            shaped.texts.push(run.text.get(start..end).filter(|_| starts.remove(&start)).unwrap_or_default().into());
        }
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let offset = DVec2::new(position.x_offset.into(), (-position.y_offset).into()) / face.units_per_em;
            shaped.glyphs.push(Glyph { face: run.face, id: info.glyph_id, at: DVec2::X * shaped.width + offset });
            shaped.width += f64::from(position.x_advance) / face.units_per_em
                + if position.x_advance == 0 { 0.0 } else { tracking };
        }
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f64 {
        self.shape(text, style).width * style.size
    }

    /// Breaks `text` into lines no wider than `most`: at spaces, or within a word that is too long.
    pub fn wrap(&self, text: &str, style: TextStyle, most: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in clean(text).split(' ').filter(|word| !word.is_empty()) {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), style) <= most => *line += &format!(" {word}"),
                _ if self.width(word, style) <= most => lines.push(word.into()),
                _ => {
                    lines.push(String::new());
                    for character in word.chars() {
                        let last = lines.len() - 1;
                        let overflows = character.script() != Script::Inherited
                            && self.width(&format!("{}{character}", lines[last]), style) > most;
                        if overflows { lines.push(character.into()) } else { lines[last].push(character) }
                    }
                }
            }
        }
        lines
    }

    /// The outlines of a line of text, one em high.
    pub fn outlines(&self, shaped: &Shaped) -> Path {
        let segments = shaped.glyphs.iter().flat_map(|glyph| {
            self.outline(glyph.face, glyph.id, 1000.0)
                .0
                .into_iter()
                .map(|segment| segment.mapped(|point| glyph.at + point / 1000.0))
        });
        Path(segments.collect())
    }

    /// A glyph's outline, at `size` to the em with y down, in whole units.
    pub fn outline(&self, face: usize, id: u32, size: f64) -> Path {
        let (face, mut elements) = (self.face(face), Vec::<PathElement>::new());
        if let Some(glyph) = face.font().and_then(|font| font.outline_glyphs().get(id.into())) {
            // A glyph that cannot be drawn stays empty.
            let _ = glyph.draw(
                DrawSettings::unhinted(skrifa::instance::Size::unscaled(), skrifa::instance::LocationRef::default()),
                &mut elements,
            );
        }
        let point = |x: f32, y: f32| (DVec2::new(x.into(), (-y).into()) * (size / face.units_per_em)).round();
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
}
