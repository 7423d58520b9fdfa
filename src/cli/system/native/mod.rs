//! This machine, through its operating system.

mod chrome;
#[cfg(feature = "browser")]
mod devtools;
mod ffmpeg;
mod files;
mod fonts;
mod server;
mod skill;
#[cfg(feature = "browser")]
mod snap;
mod terminal;
mod threads;

/// Geometry makes many small blocks, on which the system's allocator spends twice as long.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub use chrome::Chrome;
pub use ffmpeg::Ffmpeg;
pub use files::{Staged, absolute, canonical, entry, exists, home, read, read_input, variable};
pub use fonts::FontFiles;
pub use server::listen;
pub use skill::{skill_file, skill_names};
pub use terminal::{is_terminal, print, print_usage, with_progress};
pub use threads::{STACK, spawn, with_deep_stacks};
