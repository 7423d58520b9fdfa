//! Reads the joints that are written on a part. How each kind then moves is in the model's `rig`.

use crate::Drive;
use crate::compile::expression::formula;
use crate::compile::folding::shared;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::Anchor;
use crate::compile::values::{axis, direction, flag, interval};
use crate::format::definition::KeyedKind;
use crate::format::parts::{JointKind, SLIDE, STRETCH, TURN};
use crate::layout::anchors::{named_instances, own_point, point};
use crate::layout::frames::face_center;
use crate::layout::instance::Instance;
use crate::layout::kind::PartKind;
use crate::read::tree::YamlKind;
use cutaway_model::{Expr, Formula, Joint, Motion, Point};
use glam::DVec3;

/// The formula of a free joint until its linkage is solved. No author can write it.
pub const UNSOLVED: Expr = Expr::Local(u32::MAX);

/// What a joint needs of the rig to be read.
pub trait Surroundings<'a> {
    /// The point that moves with an anchor's host.
    fn follow(&self, anchor: &Anchor) -> Checked<Point>;
    /// The variable that holds the position of the contact joint that is written here.
    fn variable_of(&self, joint: Site<'a>) -> u32;
    /// How far the belt that is named here turns a pulley about `axis`, and the pulley that drives it.
    fn belt_drive(&self, pulley: Instance<'a>, belt: Site<'a>, axis: DVec3) -> Checked<(Expr, String)>;
}

/// A joint, and where it comes from.
#[derive(Clone)]
pub struct WrittenJoint<'a> {
    pub joint: Joint,
    pub origin: JointOrigin<'a>,
}

#[derive(Clone)]
pub struct JointOrigin<'a> {
    pub instance: Instance<'a>,
    pub site: Site<'a>,
    pub drive: Drive,
    pub driven_by: Vec<String>,
}

/// A part's own joints, none of which has its parent yet.
#[derive(Default)]
pub struct WrittenJoints<'a> {
    /// Those that move it as a whole, outermost first.
    pub rigid: Vec<WrittenJoint<'a>>,
    pub stretch: Option<WrittenJoint<'a>>,
}

pub fn read<'a>(instance: Instance<'a>, around: &dyn Surroundings<'a>) -> Checked<WrittenJoints<'a>> {
    let mut joints = WrittenJoints::default();
    // The kinds are listed in the order in which they act, and the joint that acts first is the innermost.
    each(JointKind::ALL.iter().rev(), |kind| {
        let Some(site) = instance.site.get(kind.name()) else { return Ok(()) };
        match kind {
            JointKind::Slide => joints.rigid.extend(each(site.items(), |site| slide(instance, site, around))?.concat()),
            JointKind::Turn => {
                joints.rigid.extend(each(site.items(), |site| turn(instance, site, around))?.into_iter().rev());
            }
            JointKind::Stretch => joints.stretch = Some(stretch(instance, site)?),
        }
        Ok(())
    })?;
    Ok(joints)
}

/// A joint along one of the instance's own directions: `own_axis`, or else the one that is written.
/// `motion` is given that direction in the world, and also says which parts drive it.
fn joint<'a>(
    (instance, site, drive): (Instance<'a>, Site<'a>, Drive),
    own_axis: Option<DVec3>,
    motion: impl FnOnce(DVec3) -> Checked<(Motion, Vec<String>)>,
) -> Checked<WrittenJoint<'a>> {
    let range = site.optional("range", interval);
    let own_axis = match (own_axis, site.get("axis")) {
        (Some(given), _) => Ok(given),
        (None, Some(written)) => direction(written),
        (None, None) => instance.shape().map(|shape| shape.axis()),
    };
    let axis = instance.frame().and_then(|frame| Ok(frame.matrix3 * own_axis?));
    let (motion, driven_by) = motion(axis.unwrap_or(DVec3::Z))?;
    let joint = Joint { parent: None, motion, axis: axis?, range: range?, owner: instance.name(), at: site.place() };
    Ok(WrittenJoint { joint, origin: JointOrigin { instance, site, drive, driven_by } })
}

/// For a formula that other joints will be made from.
fn shared_formula(site: Site) -> Checked<Formula> {
    shared(formula(site)?, site)
}

/// A joint in the catalogue may have both `by` and `against`. It goes by the second if the part's fields make that list something.
pub fn opted_drive<'a>(instance: Instance<'a>, site: Site<'a>) -> Checked<Option<(Drive, Site<'a>)>> {
    let is_ours = instance.parent().is_some_and(|group| matches!(group.kind, PartKind::Catalogue(_)));
    let Some((by, against)) = site.get("by").zip(site.get("against")).filter(|_| is_ours) else { return Ok(None) };
    Ok(Some(if named_instances(instance.layout, against)?.is_empty() {
        (Drive::By, by)
    } else {
        (Drive::Against, against)
    }))
}

