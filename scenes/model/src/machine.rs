//! Runs a program, one sixtieth of a second at a time.

use crate::state::Flow;
use crate::{
    Control, Evaluator, Event, Fault, FaultKind, Formula, Glide, Join, Pace, Program, STEPS_PER_SECOND, State, Trigger,
    Value,
};
use crate::{contact, stream};

/// A program and its state. After a fault, the state is the last good one.
#[derive(Clone)]
pub struct Machine<'a> {
    pub program: &'a Program,
    pub state: State,
}

impl<'a> Machine<'a> {
    /// The machine at time 0, with some inputs starting from other values than their own.
    pub fn start(program: &'a Program, starts: &[Event]) -> Result<Self, Fault> {
        let mut run = starting(program, starts)?;
        if starts.is_empty() || program.mechanisms.is_empty() {
            contact::start(&mut run)?;
        } else {
            // The drivers come from where the file starts them, and push what is on the way.
            let mut own = starting(program, &[])?;
            contact::start(&mut own)?;
            contact::take_positions(&mut run, &own.state)?;
        }
        let mut run = Evaluator::stepping(program, stream::settle(program, run.state.into_owned())?);
        for eased in &program.eased {
            let (target, numbers) = targets(&mut run, &eased.to)?;
            run.change().glides.push(numbers.iter().copied().map(Glide::at).collect());
            run.change().variables[eased.variable as usize] = shaped_like(&target, numbers);
        }
        solve_joints(&mut run, 0.0)?;
        for rule in &program.rules {
            let held = if let Trigger::When(condition) = &rule.trigger { run.holds(Some(condition))? } else { false };
            run.change().memory.push(f64::from(u8::from(held)));
        }
        check_always(&mut run)?;
        run.change().records = program.pens.iter().map(|pen| pen.start(&mut run)).collect::<Result<_, _>>()?;
        Ok(Self { program, state: run.state.into_owned() })
    }

    /// Applies `events`, runs the rules in order, moves the streams, then the eased values, then the
    /// joints. Returns how many operations that took.
    pub fn step(&mut self, events: &[Event]) -> Result<u32, Fault> {
        self.step_from(events).map(|(_, operations)| operations)
    }

    /// The same, with the state that it has left.
    pub fn step_from(&mut self, events: &[Event]) -> Result<(State, u32), Fault> {
        let mut run = Evaluator::stepping(self.program, self.state.clone());
        run.change().step += 1;
        let fired = apply(&mut run, events);
        run_rules(&mut run, &fired)?;
        stream::advance(&mut run)?;
        glide(&mut run)?;
        solve_joints(&mut run, 1.0 / STEPS_PER_SECOND)?;
        check_always(&mut run)?;
        self.program.pens.iter().enumerate().try_for_each(|(slot, pen)| pen.write(&mut run, slot))?;
        let operations = run.operations();
        Ok((std::mem::replace(&mut self.state, run.state.into_owned()), operations))
    }

    /// The state `fraction` of the way to the next step, in which `events` will happen. Time, eased
    /// values, items and contact joints move smoothly; all else waits for the step.
    pub fn between(&self, fraction: f64, events: &[Event]) -> State {
        let next = (fraction > 0.0).then(|| self.next(events)).flatten();
        next.map_or_else(|| self.state.clone(), |next| self.on_the_way_to(&next, fraction))
    }

    /// The state after the next step, unless that fails.
    pub fn next(&self, events: &[Event]) -> Option<State> {
        let mut next = self.clone();
        next.step(events).ok().map(|_| next.state)
    }

    /// As [`Self::between`], given the `next` state.
    pub fn on_the_way_to(&self, next: &State, fraction: f64) -> State {
        self.state.towards(next, fraction, self.program).unwrap_or_else(|_| self.state.clone())
    }

    /// Whether the next step changes nothing but the time.
    pub fn is_at_rest(&self) -> bool {
        self.next(&[]).is_some_and(|next| next.looks_like(&self.state))
    }

