use crate::Bundle;
use crate::clock::Clock;
use crate::json::Reply;
use crate::screen::Screen;
use cutaway_core::Mesh;
use cutaway_model::{Control, Evaluator, Event, Fault, Figure, Geometry, Key, Pose, State, Subject, Value};
use cutaway_paint::{Painter, Picture};
use glam::{DVec2, DVec3};

/// A drag is matched against this many places of the slider.
const TRACK_STEPS: u32 = 96;

pub struct Player<'a> {
    bundle: &'a Bundle,
    clock: Clock<'a>,
    painter: Painter<'a>,
    screen: Screen,
    /// What was last painted.
    shown: Option<(Pose, Picture)>,
    /// Where each label's leader last ended.
    dots: Vec<DVec2>,
    reply: Reply,
}

impl<'a> Player<'a> {
    /// `None` if a mesh is spoilt or the model cannot start, neither of which a built figure allows.
    pub fn new(bundle: &'a Bundle) -> Option<Self> {
        let meshes: Vec<Mesh> = bundle.meshes.iter().map(|mesh| mesh.unpacked()).collect::<Option<_>>()?;
        let clock = Clock::new(&bundle.figure.program, &bundle.starts).ok()?;
        let painter = Painter::new(&bundle.figure, &meshes, bundle.camera, bundle.scale);
        let screen = Screen::new(&bundle.figure);
        let dots = bundle.leaders.iter().map(|[dot, _]| *dot).collect();
        Some(Self { bundle, clock, painter, screen, dots, shown: None, reply: Reply::default() })
    }

