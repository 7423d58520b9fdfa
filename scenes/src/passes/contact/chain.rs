//! The joints between two bodies, as the few coordinates that set one against the other.

use super::listing::ListedPair;
use crate::Diagnostic;
use cutaway_core::{Bounds, angle};
use cutaway_kit::proximity::{Core, Way};
use cutaway_model::{Course, Expr, Joint, MOST_COORDINATES, Motion, Rig, Window};
use glam::{DAffine3, DVec3};
use std::ops::Mul;

/// A window reaches this far past a joint's range.
const MARGIN: f64 = 0.5;
/// No slide goes farther than this against another.
const FARTHEST: f64 = 2e4;

/// Joints on one axis, which count as one.
pub struct Axis {
    /// It stands for them all.
    pub joint: Joint,
    /// The joints of the rig that add up to it, each with its sign.
    pub members: Vec<(u32, f64)>,
    range: Option<[f64; 2]>,
}

pub enum Step {
    Fixed(DAffine3),
    Axis(Axis),
    /// An item's way along its course.
    Course(Course),
}

/// What takes the second body to the first one's frame.
pub struct Chain {
    pub steps: Vec<Step>,
}

/// One of the steps that move.
#[derive(Clone, Copy)]
pub struct TableAxis {
    pub step: usize,
    pub window: Window,
    /// The most that a point of contact moves when it changes by 1.
    pub scale: f64,
}

impl Step {
    fn absorb(&mut self, index: u32, joint: &Joint, sign: f64) -> bool {
        if let Self::Axis(axis) = self { axis.absorb(index, joint, sign) } else { false }
    }

    fn transform(&self, value: f64) -> DAffine3 {
        match self {
            Self::Fixed(transform) => *transform,
            Self::Axis(axis) => axis.joint.transform(value),
            Self::Course(course) => DAffine3::from_translation(course.at(value).1),
        }
    }
}

impl Axis {
    /// Takes in a joint of the same kind on the same line.
    fn absorb(&mut self, index: u32, joint: &Joint, sign: f64) -> bool {
        let is_on_line = match (self.joint.pivot(), joint.pivot()) {
            (Some(own), Some(other)) => (own - other).cross(joint.axis).length() < 1e-6,
            (own, other) => own == other,
        };
        if !is_on_line || self.joint.axis.cross(joint.axis).length() > 1e-9 {
            return false;
        }
        let sign = sign * self.joint.axis.dot(joint.axis).signum();
        let signed = joint.range.map(|[low, high]| if sign > 0.0 { [low, high] } else { [-high, -low] });
        self.range = self.range.zip(signed).map(|(own, other)| [own[0] + other[0], own[1] + other[1]]);
        self.members.push((index, sign));
        true
    }

    pub fn way(&self) -> Way {
        if self.joint.pivot().is_some() { Way::Turn } else { Way::Slide }
    }

    /// Takes its line to the z axis.
    pub fn to_z(&self) -> DAffine3 {
        let turn = angle::swing(DVec3::Z, self.joint.axis);
        DAffine3::from_mat3_translation(turn, self.joint.pivot().unwrap_or_default()).inverse()
    }
}

