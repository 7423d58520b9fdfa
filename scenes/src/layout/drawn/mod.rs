//! Outlines from the files of drawing programs. A unit is a millimetre, or an SVG's pixel where it has no measure.

mod complaint;
mod dxf;
mod loops;
mod svg;

use crate::compile::mistakes::Checked;
use crate::compile::site::Site;
use crate::compile::text::plain;
use kurbo::{Affine, BezPath, Shape, Vec2};

const DRAWING_LIMIT: u64 = 8 << 20;

/// The paths to unite. Within each, a loop that lies in another is a hole.
pub fn shapes(site: Site, width: Option<f64>) -> Checked<Vec<BezPath>> {
    let written = plain(site)?;
    let is_svg = |name: &str| name.to_lowercase().ends_with(".svg");
    let (name, id) = written.rsplit_once('#').filter(|(name, _)| is_svg(name)).unwrap_or((&written, ""));
    if !is_svg(name) && !name.to_lowercase().ends_with(".dxf") {
        return site.fail("an outline's file is SVG or DXF", "end its name in .svg or .dxf");
    }
    let (compiler, at) = (site.compiler, site.place());
    let bytes = compiler.reading.map(|reading| reading.read(&compiler.path(name, at), DRAWING_LIMIT, at));
    let bytes = bytes.unwrap_or(Ok(Vec::new())).map_err(|mistake| compiler.mistakes.report(mistake))?;

    // Only names and notes are beyond ASCII, in whatever encoding.
    let text = String::from_utf8_lossy(&bytes);
    let read = match text.trim_start_matches('\u{feff}') {
        _ if bytes.len() as u64 > DRAWING_LIMIT => Err(("passes the limit of 8 MB".into(), "save only the outline")),
        text if is_svg(name) => svg::shapes(text, id),
        text => dxf::shapes(text).map(|path| vec![path]),
    };
    let paths = read.or_else(|(message, hint)| site.fail(format!("{name} {message}"), hint))?;
    let bounds = paths.iter().map(Shape::bounding_box).reduce(|all, own| all.union(own)).unwrap_or_default();
    // An SVG's origin is a corner of its page, which means nothing here.
    let centring = Affine::translate(if is_svg(name) { -bounds.center().to_vec2() } else { Vec2::ZERO });
    let place = Affine::scale(width.map_or(1.0, |width| width / bounds.width())) * centring;
    Ok(paths.into_iter().map(|path| place * path).collect())
}
