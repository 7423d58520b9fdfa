//! The tour as frames of pixels, with its captions.

use crate::card::{Card, Station};
use crate::display::Graphic;
use crate::effects::Adapter;
use crate::pixels::{Mark, marks};
use crate::stencil::{KnownMarks, MarkName, Stencils};
use crate::theme;
use cutaway_model::{Evaluator, Fault, GLIDE_SECONDS, Machine, STEPS_PER_SECOND, View, glided, schedule};
use cutaway_paint::{Manner, Shading, Shadows, Technique};
use cutaway_scenes::Script;
use glam::DVec2;
use rayon::prelude::*;
use tiny_skia::{Color, Pixmap, Transform};

/// What is under the shaded effects, those, and what is over them.
pub struct TourFrame {
    under: Vec<Mark>,
    shadings: Vec<Shading>,
    /// Where the world's origin is on the card.
    origin: DVec2,
    over: Vec<Mark>,
}

/// Lists what each frame shows. It holds the card, and so stays on the card's thread.
pub struct TourPainter<'a, 'card> {
    card: &'a mut Card<'card>,
    script: Script,
    /// The step at which each of the tour's steps ends.
    ends: Vec<u64>,
    manner: Manner,
    zoom: f64,
    /// Drawn over every frame.
    overlay: &'a [Graphic],
    /// The card in each view that it has been in, home first.
    stations: Vec<(View, Station)>,
}

impl Drop for TourPainter<'_, '_> {
    fn drop(&mut self) {
        self.card.resume(&self.stations[0].1);
    }
}

impl<'a, 'card> TourPainter<'a, 'card> {
    pub fn new(card: &'a mut Card<'card>, overlay: &'a [Graphic], drawer: &FrameDrawer) -> Self {
        let (events, ends) = schedule(&card.scene.figure.program.tour);
        let shaded_effects = drawer.adapter.is_some();
        let technique = if drawer.zoom < 1.0 { Technique::Faceted } else { Technique::Toned };
        let manner = Manner { technique, shaded_effects, shadows: Shadows::Unmerged };
        let (script, stations) = (Script { events, ..Script::default() }, vec![(card.view.clone(), card.station())]);
        Self { card, script, ends, manner, zoom: drawer.zoom, overlay, stations }
    }

    /// The place among `stations` of the one for a step of the tour.
    fn station_of(&mut self, step: usize) -> Result<usize, Fault> {
        let view = self.card.view_of_step(&self.stations[0].0, step);
        let known = self.stations.iter().position(|(own, _)| *own == view);
        let Some(stop) = self.card.stops.get(step).filter(|_| known.is_none()) else { return Ok(known.unwrap_or(0)) };
        self.card.visit(view.clone(), stop)?;
        self.stations.push((view, self.card.station()));
        Ok(self.stations.len() - 1)
    }

    /// Puts the card in the view of the tour's step at `index`, or on its way there.
    fn follow_views(&mut self, index: usize, step: f64) -> Result<(), Fault> {
        let (last, own) = (index.checked_sub(1).map_or(Ok(0), |last| self.station_of(last))?, self.station_of(index)?);
        let start = index.checked_sub(1).map_or(0, |last| self.ends[last]) as f64;
        let length = self.ends.get(index).map_or(0.0, |end| *end as f64 - start).min(GLIDE_SECONDS * STEPS_PER_SECOND);
        let (mut from, to) = (self.stations[last].1.lens.clone(), &self.stations[own].1);
        self.card.resume(to);
        if step - start < length && from != to.lens {
            from.unwind(&to.lens, self.stations[0].0.turn);
            self.card.look_through(from.towards(&to.lens, glided((step - start) / length)));
        }
        Ok(())
    }

