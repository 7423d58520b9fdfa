//! Where one solid is blocked by another, all along a slide or a turn.
//!
//! Whether two triangles cross is decided by the signs of fifteen numbers. Along a slide each is linear, and
//! round a turn each is a sine wave, so the places where that can change are found exactly.

use super::tree::{Core, Node};
use super::triangle::{Triangle, normal};
use cutaway_core::{Bounds, angle};
use glam::{DAffine3, DVec2, DVec3};
use std::f64::consts::{PI, TAU};

/// Moves one solid off any plane that the two share, where the signs would all be 0.
const NUDGE: DVec3 = DVec3::new(1.37e-5, 2.91e-5, 4.13e-5);
/// The intervals of neighbouring triangles meet to within this.
const SEAM: f64 = 1e-7;

type Span = [f64; 2];

/// Along z, or about it in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Slide,
    Turn,
}

/// A solid, and where it stands.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub whole: &'a Core,
    /// Its triangles, less those that slide along themselves, which no contact begins on.
    pub facing: &'a Core,
    pub frame: DAffine3,
}

/// The spans within `window` of how far `moving` has gone at which it overlaps `still`, in order.
pub fn blocked(still: Obstacle, mut moving: Obstacle, way: Way, window: Span) -> Vec<Span> {
    moving.frame.translation += NUDGE;
    let mut passage = Passage { sides: [still, moving], way, window, crossed: Vec::new() };
    if !still.facing.nodes.is_empty() && !moving.facing.nodes.is_empty() {
        passage.descend([0, 0], [0, 1].map(|side| passage.extent(side, 0)));
    }

    // Between two crossings one solid may be within the other.
    let ends = Vec::from_iter([window[0]].into_iter().chain(passage.crossed.concat()).chain([window[1]]));
    for gap in ends.chunks(2).filter(|gap| gap[1] > gap[0]) {
        let moved = still.frame.inverse() * way.transform(gap[0].midpoint(gap[1])) * moving.frame;
        if still.whole.bounds.meets(moving.whole.bounds.transformed(&moved)) && still.whole.meets(moving.whole, &moved)
        {
            passage.add([gap[0], gap[1]]);
        }
    }
    passage.crossed
}

impl Way {
    fn transform(self, by: f64) -> DAffine3 {
        match self {
            Self::Slide => DAffine3::from_translation(DVec3::Z * by),
            Self::Turn => DAffine3::from_mat3(angle::rotation(DVec3::Z, by.to_degrees())),
        }
    }

    /// A box in the coordinates of the motion: two that it leaves alone, then the one that it adds to.
    pub fn extent(self, bounds: Bounds) -> Bounds {
        if self == Self::Slide {
            return bounds;
        }
        let (center, half) = (bounds.center().truncate(), bounds.size().truncate() / 2.0);
        let (near, far) = ((center.abs() - half).max(DVec2::ZERO).length(), (center.abs() + half).length());
        let (sideways, outwards) = (center.perp().abs().dot(half), center.length_squared() - center.abs().dot(half));
        // An angle is no more than its tangent.
        let spread = if outwards > 0.0 { (sideways / outwards).min(PI / 2.0) } else { PI };
        let bearing = libm::atan2(center.y, center.x);
        Bounds {
            min: DVec3::new(near, bounds.min.z, bearing - spread),
            max: DVec3::new(far, bounds.max.z, bearing + spread),
        }
    }
}

struct Passage<'a> {
    sides: [Obstacle<'a>; 2],
    way: Way,
    window: Span,
    /// Where the surfaces are known to cross.
    crossed: Vec<Span>,
}

