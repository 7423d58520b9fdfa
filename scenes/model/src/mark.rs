//! What is printed or drawn on a face, in the frame of its part.

use glam::{DAffine3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Where a line of text lies on a face. `right` and `up` are one em long.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Print {
    pub center: DVec3,
    pub right: DVec3,
    pub up: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    /// Its foot and its tip.
    pub ends: [DVec3; 2],
    /// Of its face.
    pub normal: DVec3,
}

/// Lines on a face that follow the model, and so are no part of a form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scribing {
    /// From the x and y of its lines.
    pub frame: DAffine3,
    pub lines: Scribed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Scribed {
    /// Those that have a tone.
    Ticks(Vec<[DVec2; 2]>),
    /// The line of one of the program's pens, in a chart of this size.
    Trace { pen: u32, size: DVec2 },
}
