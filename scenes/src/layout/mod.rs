//! The parts as written: their copies, their first shapes, where they stand, and their anchors.
//!
//! Any of these may need any other of another part, as when a count measures a shape that stands on a third.
//! So each is a question that [`instance::Layout`] names, one module answers, and the [`solver`] asks once.

pub mod anchors;
pub mod copies;
pub mod couplings;
mod drawn;
pub mod first_shape;
pub mod frames;
pub mod gears;
mod hardware;
pub mod instance;
pub mod joint_names;
pub mod kind;
pub mod links;
mod outlines;
pub mod placement;
mod prisms;
pub mod shapes;
pub mod solver;
