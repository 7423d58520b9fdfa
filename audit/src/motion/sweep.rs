//! Shows that two surfaces cannot cross anywhere in a cell, by finding for each pair of their boxes
//! or triangles a direction in which the gap is more than they can move.

use super::drift::Extent;
use super::goal::Budget;
use super::pair::Movement;
use crate::solid::{Core, Piece, Triangle, closest, closest_to};
use glam::{DAffine3, DVec3};

/// What a pair of triangles costs, against a pair of boxes.
const TRIANGLES: usize = 3;

/// All is in the frame of the first core.
pub struct Sweep<'a> {
    cores: [&'a Core; 2],
    second: DAffine3,
    motions: [Movement; 2],
    swings: [f64; 2],
    first_moves: bool,
    /// A line from which no point changes its distance.
    spindle: Option<(DVec3, DVec3)>,
}

/// The variable that is most to blame, if there is one.
type Doubt = Option<usize>;

impl<'a> Sweep<'a> {
    pub fn new(pieces: [&'a Piece; 2], motions: [&Movement; 2]) -> Self {
        let back = pieces[0].frame.inverse();
        let motions = motions.map(|motion| motion.transformed(&back));
        let first_moves = !motions[0].is_still();
        let spindle = if let (false, Movement::Rigid(drift)) = (first_moves, &motions[1]) { drift.spindle() } else { None };
        let swings = motions.each_ref().map(Movement::swing);
        Self { cores: pieces.map(|piece| &*piece.core), second: back * pieces[1].frame, motions, swings, first_moves, spindle }
    }

    /// `None` if the surfaces stay apart.
    pub fn doubt(&self, budget: &mut Budget) -> Option<Doubt> {
        if self.cores.iter().any(|core| core.nodes.is_empty()) { None } else { self.descend([0, 0], budget) }
    }

    fn extent(&self, side: usize, node: usize) -> Extent {
        let node = &self.cores[side].nodes[node];
        let frame = if side == 0 { &DAffine3::IDENTITY } else { &self.second };
        Extent { center: frame.transform_point3(node.center), edges: [0, 1, 2].map(|axis| frame.matrix3.col(axis) * node.half[axis]) }
    }

    fn boxes_stay_apart(&self, extents: &[Extent; 2]) -> bool {
        let between = extents[1].center - extents[0].center;
        let own = self.second.matrix3;
        let directions = [DVec3::X, DVec3::Y, DVec3::Z, own.x_axis, own.y_axis, own.z_axis, between.normalize_or(DVec3::Z)];
        let gaps = directions.map(|way| between.dot(way).abs() - extents[0].along(way) - extents[1].along(way));
        if gaps.iter().all(|gap| *gap <= 0.0) {
            return false;
        }
        let moves = self.motions[1].along(&extents[1], directions, self.swings[1]);
        let more = if self.first_moves { self.motions[0].along(&extents[0], directions, self.swings[0]) } else { [0.0; 7] };
        (0..7).any(|index| gaps[index] > moves[index] + more[index])
            || self.spindle.is_some_and(|(center, axis)| {
                let radii = extents.map(|extent| (extent.center - center).cross(axis).length());
                (radii[0] - radii[1]).abs() > extents[0].across(axis) + extents[1].across(axis)
            })
    }

    fn descend(&self, pair: [usize; 2], budget: &mut Budget) -> Option<Doubt> {
        if !budget.spend(1) {
            return Some(None);
        }
        let extents = [0, 1].map(|side| self.extent(side, pair[side]));
        if self.boxes_stay_apart(&extents) {
            return None;
        }
        let nodes = [0, 1].map(|side| self.cores[side].nodes[pair[side]]);
        let Some(side) = Core::side_to_split(nodes) else {
            for second in self.cores[1].leaf(nodes[1]) {
                let second = second.map(|point| self.second.transform_point3(point));
                budget.spend(TRIANGLES * nodes[0].count as usize);
                if let Some(doubt) = self.cores[0].leaf(nodes[0]).iter().find_map(|first| self.triangles([first, &second])) {
                    return Some(doubt);
                }
            }
            return None;
        };
        let mut children = [pair[side] + 1, nodes[side].index as usize];
        let remoteness = |child: usize| self.extent(side, child).center.distance_squared(extents[1 - side].center);
        if remoteness(children[1]) < remoteness(children[0]) {
            children.swap(0, 1);
        }
        children.into_iter().find_map(|child| self.descend(if side == 0 { [child, pair[1]] } else { [pair[0], child] }, budget))
    }

    /// Whether `way` parts the triangles however they move. Each corner's move bounds the rest, being linear.
    fn parts(&self, triangles: [&Triangle; 2], way: DVec3) -> bool {
        let heights = triangles.map(|triangle| DVec3::from(triangle.map(|point| point.dot(way))));
        let upper = match heights {
            [first, second] if second.min_element() > first.max_element() => 1.0,
            [first, second] if first.min_element() > second.max_element() => -1.0,
            _ => return false,
        };
        let moves = |side: usize| DVec3::from(triangles[side].map(|point| self.motions[side].along(&Extent::point(point), [way], self.swings[side])[0]));
        (heights[1] * upper - moves(1)).min_element() > (heights[0] * upper + if self.first_moves { moves(0) } else { DVec3::ZERO }).max_element()
    }

    fn triangles(&self, triangles: [&Triangle; 2]) -> Option<Doubt> {
        let normals = triangles.map(|[a, b, c]| (*b - *a).cross(*c - *a).normalize_or_zero());
        if normals.iter().any(|normal| self.parts(triangles, *normal)) {
            return None;
        }
        if let Some((center, axis)) = self.spindle {
            let flat = triangles.map(|triangle| triangle.map(|point| (point - center).reject_from_normalized(axis)));
            let outer = flat.map(|triangle| triangle.iter().map(|point| point.length()).fold(0.0, f64::max));
            let far = usize::from(outer[1] > outer[0]);
            if closest_to(&flat[far], DVec3::ZERO).length() > outer[1 - far] || self.parts(triangles, axis) {
                return None;
            }
        }
        let way = closest(triangles[0], triangles[1], 1e9).map_or(DVec3::ZERO, |[from, to]| (to - from).normalize_or_zero());
        // What only slides past is parted by a plane that holds the way it slides.
        let across = |slide: DVec3| way.reject_from_normalized(slide).normalize_or_zero();
        let mut slides = self.motions[1].drift_at(triangles[1][0]).axes();
        if self.parts(triangles, way) || slides.any(|axis| self.parts(triangles, across(axis)) || self.parts(triangles, axis)) {
            return None;
        }
        let blamed = [0, 1].into_iter().filter_map(|side| self.motions[side].blame(triangles[side], way));
        Some(blamed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, variable)| variable))
    }
}
