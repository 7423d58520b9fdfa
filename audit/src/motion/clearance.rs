//! Shows that two surfaces cannot cross anywhere in a cell, by finding for each pair of their boxes
//! or triangles a direction in which the gap is more than they can move.

use super::drift::{Drift, Extent, Heading, Moves};
use super::goal::Budget;
use super::pair::Movement;
use crate::solid::{Core, Piece, Triangle, closest, closest_to};
use glam::{DAffine3, DMat3, DVec3};
use std::ops::Range;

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
    /// A line from which no point changes its distance.
    spindle: Option<(DVec3, DVec3)>,
    /// The axes of the first core, and then those of the second if they are others.
    axes: Vec<Heading>,
    /// From a vector to its lengths along the second's axes.
    to_second: DMat3,
    /// What parted the last two triangles is likely to part their neighbours.
    lucky: Heading,
    /// How many directions have been that, which tells whether what was measured along it still holds.
    luckies: usize,
    /// Each of the second's nodes meets many of the first's, so it is measured once. This is one more than its place.
    measured: Vec<u32>,
    boxes: Vec<MovingBox>,
    facets: Vec<Facet>,
    moves: Vec<Moves>,
}

/// A node's box, and how far its points can be from its middle, as it moves, along each core's axes.
struct MovingBox {
    extent: Extent,
    reach: [DVec3; 2],
    /// How far its middle is from the spindle, and how much nearer or farther its points are.
    ring: [f64; 2],
    /// Where its own are in [`Clearance::moves`] and [`Clearance::facets`].
    moves: Range<usize>,
    facets: Option<usize>,
}

/// One of the second's triangles. The moves of its three corners follow each other.
#[derive(Clone, Copy)]
struct Facet {
    corners: Triangle,
    normal: DVec3,
    moves: usize,
    /// Which lucky direction its corners were last measured along, and how far they move.
    along_lucky: (usize, DVec3),
}

/// The variable that is most to blame, if there is one.
type Blamed = Option<usize>;

fn unit_normal([a, b, c]: &Triangle) -> DVec3 {
    (*b - *a).cross(*c - *a).normalize_or_zero()
}

/// The drift of a rigid solid; none for a link that bends.
fn drift_of(motion: &Movement) -> &Drift {
    if let Movement::Rigid(drift) = motion { drift } else { const { &Drift(Vec::new()) } }
}

