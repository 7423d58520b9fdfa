//! Collects every mistake in a file, so that one run reports them all.

use crate::Diagnostic;
use cutaway_model::Place;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

/// More mistakes than this are no help to anyone.
const MOST_MISTAKES: usize = 200;

/// The mistake is in the list already.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

#[derive(Default)]
pub struct Mistakes {
    found: RefCell<Vec<Diagnostic>>,
    places: RefCell<HashSet<Place>>,
    /// The work in hand has been broken off and will be done again, so what it finds does not count.
    pub interrupted: Cell<bool>,
}

impl Mistakes {
    /// Records a mistake, unless another copy of the same part has made it already.
    pub fn report(&self, diagnostic: Diagnostic) -> Reported {
        if !self.interrupted.get() && self.count() < MOST_MISTAKES && self.places.borrow_mut().insert(diagnostic.at) {
            self.found.borrow_mut().push(diagnostic);
        }
        Reported
    }

    pub fn count(&self) -> usize {
        self.found.borrow().len()
    }

    pub fn has_one_at(&self, place: Place) -> bool {
        self.places.borrow().contains(&place)
    }

    /// In the order of the file.
    pub fn sorted(&self) -> Vec<Diagnostic> {
        let mut found = self.found.borrow().clone();
        found.sort_by_key(|diagnostic| diagnostic.at);
        found
    }
}

/// Does `work` for every item, even after one has failed, so that all mistakes are found.
pub fn each<T, U>(items: impl IntoIterator<Item = T>, work: impl FnMut(T) -> Checked<U>) -> Checked<Vec<U>> {
    let results: Vec<Checked<U>> = items.into_iter().map(work).collect();
    results.into_iter().collect()
}
