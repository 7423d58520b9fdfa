//! The fonts that are installed on this machine.

use cutaway_render::text::{InstalledFace, InstalledFonts};
use fontdb::{Database, FaceInfo, ID, Stretch, Style};
use std::cell::OnceCell;

/// Looking for them takes a while, and most figures need none, so it is put off.
#[derive(Default)]
pub struct SystemFonts(OnceCell<(Database, Vec<ID>)>);

impl SystemFonts {
    fn found(&self) -> &(Database, Vec<ID>) {
        self.0.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            let ids = database.faces().map(|face| face.id).collect();
            (database, ids)
        })
    }
}

impl InstalledFonts for SystemFonts {
    fn faces(&self) -> Vec<InstalledFace<'_>> {
        self.found().0.faces().map(described).collect()
    }

    fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32)) {
        let (database, ids) = self.found();
        database.with_face_data(ids[face], borrower);
    }
}

fn described(face: &FaceInfo) -> InstalledFace<'_> {
    InstalledFace {
        name: &face.post_script_name,
        weight: face.weight.0.into(),
        is_plain: face.style == Style::Normal && face.stretch == Stretch::Normal,
    }
}
