//! The tour, as a GIF.

use crate::error::Error;
use crate::moment::Audited;
use cutaway_audit::Progress;
use cutaway_render::{Adapter, GifOptions, SvgOptions};
use cutaway_scenes::Scene;

const GIF_WIDTH: u32 = 800;

/// Refuses a tour that has too many frames.
pub fn check_length(scene: &Scene, fps: Option<f64>) -> Result<(), Error> {
    let timing = cutaway_render::gif_timing(&scene.figure.program, fps);
    timing.map(drop).map_err(|reason| Error::wrong_call(reason, "use a lower --fps, or shorten the tour"))
}

pub fn gif(
    audited: &mut Audited,
    svg: &SvgOptions,
    fps: Option<f64>,
    adapter: Option<&Adapter>,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    let options = GifOptions {
        theme: svg.theme,
        width: svg.width.unwrap_or(GIF_WIDTH),
        fps,
        adapter,
        overlay: svg.flags.iter().flat_map(|_| audited.card.draft_graphics(&[])).collect(),
        progress: &|done, frames| progress.reach("drawing the frames", done, frames),
    };
    cutaway_render::gif(&mut audited.card, &audited.script.starts, &options)
        .map_err(|reason| Error::wrong_call(reason, "mend what the audit reports, or use a smaller --width"))
}
