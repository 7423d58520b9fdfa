//! Flat shapes: what is extruded, and the profiles that are turned.

use crate::ring::{Edge, Ring};
use crate::rounding::{Treatment, treat_corners};
use cutaway_core::angle;
use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};
use kurbo::{Affine, BezPath, CubicBez, ParamCurve, ParamCurveDeriv, PathSeg, Point, Shape};

/// A boolean moves a point by less than this.
const SNAP: f64 = 1e-5;
/// The facet error with which an outline is measured.
const FINE: f64 = 0.002;

/// The union of some closed paths, less some others, with its corners treated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub paths: Vec<BezPath>,
    pub holes: Vec<BezPath>,
    /// The radius of outer corners.
    pub round: f64,
    /// The radius of inner corners.
    pub fillet: f64,
    /// The break on outer corners that are not rounded.
    pub chamfer: f64,
}

impl Outline {
    pub fn of(path: BezPath) -> Self {
        Self { paths: vec![path], ..Self::default() }
    }

    pub fn polygon(points: impl IntoIterator<Item = DVec2>) -> BezPath {
        let mut path = BezPath::new();
        for (index, DVec2 { x, y }) in points.into_iter().enumerate() {
            if index == 0 { path.move_to((x, y)) } else { path.line_to((x, y)) }
        }
        path.close_path();
        path
    }

    pub fn rectangle(min: DVec2, max: DVec2) -> BezPath {
        Self::polygon([min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)])
    }

    pub fn circle(center: DVec2, radius: f64) -> BezPath {
        Self::arc(center, radius, [0.0, 360.0])
    }

    /// An arc, counter-clockwise between two angles, closed by its chord.
    pub fn arc(center: DVec2, radius: f64, [from, to]: [f64; 2]) -> BezPath {
        let steps = ((to - from) / if radius > 60.0 { 22.5 } else { 45.0 }).ceil();
        let quarter = angle::direction((to - from) / steps / 4.0);
        let handle = radius * 4.0 / 3.0 * quarter.y / quarter.x;
        let spoke = |step: f64| angle::direction(from + (to - from) * step / steps);
        let point = |at: DVec2| Point::new(center.x + at.x, center.y + at.y);
        let mut path = BezPath::new();
        path.move_to(point(spoke(0.0) * radius));
        for step in 0..steps as usize {
            let (a, b) = (spoke(step as f64), spoke(step as f64 + 1.0));
            path.curve_to(
                point(a * radius + a.perp() * handle),
                point(b * radius - b.perp() * handle),
                point(b * radius),
            );
        }
        path.close_path();
        path
    }

    /// A regular polygon with its corners on a circle, and a flat side at the bottom.
    pub fn regular(radius: f64, sides: usize) -> BezPath {
        Self::polygon((0..sides).map(|k| angle::direction((k as f64 + 0.5) * 360.0 / sides as f64 - 90.0) * radius))
    }

    pub fn scaled(mut self, by: DVec2) -> Self {
        self.paths
            .iter_mut()
            .chain(&mut self.holes)
            .for_each(|path| path.apply_affine(Affine::scale_non_uniform(by.x, by.y)));
        self
    }

    /// The corners of the box round the outline.
    pub fn bounds(&self) -> [DVec2; 2] {
        let empty = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        let include = |[min, max]: [DVec2; 2], point: DVec2| [min.min(point), max.max(point)];
        let box_round = |paths: &[BezPath]| {
            let boxes = paths.iter().map(Shape::bounding_box);
            boxes.flat_map(|rect| [DVec2::new(rect.x0, rect.y0), DVec2::new(rect.x1, rect.y1)]).fold(empty, include)
        };
        let ([min, max], [low, high]) = (box_round(&self.paths), box_round(&self.holes));
        let rings = match self.round + self.chamfer > 0.0 {
            false if self.holes.is_empty() => return [min, max],
            // Holes that keep clear of the box leave what touches it, which spares the boolean.
            false if low.cmpgt(min + 0.01).all() && high.cmplt(max - 0.01).all() => flatten_all(&self.paths, FINE),
            _ => self.rings(FINE),
        };
        rings.iter().flat_map(Ring::points).fold(empty, include)
    }

    /// Whether one of the paths crosses itself, or encloses nothing.
    pub fn crosses_itself(&self) -> bool {
        self.paths.iter().chain(&self.holes).any(|path| {
            let rings = flatten(path, 0.01);
            rings.is_empty() || rings.iter().any(|ring| !is_simple(&[ring.points()]))
        })
    }

    pub(crate) fn rings(&self, tolerance: f64) -> Vec<Ring> {
        self.rings_where(tolerance, |_| true)
    }

    /// The outline's rings, with only those corners treated that `treats` accepts.
    pub(crate) fn rings_where(&self, tolerance: f64, treats: impl Fn(DVec2) -> bool) -> Vec<Ring> {
        let (mut rings, holes) = (flatten_all(&self.paths, tolerance), flatten_all(&self.holes, tolerance));
        if rings.len() > 1 || !holes.is_empty() {
            rings = combine(&rings, &holes);
        }
        let choose = |point: DVec2, outer: bool| match outer {
            _ if !treats(point) => None,
            true if self.round > 0.0 => Some(Treatment::Round(self.round)),
            true if self.chamfer > 0.0 => Some(Treatment::Chamfer(self.chamfer)),
            false if self.fillet > 0.0 => Some(Treatment::Round(self.fillet)),
            _ => None,
        };
        rings.iter().map(|ring| treat_corners(ring, tolerance, choose)).collect()
    }
}

