//! The one camera: true isometric, looking from (+1, -1, +1).

use glam::{DMat3, DVec3};

const ROOT_2: f64 = std::f64::consts::FRAC_1_SQRT_2;
const ROOT_3: f64 = 0.577_350_269_189_625_8;
const ROOT_6: f64 = 0.408_248_290_463_863_1;

/// The world's direction that runs to the right of the picture.
pub const RIGHT: DVec3 = DVec3::new(ROOT_2, ROOT_2, 0.0);
/// The world's direction that runs down the picture.
pub const DOWN: DVec3 = DVec3::new(ROOT_6, -ROOT_6, -2.0 * ROOT_6);
/// The world's direction towards the reader.
pub const NEAR: DVec3 = DVec3::new(ROOT_3, -ROOT_3, ROOT_3);

/// Takes a world point to (right, down, near), at `scale` pixels a unit.
pub fn view(scale: f64) -> DMat3 {
    DMat3::from_cols(RIGHT, DOWN, NEAR).transpose() * scale
}
