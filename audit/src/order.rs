//! The painted figure shows what a depth buffer of the same solids shows.

use crate::depth::{DepthBuffer, NOTHING};
use crate::{Check, Finding};
use cutaway_paint::{Path, Segment};
use cutaway_render::card::{Card, Still};
use std::collections::BTreeMap;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

/// `clashes` are let off: where two solids share a face, neither is in front.
pub fn check(card: &Card, still: &Still, buffer: &DepthBuffer, clashes: &[Finding]) -> Vec<Finding> {
    let (width, pixels) = (buffer.width, buffer.opaque.len());
    let mut wrong: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    for (expected, glass) in
        [(&buffer.opaque, false), (&buffer.glass, true)].into_iter().filter(|(expected, _)| !expected.is_empty())
    {
        let painted = paint(card, still, glass);
        // Panes of glass all show through each other, so only whether there is any counts.
        let differ =
            |first: u32, second: u32| if glass { (first == NOTHING) != (second == NOTHING) } else { first != second };
        let is_wrong = |pixel: usize| differ(painted[pixel], expected[pixel].0);
        // An edge may be off by 1.5 pixels, and a hairline that one of the two happens to sample is no fault.
        let is_inland = |pixel: usize| {
            [pixel - width, pixel, pixel + width]
                .iter()
                .all(|row| (row - 1..=row + 1).all(|other| !differ(expected[other].0, expected[pixel].0)))
        };
        for pixel in (width + 1..pixels - width - 1)
            .filter(|pixel| [0, 1, width, width + 1].iter().all(|step| is_wrong(pixel + step)) && is_inland(*pixel))
        {
            wrong.entry([expected[pixel].0, painted[pixel]]).or_default().push(pixel);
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
        let is_clash = clashes.iter().any(|clash| {
            clash.check == Check::Clash && ids.len() == 2 && ids.iter().all(|id| clash.parts.contains(id))
        });
        (!is_clash).then(|| finding.about(ids).near(buffer.point_at(card, pixels[pixels.len() / 2])))
    };
    wrong.into_iter().filter_map(describe).collect()
}

/// The fills of the opaque parts or of the glass, as they are written out, with each part's index for its colour.
fn paint(card: &Card, still: &Still, glass: bool) -> Vec<u32> {
    let Some(mut pixmap) = Pixmap::new(card.size.x as u32, card.size.y as u32) else { return Vec::new() };
    for layer in still
        .picture
        .layers
        .iter()
        .filter(|layer| card.scene.figure.materials[layer.material as usize].is_glass() == glass)
    {
        let index = still.pose.index_of(layer.key).unwrap_or(0);
        let ([_, red, green, blue], at) = ((index as u32).to_be_bytes(), layer.offset + card.origin);
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, 255);
        for path in
            layer.drawing.shapes.iter().filter(|shape| shape.ink.is_fill()).filter_map(|shape| outline(&shape.path()))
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

fn outline(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x as f32, to.y as f32),
            Segment::Line(to) => builder.line_to(to.x as f32, to.y as f32),
            Segment::Quadratic([b, to]) => builder.quad_to(b.x as f32, b.y as f32, to.x as f32, to.y as f32),
            Segment::Curve([b, c, to]) => {
                builder.cubic_to(b.x as f32, b.y as f32, c.x as f32, c.y as f32, to.x as f32, to.y as f32)
            }
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
