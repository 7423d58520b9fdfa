//! Reads what is written under a key as a value, a formula or statements, and collects the mistakes.
//! All that this layer knows of parts comes through [`compiler::Lookup`].

pub mod agenda;
pub mod compiler;
pub mod expression;
pub mod folding;
mod members;
pub mod mistakes;
pub mod named;
pub mod names;
mod numerals;
pub mod site;
pub mod statements;
pub mod term;
pub mod text;
pub mod values;
