//! Areas of the picture, and booleans between them.

use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay::Overlay, overlay::ShapeType, overlay_rule::OverlayRule};
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::flat::buffer::FlatContoursBuffer;

/// Booleans work on a grid this many to the pixel.
const GRID: f64 = 4096.0;
/// What is thinner than this is left over from rounding.
const SLIVER: f64 = 0.004;
/// A line is visible where the surface this far to its left is.
const BESIDE: f64 = 0.03;

const NO_BOUNDS: [DVec2; 2] = [DVec2::INFINITY, DVec2::NEG_INFINITY];

pub type Polyline = Vec<DVec2>;

/// What its contours wind round. The inside is on their left, where `perp` points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region(pub Vec<Polyline>);

pub(crate) fn edges(contour: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + '_ {
    (0..contour.len()).map(|k| [contour[k], contour[if k + 1 < contour.len() { k + 1 } else { 0 }]])
}

pub(crate) fn area(contour: &[DVec2]) -> f64 {
    edges(contour).map(|[from, to]| (from - contour[0]).perp_dot(to - contour[0])).sum::<f64>() / 2.0
}

fn bounds(contour: &[DVec2]) -> [DVec2; 2] {
    contour.iter().fold(NO_BOUNDS, |[min, max], point| [min.min(*point), max.max(*point)])
}

