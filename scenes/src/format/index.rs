//! Lists the kinds of map that a file can hold.

use super::definition::{Holds, KeySet};
use super::file::FILE;
use super::parts::{OUTLINE_SHAPE, PART, POINT, SHAPE};

/// Every set of keys that can be reached from the top level, which comes first.
pub fn key_sets() -> Vec<&'static KeySet> {
    let mut sets = vec![&FILE];
    let mut next = 0;
    while let Some(set) = sets.get(next) {
        for inner in set.keys().flat_map(|key| key_sets_in(key.holds)) {
            if sets.iter().all(|known| known.what != inner.what) {
                sets.push(inner);
            }
        }
        next += 1;
    }
    sets
}

/// The kinds of map that may be written directly where a key holds this.
pub fn key_sets_in(holds: Holds) -> Vec<&'static KeySet> {
    match holds {
        Holds::Map(keys) | Holds::MapOrEmpty(keys) => vec![keys],
        Holds::Named(each) | Holds::OneOrList(each) => key_sets_in(*each),
        Holds::Either(options) => options.iter().copied().flat_map(key_sets_in).collect(),
        Holds::Point => vec![&POINT],
        Holds::Outline => vec![&OUTLINE_SHAPE],
        Holds::Shape => vec![&SHAPE],
        Holds::Part => vec![&PART],
        Holds::Value | Holds::Text | Holds::Caption | Holds::Version => Vec::new(),
        Holds::CatalogueFields | Holds::AnyMap | Holds::AnyMapOrEmpty => Vec::new(),
    }
}
