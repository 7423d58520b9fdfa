//! Where one patch is in front of another, or of a segment.

use crate::patch::{Facet, Patch, depth_on};
use crate::region::{area, edges};
use crate::slabs::Slabs;
use crate::{Polyline, Region};
use glam::{DVec2, DVec3};

/// Surfaces this close are the same surface.
const TIE: f64 = 0.004;
/// Facets of two surfaces that touch cross in strips up to this wide.
const FACET_NOISE: f64 = 0.2;
const RUN: usize = 12;

/// Adds a region that covers all of `back` that `front`, moved by `shift`, hides, and no more of it.
pub fn add_hidden(front: &Patch, shift: DVec3, back: &Patch, hidden: &mut Region) {
    let reach = front.slabs.shifted(shift, &front.projection);
    if !reach.may_hide(&back.slabs) {
        return;
    }
    let across = shift.truncate();
    if !back.slabs.may_hide(&reach) {
        return hidden.add(front.outline(), across);
    }
    let lead_of_front = |plane: DVec3| move |at: DVec3| at.z + shift.z - depth_on(plane, at.truncate() + across) - TIE;
    let lead_over_back = |plane: DVec3| move |at: DVec3| depth_on(plane, at.truncate() - across) + shift.z - at.z - TIE;
    let by_front = back.plane.map(|plane| sides(front, lead_of_front(plane)));
    let by_back = front.plane.map(|plane| sides(back, lead_over_back(plane)));
    match (by_front, by_back, back.plane, front.plane) {
        (Some([false, _]), ..) | (_, Some([false, _]), ..) => {}
        (Some([_, false]), ..) | (_, Some([_, false]), ..) => hidden.add(front.outline(), across),
        (.., Some(plane), _) => hidden.add(&front.region_where(|vertex| lead_of_front(plane)(vertex.at)), across),
        (.., Some(plane)) => {
            let behind = back.region_where(|vertex| lead_over_back(plane)(vertex.at));
            hidden.0.extend(behind.and(&front.outline().shifted(across)).0);
        }
        _ => compare_facets(front, shift, back, hidden),
    }
}

/// Whether `lead` is above 0 anywhere on the patch, and whether it is clearly below anywhere.
fn sides(patch: &Patch, lead: impl Fn(DVec3) -> f64) -> [bool; 2] {
    let mut found = [false; 2];
    for vertex in patch.facets.iter().flat_map(Facet::vertices) {
        let lead = lead(vertex.at);
        found = [found[0] || lead > 0.0, found[1] || lead < -2.0 * TIE];
        if found == [true; 2] {
            break;
        }
    }
    found
}

/// Two curved patches are nearly always wholly one in front of the other, so their facets are
/// clipped against each other only as far as it takes to learn that.
fn compare_facets(front: &Patch, shift: DVec3, back: &Patch, hidden: &mut Region) {
    let measured = front.projection.measure(shift);
    let (reach, within) = (front.slabs.moved(&measured), back.slabs.shifted(-shift, &back.projection));
    let backs: Vec<(&Facet, &Slabs)> =
        back.facets.iter().zip(back.facet_slabs()).filter(|(_, slabs)| slabs.overlaps(&reach)).collect();
    // Facets that follow each other lie together, so most are passed over a run at a time.
    let runs = Vec::from_iter(backs.chunks(RUN).map(|run| (run, Slabs::round(run.iter().map(|(_, slabs)| **slabs)))));
    // The pairs in which the front patch may be ahead, and those in which it may be behind.
    let mut pairs = [Vec::new(), Vec::new()];
    for (facet, slabs) in front.facets.iter().zip(front.facet_slabs()).filter(|(_, slabs)| slabs.overlaps(&within)) {
        let slabs = slabs.moved(&measured);
        for (run, _) in runs.iter().filter(|(_, whole)| slabs.overlaps(whole)) {
            for (other, other_slabs) in run.iter().filter(|(_, other)| slabs.overlaps(other)) {
                if slabs.is_nearer(other_slabs) {
                    pairs[0].push((facet, *other));
                }
                if other_slabs.is_nearer(&slabs) {
                    pairs[1].push((facet, *other));
                }
            }
        }
    }
    let pieces = |side: usize| {
        Region(pairs[side].iter().filter_map(|(facet, other)| piece(facet, shift, other, [1.0, -1.0][side])).collect())
    };
    let fewer = usize::from(pairs[1].len() < pairs[0].len());
    let mut found = [None, None];
    let minority = found[fewer].insert(pieces(fewer));
    let mut winner = Some(1 - fewer).filter(|_| minority.is_empty());
    if winner.is_none() {
        found[1 - fewer] = Some(pieces(1 - fewer));
        let areas = found.each_ref().map(|pieces| pieces.as_ref().map_or(0.0, Region::area));
        let loser = usize::from(areas[1] < areas[0]);
        let [min, max] = found[loser].as_ref().map_or([DVec2::ZERO; 2], Region::bounds);
        winner = Some(1 - loser).filter(|_| {
            areas[loser] == 0.0
                || areas[loser] < (FACET_NOISE * min.distance(max)).min(areas[1 - loser] / 10.0).min(6.0)
        });
    }
    match (winner, &found[0]) {
        (Some(0), _) => hidden.add(front.outline(), shift.truncate()),
        (None, Some(ahead)) => hidden.0.extend(ahead.merged().0),
        _ => {}
    }
}

