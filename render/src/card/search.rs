//! Searches for the best places of a few labels, by what is against each place and each pair of them.

use super::callouts::{LabelJob, PrintedAreas, dots, gap_between, travel};
use super::occupancy::Occupancy;
use super::{Callout, Card, Rect};
use cutaway_model::Side;
use cutaway_paint::leader;
use glam::DVec2;

/// The least distance from one label to the next in a column, where there is room.
const PITCH: f64 = 80.0;
const ROUNDS: usize = 12;

/// Adds the labels in `columns` to `placed`, which holds the tags.
pub fn place(card: &Card, job: &LabelJob, columns: &[usize], mut placed: Vec<Callout>) -> Vec<Callout> {
    let labels = &card.scene.figure.labels;
    let (occupancy, print) = (Occupancy::new(&card.fitted.pictures[0], card.origin), PrintedAreas::new(card));
    let choices = Vec::from_iter(columns.iter().map(|label| choices(card, job, *label, &occupancy, &print)));
    let mut best = (f64::MAX, placed.clone());
    // Each label in turn takes its best place given the others; each start gives another order.
    for first in 0..columns.len().min(ROUNDS) {
        let mut settled: Vec<bool> = labels.iter().map(|label| label.tag).collect();
        let mut own = vec![0.0; labels.len()];
        // It is given up once it comes to `most`.
        let friction = |label: usize, callout: &Callout, placed: &[Callout], settled: &[bool], most: f64| {
            let mut others = (0..labels.len()).filter(|other| *other != label && settled[*other]);
            others
                .try_fold(0.0, |sum, other| {
                    Some(sum + friction(callout, &placed[other], labels[other].tag, job.style.spacing))
                        .filter(|sum| *sum <= most)
                })
                .unwrap_or(f64::INFINITY)
        };
        for turn in (0..3 * columns.len()).map(|turn| (first + turn) % columns.len()) {
            let (label, mut least) = (columns[turn], f64::MAX);
            for (cost, callout) in &choices[turn] {
                if *cost >= least {
                    break;
                }
                let total = cost + friction(label, callout, &placed, &settled, least - cost);
                if total < least {
                    (least, own[label], placed[label]) = (total, *cost, *callout);
                }
            }
            settled[label] = true;
        }
        let total = columns
            .iter()
            .map(|label| own[*label] + friction(*label, &placed[*label], &placed, &settled, f64::MAX) / 2.0)
            .sum();
        if total < best.0 {
            best = (total, placed.clone());
        }
    }
    best.1
}

/// The places that a label could take, the best first.
fn choices(
    card: &Card,
    job: &LabelJob,
    index: usize,
    occupancy: &Occupancy,
    print: &PrintedAreas,
) -> Vec<(f64, Callout)> {
    let (label, size, spacing) = (&card.scene.figure.labels[index], job.sizes[index], job.style.spacing);
    let (area, [top, bottom]) = (job.area, job.rows());
    let mut choices = Vec::new();
    let ground = occupancy
        .picture
        .layers
        .iter()
        .max_by(|a, b| a.whole_outline().area().total_cmp(&b.whole_outline().area()))
        .map(|layer| layer.key);
    for (dot, unease) in job.dots.map_or_else(|| dots(card, label, print), |dots| vec![(dots[index], 0.0)]) {
        let own = occupancy.at(dot);
        for side in [Side::Left, Side::Right] {
            let travel = travel(card, index, side);
            let rows = (top as i32..(bottom - size.y) as i32)
                .step_by((16.0 * spacing) as usize)
                .map(|row| f64::from(row) + 0.5);
            for y in rows.filter(|y| (y - dot.y).abs() > 28.0 * spacing).chain([dot.y]) {
                let callout @ Callout { end, rect, .. } = job.near_callout(card, index, dot, (side, travel), y);
                let corners = leader(dot, end);
                let print = print.near(corners);
                let crossed = Occupancy::along(corners).map(|point| match occupancy.at(point) {
                    None => 0.0,
                    _ if print.is_at(point) => 6.0,
                    key if key == own || key == ground => 0.35,
                    _ => 1.5,
                });
                let length = dot.distance(corners[1]) + corners[1].distance(end);
                let faults = [
                    (label.side.is_some_and(|wanted| wanted != side), 900.0),
                    (card.kept_side(index).is_some_and(|kept| kept != side), 3e4),
                    (y != dot.y, 130.0),
                    (corners[1].distance(end) < 24.0, 600.0),
                    (!area.holds(rect), 1e5),
                ];
                let overhang = (card.object.min.x - rect.min.x).max(rect.max.x - card.object.max.x).max(0.0);
                let cost = unease
                    + if card.plan.framing.is_snug { 3.0 * overhang } else { 0.0 }
                    + 0.3 * length
                    + crossed.sum::<f64>() * Occupancy::CELL
                    + faults.iter().filter(|(found, _)| *found).map(|(_, cost)| cost).sum::<f64>();
                choices.push((cost, callout));
            }
        }
    }
    choices.sort_by(|a, b| a.0.total_cmp(&b.0));
    choices
}

/// What is against two callouts standing together.
fn friction(callout: &Callout, other: &Callout, other_is_tag: bool, spacing: f64) -> f64 {
    let (own, others) = (callout.corners(false), other.corners(other_is_tag));
    let legs = |corners: [DVec2; 3]| [[corners[0], corners[1]], [corners[1], corners[2]]];
    let gap =
        legs(own).iter().flat_map(|leg| legs(others).map(|other| gap_between(*leg, other))).fold(f64::MAX, f64::min);
    let crowding = if callout.align == other.align && !other_is_tag {
        (PITCH - (callout.end.y - other.end.y).abs() / spacing).max(0.0)
    } else {
        0.0
    };
    let strikes = |corners: [DVec2; 3], text: Rect| {
        let text = text.grown(6.0);
        let diagonals = [[text.min, text.max], [text.min.with_y(text.max.y), text.max.with_y(text.min.y)]];
        legs(corners).iter().any(|leg| {
            Rect::at(leg[0]).union(Rect::at(leg[1])).overlaps(text)
                && diagonals.iter().any(|diagonal| gap_between(*leg, *diagonal) == 0.0)
        })
    };
    let strikes_text = strikes(own, other.rect) || strikes(others, callout.rect);
    let faults = [
        (callout.rect.grown(4.0).overlaps(other.rect), 1e5),
        (gap == 0.0, 5e3),
        (strikes_text, 5e3),
        (crowding > 0.0, 300.0),
    ];
    // A little against every neighbour keeps the two columns in balance.
    let company = if callout.align == other.align && !other_is_tag { 25.0 } else { 0.0 };
    company
        + 10.0 * crowding
        + 25.0 * (20.0 - gap).max(0.0)
        + faults.iter().filter(|(found, _)| *found).map(|(_, cost)| cost).sum::<f64>()
}
