//! A view, fitted to a room in the picture.

use crate::Painter;
use cutaway_core::{Bounds, Camera};
use cutaway_model::{Explosion, Figure, Focus, Pose, View};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A close-up shows this much more than its subject, and of an anchor this share of the whole figure.
const MARGIN: f64 = 1.3;
const ROUND_AN_ANCHOR: f64 = 0.25;
/// In pixels, which leaves the shadow on the ground whole.
const WIDEST_OPENING: f64 = 40.0;

/// What a view must find room for.
#[derive(Clone, Debug)]
pub struct Sight {
    /// As (right, down, near), at one pixel a unit.
    pub reach: Bounds,
    /// The parts that hide the focus.
    pub faint: Vec<u32>,
}

impl Sight {
    /// The close-up of `focus` in `pose`, which is apart as the view has it. `covered` is what its parts cover as they
    /// move, and `across` the size of the whole figure.
    pub fn close(painter: &mut Painter, focus: &Focus, pose: &Pose, covered: Bounds, across: f64) -> Self {
        let camera = painter.camera();
        let anchor =
            focus.anchor.map(|anchor| camera.view(1.0) * painter.figure().place_of(anchor, &focus.parts, pose));
        let covered =
            if covered.is_empty() { Bounds::around(DVec3::ZERO, DVec3::splat(across / 2.0)) } else { covered };
        let size = match (focus.span, anchor) {
            (Some(span), _) => DVec3::splat(span),
            (None, Some(_)) => DVec3::splat(ROUND_AN_ANCHOR * across),
            // Something slender still needs what is beside it.
            (None, None) => covered.size().max(DVec3::splat(0.7 * covered.size().truncate().max_element())) * MARGIN,
        };
        let reach = Bounds::around(anchor.unwrap_or(covered.center()), size.max(DVec3::splat(across / 200.0)) / 2.0);
        let subject = anchor.map(|anchor| Bounds::around(anchor, size / 8.0));
        Self { reach, faint: painter.hiders(pose, &focus.parts, subject) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    pub turn: f64,
    pub tilt: f64,
    pub explode: f64,
    /// Pixels to a unit, and where the world's origin is drawn.
    pub scale: f64,
    pub origin: DVec2,
    /// The point of the world that a glide keeps its eye on.
    pub center: DVec3,
    pub faint: Vec<u32>,
    /// 1 in a close-up, which is seen through a window; 0 for the whole figure.
    pub closeness: f64,
}

impl Lens {
    /// Puts the middle of the sight at `middle`.
    pub fn new(view: &View, sight: &Sight, scale: f64, middle: DVec2) -> Self {
        Self {
            turn: view.turn,
            tilt: view.tilt,
            explode: view.explode,
            scale,
            origin: (middle - sight.reach.center().truncate() * scale).round(),
            center: view.camera().view(1.0).transpose() * sight.reach.center(),
            faint: sight.faint.clone(),
            closeness: f64::from(u8::from(view.focus.is_some())),
        }
    }

    /// As large as a room between these corners allows.
    pub fn fitted(view: &View, sight: &Sight, [min, max]: [DVec2; 2]) -> Self {
        let scale = ((max - min) / sight.reach.size().truncate().max(DVec2::splat(1e-3))).min_element();
        Self::new(view, sight, scale, min.midpoint(max))
    }

    pub fn camera(&self) -> Camera {
        Camera::new(self.turn, self.tilt)
    }

    /// Where a point of the world is drawn.
    pub fn project(&self, point: DVec3) -> DVec2 {
        (self.camera().view(self.scale) * point).truncate() + self.origin
    }

    /// The same from another side, with its centre where it is in the picture.
    pub fn turned(&self, turn: f64) -> Self {
        let turned = Self { turn, ..self.clone() };
        Self { origin: turned.origin + self.project(self.center) - turned.project(self.center), ..turned }
    }

    /// Readies it to go the short way to `next`. One that is half a turn or more from `home` is meant to be gone round to.
    pub fn unwind(&mut self, next: &Self, home: f64) {
        if (next.turn - home).abs() < 180.0 {
            self.turn -= 360.0 * ((self.turn - next.turn) / 360.0).round();
        }
    }

    /// What is seen of a close-up. It closes in on the `room` as the camera does.
    pub fn window(&self, [min, max]: [DVec2; 2]) -> Option<[DVec2; 2]> {
        let opening = WIDEST_OPENING * (1.0 - self.closeness);
        (self.closeness > 0.0).then_some([min - opening, max + opening])
    }

    pub fn towards(&self, other: &Self, share: f64) -> Self {
        if share >= 1.0 || self == other {
            return other.clone();
        }
        let mixed = |from: f64, to: f64| from + (to - from) * share;
        let mut lens = Self {
            turn: mixed(self.turn, other.turn),
            tilt: mixed(self.tilt, other.tilt),
            explode: mixed(self.explode, other.explode),
            // What is seen across changes evenly, so that the subject comes straight on.
            scale: 1.0 / mixed(1.0 / self.scale, 1.0 / other.scale),
            origin: DVec2::ZERO,
            center: self.center.lerp(other.center, share),
            faint: if share < 0.5 { &self.faint } else { &other.faint }.clone(),
            closeness: mixed(self.closeness, other.closeness),
        };
        lens.origin = self.project(self.center).lerp(other.project(other.center), share) - lens.project(lens.center);
        lens
    }

    /// Takes `pose` apart, and makes faint what should be.
    pub fn stage(&self, figure: &Figure, explosion: &Explosion, pose: &mut Pose) {
        explosion.apply(self.explode, pose);
        for posed in pose.parts.iter_mut().filter(|posed| posed.shown && self.faint.contains(&posed.key.part)) {
            posed.material = figure.faint_material();
            posed.texts.clear();
        }
    }
}
