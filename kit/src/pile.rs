//! Balls dropped one by one into a vessel.

use crate::Solid;
use crate::ring::{Ring, signed_distance};
use crate::solid::profile_rings;
use glam::{DAffine3, DVec2, DVec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const TOLERANCE: f64 = 0.004;
/// Balls keep this far from the walls, so that neither's facets reach the other.
const CLEARANCE: f64 = 0.02;
const MOST_CELLS_ACROSS: f64 = 700.0;

/// The inside of a vessel.
struct Room {
    /// An outline from `floor` up, or a profile about z.
    rings: Vec<Ring>,
    turned: bool,
    floor: f64,
    from_vessel: DAffine3,
}

impl Room {
    fn of(solid: &Solid) -> Option<Self> {
        let room = |rings, solid: &Solid, floor| Self {
            rings,
            turned: matches!(solid, Solid::Turned { .. }),
            floor,
            from_vessel: DAffine3::IDENTITY,
        };
        match solid {
            Solid::Prism { outline, .. } => Some(room(outline.rings(TOLERANCE), solid, 0.0)),
            Solid::Turned { profile, .. } => Some(room(profile_rings(profile, TOLERANCE), solid, 0.0)),
            Solid::Cavity { of, wall } => Some(room(of.cavity_rings(*wall, TOLERANCE), of, *wall)),
            Solid::Placed { solid, frame } => {
                Self::of(solid).map(|room| Self { from_vessel: room.from_vessel * frame.inverse(), ..room })
            }
            _ => None,
        }
    }

    /// Mirrors a profile about its axis and opens its top, so that neither counts as a wall.
    fn opened(mut self, headroom: f64) -> Self {
        if self.turned
            && let Some(ring) = self.rings.first_mut()
        {
            let top = ring.points().iter().fold(f64::MIN, |most, point| most.max(point.y));
            let mut points = Vec::new();
            for k in 0..ring.len() {
                let (point, lid) = (ring.point(k), |k: usize| ring.point(k).y.min(ring.point(k + 1).y) > top - 1e-6);
                let (raised, axis) =
                    (point + DVec2::Y * headroom, DVec2::X * if point.x < 1e-6 { -headroom } else { 0.0 });
                points.extend(match (lid(k + ring.len() - 1), lid(k)) {
                    (false, true) => vec![point, raised],
                    (true, _) => vec![raised + axis],
                    _ if point.x < 1e-6 => vec![point + axis, point],
                    _ => vec![point],
                });
            }
            *ring = Ring(
                (0..points.len())
                    .map(|k| crate::ring::Edge::straight(points[k], points[(k + 1) % points.len()]))
                    .collect(),
            );
        }
        self
    }

    /// How far `point` is from the nearest wall or floor; negative outside.
    fn clearance(&self, point: DVec3) -> f64 {
        let point = self.from_vessel.transform_point3(point);
        match self.turned {
            true => signed_distance(&self.rings, DVec2::new(point.truncate().length(), point.z)),
            false => signed_distance(&self.rings, point.truncate()).min(point.z - self.floor),
        }
    }
}

/// The centres of up to `count` balls of diameter `d` in `cavity`, lowest first. Each rests on the
/// vessel or on one before it. Fewer come back if the vessel is full to its brim.
pub fn pile(cavity: &Solid, d: f64, count: usize) -> Vec<DVec3> {
    let Some(room) = Room::of(cavity).map(|room| room.opened(4.0 * d)) else { return Vec::new() };
    let bounds = cavity.bounds();
    let step = (d / 12.0).max(bounds.size().truncate().max_element() / MOST_CELLS_ACROSS);
    let half = (bounds.size().truncate() / 2.0 / step).floor();
    let (columns, rows) = (2 * half.x as usize + 1, 2 * half.y as usize + 1);
    let place = |cell: usize| {
        bounds.center().truncate() + (DVec2::new((cell % columns) as f64, (cell / columns) as f64) - half) * step
    };
    let mut rest: Vec<f64> = (0..columns * rows)
        .map(|cell| drop_height(&room, place(cell), d / 2.0 + CLEARANCE, bounds.max.z, bounds.center().z))
        .collect();
    // Of equally low places the most central wins, which packs the first layer.
    let rank = |cell: usize, height: f64| {
        let outwards = place(cell).distance(bounds.center().truncate());
        Reverse(((height * 200.0).round() as i64, (outwards * 1e3) as i64, cell))
    };
    let mut lowest: BinaryHeap<_> =
        (0..rest.len()).filter(|cell| rest[*cell].is_finite()).map(|cell| rank(cell, rest[cell])).collect();
    let mut balls = Vec::new();
    while balls.len() < count
        && let Some(entry @ Reverse((_, _, cell))) = lowest.pop()
    {
        let center = place(cell).extend(rest[cell]);
        if center.z > bounds.max.z || room.clearance(center) < d / 2.0 {
            continue;
        }
        if entry == rank(cell, center.z) {
            balls.push(center);
            let reach = (d / step).ceil() as usize;
            let near = |at: usize, size: usize| at.saturating_sub(reach)..(at + reach + 1).min(size);
            for other in near(cell / columns, rows)
                .flat_map(|row| near(cell % columns, columns).map(move |column| row * columns + column))
            {
                let rise = d * d - place(other).distance_squared(place(cell));
                if rise > 1e-9 {
                    rest[other] = rest[other].max(center.z + rise.sqrt());
                }
            }
        }
        lowest.push(rank(cell, rest[cell]));
    }
    balls
}

/// The height at which a ball that is let go at the brim, or else in the middle, meets the vessel.
fn drop_height(room: &Room, at: DVec2, radius: f64, brim: f64, middle: f64) -> f64 {
    let gap = |z: f64| room.clearance(at.extend(z)) - radius;
    let Some(mut free) = [brim, middle].into_iter().find(|z| gap(*z) >= 0.0) else { return f64::INFINITY };
    let mut blocked = free;
    while gap(blocked) >= 0.0 {
        free = blocked;
        blocked -= gap(blocked).max(radius / 2.0);
        if blocked < 2.0 * middle - brim - 4.0 * radius {
            return f64::INFINITY;
        }
    }
    for _ in 0..16 {
        let between = (free + blocked) / 2.0;
        *if gap(between) >= 0.0 { &mut free } else { &mut blocked } = between;
    }
    free
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balls_rest_without_overlap_until_the_vessel_is_full() {
        let balls = pile(&Solid::lathe([[0.0, 0.0], [20.0, 0.0], [20.0, 40.0], [0.0, 40.0]]), 8.0, 1000);
        assert!((80..130).contains(&balls.len()), "{}", balls.len());
        for (index, ball) in balls.iter().enumerate() {
            let nearest = balls[..index].iter().map(|other| other.distance(*ball)).fold(f64::INFINITY, f64::min);
            assert!(ball.truncate().length() <= 16.0 && nearest > 8.0 - 1e-6);
            assert!(ball.z < 4.05 || nearest < 8.01, "ball {index} floats");
        }
    }
}
