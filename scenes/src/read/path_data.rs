//! Reads SVG path data, within limits.

use kurbo::{BezPath, PathEl, Point};
use svgtypes::{PathParser, PathSegment, SimplePathSegment, SimplifyingPathParser};

/// An arc becomes as many curves as its size calls for, so no length may be greater than this.
const LENGTH_LIMIT: f64 = 1e5;

pub enum PathProblem {
    Misspelt(svgtypes::Error),
    TooLong,
    TooFar,
}

/// A path of at most `most` segments.
pub fn read(data: &str, most: usize) -> Result<BezPath, PathProblem> {
    let is_within = |lengths: &[f64]| lengths.iter().all(|length| length.abs() <= LENGTH_LIMIT);
    for (index, segment) in PathParser::from(data).enumerate() {
        match segment.map_err(PathProblem::Misspelt)? {
            _ if index >= most => return Err(PathProblem::TooLong),
            PathSegment::EllipticalArc { rx, ry, x, y, .. } if !is_within(&[rx, ry, x, y]) => {
                return Err(PathProblem::TooFar);
            }
            _ => {}
        }
    }
    let mut path = BezPath::new();
    for (index, segment) in SimplifyingPathParser::from(data).enumerate() {
        let element = element(segment.map_err(PathProblem::Misspelt)?);
        match element.end_point() {
            Some(end) if !is_within(&[end.x, end.y]) => return Err(PathProblem::TooFar),
            _ if index >= most => return Err(PathProblem::TooLong),
            _ => path.push(element),
        }
    }
    Ok(path)
}

fn element(segment: SimplePathSegment) -> PathEl {
    match segment {
        SimplePathSegment::MoveTo { x, y } => PathEl::MoveTo(Point::new(x, y)),
        SimplePathSegment::LineTo { x, y } => PathEl::LineTo(Point::new(x, y)),
        SimplePathSegment::Quadratic { x1, y1, x, y } => PathEl::QuadTo(Point::new(x1, y1), Point::new(x, y)),
        SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
            PathEl::CurveTo(Point::new(x1, y1), Point::new(x2, y2), Point::new(x, y))
        }
        SimplePathSegment::ClosePath => PathEl::ClosePath,
    }
}
