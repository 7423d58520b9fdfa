//! Shares out work on solids. One with many facets often takes longer than all the others together, so it starts first.

use rayon::prelude::*;

/// What `make` gives for each place in the list of `costs`.
pub fn dearest_first<T: Send>(costs: &[f64], make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut order = Vec::from_iter(0..costs.len());
    order.sort_by(|a, b| costs[*b].total_cmp(&costs[*a]));
    let mut made: Vec<(usize, T)> = order.into_iter().par_bridge().map(|place| (place, make(place))).collect();
    made.sort_by_key(|(place, _)| *place);
    made.into_iter().map(|(_, own)| own).collect()
}
