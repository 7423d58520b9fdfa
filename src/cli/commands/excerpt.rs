//! Less of an inspection than all of it: a summary, or the parts that are named.

use cutaway::Error;
use cutaway_audit::{stands_for, unnumbered};
use serde_json::{Value as Json, json};
use std::collections::{BTreeSet, HashMap};

/// With a summary, `parts` is there only if some are named.
pub fn of(mut inspection: Json, with_summary: bool, named: &[String]) -> Result<Json, Error> {
    let Some(solids) = inspection["parts"].as_array_mut() else { return Ok(inspection) };
    if let Some(unknown) = named.iter().find(|id| !solids.iter().any(|solid| stands_for(id, id_of(solid)))) {
        let known = Vec::from_iter(by_part(solids).into_iter().map(|(id, _)| id));
        let hint = cutaway_scenes::did_you_mean(unknown, &known);
        return Err(Error::wrong_call(format!("there is no part `{unknown}`"), &hint));
    }
    let summary = with_summary.then(|| Json::from_iter(by_part(solids).iter().map(|(id, own)| brief(id, own))));
    if !named.is_empty() {
        solids.retain(|solid| named.iter().any(|id| stands_for(id, id_of(solid))));
    }
    if let (Some(summary), Some(fields)) = (summary, inspection.as_object_mut()) {
        fields.retain(|key, _| key != "parts" || !named.is_empty());
        fields.insert("summary".into(), summary);
    }
    Ok(inspection)
}

fn id_of(solid: &Json) -> &str {
    solid["id"].as_str().unwrap_or_default()
}

/// The name at the top of the file's `parts` that an id lies under.
fn outermost(id: &str) -> &str {
    id.split(['.', '[']).next().unwrap_or(id)
}

/// In the order of the file.
fn by_part(solids: &[Json]) -> Vec<(&str, Vec<&Json>)> {
    let (mut places, mut parts) = (HashMap::new(), Vec::new());
    for solid in solids {
        let id = outermost(id_of(solid));
        let place = *places.entry(id).or_insert_with(|| {
            parts.push((id, Vec::new()));
            parts.len() - 1
        });
        parts[place].1.push(solid);
    }
    parts
}

fn brief(id: &str, solids: &[&Json]) -> Json {
    let shown = Vec::from_iter(solids.iter().copied().filter(|solid| solid["shown"] == true));
    let measured = if shown.is_empty() { solids } else { &shown };
    let sorted = |pointer: &str| {
        let mut numbers = Vec::from_iter(measured.iter().filter_map(|solid| solid.pointer(pointer)));
        numbers.sort_by(|a, b| a.as_f64().unwrap_or(0.0).total_cmp(&b.as_f64().unwrap_or(0.0)));
        numbers
    };
    let touched = measured.iter().filter_map(|solid| solid["touches"].as_array()).flatten().filter_map(Json::as_str);
    let [min, max] = ["min", "max"].map(|corner| [0, 1, 2].map(|axis| sorted(&format!("/{corner}/{axis}"))));
    json!({
        "id": id,
        "solids": solids.len(),
        "shown": !shown.is_empty(),
        "min": min.map(|along| along.first().copied()),
        "max": max.map(|along| along.last().copied()),
        "visible": sorted("/visible").last(),
        "touches": BTreeSet::from_iter(touched.map(outermost).filter(|other| *other != id)),
        "drives": drives(solids),
    })
}

/// Each way in which some of these solids are moved, with the first that is, and how many are.
fn drives(solids: &[&Json]) -> Vec<Json> {
    let (mut places, mut drives) = (HashMap::new(), Vec::<(&Json, usize)>::new());
    for solid in solids.iter().filter(|solid| solid["drive"].is_string()) {
        let drivers = solid["driven_by"].as_array().into_iter().flatten().filter_map(Json::as_str).map(unnumbered);
        let way = (solid["drive"].as_str(), solid["motor"].as_bool(), Vec::from_iter(drivers));
        let place = *places.entry(way).or_insert(drives.len());
        drives.extend((place == drives.len()).then_some((*solid, 0)));
        drives[place].1 += 1;
    }
    let brief = |(first, count): (&Json, usize)| {
        let [id, drive, motor, drivers] = ["id", "drive", "motor", "driven_by"].map(|key| &first[key]);
        json!({ "id": id, "solids": count, "drive": drive, "motor": motor, "driven_by": drivers })
    };
    drives.into_iter().map(brief).collect()
}
