//! What running the model has shown.

use super::contacts::{Engagement, engagements, never_touching};
use super::explore::explore;
use super::gauge::Gauge;
use super::trace::Trace;
use super::travel::{Travel, travels};
use crate::{Check, CheckResult, Coverage, Finding};
use cutaway_model::{Figure, State};
use cutaway_scenes::{Scene, Script};
use rayon::prelude::*;

const MOST_EXTREMES: usize = 64;

/// A run, and the state that it ends in.
pub type Reached = (Script, State);

/// The runs to some places of traces. Each starts again from a checkpoint, since a step with contacts is dear.
pub fn reached(figure: &Figure, places: &[(&Trace, f64)]) -> Vec<Reached> {
    let reach =
        |(trace, place): &(&Trace, f64)| Some((trace.script_at(figure, *place), trace.state_at(figure, *place)?));
    places.par_iter().filter_map(reach).collect()
}

pub struct Runs<'a> {
    pub gauge: Gauge<'a>,
    pub traces: Vec<Trace>,
    /// Those of the `model` check.
    pub findings: Vec<Finding>,
    pub travels: Vec<Travel>,
    pub engagements: Vec<Engagement>,
    /// A few runs that between them take every joint to both ends of its travel, and show every part that can be shown.
    pub extremes: Vec<Reached>,
}

impl<'a> Runs<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let gauge = Gauge::new(&scene.figure);
        let (traces, mut findings) = explore(&gauge);
        let faults = traces.iter().filter_map(|trace| trace.fault.clone());
        findings.extend(faults.map(|(fault, script)| Finding::from(fault).replayed(script, &gauge.figure.program)));
        let (travels, extremes) = travels(&gauge, &traces);
        let extremes = reached(&scene.figure, &extremes[..extremes.len().min(MOST_EXTREMES)]);
        let engagements = engagements(scene, &traces);
        // A run that stops short may stop before a touch.
        if findings.is_empty() {
            findings = never_touching(scene, &engagements);
        }
        Self { gauge, traces, findings, travels, engagements, extremes }
    }

    pub fn poses(&self) -> usize {
        self.traces.iter().map(|trace| trace.rows.len()).sum::<usize>().max(1)
    }

    /// The result of the `model` check.
    pub fn result(&self) -> CheckResult {
        match self.traces.iter().any(|trace| trace.is_sweep || trace.script.end > 1.0) {
            true => CheckResult::covered(Check::Model, Coverage::Sampled, self.poses()),
            false => CheckResult::covered(Check::Model, Coverage::Still, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIGURE: &str = r#"
title: T
inputs: { go: { button: Go }, x: { slider: [0, 20] } }
state: { count: 0 }
eased: { lift: { to: 10 * count, time: 0.9 } }
rules: [{ on: go, do: "count = min(count + 1, 4)" }]
parts:
  cart: { box: [9, 9, 9], slide: { axis: x, by: x } }
  counter: { box: [9, 9, 9], at: [0, 30], slide: { axis: x, by: lift } }
  flag: { box: [9, 9, 9], at: [0, 60], show: count == 3 }
"#;

    #[test]
    fn each_extreme_is_the_state_that_its_replay_ends_in() {
        let scene = Scene::read(FIGURE, &[]).unwrap();
        let extremes = Runs::new(&scene).extremes;
        assert!(extremes.iter().any(|(script, _)| script.end > 64.0));
        for (script, state) in extremes {
            assert_eq!(script.run(&scene.figure.program).unwrap().0, state);
        }
    }
}
