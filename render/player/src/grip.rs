//! Which part works which input, and dragging a part along the way that its slider moves it.

use crate::Bundle;
use cutaway_model::{Control, Figure, Geometry, Input, Key, Machine, Pose, Value};
use cutaway_paint::Lens;
use glam::{DVec2, DVec3};

/// A part that moves less than this over its slider's range cannot be dragged along its way.
const LEAST_TRAVEL: f64 = 12.0;
/// The way is followed in straight legs no longer than this, and by this many in one move of the pointer.
const LONGEST_LEG: f64 = 12.0;
const MOST_LEGS: u32 = 240;

/// Each input that `part` works, with the copy. A part that is no input's own works those of the nearest that it rides.
pub fn handles_of(figure: &Figure, part: u32) -> Vec<(usize, usize)> {
    let matching = |is_handle: &dyn Fn(&Input, &[u32]) -> bool| {
        let inputs = figure.program.inputs.iter().enumerate();
        let copy = |input: &Input| input.handles.iter().position(|parts| is_handle(input, parts));
        Vec::from_iter(inputs.filter_map(|(index, input)| Some((index, copy(input)?))))
    };
    let own = matching(&|_, parts| parts.contains(&part));
    let innermost = figure.parts.get(part as usize).and_then(|part| part.joint);
    let joints = std::iter::successors(innermost, |joint| figure.rig.joints[*joint as usize].parent);
    let ridden = joints.map(|joint| matching(&|input, parts| is_moved_by(figure, input, parts, joint)));
    std::iter::once(own).chain(ridden).find(|handles| !handles.is_empty()).unwrap_or_default()
}

/// All that is fixed to a slider's part drags it. A button that only rides a carriage is not pressed by the carriage.
fn is_moved_by(figure: &Figure, input: &Input, parts: &[u32], joint: u32) -> bool {
    let owner = &figure.rig.joints[joint as usize].owner;
    let is_owned =
        |id: &str| id.strip_prefix(owner.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let is_own_joint =
        || figure.parts.iter().zip(0..).all(|(part, index)| !is_owned(&part.id) || parts.contains(&index));
    parts.iter().any(|part| figure.parts[*part as usize].joint == Some(joint))
        && (matches!(input.control, Control::Slider { .. }) || is_own_joint())
}

/// A point of a part, held by the pointer.
pub struct Grip<'a> {
    bundle: &'a Bundle,
    input: usize,
    ends: [f64; 2],
    key: Key,
    /// In the part's own frame.
    point: DVec3,
    lens: Lens,
    /// Of the slider, between its steps too.
    value: f64,
}

impl<'a> Grip<'a> {
    /// Takes hold of a `point` of the world on the part with this `key` in `pose`, if the slider moves that.
    pub fn take(
        bundle: &'a Bundle,
        machine: &Machine,
        (pose, lens): (&Pose, Lens),
        input: usize,
        (key, point): (Key, DVec3),
    ) -> Option<Self> {
        let slider = bundle.figure.program.inputs.get(input)?;
        let Control::Slider { low, high, .. } = slider.control else { return None };
        let Geometry::Rigid { .. } = bundle.figure.parts[key.part as usize].geometry else { return None };
        let point = pose.parts[pose.index_of(key)?].frame.inverse().transform_point3(point);
        let value = machine.state.variables[slider.variable as usize].number().ok()?;
        let grip = Self { bundle, input, ends: [low, high], key, point, lens, value };

        // Uneven shares, since even ones may all be whole turns apart.
        let shares = (0..16).map(|index| (f64::from(index) * 0.618_034).fract()).chain([1.0]);
        let mut places = shares.filter_map(|share| grip.place(machine, low + (high - low) * share));
        let first = places.next()?;
        places.any(|place| place.distance(first) > LEAST_TRAVEL).then_some(grip)
    }

    /// The slider's value that brings the point nearest to `goal`, going on from where it is.
    pub fn drag(&mut self, machine: &Machine, goal: DVec2) -> f64 {
        if let Some(start) = self.place(machine, self.value) {
            let [down, up] = [-1.0, 1.0].map(|direction| self.approach(machine, start, goal, direction));
            self.value = if down.0 < up.0 { down.1 } else { up.1 };
        }
        self.value
    }

    /// Goes one way for as long as that brings it nearer. Returns the distance that is left, and the value there.
    fn approach(&self, machine: &Machine, start: DVec2, goal: DVec2, direction: f64) -> (f64, f64) {
        let [low, high] = self.ends;
        let (finest, coarsest) = ((high - low) / 1e6, (high - low) / 32.0);
        let (mut value, mut here, mut stride) = (self.value, start, (high - low) / 4096.0);
        let mut best = (start.distance(goal), value);
        for _ in 0..MOST_LEGS {
            let next = (value + direction * stride).max(low).min(high);
            let found = self.place(machine, next);
            let length = found.map_or(f64::MAX, |there| there.distance(here));
            if length > LONGEST_LEG && stride > finest {
                stride /= 4.0;
                continue;
            }
            let Some(there) = found.filter(|_| next != value) else { break };
            // Where the part dwells, the way goes on beyond.
            if length > 1e-6 {
                let share = ((goal - here).dot(there - here) / (length * length)).clamp(0.0, 1.0);
                // Nothing lies within a jump.
                let share = if length > LONGEST_LEG { f64::from(u8::from(share > 0.5)) } else { share };
                let distance = here.lerp(there, share).distance(goal);
                if distance < best.0 - 1e-9 {
                    best = (distance, value + (next - value) * share);
                }
                if share < 1.0 {
                    break;
                }
            }
            if length < LONGEST_LEG / 2.5 {
                stride = (2.0 * stride).min(coarsest);
            }
            (value, here) = (next, there);
        }
        best
    }

    /// Where the point is drawn with the slider at `value`.
    fn place(&self, machine: &Machine, value: f64) -> Option<DVec2> {
        let Bundle { figure, views, .. } = self.bundle;
        let mut pose = figure.pose(&machine.preview(self.input, Value::Number(value)).ok()?).ok()?;
        self.lens.stage(figure, &views.explosion, &mut pose);
        Some(self.lens.project(pose.parts[pose.index_of(self.key)?].frame.transform_point3(self.point)))
    }
}
