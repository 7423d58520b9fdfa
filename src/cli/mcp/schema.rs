//! What a client is told of a tool, which is what `--help` tells of its command.

use super::given::name_of;
use clap::{Arg, ArgAction};
use rmcp::model::{JsonObject, Tool};
use serde_json::json;

pub fn tool(command: &clap::Command) -> Tool {
    let property = |argument: &Arg| {
        let words = Vec::from_iter(argument.get_possible_values().iter().map(|word| word.get_name().to_owned()));
        let mut schema = match argument.get_action() {
            ArgAction::SetTrue => json!({ "type": "boolean" }),
            ArgAction::Append if !argument.is_positional() => json!({ "type": "array", "items": { "type": "string" } }),
            ArgAction::Append => json!({ "type": ["string", "array"], "items": { "type": "string" } }),
            _ if !words.is_empty() => json!({ "type": "string", "enum": words }),
            _ if ["time", "width", "fps"].contains(&name_of(argument)) => json!({ "type": "number" }),
            _ => json!({ "type": "string" }),
        };
        let help = if name_of(argument) == "file" {
            Some("A concept file, from the server's root".into())
        } else {
            argument.get_help().map(ToString::to_string)
        };
        schema["description"] = json!(help.unwrap_or_default());
        (name_of(argument).to_owned(), schema)
    };
    let required = Vec::from_iter(command.get_arguments().filter(|argument| argument.is_required_set()).map(name_of));
    let properties = JsonObject::from_iter(command.get_arguments().map(property));
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    Tool::new(
        command.get_name().to_owned(),
        command.get_about().map(ToString::to_string).unwrap_or_default(),
        schema.as_object().cloned().unwrap_or_default(),
    )
}
