//! How near two meshes are, and where one blocks the way of another.

mod approach;
mod crossing;
mod passage;
mod sets;
mod splitting;
mod tree;
pub mod triangle;
mod way;

pub use passage::{Obstacle, blocked};
pub use sets::Sets;
pub use tree::{Core, Node};
pub use triangle::{Triangle, closest, closest_to};
pub use way::Way;
