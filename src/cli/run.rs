//! From a command line to what it prints and its exit status.

use crate::arguments::{self, Arguments, Call};
use crate::host::Host;
use crate::outcome::Outcome;
use crate::{commands, mcp, preview, system};
use clap::Parser;
use cutaway::Error;
use std::ffi::OsString;

/// The first of the `words` is the command's own name.
pub fn run(words: Vec<OsString>) -> u8 {
    let (outcome, as_json) = match Arguments::try_parse_from(&words) {
        Ok(Arguments { command, json }) => {
            let host = Host::default();
            let outcome = system::with_progress(&host.progress, || dispatch(&host, command, json));
            (outcome.unwrap_or_else(Outcome::from), json)
        }
        Err(error) if error.use_stderr() && words.iter().any(|word| word == "--json") => {
            (arguments::misuse(&error).into(), true)
        }
        Err(error) => {
            system::print_usage(&error);
            return error.exit_code() as u8;
        }
    };
    if as_json && !outcome.json.is_null() {
        system::print(&format!("{}\n", outcome.json), "");
    } else {
        // Whoever captures both streams may join them either way round, and trim the first.
        let is_parted = !outcome.text.is_empty() && !outcome.findings.is_empty() && !system::is_terminal();
        system::print(&outcome.text, &format!("{}{}", if is_parted { "\n" } else { "" }, outcome.findings));
    }
    outcome.status
}

fn dispatch(host: &Host, call: Call, as_json: bool) -> Result<Outcome, Error> {
    match call {
        Call::Build(call) => Ok(in_pool(|| commands::build(host, &call))),
        Call::Audit(call) => Ok(in_pool(|| commands::audit(host, &call))),
        Call::Inspect(call) => Ok(commands::inspect(host, &call)),
        Call::Capture(call) => Ok(in_pool(|| commands::capture(host, &call))),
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

/// The card's work cannot be shared out. On one of the pool's threads it has a core to itself, and on another it would
/// have to share one.
fn in_pool(work: impl FnOnce() -> Outcome + Send) -> Outcome {
    rayon::scope(|_| work())
}
