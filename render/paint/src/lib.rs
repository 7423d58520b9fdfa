//! Paints solids with exact hidden surfaces, as vectors: back to front in the best order, and
//! from each part less what an earlier one hides. Lengths are pixels, with y down.

mod chain;
mod curve;
mod drawing;
mod edged_mesh;
mod glass;
mod layering;
mod nearer;
mod order;
mod painter;
mod patch;
mod path;
mod projection;
mod region;
mod shading;
mod shadow;
mod slabs;
mod spot;
mod sprite;
mod stroke;

pub use curve::thinned;
pub use drawing::{Engraving, Ink, InkedPath, PartDrawing};
pub use layering::Layer;
pub use painter::{Painter, Picture};
pub use path::{Path, Segment, push_number};
pub use projection::Projection;
pub use region::{Polyline, Region};
pub use shading::Shading;
pub use shadow::Plate;
pub use spot::{Spot, leader};
pub use stroke::LineStroke;
