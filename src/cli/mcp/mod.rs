//! The `mcp` command. Each tool is a command, and its arguments are that command's flags.

mod given;
#[cfg(target_family = "wasm")]
mod lines;
mod schema;
#[cfg(not(target_family = "wasm"))]
mod session;
pub mod tools;

use crate::host::Fence;
use crate::outcome::Outcome;
use cutaway::Error;
use std::path::Path;

pub fn serve(root: &Path) -> Result<Outcome, Error> {
    let fence = Fence::around(root).map_err(|error| {
        Error::wrong_call(format!("cannot serve {}: {error}", root.display()), "give --root a folder")
    })?;
    #[cfg(not(target_family = "wasm"))]
    let ended = session::hold(fence);
    #[cfg(target_family = "wasm")]
    let ended = lines::hold(&fence);
    ended.map_err(|reason| {
        Error::wrong_call(format!("the MCP session failed: {reason}"), "start this command from an MCP client")
    })?;
    Ok(Outcome::default())
}
