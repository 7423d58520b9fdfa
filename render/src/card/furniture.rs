//! What stands round the figure: the paper, the header, the controls and the readouts.

use super::{Card, Furniture, INSET, MARGIN, Rect, Text, WIDTH};
use crate::display::{Graphic, rectangle, rounded};
use crate::text::{Fonts, TextStyle};
use crate::theme::{self, Paint};
use cutaway_model::{Control, Evaluator, Fault, Input, State, Value};
use cutaway_paint::Path;
use cutaway_scenes::Scene;
use glam::DVec2;

const CONTROL_ROW: f64 = 64.0;
const CONTROL_GAP: f64 = 44.0;
const TRACK: f64 = 280.0;
const READOUT_ROW: f64 = 136.0;
const PADDING: f64 = MARGIN - INSET;

fn rule(from: DVec2, to: DVec2) -> Graphic {
    Graphic::lines(&[vec![from, to]], Paint::stroke("rule", theme::RULE, 1.0))
}

pub fn backing(card: &Card, furniture: &mut Furniture) {
    let page = Rect { min: DVec2::ZERO, max: card.size };
    let paper = rounded(page.grown(-INSET - 0.5), 20.0);
    furniture.shapes.extend([
        // Wider than the page, since a rounded height leaves a sliver beside it.
        Graphic::path(rectangle(page.grown(INSET)), Paint::fill("page", theme::PAGE)),
        Graphic::path(paper.clone(), Paint::text("paper")),
        Graphic::path(paper, Paint::stroke("rule", theme::RULE, 1.0)),
    ]);
}

/// Sets the title and the hint, and returns where they end.
pub fn header(scene: &Scene, fonts: &Fonts, furniture: &mut Furniture) -> f64 {
    let number = scene.number.map(|number| {
        Text::new(
            fonts,
            &format!("FIG. {number:02}"),
            TextStyle::CAPTION,
            "muted",
            DVec2::new(WIDTH - MARGIN, 100.0),
            1.0,
            scene.at,
        )
    });
    let room = WIDTH - 2.0 * MARGIN - number.as_ref().map_or(0.0, |number| number.rect().size().x + 40.0);
    let mut baseline = 108.0 - TextStyle::TITLE.leading();
    for (text, style, tone, lead) in
        [(&scene.title, TextStyle::TITLE, "ink", 0.0), (&scene.hint, TextStyle::HINT, "muted", 12.0)]
    {
        for (index, line) in fonts.wrap(text, style, room).iter().enumerate() {
            baseline += style.leading() + if index == 0 { lead } else { 0.0 };
            furniture.texts.push(Text::new(fonts, line, style, tone, DVec2::new(MARGIN, baseline), 0.0, scene.at));
        }
    }
    furniture.texts.extend(number);
    baseline + 18.0
}

/// Sets the controls and the readouts, and returns where they end.
pub fn footer(card: &Card, state: &State, furniture: &mut Furniture) -> Result<f64, Fault> {
    let top = controls(card, state, furniture);
    let (readouts, fonts) = (&card.scene.figure.readouts, card.fonts);
    let mut run = Evaluator::new(&card.scene.figure.program, state);
    let columns = if readouts.len().is_multiple_of(4) { 4 } else { readouts.len().clamp(1, 3) };
    let width = (WIDTH - 2.0 * INSET) / columns as f64;
    for (index, readout) in readouts.iter().enumerate() {
        let (words, corner) = (
            readout.words.say(&mut run)?,
            DVec2::new(INSET + width * (index % columns) as f64, top + 0.5 + READOUT_ROW * (index / columns) as f64),
        );
        furniture.shapes.push(rule(
            corner,
            corner
                + if index % columns == 0 { DVec2::X * (WIDTH - 2.0 * INSET) } else { DVec2::Y * (READOUT_ROW - 1.0) },
        ));
        // Text that is too long is set smaller, down to a size that can still be read.
        let fitted = |style: TextStyle, needed: f64| {
            style.sized((style.size * ((width - PADDING - 20.0) / needed).min(1.0)).max(12.0))
        };
        let label = readout.label.to_uppercase();
        let needed = fonts.width(&words.text, TextStyle::VALUE) + 10.0 + fonts.width(&words.note, TextStyle::UNIT);
        let value = Text::new(
            fonts,
            &words.text,
            fitted(TextStyle::VALUE, needed),
            &words.tone,
            corner + DVec2::new(PADDING, 96.0),
            0.0,
            readout.at,
        );
        let note = Text::new(
            fonts,
            &words.note,
            fitted(TextStyle::UNIT, needed),
            "muted",
            DVec2::new(value.rect().max.x + 10.0, value.start.y),
            0.0,
            readout.at,
        );
        let caption = Text::new(
            fonts,
            &label,
            fitted(TextStyle::CAPTION, fonts.width(&label, TextStyle::CAPTION)),
            "muted",
            corner + DVec2::new(PADDING, 50.0),
            0.0,
            readout.at,
        );
        furniture.texts.extend([caption, value, note]);
    }
    Ok(top + READOUT_ROW * readouts.len().div_ceil(columns) as f64)
}

