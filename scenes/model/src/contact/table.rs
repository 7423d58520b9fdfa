//! Where two bodies are clear of each other, for every value of the joints between them.
//!
//! The last coordinate is the *column*. The others are halved into cells, and each cell holds the ends of the
//! column's blocked intervals at its corners.

use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// The most coordinates that a table has.
pub const MOST_COORDINATES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub windows: Vec<Window>,
    /// The step of the column in which ends are counted, from the low end of its window.
    pub grain: f64,
    pub cells: Vec<TableCell>,
}

/// The values of one coordinate that a table covers. Outside them the bodies are clear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub low: f64,
    pub high: f64,
    /// It is a whole turn, after which all is as it was.
    pub wraps: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TableCell {
    /// Its lower half comes next, and its upper half after this many cells of the lower.
    Halved { coordinate: u8, lower_cells: u32 },
    /// The same ends all over it.
    Level(Vec<i32>),
    /// For each end: where it is at the first corner, then how far from that at each other corner.
    Sloping(Vec<i32>),
}

impl Window {
    /// How far into the window a value is, as a share of it.
    fn share(&self, value: f64) -> Option<f64> {
        let share = (value - self.low) / (self.high - self.low);
        if self.wraps { Some(share - libm::floor(share)) } else { (0.0..=1.0).contains(&share).then_some(share) }
    }
}

/// A cell that is not halved, and where it is. The next question to a table is mostly about the same one.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    cell: usize,
    /// Along each coordinate but the column: how many such cells the window would hold, and which of them it is.
    counts: [f64; 2],
    places: [f64; 2],
}

impl Table {
    /// It looks first in the `last` leaf, which it keeps up to date.
    pub(crate) fn is_clear(&self, coordinates: &[f64], last: &Cell<Option<Leaf>>) -> bool {
        let mut shares = [0.0; MOST_COORDINATES];
        for ((share, window), value) in shares.iter_mut().zip(&self.windows).zip(coordinates) {
            let Some(within) = window.share(*value) else { return true };
            *share = within;
        }
        let across = self.windows.len() - 1;
        let height =
            std::mem::take(&mut shares[across]) * (self.windows[across].high - self.windows[across].low) / self.grain;

        // Counts are powers of two, so this is exact.
        let within = |leaf: &Leaf| [0, 1].map(|k| shares[k] * leaf.counts[k] - leaf.places[k]);
        let holds = |leaf: &Leaf| within(leaf).iter().all(|share| (0.0..1.0).contains(share));
        let leaf = last.get().filter(holds).unwrap_or_else(|| self.leaf_at([shares[0], shares[1]]));
        last.set(Some(leaf));
        let ends_passed = match &self.cells[leaf.cell] {
            TableCell::Halved { .. } => 0,
            TableCell::Level(ends) => ends.partition_point(|end| f64::from(*end) <= height),
            TableCell::Sloping(ends) => {
                let [along, up] = within(&leaf);
                let weights = [1.0, along * (1.0 - up), (1.0 - along) * up, along * up];
                let is_passed = |end: &&[i32]| {
                    end.iter().zip(weights).fold(0.0, |sum, (rise, weight)| sum + f64::from(*rise) * weight) <= height
                };
                ends.chunks_exact(1 << across).take_while(is_passed).count()
            }
        };
        ends_passed.is_multiple_of(2)
    }

    fn leaf_at(&self, shares: [f64; 2]) -> Leaf {
        let mut leaf = Leaf { cell: 0, counts: [1.0; 2], places: [0.0; 2] };
        while let TableCell::Halved { coordinate, lower_cells } = self.cells[leaf.cell] {
            let k = usize::from(coordinate > 0);
            leaf.counts[k] *= 2.0;
            let is_upper = shares[k] * leaf.counts[k] >= 2.0 * leaf.places[k] + 1.0;
            leaf.places[k] = 2.0 * leaf.places[k] + f64::from(u8::from(is_upper));
            leaf.cell += 1 + if is_upper { lower_cells as usize } else { 0 };
        }
        leaf
    }
}
