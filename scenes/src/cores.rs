//! What a scene holds for the audit's sake. The audit makes its cores from these solids.

use cutaway_core::Bounds;
use cutaway_kit::Solid;
use glam::DVec3;

/// The facet error of the audit's meshes.
const AUDIT_TOLERANCE: f64 = 0.009;

/// About how many triangles the audit makes of a solid.
pub fn cost(solid: &Solid) -> f64 {
    solid.cost(AUDIT_TOLERANCE)
}

/// A part as the audit sees it: whole, less what is cut and drilled from it.
pub fn whole(solids: &[Solid], cutters: Vec<Solid>) -> Solid {
    Solid::combined(solids.to_vec(), cutters)
}

/// A gear before anything is cut from it, if it is then the same after every tooth.
/// The first of `solids` has the teeth, and the others are added to it.
pub fn gear_blank(solids: &[Solid], axis: DVec3) -> Option<Solid> {
    let is_periodic = solids[1..].iter().all(|added| added.is_round_about(DVec3::ZERO, axis));
    is_periodic.then(|| Solid::combined(solids.to_vec(), Vec::new()))
}

/// What stands for an effect, of which the audit has nothing to measure.
pub fn speck() -> Solid {
    Solid::block(Bounds::around(DVec3::ZERO, DVec3::splat(0.1)))
}
