//! Lays a painted figure out as a card, and writes it in each output form.

mod backlog;
mod blur;
pub mod card;
pub mod display;
mod effects;
mod frames;
mod gif;
mod page;
pub mod pixels;
mod png;
mod solids;
mod stencil;
mod svg;
pub mod text;
mod video;

pub use card::NamedPoint;
pub use cutaway_paint::{theme, with_portfolio};
pub use effects::Adapter;
pub use gif::{FilmOptions, gif, gif_timing, tour_seconds};
pub use page::{PageOptions, component, escaped, html, runtime_file};
pub use png::{Raster, WIDTH_LIMIT};
pub use solids::{glb, stl};
pub use svg::{SvgOptions, storyboard_svg, svg};
pub use video::video_frames;
