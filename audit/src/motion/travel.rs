//! How far each joint was seen to go, and the poses worth looking at for that.

use super::gauge::Gauge;
use super::trace::Trace;
use cutaway_scenes::Script;

/// Runs that put a joint at five places, from the least value that it was seen at to the greatest.
#[derive(Clone)]
pub struct Travel {
    pub joint: usize,
    pub stops: Vec<(f64, Script)>,
}

/// A joint counts as at an end within this share of its travel.
const NEAR_END: f64 = 0.01;

/// Each moving joint's travel, and a few places in the traces that between them reach every end and show every part.
pub fn travels<'t>(gauge: &Gauge, traces: &'t [Trace]) -> (Vec<Travel>, Vec<(&'t Trace, f64)>) {
    let joints = &gauge.figure.rig.joints;
    let rows: Vec<(&Trace, f64, &Vec<f64>)> = traces
        .iter()
        .flat_map(|trace| trace.places.iter().zip(&trace.rows).map(move |(place, row)| (trace, *place, row)))
        .collect();
    let script = |row: usize| rows[row].0.script_at(gauge.figure, rows[row].1);
    let (mut travels, mut wanted) = (Vec::new(), Vec::new());
    let mut spans = vec![[f64::MAX, f64::MIN]; rows.first().map_or(0, |(.., row)| row.len())];
    for (.., row) in &rows {
        for ([low, high], value) in spans.iter_mut().zip(*row) {
            (*low, *high) = (if value < low { *value } else { *low }, if value > high { *value } else { *high });
        }
    }
    for (variable, [mut low, mut high]) in spans.into_iter().enumerate() {
        if high - low < 1e-6 {
            continue;
        }
        let Some(joint) = joints.get(variable) else {
            wanted.push((variable, 1.0, 0.5));
            continue;
        };
        if joint.pivot().is_some() && high - low > 360.0 {
            // What goes round and round has no ends, so most of its first circle stands for it.
            low = rows[0].2[variable].min(high - 288.0);
            high = low + 288.0;
        }
        let stops = nearest_rows(rows.iter().map(|(.., row)| row[variable]), [low, high]);
        wanted.extend([stops[0], stops[4]].map(|row| (variable, rows[row].2[variable], (high - low) * NEAR_END)));
        travels.push(Travel { joint: variable, stops: stops.map(|row| (rows[row].2[variable], script(row))).to_vec() });
    }
    let serves =
        |row: usize, (variable, aim, within): &(usize, f64, f64)| (rows[row].2[*variable] - aim).abs() <= *within;
    wanted.retain(|want| !serves(0, want));
    let mut extremes = Vec::new();
    while let Some(first) = wanted.first() {
        let candidates: Vec<usize> = (0..rows.len()).filter(|row| serves(*row, first)).collect();
        let spread = candidates.iter().copied().step_by(candidates.len().div_ceil(400).max(1));
        let Some(best) = spread.rev().max_by_key(|row| wanted.iter().filter(|want| serves(*row, want)).count()) else {
            break;
        };
        wanted.retain(|want| !serves(best, want));
        extremes.push((rows[best].0, rows[best].1));
    }
    (travels, extremes)
}

/// For each of five places from `low` to `high`, the first of the values that are about as near to it as any.
fn nearest_rows(values: impl Iterator<Item = f64>, [low, high]: [f64; 2]) -> [usize; 5] {
    let aims = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| low + (high - low) * share);
    let (mut nearest, mut last) = ([(u64::MAX, 0); 5], f64::NAN);
    for (row, value) in values.enumerate().filter(|(_, value)| *value != std::mem::replace(&mut last, *value)) {
        for (best, aim) in nearest.iter_mut().zip(aims).filter(|(best, _)| best.0 > 0) {
            *best = (((value - aim).abs() / (high - low) / NEAR_END * 2.0) as u64, row).min(*best);
        }
        if nearest.iter().all(|(miss, _)| *miss == 0) {
            break;
        }
    }
    nearest.map(|(_, row)| row)
}
