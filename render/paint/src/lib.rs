//! Paints solids with exact hidden surfaces, as vectors: back to front in the best order, and
//! from each part less what an earlier one hides. Lengths are pixels, with y down.

mod body;
mod chain;
mod curve;
mod drawing;
mod extent;
mod glass;
mod nearer;
mod order;
mod painter;
mod path;
mod region;
mod shading;
mod shadow;
mod sheet;
mod spot;
mod sprite;
mod stage;
mod stroke;

pub use curve::thinned;
pub use drawing::{Drawing, Engraving, Ink, Shape};
pub use painter::Layer;
pub use path::{Path, Segment, push_number};
pub use region::{Polyline, Region};
pub use shading::Shading;
pub use shadow::Plate;
pub use spot::{Spot, leader};
pub use stage::{Picture, Stage};
pub use stroke::LineStroke;
