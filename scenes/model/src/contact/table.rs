//! Where two bodies are clear of each other, for every value of the joints between them.
//!
//! The last coordinate is the *column*. The others are halved into cells, and each cell holds the ends of the
//! column's blocked intervals at its corners.

use serde::{Deserialize, Serialize};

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

impl Table {
    pub fn is_clear(&self, coordinates: &[f64]) -> bool {
        let mut shares = [0.0; MOST_COORDINATES];
        for ((share, window), value) in shares.iter_mut().zip(&self.windows).zip(coordinates) {
            let Some(within) = window.share(*value) else { return true };
            *share = within;
        }
        let across = self.windows.len() - 1;
        let height = shares[across] * (self.windows[across].high - self.windows[across].low) / self.grain;

        let mut index = 0;
        let ends_passed = loop {
            match &self.cells[index] {
                TableCell::Halved { coordinate, lower_cells } => {
                    let share = &mut shares[usize::from(*coordinate)];
                    let is_upper = *share >= 0.5;
                    *share = *share * 2.0 - f64::from(u8::from(is_upper));
                    index += 1 + if is_upper { *lower_cells as usize } else { 0 };
                }
                TableCell::Level(ends) => break ends.partition_point(|end| f64::from(*end) <= height),
                TableCell::Sloping(ends) => {
                    let [along, up] = [shares[0], if across > 1 { shares[1] } else { 0.0 }];
                    let weights = [1.0, along * (1.0 - up), (1.0 - along) * up, along * up];
                    let is_passed = |end: &&[i32]| {
                        end.iter().zip(weights).fold(0.0, |sum, (rise, weight)| sum + f64::from(*rise) * weight)
                            <= height
                    };
                    break ends.chunks_exact(1 << across).take_while(is_passed).count();
                }
            }
        };
        ends_passed.is_multiple_of(2)
    }
}
