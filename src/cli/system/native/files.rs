//! Files, and the variables that say where they are.

use crate::system::facts::Entry;
use std::fs::File;
use std::io::{Read, Result, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use tempfile::TempPath;

pub use std::env::{home_dir as home, var_os as variable};
pub use std::fs::canonicalize as canonical;
pub use std::path::absolute;

/// Up to one byte more than `limit`, so that a device without an end cannot fill the memory.
fn read_up_to(reader: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_up_to(File::open(path)?, limit)
}

pub fn read_input(limit: u64) -> Result<Vec<u8>> {
    read_up_to(std::io::stdin(), limit)
}

pub fn entry(path: &Path) -> Result<Entry> {
    let found = path.metadata()?;
    let modified = found.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
    Ok(Entry { is_file: found.is_file(), is_folder: found.is_dir(), length: found.len(), modified })
}

/// A link that leads nowhere exists too.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A file that is written beside its place, and is removed unless it is moved in.
pub struct Staged(TempPath, PathBuf);

impl Staged {
    pub fn new(place: &Path, bytes: &[u8]) -> Result<Self> {
        // A folder is made only when a file is moved into it, so that a failure leaves none.
        let folder = place.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(place);
        let mut file = tempfile::Builder::new().prefix(".cutaway").make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        if let Ok(existing) = place.metadata() {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self(file.into_temp_path(), place.into()))
    }

    pub fn move_in(self) -> Result<()> {
        std::fs::create_dir_all(self.1.parent().unwrap_or(&self.1))?;
        self.0.persist(self.1).map_err(|failure| failure.error)
    }
}
