//! The script that shows a figure off, and tests it.

use crate::{Event, Formula, ViewChange};
use serde::{Deserialize, Serialize};

/// The steps between two presses.
const PRESS_INTERVAL: u64 = 12;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TourStep {
    pub say: Formula,
    /// The inputs that it sets, then the buttons that it presses.
    pub events: Vec<Event>,
    /// How many of the model's steps it lasts after its last event.
    pub wait: u64,
    /// It ends when this holds.
    pub until: Option<Until>,
    /// Each condition, and its text.
    pub expect: Vec<(Formula, String)>,
    /// How it differs from the figure's own view.
    pub view: ViewChange,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Until {
    pub condition: Formula,
    pub text: String,
    /// The most of the model's steps that it may take.
    pub longest: u64,
}

/// Every event of a tour with the model's step that applies it, and the step at which each part of
/// the tour ends.
pub fn schedule(tour: &[TourStep]) -> (Vec<(u64, Event)>, Vec<u64>) {
    let (mut events, mut ends, mut start) = (Vec::new(), Vec::new(), 0);
    for step in tour {
        let (mut presses, mut last) = (0, 0);
        for event in &step.events {
            last = presses * PRESS_INTERVAL;
            presses += u64::from(matches!(event, Event::Press { .. }));
            events.push((start + last + 1, event.clone()));
        }
        start += last + step.wait;
        ends.push(start);
    }
    (events, ends)
}
