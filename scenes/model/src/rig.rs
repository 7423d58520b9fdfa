//! The tree of joints. Everything in it is given in the world as written, where every joint is at 0.

use crate::{Fault, Formula, Place, Value};
use cutaway_core::angle;
use glam::{DAffine3, DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// What is stretched shorter than this is not there.
const SHORTEST_STRETCH: f64 = 1e-3;

/// Each joint comes after its parent, and after the joint of anything that it aims at.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rig {
    pub joints: Vec<Joint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joint {
    pub parent: Option<u32>,
    pub motion: Motion,
    /// A unit vector.
    pub axis: DVec3,
    pub range: Option<[f64; 2]>,
    /// The id of the part or group that it is written on.
    pub owner: String,
    pub at: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Motion {
    Slide {
        by: Formula,
    },
    Turn {
        about: DVec3,
        by: Formula,
    },
    /// Turns so that `own` points at `target`.
    Aim {
        about: DVec3,
        own: DVec3,
        target: Point,
    },
    /// Makes what lies from `low` to `low + length` along the axis `to` long.
    Stretch {
        low: f64,
        length: f64,
        to: Formula,
    },
}

/// A point that moves with a joint.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub joint: Option<u32>,
    pub at: DVec3,
}

impl Point {
    pub fn posed(self, frames: &[DAffine3]) -> DVec3 {
        self.joint.map_or(self.at, |joint| frames[joint as usize].transform_point3(self.at))
    }
}

impl Joint {
    /// The formula that drives it; an aiming joint has none.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.motion {
            Motion::Slide { by } | Motion::Turn { by, .. } | Motion::Stretch { to: by, .. } => Some(by),
            Motion::Aim { .. } => None,
        }
    }

    /// A point of the axis that it turns about, if it turns.
    pub fn pivot(&self) -> Option<DVec3> {
        match self.motion {
            Motion::Turn { about, .. } | Motion::Aim { about, .. } => Some(about),
            Motion::Slide { .. } | Motion::Stretch { .. } => None,
        }
    }

    /// Whether, at `value`, it leaves nothing of what it moves.
    pub fn collapses(&self, value: f64) -> bool {
        matches!(self.motion, Motion::Stretch { .. }) && value < SHORTEST_STRETCH
    }

    /// The least and the greatest value that it may take.
    pub fn limits(&self) -> [f64; 2] {
        self.range.unwrap_or(match self.motion {
            Motion::Slide { .. } => [-1e4, 1e4],
            Motion::Stretch { .. } => [0.0, 1e4],
            Motion::Turn { .. } | Motion::Aim { .. } => [f64::NEG_INFINITY, f64::INFINITY],
        })
    }

    /// Its limits, with room for rounding.
    pub fn allowed(&self) -> [f64; 2] {
        let [low, high] = self.limits();
        [low - 1e-6, high + 1e-6]
    }

    /// What the joint does at `value`, before its parent moves it.
    pub fn transform(&self, value: f64) -> DAffine3 {
        match self.motion {
            Motion::Slide { .. } => DAffine3::from_translation(self.axis * value),
            Motion::Turn { about, .. } | Motion::Aim { about, .. } => {
                let rotation = angle::rotation(self.axis, value);
                DAffine3::from_mat3_translation(rotation, about - rotation * about)
            }
            Motion::Stretch { low, length, .. } => {
                let gain = self.axis * (value.max(SHORTEST_STRETCH) / length - 1.0);
                let matrix =
                    DMat3::IDENTITY + DMat3::from_cols(gain * self.axis.x, gain * self.axis.y, gain * self.axis.z);
                DAffine3::from_mat3_translation(matrix, -gain * low)
            }
        }
    }
}

impl Rig {
    /// Where each joint takes what it carries.
    pub fn frames(&self, values: &mut [f64]) -> Vec<DAffine3> {
        let mut frames: Vec<DAffine3> = Vec::with_capacity(self.joints.len());
        for (joint, value) in self.joints.iter().zip(values) {
            let parent = joint.parent.map_or(DAffine3::IDENTITY, |parent| frames[parent as usize]);
            if let Motion::Aim { about, own, target } = joint.motion {
                let target = parent.inverse().transform_point3(target.posed(&frames));
                *value = angle::about(joint.axis, own - about, target - about);
            }
            frames.push(parent * joint.transform(*value));
        }
        frames
    }

    /// A fault for the first joint that is outside its `range`, or has run off into the distance.
    pub fn check(&self, values: &[f64]) -> Result<(), Fault> {
        for (joint, value) in self.joints.iter().zip(values) {
            let ([low, high], [least, most]) = (joint.limits(), joint.allowed());
            if *value < least || *value > most {
                let [value, low, high] = [*value, low, high].map(|number| Value::Number(number).text());
                let message = [
                    "a joint of `",
                    &joint.owner,
                    "` reaches ",
                    &value,
                    ", outside its range of ",
                    &low,
                    " to ",
                    &high,
                ]
                .concat();
                return Err(Fault::new(message, joint.at));
            }
        }
        Ok(())
    }

    /// The joints from one thing to another, each with 1 if it is passed forwards and -1 if backwards.
    pub fn route(&self, from: Option<u32>, to: Option<u32>) -> Vec<(u32, f64)> {
        let [mut back, mut on] = [from, to].map(|joint| Vec::from_iter(self.chain(joint)));
        while back.last().is_some() && back.last() == on.last() {
            back.pop();
            on.pop();
        }
        back.into_iter().map(|joint| (joint, -1.0)).chain(on.into_iter().rev().map(|joint| (joint, 1.0))).collect()
    }

    /// `joint` and those that carry it, innermost first.
    pub fn chain(&self, joint: Option<u32>) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(joint, |joint| self.joints[*joint as usize].parent)
    }
}
