//! Answers that are asked for again and again: each frame and each size of a card sets the same words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

/// With more answers than this, it starts again.
const MOST: usize = 4096;

pub struct Remembered<Q, A>(RefCell<HashMap<Q, Rc<A>>>);

impl<Q, A> Default for Remembered<Q, A> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<Q: Eq + Hash, A> Remembered<Q, A> {
    pub fn get_or_find(&self, question: Q, find: impl FnOnce() -> A) -> Rc<A> {
        if let Some(known) = self.0.borrow().get(&question) {
            return known.clone();
        }
        let (answer, mut known) = (Rc::new(find()), self.0.borrow_mut());
        if known.len() >= MOST {
            known.clear();
        }
        known.insert(question, answer.clone());
        answer
    }
}
