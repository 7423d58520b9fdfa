//! This machine, as the library's world: its files, fonts and graphics adapter.

mod files;
mod fonts;

pub use files::{Fence, relative};

use crate::system;
use cutaway::{Source, VideoEncoder, World};
use cutaway_audit::Progress;
use cutaway_render::Adapter;
use cutaway_render::text::InstalledFonts;
use cutaway_scenes::Stock;
use std::path::Path;
use std::sync::Arc;

#[derive(Default)]
pub struct Host {
    pub fence: Fence,
    pub progress: Arc<Progress>,
    pub stock: Arc<Stock>,
}

impl Host {
    /// For one call, which is cancelled by abandoning its `progress`.
    pub fn within(fence: &Fence, progress: Arc<Progress>) -> Self {
        Self { fence: fence.for_work(progress.clone()), progress, ..Self::default() }
    }

    /// A concept file, where `-` is standard input.
    pub fn source(&self, file: &Path) -> Source {
        // A server's standard input is its client's.
        if file == Path::new("-") && self.fence.is_open() {
            let bytes = system::read_input(cutaway_scenes::FILE_LIMIT as u64);
            return Source::of_bytes("<stdin>".into(), bytes);
        }
        Source::read(self, file)
    }
}

impl World for Host {
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        self.fence.read(path, limit)
    }

    fn progress(&self) -> &Progress {
        &self.progress
    }

    fn installed_fonts(&self) -> Option<Box<dyn InstalledFonts>> {
        Some(Box::<fonts::SystemFonts>::default())
    }

    fn stock(&self) -> Arc<Stock> {
        self.stock.clone()
    }

    fn adapter(&self) -> Option<&Adapter> {
        Adapter::find()
    }

    fn video_encoder(&self) -> Option<Box<dyn VideoEncoder>> {
        Some(Box::new(system::Ffmpeg::find()?))
    }
}
