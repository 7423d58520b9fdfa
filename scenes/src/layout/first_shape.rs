//! The shape that a part has before anything is added to it or cut from it.

use crate::compile::term::Anchor;
use cutaway_core::{Bounds, Link};
use cutaway_kit::{Gear, Solid, Thread};
use glam::{DAffine3, DMat3, DVec3};

/// In its part's frame.
pub struct FirstShape {
    /// A group has none.
    pub solid: Option<Solid>,
    /// What `drill` takes out: the solid with its hollows filled.
    pub room: Option<Solid>,
    /// What a pile can lie in.
    pub cavity: Option<Solid>,
    pub bounds: Bounds,
    pub origin: DVec3,
    /// Takes z to the shape's axis.
    pub orientation: DMat3,
    /// A gear, and the angle of the middle of its first tooth.
    pub gear: Option<(Gear, f64)>,
    pub thread: Option<Thread>,
    pub course: Option<LinkCourse>,
}

/// A link and the points that it runs through.
pub struct LinkCourse {
    pub link: Link,
    pub anchors: Vec<Anchor>,
}

impl LinkCourse {
    /// The link's solid is written from here, so that like links share it.
    pub fn origin(&self) -> DVec3 {
        self.anchors[0].point()
    }
}

impl FirstShape {
    pub fn empty(orientation: DMat3) -> Self {
        Self {
            solid: None,
            room: None,
            cavity: None,
            bounds: Bounds::of([DVec3::ZERO]),
            origin: DVec3::ZERO,
            orientation,
            gear: None,
            thread: None,
            course: None,
        }
    }

    pub fn of(solid: Solid) -> Self {
        Self { bounds: solid.bounds(), room: Some(solid.clone()), solid: Some(solid), ..Self::empty(DMat3::IDENTITY) }
    }

    pub fn axis(&self) -> DVec3 {
        self.orientation.z_axis
    }

    pub fn oriented(self, orientation: DMat3) -> Self {
        let frame = DAffine3::from_mat3(orientation);
        let [solid, room, cavity] =
            [self.solid, self.room, self.cavity].map(|solid| solid.map(|solid| solid.placed(frame)));
        Self {
            solid,
            room,
            cavity,
            bounds: self.bounds.transformed(&frame),
            origin: orientation * self.origin,
            orientation,
            ..self
        }
    }
}

/// A solid cylinder that stands on the origin.
pub fn round_bar(radius: f64, height: f64) -> Solid {
    Solid::lathe([[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]])
}
