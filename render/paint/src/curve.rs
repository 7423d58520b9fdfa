//! Fits curves to the painter's polylines, so that they are small and stay smooth under zoom.

use crate::Segment;
use glam::DVec2;

/// How far a fitted curve may stray from the points, in pixels. It is a little over the facet error
/// of the meshes; any less and the curves would follow the facets.
const TOLERANCE: f64 = 0.11;
/// A first fit that strays this far will not come within that.
const HOPELESS: f64 = 6.0 * TOLERANCE;
/// Points that add less than this to a polyline are dropped first.
const THINNING: f64 = 0.025;
/// The cosine of the sharpest turn between two chords of one curve.
const SHARPEST: f64 = 0.72;

/// The points of `line` that matter, by Douglas and Peucker's rule.
pub fn thinned(line: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let mut kept = Vec::with_capacity(line.len());
    kept.extend(line.first());
    // The ends of the stretches still to come, the nearest last.
    let (mut first, mut ends) = (0, Vec::with_capacity(16));
    ends.extend((line.len() > 1).then(|| line.len() - 1));
    while let Some(&last) = ends.last() {
        let (from, span) = (line[first], line[last] - line[first]);
        let (reach, mut worst) = (1.0 / span.length_squared().max(1e-12), (tolerance * tolerance, last));
        for (k, point) in line[..last].iter().enumerate().skip(first + 1) {
            let offset = *point - from;
            let stray = offset.distance_squared(span * (offset.dot(span) * reach).clamp(0.0, 1.0));
            if stray > worst.0 {
                worst = (stray, k);
            }
        }
        if worst.1 == last {
            kept.push(line[last]);
            first = last;
            ends.pop();
        } else {
            ends.push(worst.1);
        }
    }
    kept
}

/// Adds a subpath along `line`. A closed line ends on its first point.
pub fn fit(line: &[DVec2], segments: &mut Vec<Segment>) {
    let mut points = thinned(line, THINNING);
    let closed = points.len() > 3 && points[0] == points[points.len() - 1];
    let count = points.len() - usize::from(closed);
    let around =
        |points: &[DVec2], k: usize| [points[(k + count - 1) % count], points[k % count], points[(k + 1) % count]];
    let is_corner = |points: &[DVec2], k: usize| !closed && (k == 0 || k + 1 == count) || breaks(around(points, k));
    if let Some(corner) = (0..count).find(|k| closed && is_corner(&points, *k)) {
        points.pop();
        points.rotate_left(corner);
        points.push(points[0]);
    }
    segments.push(Segment::Move(points[0]));
    let mut first = 0;
    for last in (1..points.len()).filter(|k| k + 1 == points.len() || is_corner(&points, *k)) {
        let run = &points[first..=last];
        if let [_, end] = run {
            segments.push(Segment::Line(*end));
        } else {
            let mut tangents: Vec<DVec2> = (first..=last).map(|k| tangent(around(&points, k))).collect();
            // At a corner the curve leaves as it would if it were an arc.
            for (end, next) in
                [(0, 1), (run.len() - 1, run.len() - 2)].into_iter().filter(|(end, _)| is_corner(&points, first + end))
            {
                let chord = (run[end.max(next)] - run[end.min(next)]).normalize_or_zero();
                tangents[end] = chord * (2.0 * chord.dot(tangents[next])) - tangents[next];
            }
            fit_run(run, &tangents, segments);
        }
        first = last;
    }
    if closed {
        segments.pop_if(|last| matches!(last, Segment::Line(_)));
        segments.push(Segment::Close);
    }
}

/// Whether the turn at the middle point is more than facets of a curve would make.
fn breaks([before, at, after]: [DVec2; 3]) -> bool {
    let (arriving, leaving) = ((at - before).normalize_or_zero(), (after - at).normalize_or_zero());
    let bulge = at.distance(before).max(at.distance(after)) * arriving.distance(leaving) / 8.0;
    arriving.dot(leaving) < SHARPEST || bulge > 2.0 * TOLERANCE
}

/// The direction at the middle point of the circle through all three.
fn tangent([before, at, after]: [DVec2; 3]) -> DVec2 {
    ((at - before) * at.distance_squared(after) + (after - at) * at.distance_squared(before)).normalize_or_zero()
}

/// The factors of a cubic's powers, from the constant up.
fn powers([a, b, c, d]: [DVec2; 4]) -> [DVec2; 4] {
    [a, (b - a) * 3.0, (a + c - b * 2.0) * 3.0, d - a + (b - c) * 3.0]
}

fn point_on([a, b, c, d]: &[DVec2; 4], u: f64) -> DVec2 {
    *a + (*b + (*c + *d * u) * u) * u
}

fn heading_on([_, b, c, d]: &[DVec2; 4], u: f64) -> DVec2 {
    *b + (*c * 2.0 + *d * (3.0 * u)) * u
}

/// A place along the curve that is nearer to `point` than `u` is.
fn nearer(curve: &[DVec2; 4], u: f64, point: DVec2) -> f64 {
    let heading = heading_on(curve, u);
    (u + (point - point_on(curve, u)).dot(heading) / heading.length_squared().max(1e-9)).clamp(0.0, 1.0)
}

