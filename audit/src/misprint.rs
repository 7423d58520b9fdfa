//! Print that runs into other print, under a part that is fixed to its face, or off that face.

use crate::depth::{DepthBuffer, NOTHING};
use crate::{Check, Finding};
use cutaway_model::{Geometry, Place, Print};
use cutaway_paint::{Engraving, Layer, Region};
use cutaway_render::card::{Card, Still};
use cutaway_render::text::TextStyle;
use glam::DVec2;
use std::collections::BTreeMap;

/// Half the height of a letter's ink, and the room beside it, in ems.
const HALF_HEIGHT: f64 = 0.33;
const BEARING: f64 = 0.06;
/// Two prints that share less than this many square ems only touch; so does a tick that is in one for fewer ems.
const LEAST_OVERLAP: f64 = 0.03;
const LEAST_CROSSING: f64 = 0.2;
/// A letter is tried at nine points, and cannot be read without this many.
const LOST: usize = 4;

/// Why a point of a print does not show.
#[derive(Clone, Copy, PartialEq)]
enum Loss {
    Under(u32),
    OffFace,
    /// Something stands in front, or is passing.
    Behind,
}

#[derive(Default)]
pub struct Misprints {
    /// By part and print: its text, and what it has run into.
    overlaps: BTreeMap<(u32, u32), (String, String)>,
    /// By part, print and text: what takes a letter from it, or `None` once it has been seen whole.
    losses: BTreeMap<(u32, u32, String), Option<Loss>>,
}

/// One print as it is drawn.
struct Lettering<'a> {
    engraving: &'a Engraving,
    text: &'a str,
    width: f64,
    /// The left and right of each letter that has ink, in ems.
    letters: Vec<[f64; 2]>,
}

impl<'a> Lettering<'a> {
    fn new(card: &Card, engraving: &'a Engraving, text: &'a str) -> Self {
        let (width, count) = (card.fonts.shape(text, TextStyle::PRINT).width, text.chars().count());
        let edge = |place: usize| width * (place as f64 / count as f64 - 0.5);
        let inked = text.chars().enumerate().filter(|(_, letter)| !letter.is_whitespace());
        let letters = inked.map(|(place, _)| [edge(place) + BEARING, edge(place + 1) - BEARING]).collect();
        Self { engraving, text, width, letters }
    }

    /// A box for each letter, in the picture.
    fn boxes(&self) -> Region {
        let corners = |&[left, right]: &[f64; 2]| {
            let corners = [(left, -1.0), (right, -1.0), (right, 1.0), (left, 1.0)];
            corners.map(|(x, y)| self.engraving.place.transform_point2(DVec2::new(x, y * HALF_HEIGHT))).to_vec()
        };
        Region(self.letters.iter().map(corners).collect())
    }

    /// The pixels in a square em.
    fn em_area(&self) -> f64 {
        self.engraving.place.matrix2.determinant().abs()
    }
}

fn meet([min, max]: [DVec2; 2], other: [DVec2; 2]) -> bool {
    min.cmplt(other[1]).all() && other[0].cmplt(max).all()
}

impl Misprints {
    pub fn note(&mut self, card: &Card, still: &Still, buffer: &DepthBuffer) {
        for layer in still.picture.layers.iter().filter(|layer| !layer.drawing.engravings.is_empty()) {
            let texts = still.pose.texts(layer.key);
            let letterings =
                layer.drawing.engravings.iter().filter_map(|engraving| {
                    Some(Lettering::new(card, engraving, texts.get(engraving.index as usize)?))
                });
            let letterings = Vec::from_iter(letterings.filter(|lettering| !lettering.letters.is_empty()));
            self.note_overlaps(layer, &letterings);
            self.note_losses(card, still, buffer, layer, &letterings);
        }
    }

    fn note_overlaps(&mut self, layer: &Layer, letterings: &[Lettering]) {
        let ticks = layer.drawing.shapes.iter().filter(|shape| shape.ink.is_tick()).flat_map(|shape| &shape.lines);
        // Each is a pixel wide, so that an area is a length.
        let strip = |pair: &[DVec2]| {
            let side = (pair[1] - pair[0]).perp().normalize_or_zero() / 2.0;
            vec![pair[0] - side, pair[1] - side, pair[1] + side, pair[0] + side]
        };
        let ticks = Region(ticks.flat_map(|line| line.windows(2)).map(strip).collect());
        let boxes = Vec::from_iter(letterings.iter().map(Lettering::boxes));
        let bounds = Vec::from_iter(boxes.iter().map(Region::bounds));
        for (index, own) in letterings.iter().enumerate() {
            let shared = |other: &Region| boxes[index].and(other).and(&own.engraving.clip);
            let overlaps = |other: &usize| {
                meet(bounds[index], bounds[*other])
                    && shared(&boxes[*other]).and(&letterings[*other].engraving.clip).area()
                        > LEAST_OVERLAP * own.em_area().min(letterings[*other].em_area())
            };
            let on_text = (0..index).find(overlaps).map(|other| format!("the print `{}`", letterings[other].text));
            let is_on_ticks = || shared(&ticks).area() > LEAST_CROSSING * own.em_area().sqrt();
            if let Some(other) = on_text.or_else(|| is_on_ticks().then(|| "its ticks".into())) {
                self.overlaps.entry((layer.key.part, own.engraving.index)).or_insert((own.text.into(), other));
            }
        }
    }

