//! Where each part goes when the machine is taken apart.

use crate::view::glided;
use crate::{Point, Pose};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Groups have left by this much of the explosion, and their members start this far from its end.
pub const STAGE: f64 = 0.65;

/// The way out of a part or a group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Way {
    /// The way of what carries it along. That comes earlier in the list.
    pub parent: Option<u32>,
    /// How far it goes from there, as written, and the joint that turns that.
    pub by: DVec3,
    pub joint: Option<u32>,
    /// Where its trace line starts, if it has one.
    pub trace: Option<Point>,
    /// It is within a group that leaves first.
    pub is_late: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explosion {
    pub ways: Vec<Way>,
    /// The way of each of the figure's parts, and of both ends of each of its lines.
    pub of_parts: Vec<u32>,
    pub of_lines: Vec<[u32; 2]>,
}

impl Way {
    pub fn turned(by: DVec3, joint: Option<u32>, pose: &Pose) -> DVec3 {
        // A joint may stretch too.
        joint.map_or(by, |joint| (pose.frames[joint as usize].matrix3 * by).normalize_or_zero() * by.length())
    }
}

impl Explosion {
    /// Takes `pose` apart by `amount`, from 0 to 1.
    pub fn apply(&self, amount: f64, pose: &mut Pose) {
        if amount <= 0.0 || self.ways.is_empty() {
            return;
        }
        let has_stages = self.ways.iter().any(|way| way.is_late);
        let shares = if has_stages { [amount / STAGE, 1.0 - (1.0 - amount) / STAGE].map(glided) } else { [amount; 2] };
        let mut shifts: Vec<DVec3> = Vec::with_capacity(self.ways.len());
        for way in &self.ways {
            let carried = way.parent.map_or(DVec3::ZERO, |parent| shifts[parent as usize]);
            let own = Way::turned(way.by, way.joint, pose) * shares[usize::from(way.is_late)];
            if let Some(start) = way.trace.filter(|_| own != DVec3::ZERO) {
                let start = start.posed(&pose.frames) + carried;
                pose.traces.push([start, start + own]);
            }
            shifts.push(carried + own);
        }
        for posed in &mut pose.parts {
            posed.shift(shifts[self.of_parts[posed.key.part as usize] as usize]);
        }
        for (ends, ways) in pose.lines.iter_mut().zip(&self.of_lines) {
            *ends = [0, 1].map(|end| ends[end] + shifts[ways[end] as usize]);
        }
    }
}
