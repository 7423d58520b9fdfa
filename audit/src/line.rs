//! No line dangles: an author's line ends on parts, and so does every stroke and leader.

use crate::depth::DepthBuffer;
use crate::mount::nearest;
use crate::report::rounded;
use crate::solid::{CONTACT, CORE, Piece, PosedWorld};
use crate::{Check, Finding};
use cutaway_paint::{Layer, Picture};
use cutaway_render::card::{Card, Still};
use glam::DVec2;

/// How far from a part a stroke may end, in pixels.
const REACH: f64 = 1.0;

pub fn check_ends(world: &PosedWorld, picture: &Picture) -> Vec<Finding> {
    let mut findings = Vec::new();
    for line in picture.strokes.lines.iter().map(|stroke| &world.scene.figure.lines[stroke.line as usize]) {
        for (key, point) in ["from", "to"].into_iter().zip(line.ends.map(|end| end.posed(world.frames))) {
            let speck = Piece::speck(point);
            if world
                .bodies
                .iter()
                .any(|body| body.bounds.grown(CONTACT).contains(point) && speck.within(body.whole(), CONTACT).is_some())
            {
                continue;
            }
            let (name, [_, target]) = nearest(&speck, world.bodies.iter());
            let gap = rounded((point.distance(target) - CORE.inset).max(0.0));
            let message = format!(
                "the `{key}` end of the line `{}` is not on a part: the nearest is {name}, {gap} away",
                line.id
            );
            let finding =
                Finding::error(Check::Line, line.at, message, format!("make `{key}` an anchor on the solid of a part"));
            findings.push(Finding { gap: Some(gap), ..finding.about([line.id.clone()]).near(point) });
        }
    }
    findings
}

pub fn check_strokes(card: &Card, still: &Still, layers: &[&Layer], buffer: &DepthBuffer) -> Vec<Finding> {
    let figure = &card.scene.figure;
    // A part thinner than a pixel can slip between the buffer's samples, so its fills have the last word.
    let is_on_fill = |end: DVec2| {
        still
            .picture
            .layers
            .iter()
            .any(|layer| layer.whole_outline().depth_of(end - card.origin - layer.offset) > -REACH)
    };
    let dangles = |end: &DVec2| buffer.parts_near(*end, REACH).next().is_none() && !is_on_fill(*end);
    let hint = "this is a fault of the painter: moving the part by 0.1 usually avoids it; please report the file";
    let mut findings = Vec::new();
    for layer in layers {
        let strokes = layer.drawing.shapes.iter().filter(|shape| !shape.ink.is_fill()).flat_map(|shape| &shape.lines);
        if let Some(end) = strokes
            .flat_map(|line| [line[0], line[line.len() - 1]])
            .map(|end| end + layer.offset + card.origin)
            .find(dangles)
        {
            let message =
                format!("a stroke of `{}` ends in the open, at pixel {:.0}, {:.0}", figure.id(layer.key), end.x, end.y);
            findings.push(
                Finding::error(Check::Line, figure.parts[layer.key.part as usize].at, message, hint)
                    .about([figure.id(layer.key)]),
            );
        }
    }
    for label in still
        .labels
        .iter()
        .filter(|label| label.leader.first().is_some_and(dangles))
        .map(|placed| &figure.labels[placed.label])
    {
        // A line is a thing to point at too, wherever it runs. An anchor off the solid is the `label` check's finding.
        if let (cutaway_model::Subject::Parts(_), None) = (&label.subject, label.anchor) {
            findings.push(
                Finding::error(
                    Check::Line,
                    label.at,
                    format!("the leader to `{}` ends in the open", label.target),
                    hint,
                )
                .about([label.target.clone()]),
            );
        }
    }
    findings
}