    /// Whether nothing ever changes until the reader does something.
    pub fn is_at_rest_for_good(&self) -> bool {
        let mut hurried = self.clone();
        let periodic = self
            .program
            .rules
            .iter()
            .zip(&mut hurried.state.memory)
            .filter(|(rule, _)| matches!(rule.trigger, Trigger::Every(_)));
        periodic.for_each(|(_, share)| *share = 1.0);
        !self.program.reads_time && self.is_at_rest() && hurried.is_at_rest()
    }

    /// The state as it would look with another value of an input, once every eased value has arrived.
    pub fn preview(&self, input: usize, value: Value) -> Result<State, Fault> {
        let mut run = Evaluator::new(self.program, &self.state);
        run.change().variables[self.program.inputs[input].variable as usize] = value;
        for eased in &self.program.eased {
            let (target, numbers) = targets(&mut run, &eased.to)?;
            run.change().variables[eased.variable as usize] = shaped_like(&target, numbers);
        }
        // A joint that the input sends somewhere is shown there, whatever is in its way.
        for joint in self.program.mechanisms.iter().flat_map(|mechanism| mechanism.contact_joints()) {
            let Some(toward) = &joint.toward else { continue };
            let target = run.number(toward)?.max(joint.limits[0]).min(joint.limits[1]);
            run.change().variables[joint.variable as usize] = Value::Number(target.clamp(-1e4, 1e4));
        }
        Ok(run.state.into_owned())
    }
}

impl State {
    /// Whether they are the same but for the time, what the pens have drawn, and how far the rules are through their periods.
    pub fn looks_like(&self, other: &Self) -> bool {
        self.variables == other.variables
            && self.glides == other.glides
            && self.flows == other.flows
            && self.draws == other.draws
    }

    /// This state, with what moves smoothly `fraction` of the way to where it is in `next`.
    fn towards(&self, next: &Self, fraction: f64, program: &Program) -> Result<Self, Fault> {
        let mut state = Self { fraction, ..self.clone() };
        for ((eased, now), then) in program.eased.iter().zip(&self.glides).zip(&next.glides) {
            let entry =
                |(index, now): (usize, &Glide)| then.get(index).map_or(now.value, |then| now.towards(then, fraction));
            let variable = &mut state.variables[eased.variable as usize];
            *variable = shaped_like(variable, now.iter().enumerate().map(entry).collect());
        }
        let mut run = Evaluator::stepping(program, state);
        stream::move_between(&mut run, &next.flows, fraction)?;
        solve_joints(&mut run, fraction / STEPS_PER_SECOND)?;
        Ok(run.state.into_owned())
    }
}

/// A state with only its variables, of which some inputs have other values than their own.
fn starting<'a>(program: &'a Program, starts: &[Event]) -> Result<Evaluator<'a>, Fault> {
    let mut run = Evaluator::stepping(program, State::default());
    for (slot, variable) in program.variables.iter().enumerate() {
        let given = starts.iter().rev().find_map(|event| match event {
            Event::Set { input, value } if program.inputs[*input as usize].variable as usize == slot => {
                Some(value.clone())
            }
            _ => None,
        });
        let value = given.map_or_else(|| run.value(&variable.start), Ok)?;
        run.change().variables.push(value);
    }
    run.change().flows = vec![Flow::default(); program.streams.len()];
    check_joins(&mut run)?;
    Ok(run)
}

fn solve_joints(run: &mut Evaluator, seconds: f64) -> Result<(), Fault> {
    check_joins(run)?;
    contact::follow(run, seconds)?;
    if !run.program.mechanisms.is_empty() {
        check_joins(run)?;
    }
    stream::carry(run)
}

fn check_joins(run: &mut Evaluator) -> Result<(), Fault> {
    for Join { slack, points, parts } in &run.program.joins {
        if run.number(slack)? < Join::LEAST_SLACK {
            let message = ["the linkage cannot close: `", &points[0], "` cannot reach `", &points[1], "`"].concat();
            return Err(Fault { message, at: slack.at, kind: FaultKind::OpenJoin, parts: parts.clone() });
        }
    }
    Ok(())
}

