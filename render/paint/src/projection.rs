//! The camera at one scale, and what the painter works out from it once.

use cutaway_core::Camera;
use glam::{DMat3, DVec2, DVec3};

/// Points in the camera's frame are (right, down, near), in pixels.
#[derive(Debug)]
pub struct Projection {
    pub camera: Camera,
    /// Pixels to a unit.
    pub scale: f64,
    /// From the world to the camera's frame.
    pub view: DMat3,
    /// In the picture, square to the world's x axis and to its y axis.
    across: [DVec2; 2],
    /// The world's axes in the camera's frame, each pointing to the reader's side.
    axes: [DVec3; 3],
}

impl Projection {
    pub fn new(camera: Camera, scale: f64) -> Self {
        let turn = camera.view(1.0);
        let axes = [turn.x_axis, turn.y_axis, turn.z_axis].map(|axis| if axis.z < 0.0 { -axis } else { axis });
        // An axis that points at the reader has no direction in the picture, and any other will do.
        let across = [axes[0], axes[1]].map(|axis| axis.truncate().perp().normalize_or(DVec2::Y));
        Self { camera, scale, view: camera.view(scale), across, axes }
    }

    /// How far a point is along each of the six directions of [`crate::slabs::Slabs`].
    pub(crate) fn measure(&self, point: DVec3) -> [f32; 6] {
        let (flat, [x, y, z]) = (point.truncate(), self.axes);
        [point.x, self.across[0].dot(flat), self.across[1].dot(flat), x.dot(point), y.dot(point), z.dot(point)]
            .map(|value| value as f32)
    }

    /// How high a point is above the ground.
    pub(crate) fn height(&self, point: DVec3) -> f64 {
        self.axes[2].dot(point)
    }

    /// How far a point moves in the picture when it rises by `height`.
    pub(crate) fn rise(&self, height: f64) -> DVec2 {
        DVec2::Y * (height * self.camera.down().z)
    }

    /// Where a point lands in the picture when it drops to the ground.
    pub(crate) fn dropped(&self, point: DVec3) -> DVec2 {
        point.truncate() - self.rise(self.height(point))
    }
}
