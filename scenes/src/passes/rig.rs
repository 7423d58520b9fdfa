//! Builds the tree of joints: what each part rides on, and how meshing gears turn each other.

use super::expand::PlacedParts;
use super::joints;
use crate::compile::agenda::{Agenda, Answers};
use crate::compile::compiler::Compiler;
use crate::compile::folding::shared;
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::site::Site;
use crate::compile::term::{Anchor, InstanceId};
use crate::format::parts::JointKind;
use crate::layout::anchors::anchor;
use crate::layout::gears::Mate;
use crate::layout::instance::{Instance, Layout};
use cutaway_model::{BinaryOp, Expr, Formula, Joint, Motion, Point, Rig};
use glam::DVec3;
use std::cell::{Ref, RefCell};

/// Every part and group, with its joints in the rig.
pub struct RiggedParts<'r, 'a> {
    pub instances: Vec<Instance<'a>>,
    pub rigging: &'r Rigging<'a>,
}

pub fn rig<'r, 'a>(PlacedParts(instances): PlacedParts<'a>, rigging: &'r Rigging<'a>) -> RiggedParts<'r, 'a> {
    for instance in &instances {
        let _ = rigging.carried(*instance);
    }
    RiggedParts { instances, rigging }
}

/// The joints that move an instance.
#[derive(Clone, Copy, Default)]
pub struct Carried {
    /// The innermost that moves it as a whole.
    pub rigid: Option<u32>,
    pub stretch: Option<u32>,
}

impl Carried {
    pub fn innermost(self) -> Option<u32> {
        self.stretch.or(self.rigid)
    }
}

/// The rig as it grows. Links, lines and effects add to it after the parts have.
pub struct Rigging<'a> {
    pub layout: &'a dyn Layout<'a>,
    compiler: &'a Compiler<'a>,
    rig: RefCell<Rig>,
    agenda: Agenda<InstanceId>,
    carried: Answers<InstanceId, Carried>,
}

impl<'a> Rigging<'a> {
    pub fn new(layout: &'a dyn Layout<'a>, compiler: &'a Compiler<'a>) -> Self {
        let (rig, agenda, carried) = Default::default();
        Self { layout, compiler, rig, agenda, carried }
    }

