//! Reading and writing files, within a root if there is one, and so that no failure harms what was there.

use crate::system::{self, Staged};
use cutaway_audit::Progress;
use std::cell::RefCell;
use std::io::{Error, Result};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Fence {
    /// The folder that paths start from and must stay under; by default there is none.
    root: Option<PathBuf>,
    /// Nothing is written once this work is abandoned.
    work: Arc<Progress>,
}

/// Where a path leads through every link, although its last parts need not exist.
fn resolved(path: &Path) -> Result<PathBuf> {
    let path = system::absolute(path)?;
    let (mut real, rest) = path
        .ancestors()
        .find_map(|start| Some((system::canonical(start).ok()?, path.strip_prefix(start).ok()?)))
        .ok_or(Error::other("it has no folder"))?;
    if rest.components().any(|part| !matches!(part, Component::Normal(_))) {
        return Err(Error::other("it goes through a folder that is not there"));
    }
    real.extend(rest);
    Ok(real)
}

/// The path of `target` from the folder of `from`, as a script or an import spells it.
pub fn relative(target: &Path, from: &Path) -> String {
    let [target, from] = [target, from].map(|path| resolved(path).unwrap_or(path.into()));
    let shared = target.iter().zip(from.parent().unwrap_or(&from)).take_while(|(own, other)| own == other).count();
    let up = "../".repeat(from.iter().count().saturating_sub(shared + 1));
    let down = Vec::from_iter(target.iter().skip(shared).map(|part| part.to_string_lossy())).join("/");
    format!("{}{down}", if up.is_empty() { "./" } else { &up })
}

impl Fence {
    pub fn around(root: &Path) -> Result<Self> {
        if !system::entry(root)?.is_folder {
            return Err(Error::other("it is not a folder"));
        }
        system::canonical(root).map(|root| Self { root: Some(root), ..Self::default() })
    }

    pub fn for_work(&self, work: Arc<Progress>) -> Self {
        Self { root: self.root.clone(), work }
    }

    pub fn is_open(&self) -> bool {
        self.root.is_none()
    }

    fn admit(&self, path: &Path) -> Result<PathBuf> {
        let Some(root) = &self.root else { return resolved(path) };
        Some(resolved(&root.join(path))?)
            .filter(|path| path.starts_with(root))
            .ok_or(Error::other("it is outside the server's root"))
    }

    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let path = if self.is_open() { path.into() } else { self.admit(path)? };
        // A server must not wait for ever on a pipe.
        if !self.is_open() && !system::entry(&path)?.is_file {
            return Err(Error::other("it is not a plain file"));
        }
        system::read(&path, limit)
    }

    pub fn write_all(&self, files: Vec<(PathBuf, Vec<u8>)>) -> Written {
        let batch = self.batch();
        files.into_iter().for_each(|(path, bytes)| batch.add(path, &bytes));
        batch.finish()
    }

    pub fn batch(&self) -> Batch<'_> {
        Batch { fence: self, files: RefCell::default() }
    }
}

/// The paths of the files that have been written.
type Written = std::result::Result<Vec<PathBuf>, cutaway::Error>;

/// Writes every file beside its place first, and only then moves them in.
pub struct Batch<'a> {
    fence: &'a Fence,
    files: RefCell<Vec<(PathBuf, Result<Staged>)>>,
}

impl Batch<'_> {
    pub fn add(&self, path: PathBuf, bytes: &[u8]) {
        let staged = self.fence.admit(&path).and_then(|place| stage(&place, bytes));
        self.files.borrow_mut().push((path, staged));
    }

    pub fn finish(self) -> Written {
        if self.fence.work.is_abandoned() {
            return Err(cutaway::Error::wrong_call("the call was cancelled", "make it again"));
        }
        let failed = |path: &Path, error: Error| {
            cutaway::Error::wrong_call(
                format!("cannot write {}: {error}", path.display()),
                "check that the folder can be written to, and has room",
            )
        };
        let mut ready = Vec::new();
        for (path, staged) in self.files.into_inner() {
            ready.push((staged.map_err(|error| failed(&path, error))?, path));
        }
        let move_in =
            |(file, path): (Staged, PathBuf)| file.move_in().map_err(|error| failed(&path, error)).map(|()| path);
        ready.into_iter().map(move_in).collect()
    }
}

fn stage(path: &Path, bytes: &[u8]) -> Result<Staged> {
    if system::entry(path).is_ok_and(|existing| !existing.is_file) {
        return Err(Error::other("it is not a plain file"));
    }
    Staged::new(path, bytes)
}
