//! Sketches a figure through a depth buffer, for while it moves. A sketch has the exact picture's tones and lines, to
//! the pixel, and costs the same however the parts and the camera move. Only what has changed is drawn again.

mod compose;
mod depths;
mod dress;
mod lines;
mod pixels;
mod reading;
mod seen;
mod shadows;
mod wire;

pub use pixels::PixelBox;
pub use reading::SketchedPrint;
pub(crate) use wire::Wire;

use crate::Painter;
use cutaway_model::{Figure, Pose, Posed};
use depths::Depths;
use dress::Dress;
use glam::{DAffine3, DVec2};
use seen::{Eye, SHADES, Seen};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The sheet grows by this much more than it must, so that it seldom does.
const SPARE: i32 = 24;
/// A close-up is drawn this far past its window, which a line or a blur reaches across.
const BEYOND_WINDOW: i32 = 8;
/// More boxes than this cost more to go through than one round them all.
const MOST_BOXES: usize = 12;

/// What a sketch is shown on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    /// The corners of the picture's box, and the columns and rows of pixels that it has.
    pub corners: [DVec2; 2],
    pub pixels: DVec2,
    /// How much heavier than usual lines are.
    pub line: f64,
    pub is_dark: bool,
    /// Leaves out the flat form of the effects that a shader replaces.
    pub has_shaded_effects: bool,
}

/// A part on the sheet.
struct Slot {
    seen: Seen,
    /// What it was posed from.
    posed: Posed,
    is_hot: bool,
    is_fixed: bool,
    prints: Vec<SketchedPrint>,
}

/// What never moves, while the camera does not either.
struct Backdrop {
    depths: Depths,
    shadow: Vec<u8>,
}

pub struct Sketcher<'a> {
    figure: &'a Figure,
    /// The plate, and how far its top is above the origin of its own frame.
    plate: Option<(u32, f64)>,
    surface: Surface,
    eye: Option<Eye>,
    dresses: Vec<Dress>,
    /// By the place of each part in the pose.
    slots: Vec<Option<Slot>>,
    /// A box round them all. The sheet never shrinks, and may be much larger.
    covered: PixelBox,
    /// For each tag.
    fills: Vec<u32>,
    depths: Depths,
    /// For one pane of glass at a time.
    pane: Depths,
    backdrop: Option<Backdrop>,
    colors: Vec<u32>,
    /// Room to draw lines in.
    crossings: Vec<lines::Crossing>,
    smoothed: Vec<(u32, u32)>,
}

fn tag_of(slot: usize) -> u32 {
    (slot as u32 + 1) * SHADES
}

impl<'a> Sketcher<'a> {
    pub fn new(figure: &'a Figure, plate: Option<(u32, f64)>) -> Self {
        let (surface, eye, dresses, slots, fills, depths, pane, backdrop, colors, crossings, smoothed) =
            Default::default();
        Self {
            figure,
            plate,
            surface,
            eye,
            dresses,
            slots,
            covered: PixelBox::default(),
            fills,
            depths,
            pane,
            backdrop,
            colors,
            crossings,
            smoothed,
        }
    }

    /// The part of the surface that it draws on.
    pub fn sheet(&self) -> PixelBox {
        self.depths.sheet
    }

    /// Adds the pixels of a box of the sheet to `bytes`, as a canvas takes them.
    pub fn copy(&self, area: PixelBox, bytes: &mut Vec<u8>) {
        for (_, row) in self.sheet().rows(area) {
            let start = bytes.len();
            bytes.extend_from_slice(bytemuck::cast_slice(&self.colors[row]));
            pixels::straighten(&mut bytes[start..]);
        }
    }

    /// Draws `pose` as the painter's camera sees it, with the `hot` parts outlined. Returns the boxes that have changed.
    pub fn draw(&mut self, painter: &mut Painter, pose: &Pose, hot: &[u32], surface: &Surface) -> Vec<PixelBox> {
        let eye = self.eye_for(painter, pose, surface);
        let is_steady = self.eye.as_ref() == Some(&eye) && self.surface == *surface;
        if self.surface != *surface || self.dresses.is_empty() {
            let materials = 0..self.figure.materials.len() as u32;
            self.dresses = materials.map(|index| Dress::new(self.figure, index, surface, eye.zoom)).collect();
            self.depths = Depths::default();
        }
        if !is_steady {
            self.slots.clear();
            self.backdrop = None;
        }
        self.surface = surface.clone();
        let mut changed = self.update_slots(painter, pose, hot, &eye);
        let window = self.eye.insert(eye).window;

        let before = self.covered;
        let is_resized = self.make_room(window);
        let wants_backdrop = is_steady && self.backdrop.is_none();
        if wants_backdrop {
            self.backdrop = Some(self.backdrop());
        }
        if is_resized {
            changed = vec![self.sheet()];
        } else if wants_backdrop || !is_steady {
            changed = vec![before.or(self.covered)];
        } else if changed.len() > MOST_BOXES {
            changed = vec![changed.into_iter().fold(PixelBox::default(), PixelBox::or).and(window)];
        } else {
            changed.iter_mut().for_each(|area| *area = area.and(window));
        }
        changed = changed.into_iter().map(|area| area.and(self.sheet())).filter(|area| !area.is_empty()).collect();
        changed.iter().for_each(|area| self.fill_depths(*area));
        changed.iter().for_each(|area| self.compose(*area));
        self.update_prints(&changed);
        changed
    }

