//! A run of the model, as the command line spells it.

use crate::{Diagnostic, Scene, did_you_mean};
use cutaway_model::{
    Control, Evaluator, Event, Fault, Input, Machine, Place, Program, STEPS_PER_SECOND, State, TourStep, Value,
    schedule,
};

/// The longest run, in seconds.
pub(crate) const RUN_LIMIT: f64 = 3600.0;

/// How a run starts, what happens in it, and when it stops.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub starts: Vec<Event>,
    /// Each event and the step that applies it, in order.
    pub events: Vec<(u64, Event)>,
    /// In steps; a fraction is interpolated.
    pub end: f64,
    /// The step at which each step of the tour ends, if the flags ask for that.
    pub tour_ends: Vec<u64>,
}

impl Script {
    /// Reads `--set`, `--press`, `--tour` and `--time`. Without a time, the run lasts to its last event.
    pub fn from_flags(
        scene: &Scene,
        sets: &[(String, String)],
        presses: &[String],
        tour: bool,
        time: Option<f64>,
    ) -> Result<Self, Diagnostic> {
        let program = &scene.figure.program;
        let inputs = &program.inputs;
        let wrong = |(message, hint): (String, String)| Diagnostic::new(Place::default(), message, hint);
        let mut script = Self::default();
        for (name, text) in sets {
            if scene.facts.iter().any(|fact| fact.name == *name) {
                continue;
            }
            match timed(text).map_err(wrong)? {
                (value, Some(step)) => script.events.push((step, set(inputs, name, value).map_err(wrong)?)),
                (value, None) => script.starts.push(set(inputs, name, value).map_err(wrong)?),
            }
        }
        for text in presses {
            let (name, step) = timed(text).map_err(wrong)?;
            script.events.push((step.unwrap_or(1), press(inputs, name).map_err(wrong)?));
        }
        script.events.sort_by_key(|(step, _)| *step);
        if tour {
            let (events, ends) = schedule(&script.timed_tour(program));
            let end = ends.last().ok_or_else(|| {
                wrong(("the figure has no tour".into(), "leave `--tour` out, or add a `tour`".into()))
            })?;
            (script.events, script.end, script.tour_ends) = ([events, script.events].concat(), *end as f64, ends);
            script.events.sort_by_key(|(step, _)| *step);
        }
        script.end = match time {
            Some(seconds) => steps(seconds).map_err(wrong)?,
            None => script.events.last().map_or(script.end, |(step, _)| script.end.max(*step as f64)),
        };
        Ok(script)
    }

    /// The tour as it goes when it is played beside this run: each step with an `until` waits just that long.
    pub fn timed_tour(&self, program: &Program) -> Vec<TourStep> {
        let mut tour = program.tour.clone();
        let timed = tour.iter().rposition(|step| step.until.is_some()).map_or(0, |last| last + 1);
        let mut machine = if timed > 0 { Machine::start(program, &self.starts).ok() } else { None };
        for index in 0..timed {
            tour[index].wait = tour[index].until.as_ref().map_or(tour[index].wait, |until| until.longest);
            let (events, ends) = schedule(&tour[..=index]);
            let (played, last_event) = (Self { events, ..Self::default() }, ends[index] - tour[index].wait);
            while let Some(own) = machine.as_mut().filter(|own| own.state.step < ends[index]) {
                let step = own.state.step + 1;
                // A fault is the audit's to report.
                if own.step(&[played.due(step), self.due(step)].concat()).is_err() {
                    machine = None;
                } else if let Some(until) = tour[index].until.as_ref().filter(|_| step > last_event)
                    && Evaluator::new(program, &own.state).holds(Some(&until.condition)) != Ok(false)
                {
                    tour[index].wait = step - last_event;
                    break;
                }
            }
        }
        tour
    }

    /// The flags that give this run.
    pub fn flags(&self, program: &Program) -> String {
        // Nine decimals find the same step again, and the same place within it.
        let seconds = |steps: f64| {
            format!("{:.9}", steps / STEPS_PER_SECOND).trim_end_matches('0').trim_end_matches('.').to_owned()
        };
        let flag = |event: &Event, when: String| {
            let (flag, argument) = match event {
                Event::Set { input, value: Value::Number(number) } => {
                    ("set", format!("{}={number}{when}", program.inputs[*input as usize].name))
                }
                Event::Set { input, value } => {
                    ("set", format!("{}={}{when}", program.inputs[*input as usize].name, value.text()))
                }
                Event::Press { input, index } => match &program.inputs[*input as usize] {
                    input if input.handles.len() > 1 => ("press", format!("{}[{index}]{when}", input.name)),
                    input => ("press", format!("{}{when}", input.name)),
                },
            };
            let plain = argument.chars().all(|character| character.is_alphanumeric() || "_=@.-[]".contains(character));
            if plain {
                format!("--{flag} {argument}")
            } else {
                format!("--{flag} '{}'", argument.replace('\'', "'\\''"))
            }
        };
        let starts = self.starts.iter().map(|event| flag(event, String::new()));
        let due = self.events.iter().filter(|(step, _)| *step as f64 <= self.end.ceil());
        let events = due.map(|(step, event)| {
            flag(
                event,
                format!("@{}", seconds((*step as f64 * 1e4 / STEPS_PER_SECOND).floor() * STEPS_PER_SECOND / 1e4)),
            )
        });
        let time = (self.end > 0.0 || self.starts.is_empty()).then(|| format!("--time {}", seconds(self.end)));
        Vec::from_iter(starts.chain(events).chain(time)).join(" ")
    }

