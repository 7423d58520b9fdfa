//! Where long work has got to, for whoever wants to show it or to end it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

#[derive(Default)]
pub struct Progress {
    stage: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
    is_abandoned: AtomicBool,
}

impl Progress {
    /// Starts a stage of this many pieces; 0 if that is not known.
    pub fn begin(&self, stage: &'static str, pieces: usize) {
        self.done.store(0, Ordering::Relaxed);
        if let Ok(mut current) = self.stage.lock() {
            *current = (stage, pieces);
        }
    }

    pub fn reach(&self, stage: &'static str, done: usize, pieces: usize) {
        self.begin(stage, pieces);
        self.done.store(done, Ordering::Relaxed);
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Ordering::Relaxed);
    }

    /// While this is set, an audit ends as soon as it can, and fails.
    pub fn set_abandoned(&self, is_abandoned: bool) {
        self.is_abandoned.store(is_abandoned, Ordering::Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::Relaxed)
    }

    /// The stage, how many of its pieces are done, and how many it has.
    pub fn now(&self) -> (&'static str, usize, usize) {
        let (stage, pieces) = self.stage.lock().map_or(("", 0), |stage| *stage);
        (stage, self.done.load(Ordering::Relaxed), pieces)
    }
}
