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
    let number = scene.numbered().filter(|_| panel.width() >= NARROWEST_NUMBERED).map(|number| {
        let corner = DVec2::new(panel.right - padding, panel.top + title_drop - 8.0);
        Text::new(fonts, &number, TextStyle::CAPTION, "muted", corner, 1.0, scene.at)
    });
    let room = panel.width() - 2.0 * padding - number.as_ref().map_or(0.0, |number| number.rect().size().x + 40.0);
    let mut at = DVec2::new(panel.left + padding, panel.top + title_drop - title.leading());
    let paragraphs = [(&scene.title, title, "ink", 0.0), (&scene.hint, TextStyle::HINT, "muted", hint_lead)];
    for (text, style, tone, lead) in paragraphs {
        for (index, line) in fonts.wrap(text, style, room).iter().enumerate() {
            at.y += style.leading() + if index == 0 { lead } else { 0.0 };
            furniture.texts.push(Text::new(fonts, line, style, tone, at, 0.0, scene.at));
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

/// The width in which each readout can say all that it is seen to, with no text smaller than its label.
pub fn widest_readout(content: &Content, plan: &Plan) -> f64 {
    let (fonts, shrink) = (content.fonts, TextStyle::CAPTION.size / TextStyle::UNIT.size);
    let values = content.readings.iter().flatten().map(|words| shrink * value_width(fonts, plan, words) + 2.0);
    let labels = content.scene.figure.readouts.iter().map(|readout| readout.label.to_uppercase());
    values.chain(labels.map(|label| fonts.width(&label, TextStyle::CAPTION))).fold(0.0, f64::max)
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
    let (readouts, columns, row) = (&scene.figure.readouts, plan.readout_columns, plan.spacing.readout_drops[2]);
    let width = plan.foot.width() / columns as f64;
    let mut run = Evaluator::new(&scene.figure.program, state);
    for (index, readout) in readouts.iter().enumerate() {
        let (column, rank) = ((index % columns) as f64, (index / columns) as f64);
        let cell = Rect::new(plan.foot.left + width * column, top + 0.5 + row * rank, width, row);
        let edge = if column == 0.0 { DVec2::X * plan.foot.width() } else { DVec2::Y * (row - 1.0) };
        furniture.shapes.push(rule(cell.min, cell.min + edge));
        furniture.texts.extend(readout_texts(fonts, plan, readout, &readout.words.say(&mut run)?, cell));
    }
    Ok(top + row * readouts.len().div_ceil(columns) as f64)
}

fn readout_texts(fonts: &Fonts, plan: &Plan, readout: &Readout, words: &Words, cell: Rect) -> [Text; 3] {
    let Spacing { padding, value, readout_drops: [label_drop, value_drop, _], .. } = plan.spacing;
    // Text that is too long is set smaller, down to a size that can still be read.
    let set = |text: &str, style: TextStyle, needed: f64, tone: &str, start: DVec2| {
        let shrink = ((cell.size().x - padding - READOUT_GAP) / needed).min(1.0);
        Text::new(fonts, text, style.sized((style.size * shrink).max(12.0)), tone, start, 0.0, readout.at)
    };
    let (label, needed) = (readout.label.to_uppercase(), value_width(fonts, plan, words));
    let label_width = fonts.width(&label, TextStyle::CAPTION);
    let label = set(&label, TextStyle::CAPTION, label_width, "muted", cell.min + DVec2::new(padding, label_drop));
    let value = set(&words.text, value, needed, &words.tone, cell.min + DVec2::new(padding, value_drop));
    let after = DVec2::new(value.rect().max.x + NOTE_GAP, value.start.y);
    [label, value, set(&words.note, TextStyle::UNIT, needed, "muted", after)]
}
