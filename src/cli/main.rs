//! The `cutaway` command. It, the preview and the MCP server are peers over the library.
//!
//! It is built for this machine, and as wasm for a script to call. Only `system` differs much between the two.

mod arguments;
#[cfg(target_family = "wasm")]
mod boundary;
mod commands;
mod host;
mod mcp;
mod outcome;
mod preview;
mod run;
mod system;
mod terminal;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    // Mesa would look for a desktop, and print an error where there is none, as in an agent's container.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[allow(unsafe_code, reason = "no other thread exists yet")]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    system::with_deep_stacks(|| run::run(std::env::args_os().collect())).into()
}

/// A script enters through `boundary`.
#[cfg(target_family = "wasm")]
fn main() {}
