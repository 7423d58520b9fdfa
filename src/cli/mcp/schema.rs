//! What a client is told of a tool, which is what `--help` tells of its command.

use super::given::name_of;
use clap::{Arg, ArgAction};
use serde_json::{Map, Value as Json, json};

pub fn tool(command: &clap::Command, advice: &str) -> Json {
    let property = |argument: &Arg| {
        let words = Vec::from_iter(argument.get_possible_values().iter().map(|word| word.get_name().to_owned()));
        let mut schema = match argument.get_action() {
            ArgAction::SetTrue => json!({ "type": "boolean" }),
            ArgAction::Append if !argument.is_positional() => json!({ "type": "array", "items": { "type": "string" } }),
            ArgAction::Append => json!({ "type": ["string", "array"], "items": { "type": "string" } }),
            _ if !words.is_empty() => json!({ "type": "string", "enum": words }),
            _ if ["time", "width", "fps", "turn", "tilt", "span", "explode"].contains(&name_of(argument)) => {
                json!({ "type": "number" })
            }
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
    let properties = Map::from_iter(command.get_arguments().map(property));
    let schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    json!({ "name": command.get_name(), "description": format!("{about}. {advice}"), "inputSchema": schema })
}
