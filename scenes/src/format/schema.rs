//! The JSON Schema of a concept file, for editors. Reading the file checks far more.

use super::definition::{Holds, KeyDefinition, KeySet, names};
use super::file::{FILE, REQUIRED};
use super::parts::{PART, POINT, SHAPE};
use crate::catalogue::{self, Entry};
use serde_json::{Map, Value as Json, json};

pub fn schema() -> Json {
    let writer = SchemaWriter { catalogue: catalogue::entries() };
    let mut schema = writer.of_map(&FILE);
    schema["title"] = "Cutaway concept file".into();
    schema["required"] = names(&[REQUIRED]).into();
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["$defs"] = json!({
        "value": { "type": ["number", "string", "boolean", "array"] },
        "text": { "type": ["string", "number", "boolean"] },
        "point": { "anyOf": [reference("value"), writer.of_map(&POINT)] },
        "outline": {
            "anyOf": [{ "type": ["string", "object"] }, { "type": "array", "items": { "type": ["array", "object", "string"] } }],
        },
        "shape": writer.of_map(&SHAPE),
        "part": writer.of_map(&PART),
    });
    schema
}

struct SchemaWriter {
    catalogue: Vec<Entry>,
}

impl SchemaWriter {
    fn of_map(&self, keys: &KeySet) -> Json {
        closed_map(keys.keys().map(|key| (key.name, self.of_key(key))))
    }

    fn of_key(&self, key: &KeyDefinition) -> Json {
        let entry = self.catalogue.iter().find(|entry| entry.name == key.name);
        match (key.holds, entry) {
            (Holds::CatalogueFields, Some(entry)) => described(fields_of(entry), &entry.about),
            (holds, _) => described(self.of_value(holds), key.about),
        }
    }

    fn of_value(&self, holds: Holds) -> Json {
        match holds {
            Holds::Value => reference("value"),
            Holds::Text => reference("text"),
            Holds::Point => reference("point"),
            Holds::Outline => reference("outline"),
            Holds::Shape => reference("shape"),
            Holds::Part => reference("part"),
            Holds::Caption => json!({ "type": ["string", "number", "null"] }),
            Holds::Version => json!({ "enum": [1, "1"] }),
            Holds::AnyMap => json!({ "type": "object" }),
            Holds::AnyMapOrEmpty | Holds::CatalogueFields => or_empty(json!({})),
            Holds::Map(keys) => self.of_map(keys),
            Holds::MapOrEmpty(keys) => or_empty(self.of_map(keys)),
            Holds::Named(each) => or_empty(json!({ "additionalProperties": self.of_value(*each) })),
            Holds::OneOrList(each) => {
                let one = self.of_value(*each);
                json!({ "anyOf": [one, { "type": ["array", "null"], "items": one }] })
            }
            Holds::Either(options) => {
                json!({ "anyOf": Vec::from_iter(options.iter().map(|option| self.of_value(*option))) })
            }
        }
    }
}

fn fields_of(entry: &Entry) -> Json {
    let fields = entry.fields.iter().map(|field| {
        let default = field.default.map_or("Required".into(), |default| format!("By default {default}"));
        let about = format!("{}. {default}.", field.about);
        (field.name, described(reference("value"), about.trim_start_matches(". ")))
    });
    or_empty(closed_map(fields))
}

/// A map with just these keys.
fn closed_map(keys: impl Iterator<Item = (&'static str, Json)>) -> Json {
    let mut properties = Map::from_iter(keys.map(|(name, schema)| (name.to_owned(), schema)));
    // YAML 1.1 tools rewrite `on` as `true`.
    if let Some(on) = properties.get("on").cloned() {
        properties.insert("true".into(), on);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn or_empty(mut map: Json) -> Json {
    map["type"] = json!(["object", "null"]);
    map
}

fn described(mut schema: Json, about: &str) -> Json {
    schema["description"] = about.into();
    schema
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/$defs/{name}") })
}
