//! A plain depth buffer of the solids that are painted. It shares no code with the painter.

mod plane;
mod seen;

pub use plane::{Mark, Plane, mark_of, part_of};

use cutaway_model::{Expr, Part, Pose, Posed};
use cutaway_render::card::{Card, Rect};
use glam::{DAffine3, DVec2, DVec3};
use plane::Underlay;
use seen::{Eye, Seen};
use std::ops::Range;

/// No part is at this pixel.
pub const NOTHING: u32 = u32::MAX;

/// Round what is drawn, a buffer has this many pixels more.
const MARGIN: f64 = 8.0;

/// One pixel for each of the card's, within a frame. Nothing is seen outside that.
pub struct DepthBuffer {
    pub width: usize,
    pub height: usize,
    pub frame: Rect,
    /// All that is seen of a close-up.
    window: Option<Rect>,
    pub opaque: Plane,
    /// The glass that is in front of that, and the area that it has ever been in. It has no pixels until there is some.
    pub glass: Plane,
    pub glazed: Rect,
    /// The opaque parts that never move, with where they stand, and what they have drawn under the others.
    fixed: Option<Vec<(u32, DAffine3)>>,
    underlay: Underlay,
}

/// What must be drawn to bring a buffer to a pose.
pub struct Redrawing<'p, 'm> {
    eye: Eye<'m>,
    pose: &'p Pose,
    /// Nothing has changed outside this.
    area: Rect,
    /// By their indices in the pose, the parts that have been projected already.
    seen: Vec<Option<Seen<'m>>>,
}

impl<'p, 'm> Redrawing<'p, 'm> {
    fn of(card: &Card<'m>, pose: &'p Pose, area: Rect) -> Self {
        Self { eye: Eye::of(card), pose, area, seen: pose.parts.iter().map(|_| None).collect() }
    }

    fn take(&mut self, index: u32) -> Seen<'m> {
        self.seen[index as usize].take().unwrap_or_else(|| self.eye.see(&self.pose.parts[index as usize]))
    }
}

/// The whole pixels round all that can be seen of `area`.
fn frame_for(card: &Card, area: Rect) -> Rect {
    let seen = card.window().map_or(area, |window| area.and(window)).grown(MARGIN);
    let frame =
        Rect { min: seen.min.floor(), max: seen.max.ceil() }.and(Rect { min: DVec2::ZERO, max: card.size.floor() });
    if frame.min.cmplt(frame.max).all() { frame } else { Rect::EMPTY }
}

impl DepthBuffer {
    /// With no pixels.
    pub fn blank(card: &Card) -> Self {
        Self::framed(card.window(), Rect::EMPTY)
    }

    fn framed(window: Option<Rect>, frame: Rect) -> Self {
        let [width, height] = frame.size().to_array().map(|length| length as usize);
        Self {
            width,
            height,
            frame,
            window,
            opaque: Plane::blank(width * height),
            glass: Plane::blank(0),
            glazed: Rect::EMPTY,
            fixed: None,
            underlay: Underlay::default(),
        }
    }

    /// The old pixels go first, so that the new can have their memory.
    fn clear(&mut self, frame: Rect) {
        *self = Self::framed(self.window, Rect::EMPTY);
        *self = Self::framed(self.window, frame);
    }

    pub fn new(card: &Card, pose: &Pose) -> Self {
        let mut buffer = Self::blank(card);
        let (_, redrawing) = buffer.prepare(card, None, pose, Rect::EMPTY);
        buffer.draw(redrawing);
        buffer
    }

    /// Of just the pixels round `area`.
    pub fn within(card: &Card, pose: &Pose, area: Rect) -> Self {
        let mut buffer = Self::framed(card.window(), frame_for(card, area));
        buffer.draw(Redrawing::of(card, pose, buffer.frame));
        buffer
    }

