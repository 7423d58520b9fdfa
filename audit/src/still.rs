//! Clash and mount in one pose at a time. This shares no reasoning with the proof, so it can check that.

use crate::solid::{Body, CONTACT, PosedWorld, Sets};
use crate::{Finding, clash, mount};
use cutaway_model::Geometry;
use std::collections::HashMap;

pub fn check(world: &PosedWorld) -> Vec<Finding> {
    [clash::check(world), mount::check_support(world), mount::check_ends(world)].concat()
}

/// For two parts as they stand against each other: whether they clash, and whether they touch.
#[derive(Default)]
pub struct Memory(HashMap<(u32, u32, Vec<i64>), (bool, bool)>);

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
        let mut pairs = world.near.iter().map(|pair| pair.map(|body| &world.bodies[body]));
        let clashes =
            pairs.any(|[first, second]| is_rigid(first) && is_rigid(second) && self.measured(first, second).0);
        if clashes { check(world) } else { Vec::new() }
    }

    fn measured(&mut self, first: &Body, second: &Body) -> (bool, bool) {
        let measure = || (clash::hit(first, second).is_some(), first.whole().within(second.whole(), CONTACT).is_some());
        *self.0.entry((first.key.part, second.key.part, standing(first, second))).or_insert_with(measure)
    }

    fn is_sound(&mut self, world: &PosedWorld) -> bool {
        let ground = world.bodies.len();
        let mut sets = Sets::new(ground + 1);
        for &[a, b] in &world.near {
            let (first, second) = (&world.bodies[a], &world.bodies[b]);
            let (clashes, touches) = self.measured(first, second);
            if clashes {
                return false;
            }
            if touches && !first.is_item() && !second.is_item() {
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
