//! From loose strokes to closed loops, and from those to an outline with holes.

use kurbo::{BezPath, PathEl, Point, Shape};

fn ends(path: &BezPath) -> Option<[Point; 2]> {
    let first = path.elements().first()?.end_point()?;
    Some([first, path.elements().last()?.end_point().unwrap_or(first)])
}

/// The loops that strokes make where they meet end to end. What leads nowhere, as a centre line does, is left out.
pub fn joined(strokes: Vec<BezPath>) -> Vec<BezPath> {
    let size = strokes.iter().map(|stroke| stroke.bounding_box().size().max_side()).fold(0.0, f64::max);
    let meet = |first: Point, second: Point| first.distance(second) <= 1e-4 * size;
    let strokes = strokes.into_iter().filter(|stroke| stroke.bounding_box().size().max_side() > 1e-4 * size);
    let (closed, mut open): (Vec<_>, Vec<_>) =
        strokes.filter_map(|stroke| Some((ends(&stroke)?, stroke))).partition(|([start, end], _)| meet(*start, *end));
    loop {
        let all = Vec::from_iter(open.iter().flat_map(|(ends, _)| *ends));
        open.retain(|(ends, _)| ends.iter().all(|end| all.iter().filter(|other| meet(*end, **other)).count() > 1));
        if 2 * open.len() == all.len() {
            break;
        }
    }
    let mut loops = Vec::from_iter(closed.into_iter().map(|(_, stroke)| stroke));
    while let Some(([start, mut end], mut path)) = open.pop() {
        while let Some(place) = open.iter().position(|(ends, _)| ends.iter().any(|own| meet(*own, end))) {
            let ([from, to], next) = open.remove(place);
            let (next, far) = if meet(from, end) { (next, to) } else { (next.reverse_subpaths(), from) };
            path.extend(next.iter().skip(1));
            end = far;
            if meet(start, end) {
                loops.push(path);
                break;
            }
        }
    }
    loops
}

/// Closes the loops, and keeps those that have something filled on one side only.
pub fn enclosed(loops: Vec<BezPath>, is_even_odd: bool) -> BezPath {
    let loops = Vec::from_iter(loops.into_iter().map(closed).filter(|own| own.area().abs() > 1e-12));
    let mut all = BezPath::new();
    for (index, own) in loops.iter().enumerate() {
        let (start, area) = (ends(own).map_or(Point::ZERO, |[start, _]| start), own.area());
        let others =
            loops.iter().enumerate().filter(|(other, round)| *other != index && round.area().abs() > area.abs());
        let round = Vec::from_iter(others.map(|(_, other)| other).filter(|other| other.winding(start) != 0));
        let outside: i32 = round.iter().map(|other| other.area().signum() as i32).sum();
        let [is_filled_outside, is_filled_inside] = match is_even_odd {
            true => [round.len() % 2 == 1, round.len() % 2 == 0],
            false => [outside != 0, outside + area.signum() as i32 != 0],
        };
        if is_filled_inside != is_filled_outside {
            all.extend(own);
        }
    }
    all
}

/// A program's rounding leaves the end beside the start, which would make a hair of an edge.
fn closed(path: BezPath) -> BezPath {
    let mut elements = Vec::from_iter(path.iter().filter(|element| *element != PathEl::ClosePath));
    let reach = 1e-4 * path.bounding_box().size().max_side();
    if let [PathEl::MoveTo(start), .., PathEl::LineTo(end) | PathEl::QuadTo(_, end) | PathEl::CurveTo(_, _, end)] =
        &mut elements[..]
        && end.distance(*start) <= reach
    {
        *end = *start;
    }
    elements.push(PathEl::ClosePath);
    BezPath::from_vec(elements)
}
