//! What is read off the depth buffer for those who draw over a sketch: print, lines, effects and labels. Lengths are the
//! picture's, as they are for the exact one.

use super::pixels::PixelBox;
use super::seen::SHADES;
use super::{Sketcher, Slot};
use crate::spot::DOT_ROOM;
use crate::theme::Paint;
use crate::{Engraving, Painter, Projection, Region, Shading, Spot, Strokes, sprite};
use cutaway_model::{Evaluator, Fault, Pose, Print};
use glam::{DAffine2, DVec2, DVec3, Vec2};

/// Print is hidden only by what is this many pixels in front of it.
const PRINT_LIFT: f64 = 1.0;
/// A part is searched for a dot at this many places each way.
const SEARCH: i32 = 15;

#[derive(Clone, Debug, PartialEq)]
pub struct SketchedPrint {
    pub text: String,
    pub paint: Paint,
    /// As an [`Engraving`]'s.
    pub place: DAffine2,
    /// Where it shows, unless all of it does.
    pub clip: Option<Region>,
}

impl Sketcher<'_> {
    fn to_pixels(&self) -> DAffine2 {
        let [min, max] = self.surface.corners;
        DAffine2::from_scale(self.surface.pixels / (max - min)) * DAffine2::from_translation(-min)
    }

    /// The pixels of `area` that `shows` takes, as rectangles.
    fn region_where(&self, area: PixelBox, shows: impl Fn(i32, i32) -> bool) -> Region {
        let (back, mut boxes) = (self.to_pixels().inverse(), Vec::<PixelBox>::new());
        for y in area.top..area.bottom {
            let mut start = None;
            for x in area.left..=area.right {
                match (start, x < area.right && shows(x, y)) {
                    (None, true) => start = Some(x),
                    (Some(left), false) => {
                        let mut above = boxes.iter_mut().rev().take(4);
                        match above.find(|own| (own.left, own.right, own.bottom) == (left, x, y)) {
                            Some(above) => above.bottom += 1,
                            None => boxes.push(PixelBox { left, top: y, right: x, bottom: y + 1 }),
                        }
                        start = None;
                    }
                    _ => {}
                }
            }
        }
        let corner = |x: i32, y: i32| back.transform_point2(DVec2::new(x.into(), y.into()));
        let contour = |own: &PixelBox| Region::rectangle([corner(own.left, own.top), corner(own.right, own.bottom)]).0;
        Region(boxes.iter().flat_map(contour).collect())
    }

    pub(super) fn update_prints(&mut self, changed: &[PixelBox]) {
        for place in 0..self.slots.len() {
            let Some(slot) = self.slots[place].as_ref().filter(|slot| !slot.posed.texts.is_empty()) else { continue };
            if changed.iter().any(|area| area.meets(slot.seen.area)) {
                let (prints, _) = slot.seen.part.body.form.marks_under(slot.seen.part.frame.matrix3);
                let prints = prints.iter().enumerate().filter_map(|(mark, own)| self.print(slot, mark, own)).collect();
                self.slots[place].iter_mut().zip([prints]).for_each(|(slot, prints)| slot.prints = prints);
            }
        }
    }

    fn print(&self, slot: &Slot, mark: usize, print: &Print) -> Option<SketchedPrint> {
        let (eye, part, text) = (self.eye.as_ref()?, &slot.seen.part, slot.posed.texts.get(mark)?);
        let frame = eye.to_pixels * part.frame;
        let (center, [right, down]) =
            (frame.transform_point3(print.center), [print.right, -print.up].map(|way| frame.matrix3 * way));
        let normal = right.cross(down);
        if normal.z < 0.05 * normal.length() {
            return None;
        }
        let in_pixels = DAffine2::from_cols(right.truncate(), down.truncate(), center.truncate());
        let (back, half) = (in_pixels.inverse(), Engraving::half_size(Engraving::greatest_width(text)));
        let reach = in_pixels.matrix2.abs() * half;
        let area = PixelBox::round((center.truncate() - reach).as_vec2(), (center.truncate() + reach).as_vec2());
        let area = area.and(self.sheet());

        let own = |x: i32, y: i32| back.transform_point2(DVec2::new(x.into(), y.into()) + 0.5);
        let is_hidden = |x: i32, y: i32| {
            f64::from(self.depths.depth(x, y)) > center.z + own(x, y).dot(DVec2::new(right.z, down.z)) + PRINT_LIFT
        };
        let pixels = (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x, y)));
        let mut counts = [0; 2];
        for (x, y) in pixels.filter(|(x, y)| own(*x, *y).abs().cmplt(half).all()) {
            counts[usize::from(is_hidden(x, y))] += 1;
        }
        let band = sprite::band(part.frame.matrix3 * print.right.cross(print.up), &eye.camera);
        (counts[0] > 0).then(|| SketchedPrint {
            text: text.into(),
            paint: Paint::print(
                part.material,
                &self.figure.materials[part.material as usize],
                band,
                slot.posed.tone(mark),
            ),
            place: self.to_pixels().inverse() * in_pixels,
            clip: (counts[1] > 0).then(|| self.region_where(area, |x, y| !is_hidden(x, y))),
        })
    }

    pub fn prints(&self) -> impl Iterator<Item = &SketchedPrint> {
        self.each_slot().flat_map(|(_, slot)| &slot.prints)
    }

    pub fn strokes(&self, painter: &Painter, run: &mut Evaluator, pose: &Pose) -> Result<Strokes, Fault> {
        let to_pixels = self.to_pixels();
        let zoom = to_pixels.matrix2.x_axis.x;
        let hidden = |ends: [DVec3; 2], bias: f64| {
            let [from, to] = ends.map(|end| to_pixels.transform_point2(end.truncate()).extend(end.z * zoom));
            let (steps, mut spans) = ((to - from).truncate().length().ceil().min(4096.0), Vec::<[f64; 2]>::new());
            for step in (0..steps as u32).map(f64::from) {
                let at = from.lerp(to, (step + 0.5) / steps);
                if f64::from(self.depths.depth(at.x as i32, at.y as i32)) > at.z + bias * zoom + 1.0 {
                    match spans.last_mut() {
                        Some(last) if last[1] == step / steps => last[1] = (step + 1.0) / steps,
                        _ => spans.push([step / steps, (step + 1.0) / steps]),
                    }
                }
            }
            spans
        };
        Strokes::new(self.figure, run, pose, (painter.camera(), painter.scale()), &hidden)
    }

    pub fn shadings(&mut self, painter: &Painter, run: &mut Evaluator) -> Result<Vec<Shading>, Fault> {
        let (projection, mut shadings) = (Projection::new(painter.camera(), painter.scale()), Vec::new());
        for (index, effect) in self.figure.effects.iter().enumerate() {
            let Some(veil) = effect.veils.iter().find_map(|veil| self.slots[*veil as usize].as_ref()) else { continue };
            let area = veil.seen.area.and(self.sheet());
            self.pane.reset(area);
            self.pane.fill(&veil.seen, 0, area);
            let clip = self.region_where(area, |x, y| self.pane.depth(x, y) > self.depths.depth(x, y));
            if !clip.is_empty() {
                shadings.push(Shading::new(self.figure, index, &veil.posed, &projection, run, clip)?);
            }
        }
        Ok(shadings)
    }

    /// The material of the one of `parts` that is seen at a point of the surface.
    fn material_at(&self, parts: &[u32], at: Vec2) -> Option<u32> {
        let (x, y) = (at.x as i32, at.y as i32);
        let tag = self.sheet().holds(x, y).then(|| self.depths.tags[self.sheet().index(x, y)])?;
        let opaque = self.slots.get((tag / SHADES).wrapping_sub(1) as usize).and_then(Option::as_ref);
        let panes = parts.iter().filter_map(|part| self.slots.get(*part as usize)?.as_ref());
        let is_in_front = |slot: &&Slot| {
            slot.seen.part.glass
                && slot.seen.area.holds(x, y)
                && slot.seen.depth_at(at).is_some_and(|depth| depth > self.depths.depth(x, y))
        };
        let own =
            opaque.filter(|slot| parts.contains(&slot.posed.key.part)).or_else(|| panes.clone().find(is_in_front));
        own.map(|slot| slot.seen.part.material)
    }

    /// `point`, if `parts` are seen for `room` all round it.
    fn spot_with(&self, parts: &[u32], point: DVec2, room: f64) -> Option<Spot> {
        let material_at = |at: DVec2| self.material_at(parts, self.to_pixels().transform_point2(at).as_vec2());
        let material = material_at(point)?;
        let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let is_roomy = ways.iter().all(|way| material_at(point + *way * room).is_some());
        is_roomy.then_some(Spot { at: point, room, material: Some(material) })
    }

    /// As [`crate::Picture::spot_at`], but it lets a dot stay that the exact picture would.
    pub fn spot_at(&self, parts: &[u32], point: DVec2) -> Option<Spot> {
        self.spot_with(parts, point, DOT_ROOM / 4.0)
    }

    /// The nearest place to `point` that is on `parts` and within the `window`, with room for a dot if there is any.
    pub fn spot_near(&self, parts: &[u32], point: DVec2, window: Option<[DVec2; 2]>) -> Option<Spot> {
        let back = self.to_pixels().inverse();
        let own = self.each_slot().filter(|(_, slot)| parts.contains(&slot.posed.key.part));
        let mut places = Vec::from_iter(own.flat_map(|(_, slot)| {
            let area = slot.seen.area.and(self.sheet());
            let (corner, size) = (DVec2::new(area.left.into(), area.top.into()), area.size().map(|own| own as f64));
            (0..SEARCH * SEARCH).map(move |cell| {
                let share = (DVec2::new((cell % SEARCH).into(), (cell / SEARCH).into()) + 0.5) / f64::from(SEARCH);
                back.transform_point2(corner + DVec2::from(size) * share)
            })
        }));
        places.retain(|at| window.is_none_or(|[min, max]| (*at - min).min(max - *at).min_element() > DOT_ROOM));
        places.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        [DOT_ROOM, DOT_ROOM / 4.0, 0.0]
            .into_iter()
            .find_map(|room| places.iter().find_map(|at| self.spot_with(parts, *at, room)))
    }
}
