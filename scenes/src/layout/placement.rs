//! Where each part stands as written.

use super::anchors::{anchor_of, frame_within, own_point, point};
use super::couplings::meshing_frame;
use super::first_shape::FirstShape;
use super::frames::{FACES, face_center, plane_of};
use super::instance::{Instance, Layout};
use super::kind::{PartKind, Purpose};
use crate::compile::expression::term;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::{Anchor, Term};
use crate::compile::values::{amount, coordinate, numbers, vector, word};
use cutaway_core::{Bounds, angle};
use cutaway_kit::Solid;
use glam::{DAffine3, DVec3};
use std::rc::Rc;

/// The anchor that the instance is `on` or `in`. A shape of a part is in that part by default.
pub fn find_host(instance: Instance) -> Checked<Option<Anchor>> {
    let Instance { layout, site, .. } = instance;
    if !site.has("on") && !site.has("in") {
        return instance.parent().filter(|_| instance.purpose != Purpose::Part).map(Instance::center).transpose();
    }
    let (key, value) = site.one_of("this part", &["on", "in"])?;
    if value.node.is_map() {
        return point(layout, value, instance.parent()).map(Some);
    }
    match term(value)? {
        Term::Instance(host) if key == "on" => {
            let id = instance.other(host).name();
            let face = crate::spelt_expression(&format!("{id}.top"));
            let hint = format!("write `{face}`, or use `in` for centre on centre");
            value.fail(format!("`on` needs a face of `{id}`"), hint)
        }
        term => anchor_of(layout, term, value).map(Some),
    }
}

/// From the instance's own frame to the world, before any joint.
pub fn find_frame(instance: Instance) -> Checked<DAffine3> {
    let site = instance.site;
    // Everything is read before anything fails, so that one run finds every mistake.
    let (host, shape) = (instance.host(), instance.shape());
    let at = site.or("at", DVec3::ZERO, vector);
    let turns = site.or("rotate", DVec3::ZERO, |turns| Ok(DVec3::from_slice(&numbers(turns, &[3], "[x, y, z]")?)));
    let flush = each(site.items_of("align"), |face| word(face, "face", &FACES));
    let (host, shape, at, turns, flush) = (host?, shape?, at?, turns?, flush?);

    if let Some(course) = &shape.course {
        return Ok(DAffine3::from_translation(course.origin()));
    }
    if let Some(frame) = meshing_frame(instance, at)? {
        return Ok(frame);
    }
    let base = host.map_or_else(|| frame_within(instance.parent()).map(Anchor::free), Ok)?;
    if site.has("pile") {
        let center = instance.layout.pile(instance.id)?[instance.index];
        return Ok(base.frame * DAffine3::from_translation(center + at));
    }

    let (own, bounds) = placed_point(instance, &shape, host, !flush.is_empty())?;
    let mut pivot = base.local;
    for side in flush {
        pivot += side * side.dot(face_center(base.bounds, side) - (face_center(bounds, side) - own + pivot));
    }
    let rotation =
        angle::rotation(DVec3::Z, turns.z) * angle::rotation(DVec3::Y, turns.y) * angle::rotation(DVec3::X, turns.x);
    Ok(base.frame
        * DAffine3::from_translation(pivot + at)
        * spread(instance, &base, shape.axis())?
        * DAffine3::from_mat3(rotation)
        * DAffine3::from_translation(-own))
}

/// The point of the instance that is put on its host, and the box that is aligned, both in its own frame.
fn placed_point(
    instance: Instance,
    shape: &FirstShape,
    host: Option<Anchor>,
    is_aligned: bool,
) -> Checked<(DVec3, Bounds)> {
    let site = instance.site;
    let goes_by_origin = matches!(instance.kind, PartKind::Group(_));
    let needs_bounds = !goes_by_origin || is_aligned;
    // Its members and its anchors are found from its frame, which is not known yet.
    let needs_stand_in = instance.is_group() && needs_bounds || site.has("anchor");
    let measured = if needs_stand_in { instance.layout.stand_in(instance.id)? } else { instance };
    let bounds = if needs_bounds { measured.bounds()? } else { shape.bounds };

    let own = match (site.get("anchor"), host) {
        (Some(anchor), _) => own_point(measured, anchor)?.point(),
        _ if goes_by_origin => DVec3::ZERO,
        (_, None) => face_center(bounds, DVec3::NEG_Z),
        (_, Some(host)) => {
            face_center(bounds, host.normal.unwrap_or_default() * if site.has("on") { -1.0 } else { 1.0 })
        }
    };
    Ok((own, bounds))
}

