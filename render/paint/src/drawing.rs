//! What is drawn for one part, and the subtraction that takes from it what others hide.

use crate::{Path, Polyline, Region, chain};
use glam::{DAffine2, DVec2};
use std::cell::OnceCell;
use std::sync::Arc;

const STRAIGHT_TOLERANCE: f64 = 0.08;

/// What a shape is painted with; the theme and the part's material give the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// From 0, a top, through 2, a left side, to 4, a right side.
    Tone(u8),
    /// Glass of that tone, and the same over something whose colour must come through.
    Tint(u8),
    FaintTint(u8),
    Recess,
    Cut,
    Hatch,
    /// On a face of that tone.
    Tick(u8),
    /// An edge that is seen through glass.
    Far,
    Crease,
    CutEdge,
    /// The outline of a small part, or of glass.
    Fine,
    #[default]
    Silhouette,
}

impl Ink {
    pub fn is_fill(self) -> bool {
        self < Self::Hatch
    }

    pub fn is_tick(self) -> bool {
        matches!(self, Self::Tick(_))
    }

    /// A short name, for a style patch.
    pub fn class(self) -> &'static str {
        match self {
            Self::Tone(band) => ["t0", "t1", "t2", "t3", "t4"][usize::from(band)],
            Self::Tint(band) => ["g0", "g1", "g2", "g3", "g4"][usize::from(band)],
            Self::FaintTint(band) => ["v0", "v1", "v2", "v3", "v4"][usize::from(band)],
            Self::Recess => "re",
            Self::Cut => "cu",
            Self::Hatch => "ha",
            Self::Tick(band) => ["k0", "k1", "k2", "k3", "k4"][usize::from(band)],
            Self::Far => "fa",
            Self::Crease => "cr",
            Self::CutEdge => "ce",
            Self::Fine => "fi",
            Self::Silhouette => "si",
        }
    }

    /// Its place in [`Self::all`].
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Tone(band) => 4 * usize::from(band),
            Self::Tint(band) => 4 * usize::from(band) + 1,
            Self::FaintTint(band) => 4 * usize::from(band) + 2,
            Self::Tick(band) => 4 * usize::from(band) + 3,
            Self::Recess => 20,
            Self::Cut => 21,
            Self::Hatch => 22,
            Self::Far => 23,
            Self::Crease => 24,
            Self::CutEdge => 25,
            Self::Fine => 26,
            Self::Silhouette => 27,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let bands =
            (0..5).flat_map(|band| [Self::Tone(band), Self::Tint(band), Self::FaintTint(band), Self::Tick(band)]);
        bands.chain([
            Self::Recess,
            Self::Cut,
            Self::Hatch,
            Self::Far,
            Self::Crease,
            Self::CutEdge,
            Self::Fine,
            Self::Silhouette,
        ])
    }
}

#[derive(Clone, Debug)]
pub struct InkedPath {
    pub ink: Ink,
    /// The contours of a fill, or the runs of a stroke.
    pub lines: Vec<Polyline>,
    /// The material of another part, whose outline this redraws.
    pub material: Option<u32>,
    fitted: OnceCell<Arc<Path>>,
    straight: OnceCell<Arc<Path>>,
}

impl InkedPath {
    pub(crate) fn new(ink: Ink, lines: Vec<Polyline>) -> Self {
        Self { ink, lines, material: None, fitted: OnceCell::new(), straight: OnceCell::new() }
    }

    /// Smooth curves along its lines. They are fitted once, however many parts and frames share them.
    pub fn path(&self) -> &Arc<Path> {
        self.fitted.get_or_init(|| Arc::new(Path::fitted(&self.lines, self.ink.is_fill())))
    }

    /// The same with straight lines, which are quicker to make and to fill.
    pub fn straight_path(&self) -> &Arc<Path> {
        self.straight.get_or_init(|| Arc::new(Path::straight(&self.lines, self.ink.is_fill(), STRAIGHT_TOLERANCE)))
    }
}

impl PartialEq for InkedPath {
    fn eq(&self, other: &Self) -> bool {
        (self.ink, self.material) == (other.ink, other.material) && self.lines == other.lines
    }
}

/// A line of text on a face.
#[derive(Clone, Debug, PartialEq)]
pub struct Engraving {
    /// Which of the part's texts it is.
    pub index: u32,
    /// The tone of its face, as an [`Ink::Tone`] has it.
    pub band: u8,
    /// From text of size 1, centred on the origin with y down, to the picture.
    pub place: DAffine2,
    /// Where it may show.
    pub clip: Region,
}

impl Engraving {
    /// How far the baseline is below the middle of the capitals, in ems.
    pub const BASELINE: f64 = 0.35;

    /// Half of the room of text this many ems wide.
    pub(crate) fn half_size(width: f64) -> DVec2 {
        DVec2::new(width / 2.0, 0.6)
    }

