//! From text to trees: the file's YAML, and the expressions within it.

pub mod lexer;
pub mod path_data;
mod slips;
pub mod spelling;
pub mod syntax;
pub mod tree;
pub mod yaml;