impl Chain {
    /// `is_round` says whether a turn leaves the first or the second body as it is.
    pub fn between(
        pair: &ListedPair,
        rig: &Rig,
        course: Option<&Course>,
        is_round: impl Fn(usize, &Joint) -> bool,
    ) -> Result<Self, Diagnostic> {
        let mut route = rig.route(pair.bodies[0].joint, pair.bodies[1].joint);
        let joint = |(index, _): &(u32, f64)| &rig.joints[*index as usize];
        route.drain(..route.iter().take_while(|passed| is_round(0, joint(passed))).count());
        while course.is_none() && route.pop_if(|passed| is_round(1, joint(passed))).is_some() {}

        let mut steps = Vec::new();
        for passed @ (index, sign) in route {
            let joint = joint(&passed);
            if let Some(Expr::Const(value)) = joint.formula().map(|by| &by.expr) {
                steps.push(Step::Fixed(joint.transform(sign * value.number().unwrap_or(0.0))));
            } else if !steps.last_mut().is_some_and(|last| last.absorb(index, joint, sign)) {
                let mut axis = Axis { joint: joint.clone(), members: Vec::new(), range: Some([0.0; 2]) };
                axis.absorb(index, joint, sign);
                steps.push(Step::Axis(axis));
            }
        }
        if !steps.iter().any(|step| matches!(step, Step::Axis(_))) {
            // A table needs a column, even where nothing but an item moves.
            let (at, owner) = (pair.at, String::new());
            let motion = Motion::Slide { by: cutaway_model::Formula::constant(0.0, at) };
            let joint = Joint { parent: None, motion, axis: DVec3::Z, range: None, owner, at };
            steps.push(Step::Axis(Axis { joint, members: Vec::new(), range: Some([0.0; 2]) }));
        }
        steps.extend(course.cloned().map(Step::Course));

        let count = steps.iter().filter(|step| !matches!(step, Step::Fixed(_))).count();
        if count > MOST_COORDINATES {
            let [first, second] = pair.bodies.each_ref().map(|body| &body.name);
            let message = format!("`{first}` and `{second}` have {count} joints between them, past the limit of 3");
            return Err(Diagnostic::new(
                pair.at,
                message,
                "joints on one axis count as one; mount both on the same part",
            ));
        }
        Ok(Self { steps })
    }

    /// All of it that a table depends on.
    pub fn numbers(&self, gives_way: impl Fn(u32) -> bool) -> Vec<f64> {
        let of_step = |step: &Step| match step {
            Step::Fixed(transform) => [&[0.0][..], &transform.to_cols_array()].concat(),
            Step::Axis(Axis { joint, members, range }) => {
                let gives_way = members.iter().any(|(joint, _)| gives_way(*joint));
                let flags = [joint.pivot().is_some(), gives_way, range.is_some()].map(f64::from);
                let line = [joint.axis, joint.pivot().unwrap_or_default()].map(|vector| vector.to_array());
                [&[1.0][..], &flags, line.as_flattened(), &range.unwrap_or_default()].concat()
            }
            Step::Course(course) => {
                [2.0].into_iter().chain(course.points.iter().flat_map(|(at, _)| at.to_array())).collect()
            }
        };
        self.steps.iter().flat_map(of_step).collect()
    }

