//! The installed fonts' files.

use fontdb::{Database, FaceInfo};

pub struct FontFiles {
    database: Database,
    pub faces: Vec<FaceInfo>,
}

impl FontFiles {
    pub fn find() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self { faces: database.faces().cloned().collect(), database }
    }

    pub fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32)) {
        self.database.with_face_data(self.faces[face].id, borrower);
    }
}
