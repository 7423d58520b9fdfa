//! Where a state puts every part.

use crate::state::Flow;
use crate::{EffectKind, Evaluator, Fault, Figure, Geometry, Label, Part, Point, Rig, State, Subject, Value};
use cutaway_core::Link;
use glam::{DAffine3, DVec3};
use std::borrow::Cow;

/// The least width at which a pour shows, and the most that it takes.
const POUR_WIDTHS: [f64; 2] = [0.1, 100.0];

/// A part, or one item of the stream that the part is the pattern for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    pub part: u32,
    pub item: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Posed {
    pub key: Key,
    pub shown: bool,
    /// From a rigid part's form to the world.
    pub frame: DAffine3,
    /// The points of a flexible link.
    pub points: Vec<DVec3>,
    pub material: u32,
    pub texts: Vec<String>,
    /// As its part's are.
    pub tones: Vec<String>,
    pub width: Option<f64>,
}

impl Posed {
    /// The tone of one of its marks; empty if that is left to the face.
    pub fn tone(&self, mark: usize) -> &str {
        self.tones.get(mark).map_or("", String::as_str)
    }

    /// Its part's link, at the width that it has now.
    pub fn link<'l>(&self, written: &'l Link) -> Cow<'l, Link> {
        match (written, self.width) {
            (&Link::Cable { sag, led, .. }, Some(d)) => Cow::Owned(Link::Cable { d, sag, led }),
            _ => Cow::Borrowed(written),
        }
    }

    pub fn shift(&mut self, by: DVec3) {
        self.frame.translation += by;
        self.points.iter_mut().for_each(|point| *point += by);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// Each joint's value, and where it takes what it carries.
    pub values: Vec<f64>,
    pub frames: Vec<DAffine3>,
    /// Every part in order, then the items.
    pub parts: Vec<Posed>,
    /// The ends of each of the figure's lines.
    pub lines: Vec<[DVec3; 2]>,
    /// While the machine is apart, the way that each part has come.
    pub traces: Vec<[DVec3; 2]>,
}

impl Pose {
    /// Moves all that is drawn.
    pub fn shift(&mut self, by: DVec3) {
        self.parts.iter_mut().for_each(|posed| posed.shift(by));
        self.lines.iter_mut().chain(&mut self.traces).flatten().for_each(|end| *end += by);
    }

    /// The place in `parts` of the one with this key.
    pub fn index_of(&self, key: Key) -> Option<usize> {
        self.parts.binary_search_by_key(&key, |posed| posed.key).ok()
    }

    /// What is printed on a part.
    pub fn texts(&self, key: Key) -> &[String] {
        self.index_of(key).map_or(&[], |index| &self.parts[index].texts)
    }

    /// The tone of a part's print.
    pub fn tone(&self, key: Key, print: u32) -> &str {
        self.index_of(key).map_or("", |index| self.parts[index].tone(print as usize))
    }

    pub fn shown(&self) -> impl Iterator<Item = &Posed> {
        self.parts.iter().filter(|posed| posed.shown)
    }
}

impl Subject {
    /// A point that moves as it does.
    pub fn bearing(&self, pose: &Pose) -> DVec3 {
        match self {
            Self::Parts(parts) => {
                parts.first().map_or(DVec3::ZERO, |part| pose.parts[*part as usize].frame.translation)
            }
            Self::Line(line) => pose.lines[*line as usize][0],
        }
    }
}

impl Rig {
    /// The value of each joint; 0 for one that aims, until [`Self::frames`] finds it.
    pub fn values(&self, run: &mut Evaluator) -> Result<Vec<f64>, Fault> {
        self.joints.iter().map(|joint| joint.formula().map_or(Ok(0.0), |formula| run.number(formula))).collect()
    }
}

