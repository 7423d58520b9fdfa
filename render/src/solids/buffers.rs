//! The numbers of a glTF file, and the accessors that describe them.

use serde_json::{Value as Json, json};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
pub const OF_VERTICES: Option<u32> = Some(34962);
const OF_INDICES: Option<u32> = Some(34963);

#[derive(Default)]
pub struct Buffers {
    pub bytes: Vec<u8>,
    pub views: Vec<Json>,
    pub accessors: Vec<Json>,
}

impl Buffers {
    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]], target: Option<u32>) -> usize {
        let extreme = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter((0..N).map(|column| rows.iter().map(|row| row[column]).reduce(pick).map(f64::from)))
        };
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor = json!({
            "componentType": FLOAT, "type": kind, "count": rows.len(), "min": extreme(f32::min), "max": extreme(f32::max),
        });
        self.add(rows.as_flattened().iter().map(|number| number.to_le_bytes()), accessor, target)
    }

    pub fn indices(&mut self, triangles: &[[u32; 3]]) -> usize {
        let accessor = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles.len() });
        self.add(triangles.as_flattened().iter().map(|index| index.to_le_bytes()), accessor, OF_INDICES)
    }

    fn add(&mut self, words: impl Iterator<Item = [u8; 4]>, mut accessor: Json, target: Option<u32>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(words.flatten());
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        accessor["bufferView"] = self.views.len().into();
        self.views.push(view);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}
