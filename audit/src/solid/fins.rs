//! What making a solid smaller loses altogether: thin walls, knife edges and sharp tips. They are put
//! back as *fins*, sheets without thickness that lie half-way between their two sides.

use super::tolerance::{CORE, RECESSION};
use cutaway_core::Bounds;
use cutaway_kit::proximity::Core;
use cutaway_kit::proximity::triangle::{self, Triangle, closest_to};
use glam::DVec3;
use std::collections::HashSet;

/// Whatever is thicker than this is in the core.
const THIN: f64 = 0.075;
/// Two faces are the sides of something thin if the product of their normals is below this. A blunter
/// edge loses little.
const OPPOSED: f64 = -0.3;
/// Fins that are alike to within this are one, as those round the tip of a cone are.
const GRAIN: f64 = 0.02;

/// The fins of the solid `whole`, which has this `core`.
pub fn fins(whole: &Core, core: &Core) -> Vec<Triangle> {
    if core.nodes.is_empty() {
        return Vec::new();
    }
    let is_lost = |point: DVec3| core.nearest_triangle(point, RECESSION).is_none();
    // A tip must sink in as far as a face before it clashes.
    let drawn_back = |point: DVec3| {
        let nearest = [0.25, 4.0, f64::MAX].into_iter().find_map(|limit| core.nearest_triangle(point, limit));
        point.move_towards(nearest.map_or(point, |triangle| closest_to(&triangle, point)), CORE.inset)
    };
    let (mut fins, mut seen) = (Vec::new(), HashSet::new());
    for sheet in thin_sheets(whole) {
        let middle = sheet.iter().sum::<DVec3>() / sheet.len() as f64;
        if !is_lost(middle) && !sheet.iter().copied().any(is_lost) {
            continue;
        }
        let sheet = Vec::from_iter(sheet.into_iter().map(drawn_back));
        for pair in sheet[1..].windows(2) {
            let fin = [sheet[0], pair[0], pair[1]];
            let mut key = fin.map(|point| (point / GRAIN).round().to_array().map(|coordinate| coordinate as i64));
            key.sort_unstable();
            fins.extend(seen.insert(key).then_some(fin));
        }
    }
    fins
}

/// A convex polygon wherever two triangles stand back to back.
fn thin_sheets(whole: &Core) -> Vec<Vec<DVec3>> {
    let normals = Vec::from_iter(whole.triangles.iter().map(|triangle| triangle::normal(triangle).normalize_or_zero()));
    // For each node, a box round its triangles' normals. Children come after their parent.
    let mut facing = vec![Bounds::EMPTY; whole.nodes.len()];
    for (index, node) in whole.nodes.iter().enumerate().rev() {
        facing[index] = match node.count {
            0 => facing[index + 1].union(facing[node.index as usize]),
            count => Bounds::of(normals[node.index as usize..][..count as usize].iter().copied()),
        };
    }

    let (mut sheets, mut pending) = (Vec::new(), Vec::new());
    for (own, (triangle, normal)) in whole.triangles.iter().zip(&normals).enumerate() {
        let near = Bounds::of(*triangle).grown(THIN);
        pending.push(0);
        while let Some(index) = pending.pop() {
            let node = whole.nodes[index];
            let most_opposed = facing[index].center().dot(*normal) - facing[index].size().dot(normal.abs()) / 2.0;
            if most_opposed > OPPOSED || !near.meets(Bounds::around(node.center, node.half)) {
                continue;
            }
            if node.count == 0 {
                pending.extend([index + 1, node.index as usize]);
            }
            let others = (node.index as usize..).take(node.count as usize);
            let opposed = others.filter(|other| *other > own && normals[*other].dot(*normal) <= OPPOSED);
            sheets.extend(opposed.filter_map(|other| sheet_between(triangle, &whole.triangles[other], normals[other])));
        }
    }
    sheets
}

/// The part of `front` that lies just within the face `back`, taken half-way to that.
fn sheet_between(front: &Triangle, back: &Triangle, normal: DVec3) -> Option<Vec<DVec3>> {
    let depth = |point: DVec3| (back[0] - point).dot(normal);
    let mut sheet = clipped(&clipped(front, |point| THIN - depth(point)), depth);
    for corner in 0..3 {
        let inwards = normal.cross(back[(corner + 1) % 3] - back[corner]);
        sheet = clipped(&sheet, |point| (point - back[corner]).dot(inwards));
    }
    (sheet.len() > 2).then(|| sheet.into_iter().map(|point| point + normal * depth(point) / 2.0).collect())
}

/// The part of a convex polygon where `height`, which is linear, is not below 0.
fn clipped(polygon: &[DVec3], height: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(*from), height(*to));
        kept.extend((start >= 0.0).then_some(*from));
        kept.extend((start * end < 0.0).then(|| from.lerp(*to, start / (start - end))));
    }
    kept
}
