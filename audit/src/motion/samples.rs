//! The second line of defence: the still checks on poses of the runs, whatever has been proved.

use super::runs::Runs;
use crate::solid::{Cores, PosedWorld};
use crate::{Finding, still};
use cutaway_model::State;
use cutaway_scenes::Script;

const MOST_EXTREMES: usize = 64;
/// Where the proof takes the model's word, this many more poses are spread over the runs.
const SPREAD: usize = 120;
/// How far past a step those are, so that the solving between steps is tried too.
const BETWEEN: f64 = 0.4;

/// The findings of the first faulty pose.
pub fn check(cores: &Cores, runs: &Runs) -> Vec<Finding> {
    let (figure, mut memory) = (&cores.scene.figure, still::Memory::default());
    let engaged = runs.engagements.iter().flat_map(|own| &own.moments).map(|(_, script)| script);
    let scripts = runs.extremes.iter().take(MOST_EXTREMES).chain(engaged.take(MOST_EXTREMES));
    // A run that cannot be posed is the `model` check's finding.
    let chosen = scripts.filter_map(|script| Some((script.run(&figure.program).ok()?.0, script.clone())));
    for (state, script) in chosen.chain(spread(runs)) {
        let Ok(pose) = figure.pose(&state) else { continue };
        let findings = memory.check(&PosedWorld::new(cores, &pose));
        if !findings.is_empty() {
            return findings.into_iter().map(|finding| finding.replayed(script.clone(), &figure.program)).collect();
        }
    }
    Vec::new()
}

fn spread<'a>(runs: &'a Runs) -> impl Iterator<Item = (State, Script)> + 'a {
    let (figure, program) = (runs.gauge.figure, &runs.gauge.figure.program);
    let is_ridden = program.streams.iter().flat_map(|stream| &stream.path).any(|stop| !stop.rides.is_empty());
    let is_needed = is_ridden || !program.mechanisms.is_empty() || !program.joins.is_empty();
    let mut places = Vec::new();
    for trace in runs.traces.iter().filter(|_| is_needed) {
        let moves = trace.tracks.iter().flat_map(|track| &track.left).map(|(step, _)| step);
        let mut own = Vec::from_iter(trace.places.iter().chain(moves).copied());
        own.sort_by(f64::total_cmp);
        own.dedup();
        places.extend(own.into_iter().map(|place| (trace, if trace.is_sweep { place } else { place + BETWEEN })));
    }
    let stride = places.len().div_ceil(SPREAD).max(1);
    let places = places.into_iter().step_by(stride);
    places.filter_map(move |(trace, place)| Some((trace.state_at(figure, place)?, trace.script_at(figure, place))))
}
