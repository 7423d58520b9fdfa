//! The tour as the frames of a video, one after another.

use crate::backlog::Backlog;
use crate::card::Card;
use crate::frames::{FrameDrawer, TourPainter};
use crate::gif::{FilmOptions, tour_seconds};
use crate::theme::Theme;
use cutaway_model::{Event, Machine, STEPS_PER_SECOND};

/// Frames are made this many at a time, which bounds the memory.
const BATCH: usize = 8;

/// Gives `take` the size of each frame and its pixels, as red, green, blue and opacity.
pub fn video_frames(
    card: &mut Card,
    starts: &[Event],
    (options, fps): (&FilmOptions, f64),
    take: &mut dyn FnMut([u32; 2], &[u8]) -> bool,
) -> Result<(), String> {
    let program = &card.scene.figure.program;
    let count = (tour_seconds(program) * fps - 1e-6).ceil().max(1.0) as usize;
    let mut drawer = FrameDrawer::new(card, options.width, options.theme == Theme::Dark, options.adapter);
    let mut machine = Machine::start(program, starts).map_err(|fault| fault.message)?;
    let (size, mut painter) = (drawer.size(), TourPainter::new(card, &options.overlay, &drawer));
    let steps = (0..count).map(|index| index as f64 / fps * STEPS_PER_SECOND);
    let mut frames = Backlog::new(steps.map(|step| painter.frame_at(step, &mut machine)));
    for start in (0..count).step_by(BATCH) {
        let batch = frames.take(BATCH)?;
        let drawn = frames.painting_during(|| drawer.draw_all(batch, |_, pixmap| pixmap))?;
        if !drawn.ok_or("a frame cannot be drawn at this size")?.iter().all(|frame| take(size, frame.data())) {
            break;
        }
        (options.progress)(count.min(start + BATCH), count);
    }
    Ok(())
}
