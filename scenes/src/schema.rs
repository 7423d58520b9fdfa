//! The JSON Schema of a concept file, for editors. Reading the file checks far more.

use serde_json::{Map, Value as Json, json};

/// In `schema.yaml` a map of `keys` gives each as its description, or as that and its schema.
fn expanded(schema: &Json) -> Json {
    match schema {
        Json::String(name) => json!({ "$ref": format!("#/$defs/{name}") }),
        Json::Array(entry) => {
            let mut described = expanded(entry.get(1).unwrap_or(&json!("value")));
            described["description"] = entry[0].clone();
            described
        }
        Json::Object(short) => {
            let mut full = Map::new();
            for (key, value) in short {
                let added = match key.as_str() {
                    "keys" => {
                        let key = |(name, entry): (&String, &Json)| {
                            (name.clone(), expanded(&if entry.is_string() { json!([entry]) } else { entry.clone() }))
                        };
                        let mut keys = Map::from_iter(value.as_object().into_iter().flatten().map(key));
                        keys.extend(keys.get("on").cloned().map(|on| ("true".into(), on)));
                        json!({ "type": "object", "properties": keys, "additionalProperties": false })
                    }
                    "named" => json!({ "type": ["object", "null"], "additionalProperties": expanded(value) }),
                    "some" => {
                        json!({ "anyOf": [expanded(value), { "type": ["array", "null"], "items": expanded(value) }] })
                    }
                    "either" => {
                        json!({ "anyOf": Vec::from_iter(value.as_array().into_iter().flatten().map(expanded)) })
                    }
                    _ => json!({ key: value }),
                };
                full.extend(added.as_object().cloned().unwrap_or_default());
            }
            full.into()
        }
        other => other.clone(),
    }
}

pub fn schema() -> Json {
    let options = serde_saphyr::options! { strict_booleans: true };
    let mut short: Json =
        serde_saphyr::from_str_with_options(include_str!("../schema.yaml"), options).unwrap_or_default();
    for entry in crate::catalogue::entries() {
        let described = |field: &crate::catalogue::Field| {
            let default = field.default.map_or("Required".into(), |default| format!("By default {default}"));
            (field.name.to_owned(), json!(format!("{}. {default}.", field.about).trim_start_matches(". ")))
        };
        let fields = json!([entry.about, { "keys": Map::from_iter(entry.fields.iter().map(described)), "type": ["object", "null"] }]);
        for kind in ["part", "shape"].into_iter().filter(|kind| *kind == "part" || entry.members.is_empty()) {
            short[kind]["keys"][entry.name] = fields.clone();
        }
    }
    let mut schema = expanded(&short["file"]);
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["$defs"] = Map::from_iter(
        short
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| *name != "file")
            .map(|(name, short)| (name.clone(), expanded(short))),
    )
    .into();
    schema
}
