//! Where one solid is blocked by another, all along a slide or a turn.

use super::crossing::crossings;
use super::tree::{Core, Node};
use super::triangle::{Triangle, closest_to};
use super::way::{Span, Way};
use cutaway_core::Bounds;
use glam::{DAffine3, DVec3};
use std::f64::consts::TAU;

/// Moves one solid off any plane that the two share, where the signs would all be 0.
const NUDGE: DVec3 = DVec3::new(1.37e-5, 2.91e-5, 4.13e-5);
/// The intervals of neighbouring triangles meet to within this.
const SEAM: f64 = 1e-5;

/// What could add less than this to what is blocked is not looked into.
const SLIGHT: f64 = 2e-6;
/// A probe costs about as much as this many leaves that cross.
const PROBE_EVERY: usize = 24;
/// How deep a ball may go unseen between two places where it is clear.
const GRAZE: f64 = 0.002;
/// The shortest step of a ball that is blocked.
const CREEP: f64 = 0.01;

/// A solid, and where it stands.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub whole: &'a Core,
    /// Its triangles, less those that slide along themselves, which no contact begins on.
    pub facing: &'a Core,
    pub frame: DAffine3,
    /// [`Way::extents`] of `facing`, if its frame is the same so often that they are worth making; else none.
    pub extents: &'a [Bounds],
    /// Its centre and radius, if it is a plain ball.
    pub ball: Option<(DVec3, f64)>,
}

/// The spans within `window` of how far `moving` has gone at which it overlaps `still`, in order.
pub fn blocked<'a>(mut still: Obstacle<'a>, mut moving: Obstacle<'a>, way: Way, window: Span) -> Vec<Span> {
    // Extents that were made beforehand know nothing of it.
    let nudged = if moving.extents.is_empty() { &mut moving } else { &mut still };
    nudged.frame.translation += NUDGE;
    let mut passage = Passage { sides: [still, moving], way, window, crossed: Vec::new(), leaves_crossed: 0 };
    if let Some(side) = passage.sides.iter().rposition(|side| side.ball.is_some()) {
        passage.roll(side);
    } else {
        passage.search_leaves();
    }

    // Between two crossings one solid may be within the other.
    for gap in passage.gaps() {
        let moved = still.frame.inverse() * way.transform(gap[0].midpoint(gap[1])) * moving.frame;
        let is_within = match (still.ball, moving.ball) {
            (_, Some((center, _))) => still.whole.contains(moved.transform_point3(center)),
            (Some((center, _)), _) => moving.whole.contains(moved.inverse().transform_point3(center)),
            _ => {
                still.whole.bounds.meets(moving.whole.bounds.transformed(&moved))
                    && still.whole.meets(moving.whole, &moved)
            }
        };
        if is_within {
            passage.add(gap);
        }
    }
    passage.crossed
}

struct Passage<'a> {
    sides: [Obstacle<'a>; 2],
    way: Way,
    window: Span,
    /// Where the surfaces are known to cross.
    crossed: Vec<Span>,
    leaves_crossed: usize,
}

