//! What stands round the figure: the paper, the header and the readouts.

use super::plan::{Plan, Spacing};
use super::survey::Content;
use super::{Furniture, Rect, Text, controls};
use crate::display::{Graphic, rectangle, rounded};
use crate::text::{Fonts, TextStyle};
use crate::theme::{self, Paint};
use cutaway_model::{Evaluator, Fault, Readout, State, Words};
use cutaway_scenes::Scene;
use glam::DVec2;

/// Kept clear to the right of a readout.
pub const READOUT_GAP: f64 = 20.0;
const NOTE_GAP: f64 = 10.0;
/// No text of a readout is set smaller than this. Its value and note wrap before the note would have to be.
const SMALLEST: f64 = 12.0;
const WRAPPING_SHARE: f64 = SMALLEST / TextStyle::UNIT.size;
/// A readout asks for no more width than this, and no more extra height.
const WIDEST_READOUT: f64 = 480.0;
const MOST_GROWTH: f64 = 240.0;
/// Kept clear under a readout's last baseline.
const READOUT_FOOT: f64 = 14.0;
/// A header narrower than this leaves the figure's number out.
const NARROWEST_NUMBERED: f64 = 700.0;

pub fn rule(from: DVec2, to: DVec2) -> Graphic {
    Graphic::lines(&[vec![from, to]], Paint::stroke("rule", theme::RULE, 1.0))
}

pub fn backing(plan: &Plan, furniture: &mut Furniture) {
    let (page, inset) = (Rect { min: DVec2::ZERO, max: plan.size }, plan.spacing.inset);
    let paper = rounded(page.grown(-inset - 0.5), 20.0);
    furniture.shapes.extend([
        // Wider than the page, since a rounded height leaves a sliver beside it.
        Graphic::path(rectangle(page.grown(inset)), Paint::fill("page", theme::PAGE)),
        Graphic::path(paper.clone(), Paint::text("paper")),
        Graphic::path(paper, Paint::stroke("rule", theme::RULE, 1.0)),
    ]);
    if plan.head.left > inset {
        let x = plan.head.left + 0.5;
        furniture.shapes.push(rule(DVec2::new(x, inset + 1.0), DVec2::new(x, plan.size.y - inset - 1.0)));
    }
}

/// Sets the title and the hint, and returns where they end.
pub fn header(scene: &Scene, fonts: &Fonts, plan: &Plan, furniture: &mut Furniture) -> f64 {
    let (Spacing { padding, title, title_drop, hint_lead, .. }, panel) = (plan.spacing, plan.head);
    // Where lines start, by their alignment. The number stands at the other side from the title.
    let edge = |align: f64| panel.left + padding + (panel.width() - 2.0 * padding) * align;
    let title_align = fonts.alignment(&scene.title);
    let number = scene.numbered().filter(|_| panel.width() >= NARROWEST_NUMBERED).map(|number| {
        let corner = DVec2::new(edge(1.0 - title_align), panel.top + title_drop - 8.0);
        Text::new(fonts, &number, TextStyle::CAPTION, "muted", corner, 1.0 - title_align, scene.at)
    });
    let room = panel.width() - 2.0 * padding - number.as_ref().map_or(0.0, |number| number.rect().size().x + 40.0);
    let mut at = DVec2::new(0.0, panel.top + title_drop - title.leading());
    let paragraphs = [(&scene.title, title, "ink", 0.0), (&scene.hint, TextStyle::HINT, "muted", hint_lead)];
    for (text, style, tone, lead) in paragraphs {
        let align = fonts.alignment(text);
        at.x = edge(title_align) + room * (align - title_align);
        for (index, line) in fonts.wrap(text, style, room).iter().enumerate() {
            at.y += style.leading() + if index == 0 { lead } else { 0.0 };
            furniture.texts.push(Text::new(fonts, line, style, tone, at, align, scene.at));
        }
    }
    furniture.texts.extend(number);
    at.y + 18.0
}

/// The columns that this many readouts take on the standard card.
pub fn even_columns(readouts: usize) -> usize {
    if readouts.is_multiple_of(4) { 4 } else { readouts.clamp(1, 3) }
}

fn value_width(fonts: &Fonts, plan: &Plan, words: &Words) -> f64 {
    fonts.width(&words.text, plan.spacing.value) + NOTE_GAP + fonts.width(&words.note, TextStyle::UNIT)
}

/// The width in which each readout can say all that it is seen to, with no text smaller than its label;
/// or that in which it had better wrap.
pub fn widest_readout(content: &Content, plan: &Plan) -> f64 {
    let (fonts, shrink) = (content.fonts, TextStyle::CAPTION.size / TextStyle::UNIT.size);
    let values = content.readings.iter().flatten().map(|words| shrink * value_width(fonts, plan, words) + 2.0);
    let labels = content.scene.figure.readouts.iter().map(|readout| readout.label.to_uppercase());
    let widest = values.chain(labels.map(|label| fonts.width(&label, TextStyle::CAPTION))).fold(0.0, f64::max);
    widest.min(WIDEST_READOUT)
}

/// The extra height in which each readout can say all that it is seen to, in the plan's columns.
pub fn readout_growth(content: &Content, plan: &Plan) -> f64 {
    let cell = Rect::new(0.0, 0.0, plan.foot.width() / plan.readout_columns as f64, 0.0);
    let readouts = content.scene.figure.readouts.iter().zip(&content.readings);
    let readings = readouts.flat_map(|(readout, said)| {
        said.iter().map(move |words| Reading { fonts: content.fonts, plan, readout, words, cell })
    });
    let lowest = readings.map(|reading| last_baseline(&reading.at_best())).fold(0.0, f64::max);
    (lowest - plan.spacing.readout_drops[1]).clamp(0.0, MOST_GROWTH).ceil()
}

