//! Frames that are painted and wait to be drawn. A card belongs to one thread, which paints ahead while the others
//! rasterise, since a tour has stretches that are dear to paint and others that are cheap.

use crate::frames::TourFrame;
use cutaway_model::Fault;
use std::collections::VecDeque;
use std::sync::OnceLock;

const MOST_WAITING: usize = 72;

pub struct Backlog<Frames> {
    unpainted: Frames,
    waiting: VecDeque<TourFrame>,
}

impl<Frames: Iterator<Item = Result<TourFrame, Fault>>> Backlog<Frames> {
    pub fn new(unpainted: Frames) -> Self {
        Self { unpainted, waiting: VecDeque::new() }
    }

    /// The next frames, up to `count`.
    pub fn take(&mut self, count: usize) -> Result<Vec<TourFrame>, String> {
        self.paint_while(|waiting| waiting < count)?;
        Ok(self.waiting.drain(..count.min(self.waiting.len())).collect())
    }

    /// Has the pool do `work`.
    pub fn painting_during<T: Send + Sync>(
        &mut self,
        work: impl FnOnce() -> Option<T> + Send,
    ) -> Result<Option<T>, String> {
        let done = OnceLock::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| _ = done.set(work()));
            self.paint_while(|waiting| waiting < MOST_WAITING && done.get().is_none())
        })?;
        Ok(done.into_inner().flatten())
    }

    fn paint_while(&mut self, is_wanted: impl Fn(usize) -> bool) -> Result<(), String> {
        while let Some(frame) = is_wanted(self.waiting.len()).then(|| self.unpainted.next()).flatten() {
            self.waiting.push_back(frame.map_err(|fault| fault.message)?);
        }
        Ok(())
    }
}
