//! Where every part is, and what the model holds.

use crate::mount::contacts;
use crate::solid::{Cores, World};
use cutaway_core::{Bounds, Detail, Mesh, Stretch};
use cutaway_model::{Evaluator, Fault, Geometry, Key, Posed, Value};
use cutaway_render::card::{Card, Still};
use glam::DVec3;
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeMap;

/// A number without the noise of its last digits.
fn number(value: f64) -> Json {
    exact((value * 1e4).round() / 1e4)
}

fn exact(value: f64) -> Json {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

fn point(point: DVec3) -> Json {
    point.to_array().map(number).into()
}

fn value(value: &Value) -> Json {
    match value {
        Value::Number(number) => exact(*number),
        Value::Bool(truth) => json!(truth),
        Value::Text(text) => json!(text),
        Value::List(entries) => entries.iter().map(self::value).collect(),
    }
}

pub fn inspect(card: &Card, still: &Still) -> Result<Json, Fault> {
    let state = &still.state;
    let (scene, figure) = (card.scene, &card.scene.figure);
    let cores = Cores::new(scene);
    let world = World::new(&cores, &still.pose);
    let mut touches: BTreeMap<Key, Vec<String>> = BTreeMap::new();
    for (own, other) in contacts(&world).into_iter().flat_map(|([a, b], _)| [(a, b), (b, a)]) {
        touches.entry(world.bodies[own].key).or_default().push(world.bodies[other].id());
    }
    let visible: BTreeMap<Key, f64> = still
        .picture
        .layers
        .iter()
        .enumerate()
        .map(|(index, layer)| (layer.key, still.picture.visible_share(index)))
        .collect();
    // Finer than what is painted, and whole where that has a section.
    let meshes: Vec<Mesh> = scene
        .solids
        .par_iter()
        .map(|solid| solid.mesh(Detail::plain((solid.bounds().size().max_element() / 8000.0).min(figure.tolerance))))
        .collect();
    let describe = |posed: &Posed| {
        let (part, info) = (&figure.parts[posed.key.part as usize], &scene.parts[posed.key.part as usize]);
        let (bounds, volume) = match &part.geometry {
            Geometry::Rigid { form, .. } => {
                let mesh = &meshes[*form as usize];
                (
                    Bounds::of(mesh.points.iter().map(|point| posed.frame.transform_point3(*point))),
                    mesh.volume() * posed.frame.matrix3.determinant(),
                )
            }
            Geometry::Flexible { link, .. } => {
                let mesh = link.mesh(&posed.points, Stretch::Whole, Detail::plain(link.gauge() / 400.0));
                (mesh.bounds(), mesh.volume())
            }
        };
        let travelled = posed.frame.translation - part.placement(&still.pose.frames).0.translation;
        let anchor = |(name, anchor): &(String, cutaway_model::Point)| match part.geometry {
            Geometry::Rigid { .. } => (name.clone(), point(anchor.posed(&still.pose.frames) + travelled)),
            Geometry::Flexible { .. } => {
                (name.clone(), point(bounds.center() + cutaway_scenes::face_normal(name) * bounds.size() / 2.0))
            }
        };
        json!({
            "id": figure.id(posed.key),
            "name": info.name,
            "shown": posed.shown,
            "material": posed.shown.then(|| &figure.materials[posed.material as usize].name),
            "min": point(bounds.min),
            "max": point(bounds.max),
            "volume": number(volume),
            "visible": number(visible.get(&posed.key).copied().unwrap_or(0.0)),
            "anchors": Map::from_iter(info.anchors.iter().map(anchor)),
            "touches": touches.get(&posed.key).map_or(&[][..], Vec::as_slice),
        })
    };
    let mut run = Evaluator::new(&figure.program, state);
    // A `let` that only makes sense in other states has no value in this one.
    let values = Map::from_iter(
        figure
            .program
            .named
            .iter()
            .map(|(name, formula)| (name.clone(), run.value(formula).map_or(Json::Null, |found| value(&found)))),
    );
    let readouts = figure.readouts.iter().map(|readout| {
        readout
            .words
            .say(&mut run)
            .map(|words| json!({ "label": readout.label, "text": words.text, "note": words.note, "tone": words.tone }))
    });
    let readouts = readouts.collect::<Result<Vec<_>, _>>()?;
    let row = |direction: DVec3, offset: f64| {
        [direction.x * card.scale, direction.y * card.scale, direction.z * card.scale, offset].map(exact)
    };
    Ok(json!({
        "view": { "width": exact(card.size.x), "height": exact(card.size.y), "camera": [row(card.camera.right(), card.origin.x), row(card.camera.down(), card.origin.y)] },
        "time": exact(state.time()),
        "parts": Vec::from_iter(still.pose.parts.iter().filter(|posed| figure.parts[posed.key.part as usize].effect.is_none()).map(describe)),
        "effects": Vec::from_iter(figure.effects.iter().map(|effect| json!({ "id": effect.id, "level": run.number(&effect.level).map_or(Json::Null, number) }))),
        "values": values,
        "readouts": readouts,
        "facts": Vec::from_iter(scene.facts.iter().map(|fact| json!({ "name": fact.name, "value": value(&fact.value), "unit": fact.unit, "source": fact.source }))),
    }))
}
