//! The `cutaway` command. It, the preview and the MCP server are peers over the library.

mod arguments;
mod commands;
mod host;
mod mcp;
mod outcome;
mod preview;
mod terminal;

use arguments::{Arguments, Call};
use clap::Parser;
use cutaway::{Error, World};
use host::Host;
use outcome::Outcome;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Mesa would look for a desktop, and print an error where there is none, as in an agent's container.
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[allow(unsafe_code, reason = "no other thread exists yet")]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1");
        }
    }
    ExitCode::from(host::with_deep_stacks(run))
}

fn run() -> u8 {
    let (outcome, as_json) = match Arguments::try_parse() {
        Ok(Arguments { command, json }) => {
            let host = Host::default();
            let outcome = terminal::with_progress(host.progress(), || dispatch(&host, command, json));
            (outcome.unwrap_or_else(Outcome::from), json)
        }
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            (arguments::misuse(&error).into(), true)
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

fn dispatch(host: &Host, call: Call, as_json: bool) -> Result<Outcome, Error> {
    match call {
        Call::Build(call) => Ok(commands::build(host, &call)),
        Call::Audit(call) => Ok(commands::audit(host, &call)),
        Call::Inspect(call) => Ok(commands::inspect(host, &call)),
        Call::Capture(call) => Ok(commands::capture(host, &call)),
        Call::Preview(call) => preview::serve(host, &call, as_json),
        Call::New { file } => commands::new(host, file),
        Call::Kit(call) => commands::kit(host, &call),
        Call::Schema => Ok(commands::schema()),
        Call::Doctor => Ok(commands::doctor(host)),
        Call::Skill { action } => commands::skill(host, action),
        Call::Mcp { root } => mcp::serve(&root),
        Call::Completions { shell } => Ok(commands::completions(shell)),
    }
}
