//! The inputs as the browser's own controls. They are disabled until the player has started, which also
//! names each group of radio buttons, since one element may be on a page twice.

use super::escaped;
use crate::card::Still;
use cutaway_model::{Control, Evaluator, Figure, Input, Subject, Value};
use std::collections::BTreeSet;

pub fn html(figure: &Figure, still: &Still) -> String {
    let mut inputs: Vec<(usize, &Input)> = figure.program.inputs.iter().enumerate().collect();
    inputs.sort_by_key(|(_, input)| input.control == Control::Button);
    let controls: String = inputs
        .into_iter()
        .map(|(index, input)| {
            control(index, input, &still.state.variables[input.variable as usize], &copy_names(figure, still, input))
        })
        .collect();
    if controls.is_empty() {
        controls
    } else {
        format!("<fieldset class=\"cw-controls\" disabled>{controls}</fieldset>")
    }
}

/// What the reader sees each copy of an input's part called: what is printed on it, or else its tag, or else a number.
fn copy_names(figure: &Figure, still: &Still, input: &Input) -> Vec<String> {
    let printed = |parts: &Vec<u32>| {
        let posed = still.pose.parts.iter().filter(|posed| parts.contains(&posed.key.part));
        posed.flat_map(|posed| &posed.texts).find(|text| !text.trim().is_empty()).cloned()
    };
    let tagged = |parts: &Vec<u32>| {
        let is_its =
            |subject: &Subject| matches!(subject, Subject::Parts(own) if own.iter().all(|part| parts.contains(part)));
        let label = figure.labels.iter().find(|label| label.tag && is_its(&label.subject))?;
        Evaluator::new(&figure.program, &still.state).text(&label.words.text).ok()
    };
    let distinct = |name: &dyn Fn(&Vec<u32>) -> Option<String>| {
        let names: Vec<String> = input.handles.iter().map(name).collect::<Option<_>>()?;
        (BTreeSet::from_iter(&names).len() == names.len()).then_some(names)
    };
    let numbers = || (1..=input.handles.len()).map(|copy| copy.to_string()).collect();
    distinct(&printed).or_else(|| distinct(&tagged)).unwrap_or_else(numbers)
}

/// The most letters that a slider's setting takes, so that its track keeps its length.
fn setting_length(input: &Input, low: f64, high: f64) -> usize {
    let samples = [0.0, 0.0137, 0.5471, 0.8713, 0.9637, 1.0].map(|share| Value::Number(low + (high - low) * share));
    let settings = samples.iter().filter_map(|value| input.accept(value)).map(|value| input.setting(&value));
    // A wide letter takes about two places.
    let length = |setting: String| setting.chars().map(|letter| if letter < '\u{1100}' { 1 } else { 2 }).sum();
    settings.map(length).fold(4, usize::max)
}

fn control(index: usize, input: &Input, value: &Value, copy_names: &[String]) -> String {
    let label = escaped(&input.label);
    let keys = input.key.as_ref().map_or(String::new(), |key| format!(" aria-keyshortcuts=\"{}\"", escaped(key)));
    let checked = |is: bool| if is { " checked" } else { "" };
    // The keyboard's way to the copies that a pointer can reach in the drawing.
    let copies = || {
        let option = |(copy, name): (usize, &String)| format!("<option value=\"{copy}\">{}</option>", escaped(name));
        String::from_iter(copy_names.iter().enumerate().map(option))
    };
    let (kind, inner) = match &input.control {
        Control::Slider { low, high, step, .. } => {
            let (step, number, setting) = (
                if *step > 0.0 { step.to_string() } else { "any".into() },
                value.number().unwrap_or(*low),
                escaped(&input.setting(value)),
            );
            let range = format!(
                "<input type=\"range\" min=\"{low}\" max=\"{high}\" step=\"{step}\" value=\"{number}\" aria-valuetext=\"{setting}\"{keys}>"
            );
            (
                "slider",
                format!(
                    "<label><span>{label}</span>{range}</label><span class=\"cw-setting\" aria-hidden=\"true\" style=\"--letters:{}\">{setting}</span>",
                    setting_length(input, *low, *high)
                ),
            )
        }
        Control::Toggle => (
            "toggle",
            format!(
                "<label><input type=\"checkbox\" role=\"switch\"{}{keys}><span>{label}</span></label>",
                checked(value.is_true())
            ),
        ),
        Control::Choice(options) => {
            let option = |(which, option): (usize, &Value)| {
                format!(
                    "<label><input type=\"radio\" value=\"{which}\"{}><span>{}</span></label>",
                    checked(option == value),
                    escaped(&option.text())
                )
            };
            let options = String::from_iter(options.iter().enumerate().map(option));
            (
                "choice",
                format!(
                    "<span aria-hidden=\"true\">{label}</span><div role=\"radiogroup\" aria-label=\"{label}\">{options}</div>"
                ),
            )
        }
        Control::Hover => (
            "hover",
            format!("<label><span>{label}</span><select><option value=\"-1\">–</option>{}</select></label>", copies()),
        ),
        Control::Button if input.handles.len() > 1 => (
            "button",
            format!(
                "<select aria-label=\"{label}: #\">{}</select><button type=\"button\"{keys}>{label}</button>",
                copies()
            ),
        ),
        Control::Button => ("button", format!("<button type=\"button\"{keys}>{label}</button>")),
    };
    format!("<div class=\"cw-control cw-{kind}\" data-input=\"{index}\">{inner}</div>")
}
