//! The figure as the motion audit sees it: actors, the variables that move them, and their ranges.
//!
//! A variable is a joint, an item's way along one leg of its path, or whether a part is shown (0 or 1).

use super::trace::Trace;
use super::values::{Affine, Algebra, Ranges, Span, Spans, middle, width};
use crate::solid::{CORE, Cores};
use cutaway_core::{Bounds, Link, angle};
use cutaway_model::{Expr, Figure, Formula, Geometry, Joint, Key, Motion, Point, Rig};
use glam::{DAffine3, DVec3};
use std::collections::{BTreeMap, HashMap};

/// Paths that fork at random have no end of legs; the rest are only checked where they are drawn.
const MOST_LEGS: usize = 400;

/// A straight piece of a stream's path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub stream: usize,
    pub from: DVec3,
    pub to: DVec3,
}

/// A part, an item on one leg, or the ground.
pub struct Actor<'a> {
    /// The ground has none.
    pub key: Option<Key>,
    pub form: Option<usize>,
    /// Where its form stands as written.
    pub frame: DAffine3,
    pub joint: Option<u32>,
    pub link: Option<(&'a Link, Vec<Point>)>,
    /// The variable that says whether it is shown, if it is not always.
    pub flag: Option<usize>,
    pub leg: Option<Leg>,
    /// All the room that it can take.
    pub reach: Bounds,
    pub size: f64,
    /// The radius of its core, if it is a plain ball.
    pub ball: Option<f64>,
    /// Each condition for its being shown, as a number and the values at which it holds.
    conditions: Vec<(&'a Expr, Spans)>,
}

/// What is known of a variable.
pub struct Variable<'a> {
    pub values: Spans,
    pub affine: Affine<'a>,
    /// Variables of one group are in proportion, and rise together if their rates have one sign.
    pub group: usize,
}

pub struct Cast<'a> {
    pub cores: &'a Cores<'a>,
    pub algebra: Algebra<'a>,
    pub ranges: Ranges<'a>,
    /// The figure's joints, then one slide for each leg. Of joints that are alike, only the first is used.
    pub rig: Rig,
    /// For each of those joints, then for each flag.
    pub variables: Vec<Variable<'a>>,
    /// The ground, the parts, then the legs.
    pub actors: Vec<Actor<'a>>,
    /// For each stream whose legs are not all among the actors, its part and where its items may be.
    pub unlisted: Vec<(u32, Bounds)>,
}

pub const GROUND: usize = 0;

/// The parts that come and go, in the order of their flags.
pub fn flagged_parts(figure: &Figure) -> Vec<usize> {
    let may_vanish = |part: &cutaway_model::Part| {
        !part.show.is_empty()
            || part
                .joint
                .is_some_and(|joint| matches!(figure.rig.joints[joint as usize].motion, Motion::Stretch { .. }))
    };
    (0..figure.parts.len())
        .filter(|part| figure.parts[*part].stream.is_none() && may_vanish(&figure.parts[*part]))
        .collect()
}

/// The rig in which alike joints are one, and the joint that stands for each.
fn merged(rig: &Rig) -> (Rig, Vec<u32>) {
    let (mut rig, mut first, mut same) = (rig.clone(), HashMap::new(), Vec::<u32>::new());
    for (index, joint) in (0..).zip(&mut rig.joints) {
        joint.parent = joint.parent.map(|parent| same[parent as usize]);
        let tidy = |vector: DVec3| (vector * 1e8).round() + 0.0;
        let motion = match &mut joint.motion {
            Motion::Slide { by } => format!("{:?}", by.expr),
            Motion::Turn { about, by } => format!("{:?}{}", by.expr, tidy(about.reject_from_normalized(joint.axis))),
            Motion::Aim { target, .. } => {
                target.joint = target.joint.map(|joint| same[joint as usize]);
                index.to_string()
            }
            Motion::Stretch { .. } => index.to_string(),
        };
        same.push(*first.entry(format!("{:?}{}{motion}", joint.parent, tidy(joint.axis))).or_insert(index));
    }
    (rig, same)
}

