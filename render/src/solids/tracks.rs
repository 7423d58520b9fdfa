//! What each part does through the tour, as a node of glTF can.

use crate::card::Card;
use crate::gif::tour_seconds;
use cutaway_core::{Detail, Finish, Mesh, Stretch, angle};
use cutaway_model::{Event, Fault, Geometry, Key, Machine, Posed, STEPS_PER_SECOND, schedule};
use cutaway_scenes::{Scene, Script};
use glam::{DAffine3, DMat3, DQuat, DVec3};
use std::collections::BTreeMap;

/// The tour is looked at every so many of the model's steps, or less often where that would pass the limit of keys.
const STRIDE: u64 = 2;
const MOST_KEYS: u64 = 3600;

/// A node's values at the times that they change.
#[derive(Default)]
pub struct Channel<const N: usize> {
    pub times: Vec<[f32; 1]>,
    pub values: Vec<[f32; N]>,
}

impl<const N: usize> Channel<N> {
    fn add(&mut self, time: f32, value: [f32; N]) {
        if self.values.ends_with(&[value; 2]) {
            self.times.pop();
            self.values.pop();
        }
        self.times.push([time]);
        self.values.push(value);
    }

    pub fn changes(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }
}

/// One part in one material: a node cannot change its material, so it gives way to another. A node that is not there
/// has no size.
#[derive(Default)]
pub struct Track {
    /// A flexible link's, along z. It is stretched and swung with its two ends.
    pub own_mesh: Option<(Mesh, f64)>,
    pub translation: Channel<3>,
    pub rotation: Channel<4>,
    pub scale: Channel<3>,
}

/// From a link along z to where its first and last points are, and its length.
fn chord(points: &[DVec3]) -> (DAffine3, f64) {
    let span = points[points.len() - 1] - points[0];
    (DAffine3::from_mat3_translation(angle::swing(DVec3::Z, span.normalize_or(DVec3::Z)), points[0]), span.length())
}

impl Track {
    fn frame(&mut self, scene: &Scene, posed: &Posed) -> DAffine3 {
        match &scene.figure.parts[posed.key.part as usize].geometry {
            // A section stays towards the reader, as it does in the figure.
            Geometry::Rigid { form, frame } => {
                match scene.meshes[*form as usize].faces.iter().any(|face| face.finish == Finish::Cut) {
                    true => scene.figure.forms[*form as usize].painted_frame(frame, &posed.frame),
                    false => posed.frame,
                }
            }
            Geometry::Flexible { link, .. } => {
                let ((frame, length), detail) = (chord(&posed.points), Detail::plain(scene.figure.link_tolerance()));
                let make = || (link.mesh(&posed.points, Stretch::Whole, detail).transformed(&frame.inverse()), length);
                let first = self.own_mesh.get_or_insert_with(make).1;
                let stretch = if first > 1e-6 { (length / first).max(1e-3) } else { 1.0 };
                frame * DAffine3::from_mat3(DMat3::from_diagonal(DVec3::ONE.with_z(stretch)))
            }
        }
    }

    fn add(&mut self, time: f32, frame: DAffine3, is_there: bool) {
        let (scale, rotation, translation) = frame.to_scale_rotation_translation();
        let last = self.rotation.values.last().map(|last| DQuat::from_array(last.map(f64::from)));
        // Of the two quaternions of a rotation, the one that goes the short way.
        let rotation = if last.is_some_and(|last| last.dot(rotation) < 0.0) { -rotation } else { rotation };
        let scale = if is_there { (scale * 1e5).round() / 1e5 } else { DVec3::ZERO };
        self.translation.add(time, translation.as_vec3().to_array());
        self.rotation.add(time, rotation.normalize().as_quat().to_array());
        self.scale.add(time, scale.as_vec3().to_array());
    }

    /// Stays as it was last, or with no size.
    fn hold(&mut self, time: f32) {
        let (Some(place), Some(turn)) = (self.translation.values.last(), self.rotation.values.last()) else { return };
        let (place, turn) = (*place, *turn);
        self.translation.add(time, place);
        self.rotation.add(time, turn);
        self.scale.add(time, [0.0; 3]);
    }
}

/// By each part's key and material. The machine is as far apart as the card's view has it.
pub fn of_tour(card: &Card, starts: &[Event]) -> Result<BTreeMap<(Key, u32), Track>, Fault> {
    let (scene, figure) = (card.scene, &card.scene.figure);
    let script = Script { events: schedule(&figure.program.tour).0, ..Script::default() };
    let end = (tour_seconds(&figure.program) * STEPS_PER_SECOND).round() as u64;
    let (mut machine, stride) = (Machine::start(&figure.program, starts)?, STRIDE.max(end.div_ceil(MOST_KEYS)));
    let (mut tracks, mut before) = (BTreeMap::<(Key, u32), Track>::new(), None);
    let mut there = Vec::new();
    for step in (0..end).step_by(stride as usize).chain([end]) {
        while machine.state.step < step {
            machine.step(&script.due(machine.state.step + 1))?;
        }
        let (mut pose, time) = (figure.pose(&machine.state)?, (step as f64 / STEPS_PER_SECOND) as f32);
        if card.view.explode > 0.0 {
            card.explosion().apply(card.view.explode, &mut pose);
        }
        let is_solid = |posed: &&Posed| figure.parts[posed.key.part as usize].effect.is_none();
        let were_there = std::mem::take(&mut there);
        for posed in pose.parts.iter().filter(is_solid).filter(|posed| posed.shown) {
            let track = tracks.entry((posed.key, posed.material)).or_default();
            let frame = track.frame(scene, posed);
            if let Some(before) = before.filter(|_| were_there.binary_search(&(posed.key, posed.material)).is_err()) {
                // A player holds a channel's first value before its first time, so only the last moment need be told.
                if track.scale.times.last() != Some(&[before]) {
                    track.add(before, frame, false);
                }
            }
            track.add(time, frame, true);
            there.push((posed.key, posed.material));
        }
        there.sort_unstable();
        for gone in were_there.iter().filter(|own| there.binary_search(own).is_err()) {
            tracks.get_mut(gone).into_iter().for_each(|track| track.hold(time));
        }
        if step == end {
            // A part that never comes has its node all the same.
            for posed in pose.parts.iter().filter(is_solid) {
                if tracks.range((posed.key, 0)..=(posed.key, u32::MAX)).next().is_none() {
                    let track = tracks.entry((posed.key, 0)).or_default();
                    let frame = track.frame(scene, posed);
                    track.add(0.0, frame, false);
                }
            }
        }
        before = Some(time);
    }
    Ok(tracks)
}
