//! Fire, water and light. An effect's flat form is made of parts that are not solid.

use crate::Formula;
use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectKind {
    Fire,
    Water,
    /// Water between two points.
    Pour,
    /// Light all round a point, and light along an axis.
    Glow,
    Beam,
    Steam,
    Sparks,
}

impl EffectKind {
    /// Whether the shader only adds to the flat form, and does not replace it.
    pub fn keeps_its_flat_form(self) -> bool {
        matches!(self, Self::Water | Self::Pour)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub id: String,
    pub kind: EffectKind,
    /// From 0, off, to 1.
    pub level: Formula,
    /// Its width and its height at level 1.
    pub size: DVec2,
    /// The parts over which the shaded form is drawn: it shows exactly where one of them does.
    pub veils: Vec<u32>,
}
