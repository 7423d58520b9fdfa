use crate::Bundle;
use crate::clock::Clock;
use crate::easel::{Brief, Easel};
use crate::grip::{Grip, handles_of};
use crate::json::Reply;
use crate::viewer::Viewer;
use cutaway_model::{
    Control, Evaluator, Event, Fault, Figure, Focus, GLIDE_SECONDS, Key, Pose, State, Subject, Value, ViewChange,
};
use cutaway_paint::Surface;
use glam::{DVec2, DVec3};

pub struct Player<'a> {
    bundle: &'a Bundle,
    clock: Clock<'a>,
    easel: Easel<'a>,
    viewer: Viewer<'a>,
    /// The step of the tour whose view the viewer has been sent to.
    viewed_step: Option<usize>,
    brief: Brief,
    /// The state on show, whichever player has painted it.
    shown: Option<State>,
    grip: Option<Grip<'a>>,
    reply: Reply,
}

impl<'a> Player<'a> {
    /// `None` if a mesh is spoilt or the model cannot start, neither of which a built figure allows.
    pub fn new(bundle: &'a Bundle) -> Option<Self> {
        let clock = Clock::new(&bundle.figure.program, &bundle.starts).ok()?;
        let (easel, viewer) = (Easel::new(bundle)?, Viewer::new(&bundle.views));
        let surface = Surface { corners: bundle.corners, ..Surface::default() };
        let brief =
            Brief { outlook: viewer.outlook(), hot: Vec::new(), surface, is_dear: false, wants_shadings: false };
        let (viewed_step, shown, grip, reply) = Default::default();
        Some(Self { bundle, clock, easel, viewer, viewed_step, brief, shown, grip, reply })
    }

    /// `page/engine.js` names the kinds.
    pub fn request(&mut self, kind: u32, [a, b, c]: [f64; 3]) -> &Reply {
        self.reply.clear();
        match kind {
            0 => self.describe(),
            1 => {
                self.clock.advance(a);
                self.viewer.pass(a);
            }
            2 => self.jump(),
            3 => self.frame(a != 0.0, b == 0.0),
            4 => self.give(a as usize, b),
            5 => self.restart(a != 0.0),
            6 => self.clock.touring = false,
            7 => self.values(),
            8 => self.pick(DVec2::new(a, b)),
            9 => self.grab(a as usize, DVec2::new(b, c)),
            10 => self.highlight(a, b, c),
            11 => self.drag(DVec2::new(a, b)),
            12 => self.hold(a as usize, b),
            13 => self.clock.arrive(),
            14 => self.commission(),
            15 => self.easel.forget(),
            16 => (self.brief.surface.pixels, self.brief.surface.line) = (DVec2::new(a, b), c),
            17 => self.set_conditions(a as u32),
            18 => self.viewer.pass(a),
            19 => self.look(a, b, c),
            20 => self.viewer.drag(a, &mut self.easel.painter),
            21 => self.viewer.settle(a, &mut self.easel.painter, || pose_now(self.bundle, &mut self.clock)),
            22 => self.aim(self.bundle.views.home().0.clone(), GLIDE_SECONDS),
            _ => self.skip(a as isize, b != 0.0),
        }
        self.follow_tour();
        &self.reply
    }

    /// A bit each, in the order of `Engine.setConditions`.
    fn set_conditions(&mut self, bits: u32) {
        let Brief { surface: Surface { is_dark, has_shaded_effects, .. }, is_dear, wants_shadings, .. } =
            &mut self.brief;
        let conditions = [is_dark, has_shaded_effects, wants_shadings, is_dear, &mut self.viewer.is_calm];
        (0..).zip(conditions).for_each(|(bit, holds)| *holds = bits >> bit & 1 == 1);
    }

    fn restart(&mut self, touring: bool) {
        self.clock.restart(touring);
        self.viewed_step = None;
        if !self.clock.touring {
            self.aim(self.bundle.views.home().0.clone(), 0.0);
        }
    }

    fn aim(&mut self, view: cutaway_model::View, seconds: f64) {
        self.viewer.aim(view, seconds, &mut self.easel.painter, || pose_now(self.bundle, &mut self.clock));
    }

    /// A step of the tour glides to its view as it begins.
    fn follow_tour(&mut self) {
        let (step, tour) = (self.clock.tour_step(), &self.figure().program.tour);
        if let Some(step) = step.filter(|step| self.viewed_step != Some(*step) && *step < tour.len()) {
            let [elapsed, seconds] = self.clock.step_times(step);
            self.aim(self.bundle.views.home().0.changed(&tour[step].view), seconds);
            self.viewer.pass(elapsed);
        }
        self.viewed_step = step;
    }