/// Covers a smooth run with cubics, each as long as can be found.
fn fit_run(mut points: &[DVec2], mut tangents: &[DVec2], segments: &mut Vec<Segment>) {
    let mut shares = Vec::with_capacity(points.len());
    while points.len() > 1 {
        let (mut fits, mut fails, mut last, mut best) = (0, points.len(), points.len() - 1, None);
        while fails - fits > 1 {
            match cubic(&points[..=last], [tangents[0], tangents[last]], &mut shares) {
                Some(curve) => (fits, best) = (last, Some(curve)),
                None => fails = last,
            }
            last = (fits + fails) / 2;
        }
        segments.extend(best);
        (points, tangents) = (&points[fits..], &tangents[fits..]);
    }
}

/// One cubic along `points`, by least squares on its two handles, if one keeps close to them.
fn cubic(points: &[DVec2], [leaving, arriving]: [DVec2; 2], shares: &mut Vec<f64>) -> Option<Segment> {
    let last = points.len() - 1;
    let (from, to) = (points[0], points[last]);
    if last > 1 && (leaving.dot(arriving) < -0.7 || from == to) {
        return None;
    }
    let mut length = 0.0;
    shares.clear();
    shares.push(0.0);
    shares.extend(points.windows(2).map(|pair| {
        length += pair[0].distance(pair[1]);
        length
    }));
    length = length.max(1e-9);
    shares.iter_mut().for_each(|share| *share *= 1.0 / length);
    let with_handles = |[out, back]: [f64; 2]| [from, from + leaving * out, to - arriving * back, to];
    let (mut controls, bare) = (with_handles([length / 3.0; 2]), powers(with_handles([0.0; 2])));
    for round in 0..if last > 1 { 3 } else { 0 } {
        // Only the distance across the curve counts, and a slight pull keeps the handles near a third.
        let (curve, mut matrix, mut sums) = (powers(controls), [1e-3, 0.0, 1e-3], [1e-3 * length / 3.0; 2]);
        for (point, u) in points[1..last].iter().zip(&mut shares[1..last]) {
            *u = nearer(&curve, *u, *point);
            if round > 0 && point_on(&curve, *u).distance_squared(*point) > HOPELESS * HOPELESS {
                return None;
            }
            let (across, v) = (heading_on(&curve, *u).perp(), 1.0 - *u);
            let pulls = [across.dot(leaving) * 3.0 * v * v * *u, -across.dot(arriving) * 3.0 * v * *u * *u];
            let (miss, weight) = (across.dot(*point - point_on(&bare, *u)), 1.0 / across.length_squared().max(1e-18));
            let [first, second] = [pulls[0] * weight, pulls[1] * weight];
            matrix = [matrix[0] + first * pulls[0], matrix[1] + first * pulls[1], matrix[2] + second * pulls[1]];
            sums = [sums[0] + first * miss, sums[1] + second * miss];
        }
        let determinant = matrix[0] * matrix[2] - matrix[1] * matrix[1];
        let handles = [sums[0] * matrix[2] - sums[1] * matrix[1], sums[1] * matrix[0] - sums[0] * matrix[1]];
        controls = with_handles(handles.map(|handle| (handle / determinant).clamp(length * 0.1, length * 0.7)));
    }
    let curve = powers(controls);
    let is_within = |point: DVec2, u: f64, limit: f64| {
        point.distance_squared(point_on(&curve, nearer(&curve, u, point))) < limit * limit
    };
    let keeps_close = |k: usize| {
        is_within(points[k], shares[k], TOLERANCE)
            && is_within(points[k].midpoint(points[k - 1]), (shares[k] + shares[k - 1]) / 2.0, 2.5 * TOLERANCE)
    };
    (last == 1 || (1..=last).all(keeps_close)).then_some(Segment::Curve([controls[1], controls[2], to]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_core::angle;

    #[test]
    fn a_circle_takes_few_curves_and_stays_round() {
        let mut segments = Vec::new();
        fit(&Vec::from_iter((0..=90).map(|k| angle::direction(f64::from(k) * 4.0) * 100.0)), &mut segments);
        assert!(segments.len() <= 10, "{}", segments.len());
        let mut from = DVec2::ZERO;
        for segment in segments {
            match segment {
                Segment::Move(to) => from = to,
                Segment::Curve([b, c, to]) => assert!(
                    (point_on(&powers([std::mem::replace(&mut from, to), b, c, to]), 0.3).length() - 100.0).abs()
                        < TOLERANCE
                ),
                other => assert_eq!(other, Segment::Close),
            }
        }
    }

    #[test]
    fn a_shallow_corner_between_long_sides_stays_a_corner() {
        let mut segments = Vec::new();
        fit(&[DVec2::ZERO, DVec2::new(100.0, 5.0), DVec2::new(200.0, 0.0)], &mut segments);
        assert!(matches!(segments[..], [Segment::Move(_), Segment::Line(_), Segment::Line(_)]));
    }
}
