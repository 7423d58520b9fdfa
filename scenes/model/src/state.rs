//! What a run has come to, and what the reader does to it.

use crate::{Glide, STEPS_PER_SECOND, Value};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A pen's heights from 0 to 1, oldest first. States share it until it changes.
pub type Record = Arc<Vec<f32>>;

/// Something that the reader does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Set { input: u32, value: Value },
    Press { input: u32, index: u32 },
}

/// All that a run has come to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// For each mechanism, where its movers were when it was last solved.
    pub positions: Vec<Vec<f64>>,
    /// For each pen. Nothing in the model reads them.
    pub records: Vec<Record>,
    /// How many random numbers have been drawn.
    pub draws: u64,
}

impl State {
    pub fn time(&self) -> f64 {
        (self.step as f64 + self.fraction) / STEPS_PER_SECOND
    }

    /// Whether some pen's line is not flat, and so moves though the model rests.
    pub fn is_tracing(&self) -> bool {
        self.records.iter().any(|record| record.iter().any(|height| *height != record[0]))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub number: u32,
    pub fields: Vec<Value>,
    pub at: DVec3,
    /// The stop that it is at or bound for, and the ends of the leg to that.
    pub stop: usize,
    pub from: DVec3,
    pub goal: DVec3,
    pub(crate) arrived: bool,
    /// How many stops it has ever come to, and gone on from.
    pub(crate) stops_reached: usize,
    pub(crate) stops_left: usize,
    /// The corners that it went round by itself in the last step, and where that took it.
    pub(crate) trail: Vec<DVec3>,
    /// Its speed, while it falls.
    pub(crate) falling: f64,
    /// Where it is on what it rides, as that is written.
    pub(crate) seat: DVec3,
    /// The stream and number of the item that held it up in the last step.
    pub(crate) blocker: Option<(usize, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// Oldest first.
    pub items: Vec<Item>,
    /// How many have come onto the path.
    pub admitted: u32,
    /// How many had entered when a statement asked to clear it, until that is done.
    pub(crate) cleared_at: Option<f64>,
}

impl Flow {
    pub(crate) fn item(&self, number: u32) -> Option<&Item> {
        self.items.binary_search_by_key(&number, |item| item.number).ok().map(|index| &self.items[index])
    }
}
