//! What making a solid smaller loses altogether: thin walls, knife edges and sharp tips. They are put
//! back as *fins*, sheets without thickness that lie half-way between their two sides.

use super::tolerance::{CORE, RECESSION};
use cutaway_core::{Bounds, Mesh};
use cutaway_kit::proximity::Core;
use cutaway_kit::proximity::triangle::{self, Triangle, closest_to};
use glam::DVec3;
use std::cell::OnceCell;
use std::collections::HashSet;

/// Whatever is thicker than this is in the core.
const THIN: f64 = 0.075;
/// Two faces are the sides of something thin if the product of their normals is below this. A blunter
/// edge loses little.
const OPPOSED: f64 = -0.3;
/// Fins that are alike to within this are one, as those round the tip of a cone are.
const GRAIN: f64 = 0.02;

/// How often a sheet is halved, in showing that the core has all of it.
const MOST_HALVINGS: u32 = 9;
/// More than a boolean moves a point by.
const HAIR: f64 = 1e-5;

/// A solid's operands, before any is cut. Its surface lies on theirs, so its thin sheets are among their own.
pub struct Uncut {
    pub bounds: Bounds,
    sheets: Vec<Vec<DVec3>>,
    solids: Vec<Operand>,
    cutters: Vec<Operand>,
}

/// Few are asked about, so their trees are made only then.
struct Operand {
    mesh: Mesh,
    bounds: Bounds,
    core: OnceCell<Core>,
}

impl Operand {
    fn of(mesh: Mesh) -> Self {
        Self { bounds: mesh.bounds(), mesh, core: OnceCell::new() }
    }

    /// Whether it holds a ball; `None` if its surface comes into that.
    fn holds(&self, center: DVec3, radius: f64) -> Option<bool> {
        if !self.bounds.grown(radius).contains(center) {
            return Some(false);
        }
        let core = self.core.get_or_init(|| Core::of_all(std::slice::from_ref(&self.mesh)));
        core.nearest_triangle(center, radius).is_none().then(|| core.contains(center))
    }
}

impl Uncut {
    pub fn new([solids, cutters]: [Vec<Mesh>; 2]) -> Self {
        let bounds = solids.iter().map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union);
        let walls = cutters.iter().flat_map(Mesh::each_triangle).filter(|own| Bounds::of(*own).meets(bounds));
        let triangles = solids.iter().flat_map(Mesh::each_triangle).chain(walls.map(|[a, b, c]| [a, c, b]));
        let mut sheets = thin_sheets(&Core::of_triangles(triangles.collect(), Vec::new()));
        sheets.retain(|sheet| Bounds::of(sheet.iter().copied()).meets(bounds));
        let [solids, cutters] = [solids, cutters].map(|own| own.into_iter().map(Operand::of).collect());
        Self { bounds, sheets, solids, cutters }
    }

    /// Whether the `core` has lost nothing, which spares cutting the solid a second time.
    pub fn has_no_fins(&self, core: &Core) -> bool {
        !core.nodes.is_empty() && self.sheets.iter().all(|sheet| self.is_kept(sheet, core, MOST_HALVINGS))
    }

    /// Whether the solid has nothing of a ball.
    fn is_clear_of(&self, center: DVec3, radius: f64) -> bool {
        self.solids.iter().all(|solid| solid.holds(center, radius) == Some(false))
            || self.cutters.iter().any(|cutter| cutter.holds(center, radius) == Some(true))
    }

    /// Whether all of a convex sheet is shown to be at or in the core, or else cut away.
    fn is_kept(&self, sheet: &[DVec3], core: &Core, halvings: u32) -> bool {
        let (middle, size) = (middle_of(sheet), Bounds::of(sheet.iter().copied()).size());
        // The distance to a triangle is convex, so the corners speak for the rest.
        let is_near =
            |near: Triangle| sheet.iter().all(|point| closest_to(&near, *point).distance(*point) <= RECESSION);
        let nearest = core.nearest_triangle(middle, RECESSION);
        let is_outside = nearest.is_none() && !core.contains(middle);
        match nearest {
            Some(near) if is_near(near) => true,
            None if is_outside && self.is_clear_of(middle, size.length() + HAIR) => true,
            None if is_outside && !self.is_clear_of(middle, HAIR) => false,
            None if !is_outside && core.nearest_triangle(middle, size.length()).is_none() => true,
            _ if size.max_element() < 2.0 * THIN && !is_outside && !sheet.iter().any(|point| is_lost(*point, core)) => {
                true
            }
            _ => {
                let axis = size.max_position();
                let half = |sign: f64| clipped(sheet, |point| sign * (point[axis] - middle[axis]));
                halvings > 0 && [1.0, -1.0].into_iter().all(|sign| self.is_kept(&half(sign), core, halvings - 1))
            }
        }
    }
}

fn middle_of(polygon: &[DVec3]) -> DVec3 {
    polygon.iter().sum::<DVec3>() / polygon.len() as f64
}

fn is_lost(point: DVec3, core: &Core) -> bool {
    core.nearest_triangle(point, RECESSION).is_none() && !core.contains(point)
}

