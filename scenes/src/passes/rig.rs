//! Builds the tree of joints: what each part rides on, and how meshing gears turn each other.

use super::expand::PlacedParts;
use super::joints::{self, JointOrigin, Surroundings, WrittenJoint};
use crate::Drive;
use crate::compile::agenda::{Agenda, Answers};
use crate::compile::compiler::Compiler;
use crate::compile::folding::shared;
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::named::add_variable;
use crate::compile::names::ScopeId;
use crate::compile::site::Site;
use crate::compile::term::{Anchor, InstanceId};
use crate::format::parts::JointKind;
use crate::layout::anchors::anchor;
use crate::layout::anchors::named_instances;
use crate::layout::couplings::{Coupling, JointLine};
use crate::layout::first_shape::LinkCourse;
use crate::layout::instance::{Instance, Layout};
use crate::layout::joint_names::written_joints;
use crate::layout::links::pulleys_of;
use crate::read::tree::Yaml;
use cutaway_core::Link;
use cutaway_model::{BinaryOp, Expr, Formula, Joint, Motion, Point, Rig};
use glam::DVec3;
use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;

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
    /// For each of its joints that is a part's own.
    origins: RefCell<BTreeMap<u32, JointOrigin<'a>>>,
    /// What is placed on each instance, or says that it `rides` on it.
    riders: RefCell<BTreeMap<InstanceId, Vec<InstanceId>>>,
    /// For each contact joint, by where it is written.
    variables: RefCell<BTreeMap<(*const Yaml, ScopeId), u32>>,
    agenda: Agenda<InstanceId>,
    carried: Answers<InstanceId, Carried>,
}

impl<'a> Rigging<'a> {
    pub fn new(layout: &'a dyn Layout<'a>, compiler: &'a Compiler<'a>) -> Self {
        let (rig, origins, riders, variables, agenda, carried) = Default::default();
        Self { layout, compiler, rig, origins, riders, variables, agenda, carried }
    }

    pub fn rig(&self) -> Ref<'_, Rig> {
        self.rig.borrow()
    }

    pub fn finish(&self) -> Rig {
        self.rig.take()
    }

    pub fn origins(&self) -> Ref<'_, BTreeMap<u32, JointOrigin<'a>>> {
        self.origins.borrow()
    }

    pub fn drive(&self, joint: u32) -> Drive {
        self.origins().get(&joint).map_or(Drive::By, |origin| origin.drive)
    }

    pub fn joints_with(&self, drive: Drive) -> Vec<u32> {
        self.origins().iter().filter(|(_, origin)| origin.drive == drive).map(|(joint, _)| *joint).collect()
    }

    pub fn note_driver(&self, joint: u32, part: String) {
        let mut origins = self.origins.borrow_mut();
        let drivers = origins.get_mut(&joint).map(|origin| &mut origin.driven_by);
        drivers.filter(|drivers| !drivers.contains(&part)).into_iter().for_each(|drivers| drivers.push(part.clone()));
    }

    /// Gives a free joint the formula that its linkage comes to.
    pub fn set_formula(&self, joint: u32, expr: Expr) {
        if let Motion::Slide { by } | Motion::Turn { by, .. } = &mut self.rig.borrow_mut().joints[joint as usize].motion
        {
            by.expr = expr;
        }
    }

    pub fn riders_of(&self, host: Instance<'a>) -> Vec<Instance<'a>> {
        self.riders.borrow().get(&host.id).into_iter().flatten().map(|rider| host.other(*rider)).collect()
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

    /// The joint that carries `rider` where it is on a host.
    fn ride(&self, rider: Instance<'a>, on: &Anchor) -> Checked<Option<u32>> {
        if let Some(host) = on.host {
            self.riders.borrow_mut().entry(rider.other(host).owner().id).or_default().push(rider.id);
        }
        Ok(self.moving_point(on)?.joint)
    }

    /// The joint that `rides` names, for something at the world point `at`.
    pub fn carrier(&self, rides: Site, at: DVec3) -> Checked<Option<u32>> {
        self.seat(rides, at)?.map_or(Ok(None), |seat| Ok(self.moving_point(&seat)?.joint))
    }

    /// The world point `at` as an anchor of the part that `rides` names, unless that is the ground.
    fn seat(&self, rides: Site, at: DVec3) -> Checked<Option<Anchor>> {
        if rides.text() == "ground" && rides.lookup("ground").is_none() {
            return Ok(None);
        }
        let host = anchor(self.layout, rides)?;
        Ok(Some(Anchor { local: host.frame.inverse().transform_point3(at), ..host }))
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
        let written = joints::read(instance, self);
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

        let attach = |parent: Option<u32>, WrittenJoint { joint, origin }: WrittenJoint<'a>| {
            let index = self.add(Joint { parent, ..joint });
            self.origins.borrow_mut().insert(index, origin);
            Some(index)
        };
        let rigid = written.rigid.into_iter().chain(meshing_turn).fold(mount, attach);
        Ok(Carried { rigid, stretch: written.stretch.and_then(|stretch| attach(rigid, stretch)) })
    }

    /// The joint that the instance rides on, before its own.
    fn mount(&self, instance: Instance<'a>) -> Checked<Option<u32>> {
        let group = instance.parent();
        let group_joint = group.map_or(Ok(Carried::default()), |group| self.carried(group))?.rigid;
        if let Some(rides) = instance.site.get("rides") {
            return self.seat(rides, instance.center()?.point())?.map_or(Ok(None), |seat| self.ride(instance, &seat));
        }
        if let Some(course) = &instance.shape()?.course {
            return self.ride(instance, &course.anchors[0]);
        }
        let Some(host) = instance.host()? else { return Ok(group_joint) };

        // A member that stands on something outside its group still follows the group's own joints.
        let holds_host = |group: Instance| {
            host.host.is_some_and(|host| instance.other(host).lineage().any(|outer| outer.id == group.id))
        };
        let follows_group = group.is_some_and(|group| group.site.has_any::<JointKind>() && !holds_host(group));
        if follows_group { Ok(group_joint) } else { self.ride(instance, &host) }
    }

    /// How far what `joint` carries has moved along a line or turned about it, and what carries that line.
    fn moved_on(&self, mut joint: Option<u32>, line: JointLine) -> Checked<(Option<Expr>, Option<u32>)> {
        let mut terms = Vec::new();
        while let Some(index) = joint {
            let own = self.rig().joints[index as usize].clone();
            let is_on_line = match (&own.motion, line.about) {
                (Motion::Turn { about, .. }, Some(on_line)) => (*about - on_line).cross(line.axis).length() < 1e-6,
                (Motion::Slide { .. }, None) => true,
                _ => false,
            };
            if !is_on_line || own.axis.cross(line.axis).length() > 1e-6 {
                break;
            }
            let position = self.compiler.joints().position(index)?;
            terms.push(if own.axis.dot(line.axis) > 0.0 { position } else { times(position, -1.0) });
            joint = own.parent;
        }
        Ok((terms.into_iter().reduce(|sum, term| Expr::binary(BinaryOp::Add, sum, term)), joint))
    }

    /// What carries the part that this one is in `mesh` with, and the joint that keeps this one in step with it.
    fn meshing(&self, instance: Instance<'a>) -> Checked<(Option<u32>, Option<WrittenJoint<'a>>)> {
        let Some(coupling) = Coupling::of(instance)? else { return Ok((None, None)) };
        let (moved, frame) = self.moved_on(self.carried(coupling.mover)?.rigid, coupling.from)?;
        let Some(moved) = moved else { return Ok((frame, None)) };

        let (at, JointLine { axis, about }) = (instance.key.place(), coupling.to);
        let by = shared(Formula { expr: times(moved, coupling.ratio), at }, instance.key)?;
        let motion = match about {
            Some(about) => Motion::Turn { about, by },
            None => Motion::Slide { by },
        };
        let joint = Joint { parent: None, motion, axis, range: None, owner: instance.name(), at };
        let origin =
            JointOrigin { instance, site: instance.key, drive: Drive::Mesh, driven_by: vec![coupling.mate.name()] };
        Ok((frame, Some(WrittenJoint { joint, origin })))
    }
}

