//! All that the engine asks of its host.

use cutaway_audit::Progress;
use cutaway_render::Adapter;
use cutaway_render::text::InstalledFonts;
use cutaway_scenes::Stock;
use std::path::Path;
use std::sync::Arc;

pub trait World {
    /// The bytes of a file. Of one that is longer than `limit`, one byte more than that is enough.
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>>;

    /// Is told where long work has got to.
    fn progress(&self) -> &Progress;

    /// The fonts to try last, for a character that neither the bundled ones nor the author's have.
    fn installed_fonts(&self) -> Option<Box<dyn InstalledFonts>> {
        None
    }

    /// What is kept from earlier builds of the same figure.
    fn stock(&self) -> Arc<Stock> {
        Arc::default()
    }

    /// What shades effects in images. It is asked for only when there are some to shade.
    fn adapter(&self) -> Option<&Adapter> {
        None
    }

    /// `ffmpeg`, if there is one.
    fn video_encoder(&self) -> Option<Box<dyn VideoEncoder>> {
        None
    }
}

/// One run of `ffmpeg`. An error is what it has said.
pub trait VideoEncoder {
    /// With all its arguments but the file to write.
    fn start(&mut self, arguments: &[String]) -> Result<(), String>;

    /// Says whether it has taken the bytes, on its standard input.
    fn feed(&mut self, bytes: &[u8]) -> bool;

    /// What it has written.
    fn finish(&mut self) -> Result<Vec<u8>, String>;
}
