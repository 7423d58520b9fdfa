//! The engine behind every front end. [`compile`] a [`Source`], then [`audit`], [`inspect`], [`export`],
//! [`draft`] or [`capture`] the result.
//!
//! It reads only through a [`World`], and returns bytes. It opens no path, reads no clock and starts no process, and
//! parallel work runs on the pool that the host has given `rayon`. Formulas nested to their limits are walked by
//! recursion, so the host gives its threads deep stacks.
//!
//! This Rust API is internal, and may change in any release. What stays is the command line and its JSON.

mod capture;
mod compile;
mod draft;
mod error;
mod export;
mod moment;
mod options;
mod source;
mod specimen;
mod trace;
mod world;

pub use capture::{Captured, capture};
pub use compile::{Compiled, compile};
pub use draft::{Drafted, draft};
pub use error::Error;
pub use export::{Exported, Output, OutputForm, export};
pub use moment::{audit, inspect};
pub use options::{
    CaptureOptions, CardOptions, CompileOptions, EffectsForm, ExportOptions, Look, MomentOptions, ViewOptions,
};
pub use source::Source;
pub use specimen::specimen;
pub use trace::trace;
pub use world::{VideoEncoder, World};
