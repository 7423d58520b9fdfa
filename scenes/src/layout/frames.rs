//! Faces, and the frames that go with an axis.

use cutaway_core::Bounds;
use glam::{DAffine3, DMat3, DVec3};

pub const FACES: [(&str, DVec3); 6] = [
    ("top", DVec3::Z),
    ("bottom", DVec3::NEG_Z),
    ("front", DVec3::NEG_Y),
    ("back", DVec3::Y),
    ("left", DVec3::NEG_X),
    ("right", DVec3::X),
];

/// The outward normal of the face with this name; zero for any other anchor.
pub fn face_normal(name: &str) -> DVec3 {
    FACES.iter().find(|(face, _)| *face == name).map_or(DVec3::ZERO, |(_, normal)| *normal)
}

/// The middle of the face of `bounds` that looks along `normal`.
pub fn face_center(bounds: Bounds, normal: DVec3) -> DVec3 {
    bounds.center() + normal * bounds.size() / 2.0
}

/// The two axes that an outline's coordinates run along, seen along `axis`.
pub fn plane_of(axis: DVec3) -> [DVec3; 2] {
    match axis.abs().max_position() {
        0 => [DVec3::Y, DVec3::Z],
        1 => [DVec3::X, DVec3::Z],
        _ => [DVec3::X, DVec3::Y],
    }
}

/// Takes z to `axis`, and y upwards where the axis is level: the way a face is read from outside.
pub fn upright(axis: DVec3) -> DMat3 {
    let up = if axis.z == 0.0 { DVec3::Z } else { DVec3::Y * axis.z };
    DMat3::from_cols(up.cross(axis), up, axis)
}

/// `frame` without the noise of rounding, so that like parts come out exactly alike.
pub fn tidied(frame: DAffine3) -> DAffine3 {
    DAffine3::from_cols_array(&frame.to_cols_array().map(|entry| (entry * 1e10).round() / 1e10 + 0.0))
}
