//! From the parts on the sheet to its colours: faces, shadows, lines, and last the glass.

use super::depths::Depths;
use super::lines::{self, Pen};
use super::pixels::{PixelBox, color_of, faded, mixed, over};
use super::seen::{CUT, DECK, SHADES, Seen};
use super::{Backdrop, Sketcher, Slot, each_slot, shadows, tag_of};
use crate::illustrator::PLATE_BLUR;
use crate::theme::Paint;
use crate::{Ink, sprite};
use cutaway_core::Bounds;
use glam::Vec2;

/// The lines of a section of one part.
struct Hatching {
    /// A point's product with this, less `start`, counts the lines up to it.
    across: Vec2,
    start: f32,
    spacing: f32,
    pen: Pen,
}

impl Hatching {
    fn new(seen: &Seen, pen: Pen, zoom: f64) -> Self {
        let (along, spacing) = sprite::hatching(seen.part.body.form.cross_hatched);
        let across = (along.perp() / (spacing * zoom)).as_vec2();
        Self { across, start: across.dot(seen.origin), spacing: (spacing * zoom) as f32, pen }
    }

    fn over(&self, x: i32, y: i32, under: u32) -> u32 {
        let count = self.across.dot(Vec2::new(x as f32, y as f32) + 0.5) - self.start;
        let distance = (count - count.floor() - 0.5).abs() * self.spacing;
        let Pen { color, width } = self.pen;
        let cover = if width < 1.0 { (1.0 - distance * 1.3) * width } else { width / 2.0 + 0.5 - distance };
        if cover > 0.0 { over(faded(color, ((cover * 256.0) as u32).min(256)), under) } else { under }
    }
}

