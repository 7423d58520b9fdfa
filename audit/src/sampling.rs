//! The still checks in many poses, as a yardstick for the motion audit, with which it shares no reasoning.

use crate::clash;
use crate::mount::{self, Sets};
use crate::solid::{Body, CONTACT, World};
use cutaway_model::Key;
use std::collections::HashMap;

/// For two parts as they stand against each other: whether they clash, and whether they touch.
#[derive(Default)]
pub struct Memory(HashMap<(u32, u32, Vec<i64>), (bool, bool)>);

/// All that sets two bodies against each other, to a thousandth.
fn standing(first: &Body, second: &Body) -> Vec<i64> {
    let back = first.frame.inverse();
    let points = [first, second].into_iter().flat_map(|body| body.link.iter().flat_map(|(_, points)| points));
    let stretch = [0, 1, 2].map(|axis| first.frame.matrix3.col(axis).length());
    let numbers = (back * second.frame)
        .to_cols_array()
        .into_iter()
        .chain(stretch)
        .chain(points.flat_map(|point| back.transform_point3(*point).to_array()));
    numbers.map(|number| (number * 1e3).round() as i64).collect()
}

impl Memory {
    pub fn is_sound(&mut self, world: &World) -> bool {
        let ground = world.bodies.len();
        let mut sets = Sets::new(ground + 1);
        for &[a, b] in &world.near {
            let (first, second) = (&world.bodies[a], &world.bodies[b]);
            let [Key { part: own, .. }, Key { part: other, .. }] = [first.key, second.key];
            let measure =
                || (clash::hit(first, second).is_some(), first.whole().within(second.whole(), CONTACT).is_some());
            let (clashes, touches) = *self.0.entry((own, other, standing(first, second))).or_insert_with(measure);
            if clashes {
                return false;
            }
            if touches && !first.is_item() && !second.is_item() {
                sets.join(a, b);
            }
        }
        (0..ground).filter(|body| mount::is_on_ground(&world.bodies[*body])).for_each(|body| sets.join(body, ground));
        let is_held = |(index, body): (usize, &Body)| {
            (body.is_item() || sets.find(index) == sets.find(ground))
                && clash::crushed(body).or_else(|| clash::in_ground(body)).is_none()
        };
        world.bodies.iter().enumerate().all(is_held) && mount::check_ends(world).is_empty()
    }
}
