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
mod lens;
mod nearer;
mod order;
mod painter;
mod patch;
mod path;
mod portfolio;
mod projection;
mod ray;
mod region;
mod scheme;
mod scribing;
mod shading;
mod shadow;
mod sketch;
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
pub use lens::{Lens, Sight};
pub use painter::{Painter, Picture};
pub use path::{Path, Segment, push_number};
pub use portfolio::with_portfolio;
pub use projection::Projection;
pub use region::{Polyline, Region};
pub use scheme::Scheme;
pub use shading::Shading;
pub use shadow::Plate;
pub use sketch::{PixelBox, SketchedPrint, Sketcher, Surface};
pub use spot::{Spot, leader};
pub use stroke::{LineStroke, Strokes};
pub use theme::contrast;
