//! The geometry that the page's player needs too: meshes, sweeps and the camera. No booleans.

pub mod angle;
mod bounds;
mod camera;
mod link;
mod mesh;
mod packing;
mod sweep;

pub use bounds::Bounds;
pub use camera::Camera;
pub use link::{Link, Stretch};
pub use mesh::{Corner, Detail, Face, Finish, Mesh};
pub use packing::PackedMeshes;
