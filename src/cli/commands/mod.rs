//! The commands that run to an end. Each takes its typed call, from the command line or from an MCP client.

mod destinations;
mod doctor;
mod excerpt;
mod figure;
mod kit;
mod skill;
mod writing;

pub use doctor::doctor;
pub use figure::{audit, build, capture, inspect};
pub use kit::kit;
pub use skill::skill;
pub use writing::{completions, new, schema};