/// Draws each input as it is set, in rows, with the buttons last and to the right.
fn controls(card: &Card, state: &State, furniture: &mut Furniture) -> f64 {
    let mut inputs: Vec<&Input> =
        card.scene.figure.program.inputs.iter().filter(|input| input.control != Control::Hover).collect();
    if inputs.is_empty() {
        return card.figure.max.y;
    }
    inputs.sort_by_key(|input| input.control == Control::Button);
    furniture
        .shapes
        .push(rule(DVec2::new(INSET, card.figure.max.y + 0.5), DVec2::new(WIDTH - INSET, card.figure.max.y + 0.5)));
    let draw = |input: &Input, at: DVec2, furniture: &mut Furniture| {
        control(card.fonts, input, &state.variables[input.variable as usize], at, furniture)
    };
    let gap = |input: &Input| if input.control == Control::Button { 16.0 } else { CONTROL_GAP };
    let widths: Vec<f64> = inputs.iter().map(|input| draw(input, DVec2::ZERO, &mut Furniture::default())).collect();
    let mut at = DVec2::new(MARGIN, card.figure.max.y + 16.0 + CONTROL_ROW / 2.0);
    for (index, input) in inputs.iter().enumerate() {
        if at.x > MARGIN && at.x + widths[index] > WIDTH - MARGIN {
            at = DVec2::new(MARGIN, at.y + CONTROL_ROW);
        }
        if input.control == Control::Button {
            at.x = at
                .x
                .max(WIDTH - MARGIN + gap(input) - widths[index..].iter().map(|width| width + gap(input)).sum::<f64>());
        }
        at.x += draw(input, at, furniture) + gap(input);
    }
    at.y + CONTROL_ROW / 2.0 + 16.0
}

/// Draws one control from `start`, the middle of its left edge, and returns its width.
fn control(fonts: &Fonts, input: &Input, value: &Value, start: DVec2, furniture: &mut Furniture) -> f64 {
    let mut write = |text: &str, style: TextStyle, tone: &str, x: f64| {
        furniture.texts.push(Text::new(fonts, text, style, tone, start + DVec2::new(x, 6.5), 0.0, input.at));
        x + fonts.width(text, style)
    };
    let pill = |x: f64, width: f64, height: f64, radius: f64| {
        rounded(Rect::new(start.x + x, start.y - height / 2.0, width, height), radius)
    };
    let (ink, paper, edge, faint) =
        (Paint::text("ink"), Paint::text("paper"), Paint::stroke("edge", theme::INK, 1.5), Paint::leader("ink"));
    let mut shapes = Vec::new();
    let width = match &input.control {
        Control::Slider { low, high, step, .. } => {
            let left = write(&input.label, TextStyle::CONTROL, "ink", 0.0) + 30.0;
            let along = |share: f64| start + DVec2::X * (left + TRACK * share);
            let (share, steps) = ((value.number().unwrap_or(*low) - low) / (high - low), (high - low) / step);
            let steps = if steps <= 24.0 { steps } else { 10.0 };
            let tick = |tick: u32| [14.0, 18.0].map(|drop| along(f64::from(tick) / steps) + DVec2::Y * drop).to_vec();
            let mut track = vec![vec![along(0.0), along(1.0)]];
            track.extend((0..=(steps + 1e-9) as u32).map(tick));
            let thumb = pill(left + TRACK * share - 11.0, 22.0, 22.0, 11.0);
            shapes.extend([
                (Path::straight(&track, false, 0.0), faint),
                (Path::straight(&[vec![along(0.0), along(share)]], false, 0.0), Paint::line("ink")),
                (thumb.clone(), paper),
                (thumb, edge),
            ]);
            let widest = [*low, *high, high - step]
                .map(|end| fonts.width(&input.setting(&Value::Number(end)), TextStyle::SETTING))
                .into_iter()
                .fold(0.0, f64::max);
            write(&input.setting(value), TextStyle::SETTING, "ink", left + TRACK + 24.0)
                .max(left + TRACK + 24.0 + widest)
        }
        Control::Toggle if value.is_true() => {
            shapes.extend([(pill(0.0, 44.0, 26.0, 13.0), ink), (pill(22.0, 18.0, 18.0, 9.0), paper)]);
            write(&input.label, TextStyle::CONTROL, "ink", 56.0)
        }
        Control::Toggle => {
            shapes.extend([(pill(0.5, 43.0, 25.0, 12.5), faint), (pill(5.0, 16.0, 16.0, 8.0), Paint::text("muted"))]);
            write(&input.label, TextStyle::CONTROL, "ink", 56.0)
        }
        Control::Choice(options) => {
            let left = write(&input.label, TextStyle::CONTROL, "ink", 0.0) + 20.0;
            let mut x = left + 4.0;
            for option in options {
                let end = write(
                    &option.text(),
                    TextStyle::CONTROL,
                    if option == value { "paper" } else { "muted" },
                    x + 16.0,
                ) + 16.0;
                shapes.extend((option == value).then(|| (pill(x, end - x, 40.0, 7.0), ink)));
                x = end;
            }
            shapes.push((pill(left, x + 4.0 - left, 48.0, 10.0), faint));
            x + 4.0
        }
        _ => {
            let width = write(&input.label, TextStyle::CONTROL, "paper", 36.0) + 36.0;
            shapes.push((pill(0.0, width, 48.0, 10.0), ink));
            width
        }
    };
    furniture.shapes.extend(shapes.into_iter().map(|(path, paint)| Graphic::path(path, paint)));
    width
}
