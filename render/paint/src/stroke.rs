//! The lines that an author draws between two points.

use crate::nearer::keep_outside;
use crate::{Layer, Polyline};
use cutaway_model::LineStyle;
use glam::{DVec2, DVec3};

/// A line that lies on a surface, to within this, is not hidden by it.
const RESTING: f64 = 1.5;
const DASH: f64 = 7.0;
const DASH_PITCH: f64 = 13.0;
const ARROW: DVec2 = DVec2::new(11.0, 4.5);

#[derive(Clone, Debug, PartialEq)]
pub struct LineStroke {
    /// Which of the figure's lines it is.
    pub line: u32,
    pub tone: String,
    pub ends: [DVec2; 2],
    /// The stretches that no part hides.
    pub visible: Vec<[DVec2; 2]>,
    /// What is stroked: those stretches or their dashes, and arrowheads.
    pub lines: Vec<Polyline>,
}

impl LineStroke {
    pub(crate) fn new(line: u32, tone: String, ends: [DVec3; 2], style: LineStyle, layers: &[Layer]) -> Self {
        let mut hidden = Vec::new();
        for layer in layers.iter().filter(|layer| !layer.glass) {
            layer.sprite.add_hidden_spans(ends.map(|end| end - layer.position()), RESTING, &mut hidden);
        }
        let [from, to] = ends.map(DVec3::truncate);
        let cut = |hidden: Vec<[f64; 2]>| {
            let mut kept = Vec::new();
            keep_outside([from, to], hidden, &mut kept);
            kept.retain(|[start, end]| start.distance(*end) > 1.0);
            kept
        };
        let (visible, length) = (cut(hidden.clone()), from.distance(to));
        if style == LineStyle::Dashed {
            hidden.extend(
                (0..(length / DASH_PITCH) as usize)
                    .map(|dash| [DASH, DASH_PITCH].map(|at| (dash as f64 * DASH_PITCH + at) / length)),
            );
        }
        let mut lines: Vec<Polyline> = cut(hidden).into_iter().map(Vec::from).collect();
        let tips = [
            (to, from, matches!(style, LineStyle::Arrow | LineStyle::Dimension)),
            (from, to, style == LineStyle::Dimension),
        ];
        for (tip, tail, _) in
            tips.into_iter().filter(|(tip, _, pointed)| *pointed && visible.iter().flatten().any(|end| end == tip))
        {
            let back = (tail - tip).normalize_or_zero();
            lines.push(vec![tip + back.rotate(ARROW), tip, tip + back.rotate(ARROW * DVec2::new(1.0, -1.0))]);
        }
        Self { line, tone, ends: [from, to], visible, lines }
    }
}
