//! The tour as an animated GIF, with its captions.

mod colors;
mod film;

use crate::backlog::Backlog;
use crate::card::Card;
use crate::display::Graphic;
use crate::effects::Adapter;
use crate::frames::{FrameDrawer, TourPainter};
use crate::theme::Theme;
use colors::Palette;
use cutaway_model::{Machine, STEPS_PER_SECOND, schedule};
use film::Film;
use tiny_skia::Pixmap;

const FRAME_LIMIT: usize = 600;
const DEFAULT_FPS: f64 = 12.5;
/// How long a figure without a tour runs, in steps.
const UNSCRIPTED: u64 = 240;
/// The last frames fade into the first, so that the loop does not jump.
const FADING: usize = 4;
/// Frames are made this many at a time, which bounds the memory.
const BATCH: usize = 12;
const UNDRAWABLE: &str = "a frame cannot be drawn at this size";

pub struct FilmOptions<'a> {
    pub theme: Theme,
    pub width: u32,
    pub fps: Option<f64>,
    pub adapter: Option<&'a Adapter>,
    /// Drawn over every frame.
    pub overlay: Vec<Graphic>,
    /// Is told how many frames are done, of how many.
    pub progress: &'a dyn Fn(usize, usize),
}

/// How long a film of the figure lasts.
pub fn tour_seconds(program: &cutaway_model::Program) -> f64 {
    schedule(&program.tour).1.last().copied().unwrap_or(UNSCRIPTED) as f64 / STEPS_PER_SECOND
}

/// The number of frames and their rate, or why there would be too many.
pub fn gif_timing(program: &cutaway_model::Program, fps: Option<f64>) -> Result<(usize, f64), String> {
    let seconds = tour_seconds(program);
    let fps = fps.unwrap_or(DEFAULT_FPS.min(FRAME_LIMIT as f64 / seconds));
    match (seconds * fps - 1e-6).ceil().max(1.0) as usize {
        count if count <= FRAME_LIMIT => Ok((count, fps)),
        count => Err(format!("{seconds:.1} s at {fps} frames a second is {count} frames, past the limit of 600")),
    }
}

pub fn gif(card: &mut Card, starts: &[cutaway_model::Event], options: &FilmOptions) -> Result<Vec<u8>, String> {
    let program = &card.scene.figure.program;
    let (count, fps) = gif_timing(program, options.fps)?;
    let mut drawer = FrameDrawer::new(card, options.width, options.theme == Theme::Dark, options.adapter);
    let mut film = Film::new(drawer.size()).ok_or("the image passes the limit of 65,535 px high")?;
    let mut machine = Machine::start(program, starts).map_err(|fault| fault.message)?;

    let mut painter = TourPainter::new(card, &options.overlay, &drawer);
    let step_of = |index: usize| index as f64 / fps * STEPS_PER_SECOND;
    let mut sampler = machine.clone();
    let samples = (0..count).step_by(count.div_ceil(BATCH)).map(|index| painter.frame_at(step_of(index), &mut sampler));
    let samples = samples.collect::<Result<Vec<_>, _>>().map_err(|fault| fault.message)?;
    let mut frames = Backlog::new((0..count).map(|index| painter.frame_at(step_of(index), &mut machine)));

    let choose = || {
        let mut samples = drawer.draw_all(samples, |_, pixmap| pixmap)?;
        Some((Palette::choose(&samples), samples.swap_remove(0)))
    };
    let (palette, first) = frames.painting_during(choose)?.ok_or(UNDRAWABLE)?;
    let like = palette.likeness(&first);
    let indexed = |index: usize, mut pixmap: Pixmap| {
        if count > 4 * FADING && index + FADING >= count {
            fade(&mut pixmap, &first, (index + FADING + 1 - count) as f32 / (FADING + 1) as f32);
        }
        let centiseconds = |index: usize| (index as f64 * 100.0 / fps).round() as u16;
        (palette.indexed(&pixmap, like.as_ref()), centiseconds(index + 1).saturating_sub(centiseconds(index)).max(2))
    };
    for start in (0..count).step_by(BATCH) {
        let batch = frames.take(BATCH)?;
        let add = || {
            let drawn = drawer.draw_all(batch, |place, pixmap| indexed(start + place, pixmap));
            drawn.map(|frames| film.add_all(frames, &palette.colors))
        };
        frames.painting_during(add)?.ok_or(UNDRAWABLE)?;
        (options.progress)(count.min(start + BATCH), count);
    }
    film.encode(&palette.colors).map_err(|error| error.to_string())
}

/// Mixes this share of `aim` into `pixmap`.
fn fade(pixmap: &mut Pixmap, aim: &Pixmap, share: f32) {
    for (own, aim) in pixmap.data_mut().iter_mut().zip(aim.data()) {
        *own = (f32::from(*own) + (f32::from(*aim) - f32::from(*own)) * share).round() as u8;
    }
}
