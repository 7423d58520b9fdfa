//! Makes a pair's table: halves it until straight lines between its columns are close enough, and then joins
//! again the cells that need not have been halved.

use super::columns::Columns;
use cutaway_model::{Table, TableCell};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// How far a table may be from a column that was measured, across the face of the obstacle.
const TOLERANCE: f64 = 0.015;
/// A face that is steeper than this gets no more allowance for its slope.
const STEEPEST: f64 = 12.0;
const GRAIN: f64 = 0.002;
/// For a table of two and of three coordinates: the widest cell that is measured only at its corners and
/// middles, and the narrowest that is halved.
const WIDEST: [f64; 2] = [0.4, 2.0];
const NARROWEST: [f64; 2] = [0.008, 0.18];
const COLUMN_LIMIT: usize = 150_000;
/// The steps into which a window is divided, so that neighbouring cells share their columns exactly.
const STEPS: u64 = 1 << 40;

type Spot = [u64; 2];

/// The low and the high end along each coordinate. Along one that the table lacks, both are 0.
#[derive(Clone, Copy)]
struct CellSpan([[u64; 2]; 2]);

struct Built {
    cells: Vec<TableCell>,
    /// The columns that have been measured in it, if it is one cell that fits them all.
    spots: Option<Vec<Spot>>,
}

pub struct TooIntricate;

struct Tabulator<'a> {
    columns: &'a Columns<'a>,
    /// How many coordinates there are besides the column.
    across: usize,
    measured: Mutex<HashMap<Spot, Arc<[f64]>>>,
}

/// `None` if the bodies never meet.
pub fn tabulate(columns: &Columns) -> Result<Option<Table>, TooIntricate> {
    let across = columns.coordinates.len() - 1;
    let whole = CellSpan([0, 1].map(|coordinate| [0, if coordinate < across { STEPS } else { 0 }]));
    let cells = Tabulator { columns, across, measured: Mutex::default() }.build(whole)?.cells;
    let windows = columns.coordinates.iter().map(|own| own.window).collect();
    let grain = GRAIN / columns.coordinates[across].scale;
    Ok((cells != [TableCell::Level(Vec::new())]).then_some(Table { windows, grain, cells }))
}

impl CellSpan {
    fn corner(self, corner: usize) -> Spot {
        [0, 1].map(|coordinate| self.0[coordinate][corner >> coordinate & 1])
    }

    fn middle(self) -> Spot {
        self.0.map(|[low, high]| low.midpoint(high))
    }

    fn with(mut self, coordinate: usize, ends: [u64; 2]) -> Self {
        self.0[coordinate] = ends;
        self
    }

    /// Its two sides that run along a coordinate.
    fn edges(self, coordinate: usize) -> [Self; 2] {
        self.0[1 - coordinate].map(|end| self.with(1 - coordinate, [end; 2]))
    }
}