    /// For going from the pose `before` to another: the area in which anything may change, and what must be drawn. Its
    /// frame then holds the parts, and `also` this.
    pub fn prepare<'p, 'm>(
        &mut self,
        card: &Card<'m>,
        before: Option<&Pose>,
        pose: &'p Pose,
        also: Rect,
    ) -> (Rect, Redrawing<'p, 'm>) {
        let mut redrawing = Redrawing::of(card, pose, Rect::EMPTY);
        let changed = |index: usize, own: &Pose, other: Option<&Pose>| {
            let differs = |posed: &&Posed| posed.shown && other.and_then(|other| other.parts.get(index)) != Some(posed);
            own.parts.get(index).filter(differs).map(|posed| redrawing.eye.see(posed))
        };
        let left =
            before.iter().flat_map(|own| (0..own.parts.len()).filter_map(|index| changed(index, own, Some(pose))));
        let left = left.fold(Rect::EMPTY, |all, seen| all.union(seen.rect));
        redrawing.seen = (0..pose.parts.len()).map(|index| changed(index, pose, before)).collect();
        let area = redrawing.seen.iter().flatten().fold(left, |all, seen| all.union(seen.rect)).grown(1.0);

        redrawing.area = area;
        if !self.frame.holds(frame_for(card, area.union(also))) {
            let roomy = frame_for(card, area.union(also).union(card.object).grown(MARGIN));
            self.clear(roomy.union(self.frame));
            redrawing.area = self.frame;
        }
        (area, redrawing)
    }

    pub fn draw(&mut self, mut redrawing: Redrawing) {
        let (figure, pose, area) = (&redrawing.eye.scene.figure, redrawing.pose, redrawing.area);
        let shown = (0..).zip(&pose.parts).filter(|(_, posed)| posed.shown);
        let (panes, opaque): (Vec<_>, Vec<_>) =
            shown.partition(|(_, posed)| figure.materials[posed.material as usize].is_glass());
        // One whose material changes may turn to glass.
        let is_fixed = |part: &Part| part.is_fixed() && matches!(part.material.expr, Expr::Const(_));
        let (fixed, moving): (Vec<_>, Vec<_>) =
            opaque.into_iter().partition(|(_, posed)| is_fixed(&figure.parts[posed.key.part as usize]));
        let standing = Vec::from_iter(fixed.iter().map(|(index, posed)| (*index, posed.frame)));
        let is_anew = self.fixed.as_ref() != Some(&standing);
        if is_anew && self.fixed.is_some() {
            self.clear(self.frame);
            return self.draw(Redrawing { area: self.frame, ..redrawing });
        }
        let Some(ranges) = self.ranges(area) else { return };

        let grid = (self.frame.min, self.width);
        if is_anew {
            self.opaque.clear(0..self.width * self.height);
            for (index, _) in fixed {
                redrawing.take(index).draw(&mut self.opaque, grid, &ranges, index);
            }
            self.fixed = Some(standing);
        }
        self.underlay.restore(&mut self.opaque, self.width, &ranges);
        for (index, seen) in moving.into_iter().map(|(index, _)| (index, redrawing.take(index))) {
            if let Some(own) = self.ranges(seen.rect.grown(1.0).and(area)) {
                self.underlay.keep(&self.opaque, self.width, &own);
                seen.draw(&mut self.opaque, grid, &own, index);
            }
        }

        if self.glazed == Rect::EMPTY && !panes.is_empty() {
            self.glass = Plane::blank(self.width * self.height);
        }
        let panes = Vec::from_iter(panes.into_iter().map(|(index, _)| (index, redrawing.take(index))));
        self.glazed = panes.iter().fold(self.glazed, |all, (_, pane)| all.union(pane.rect.grown(1.0)));
        self.rows_of(area.and(self.glazed)).for_each(|row| self.glass.clear(row));
        panes.iter().for_each(|(index, pane)| pane.draw(&mut self.glass, grid, &ranges, *index));
        self.rows_of(area.and(self.glazed)).for_each(|row| self.glass.hide_behind(&self.opaque, row));
    }

    /// The pixels of each row of an area.
    pub fn rows_of(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
        let ([columns, rows], width) = (self.ranges(area).unwrap_or_default(), self.width);
        rows.map(move |row| row * width + columns.start..row * width + columns.end)
    }

