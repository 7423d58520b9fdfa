//! Shows that two surfaces cannot cross anywhere in a cell, by finding for each pair of their boxes
//! or triangles a direction in which the gap is more than they can move.

use super::drift::{Extent, Moves};
use super::goal::Budget;
use super::pair::Movement;
use crate::solid::{Core, Piece, Triangle, closest, closest_to};
use glam::{DAffine3, DVec3};
use std::cell::{Cell, RefCell};

/// What a pair of triangles costs, against a pair of boxes.
const TRIANGLES: usize = 3;

/// All is in the frame of the first core.
pub struct Clearance<'a> {
    cores: [&'a Core; 2],
    second: DAffine3,
    motions: [Movement; 2],
    swings: [f64; 2],
    first_moves: bool,
    /// The one direction in which the second moves, if it only slides.
    slide: Option<DVec3>,
    /// How far apart the surfaces must stay.
    margin: f64,
    /// What parted the last two triangles is likely to part their neighbours.
    lucky: Cell<DVec3>,
    /// Room for what the joints do to a box, which all the directions that are tried share.
    moves: RefCell<Vec<Moves>>,
    is_turned: bool,
    /// A line from which no point changes its distance.
    spindle: Option<(DVec3, DVec3)>,
}

/// The variable that is most to blame, if there is one.
type Blamed = Option<usize>;

