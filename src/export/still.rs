//! One moment, as SVG or PNG.

use crate::error::Error;
use crate::moment::Audited;
use cutaway_render::{Adapter, Raster, SvgOptions};

pub fn svg(audited: &Audited, options: &SvgOptions) -> Vec<u8> {
    cutaway_render::svg(&audited.card, &audited.still, options).into_bytes()
}

pub fn png(audited: &Audited, options: &SvgOptions, adapter: Option<&Adapter>) -> Result<Vec<u8>, Error> {
    let too_large = |reason: String| Error::wrong_call(reason, "use a smaller --width");
    let zoom = options.width.map_or(1.0, |width| f64::from(width) / audited.card.size.x);
    let raster = Raster::new(&audited.card, &audited.still, options, adapter).map_err(too_large)?;
    let pixmap = raster.draw(None, zoom).map_err(too_large)?;
    pixmap.encode_png().map_err(|error| too_large(error.to_string()))
}
