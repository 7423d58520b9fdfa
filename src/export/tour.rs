//! The tour, as a GIF or a video.

use super::form::OutputForm;
use super::still::small_text;
use super::video;
use crate::error::Error;
use crate::moment::{Audited, Moment, Relaid};
use crate::options::ExportOptions;
use crate::world::World;
use cutaway_audit::Finding;
use cutaway_render::card::{Framing, WIDTH};
use cutaway_render::{Adapter, FilmOptions, SvgOptions};
use cutaway_scenes::Scene;

const GIF_WIDTH: u32 = 800;
const FASTEST_GIF: f64 = 50.0;

/// Refuses a tour that has too many frames.
pub fn check_length(scene: &Scene, fps: Option<f64>) -> Result<(), Error> {
    if fps.is_some_and(|fps| fps > FASTEST_GIF) {
        return Err(Error::wrong_call("--fps passes the limit of 50 that a GIF can play", "lower it, or write .mp4"));
    }
    let timing = cutaway_render::gif_timing(&scene.figure.program, fps);
    timing.map(drop).map_err(|reason| Error::wrong_call(reason, "use a lower --fps, or shorten the tour"))
}

/// The card that the tour is filmed on, if it is not the standard one.
#[derive(Default)]
pub struct FilmSet<'a> {
    own: Option<Relaid<'a>>,
    width: u32,
}

impl<'a> FilmSet<'a> {
    pub fn lay_out(moment: &Moment<'a>, options: &ExportOptions, is_video: bool) -> Result<Self, Error> {
        let width = options.look.width.unwrap_or(if is_video { WIDTH as u32 } else { GIF_WIDTH });
        let framing = options.moment.card.framing(width.into()).map(|own| Framing { has_captions: true, ..own });
        Ok(Self { own: moment.laid_out_anew(framing, &moment.home)?, width })
    }

    /// What the audit of the standard card could not see.
    pub fn findings(&self, options: &ExportOptions) -> Vec<Finding> {
        let Some(relaid) = &self.own else { return Vec::new() };
        let zoom = f64::from(self.width) / relaid.card.size.x;
        let small = options.moment.card.aspect.and_then(|_| small_text(relaid.card.scene, zoom));
        relaid.findings().chain(small).collect()
    }

    pub fn film(
        &mut self,
        world: &dyn World,
        audited: &mut Audited<'a>,
        (form, svg): (OutputForm, &SvgOptions),
        fps: Option<f64>,
        adapter: Option<&Adapter>,
    ) -> Result<Vec<u8>, Error> {
        let card = self.own.as_mut().map_or(&mut audited.card, |relaid| &mut relaid.card);
        let options = FilmOptions {
            theme: svg.theme,
            width: self.width,
            fps,
            adapter,
            overlay: svg.flags.iter().flat_map(|_| card.draft_graphics(&[])).collect(),
            progress: &|done, frames| world.progress().reach("drawing the frames", done, frames),
        };
        match form {
            OutputForm::Gif => cutaway_render::gif(card, &audited.script.starts, &options).map_err(undrawable),
            _ => video::encode(world, form, fps, |fps, take| {
                cutaway_render::video_frames(card, &audited.script.starts, (&options, fps), take).map_err(undrawable)
            }),
        }
    }
}

fn undrawable(reason: String) -> Error {
    Error::wrong_call(reason, "mend what the audit reports, or use a smaller --width")
}
