//! The inputs as the browser's own controls. They are disabled until the player has started.

use super::escaped;
use crate::svg::ID;
use cutaway_model::{Control, Input, Program, State, Value};

pub fn html(program: &Program, state: &State) -> String {
    let mut inputs: Vec<(usize, &Input)> = program.inputs.iter().enumerate().collect();
    inputs.sort_by_key(|(_, input)| input.control == Control::Button);
    let controls: String = inputs
        .into_iter()
        .map(|(index, input)| control(index, input, &state.variables[input.variable as usize]))
        .collect();
    if controls.is_empty() {
        controls
    } else {
        format!("<fieldset class=\"cw-controls\" disabled>{controls}</fieldset>")
    }
}

fn control(index: usize, input: &Input, value: &Value) -> String {
    let label = escaped(&input.label);
    let keys = input.key.as_ref().map_or(String::new(), |key| format!(" aria-keyshortcuts=\"{}\"", escaped(key)));
    let checked = |is: bool| if is { " checked" } else { "" };
    // The keyboard's way to the copies that a pointer can reach in the drawing.
    let copies = || {
        String::from_iter(
            (0..input.handles.len()).map(|copy| format!("<option value=\"{copy}\">{}</option>", copy + 1)),
        )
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
                    "<label><span>{label}</span>{range}</label><span class=\"cw-setting\" aria-hidden=\"true\">{setting}</span>"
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
                    "<label><input type=\"radio\" name=\"{ID}-{index}\" value=\"{which}\"{}><span>{}</span></label>",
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