    /// The middle of a pixel, on the card.
    pub fn place(&self, pixel: usize) -> DVec2 {
        self.frame.min + DVec2::new((pixel % self.width) as f64, (pixel / self.width) as f64) + 0.5
    }

    /// Its own columns and rows whose middles are in an area, if there are any.
    pub fn ranges(&self, Rect { min, max }: Rect) -> Option<[Range<usize>; 2]> {
        let (min, max) = self.window.map_or((min, max), |window| (min.max(window.min), max.min(window.max)));
        let (min, max) = (min - self.frame.min, max - self.frame.min);
        let range = |low: f64, high: f64, size: usize| {
            (low - 0.5).ceil().max(0.0) as usize..((high + 0.5).floor().max(0.0) as usize).min(size)
        };
        Some([range(min.x, max.x, self.width), range(min.y, max.y, self.height)])
            .filter(|ranges| !ranges.iter().any(Range::is_empty))
    }

    /// The parts that are seen at a pixel: the opaque one, and glass in front of it.
    pub fn parts_at(&self, pixel: usize) -> impl Iterator<Item = u32> {
        [self.opaque.part(pixel), self.glass.part(pixel)].into_iter().filter(|part| *part != NOTHING)
    }

    /// The pixels whose middles are in a box.
    pub fn pixels(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> + use<> {
        self.rows_of(Rect { min, max }).flatten()
    }

    /// The parts that are seen on the pixels that come within `reach` of a point.
    pub fn parts_near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = u32> {
        self.pixels(point - reach - 0.5, point + reach + 0.5).flat_map(|pixel| self.parts_at(pixel))
    }

    /// The point of the world that is seen at a pixel.
    pub fn point_at(&self, card: &Card, pixel: usize) -> DVec3 {
        let at = self.place(pixel) - card.origin;
        card.camera.view(card.scale).inverse()
            * at.extend(if self.opaque.part(pixel) == NOTHING { 0.0 } else { self.opaque.at(pixel).1.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_model::{Event, Machine, Value};
    use cutaway_render::text::Fonts;
    use cutaway_scenes::Scene;

    const FIGURE: &str = r#"
title: T
inputs: { x: { slider: [0, 60] } }
parts:
  base: { box: [120, 60, 6] }
  wall: { box: [4, 40, 30], on: base.top, material: "x > 30 ? 'glass' : 'metal'" }
  pane: { box: [60, 2, 30], on: base.top, at: [0, 28], material: glass }
  cart: { box: [12, 12, 40], on: base.top, at: [-40, -22], slide: { axis: x, by: x } }
  flag: { box: [8, 8, 8], on: base.top, at: [40, 0], show: x < 50 }
"#;

    #[test]
    fn an_updated_buffer_is_as_a_new_one() {
        let (scene, fonts) = (Scene::read(FIGURE, &[]).unwrap(), Fonts::new("en"));
        let at = |x: f64| {
            Machine::start(&scene.figure.program, &[Event::Set { input: 0, value: Value::Number(x) }]).unwrap().state
        };
        let card = Card::new(&scene, &fonts, &at(0.0), false).unwrap();
        let mut poses = Vec::from_iter([0.0, 20.0, 60.0, 35.0, 0.0, 0.0].map(|x| scene.figure.pose(&at(x)).unwrap()));
        // What never moves may yet be moved by a view, and out of the buffer's frame.
        poses[4].shift(DVec3::Z * 9.0);

        let mut updated = DepthBuffer::blank(&card);
        for (index, pose) in poses.iter().enumerate() {
            let (_, redrawing) =
                updated.prepare(&card, index.checked_sub(1).map(|last| &poses[last]), pose, Rect::EMPTY);
            updated.draw(redrawing);
            let seen = |buffer: &DepthBuffer| {
                let pixels = buffer.pixels(DVec2::ZERO, card.size);
                Vec::from_iter(
                    pixels.flat_map(|pixel| buffer.parts_at(pixel).map(move |part| (buffer.place(pixel), part))),
                )
            };
            let fresh = seen(&DepthBuffer::new(&card, pose));
            assert!(fresh.len() > 100_000 && seen(&updated) == fresh, "pose {index}");
        }
    }
}
