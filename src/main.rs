//! The `cutaway` command.

mod arguments;
mod build;
mod command;
mod doctor;
mod files;
mod kit;
mod mcp;
mod output;
mod preview;
mod skill;
mod source;
mod terminal;

use arguments::Arguments;
use clap::Parser;
use command::{Context, Outcome};
use std::process::ExitCode;

/// Formulas nested to their limits are walked by recursion, on any thread.
const STACK: usize = 64 << 20;

fn main() -> ExitCode {
    // Mesa would look for a desktop, and print an error where there is none, as in an agent's container.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[allow(unsafe_code, reason = "no other thread exists yet")]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    // Where threads cannot be had, the work is done without them.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(STACK / 4).build_global();
    ExitCode::from(stacker::grow(STACK, run))
}

fn run() -> u8 {
    let (outcome, as_json) = match Arguments::try_parse() {
        Ok(Arguments { command, json }) => {
            let context = Context { json, ..Context::default() };
            (terminal::with_progress(&context.progress, || command::run(command, &context)), json)
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            (Outcome::of_usage(&error), true)
        }
        Err(error) => error.exit(),
    };
    if as_json && !outcome.json.is_null() {
        terminal::print(&format!("{}\n", outcome.json), "");
    } else {
        terminal::print(&outcome.text, &outcome.findings);
    }
    outcome.status
}