impl<'a> Clearance<'a> {
    pub fn new(pieces: [&'a Piece; 2], motions: [&Movement; 2], margin: f64) -> Self {
        let back = pieces[0].frame.inverse();
        let motions = motions.map(|motion| motion.transformed(&back));
        let first_moves = !motions[0].is_still();
        let spindle =
            if let (false, Movement::Rigid(drift)) = (first_moves, &motions[1]) { drift.spindle() } else { None };
        let slide = if let Movement::Rigid(drift) = &motions[1] { drift.lone_slide() } else { None };
        let swings = motions.each_ref().map(Movement::swing);
        let second = back * pieces[1].frame;
        let own = second.matrix3;
        Self {
            cores: pieces.map(|piece| &*piece.core),
            second,
            moves: RefCell::default(),
            is_turned: own.x_axis.abs().max_element() + own.y_axis.abs().max_element() < 2.0 - 1e-9,
            motions,
            swings,
            first_moves,
            slide,
            margin,
            lucky: DVec3::Z.into(),
            spindle,
        }
    }

    /// `None` if the surfaces stay apart. A link of no length has none.
    pub fn may_close(&self, budget: &mut Budget) -> Option<Blamed> {
        if self.cores.iter().any(|core| core.nodes.is_empty()) {
            return None;
        }
        self.descend([0, 0], [&self.extent(0, 0), &self.extent(1, 0)], budget)
    }

    fn extent(&self, side: usize, node: usize) -> Extent {
        let node = &self.cores[side].nodes[node];
        let frame = if side == 0 { &DAffine3::IDENTITY } else { &self.second };
        let axes = frame.matrix3;
        Extent {
            center: frame.transform_point3(node.center),
            edges: [axes.x_axis * node.half.x, axes.y_axis * node.half.y, axes.z_axis * node.half.z],
        }
    }

    fn boxes_stay_apart(&self, extents: [&Extent; 2]) -> bool {
        let (between, own) = (extents[1].center - extents[0].center, self.second.matrix3);
        let mut moves = self.moves.borrow_mut();
        moves.clear();
        let mut is_wide = |way: DVec3| {
            let gap = between.dot(way).abs() - extents[0].along(way) - extents[1].along(way) - self.margin;
            if gap <= 0.0 {
                return false;
            }
            let moved = |side: usize| self.motions[side].along(extents[side], [way], self.swings[side])[0];
            let second = match &self.motions[1] {
                Movement::Rigid(drift) if self.slide.is_none() => {
                    if moves.is_empty() {
                        moves.extend(drift.moves(extents[1]));
                    }
                    drift.along_with(moves.iter().copied(), [way])[0]
                }
                _ => moved(1),
            };
            gap > second + if self.first_moves { moved(0) } else { 0.0 }
        };
        let ways = [self.lucky.get(), DVec3::X, DVec3::Y, DVec3::Z, own.x_axis, own.y_axis, own.z_axis];
        ways[..if self.is_turned { 7 } else { 4 }].iter().any(|way| is_wide(*way))
            || is_wide(self.across_motion(between))
            || self.spindle.is_some_and(|(center, axis)| {
                let radius = |side: usize| (extents[side].center - center).cross(axis).length();
                (radius(0) - radius(1)).abs() > extents[0].across(axis) + extents[1].across(axis) + self.margin
            })
    }

    /// The unit vector along `way`, less its share along a lone slide: what only slides past is parted by a plane that holds its path.
    fn across_motion(&self, way: DVec3) -> DVec3 {
        self.slide.map_or(way, |slide| way.reject_from_normalized(slide)).normalize_or(DVec3::Z)
    }

    fn descend(&self, pair: [usize; 2], extents: [&Extent; 2], budget: &mut Budget) -> Option<Blamed> {
        if !budget.spend(1) {
            return Some(None);
        }
        if self.boxes_stay_apart(extents) {
            return None;
        }
        let nodes = [self.cores[0].nodes[pair[0]], self.cores[1].nodes[pair[1]]];
        let Some(side) = Core::side_to_split(nodes) else {
            for second in self.cores[1].leaf(nodes[1]) {
                let second = second.map(|point| self.second.transform_point3(point));
                budget.spend(TRIANGLES * nodes[0].count as usize);
                if let Some(blamed) =
                    self.cores[0].leaf(nodes[0]).iter().find_map(|first| self.triangles([first, &second]))
                {
                    return Some(blamed);
                }
            }
            return None;
        };
        let children = [pair[side] + 1, nodes[side].index as usize];
        let boxes = [self.extent(side, children[0]), self.extent(side, children[1])];
        let remoteness = |child: usize| boxes[child].center.distance_squared(extents[1 - side].center);
        let nearer = usize::from(remoteness(1) < remoteness(0));
        [nearer, 1 - nearer].into_iter().find_map(|child| {
            let (mut pair, mut extents) = (pair, extents);
            (pair[side], extents[side]) = (children[child], &boxes[child]);
            self.descend(pair, extents, budget)
        })
    }

    /// Whether `way` parts the triangles however they move. Each corner's move bounds the rest, being linear.
    fn parts(&self, triangles: [&Triangle; 2], way: DVec3) -> bool {
        let heights = triangles.map(|triangle| DVec3::from(triangle.map(|point| point.dot(way))));
        let upper = match heights {
            [first, second] if second.min_element() > first.max_element() => 1.0,
            [first, second] if first.min_element() > second.max_element() => -1.0,
            _ => return false,
        };
        let moved = |side: usize, corner: usize| {
            self.motions[side].along(&Extent::point(triangles[side][corner]), [way], self.swings[side])[0]
        };
        let own = if self.first_moves { DVec3::new(moved(0, 0), moved(0, 1), moved(0, 2)) } else { DVec3::ZERO };
        let reach = (heights[0] * upper + own).max_element() + self.margin;
        let parts = (0..3).all(|corner| heights[1][corner] * upper - moved(1, corner) > reach);
        if parts {
            self.lucky.set(way);
        }
        parts
    }

    fn triangles(&self, triangles: [&Triangle; 2]) -> Option<Blamed> {
        let normal = |[a, b, c]: &Triangle| (*b - *a).cross(*c - *a).normalize_or_zero();
        if self.parts(triangles, self.lucky.get())
            || triangles.iter().any(|triangle| self.parts(triangles, normal(triangle)))
        {
            return None;
        }
        if let Some((center, axis)) = self.spindle {
            let flat = triangles.map(|triangle| triangle.map(|point| (point - center).reject_from_normalized(axis)));
            let outer = flat.map(|triangle| triangle.iter().map(|point| point.length()).fold(0.0, f64::max));
            let far = usize::from(outer[1] > outer[0]);
            if closest_to(&flat[far], DVec3::ZERO).length() > outer[1 - far] + self.margin
                || self.parts(triangles, axis)
            {
                return None;
            }
        }
        // Seen along a lone slide, the closest points give the best plane that holds its path.
        if let Some(slide) = self.slide {
            let flat = triangles.map(|triangle| triangle.map(|point| point.reject_from_normalized(slide)));
            if closest(&flat[0], &flat[1], 1e9)
                .is_some_and(|[from, to]| self.parts(triangles, (to - from).normalize_or_zero()))
            {
                return None;
            }
        }
        let way =
            closest(triangles[0], triangles[1], 1e9).map_or(DVec3::ZERO, |[from, to]| (to - from).normalize_or_zero());
        let mut axes = self.motions[1].drift_at(triangles[1][0]).axes();
        if self.parts(triangles, way)
            || axes.any(|axis| {
                self.parts(triangles, axis)
                    || self.parts(triangles, way.reject_from_normalized(axis).normalize_or_zero())
            })
        {
            return None;
        }
        let blamed = [0, 1].into_iter().filter_map(|side| self.motions[side].blame(triangles[side], way));
        Some(blamed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, variable)| variable))
    }
}