/// The fins of the solid `whole`, which has this `core`.
pub fn fins(whole: &Core, core: &Core) -> Vec<Triangle> {
    if core.nodes.is_empty() {
        return Vec::new();
    }
    let is_lost = |point: DVec3| is_lost(point, core);
    // A tip must sink in as far as a face before it clashes.
    let drawn_back = |point: DVec3| {
        let nearest = [0.25, 4.0, f64::MAX].into_iter().find_map(|limit| core.nearest_triangle(point, limit));
        point.move_towards(nearest.map_or(point, |triangle| closest_to(&triangle, point)), CORE.inset)
    };
    let (mut fins, mut seen) = (Vec::new(), HashSet::new());
    for sheet in thin_sheets(whole) {
        if !is_lost(middle_of(&sheet)) && !sheet.iter().copied().any(is_lost) {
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
    // For each node, a box round its triangles' normals.
    let mut facing = vec![Bounds::EMPTY; whole.nodes.len()];
    for (index, node) in whole.nodes.upwards() {
        facing[index] = match node.count {
            0 => facing[index + 1].union(facing[node.index as usize]),
            count => Bounds::of(normals[node.index as usize..][..count as usize].iter().copied()),
        };
    }

    let (mut sheets, mut pending) = (Vec::new(), Vec::from_iter((!whole.nodes.is_empty()).then_some([0, 0])));
    while let Some(pair @ [first, second]) = pending.pop() {
        let (nodes, own, other) = ([whole.nodes.get(first), whole.nodes.get(second)], facing[first], facing[second]);
        let most_opposed =
            (own.min * other.min).min(own.min * other.max).min(own.max * other.min).min(own.max * other.max);
        let gaps = (nodes[0].center - nodes[1].center).abs() - nodes[0].half - nodes[1].half;
        if most_opposed.element_sum() > OPPOSED || gaps.max_element() > THIN {
            continue;
        }
        let children = |side: usize| [pair[side] + 1, nodes[side].index as usize];
        match Core::side_to_split(nodes) {
            Some(_) if first == second => {
                let [left, right] = children(0);
                pending.extend([[left, left], [left, right], [right, right]]);
            }
            Some(0) => pending.extend(children(0).map(|child| [child, second])),
            Some(_) => pending.extend(children(1).map(|child| [first, child])),
            None => {
                let within = |side: usize| (nodes[side].index as usize..).take(nodes[side].count as usize);
                for (front, back) in within(0).flat_map(|front| within(1).map(move |back| (front, back))) {
                    if back > front && normals[front].dot(normals[back]) <= OPPOSED {
                        sheets.extend(sheet_between(&whole.triangles[front], &whole.triangles[back], normals[back]));
                    }
                }
            }
        }
    }
    sheets
}

/// The part of `front` that lies just within the face `back`, taken half-way to that.
fn sheet_between(front: &Triangle, back: &Triangle, normal: DVec3) -> Option<Vec<DVec3>> {
    let depth = |point: DVec3| (back[0] - point).dot(normal);
    if front.iter().all(|point| depth(*point) < 0.0) || front.iter().all(|point| depth(*point) > THIN) {
        return None;
    }
    let inwards =
        |corner: usize, point: DVec3| (point - back[corner]).dot(normal.cross(back[(corner + 1) % 3] - back[corner]));
    if (0..3).any(|corner| front.iter().all(|point| inwards(corner, *point) < 0.0)) {
        return None;
    }
    let mut sheet = clipped(&clipped(front, |point| THIN - depth(point)), depth);
    for corner in 0..3 {
        sheet = clipped(&sheet, |point| inwards(corner, point));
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

#[cfg(test)]
mod tests {
    use super::super::tolerance::WHOLE;
    use super::*;
    use cutaway_kit::Solid;

    fn block(min: [f64; 3], max: [f64; 3]) -> Solid {
        Solid::block(Bounds { min: min.into(), max: max.into() })
    }

    /// Whether the operands show that it has no fins, and how many it has.
    fn judged(solid: &Solid) -> (bool, usize) {
        let [core, whole] = [CORE, WHOLE].map(|detail| Core::of_shells(solid.shells(detail).unwrap()));
        (Uncut::new(solid.operands(WHOLE).unwrap()).has_no_fins(&core), fins(&whole, &core).len())
    }

    #[test]
    fn a_thin_wall_counts_unless_all_of_it_is_cut_away() {
        let milled = |reach: f64| {
            let cutters =
                vec![block([10.0, -1.0, 0.04], [20.0, 11.0, 9.0]), block([8.0, -2.0, -1.0], [reach, 12.0, 2.0])];
            Solid::combined(vec![block([0.0; 3], [40.0, 10.0, 5.0])], cutters)
        };
        assert_eq!(judged(&milled(22.0)), (true, 0));
        assert!(matches!(judged(&milled(19.7)), (false, 1..)));
    }

    #[test]
    fn a_thin_wall_is_found_though_its_ends_and_its_middle_are_thick() {
        let pocket = |floor: f64| block([-1.0, -1.0, floor], [41.0, 11.0, 9.0]);
        let ribbed = |floor: f64| {
            let ribs = [0.0, 17.0, 34.0].map(|x| block([x, 0.0, 0.0], [x + 6.0, 10.0, 5.0]));
            let web = Solid::combined(vec![block([0.0; 3], [40.0, 10.0, 5.0])], vec![pocket(floor)]);
            Solid::combined([web].into_iter().chain(ribs).collect(), Vec::new())
        };
        assert_eq!(judged(&ribbed(1.0)), (true, 0));
        assert!(matches!(judged(&ribbed(0.04)), (false, 1..)));

        let pockets = [6.0, 23.0].map(|x| block([x, -1.0, 0.04], [x + 11.0, 11.0, 9.0]));
        let milled = Solid::combined(vec![block([0.0; 3], [40.0, 10.0, 5.0])], pockets.into());
        assert!(matches!(judged(&milled), (false, 1..)));
    }
}
