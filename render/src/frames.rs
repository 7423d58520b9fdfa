//! The tour as frames of pixels, with its captions.

use crate::card::Card;
use crate::display::Graphic;
use crate::effects::Adapter;
use crate::pixels::{OutlinedGraphic, draw_outlined, outlined};
use crate::theme;
use cutaway_model::{Evaluator, Fault, Machine, schedule};
use cutaway_paint::{Manner, Shading, Shadows};
use cutaway_scenes::Script;
use glam::DVec2;
use tiny_skia::{Color, Pixmap, Transform};

/// What is under the shaded effects, those, and what is over them.
pub struct TourFrame {
    under: Vec<OutlinedGraphic>,
    shadings: Vec<Shading>,
    over: Vec<OutlinedGraphic>,
}

/// Lists what each frame shows. It holds the card, and so stays on the card's thread.
pub struct TourPainter<'a, 'card> {
    card: &'a mut Card<'card>,
    script: Script,
    /// The step at which each of the tour's steps ends.
    ends: Vec<u64>,
    manner: Manner,
    /// Drawn over every frame.
    overlay: &'a [Graphic],
}

impl<'a, 'card> TourPainter<'a, 'card> {
    pub fn new(card: &'a mut Card<'card>, overlay: &'a [Graphic], shaded_effects: bool) -> Self {
        let (events, ends) = schedule(&card.scene.figure.program.tour);
        let manner = Manner { shaded_effects, ..Manner::with_shadows(Shadows::Sharp { ground: Some(theme::PAPER) }) };
        Self { card, script: Script { events, ..Script::default() }, ends, manner, overlay }
    }

    /// Runs `machine` on to `step`, which may lie between two of its own.
    pub fn frame_at(&mut self, step: f64, machine: &mut Machine) -> Result<TourFrame, Fault> {
        while machine.state.step < step as u64 {
            machine.step(&self.script.due(machine.state.step + 1))?;
        }
        let still = self.card.still(&machine.between(step.fract(), &self.script.due(machine.state.step + 1)))?;
        let (card, program) = (&*self.card, &self.card.scene.figure.program);
        let caption = match program.tour.get(self.ends.partition_point(|end| (*end as f64) <= step)) {
            Some(tour_step) => Evaluator::new(program, &still.state).text(&tour_step.say)?,
            None => String::new(),
        };

        let mut over = card.overlay(&still);
        over.extend(card.caption_graphics(&caption));
        over.extend_from_slice(self.overlay);
        Ok(TourFrame {
            under: outlined(card.underlay(&still, self.manner), card.fonts),
            shadings: if self.manner.shaded_effects { card.shadings(&still) } else { Vec::new() },
            over: outlined(over, card.fonts),
        })
    }
}

/// Draws frames, on any thread.
pub struct FrameDrawer<'a> {
    pub size: [u32; 2],
    /// Pixels to each of the card's.
    pub zoom: f64,
    /// Where the world's origin is on the card.
    pub origin: DVec2,
    pub dark: bool,
    pub adapter: Option<&'a Adapter>,
}

impl FrameDrawer<'_> {
    pub fn draw(&self, frame: &TourFrame) -> Option<Pixmap> {
        let theme = usize::from(self.dark);
        let [_, red, green, blue] = theme::PAPER[theme].to_be_bytes();
        let mut pixmap = Pixmap::new(self.size[0], self.size[1])?;
        pixmap.fill(Color::from_rgba8(red, green, blue, 255));
        draw_outlined(&frame.under, theme, self.zoom, &mut pixmap);
        let zoom = self.zoom as f32;
        let placed = Transform::from_scale(zoom, zoom).pre_translate(self.origin.x as f32, self.origin.y as f32);
        for shading in &frame.shadings {
            self.adapter?.draw(shading, self.dark, placed, &mut pixmap)?;
        }
        draw_outlined(&frame.over, theme, self.zoom, &mut pixmap);
        Some(pixmap)
    }
}