/// Gives the inputs their values, and returns each press or change as its input and index.
fn apply(run: &mut Evaluator, events: &[Event]) -> Vec<(u32, f64)> {
    let mut fired = Vec::new();
    for event in events {
        let (Event::Set { input, .. } | Event::Press { input, .. }) = event;
        let described = &run.program.inputs[*input as usize];
        let variable = &mut run.change().variables[described.variable as usize];
        let (value, index) = match event {
            Event::Set { value, .. } => {
                (value.clone(), if described.control == Control::Hover { value.number().unwrap_or(0.0) } else { 0.0 })
            }
            Event::Press { index, .. } => (Value::Number(variable.number().unwrap_or(0.0) + 1.0), f64::from(*index)),
        };
        if *variable != value {
            *variable = value;
            fired.push((*input, index));
        }
    }
    fired
}

fn run_rules(run: &mut Evaluator, fired: &[(u32, f64)]) -> Result<(), Fault> {
    for (slot, rule) in run.program.rules.iter().enumerate() {
        let fire = |run: &mut Evaluator| if run.holds(rule.condition.as_ref())? { run.run(&rule.body) } else { Ok(()) };
        let remembered = run.state.memory[slot];
        match &rule.trigger {
            Trigger::On { input, index } => {
                for (_, copy) in fired.iter().filter(|(which, _)| which == input) {
                    run.set_local(*index, Value::Number(*copy));
                    fire(run)?;
                }
            }
            Trigger::Every(period) => {
                // An endless period, as from a rate of 0, is one that never comes round.
                let seconds = run.unchecked(period)?.number().ok().filter(|seconds| *seconds > 0.0);
                let seconds = seconds.ok_or_else(|| Fault::new("`every` needs a time above 0", period.at))?;
                let share = remembered + 1.0 / (seconds * STEPS_PER_SECOND);
                let due = share >= 1.0 - 1e-9;
                run.state.to_mut().memory[slot] = if due { (share - 1.0).clamp(0.0, 0.999) } else { share };
                if due {
                    fire(run)?;
                }
            }
            Trigger::When(condition) => {
                let holds = run.holds(Some(condition))?;
                run.state.to_mut().memory[slot] = f64::from(u8::from(holds));
                if holds && remembered == 0.0 {
                    fire(run)?;
                }
            }
        }
    }
    Ok(())
}

fn targets(run: &mut Evaluator, to: &Formula) -> Result<(Value, Vec<f64>), Fault> {
    let target = run.value(to)?;
    numbers_of(&target, to).map(|numbers| (target, numbers))
}

fn numbers_of(target: &Value, to: &Formula) -> Result<Vec<f64>, Fault> {
    let entries = if let Value::List(entries) = target { entries } else { std::slice::from_ref(target) };
    entries.iter().map(Value::number).collect::<Result<_, _>>().map_err(|message| Fault::new(message, to.at))
}

fn shaped_like(model: &Value, numbers: Vec<f64>) -> Value {
    if let Value::List(_) = model {
        Value::list(numbers.into_iter().map(Value::Number))
    } else {
        Value::Number(numbers[0])
    }
}

fn glide(run: &mut Evaluator) -> Result<(), Fault> {
    for (slot, eased) in run.program.eased.iter().enumerate() {
        let target = run.value(&eased.to)?;
        if target == run.state.variables[eased.variable as usize]
            && run.state.glides[slot].iter().all(|glide| glide.to == glide.value)
        {
            continue;
        }
        let (numbers, Pace::Time(pace) | Pace::Speed(pace)) = (numbers_of(&target, &eased.to)?, &eased.pace);
        let pace = run.number(pace)?;
        let state = run.change();
        let glides = &mut state.glides[slot];
        glides.truncate(numbers.len());
        glides.extend(numbers[glides.len()..].iter().copied().map(Glide::at));
        for (index, (glide, to)) in glides.iter_mut().zip(numbers).enumerate() {
            glide.step(eased, index, to, pace);
        }
        state.variables[eased.variable as usize] =
            shaped_like(&target, glides.iter().map(|glide| glide.value).collect());
    }
    Ok(())
}

fn check_always(run: &mut Evaluator) -> Result<(), Fault> {
    for (condition, text) in &run.program.always {
        if !run.holds(Some(condition))? {
            return Err(Fault::new(["`", text, "` must always hold, and is false"].concat(), condition.at));
        }
    }
    Ok(())
}
