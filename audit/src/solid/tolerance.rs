//! How near is touching, and how deep is a clash.

use cutaway_core::Detail;

/// Two cores together lose from 0.051 to 0.069, so 0.05 of overlap passes and over 0.07 fails.
pub const CORE: Detail = Detail { tolerance: 0.009, inset: 0.0255 };
/// What a typical gap between two cores has that the gap between their parts has not.
pub const CORE_GAP: f64 = 2.0 * CORE.inset;
/// Parts up to 0.25 apart are in contact; this is the most that their cores are apart then.
pub const CONTACT: f64 = 0.25 + 2.0 * (CORE.inset + CORE.tolerance);
/// The solid itself, but for a hair that keeps flush cuts from leaving a skin.
pub const WHOLE: Detail = Detail { inset: 5e-5, ..CORE };
/// No point of a part, even a sharp tip, is farther than this from its core.
pub const RECESSION: f64 = 0.07;
