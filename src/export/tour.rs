//! The tour, as a GIF.

use super::still::small_text;
use crate::error::Error;
use crate::moment::{Audited, Moment, Relaid};
use crate::options::ExportOptions;
use cutaway_audit::{Finding, Progress};
use cutaway_render::card::Framing;
use cutaway_render::{Adapter, GifOptions, SvgOptions};
use cutaway_scenes::Scene;

const GIF_WIDTH: u32 = 800;

/// Refuses a tour that has too many frames.
pub fn check_length(scene: &Scene, fps: Option<f64>) -> Result<(), Error> {
    let timing = cutaway_render::gif_timing(&scene.figure.program, fps);
    timing.map(drop).map_err(|reason| Error::wrong_call(reason, "use a lower --fps, or shorten the tour"))
}

/// The card that the tour is filmed on, if it is not the standard one.
#[derive(Default)]
pub struct FilmSet<'a>(Option<Relaid<'a>>);

impl<'a> FilmSet<'a> {
    pub fn lay_out(moment: &Moment<'a>, options: &ExportOptions) -> Result<Self, Error> {
        let framing = options.moment.card.framing(options.look.width.unwrap_or(GIF_WIDTH).into());
        framing.map(|framing| moment.laid_out(Framing { has_captions: true, ..framing })).transpose().map(Self)
    }

    /// What the audit of the standard card could not see.
    pub fn findings(&self, options: &ExportOptions) -> Vec<Finding> {
        let Some(relaid) = &self.0 else { return Vec::new() };
        let zoom = f64::from(options.look.width.unwrap_or(GIF_WIDTH)) / relaid.card.size.x;
        let small = options.moment.card.aspect.and_then(|_| small_text(relaid.card.scene, zoom));
        relaid.label_findings().chain(small).collect()
    }

    pub fn gif(
        &mut self,
        audited: &mut Audited<'a>,
        svg: &SvgOptions,
        fps: Option<f64>,
        adapter: Option<&Adapter>,
        progress: &Progress,
    ) -> Result<Vec<u8>, Error> {
        let card = self.0.as_mut().map_or(&mut audited.card, |relaid| &mut relaid.card);
        let options = GifOptions {
            theme: svg.theme,
            width: svg.width.unwrap_or(GIF_WIDTH),
            fps,
            adapter,
            overlay: svg.flags.iter().flat_map(|_| card.draft_graphics(&[])).collect(),
            progress: &|done, frames| progress.reach("drawing the frames", done, frames),
        };
        cutaway_render::gif(card, &audited.script.starts, &options)
            .map_err(|reason| Error::wrong_call(reason, "mend what the audit reports, or use a smaller --width"))
    }
}
