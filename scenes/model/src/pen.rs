//! A pen records the recent past of a value, for a mark that traces it.

use crate::state::Record;
use crate::{Evaluator, Fault, Pen, STEPS_PER_SECOND, State};
use glam::DVec2;
use std::sync::Arc;

/// A record has about this many samples, however long it is.
const SAMPLES: f64 = 240.0;

impl Pen {
    fn steps_a_sample(&self) -> u64 {
        (self.seconds * STEPS_PER_SECOND / SAMPLES).ceil().max(1.0) as u64
    }

    fn height(&self, run: &mut Evaluator) -> Result<f32, Fault> {
        let [low, high] = self.range;
        Ok(((run.number(&self.value)? - low) / (high - low)).clamp(0.0, 1.0) as f32)
    }

    /// As if the value had always been what it is.
    pub(crate) fn start(&self, run: &mut Evaluator) -> Result<Record, Fault> {
        let count = (self.seconds * STEPS_PER_SECOND / self.steps_a_sample() as f64).ceil() as usize + 2;
        Ok(Arc::new(vec![self.height(run)?; count]))
    }

    /// Each sample keeps the height in its time that is farthest from the sample before, so no spike is lost.
    pub(crate) fn write(&self, run: &mut Evaluator, slot: usize) -> Result<(), Fault> {
        let (height, starts_sample) = (self.height(run)?, (run.state.step - 1).is_multiple_of(self.steps_a_sample()));
        let record = &mut run.state.to_mut().records[slot];
        let [.., before, last] = record[..] else { return Ok(()) };
        if starts_sample && record.iter().any(|own| *own != height) {
            *record = Arc::new(record[1..].iter().copied().chain([height]).collect());
        } else if (height - before).abs() > (last - before).abs() {
            Arc::make_mut(record).last_mut().into_iter().for_each(|last| *last = height);
        }
        Ok(())
    }

    /// The line in a chart from (0, 0) to (1, 1), with the present at the right.
    pub fn line(&self, record: &[f32], state: &State) -> Vec<DVec2> {
        let (period, span) = (self.steps_a_sample(), self.seconds * STEPS_PER_SECOND);
        let newest = (state.step.saturating_sub(1) % period) as f64 + state.fraction;
        let point = |index: usize| {
            let age = newest + ((record.len() - 1 - index) as u64 * period) as f64;
            DVec2::new((1.0 - age / span).max(0.0), record[index].into())
        };
        let is_corner = |index: &usize| {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|other| record.get(other));
            neighbours != [Some(&record[*index]); 2]
        };
        let mut line = Vec::from_iter((0..record.len()).filter(is_corner).map(point));
        line.drain(..line.iter().rposition(|point| point.x == 0.0).unwrap_or(0));
        line.extend(line.last().map(|last| last.with_x(1.0)));
        line
    }
}
