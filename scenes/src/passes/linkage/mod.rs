//! Turns `joins` into formulas for the free joints, two at a time. The model and the proof then need to
//! know nothing of linkages.

mod dyad;
mod plane;
mod symbols;

use super::joints::UNSOLVED;
use super::rig::Rigging;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::layout::anchors::point;
use crate::{Drive, JoinInfo};
use cutaway_model::{Expr, Formula, Join, Motion, Point};
use dyad::Locus;
use glam::DVec3;
use plane::{Passed, Plane};

const JOIN_LIMIT: usize = 200;

#[derive(Default)]
pub struct Linkage {
    pub joins: Vec<Join>,
    pub infos: Vec<JoinInfo>,
}

struct WrittenJoin<'a> {
    site: Site<'a>,
    points: [Point; 2],
    /// Each point as it is written, and the id of its part.
    names: [(String, String); 2],
    /// From the first point to the second.
    route: Vec<Passed>,
}

pub fn is_solved(rigging: &Rigging, joint: u32) -> bool {
    rigging.rig().joints[joint as usize].formula().is_none_or(|by| by.expr != UNSOLVED)
}

pub fn solve<'a>(file: Site<'a>, rigging: &Rigging<'a>) -> Checked<Linkage> {
    let written = file.items_of("joins");
    if let Some(extra) = written.get(JOIN_LIMIT) {
        return extra.fail("the figure passes the limit of 200 joins", "let one linkage stand for many");
    }
    let (mut open, mut linkage) = (each(written, |site| WrittenJoin::read(site, rigging))?, Linkage::default());
    let free_places = |join: &WrittenJoin| {
        Vec::from_iter((0..join.route.len()).filter(|place| !is_solved(rigging, join.route[*place].index)))
    };
    while let Some(next) = open.iter().position(|join| free_places(join).len() == 2) {
        let join = open.remove(next);
        let free = free_places(&join);
        join.solve([free[0], free[1]], rigging, &mut linkage)?;
    }

    let Some(join) = open.first() else { return Ok(linkage) };
    let mut free =
        Vec::from_iter(open.iter().flat_map(|join| free_places(join).into_iter().map(|place| join.route[place].index)));
    free.sort_unstable();
    free.dedup();
    let (has, needs) = (free.len() + 2 * linkage.joins.len(), 2 * (open.len() + linkage.joins.len()));
    if has == needs {
        let hint = "each join must close a loop with just two free joints that no earlier join has fixed";
        return join.site.fail("this linkage cannot be solved two joints at a time", hint);
    }
    let (amount, hint) = match has < needs {
        true => ("few", "give another `turn` or `slide` between these points `free: true`"),
        false => ("many", "drive one of them with `by`, or add a join"),
    };
    join.site
        .fail(format!("this linkage has too {amount} free joints: {has}, where its joins need {needs}, two each"), hint)
}

/// Reports each free joint that no join has given a position, once all parts are in the rig.
pub fn check_all_solved(rigging: &Rigging, linkage: &Linkage) {
    let free = rigging.joints_with(Drive::Join);
    for joint in free.iter().filter(|joint| !is_solved(rigging, **joint)) {
        let (has, needs) = (free.len(), 2 * linkage.joins.len());
        let message = format!("there are too many free joints: {has}, where the joins need {needs}, two each");
        rigging.origins()[joint]
            .site
            .report(message, "no join depends on this one: add one under `joins`, or drive it with `by`");
    }
}

/// The formula of a joint that aims.
pub fn aim(rigging: &Rigging, index: u32) -> Checked<Expr> {
    let (joint, site) = (rigging.rig().joints[index as usize].clone(), rigging.origins()[&index].site);
    let Motion::Aim { about, own, target } = joint.motion else { return Err(Reported) };
    let plane = Plane { axis: joint.axis, site };
    let target = plane.follow(&route(rigging, joint.parent, target.joint))?.point(&plane.vector(target.at));
    Ok(target.minus(&plane.vector(about)).angle_from(&plane.vector(own - about)).expr)
}

fn route(rigging: &Rigging, from: Option<u32>, to: Option<u32>) -> Vec<Passed> {
    let rig = rigging.rig();
    let passed = |(index, sign): (u32, f64)| Passed { index, joint: rig.joints[index as usize].clone(), sign };
    rig.route(from, to).into_iter().map(passed).collect()
}

impl<'a> WrittenJoin<'a> {
    fn read(site: Site<'a>, rigging: &Rigging<'a>) -> Checked<Self> {
        let [first, second] = site.items()[..] else {
            return site.fail("a join is two points", "write it as [coupler.b, rocker.b]");
        };
        let [first, second] = [first, second].map(|end| {
            let anchor = point(rigging.layout, end, None)?;
            let part = anchor.host.map_or("ground".into(), |host| rigging.layout.tree().instance(host).owner().name());
            let name = if end.text().is_empty() { part.clone() } else { end.text().into() };
            Ok((rigging.moving_point(&anchor)?, (name, part)))
        });
        let ((first, first_names), (second, second_names)) = (first?, second?);
        let route = route(rigging, first.joint, second.joint);
        Ok(Self { site, points: [first, second], names: [first_names, second_names], route })
    }

    /// The axis of its turns, or the one across its two slides.
    fn axis(&self, free: [usize; 2]) -> Checked<DVec3> {
        let [first, second] = free.map(|place| &self.route[place].joint);
        let mut joints = [first, second].into_iter().chain(self.route.iter().map(|passed| &passed.joint));
        let axis = joints.find(|joint| joint.pivot().is_some()).map(|turn| turn.axis);
        axis.or(first.axis.cross(second.axis).try_normalize()).ok_or_else(|| {
            self.site.report("the two free slides of this join are parallel", "give them different axes")
        })
    }

    fn solve(self, free: [usize; 2], rigging: &Rigging<'a>, linkage: &mut Linkage) -> Checked<()> {
        let plane = Plane { axis: self.axis(free)?, site: self.site };
        // Both sides are followed from what carries them both, or else from between the two free joints.
        let cut = self.route.iter().filter(|passed| passed.sign < 0.0).count().clamp(free[0] + 1, free[1]);
        let back = Vec::from_iter(self.route[..cut].iter().rev().map(|own| Passed { sign: -own.sign, ..own.clone() }));
        let first = Locus::of(plane, &back, cut - 1 - free[0], self.points[0].at)?;
        let second = Locus::of(plane, &self.route[cut..], free[1] - cut, self.points[1].at)?;

        let (place, slack) = first.meeting(&second, plane.flat(self.points[0].at.midpoint(self.points[1].at)));
        for (locus, free) in [(first, free[0]), (second, free[1])] {
            let own = &self.route[free];
            rigging.set_formula(own.index, locus.position_for(&place).expr);
            let others = self.route.iter().map(|passed| &passed.joint.owner).filter(|owner| **owner != own.joint.owner);
            others.for_each(|owner| rigging.note_driver(own.index, owner.clone()));
        }

        let keeps_to_plane = |own: &Passed| own.joint.pivot().is_some() || own.joint.axis.dot(plane.axis).abs() < 1e-9;
        if self.route.iter().all(keeps_to_plane) {
            linkage.infos.push(JoinInfo { points: self.points, axis: plane.axis });
        }
        let [(first, first_part), (second, second_part)] = self.names;
        let slack = Formula { expr: slack.expr, at: self.site.place() };
        linkage.joins.push(Join { slack, points: [first, second], parts: vec![first_part, second_part] });
        Ok(())
    }
}