    pub fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.steps.iter().filter_map(|step| if let Step::Axis(axis) = step { Some(axis) } else { None })
    }

    /// The frames of the two bodies just before and just after one step, with each step at its value.
    pub fn around(&self, step: usize, values: &[f64]) -> [DAffine3; 2] {
        let product = |steps: std::ops::Range<usize>| {
            steps.map(|step| self.steps[step].transform(values[step])).fold(DAffine3::IDENTITY, Mul::mul)
        };
        [product(0..step).inverse(), product(step + 1..self.steps.len())]
    }

    /// An item's way first, and last, as the column, the shortest with a joint that `gives_way`.
    pub fn coordinates(&self, cores: [&Core; 2], gives_way: impl Fn(u32) -> bool) -> Vec<TableAxis> {
        let moving = (0..self.steps.len()).filter(|step| !matches!(self.steps[*step], Step::Fixed(_)));
        let mut coordinates =
            Vec::from_iter(moving.map(|step| TableAxis { step, window: self.window(step, cores), scale: 1.0 }));
        for index in 0..coordinates.len() {
            let scale = self.scale(coordinates[index].step, &coordinates, cores);
            let TableAxis { window, .. } = coordinates[index];
            let margin = if window.wraps { 0.0 } else { MARGIN / scale };
            let window = Window { low: window.low - margin, high: window.high + margin, ..window };
            coordinates[index] = TableAxis { window, scale, ..coordinates[index] };
        }
        let length = |own: &TableAxis| match self.steps[own.step] {
            Step::Course(_) => f64::MAX,
            _ => (own.window.high - own.window.low) * own.scale,
        };
        let gives = |own: &TableAxis| {
            self.axis(own.step).is_some_and(|axis| axis.members.iter().any(|(joint, _)| gives_way(*joint)))
        };
        coordinates.sort_by(|a, b| gives(a).cmp(&gives(b)).then(length(b).total_cmp(&length(a))));
        coordinates
    }

    fn window(&self, step: usize, cores: [&Core; 2]) -> Window {
        let [low, high] = match &self.steps[step] {
            Step::Course(course) => [0.0, course.length()],
            Step::Axis(own) if own.way() == Way::Turn => match own.range.filter(|[low, high]| high - low < 300.0) {
                Some(range) => range,
                None => return Window { low: -180.0, high: 180.0, wraps: true },
            },
            Step::Axis(own) => {
                let ([low, high], reach) =
                    (own.range.unwrap_or([-FARTHEST, FARTHEST]), self.reach_of_slide(own, cores));
                [low.max(-reach).min(high), high.min(reach).max(low)]
            }
            Step::Fixed(_) => [0.0; 2],
        };
        Window { low, high, wraps: false }
    }

    /// How far a slide can go before the bodies are sure to be apart, whatever the other steps do.
    fn reach_of_slide(&self, slide: &Axis, cores: [&Core; 2]) -> f64 {
        let origin = cores[0].bounds.center();
        let far = |bounds: Bounds| bounds.center().distance(origin) + bounds.size().length() / 2.0;
        let (mut reach, mut skew) = (far(cores[0].bounds) + far(cores[1].bounds), 1.0_f64);
        for step in &self.steps {
            reach += match step {
                Step::Fixed(transform) => transform.transform_point3(origin).distance(origin),
                Step::Course(course) => course.points.iter().map(|(point, _)| point.length()).fold(0.0, f64::max),
                Step::Axis(own) if std::ptr::eq(own, slide) => 0.0,
                Step::Axis(own) => match (own.joint.pivot(), own.range) {
                    (Some(pivot), _) => 2.0 * pivot.distance(origin),
                    (None, Some([low, high])) => low.abs().max(high.abs()),
                    // Another slide without an end can undo most of this one.
                    (None, None) => {
                        let can_line_up = self.axes().count() > 2;
                        skew =
                            skew.min(if can_line_up { 0.0 } else { own.joint.axis.cross(slide.joint.axis).length() });
                        0.0
                    }
                },
            };
        }
        (reach / skew).min(FARTHEST)
    }

    /// A point of contact belongs to both bodies, so it is no farther from a turn's axis than either reaches.
    fn scale(&self, step: usize, coordinates: &[TableAxis], cores: [&Core; 2]) -> f64 {
        let Some((own, pivot)) = self.axis(step).and_then(|own| Some((own, own.joint.pivot()?))) else { return 1.0 };
        let radius = |point: DVec3| (point - pivot).cross(own.joint.axis).length();
        let reach = |side: usize| {
            let is_fixed = coordinates.iter().all(|other| other.step == step || (other.step < step) == (side == 1));
            let poses = if is_fixed { 1 } else { 48 };
            let frames = (0..poses).map(|pose| self.around(step, &self.some_pose(coordinates, pose))[side]);
            let points = if is_fixed { cores[side].points().collect() } else { cores[side].bounds.corners().to_vec() };
            frames
                .flat_map(|frame| points.iter().map(move |point| radius(frame.transform_point3(*point))))
                .fold(0.0, f64::max)
        };
        reach(0).min(reach(1)).max(1.0).to_radians()
    }

    pub fn axis(&self, step: usize) -> Option<&Axis> {
        if let Step::Axis(axis) = &self.steps[step] { Some(axis) } else { None }
    }

    /// The value of each step, in one of a series of poses that spread evenly and are in no way special.
    pub fn some_pose(&self, coordinates: &[TableAxis], number: u32) -> Vec<f64> {
        let mut values = vec![0.0; self.steps.len()];
        for (own, stride) in coordinates.iter().zip([0.819_172_513, 0.671_043_607, 0.549_700_478]) {
            values[own.step] =
                own.window.low + (own.window.high - own.window.low) * (f64::from(number + 1) * stride).fract();
        }
        values
    }
}
