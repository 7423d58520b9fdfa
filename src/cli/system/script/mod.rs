//! The machine, through the script that runs this wasm. `machine.mjs` in the skill answers each question by its name.

mod allocator;
mod ask;
mod chrome;
mod ffmpeg;
mod files;
mod fonts;
mod server;
mod terminal;
mod threads;

pub use ask::tell;
pub use chrome::Chrome;
pub use ffmpeg::Ffmpeg;
pub use files::{
    Staged, absolute, canonical, entry, exists, home, read, read_input, skill_file, skill_names, variable,
};
pub use fonts::FontFiles;
pub use server::listen;
pub use terminal::{is_terminal, print, print_usage, read_line, with_progress};
pub use threads::{spawn, start_pool};
