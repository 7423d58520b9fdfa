//! Lines that follow the model or the time, in the world: a pen's trace, toned ticks, and the streaks in a pour.

use crate::sprite;
use crate::theme::Paint;
use cutaway_core::Camera;
use cutaway_model::{Figure, Geometry, Pose, Posed, Scribed, Scribing, State};
use glam::{DMat3, DVec2, DVec3};

/// How fast streaks run down a pour, in units a second.
const FLOW_SPEED: f64 = 45.0;
/// The length of a streak, and from the start of one to the next, in widths of the pour.
const STREAKS: [f64; 2] = [1.1, 3.0];

pub(crate) type Segments = Vec<[DVec3; 2]>;

pub(crate) fn all(figure: &Figure, state: &State, pose: &Pose, camera: &Camera) -> Vec<(Paint, Segments)> {
    let mut all = Vec::new();
    for posed in pose.shown().filter(|posed| figure.materials[posed.material as usize].sheer.is_none()) {
        let part = &figure.parts[posed.key.part as usize];
        let scribings = (part.texts.len()..).zip(&part.scribings);
        all.extend(scribings.filter_map(|(mark, own)| on_face(figure, state, posed, mark, own, camera)));
    }
    all.extend(figure.pours(pose).filter_map(|posed| Some((Paint::flow(), streaks(figure, state, posed, camera)?))));
    all
}

/// `None` if its face looks away.
fn on_face(
    figure: &Figure,
    state: &State,
    posed: &Posed,
    mark: usize,
    scribing: &Scribing,
    camera: &Camera,
) -> Option<(Paint, Segments)> {
    let mut frame = posed.frame * scribing.frame;
    // It moves with a part that stretches, and keeps its size.
    let [right, up, normal] = [0, 1, 2].map(|axis| frame.matrix3.col(axis).normalize_or_zero());
    frame.matrix3 = DMat3::from_cols(right, up, normal);
    if normal.dot(camera.near()) < 0.05 {
        return None;
    }
    let placed = |ends: [DVec2; 2]| ends.map(|end| frame.transform_point3(end.extend(0.0)));
    let segments = match scribing.lines {
        Scribed::Ticks(ref ticks) => ticks.iter().copied().map(placed).collect(),
        Scribed::Trace { pen, size } => {
            let line = figure.program.pens[pen as usize].line(state.records.get(pen as usize)?, state);
            line.windows(2).map(|pair| placed([pair[0], pair[1]].map(|end| (end - 0.5) * size))).collect()
        }
    };
    let material = &figure.materials[posed.material as usize];
    Some((Paint::scribing(posed.material, material, sprite::band(normal, camera), posed.tone(mark)), segments))
}

/// They take turns on the two sides of the pour's middle.
fn streaks(figure: &Figure, state: &State, posed: &Posed, camera: &Camera) -> Option<Segments> {
    let Geometry::Flexible { link: written, .. } = &figure.parts[posed.key.part as usize].geometry else { return None };
    let link = posed.link(written);
    // Spaced by the written width, so that they do not slip as it changes.
    let [length, pitch] = STREAKS.map(|widths| widths * written.gauge().max(2.5));
    let (mut segments, mut start) = (Segments::new(), -state.time() * FLOW_SPEED);
    for leg in link.center_line(&posed.points, figure.link_tolerance())?.windows(2) {
        let (span, end) = (leg[1] - leg[0], start + leg[0].distance(leg[1]));
        let aside = span.cross(camera.near()).normalize_or_zero() * link.gauge() * 0.16;
        for streak in (start / pitch).floor() as i64..=(end / pitch).floor() as i64 {
            let [from, to] = [0.0, length].map(|own| (streak as f64 * pitch + own).clamp(start, end));
            let side = if streak % 2 == 0 { aside } else { -aside };
            let ends = [from, to].map(|along| leg[0] + side + span * ((along - start) / (end - start)));
            segments.extend((from < to).then_some(ends));
        }
        start = end;
    }
    Some(segments)
}
