//! The installed fonts' files. None is kept, since together they would fill the memory.

use super::ask::{bytes_for, value_for};
use fontdb::{Database, FaceInfo, Source};
use serde_json::json;
use std::sync::Arc;

#[derive(Default)]
pub struct FontFiles {
    /// For each face.
    paths: Vec<String>,
    pub faces: Vec<FaceInfo>,
}

fn read(path: &str) -> Option<Vec<u8>> {
    bytes_for(json!(["readFont", path]), &[]).ok()
}

impl FontFiles {
    pub fn find() -> Self {
        let mut found = Self::default();
        for path in value_for::<Vec<String>>(json!(["fontFiles"])).unwrap_or_default() {
            let mut database = Database::new();
            database.load_font_data(read(&path).unwrap_or_default());
            for face in database.faces() {
                found.faces.push(FaceInfo { source: Source::Binary(Arc::new([])), ..face.clone() });
                found.paths.push(path.clone());
            }
        }
        found
    }

    pub fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32)) {
        if let Some(bytes) = read(&self.paths[face]) {
            borrower(&bytes, self.faces[face].index);
        }
    }
}
