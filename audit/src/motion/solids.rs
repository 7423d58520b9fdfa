//! The figure as the prover sees it: solids, the variables that move them, and what those can be.
//!
//! A variable is a joint, an item's way along one leg of its path, or whether a part is shown (0 or 1).

use super::domain::{FollowBy, KnownSlopes};
use super::gauge::flagged_parts;
use super::joints::{ANY_AIM, Joints, stretched_length, swept};
use super::legs::{Leg, legs};
use super::trace::Trace;
use crate::solid::{CORE, Cores};
use crate::values::{Algebra, KnownCovers, Reachable, Reading, Span, Spans, StateRegion, around, width};
use cutaway_core::{Bounds, Link};
use cutaway_model::{Expr, Figure, Geometry, Key, Point, Stream};
use glam::{DAffine3, DVec3};
use std::collections::BTreeMap;

pub const GROUND: usize = 0;

/// A part, an item on one leg, or the ground.
pub struct MovingSolid<'a> {
    /// The ground has none.
    pub key: Option<Key>,
    pub form: Option<usize>,
    /// Where its form stands as written.
    pub frame: DAffine3,
    pub joint: Option<u32>,
    pub link: Option<(&'a Link, Vec<Point>)>,
    /// The variable that says whether it is shown, if it is not always.
    pub flag: Option<usize>,
    /// It is shown only where all of these hold.
    pub conditions: Vec<&'a Expr>,
    pub leg: Option<Leg>,
    /// All the room that it can take.
    pub reach: Bounds,
    pub size: f64,
    /// The radius of its core, if it is a plain ball.
    pub ball: Option<f64>,
}

/// What is known of a variable.
#[derive(Default)]
pub struct Coordinate<'a> {
    pub values: Spans,
    pub formula: Option<&'a Expr>,
    /// The formula is `rate` times its `base` and a constant, and the base is a smooth function of its `source`.
    pub rate: f64,
    pub base: Option<&'a Expr>,
    pub source: Option<&'a Expr>,
    /// For a flag, its part.
    part: Option<usize>,
}

pub struct MovingSolids<'a> {
    pub cores: &'a Cores<'a>,
    pub algebra: Algebra<'a>,
    pub reachable: Reachable<'a>,
    pub covers: KnownCovers<'a>,
    pub joints: Joints,
    pub slopes: KnownSlopes,
    /// For each of those joints, then for each flag.
    pub variables: Vec<Coordinate<'a>>,
    /// The ground, the parts, then the legs.
    pub all: Vec<MovingSolid<'a>>,
    /// For each leg that is not fixed, its stream and where its items may be.
    forks: Vec<(usize, Bounds)>,
}

/// The model's states, as far as they move or hide a part.
pub fn reachable(figure: &Figure) -> Reachable<'_> {
    let drives = figure.rig.joints.iter().filter_map(|joint| joint.formula());
    let solid = figure.parts.iter().filter(|part| part.effect.is_none() && part.stream.is_none());
    Reachable::new(&figure.program, drives.chain(solid.flat_map(|part| &part.show)).collect())
}

impl<'a> MovingSolids<'a> {
    pub fn new(cores: &'a Cores<'a>, reachable: Reachable<'a>, traces: &[Trace]) -> Self {
        let figure = &cores.scene.figure;
        let (legs, forks) = legs(&reachable, traces.iter().flat_map(|trace| &trace.tracks).map(|track| track.leg));
        let (algebra, joints) = (Algebra::new(&figure.program), Joints::new(&figure.rig));
        let (covers, slopes, variables, all) = Default::default();
        let mut solids = Self { cores, algebra, reachable, covers, joints, slopes, variables, all, forks };

        solids.variables = solids.joint_variables();
        for leg in &legs {
            solids.joints.add_slide((leg.to - leg.from).normalize_or(DVec3::Z));
            solids
                .variables
                .push(Coordinate { values: Spans::between(0.0, leg.from.distance(leg.to)), ..Default::default() });
        }
        let flags = solids.add_flags();

        solids.all.push(MovingSolid::ground(cores));
        for (index, part) in
            figure.parts.iter().enumerate().filter(|(_, part)| part.stream.is_none() && part.effect.is_none())
        {
            let (joint, conditions) =
                (solids.joints.standing_for(part.joint), part.show.iter().map(|show| &show.expr).collect());
            solids.add(MovingSolid { joint, flag: flags.get(&index).copied(), conditions, ..solids.as_written(index) });
        }
        for (joint, leg) in (figure.rig.joints.len() as u32..).zip(legs) {
            let item = solids.as_written(figure.program.streams[leg.stream].part as usize);
            let frame = DAffine3::from_translation(leg.from) * item.frame;
            solids.add(MovingSolid { joint: Some(joint), leg: Some(leg), frame, ..item });
        }
        solids
    }

