//! Parts that stand on the plate and stick out over its edge.

use crate::report::rounded;
use crate::solid::CONTACT;
use crate::{Check, Finding};
use cutaway_core::Bounds;
use cutaway_model::{Geometry, Place, Posed};
use cutaway_render::card::{Card, Still};
use glam::DVec3;
use std::collections::BTreeMap;

/// Less than this is not seen.
const LEAST: f64 = 1.0;

/// For the copies that are written at one place: the worst overhang, its part, and the way out.
#[derive(Default)]
pub struct Overhangs(BTreeMap<Place, (f64, String, &'static str)>);

impl Overhangs {
    pub fn note(&mut self, card: &Card, still: &Still) {
        let (scene, figure) = (card.scene, &card.scene.figure);
        let mesh_of = |posed: &Posed| match figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, .. } => Some(&scene.meshes[form as usize]),
            Geometry::Flexible { .. } => None,
        };
        let points = |posed: &Posed| {
            let frame = posed.frame;
            mesh_of(posed).into_iter().flat_map(|mesh| &mesh.points).map(move |own| frame.transform_point3(*own))
        };
        let plates = still.pose.shown().filter(|posed| scene.parts[posed.key.part as usize].is_plate);
        let plates = Vec::from_iter(plates.map(|plate| Bounds::of(points(plate))).filter(|_| card.lens.explode == 0.0));
        for posed in still.pose.shown().filter(|_| !plates.is_empty()) {
            let part = &figure.parts[posed.key.part as usize];
            if part.effect.is_some() || part.stream.is_some() {
                continue;
            }
            // One that bridges two plates is held by both.
            let foot_on =
                |plate: &Bounds| Bounds::of(points(posed).filter(|point| (point.z - plate.max.z).abs() <= CONTACT));
            let mut under = plates
                .iter()
                .map(|plate| (plate, foot_on(plate)))
                .filter(|(plate, foot)| foot.grown(CONTACT).meets(**plate));
            let (Some((plate, foot)), None) = (under.next(), under.next()) else { continue };
            let (before, beyond): (DVec3, DVec3) = (plate.min - foot.min, foot.max - plate.max);
            let sides = [(before.x, "left"), (beyond.x, "right"), (before.y, "front"), (beyond.y, "back")];
            for (reach, side) in sides.into_iter().filter(|(reach, _)| *reach >= LEAST) {
                if self.0.get(&part.at).is_none_or(|(worst, ..)| reach > *worst) {
                    self.0.insert(part.at, (reach, part.id.clone(), side));
                }
            }
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        self.0.iter().map(|(at, (reach, id, side))| {
            let reach = rounded(*reach);
            let message = format!("`{id}` overhangs the {side} edge of its plate by {reach}");
            let hint = format!("move it in by {reach} or more, or make the plate larger");
            Finding::warning(Check::Look, *at, message, hint).about([id.clone()])
        })
    }
}
