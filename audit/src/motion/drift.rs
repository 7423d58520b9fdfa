//! How far points can get from where they are at the middle of a cell of joint values.
//!
//! The bound is for one direction at a time, so sliding along a face or turning in a plane costs
//! nothing, and joints that move in proportion cancel, as two gears do at their pitch point.

use super::cell::Tie;
use crate::solid::RECESSION;
use crate::values::Span;
use glam::{DAffine3, DVec3};
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub enum Freedom {
    Slide,
    Turn {
        about: DVec3,
    },
    /// Where the fixed face is along the axis, the length, and the shares of that which the solid lies between.
    Stretch {
        base: f64,
        length: f64,
        shares: Span,
    },
}

/// A joint as it stands at the middle of a cell.
#[derive(Clone, Copy)]
pub struct DriftingJoint {
    pub variable: usize,
    pub tie: Tie,
    pub freedom: Freedom,
    pub axis: DVec3,
    /// How far it goes each way, in units or radians; below 0 if it is passed backwards.
    pub half: f64,
    /// How far the joints that carry it can tilt its axis.
    pub wobble: f64,
}

/// For the middle of an extent, its move to first order. For any of its points, how much more it
/// can move than that, and how far in all.
pub type Moves = (DVec3, f64, f64);

/// The joints of a route that move in a cell, the outermost first.
#[derive(Clone, Default)]
pub struct Drift(pub Vec<DriftingJoint>);

/// A point, or a box as its middle and its three half edges.
#[derive(Clone, Copy)]
pub struct Extent {
    pub center: DVec3,
    pub edges: [DVec3; 3],
}

/// Few routes have more groups than this that could cancel.
const MOST_GROUPS: usize = 4;

/// What of one joint's move counts along a direction.
struct Weight {
    share: f64,
    tilted: f64,
    /// Those of its tie.
    lead: f64,
    rest: f64,
    /// The place of its group among the first few, or past them.
    place: usize,
}

/// A unit vector, and what the joints of a drift can do along it.
pub struct Heading {
    pub direction: DVec3,
    weights: SmallVec<[Weight; 6]>,
}

impl Heading {
    /// How far any point of an extent can go along it, given the extent's `moves`.
    #[inline(always)]
    pub fn moved(&self, moves: &[Moves]) -> f64 {
        // One joint has nothing to cancel against, and nothing that tilts it.
        if let ([Weight { share, lead, rest, .. }], [(first, more, most)]) = (&self.weights[..], moves) {
            return (first.dot(self.direction).abs() * (lead.abs() + rest) + more * share).min(most * share);
        }
        let (mut total, mut groups) = (0.0, [0.0; MOST_GROUPS]);
        for (Weight { share, tilted, lead, rest, place }, (first, more, most)) in self.weights.iter().zip(moves) {
            let first = first.dot(self.direction);
            let (lead, rest) = (first * lead, first.abs() * rest + more * share);
            match groups.get_mut(*place) {
                Some(sum) if lead.abs() + rest <= 1.2 * most * share + 1e-12 => {
                    *sum += lead;
                    total += rest;
                }
                _ => total += most * share,
            }
            total += most * tilted;
        }
        total + groups.iter().map(|sum| sum.abs()).sum::<f64>()
    }
}

impl Extent {
    pub fn point(center: DVec3) -> Self {
        Self { center, edges: [DVec3::ZERO; 3] }
    }

    #[inline]
    pub fn along(&self, direction: DVec3) -> f64 {
        let [a, b, c] = self.edges;
        a.dot(direction).abs() + b.dot(direction).abs() + c.dot(direction).abs()
    }

    /// No point of it is farther than this from its middle, seen along the unit `axis`.
    #[inline]
    pub fn across(&self, axis: DVec3) -> f64 {
        let (a, b, c) = (self.edges[0].cross(axis), self.edges[1].cross(axis), self.edges[2].cross(axis));
        (a.length_squared()
            + b.length_squared()
            + c.length_squared()
            + 2.0 * (a.dot(b).abs() + b.dot(c).abs() + c.dot(a).abs()))
        .sqrt()
    }
}

impl DriftingJoint {
    /// How far it can turn a unit vector.
    pub fn tilt(&self, direction: DVec3) -> f64 {
        if let Freedom::Turn { .. } = self.freedom {
            self.half.abs().min(2.0) * direction.cross(self.axis).length()
        } else {
            0.0
        }
    }

    #[inline(always)]
    fn moves(&self, extent: &Extent) -> Moves {
        let size = self.half.abs();
        match self.freedom {
            Freedom::Slide => (self.axis * self.half, 0.0, size),
            Freedom::Turn { about } => {
                let (speed, spread) = (self.axis.cross(extent.center - about), extent.across(self.axis));
                (
                    speed * self.half,
                    spread * size.min(2.0) + speed.length() * size * size / 2.0,
                    (speed.length() + spread) * size.min(2.0),
                )
            }
            // A point of the core moves as the point of the solid that it was drawn in from.
            Freedom::Stretch { base, length, shares: [least, most] } => {
                let (height, spread) = (extent.center.dot(self.axis) - base, extent.along(self.axis) + RECESSION);
                let [low, high] =
                    [height - spread, height + spread].map(|end| (end / length.max(1e-9)).clamp(least, most));
                (self.axis * (self.half * low.midpoint(high)), size * (high - low) / 2.0, size * high.max(-low))
            }
        }
    }
}

