//! The goal that two solids stay apart.

use super::cell::Cell;
use super::clearance::Clearance;
use super::drift::Extent;
use super::goal::{Budget, Goal, Judgement};
use super::pair::{MESHING, Movement, PLACING, Pair, Placed};
use super::solids::{GROUND, MovingSolids};
use crate::solid::{Body, CONTACT, Core, Piece};
use crate::{Finding, clash};
use cutaway_core::{Detail, Link, Stretch};
use cutaway_model::Pose;
use glam::DVec3;
use std::sync::Arc;

pub struct Apart<'a> {
    pub pair: Pair<'a>,
    /// For two gears on their own axles: each one's variable, its teeth, and its solid without what is cut from it.
    blanks: Option<[(usize, usize, Arc<Core>); 2]>,
}

impl<'a> Apart<'a> {
    pub fn new(solids: &'a MovingSolids<'a>, sides: [usize; 2]) -> Self {
        Self { pair: Pair::new(solids, sides), blanks: None }
    }

    /// The same goal for whole gears, which repeat with every tooth. If it holds, so does this one.
    fn by_tooth(&self) -> Option<Self> {
        let solids = self.pair.solids;
        let [first, second] = self.pair.sides.map(|solid| {
            let solid = &solids.all[solid];
            let (gear, index) = (solids.cores.scene.parts[solid.key?.part as usize].gear.as_ref()?, solid.joint?);
            let (joint, back) = (&solids.joints.rig.joints[index as usize], solid.frame.inverse());
            let about = joint.formula().and(joint.pivot())?;
            let is_on_axle = (back.matrix3 * joint.axis).cross(gear.axis).length()
                + back.transform_point3(about).cross(gear.axis).length()
                < 1e-6;
            // A joint that carries both turns neither against the other.
            let is_own =
                solids.all[self.pair.sides[0]].joint != solids.all[self.pair.sides[1]].joint
                    && self.pair.sides.iter().all(|other| {
                        solids.joints.rig.chain(solids.all[*other].joint).skip(1).all(|outer| outer != index)
                    });
            let form = solid.form.filter(|_| is_on_axle && is_own)?;
            Some((index as usize, gear.teeth, solids.cores.of_gear_blank(form, &gear.blank)?))
        });
        Some(Self { pair: Pair::new(solids, self.pair.sides), blanks: Some([first?, second?]) })
    }

    /// Solids that hold all of a solid that must keep clear of `other`.
    fn envelopes(&self, side: usize, placed: &[Placed; 2], budget: &mut Budget) -> Vec<Piece> {
        let (own, other, cores) = (&placed[side], &placed[1 - side], self.pair.solids.cores);
        if let Some(blanks) = &self.blanks {
            return vec![Piece { core: blanks[side].2.clone(), frame: own.body.whole().frame }];
        }
        let Some((link, points)) = &own.body.link else { return vec![own.body.whole().clone()] };
        let stays_on_other = |(_, point, width): &(Stretch, DVec3, f64)| {
            let reach = width / 2.0 + CONTACT
                - placed
                    .iter()
                    .map(|placed| placed.motion.drift_at(*point).farthest(&Extent::point(*point)))
                    .sum::<f64>();
            reach > 0.0
                && matches!(other.motion, Movement::Rigid(_))
                && Piece::speck(*point).within(other.body.whole(), reach).is_some()
        };
        let sunk: Vec<Stretch> =
            own.body.ends().into_iter().filter(stays_on_other).map(|(stretch, ..)| stretch).collect();
        let stretches = clash::besides(&sunk).into_iter();
        let pieces: Vec<Piece> = match (link, &own.motion) {
            (_, Movement::Rigid(_)) => return stretches.map(|stretch| own.body.piece(stretch).clone()).collect(),
            (Link::Spring { d, wire, .. }, _) => {
                let step = (points[1] - points[0]).clamp_length_max(0.9 * wire);
                let cut = |stretch: Stretch| if sunk.contains(&stretch) { step } else { DVec3::ZERO };
                let sleeve = Link::Tube { d: *d, bore: d - 2.0 * wire, bend: *d };
                vec![cores.of_link(
                    &sleeve,
                    &[points[0] + cut(Stretch::Start), points[1] - cut(Stretch::End)],
                    Stretch::Whole,
                )]
            }
            // While a cable can still move far, a rough one that holds it will do.
            (Link::Cable { .. }, motion)
                if points.iter().any(|point| motion.drift_at(*point).farthest(&Extent::point(*point)) > 0.4) =>
            {
                stretches
                    .map(|stretch| cores.of_link_at(link, points, stretch, Detail { tolerance: 0.2, inset: -1e-9 }))
                    .collect()
            }
            _ => stretches.map(|stretch| own.body.piece(stretch).clone()).collect(),
        };
        budget.spend(pieces.iter().map(|piece| piece.core.triangles.len() * MESHING).sum());
        pieces
    }
}

