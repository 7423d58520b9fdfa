//! What a run has come to, and what the reader does to it.

use crate::{Glide, STEPS_PER_SECOND, Value};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Something that the reader does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Set { input: u32, value: Value },
    Press { input: u32, index: u32 },
}

/// All that a run has come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub step: u64,
    /// How far the view is towards the next step, from 0 to 1.
    pub fraction: f64,
    pub variables: Vec<Value>,
    /// For each eased value, its entries.
    pub glides: Vec<Vec<Glide>>,
    /// For each rule: the share of its period that has passed, or whether its condition last held.
    pub memory: Vec<f64>,
    pub flows: Vec<Flow>,
    /// How many random numbers have been drawn.
    pub draws: u64,
}

impl State {
    pub fn time(&self) -> f64 {
        (self.step as f64 + self.fraction) / STEPS_PER_SECOND
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub number: u32,
    pub fields: Vec<Value>,
    pub at: DVec3,
    /// The stop that it is at or bound for, and where that is.
    pub stop: usize,
    pub goal: DVec3,
    pub(crate) arrived: bool,
    /// The stream and number of the item that held it up in the last step.
    pub(crate) blocker: Option<(usize, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flow {
    /// Oldest first.
    pub items: Vec<Item>,
    /// How many have come onto the path.
    pub admitted: u32,
}
