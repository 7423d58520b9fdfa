//! The painted figure shows what a depth buffer of the same solids shows.

use crate::depth::{DepthBuffer, Plane};
use crate::{Check, Finding};
use cutaway_paint::Layer;
use cutaway_render::card::{Card, Rect, Still};
use cutaway_render::pixels::outline;
use std::collections::BTreeMap;
use std::ops::Range;
use tiny_skia::{FillRule, Paint, Pixmap, Transform};

/// Pixels are compared this many at a time, and one by one only where some differ.
const STRETCH: usize = 32;

/// The pixels of a depth buffer that are to be compared.
pub struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
    /// On the card, with one column and one row more.
    frame: Rect,
}

/// `opaque` is the patch of `area`, painted with the parts that are not glass.
pub fn check(
    card: &Card,
    still: &Still,
    buffer: &DepthBuffer,
    opaque: Option<(Patch, Pixmap)>,
    area: Rect,
) -> Vec<Finding> {
    let panes = still.picture.layers.iter().filter(|layer| is_glass(card, layer));
    let glazed = panes.fold(buffer.glazed, |all, pane| all.union(rect_of(card, pane).grown(2.0)));
    let glass = Patch::of(buffer, area.and(glazed)).filter(|_| !buffer.glass.marks().is_empty());

    let mut wrong: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    let mut note = |pair: [u32; 2], pixel: usize| wrong.entry(pair).or_default().push(pixel);
    if let Some(painted) = opaque {
        compare(painted, (&buffer.opaque, buffer.width), |mark| mark, &mut note);
    }
    // Panes of glass all show through each other, so only whether there is any counts.
    if let Some(painted) = glass.and_then(|patch| patch.painted(card, still, true)) {
        compare(painted, (&buffer.glass, buffer.width), |mark| u32::from(mark != 0), &mut note);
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

pub fn rect_of(card: &Card, layer: &Layer) -> Rect {
    Rect::of_layer(layer).shifted(card.origin)
}

fn is_glass(card: &Card, layer: &Layer) -> bool {
    card.scene.figure.materials[layer.material as usize].is_glass()
}

/// Gives `note` the part that should be seen and the one that is painted, wherever their `kind` differs.
fn compare(
    (Patch { columns, rows, .. }, pixmap): (Patch, Pixmap),
    (expected, width): (&Plane, usize),
    kind: impl Fn(u32) -> u32,
    note: &mut impl FnMut([u32; 2], usize),
) {
    let across = columns.len() + 1;
    let (painted, expected) = (pixmap.data().as_chunks::<4>().0, expected.marks());
    let mark = |color: &[u8; 4]| u32::from_le_bytes(*color) & 0x00FF_FFFF;
    // An edge may be off by 1.5 pixels, and a hairline that one of the two happens to sample is no fault.
    let is_inland = |pixel: usize| {
        let mut around = [pixel - width, pixel, pixel + width].into_iter().flat_map(|row| &expected[row - 1..=row + 1]);
        around.all(|other| kind(*other) == kind(expected[pixel]))
    };
    let is_wrong = |own: usize, pixel: usize| kind(mark(&painted[own])) != kind(expected[pixel]);
    for (down, row) in rows.enumerate() {
        for first in (0..columns.len()).step_by(STRETCH) {
            let (own, pixel) = (down * across + first, row * width + columns.start + first);
            let length = STRETCH.min(columns.len() - first);
            let pairs = painted[own..][..length].iter().zip(&expected[pixel..][..length]);
            if pairs.fold(0, |differing, (own, expected)| differing | (kind(mark(own)) ^ kind(*expected))) == 0 {
                continue;
            }
            for (own, pixel) in (own..).zip(pixel..).take(length).filter(|(own, pixel)| is_wrong(*own, *pixel)) {
                let beside = [(1, 1), (across, width), (across + 1, width + 1)];
                if beside.into_iter().all(|step| is_wrong(own + step.0, pixel + step.1)) && is_inland(pixel) {
                    note([expected[pixel], mark(&painted[own])].map(|mark| mark.wrapping_sub(1)), pixel);
                }
            }
        }
    }
}

impl Patch {
    pub fn of(buffer: &DepthBuffer, area: Rect) -> Option<Self> {
        let inner = area.and(Rect { min: buffer.frame.min + 1.0, max: buffer.frame.max - 2.0 });
        let [columns, rows] = buffer.ranges(inner)?;
        let frame =
            Rect::new(columns.start as f64, rows.start as f64, columns.len() as f64 + 1.0, rows.len() as f64 + 1.0);
        Some(Self { columns, rows, frame: frame.shifted(buffer.frame.min) })
    }

    /// With the fills of the `glass` layers or of the others, as they are written out. Each has one more than its part's
    /// index for its colour.
    pub fn painted(self, card: &Card, still: &Still, glass: bool) -> Option<(Self, Pixmap)> {
        let area = self.frame;
        let mut pixmap = Pixmap::new(area.size().x as u32, area.size().y as u32)?;
        let layers = still.picture.layers.iter().filter(|layer| is_glass(card, layer) == glass);
        for layer in layers.filter(|layer| rect_of(card, layer).overlaps(area)) {
            let [red, green, blue, _] = (still.pose.index_of(layer.key).unwrap_or(0) as u32 + 1).to_le_bytes();
            let at = layer.offset + card.origin - area.min;
            let mut paint = Paint { anti_alias: false, ..Paint::default() };
            paint.set_color_rgba8(red, green, blue, 255);
            let fills = layer.drawing.shapes.iter().filter(|shape| shape.ink.is_fill());
            for path in fills.filter_map(|shape| outline(shape.path())) {
                pixmap.fill_path(
                    &path,
                    &paint,
                    FillRule::Winding,
                    Transform::from_translate(at.x as f32, at.y as f32),
                    None,
                );
            }
        }
        Some((self, pixmap))
    }
}