impl Goal for Apart<'_> {
    fn variables(&self) -> &[usize] {
        &self.pair.variables
    }

    fn shown(&self) -> &[usize] {
        &self.pair.sides
    }

    fn stronger(&self) -> Option<Box<dyn Goal + '_>> {
        self.by_tooth().map(|goal| Box::new(goal) as _)
    }

    fn period(&self, variable: usize) -> f64 {
        self.blanks
            .iter()
            .flatten()
            .find(|(own, ..)| *own == variable)
            .map_or(360.0, |(_, teeth, _)| 360.0 / *teeth as f64)
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement {
        let solids = self.pair.solids;
        if self.pair.is_hidden(cell) {
            return Judgement::Holds;
        }
        budget.spend(PLACING);
        let placed = self.pair.place(cell);
        let bounds = placed.each_ref().map(|placed| placed.body.bounds);
        let moves = [0, 1].map(|side| {
            let extent = Extent {
                center: bounds[side].center(),
                edges: DVec3::AXES.map(|axis| axis * bounds[side].size() / 2.0),
            };
            DVec3::from(placed[side].motion.along(&extent, DVec3::AXES, placed[side].motion.swing()))
        });
        if !cutaway_core::Bounds::around(bounds[0].center(), bounds[0].size() / 2.0 + moves[0] + moves[1])
            .meets(bounds[1])
        {
            return Judgement::Holds;
        }
        let (firsts, seconds) = (self.envelopes(0, &placed, budget), self.envelopes(1, &placed, budget));
        for (first, second) in firsts.iter().flat_map(|first| seconds.iter().map(move |second| (first, second))) {
            budget.spend(if self.pair.sides.iter().any(|solid| solids.stretch(&solids.all[*solid]).is_some()) {
                second.core.triangles.len() * MESHING
            } else {
                0
            });
            // A ball is its centre and a margin, which spares testing its facets.
            let ball = solids.all[self.pair.sides[1]].ball.map(|radius| (Piece::point(bounds[1].center()), radius));
            let (moving, margin) = ball.as_ref().map_or((second, 0.0), |(center, radius)| (center, *radius));
            let blamed = match Clearance::new([first, moving], [&placed[0].motion, &placed[1].motion], margin)
                .may_close(budget)
            {
                Some(blamed) => blamed,
                None if first.buried_in(second).or_else(|| second.buried_in(first)).is_none() => continue,
                None => placed[1].motion.blame(&[bounds[1].center()], DVec3::ZERO).map(|(_, variable)| variable),
            };
            let mut clashes = first.within(second, 0.0).is_some();
            if clashes && placed.iter().any(|placed| placed.body.link.is_some()) {
                clashes = clash::hit(&placed[0].body, &placed[1].body).is_some();
                budget.spend(placed.iter().map(Placed::meshing).sum());
            }
            return if clashes { Judgement::Fails } else { Judgement::Unsure(blamed) };
        }
        Judgement::Holds
    }

    fn finding(&self, pose: &Pose, measure: bool) -> Option<Finding> {
        let solids = self.pair.solids;
        let bodies = |solid: usize| {
            let part = solids.all[solid].key.map(|key| key.part);
            pose.shown()
                .filter(move |posed| Some(posed.key.part) == part)
                .map(|posed| Body::posed(solids.cores, posed, &pose.frames))
        };
        let [first, second] = self.pair.sides;
        let (first, second) = (first.min(second), first.max(second));
        if first == GROUND {
            return bodies(second).find_map(|body| clash::in_ground(&body));
        }
        let fixed = bodies(first).next()?;
        bodies(second).find_map(|moved| Some(clash::describe(&fixed, &moved, clash::hit(&fixed, &moved)?, measure)))
    }
}