/// Which of `keys` drives the joint, and what is written under that.
fn drive_of<'a>(
    instance: Instance<'a>,
    site: Site<'a>,
    what: &str,
    keys: &[&'static str],
) -> Checked<(Drive, Site<'a>)> {
    if let Some(chosen) = opted_drive(instance, site)? {
        return Ok(chosen);
    }
    // `free: false` says nothing.
    let is_free = site.or("free", false, flag)?;
    let keys = Vec::from_iter(keys.iter().copied().filter(|key| *key != "free" || is_free || !site.has("free")));
    // A joint that others list, or that only tries to go somewhere, need not list anything itself.
    if let Some(toward) = site.get("toward").filter(|_| !keys.iter().any(|key| site.has(key))) {
        return Ok((Drive::Against, toward));
    }
    let (key, value) = site.one_of(what, &keys)?;
    if key != "against" {
        site.refuse(&["toward", "speed"], &format!("a joint with `{key}`"), "it goes with `against`");
    }
    let drives = [("against", Drive::Against), ("free", Drive::Join), ("aim", Drive::Aim), ("belt", Drive::Belt)];
    Ok((drives.into_iter().find(|(known, _)| *known == key).map_or(Drive::By, |(_, drive)| drive), value))
}

/// The formula of a joint that has no `by`.
fn stand_in<'a>(site: Site<'a>, drive: Drive, around: &dyn Surroundings<'a>) -> Formula {
    let expr = if drive == Drive::Against { Expr::Variable(around.variable_of(site)) } else { UNSOLVED };
    Formula { expr, at: site.place() }
}

/// One joint, or one for each axis of `by: [x, y, z]` that is not 0.
fn slide<'a>(instance: Instance<'a>, site: Site<'a>, around: &dyn Surroundings<'a>) -> Checked<Vec<WrittenJoint<'a>>> {
    site.check_keys(&SLIDE)?;
    let (drive, by) = drive_of(instance, site, "this slide", &["by", "against", "free"])?;
    let along = |axis, by: Site| {
        joint((instance, site, drive), axis, |_| {
            let by = if drive == Drive::By { formula(by)? } else { stand_in(site, drive, around) };
            Ok((Motion::Slide { by }, Vec::new()))
        })
    };
    let by = by.followed();
    let (Drive::By, YamlKind::List(distances)) = (drive, &by.node.kind) else { return Ok(vec![along(None, by)?]) };
    if site.has("axis") || !(2..=3).contains(&distances.len()) {
        let hint = "write { axis: z, by: lift } or { by: [x, y, z] }";
        return by.fail("a slide has an `axis` and one distance, or three distances", hint);
    }
    let moving = distances.iter().zip(DVec3::AXES).filter(|(by, _)| !matches!(by.kind, YamlKind::Number(0.0)));
    each(moving, |(distance, axis)| along(Some(axis), by.with(distance)))
}

fn turn<'a>(instance: Instance<'a>, site: Site<'a>, around: &dyn Surroundings<'a>) -> Checked<WrittenJoint<'a>> {
    site.check_keys(&TURN)?;
    instance.inside()?;
    let (drive, value) = drive_of(instance, site, "this turn", &["by", "aim", "against", "free", "belt"])?;
    joint((instance, site, drive), None, |axis| {
        let about = site.get("about").map_or_else(|| instance.center(), |about| own_point(instance, about));
        let about = about.map(|anchor| anchor.point());
        let (by, driven_by) = match drive {
            Drive::Aim => return aim(instance, value, about, around),
            Drive::Belt => {
                let (expr, driver) = around.belt_drive(instance, value, axis)?;
                (shared(Formula { expr, at: value.place() }, value)?, vec![driver])
            }
            Drive::Against | Drive::Join => (stand_in(site, drive, around), Vec::new()),
            Drive::By | Drive::Mesh => (shared_formula(value)?, Vec::new()),
        };
        Ok((Motion::Turn { about: about?, by }, driven_by))
    })
}

fn aim<'a>(
    instance: Instance<'a>,
    anchors: Site<'a>,
    about: Checked<DVec3>,
    around: &dyn Surroundings<'a>,
) -> Checked<(Motion, Vec<String>)> {
    let [own, target] = anchors.items()[..] else {
        return anchors.fail("`aim` needs two anchors", "write [its own anchor, the target]");
    };
    let (own, target) = (own_point(instance, own), point(instance.layout, target, instance.parent()));
    let (about, own, target) = (about?, own?.point(), target?);
    let driver = target.host.map(|host| instance.other(host).owner().name());
    Ok((Motion::Aim { about, own, target: around.follow(&target)? }, Vec::from_iter(driver)))
}

fn stretch<'a>(instance: Instance<'a>, site: Site<'a>) -> Checked<WrittenJoint<'a>> {
    site.check_keys(&STRETCH)?;
    let (to, written_axis) = (site.required("to", shared_formula), site.optional("axis", axis));
    let shape = instance.shape()?;
    let own_axis = written_axis?.unwrap_or(shape.axis());
    joint((instance, site, Drive::By), Some(own_axis), |axis| {
        let low = instance.frame()?.transform_point3(face_center(shape.bounds, -own_axis)).dot(axis);
        Ok((Motion::Stretch { low, length: shape.bounds.size().dot(own_axis.abs()), to: to? }, Vec::new()))
    })
}
