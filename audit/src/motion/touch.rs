//! The goal that two parts stay in contact, or that the end of a link stays on a part.

use super::cell::Cell;
use super::drift::{Drift, Extent};
use super::goal::{Budget, Goal, Judgement};
use super::pair::{Movement, PLACING, Pair, Placed};
use super::solids::MovingSolids;
use crate::mount::end_is_on;
use crate::solid::{CONTACT, CORE_GAP, Piece, closest_to};
use cutaway_core::Link;
use glam::DVec3;

/// What finding a close pair of points costs.
const SEARCHING: usize = 600;

pub struct Touch<'a> {
    pub pair: Pair<'a>,
    /// A link, and which of its ends must be on the other solid.
    end: Option<(usize, usize)>,
}

impl<'a> Touch<'a> {
    pub fn new(solids: &'a MovingSolids<'a>, sides: [usize; 2], end: Option<(usize, usize)>) -> Self {
        Self { pair: Pair::new(solids, sides), end }
    }

    /// Whether an end of the link on `side` is on the other solid at the middle of the cell, and if so whether all through it.
    fn end_stays(&self, placed: &[Placed; 2], side: usize, end: usize) -> Option<bool> {
        let (link, host) = (&placed[side], &placed[1 - side]);
        let end @ (_, point, _) = *link.body.ends().get(end)?;
        if !end_is_on(&link.body, end, &host.body) {
            return None;
        }
        let (at, drift) = (Extent::point(point), placed[1].motion.drift_at(point));
        if !matches!(placed[0].motion, Movement::Rigid(_)) && !placed[0].motion.is_still()
            || side == 0 && !matches!(host.motion, Movement::Rigid(_))
        {
            return Some(placed.iter().all(|placed| placed.motion.is_still()));
        }
        let own = placed[0].motion.drift_at(point).farthest(&at);
        let way = link
            .body
            .link
            .as_ref()
            .map_or(DVec3::Z, |(_, points)| (points[points.len() - 1] - points[0]).normalize_or(DVec3::Z));
        let keeps_its_seat = match &link.motion {
            Movement::Rigid(_) => drift.tilt(way) < 1e-9,
            Movement::Straight { .. } => link.motion.swing() < 1e-9,
            Movement::Loose { .. } => link.motion.is_still(),
        };
        // A solid link covers the point that it ends at, whichever way it leaves.
        let is_solid = matches!(link.body.link, Some((Link::Tube { bore: 0.0, .. } | Link::Cable { .. }, _)));
        let drift = if side == 1 || drift.tilt(DVec3::X) + drift.tilt(DVec3::Y) == 0.0 { Some(drift) } else { None };
        Some(
            keeps_its_seat && placed[1].motion.drift_at(point).farthest(&at) + own < 1e-6
                || is_solid
                    && drift.is_some_and(|drift| stays_near(host.body.whole(), point, drift, CONTACT - CORE_GAP - own)),
        )
    }
}

/// Whether a point stays within `reach` of one triangle of a core. Distance to a triangle is convex,
/// so the corners of where the point can go are enough to try.
fn stays_near(piece: &Piece, point: DVec3, drift: &Drift, reach: f64) -> bool {
    let (ways, rest) = drift.spread(point);
    let Some(triangle) = piece.nearest_triangle(point, reach - rest).filter(|_| ways.len() <= 6) else {
        // Deep within the solid is on it too.
        return drift.farthest(&Extent::point(point)) <= reach && Piece::speck(point).buried_in(piece).is_some();
    };
    (0..1u32 << ways.len()).all(|signs| {
        let corner = point
            + ways
                .iter()
                .enumerate()
                .map(|(index, (_, way))| if signs >> index & 1 == 1 { *way } else { -*way })
                .sum::<DVec3>();
        closest_to(&triangle, corner).distance(corner) + rest <= reach
    })
}

impl Goal for Touch<'_> {
    fn variables(&self) -> &[usize] {
        &self.pair.variables
    }

    fn shown(&self) -> &[usize] {
        &self.pair.sides
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement {
        let placed = self.pair.place(cell);
        let is_near = placed[0].body.bounds.grown(CONTACT).meets(placed[1].body.bounds);
        let judgement = if is_near { self.judge_near(&placed) } else { Judgement::Fails };
        budget.spend(PLACING + usize::from(is_near) * SEARCHING + placed.iter().map(Placed::meshing).sum::<usize>());
        judgement
    }
}

impl Touch<'_> {
    fn judge_near(&self, placed: &[Placed; 2]) -> Judgement {
        let unsure = |points: &[DVec3]| {
            let blamed = placed.iter().filter_map(|placed| placed.motion.blame(points, DVec3::ZERO));
            Judgement::Unsure(blamed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, variable)| variable))
        };
        let is_still = placed.iter().all(|placed| placed.motion.is_still());
        let ends = (0..4)
            .map(|index| (index / 2, index % 2))
            .filter(|(side, end)| self.end.is_none_or(|own| own == (self.pair.sides[*side], *end)));
        let stays: Vec<bool> = ends.filter_map(|(side, end)| self.end_stays(placed, side, end)).collect();
        if stays.contains(&true) || is_still && !stays.is_empty() {
            return Judgement::Holds;
        }
        if self.end.is_some() {
            return if stays.is_empty() { Judgement::Fails } else { unsure(&placed[1].body.bounds.corners()) };
        }
        let [first, second] = placed.each_ref().map(|placed| placed.body.whole());
        let (Movement::Rigid(own), Movement::Rigid(drift), false) = (&placed[0].motion, &placed[1].motion, is_still)
        else {
            return first
                .within(second, CONTACT)
                .map_or(Judgement::Fails, |point| if is_still { Judgement::Holds } else { unsure(&[point]) });
        };
        let Some([_, point]) = first.search(second, CONTACT, 0.7) else { return Judgement::Fails };
        // The closest point is often over an edge of the other's triangles, and a corner near it is not.
        let around = second.nearest_triangle(point, 0.01).map(|[a, b, c]| [a, b, c, (a + b + c) / 3.0]);
        let mut witnesses = [point].into_iter().chain(around.into_iter().flatten());
        let reach = |witness: DVec3| {
            CONTACT - own.farthest(&Extent { center: witness, edges: DVec3::AXES.map(|axis| axis * CONTACT) })
        };
        if witnesses.any(|witness| stays_near(first, witness, drift, reach(witness))) {
            Judgement::Holds
        } else {
            unsure(&[point])
        }
    }
}
