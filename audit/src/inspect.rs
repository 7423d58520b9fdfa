//! Where every part is, and what the model holds.

use crate::mount::contacts;
use crate::solid::{Cores, PosedWorld};
use cutaway_core::{Bounds, Mesh};
use cutaway_model::{Evaluator, Fault, Figure, Geometry, Key, Point, Pose, Posed, Value};
use cutaway_render::card::{Card, Still};
use cutaway_scenes::{Fact, Scene};
use glam::DVec3;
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

pub fn value_as_json(value: &Value) -> Json {
    match value {
        Value::Number(number) => exact(*number),
        Value::Bool(truth) => json!(truth),
        Value::Text(text) => json!(text),
        Value::List(entries) => entries.iter().map(value_as_json).collect(),
    }
}

/// `width` is that of the image which the `view` describes.
pub fn inspect(card: &Card, still: &Still, width: f64) -> Result<Json, Fault> {
    let (scene, figure) = (card.scene, &card.scene.figure);
    let mut evaluator = Evaluator::new(&figure.program, &still.state);
    let values = values(figure, &mut evaluator);
    let readouts = readouts(figure, &mut evaluator)?;
    Ok(json!({
        "view": view(card, width),
        "time": exact(still.state.time()),
        "parts": parts(scene, still),
        "effects": effects(figure, &mut evaluator),
        "values": values,
        "readouts": readouts,
        "facts": Vec::from_iter(scene.facts.iter().map(fact)),
    }))
}

/// The card's size, and the two rows that take a point of the world to it.
fn view(card: &Card, width: f64) -> Json {
    let zoom = width / card.size.x;
    let row = |direction: DVec3, offset: f64| ((direction * card.scale).extend(offset) * zoom).to_array().map(exact);
    let camera = [row(card.camera.right(), card.origin.x), row(card.camera.down(), card.origin.y)];
    json!({ "width": exact(width), "height": exact((card.size.y * zoom).round()), "camera": camera })
}

fn parts(scene: &Scene, still: &Still) -> Vec<Json> {
    let figure = &scene.figure;
    let touches = figure.pose(&still.state).map_or(BTreeMap::new(), |assembled| touches(scene, &assembled));
    let layers = still.picture.layers.iter().enumerate();
    let visible: BTreeMap<Key, f64> =
        layers.map(|(index, layer)| (layer.key, still.picture.visible_share(index))).collect();
    let meshes = scene.fine_meshes();
    let assembled = figure.pose(&still.state).ok();
    let own_material = |posed: &Posed| Some(assembled.as_ref()?.parts.get(still.pose.index_of(posed.key)?)?.material);

    let describe = |posed: &Posed| {
        let index = posed.key.part as usize;
        let (bounds, volume) = measure(scene, posed, &meshes);
        let mut part = json!({
            "id": figure.id(posed.key),
            "name": scene.parts[index].name,
            "shown": posed.shown,
            "material": own_material(posed).filter(|_| posed.shown).map(|own| &figure.materials[own as usize].name),
            "min": point(bounds.min),
            "max": point(bounds.max),
            "volume": number(volume),
            "visible": number(visible.get(&posed.key).copied().unwrap_or(0.0)),
            "anchors": anchors(scene, still, posed, bounds),
            "touches": touches.get(&posed.key).map_or(&[][..], Vec::as_slice),
        });
        if let Some((drive, drivers)) = &scene.parts[index].drive {
            (part["drive"], part["driven_by"]) = (json!(drive), json!(drivers));
            part["motor"] = scene.parts[index].is_motor.into();
        }
        part
    };
    let is_solid = |posed: &&Posed| figure.parts[posed.key.part as usize].effect.is_none();
    still.pose.parts.iter().filter(is_solid).map(describe).collect()
}

/// The ids of what each part touches.
fn touches(scene: &Scene, pose: &Pose) -> BTreeMap<Key, Vec<String>> {
    let cores = Cores::new(scene);
    let world = PosedWorld::new(&cores, pose);
    let mut touches: BTreeMap<Key, Vec<String>> = BTreeMap::new();
    for (own, other) in contacts(&world).into_iter().flat_map(|([a, b], _)| [(a, b), (b, a)]) {
        touches.entry(world.bodies[own].key).or_default().push(world.bodies[other].id());
    }
    touches
}

/// A part's bounds in the world, and its volume.
fn measure(scene: &Scene, posed: &Posed, meshes: &[Mesh]) -> (Bounds, f64) {
    let (mesh, frame) = scene.fine_mesh_of(posed, meshes);
    let bounds = Bounds::of(mesh.points.iter().map(|point| frame.transform_point3(*point)));
    (bounds, mesh.volume() * frame.matrix3.determinant())
}

fn anchors(scene: &Scene, still: &Still, posed: &Posed, bounds: Bounds) -> Map<String, Json> {
    let (index, frames) = (posed.key.part as usize, &still.pose.frames);
    let part = &scene.figure.parts[index];
    // An item of a stream, or a part of an exploded view, is away from where it is placed.
    let travelled = posed.frame.translation - part.placement(frames).0.translation;
    let place = |name: &str, anchor: &Point| match part.geometry {
        Geometry::Rigid { .. } => anchor.posed(frames) + travelled,
        Geometry::Flexible { .. } => bounds.center() + cutaway_scenes::face_normal(name) * bounds.size() / 2.0,
    };
    scene.parts[index].anchors.iter().map(|(name, anchor)| (name.clone(), point(place(name, anchor)))).collect()
}

/// A `let` that only makes sense in other states has no value in this one.
fn values(figure: &Figure, evaluator: &mut Evaluator) -> Map<String, Json> {
    let mut value_of = |formula| evaluator.value(formula).map_or(Json::Null, |found| value_as_json(&found));
    figure.program.named.iter().map(|(name, formula)| (name.clone(), value_of(formula))).collect()
}

fn readouts(figure: &Figure, evaluator: &mut Evaluator) -> Result<Vec<Json>, Fault> {
    let readouts = figure.readouts.iter().map(|readout| {
        let words = readout.words.say(evaluator)?;
        Ok(json!({ "label": readout.label, "text": words.text, "note": words.note, "tone": words.tone }))
    });
    readouts.collect()
}

fn effects(figure: &Figure, evaluator: &mut Evaluator) -> Vec<Json> {
    let mut level_of = |formula| evaluator.number(formula).map_or(Json::Null, number);
    figure.effects.iter().map(|effect| json!({ "id": effect.id, "level": level_of(&effect.level) })).collect()
}

fn fact(fact: &Fact) -> Json {
    json!({ "name": fact.name, "value": value_as_json(&fact.value), "unit": fact.unit, "source": fact.source })
}
