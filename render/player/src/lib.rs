//! The engine of a live figure: the model, the posing and the painter, behind numbered requests
//! that are answered in JSON. The page runs it as wasm; tests run it natively and compare.

#[cfg(feature = "boundary")]
mod boundary;
mod clock;
mod easel;
mod grip;
mod json;
mod leaders;
mod player;
mod screen;
mod sheet;
mod viewer;

pub use json::Reply;
pub use player::Player;
pub use viewer::Views;

use cutaway_core::PackedMeshes;
use cutaway_model::{Event, Figure};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// All that the player needs of a figure. It travels with the player that reads it, so its form is free to change.
#[derive(Default, Serialize, Deserialize)]
pub struct Bundle {
    pub figure: Figure,
    pub meshes: PackedMeshes,
    /// The inputs that start from other values than their own.
    pub starts: Vec<Event>,
    /// For each label that is there at home, where its leader starts, and where its subject's bearing is then.
    pub dots: Vec<Option<[DVec2; 2]>>,
    /// The corners of the drawing.
    pub corners: [DVec2; 2],
    /// The plate, and how far its top is above the origin of its own frame.
    pub plate: Option<(u32, f64)>,
    pub views: Views,
}

const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl Bundle {
    pub fn to_bytes(&self) -> Vec<u8> {
        // Writing to memory cannot fail.
        postcard::to_allocvec(&(RELEASE, self)).unwrap_or_default()
    }

    /// `None` if the bytes are no bundle, or one from another release.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (_, rest) = postcard::take_from_bytes::<&str>(bytes).ok().filter(|(release, _)| *release == RELEASE)?;
        postcard::from_bytes(rest).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::Bundle;

    #[test]
    fn a_bundle_of_another_release_is_refused() {
        let mut bytes = Bundle::default().to_bytes();
        assert!(Bundle::from_bytes(&bytes).is_some());
        bytes[1] += 1;
        assert!(Bundle::from_bytes(&bytes).is_none());
    }
}