    /// Runs `machine` on to `step`, which may lie between two of its own.
    pub fn frame_at(&mut self, step: f64, machine: &mut Machine) -> Result<TourFrame, Fault> {
        while machine.state.step < step as u64 {
            machine.step(&self.script.due(machine.state.step + 1))?;
        }
        let index = self.ends.partition_point(|end| (*end as f64) <= step);
        self.follow_views(index, step)?;
        let still = self.card.still(&machine.between(step.fract(), &self.script.due(machine.state.step + 1)))?;
        let (card, program) = (&*self.card, &self.card.scene.figure.program);
        let caption = match program.tour.get(index) {
            Some(tour_step) => Evaluator::new(program, &still.state).text(&tour_step.say)?,
            None => String::new(),
        };

        let mut over = card.overlay(&still);
        over.extend(card.caption_graphics(&caption));
        over.extend_from_slice(self.overlay);
        let mut under = card.underlay(&still, self.manner);
        [&mut under, &mut over].into_iter().for_each(|graphics| card.scheme.recolor(graphics));
        Ok(TourFrame {
            under: marks(under, card.fonts, self.zoom),
            origin: card.origin,
            shadings: if self.manner.shaded_effects { card.shadings(&still) } else { Vec::new() },
            over: marks(over, card.fonts, self.zoom),
        })
    }
}

/// Draws frames, on any thread.
pub struct FrameDrawer<'a> {
    size: [u32; 2],
    /// Pixels to each of the card's.
    zoom: f64,
    paper: theme::Colors,
    dark: bool,
    adapter: Option<&'a Adapter>,
    stencils: Stencils,
    /// The marks that all frames start with, as their names, and an image of them.
    backdrop: Option<(Vec<MarkName>, Pixmap)>,
}

impl<'a> FrameDrawer<'a> {
    pub fn new(card: &Card, width: u32, dark: bool, adapter: Option<&'a Adapter>) -> Self {
        let zoom = f64::from(width) / card.size.x;
        let size = (card.size * zoom).round().max(DVec2::ONE).to_array().map(|length| length as u32);
        Self {
            size,
            zoom,
            paper: card.scheme.own(theme::PAPER),
            dark,
            adapter,
            stencils: Stencils::new(size),
            backdrop: None,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// What `finish` makes of each frame's place in the list and its pixels. `None` if one cannot be drawn.
    pub fn draw_all<T: Send>(
        &mut self,
        frames: Vec<TourFrame>,
        finish: impl Fn(usize, Pixmap) -> T + Sync,
    ) -> Option<Vec<T>> {
        let known = |frame: TourFrame| ([frame.under, frame.over].map(KnownMarks::of), (frame.shadings, frame.origin));
        let mut frames: Vec<_> = frames.into_par_iter().map(known).collect();
        let shared = KnownMarks::take_shared_start(&mut Vec::from_iter(frames.iter_mut().map(|([under, _], _)| under)));
        if self.backdrop.as_ref().is_none_or(|(names, _)| *names != shared.names()) {
            self.backdrop = Some((shared.names(), self.on_paper(&shared)?));
        }
        self.stencils.prepare(frames.iter().flat_map(|(marks, _)| marks));
        let each = frames.into_par_iter().enumerate();
        each.map(|(index, (marks, (shadings, origin)))| Some(finish(index, self.draw(&marks, &shadings, origin)?)))
            .collect()
    }

    fn on_paper(&self, marks: &KnownMarks) -> Option<Pixmap> {
        let [_, red, green, blue] = self.paper[usize::from(self.dark)].to_be_bytes();
        let mut pixmap = Pixmap::new(self.size[0], self.size[1])?;
        pixmap.fill(Color::from_rgba8(red, green, blue, 255));
        self.stencils.draw(marks, usize::from(self.dark), &mut pixmap);
        Some(pixmap)
    }

    fn draw(&self, [under, over]: &[KnownMarks; 2], shadings: &[Shading], origin: DVec2) -> Option<Pixmap> {
        let (theme, mut pixmap) = (usize::from(self.dark), self.backdrop.as_ref()?.1.clone());
        self.stencils.draw(under, theme, &mut pixmap);
        let zoom = self.zoom as f32;
        let placed = Transform::from_scale(zoom, zoom).pre_translate(origin.x as f32, origin.y as f32);
        for shading in shadings {
            self.adapter?.draw(shading, self.dark, placed, &mut pixmap)?;
        }
        self.stencils.draw(over, theme, &mut pixmap);
        Some(pixmap)
    }
}
