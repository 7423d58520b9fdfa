//! The skill's folder, which the binary carries within it.

use std::io::{ErrorKind, Result};

/// Written by `build.rs`: each file's name in the folder, and its bytes.
const FILES: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/skill.rs"));

pub fn skill_names() -> Result<Vec<String>> {
    Ok(FILES.iter().map(|(name, _)| (*name).into()).collect())
}

pub fn skill_file(name: &str) -> Result<Vec<u8>> {
    FILES.iter().find(|(own, _)| *own == name).map(|(_, bytes)| bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
}
