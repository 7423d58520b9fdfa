//! The engine of a live figure: the model, the posing and the painter, behind numbered requests
//! that are answered in JSON. The page runs it as wasm; tests run it natively and compare.

#[cfg(target_arch = "wasm32")]
mod boundary;
mod clock;
mod json;
mod player;
mod screen;

pub use player::Player;

use cutaway_core::PackedMesh;
use cutaway_model::{Event, Figure};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// All that the player needs of a figure. It travels with the player that reads it, so its form is free to change.
#[derive(Serialize, Deserialize)]
pub struct Bundle {
    pub figure: Figure,
    pub meshes: Vec<PackedMesh>,
    /// Pixels to a unit.
    pub scale: f64,
    /// The inputs that start from other values than their own.
    pub starts: Vec<Event>,
    /// For each label, where its leader starts and ends.
    pub leaders: Vec<[DVec2; 2]>,
}