    fn note_losses(
        &mut self,
        card: &Card,
        still: &Still,
        buffer: &DepthBuffer,
        layer: &Layer,
        letterings: &[Lettering],
    ) {
        let figure = &card.scene.figure;
        let part = &figure.parts[layer.key.part as usize];
        let (Some(own), Geometry::Rigid { form, .. }) = (still.pose.index_of(layer.key), &part.geometry) else {
            return;
        };
        let frame = still.pose.parts[own].frame;
        let (prints, _) = figure.forms[*form as usize].marks_under(frame.matrix3);
        for lettering in letterings {
            let Print { center, right, up } = prints[lettering.engraving.index as usize];
            let (center, right, up) = (frame.transform_point3(center), frame.matrix3 * right, frame.matrix3 * up);
            let loss_at = |at: DVec2| {
                let at = lettering.engraving.place.transform_point2(at) + layer.offset + card.origin;
                let pixel = buffer.pixels(at - 0.5, at + 0.5).next()?;
                let nearest = buffer.opaque.part(pixel);
                if buffer.parts_at(pixel).any(|seen| seen as usize == own) {
                    return None;
                } else if buffer.parts_at(pixel).any(|seen| seen != nearest) {
                    return Some(Loss::Behind);
                }
                let seen = buffer.point_at(card, pixel) - center;
                if nearest == NOTHING || seen.dot(right.cross(up).normalize()) < 0.05 {
                    return Some(Loss::OffFace);
                }
                let cover = still.pose.parts[nearest as usize].key.part;
                let other = &figure.parts[cover as usize];
                let is_fixed = other.joint == part.joint && other.stream == part.stream && other.effect.is_none();
                let over = DVec2::new(seen.dot(right), seen.dot(up)).abs() / right.length_squared();
                let is_over = over.x < lettering.width / 2.0 + 0.3 && over.y < 0.6;
                Some(if is_fixed && is_over { Loss::Under(cover) } else { Loss::Behind })
            };
            let lost = |&[left, right]: &[f64; 2]| {
                let point = |cell: u8| {
                    let [column, row] = [cell % 3, cell / 3].map(|place| (f64::from(place) + 0.5) / 3.0);
                    DVec2::new(left + (right - left) * column, (2.0 * row - 1.0) * HALF_HEIGHT)
                };
                Vec::from_iter((0..9).filter_map(|cell| loss_at(point(cell))))
            };
            let letters = Vec::from_iter(lettering.letters.iter().map(lost));
            let key = (layer.key.part, lettering.engraving.index, lettering.text.to_owned());
            // Print of which under a quarter shows reads as hidden on purpose.
            let is_hidden = 4 * letters.iter().map(Vec::len).sum::<usize>() > 3 * 9 * letters.len();
            let mut unread = letters.iter().filter(|losses| losses.len() >= LOST).peekable();
            if unread.peek().is_none() {
                self.losses.insert(key, None);
            } else if let Some(loss) = unread.flatten().find(|loss| **loss != Loss::Behind && !is_hidden) {
                self.losses.entry(key).or_insert(Some(*loss));
            }
        }
    }

    /// One of each kind for each place in the file. What `is_cut_off`, by part and print, has its own warning.
    pub fn findings(&self, card: &Card, is_cut_off: impl Fn((u32, u32)) -> bool) -> Vec<Finding> {
        let parts = &card.scene.figure.parts;
        let mut findings: BTreeMap<(Place, &str), Finding> = BTreeMap::new();
        let mut warn = |(part, print): (u32, u32), text: &str, fault: String, hint: &'static str| {
            let part = &parts[part as usize];
            let (at, message) = (part.texts[print as usize].at, format!("the print `{text}` on `{}` {fault}", part.id));
            findings
                .entry((at, hint))
                .or_insert(Finding::warning(Check::Look, at, message, hint).about([part.id.clone()]));
        };
        for (print, (text, other)) in &self.overlaps {
            warn(
                *print,
                text,
                format!("overlaps {other}"),
                "move one of them with `at`, or make it shorter or smaller",
            );
        }
        for ((part, print, text), loss) in
            self.losses.iter().filter(|((part, print, _), _)| !is_cut_off((*part, *print)))
        {
            let fault = match loss {
                Some(Loss::Under(cover)) => format!("runs under `{}`", parts[*cover as usize].id),
                Some(Loss::OffFace) => "runs off its face".into(),
                _ => continue,
            };
            warn(
                (*part, *print),
                text,
                fault,
                "move it with `at`, make it shorter or smaller, or give it a larger face",
            );
        }
        findings.into_values().collect()
    }
}
