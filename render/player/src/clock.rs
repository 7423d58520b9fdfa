//! Takes the model through time, with the tour or with the reader.

use cutaway_model::{Event, Fault, Machine, Program, STEPS_PER_SECOND, State, Value, schedule};

/// The most steps that are skipped to show a result at once.
const LONGEST_JUMP: u32 = 720;

/// What has been worked out of the step to come. A frame asks for it several times, and the next takes that step.
#[derive(Clone)]
struct Glimpse {
    events: Vec<Event>,
    next: State,
    /// How far towards it the last view was, and that view.
    view: Option<(f64, State)>,
}

#[derive(Clone)]
pub struct Clock<'a> {
    starts: &'a [Event],
    /// For each input, the value that its owner holds it at, which neither a restart nor the tour changes.
    pub held: Vec<Option<Value>>,
    pub machine: Machine<'a>,
    /// How far time is towards the next step.
    fraction: f64,
    glimpse: Option<Glimpse>,
    /// What the reader has done since the last step.
    pub pending: Vec<Event>,
    pub touring: bool,
    tour: Vec<(u64, Event)>,
    stops: Vec<u64>,
    /// The state at each stop that the tour has reached, unless its inputs were held.
    passed: Vec<State>,
    /// Once it is set, the model holds its last good state.
    pub fault: Option<Fault>,
}

impl<'a> Clock<'a> {
    pub fn new(program: &'a Program, starts: &'a [Event]) -> Result<Self, Fault> {
        let (machine, (tour, stops)) = (Machine::start(program, starts)?, schedule(&program.tour));
        Ok(Self {
            starts,
            held: vec![None; program.inputs.len()],
            machine,
            fraction: 0.0,
            glimpse: None,
            pending: Vec::new(),
            touring: false,
            tour,
            stops,
            passed: Vec::new(),
            fault: None,
        })
    }

    /// Goes back to time 0. The tour starts from the figure's own values, as its `expect`s do.
    pub fn restart(&mut self, touring: bool) {
        self.touring = touring && !self.stops.is_empty();
        let held =
            self.held.iter().zip(0..).filter_map(|(value, input)| Some(Event::Set { input, value: value.clone()? }));
        let (program, held) = (self.machine.program, Vec::from_iter(held));
        let starts = [if self.touring { &[] } else { self.starts }, &held].concat();
        if let Ok(machine) = Machine::start(program, &starts).or_else(|_| Machine::start(program, self.starts)) {
            self.machine = machine;
        }
        (self.fraction, self.glimpse, self.fault) = (0.0, None, None);
        self.pending.clear();
    }

    fn due(&self) -> Vec<Event> {
        let scripted = self.tour.iter().filter(|(step, _)| self.touring && *step == self.machine.state.step + 1);
        let is_free =
            |event: &&Event| !matches!(event, Event::Set { input, .. } if self.held[*input as usize].is_some());
        scripted.map(|(_, event)| event).filter(is_free).chain(&self.pending).cloned().collect()
    }

    pub fn advance(&mut self, seconds: f64) {
        let total = self.fraction + seconds.clamp(0.0, 86_400.0) * STEPS_PER_SECOND;
        let steps = (total + 1e-6).floor();
        for _ in 0..steps as u64 {
            if self.touring && self.stops.last() == Some(&self.machine.state.step) {
                self.restart(true);
            }
            if self.fault.is_none() {
                let events = self.due();
                match self.glimpse.take().filter(|glimpse| glimpse.events == events) {
                    Some(glimpse) => self.machine.state = glimpse.next,
                    None => self.fault = self.machine.step(&events).err(),
                }
                self.pending.clear();
                let is_new_stop = self.touring && self.stops.get(self.passed.len()) == Some(&self.machine.state.step);
                if is_new_stop && self.held.iter().all(Option::is_none) {
                    self.passed.push(self.machine.state.clone());
                }
            }
        }
        self.fraction = if total - steps > 1e-6 && self.fault.is_none() { total - steps } else { 0.0 };
    }

    fn step(&mut self) {
        self.advance(1.0 / STEPS_PER_SECOND);
    }

