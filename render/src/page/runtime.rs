//! The script that makes a figure live: the page's modules, bundled, with the player in them.

use super::packed;
use std::sync::LazyLock;

/// Written by `scripts/build-player`.
const PLAYER: &[u8] = include_bytes!("../../page/player.wasm");
/// Written by `scripts/build-runtime`.
const SCRIPT: &str = include_str!("../../page/runtime.js");

/// One script that defines the element. It works as a module too, and does nothing on a server.
pub(super) fn runtime() -> String {
    static PACKED: LazyLock<String> = LazyLock::new(|| packed(PLAYER));
    let (player, is_wanted) =
        (&*PACKED, "typeof customElements !== 'undefined' || globalThis.name === 'cutaway-painter'");
    format!("if ({is_wanted}) (PACKED_PLAYER => {{\n{SCRIPT}}})('{player}');\n")
}

/// The same, as a file. Its variable is global only if no bundler has joined it to other code, and
/// `page/studio.js` can then start a worker from its address.
pub fn runtime_file() -> String {
    format!("var cutawayRuntime;\n{}", runtime())
}
