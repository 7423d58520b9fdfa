//! The parts as solids to measure between.
//!
//! Each part is tested as its *core*: its recipe, rebuilt a little smaller. Parts that touch then
//! have a clean gap between their cores, whatever their facets do, and cores that meet are a clash.

mod tree;
mod triangle;
mod world;

pub use tree::Core;
pub use triangle::{Triangle, closest, closest_to};
pub use world::{Body, Cores, Piece, World, near_pairs};

use cutaway_core::Detail;

/// Two cores together lose from 0.051 to 0.069, so 0.05 of overlap passes and over 0.07 fails.
pub const CORE: Detail = Detail { tolerance: 0.009, inset: 0.0255 };
/// What a typical gap between two cores has that the gap between their parts has not.
pub const CORE_GAP: f64 = 2.0 * CORE.inset;
/// Parts up to 0.25 apart are in contact; this is the most that their cores are apart then.
pub const CONTACT: f64 = 0.25 + 2.0 * (CORE.inset + CORE.tolerance);
