//! What is dear to make of a figure, kept from one edit of it to the next.

use cutaway_core::{Bounds, Mesh};
use cutaway_kit::FailedBoolean;
use cutaway_kit::proximity::Core;
use cutaway_kit::shelf::Shelf;
use cutaway_model::Table;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A pair's table, and for each coordinate its scale and its step of the chain; `None` if the bodies never meet.
pub(crate) type Tabulated = Option<(Table, Vec<(f64, usize)>)>;

/// By default it keeps nothing. A result is the same with it as without.
#[derive(Default)]
pub struct Stock {
    pub(crate) meshes: Shelf<Result<Mesh, FailedBoolean>>,
    pub(crate) tables: Shelf<Tabulated>,
    /// The audit's cores, each with a box round its solid.
    pub cores: Shelf<Result<(Arc<Core>, Bounds), FailedBoolean>>,
    /// How far each attempt at a proof came, in the audit's own type.
    pub proofs: Shelf<Arc<dyn Any + Send + Sync>>,
}

impl Stock {
    pub fn keeping() -> Self {
        Self { meshes: Shelf::keeping(), tables: Shelf::keeping(), cores: Shelf::keeping(), proofs: Shelf::keeping() }
    }

    pub fn is_keeping(&self) -> bool {
        self.meshes.is_keeping()
    }

    pub(crate) fn age(&self) {
        self.meshes.age();
        self.tables.age();
        self.cores.age();
        self.proofs.age();
    }
}

impl fmt::Debug for Stock {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Stock").finish_non_exhaustive()
    }
}
