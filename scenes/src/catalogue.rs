//! What the catalogue holds, for the reader of files, the `kit` command, the manual and the schema.

use crate::read::tree::{Yaml, YamlKind};
use crate::read::yaml;
use cutaway_kit::catalogue::{COMPONENTS, SOLIDS};
use serde::Serialize;
use std::fmt;
use std::sync::OnceLock;

#[derive(Serialize)]
pub struct Entry {
    pub name: &'static str,
    pub about: String,
    pub fields: Vec<Field>,
    /// Besides `center` and the six faces.
    pub anchors: Vec<String>,
    pub members: Vec<String>,
    /// A line to paste under `parts`.
    pub snippet: String,
    pub footprint: Footprint,
    /// The fields as the snippet has them.
    #[serde(skip)]
    pub example: &'static str,
}

/// The box that the snippet's part takes at rest, from the point that it is placed on.
#[derive(Serialize)]
pub struct Footprint {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl fmt::Display for Footprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let spans = [0, 1, 2].map(|axis| format!("{} {} to {}", ["x", "y", "z"][axis], self.min[axis], self.max[axis]));
        formatter.write_str(&spans.join(", "))
    }
}

#[derive(Serialize)]
pub struct Field {
    pub name: &'static str,
    /// `None` if it must be given.
    pub default: Option<&'static str>,
    pub about: &'static str,
    /// The values that it is tested over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
}

/// The definition of a part, parsed when it is first needed. It has no places, as it is not in the author's file.
pub(crate) fn definition(name: &str) -> Option<&'static Yaml> {
    const COUNT: usize = COMPONENTS.len() + SOLIDS.len();
    static PARSED: [OnceLock<Option<Yaml>>; COUNT] = [const { OnceLock::new() }; COUNT];
    let ((_, text), parsed) = COMPONENTS.iter().chain(SOLIDS).zip(&PARSED).find(|((known, _), _)| *known == name)?;
    parsed.get_or_init(|| yaml::parse(text).ok().map(Yaml::unplaced)).as_ref()
}

/// Whether there is a part of this name that is a group of others.
pub(crate) fn is_component(name: &str) -> bool {
    COMPONENTS.iter().any(|(known, _)| *known == name)
}

pub(crate) fn field_names(name: &str) -> Vec<&'static str> {
    let fields = definition(name).and_then(|part| part.get("params")).map_or(&[][..], Yaml::entries);
    fields.iter().map(|(field, _)| field.text.as_str()).collect()
}

fn entry(&(name, text): &(&'static str, &'static str)) -> Option<Entry> {
    let tree = definition(name)?;
    let keys = |key: &str| {
        tree.get(key).map_or(Vec::new(), |map| map.entries().iter().map(|(key, _)| key.text.clone()).collect())
    };
    // The comments beside the parameters are their descriptions, so these are read line by line.
    let lines = text.lines().skip_while(|line| *line != "params:").skip(1).take_while(|line| line.starts_with(' '));
    let field = |line: &'static str| {
        let (written, about) = line.split_once(" # ").unwrap_or((line, ""));
        let (name, default) = written.trim().split_once(": ")?;
        let range = tree.get("ranges").and_then(|ranges| ranges.get(name)).and_then(|range| match &range.kind {
            YamlKind::List(ends) => Some([ends.first()?.text.parse().ok()?, ends.last()?.text.parse().ok()?]),
            _ => None,
        });
        Some(Field { name, default: Some(default).filter(|default| *default != "~"), about, range })
    };
    let example = text.lines().find_map(|line| line.strip_prefix("example: "))?;
    // Building every part to measure it would take seconds, so a test keeps these current.
    let corner = |index: usize| {
        let YamlKind::List(numbers) = &tree.get("footprint")?.kind else { return None };
        let number = |axis: usize| numbers.get(3 * index + axis)?.text.parse().ok();
        Some([number(0)?, number(1)?, number(2)?])
    };
    let snippet = format!("my_{name}: {{ {name}: {example}{} }}", if name == "plate" { "" } else { ", on: base.top" });
    Some(Entry {
        name,
        about: tree.get("about")?.text.clone(),
        fields: lines.filter_map(field).collect(),
        anchors: keys("anchors"),
        members: keys("parts"),
        snippet,
        footprint: Footprint { min: corner(0)?, max: corner(1)? },
        example,
    })
}

/// By name.
pub fn entries() -> Vec<Entry> {
    let mut entries: Vec<Entry> = COMPONENTS.iter().chain(SOLIDS).filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.name);
    entries
}

impl Entry {
    /// A whole concept file that shows the part with these fields.
    pub fn specimen(&self, fields: &str) -> String {
        let (name, about) = (self.name, self.about.replace('`', "").replace('\'', "''"));
        let (host, on) = if name == "screw" {
            ("  base: { box: [24, 24, 8], round: 3, chamfer: 0.5 }\n", "\n    on: base.top")
        } else {
            ("", "")
        };
        format!("title: {name}\nhint: '{about}'\nparts:\n{host}  it:\n    {name}: {fields}{on}\n")
    }

    /// As a section of the manual.
    pub fn markdown(&self) -> String {
        let code = |names: &[String]| Vec::from_iter(names.iter().map(|name| format!("`{name}`"))).join(", ");
        let row = |field: &Field| {
            format!(
                "| `{}` | {} | {} |\n",
                field.name,
                field.default.map_or("required".into(), |default| format!("`{default}`")),
                field.about
            )
        };
        let lists =
            [("Anchors", &self.anchors), ("Members", &self.members)].into_iter().filter(|(_, names)| !names.is_empty());
        let lists = Vec::from_iter(lists.map(|(title, names)| format!("{title}: {}.", code(names)))).join(" ");
        let fields = String::from_iter(self.fields.iter().map(row));
        format!(
            "## {}\n\n{}\n\n```yaml\n{}\n```\n\n| field | default | meaning |\n|---|---|---|\n{fields}\nFootprint: {}. {lists}",
            self.name, self.about, self.snippet, self.footprint
        ).trim_end().to_owned() + "\n"
    }
}
