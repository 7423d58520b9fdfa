//! The parts as solids to measure between.
//!
//! Each part is tested as its *core*: its recipe, rebuilt a little smaller. Parts that touch then
//! have a clean gap between their cores, whatever their facets do, and cores that meet are a clash.

mod cores;
mod fins;
mod piece;
mod posed;
mod stretch;
mod tolerance;

pub use cores::{Cores, Flaw};
pub use cutaway_kit::proximity::{Core, Sets, Triangle, closest, closest_to};
pub use piece::Piece;
pub use posed::{Body, PosedWorld, near_pairs};
pub use tolerance::{CONTACT, CORE, CORE_GAP, RECESSION};
