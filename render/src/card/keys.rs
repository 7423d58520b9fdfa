//! Keyed labels, for where there is no room beside the object: a number just off it, and the words in a legend.

use super::callouts::{best_dots, gap_between};
use super::occupancy::Occupancy;
use super::{Callout, Card, Rect};
use glam::DVec2;

/// Of the ring round a number, on a card.
pub const RADIUS: f64 = 13.0;
/// From the left of a legend's entry to its text.
pub const INDENT: f64 = 2.0 * RADIUS + 8.0;
const ENTRY_GAP: DVec2 = DVec2::new(10.0, 12.0);
/// The ways that a leader may run: level, upright, and at 30° and 60° to them.
const DIRECTIONS: u32 = 12;

/// Where texts of these sizes go in a legend this wide, and its height.
pub fn legend(sizes: &[DVec2], width: f64) -> (Vec<Rect>, f64) {
    let widest = sizes.iter().map(|size| size.x).fold(0.0, f64::max) + INDENT + ENTRY_GAP.x;
    let columns = (((width + ENTRY_GAP.x) / widest) as usize).clamp(1, sizes.len().max(1));
    let (mut rects, mut top) = (Vec::new(), 0.0);
    for row in sizes.chunks(columns) {
        for (column, size) in row.iter().enumerate() {
            let left = (width + ENTRY_GAP.x) * column as f64 / columns as f64 + INDENT;
            rects.push(Rect::new(left, top, size.x, size.y));
        }
        top += row.iter().map(|size| size.y).fold(0.0, f64::max) + ENTRY_GAP.y;
    }
    (rects, top)
}

/// Adds a card's labels to `callouts`, which holds its tags.
pub fn place(card: &Card, sizes: &[DVec2], mut callouts: Vec<Callout>) -> Vec<Callout> {
    let (keyed, panel, dots) = (card.placed_labels(false), card.plan.legend, best_dots(card));
    let (rects, _) = legend(&Vec::from_iter(keyed.iter().map(|label| sizes[*label])), panel.width());
    for (label, rect) in keyed.into_iter().zip(rects) {
        let rect = rect.shifted(DVec2::new(panel.left, panel.top));
        callouts[label] = Callout { dot: dots[label], rect, ..Callout::default() };
    }
    let area = Rect { max: DVec2::new(card.figure.max.x, panel.top), ..card.figure };
    place_rings(card, &mut callouts, RADIUS, area.grown(-3.0));
    callouts
}

/// Gives each label that is no tag an `end`: the middle of a ring that covers no part, no tag and no other ring.
/// A ring goes outside `area` only if it finds no room within.
pub fn place_rings(card: &Card, callouts: &mut [Callout], radius: f64, area: Rect) {
    let (labels, pictures) = (&card.scene.figure.labels, &card.fitted.pictures);
    let occupancies = Vec::from_iter(pictures.iter().map(|picture| Occupancy::new(picture, card.origin)));
    let mut settled = card.placed_labels(true);
    for label in card.placed_labels(false) {
        let spots = pictures.iter().flat_map(|picture| picture.spots(&labels[label].subject));
        let subject =
            spots.fold(Rect::EMPTY, |bounds, spot| bounds.union(Rect::at(spot.at + card.origin).grown(spot.room)));
        let dot = callouts[label].dot;
        let room_of = |other: usize| {
            if labels[other].tag { callouts[other].rect } else { Rect::at(callouts[other].end).grown(radius) }
        };
        let is_free = |middle: DVec2| {
            let ring = Rect::at(middle).grown(1.25 * radius);
            let rim = (0..12).map(|step| direction(step) * radius).flat_map(|spoke| [0.6 * spoke, 1.3 * spoke]);
            !ring.overlaps(subject)
                && settled.iter().all(|other| !room_of(*other).overlaps(ring))
                && (!ring.overlaps(card.object)
                    || rim
                        .chain([DVec2::ZERO])
                        .all(|offset| occupancies.iter().all(|own| own.at(middle + offset).is_none())))
        };
        let cost = |end: DVec2| {
            let leaders = settled.iter().map(|other| [callouts[*other].dot, callouts[*other].end]);
            let crossings = leaders.filter(|leader| {
                gap_between([dot, end], *leader) < 0.3 * radius || gap_between([end, end], *leader) < 1.2 * radius
            });
            let struck = settled.iter().filter(|other| {
                gap_between([dot, end], [room_of(**other).center(); 2]) < room_of(**other).size().max_element() / 2.0
            });
            let strays = if area.holds(Rect::at(end).grown(radius)) { 0.0 } else { 1e5 };
            dot.distance(end) + 30.0 * radius * (crossings.count() + struck.count()) as f64 + strays
        };
        // Far enough out, every way is free.
        let ends = (0..DIRECTIONS).filter_map(|way| {
            let mut along = (5..).map(|step| dot + direction(way) * (0.5 * radius * f64::from(step)));
            along.find(|middle| is_free(*middle))
        });
        let best = ends.map(|end| (cost(end), end)).min_by(|a, b| a.0.total_cmp(&b.0));
        callouts[label].end = best.map_or(dot, |(_, end)| end);
        settled.push(label);
    }
}

fn direction(step: u32) -> DVec2 {
    cutaway_core::angle::direction(360.0 * f64::from(step) / f64::from(DIRECTIONS))
}