/// How `step`, `corners` or `ring` sets this copy apart from the placed point.
fn spread(instance: Instance, host: &Anchor, axis: DVec3) -> Checked<DAffine3> {
    let Instance { site, index, grid: [columns, rows], .. } = instance;
    let normal = host.normal.unwrap_or(axis);
    let [across, up] = plane_of(normal);
    if let Some(ring) = site.get("ring") {
        let (d, start) = (ring.required("d", amount), ring.or("start", 0.0, coordinate));
        let span = ring.optional("span", coordinate)?;
        let pitch = span.map_or(360.0 / columns as f64, |span| span / (columns.max(2) - 1) as f64);
        let turn = DAffine3::from_mat3(angle::rotation(normal, start? + pitch * index as f64));
        return Ok(turn * DAffine3::from_translation(across * d? / 2.0));
    }

    let [column_step, row_step] = if let Some(corners) = site.get("corners") {
        let room = host.bounds.size() - 2.0 * coordinate(corners)?;
        if host.host.is_none() || room.dot(across).min(room.dot(up)) <= 0.0 {
            let hint = "place the part `on` a face, or make `corners` smaller";
            return corners.fail("`corners` needs a face that is more than twice this wide", hint);
        }
        [across * room, up * room]
    } else {
        let step = site.or("step", DVec3::ZERO, vector)?;
        match DVec3::AXES.map(|axis| axis * step) {
            _ if rows == 1 => [step, DVec3::ZERO],
            [x, y, z] if step.z == 0.0 || step.y == 0.0 => [x, y + z],
            [x, y, z] => [x + y, z],
        }
    };
    let from_middle = |place: usize, count: usize| place as f64 - (count - 1) as f64 / 2.0;
    let offset = column_step * from_middle(index % columns, columns) + row_step * from_middle(index / columns, rows);
    Ok(DAffine3::from_translation(offset))
}

/// The largest room within `host`, in its frame.
pub fn cavity<'a>(layout: &'a dyn Layout<'a>, host: &Anchor) -> Checked<Option<Solid>> {
    let Some(vessel) = host.host.map(|vessel| layout.tree().instance(vessel)) else { return Ok(None) };
    let vessels = if vessel.is_group() { vessel.leaves()? } else { vec![vessel] };
    let mut cavities = Vec::new();
    for vessel in vessels {
        let shape = vessel.shape()?;
        let cavity = if vessel.purpose == Purpose::Cut { &shape.solid } else { &shape.cavity };
        let frame = host.frame.inverse() * vessel.frame()?;
        cavities.extend(cavity.clone().map(|cavity| cavity.placed(frame)));
    }
    Ok(cavities.into_iter().max_by_key(|cavity| (cavity.bounds().size().element_product() * 1e3) as i64))
}

/// Where a ball's `pile` is written.
pub fn pile_site(ball: Instance) -> Site {
    ball.site.get("pile").unwrap_or(ball.site)
}

/// The centres of all the balls of a pile, in the frame of the host of this `ball`.
pub fn pack_pile(ball: Instance) -> Checked<Rc<[DVec3]>> {
    let vessel = ball.host()?.map_or(Ok(None), |host| cavity(ball.layout, &host))?;
    let Some(vessel) = vessel else {
        let hint = "place it `in` a part that has `hollow` or `bore`, or in one of a part's `cut` shapes";
        return pile_site(ball).fail("a pile needs a vessel to lie in", hint);
    };
    let count = ball.grid[0];
    let centers = cutaway_kit::pile(&vessel, ball.shape()?.bounds.size().x, count);
    if centers.len() != count {
        let message = format!("the vessel holds only {} of these {count} balls", centers.len());
        return pile_site(ball).fail(message, "use fewer or smaller balls, or a larger vessel");
    }
    Ok(centers.into())
}
