//! What the commands need of a machine. `native` has it from the operating system, and `script` from the JavaScript
//! that runs the wasm. Both give the same names.

mod facts;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod script;

pub use facts::{Entry, Reply, Request};
#[cfg(not(target_family = "wasm"))]
pub use native::{
    Chrome, Ffmpeg, FontFiles, STACK, Staged, absolute, canonical, entry, exists, home, is_terminal, listen, print,
    print_usage, read, read_input, skill_file, skill_names, spawn, variable, with_deep_stacks, with_progress,
};
#[cfg(target_family = "wasm")]
pub use script::{
    Chrome, Ffmpeg, FontFiles, Staged, absolute, canonical, entry, exists, home, is_terminal, listen, print,
    print_usage, read, read_input, read_line, skill_file, skill_names, spawn, start_pool, tell, variable,
    with_progress,
};
