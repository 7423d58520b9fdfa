//! The wasm drives no browser.

use cutaway_audit::{Browser, BrowserError, BrowserTab};
use std::path::PathBuf;

pub struct Chrome {
    pub path: PathBuf,
}

impl Chrome {
    pub const LACK: &str = "--browser needs the native `cutaway` binary, and this is the one for Node";
    pub const HINT: &str =
        "build that from the repository with `cargo install --locked --path .`, or leave out --browser";

    pub fn find() -> Option<Self> {
        None
    }
}

impl Browser for Chrome {
    fn open(&self) -> Result<Box<dyn BrowserTab>, BrowserError> {
        Err(Self::LACK.into())
    }
}
