//! A record of where one run of the model, or one sweep of a slider, takes every variable.

use super::gauge::Gauge;
use super::legs::Leg;
use cutaway_model::{Event, Fault, Figure, Machine, Pose, State, Value, touching};
use cutaway_scenes::Script;
use std::collections::BTreeMap;

/// States are kept this many steps apart; those between are made again when they are needed.
const CHECKPOINT: u64 = 32;
/// All of the pose and the text is worked out this often, to find a formula that has no value.
const THOROUGH: u64 = 20;

/// One item on one leg.
pub struct Track {
    pub leg: Leg,
    pub item: u32,
    /// The steps at which it has moved, and how far it then is from the end of the leg.
    pub left: Vec<(f64, f64)>,
}

pub struct Trace {
    /// For a sweep, its last start is the slider's.
    pub script: Script,
    pub is_sweep: bool,
    /// The step, or the slider's value, of each row. A step that changes nothing has no row.
    pub places: Vec<f64>,
    /// Each joint's value, then each flag's.
    pub rows: Vec<Vec<f64>>,
    pub tracks: Vec<Track>,
    /// Each place at which a contact makes or breaks, and then for each mechanism which of its pairs touch.
    pub touches: Vec<(f64, Vec<Vec<bool>>)>,
    checkpoints: Vec<State>,
    pub fault: Option<(Fault, Script)>,
}

impl Trace {
    fn new(script: Script, is_sweep: bool) -> Self {
        Self {
            script,
            is_sweep,
            places: Vec::new(),
            rows: Vec::new(),
            tracks: Vec::new(),
            touches: Vec::new(),
            checkpoints: Vec::new(),
            fault: None,
        }
    }

    /// The starts of the figure with a slider at each of `values`, and other inputs as in `starts`.
    pub fn sweep(gauge: &Gauge, mut starts: Vec<Event>, input: u32, values: &[f64]) -> Self {
        starts.retain(|start| !matches!(start, Event::Set { input: own, .. } if *own == input));
        starts.push(Event::Set { input, value: Value::Number(0.0) });
        let mut trace = Self::new(Script { starts, ..Script::default() }, true);
        let mut pose = None;
        for &value in values {
            let script = trace.script_at(gauge.figure, value);
            let state = Machine::start(&gauge.figure.program, &script.starts).map(|machine| machine.state);
            let noted = state.and_then(|state| {
                let row = gauge.row(&state, None)?;
                gauge.try_all(&state, &row, &mut pose)?;
                trace.note_touches(gauge.figure, value, &state)?;
                Ok(row)
            });
            match noted {
                Ok(row) => {
                    trace.places.push(value);
                    trace.rows.push(row);
                }
                Err(fault) => drop(trace.fault.get_or_insert((fault, script))),
            }
        }
        trace
    }

    fn note_touches(&mut self, figure: &Figure, place: f64, state: &State) -> Result<(), Fault> {
        let touches = touching(&figure.program, state)?;
        if self.touches.last().is_none_or(|(_, last)| *last != touches) {
            self.touches.push((place, touches));
        }
        Ok(())
    }

    /// The run that ends at a place.
    pub fn script_at(&self, figure: &Figure, place: f64) -> Script {
        let mut script = self.script.clone();
        match script.starts.last_mut().filter(|_| self.is_sweep) {
            Some(Event::Set { input, value }) => {
                *value = figure.program.inputs[*input as usize]
                    .accept(&Value::Number(place))
                    .unwrap_or(Value::Number(place));
            }
            _ => {
                script.end = place;
                script.events.retain(|(step, _)| *step as f64 <= place.ceil());
            }
        }
        script
    }

    /// The state at a place, which may lie between two steps.
    pub fn state_at(&self, figure: &Figure, place: f64) -> Option<State> {
        if self.is_sweep {
            return Machine::start(&figure.program, &self.script_at(figure, place).starts)
                .ok()
                .map(|machine| machine.state);
        }
        let machine = self.machine_at(figure, place as u64)?;
        Some(machine.between(place.fract(), &self.script.due(machine.state.step + 1)))
    }

    pub fn machine_at<'f>(&self, figure: &'f Figure, step: u64) -> Option<Machine<'f>> {
        let last = self.checkpoints.partition_point(|state| state.step <= step).checked_sub(1)?;
        let mut machine = Machine { program: &figure.program, state: self.checkpoints[last].clone() };
        while machine.state.step < step {
            machine.step(&self.script.due(machine.state.step + 1)).ok()?;
        }
        Some(machine)
    }

    /// The row that holds at a step.
    pub fn row_at(&self, step: f64) -> &[f64] {
        &self.rows[self.places.partition_point(|place| *place <= step).max(1) - 1]
    }
}

/// Runs the model and writes its trace.
pub struct Recorder<'a> {
    gauge: &'a Gauge<'a>,
    pub machine: Machine<'a>,
    pub trace: Trace,
    /// About a microsecond each.
    pub work: usize,
    /// Whether the last step changed anything but the time.
    pub stirred: bool,
    /// For each stream and item, its stop and its track.
    open: BTreeMap<(usize, u32), (usize, usize)>,
    untried: bool,
    /// The variables of the last row, and the last pose that was tried.
    noted: Vec<Value>,
    pose: Option<Pose>,
}

