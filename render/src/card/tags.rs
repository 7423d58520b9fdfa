//! Places tags: each straight above its part, on the shortest stem that clears all else.

use super::callouts::are_apart;
use super::occupancy::Occupancy;
use super::{Callout, Card, Rect};
use cutaway_model::Pose;
use cutaway_paint::Picture;
use glam::DVec2;

const SHORTEST_STEM: f64 = 26.0;
/// A tag that has moved rises by this much at a time, to clear what it has come over.
const RISE: f64 = 6.0;

/// A callout for each label, of which only the tags' are filled in. Their texts take `sizes`, and
/// stay within `area` where they can.
pub fn place_tags(card: &Card, sizes: &[DVec2], area: Rect) -> Vec<Callout> {
    let near = place_with_stems(card, sizes, area, SHORTEST_STEM);
    // Large tags may roof over a stem that is yet to come, unless all its way up is kept clear.
    if are_apart(&near) { near } else { place_with_stems(card, sizes, area, area.size().y) }
}

/// Each keeps `stem_room` clear above the dots whose tags come after it.
fn place_with_stems(card: &Card, sizes: &[DVec2], area: Rect, stem_room: f64) -> Vec<Callout> {
    let (labels, pictures) = (&card.scene.figure.labels, &card.fitted.pictures);
    let occupancies: Vec<Occupancy> = pictures.iter().map(|picture| Occupancy::new(picture, card.origin)).collect();
    // One that has no place in this view takes no room.
    let nowhere = card.object.center();
    let mut placed = vec![Callout { dot: nowhere, end: nowhere, rect: Rect::at(nowhere), align: 0.0 }; labels.len()];
    let mut tags = card.placed_labels(true);
    for &tag in &tags {
        let spots = pictures
            .iter()
            .map(|picture| picture.spots(&labels[tag].subject))
            .find(|spots| !spots.is_empty())
            .unwrap_or_default();
        let middle = spots.iter().map(|spot| spot.at.x).sum::<f64>() / spots.len().max(1) as f64;
        let unease = |spot: &&cutaway_paint::Spot| {
            spot.at.y + 3.0 * (spot.at.x - middle).abs() + 100.0 * (2.0 - spot.room).max(0.0)
        };
        placed[tag].dot = spots
            .iter()
            .min_by(|a, b| unease(a).total_cmp(&unease(b)))
            .map_or(card.object.center(), |spot| (spot.at + card.origin).floor() + 0.5);
        placed[tag].dot = card.landing(&labels[tag], &card.fitted.poses[0]).unwrap_or(placed[tag].dot);
    }
    // The lowest first, since a higher one can always rise further.
    tags.sort_by(|a, b| placed[*b].dot.y.total_cmp(&placed[*a].dot.y));
    for (turn, &tag) in tags.iter().enumerate() {
        let (dot, size) = (placed[tag].dot, sizes[tag]);
        let is_clear = |callout: &Callout| {
            let (rect, stem) = (callout.rect.grown(5.0), Rect { min: callout.end, max: callout.dot });
            let crowds = |other: &Callout| {
                rect.overlaps(other.rect)
                    || other.rect.grown(2.0).overlaps(stem)
                    || rect.overlaps(Rect { min: other.end, max: other.dot })
            };
            // The stems still to come go straight up from their dots.
            let blocks = |other: &Callout| {
                rect.overlaps(Rect { min: DVec2::new(other.dot.x, other.dot.y - stem_room), max: other.dot })
            };
            let steps = (rect.size() / Occupancy::CELL).ceil();
            let mut grid = (0..=steps.x as usize).flat_map(|x| {
                (0..=steps.y as usize).map(move |y| rect.min + rect.size() * DVec2::new(x as f64, y as f64) / steps)
            });
            area.holds(callout.rect)
                && !tags[..turn].iter().any(|other| crowds(&placed[*other]))
                && !tags[turn + 1..].iter().any(|other| blocks(&placed[*other]))
                && grid.all(|point| occupancies.iter().all(|occupancy| occupancy.at(point).is_none()))
        };
        let at = |stem: f64, align: f64| {
            let (end, overhang) = (dot - DVec2::Y * stem, (size.x / 2.0).min(size.y / 3.0) * (2.0 * align - 1.0));
            Callout {
                dot,
                end,
                rect: Rect::new(end.x - size.x * align + overhang, end.y - size.y - 4.0, size.x, size.y),
                align,
            }
        };
        // Like tags look alike if each tries the way that the last one went before any other.
        let usual = tags[..turn].last().map_or(0.5, |last| placed[*last].align);
        let stems = (0..((dot.y - area.min.y) / 4.0) as usize).map(|step| SHORTEST_STEM + 4.0 * step as f64);
        let mut options = stems.flat_map(|stem| {
            [at(stem, usual), at(stem + 4.0, usual), at(stem + 8.0, usual), at(stem, 0.5), at(stem, 0.0), at(stem, 1.0)]
        });
        placed[tag] = options.find(is_clear).unwrap_or(at(SHORTEST_STEM, 0.5));
    }
    placed
}

/// The card's callouts, with each tag moved as far as its part has. One that finds no room there stays where it was laid.
pub fn followed(card: &Card, pose: &Pose, picture: &Picture) -> Vec<Callout> {
    let (labels, tags, mut callouts) = (&card.scene.figure.labels, card.placed_labels(true), card.callouts.clone());
    let mut moved = Vec::new();
    for tag in tags {
        let [before, now] = [&card.fitted.poses[0], pose].map(|pose| card.project(labels[tag].subject.bearing(pose)));
        let (home, shift) = (card.callouts[tag], (now - before).round());
        let rises = (0..).map(|step| shift - DVec2::Y * RISE * f64::from(step));
        let mut shifts = rises.take_while(|own| shift != DVec2::ZERO && card.figure.holds(home.rect.shifted(*own)));
        if let Some(own) = shifts.find(|own| !card.covers(picture, home.rect.shifted(*own))) {
            callouts[tag] =
                Callout { dot: home.dot + shift, end: home.end + own, rect: home.rect.shifted(own), ..home };
            moved.push(tag);
        }
    }
    let meets_another = |callouts: &[Callout], tag: usize| {
        callouts.iter().enumerate().any(|(other, callout)| other != tag && callout.rect.overlaps(callouts[tag].rect))
    };
    while let Some(place) = moved.iter().position(|tag| meets_another(&callouts, *tag)) {
        let tag = moved.remove(place);
        callouts[tag] = card.callouts[tag];
    }
    callouts
}
