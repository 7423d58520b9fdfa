//! Binary glTF 2.0: a named node for each part as it is drawn, sections and all, and the tour as an animation.

use super::buffers::{Buffers, OF_VERTICES};
use super::tracks::{self, Channel};
use crate::card::Card;
use crate::text::clean;
use crate::theme::Paint;
use cutaway_core::Mesh;
use cutaway_model::{Event, Fault, Geometry, Material};
use cutaway_paint::Ink;
use glam::DVec3;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;

#[derive(Default)]
struct Writer {
    buffers: Buffers,
    meshes: Vec<Json>,
    samplers: Vec<Json>,
    channels: Vec<Json>,
}

impl Writer {
    /// A primitive without its material; `None` for a mesh that its section has left nothing of.
    fn primitive(&mut self, mesh: &Mesh) -> Option<Json> {
        mesh.triangles.first()?;
        let vectors = |of: &dyn Fn(&cutaway_core::Corner) -> DVec3| {
            Vec::from_iter(mesh.corners.iter().map(|corner| of(corner).as_vec3().to_array()))
        };
        let points = self.buffers.floats(&vectors(&|corner| mesh.points[corner.point as usize]), OF_VERTICES);
        let normals = self.buffers.floats(&vectors(&|corner| corner.normal.normalize_or(DVec3::Z)), OF_VERTICES);
        let indices = self.buffers.indices(&mesh.triangles);
        Some(json!({ "attributes": { "POSITION": points, "NORMAL": normals }, "indices": indices }))
    }

    /// Gives the node its first value, and the animation the rest.
    fn animate<const N: usize>(&mut self, node: &mut Json, index: usize, path: &str, channel: &Channel<N>) {
        node[path] = json!(channel.values[0][..]);
        if channel.changes() {
            let (times, values) =
                (self.buffers.floats(&channel.times, None), self.buffers.floats(&channel.values, None));
            self.channels.push(json!({ "sampler": self.samplers.len(), "target": { "node": index, "path": path } }));
            self.samplers.push(json!({ "input": times, "output": values }));
        }
    }
}

fn material(own: &Material) -> Json {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        share if share <= 0.040_45 => share / 12.92,
        share => (libm::pow((share + 0.055) / 1.055, 2.4) * 1e4).round() / 1e4,
    };
    let [_, red, green, blue] = Paint::part(0, own, Ink::Tone(2)).colors[0].to_be_bytes().map(linear);
    let (opacity, mode) = if own.is_glass() { (0.3, "BLEND") } else { (1.0, "OPAQUE") };
    let metallic = if own.name == "metal" { 0.3 } else { 0.0 };
    let surface =
        json!({ "baseColorFactor": [red, green, blue, opacity], "metallicFactor": metallic, "roughnessFactor": 0.6 });
    json!({ "name": own.name, "pbrMetallicRoughness": surface, "alphaMode": mode })
}

pub fn glb(card: &Card, starts: &[Event]) -> Result<Vec<u8>, Fault> {
    let (scene, figure, mut writer) = (card.scene, &card.scene.figure, Writer::default());
    let (mut primitives, mut meshes, mut materials) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    let (mut nodes, mut last) = (Vec::new(), None);
    let mut tracks = Vec::from_iter(tracks::of_tour(card, starts)?);
    // The node that has a part's own name is the one that it starts as.
    tracks.sort_by_key(|((key, _), track)| (*key, track.scale.values[0] == [0.0; 3]));
    for ((key, own), track) in &tracks {
        let (index, id) = (nodes.len() + 1, figure.id(*key));
        let is_another = last.replace(*key) == Some(*key);
        let name = if is_another { format!("{id} ({})", figure.materials[*own as usize].name) } else { id };
        let mut node = json!({ "name": name });

        let (shape, mesh) = match (&figure.parts[key.part as usize].geometry, &track.own_mesh) {
            (Geometry::Rigid { form, .. }, _) => (*form as usize, &scene.meshes[*form as usize]),
            (_, Some((mesh, _))) => (scene.meshes.len() + index, mesh),
            _ => continue,
        };
        if let Some(mut primitive) = primitives.entry(shape).or_insert_with(|| writer.primitive(mesh)).clone() {
            materials.extend((!materials.contains(own)).then_some(*own));
            primitive["material"] = json!(materials.iter().position(|known| known == own));
            let add = || {
                writer.meshes.push(json!({ "primitives": [primitive] }));
                writer.meshes.len() - 1
            };
            node["mesh"] = json!(meshes.entry((shape, *own)).or_insert_with(add));
        }
        writer.animate(&mut node, index, "translation", &track.translation);
        writer.animate(&mut node, index, "rotation", &track.rotation);
        writer.animate(&mut node, index, "scale", &track.scale);
        nodes.push(node);
    }

    let root = json!({
        "name": clean(&scene.title),
        "rotation": [-FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2],
        "scale": [0.001, 0.001, 0.001],
        "children": Vec::from_iter(1..=nodes.len()),
    });
    let Writer { buffers, meshes, samplers, channels } = writer;
    let mut document = json!({
        "asset": { "version": "2.0", "generator": "Cutaway" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": Vec::from_iter([root].into_iter().chain(nodes)),
        "meshes": meshes,
        "materials": Vec::from_iter(materials.iter().map(|own| material(&figure.materials[*own as usize]))),
        "accessors": buffers.accessors,
        "bufferViews": buffers.views,
        "buffers": [{ "byteLength": buffers.bytes.len() }],
    });
    if !channels.is_empty() {
        document["animations"] = json!([{ "name": "Tour", "samplers": samplers, "channels": channels }]);
    }
    Ok(container(document.to_string().into_bytes(), &buffers.bytes))
}

fn container(mut text: Vec<u8>, numbers: &[u8]) -> Vec<u8> {
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let head = [*b"glTF", word(2), word(28 + text.len() + numbers.len()), word(text.len()), *b"JSON"];
    [head.as_flattened(), &text, &word(numbers.len()), b"BIN\0", numbers].concat()
}
