//! Screws, which have a head above their seat and a shank below it.

use crate::{Outline, Solid};
use cutaway_core::{Bounds, Finish};
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrewHead {
    Slot,
    Socket,
    Hex,
}

/// A screw whose head stands on z = 0.
#[derive(Clone, Copy, Debug)]
pub struct Screw {
    pub d: f64,
    /// Of the shank.
    pub length: f64,
    pub drive: ScrewHead,
    /// Worth its facets only where a section shows the shank.
    pub threaded: bool,
}

impl Screw {
    pub fn head_bounds(&self) -> Bounds {
        let (radius, height) = self.head_size();
        Bounds { min: DVec3::new(-radius, -radius, 0.0), max: DVec3::new(radius, radius, height) }
    }

    fn head_size(&self) -> (f64, f64) {
        match self.drive {
            ScrewHead::Slot => (0.8 * self.d, 0.42 * self.d),
            ScrewHead::Socket => (0.8 * self.d, 0.85 * self.d),
            ScrewHead::Hex => (0.92 * self.d, 0.65 * self.d),
        }
    }

    /// A round head on the shank, with its rim broken by `chamfer`.
    fn blank(&self, radius: f64, height: f64, chamfer: f64, threaded: bool) -> Solid {
        let steps = if threaded { (self.length / (0.22 * self.d)).round().clamp(1.0, 40.0) as u32 * 2 } else { 1 };
        let depth = |step: u32| if threaded && step.is_multiple_of(2) { 0.06 * self.d } else { 0.0 };
        let shank = (0..=steps)
            .map(|step| [self.d / 2.0 - depth(step), self.length * (f64::from(step) / f64::from(steps) - 1.0)]);
        let head = [[radius, 0.0], [radius, height - chamfer], [radius - chamfer, height], [0.0, height]];
        Solid::lathe([[0.0, -self.length]].into_iter().chain(shank).chain(head))
    }

    /// The room that the screw needs to turn in.
    pub fn envelope(&self) -> Solid {
        let (radius, height) = self.head_size();
        self.blank(radius, height, 0.0, false)
    }

    pub fn solid(&self) -> Solid {
        let (radius, height) = self.head_size();
        let hexagon = |radius: f64, height: f64, chamfer: f64| Solid::Prism {
            outline: Outline::of(Outline::regular(radius, 6)),
            height,
            chamfer,
        };
        let recess = match self.drive {
            ScrewHead::Hex => {
                return Solid::combined(
                    vec![hexagon(radius, height, 0.0), self.blank(self.d * 0.6, height / 2.0, 0.0, self.threaded)],
                    vec![],
                );
            }
            ScrewHead::Socket => hexagon(0.45 * self.d, height, 0.0).raised(height * 0.5),
            ScrewHead::Slot => {
                Solid::block(Bounds::around(DVec3::Z * height, DVec3::new(2.0 * radius, 0.11 * self.d, height * 0.45)))
            }
        };
        Solid::combined(
            vec![self.blank(radius, height, 0.12 * self.d, self.threaded)],
            vec![recess.finished(Finish::Recess)],
        )
    }
}
