//! What an expression can stand for while the file is read.

use cutaway_core::Bounds;
use cutaway_model::Expr;
use glam::{DAffine3, DVec3};

/// An entry of a map of parts, which has any number of copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FamilyId(pub usize);

/// One copy of a part, a shape or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId(pub usize);

/// Only `Expr` is left when the model runs.
#[derive(Clone)]
pub enum Term {
    Expr(Expr),
    /// The copies of a repeated part.
    Copies(FamilyId),
    Instance(InstanceId),
    Anchor(Box<Anchor>),
    Vector(DVec3),
    List(Vec<Term>),
    /// The one of these that the index picks when the model runs.
    Choice(Expr, Vec<Term>),
}

impl Term {
    /// A length or a coordinate of a part, without the noise of rounding.
    pub fn measured(number: f64) -> Self {
        Self::Expr(Expr::number((number * 1e9).round() / 1e9))
    }
}

/// A point on a host, with what placing something there needs to know of that host.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// From the host's own directions to the world. The other fields are in those directions.
    pub frame: DAffine3,
    pub local: DVec3,
    /// The outward normal of the face that it is on.
    pub normal: Option<DVec3>,
    pub bounds: Bounds,
    pub host: Option<InstanceId>,
}

impl Anchor {
    /// The origin of `frame`, which is on nothing.
    pub fn free(frame: DAffine3) -> Self {
        Self { frame, local: DVec3::ZERO, normal: None, bounds: Bounds::of([DVec3::ZERO]), host: None }
    }

    pub fn point(&self) -> DVec3 {
        self.frame.transform_point3(self.local)
    }
}

/// Which coordinate of a point `name` stands for.
pub fn coordinate_named(name: &str) -> Option<usize> {
    ["x", "y", "z"].iter().position(|axis| *axis == name)
}
