//! The controls of a still, each drawn as it is set.

use super::furniture::rule;
use super::plan::{Plan, Spacing};
use super::survey::Content;
use super::{Furniture, Rect, Text};
use crate::display::{Graphic, rounded};
use crate::text::{Fonts, TextStyle};
use crate::theme::{self, Paint};
use cutaway_model::{Control, Input, State, Value};
use cutaway_paint::Path;
use cutaway_scenes::Scene;
use glam::DVec2;

const TRACK: f64 = 280.0;
const SHORTEST_TRACK: f64 = 100.0;
const BUTTON_GAP: f64 = 16.0;

/// Those that a still shows, with the buttons last.
fn shown<'a>(scene: &'a Scene, plan: &Plan) -> Vec<&'a Input> {
    let is_shown = |input: &&Input| plan.framing.has_controls && input.control != Control::Hover;
    let mut inputs = Vec::from_iter(scene.figure.program.inputs.iter().filter(is_shown));
    inputs.sort_by_key(|input| input.control == Control::Button);
    inputs
}

fn width(fonts: &Fonts, input: &Input, state: &State, track: f64) -> f64 {
    control(fonts, input, &state.variables[input.variable as usize], DVec2::ZERO, track, &mut Furniture::default())
}

/// The width of the widest control, with a slider's track at its shortest.
pub fn least_room(content: &Content, plan: &Plan) -> f64 {
    let inputs = shown(content.scene, plan).into_iter();
    inputs.map(|input| width(content.fonts, input, content.state, SHORTEST_TRACK)).fold(0.0, f64::max)
}

/// Draws them in rows, with the buttons to the right, and returns where they end.
pub fn draw(scene: &Scene, fonts: &Fonts, plan: &Plan, state: &State, furniture: &mut Furniture) -> f64 {
    let (inputs, panel) = (shown(scene, plan), plan.foot);
    if inputs.is_empty() {
        return panel.top;
    }
    furniture.shapes.push(rule(DVec2::new(panel.left, panel.top + 0.5), DVec2::new(panel.right, panel.top + 0.5)));

    let Spacing { padding, control_row, control_margin, control_gap, .. } = plan.spacing;
    let (left, right) = (panel.left + padding, panel.right - padding);
    let track = |input: &Input| (right - left - width(fonts, input, state, 0.0)).floor().clamp(SHORTEST_TRACK, TRACK);
    let gap = |input: &Input| if input.control == Control::Button { BUTTON_GAP } else { control_gap };
    let widths = Vec::from_iter(inputs.iter().map(|input| width(fonts, input, state, track(input))));
    let mut at = DVec2::new(left, panel.top + control_margin + control_row / 2.0);
    for (index, input) in inputs.iter().enumerate() {
        if at.x > left && at.x + widths[index] > right + 1e-6 {
            at = DVec2::new(left, at.y + control_row);
        }
        if input.control == Control::Button {
            at.x = at.x.max(right + BUTTON_GAP - widths[index..].iter().map(|width| width + BUTTON_GAP).sum::<f64>());
        }
        let value = &state.variables[input.variable as usize];
        at.x += control(fonts, input, value, at, track(input), furniture) + gap(input);
    }
    at.y + control_row / 2.0 + control_margin
}

/// Draws one control from `start`, the middle of its left edge, and returns its width.
fn control(
    fonts: &Fonts,
    input: &Input,
    value: &Value,
    start: DVec2,
    track_length: f64,
    furniture: &mut Furniture,
) -> f64 {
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
            let along = |share: f64| start + DVec2::X * (left + track_length * share);
            let (share, steps) = ((value.number().unwrap_or(*low) - low) / (high - low), (high - low) / step);
            let steps = if steps <= 24.0 { steps } else { 10.0 };
            let tick = |tick: u32| [14.0, 18.0].map(|drop| along(f64::from(tick) / steps) + DVec2::Y * drop).to_vec();
            let mut track = vec![vec![along(0.0), along(1.0)]];
            track.extend((0..=(steps + 1e-9) as u32).map(tick));
            let thumb = pill(left + track_length * share - 11.0, 22.0, 22.0, 11.0);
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
            write(&input.setting(value), TextStyle::SETTING, "ink", left + track_length + 24.0)
                .max(left + track_length + 24.0 + widest)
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
