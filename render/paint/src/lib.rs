//! Paints solids with exact hidden surfaces, as vectors: back to front in the best order, and
//! from each part less what an earlier one hides. The illustrator then turns that picture into
//! the display list that every output transcribes. Lengths are pixels, with y down.

mod chain;
mod curve;
mod display;
mod drawing;
mod edged_mesh;
mod glass;
mod illustrator;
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
mod specks;
mod spot;
mod sprite;
mod stroke;
pub mod theme;

pub use curve::thinned;
pub use display::{Depicted, DisplayItem, ItemGroup};
pub use drawing::{Engraving, Ink, InkedPath, PartDrawing};
pub use illustrator::{Illustrator, Manner, Shadows, Technique, Typesetter};
pub use layering::Layer;
pub use painter::{Painter, Picture};
pub use path::{Path, Segment, push_number};
pub use projection::Projection;
pub use region::{Polyline, Region};
pub use shading::Shading;
pub use shadow::Plate;
pub use spot::{Spot, leader};
pub use stroke::LineStroke;