impl Passage<'_> {
    fn search_leaves(&mut self) {
        if self.sides.iter().all(|side| !side.facing.nodes.is_empty()) {
            self.descend([0, 0], [0, 1].map(|side| self.extent(side, 0)));
        }
    }

    /// The rest of the window.
    fn gaps(&self) -> Vec<Span> {
        let ends = Vec::from_iter([self.window[0]].into_iter().chain(self.crossed.concat()).chain([self.window[1]]));
        ends.chunks(2).filter(|gap| gap[1] > gap[0]).map(|gap| [gap[0], gap[1]]).collect()
    }

    fn node(&self, side: usize, index: usize) -> Node {
        self.sides[side].facing.nodes.get(index)
    }

    fn triangles(&self, side: usize, index: usize) -> impl Iterator<Item = Triangle> + '_ {
        let Obstacle { facing, frame, .. } = &self.sides[side];
        facing
            .leaf(self.node(side, index))
            .iter()
            .map(|&[a, b, c]| [frame.transform_point3(a), frame.transform_point3(b), frame.transform_point3(c)])
    }

    fn extent(&self, side: usize, index: usize) -> Bounds {
        let (node, Obstacle { frame, extents, .. }) = (self.node(side, index), &self.sides[side]);
        match (extents.get(index), node.count) {
            (Some(known), _) => *known,
            (None, 0) => {
                self.way.extent(Bounds::around(frame.transform_point3(node.center), frame.matrix3.abs() * node.half))
            }
            (None, _) => self.way.extent_of(self.triangles(side, index)),
        }
    }

    /// The parts of the window that are not known to be blocked, and in which things within these extents can cross.
    fn open(&self, [still, moving]: &[Bounds; 2], mut visit: impl FnMut(Span)) {
        if still.min.truncate().cmpgt(moving.max.truncate()).any()
            || moving.min.truncate().cmpgt(still.max.truncate()).any()
        {
            return;
        }
        let mut within = |[low, high]: Span| {
            let [mut low, high] = [low.max(self.window[0]), high.min(self.window[1])];
            let later = &self.crossed[self.crossed.partition_point(|known| known[1] < low)..];
            for known in later.iter().take_while(|known| known[0] < high) {
                if known[0] > low + SLIGHT {
                    visit([low, known[0]]);
                }
                low = known[1];
            }
            if high > low + SLIGHT {
                visit([low, high]);
            }
        };
        let [low, high] = [still.min.z - moving.max.z - 2.0 * SLIGHT, still.max.z - moving.min.z + 2.0 * SLIGHT];
        if self.way == Way::Slide {
            return within([low, high]);
        }
        let turns = TAU * ((low - self.window[0]) / TAU).floor();
        within([low - turns, high - turns]);
        within([low - turns - TAU, (high - turns - TAU).min(low - turns)]);
    }

    /// How much things within these extents could add to what is blocked.
    fn promise(&self, extents: &[Bounds; 2]) -> f64 {
        let mut length = 0.0;
        self.open(extents, |[low, high]| length += high - low);
        length
    }

    fn descend(&mut self, pair: [usize; 2], extents: [Bounds; 2]) {
        let Some(side) = Core::side_to_split([self.node(0, pair[0]), self.node(1, pair[1])]) else {
            return self.cross_leaves(pair, &extents);
        };
        let child = |index: usize| {
            let (mut pair, mut extents) = (pair, extents);
            (pair[side], extents[side]) = (index, self.extent(side, index));
            (self.promise(&extents), pair, extents)
        };
        let (mut first, mut second) = (child(pair[side] + 1), child(self.node(side, pair[side]).index as usize));
        // What reaches farthest makes most of the rest needless.
        if second.0 > first.0 {
            std::mem::swap(&mut first, &mut second);
        }
        if first.0 > 0.0 {
            self.descend(first.1, first.2);
        }
        if second.0 > 0.0 && self.promise(&second.2) > 0.0 {
            self.descend(second.1, second.2);
        }
    }

    fn cross_leaves(&mut self, pair: [usize; 2], extents: &[Bounds; 2]) {
        let mut found = Vec::new();
        self.open(extents, |window| {
            for still in self.triangles(0, pair[0]) {
                for moving in self.triangles(1, pair[1]) {
                    crossings(&still, &moving, self.way, window, &mut |span| found.push(span));
                }
            }
        });
        let has_crossed = !found.is_empty();
        found.into_iter().for_each(|span| self.add(span));
        self.leaves_crossed += usize::from(has_crossed);
        let is_probe = self.sides.iter().any(|side| side.whole.nodes.len() == 1);
        if has_crossed && !is_probe && self.leaves_crossed.is_multiple_of(PROBE_EVERY) {
            (0..2).for_each(|side| self.probe(side, pair[side]));
        }
    }

    /// Adds where a speck of one leaf is within the other solid. Where curved faces cross for a long way, that
    /// spares following them facet by facet.
    fn probe(&mut self, side: usize, leaf: usize) {
        let own = self.sides[side];
        let corners = own.facing.leaf(self.node(side, leaf))[0];
        let middle = corners.iter().sum::<DVec3>() / 3.0;
        let speck = Core::of_triangles(vec![corners.map(|corner| middle.lerp(corner, 0.01))], vec![middle]);
        let (mut sides, window) = (self.sides, self.window);
        sides[side] = Obstacle { whole: &speck, facing: &speck, extents: &[], ..own };
        let mut passage = Passage { sides, way: self.way, window, crossed: Vec::new(), leaves_crossed: 0 };
        passage.search_leaves();
        for [low, high] in passage.gaps() {
            let [still, moving] = [sides[0].frame, self.way.transform(low.midpoint(high)) * sides[1].frame];
            let to_other = if side == 0 { moving.inverse() * still } else { still.inverse() * moving };
            if sides[1 - side].whole.contains(to_other.transform_point3(middle)) {
                self.add([low, high]);
            }
        }
    }

    /// Finds where the ball on one side is across the other's surface, by steps no longer than its distance from that.
    fn roll(&mut self, side: usize) {
        let (Obstacle { ball, frame, .. }, other, way) = (self.sides[side], self.sides[1 - side], self.way);
        let Some((center, radius)) = ball.map(|(center, radius)| (frame.transform_point3(center), radius)) else {
            return;
        };
        let (sign, back) = (if side == 1 { 1.0 } else { -1.0 }, other.frame.inverse());
        let pace = if way == Way::Slide { 1.0 } else { center.truncate().length().max(1e-6) };
        let bend = if way == Way::Slide { radius } else { radius * pace / (radius + pace) };
        let gap = |place: f64, most: f64| {
            let point = back.transform_point3(way.transform(sign * place).transform_point3(center));
            let nearest = other.whole.nearest_triangle(point, radius + most);
            nearest.map_or(most, |triangle| closest_to(&triangle, point).distance(point) - radius)
        };

        let [mut place, end] = self.window;
        let (mut last, mut entered) = (gap(place, radius), place);
        while place < end {
            let step = last.abs().max(if last < 0.0 { CREEP } else { (8.0 * GRAZE * bend).sqrt() });
            let next_place = (place + step / pace).min(end);
            let next = gap(next_place, last + step);
            if (next < 0.0) != (last < 0.0) {
                let (mut before, mut after) = (place, next_place);
                while (after - before) * pace > GRAZE / 4.0 {
                    let middle = before.midpoint(after);
                    *if (gap(middle, 0.0) < 0.0) == (last < 0.0) { &mut before } else { &mut after } = middle;
                }
                if last < 0.0 { self.add([entered, after]) } else { entered = before }
            }
            (place, last) = (next_place, next);
        }
        if last < 0.0 {
            self.add([entered, end]);
        }
    }

    fn add(&mut self, [low, high]: Span) {
        let first = self.crossed.partition_point(|span| span[1] < low - SEAM);
        let last = self.crossed.partition_point(|span| span[0] <= high + SEAM);
        let met = &self.crossed[first..last];
        let joined = met.iter().fold([low, high], |all, span| [all[0].min(span[0]), all[1].max(span[1])]);
        self.crossed.splice(first..last, [joined]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outline, Solid};
    use cutaway_core::{Detail, angle};

    /// A star of some points, or a rod of many facets, lying anywhere near the axis.
    fn solid(next: &mut impl FnMut() -> f64) -> (Core, DAffine3) {
        let (corners, is_round) = (3.0 + (9.0 * next()).floor(), next() < 0.3);
        let corners = if is_round { 90.0 } else { corners };
        let corner =
            |k: u32| angle::direction(360.0 * f64::from(k) / corners) * if is_round { 7.0 } else { 4.0 + 6.0 * next() };
        let outline = Outline::of(Outline::polygon(Vec::from_iter((0..corners as u32).map(corner))));
        let mesh = Solid::Prism { outline, height: 2.0 + 4.0 * next(), chamfer: 0.0 }.mesh(Detail::plain(0.01));
        let tilt = angle::rotation(DVec3::X, [0.0, 0.0, 90.0, 37.0][(4.0 * next()) as usize]);
        (Core::new(mesh), DAffine3::from_mat3_translation(tilt, DVec3::new(14.0 * next(), 6.0 * next(), 0.0)))
    }

    #[test]
    fn a_way_is_blocked_just_where_the_solids_meet() {
        let (mut random, mut met) = (fastrand::Rng::with_seed(3), 0);
        for case in 0..200 {
            let (way, window) = if case % 2 == 0 { (Way::Turn, [-3.1, 3.1]) } else { (Way::Slide, [-15.0, 15.0]) };
            let solids = [0, 1].map(|_| solid(&mut || random.f64()));
            let is_facing =
                |normal: DVec3| if way == Way::Turn { normal.truncate().length() } else { normal.z.abs() } > 1e-9;
            let facing = solids
                .each_ref()
                .map(|(core, frame)| core.only(|own| is_facing(frame.matrix3 * super::super::triangle::normal(own))));
            let known = way.extents(&facing[0], &solids[0].1);
            let [still, moving] = [0, 1].map(|side| {
                let (whole, frame) = (&solids[side].0, solids[side].1);
                Obstacle {
                    whole,
                    facing: &facing[side],
                    frame,
                    extents: if side == 0 { &known } else { &[] },
                    ball: None,
                }
            });

            let spans = blocked(still, moving, way, window);
            for place in (0..100).map(|_| window[0] + (window[1] - window[0]) * random.f64()) {
                let moved =
                    still.frame.inverse() * way.transform(place) * DAffine3::from_translation(NUDGE) * moving.frame;
                let meets = still.whole.meets(moving.whole, &moved);
                assert_eq!(
                    spans.iter().any(|[low, high]| (*low..*high).contains(&place)),
                    meets,
                    "case {case} at {place}"
                );
                met += usize::from(meets);
            }
        }
        assert!(met > 3000, "{met}");
    }
}