    fn eye_for(&self, painter: &Painter, pose: &Pose, surface: &Surface) -> Eye {
        let zoom = surface.pixels / (surface.corners[1] - surface.corners[0]);
        let to_pixels = DAffine3::from_scale(zoom.extend(zoom.x))
            * DAffine3::from_translation(-surface.corners[0].extend(0.0))
            * DAffine3::from_mat3(painter.camera().view(painter.scale()));
        let plate = self.plate.map(|(part, top)| (part, pose.parts[part as usize].frame.translation.z + top));
        let whole = PixelBox::round(glam::Vec2::ZERO, surface.pixels.as_vec2());
        let pixel = |corner: DVec2| ((corner - surface.corners[0]) * zoom).as_vec2();
        let window =
            painter.window.map_or(whole, |[min, max]| PixelBox::round(pixel(min), pixel(max)).grown(BEYOND_WINDOW));
        Eye { camera: painter.camera(), to_pixels, zoom: zoom.x, plate, window: window.and(whole) }
    }

    /// Returns where anything has changed.
    fn update_slots(&mut self, painter: &mut Painter, pose: &Pose, hot: &[u32], eye: &Eye) -> Vec<PixelBox> {
        let mut changed = Vec::new();
        self.slots.resize_with(self.slots.len().max(pose.parts.len()), || None);
        self.fills.resize(tag_of(self.slots.len()) as usize, 0);
        for place in 0..self.slots.len() {
            let posed = pose.parts.get(place).filter(|posed| posed.shown);
            let is_hot = posed.is_some_and(|posed| hot.contains(&posed.key.part));
            let before = self.slots[place].as_ref();
            if before.map(|slot| (&slot.posed, slot.is_hot)) == posed.map(|posed| (posed, is_hot)) {
                continue;
            }
            let part = posed.map(|posed| painter.place(posed));
            let looks_the_same = |slot: &Slot| {
                let (own, other) = (&slot.seen.part, part.as_ref()?);
                let is_in_place = Rc::ptr_eq(&own.body, &other.body) && own.frame.abs_diff_eq(other.frame, 1e-9);
                let is_alike = (own.key, own.material, slot.is_hot) == (other.key, other.material, is_hot);
                Some((
                    is_in_place && own.glass == other.glass,
                    is_alike && (&slot.posed.texts, &slot.posed.tones) == (&posed?.texts, &posed?.tones),
                ))
            };
            let (is_in_place, is_alike) = before.and_then(looks_the_same).unwrap_or_default();
            if is_in_place && is_alike {
                continue;
            }

            let now = posed.zip(part).map(|(posed, part)| Slot {
                is_fixed: self.figure.parts[posed.key.part as usize].is_fixed(),
                seen: Seen::new(part, eye),
                posed: posed.clone(),
                is_hot,
                prints: Vec::new(),
            });
            for Slot { seen, is_fixed, .. } in before.into_iter().chain(&now) {
                pixels::add_apart(&mut changed, seen.area);
                pixels::add_apart(&mut changed, seen.shadow_area);
                self.backdrop.take_if(|_| *is_fixed && !is_in_place);
            }
            if let Some(Slot { seen: Seen { part, .. }, .. }) = &now {
                let mut fills = self.dresses[part.material as usize].fills;
                // A ball has the two midpoints and nothing between them.
                fills[2] = fills[if part.body.form.ball { 1 } else { 2 }];
                self.fills[tag_of(place) as usize..][..fills.len()].copy_from_slice(&fills);
            }
            self.slots[place] = now;
        }
        changed
    }

    /// Makes the sheet hold all that the `window` shows, and says whether it had to grow.
    fn make_room(&mut self, window: PixelBox) -> bool {
        let whole = PixelBox::round(glam::Vec2::ZERO, self.surface.pixels.as_vec2());
        let needed = self.each_slot().fold(PixelBox::default(), |all, (_, slot)| all.or(slot.seen.area)).and(window);
        self.covered = needed;
        if needed.is_empty() || self.sheet().or(needed) == self.sheet() {
            return false;
        }
        let sheet = self.sheet().or(needed.grown(SPARE).and(whole));
        (self.depths, self.colors, self.backdrop) = (Depths::new(sheet), vec![0; sheet.area()], None);
        true
    }

    fn each_slot(&self) -> impl Iterator<Item = (usize, &Slot)> {
        each_slot(&self.slots)
    }
}

fn each_slot(slots: &[Option<Slot>]) -> impl Iterator<Item = (usize, &Slot)> {
    slots.iter().enumerate().filter_map(|(place, slot)| Some((place, slot.as_ref()?)))
}
