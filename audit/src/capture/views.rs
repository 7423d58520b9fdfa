//! Finding parts on the card, and drawing a view of them.

use cutaway_model::Figure;
use cutaway_render::Raster;
use cutaway_render::card::{Card, Rect, Still};
use glam::DVec2;
use tiny_skia::Pixmap;

/// How much a seam is enlarged.
pub const ZOOM: f64 = 6.0;
/// The width of a phone, in pixels.
pub const PHONE: f64 = 375.0;
/// The size of a zoomed tile, of which nine make a sheet.
pub const TILE: DVec2 = DVec2::new(516.0, 468.0);

/// An id without the numbers of its copies.
pub fn unnumbered(id: &str) -> String {
    id.split(['[', ']']).step_by(2).collect()
}

/// Whether `id` stands for the solid whose id is `solid`: it is that one, or has it as a copy or a member.
pub fn stands_for(id: &str, solid: &str) -> bool {
    let is_named = |own: &str| own.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
    is_named(solid) || is_named(&unnumbered(solid))
}

/// The parts that an id stands for.
pub fn parts_named(figure: &Figure, id: &str) -> Vec<u32> {
    (0..).zip(&figure.parts).filter(|(_, part)| stands_for(id, &part.id)).map(|(index, _)| index).collect()
}

pub fn around(center: DVec2, size: DVec2) -> Rect {
    Rect { min: center - size / 2.0, max: center + size / 2.0 }
}

pub fn whole(card: &Card) -> Rect {
    Rect { min: DVec2::ZERO, max: card.size }
}

/// What these parts cover of the card in any of the stills, if they are drawn at all.
pub fn covered<'a>(card: &Card, stills: impl IntoIterator<Item = &'a Still>, parts: &[u32]) -> Option<Rect> {
    let layers = stills.into_iter().flat_map(|still| &still.picture.layers);
    let area = layers
        .filter(|layer| parts.contains(&layer.key.part))
        .map(|layer| Rect::of_layer(layer).shifted(card.origin))
        .fold(Rect::EMPTY, Rect::union);
    area.min.is_finite().then_some(area)
}

/// `view`, widened to the shape of `size` and drawn that large.
pub fn fitted(raster: &Raster, view: Rect, size: DVec2) -> Result<Pixmap, String> {
    let zoom = (size / view.size()).min_element().min(2.0 * ZOOM);
    raster.draw(Some(around(view.center(), size / zoom)), zoom)
}
