//! What can go wrong while the model runs.

use crate::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub message: String,
    pub at: Place,
    pub kind: FaultKind,
    /// The ids of the parts that it is about.
    pub parts: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    /// A value is wrong, or past a limit.
    Value,
    /// Something is pushed that cannot give way.
    Jam,
    /// The points of a join cannot be brought together.
    OpenJoin,
}

impl Fault {
    pub fn new(message: impl Into<String>, at: Place) -> Self {
        Self { message: message.into(), at, kind: FaultKind::Value, parts: Vec::new() }
    }
}