/// Where `facet`, moved by `shift`, is in front of `other` (`sign` 1) or behind it (-1).
fn piece(facet: &Facet, shift: DVec3, other: &Facet, sign: f64) -> Option<Polyline> {
    let plane = facet.plane().and(other.plane())?;
    let mut polygon = ([DVec3::ZERO; 12], facet.vertices().len());
    facet.vertices().iter().zip(&mut polygon.0).for_each(|(vertex, point)| *point = vertex.at + shift);
    clip(&mut polygon, |point| sign * (point.z - depth_on(plane, point.truncate())) - TIE)?;
    let corners = other.vertices();
    for (index, corner) in corners.iter().enumerate() {
        let (from, to) = (corner.at.truncate(), corners[(index + 1) % corners.len()].at.truncate());
        if from.distance_squared(to) > 1e-10 {
            clip(&mut polygon, |point| (to - from).perp_dot(point.truncate() - from))?;
        }
    }
    Some(polygon.0[..polygon.1].iter().map(|point| point.truncate()).collect())
        .filter(|piece: &Polyline| area(piece) > 1e-6)
}

/// Keeps the part of a convex polygon where `level` is 0 or more; `None` if there is none.
fn clip((points, count): &mut ([DVec3; 12], usize), level: impl Fn(DVec3) -> f64) -> Option<()> {
    let (before, mut kept) = (*points, 0);
    let mut previous = (before[*count - 1], level(before[*count - 1]));
    for &point in &before[..*count] {
        let value = level(point);
        if (value >= 0.0) != (previous.1 >= 0.0) && kept < points.len() {
            points[kept] = previous.0.lerp(point, previous.1 / (previous.1 - value));
            kept += 1;
        }
        if value >= 0.0 && kept < points.len() {
            points[kept] = point;
            kept += 1;
        }
        previous = (point, value);
    }
    *count = kept;
    (kept > 2).then_some(())
}

/// Adds the spans of the segment that `patch` is more than `bias` in front of, as shares of its length.
pub fn add_hidden_spans(patch: &Patch, [from, to]: [DVec3; 2], bias: f64, spans: &mut Vec<[f64; 2]>) {
    let reach = Slabs::of([from, to], &patch.projection).grown(0.05);
    if !patch.slabs.may_hide(&reach) {
        return;
    }
    let (start, end) = (from.truncate(), to.truncate());
    let narrow = |[low, high]: [f64; 2], [first, last]: [f64; 2]| match (first >= 0.0, last >= 0.0) {
        (true, true) => Some([low, high]),
        (true, false) => Some([low, high.min(first / (first - last))]),
        (false, true) => Some([low.max(first / (first - last)), high]),
        (false, false) => None,
    };
    let behind = |plane: DVec3| [from, to].map(|point| depth_on(plane, point.truncate()) - point.z - bias);
    let is_span = |[low, high]: &[f64; 2]| low < high;
    if let Some(plane) = patch.plane {
        return spans.extend(
            patch
                .outline()
                .spans(start, end)
                .into_iter()
                .filter_map(|span| narrow(span, behind(plane)))
                .filter(is_span),
        );
    }
    for (facet, _) in patch.facets.iter().zip(patch.facet_slabs()).filter(|(_, slabs)| slabs.may_hide(&reach)) {
        let corners: Polyline = facet.vertices().iter().map(|vertex| vertex.at.truncate()).collect();
        let inside = edges(&corners).try_fold([0.0, 1.0], |span, [a, b]| {
            narrow(span, [start, end].map(|point| (b - a).perp_dot(point - a) + 1e-9))
        });
        spans.extend(inside.zip(facet.plane()).and_then(|(span, plane)| narrow(span, behind(plane))).filter(is_span));
    }
}

/// Adds what is left of a segment outside the `hidden` spans to `kept`.
pub fn keep_outside([from, to]: [DVec2; 2], mut hidden: Vec<[f64; 2]>, kept: &mut Vec<[DVec2; 2]>) {
    hidden.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let mut start = 0.0;
    for [low, high] in hidden.into_iter().chain([[1.0, 1.0]]) {
        if low > start + 1e-6 {
            kept.push([
                if start == 0.0 { from } else { from.lerp(to, start) },
                if low == 1.0 { to } else { from.lerp(to, low) },
            ]);
        }
        start = f64::max(start, high);
    }
}