    /// Answers with JSON, and the numbers that it refers to. `page/engine.js` names the kinds.
    pub fn request(&mut self, kind: u32, [a, b, c]: [f64; 3]) -> (&str, &[f64]) {
        self.reply.text.clear();
        self.reply.numbers.clear();
        match kind {
            0 => self.describe(),
            1 => self.clock.advance(a),
            2 => self.clock.settle(a),
            3 => self.frame(a != 0.0),
            4 => self.give(a as usize, b),
            5 => self.clock.restart(a != 0.0),
            6 => self.clock.touring = false,
            7 => self.values(),
            8 => self.pick(DVec2::new(a, b)),
            9 => self.track(a as usize, DVec2::new(b, c)),
            _ => self.highlight(a, b, c),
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

    /// Gives an input a number: its value, the index of its option, or the copy that is pressed.
    fn give(&mut self, index: usize, number: f64) {
        let Some(input) = self.figure().program.inputs.get(index) else { return };
        let value = match &input.control {
            Control::Choice(options) => options.get(number as usize).cloned(),
            _ => input.accept(&Value::Number(number)),
        };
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
    fn frame(&mut self, moving: bool) {
        let state = self.clock.now();
        self.reply.open('{');
        if let Err(fault) = self.draw(&state, moving) {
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

    fn draw(&mut self, state: &State, moving: bool) -> Result<(), Fault> {
        let figure = self.figure();
        let (pose, mut run) = (figure.pose(state)?, Evaluator::new(&figure.program, state));
        let caption = self
            .clock
            .tour_step()
            .and_then(|step| figure.program.tour.get(step))
            .map_or(Ok(String::new()), |step| run.text(&step.say))?;
        let readouts =
            figure.readouts.iter().map(|readout| readout.words.say(&mut run)).collect::<Result<Vec<_>, _>>()?;
        let picture = match self.shown.take() {
            Some((before, picture)) if before == pose && figure.lines.is_empty() => picture,
            _ => self.painter.paint(state, &pose)?,
        };
        let mut labels = Vec::new();
        for ((label, [dot, end]), last) in figure.labels.iter().zip(&self.bundle.leaders).zip(&mut self.dots) {
            let words =
                figure.is_present(&label.subject, &pose, &mut run)?.then(|| label.words.say(&mut run)).transpose()?;
            labels.push(words.map(|words| {
                // In motion a dot that cannot be at home stays where it is while it can, which spares a search.
                let kept =
                    [*dot, *last].into_iter().filter(|_| moving).find_map(|at| picture.spot_at(&label.subject, at));
                let spot = kept.or_else(|| picture.spot_near(&label.subject, *dot));
                *last = spot.map_or(*dot, |spot| spot.at);
                (label, words, spot, *end)
            }));
        }
        let (shadings, reply) = (picture.shadings(figure, &pose, &mut run)?, &mut self.reply);
        self.screen.update(figure, &pose, &picture, moving, reply);
        reply.key("effects").open('[');
        for shading in shadings {
            let [min, max] = shading.clip.bounds();
            reply.open('[').string(&cutaway_paint::Path::straight(&shading.clip.0, true, 0.1).data());
            for numbers in [&[min.x, min.y, max.x, max.y][..], &shading.numbers] {
                numbers.iter().copied().fold(reply.open('['), Reply::number).close(']');
            }
            reply.close(']');
        }
        reply.close(']');
        reply.key("caption").string(&caption).key("readouts").open('[');
        readouts.iter().fold(&mut *reply, |reply, words| {
            reply.open('[').string(&words.text).string(&words.note).string(&words.tone).close(']')
        });
        reply.close(']').key("labels").open('[');
        for label in labels {
            let Some((label, words, spot, end)) = label else {
                reply.null();
                continue;
            };
            reply.open('[').string(&words.text).string(&words.note).string(figure.tone(
                label,
                &words.tone,
                spot.and_then(|spot| spot.material),
            ));
            let corners = spot.into_iter().flat_map(|spot| cutaway_paint::leader(spot.at, end));
            corners
                .fold(reply.open('['), |reply, corner| reply.number(corner.x).number(corner.y))
                .close(']')
                .close(']');
        }
        reply.close(']');
        self.shown = Some((pose, picture));
        Ok(())
    }

    fn key_at(&self, point: DVec2) -> Option<Key> {
        Some(self.shown.as_ref()?.1.layer_at(point)?.key)
    }

    /// The label, the input and the copy of the part at `point`; -1 for each that it has not.
    fn pick(&mut self, point: DVec2) {
        let (figure, part) = (self.figure(), self.key_at(point).map_or(u32::MAX, |key| key.part));
        let label = figure
            .labels
            .iter()
            .position(|label| matches!(&label.subject, Subject::Parts(parts) if parts.contains(&part)));
        self.reply.open('{').key("label").number(label.map_or(-1.0, |label| label as f64)).key("handles").open('[');
        for (index, input) in figure.program.inputs.iter().enumerate() {
            if let Some(copy) = input.handles.iter().position(|parts| parts.contains(&part)) {
                self.reply.open('[').number(index as f64).number(copy as f64).close(']');
            }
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
        self.screen.hot = labelled.into_iter().chain(handle).flatten().copied().collect();
    }

    /// Where the grabbed point goes as a slider runs from one end to the other: x, y for each place.
    fn track(&mut self, input: usize, grabbed: DVec2) {
        let figure = self.figure();
        let found = || {
            let Control::Slider { low, high, .. } = figure.program.inputs.get(input)?.control else { return None };
            let (pose, picture) = self.shown.as_ref()?;
            let key = self.key_at(grabbed)?;
            let posed = pose.parts.iter().find(|posed| posed.key == key)?;
            let Geometry::Rigid { .. } = figure.parts[key.part as usize].geometry else { return None };
            let view = picture.projection.view;
            let own: DVec3 = posed
                .frame
                .inverse()
                .transform_point3(view.inverse() * grabbed.extend(picture.layer_at(grabbed)?.depth_near(grabbed)));
            let place = |step: u32| {
                let value = Value::Number(low + (high - low) * f64::from(step) / f64::from(TRACK_STEPS));
                let pose = figure.pose(&self.clock.machine.preview(input, value).ok()?).ok()?;
                Some((view * pose.parts.iter().find(|posed| posed.key == key)?.frame.transform_point3(own)).truncate())
            };
            (0..=TRACK_STEPS).map(place).collect::<Option<Vec<DVec2>>>()
        };
        let points = found().unwrap_or_default();
        points
            .iter()
            .fold(self.reply.open('['), |reply, point| reply.open('[').number(point.x).number(point.y).close(']'))
            .close(']');
    }
}
