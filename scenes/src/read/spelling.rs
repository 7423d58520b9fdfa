//! How a hint spells what the author is to paste, so that it reads back the same, within `[ ]` and `{ }` too.

use super::lexer::is_name_character;
use cutaway_model::Value;

/// In quotes, unless it is only names and dots.
pub fn spelt_expression(expression: &str) -> String {
    if expression.chars().all(|character| is_name_character(character) || character == '.') {
        expression.into()
    } else {
        // A string of JSON is one of YAML too.
        serde_json::Value::from(expression).to_string()
    }
}

pub fn spelt_value(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::Text(text) => spelt_expression(&format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))),
        Value::List(entries) => format!("[{}]", Vec::from_iter(entries.iter().map(spelt_value)).join(", ")),
    }
}
