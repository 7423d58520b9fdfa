//! This machine, as the library's world: its files, fonts, graphics adapter, browser and threads.

mod chrome;
#[cfg(feature = "browser")]
mod devtools;
mod files;
mod fonts;

pub use chrome::Chrome;
pub use files::{Fence, relative};

use cutaway::{Source, World};
use cutaway_audit::Progress;
use cutaway_render::Adapter;
use cutaway_render::text::InstalledFonts;
use std::path::Path;

/// Formulas nested to their limits are walked by recursion, on any thread.
pub const STACK: usize = 64 << 20;

/// Runs `work` with a stack that is deep enough, and gives the pool of threads such stacks too.
pub fn with_deep_stacks<T: Send + 'static>(work: fn() -> T) -> T {
    // Where threads cannot be had, the work is done without them.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK / 4).build_global();
    match std::thread::Builder::new().stack_size(STACK).spawn(work) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    }
}

#[derive(Default)]
pub struct Host {
    pub fence: Fence,
    progress: Progress,
}

impl Host {
    pub fn within(fence: Fence) -> Self {
        Self { fence, ..Self::default() }
    }

    /// A concept file, where `-` is standard input.
    pub fn source(&self, file: &Path) -> Source {
        // A server's standard input is its client's.
        if file == Path::new("-") && self.fence.is_open() {
            let bytes = files::read_up_to(std::io::stdin(), cutaway_scenes::FILE_LIMIT as u64);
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

    fn adapter(&self) -> Option<&Adapter> {
        Adapter::find()
    }
}