    pub fn rig(&self) -> Ref<'_, Rig> {
        self.rig.borrow()
    }

    pub fn finish(self) -> Rig {
        self.rig.into_inner()
    }

    pub fn add(&self, joint: Joint) -> u32 {
        let joints = &mut self.rig.borrow_mut().joints;
        joints.push(joint);
        joints.len() as u32 - 1
    }

    /// A part's joints are added after those of whatever it rides on.
    pub fn carried(&self, instance: Instance<'a>) -> Checked<Carried> {
        let part = instance.owner();
        let work = |id| self.carried.record(id, self.add_joints_of(part.other(id)), &self.compiler.mistakes);
        self.carried.get_or_find(part.id, || {
            if let Err(circle) = self.agenda.run(part.id, self.compiler, &work) {
                circle.report(part.site, |id| part.other(id).name());
            }
        })
    }

    /// The anchor as a point that moves with its host. On a host that stretches it moves and is not scaled.
    pub fn moving_point(&self, anchor: &Anchor) -> Checked<Point> {
        let at = anchor.point();
        let host = anchor.host.map(|host| self.layout.tree().instance(host));
        let carried = host.map_or(Ok(Carried::default()), |host| self.carried(host))?;
        let slide = carried.stretch.and_then(|stretch| slide_along(&self.rig().joints[stretch as usize], at));
        Ok(Point { joint: slide.map(|slide| self.add(slide)).or(carried.rigid), at })
    }

    /// The joint that `rides` names, for something at the world point `at`.
    pub fn carrier(&self, rides: Site, at: DVec3) -> Checked<Option<u32>> {
        if rides.text() == "ground" && rides.lookup("ground").is_none() {
            return Ok(None);
        }
        let host = anchor(self.layout, rides)?;
        Ok(self.moving_point(&Anchor { local: host.frame.inverse().transform_point3(at), ..host })?.joint)
    }

    /// The point without the turns that it lies on the axis of, which do not move it.
    pub fn steadied(&self, point: Point) -> Point {
        let rig = self.rig();
        let moves_it = |joint: &u32| match &rig.joints[*joint as usize] {
            Joint { motion: Motion::Turn { about, .. }, axis, .. } => (point.at - *about).cross(*axis).length() > 1e-6,
            _ => true,
        };
        Point { joint: rig.chain(point.joint).find(moves_it), ..point }
    }

    fn add_joints_of(&self, instance: Instance<'a>) -> Checked<Carried> {
        let written = joints::read(instance, &|anchor| self.moving_point(anchor));
        let mut mount = self.mount(instance);
        let mut meshing_turn = None;
        if instance.site.has("mesh") {
            let (axle, turn) = self.meshing(instance)?;
            mount = if instance.site.has("rides") { mount } else { Ok(axle) };
            meshing_turn = turn;
        }
        let (written, mount) = (written?, mount?);
        if self.compiler.mistakes.interrupted.get() {
            return Err(Reported);
        }

        let attach = |parent: Option<u32>, joint: Joint| Some(self.add(Joint { parent, ..joint }));
        let rigid = written.rigid.into_iter().chain(meshing_turn).fold(mount, attach);
        Ok(Carried { rigid, stretch: written.stretch.and_then(|stretch| attach(rigid, stretch)) })
    }

    /// The joint that the instance rides on, before its own.
    fn mount(&self, instance: Instance<'a>) -> Checked<Option<u32>> {
        let group = instance.parent();
        let group_joint = group.map_or(Ok(Carried::default()), |group| self.carried(group))?.rigid;
        if let Some(rides) = instance.site.get("rides") {
            return self.carrier(rides, instance.center()?.point());
        }
        if let Some(course) = &instance.shape()?.course {
            return Ok(self.moving_point(&course.anchors[0])?.joint);
        }
        let Some(host) = instance.host()? else { return Ok(group_joint) };

        // A member that stands on something outside its group still follows the group's own joints.
        let holds_host = |group: Instance| {
            host.host.is_some_and(|host| instance.other(host).lineage().any(|outer| outer.id == group.id))
        };
        let follows_group = group.is_some_and(|group| group.site.has_any::<JointKind>() && !holds_host(group));
        if follows_group { Ok(group_joint) } else { Ok(self.moving_point(&host)?.joint) }
    }

    /// What carries the other gear's axle, and the turn that keeps this gear in step with it.
    fn meshing(&self, instance: Instance<'a>) -> Checked<(Option<u32>, Option<Joint>)> {
        let (Some(mate), Some((gear, _))) = (Mate::of(instance)?, instance.shape()?.gear) else {
            return Ok((None, None));
        };
        let (center, mate_center) = (instance.center()?.point(), mate.instance.center()?);
        let axis = mate_center.frame.matrix3 * mate.shape.axis();

        let mut axle = self.carried(mate.instance)?.rigid;
        let mut spins = Vec::new();
        let rig = self.rig();
        while let Some(Joint { motion: Motion::Turn { about, by }, axis: spin, parent, .. }) =
            axle.map(|joint| &rig.joints[joint as usize])
            && spin.cross(axis).length() + (*about - mate_center.point()).cross(axis).length() < 1e-6
        {
            let ratio = -spin.dot(axis).signum() * mate.gear.teeth as f64 / gear.teeth as f64;
            spins.push(Expr::binary(BinaryOp::Multiply, by.expr.clone(), Expr::number(ratio)));
            axle = *parent;
        }

        let Some(expr) = spins.into_iter().reduce(|sum, spin| Expr::binary(BinaryOp::Add, sum, spin)) else {
            return Ok((axle, None));
        };
        let at = instance.key.place();
        let motion = Motion::Turn { about: center, by: shared(Formula { expr, at }, instance.key)? };
        Ok((axle, Some(Joint { parent: None, motion, axis, range: None, owner: instance.name(), at })))
    }
}

/// The slide that moves the point `at` as a stretch does, unless that leaves it where it is.
fn slide_along(stretch: &Joint, at: DVec3) -> Option<Joint> {
    let Motion::Stretch { low, length, to } = &stretch.motion else { return None };
    let share = ((at.dot(stretch.axis) - low) / length).clamp(0.0, 1.0);
    if share < 1e-9 {
        return None;
    }
    let gain = Expr::binary(BinaryOp::Subtract, to.expr.clone(), Expr::number(*length));
    let by = Formula { expr: Expr::binary(BinaryOp::Multiply, gain, Expr::number(share)), at: to.at };
    let range = stretch.range.map(|range| range.map(|to| (to - length) * share));
    Some(Joint { motion: Motion::Slide { by }, range, ..stretch.clone() })
}
