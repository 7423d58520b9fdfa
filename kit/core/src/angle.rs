//! Angles in degrees. Everything goes through `libm`, so that every platform gets the same bits.

use glam::{DMat3, DVec2, DVec3};

/// The unit vector at `degrees`; exact at quarter turns, so that flush faces stay flush.
pub fn direction(degrees: f64) -> DVec2 {
    let quarters = libm::round(degrees / 90.0);
    let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
    match (quarters as i64).rem_euclid(4) {
        0 => DVec2::new(cos, sin),
        1 => DVec2::new(-sin, cos),
        2 => DVec2::new(-cos, -sin),
        _ => DVec2::new(sin, -cos),
    }
}

/// The angle of `vector` from +x, in (-180, 180].
pub fn of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

/// The counter-clockwise turn that takes `from` to `to`, in (-180, 180].
pub fn between(from: DVec2, to: DVec2) -> f64 {
    of(DVec2::new(from.dot(to), from.perp_dot(to)))
}

/// The counter-clockwise turn about the unit `axis` that takes `from` towards `to`.
pub fn about(axis: DVec3, from: DVec3, to: DVec3) -> f64 {
    let (from, to) = (from.reject_from_normalized(axis), to.reject_from_normalized(axis));
    of(DVec2::new(from.dot(to), axis.dot(from.cross(to))))
}

/// A counter-clockwise turn about the unit `axis`.
pub fn rotation(axis: DVec3, degrees: f64) -> DMat3 {
    let turn = direction(degrees);
    let turned = |v: DVec3| {
        let along = axis * axis.dot(v);
        along + (v - along) * turn.x + axis.cross(v) * turn.y
    };
    DMat3::from_cols(turned(DVec3::X), turned(DVec3::Y), turned(DVec3::Z))
}

/// The least rotation that takes the unit vector `from` to the unit vector `to`.
pub fn swing(from: DVec3, to: DVec3) -> DMat3 {
    let axis = from.cross(to);
    match axis.length() {
        sine if sine > 1e-9 => rotation(axis / sine, of(DVec2::new(from.dot(to), sine))),
        _ if from.dot(to) > 0.0 => DMat3::IDENTITY,
        _ => rotation(from.any_orthonormal_vector(), 180.0),
    }
}

/// How many chords follow an arc to within `tolerance`. None spans more than 30°.
pub fn chords(radius: f64, degrees: f64, tolerance: f64) -> usize {
    let widest = 2.0 * libm::acos((1.0 - tolerance / radius.max(tolerance)).max(0.0)).to_degrees();
    (degrees.abs() / widest.min(30.0) - 1e-9).ceil().max(1.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quarter_turns_are_exact() {
        assert_eq!(rotation(DVec3::Z, -270.0) * DVec3::X, DVec3::Y);
        assert_eq!(direction(540.0).abs(), DVec2::X);
    }

    #[test]
    fn chords_keep_their_tolerance() {
        let half_chord = 180.0 / chords(20.0, 360.0, 0.01) as f64;
        assert!(20.0 * (1.0 - direction(half_chord).x) <= 0.01);
    }
}