fn arrays(points: &[DVec2]) -> Vec<[f64; 2]> {
    points.iter().map(DVec2::to_array).collect()
}

fn area(points: &[[f64; 2]]) -> f64 {
    (0..points.len()).map(|k| DVec2::from(points[k]).perp_dot(points[(k + 1) % points.len()].into())).sum::<f64>() / 2.0
}

/// Whether the polygons bound an area once, without crossing.
pub(crate) fn is_simple(polygons: &[Vec<DVec2>]) -> bool {
    let polygons: Vec<_> = polygons.iter().map(|points| arrays(points)).collect();
    let signed: f64 = polygons.iter().map(|points| area(points)).sum();
    let covered: f64 = polygons.simplify_shape(FillRule::EvenOdd).iter().flatten().map(|points| area(points)).sum();
    covered > 1e-4 && (covered - signed.abs()).abs() < 1e-4 + covered * 1e-6
}

fn flatten_all(paths: &[BezPath], tolerance: f64) -> Vec<Ring> {
    paths.iter().flat_map(|path| flatten(path, tolerance)).collect()
}

/// One ring for each subpath. One that lies in another is a hole, whichever way it was written.
fn flatten(path: &BezPath, tolerance: f64) -> Vec<Ring> {
    let vector = |point: Point| DVec2::new(point.x, point.y);
    let mut rings = Vec::new();
    for elements in path.subpaths() {
        let mut closed = BezPath::from_vec(elements.to_vec());
        closed.close_path();
        let mut edges = Vec::new();
        for segment in closed.segments() {
            match segment {
                PathSeg::Line(line) if line.p0.distance(line.p1) < 1e-6 => {}
                PathSeg::Line(line) => edges.push(Edge::straight(vector(line.p0), vector(line.p1))),
                curve => edges.extend(chords(curve.to_cubic(), tolerance)),
            }
        }
        if edges.len() > 2 {
            rings.push(Ring(edges));
        }
    }
    let nesting = |k: usize| {
        let around = |other: &usize| {
            *other != k && crate::ring::signed_distance(&rings[*other..=*other], rings[k].point(0)) > 0.0
        };
        (0..rings.len()).filter(around).count()
    };
    let oriented = |k: usize| {
        if (rings[k].area() > 0.0) == (nesting(k) % 2 == 0) { rings[k].clone() } else { rings[k].reversed() }
    };
    (0..rings.len()).map(oriented).collect()
}

fn chords(curve: CubicBez, tolerance: f64) -> Vec<Edge> {
    let vector = |point: Point| DVec2::new(point.x, point.y);
    let [a, b, c, d] = [curve.p0, curve.p1, curve.p2, curve.p3].map(vector);
    if a.distance(b) + b.distance(c) + c.distance(d) < 1e-6 {
        return Vec::new();
    }
    // A handle of no length leaves the direction at that end to the curve just beside it.
    let normal = |u: f64| -vector(curve.deriv().eval(u.clamp(1e-9, 1.0 - 1e-9))).normalize_or(d - a).perp();
    let bow = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
    let turn = angle::between(normal(0.0), normal(0.5)).abs() + angle::between(normal(0.5), normal(1.0)).abs();
    let steps = (0.75 * bow / tolerance).sqrt().max(turn / 24.0).ceil().max(1.0);
    let edge = |u: f64| Edge { from: vector(curve.eval(u)), normals: [normal(u), normal(u + 1.0 / steps)] };
    (0..steps as usize).map(|step| edge(step as f64 / steps)).collect()
}

