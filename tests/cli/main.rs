//! The `cutaway` command, end to end. One binary, since linking each costs more than running it.

mod checks;
mod examples;
mod format;
mod mistakes;
mod model;
mod outputs;
mod painter;
mod support;