    fn joint_variables(&self) -> Vec<Coordinate<'a>> {
        let read = |expr: &Expr| Reading::new(&self.reachable.model, &self.reachable.all).numbers(expr);
        let variable = |joint: &'a cutaway_model::Joint| {
            let Some(formula) = joint.formula().map(|formula| &formula.expr) else {
                return Coordinate { values: Spans::new([ANY_AIM]), ..Default::default() };
            };
            let affine = self.algebra.affine(formula);
            let source = affine.base.map(|base| self.algebra.source(base, &|expr| read(expr).is_bounded()));
            // Where a joint is not proved to stay within its range, the report says so.
            let values = read(formula).within(joint.allowed());
            Coordinate { values, formula: Some(formula), rate: affine.rate, base: affine.base, source, part: None }
        };
        self.cores.scene.figure.rig.joints.iter().map(variable).collect()
    }

    /// Adds a variable for each part that comes and goes, and says which that is.
    fn add_flags(&mut self) -> BTreeMap<usize, usize> {
        let mut flags = BTreeMap::new();
        for part in flagged_parts(&self.cores.scene.figure) {
            let flag = self.variables.len();
            self.variables.push(Coordinate {
                values: Spans::points([0.0, 1.0]),
                part: Some(part),
                ..Default::default()
            });
            self.variables[flag].values =
                self.values_in(flag, &mut Reading::new(&self.reachable.model, &self.reachable.all));
            flags.insert(part, flag);
        }
        flags
    }

    /// A part before anything moves or hides it.
    fn as_written(&self, index: usize) -> MovingSolid<'a> {
        let scene = self.cores.scene;
        let merged = |point: &Point| Point { joint: self.joints.standing_for(point.joint), ..*point };
        let link = scene.parts[index].link.as_ref().map(|info| (&info.link, info.points.iter().map(merged).collect()));
        let (form, frame) = match scene.figure.parts[index].geometry {
            Geometry::Rigid { form, frame } => (Some(form as usize), frame),
            Geometry::Flexible { .. } => (None, DAffine3::IDENTITY),
        };
        let radius = |form: usize| scene.solids[form].bounds().size().x / 2.0 - CORE.inset;
        MovingSolid {
            key: Some(Key { part: index as u32, item: 0 }),
            form,
            frame,
            link,
            size: form.map_or(0.0, |form| self.cores.bounds[form].size().length()),
            ball: form.filter(|form| scene.figure.forms[*form].ball).map(radius),
            ..MovingSolid::ground(self.cores)
        }
    }

    fn add(&mut self, mut solid: MovingSolid<'a>) {
        if let Some((index, form)) = self.stretch(&solid).zip(solid.form) {
            let joint = &self.joints.rig.joints[index as usize];
            let (low, length) = stretched_length(joint).unwrap_or((0.0, 1.0));
            let share = |corner: DVec3| (solid.frame.transform_point3(corner).dot(joint.axis) - low) / length;
            let shares = around(self.cores.bounds[form].corners().map(share).into_iter().chain([0.0, 1.0]));
            self.joints.stretched.insert(index, shares);
            solid.ball = None;
        }
        solid.reach = self.reach(&solid);
        self.all.push(solid);
    }

    /// All the states at once, which is how each goal is tried first.
    pub fn everywhere(&self) -> (&[StateRegion<'a>], FollowBy) {
        (std::slice::from_ref(&self.reachable.all), FollowBy::Joints)
    }

    /// All that a variable can be in the region that is being read.
    pub fn values_in(&self, variable: usize, reading: &mut Reading) -> Spans {
        let known = &self.variables[variable];
        match (known.formula, known.part.map(|part| &self.cores.scene.figure.parts[part])) {
            (Some(_), _) if std::ptr::addr_eq(&*reading.region, &self.reachable.all) => known.values.clone(),
            (Some(formula), _) => reading.numbers(formula).and(&known.values),
            (None, Some(part)) => {
                let shows = Vec::from_iter(part.show.iter().map(|condition| reading.of(&condition.expr)));
                let collapses = part.joint.map_or([false; 2], |index| {
                    let lengths = self.values_in(index as usize, reading).hull().unwrap_or([0.0, 1.0]);
                    lengths.map(|length| self.joints.rig.joints[index as usize].collapses(length))
                });
                let can_hide = collapses[0] || shows.iter().any(|shows| shows.can_be(false));
                let can_show = !collapses[1] && shows.iter().all(|shows| shows.can_be(true));
                Spans::points(
                    [(0.0, can_hide), (1.0, can_show)].into_iter().filter_map(|(flag, can)| can.then_some(flag)),
                )
            }
            (None, None) => known.values.clone(),
        }
    }

    /// Whether it is shown that nothing ever moves, comes or goes.
    pub fn has_one_pose(&self) -> bool {
        let (figure, mut reading) =
            (&self.cores.scene.figure, Reading::new(&self.reachable.model, &self.reachable.all));
        // A joint that aims follows the others. A range is no evidence.
        let is_fixed = |known: &Coordinate| match (known.formula, known.part) {
            (Some(formula), _) => reading.numbers(formula).hull().is_some_and(|span| width(span) == 0.0),
            (None, Some(_)) => known.values.hull().is_some_and(|span| width(span) == 0.0),
            (None, None) => true,
        };
        figure.program.streams.is_empty() && self.variables.iter().all(is_fixed)
    }

    /// Each part that an item may come near on a leg that is not fixed, and that item's stream.
    pub fn near_forks(&self) -> impl Iterator<Item = (String, &'a Stream)> {
        self.forks.iter().flat_map(move |(stream, room)| {
            let near = (0..self.all.len())
                .filter(|solid| self.all[*solid].leg.is_none() && self.all[*solid].reach.meets(*room));
            near.map(|solid| (self.id(solid), &self.cores.scene.figure.program.streams[*stream]))
        })
    }

    /// The least and the greatest value of a variable; a turn needs no more than one circle.
    pub fn span(&self, variable: usize) -> Span {
        // Of a joint with no value nothing is known but its limits.
        let limits = || self.joints.rig.joints.get(variable).map_or([0.0, 1.0], |joint| joint.limits());
        match self.variables[variable].values.hull().unwrap_or_else(limits) {
            span if self.turns(variable) && width(span) >= 360.0 => [0.0, 360.0],
            span => span,
        }
    }

    /// A variable's value in a trace's row; `None` for the way along a leg, which no row has.
    pub fn value_in(&self, row: &[f64], variable: usize) -> Option<f64> {
        self.column_of(variable).map(|column| row[column])
    }

    /// Its place in a trace's rows.
    pub fn column_of(&self, variable: usize) -> Option<usize> {
        let (joints, with_legs) = (self.cores.scene.figure.rig.joints.len(), self.joints.rig.joints.len());
        match variable {
            joint if joint < joints => Some(joint),
            leg if leg < with_legs => None,
            flag => Some(flag - with_legs + joints),
        }
    }

    /// How far apart two values of a variable are, as a share of all that it can be.
    #[inline]
    pub fn share_between(&self, variable: usize, [from, to]: [f64; 2]) -> f64 {
        let is_far_round = (from - to).abs() >= 180.0 && self.turns(variable);
        let off = if is_far_round { (from - to + 180.0).rem_euclid(360.0) - 180.0 } else { from - to };
        off / width(self.span(variable)).max(1e-9)
    }

    /// Whether a variable depends on a contact joint.
    pub fn follows_contact(&self, variable: usize) -> bool {
        let model = &self.reachable.model;
        self.variables[variable]
            .formula
            .is_some_and(|by| model.reads(by).iter().any(|slot| model.contacts.contains_key(slot)))
    }

    pub fn turns(&self, variable: usize) -> bool {
        self.joints.rig.joints.get(variable).is_some_and(|joint| joint.pivot().is_some())
    }

    /// Whether a turn leaves a solid as it is.
    pub fn is_round_about(&self, solid: &MovingSolid, joint: u32) -> bool {
        let joint = &self.joints.rig.joints[joint as usize];
        joint.pivot().is_some_and(|about| self.is_round_about_line(solid, about, joint.axis))
    }

    pub fn is_round_about_line(&self, solid: &MovingSolid, about: DVec3, axis: DVec3) -> bool {
        let back = solid.frame.inverse();
        match solid.form {
            Some(form) => {
                self.cores.scene.solids[form].is_round_about(back.transform_point3(about), back.matrix3 * axis)
            }
            None => solid.key.is_none() && axis.z.abs() > 1.0 - 1e-12,
        }
    }

    fn reach(&self, solid: &MovingSolid) -> Bounds {
        let chain = |joint: Option<u32>| self.joints.rig.chain(joint);
        if let Some(form) = solid.form {
            let own = self.cores.bounds[form].transformed(&solid.frame);
            return self.swept(own, chain(solid.joint).skip_while(|joint| self.is_round_about(solid, *joint)));
        }
        let Some((link, points)) = &solid.link else { unreachable!("only a link is flexible") };
        let each = points.iter().map(|point| self.swept(Bounds::of([point.at]), chain(point.joint)));
        let all = each.fold(Bounds::EMPTY, Bounds::union);
        let farthest: Vec<DVec3> = (0..points.len()).map(|index| [all.min, all.max][index % 2]).collect();
        all.grown(link.reach(&farthest))
    }

    /// A box round all the places that `joints`, innermost first, take a box to.
    fn swept(&self, bounds: Bounds, joints: impl Iterator<Item = u32>) -> Bounds {
        joints.fold(bounds, |bounds, index| {
            swept(bounds, &self.joints.rig.joints[index as usize], self.span(index as usize))
        })
    }

    pub fn id(&self, solid: usize) -> String {
        self.all[solid].key.map_or("ground".into(), |key| self.cores.scene.figure.parts[key.part as usize].id.clone())
    }

    /// Whether `second` is shown whenever `first` is.
    pub fn implies(&self, first: usize, second: usize) -> bool {
        let (model, first, second) = (&self.reachable.model, &self.all[first], &self.all[second]);
        let can_hide = |region: &StateRegion<'a>| {
            let mut conditions = second.conditions.iter().filter(|condition| !first.conditions.contains(condition));
            conditions.any(|condition| !model.assume(region.clone(), condition, false, &mut 0).is_empty())
        };
        let collapses = self
            .stretch(second)
            .is_some_and(|joint| self.joints.rig.joints[joint as usize].collapses(self.span(joint as usize)[0]));
        !collapses
            && (second.conditions.is_empty()
                || !model.assume_all(&self.reachable.all, &first.conditions).iter().any(can_hide))
    }

    pub fn stretch(&self, solid: &MovingSolid) -> Option<u32> {
        solid.joint.filter(|joint| stretched_length(&self.joints.rig.joints[*joint as usize]).is_some())
    }
}

impl MovingSolid<'_> {
    fn ground(cores: &Cores) -> Self {
        Self {
            key: None,
            form: None,
            frame: DAffine3::IDENTITY,
            joint: None,
            link: None,
            flag: None,
            conditions: Vec::new(),
            leg: None,
            reach: cores.ground.bounds(),
            size: f64::MAX,
            ball: None,
        }
    }
}
