//! What stands between the reader and the thing that a label points at.

use crate::depth::{DepthBuffer, NOTHING};
use cutaway_model::{Geometry, Pose, Posed, Subject};
use cutaway_render::card::{Card, PlacedLabel, Rect, Still};
use glam::{DVec2, DVec3};
use std::collections::BTreeMap;

/// A dot is on what is seen within this many pixels of it.
const REACH: f64 = 1.5;
/// An anchor is hidden by what is this many pixels nearer than it.
const NEARER: f64 = 3.0;

pub enum Sight {
    Clear,
    /// The id of the part that hides most of it.
    Behind(String),
    Unseen,
}

pub fn of_label(card: &Card, still: &Still, buffer: &DepthBuffer, placed: &PlacedLabel) -> Sight {
    let (figure, pose) = (&card.scene.figure, &still.pose);
    let (label, dot) = (&figure.labels[placed.label], placed.leader.first());
    let Subject::Parts(parts) = &label.subject else { return dot.map_or(Sight::Unseen, |_| Sight::Clear) };
    let is_subject = |place: u32| parts.contains(&pose.parts[place as usize].key.part);
    let is_on_subject = |buffer: &DepthBuffer| dot.is_some_and(|dot| buffer.parts_near(*dot, REACH).any(is_subject));
    if is_on_subject(buffer)
        || dot.and_then(|dot| without_other_glass(card, pose, parts, *dot)).is_some_and(|own| is_on_subject(&own))
    {
        return Sight::Clear;
    }

    let hider = |point: DVec3| {
        let (at, depth) = (card.project(point), (card.camera.view(card.scale) * point).z);
        let (place, nearest) = buffer.opaque.at(buffer.pixels(at - 0.5, at + 0.5).next()?);
        (place != NOTHING && !is_subject(place) && f64::from(nearest) > depth + NEARER).then_some(place)
    };
    let anchor = figure.landing(label, pose);
    let mut counts = BTreeMap::new();
    for place in
        anchor.map_or_else(|| points_of(card, still, parts), |anchor| vec![anchor]).into_iter().filter_map(hider)
    {
        *counts.entry(place).or_insert(0) += 1;
    }
    match counts.into_iter().max_by_key(|(_, count)| *count) {
        Some((place, _)) => Sight::Behind(figure.id(pose.parts[place as usize].key)),
        // The middle of a bore is seen, though another part shows through it.
        None if anchor.is_some() && dot.is_some_and(|dot| buffer.parts_near(*dot, REACH).next().is_some()) => {
            Sight::Clear
        }
        None => Sight::Unseen,
    }
}

/// Glass hides nothing, but a buffer keeps only the nearest. `None` unless some of `parts` is glass.
fn without_other_glass(card: &Card, pose: &Pose, parts: &[u32], dot: DVec2) -> Option<DepthBuffer> {
    let is_glass = |posed: &Posed| card.scene.figure.materials[posed.material as usize].is_glass();
    pose.shown().find(|posed| is_glass(posed) && parts.contains(&posed.key.part))?;
    let mut pose = pose.clone();
    for posed in &mut pose.parts {
        posed.shown &= !is_glass(posed) || parts.contains(&posed.key.part);
    }
    Some(DepthBuffer::within(card, &pose, Rect::at(dot).grown(REACH + 1.0)))
}

fn points_of(card: &Card, still: &Still, parts: &[u32]) -> Vec<DVec3> {
    let mut points = Vec::new();
    for posed in still.pose.shown().filter(|posed| parts.contains(&posed.key.part)) {
        points.extend(&posed.points);
        if let Geometry::Rigid { form, .. } = card.scene.figure.parts[posed.key.part as usize].geometry {
            let own = &card.scene.meshes[form as usize].points;
            points.extend(own.iter().step_by(own.len() / 64 + 1).map(|point| posed.frame.transform_point3(*point)));
        }
    }
    points
}
