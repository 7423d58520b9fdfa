//! What shows of the lines that are of no solid: an author's, those that are scribed, and the traces of an exploded view.

use crate::nearer::keep_outside;
use crate::theme::Paint;
use crate::{Polyline, chain, scribing};
use cutaway_core::Camera;
use cutaway_model::{Evaluator, Fault, Figure, LineStyle, Pose};
use glam::{DVec2, DVec3};

/// A line that lies on a surface, to within this, is not hidden by it.
const RESTING: f64 = 1.5;
/// The length of a dash, and from the start of one to the next.
const DASHES: [f64; 2] = [7.0, 13.0];
const TRACE_DASHES: [f64; 2] = [4.0, 8.0];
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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strokes {
    pub lines: Vec<LineStroke>,
    pub scribed: Vec<(Paint, Vec<Polyline>)>,
    pub traces: Vec<Polyline>,
}

/// The spans of a segment that some part is more than a bias in front of.
type Hiding<'a> = dyn Fn([DVec3; 2], f64) -> Vec<[f64; 2]> + 'a;

impl Strokes {
    pub(crate) fn new(
        figure: &Figure,
        run: &mut Evaluator,
        pose: &Pose,
        (camera, scale): (Camera, f64),
        hidden: &Hiding,
    ) -> Result<Self, Fault> {
        let view = camera.view(scale);
        let seen = |ends: &[DVec3; 2]| {
            let ends = ends.map(|end| view * end);
            (ends.map(DVec3::truncate), hidden(ends, RESTING))
        };
        let mut strokes = Self::default();
        for ((line, ends), index) in figure.lines.iter().zip(&pose.lines).zip(0..) {
            if run.holds(line.show.as_ref())? {
                let (ends, hidden) = seen(ends);
                strokes.lines.push(LineStroke::new(index, run.text(&line.tone)?, ends, line.style, hidden));
            }
        }
        for (paint, segments) in scribing::all(figure, &run.state, pose, &camera) {
            let mut kept = Vec::new();
            segments.iter().map(seen).for_each(|(ends, hidden)| keep_outside(ends, hidden, &mut kept));
            strokes.scribed.extend((!kept.is_empty()).then(|| (paint, chain::polylines(&kept))));
        }
        for (ends, mut hidden) in pose.traces.iter().map(seen) {
            add_gaps(ends, TRACE_DASHES, &mut hidden);
            strokes.traces.extend(left_of(ends, hidden).into_iter().map(Vec::from));
        }
        Ok(strokes)
    }
}

fn left_of(ends: [DVec2; 2], hidden: Vec<[f64; 2]>) -> Vec<[DVec2; 2]> {
    let mut kept = Vec::new();
    keep_outside(ends, hidden, &mut kept);
    kept.retain(|[start, end]| start.distance(*end) > 1.0);
    kept
}

fn add_gaps([from, to]: [DVec2; 2], dashes: [f64; 2], hidden: &mut Vec<[f64; 2]>) {
    let (length, pitch) = (from.distance(to), dashes[1]);
    hidden.extend((0..(length / pitch) as usize).map(|dash| dashes.map(|at| (dash as f64 * pitch + at) / length)));
}

impl LineStroke {
    fn new(line: u32, tone: String, [from, to]: [DVec2; 2], style: LineStyle, mut hidden: Vec<[f64; 2]>) -> Self {
        let visible = left_of([from, to], hidden.clone());
        if style == LineStyle::Dashed {
            add_gaps([from, to], DASHES, &mut hidden);
        }
        let mut lines: Vec<Polyline> = left_of([from, to], hidden).into_iter().map(Vec::from).collect();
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
