//! Reads the views, and how the machine was put together.

use super::assemble::Assembly;
use super::rig::Rigging;
use super::subjects::{Pointed, pointed_at};
use crate::body::{Body, Departure};
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::text::plain;
use crate::compile::values::{number_within, size, vector};
use crate::did_you_mean;
use crate::format::model::VIEW;
use crate::format::parts::LinkKind;
use crate::layout::anchors::named_instances;
use crate::layout::instance::Instance;
use crate::layout::kind::PartKind;
use crate::read::tree::YamlKind;
use cutaway_model::{Focus, Label, Subject, View, ViewChange};
use glam::DVec3;
use std::collections::BTreeMap;

pub struct Views {
    pub home: View,
    pub steps: Vec<ViewChange>,
    pub asked_focus: Option<Focus>,
}

pub fn read(
    file: Site,
    asked: Option<Site>,
    rigging: &Rigging,
    assembly: &Assembly,
    labels: &[Label],
) -> Checked<Views> {
    let view_in = |site: Site| site.or("view", ViewChange::default(), |view| change(view, rigging, assembly));
    let home = view_in(file);
    let steps = each(file.items_of("tour"), |step| {
        let (view, labels) = (view_in(step), step.optional("labels", |own| chosen(own, rigging, assembly, labels)));
        Ok(ViewChange { labels: labels?, ..view? })
    });
    let asked_focus = asked.map(|site| focus(site, rigging, assembly)).transpose();
    Ok(Views { home: View::default().changed(&home?), steps: steps?, asked_focus: asked_focus? })
}

fn change(site: Site, rigging: &Rigging, assembly: &Assembly) -> Checked<ViewChange> {
    site.check_keys(&VIEW)?;
    let within = |key: &str, low: f64, high: f64| site.optional(key, |number| number_within(number, low, high));
    let (turn, tilt, explode) =
        (within("turn", -3600.0, 3600.0), within("tilt", 0.0, 90.0), within("explode", 0.0, 1.0));
    let span = site.optional("span", size)?;
    let focus = site.optional("focus", |own| match own.node.kind {
        YamlKind::Bool(false) => Ok(None),
        _ => Ok(Some(Focus { span, ..focus(own, rigging, assembly)? })),
    })?;
    if focus.iter().flatten().next().is_none() {
        site.refuse(&["span"], "a view without a `focus`", "name the part to frame with `focus`");
    }
    Ok(ViewChange { turn: turn?, tilt: tilt?, explode: explode?, focus, labels: None })
}

fn focus(site: Site, rigging: &Rigging, assembly: &Assembly) -> Checked<Focus> {
    let Pointed { instances, anchor } = pointed_at(site, rigging)?;
    let parts = each(instances, |instance| assembly.parts_of(instance))?.concat();
    if parts.is_empty() {
        return site.fail("there is nothing here to frame", "name a part, a group or an anchor");
    }
    Ok(Focus { name: site.text().into(), parts, anchor, span: None })
}

/// The labels of what a step names.
fn chosen(site: Site, rigging: &Rigging, assembly: &Assembly, labels: &[Label]) -> Checked<Vec<u32>> {
    let those = |is_its: &dyn Fn(&Label) -> bool| {
        Vec::from_iter(labels.iter().zip(0..).filter(|(label, _)| is_its(label)).map(|(_, index)| index))
    };
    let of_one = |own: Site| {
        let name = plain(own)?;
        let mut found = those(&|label| label.target == name);
        if found.is_empty() {
            let parts = each(named_instances(rigging.layout, own)?, |part| assembly.parts_of(part))?.concat();
            let is_within = |own: &Vec<u32>| own.iter().any(|part| parts.contains(part));
            found = those(&|label| matches!(&label.subject, Subject::Parts(own) if is_within(own)));
        }
        if found.is_empty() {
            let known = Vec::from_iter(labels.iter().map(|label| label.target.as_str()));
            return own.fail(format!("no label points at `{name}`"), did_you_mean(&name, &known));
        }
        Ok(found)
    };
    Ok(each(site.items(), of_one)?.concat())
}

/// One for each of the `instances`, in their order.
pub fn bodies(instances: &[Instance], assembly: &Assembly) -> Checked<Vec<Body>> {
    let places = BTreeMap::from_iter(instances.iter().enumerate().map(|(place, instance)| (instance.id, place)));
    each(instances, |instance| {
        let (anchor, frame) = (instance.host()?, instance.frame()?);
        let (shape, is_screw) = (instance.shape()?, instance.kind == PartKind::SCREW);
        // A link goes with what it starts on, and for choice along its own length.
        let ends = shape.course.as_ref().and_then(|course| course.anchors.first().zip(course.anchors.last()));
        let held_by = anchor.or(ends.map(|(first, _)| *first)).and_then(|anchor| anchor.host);
        let host = held_by.and_then(|host| places.get(&instance.other(host).owner().id).copied());
        let is_straight = matches!(instance.kind, PartKind::Link(LinkKind::Rod | LinkKind::Spring));
        let length = ends.filter(|_| is_straight).and_then(|(from, to)| (to.point() - from.point()).try_normalize());
        let axis = frame.matrix3 * shape.axis();
        let face = anchor.and_then(|anchor| Some(anchor.frame.matrix3 * anchor.normal?));
        let is_round = shape.solid.as_ref().is_some_and(|solid| solid.is_round_about(DVec3::ZERO, shape.axis()));
        let departure = match instance.site.get("explode") {
            Some(own) if matches!(own.node.kind, YamlKind::Bool(false)) => Departure::By(DVec3::ZERO),
            Some(own) if !matches!(own.node.kind, YamlKind::Bool(true)) => {
                let within = instance.parent().map_or(Ok(glam::DAffine3::IDENTITY), Instance::member_frame)?;
                Departure::By(within.matrix3 * vector(own)?)
            }
            _ if is_screw => Departure::Along(axis),
            _ => face.map_or(
                Departure::Free(length.or((is_round || shape.gear.is_some()).then_some(axis))),
                Departure::Along,
            ),
        };
        let part = if instance.is_group() { None } else { assembly.parts_of(*instance)?.first().copied() };
        let group = instance.parent.and_then(|parent| places.get(&parent).copied());
        Ok(Body { part, group, host, departure, is_screw })
    })
}
