//! The poses that a figure is seen in, for framing it and for checking its picture.

use super::Rect;
use super::callouts::{self, LabelStyle};
use crate::text::{Fonts, TextStyle};
use cutaway_core::{Bounds, Camera, Detail, Stretch};
use cutaway_model::{
    Annotation, Control, Evaluator, Event, Fault, Geometry, Machine, Pose, Program, State, Value, Words, schedule,
};
use cutaway_scenes::{Scene, Script};
use glam::{DMat3, DVec2, DVec3};
use rayon::prelude::*;

/// The tour is looked at this often, in steps.
const GLANCE: u64 = 10;
/// Labels are fitted to at most this many of the tour's stops.
const MOST_STOPS: usize = 4;

/// What a card must find room for.
pub struct Content<'a> {
    pub scene: &'a Scene,
    pub fonts: &'a Fonts,
    /// The state that is to be drawn, and others that the tour stops in.
    pub state: &'a State,
    pub stops: Vec<State>,
    pub all_stops: Vec<State>,
    /// All that the object covers, at one pixel a unit.
    pub reach: Rect,
    /// All that each label is seen to say, and each readout.
    pub said: Vec<Vec<Words>>,
    pub readings: Vec<Vec<Words>>,
    pub captions: Vec<String>,
}

impl<'a> Content<'a> {
    pub fn survey(scene: &'a Scene, fonts: &'a Fonts, camera: &Camera, state: &'a State) -> Result<Self, Fault> {
        let (figure, program) = (&scene.figure, &scene.figure.program);
        let pose = figure.pose(state)?;
        let (all_stops, swept) = rayon::join(|| tour_stops(program), || swept(scene, camera, &pose));
        let stops = Vec::from_iter(all_stops.iter().take(MOST_STOPS).filter(|stop| *stop != state).cloned());

        let reach = reach(scene, camera, &pose).union(swept);
        let is_empty = !reach.size().cmpgt(DVec2::ZERO).all();
        let reach = if is_empty { Rect::new(0.0, 0.0, 1.0, 1.0) } else { reach };

        let said = figure.labels.iter().map(|label| sayings(program, &label.words, state, &stops));
        let readings = figure.readouts.iter().map(|readout| sayings(program, &readout.words, state, &all_stops));
        let (said, readings) = (said.collect::<Result<_, _>>()?, readings.map(Result::unwrap_or_default).collect());
        let steps = program.tour.iter().zip(&all_stops);
        let captions = steps.filter_map(|(step, stop)| Evaluator::new(program, stop).text(&step.say).ok()).collect();
        Ok(Self { scene, fonts, state, stops, all_stops, reach, said, readings, captions })
    }

    /// The room of each label that is no tag.
    pub fn label_sizes(&self, style: LabelStyle) -> Vec<DVec2> {
        let labels = self.scene.figure.labels.iter().zip(&self.said).filter(|(label, _)| !label.tag);
        labels.map(|(_, said)| callouts::room_for(self.fonts, said, false, style)).collect()
    }

    pub fn tag_count(&self) -> usize {
        self.scene.figure.labels.iter().filter(|label| label.tag).count()
    }

    /// The height of the longest caption, in lines this wide.
    pub fn caption_height(&self, width: f64) -> f64 {
        let lines = self.captions.iter().map(|caption| self.fonts.wrap(caption, TextStyle::HINT, width).len());
        lines.max().map_or(0.0, |lines| lines as f64 * TextStyle::HINT.leading() + 16.0)
    }
}

/// What `words` say in `state`, and whatever else they say in `others`.
fn sayings(program: &Program, words: &Annotation, state: &State, others: &[State]) -> Result<Vec<Words>, Fault> {
    let mut said = vec![words.say(&mut Evaluator::new(program, state))?];
    for other in others {
        said.extend(words.say(&mut Evaluator::new(program, other)).ok().filter(|found| !said.contains(found)));
    }
    Ok(said)
}

/// Measures only the parts that have moved since the last pose.
struct Watcher<'a> {
    scene: &'a Scene,
    camera: &'a Camera,
    reach: Rect,
    last: Pose,
}

impl Watcher<'_> {
    fn watch(&mut self, state: &State) {
        let Ok(pose) = self.scene.figure.pose(state) else { return };
        let moved = pose
            .parts
            .iter()
            .enumerate()
            .filter(|(index, posed)| posed.shown && self.last.parts.get(*index) != Some(posed));
        self.reach =
            moved.fold(self.reach, |reach, (_, posed)| reach.union(covered_by(self.scene, self.camera, posed)));
        self.last = pose;
    }
}

/// All that the object is seen to cover as it is worked, at one pixel a unit, but for what stands as in `measured`.
fn swept(scene: &Scene, camera: &Camera, measured: &Pose) -> Rect {
    let program = &scene.figure.program;
    let watch = |script: Script| {
        let mut watcher = Watcher { scene, camera, reach: Rect::EMPTY, last: measured.clone() };
        play(program, script, &mut |state| {
            if state.step % GLANCE == 0 {
                watcher.watch(state)
            }
        });
        watcher.reach
    };
    glances(program).into_par_iter().map(watch).reduce(|| Rect::EMPTY, Rect::union)
}

/// All that the object covers in one pose, at one pixel a unit.
fn reach(scene: &Scene, camera: &Camera, pose: &Pose) -> Rect {
    pose.shown().fold(Rect::EMPTY, |reach, posed| reach.union(covered_by(scene, camera, posed)))
}

/// The box round one part, whether or not others hide it, at one pixel a unit.
pub fn covered_by(scene: &Scene, camera: &Camera, posed: &cutaway_model::Posed) -> Rect {
    let view: DMat3 = camera.view(1.0);
    let covered = |points: &mut dyn Iterator<Item = DVec3>| {
        let bounds = Bounds::of(points.map(|point| view * point));
        Rect { min: bounds.min.truncate(), max: bounds.max.truncate() }
    };
    match &scene.figure.parts[posed.key.part as usize].geometry {
        Geometry::Rigid { form, .. } => {
            covered(&mut scene.meshes[*form as usize].points.iter().map(|point| posed.frame.transform_point3(*point)))
        }
        Geometry::Flexible { link, .. } => {
            covered(&mut link.mesh(&posed.points, Stretch::Whole, Detail::plain(1.0)).points.into_iter())
        }
    }
}

/// The state at the end of each step of the tour, as far as it runs.
fn tour_stops(program: &Program) -> Vec<State> {
    let (events, ends) = schedule(&program.tour);
    let script = Script { events, end: ends.last().map_or(0.0, |end| *end as f64), ..Script::default() };
    let mut stops = Vec::new();
    play(program, script, &mut |state| stops.extend(ends.binary_search(&state.step).ok().map(|_| state.clone())));
    stops
}

fn play(program: &Program, script: Script, visit: &mut impl FnMut(&State)) {
    let Ok(mut machine) = Machine::start(program, &script.starts) else { return };
    visit(&machine.state);
    while (machine.state.step as f64) < script.end && machine.step(&script.due(machine.state.step + 1)).is_ok() {
        visit(&machine.state);
    }
}

/// Runs all through the tour, as time passes, and with each input across its range.
fn glances(program: &Program) -> Vec<Script> {
    let (events, ends) = schedule(&program.tour);
    let mut scripts = vec![Script {
        events,
        end: ends.last().map_or(0.0, |end| *end as f64).clamp(480.0, 7200.0),
        ..Script::default()
    }];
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
