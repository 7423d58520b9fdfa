//! Something that must hold in every pose, and is judged one cell of poses at a time.

use super::cell::Cell;
use crate::Finding;
use cutaway_model::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement {
    /// It holds all through the cell.
    Holds,
    /// It fails at the middle of the cell.
    Fails,
    /// The cell is too large to tell, most of all along this variable.
    Unsure(Option<usize>),
}

/// Work that may still be done, in tests of a pair of boxes. Time would give other machines other verdicts.
pub struct Budget(pub i64);

impl Budget {
    /// Says whether any is left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.0 -= work as i64;
        self.0 > 0
    }
}

pub trait Goal: Sync {
    /// In order.
    fn variables(&self) -> &[usize];

    /// It need only hold while these solids are shown.
    fn shown(&self) -> &[usize] {
        &[]
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement;

    /// A goal that is quicker to prove, and implies this one.
    fn stronger(&self) -> Option<Box<dyn Goal + '_>> {
        None
    }

    /// After how much of a turning variable all is as it was.
    fn period(&self, _variable: usize) -> f64 {
        360.0
    }

    /// What the still checks say of it in a real pose, which alone makes an error.
    fn finding(&self, _pose: &Pose, _measure: bool) -> Option<Finding> {
        None
    }
}