    /// For a player, which has no fonts: no text of these letters is wider, in ems.
    pub fn greatest_width(text: &str) -> f64 {
        text.chars().map(|character| if character.is_ascii() { 0.62 } else { 1.2 }).sum()
    }

    /// What text this many ems wide must be clipped to: `None` if none of it shows, and
    /// `Some(None)` if all of it does.
    pub fn clip_for(&self, width: f64) -> Option<Option<Region>> {
        let half = Self::half_size(width);
        let corners = [-half, DVec2::new(half.x, -half.y), half, DVec2::new(-half.x, half.y)];
        let room = Region(vec![corners.map(|corner| self.place.transform_point2(corner)).to_vec()]);
        let shown = room.and(&self.clip);
        (!shown.is_empty()).then(|| (shown.area() < room.area().abs() - 0.5).then_some(shown))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartDrawing {
    /// All that the part covers.
    pub outline: Region,
    /// In the order of painting: fills, then strokes.
    pub shapes: Vec<InkedPath>,
    pub engravings: Vec<Engraving>,
    pub(crate) silhouette: Ink,
}

/// What one part hides of another.
pub(crate) struct Cover<'a> {
    pub region: &'a Region,
    /// How the hiding part's outline is drawn; `None` if there is no need to draw it again.
    pub rim: Option<(Ink, u32)>,
}

impl PartDrawing {
    /// The drawing less what `covers` hide. The parts that hide it were painted before it, and it
    /// would paint over half of their outlines, so those are stroked again.
    pub(crate) fn minus(&self, covers: &[Cover]) -> Self {
        let mut hidden = Region::default();
        covers.iter().for_each(|cover| hidden.add(cover.region, DVec2::ZERO));
        let outline = self.outline.minus(&hidden);
        if outline.is_empty() {
            return Self::default();
        }
        let [min, max] = hidden.bounds();
        let is_clear =
            |[from, to]: [DVec2; 2]| from.max(to).cmplt(min - 0.1).any() || from.min(to).cmpgt(max + 0.1).any();
        let clip = |shape: &InkedPath| {
            if shape.ink.is_fill() {
                return if shape.lines == self.outline.0 {
                    outline.0.clone()
                } else {
                    Region(shape.lines.clone()).minus(&hidden).0
                };
            }
            let mut kept = Vec::new();
            for ends in shape.lines.iter().flat_map(|line| line.windows(2)).map(|pair| [pair[0], pair[1]]) {
                if is_clear(ends) { kept.push(ends) } else { outline.keep_beside(ends, &mut kept) }
            }
            chain::polylines(&kept)
        };
        let mut shapes: Vec<InkedPath> =
            self.shapes.iter().map(|shape| InkedPath::new(shape.ink, clip(shape))).collect();
        // Where the part's own outline runs, it is the part that ends and not the other that hides it.
        let own_lines = shapes.iter().filter(|shape| shape.ink == self.silhouette).flat_map(|shape| &shape.lines);
        let own_edges: Vec<[DVec2; 2]> = own_lines
            .flat_map(|line| line.windows(2))
            .map(|pair| [pair[0], pair[1]])
            .filter(|ends| !is_clear(*ends))
            .collect();
        for (cover, (ink, material)) in covers.iter().filter_map(|cover| Some((cover, cover.rim?))) {
            let mut kept = Vec::new();
            cover.region.edges().for_each(|[from, to]| outline.keep_beside([to, from], &mut kept));
            kept.retain(|[from, to]| !own_edges.iter().any(|edge| is_on(*edge, from.midpoint(*to))));
            match shapes.last_mut() {
                Some(last) if (last.ink, last.material) == (ink, Some(material)) => {
                    last.lines.extend(chain::polylines(&kept))
                }
                _ => {
                    shapes.push(InkedPath { material: Some(material), ..InkedPath::new(ink, chain::polylines(&kept)) })
                }
            }
        }
        shapes.retain(|shape| !shape.lines.is_empty());
        let engravings =
            self.engravings.iter().map(|engraving| Engraving { clip: engraving.clip.minus(&hidden), ..*engraving });
        Self {
            outline,
            shapes,
            engravings: engravings.filter(|engraving| !engraving.clip.is_empty()).collect(),
            silhouette: self.silhouette,
        }
    }
}

fn is_on([from, to]: [DVec2; 2], point: DVec2) -> bool {
    let (span, offset) = (to - from, point - from);
    (0.0..=span.length_squared()).contains(&span.dot(offset))
        && span.perp_dot(offset).powi(2) < 0.0025 * span.length_squared()
}

#[cfg(test)]
mod tests {
    use super::Ink;

    #[test]
    fn each_ink_knows_its_place() {
        assert!(Ink::all().enumerate().all(|(place, ink)| ink.index() == place));
    }
}