impl<'a> Recorder<'a> {
    /// `script` is the run that has led to `state`.
    pub fn resume(gauge: &'a Gauge<'a>, script: Script, state: State) -> Self {
        let (machine, mut trace) = (Machine { program: &gauge.figure.program, state }, Trace::new(script, false));
        trace.checkpoints.push(machine.state.clone());
        let mut recorder = Self {
            gauge,
            machine,
            trace,
            work: 0,
            stirred: true,
            open: BTreeMap::new(),
            untried: false,
            noted: Vec::new(),
            pose: None,
        };
        let noted = recorder.note(true);
        recorder.keep(noted, recorder.machine.state.step);
        recorder
    }

    /// The trace holds only the fault if the model cannot start.
    pub fn start(gauge: &'a Gauge<'a>, starts: Vec<Event>) -> Result<Self, Box<Trace>> {
        let script = Script { starts, ..Script::default() };
        match Machine::start(&gauge.figure.program, &script.starts) {
            Ok(machine) => Ok(Self::resume(gauge, script, machine.state)),
            Err(fault) => Err(Box::new(Trace { fault: Some((fault, script.clone())), ..Trace::new(script, false) })),
        }
    }

    /// Takes one step, and says whether the run can go on.
    pub fn step(&mut self, events: &[Event]) -> bool {
        if self.trace.fault.is_some() {
            return false;
        }
        let step = self.machine.state.step + 1;
        self.trace.script.events.extend(events.iter().map(|event| (step, event.clone())));
        let noted = self.machine.step_from(events).and_then(|(before, operations)| {
            let items: usize = before.flows.iter().map(|flow| flow.items.len()).sum();
            self.work += 1 + operations as usize / 30 + items + items * items / 40;
            self.stirred = !self.machine.state.looks_like(&before);
            if step.is_multiple_of(CHECKPOINT) {
                self.trace.checkpoints.push(self.machine.state.clone());
            }
            if self.stirred || self.gauge.figure.program.reads_time {
                self.untried = true;
                self.note(!events.is_empty() || step.is_multiple_of(THOROUGH))
            } else if self.untried {
                self.note(true)
            } else {
                Ok(())
            }
        });
        self.keep(noted, step)
    }

    fn keep(&mut self, noted: Result<(), Fault>, step: u64) -> bool {
        self.trace.script.end = step as f64;
        self.trace.fault = noted.err().map(|fault| (fault, self.trace.script.clone()));
        self.trace.fault.is_none()
    }

    fn note(&mut self, thorough: bool) -> Result<(), Fault> {
        let (state, trace) = (&self.machine.state, &mut self.trace);
        let earlier = trace.rows.last().map(|row| (&self.noted[..], &row[..]));
        let (row, step) = (self.gauge.row(state, earlier)?, state.step as f64);
        self.noted.clone_from(&state.variables);
        if thorough {
            self.gauge.try_all(state, &row, &mut self.pose)?;
            (self.untried, self.work) = (false, self.work + self.gauge.figure.parts.len() / 5);
        }
        self.work += row.len() / 8;
        trace.note_touches(self.gauge.figure, step, state)?;
        if trace.rows.last() != Some(&row) {
            trace.places.push(step);
            trace.rows.push(row);
        }
        for (stream, item) in
            state.flows.iter().enumerate().flat_map(|(stream, flow)| flow.items.iter().map(move |item| (stream, item)))
        {
            let known = self.open.get(&(stream, item.number)).copied();
            let index = known.filter(|(stop, _)| *stop == item.stop).map_or(trace.tracks.len(), |(_, index)| index);
            if index == trace.tracks.len() {
                let leg = Leg { stream, stop: item.stop, from: item.from, to: item.goal };
                let left = Vec::from_iter(known.map(|_| (step - 1.0, leg.from.distance(leg.to))));
                trace.tracks.push(Track { leg, item: item.number, left });
                self.open.insert((stream, item.number), (item.stop, index));
            }
            // While it waits, other things may move: the last entry keeps up with the time.
            let (left, entries) = (item.at.distance(item.goal), &mut trace.tracks[index].left);
            if let [.., (_, earlier), (_, last)] = entries[..]
                && earlier == left
                && last == left
            {
                entries.pop();
            }
            entries.push((step, left));
        }
        Ok(())
    }

    /// Lets time pass, for at most `steps` and until `work` is done in all. It ends early once nothing can change.
    pub fn wait(&mut self, steps: u64, work: usize) {
        let mut calm = 0_u32;
        for _ in 0..steps {
            if self.work > work || !self.step(&[]) {
                break;
            }
            calm = if self.stirred { 0 } else { calm + 1 };
            if calm % 30 == 1 && self.machine.is_at_rest_for_good() {
                break;
            }
        }
    }
}

/// Finds the states of traces again. Halving a step asks for the same one many times, so the last is kept,
/// with its trace's address and the state after it. Only sweeps are made and dropped meanwhile, and those are not kept.
#[derive(Default)]
pub struct Replayer<'a>(Option<(usize, Machine<'a>, Option<State>)>);

impl<'a> Replayer<'a> {
    /// As [`Trace::state_at`].
    pub fn state_at(&mut self, figure: &'a Figure, trace: &Trace, place: f64) -> Option<State> {
        if trace.is_sweep || place.fract() == 0.0 {
            return trace.state_at(figure, place);
        }
        let address = std::ptr::from_ref(trace).addr();
        self.0.take_if(|(own, machine, _)| *own != address || machine.state.step != place as u64);
        if self.0.is_none() {
            let machine = trace.machine_at(figure, place as u64)?;
            let next = machine.next(&trace.script.due(machine.state.step + 1));
            self.0 = Some((address, machine, next));
        }
        let (_, machine, next) = self.0.as_ref()?;
        Some(next.as_ref().map_or_else(|| machine.state.clone(), |next| machine.on_the_way_to(next, place.fract())))
    }
}
