//! Reads the joints that are written on a part. How each kind then moves is in the model's `rig`.

use crate::compile::expression::formula;
use crate::compile::folding::shared;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::Anchor;
use crate::compile::values::{axis, direction, interval};
use crate::format::definition::KeyedKind;
use crate::format::parts::{JointKind, SLIDE, STRETCH, TURN};
use crate::layout::anchors::{own_point, point};
use crate::layout::frames::face_center;
use crate::layout::instance::Instance;
use crate::read::tree::YamlKind;
use cutaway_model::{Formula, Joint, Motion, Point};
use glam::DVec3;

/// Gives the point that moves with an anchor's host.
pub type Follow<'f> = &'f dyn Fn(&Anchor) -> Checked<Point>;

/// A part's own joints, none of which has its parent yet.
#[derive(Default)]
pub struct WrittenJoints {
    /// Those that move it as a whole, outermost first.
    pub rigid: Vec<Joint>,
    pub stretch: Option<Joint>,
}

pub fn read(instance: Instance, follow: Follow) -> Checked<WrittenJoints> {
    let mut joints = WrittenJoints::default();
    // The kinds are listed in the order in which they act, and the joint that acts first is the innermost.
    each(JointKind::ALL.iter().rev(), |kind| {
        let Some(site) = instance.site.get(kind.name()) else { return Ok(()) };
        match kind {
            JointKind::Slide => joints.rigid.extend(each(site.items(), |site| slide(instance, site))?.concat()),
            JointKind::Turn => {
                joints.rigid.extend(each(site.items(), |site| turn(instance, site, follow))?.into_iter().rev());
            }
            JointKind::Stretch => joints.stretch = Some(stretch(instance, site)?),
        }
        Ok(())
    })?;
    Ok(joints)
}

/// A joint along one of the instance's own directions: `own_axis`, or else the one that is written.
/// `motion` is given that direction in the world.
fn joint(
    instance: Instance,
    site: Site,
    own_axis: Option<DVec3>,
    motion: impl FnOnce(DVec3) -> Checked<Motion>,
) -> Checked<Joint> {
    let range = site.optional("range", interval);
    let own_axis = match (own_axis, site.get("axis")) {
        (Some(given), _) => Ok(given),
        (None, Some(written)) => direction(written),
        (None, None) => instance.shape().map(|shape| shape.axis()),
    };
    let axis = instance.frame().and_then(|frame| Ok(frame.matrix3 * own_axis?));
    let motion = motion(axis.unwrap_or(DVec3::Z));
    Ok(Joint { parent: None, motion: motion?, axis: axis?, range: range?, owner: instance.name(), at: site.place() })
}

/// For a formula that other joints will be made from.
fn shared_formula(site: Site) -> Checked<Formula> {
    shared(formula(site)?, site)
}

/// One joint, or one for each axis of `by: [x, y, z]` that is not 0.
fn slide(instance: Instance, site: Site) -> Checked<Vec<Joint>> {
    site.check_keys(&SLIDE)?;
    let by = site.required("by", Ok)?.followed();
    let along = |axis, by: Site| joint(instance, site, axis, |_| Ok(Motion::Slide { by: formula(by)? }));
    let YamlKind::List(distances) = &by.node.kind else { return Ok(vec![along(None, by)?]) };
    if site.has("axis") || !(2..=3).contains(&distances.len()) {
        let hint = "write { axis: z, by: lift } or { by: [x, y, z] }";
        return by.fail("a slide has an `axis` and one distance, or three distances", hint);
    }
    let moving = distances.iter().zip(DVec3::AXES).filter(|(by, _)| !matches!(by.kind, YamlKind::Number(0.0)));
    each(moving, |(distance, axis)| along(Some(axis), by.with(distance)))
}

fn turn(instance: Instance, site: Site, follow: Follow) -> Checked<Joint> {
    site.check_keys(&TURN)?;
    instance.inside()?;
    joint(instance, site, None, |_| {
        let about = site.get("about").map_or_else(|| instance.center(), |about| own_point(instance, about));
        let about = about.map(|anchor| anchor.point());
        let (key, drive) = site.one_of("this turn", &["by", "aim"])?;
        if key == "by" {
            let by = shared_formula(drive)?;
            return Ok(Motion::Turn { about: about?, by });
        }
        let [own, target] = drive.items()[..] else {
            return drive.fail("`aim` needs two anchors", "write [its own anchor, the target]");
        };
        let (own, target) = (own_point(instance, own), point(instance.layout, target, instance.parent()));
        Ok(Motion::Aim { about: about?, own: own?.point(), target: follow(&target?)? })
    })
}

fn stretch(instance: Instance, site: Site) -> Checked<Joint> {
    site.check_keys(&STRETCH)?;
    let (to, written_axis) = (site.required("to", shared_formula), site.optional("axis", axis));
    let shape = instance.shape()?;
    let own_axis = written_axis?.unwrap_or(shape.axis());
    joint(instance, site, Some(own_axis), |axis| {
        let low = instance.frame()?.transform_point3(face_center(shape.bounds, -own_axis)).dot(axis);
        Ok(Motion::Stretch { low, length: shape.bounds.size().dot(own_axis.abs()), to: to? })
    })
}
