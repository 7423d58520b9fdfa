//! Joints and streams that work against each other, and so are solved together.

use super::table::Table;
use crate::{Formula, Place};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mechanism {
    pub movers: Vec<Mover>,
    pub pairs: Vec<ContactPair>,
}

/// A joint of a mechanism.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mover {
    pub drive: MoverDrive,
    /// The most that a point of contact moves when the joint moves by 1.
    pub scale: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MoverDrive {
    /// An angle that `wraps` is only known to a whole turn, and so goes the short way round.
    Formula {
        by: Formula,
        wraps: bool,
    },
    Contact(ContactJoint),
}

/// A joint whose position comes from what touches it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContactJoint {
    pub variable: u32,
    /// Its hard stops.
    pub limits: [f64; 2],
    pub toward: Option<Formula>,
    pub speed: Option<Formula>,
}

/// What gives way to what: each to those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Sprung,
    Loose,
    Motor,
    Driven,
}

/// Two bodies that must stay clear of each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContactPair {
    pub names: [String; 2],
    pub at: Place,
    /// If one body is any item of a stream, the first coordinate is how far that is along its course.
    pub stream: Option<u32>,
    pub coordinates: Vec<Blend>,
    pub table: Table,
    /// They touch only while all of these hold.
    pub show: Vec<Formula>,
}

/// A constant, and some movers each at its rate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Blend {
    pub offset: f64,
    pub terms: Vec<(u32, f64)>,
}

impl Mechanism {
    pub fn contact_joints(&self) -> impl Iterator<Item = &ContactJoint> {
        self.movers.iter().filter_map(Mover::contact_joint)
    }

    /// All that it reads of the model.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_movers = self.movers.iter().flat_map(|mover| match &mover.drive {
            MoverDrive::Formula { by, .. } => [Some(by), None],
            MoverDrive::Contact(joint) => [joint.toward.as_ref(), joint.speed.as_ref()],
        });
        of_movers.flatten().chain(self.pairs.iter().flat_map(|pair| &pair.show))
    }

    pub fn stops(&self, stream: usize) -> bool {
        self.pairs.iter().any(|pair| pair.stream == Some(stream as u32))
    }
}

impl Mover {
    pub fn contact_joint(&self) -> Option<&ContactJoint> {
        if let MoverDrive::Contact(joint) = &self.drive { Some(joint) } else { None }
    }

    pub fn strength(&self) -> Strength {
        match self.contact_joint() {
            None => Strength::Driven,
            Some(ContactJoint { toward: None, .. }) => Strength::Loose,
            Some(ContactJoint { speed: None, .. }) => Strength::Sprung,
            Some(_) => Strength::Motor,
        }
    }
}

impl ContactPair {
    pub fn movers(&self) -> impl Iterator<Item = usize> {
        self.coordinates.iter().flat_map(|blend| &blend.terms).map(|(mover, _)| *mover as usize)
    }
}

impl Blend {
    pub fn value(&self, positions: &[f64]) -> f64 {
        self.terms.iter().fold(self.offset, |sum, (mover, rate)| sum + positions[*mover as usize] * rate)
    }
}
