//! Files, and the variables that say where they are.

use super::ask::{bytes_for, value_for};
use crate::system::facts::Entry;
use serde_json::json;
use std::io::Result;
use std::path::{Path, PathBuf};

pub fn variable(name: &str) -> Option<String> {
    value_for(json!(["variable", name])).ok()
}

pub fn home() -> Option<PathBuf> {
    value_for(json!(["home"])).ok()
}

pub fn absolute(path: &Path) -> Result<PathBuf> {
    value_for(json!(["absolute", path]))
}

pub fn canonical(path: &Path) -> Result<PathBuf> {
    value_for(json!(["canonical", path]))
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    bytes_for(json!(["read", path, limit + 1]), &[])
}

pub fn read_input(limit: u64) -> Result<Vec<u8>> {
    bytes_for(json!(["readInput", limit + 1]), &[])
}

pub fn entry(path: &Path) -> Result<Entry> {
    value_for(json!(["entry", path]))
}

pub fn exists(path: &Path) -> bool {
    value_for(json!(["exists", path])).unwrap_or(false)
}

pub fn skill_names() -> Result<Vec<String>> {
    value_for(json!(["skillNames"]))
}

pub fn skill_file(name: &str) -> Result<Vec<u8>> {
    bytes_for(json!(["skillFile", name]), &[])
}

/// A file that is written beside its place, and is removed unless it is moved in.
pub struct Staged {
    path: PathBuf,
    place: PathBuf,
}

impl Staged {
    pub fn new(place: &Path, bytes: &[u8]) -> Result<Self> {
        Ok(Self { path: serde_json::from_slice(&bytes_for(json!(["stage", place]), bytes)?)?, place: place.into() })
    }

    pub fn move_in(self) -> Result<()> {
        value_for(json!(["rename", self.path, self.place]))
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = bytes_for(json!(["remove", self.path]), &[]);
    }
}
