//! Pixels from the SVG, which needs no font since its glyphs are outlines.

use crate::card::Rect;
use glam::DVec2;
use tiny_skia::{Pixmap, Transform};

/// The widest image, in pixels.
pub const WIDTH_LIMIT: u32 = 8192;
const PIXEL_LIMIT: f64 = 4.0 * WIDTH_LIMIT as f64 * WIDTH_LIMIT as f64;

/// The part `view` of an SVG, or all of it, at `zoom` pixels to each of its own.
pub fn rasterize(svg: &str, view: Option<Rect>, zoom: f64) -> Result<Pixmap, String> {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(|error| error.to_string())?;
    let view = view.unwrap_or(Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into()));
    let size = (view.size() * zoom).round().max(DVec2::ONE);
    let pixmap = (size.element_product() <= PIXEL_LIMIT).then(|| Pixmap::new(size.x as u32, size.y as u32)).flatten();
    let mut pixmap = pixmap.ok_or("the image passes the limit of 268 million pixels")?;
    resvg::render(
        &tree,
        Transform::from_scale(zoom as f32, zoom as f32).pre_translate(-view.min.x as f32, -view.min.y as f32),
        &mut pixmap.as_mut(),
    );
    Ok(pixmap)
}

pub fn png(svg: &str) -> Result<Vec<u8>, String> {
    rasterize(svg, None, 1.0)?.encode_png().map_err(|error| error.to_string())
}
