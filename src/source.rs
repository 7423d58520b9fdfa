//! A concept file's text.

use crate::world::World;
use cutaway_model::Place;
use cutaway_scenes::{Diagnostic, FILE_LIMIT};
use std::path::{Path, PathBuf};

/// One that could not be read still has its name, and says why when it is compiled.
#[derive(Default, PartialEq)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    pub(crate) unreadable: Option<Diagnostic>,
    /// Where the paths in it start from.
    pub(crate) folder: PathBuf,
}

impl Source {
    pub fn read(world: &dyn World, path: &Path) -> Self {
        let source = Self::of_bytes(path.display().to_string(), world.read(path, FILE_LIMIT as u64));
        Self { folder: path.parent().map_or(PathBuf::new(), Path::to_owned), ..source }
    }

    /// A source that is no file of the world's, such as standard input.
    pub fn of_bytes(name: String, bytes: std::io::Result<Vec<u8>>) -> Self {
        let unread =
            |error| Diagnostic::new(Place::default(), format!("cannot read {name}: {error}"), "check the path");
        match bytes.map_err(unread).and_then(|bytes| cutaway_scenes::decode(&bytes).map(str::to_owned)) {
            Ok(text) => Self { name, text, ..Self::default() },
            Err(mistake) => Self { name, unreadable: Some(mistake), ..Self::default() },
        }
    }
}
