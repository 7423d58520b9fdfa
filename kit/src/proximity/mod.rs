//! How near two meshes are, and where one blocks the way of another.

mod passage;
mod sets;
mod tree;
pub mod triangle;

pub use passage::{Obstacle, Way, blocked};
pub use sets::Sets;
pub use tree::{Core, Node};
pub use triangle::{Triangle, closest, closest_to};
