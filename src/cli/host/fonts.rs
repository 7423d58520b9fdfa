//! The fonts that are installed on this machine.

use crate::system::FontFiles;
use cutaway_render::text::{InstalledFace, InstalledFonts};
use fontdb::{FaceInfo, Stretch, Style};
use std::cell::OnceCell;

/// Looking for them takes a while, and most figures need none, so it is put off.
#[derive(Default)]
pub struct SystemFonts(OnceCell<FontFiles>);

impl InstalledFonts for SystemFonts {
    fn faces(&self) -> Vec<InstalledFace<'_>> {
        self.0.get_or_init(FontFiles::find).faces.iter().map(described).collect()
    }

    fn lend(&self, face: usize, borrower: &mut dyn FnMut(&[u8], u32)) {
        self.0.get_or_init(FontFiles::find).lend(face, borrower);
    }
}

fn described(face: &FaceInfo) -> InstalledFace<'_> {
    InstalledFace {
        name: &face.post_script_name,
        families: face.families.iter().map(|(name, _)| name.as_str()).collect(),
        weight: face.weight.0.into(),
        is_plain: face.style == Style::Normal && face.stretch == Stretch::Normal,
    }
}