    /// Goes on or back by some steps of the tour, or starts it.
    fn skip(&mut self, steps: isize, to_its_end: bool) {
        let count = self.figure().program.tour.len().max(1) as isize;
        let step = self.clock.tour_step().map_or(steps.min(0), |step| step as isize + steps);
        self.clock.seek(step.rem_euclid(count) as usize, to_its_end);
    }

    /// Glides to a view. What is not a number stays as it is.
    fn look(&mut self, turn: f64, tilt: f64, explode: f64) {
        let [turn, tilt, explode] = [turn, tilt, explode].map(|given| Some(given).filter(|given| given.is_finite()));
        let change = ViewChange { turn, tilt, explode, focus: self.viewer.next_focus.take(), labels: None };
        self.aim(cutaway_model::View { labels: None, ..self.viewer.view.changed(&change) }, GLIDE_SECONDS);
    }

    /// Makes what has this name the focus of the next view, and says whether there is such a thing. No name is none.
    pub fn focus_on(&mut self, name: &str) -> &Reply {
        let mut named = self.bundle.views.named.iter().filter_map(|(view, _)| view.focus.as_ref());
        let parts = || Focus { name: name.into(), parts: self.figure().parts_named(name), anchor: None, span: None };
        let focus = named.find(|focus| focus.name == name).cloned().unwrap_or_else(parts);
        let is_known = name.is_empty() || !focus.parts.is_empty();
        self.viewer.next_focus = is_known.then(|| Some(focus).filter(|_| !name.is_empty()));
        self.reply.clear();
        self.reply.flag(is_known)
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
        let mut drawn = Ok(());
        if with_picture {
            (self.brief.outlook, self.shown) = (self.viewer.outlook(), Some(state.clone()));
            drawn = self.easel.draw(&state, &self.brief, moving, &mut self.reply);
        }
        if let Err(fault) = drawn.and_then(|()| self.say(&state)) {
            self.clock.fault.get_or_insert(fault);
        }
        let (inputs, reply) = (self.inputs(&state), &mut self.reply);
        let view = &self.viewer.view;
        reply.key("view").open('{').key("turn").number(view.turn).key("tilt").number(view.tilt);
        reply.key("explode").number(view.explode).key("focus");
        match &view.focus {
            Some(focus) => reply.string(&focus.name),
            None => reply.null(),
        };
        reply.close('}').key("gliding").flag(self.viewer.is_gliding());
        reply.key("inputs").value(&Value::list(inputs.clone())).key("settings").open('[');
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

    /// All that another player of this figure needs to paint it as it is now.
    fn commission(&mut self) {
        let state = self.clock.now();
        self.brief.outlook = self.viewer.outlook();
        self.reply.bytes = postcard::to_allocvec(&(&state, &self.brief)).unwrap_or_default();
        self.shown = Some(state);
    }

    /// Answers with what is drawn of a frame, for another player's commission. It has no `outlook` if that fails.
    pub fn fulfil(&mut self, commission: &[u8]) -> &Reply {
        self.reply.clear();
        self.reply.open('{');
        if let Ok((state, brief)) = postcard::from_bytes::<(State, Brief)>(commission) {
            // The other player meets the same fault when it draws for itself.
            let _ = self.easel.draw(&state, &brief, true, &mut self.reply);
        }
        self.reply.close('}')
    }

    /// The pose on show, and the part and the point of the world that are seen at `point`.
    fn seen_at(&mut self, point: DVec2) -> Option<(Pose, (Key, DVec3))> {
        let pose = self.easel.staged(self.shown.as_ref()?, &self.brief.outlook.lens).ok()?;
        let painter = &mut self.easel.painter;
        let is_in_window = painter.window.is_none_or(|[min, max]| point.clamp(min, max) == point);
        painter.part_at(&pose, point).filter(|_| is_in_window).map(|hit| (pose, hit))
    }

    /// The label, the input and the copy of the part at `point`; -1 for each that it has not.
    fn pick(&mut self, point: DVec2) {
        let (part, figure) = (self.seen_at(point).map_or(u32::MAX, |(_, (key, _))| key.part), self.figure());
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
        self.brief.hot = labelled.into_iter().chain(handle).flatten().copied().collect();
    }

    /// Says whether the slider moves what is at `point`, so that `drag` can follow it.
    fn grab(&mut self, input: usize, point: DVec2) {
        let (seen, lens) = (self.seen_at(point), self.brief.outlook.lens.clone());
        self.grip =
            seen.and_then(|(pose, hit)| Grip::take(self.bundle, &self.clock.machine, (&pose, lens), input, hit));
        self.reply.flag(self.grip.is_some());
    }

    fn drag(&mut self, goal: DVec2) {
        if let Some(grip) = &mut self.grip {
            self.reply.value(&Value::Number(grip.drag(&self.clock.machine, goal)));
        }
    }
}

fn pose_now(bundle: &Bundle, clock: &mut Clock) -> Option<Pose> {
    bundle.figure.pose(&clock.now()).ok()
}
