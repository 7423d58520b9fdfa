//! From text to trees: the file's YAML, and the expressions within it.

mod lexer;
mod slips;
pub mod syntax;
pub mod yaml;