impl Drift {
    pub fn transformed(&self, by: &DAffine3) -> Self {
        let mover = |mover: &DriftingJoint| {
            let axis = by.matrix3 * mover.axis;
            let freedom = match mover.freedom {
                Freedom::Slide => Freedom::Slide,
                Freedom::Turn { about } => Freedom::Turn { about: by.transform_point3(about) },
                Freedom::Stretch { base, length, shares } => {
                    Freedom::Stretch { base: base + by.translation.dot(axis), length, shares }
                }
            };
            DriftingJoint { freedom, axis, ..*mover }
        };
        Self(self.0.iter().map(mover).collect())
    }

    /// How far it can turn a unit vector.
    pub fn tilt(&self, direction: DVec3) -> f64 {
        self.0.iter().map(|mover| mover.tilt(direction)).sum()
    }

    /// The direction along which everything only slides or stretches.
    pub fn lone_slide(&self) -> Option<DVec3> {
        let axis = self.0.first()?.axis;
        self.0
            .iter()
            .all(|mover| {
                !matches!(mover.freedom, Freedom::Turn { .. }) && mover.axis.cross(axis).length_squared() < 1e-18
            })
            .then_some(axis)
    }

    pub fn axes(&self) -> impl Iterator<Item = DVec3> + '_ {
        self.0.iter().map(|mover| mover.axis)
    }

    /// How far any point of `extent` can move.
    pub fn farthest(&self, extent: &Extent) -> f64 {
        self.0.iter().map(|mover| mover.moves(extent).2).sum()
    }

    /// How far any point of `extent` can move along each of some unit vectors.
    pub fn along<const N: usize>(&self, extent: &Extent, directions: [DVec3; N]) -> [f64; N] {
        if let [DriftingJoint { freedom: Freedom::Slide, axis, half, .. }] = self.0[..] {
            return directions.map(|direction| (direction.dot(axis) * half).abs());
        }
        let moves = SmallVec::<[Moves; 8]>::from_iter(self.moves(extent));
        directions.map(|direction| self.heading(direction).moved(&moves))
    }

    /// What each joint does to `extent`, which is the same for every direction.
    pub fn moves(&self, extent: &Extent) -> impl Iterator<Item = Moves> {
        self.0.iter().map(|mover| mover.moves(extent))
    }

    /// How much of what each joint does counts along the unit `direction`, which is the same for every extent.
    #[inline]
    pub fn heading(&self, direction: DVec3) -> Heading {
        let (mut weights, mut tilt) = (SmallVec::new(), 0.0_f64);
        let (mut groups, mut count) = ([0; MOST_GROUPS], 0);
        for mover in &self.0 {
            let Tie { group, lead, rest } = mover.tie;
            let place = groups[..count].iter().position(|known| *known == group).unwrap_or(count);
            if place == count && count < MOST_GROUPS {
                (groups[count], count) = (group, count + 1);
            }
            let (share, tilted) = match mover.freedom {
                Freedom::Turn { .. } => (direction.cross(mover.axis).length(), tilt),
                _ => (direction.dot(mover.axis).abs(), tilt.min(mover.wobble)),
            };
            weights.push(Weight { share, tilted: tilted.min(2.0), lead, rest, place });
            if let Freedom::Turn { .. } = mover.freedom {
                tilt += mover.half.abs().min(2.0) * share;
            }
        }
        Heading { direction, weights }
    }

    /// A point can move by any share from -1 to 1 of each group's vector, and then this far any way.
    pub fn spread(&self, point: DVec3) -> (Vec<(usize, DVec3)>, f64) {
        let (mut groups, mut rest, mut turned) = (Vec::<(usize, DVec3)>::new(), 0.0, 0.0);
        for mover in &self.0 {
            let (first, more, most) = mover.moves(&Extent::point(point));
            match groups.iter_mut().find(|(group, _)| *group == mover.tie.group) {
                Some((_, sum)) => *sum += first * mover.tie.lead,
                None => groups.push((mover.tie.group, first * mover.tie.lead)),
            }
            let turns = matches!(mover.freedom, Freedom::Turn { .. });
            rest += first.length() * mover.tie.rest + more + most * if turns { turned } else { mover.wobble };
            turned += if turns { mover.half.abs() } else { 0.0 };
        }
        groups.retain(|(_, sum)| sum.length() > 1e-9);
        (groups, rest)
    }

    /// A point and the direction of the line that everything only turns about or slides along.
    pub fn spindle(&self) -> Option<(DVec3, DVec3)> {
        let (center, axis) = self.0.iter().find_map(|mover| {
            if let Freedom::Turn { about } = mover.freedom { Some((about, mover.axis)) } else { None }
        })?;
        let keeps = |mover: &DriftingJoint| {
            mover.axis.cross(axis).length() < 1e-9
                && !matches!(mover.freedom, Freedom::Turn { about } if (about - center).cross(axis).length() > 1e-7)
        };
        self.0.iter().all(keeps).then_some((center, axis))
    }

    /// The variable that moves `points` most, chiefly along `direction`, and how much.
    pub fn blame(&self, points: &[DVec3], direction: DVec3) -> Option<(f64, usize)> {
        let weight = |mover: &DriftingJoint| {
            let alone = Self(vec![*mover]);
            let weigh = |point: &DVec3| {
                alone.along(&Extent::point(*point), [direction])[0] + 0.1 * alone.farthest(&Extent::point(*point))
            };
            points.iter().map(weigh).fold(0.0, f64::max) + 1e-3 * mover.half.abs()
        };
        self.0.iter().map(|mover| (weight(mover), mover.variable)).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
