//! The live figure as one file that holds a React component.

use super::runtime::runtime;
use super::{PageOptions, markup, style};
use crate::card::{Card, Still};
use crate::svg::{ID, name_for};
use cutaway_model::{Control, Input, Value};
use serde_json::json;

const TEMPLATE: &str = include_str!("../../page/component.tsx");
/// An input with one of these names has no prop, and is worked through the `ref`.
const RESERVED: [&str; 10] =
    ["theme", "bare", "paused", "defaultValues", "onChange", "className", "style", "key", "ref", "children"];

fn type_of(input: &Input) -> String {
    let literal = |option: &Value| match option {
        Value::Text(text) => json!(text).to_string(),
        Value::Number(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::List(_) => "Value[]".into(),
    };
    match &input.control {
        Control::Toggle => "boolean".into(),
        Control::Choice(options) => Vec::from_iter(options.iter().map(literal)).join(" | "),
        _ => "number".into(),
    }
}

/// The ends that a prop is clamped to.
fn limits(input: &Input) -> Option<serde_json::Value> {
    let Control::Slider { low, high, .. } = input.control else { return None };
    Some(json!([low, high]))
}

pub fn component(card: &Card, still: &Still, options: &PageOptions, typed: bool) -> String {
    let inputs = &card.scene.figure.program.inputs;
    let inner = markup(card, still, options, "h2");
    let id = name_for(&inner);
    let names = |keep: &dyn Fn(&&Input) -> bool| Vec::from_iter(inputs.iter().filter(keep).map(|input| &input.name));
    let figure = json!({
        "id": id,
        "theme": style::theme_name(options.svg.theme),
        "bare": card.bare,
        "inputs": names(&|_| true),
        "buttons": names(&|input| input.control == Control::Button),
        "limits": serde_json::Map::from_iter(inputs.iter().filter_map(|input| Some((input.name.clone(), limits(input)?)))),
        "reserved": RESERVED,
        "inner": inner.replace(ID, &id),
    });
    let fields =
        Vec::from_iter(inputs.iter().map(|input| format!("  {}: {};", json!(input.name), type_of(input)))).join("\n");
    let shadowed = Vec::from_iter(
        RESERVED.iter().filter(|name| inputs.iter().any(|input| input.name == **name)).map(|name| format!("'{name}'")),
    )
    .join(" | ");
    // Each piece of the template is filled in by itself, so that no author's text is taken for a slot.
    let (head, rest) = TEMPLATE.split_once("//<types\n").unwrap_or_default();
    let (types, body) = rest.split_once("//>\n").unwrap_or_default();
    let (before, after) = body.split_once("/*FIGURE*/").unwrap_or_default();
    let types = if shadowed.is_empty() {
        types.into()
    } else {
        types.replacen("extends Partial<Inputs>", &format!("extends Omit<Partial<Inputs>, {shadowed}>"), 1)
    };
    let player = options.runtime.as_ref().map_or_else(runtime, |path| format!("import {};", json!(path)));
    [
        head,
        &if typed { types.replacen("/*INPUTS*/", &fields, 1) } else { String::new() },
        &before.replacen("/*RUNTIME*/", &player, 1),
        &figure.to_string(),
        &after.replacen(
            "/*TYPE*/",
            if typed { ": ForwardRefExoticComponent<Props & RefAttributes<Handle>>" } else { "" },
            1,
        ),
    ]
    .concat()
}
