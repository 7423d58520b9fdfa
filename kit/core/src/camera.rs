//! Where the reader looks from. The projection is orthographic, and z is always up in the picture.

use crate::angle;
use glam::{DMat3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// The reciprocals of the roots of 2, 3 and 6.
const ROOT_2: f64 = std::f64::consts::FRAC_1_SQRT_2;
const ROOT_3: f64 = 0.577_350_269_189_625_8;
const ROOT_6: f64 = 0.408_248_290_463_863_1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    right: DVec3,
    down: DVec3,
    near: DVec3,
    /// The cosine and the sine of its turn.
    heading: DVec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self::ISOMETRIC
    }
}

impl Camera {
    /// The height above the horizon from which the three axes look equally long, in degrees.
    pub const ISOMETRIC_TILT: f64 = 35.264_389_682_754_654;

    /// From (+1, -1, +1).
    pub const ISOMETRIC: Self = Self {
        right: DVec3::new(ROOT_2, ROOT_2, 0.0),
        down: DVec3::new(ROOT_6, -ROOT_6, -2.0 * ROOT_6),
        near: DVec3::new(ROOT_3, -ROOT_3, ROOT_3),
        heading: DVec2::X,
    };

    /// `turn` degrees round the z axis from the isometric view, counter-clockwise from above, and
    /// `tilt` degrees above the horizon, from 0 to 90.
    pub fn new(turn: f64, tilt: f64) -> Self {
        // Starting from the isometric view keeps that one exact.
        let home = Self::ISOMETRIC;
        let rise = angle::direction(tilt.clamp(0.0, 90.0) - Self::ISOMETRIC_TILT);
        let down = home.down * rise.x + home.near * rise.y;
        let near = home.near * rise.x - home.down * rise.y;

        // A face that is seen edge on must be exactly so.
        let without_noise = |entry: f64| if entry.abs() < 1e-12 { 0.0 } else { entry };
        let swivel = angle::rotation(DVec3::Z, turn);
        let [right, down, near] = [home.right, down, near].map(|axis| (swivel * axis).map(without_noise));
        Self { right, down, near, heading: angle::direction(turn) }
    }

    /// The world's direction that runs to the right of the picture.
    pub fn right(&self) -> DVec3 {
        self.right
    }

    /// The world's direction that runs down the picture.
    pub fn down(&self) -> DVec3 {
        self.down
    }

    /// The world's direction towards the reader.
    pub fn near(&self) -> DVec3 {
        self.near
    }

    /// Takes a world point to (right, down, near), at `scale` pixels a unit.
    pub fn view(&self, scale: f64) -> DMat3 {
        DMat3::from_cols(self.right, self.down, self.near).transpose() * scale
    }

    /// A direction of the world as the light meets it. The light goes round with the camera, so
    /// that from any side a left face is lighter than a right one.
    pub fn as_lit(&self, direction: DVec3) -> DVec3 {
        let level = direction.truncate();
        DVec3::new(self.heading.dot(level), self.heading.perp_dot(level), direction.z)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_turn_at_the_isometric_tilt_is_the_default_to_the_bit() {
        let bits = |camera: Camera| camera.view(1.0).to_cols_array().map(f64::to_bits);
        assert_eq!(bits(Camera::new(0.0, Camera::ISOMETRIC_TILT)), bits(Camera::default()));
    }

    #[test]
    fn a_quarter_turn_looks_from_the_next_corner() {
        let camera = Camera::new(90.0, Camera::ISOMETRIC_TILT);
        assert!(camera.near().abs_diff_eq(DVec3::ONE.normalize(), 1e-12));
        assert_eq!(camera.as_lit(DVec3::Y), DVec3::X);
    }

    #[test]
    fn the_front_and_the_top_are_seen_face_on() {
        let sees = |camera: Camera, axes: [DVec3; 3]| {
            let found = [camera.right(), camera.down(), camera.near()];
            found.iter().zip(axes).all(|(found, axis)| found.abs_diff_eq(axis, 1e-12))
        };
        assert!(sees(Camera::new(-45.0, 0.0), [DVec3::X, DVec3::NEG_Z, DVec3::NEG_Y]));
        assert!(sees(Camera::new(-45.0, 90.0), [DVec3::X, DVec3::NEG_Y, DVec3::Z]));
    }
}
