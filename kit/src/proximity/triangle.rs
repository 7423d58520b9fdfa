//! Distances between triangles.

use glam::DVec3;

pub type Triangle = [DVec3; 3];

pub fn normal([a, b, c]: &Triangle) -> DVec3 {
    (*b - *a).cross(*c - *a)
}

/// Whether `point` is over the triangle, seen along its `normal`.
fn is_over(triangle: &Triangle, normal: DVec3, point: DVec3) -> bool {
    (0..3).all(|k| (triangle[(k + 1) % 3] - triangle[k]).cross(point - triangle[k]).dot(normal) >= 0.0)
}

/// Where the segment passes through the triangle.
pub fn pierce(triangle: &Triangle, from: DVec3, to: DVec3) -> Option<DVec3> {
    let normal = normal(triangle);
    let (start, end) = (normal.dot(from - triangle[0]), normal.dot(to - triangle[0]));
    ((start > 0.0) != (end > 0.0) && normal.length_squared() > 1e-20)
        .then(|| from.lerp(to, start / (start - end)))
        .filter(|point| is_over(triangle, normal, *point))
}

/// The closest points of two segments.
fn between_segments([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> [DVec3; 2] {
    let (first, second, offset) = (b - a, d - c, a - c);
    let (first_squared, second_squared, both) =
        (first.length_squared().max(1e-24), second.length_squared().max(1e-24), first.dot(second));
    let skew = first_squared * second_squared - both * both;
    let along_first = if skew > 1e-12 * first_squared * second_squared {
        ((both * second.dot(offset) - first.dot(offset) * second_squared) / skew).clamp(0.0, 1.0)
    } else {
        0.0
    };
    let along_second = ((both * along_first + second.dot(offset)) / second_squared).clamp(0.0, 1.0);
    [a + first * ((both * along_second - first.dot(offset)) / first_squared).clamp(0.0, 1.0), c + second * along_second]
}

/// Whether all of `second` is more than `limit` beyond all of `first` along the unit `direction`.
pub fn are_parted(first: &Triangle, second: &Triangle, direction: DVec3, limit: f64) -> bool {
    let [own, other] =
        [first, second].map(|[a, b, c]| DVec3::new(a.dot(direction), b.dot(direction), c.dot(direction)));
    other.min_element() - own.max_element() > limit + 1e-9
}

/// A direction across one of their edges, in its triangle's plane, along which they [`are_parted`].
pub fn parting(first: &Triangle, second: &Triangle, limit: f64) -> Option<DVec3> {
    let outwards = |own: &Triangle, k: usize| (own[(k + 1) % 3] - own[k]).cross(normal(own)).normalize_or_zero();
    let mut directions =
        (0..3).flat_map(|k| [(first, k, 1.0), (second, k, -1.0)]).map(|(own, k, sign)| outwards(own, k) * sign);
    directions.find(|direction| are_parted(first, second, *direction, limit))
}

/// The closest points of two triangles, if they are no more than `limit` apart.
pub fn closest(first: &Triangle, second: &Triangle, limit: f64) -> Option<[DVec3; 2]> {
    closest_unless(first, second, limit, || false)
}

/// The same, but `None` if the quick tests fail and then `are_known_apart`.
pub fn closest_unless(
    first: &Triangle,
    second: &Triangle,
    limit: f64,
    are_known_apart: impl FnOnce() -> bool,
) -> Option<[DVec3; 2]> {
    let is_beyond =
        |[a, b, c]: &Triangle, [d, e, f]: &Triangle| a.min(*b).min(*c).cmpgt(d.max(*e).max(*f) + limit).any();
    if is_beyond(first, second) || is_beyond(second, first) {
        return None;
    }
    let normals = [normal(first).normalize_or_zero(), normal(second).normalize_or_zero()];
    let over = |origin: DVec3, normal: DVec3, [a, b, c]: &Triangle| {
        [normal.dot(*a - origin), normal.dot(*b - origin), normal.dot(*c - origin)]
    };
    let heights = [over(first[0], normals[0], second), over(second[0], normals[1], first)];
    if heights
        .iter()
        .any(|heights| heights.iter().all(|height| *height > limit) || heights.iter().all(|height| *height < -limit))
        || are_known_apart()
    {
        return None;
    }
    let edge = |triangle: &Triangle, k: usize| [triangle[k], triangle[(k + 1) % 3]];
    for (own, other) in [(first, second), (second, first)] {
        if let Some(point) = (0..3).find_map(|k| pierce(own, other[k], other[(k + 1) % 3])) {
            return Some([point; 2]);
        }
    }
    if limit <= 0.0 {
        return None;
    }
    let mut best = (limit * limit, None);
    let mut consider = |points: [DVec3; 2]| {
        if points[0].distance_squared(points[1]) <= best.0 {
            best = (points[0].distance_squared(points[1]), Some(points));
        }
    };
    for k in 0..3 {
        if normals[0] != DVec3::ZERO && is_over(first, normals[0], second[k]) {
            consider([second[k] - normals[0] * heights[0][k], second[k]]);
        }
        if normals[1] != DVec3::ZERO && is_over(second, normals[1], first[k]) {
            consider([first[k], first[k] - normals[1] * heights[1][k]]);
        }
        (0..3).for_each(|other| consider(between_segments(edge(first, k), edge(second, other))));
    }
    best.1
}

/// The point of a triangle that is closest to `point`.
pub fn closest_to(triangle: &Triangle, point: DVec3) -> DVec3 {
    let normal = normal(triangle);
    if normal.length_squared() > 1e-20 && is_over(triangle, normal, point) {
        return point - (point - triangle[0]).project_onto(normal);
    }
    let on_edge = |k: usize| {
        let edge = triangle[(k + 1) % 3] - triangle[k];
        triangle[k] + edge * (edge.dot(point - triangle[k]) / edge.length_squared().max(1e-24)).clamp(0.0, 1.0)
    };
    (0..3).map(on_edge).fold(triangle[0], |best, next| {
        if next.distance_squared(point) < best.distance_squared(point) { next } else { best }
    })
}
