//! Lays a painted figure out as a card, and writes it in each output form.

pub mod card;
mod effects;
mod gif;
pub mod marks;
mod page;
mod png;
mod svg;
pub mod text;
pub mod theme;

pub use effects::Adapter;
pub use gif::{GifOptions, gif, gif_timing};
pub use page::{PageOptions, component, escaped, html, runtime};
pub use png::{Raster, WIDTH_LIMIT, outline};
pub use svg::{Flag, SvgOptions, draft_notice, svg};
