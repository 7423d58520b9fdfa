//! The `kit` command: the catalogue as a list, as one entry, or as a picture with its anchors.

use crate::arguments::KitCall;
use crate::host::Host;
use crate::outcome::Outcome;
use cutaway::Error;
use cutaway_scenes::catalogue::{self, Entry};
use serde_json::json;

fn described(entry: &Entry) -> String {
    let field = |field: &catalogue::Field| {
        format!("    {:<34} {}", format!("{}: {}", field.name, field.default.unwrap_or("(required)")), field.about)
            .trim_end()
            .to_owned()
            + "\n"
    };
    let lists =
        [("anchors", &entry.anchors), ("members", &entry.members)].into_iter().filter(|(_, names)| !names.is_empty());
    let lists = String::from_iter(lists.map(|(title, names)| format!("  {title}: {}\n", names.join(", "))));
    format!(
        "{}: {}\n  {}\n{}  footprint: {}\n{lists}",
        entry.name,
        entry.about,
        entry.snippet,
        String::from_iter(entry.fields.iter().map(field)),
        entry.footprint
    )
}

pub fn kit(host: &Host, call: &KitCall) -> Result<Outcome, Error> {
    let entries = catalogue::entries();
    let Some(name) = &call.name else {
        let text = Vec::from_iter(entries.iter().map(described)).join("\n")
            + "\nA footprint is that of the line above it, from the point that it is placed on.\nEvery part also has the anchors center, top, bottom, front, back, left and right.\n";
        return Ok(Outcome::saying(text, json!({ "parts": entries })));
    };
    let Some(entry) = entries.iter().find(|entry| entry.name == name) else {
        let known = Vec::from_iter(entries.iter().map(|entry| entry.name));
        let hint = cutaway_scenes::did_you_mean(name, &known);
        return Err(Error::wrong_call(format!("the catalogue has no `{name}`"), &hint));
    };
    let outcome = Outcome::saying(described(entry), json!(entry));
    let Some(path) = &call.output else { return Ok(outcome) };
    let picture = cutaway::specimen(host, entry, path, &call.look.options())?;
    Ok(outcome.having_written(host.fence.write_all(vec![(path.clone(), picture)])?))
}
