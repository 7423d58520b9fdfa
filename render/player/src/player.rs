use crate::Bundle;
use crate::clock::Clock;
use crate::easel::Easel;
use crate::grip::{Grip, handles_of};
use crate::json::Reply;
use cutaway_model::{Control, Evaluator, Event, Fault, Figure, State, Subject, Value};
use glam::DVec2;

pub struct Player<'a> {
    bundle: &'a Bundle,
    clock: Clock<'a>,
    easel: Easel<'a>,
    grip: Option<Grip<'a>>,
    reply: Reply,
}

impl<'a> Player<'a> {
    /// `None` if a mesh is spoilt or the model cannot start, neither of which a built figure allows.
    pub fn new(bundle: &'a Bundle) -> Option<Self> {
        let clock = Clock::new(&bundle.figure.program, &bundle.starts).ok()?;
        Some(Self { bundle, clock, easel: Easel::new(bundle)?, grip: None, reply: Reply::default() })
    }

    /// Answers with JSON, and the numbers that it refers to. `page/engine.js` names the kinds.
    pub fn request(&mut self, kind: u32, [a, b, c]: [f64; 3]) -> (&str, &[f64]) {
        self.reply.clear();
        match kind {
            0 => self.describe(),
            1 => self.clock.advance(a),
            2 => self.jump(),
            3 => self.frame(a != 0.0, b == 0.0),
            4 => self.give(a as usize, b),
            5 => self.clock.restart(a != 0.0),
            6 => self.clock.touring = false,
            7 => self.values(),
            8 => self.pick(DVec2::new(a, b)),
            9 => self.grab(a as usize, DVec2::new(b, c)),
            10 => self.highlight(a, b, c),
            11 => self.drag(DVec2::new(a, b)),
            12 => self.hold(a as usize, b),
            13 => self.clock.arrive(),
            14 => self.commission(),
            _ => self.easel.screen.forget(),
        }
        (&self.reply.text, &self.reply.numbers)
    }

