//! The tour as an animated GIF, with its captions.

use crate::card::{Card, Text};
use crate::effects::Adapter;
use crate::marks::{self, Mark, Marker};
use crate::text::TextStyle;
use crate::theme::{self, Theme};
use cutaway_model::{Evaluator, Machine, STEPS_PER_SECOND, schedule};
use cutaway_paint::Shading;
use cutaway_scenes::Script;
use glam::{DAffine2, DVec2};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};
use tiny_skia::{Pixmap, Transform};

const FRAME_LIMIT: usize = 600;
const DEFAULT_FPS: f64 = 12.5;
/// How long a figure without a tour runs, in steps.
const UNSCRIPTED: u64 = 240;
/// The last frames fade into the first, so that the loop does not jump.
const FADING: usize = 4;
/// Frames are made this many at a time, which bounds the memory.
const BATCH: usize = 12;
/// The index of pixels that stay as they were.
const UNCHANGED: u8 = 255;

pub struct GifOptions<'a> {
    pub theme: Theme,
    pub width: u32,
    pub fps: Option<f64>,
    pub adapter: Option<&'a Adapter>,
    /// Drawn over every frame.
    pub overlay: Vec<Mark>,
    /// Is told how many frames are done, of how many.
    pub progress: &'a dyn Fn(usize, usize),
}

/// What is under the shaded effects, those, and what is over them.
type Frame = (Vec<Mark>, Vec<Shading>, Vec<Mark>);

/// The number of frames and their rate, or why there would be too many.
pub fn gif_timing(program: &cutaway_model::Program, fps: Option<f64>) -> Result<(usize, f64), String> {
    let seconds = schedule(&program.tour).1.last().copied().unwrap_or(UNSCRIPTED) as f64 / STEPS_PER_SECOND;
    let fps = fps.unwrap_or(DEFAULT_FPS.min(FRAME_LIMIT as f64 / seconds));
    match (seconds * fps - 1e-6).ceil().max(1.0) as usize {
        count if count <= FRAME_LIMIT => Ok((count, fps)),
        count => Err(format!("{seconds:.1} s at {fps} frames a second is {count} frames, past the limit of 600")),
    }
}

pub fn gif(card: &mut Card, starts: &[cutaway_model::Event], options: &GifOptions) -> Result<Vec<u8>, String> {
    let (scene, fonts) = (card.scene, card.fonts);
    let (program, (events, ends)) = (&scene.figure.program, schedule(&scene.figure.program.tour));
    let ((count, fps), script) = (gif_timing(program, options.fps)?, Script { events, ..Script::default() });
    let (zoom, origin, theme) =
        (f64::from(options.width) / card.size.x, card.origin, usize::from(options.theme == Theme::Dark));
    let size = (card.size * zoom).round().max(DVec2::ONE);
    let [width, height] = [size.x, size.y].map(|length| u16::try_from(length as u32).ok());
    let (width, height) = width.zip(height).ok_or("the image passes the limit of 65,535 px high")?;
    let mut machine = Machine::start(program, starts).map_err(|fault| fault.message)?;
    let mut marker = Marker::default();
    marker.shaded = options.adapter.is_some();
    let mut frame_at = |step: f64, machine: &mut Machine| -> Result<Frame, cutaway_model::Fault> {
        while machine.state.step < step as u64 {
            machine.step(&script.due(machine.state.step + 1))?;
        }
        let still = card.still(&machine.between(step.fract(), &script.due(machine.state.step + 1)))?;
        let said = program.tour.get(ends.partition_point(|end| (*end as f64) <= step));
        let caption = said.map_or(Ok(String::new()), |said| Evaluator::new(program, &still.state).text(&said.say))?;
        let room = card.figure.size().x - 112.0;
        let style =
            TextStyle::HINT.sized((1.7 * room / fonts.width(&caption, TextStyle::HINT.sized(1.0)).max(1.0)).min(26.0));
        let lines = fonts.wrap(&caption, style, room);
        let at = |line: usize| {
            DVec2::new(
                card.figure.center().x,
                card.figure.max.y - 18.0 - (lines.len() - 1 - line) as f64 * style.leading(),
            )
        };
        let captions = lines
            .iter()
            .enumerate()
            .map(|(index, line)| Mark::text(&Text::new(fonts, line, style, "ink", at(index), 0.5, scene.at)));
        let object = marker.object(&scene.figure, fonts, &still.pose, &still.picture, Some(theme::PAPER));
        let under = marks::furniture(&still)
            .into_iter()
            .chain(object.into_iter().map(|mark| mark.placed(DAffine2::from_translation(origin))));
        let over = still
            .labels
            .iter()
            .flat_map(|label| marks::label(card, label))
            .chain(captions)
            .chain(options.overlay.clone());
        let shadings = if options.adapter.is_some() { crate::png::shadings(card, &still) } else { Vec::new() };
        Ok((
            under.map(|mark| mark.outlined(fonts)).collect(),
            shadings,
            over.map(|mark| mark.outlined(fonts)).collect(),
        ))
    };
    let adapter = options.adapter;
    let draw = |(under, shadings, over): &Frame| {
        let (mut pixmap, [_, red, green, blue]) =
            (Pixmap::new(width.into(), height.into())?, theme::PAPER[theme].to_be_bytes());
        pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
        under.iter().for_each(|mark| mark.draw(theme, zoom, &mut pixmap));
        let placed = Transform::from_scale(zoom as f32, zoom as f32).pre_translate(origin.x as f32, origin.y as f32);
        shadings.iter().try_for_each(|shading| adapter?.draw(shading, theme == 1, placed, &mut pixmap))?;
        over.iter().for_each(|mark| mark.draw(theme, zoom, &mut pixmap));
        Some(pixmap)
    };
    let mut frames = |indices: &mut dyn Iterator<Item = usize>, machine: &mut Machine| {
        let frames = indices.map(|index| frame_at(index as f64 / fps * STEPS_PER_SECOND, machine));
        frames.collect::<Result<Vec<_>, _>>().map_err(|fault| fault.message)
    };
    let pixmaps = |frames: &[Frame]| {
        frames.par_iter().map(draw).collect::<Option<Vec<Pixmap>>>().ok_or("a frame cannot be drawn at this size")
    };
    let samples = pixmaps(&frames(&mut (0..count).step_by(count.div_ceil(BATCH)), &mut machine.clone())?)?;
    let (first, palette) = (samples[0].clone(), palette(&samples));
    let mut film = Film { width: width.into(), shown: Vec::new(), frames: Vec::new() };
    let centiseconds = |index: usize| (index as f64 * 100.0 / fps).round() as u16;
    let mut painted = frames(&mut (0..count).take(BATCH), &mut machine)?;
    for start in (0..count).step_by(BATCH) {
        // A card belongs to this thread, so it paints the next batch while the others rasterise this one.
        let mut batch = Ok(Vec::new());
        painted = rayon::in_place_scope(|scope| {
            scope.spawn(|_| batch = pixmaps(&painted));
            frames(&mut (start + BATCH..count).take(BATCH), &mut machine)
        })?;
        let mut batch = batch?;
        for (index, pixmap) in
            (start..).zip(&mut batch).filter(|(index, _)| count > 4 * FADING && index + FADING >= count)
        {
            let share = (index + FADING + 1 - count) as f32 / (FADING + 1) as f32;
            pixmap.data_mut().iter_mut().zip(first.data()).for_each(|(own, aim)| {
                *own = (f32::from(*own) + (f32::from(*aim) - f32::from(*own)) * share).round() as u8
            });
        }
        for (index, pixels) in
            (start..).zip(batch.par_iter().map(|pixmap| indexed(pixmap, &palette)).collect::<Vec<_>>())
        {
            film.add(pixels, centiseconds(index + 1).saturating_sub(centiseconds(index)).max(2));
        }
        (options.progress)(count.min(start + BATCH), count);
    }
    let mut encoder = gif::Encoder::new(
        Vec::new(),
        width,
        height,
        &[palette.as_flattened(), &[0; 768][palette.len() * 3..]].concat(),
    )
    .map_err(|error| error.to_string())?;
    let written = encoder
        .set_repeat(gif::Repeat::Infinite)
        .and_then(|()| film.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame)));
    written.and_then(|()| encoder.into_inner()).map_err(|error| error.to_string())
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

