//! Where two triangles cross, as one of them slides along z or turns about it.
//!
//! That is decided by the signs of fifteen numbers. Along a slide each is linear, and round a turn each has the
//! sign of a quadratic in the tangent of half the angle, so the places where it can change are found exactly.

use super::triangle::{Triangle, closest, normal};
use super::way::{Span, Way};
use glam::{DVec2, DVec3};

/// A turn is taken in pieces of at most this many radians.
const WIDEST: f64 = 3.0;

/// Parallel faces this near are in one plane.
const FLUSH: f64 = 4e-6;

/// The multiples of a square, of the number itself, and of 1.
type Quadratic = DVec3;

/// Gives `found` each span within `window` in which they cross.
pub fn crossings(still: &Triangle, moving: &Triangle, way: Way, window: Span, found: &mut impl FnMut(Span)) {
    let (middle, half) = (window[0].midpoint(window[1]), (window[1] - window[0]) / 2.0);
    if way == Way::Turn && 2.0 * half > WIDEST {
        crossings(still, moving, way, [window[0], middle], found);
        return crossings(still, moving, way, [middle, window[1]], found);
    }
    if let Some(place) = (way == Way::Slide).then(|| flush_at(still, moving)).flatten() {
        let moved = moving.map(|corner| corner + DVec3::Z * place);
        if (place - middle).abs() <= half && closest(still, &moved, FLUSH).is_some() {
            found([(place - FLUSH).max(window[0]), (place + FLUSH).min(window[1])]);
        }
        return;
    }
    let (mut moving, mut reach) = (*moving, half);
    match way {
        Way::Slide => moving.iter_mut().for_each(|corner| corner.z += middle),
        Way::Turn => {
            let (sine, cosine) = libm::sincos(middle);
            moving
                .iter_mut()
                .for_each(|corner| *corner = DVec2::new(cosine, sine).rotate(corner.truncate()).extend(corner.z));
            reach = libm::tan(half / 2.0);
        }
    }
    let Some(deciders) = deciders(still, &moving, way, reach) else { return };

    let (mut changes, mut count) = ([reach; 31], 0);
    for decider in &deciders {
        for root in roots(*decider) {
            if root.abs() < reach {
                changes[count] = root;
                count += 1;
            }
        }
    }
    changes[..count].sort_unstable_by(f64::total_cmp);
    let place = |own: f64| match way {
        _ if own.abs() == reach => window[usize::from(own > 0.0)],
        Way::Slide => middle + own,
        Way::Turn => middle + 2.0 * libm::atan(own),
    };
    let mut from = -reach;
    for &to in &changes[..=count] {
        let between = from.midpoint(to);
        let powers = DVec3::new(between * between, between, 1.0);
        if to > from && cross(|decider| deciders[decider].dot(powers) > 0.0) {
            found([place(from), place(to)]);
        }
        from = to;
    }
}

/// How far a slide takes one of two parallel triangles to the other's plane, which is the only place where they can meet.
fn flush_at(still: &Triangle, moving: &Triangle) -> Option<f64> {
    let [own, other] = [normal(still), normal(moving)];
    let is_parallel = own.cross(other).length_squared() < 1e-18 * own.length_squared() * other.length_squared();
    is_parallel.then(|| own.dot(still[0] - moving[0]) / own.z)
}

/// The side of each triangle that each corner of the other is on, then which way each two edges pass each other.
/// `None` if one triangle keeps to one side of the other within `reach`.
fn deciders(still: &Triangle, moving: &Triangle, way: Way, reach: f64) -> Option<[Quadratic; 15]> {
    // The product of a vector that stays with one that moves, which a slide changes at `rate`.
    let product = |stays: DVec3, moves: DVec3, rate: f64, less: f64| {
        let (level, along) = (stays.z * moves.z - less, stays.truncate().dot(moves.truncate()));
        match way {
            Way::Slide => DVec3::new(0.0, rate, level + along),
            Way::Turn => DVec3::new(level - along, 2.0 * moves.truncate().perp_dot(stays.truncate()), level + along),
        }
    };
    let keeps_to_a_side = |sides: &[Quadratic]| {
        let is_beyond =
            |side: &Quadratic, sign: f64| side.z * sign > (side.y.abs() + (-side.x * sign).max(0.0) * reach) * reach;
        [1.0, -1.0].into_iter().any(|sign| sides.iter().all(|side| is_beyond(side, sign)))
    };

    let (mut all, [own, other]) = ([Quadratic::ZERO; 15], [normal(still), normal(moving)]);
    for corner in 0..3 {
        all[corner] = product(own, moving[corner], own.z, own.dot(still[0]));
        all[3 + corner] = product(still[corner], other, -other.z, other.dot(moving[0]));
    }
    if keeps_to_a_side(&all[..3]) || keeps_to_a_side(&all[3..6]) {
        return None;
    }
    for first in 0..3 {
        let edge = still[(first + 1) % 3] - still[first];
        for second in 0..3 {
            let passing = moving[(second + 1) % 3] - moving[second];
            all[6 + 3 * first + second] = product(edge, passing.cross(moving[second]), edge.cross(passing).z, 0.0)
                - product(still[first].cross(edge), passing, 0.0, 0.0);
        }
    }
    Some(all)
}

/// A root that it lacks is not finite.
fn roots(DVec3 { x: a, y: b, z: c }: Quadratic) -> [f64; 2] {
    let larger = -(b + (b * b - 4.0 * a * c).sqrt().copysign(b)) / 2.0;
    [larger / a, c / larger]
}

/// Whether an edge of either triangle goes through the other, by the signs of the [`deciders`].
fn cross(sign: impl Fn(usize) -> bool) -> bool {
    let are_alike =
        |first: usize, step: usize| sign(first) == sign(first + step) && sign(first) == sign(first + 2 * step);
    (0..3).any(|k| {
        sign(k) != sign((k + 1) % 3) && are_alike(6 + k, 3)
            || sign(3 + k) != sign(3 + (k + 1) % 3) && are_alike(6 + 3 * k, 1)
    })
}
