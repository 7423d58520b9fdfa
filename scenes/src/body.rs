//! What a machine is taken apart into.

use glam::DVec3;

/// How a body leaves its host. Directions are the world's, as written.
#[derive(Clone, Copy, Debug)]
pub enum Departure {
    /// Whichever way is shortest, and for choice along this axis of its own.
    Free(Option<DVec3>),
    Along(DVec3),
    By(DVec3),
}

/// A part or a group. A group comes before its members.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub part: Option<u32>,
    pub group: Option<usize>,
    /// What it was placed on.
    pub host: Option<usize>,
    pub departure: Departure,
    pub is_screw: bool,
}
