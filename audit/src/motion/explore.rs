//! Runs the model in many ways. Only a pose that one of these reaches can be an error.

use super::gauge::Gauge;
use super::tour;
use super::trace::{Recorder, Trace};
use crate::Finding;
use crate::values::Trait;
use cutaway_model::{Control, Event, Input, Machine, State, Value};
use cutaway_scenes::Script;
use rayon::prelude::*;
use std::collections::{BTreeSet, VecDeque};

/// The work of one run, as [`Recorder::work`] counts it.
const RUN: usize = 12_000;
const RANDOM_RUNS: u64 = 8;
/// A slider is started at this many places; the search for a fault then halves what lies between.
const SWEEP: usize = 48;
const MOST_ACTIONS: usize = 64;
/// The longest run that the command line can replay, in steps.
const LONGEST: u64 = 216_000;

enum Plan {
    Sweep(Vec<Event>, u32),
    Wait(Vec<Event>, usize),
    /// One action again and again, this many steps apart.
    Repeat(Event, u64),
    Tour,
    Search,
    Random(u64),
}

fn set(input: usize, value: Value) -> Event {
    Event::Set { input: input as u32, value }
}

/// What a reader can do with an input, a slider being put only at its ends and its middle.
fn actions_of(index: usize, input: &Input) -> Vec<Event> {
    let copies = input.handles.len();
    match &input.control {
        Control::Slider { low, high, .. } => [*low, *high, low.midpoint(*high)]
            .iter()
            .filter_map(|value| input.accept(&Value::Number(*value)))
            .map(|value| set(index, value))
            .collect(),
        Control::Button => {
            (0..copies.max(1) as u32).map(|copy| Event::Press { input: index as u32, index: copy }).collect()
        }
        Control::Toggle => [true, false].map(|value| set(index, Value::Bool(value))).to_vec(),
        Control::Choice(options) => options.iter().map(|option| set(index, option.clone())).collect(),
        Control::Hover => (-1..copies as i32).map(|copy| set(index, Value::Number(copy.into()))).collect(),
    }
}

fn random_action(index: usize, input: &Input, random: &mut fastrand::Rng) -> Option<Event> {
    match input.control {
        Control::Slider { low, high, .. } if random.u8(..3) > 0 => Some(set(
            index,
            input.accept(&Value::Number(low + (high - low) * f64::from(random.u32(..=1000)) / 1000.0))?,
        )),
        _ => {
            let mut actions = actions_of(index, input);
            (!actions.is_empty()).then(|| actions.swap_remove(random.u64(..actions.len() as u64) as usize))
        }
    }
}

fn random_starts(inputs: &[Input], random: &mut fastrand::Rng) -> Vec<Event> {
    let settable =
        inputs.iter().enumerate().filter(|(_, input)| !matches!(input.control, Control::Button | Control::Hover));
    settable.filter_map(|(index, input)| random_action(index, input, random)).collect()
}

/// The places at which a slider is tried, of which there are about `count` or else all its steps.
pub fn places_of(input: &Input, count: usize) -> Vec<f64> {
    let Control::Slider { low, high, step, .. } = input.control else { return Vec::new() };
    let count = if step > 0.0 { ((high - low) / step).ceil().min(count as f64) } else { count as f64 };
    let place = |index: u32| {
        input.accept(&Value::Number((low + (high - low) * f64::from(index) / count).min(high)))?.number().ok()
    };
    let mut places: Vec<f64> = (0..=count as u32).filter_map(place).collect();
    places.dedup();
    places
}

/// The traces, those with the plainest replays first; and the tour's `expect`s that are false.
pub fn explore(gauge: &Gauge) -> (Vec<Trace>, Vec<Finding>) {
    let (program, mut random) = (&gauge.figure.program, fastrand::Rng::with_seed(1));
    let inputs = &program.inputs;
    let mut actions: Vec<Event> =
        inputs.iter().enumerate().flat_map(|(index, input)| actions_of(index, input)).collect();
    if actions.len() > MOST_ACTIONS {
        // A draw of a `usize` would differ with the width of a pointer.
        (1..actions.len()).for_each(|place| actions.swap(place, random.u64(..=place as u64) as usize));
        actions.truncate(MOST_ACTIONS);
    }
    let sliders = || {
        (0..inputs.len() as u32)
            .filter(|input| matches!(inputs[*input as usize].control, Control::Slider { .. }))
            .take(MOST_ACTIONS)
    };
    let (presses, settings): (Vec<&Event>, Vec<&Event>) =
        actions.iter().partition(|action| matches!(action, Event::Press { .. }));
    let mut plans = Vec::from_iter(sliders().map(|input| Plan::Sweep(Vec::new(), input)));
    plans.push(Plan::Wait(Vec::new(), 4 * RUN));
    plans.extend(settings.iter().map(|setting| Plan::Wait(vec![(*setting).clone()], 4 * RUN / settings.len().max(4))));
    for _ in 0..if inputs.len() > 1 && program.streams.is_empty() { 6 } else { 0 } {
        let starts = random_starts(inputs, &mut random);
        plans.extend(sliders().map(|input| Plan::Sweep(starts.clone(), input)));
    }
    plans.extend((!inputs.is_empty()).then_some(Plan::Search));
    plans.extend(presses.iter().take(4).flat_map(|press| [30, 3].map(|pause| Plan::Repeat((*press).clone(), pause))));
    plans.extend((!program.tour.is_empty()).then_some(Plan::Tour));
    plans.extend((0..RANDOM_RUNS).filter(|_| !inputs.is_empty()).map(Plan::Random));
    // Starting a figure with streams lets their items come to rest, which is dear.
    let start = Machine::start(program, &[]).ok().map(|machine| machine.state);
    let (traces, findings): (Vec<Vec<Trace>>, Vec<Vec<Finding>>) =
        plans.into_par_iter().map(|plan| follow(gauge, plan, &actions, start.as_ref())).unzip();
    (traces.into_iter().flatten().collect(), findings.concat())
}

