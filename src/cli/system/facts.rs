//! What either system tells, and is told.

use serde::{Deserialize, Serialize};

/// What a path leads to.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Entry {
    pub is_file: bool,
    pub is_folder: bool,
    pub length: u64,
    /// In seconds.
    pub modified: f64,
}

#[derive(Deserialize)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub headers: Vec<(String, String)>,
}

#[derive(Serialize)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    #[serde(skip)]
    pub body: Vec<u8>,
}