impl<'a> Surroundings<'a> for Rigging<'a> {
    fn follow(&self, anchor: &Anchor) -> Checked<Point> {
        self.moving_point(anchor)
    }

    fn variable_of(&self, joint: Site<'a>) -> u32 {
        let new = || add_variable(Formula::constant(0.0, joint.place()), joint);
        *self.variables.borrow_mut().entry((joint.node, joint.scope)).or_insert_with(new)
    }

    fn belt_drive(&self, pulley: Instance<'a>, named: Site<'a>, axis: DVec3) -> Checked<(Expr, String)> {
        let belts = named_instances(self.layout, named)?;
        let shape = belts.first().filter(|_| belts.len() == 1).map(|belt| belt.shape()).transpose()?;
        let Some(LinkCourse { link: Link::Belt { radii, .. }, anchors }) =
            shape.as_ref().and_then(|own| own.course.as_ref())
        else {
            return named.fail("`belt` must name one belt", "name a part whose shape is `belt`");
        };
        let pulleys = pulleys_of(belts[0])?;
        let is_own = |other: &Instance| other.lineage().any(|outer| outer.id == pulley.id);
        let Some(own) = pulleys.iter().position(is_own) else {
            return named.fail(format!("this belt does not run round `{}`", pulley.name()), "list it under `around`");
        };
        let follows_this_belt = |other: &Instance| {
            let names =
                other.lineage().flat_map(|outer| written_joints(outer.site)).filter_map(|joint| joint.get("belt"));
            names
                .flat_map(|name| named_instances(self.layout, name).unwrap_or_default())
                .any(|belt| belt.id == belts[0].id)
        };
        for (place, driver) in pulleys.iter().enumerate().filter(|(_, other)| !follows_this_belt(other)) {
            let line = JointLine { axis, about: Some(anchors[place].point()) };
            // A pulley of the catalogue that is given no `value` has a turn by 0.
            let turned = self.moved_on(self.moving_point(&anchors[place])?.joint, line)?.0;
            if let Some(turned) = turned.filter(|turned| !is_constant(turned)) {
                return Ok((times(turned, radii[place] / radii[own]), driver.name()));
            }
        }
        named.fail("no pulley of this belt has a drive of its own", "give one of them a `turn` with `by`")
    }
}

fn times(expr: Expr, factor: f64) -> Expr {
    Expr::binary(BinaryOp::Multiply, expr, Expr::number(factor))
}

fn is_constant(expr: &Expr) -> bool {
    matches!(expr, Expr::Const(_)) || matches!(expr, Expr::Binary(..)) && expr.operands().all(is_constant)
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