impl Sketcher<'_> {
    fn zoom(&self) -> f64 {
        self.eye.as_ref().map_or(1.0, |eye| eye.zoom)
    }

    pub(super) fn backdrop(&self) -> Backdrop {
        let (sheet, fixed) = (self.sheet(), || self.each_slot().filter(|(_, slot)| slot.is_fixed));
        let mut depths = Depths::new(sheet);
        for (place, slot) in fixed().filter(|(_, slot)| !slot.seen.part.glass) {
            depths.fill(&slot.seen, tag_of(place), sheet);
        }
        let mut shadow = shadows::cast(fixed().map(|(_, slot)| &slot.seen), sheet);
        shadows::blur(&mut shadow, sheet.size()[0], PLATE_BLUR * self.zoom());
        Backdrop { depths, shadow }
    }

    pub(super) fn fill_depths(&mut self, area: PixelBox) {
        self.depths.restore(area, self.backdrop.as_ref().map(|backdrop| &backdrop.depths));
        for (place, Slot { seen, is_fixed, .. }) in each_slot(&self.slots) {
            let is_kept = *is_fixed && self.backdrop.is_some();
            if !seen.part.glass && !is_kept && seen.area.meets(area) {
                self.depths.fill(seen, tag_of(place), area);
            }
        }
    }

    pub(super) fn compose(&mut self, area: PixelBox) {
        self.color_faces(area);
        self.draw_lines(area);
        self.panes().into_iter().for_each(|place| self.glaze(place, area));
    }

    /// The places of the glass, in the painter's order: back to front, but a vessel before what is in it.
    fn panes(&self) -> Vec<usize> {
        let panes = self.each_slot().filter(|(_, slot)| slot.seen.part.glass);
        let mut from_largest = Vec::from_iter(panes.map(|(place, slot)| (place, &slot.seen)));
        from_largest.sort_by_key(|(_, seen)| -(seen.part.body.bounds.size().length() * 16.0) as i64);
        let mut panes: Vec<(usize, Bounds, f32)> = Vec::new();
        for (place, Seen { part, points, .. }) in from_largest {
            let bounds = part.body.bounds.transformed(&part.frame);
            let vessels = panes.iter().filter(|(_, other, _)| other.meets(bounds)).map(|(.., depth)| *depth);
            panes.push((place, bounds, points.iter().map(|point| point.z).chain(vessels).fold(f32::MIN, f32::max)));
        }
        panes.sort_by(|a, b| a.2.total_cmp(&b.2));
        panes.into_iter().map(|(place, ..)| place).collect()
    }

    fn color_faces(&mut self, area: PixelBox) {
        let (sheet, zoom, backdrop) = (self.sheet(), self.zoom(), self.backdrop.as_ref());
        let casting = each_slot(&self.slots).filter(|(_, slot)| !(slot.is_fixed && backdrop.is_some()));
        let moving_shadow = shadows::cast(casting.map(|(_, slot)| &slot.seen), area);
        let darkest = color_of(&Paint::plate_shadow(), usize::from(self.surface.is_dark));
        // The deck's colour in each depth of shadow.
        let mut shades = [0; 256];
        for (y, row) in sheet.rows(area) {
            let (tags, colors) = (&self.depths.tags[row.clone()], &mut self.colors[row.clone()]);
            let mut start = 0;
            while let Some(&tag) = tags.get(start) {
                let length = run_length(&tags[start..]);
                let columns = start..start + length;
                let (fill, colors, left) = (self.fills[tag as usize], &mut colors[columns], area.left + start as i32);
                colors.fill(fill);
                match (tag % SHADES, self.slots.get((tag / SHADES).wrapping_sub(1) as usize)) {
                    (DECK, _) => {
                        if shades[0] != fill {
                            shades = std::array::from_fn(|share| {
                                mixed(fill, over(darkest, fill), (share as u32 * 257 + 128) >> 8)
                            });
                        }
                        let moving = &moving_shadow[area.index(left, y)..];
                        let fixed = backdrop.map_or(moving, |backdrop| &backdrop.shadow[row.start + start..]);
                        for ((color, moving), fixed) in colors.iter_mut().zip(moving).zip(fixed) {
                            *color = shades[usize::from(moving | fixed)];
                        }
                    }
                    (CUT, Some(Some(Slot { seen, .. }))) => {
                        let pen = self.dresses[seen.part.material as usize].pen(Ink::Hatch, false);
                        let hatching = Hatching::new(seen, pen, zoom);
                        (left..).zip(colors).for_each(|(x, color)| *color = hatching.over(x, y, fill));
                    }
                    _ => {}
                }
                start += length;
            }
        }
    }

    fn draw_lines(&mut self, area: PixelBox) {
        let (crossings, mut ticks) = (&mut self.crossings, Vec::new());
        crossings.clear();
        for (_, Slot { seen, is_hot, .. }) in each_slot(&self.slots) {
            let dress = &self.dresses[seen.part.material as usize];
            for (ink, ends) in if !seen.part.glass && seen.area.meets(area) { &seen.edges[..] } else { &[] } {
                let kept = if ink.is_tick() { &mut ticks } else { &mut *crossings };
                lines::cross(*ends, dress.pen(*ink, *is_hot), area, (&self.depths, None), |own, _| kept.push(own));
            }
        }
        lines::smooth(crossings, &mut self.colors, &mut self.smoothed);
        ticks.iter().chain(&*crossings).for_each(|crossing| lines::draw(*crossing, &mut self.colors));
    }

    /// Tints what is behind one part of glass, and draws its edges.
    fn glaze(&mut self, place: usize, whole: PixelBox) {
        let Some(Slot { seen, is_hot, .. }) = self.slots[place].as_ref().filter(|slot| slot.seen.area.meets(whole))
        else {
            return;
        };
        let effect = self.figure.parts[seen.part.key.part as usize].effect;
        let is_replaced = effect.is_some_and(|effect| !self.figure.effects[effect as usize].kind.keeps_its_flat_form());
        let dress = &self.dresses[seen.part.material as usize];
        if is_replaced && self.surface.has_shaded_effects || dress.fills[0] | dress.pen(Ink::Fine, false).color == 0 {
            return;
        }
        let (sheet, area) = (self.sheet(), whole.and(seen.area));
        self.pane.reset(area.grown(4));
        self.pane.fill(seen, 0, area.grown(4));

        let is_vivid = |tag: u32| {
            let slot = self.slots.get((tag / SHADES).wrapping_sub(1) as usize).and_then(Option::as_ref);
            slot.is_some_and(|slot| slot.seen.part.vivid)
        };
        let mut last = (0, false);
        for ((_, row), (_, own_row)) in sheet.rows(area).zip(self.pane.sheet.rows(area)) {
            let behind = self.depths.depths[row.clone()].iter().zip(&self.depths.tags[row.clone()]);
            let own = self.pane.depths[own_row.clone()].iter().zip(&self.pane.tags[own_row]);
            for (((depth, tag), (own, shade)), color) in behind.zip(own).zip(&mut self.colors[row]) {
                if own > depth {
                    last = if last.0 == *tag { last } else { (*tag, is_vivid(*tag)) };
                    let fills = if last.1 { &dress.faint_fills } else { &dress.fills };
                    *color = over(fills[(shade % SHADES) as usize], *color);
                }
            }
        }
        for (ink, ends) in &seen.edges {
            let buffers = (&self.depths, Some(&self.pane));
            lines::cross(*ends, dress.pen(*ink, *is_hot), area, buffers, |mut crossing, is_far| {
                if is_far {
                    crossing.pen = if ink.is_tick() { Pen::default() } else { dress.pen(Ink::Far, false) };
                }
                if crossing.pen.color != 0 {
                    lines::draw(crossing, &mut self.colors);
                }
            });
        }
    }
}

/// How many of `tags` are as the first is.
fn run_length(tags: &[u32]) -> usize {
    let is_like = |some: &&[u32; 8]| some.iter().fold(0, |unlike, tag| unlike | (tag ^ tags[0])) == 0;
    let known = 8 * tags.as_chunks().0.iter().take_while(is_like).count();
    known + tags[known..].iter().take_while(|tag| **tag == tags[0]).count()
}
