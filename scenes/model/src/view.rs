//! How the reader looks at a figure.

use crate::Point;
use cutaway_core::Camera;
use serde::{Deserialize, Serialize};

/// Angles are degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub turn: f64,
    pub tilt: f64,
    /// From 0, assembled, to 1.
    pub explode: f64,
    pub focus: Option<Focus>,
    /// The only labels that it shows, by their places among the figure's.
    pub labels: Option<Vec<u32>>,
}

impl Default for View {
    fn default() -> Self {
        Self { turn: 0.0, tilt: Camera::ISOMETRIC_TILT, explode: 0.0, focus: None, labels: None }
    }
}

/// What a close-up frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    /// As it was asked for.
    pub name: String,
    pub parts: Vec<u32>,
    /// A point of those parts to frame in their stead.
    pub anchor: Option<Point>,
    /// The least that is seen across, in units.
    pub span: Option<f64>,
}

/// What a step of the tour or a caller says of a view. The rest stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ViewChange {
    pub turn: Option<f64>,
    pub tilt: Option<f64>,
    pub explode: Option<f64>,
    pub focus: Option<Option<Focus>>,
    pub labels: Option<Vec<u32>>,
}

impl View {
    pub fn camera(&self) -> Camera {
        Camera::new(self.turn, self.tilt)
    }

    pub fn changed(&self, change: &ViewChange) -> Self {
        Self {
            turn: change.turn.unwrap_or(self.turn),
            tilt: change.tilt.unwrap_or(self.tilt),
            explode: change.explode.unwrap_or(self.explode),
            focus: change.focus.as_ref().unwrap_or(&self.focus).clone(),
            labels: change.labels.as_ref().or(self.labels.as_ref()).cloned(),
        }
    }

    /// Whether the object is seen as it is by default. Any other view leaves out a label whose part it hides.
    pub fn is_plain(&self) -> bool {
        let plain = Self::default();
        (self.turn, self.tilt, self.explode, &self.focus) == (plain.turn, plain.tilt, plain.explode, &plain.focus)
    }

    pub fn has_label(&self, label: usize) -> bool {
        self.labels.as_ref().is_none_or(|labels| labels.contains(&(label as u32)))
    }
}

/// How long the camera takes from one view to the next, unless the tour's step is shorter.
pub const GLIDE_SECONDS: f64 = 1.0;

/// How far a glide has got when this share of its time has passed.
pub fn glided(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