impl<'a> Clearance<'a> {
    pub fn new(pieces: [&'a Piece; 2], motions: [&Movement; 2], margin: f64) -> Self {
        let back = pieces[0].frame.inverse();
        let (motions, second) = (motions.map(|motion| motion.transformed(&back)), back * pieces[1].frame);
        let (first_moves, drift, own) = (!motions[0].is_still(), drift_of(&motions[1]), second.matrix3);
        let is_turned = own.x_axis.abs().max_element() + own.y_axis.abs().max_element() < 2.0 - 1e-9;
        let axes = [DVec3::X, DVec3::Y, DVec3::Z, own.x_axis, own.y_axis, own.z_axis];
        Self {
            cores: pieces.map(|piece| &*piece.core),
            second,
            swings: motions.each_ref().map(Movement::swing),
            first_moves,
            slide: drift.lone_slide(),
            margin,
            spindle: drift.spindle().filter(|_| !first_moves),
            axes: axes[..if is_turned { 6 } else { 3 }].iter().map(|axis| drift.heading(*axis)).collect(),
            to_second: own.transpose(),
            lucky: drift.heading(DVec3::Z),
            luckies: 1,
            motions,
            measured: Vec::new(),
            boxes: Vec::new(),
            facets: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// `None` if the surfaces stay apart. A link of no length has none.
    pub fn may_close(mut self, budget: &mut Budget) -> Option<Blamed> {
        if self.cores.iter().any(|core| core.nodes.is_empty()) {
            return None;
        }
        self.measured = vec![0; self.cores[1].nodes.len()];
        self.boxes.reserve(self.measured.len().min(256));
        let (first, second) = (self.first_box(0), self.second_box(0));
        self.descend([0, 0], &first, second, budget)
    }

    fn ring(&self, extent: &Extent) -> [f64; 2] {
        let ring =
            |(center, axis): (DVec3, DVec3)| [(extent.center - center).cross(axis).length(), extent.across(axis)];
        self.spindle.map_or([0.0; 2], ring)
    }

    /// It has no ring, since few need one.
    fn first_box(&self, node: usize) -> MovingBox {
        let (node, own) = (&self.cores[0].nodes.get(node), self.second.matrix3);
        let edges = [DVec3::X * node.half.x, DVec3::Y * node.half.y, DVec3::Z * node.half.z];
        let (extent, mut reach) =
            (Extent { center: node.center, edges }, [node.half, self.to_second.abs() * node.half]);
        if self.first_moves {
            let axes = [DVec3::X, DVec3::Y, DVec3::Z, own.x_axis, own.y_axis, own.z_axis];
            let moved = self.motions[0].along(&extent, axes, self.swings[0]);
            reach = [reach[0] + DVec3::from_slice(&moved), reach[1] + DVec3::from_slice(&moved[3..])];
        }
        MovingBox { extent, reach, ring: [0.0; 2], moves: 0..0, facets: None }
    }

    /// Its place in `boxes`.
    fn second_box(&mut self, index: usize) -> usize {
        if let Some(known) = (self.measured[index] as usize).checked_sub(1) {
            return known;
        }
        let (node, own) = (&self.cores[1].nodes.get(index), self.second.matrix3);
        let edges = [own.x_axis * node.half.x, own.y_axis * node.half.y, own.z_axis * node.half.z];
        let (extent, start) = (Extent { center: self.second.transform_point3(node.center), edges }, self.moves.len());
        self.moves.extend(drift_of(&self.motions[1]).moves(&extent));
        let mut reach = [f64::INFINITY; 6];
        for (reach, axis) in reach.iter_mut().zip(&self.axes) {
            *reach =
                extent.along(axis.direction) + self.second_moved(&extent, &self.moves[start..], axis) + self.margin;
        }
        let reach = [DVec3::from_slice(&reach), DVec3::from_slice(&reach[3..])];
        self.boxes.push(MovingBox {
            extent,
            reach,
            ring: self.ring(&extent),
            moves: start..self.moves.len(),
            facets: None,
        });
        self.measured[index] = self.boxes.len() as u32;
        self.boxes.len() - 1
    }

    #[inline(always)]
    fn second_moved(&self, extent: &Extent, moves: &[Moves], way: &Heading) -> f64 {
        match &self.motions[1] {
            Movement::Rigid(_) => way.moved(moves),
            bending => bending.along(extent, [way.direction], self.swings[1])[0],
        }
    }

    #[inline]
    fn first_moved(&self, extent: &Extent, way: DVec3) -> f64 {
        if self.first_moves { self.motions[0].along(extent, [way], self.swings[0])[0] } else { 0.0 }
    }

    fn boxes_stay_apart(&self, first: &MovingBox, second: &MovingBox) -> bool {
        let between = second.extent.center - first.extent.center;
        if between.abs().cmpgt(first.reach[0] + second.reach[0]).any()
            || (self.to_second * between).abs().cmpgt(first.reach[1] + second.reach[1]).any()
        {
            return true;
        }
        let gap =
            |way: DVec3| between.dot(way).abs() - first.extent.along(way) - second.extent.along(way) - self.margin;
        let is_wide = |gap: f64, way: &Heading| {
            let own = self.second_moved(&second.extent, &self.moves[second.moves.clone()], way);
            gap > own + self.first_moved(&first.extent, way.direction)
        };
        let lucky_gap = gap(self.lucky.direction);
        if lucky_gap > 0.0 && is_wide(lucky_gap, &self.lucky) {
            return true;
        }
        let across = self.across_motion(between);
        let across_gap = gap(across);
        across_gap > 0.0 && is_wide(across_gap, &drift_of(&self.motions[1]).heading(across))
            || self.spindle.is_some() && {
                let [radius, spread] = self.ring(&first.extent);
                (radius - second.ring[0]).abs() > spread + second.ring[1] + self.margin
            }
    }

    /// The unit vector along `way`, less its share along a lone slide: what only slides past is parted by a plane that holds its path.
    fn across_motion(&self, way: DVec3) -> DVec3 {
        self.slide.map_or(way, |slide| way.reject_from_normalized(slide)).normalize_or(DVec3::Z)
    }

    fn descend(&mut self, pair: [usize; 2], first: &MovingBox, second: usize, budget: &mut Budget) -> Option<Blamed> {
        if !budget.spend(1) {
            return Some(None);
        }
        if self.boxes_stay_apart(first, &self.boxes[second]) {
            return None;
        }
        let nodes = [self.cores[0].nodes.get(pair[0]), self.cores[1].nodes.get(pair[1])];
        let Some(side) = Core::side_to_split(nodes) else {
            let start = self.facets_of(second, self.cores[1].leaf(nodes[1]));
            for facet in start..start + nodes[1].count as usize {
                budget.spend(TRIANGLES * nodes[0].count as usize);
                for own in self.cores[0].leaf(nodes[0]) {
                    if !self.lucky_parts(own, facet)
                        && let Some(blamed) = self.triangles(own, &{ self.facets[facet] })
                    {
                        return Some(blamed);
                    }
                }
            }
            return None;
        };
        let mut children = [pair[side] + 1, nodes[side].index as usize];
        if side == 0 {
            let center = self.boxes[second].extent.center;
            let remoteness = |child: usize| self.cores[0].nodes.get(child).center.distance_squared(center);
            if remoteness(children[1]) < remoteness(children[0]) {
                children.swap(0, 1);
            }
            return children.into_iter().find_map(|child| {
                let own = self.first_box(child);
                self.descend([child, pair[1]], &own, second, budget)
            });
        }
        let places = [self.second_box(children[0]), self.second_box(children[1])];
        let remoteness = |child: usize| self.boxes[places[child]].extent.center.distance_squared(first.extent.center);
        let nearer = usize::from(remoteness(1) < remoteness(0));
        [nearer, 1 - nearer]
            .into_iter()
            .find_map(|child| self.descend([pair[0], children[child]], first, places[child], budget))
    }

    /// Where the triangles of one of the second's leaves start in `facets`.
    fn facets_of(&mut self, leaf: usize, triangles: &[Triangle]) -> usize {
        *self.boxes[leaf].facets.get_or_insert_with(|| {
            for [a, b, c] in triangles {
                let corners = [a, b, c].map(|point| self.second.transform_point3(*point));
                let (normal, moves) = (unit_normal(&corners), self.moves.len());
                self.facets.push(Facet { corners, normal, moves, along_lucky: (0, DVec3::ZERO) });
                for corner in corners {
                    self.moves.extend(drift_of(&self.motions[1]).moves(&Extent::point(corner)));
                }
            }
            self.facets.len() - triangles.len()
        })
    }

    /// How far the second triangle's corners are past the first along `way`, or against it, if all are.
    #[inline]
    fn gaps(&self, first: &Triangle, second: &Facet, way: DVec3) -> Option<DVec3> {
        let heights = |[a, b, c]: &Triangle| DVec3::new(a.dot(way), b.dot(way), c.dot(way));
        let (mut own, mut others) = (heights(first), heights(&second.corners));
        if others.x < own.x {
            (own, others) = (-own, -others);
        }
        if others.min_element() <= own.max_element() + self.margin {
            return None;
        }
        if self.first_moves {
            own += DVec3::from(first.map(|corner| self.first_moved(&Extent::point(corner), way)));
        }
        Some(others - (own.max_element() + self.margin))
    }

    /// How far each corner of the second triangle can move along `way`. That bounds the rest, being linear.
    fn corners_moved(&self, second: &Facet, way: &Heading) -> DVec3 {
        let (joints, mut moved) = (drift_of(&self.motions[1]).0.len(), [0.0; 3]);
        for (corner, moved) in moved.iter_mut().enumerate() {
            let moves = &self.moves[second.moves + corner * joints..][..joints];
            *moved = self.second_moved(&Extent::point(second.corners[corner]), moves, way);
        }
        moved.into()
    }

    /// Whether the lucky direction parts a triangle from one of the second's facets.
    fn lucky_parts(&mut self, first: &Triangle, facet: usize) -> bool {
        let Some(gaps) = self.gaps(first, &self.facets[facet], self.lucky.direction) else { return false };
        if self.facets[facet].along_lucky.0 != self.luckies {
            self.facets[facet].along_lucky = (self.luckies, self.corners_moved(&self.facets[facet], &self.lucky));
        }
        gaps.cmpgt(self.facets[facet].along_lucky.1).all()
    }

    /// Whether `way` parts the triangles however they move.
    fn parts(&mut self, first: &Triangle, second: &Facet, way: DVec3) -> bool {
        let Some(gaps) = self.gaps(first, second, way) else { return false };
        let way = drift_of(&self.motions[1]).heading(way);
        let parts = gaps.cmpgt(self.corners_moved(second, &way)).all();
        if parts {
            (self.lucky, self.luckies) = (way, self.luckies + 1);
        }
        parts
    }

    fn triangles(&mut self, first: &Triangle, second: &Facet) -> Option<Blamed> {
        if self.parts(first, second, unit_normal(first)) || self.parts(first, second, second.normal) {
            return None;
        }
        let triangles = [first, &second.corners];
        if let Some((center, axis)) = self.spindle {
            let flat = triangles.map(|triangle| triangle.map(|point| (point - center).reject_from_normalized(axis)));
            let outer = flat.map(|triangle| triangle.iter().map(|point| point.length()).fold(0.0, f64::max));
            let far = usize::from(outer[1] > outer[0]);
            if closest_to(&flat[far], DVec3::ZERO).length() > outer[1 - far] + self.margin
                || self.parts(first, second, axis)
            {
                return None;
            }
        }
        // Seen along a lone slide, the closest points give the best plane that holds its path.
        if let Some(slide) = self.slide {
            let flat = triangles.map(|triangle| triangle.map(|point| point.reject_from_normalized(slide)));
            if closest(&flat[0], &flat[1], 1e9)
                .is_some_and(|[from, to]| self.parts(first, second, (to - from).normalize_or_zero()))
            {
                return None;
            }
        }
        let way =
            closest(first, &second.corners, 1e9).map_or(DVec3::ZERO, |[from, to]| (to - from).normalize_or_zero());
        if self.parts(first, second, way) {
            return None;
        }
        for axis in Vec::from_iter(self.motions[1].drift_at(second.corners[0]).axes()) {
            if self.parts(first, second, axis)
                || self.parts(first, second, way.reject_from_normalized(axis).normalize_or_zero())
            {
                return None;
            }
        }
        let blamed = [0, 1].into_iter().filter_map(|side| self.motions[side].blame(triangles[side], way));
        Some(blamed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, variable)| variable))
    }
}