impl Figure {
    /// The pours that are running.
    pub fn pours<'p>(&self, pose: &'p Pose) -> impl Iterator<Item = &'p Posed> {
        let pours = self.effects.iter().filter(|effect| effect.kind == EffectKind::Pour);
        pours.flat_map(|effect| &effect.veils).map(|part| &pose.parts[*part as usize]).filter(|posed| posed.shown)
    }

    pub fn id(&self, key: Key) -> String {
        let part = &self.parts[key.part as usize];
        if part.stream.is_some() { [&part.id, "[", &key.item.to_string(), "]"].concat() } else { part.id.clone() }
    }

    pub fn pose(&self, state: &State) -> Result<Pose, Fault> {
        let mut run = Evaluator::new(&self.program, state);
        let mut values = self.rig.values(&mut run)?;
        let frames = self.rig.frames(&mut values);
        self.rig.check(&values)?;
        let mut parts = Vec::with_capacity(self.parts.len());
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| part.stream.is_none()) {
            let mut posed = self.pose_part(&mut run, Key { part: index as u32, item: 0 }, &frames)?;
            posed.shown &= !self.is_stretched_away(part, &values);
            parts.push(posed);
        }
        self.pose_items(&mut run, &state.flows, &frames, &mut parts)?;
        let lines = self.lines.iter().map(|line| line.ends.map(|end| end.posed(&frames))).collect();
        Ok(Pose { values, frames, parts, lines, traces: Vec::new() })
    }

    /// Adds the items of the streams to `parts`.
    pub fn pose_items(
        &self,
        run: &mut Evaluator,
        flows: &[Flow],
        frames: &[DAffine3],
        parts: &mut Vec<Posed>,
    ) -> Result<(), Fault> {
        for (stream, flow) in self.program.streams.iter().zip(flows) {
            for item in &flow.items {
                stream.load(run, item);
                let mut posed = self.pose_part(run, Key { part: stream.part, item: item.number }, frames)?;
                posed.frame.translation += item.at;
                parts.push(posed);
            }
        }
        Ok(())
    }

    /// Whether a label is on show. It goes when its subject does.
    pub fn is_present(&self, label: &Label, pose: &Pose, run: &mut Evaluator) -> Result<bool, Fault> {
        let has_subject = match &label.subject {
            Subject::Parts(parts) => parts.iter().any(|part| pose.parts[*part as usize].shown),
            Subject::Line(line) => run.holds(self.lines[*line as usize].show.as_ref())?,
        };
        Ok(has_subject && run.holds(label.show.as_ref())?)
    }

    /// Where an anchor of these `parts` is in `pose`, which may be apart.
    pub fn place_of(&self, anchor: Point, parts: &[u32], pose: &Pose) -> DVec3 {
        let apart = parts.first().and_then(|part| {
            let assembled = self.parts[*part as usize].placement(&pose.frames).0.translation;
            Some(pose.parts.get(*part as usize)?.frame.translation - assembled)
        });
        anchor.posed(&pose.frames) + apart.unwrap_or_default()
    }

    /// Where a label's leader must land, if the author has said.
    pub fn landing(&self, label: &Label, pose: &Pose) -> Option<DVec3> {
        let Subject::Parts(parts) = &label.subject else { return None };
        Some(self.place_of(label.anchor?, parts, pose))
    }

    /// The tone of a label: the author's, or else that of the `material` that it points at.
    pub fn tone<'t>(&'t self, label: &Label, written: &'t str, material: Option<u32>) -> &'t str {
        match material.map(|material| self.materials[material as usize].name.as_str()) {
            _ if !written.is_empty() => written,
            Some("alert") => "alert",
            _ if label.tag => "muted",
            Some("accent") => "accent",
            _ => "ink",
        }
    }

    /// Whether the part is stretched to nothing.
    pub fn is_stretched_away(&self, part: &Part, values: &[f64]) -> bool {
        part.joint.is_some_and(|joint| self.rig.joints[joint as usize].collapses(values[joint as usize]))
    }

    pub fn pose_part(&self, run: &mut Evaluator, key: Key, frames: &[DAffine3]) -> Result<Posed, Fault> {
        let part = &self.parts[key.part as usize];
        let (frame, points) = part.placement(frames);
        let (material, texts, tones, width) = Default::default();
        let mut posed = Posed { key, shown: true, frame, points, material, texts, tones, width };
        for condition in &part.show {
            posed.shown = posed.shown && run.holds(Some(condition))?;
        }
        // The other formulas of a hidden part may well have no value, as for an empty slot of a list.
        if posed.shown {
            let name = run.value(&part.material)?;
            let name = if let Value::Text(name) = &name { Cow::Borrowed(&**name) } else { Cow::Owned(name.text()) };
            let material = self.materials.iter().position(|material| material.name == name);
            posed.material = material
                .ok_or_else(|| Fault::new(["there is no material `", &name, "`"].concat(), part.material.at))?
                as u32;
            posed.texts = part.texts.iter().map(|text| run.text(text)).collect::<Result<_, _>>()?;
            posed.tones = part.tones.iter().map(|tone| run.text(tone)).collect::<Result<_, _>>()?;
            if let Some(width) = &part.width {
                // In small steps, so that it is not swept again in each frame.
                let width = (run.number(width)? * 20.0).round() / 20.0;
                posed.shown = width >= POUR_WIDTHS[0];
                posed.width = Some(width.clamp(POUR_WIDTHS[0], POUR_WIDTHS[1]));
            }
        }
        Ok(posed)
    }
}

impl Part {
    /// Whether it never moves, comes or goes.
    pub fn is_fixed(&self) -> bool {
        self.joint.is_none()
            && self.show.is_empty()
            && self.stream.is_none()
            && matches!(self.geometry, Geometry::Rigid { .. })
    }

    /// The frame of a rigid part, or the points of a flexible one, given the joints' `frames`.
    pub fn placement(&self, frames: &[DAffine3]) -> (DAffine3, Vec<DVec3>) {
        match &self.geometry {
            Geometry::Rigid { frame, .. } => {
                (self.joint.map_or(*frame, |joint| frames[joint as usize] * *frame), Vec::new())
            }
            Geometry::Flexible { points, .. } => {
                (DAffine3::IDENTITY, points.iter().map(|point| point.posed(frames)).collect())
            }
        }
    }
}
