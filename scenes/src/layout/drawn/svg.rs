//! The filled shapes of an SVG file, with y up.

use super::complaint::{Complaint, SEGMENT_LIMIT, too_many_segments};
use super::loops;
use kurbo::{Affine, BezPath, Point};
use usvg::tiny_skia_path::PathSegment;
use usvg::{FillRule, Group, Node, Transform};

/// So many dots to the inch make a millimetre one unit.
const MILLIMETRES: f32 = 25.4;

/// An `id` that is not empty takes only what has it, or is within that.
pub fn shapes(text: &str, id: &str) -> Result<Vec<BezPath>, Complaint> {
    let options = usvg::Options { dpi: MILLIMETRES, ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(text, &options, &usvg::Resolvers::default())
        .map_err(|error| (format!("cannot be read as SVG: {error}"), "save it again as plain SVG"))?;
    let mut all = Vec::new();
    add_shapes(tree.root(), Transform::identity(), id, &mut all)?;
    if all.is_empty() {
        let which = if id.is_empty() { String::new() } else { format!(" with the id `{id}`") };
        return Err((
            format!("has no filled shape{which}"),
            "give the shape a fill, and turn text and strokes to paths",
        ));
    }
    Ok(all)
}

fn add_shapes(group: &Group, outer: Transform, id: &str, all: &mut Vec<BezPath>) -> Result<(), Complaint> {
    let place = outer.pre_concat(group.transform());
    for node in group.children() {
        let wanted = if node.id() == id { "" } else { id };
        match node {
            Node::Group(inner) if inner.opacity().get() > 0.0 => add_shapes(inner, place, wanted, all)?,
            Node::Path(path) if wanted.is_empty() && path.is_visible() => {
                let Some(fill) = path.fill().filter(|fill| fill.opacity().get() > 0.0) else { continue };
                if all.iter().map(|own| own.elements().len()).sum::<usize>() + path.data().len() > SEGMENT_LIMIT {
                    return Err(too_many_segments());
                }
                let whole = placed(path.data().segments(), place);
                let subpaths = whole.subpaths().map(|own| BezPath::from_vec(own.to_vec())).collect();
                all.extend(
                    Some(loops::enclosed(subpaths, fill.rule() == FillRule::EvenOdd)).filter(|own| !own.is_empty()),
                );
            }
            _ => {}
        }
    }
    Ok(())
}

fn placed(segments: impl Iterator<Item = PathSegment>, place: Transform) -> BezPath {
    let point = |at: usvg::tiny_skia_path::Point| Point::new(at.x.into(), at.y.into());
    let mut path = BezPath::new();
    for segment in segments {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(handle, to) => path.quad_to(point(handle), point(to)),
            PathSegment::CubicTo(first, second, to) => path.curve_to(point(first), point(second), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    Affine::FLIP_Y * Affine::new([place.sx, place.ky, place.kx, place.sy, place.tx, place.ty].map(f64::from)) * path
}
