//! Solids: how each is described, and how a description becomes a mesh at any inset.

mod boolean;
pub mod catalogue;
mod dearest;
mod drilling;
mod fastener;
mod gear;
mod meshing;
mod outline;
mod pile;
mod prism;
pub mod proximity;
mod ring;
mod rounding;
mod route;
mod seam;
pub mod shelf;
mod solid;
mod strips;
mod thread;
mod turned;

pub use boolean::{FailedBoolean, Keep, combine, intersection};
pub use dearest::dearest_first;
pub use fastener::{Screw, ScrewHead};
pub use gear::Gear;
pub use outline::Outline;
pub use pile::pile;
pub use route::route;
pub use solid::Solid;
pub use thread::Thread;