    /// Skips to the result of what is pending, and says whether it could. That takes a model that was at rest and
    /// comes to rest, with no reading that changes and then changes back, which a skip would hide.
    pub fn jump(&mut self, readings: &dyn Fn(&State) -> Vec<String>) -> bool {
        if self.touring || !self.machine.is_at_rest_for_good() {
            return false;
        }
        let (before, mut ahead) = (readings(&self.machine.state), self.clone());
        let mut have_changed = vec![false; before.len()];
        for _ in 0..LONGEST_JUMP {
            let last = ahead.machine.state.clone();
            ahead.step();
            for ((now, before), has_changed) in
                readings(&ahead.machine.state).iter().zip(&before).zip(&mut have_changed)
            {
                if *has_changed && now == before {
                    return false;
                }
                *has_changed |= now != before;
            }
            if ahead.machine.state.looks_like(&last) && ahead.is_asleep() {
                *self = ahead;
                return true;
            }
        }
        false
    }

    /// Runs for as long as what is pending takes to show, and no longer: until a model that was at rest is so again,
    /// or else until the eased values that it has sent somewhere are there.
    pub fn arrive(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        let (was_at_rest, mut unasked) = (self.machine.is_at_rest_for_good(), self.clone());
        unasked.pending.clear();
        unasked.step();
        self.step();
        let targets = |clock: &Self| Vec::from_iter(clock.machine.state.glides.iter().flatten().map(|glide| glide.to));
        let sent = Vec::from_iter(
            targets(self).into_iter().zip(targets(&unasked)).map(|(to, other)| (to != other).then_some(to)),
        );
        let has_arrived = |clock: &Self| {
            let mut glides = clock.machine.state.glides.iter().flatten().zip(&sent);
            glides.all(|(glide, sent)| *sent != Some(glide.to) || glide.value == glide.to)
        };
        let mut ahead = self.clone();
        for _ in (0..LONGEST_JUMP).filter(|_| was_at_rest) {
            if ahead.is_asleep() {
                *self = ahead;
                return;
            }
            ahead.step();
        }
        for _ in 0..LONGEST_JUMP {
            if has_arrived(self) {
                break;
            }
            self.step();
        }
    }

    pub fn now(&mut self) -> State {
        if self.fraction <= 0.0 {
            return self.machine.state.clone();
        }
        let events = self.due();
        if self.glimpse.as_ref().is_none_or(|glimpse| glimpse.events != events) {
            self.glimpse = self.machine.next(&events).map(|next| Glimpse { events, next, view: None });
        }
        let Some(Glimpse { next, view, .. }) = &mut self.glimpse else { return self.machine.state.clone() };
        view.take_if(|(fraction, _)| *fraction != self.fraction);
        view.get_or_insert_with(|| (self.fraction, self.machine.on_the_way_to(next, self.fraction))).1.clone()
    }

    /// Which step of the tour is playing.
    pub fn tour_step(&self) -> Option<usize> {
        self.touring.then(|| self.stops.partition_point(|stop| *stop < self.machine.state.step))
    }

    /// The seconds since the tour's step began, and those that it lasts.
    pub fn step_times(&self, step: usize) -> [f64; 2] {
        let start = step.checked_sub(1).map_or(0, |last| self.stops[last]);
        let elapsed = (self.machine.state.step - start) as f64 + self.fraction;
        [elapsed, (self.stops[step] - start) as f64].map(|steps| steps / STEPS_PER_SECOND)
    }

    /// Plays the tour from just after the start of a step, or from its end.
    pub fn seek(&mut self, step: usize, to_its_end: bool) {
        let Some(end) = self.stops.get(step) else { return };
        let goal = if to_its_end { *end } else { step.checked_sub(1).map_or(0, |last| self.stops[last]) + 1 };
        if !self.touring || self.machine.state.step > goal {
            let passed = self.passed.iter().rfind(|state| self.touring && state.step <= goal).cloned();
            self.restart(true);
            self.machine.state = passed.unwrap_or_else(|| self.machine.state.clone());
        }
        self.fraction = 0.0;
        (self.machine.state.step..goal).for_each(|_| self.step());
    }

    /// Whether nothing will ever change until the reader does something.
    pub fn is_asleep(&self) -> bool {
        self.fault.is_some() || !self.touring && self.pending.is_empty() && self.machine.is_at_rest_for_good()
    }
}
