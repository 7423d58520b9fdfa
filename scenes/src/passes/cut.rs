//! What parts do to each other: the holes that they `drill`, and the marks that they print.

use super::marks::{self, Marks};
use super::rig::{RiggedParts, Rigging};
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::InstanceId;
use crate::layout::anchors::named_instances;
use crate::layout::frames::tidied;
use crate::layout::instance::Instance;
use crate::layout::kind::{PartKind, Purpose};
use cutaway_core::{Bounds, angle};
use cutaway_kit::Solid;
use cutaway_model::Joint;
use std::collections::BTreeMap;

/// How much room a drilled part has to spare.
const SPARE: f64 = 0.1;

/// Every leaf part, with all that others have done to it.
pub struct MachinedParts<'r, 'a> {
    pub parts: Vec<MachinedPart<'a>>,
    pub rigging: &'r Rigging<'a>,
}

pub struct MachinedPart<'a> {
    pub instance: Instance<'a>,
    pub holes: Vec<Hole>,
    pub marks: Marks,
}

/// What one part drills out of another.
pub struct Hole {
    pub solid: Solid,
    /// The head of a screw always lies over it, so it need not be painted.
    pub is_covered: bool,
}

pub fn machine<'r, 'a>(RiggedParts { instances, rigging }: RiggedParts<'r, 'a>) -> MachinedParts<'r, 'a> {
    let (mut holes, mut marks) = (BTreeMap::new(), BTreeMap::new());
    for instance in &instances {
        let _ = drill(*instance, rigging, &mut holes);
        let _ = marks::print(*instance, &mut marks);
    }
    let leaves = instances.into_iter().filter(|instance| !instance.is_group());
    let parts = leaves.map(|instance| MachinedPart {
        instance,
        holes: holes.remove(&instance.id).unwrap_or_default(),
        marks: marks.remove(&instance.id).unwrap_or_default(),
    });
    MachinedParts { parts: parts.collect(), rigging }
}

/// The solids of a part's `add` or `cut` shapes, in the part's frame.
pub fn pieces(part: Instance, purpose: Purpose) -> Checked<Vec<Solid>> {
    let pieces = part.children()?.into_iter().filter(|piece| piece.purpose == purpose);
    solids_within(pieces, part)
}

/// The solids of `pieces` in the frame of `part`.
pub fn solids_within<'a>(pieces: impl IntoIterator<Item = Instance<'a>>, part: Instance) -> Checked<Vec<Solid>> {
    let solids = each(pieces, |piece| {
        let (own, frame) = (piece.frame(), part.frame());
        let frame = tidied(frame?.inverse() * own?);
        Ok(piece.shape()?.solid.clone().map(|solid| solid.placed(frame)))
    });
    Ok(solids?.into_iter().flatten().collect())
}

/// Adds what `instance` drills out of other parts to `holes`, under each of them.
fn drill<'a>(
    instance: Instance<'a>,
    rigging: &Rigging<'a>,
    holes: &mut BTreeMap<InstanceId, Vec<Hole>>,
) -> Checked<()> {
    let (site, is_screw) = (instance.site, instance.kind == PartKind::SCREW);
    let mut named = site.or("drill", Vec::new(), |drill| named_instances(instance.layout, drill))?;
    if is_screw {
        named.extend(instance.host()?.and_then(|host| host.host).map(|host| instance.other(host)));
    }
    if named.is_empty() {
        return Ok(());
    }
    let (tools, mut targets) = (instance.leaves()?, each(named, Instance::leaves)?.concat());
    targets.sort_unstable_by_key(|target| target.id);
    targets.dedup_by_key(|target| target.id);
    targets.retain(|target| tools.iter().all(|tool| tool.id != target.id));

    for tool in tools {
        let rooms = [Vec::from_iter(tool.shape()?.room.clone()), pieces(tool, Purpose::Add)?].concat();
        let is_always_shown = tool.lineage().all(|outer| !outer.site.has("show"));
        for &target in &targets {
            let frame = tidied(target.frame()?.inverse() * tool.frame()?);
            let reach = reach_of(target)?;
            for room in &rooms {
                let solid = swept(room.clone().grown(SPARE), tool, target, rigging, site)?.placed(frame);
                if bites(solid.bounds(), reach) {
                    let moves_with_target = rigging.carried(tool)?.rigid == rigging.carried(target)?.rigid;
                    let is_covered = is_screw && site.has("on") && moves_with_target && is_always_shown;
                    holes.entry(target.id).or_default().push(Hole { solid, is_covered });
                }
            }
        }
    }
    Ok(())
}

/// The box round a part and what is added to it.
fn reach_of(part: Instance) -> Checked<Bounds> {
    let added = if part.site.has("add") { pieces(part, Purpose::Add)? } else { Vec::new() };
    Ok(added.iter().map(Solid::bounds).fold(part.shape()?.bounds, Bounds::union))
}

/// What only comes within the spare, as a part that stands on another does, drills nothing.
fn bites(room: Bounds, target: Bounds) -> bool {
    room.meets(target.grown(-SPARE - 0.01)) || room.meets(target) && target.size().min_element() < 0.3
}

/// The room that `solid`, of `tool`, needs over the ranges of the joints that `target` does not share.
fn swept<'a>(
    mut solid: Solid,
    tool: Instance<'a>,
    target: Instance<'a>,
    rigging: &Rigging<'a>,
    site: Site,
) -> Checked<Solid> {
    let (own, shared, frame) = (rigging.carried(tool)?, rigging.carried(target)?.rigid, tool.frame()?);
    let (rig, to_tool) = (rigging.rig(), frame.inverse());
    let unshared = rig.chain(own.innermost()).take_while(|joint| rig.chain(shared).all(|other| other != *joint));
    for joint in unshared.map(|joint| &rig.joints[joint as usize]) {
        let pivot = joint.pivot().map(|pivot| to_tool.transform_point3(pivot));
        if pivot.is_some_and(|pivot| solid.is_round_about(pivot, to_tool.matrix3 * joint.axis)) {
            continue;
        }
        let [low, high] = range_to_drill(joint, site)?;
        let steps = pivot.map_or(1, |pivot| {
            let radius = solid.bounds().corners().iter().map(|corner| corner.distance(pivot)).fold(0.0, f64::max);
            angle::chords(radius, (high - low).min(360.0), SPARE / 2.0)
        });
        let high = if steps > 1 { high.min(low + 360.0) } else { high };
        let value = |step: usize| low + (high - low) * step as f64 / steps as f64;
        let frames = (0..=steps).map(|step| tidied(to_tool * joint.transform(value(step)) * frame)).collect();
        solid = Solid::Swept { solid: Box::new(solid), frames };
    }
    Ok(solid)
}

fn range_to_drill(joint: &Joint, site: Site) -> Checked<[f64; 2]> {
    joint.range.ok_or_else(|| {
        let message = format!("`drill` needs to know how far `{}` moves", joint.owner);
        site.get("drill").unwrap_or(site).report(message, "give each of its joints a `range: [low, high]`")
    })
}
