//! Takes the model through time, with the tour or with the reader.

use cutaway_model::{Event, Fault, Machine, Program, STEPS_PER_SECOND, State, schedule};

pub struct Clock<'a> {
    start: Machine<'a>,
    pub machine: Machine<'a>,
    /// How far time is towards the next step.
    fraction: f64,
    /// What the reader has done since the last step.
    pub pending: Vec<Event>,
    pub touring: bool,
    tour: Vec<(u64, Event)>,
    stops: Vec<u64>,
    /// Once it is set, the model holds its last good state.
    pub fault: Option<Fault>,
}

impl<'a> Clock<'a> {
    pub fn new(program: &'a Program, starts: &[Event]) -> Result<Self, Fault> {
        let (start, (tour, stops)) = (Machine::start(program, starts)?, schedule(&program.tour));
        Ok(Self {
            machine: start.clone(),
            start,
            fraction: 0.0,
            pending: Vec::new(),
            touring: false,
            tour,
            stops,
            fault: None,
        })
    }

    /// Goes back to time 0. The tour starts from the figure's own values, as its `expect`s do.
    pub fn restart(&mut self, touring: bool) {
        self.touring = touring && !self.stops.is_empty();
        self.machine =
            Machine::start(self.start.program, &[]).ok().filter(|_| self.touring).unwrap_or_else(|| self.start.clone());
        (self.fraction, self.fault) = (0.0, None);
        self.pending.clear();
    }

    fn due(&self) -> Vec<Event> {
        let scripted = self.tour.iter().filter(|(step, _)| self.touring && *step == self.machine.state.step + 1);
        scripted.map(|(_, event)| event).chain(&self.pending).cloned().collect()
    }

    pub fn advance(&mut self, seconds: f64) {
        let total = self.fraction + seconds.clamp(0.0, 86_400.0) * STEPS_PER_SECOND;
        let steps = (total + 1e-6).floor();
        for _ in 0..steps as u64 {
            if self.touring && self.stops.last() == Some(&self.machine.state.step) {
                self.restart(true);
            }
            if self.fault.is_none() {
                self.fault = self.machine.step(&self.due()).err();
                self.pending.clear();
            }
        }
        self.fraction = if total - steps > 1e-6 && self.fault.is_none() { total - steps } else { 0.0 };
    }

    /// Jumps to where things come to rest, or `seconds` on if they do not.
    pub fn settle(&mut self, seconds: f64) {
        for _ in 0..(seconds * STEPS_PER_SECOND) as u32 {
            self.advance(1.0 / STEPS_PER_SECOND);
            if self.machine.is_at_rest() {
                break;
            }
        }
    }

    pub fn now(&self) -> State {
        self.machine.between(self.fraction, &self.due())
    }

    /// Which step of the tour is playing.
    pub fn tour_step(&self) -> Option<usize> {
        self.touring.then(|| self.stops.partition_point(|stop| *stop < self.machine.state.step))
    }

    /// Whether nothing will ever change until the reader does something.
    pub fn is_asleep(&self) -> bool {
        self.fault.is_some() || !self.touring && self.pending.is_empty() && self.machine.is_at_rest_for_good()
    }
}