impl Passage<'_> {
    fn node(&self, side: usize, index: usize) -> Node {
        self.sides[side].facing.nodes[index]
    }

    fn triangles(&self, side: usize, index: usize) -> impl Iterator<Item = Triangle> + '_ {
        let Obstacle { facing, frame, .. } = &self.sides[side];
        facing.leaf(self.node(side, index)).iter().map(|own| own.map(|point| frame.transform_point3(point)))
    }

    fn extent(&self, side: usize, index: usize) -> Bounds {
        let (node, frame) = (self.node(side, index), &self.sides[side].frame);
        self.way.extent(match node.count {
            0 => Bounds::around(frame.transform_point3(node.center), frame.matrix3.abs() * node.half),
            _ => Bounds::of(self.triangles(side, index).flatten()),
        })
    }

    /// Whether things within these extents can cross anywhere that is not known to be blocked.
    fn can_add(&self, [still, moving]: &[Bounds; 2]) -> bool {
        if still.min.truncate().cmpgt(moving.max.truncate()).any()
            || moving.min.truncate().cmpgt(still.max.truncate()).any()
        {
            return false;
        }
        let is_open = |[low, high]: Span| {
            let [low, high] = [low.max(self.window[0]), high.min(self.window[1])];
            let next = self.crossed.get(self.crossed.partition_point(|span| span[1] < high));
            low <= high && next.is_none_or(|span| span[0] > low)
        };
        let [low, high] = [still.min.z - moving.max.z, still.max.z - moving.min.z];
        match self.way {
            Way::Slide => is_open([low, high]),
            Way::Turn => {
                let start = self.window[0] + (low - self.window[0]).rem_euclid(TAU);
                is_open([start, start + high - low]) || is_open([start - TAU, start + high - low - TAU])
            }
        }
    }

    fn descend(&mut self, pair: [usize; 2], extents: [Bounds; 2]) {
        if !self.can_add(&extents) {
            return;
        }
        let nodes = [0, 1].map(|side| self.node(side, pair[side]));
        let Some(side) = Core::side_to_split(nodes) else {
            let mut found = Vec::new();
            for still in self.triangles(0, pair[0]) {
                self.triangles(1, pair[1]).for_each(|moving| self.crossings(&still, &moving, &mut found));
            }
            return found.into_iter().for_each(|span| self.add(span));
        };
        for child in [pair[side] + 1, nodes[side].index as usize] {
            let (mut pair, mut extents) = (pair, extents);
            (pair[side], extents[side]) = (child, self.extent(side, child));
            self.descend(pair, extents);
        }
    }

    fn add(&mut self, [low, high]: Span) {
        let first = self.crossed.partition_point(|span| span[1] < low - SEAM);
        let last = self.crossed.partition_point(|span| span[0] <= high + SEAM);
        let met = &self.crossed[first..last];
        let joined = met.iter().fold([low, high], |all, span| [all[0].min(span[0]), all[1].max(span[1])]);
        self.crossed.splice(first..last, [joined]);
    }

    /// Adds the spans in which two triangles cross to `found`.
    fn crossings(&self, still: &Triangle, moving: &Triangle, found: &mut Vec<Span>) {
        let seen = |change: fn(DVec3) -> DVec3| deciders(still, &moving.map(change));
        let at_rest = seen(|point| point);
        // Each number is a constant and a multiple of each of two others: how far, and 0; or its cosine and sine.
        let waves: [DVec3; 15] = match self.way {
            Way::Slide => {
                let moved = seen(|point| point + DVec3::Z);
                std::array::from_fn(|k| DVec3::new(moved[k] - at_rest[k], 0.0, at_rest[k]))
            }
            Way::Turn => {
                let quarter = seen(|point| point.truncate().perp().extend(point.z));
                let on_axis = seen(|point| (-point.truncate()).extend(point.z));
                let level = |k: usize| at_rest[k].midpoint(on_axis[k]);
                std::array::from_fn(|k| DVec3::new(at_rest[k] - level(k), quarter[k] - level(k), level(k)))
            }
        };

        let [low, high] = self.window;
        let (mut changes, mut count) = ([high; 31], 0);
        for wave in waves {
            for root in self.roots(wave).into_iter().filter(|root| low < *root && *root < high) {
                changes[count] = root;
                count += 1;
            }
        }
        changes[..count].sort_unstable_by(f64::total_cmp);
        let mut from = low;
        for &to in &changes[..=count] {
            let middle = from.midpoint(to);
            let (sine, cosine) = if self.way == Way::Turn { libm::sincos(middle) } else { (0.0, middle) };
            if to > from && cross(waves.map(|wave| wave.dot(DVec3::new(cosine, sine, 1.0)) > 0.0)) {
                found.push([from, to]);
            }
            from = to;
        }
    }

    /// Where a wave is 0. A root that it lacks is not a number.
    fn roots(&self, wave: DVec3) -> [f64; 2] {
        let height = wave.truncate().length();
        match self.way {
            Way::Slide => [-wave.z / wave.x, f64::NAN],
            Way::Turn if height <= wave.z.abs() => [f64::NAN; 2],
            Way::Turn => {
                let (peak, half) = (libm::atan2(wave.y, wave.x), libm::acos(-wave.z / height));
                [peak - half, peak + half].map(|root| self.window[0] + (root - self.window[0]).rem_euclid(TAU))
            }
        }
    }
}

/// The side of each triangle that each corner of the other is on, then which way each two edges pass each other.
fn deciders(still: &Triangle, moving: &Triangle) -> [f64; 15] {
    let normals = [normal(still), normal(moving)];
    let edge = |triangle: &Triangle, k: usize| triangle[(k + 1) % 3] - triangle[k];
    std::array::from_fn(|k| match k {
        0..3 => normals[0].dot(moving[k] - still[0]),
        3..6 => normals[1].dot(still[k - 3] - moving[0]),
        _ => {
            let (own, other) = (k / 3 - 2, k % 3);
            edge(still, own).cross(edge(moving, other)).dot(moving[other] - still[own])
        }
    })
}

/// Whether an edge of either triangle goes through the other, by the signs of [`deciders`].
fn cross(signs: [bool; 15]) -> bool {
    let are_alike =
        |first: usize, step: usize| signs[first] == signs[first + step] && signs[first] == signs[first + 2 * step];
    (0..3).any(|k| {
        signs[k] != signs[(k + 1) % 3] && are_alike(6 + k, 3)
            || signs[3 + k] != signs[3 + (k + 1) % 3] && are_alike(6 + 3 * k, 1)
    })
}