/// `start` is the state with every input at its own value.
fn follow(gauge: &Gauge, plan: Plan, actions: &[Event], start: Option<&State>) -> (Vec<Trace>, Vec<Finding>) {
    let program = &gauge.figure.program;
    let mut random = fastrand::Rng::with_seed(if let Plan::Random(seed) = plan { seed } else { 0 });
    let starts = match &plan {
        Plan::Sweep(starts, input) => {
            let places =
                places_of(&program.inputs[*input as usize], if program.streams.is_empty() { SWEEP } else { SWEEP / 6 });
            return (vec![Trace::sweep(gauge, starts.clone(), *input, &places)], Vec::new());
        }
        Plan::Wait(starts, _) => starts.clone(),
        Plan::Random(seed) if seed % 2 == 1 => random_starts(&program.inputs, &mut random),
        _ => Vec::new(),
    };
    let resumed =
        start.filter(|_| starts.is_empty()).map(|own| Recorder::resume(gauge, Script::default(), own.clone()));
    let mut run = match resumed.map_or_else(|| Recorder::start(gauge, starts), Ok) {
        Ok(run) => run,
        Err(trace) => return (vec![*trace], Vec::new()),
    };
    let mut findings = Vec::new();
    let goes_on = |run: &Recorder| run.work < RUN && run.trace.fault.is_none();
    match plan {
        Plan::Wait(_, work) => run.wait(LONGEST, work),
        Plan::Repeat(action, pause) => {
            while goes_on(&run) && run.trace.script.events.len() < 400 && run.step(std::slice::from_ref(&action)) {
                run.wait(pause, usize::MAX);
            }
            run.wait(600, 2 * RUN);
        }
        Plan::Random(seed) => {
            while goes_on(&run) && run.trace.script.events.len() < 60 {
                let index = random.u64(..program.inputs.len() as u64) as usize;
                run.step(random_action(index, &program.inputs[index], &mut random).as_slice());
                run.wait(random.u64(..[8, 30, 90, 240][seed as usize / 2 % 4]), usize::MAX);
            }
        }
        Plan::Tour => findings = tour::check(&mut run),
        _ => return (search(gauge, run.machine.state, actions), findings),
    }
    (vec![run.trace], findings)
}

/// Tries every action from every state that differs, breadth first, so a fault that takes one
/// order of several presses is found by its shortest.
fn search(gauge: &Gauge, start: State, actions: &[Event]) -> Vec<Trace> {
    let program = &gauge.figure.program;
    // A button's count of its presses would make every state new.
    let counts: Vec<usize> = program
        .inputs
        .iter()
        .filter(|input| input.control == Control::Button)
        .map(|input| input.variable as usize)
        .collect();
    let name = |state: &State| {
        let counted = state.variables.iter().enumerate().filter(|(slot, _)| !counts.contains(slot));
        Vec::from_iter(counted.map(|(_, value)| Trait::from(value)))
    };
    let (mut seen, mut traces, mut work) = (BTreeSet::from([name(&start)]), Vec::new(), 0);
    let mut pending = VecDeque::from([(Script::default(), start)]);
    while let Some((script, state)) = pending.pop_front() {
        let changes = |action: &&Event| !matches!(action, Event::Set { input, value } if state.variables[program.inputs[*input as usize].variable as usize] == *value);
        for action in actions.iter().filter(changes) {
            let mut run = Recorder::resume(gauge, script.clone(), state.clone());
            run.step(std::slice::from_ref(action));
            run.wait(90, RUN);
            work += run.work + 20 + script.events.len();
            if run.trace.fault.is_none() && seen.insert(name(&run.machine.state)) {
                pending.push_back((run.trace.script.clone(), run.machine.state));
            }
            traces.push(run.trace);
            if work > 5 * RUN {
                return traces;
            }
        }
    }
    traces
}