/// Unites `rings` and takes `holes` from them. Each edge then gets its exact place and its normals
/// back from the edge that it came from.
fn combine(rings: &[Ring], holes: &[Ring]) -> Vec<Ring> {
    let polygons = |rings: &[Ring]| Vec::from_iter(rings.iter().map(|ring| arrays(&ring.points())));
    let shapes = polygons(rings).overlay(&polygons(holes), OverlayRule::Difference, FillRule::NonZero);
    let sources: Vec<Ring> = rings.iter().cloned().chain(holes.iter().map(Ring::reversed)).collect();
    let edges: Vec<(Edge, DVec2)> =
        sources.iter().flat_map(|ring| (0..ring.len()).map(|k| (ring.edge(k), ring.span(k)))).collect();
    let share = |(edge, span): &(Edge, DVec2), point: DVec2| {
        ((point - edge.from).dot(*span) / span.length_squared()).clamp(0.0, 1.0)
    };
    let sorted = [0, 1].map(|axis| {
        let mut starts = Vec::from_iter(edges.iter().map(|(edge, _)| edge.from[axis]).zip(0..edges.len()));
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        starts
    });
    // The edges that start at about this place along an axis.
    let starting_at = |axis: usize, place: f64| {
        let later = &sorted[axis][sorted[axis].partition_point(|(known, _)| *known <= place - SNAP)..];
        later.iter().take_while(move |(known, _)| *known < place + SNAP).map(|(_, edge)| *edge)
    };
    let exact = |point: [f64; 2]| {
        let near =
            |axis: usize| starting_at(axis, point[axis]).min().map_or(point[axis], |edge| edges[edge].0.from[axis]);
        DVec2::new(near(0), near(1))
    };
    let restore = |from: DVec2, to: DVec2| {
        let middle = (from + to) / 2.0;
        let distance = |source: &(Edge, DVec2)| middle.distance(source.0.from + source.1 * share(source, middle));
        let is_along = |(_, span): &&(Edge, DVec2)| span.dot(to - from) > 0.0;
        // Most edges come through whole, which spares a search of them all.
        let is_whole = |(edge, span): &&(Edge, DVec2)| edge.from.distance(from) + span.distance(to - from) < SNAP;
        let whole = starting_at(0, from.x).map(|edge| &edges[edge]).find(is_whole);
        let nearest = || {
            let measured = edges.iter().filter(is_along).map(|source| (distance(source), source));
            measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, source)| source)
        };
        whole.or_else(nearest).map_or(Edge::straight(from, to), |source| {
            let [start, end] = source.0.normals;
            Edge { from, normals: [from, to].map(|point| start.lerp(end, share(source, point)).normalize()) }
        })
    };
    let ring = |contour: &Vec<[f64; 2]>| {
        let mut points: Vec<DVec2> = contour.iter().copied().map(exact).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1e-4);
        Ring((0..points.len()).map(|k| restore(points[k], points[(k + 1) % points.len()])).collect())
    };
    shapes.iter().flatten().map(ring).filter(|ring| ring.len() > 2).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hole_that_takes_an_end_away_shrinks_the_bounds() {
        let plate = Outline::of(Outline::rectangle(DVec2::ZERO, DVec2::new(20.0, 10.0)));
        let less = |hole| Outline { holes: vec![hole], ..plate.clone() }.bounds();
        assert_eq!(less(Outline::circle(DVec2::splat(5.0), 4.0)), plate.bounds());
        assert_eq!(less(Outline::circle(DVec2::new(20.0, 5.0), 4.0)), plate.bounds());
        assert_eq!(less(Outline::rectangle(DVec2::new(15.0, 0.0), DVec2::new(20.0, 10.0)))[1], DVec2::new(15.0, 10.0));
    }
}
