//! Reading and writing files, within a root if there is one, and so that no failure harms what was there.

use crate::system::{self, Staged};
use std::io::{Error, Result};
use std::path::{Component, Path, PathBuf};

/// The folder that paths start from and must stay under; by default there is none.
#[derive(Clone, Default)]
pub struct Fence(Option<PathBuf>);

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
        system::canonical(root).map(|root| Self(Some(root)))
    }

    pub fn is_open(&self) -> bool {
        self.0.is_none()
    }

    fn admit(&self, path: &Path) -> Result<PathBuf> {
        let Some(root) = &self.0 else { return resolved(path) };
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

    /// Writes every file beside its place first, and only then moves them in. Returns their paths.
    pub fn write_all(&self, files: Vec<(PathBuf, Vec<u8>)>) -> std::result::Result<Vec<PathBuf>, cutaway::Error> {
        let failed = |path: &Path, error: Error| {
            cutaway::Error::wrong_call(
                format!("cannot write {}: {error}", path.display()),
                "check that the folder can be written to, and has room",
            )
        };
        let staged = files.iter().map(|(path, bytes)| {
            self.admit(path).and_then(|place| Ok((stage(&place, bytes)?, place))).map_err(|error| failed(path, error))
        });
        for (file, place) in staged.collect::<std::result::Result<Vec<_>, _>>()? {
            file.move_in().map_err(|error| failed(&place, error))?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }
}

fn stage(path: &Path, bytes: &[u8]) -> Result<Staged> {
    if system::entry(path).is_ok_and(|existing| !existing.is_file) {
        return Err(Error::other("it is not a plain file"));
    }
    Staged::new(path, bytes)
}