impl<'a> Cast<'a> {
    pub fn new(cores: &'a Cores<'a>, traces: &[Trace]) -> Self {
        let (scene, figure) = (cores.scene, &cores.scene.figure);
        let algebra = Algebra::new(&figure.program);
        let (ranges, (rig, same)) = (Ranges::new(&figure.program, &algebra), merged(&figure.rig));
        let mut cast =
            Self { cores, algebra, ranges, rig, variables: Vec::new(), actors: Vec::new(), unlisted: Vec::new() };
        let mut groups = HashMap::new();
        for (index, joint) in figure.rig.joints.iter().enumerate() {
            let free = Affine { base: None, rate: 1.0, offset: 0.0 };
            let affine = joint.formula().map_or(free, |formula| cast.algebra.affine(&formula.expr));
            let values = joint.formula().map_or(Spans::between(-180.0, 180.0), |formula| cast.ranges.of(&formula.expr));
            // The model stops rather than show a joint outside its range, so a proof may count on it.
            let [low, high] = joint.limits();
            let group = affine.base.map_or(index, |base| *groups.entry(format!("{base:?}")).or_insert(index));
            cast.variables.push(Variable { values: values.within([low - 1e-6, high + 1e-6]), affine, group });
        }
        let legs = cast.legs(traces);
        for leg in &legs {
            let (at, axis) = (Default::default(), (leg.to - leg.from).normalize_or(DVec3::Z));
            let motion = Motion::Slide { by: Formula::constant(0.0, at) };
            cast.rig.joints.push(Joint { parent: None, motion, axis, range: None, owner: String::new(), at });
            cast.add_variable(Spans::between(0.0, leg.from.distance(leg.to)));
        }
        let flags: BTreeMap<usize, usize> = flagged_parts(figure)
            .into_iter()
            .map(|part| (part, cast.add_variable(Spans::points([0.0, 1.0]))))
            .collect();
        let ground = cores.ground.bounds();
        cast.actors.push(Actor {
            key: None,
            form: None,
            frame: DAffine3::IDENTITY,
            joint: None,
            link: None,
            flag: None,
            leg: None,
            reach: ground,
            size: f64::MAX,
            ball: None,
            conditions: Vec::new(),
        });
        let parts = (0..figure.parts.len())
            .filter(|part| figure.parts[*part].stream.is_none() && figure.parts[*part].effect.is_none())
            .map(|part| (part, None));
        let items = (figure.rig.joints.len() as u32..)
            .zip(legs)
            .map(|(joint, leg)| (figure.program.streams[leg.stream].part as usize, Some((joint, leg))));
        for (index, leg) in parts.chain(items) {
            let (part, same) = (&figure.parts[index], |joint: Option<u32>| joint.map(|joint| same[joint as usize]));
            let link = scene.parts[index].link.as_ref().map(|info| {
                (
                    &info.link,
                    Vec::from_iter(info.points.iter().map(|point| Point { joint: same(point.joint), ..*point })),
                )
            });
            let (form, frame) = match part.geometry {
                Geometry::Rigid { form, frame } => (
                    Some(form as usize),
                    DAffine3::from_translation(leg.map_or(DVec3::ZERO, |(_, leg)| leg.from)) * frame,
                ),
                Geometry::Flexible { .. } => (None, DAffine3::IDENTITY),
            };
            let mut actor = Actor {
                key: Some(Key { part: index as u32, item: 0 }),
                form,
                frame,
                joint: leg.map_or(same(part.joint), |(joint, _)| Some(joint)),
                link,
                flag: flags.get(&index).copied(),
                leg: leg.map(|(_, leg)| leg),
                reach: Bounds::EMPTY,
                size: form.map_or(0.0, |form| cores.rigid[form].bounds.size().length()),
                ball: form
                    .filter(|form| figure.forms[*form].ball)
                    .map(|form| scene.solids[form].bounds().size().x / 2.0 - CORE.inset),
                conditions: part
                    .show
                    .iter()
                    .filter(|_| leg.is_none())
                    .map(|condition| cast.algebra.truth(&condition.expr))
                    .collect(),
            };
            actor.ball = actor.ball.filter(|_| cast.stretch(&actor).is_none());
            actor.reach = cast.reach(&actor);
            cast.actors.push(actor);
        }
        cast
    }

    fn add_variable(&mut self, values: Spans) -> usize {
        let index = self.variables.len();
        self.variables.push(Variable { values, affine: Affine { base: None, rate: 1.0, offset: 0.0 }, group: index });
        index
    }

    /// The legs that are fixed, and those that the runs have taken.
    fn legs(&mut self, traces: &[Trace]) -> Vec<Leg> {
        let (figure, mut legs) = (&self.cores.scene.figure, Vec::new());
        for (index, stream) in figure.program.streams.iter().enumerate() {
            let place = |stop: &cutaway_model::Stop| {
                let spans = stop.at.each_ref().map(|formula| self.ranges.of(&formula.expr).hull().unwrap_or_default());
                Bounds {
                    min: spans.map(|span| span[0].max(-1e5)).into(),
                    max: spans.map(|span| span[1].min(1e5)).into(),
                }
            };
            for ends in Vec::from_iter(stream.path.iter().map(place)).windows(2) {
                match ends.iter().all(|end| end.min == end.max) {
                    true => legs.push(Leg { stream: index, from: ends[0].min, to: ends[1].min }),
                    false => self
                        .unlisted
                        .push((stream.part, ends[0].union(ends[1]).grown(stream.half.max_element() + stream.radius))),
                }
            }
        }
        let most = legs.len() + MOST_LEGS;
        for track in traces.iter().flat_map(|trace| &trace.tracks) {
            if legs.len() < most && !legs.iter().any(|leg| leg.holds(&track.leg)) {
                legs.push(track.leg);
            }
        }
        legs
    }

