//! The painted figure shows what a depth buffer of the same solids shows.

use crate::depth::{DepthBuffer, Mark, Plane, mark_of, part_of};
use crate::fills::Fills;
use crate::{Check, Finding};
use cutaway_paint::Layer;
use cutaway_render::card::{Card, Rect, Still};
use std::collections::BTreeMap;
use std::ops::Range;

/// Pixels are compared this many at a time, and one by one only where some differ.
const STRETCH: usize = 32;

/// The pixels of a depth buffer that are to be compared, and what is painted on them.
pub struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
    /// On the card, with one column and one row more.
    frame: Rect,
    fills: Fills,
}

/// `opaque` is painted with the parts that are not glass.
pub fn check(card: &Card, still: &Still, buffer: &DepthBuffer, opaque: &Patch) -> Vec<Finding> {
    let panes = still.picture.layers.iter().filter(|layer| is_glass(card, layer));
    let glazed = panes.fold(buffer.glazed, |all, pane| all.union(rect_of(card, pane).grown(2.0)));
    let glass = Patch::of(buffer, opaque.frame.and(glazed)).filter(|_| !buffer.glass.marks().is_empty());

    let mut wrong: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    let mut note = |pair: [u32; 2], pixel: usize| wrong.entry(pair).or_default().push(pixel);
    opaque.compare(&buffer.opaque, buffer.width, |mark| mark, &mut note);
    // Panes of glass all show through each other, so only whether there is any counts.
    if let Some(patch) = glass {
        patch.painted(card, still, true).compare(&buffer.glass, buffer.width, |mark| Mark::from(mark != 0), &mut note);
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

impl Patch {
    pub fn of(buffer: &DepthBuffer, area: Rect) -> Option<Self> {
        let inner = area.and(Rect { min: buffer.frame.min + 1.0, max: buffer.frame.max - 2.0 });
        let [columns, rows] = buffer.ranges(inner)?;
        let frame =
            Rect::new(columns.start as f64, rows.start as f64, columns.len() as f64 + 1.0, rows.len() as f64 + 1.0);
        let fills = Fills::new(columns.len() + 1, rows.len() + 1);
        Some(Self { columns, rows, frame: frame.shifted(buffer.frame.min), fills })
    }

    /// With the fills of the `glass` layers or of the others, as they are written out.
    pub fn painted(mut self, card: &Card, still: &Still, glass: bool) -> Self {
        let layers = still.picture.layers.iter().filter(|layer| is_glass(card, layer) == glass);
        for layer in layers.filter(|layer| rect_of(card, layer).overlaps(self.frame)) {
            let mark = mark_of(still.pose.index_of(layer.key).unwrap_or(0));
            for shape in layer.drawing.shapes.iter().filter(|shape| shape.ink.is_fill()) {
                self.fills.fill(shape.path(), layer.offset + card.origin - self.frame.min, mark);
            }
        }
        self
    }

    /// Gives `note` the part that should be seen and the one that is painted, wherever their `kind` differs.
    fn compare(
        &self,
        expected: &Plane,
        width: usize,
        kind: impl Fn(Mark) -> Mark,
        note: &mut impl FnMut([u32; 2], usize),
    ) {
        let (expected, across) = (expected.marks(), self.columns.len());
        // An edge may be off by 1.5 pixels, and a hairline that one of the two happens to sample is no fault.
        let is_inland = |pixel: usize| {
            let mut around =
                [pixel - width, pixel, pixel + width].into_iter().flat_map(|row| &expected[row - 1..=row + 1]);
            around.all(|other| kind(*other) == kind(expected[pixel]))
        };
        let (mut painted, mut below) = (Vec::new(), Vec::new());
        self.fills.row(0, &mut below);
        for (down, start) in self.rows.clone().map(|row| row * width + self.columns.start).enumerate() {
            std::mem::swap(&mut painted, &mut below);
            self.fills.row(down + 1, &mut below);
            let is_wrong = |own: usize| kind(painted[own]) != kind(expected[start + own]);
            let is_wrong_below = |own: usize| kind(below[own]) != kind(expected[start + width + own]);
            for stretch in (0..across).step_by(STRETCH).map(|first| first..across.min(first + STRETCH)) {
                let pairs = painted[stretch.clone()].iter().zip(&expected[start..][stretch.clone()]);
                if pairs.fold(0, |differing, (own, expected)| differing | (kind(*own) ^ kind(*expected))) == 0 {
                    continue;
                }
                for own in stretch.filter(|own| is_wrong(*own) && is_wrong(own + 1)) {
                    if is_wrong_below(own) && is_wrong_below(own + 1) && is_inland(start + own) {
                        note([expected[start + own], painted[own]].map(part_of), start + own);
                    }
                }
            }
        }
    }
}
