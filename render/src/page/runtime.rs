//! The script that makes a figure live: the page's modules, bundled, with the player in them.

use super::packed;

/// Written by `scripts/build-player`.
const PLAYER: &[u8] = include_bytes!("../../page/player.wasm");
/// Written by `scripts/build-runtime`.
const SCRIPT: &str = include_str!("../../page/runtime.js");

/// One script that defines the element. It works as a module too, and does nothing on a server.
pub fn runtime() -> String {
    let player = packed(PLAYER);
    format!("if (typeof customElements !== 'undefined') (PACKED_PLAYER => {{\n{SCRIPT}}})('{player}');\n")
}
