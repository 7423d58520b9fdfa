//! A concept file's text.

use crate::world::World;
use cutaway_audit::{Finding, Report};
use cutaway_model::Place;
use cutaway_scenes::{Diagnostic, FILE_LIMIT, ImportedFile};
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// One that could not be read still has its name, and says why when it is compiled.
#[derive(Default)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    pub(crate) unreadable: Option<Diagnostic>,
    /// Where the paths in it start from.
    pub(crate) folder: PathBuf,
    /// What it was found to import, when it was compiled.
    pub(crate) imports: RefCell<Vec<ImportedFile>>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text, &self.unreadable) == (&other.name, &other.text, &other.unreadable)
    }
}

impl Source {
    pub fn read(world: &dyn World, path: &Path) -> Self {
        let source = Self::of_bytes(path.display().to_string(), world.read(path, FILE_LIMIT as u64));
        Self { folder: path.parent().map_or(PathBuf::new(), Path::to_owned), ..source }
    }

    /// The name and the text of the file that a finding is in.
    pub fn file_of(&self, finding: &Finding) -> (String, String) {
        match self.imports.borrow().get((finding.import as usize).wrapping_sub(1)) {
            Some(ImportedFile { path, text }) => (self.folder.join(path).display().to_string(), text.clone()),
            None => (self.name.clone(), self.text.clone()),
        }
    }

    /// The report, with each finding that is in an imported file saying so.
    pub fn naming_imports(&self, mut report: Report) -> Report {
        for finding in report.findings.iter_mut().filter(|finding| finding.import > 0) {
            let (name, _) = self.file_of(finding);
            (finding.message, finding.file) = (format!("in {name}: {}", finding.message), Some(name));
        }
        report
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
