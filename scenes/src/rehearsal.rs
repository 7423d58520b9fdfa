//! The states that a figure is seen in: through its tour, as time passes, and with each input across its range.

use crate::{Rehearsal, Scene, Script};
use cutaway_model::{Control, Event, Machine, Program, Value, schedule};
use rayon::prelude::*;

/// A run is looked at this often, in steps, and the tour for at least and at most this long.
const GLANCE: u64 = 10;
const WATCHED: [u64; 2] = [480, 7200];

impl Scene {
    pub fn rehearsal(&self) -> &Rehearsal {
        self.rehearsal.get_or_init(|| {
            let program = &self.figure.program;
            let (events, ends) = schedule(&program.tour);
            let end = ends.last().map_or(0, |end| *end).max(WATCHED[0]) as f64;
            let tour = || play(program, &Script { events, end, ..Script::default() }, &ends);
            let trials = || trials(program).par_iter().map(|script| play(program, script, &[])).collect::<Vec<_>>();
            let (mut rehearsal, trials) = rayon::join(tour, trials);
            rehearsal.glances.extend(trials.into_iter().flat_map(|trial| trial.glances));
            rehearsal
        })
    }
}

fn play(program: &Program, script: &Script, stops: &[u64]) -> Rehearsal {
    let mut seen = Rehearsal { stops: Vec::new(), glances: Vec::new() };
    let Ok(mut machine) = Machine::start(program, &script.starts) else { return seen };
    loop {
        let step = machine.state.step;
        seen.stops.extend(stops.binary_search(&step).ok().map(|_| machine.state.clone()));
        seen.glances.extend((step % GLANCE == 0 && step <= WATCHED[1]).then(|| machine.state.clone()));
        if step as f64 >= script.end || machine.step(&script.due(step + 1)).is_err() {
            return seen;
        }
    }
}

/// Runs with each input across its range.
fn trials(program: &Program) -> Vec<Script> {
    let mut scripts = Vec::new();
    for (index, input) in program.inputs.iter().enumerate() {
        let values = match &input.control {
            Control::Slider { low, high, .. } => (0..=8)
                .filter_map(|step| input.accept(&Value::Number(low + (high - low) * f64::from(step) / 8.0)))
                .collect(),
            Control::Toggle => vec![Value::Bool(false), Value::Bool(true)],
            Control::Choice(options) => options.clone(),
            Control::Button | Control::Hover => Vec::new(),
        };
        scripts.extend(
            values
                .into_iter()
                .map(|value| Script { starts: vec![Event::Set { input: index as u32, value }], ..Script::default() }),
        );
        let presses = (0..input.handles.len().clamp(1, 16) as u32).filter(|_| input.control == Control::Button);
        let events: Vec<_> =
            presses.map(|copy| (1 + 30 * u64::from(copy), Event::Press { input: index as u32, index: copy })).collect();
        scripts.extend(events.last().map(|(last, _)| Script {
            end: *last as f64 + 120.0,
            events: events.clone(),
            ..Script::default()
        }));
    }
    scripts
}
