//! Lays a painted figure out as a card, and writes it in each output form.

pub mod card;
mod page;
mod png;
mod svg;
pub mod text;
pub mod theme;

pub use page::html;
pub use png::{WIDTH_LIMIT, png, rasterize};
pub use svg::{Flag, SvgOptions, svg};