    fn figure(&self) -> &'a Figure {
        &self.bundle.figure
    }

    fn describe(&mut self) {
        let (figure, reply) = (self.figure(), &mut self.reply);
        reply.open('[');
        for input in &figure.program.inputs {
            let (kind, limits) = match &input.control {
                Control::Slider { low, high, .. } => ("slider", vec![Value::Number(*low), Value::Number(*high)]),
                Control::Button => ("button", Vec::new()),
                Control::Toggle => ("toggle", Vec::new()),
                Control::Choice(options) => ("choice", options.clone()),
                Control::Hover => ("hover", Vec::new()),
            };
            reply
                .open('{')
                .key("name")
                .string(&input.name)
                .key("kind")
                .string(kind)
                .key("key")
                .string(input.key.as_deref().unwrap_or_default());
            reply
                .key("options")
                .value(&Value::list(limits))
                .key("copies")
                .value(&Value::Number(input.handles.len() as f64))
                .close('}');
        }
        reply.close(']');
    }

    /// The value that a number stands for: itself, or the option with that index.
    fn value_for(&self, index: usize, number: f64) -> Option<Value> {
        let input = self.figure().program.inputs.get(index)?;
        match &input.control {
            Control::Choice(options) => options.get(number as usize).filter(|_| number >= 0.0).cloned(),
            _ => input.accept(&Value::Number(number)),
        }
    }

    /// Keeps an input at a value through restarts and the tour. One that it cannot take lets it go.
    fn hold(&mut self, index: usize, number: f64) {
        let value = self.value_for(index, number);
        if let Some(held) = self.clock.held.get_mut(index) {
            *held = value;
        }
    }

    fn jump(&mut self) {
        let figure = self.figure();
        let readings = |state: &State| {
            let mut run = Evaluator::new(&figure.program, state);
            Vec::from_iter(figure.readouts.iter().map(|readout| run.text(&readout.words.text).unwrap_or_default()))
        };
        self.reply.flag(self.clock.jump(&readings));
    }

    /// Gives an input a number: its value, the index of its option, or the copy that is pressed.
    fn give(&mut self, index: usize, number: f64) {
        let Some(input) = self.figure().program.inputs.get(index) else { return };
        let value = self.value_for(index, number);
        let (input, pressed) = (index as u32, input.control == Control::Button);
        let event = if pressed {
            Some(Event::Press { input, index: number as u32 })
        } else {
            value.map(|value| Event::Set { input, value })
        };
        self.reply.flag(event.is_some());
        self.clock.pending.extend(event);
    }

    /// The value of each input, as the reader has last set it.
    fn inputs(&self, state: &State) -> Vec<Value> {
        let mut values: Vec<Value> =
            self.figure().program.inputs.iter().map(|input| state.variables[input.variable as usize].clone()).collect();
        for event in &self.clock.pending {
            if let Event::Set { input, value } = event {
                values[*input as usize] = value.clone();
            }
        }
        values
    }

    fn values(&mut self) {
        let (program, state) = (&self.figure().program, self.clock.now());
        let (inputs, mut run) = (self.inputs(&state), Evaluator::new(program, &state));
        self.reply.open('{');
        for (name, formula) in &program.named {
            let given = program.inputs.iter().position(|input| input.name == *name).map(|input| inputs[input].clone());
            match given.or_else(|| run.value(formula).ok()) {
                Some(value) => self.reply.key(name).value(&value),
                None => self.reply.key(name).null(),
            };
        }
        self.reply.close('}');
    }

    /// What has changed since the last frame. `moving` says that another will follow at once.
    fn frame(&mut self, moving: bool, with_picture: bool) {
        let state = self.clock.now();
        self.reply.open('{');
        let drawn = if with_picture { self.easel.draw(&state, moving, &mut self.reply) } else { Ok(()) };
        if let Err(fault) = drawn.and_then(|()| self.say(&state)) {
            self.clock.fault.get_or_insert(fault);
        }
        let (inputs, reply) = (self.inputs(&state), &mut self.reply);
        let first_number = reply.numbers.len();
        reply
            .key("strokes")
            .number(first_number as f64)
            .key("inputs")
            .value(&Value::list(inputs.clone()))
            .key("settings")
            .open('[');
        for (input, value) in self.bundle.figure.program.inputs.iter().zip(&inputs) {
            reply.string(&input.setting(value));
        }
        reply.close(']').key("touring").flag(self.clock.touring).key("asleep").flag(self.clock.is_asleep());
        reply.key("fault").string(self.clock.fault.as_ref().map_or("", |fault| &fault.message)).close('}');
    }

    /// The caption and the readouts.
    fn say(&mut self, state: &State) -> Result<(), Fault> {
        let (figure, reply) = (&self.bundle.figure, &mut self.reply);
        let mut run = Evaluator::new(&figure.program, state);
        let step = self.clock.tour_step().and_then(|step| figure.program.tour.get(step));
        let caption = step.map_or(Ok(String::new()), |step| run.text(&step.say))?;
        let readouts: Vec<_> =
            figure.readouts.iter().map(|readout| readout.words.say(&mut run)).collect::<Result<_, _>>()?;
        reply.key("caption").string(&caption).key("readouts").open('[');
        for words in readouts {
            reply.open('[').string(&words.text).string(&words.note).string(&words.tone).close(']');
        }
        reply.close(']');
        Ok(())
    }

    /// All that another player of this figure needs to paint it as it is now, a byte to each number.
    fn commission(&mut self) {
        let state = self.clock.now();
        let bytes = postcard::to_allocvec(&(&state, &self.easel.screen.hot)).unwrap_or_default();
        self.reply.numbers.extend(bytes.into_iter().map(f64::from));
        self.easel.shown_by_another = Some(state);
    }

    /// Answers with what is drawn of a frame, for another player's commission. It has no `parts` if that fails.
    pub fn fulfil(&mut self, commission: &[u8]) -> (&str, &[f64]) {
        self.reply.clear();
        self.reply.open('{');
        if let Ok((state, hot)) = postcard::from_bytes::<(State, _)>(commission) {
            self.easel.screen.hot = hot;
            // The other player meets the same fault when it draws for itself.
            let _ = self.easel.draw(&state, true, &mut self.reply);
        }
        self.reply.close('}');
        (&self.reply.text, &self.reply.numbers)
    }

    /// The label, the input and the copy of the part at `point`; -1 for each that it has not.
    fn pick(&mut self, point: DVec2) {
        let layer = self.easel.shown().and_then(|(_, picture)| picture.layer_at(point));
        let (part, figure) = (layer.map_or(u32::MAX, |layer| layer.key.part), self.figure());
        let label = figure
            .labels
            .iter()
            .position(|label| matches!(&label.subject, Subject::Parts(parts) if parts.contains(&part)));
        self.reply.open('{').key("label").number(label.map_or(-1.0, |label| label as f64)).key("handles").open('[');
        for (input, copy) in handles_of(figure, part) {
            self.reply.open('[').number(input as f64).number(copy as f64).close(']');
        }
        self.reply.close(']').close('}');
    }

    /// Outlines the parts of a label, and those of one copy of an input; -1 stands for none.
    fn highlight(&mut self, label: f64, input: f64, copy: f64) {
        let figure = self.figure();
        let labelled = figure
            .labels
            .get(label as usize)
            .filter(|_| label >= 0.0)
            .and_then(|label| if let Subject::Parts(parts) = &label.subject { Some(parts) } else { None });
        let handle = figure
            .program
            .inputs
            .get(input as usize)
            .filter(|_| input >= 0.0 && copy >= 0.0)
            .and_then(|input| input.handles.get(copy as usize));
        self.easel.screen.hot = labelled.into_iter().chain(handle).flatten().copied().collect();
    }

    /// Says whether the slider moves what is at `point`, so that `drag` can follow it.
    fn grab(&mut self, input: usize, point: DVec2) {
        let (figure, shown) = (self.figure(), self.easel.shown());
        self.grip = shown.and_then(|shown| Grip::take(figure, &self.clock.machine, shown, input, point));
        self.reply.flag(self.grip.is_some());
    }

    fn drag(&mut self, goal: DVec2) {
        if let Some(grip) = &mut self.grip {
            self.reply.value(&Value::Number(grip.drag(&self.clock.machine, goal)));
        }
    }
}