    /// The least and the greatest value of a variable; a turn needs no more than one circle.
    pub fn span(&self, variable: usize) -> Span {
        match self.variables[variable].values.hull().unwrap_or_default() {
            span if self.turns(variable) && width(span) >= 360.0 => [0.0, 360.0],
            span => span,
        }
    }

    pub fn turns(&self, variable: usize) -> bool {
        self.rig
            .joints
            .get(variable)
            .is_some_and(|joint| matches!(joint.motion, Motion::Turn { .. } | Motion::Aim { .. }))
    }

    /// Whether a turn leaves an actor's solid as it is.
    pub fn is_round_about(&self, actor: &Actor, joint: u32) -> bool {
        let (joint, back) = (&self.rig.joints[joint as usize], actor.frame.inverse());
        match (&joint.motion, actor.form) {
            (Motion::Turn { about, .. } | Motion::Aim { about, .. }, Some(form)) => {
                self.cores.scene.solids[form].is_round_about(back.transform_point3(*about), back.matrix3 * joint.axis)
            }
            (Motion::Turn { .. } | Motion::Aim { .. }, None) => actor.key.is_none() && joint.axis.z.abs() > 1.0 - 1e-12,
            _ => false,
        }
    }

    fn reach(&self, actor: &Actor) -> Bounds {
        if let Some(form) = actor.form {
            let own = self.cores.rigid[form].bounds.grown(CORE.inset).transformed(&actor.frame);
            return self.swept(own, self.rig.chain(actor.joint).skip_while(|joint| self.is_round_about(actor, *joint)));
        }
        let Some((link, points)) = &actor.link else { return Bounds::EMPTY };
        let all = points
            .iter()
            .map(|point| self.swept(Bounds::of([point.at]), self.rig.chain(point.joint)))
            .fold(Bounds::EMPTY, Bounds::union);
        let farthest: Vec<DVec3> = (0..points.len()).map(|index| [all.min, all.max][index % 2]).collect();
        all.grown(link.reach(&farthest))
    }

    /// A box round all the places that `joints`, innermost first, take a box to.
    fn swept(&self, bounds: Bounds, joints: impl Iterator<Item = u32>) -> Bounds {
        joints.filter(|_| !bounds.is_empty()).fold(bounds, |bounds, index| {
            let (joint, span) = (&self.rig.joints[index as usize], self.span(index as usize));
            let (steps, bulge) = match joint.motion {
                Motion::Turn { about, .. } | Motion::Aim { about, .. } => {
                    let steps = (width(span) / 10.0).ceil().max(1.0);
                    let radius = bounds
                        .corners()
                        .iter()
                        .map(|corner| (*corner - about).cross(joint.axis).length())
                        .fold(0.0, f64::max);
                    (steps, radius * (1.0 - angle::direction(width(span) / steps / 2.0).x))
                }
                _ => (1.0, 0.0),
            };
            let value = |step: u32| middle(span) + width(span) * (f64::from(step) / steps - 0.5);
            let all = (0..=steps as u32)
                .map(|step| bounds.transformed(&joint.transform(value(step))))
                .fold(Bounds::EMPTY, Bounds::union);
            let across = (DVec3::ONE - joint.axis * joint.axis).map(|share| share.max(0.0).sqrt());
            Bounds::around(all.center(), all.size() / 2.0 + across * bulge)
        })
    }

    pub fn id(&self, actor: usize) -> String {
        self.actors[actor]
            .key
            .map_or("ground".into(), |key| self.cores.scene.figure.parts[key.part as usize].id.clone())
    }

    /// Whether the two are never shown together.
    pub fn exclude(&self, [first, second]: [usize; 2]) -> bool {
        let all = || self.actors[first].conditions.iter().chain(&self.actors[second].conditions);
        all().any(|(base, holds)| all().any(|(other, also)| base == other && holds.and(also).hull().is_none()))
    }

    /// Whether `second` is shown whenever `first` is.
    pub fn implies(&self, first: usize, second: usize) -> bool {
        let (first, second) = (&self.actors[first], &self.actors[second]);
        let follows = |(base, holds): &(&Expr, Spans)| {
            first.conditions.iter().any(|(other, given)| base == other && given.and(holds) == *given)
        };
        let vanishes = self.stretch(second).is_some_and(|joint| self.span(joint as usize)[0] < 1e-3);
        !vanishes && second.conditions.iter().all(follows)
    }

    pub fn stretch(&self, actor: &Actor) -> Option<u32> {
        actor.joint.filter(|joint| matches!(self.rig.joints[*joint as usize].motion, Motion::Stretch { .. }))
    }
}

impl Leg {
    /// Whether `other` is this leg, or the rest of it from some point on.
    pub fn holds(&self, other: &Self) -> bool {
        self.stream == other.stream
            && self.to.distance(other.to) < 1e-6
            && self.from.distance(other.from) + other.from.distance(self.to) < self.from.distance(self.to) + 1e-9
    }
}
