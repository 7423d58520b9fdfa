//! The painted figure shows what a depth buffer of the same solids shows.

use crate::depth::{DepthBuffer, NOTHING};
use crate::{Check, Finding};
use cutaway_render::card::{Card, Rect, Still};
use cutaway_render::pixels::outline;
use glam::DVec2;
use std::collections::BTreeMap;
use tiny_skia::{FillRule, Paint, Pixmap, Transform};

pub fn check(card: &Card, still: &Still, buffer: &DepthBuffer, area: Rect) -> Vec<Finding> {
    let (width, inner) = (buffer.width, Rect { min: area.min.max(DVec2::ONE), max: area.max.min(card.size - 2.0) });
    let Some([columns, rows]) = buffer.ranges(inner) else { return Vec::new() };
    let across = columns.len() + 1;
    let mut wrong: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    for (expected, glass) in
        [(&buffer.opaque, false), (&buffer.glass, true)].into_iter().filter(|(expected, _)| !expected.is_empty())
    {
        let painted = paint(
            card,
            still,
            glass,
            Rect::new(columns.start as f64, rows.start as f64, across as f64, rows.len() as f64 + 1.0),
        );
        // Panes of glass all show through each other, so only whether there is any counts.
        let differ =
            |first: u32, second: u32| if glass { (first == NOTHING) != (second == NOTHING) } else { first != second };
        // An edge may be off by 1.5 pixels, and a hairline that one of the two happens to sample is no fault.
        let is_inland = |pixel: usize| {
            [pixel - width, pixel, pixel + width]
                .iter()
                .all(|row| (row - 1..=row + 1).all(|other| !differ(expected[other].0, expected[pixel].0)))
        };
        for (row, column) in rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let (pixel, own) = (row * width + column, (row - rows.start) * across + column - columns.start);
            let is_wrong = |(down, right): (usize, usize)| {
                differ(painted[own + down * across + right], expected[pixel + down * width + right].0)
            };
            if is_wrong((0, 0)) && [(0, 1), (1, 0), (1, 1)].into_iter().all(is_wrong) && is_inland(pixel) {
                wrong.entry([expected[pixel].0, painted[own]]).or_default().push(pixel);
            }
        }
    }
    let describe = |(pair, pixels): ([u32; 2], Vec<usize>)| {
        let keys = pair.map(|index| still.pose.parts.get(index as usize).map(|posed| posed.key));
        let ids: Vec<String> = keys.iter().flatten().map(|key| card.scene.figure.id(*key)).collect();
        let [expected, painted] =
            keys.map(|key| key.map_or("nothing".into(), |key| format!("`{}`", card.scene.figure.id(key))));
        let at = card.scene.figure.parts[keys[0].or(keys[1])?.part as usize].at;
        let message = format!("the picture shows {painted} on {} pixels where {expected} should be seen", pixels.len());
        let finding = Finding::error(
            Check::Order,
            at,
            message,
            "this is a fault of the painter: moving either part by 0.1 usually avoids it; please report the file",
        );
        Some(finding.about(ids).near(buffer.point_at(card, pixels[pixels.len() / 2])))
    };
    wrong.into_iter().filter_map(describe).collect()
}

/// The fills of the opaque parts or of the glass, as they are written out, with each part's index for its colour.
fn paint(card: &Card, still: &Still, glass: bool, area: Rect) -> Vec<u32> {
    let Some(mut pixmap) = Pixmap::new(area.size().x as u32, area.size().y as u32) else { return Vec::new() };
    for layer in still
        .picture
        .layers
        .iter()
        .filter(|layer| card.scene.figure.materials[layer.material as usize].is_glass() == glass)
        .filter(|layer| Rect { min: layer.bounds()[0], max: layer.bounds()[1] }.shifted(card.origin).overlaps(area))
    {
        let index = still.pose.index_of(layer.key).unwrap_or(0);
        let ([_, red, green, blue], at) = ((index as u32).to_be_bytes(), layer.offset + card.origin - area.min);
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, 255);
        for path in
            layer.drawing.shapes.iter().filter(|shape| shape.ink.is_fill()).filter_map(|shape| outline(shape.path()))
        {
            pixmap.fill_path(
                &path,
                &paint,
                FillRule::Winding,
                Transform::from_translate(at.x as f32, at.y as f32),
                None,
            );
        }
    }
    pixmap
        .pixels()
        .iter()
        .map(|pixel| {
            if pixel.alpha() == 0 { NOTHING } else { u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]) }
        })
        .collect()
}