/// The commonest colours exactly, since the drawing is flat; then those that mend the most error.
fn palette(samples: &[Pixmap]) -> Vec<[u8; 3]> {
    let mut counts = BTreeMap::<[u8; 3], f64>::new();
    for run in samples.iter().flat_map(|sample| sample.pixels().chunk_by(|a, b| a == b)) {
        *counts.entry([run[0].red(), run[0].green(), run[0].blue()]).or_default() += run.len() as f64;
    }
    let mut left: Vec<([u8; 3], f64, u32)> = counts.into_iter().map(|(color, count)| (color, count, 1 << 20)).collect();
    let mut palette = Vec::new();
    while let Some(&(color, ..)) = left
        .iter()
        .max_by(|a, b| (a.1 * f64::from(a.2)).total_cmp(&(b.1 * f64::from(b.2))))
        .filter(|best| best.2 > 0 && palette.len() < usize::from(UNCHANGED))
    {
        palette.push(color);
        left.iter_mut().for_each(|(other, _, error)| *error = difference(color, *other).min(*error));
    }
    palette
}

fn indexed(pixmap: &Pixmap, palette: &[[u8; 3]]) -> Vec<u8> {
    let (mut known, mut pixels) = (HashMap::new(), Vec::with_capacity(pixmap.pixels().len()));
    for run in pixmap.pixels().chunk_by(|a, b| a == b) {
        let color = [run[0].red(), run[0].green(), run[0].blue()];
        let index = *known.entry(color).or_insert_with(|| {
            (0..palette.len()).min_by_key(|index| difference(color, palette[*index])).unwrap_or(0) as u8
        });
        pixels.extend(std::iter::repeat_n(index, run.len()));
    }
    pixels
}

/// Frames that each hold only what has changed.
struct Film {
    width: usize,
    shown: Vec<u8>,
    frames: Vec<gif::Frame<'static>>,
}

impl Film {
    fn add(&mut self, pixels: Vec<u8>, delay: u16) {
        let (width, differs) = (self.width, |pixel: &usize| self.shown.get(*pixel) != Some(&pixels[*pixel]));
        let corners =
            (0..pixels.len()).filter(differs).map(|pixel| [pixel % width, pixel / width, pixel % width, pixel / width]);
        match (corners.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]), self.frames.last_mut()) {
            (None, Some(last)) => last.delay = last.delay.saturating_add(delay),
            (area, _) => {
                let [left, top, right, bottom] = area.unwrap_or_default();
                let within = (top..=bottom).flat_map(|row| row * width + left..=row * width + right);
                let changed: Vec<u8> =
                    within.map(|pixel| if differs(&pixel) { pixels[pixel] } else { UNCHANGED }).collect();
                let mut frame = gif::Frame::from_indexed_pixels(
                    (right - left + 1) as u16,
                    (bottom - top + 1) as u16,
                    changed,
                    Some(UNCHANGED),
                );
                (frame.left, frame.top, frame.delay, frame.dispose) =
                    (left as u16, top as u16, delay, gif::DisposalMethod::Keep);
                frame.make_lzw_pre_encoded();
                self.frames.push(frame);
            }
        }
        self.shown = pixels;
    }
}
