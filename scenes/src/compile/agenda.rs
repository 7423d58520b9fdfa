//! Works things out when they are first needed, so that the order of the file never matters.
//!
//! A task that needs another does it on the spot. But a chain of ten thousand parts may be written last to
//! first, and no stack is sure to bear that. So past a fixed depth the tasks in hand are broken off and left
//! on a list, and are then done again one by one, innermost first.

use super::compiler::Compiler;
use super::mistakes::{Checked, Mistakes, Reported};
use super::site::Site;
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

/// How deep tasks may nest on the stack, counted in levels of an expression.
const NESTING_LIMIT: usize = 128;
/// About how many levels of an expression take as much stack as one task.
const TASK_NESTING: usize = 4;

/// The tasks that have been begun and not finished.
pub struct Agenda<T> {
    /// Each is waiting for the next.
    trail: RefCell<Vec<T>>,
    /// Where each is in the trail.
    positions: RefCell<HashMap<T, usize>>,
}

/// Tasks that each need the next, as the last needs the first.
pub struct Circle<T>(Vec<T>);

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self { trail: RefCell::default(), positions: RefCell::default() }
    }
}

impl<T: Copy + Eq + Hash> Agenda<T> {
    /// Has `work` do `task`, unless the work in hand is broken off first.
    pub fn run(&self, task: T, compiler: &Compiler, work: &dyn Fn(T)) -> Result<(), Circle<T>> {
        let interrupted = &compiler.mistakes.interrupted;
        if interrupted.get() {
            return Ok(());
        }
        if let Some(&position) = self.positions.borrow().get(&task) {
            return Err(Circle(self.trail.borrow()[position..].to_vec()));
        }

        let position = self.trail.borrow().len();
        self.trail.borrow_mut().push(task);
        self.positions.borrow_mut().insert(task, position);
        if position == 0 {
            self.finish_all(compiler, work);
        } else if compiler.nesting.get() > NESTING_LIMIT {
            interrupted.set(true);
        } else {
            self.attempt(task, compiler, work);
        }
        Ok(())
    }

    fn finish_all(&self, compiler: &Compiler, work: &dyn Fn(T)) {
        let outer_nesting = compiler.nesting.replace(0);
        while let Some(task) = self.innermost() {
            self.attempt(task, compiler, work);
            compiler.mistakes.interrupted.set(false);
        }
        compiler.nesting.set(outer_nesting);
    }

    fn innermost(&self) -> Option<T> {
        self.trail.borrow().last().copied()
    }

    /// A task that is broken off stays in the trail.
    fn attempt(&self, task: T, compiler: &Compiler, work: &dyn Fn(T)) {
        compiler.nested(TASK_NESTING, || work(task));
        if !compiler.mistakes.interrupted.get() {
            self.trail.borrow_mut().pop();
            self.positions.borrow_mut().remove(&task);
        }
    }
}

impl<T> Circle<T> {
    /// Reports the circle at the site of its first task.
    pub fn report(self, site: Site, name_of: impl Fn(T) -> String) -> Reported {
        let mut names: Vec<String> = self.0.into_iter().map(name_of).collect();
        names.dedup();
        if names.len() > 12 {
            names.splice(6..names.len() - 5, ["…".to_owned()]);
        }
        let message = format!("these depend on each other in a circle: {} → {}", names.join(" → "), names[0]);
        let hint = "make one of them stand on its own. Values that wait for each other need a `state` between them, \
                    set by a rule with `every: dt`";
        site.report(message, hint)
    }
}

/// What finished tasks of one kind have found.
pub struct Answers<K, V>(RefCell<HashMap<K, Checked<V>>>);

impl<K, V> Default for Answers<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Answers<K, V> {
    /// The answer for `key`, which `find` records the first time.
    pub fn get_or_find(&self, key: K, find: impl FnOnce()) -> Checked<V> {
        if let Some(answer) = self.0.borrow().get(&key) {
            return answer.clone();
        }
        find();
        self.0.borrow().get(&key).cloned().unwrap_or(Err(Reported))
    }

    /// Keeps an answer, unless the task that found it was broken off.
    pub fn record(&self, key: K, answer: Checked<V>, mistakes: &Mistakes) {
        if !mistakes.interrupted.get() {
            self.0.borrow_mut().insert(key, answer);
        }
    }
}
