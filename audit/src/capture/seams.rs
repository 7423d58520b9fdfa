//! The places where a drawing is most likely to be wrong, as the reader sees them.

use super::sheet::Tile;
use super::views::{TILE, ZOOM, around, unnumbered};
use crate::depth::{DepthBuffer, NOTHING};
use crate::mount::contacts;
use crate::solid::PosedWorld;
use cutaway_render::card::{Card, Rect, Still};
use glam::DVec2;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

const MOST_SEAMS: usize = 18;
/// Nearer than this on the card, two seams would show in one tile.
const APART: f64 = 50.0;

pub struct Seam {
    /// `link end`, `weave` or `contact`.
    pub kind: &'static str,
    pub parts: [String; 2],
    /// On the card.
    pub at: DVec2,
}

impl Seam {
    /// What of the card its tile shows.
    pub fn view(&self) -> Rect {
        around(self.at, TILE / ZOOM)
    }

    pub fn tile(&self, image: tiny_skia::Pixmap) -> Tile {
        let caption = format!("{}: {} and {}", self.kind, self.parts[0], self.parts[1]);
        Tile { image, caption, about: json!({ "kind": self.kind, "parts": self.parts, "zoom": ZOOM }) }
    }
}

/// With `only`, just the seams of those parts.
pub fn seams(card: &Card, still: &Still, world: &PosedWorld, only: Option<&[u32]>) -> Vec<Seam> {
    let (buffer, figure) = (DepthBuffer::new(card, &still.pose), &card.scene.figure);
    // Where two parts are side by side in the picture, and how far apart in depth.
    let mut borders: BTreeMap<[u32; 2], Vec<(usize, f32)>> = BTreeMap::new();
    let nearest = |pixel: usize| {
        Some(buffer.glass.at(pixel)).filter(|glass| glass.0 != NOTHING).unwrap_or(buffer.opaque.at(pixel))
    };
    for (pixel, next) in (0..buffer.height.saturating_sub(1) * buffer.width)
        .flat_map(|pixel| [(pixel, pixel + 1), (pixel, pixel + buffer.width)])
    {
        let pairs = [[buffer.opaque.at(pixel), buffer.opaque.at(next)], [nearest(pixel), nearest(next)]];
        if let Some([a, b]) = pairs.into_iter().find(|[a, b]| a.0 != b.0 && a.0.max(b.0) != NOTHING) {
            borders.entry([a.0.min(b.0), a.0.max(b.0)]).or_default().push((pixel, (a.1 - b.1).abs()));
        }
    }
    let index = |body: usize| still.pose.index_of(world.bodies[body].key).unwrap_or(0) as u32;
    let touching: BTreeSet<[u32; 2]> = contacts(world).into_iter().map(|(pair, _)| pair.map(index)).collect();
    let redrawn = |part: u32| {
        still.picture.layers.iter().any(|layer| {
            layer.key == still.pose.parts[part as usize].key
                && layer.drawing.shapes.iter().any(|shape| shape.material.is_some())
        })
    };
    let place = |pixel: usize| buffer.place(pixel) - 0.5;
    let mut found = Vec::new();
    for (pair, pixels) in &borders {
        let keys = pair.map(|part| still.pose.parts[part as usize].key);
        let parts = keys.map(|key| &figure.parts[key.part as usize]);
        let close: Vec<usize> = pixels.iter().filter(|(_, step)| *step < 4.0).map(|(pixel, _)| *pixel).collect();
        let ends = world
            .bodies
            .iter()
            .filter(|body| keys.contains(&body.key))
            .flat_map(|body| body.ends())
            .map(|(_, end, width)| (card.project(end), width * card.scale));
        let end = ends
            .into_iter()
            .find(|(end, width)| pixels.iter().any(|(pixel, _)| place(*pixel).distance(*end) < width + 4.0));
        // Each hides the other somewhere, so no order of painting could draw them.
        let in_front = |part: u32| {
            pixels
                .iter()
                .filter(|(pixel, step)| {
                    *step > 4.0
                        && [1, buffer.width, 0]
                            .map(|step| buffer.opaque.at(pixel + step))
                            .iter()
                            .max_by(|a, b| a.1.total_cmp(&b.1))
                            .is_some_and(|top| top.0 == part)
                })
                .count()
                > 8
        };
        let (rank, kind, at) = match (end, touching.contains(pair)) {
            (Some((end, _)), true) => (0, "link end", end),
            _ if pair.iter().all(|part| in_front(*part)) && pair.iter().any(|part| redrawn(*part)) => {
                (1, "weave", place(pixels[pixels.len() / 2].0))
            }
            (_, true) if !close.is_empty() => {
                (2 + usize::from(parts[0].joint == parts[1].joint), "contact", place(close[close.len() / 2]))
            }
            _ => continue,
        };
        if only.is_none_or(|only| keys.iter().any(|key| only.contains(&key.part)))
            && parts.iter().all(|part| part.effect.is_none())
        {
            found.push((
                rank,
                usize::MAX - pixels.len(),
                parts.map(|part| (part.at, unnumbered(&part.id))),
                Seam { kind, parts: keys.map(|key| figure.id(key)), at },
            ));
        }
    }
    found.sort_by_key(|(rank, shortness, ..)| (*rank, *shortness));
    let (mut kinds, mut seams) = (BTreeSet::new(), Vec::<Seam>::new());
    for (.., written, seam) in found {
        if seams.len() < MOST_SEAMS
            && seams.iter().all(|other| other.at.distance(seam.at) > APART)
            && kinds.insert(written)
        {
            seams.push(seam);
        }
    }
    seams
}
