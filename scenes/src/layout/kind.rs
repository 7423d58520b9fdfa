//! What a description says that it is, and which keys go with that.

use crate::compile::mistakes::{Checked, Reported};
use crate::compile::site::Site;
use crate::format::definition::{KeyedKind, names};
use crate::format::parts::{
    CATALOGUE, EFFECT, GroupKind, JointKind, LINK_POINTS, LinkKind, MODIFIERS, PART, PLACEMENT, SHAPE, ShapeKind,
    Substance,
};

/// What a description is written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Part,
    Add,
    Cut,
    Section,
    Effect,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PartKind {
    Shape(ShapeKind),
    Link(LinkKind),
    Group(GroupKind),
    /// The component of the catalogue with this name.
    Catalogue(&'static str),
    Effect(Substance),
}

impl PartKind {
    pub const SCREW: Self = Self::Shape(ShapeKind::Screw);
    pub const SPHERE: Self = Self::Shape(ShapeKind::Sphere);
    pub const COMPONENT: Self = Self::Group(GroupKind::Use);

    /// The key that says what it is.
    pub fn name(self) -> &'static str {
        match self {
            Self::Shape(kind) => kind.name(),
            Self::Link(kind) => kind.name(),
            Self::Group(kind) => kind.name(),
            Self::Catalogue(name) => name,
            Self::Effect(substance) => substance.name(),
        }
    }

    pub fn has_members(self) -> bool {
        matches!(self, Self::Group(_) | Self::Catalogue(_))
    }
}

/// Checks a description's keys, and finds the one that says what it is, and its value.
pub fn checked_kind(site: Site, purpose: Purpose) -> Checked<(PartKind, Site)> {
    let (kind, value) = match purpose {
        Purpose::Effect => {
            site.check_keys(&EFFECT)?;
            let (substance, value) = site.one_kind("this effect")?;
            return Ok((PartKind::Effect(substance), value));
        }
        Purpose::Add | Purpose::Cut | Purpose::Section => {
            site.check_keys(&SHAPE)?;
            let (shape, value) = site.one_kind("this part")?;
            (PartKind::Shape(shape), value)
        }
        Purpose::Part => {
            site.check_keys(&PART)?;
            let kinds = names(&[ShapeKind::KEYS, LinkKind::KEYS, GroupKind::KEYS, CATALOGUE]);
            let (name, value) = site.one_of("this part", &kinds)?;
            (part_kind_named(name).ok_or(Reported)?, value)
        }
    };
    refuse_idle_keys(site, kind);
    Ok((kind, value))
}

fn part_kind_named(name: &str) -> Option<PartKind> {
    (ShapeKind::named(name).map(PartKind::Shape))
        .or(LinkKind::named(name).map(PartKind::Link))
        .or(GroupKind::named(name).map(PartKind::Group))
        .or(CATALOGUE.iter().find(|key| key.name == name).map(|key| PartKind::Catalogue(key.name)))
}

/// Refuses the keys that would do nothing on a part of this kind.
fn refuse_idle_keys(site: Site, kind: PartKind) {
    let of_plain_shapes = [names(&[MODIFIERS]), vec!["add", "cut", "stretch", "pile"]].concat();
    if let PartKind::Link(_) = kind {
        let others = vec!["axis", "step", "corners", "ring", "rides", "marks"];
        let of_placed_parts = [of_plain_shapes.clone(), names(&[PLACEMENT, JointKind::KEYS]), others].concat();
        site.refuse(&of_placed_parts, "a link", "a link runs `from` one point `to` another, and follows them");
    } else {
        site.refuse(&names(&[LINK_POINTS]), "a part that is not a link", "make it a rod, spring, pipe, cable or belt");
    }
    if !matches!(kind, PartKind::Shape(_)) {
        site.refuse(&of_plain_shapes, "a group or a part of the catalogue", "put it on a part that has a plain shape");
    }
    if let PartKind::Group(_) = kind {
        site.refuse(&["axis"], "a group", "turn it with `rotate`");
    }
    if !matches!(
        kind,
        PartKind::Shape(ShapeKind::Gear | ShapeKind::Worm) | PartKind::Catalogue("rack" | "bevel_gear" | "nut")
    ) {
        site.refuse(
            &["mesh"],
            &format!("`{}`", kind.name()),
            "it goes with `gear`, `rack`, `bevel_gear`, `worm` or `nut`",
        );
    }
    let owners = [("with", PartKind::COMPONENT), ("pile", PartKind::SPHERE)];
    for (key, owner) in owners.into_iter().filter(|(_, owner)| *owner != kind) {
        site.refuse(&[key], &format!("`{}`", kind.name()), &format!("it goes with `{}`", owner.name()));
    }
    if !site.has("repeat") {
        site.refuse(&["step"], "a part without `repeat`", "add `repeat`, or move the part with `at`");
    }
}