impl Region {
    pub fn rectangle([min, max]: [DVec2; 2]) -> Self {
        Self(vec![vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Where contours overlap, this counts the overlap twice.
    pub fn area(&self) -> f64 {
        self.0.iter().map(|contour| area(contour)).sum()
    }

    /// The least and the greatest corner.
    pub fn bounds(&self) -> [DVec2; 2] {
        let each = self.0.iter().map(|contour| bounds(contour));
        each.fold(NO_BOUNDS, |[min, max], [low, high]| [min.min(low), max.max(high)])
    }

    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> + '_ {
        self.0.iter().flat_map(|contour| edges(contour))
    }

    /// Adds `other`, moved by `shift`, without merging their contours.
    pub fn add(&mut self, other: &Self, shift: DVec2) {
        self.0.extend(other.0.iter().map(|contour| contour.iter().map(|point| *point + shift).collect()));
    }

    pub fn shifted(&self, shift: DVec2) -> Self {
        let mut moved = Self::default();
        moved.add(self, shift);
        moved
    }

    /// The same area, with contours that do not overlap.
    pub fn merged(&self) -> Self {
        self.combine(&Self::default(), OverlayRule::Subject)
    }

    pub fn minus(&self, other: &Self) -> Self {
        let other = other.cropped(self.bounds());
        // A contour that is clear of all that is taken stays as it is, and so do any within it.
        let boxes = Vec::from_iter(other.0.iter().map(|contour| bounds(contour)));
        let (mut reached, mut rest) = (Self::default(), Self::default());
        for contour in &self.0 {
            let [min, max] = bounds(contour);
            let is_reached = boxes.iter().any(|[low, high]| low.cmple(max).all() && min.cmple(*high).all());
            if is_reached { &mut reached } else { &mut rest }.0.push(contour.clone());
        }
        if !reached.is_empty() {
            rest.0.extend(reached.combine(&other.cropped(reached.bounds()), OverlayRule::Difference).0);
        }
        rest
    }

    pub fn and(&self, other: &Self) -> Self {
        let other = other.cropped(self.bounds());
        let own = self.cropped(other.bounds());
        if own.is_empty() { own } else { own.combine(&other, OverlayRule::Intersect) }
    }

    /// A region that is the same within a box, and has few points outside it: booleans are most of a frame's work.
    pub(crate) fn cropped(&self, [min, max]: [DVec2; 2]) -> Self {
        let mut near = Self::default();
        for contour in &self.0 {
            // For each point, and for the two last kept, the sides of the box that it is beyond.
            let (mut kept, mut last, mut all) = (Vec::new(), [0; 2], 15);
            for point in contour {
                let beyond = u8::from(point.x < min.x)
                    | u8::from(point.y < min.y) << 1
                    | u8::from(point.x > max.x) << 2
                    | u8::from(point.y > max.y) << 3;
                if last[0] & last[1] & beyond != 0 {
                    kept.pop();
                    last[1] = beyond;
                } else {
                    last = [last[1], beyond];
                }
                kept.push(*point);
                all &= beyond;
            }
            if all == 0 {
                near.0.push(kept);
            }
        }
        near
    }

    fn combine(&self, other: &Self, rule: OverlayRule) -> Self {
        let mut overlay = Overlay::<i32>::new(self.0.iter().chain(&other.0).map(Vec::len).sum());
        // `tidy` drops what is in line.
        overlay.options.preserve_output_collinear = true;
        // Above 0 a cast rounds down, and spares a call of `floor`.
        let on_grid = |value: f64| ((value * GRID).clamp(-1e9, 1e9) + (1e9 + 0.5)) as i32 - 1_000_000_000;
        for (region, role) in [(self, ShapeType::Subject), (other, ShapeType::Clip)] {
            for contour in &region.0 {
                overlay
                    .add_path_iter(contour.iter().map(|point| IntPoint::new(on_grid(point.x), on_grid(point.y))), role);
            }
        }
        let mut flat = FlatContoursBuffer::default();
        overlay.overlay_into(rule, FillRule::NonZero, &mut flat);
        let off_grid = |point: &IntPoint| DVec2::new(point.x.into(), point.y.into()) / GRID;
        Self(flat.ranges.into_iter().filter_map(|range| tidy(flat.points[range].iter().map(off_grid))).collect())
    }

    /// The shares of the way from `from` to `to` between which the segment is inside.
    pub(crate) fn spans(&self, from: DVec2, to: DVec2) -> Vec<[f64; 2]> {
        let along = to - from;
        let mut crossings: Vec<(f64, i32)> = Vec::new();
        let mut winding = 0;
        for contour in &self.0 {
            let Some(mut previous) = contour.last().map(|point| (*point, along.perp_dot(*point - from))) else {
                continue;
            };
            for &point in contour {
                let side = along.perp_dot(point - from);
                if (side > 0.0) != (previous.1 > 0.0) {
                    let share = (previous.0.lerp(point, previous.1 / (previous.1 - side)) - from).dot(along)
                        / along.length_squared();
                    let turn = if side > 0.0 { -1 } else { 1 };
                    if share <= 0.0 {
                        winding += turn;
                    } else if share < 1.0 {
                        crossings.insert(crossings.partition_point(|(other, _)| *other < share), (share, turn));
                    }
                }
                previous = (point, side);
            }
        }
        let (mut spans, mut start) = (Vec::new(), 0.0);
        for (share, turn) in crossings {
            match (winding, winding + turn) {
                (0, _) => start = share,
                (_, 0) => spans.push([start, share]),
                _ => {}
            }
            winding += turn;
        }
        spans.extend((winding != 0).then_some([start, 1.0]));
        spans
    }

    /// Adds the parts of `segment` that have this region just on their left to `kept`.
    pub(crate) fn keep_beside(&self, [from, to]: [DVec2; 2], kept: &mut Vec<[DVec2; 2]>) {
        let Some(heading) = (to - from).try_normalize() else { return };
        let beside = heading.perp() * BESIDE;
        // Beside a sharp corner the region ends just before the segment does.
        let slack = (4.0 * BESIDE / from.distance(to)).min(0.45);
        let at = |share: f64| {
            if share < slack {
                from
            } else if share > 1.0 - slack {
                to
            } else {
                from.lerp(to, share)
            }
        };
        kept.extend(
            self.spans(from + beside, to + beside)
                .into_iter()
                .map(|span| span.map(at))
                .filter(|[start, end]| start != end),
        );
    }
}

/// The contour without points that add nothing, and without hairs; `None` if it is all hair.
fn tidy(points: impl Iterator<Item = DVec2>) -> Option<Polyline> {
    let flat = |a: DVec2, b: DVec2, c: DVec2| {
        let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
        (b - a).perp_dot(c - a).powi(2) <= SLIVER * SLIVER * longest
    };
    let mut kept: Polyline = Vec::new();
    for point in points {
        while let [.., a, b] = kept[..]
            && flat(a, b, point)
        {
            kept.pop();
        }
        kept.push(point);
    }
    while let [first, second, .., before, last] = kept[..] {
        if flat(before, last, first) {
            kept.pop();
        } else if flat(last, first, second) {
            kept.remove(0);
        } else {
            break;
        }
    }
    let perimeter: f64 = edges(&kept).map(|[from, to]| from.distance(to)).sum();
    (kept.len() > 2 && area(&kept).abs() > 2.0 * SLIVER * perimeter).then_some(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(left: f64, size: f64) -> Region {
        Region(vec![
            [(0.0, 0.0), (size, 0.0), (size, size), (0.0, size)].map(|(x, y)| DVec2::new(left + x, y)).to_vec(),
        ])
    }

    #[test]
    fn a_difference_keeps_the_inside_on_the_left() {
        let rest = square(0.0, 10.0).minus(&square(6.0, 20.0));
        assert_eq!(rest.area(), 60.0);
        let mut kept = Vec::new();
        square(0.0, 10.0).edges().for_each(|edge| rest.keep_beside(edge, &mut kept));
        assert!((kept.iter().map(|[from, to]| from.distance(*to)).sum::<f64>() - 22.0).abs() < 1e-6);
    }

    #[test]
    fn a_hole_is_kept_whether_or_not_the_difference_reaches_it() {
        let hole = |left: f64| square(left, 4.0).shifted(DVec2::Y * 8.0).0.remove(0).into_iter().rev().collect();
        let plate = Region([square(0.0, 20.0).0, vec![hole(2.0), hole(12.0)], square(30.0, 5.0).0].concat());
        let rest = plate.minus(&Region::rectangle([DVec2::new(14.0, -1.0), DVec2::new(25.0, 21.0)]));
        assert_eq!([rest.area(), rest.merged().area()], [280.0 - 16.0 - 8.0 + 25.0; 2]);
    }

    #[test]
    fn a_sliver_is_dropped() {
        assert!(square(0.0, 10.0).minus(&square(0.002, 20.0)).is_empty());
    }
}
