//! Traces a glyph that its font has only as a picture.

use super::color::ColorLayer;
use super::face::Face;
use cutaway_paint::Path;
use glam::{DVec2, DVec3};
use skrifa::bitmap::{BitmapData, BitmapStrikes, Origin};
use skrifa::instance::Size;
use std::collections::BTreeSet;
use tiny_skia::{Pixmap, PremultipliedColorU8};

const MOST_COLORS: usize = 24;
/// In pixels: the size that is asked for, the most that is taken, and how far an outline may stray.
const SIZE: f32 = 128.0;
const LARGEST: u32 = 512;
const TOLERANCE: f64 = 0.6;
/// A patch with no more edges of pixels than this round it is noise.
const SPECK: usize = 6;

/// A layer for each colour, from the darkest. Each also covers the places of the later ones, so no seam shows.
pub(super) fn layers(face: &Face, id: u32) -> Option<Vec<ColorLayer>> {
    let glyph = BitmapStrikes::new(&face.font()?).glyph_for_size(Size::new(SIZE), id.into())?;
    let BitmapData::Png(png) = glyph.data else { return None };
    let sides = png.get(16..24)?.as_chunks().0;
    if glyph.ppem_y < 1.0 || sides.iter().any(|side| u32::from_be_bytes(*side) > LARGEST) {
        return None;
    }
    let image = Pixmap::decode_png(png).ok()?;
    let size = DVec2::new(image.width().into(), image.height().into());
    let colors = Vec::from_iter(image.pixels().iter().map(solid_color));
    let palette = palette(colors.iter().flatten().copied().collect());
    let nearest = |color: DVec3| (0..palette.len()).min_by_key(|index| palette[*index].distance_squared(color) as u32);
    let indices = Vec::from_iter(colors.iter().map(|color| color.and_then(nearest)));

    let rise = if glyph.placement_origin == Origin::BottomLeft { size.y } else { 0.0 };
    let corner = DVec2::new(glyph.inner_bearing_x.into(), -f64::from(glyph.inner_bearing_y) - rise);
    let scale = face.units_per_em / f64::from(glyph.ppem_y);
    let layer = |(index, color): (usize, &DVec3)| {
        let is_inside = |pixel: DVec2| {
            pixel.cmpge(DVec2::ZERO).all()
                && pixel.cmplt(size).all()
                && indices[(pixel.y * size.x + pixel.x) as usize] >= Some(index)
        };
        let path = Path::straight(&borders(size, is_inside), true, TOLERANCE);
        let color = color.round().extend(255.0).to_array().map(|channel| channel as u8);
        ColorLayer { path, color }.mapped(|point| (corner + point) * scale)
    };
    Some(palette.iter().enumerate().map(layer).filter(|layer| !layer.path.0.is_empty()).collect())
}

fn solid_color(pixel: &PremultipliedColorU8) -> Option<DVec3> {
    let pixel = pixel.demultiply();
    (pixel.alpha() >= 128).then(|| [pixel.red(), pixel.green(), pixel.blue()].map(f64::from).into())
}

fn mean(colors: &[DVec3]) -> DVec3 {
    colors.iter().sum::<DVec3>() / colors.len() as f64
}

/// Halves the most varied group of colours, again and again.
fn palette(colors: Vec<DVec3>) -> Vec<DVec3> {
    let with_spread = |colors: Vec<DVec3>| {
        let mean = mean(&colors);
        (colors.iter().map(|color| (color - mean) * (color - mean)).sum::<DVec3>(), colors)
    };
    let mut groups = Vec::from_iter((!colors.is_empty()).then(|| with_spread(colors)));
    while groups.len() < MOST_COLORS {
        groups.sort_by(|a, b| a.0.max_element().total_cmp(&b.0.max_element()));
        let Some((spread, colors)) = groups.pop_if(|(spread, _)| spread.max_element() > 1.0) else { break };
        let (channel, middle) = (spread.max_position(), mean(&colors));
        let (low, high) = colors.into_iter().partition(|color| color[channel] < middle[channel]);
        groups.extend([low, high].map(with_spread));
    }
    let mut palette = Vec::from_iter(groups.iter().map(|(_, colors)| mean(colors)));
    palette.sort_by_key(|color| color.dot(DVec3::new(3.0, 6.0, 1.0)) as u32);
    palette
}

/// Each runs through the middles of pixels' edges, with the outside on its left.
fn borders(size: DVec2, is_inside: impl Fn(DVec2) -> bool) -> Vec<Vec<DVec2>> {
    let number = |pixel: DVec2| (pixel.y * size.x + pixel.x) as usize;
    let (mut borders, mut topped) = (Vec::new(), BTreeSet::new());
    for start in (0..size.y as u32).flat_map(|y| (0..size.x as u32).map(move |x| DVec2::new(x.into(), y.into()))) {
        if !is_inside(start) || is_inside(start - DVec2::Y) || topped.contains(&number(start)) {
            continue;
        }
        let (mut pixel, mut way, mut border) = (start, DVec2::X, Vec::new());
        while way != DVec2::X || topped.insert(number(pixel)) {
            let (left, ahead) = (-way.perp(), pixel + way);
            border.push(pixel + 0.5 + left / 2.0);
            (pixel, way) = match (is_inside(ahead), is_inside(ahead + left)) {
                (false, _) => (pixel, -left),
                (true, false) => (ahead, way),
                (true, true) => (ahead + left, left),
            };
        }
        borders.extend((border.len() > SPECK).then_some(border));
    }
    borders
}
