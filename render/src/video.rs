//! The tour as the frames of a video, one after another.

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
    let mut paint = |start: usize| {
        let steps = (start..count).take(BATCH).map(|index| index as f64 / fps * STEPS_PER_SECOND);
        steps.map(|step| painter.frame_at(step, &mut machine)).collect::<Result<Vec<_>, _>>().map_err(|own| own.message)
    };
    let mut painted = paint(0)?;
    for start in (0..count).step_by(BATCH) {
        // A card belongs to this thread, so it paints the next batch while the others rasterise this one.
        let (batch, mut drawn) = (painted, None);
        painted = rayon::in_place_scope(|scope| {
            scope.spawn(|_| drawn = drawer.draw_all(batch, |_, pixmap| pixmap));
            paint(start + BATCH)
        })?;
        if !drawn.ok_or("a frame cannot be drawn at this size")?.iter().all(|frame| take(size, frame.data())) {
            break;
        }
        (options.progress)(count.min(start + BATCH), count);
    }
    Ok(())
}
