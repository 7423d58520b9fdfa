//! Clash and mount in one pose at a time. This shares no reasoning with the proof, so it can check that.

use crate::solid::{Body, CONTACT, PosedWorld, Sets};
use crate::{Finding, clash, mount};
use cutaway_model::Geometry;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub fn check(world: &PosedWorld) -> Vec<Finding> {
    [clash::check(world), mount::check_support(world), mount::check_ends(world)].concat()
}

/// For two parts as they stand against each other: whether they clash, and whether they touch.
#[derive(Default)]
pub struct Memory(FxHashMap<Meeting, (bool, bool)>);

/// What two bodies are, and how they stand.
type Meeting = ([Shape; 2], Vec<i64>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Shape {
    /// Copies of a part share it, and so does what is known of them.
    Form(u32),
    Part(u32),
}

fn shape(body: &Body) -> Shape {
    match body.part().geometry {
        Geometry::Rigid { form, .. } if body.link.is_none() => Shape::Form(form),
        _ => Shape::Part(body.key.part),
    }
}

/// All that sets two bodies against each other, to a millionth.
fn standing(first: &Body, second: &Body) -> Vec<i64> {
    let back = first.frame.inverse();
    let links = || [first, second].into_iter().flat_map(|body| &body.link);
    let points = links().flat_map(|(_, points)| points);
    let stretch = [0, 1, 2].map(|axis| first.frame.matrix3.col(axis).length());
    // A cable hangs down, and a spring starts its coil on one side, however the other part is turned.
    let turn = links().take(1).flat_map(|_| first.frame.matrix3.to_cols_array());
    let numbers = (back * second.frame)
        .to_cols_array()
        .into_iter()
        .chain(stretch)
        .chain(turn)
        .chain(points.flat_map(|point| back.transform_point3(*point).to_array()));
    numbers.map(|number| (number * 1e6).round() as i64).collect()
}

impl Memory {
    /// As [`check`], but quick for a sound pose that is much like those before it.
    pub fn check(&mut self, world: &PosedWorld) -> Vec<Finding> {
        if self.is_sound(world) { Vec::new() } else { check(world) }
    }

    /// As [`check`], but finds nothing unless two rigid parts clash. Making what bends anew for each pose is dear.
    pub fn check_rigid(&mut self, world: &PosedWorld) -> Vec<Finding> {
        let is_rigid =
            |body: &Body| matches!(world.scene.figure.parts[body.key.part as usize].geometry, Geometry::Rigid { .. });
        let pairs = world.near.iter().filter(|pair| pair.iter().all(|body| is_rigid(&world.bodies[*body])));
        let clashes = self.measured(world, pairs).into_iter().any(|(clashes, _)| clashes);
        if clashes { check(world) } else { Vec::new() }
    }

    fn measured<'p>(&mut self, world: &PosedWorld, pairs: impl Iterator<Item = &'p [usize; 2]>) -> Vec<(bool, bool)> {
        let pairs = pairs.map(|pair| pair.map(|body| &world.bodies[body]));
        let meetings = Vec::from_iter(pairs.map(|pair| ((pair.map(shape), standing(pair[0], pair[1])), pair)));
        let is_new = |(meeting, _): &&(Meeting, _)| !self.0.contains_key(meeting);
        let mut new = Vec::from_iter(meetings.iter().filter(is_new));
        let mut seen = FxHashSet::default();
        new.retain(|(meeting, _)| seen.insert(meeting));
        let measure = |(meeting, [first, second]): &(Meeting, [&Body; 2])| {
            let touches = first.whole().within(second.whole(), CONTACT).is_some();
            (meeting.clone(), (touches && clash::hit(first, second).is_some(), touches))
        };
        self.0.extend(new.into_par_iter().map(measure).collect::<Vec<_>>());
        meetings.iter().map(|(meeting, _)| self.0[meeting]).collect()
    }

    fn is_sound(&mut self, world: &PosedWorld) -> bool {
        let ground = world.bodies.len();
        let mut sets = Sets::new(ground + 1);
        for (&[a, b], (clashes, touches)) in world.near.iter().zip(self.measured(world, world.near.iter())) {
            if clashes {
                return false;
            }
            if touches && !world.bodies[a].is_item() && !world.bodies[b].is_item() {
                sets.join(a, b);
            }
        }
        (0..ground).filter(|body| mount::is_borne(&world.bodies[*body])).for_each(|body| sets.join(body, ground));
        let is_held = |(index, body): (usize, &Body)| {
            (body.is_item() || sets.find(index) == sets.find(ground))
                && clash::crushed(body).or_else(|| clash::in_ground(body)).is_none()
        };
        world.bodies.iter().enumerate().all(is_held) && mount::check_ends(world).is_empty()
    }
}
