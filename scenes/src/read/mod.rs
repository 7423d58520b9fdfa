//! From text to trees: the file's YAML, and the expressions within it.

pub mod lexer;
mod slips;
pub mod syntax;
pub mod tree;
pub mod yaml;
