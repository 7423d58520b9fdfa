//! The figure's solids, for other programs. A unit is a millimetre.

mod buffers;
mod gltf;
mod stl;
mod tracks;

pub use gltf::glb;
pub use stl::stl;