    /// The events that `step` applies.
    pub fn due(&self, step: u64) -> Vec<Event> {
        let first = self.events.partition_point(|(at, _)| *at < step);
        self.events[first..].iter().take_while(|(at, _)| *at == step).map(|(_, event)| event.clone()).collect()
    }

    /// The state at the end. If the model fails on the way, the last good state comes with the fault.
    pub fn run(&self, program: &Program) -> Result<(State, Option<Fault>), Fault> {
        let mut machine = Machine::start(program, &self.starts)?;
        for step in 1..=self.end as u64 {
            if let Err(fault) = machine.step(&self.due(step)) {
                return Ok((machine.state, Some(fault)));
            }
        }
        Ok((machine.between(self.end.fract(), &self.due(self.end as u64 + 1)), None))
    }
}

/// A message and a hint.
pub(crate) type Complaint = (String, String);

fn steps(seconds: f64) -> Result<f64, Complaint> {
    let steps = seconds * STEPS_PER_SECOND;
    match (0.0..=RUN_LIMIT).contains(&seconds) {
        true => Ok(if (steps - steps.round()).abs() < 1e-6 { steps.round() } else { steps }),
        false => Err((
            format!("the time {seconds} is outside the limit of 3,600 s a run"),
            "give a time from 0 to 3600".into(),
        )),
    }
}

/// Splits `what@seconds` into `what` and the first step that ends at or after that time.
fn timed(text: &str) -> Result<(&str, Option<u64>), Complaint> {
    match text.rsplit_once('@').and_then(|(what, when)| Some((what, when.parse::<f64>().ok()?))) {
        Some((what, seconds)) => Ok((what, Some((steps(seconds)?.ceil() as u64).max(1)))),
        None => Ok((text, None)),
    }
}

fn input<'a>(inputs: &'a [Input], name: &str) -> Result<(u32, &'a Input), Complaint> {
    let known: Vec<&str> = inputs.iter().map(|input| input.name.as_str()).collect();
    let index = known
        .iter()
        .position(|known| *known == name)
        .ok_or_else(|| (format!("there is no input `{name}`"), did_you_mean(name, &known)))?;
    Ok((index as u32, &inputs[index]))
}

/// The event that gives the input `name` the value that `text` spells.
pub(crate) fn set(inputs: &[Input], name: &str, text: &str) -> Result<Event, Complaint> {
    let (index, input) = input(inputs, name)?;
    let readings = [Some(text.into()), text.parse().ok().map(Value::Number), text.parse().ok().map(Value::Bool)];
    let value = readings.iter().flatten().find_map(|value| input.accept(value));
    value
        .map(|value| Event::Set { input: index, value })
        .ok_or_else(|| (format!("`{name}` cannot be `{text}`"), accepted(input)))
}

/// Says what an input takes.
pub(crate) fn accepted(input: &Input) -> String {
    match &input.control {
        Control::Slider { low, high, .. } => format!("give a number from {low} to {high}"),
        Control::Toggle => "give true or false".into(),
        Control::Choice(options) => format!("give one of: {}", Value::list(options.clone()).text()),
        Control::Hover => format!("give an index below {}, or -1", input.handles.len()),
        Control::Button => "it is a button: press it".into(),
    }
}

/// The event that presses `name` or `name[index]`.
pub(crate) fn press(inputs: &[Input], text: &str) -> Result<Event, Complaint> {
    let (name, copy) = text.strip_suffix(']').and_then(|text| text.split_once('[')).unwrap_or((text, "0"));
    let (input, button) = input(inputs, name)?;
    if button.control != Control::Button {
        return Err((format!("`{name}` is not a button"), format!("set it, and {}", accepted(button))));
    }
    let copies = button.handles.len().max(1);
    let index = copy.trim().parse().ok().filter(|index| (*index as usize) < copies);
    index
        .map(|index| Event::Press { input, index })
        .ok_or_else(|| (format!("`{name}` has no copy {copy}"), format!("give an index below {copies}")))
}
