//! Keeps what has been made from solids, so that an edit makes again only what it has changed.

use crate::{Outline, Solid};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What goes unused is kept for this many edits, so that undoing one is quick too.
const MOST_IDLE_EDITS: u32 = 3;

/// All that something is made from.
#[derive(PartialEq)]
pub struct Recipe {
    pub solids: Vec<Solid>,
    pub numbers: Vec<f64>,
}

struct Kept<T> {
    recipe: Recipe,
    made: T,
    idle_edits: u32,
}

/// By the fingerprints of their recipes.
type Contents<T> = HashMap<u64, Vec<Kept<T>>>;

/// By default it keeps nothing, as suits a figure that is built once.
pub struct Shelf<T>(Option<Mutex<Contents<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl Recipe {
    pub fn of(solid: &Solid, numbers: &[f64]) -> Self {
        Self { solids: vec![solid.clone()], numbers: numbers.to_vec() }
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.solids.iter().for_each(|solid| hash_solid(solid, &mut hasher));
        hash_numbers(self.numbers.iter().copied(), &mut hasher);
        hasher.finish()
    }
}

impl<T: Clone> Shelf<T> {
    pub fn keeping() -> Self {
        Self(Some(Mutex::default()))
    }

    fn contents(&self) -> Option<MutexGuard<'_, Contents<T>>> {
        self.0.as_ref().map(|contents| contents.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn is_keeping(&self) -> bool {
        self.0.is_some()
    }

    pub fn get(&self, recipe: impl FnOnce() -> Recipe) -> Option<T> {
        self.find(&self.is_keeping().then(recipe)?)
    }

    fn find(&self, recipe: &Recipe) -> Option<T> {
        let mut contents = self.contents()?;
        let kept = contents.get_mut(&recipe.fingerprint())?.iter_mut().find(|kept| kept.recipe == *recipe)?;
        kept.idle_edits = 0;
        Some(kept.made.clone())
    }

    pub fn put(&self, recipe: impl FnOnce() -> Recipe, made: &T) {
        if let Some(mut contents) = self.contents() {
            let recipe = recipe();
            contents.entry(recipe.fingerprint()).or_default().push(Kept { recipe, made: made.clone(), idle_edits: 0 });
        }
    }

    pub fn get_or_make(&self, recipe: impl FnOnce() -> Recipe, make: impl FnOnce() -> T) -> T {
        let Some(recipe) = self.is_keeping().then(recipe) else { return make() };
        self.find(&recipe).unwrap_or_else(|| {
            let made = make();
            self.put(|| recipe, &made);
            made
        })
    }

    /// Notes that the figure has been edited, and drops what has long gone unused.
    pub fn age(&self) {
        let Some(mut contents) = self.contents() else { return };
        contents.retain(|_, alike| {
            alike.iter_mut().for_each(|kept| kept.idle_edits += 1);
            alike.retain(|kept| kept.idle_edits <= MOST_IDLE_EDITS);
            !alike.is_empty()
        });
    }
}

/// Hashes enough of a solid that few unlike ones have to be compared.
pub fn hash_solid(solid: &Solid, hasher: &mut DefaultHasher) {
    match solid {
        Solid::Placed { solid, frame } => {
            hash_numbers(frame.to_cols_array(), hasher);
            hash_solid(solid, hasher);
        }
        Solid::Combined { solids, cutters } => solids.iter().chain(cutters).for_each(|solid| hash_solid(solid, hasher)),
        Solid::Link { points, .. } => hash_numbers(points.iter().flat_map(|point| point.to_array()), hasher),
        Solid::Cavity { of: solid, .. }
        | Solid::Grown { solid, .. }
        | Solid::Swept { solid, .. }
        | Solid::Finished { solid, .. } => {
            hash_solid(solid, hasher);
        }
        Solid::Prism { outline, height, .. } => hash_numbers(outline_numbers(outline).chain([*height]), hasher),
        Solid::Turned { profile, .. } => hash_numbers(outline_numbers(profile), hasher),
        Solid::Thread(_) => hash_numbers(solid.bounds().size().to_array(), hasher),
    }
}

fn outline_numbers(outline: &Outline) -> impl Iterator<Item = f64> {
    let ends = outline
        .paths
        .iter()
        .chain(&outline.holes)
        .flat_map(|path| path.iter())
        .filter_map(|element| element.end_point());
    ends.flat_map(|end| [end.x, end.y]).chain([outline.round])
}

pub fn hash_numbers(numbers: impl IntoIterator<Item = f64>, hasher: &mut DefaultHasher) {
    numbers.into_iter().for_each(|number| hasher.write_u64((number + 0.0).to_bits()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_what_is_used_and_drops_what_is_not() {
        let (shelf, recipe) =
            (Shelf::keeping(), |height| Recipe::of(&Solid::lathe([[0.0, 0.0], [1.0, 0.0], [0.0, height]]), &[]));
        assert_eq!([1.0, 2.0].map(|height| shelf.get_or_make(|| recipe(height), || height)), [1.0, 2.0]);
        for _ in 0..=MOST_IDLE_EDITS {
            shelf.age();
            assert_eq!(shelf.get_or_make(|| recipe(1.0), || unreachable!()), 1.0);
        }
        assert_eq!(shelf.get(|| recipe(2.0)), None);
    }
}