impl Tabulator<'_> {
    fn length(&self, coordinate: usize, steps: u64) -> f64 {
        if coordinate < self.across { self.columns.length(coordinate) * steps as f64 / STEPS as f64 } else { 0.0 }
    }

    fn width(&self, patch: CellSpan, coordinate: usize) -> f64 {
        self.length(coordinate, patch.0[coordinate][1] - patch.0[coordinate][0])
    }

    fn place(&self, spot: Spot) -> [f64; 2] {
        [0, 1].map(|coordinate| self.length(coordinate, spot[coordinate]))
    }

    fn column(&self, spot: Spot) -> Arc<[f64]> {
        self.measured.lock().ok().and_then(|measured| measured.get(&spot).cloned()).unwrap_or_else(|| {
            let column = Arc::<[f64]>::from(self.columns.at(self.place(spot)));
            self.measured.lock().iter_mut().for_each(|measured| drop(measured.insert(spot, column.clone())));
            column
        })
    }

    fn corners(&self, patch: CellSpan) -> Vec<Arc<[f64]>> {
        (0..1 << self.across).map(|corner| self.column(patch.corner(corner))).collect()
    }

    /// Whether what lies between the corners of a patch is close enough to the columns at `spots`.
    fn fits(&self, patch: CellSpan, spots: &[Spot]) -> bool {
        let corners = self.corners(patch);
        if corners.iter().any(|column| column.len() != corners[0].len()) {
            return false;
        }
        let allowance = |end: usize| {
            let slope = |coordinate: usize| {
                let rise = |corner: usize| {
                    (corners[corner | 1 << coordinate][end] - corners[corner & !(1 << coordinate)][end]).abs()
                };
                (0..corners.len()).map(rise).fold(f64::MAX, f64::min) / self.width(patch, coordinate).max(1e-9)
            };
            TOLERANCE * (0..self.across).map(slope).fold(1.0, libm::hypot).min(STEEPEST)
        };
        let allowances = Vec::from_iter((0..corners[0].len()).map(allowance));
        spots.iter().all(|spot| {
            let share = |k: usize| (spot[k] - patch.0[k][0]) as f64 / (patch.0[k][1] - patch.0[k][0]).max(1) as f64;
            let (column, shares) = (self.column(*spot), [0, 1].map(share));
            let between = |end: usize| {
                (0..)
                    .zip(&corners)
                    .map(|(corner, own)| corner_weight(corner, &shares[..self.across]) * own[end])
                    .sum::<f64>()
            };
            column.len() == allowances.len()
                && (0..column.len()).all(|end| (between(end) - column[end]).abs() <= allowances[end])
        })
    }

    fn build(&self, patch: CellSpan) -> Result<Built, TooIntricate> {
        let (widths, corners) =
            ([0, 1].map(|coordinate| self.width(patch, coordinate)), [0, 1, 2, 3].map(|corner| patch.corner(corner)));
        if self.columns.are_far(self.place(patch.middle()), (widths[0] + widths[1]) / 2.0) {
            return Ok(Built { cells: vec![TableCell::Level(Vec::new())], spots: Some(corners.to_vec()) });
        }
        if self.measured.lock().is_ok_and(|measured| measured.len() > COLUMN_LIMIT) {
            return Err(TooIntricate);
        }
        let (widest, narrowest) = (usize::from(widths[1] > widths[0]), NARROWEST[self.across.max(1) - 1]);
        if widths[widest] > WIDEST[self.across.max(1) - 1] {
            return self.halve(patch, widest);
        }

        let edges = [0, 1].map(|coordinate| patch.edges(coordinate));
        let spots = Vec::from_iter(
            edges.as_flattened().iter().map(|edge| edge.middle()).chain([patch.middle()]).chain(corners),
        );
        if self.fits(patch, &spots) {
            return Ok(Built { cells: vec![self.sloping(patch)], spots: Some(spots) });
        }
        let bends = [0, 1].map(|coordinate| edges[coordinate].iter().any(|edge| !self.fits(*edge, &[edge.middle()])));
        let rises = [0, 1].map(|coordinate| edges[coordinate].iter().any(|edge| self.rises(*edge, narrowest)));
        let can_halve = [widest, 1 - widest].into_iter().filter(|coordinate| widths[*coordinate] > narrowest);
        let is_of_use = |coordinate: &usize| rises[*coordinate] || bends == [false; 2];
        match can_halve.clone().find(|coordinate| bends[*coordinate]).or(can_halve.clone().find(is_of_use)) {
            Some(coordinate) => self.halve(patch, coordinate),
            None => Ok(Built { cells: vec![self.all_blocked(&spots)], spots: None }),
        }
    }

    /// Whether some end is more than `height` higher at one end of an edge than at the other.
    fn rises(&self, edge: CellSpan, height: f64) -> bool {
        let [first, last] = [0, 3].map(|corner| self.column(edge.corner(corner)));
        first.iter().zip(last.iter()).any(|(first, last)| (first - last).abs() > height)
    }

    fn halve(&self, patch: CellSpan, coordinate: usize) -> Result<Built, TooIntricate> {
        let ([low, high], middle) = (patch.0[coordinate], patch.middle()[coordinate]);
        let half = |ends: [u64; 2]| self.build(patch.with(coordinate, ends));
        let (lower, upper) = rayon::join(|| half([low, middle]), || half([middle, high]));
        let (lower, upper) = (lower?, upper?);

        let is_level = matches!(lower.cells[..], [TableCell::Level(_)]) && lower.cells == upper.cells;
        let spots = lower.spots.zip(upper.spots).map(|(lower, upper)| {
            let mut spots = [lower, upper].concat();
            spots.sort_unstable();
            spots.dedup();
            spots
        });
        Ok(match spots {
            spots if is_level => Built { cells: lower.cells, spots },
            Some(spots) if self.fits(patch, &spots) => Built { cells: vec![self.sloping(patch)], spots: Some(spots) },
            _ => {
                let head = TableCell::Halved { coordinate: coordinate as u8, lower_cells: lower.cells.len() as u32 };
                Built { cells: [vec![head], lower.cells, upper.cells].concat(), spots: None }
            }
        })
    }

    fn sloping(&self, patch: CellSpan) -> TableCell {
        let corners = Vec::from_iter(self.corners(patch).iter().map(|column| in_grains(column)));
        if corners.iter().all(|column| *column == corners[0]) {
            return TableCell::Level(corners[0].clone());
        }
        let of_end = |end: usize| {
            let first = corners[0][end];
            [first].into_iter().chain(corners[1..].iter().map(move |column| column[end] - first))
        };
        TableCell::Sloping((0..corners[0].len()).flat_map(of_end).collect())
    }

    /// Where the columns are too unlike to go between, what is blocked in any is blocked all over.
    fn all_blocked(&self, spots: &[Spot]) -> TableCell {
        let ends = Vec::from_iter(spots.iter().flat_map(|spot| in_grains(&self.column(*spot))));
        let mut spans = Vec::from_iter(ends.chunks(2));
        spans.sort_unstable();
        let mut joined: Vec<i32> = Vec::new();
        for span in spans {
            match joined.last_mut() {
                Some(end) if *end >= span[0] => *end = span[1].max(*end),
                _ => joined.extend(span),
            }
        }
        TableCell::Level(joined)
    }
}

fn in_grains(column: &[f64]) -> Vec<i32> {
    column.iter().map(|end| (end / GRAIN).round() as i32).collect()
}

/// How much a corner of a cell counts at a place in it. Bit `k` of `corner` is its side along coordinate `k`.
fn corner_weight(corner: usize, shares: &[f64]) -> f64 {
    let along = |(coordinate, share): (usize, &f64)| if corner >> coordinate & 1 == 1 { *share } else { 1.0 - share };
    shares.iter().enumerate().map(along).product()
}