/// Sets the controls and the readouts, and returns where they end.
pub fn footer(
    scene: &Scene,
    fonts: &Fonts,
    plan: &Plan,
    state: &State,
    furniture: &mut Furniture,
) -> Result<f64, Fault> {
    let top = controls::draw(scene, fonts, plan, state, furniture);
    let (readouts, columns) = (&scene.figure.readouts, plan.readout_columns);
    let row = plan.spacing.readout_drops[2] + plan.readout_growth;
    let width = plan.foot.width() / columns as f64;
    let mut run = Evaluator::new(&scene.figure.program, state);
    for (index, readout) in readouts.iter().enumerate() {
        let (column, rank) = ((index % columns) as f64, (index / columns) as f64);
        let cell = Rect::new(plan.foot.left + width * column, top + 0.5 + row * rank, width, row);
        let edge = if column == 0.0 { DVec2::X * plan.foot.width() } else { DVec2::Y * (row - 1.0) };
        furniture.shapes.push(rule(cell.min, cell.min + edge));
        furniture.texts.extend(Reading { fonts, plan, readout, words: &readout.words.say(&mut run)?, cell }.fitted());
    }
    Ok(top + row * readouts.len().div_ceil(columns) as f64)
}

fn last_baseline(texts: &[Text]) -> f64 {
    texts.iter().map(|text| text.start.y).fold(0.0, f64::max)
}

fn shrunk(style: TextStyle, share: f64) -> TextStyle {
    style.sized((style.size * share.min(1.0)).max(SMALLEST))
}

/// What a readout says, and the cell that it is set in.
struct Reading<'a> {
    fonts: &'a Fonts,
    plan: &'a Plan,
    readout: &'a Readout,
    words: &'a Words,
    cell: Rect,
}

impl Reading<'_> {
    fn room(&self) -> f64 {
        self.cell.size().x - self.plan.spacing.padding - READOUT_GAP
    }

    /// The share of their sizes at which the value and the note fill one line.
    fn one_line_share(&self) -> f64 {
        self.room() / value_width(self.fonts, self.plan, self.words)
    }

    fn at_best(&self) -> Vec<Text> {
        if self.one_line_share() >= WRAPPING_SHARE { self.on_one_line() } else { self.wrapped(1.0) }
    }

    /// Text that no room was kept for is set smaller. If even that fails, the audit finds it out of its place.
    fn fitted(&self) -> Vec<Text> {
        let fits = |texts: &Vec<Text>| last_baseline(texts) <= self.cell.max.y - READOUT_FOOT;
        let smaller = [0.85, 0.7, 0.5].into_iter().map(|share| self.wrapped(share));
        std::iter::once(self.at_best()).chain(smaller).find(fits).unwrap_or_else(|| self.on_one_line())
    }

    /// One line, `at` from the top corner of the cell that its label starts at.
    fn line(&self, text: &str, style: TextStyle, tone: &str, at: DVec2) -> Text {
        let (align, indent) = (self.fonts.alignment(&self.readout.label), self.plan.spacing.padding + at.x);
        let start = self.cell.min + DVec2::new(indent + (self.cell.size().x - 2.0 * indent) * align, at.y);
        Text::new(self.fonts, text, style, tone, start, align, self.readout.at)
    }

    /// Adds lines from the baseline at `drop`, and returns the last one's.
    fn paragraph(&self, texts: &mut Vec<Text>, text: &str, style: TextStyle, tone: &str, drop: f64) -> f64 {
        let mut last = drop;
        // Text that was sized to fill the room may be a hair wider.
        for (index, line) in self.fonts.wrap(text, style, self.room() + 0.5).iter().enumerate() {
            last = drop + index as f64 * style.leading();
            texts.push(self.line(line, style, tone, DVec2::Y * last));
        }
        last
    }

    /// Its lines, and the drop to the value's baseline.
    fn label(&self) -> (Vec<Text>, f64) {
        let ([label_drop, value_drop, _], mut texts) = (self.plan.spacing.readout_drops, Vec::new());
        let label = self.readout.label.to_uppercase();
        let style = shrunk(TextStyle::CAPTION, self.room() / self.fonts.width(&label, TextStyle::CAPTION));
        let last = self.paragraph(&mut texts, &label, style, "muted", label_drop);
        (texts, last + value_drop - label_drop)
    }

    fn on_one_line(&self) -> Vec<Text> {
        let ((mut texts, drop), share, words) = (self.label(), self.one_line_share(), self.words);
        let value = self.line(&words.text, shrunk(self.plan.spacing.value, share), &words.tone, DVec2::Y * drop);
        let after = DVec2::new(value.rect().size().x + NOTE_GAP, drop);
        texts.extend([value, self.line(&words.note, shrunk(TextStyle::UNIT, share), "muted", after)]);
        texts
    }

    /// With the note under the value, at this share of their sizes.
    fn wrapped(&self, share: f64) -> Vec<Text> {
        let ((mut texts, drop), value, words) = (self.label(), self.plan.spacing.value, self.words);
        let whole = self.room() / self.fonts.width(&words.text, value);
        let unbroken = self.room() / self.fonts.widest_word(&words.text, value);
        let value = shrunk(value, share * whole.clamp(WRAPPING_SHARE, 1.0).min(unbroken.max(WRAPPING_SHARE / 2.0)));
        let last = self.paragraph(&mut texts, &words.text, value, &words.tone, drop);
        let note = shrunk(TextStyle::UNIT, share);
        self.paragraph(&mut texts, &words.note, note, "muted", last + note.leading() + (value.size / 6.0).round());
        texts
    }
}
