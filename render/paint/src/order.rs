//! Which of two parts is in front, and an order for painting them all. A good order only saves
//! work: the subtraction makes any order right.

use crate::sprite::Sprite;
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Parts may reach this far across a plane that separates them.
const TOUCH: f64 = 0.02;
const MOST_ROUNDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// The first can hide the second, and not the other way round.
    InFront,
    Behind,
    /// No plane separates them, as with a pin in a bore.
    Tangled,
}

impl Relation {
    pub fn reversed(self) -> Self {
        match self {
            Self::InFront => Self::Behind,
            Self::Behind => Self::InFront,
            Self::Tangled => Self::Tangled,
        }
    }

    /// Given a plane whose `normal` points from the second part to the first.
    fn across(normal: DVec3) -> Self {
        if normal.z > 0.0 { Self::InFront } else { Self::Behind }
    }
}

/// The least and the greatest reach of the box round the sprite's solid along `normal`.
fn box_reach(sprite: &Sprite, normal: DVec3) -> [f64; 2] {
    let (local, bounds) = (sprite.view.transpose() * normal, sprite.body.bounds);
    let (middle, half) = (bounds.center().dot(local), bounds.size().dot(local.abs()) / 2.0);
    [middle - half, middle + half]
}

fn farthest(sprite: &Sprite, direction: DVec3) -> DVec3 {
    let farther = |best: (f64, DVec3), point: &DVec3| {
        if point.dot(direction) > best.0 { (point.dot(direction), *point) } else { best }
    };
    sprite.points.iter().fold((f64::MIN, DVec3::ZERO), farther).1
}

/// How `first`, moved by `shift`, stands to `second`.
pub fn relate(first: &Sprite, shift: DVec3, second: &Sprite) -> Relation {
    let center = |sprite: &Sprite| sprite.view * sprite.body.bounds.center();
    let between = center(first) + shift - center(second);
    // Parts that touch nearly always do so on a face of one's box.
    let normals = [first, second].map(|sprite| [0, 1, 2].map(|axis| sprite.view.col(axis).normalize_or_zero()));
    let normals = || normals.iter().flatten().map(|normal| if normal.dot(between) < 0.0 { -*normal } else { *normal });
    let by_boxes =
        |normal: &DVec3| box_reach(first, *normal)[0] + shift.dot(*normal) > box_reach(second, *normal)[1] - TOUCH;
    let nearest = |normal: DVec3| farthest(first, -normal) + shift - farthest(second, normal);
    if let Some(normal) = normals().find(by_boxes) {
        return Relation::across(normal);
    }
    // Gilbert's walk towards the shortest way between their hulls.
    let mut way = between;
    for _ in 0..MOST_ROUNDS {
        let Some(normal) = way.try_normalize() else { break };
        let closest = nearest(normal);
        if closest.dot(normal) > -TOUCH {
            return Relation::across(normal);
        }
        way = way.lerp(closest, (way.dot(way - closest) / way.distance_squared(closest)).clamp(0.0, 1.0));
    }
    normals().find(|normal| nearest(*normal).dot(*normal) > -TOUCH).map_or(Relation::Tangled, Relation::across)
}

/// Sorts parts back to front. `neighbours` lists, for each, how it stands to those it overlaps.
/// Of a tangled pair, the one with the lower `rank` goes first where nothing is against it; that
/// also settles which goes first in a cycle.
pub fn sort(neighbours: &[Vec<(usize, Relation)>], rank: &[usize]) -> Vec<usize> {
    // How many must go before each part, and how many had better.
    let need = |part: usize, (other, relation): (usize, Relation)| match relation {
        Relation::InFront => [1, 0],
        Relation::Tangled if rank[other] < rank[part] => [0, 1],
        _ => [0, 0],
    };
    let count = |part: usize| {
        neighbours[part]
            .iter()
            .map(|edge| need(part, *edge))
            .fold([0, 0], |sum, one| [sum[0] + one[0], sum[1] + one[1]])
    };
    let mut waiting: Vec<[u32; 2]> = (0..rank.len()).map(count).collect();
    let entry = |part: usize, waiting: [u32; 2]| Reverse((waiting.map(|count| count > 0), rank[part], part));
    let mut queue: BinaryHeap<_> = (0..rank.len()).map(|part| entry(part, waiting[part])).collect();
    let (mut order, mut done) = (Vec::with_capacity(rank.len()), vec![false; rank.len()]);
    while let Some(Reverse((_, _, part))) = queue.pop() {
        if std::mem::replace(&mut done[part], true) {
            continue;
        }
        order.push(part);
        for &(other, relation) in neighbours[part].iter().filter(|(other, _)| !done[*other]) {
            let (before, met) = (entry(other, waiting[other]), need(other, (part, relation.reversed())));
            waiting[other] = [waiting[other][0] - met[0], waiting[other][1] - met[1]];
            queue.extend(Some(entry(other, waiting[other])).filter(|after| *after != before));
        }
    }
    order
}
