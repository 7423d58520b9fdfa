//! The second line of defence: the still checks on poses of the runs, whatever has been proved.

use super::runs::{Reached, Runs, reached};
use super::trace::Trace;
use crate::solid::{Cores, PosedWorld};
use crate::{Finding, Progress, still};

/// Where the proof takes the model's word, this many more poses are spread over the runs.
const SPREAD: usize = 100;
/// How far past a step those are, so that the solving between steps is tried too.
const BETWEEN: f64 = 0.4;

/// The findings of the first faulty pose.
pub fn check(cores: &Cores, runs: &Runs, mut memory: still::Memory, progress: &Progress) -> Vec<Finding> {
    let figure = &cores.scene.figure;
    let findings_at = |((script, state), is_extreme): (&Reached, bool)| {
        // A run that cannot be posed is the `model` check's finding.
        let pose = figure.pose(state).ok()?;
        let world = PosedWorld::new(cores, &pose);
        let findings = if is_extreme { memory.check(&world) } else { memory.check_rigid(&world) };
        let replayed = findings.into_iter().map(|finding| finding.replayed(script.clone(), &figure.program));
        Some(Vec::from_iter(replayed)).filter(|findings| !findings.is_empty())
    };
    let spread = if progress.is_abandoned() { Vec::new() } else { reached(figure, &spread(runs)) };
    let samples = runs.extremes.iter().map(|own| (own, true)).chain(spread.iter().map(|own| (own, false)));
    samples.take_while(|_| !progress.is_abandoned()).find_map(findings_at).unwrap_or_default()
}

fn spread<'a>(runs: &'a Runs) -> Vec<(&'a Trace, f64)> {
    let program = &runs.gauge.figure.program;
    let is_ridden = program.streams.iter().flat_map(|stream| &stream.path).any(|stop| !stop.rides.is_empty());
    let is_needed = is_ridden || !program.mechanisms.is_empty() || !program.joins.is_empty();
    let mut samples = Vec::new();
    for trace in runs.traces.iter().filter(|_| is_needed) {
        let moves = trace.tracks.iter().flat_map(|track| &track.left).map(|(step, _)| step);
        let mut places = Vec::from_iter(trace.places.iter().chain(moves).copied());
        places.sort_by(f64::total_cmp);
        places.dedup();
        let past = if trace.is_sweep { 0.0 } else { BETWEEN };
        samples.extend(places.into_iter().map(|place| (trace, place + past)));
    }
    let stride = samples.len().div_ceil(SPREAD).max(1);
    samples.into_iter().step_by(stride).collect()
}
