//! Shares out work on solids. One with many cuts often takes longer than all the others together, so it starts first.

use crate::Solid;
use rayon::prelude::*;

/// What `make` gives for each solid and its place in the list.
pub fn dearest_first<T: Send>(solids: &[Solid], make: impl Fn(usize, &Solid) -> T + Sync) -> Vec<T> {
    let mut order = Vec::from_iter(solids.iter().enumerate());
    order.sort_by_cached_key(|(_, solid)| std::cmp::Reverse(operands(solid)));
    let each = order.into_iter().par_bridge().map(|(place, solid)| (place, make(place, solid)));
    let mut made: Vec<(usize, T)> = each.collect();
    made.sort_by_key(|(place, _)| *place);
    made.into_iter().map(|(_, own)| own).collect()
}

/// A pipe counts for several, as it has far more facets than a prism.
fn operands(solid: &Solid) -> usize {
    match solid {
        Solid::Combined { solids, cutters } => solids.iter().chain(cutters).map(operands).sum(),
        Solid::Placed { solid, .. }
        | Solid::Grown { solid, .. }
        | Solid::Finished { solid, .. }
        | Solid::Swept { solid, .. } => operands(solid),
        Solid::Link { .. } | Solid::Thread(_) => 8,
        Solid::Prism { .. } | Solid::Turned { .. } | Solid::Cavity { .. } => 1,
    }
}
