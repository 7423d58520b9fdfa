//! Glass: a tint over what is behind it, and its far edges showing through.

use crate::nearer::keep_outside;
use crate::order::Relation;
use crate::slabs::Slabs;
use crate::{Ink, InkedPath, Layer, PartDrawing, Region, chain};
use glam::DVec3;

/// An edge that lies on another part, to within this, is not hidden by it.
const RESTING: f64 = 0.5;

/// Turns what is left of a part's opaque drawing into glass. `others` are the opaque parts that
/// overlap it, in the order in which they were painted.
pub fn draw(opaque: PartDrawing, layer: &Layer, others: &[(&Layer, Relation)]) -> PartDrawing {
    let behind: Vec<&Layer> =
        others.iter().filter(|(_, relation)| *relation != Relation::Behind).map(|(other, _)| *other).collect();
    let mut vivid = Region::default();
    for run in behind.chunk_by(|a, b| a.vivid == b.vivid) {
        let mut painted = Region::default();
        run.iter().for_each(|other| painted.add(&other.drawing.outline, other.offset - layer.offset));
        if run[0].vivid { vivid.0.extend(painted.0) } else { vivid = vivid.minus(&painted) }
    }
    let vivid = vivid.merged();
    let (tones, rest): (Vec<InkedPath>, Vec<InkedPath>) =
        opaque.shapes.into_iter().partition(|shape| matches!(shape.ink, Ink::Tone(_)));
    let mut shapes = Vec::new();
    // Tints must not lie over each other, as opaque tones do.
    for (index, shape) in tones.iter().enumerate() {
        let Ink::Tone(band) = shape.ink else { continue };
        let region = Region(shape.lines.clone())
            .minus(&Region(tones.get(index + 1).map_or(Vec::new(), |darker| darker.lines.clone())));
        shapes.extend([
            InkedPath::new(Ink::Tint(band), region.minus(&vivid).0),
            InkedPath::new(Ink::FaintTint(band), region.and(&vivid).0),
        ]);
    }
    shapes.push(InkedPath::new(Ink::Far, far_edges(layer, others)));
    let finer = |mut shape: InkedPath| {
        if shape.ink == Ink::Silhouette {
            shape.ink = Ink::Fine;
        }
        shape
    };
    shapes.extend(rest.into_iter().filter(|shape| !shape.ink.is_fill()).map(finer));
    shapes.retain(|shape| !shape.lines.is_empty());
    PartDrawing { shapes, ..opaque }
}

/// The edges that the part hides from itself, less what opaque parts hide of them.
fn far_edges(layer: &Layer, others: &[(&Layer, Relation)]) -> Vec<Vec<glam::DVec2>> {
    let (sprite, mesh) = (&layer.sprite, &layer.sprite.body.mesh);
    let to_reader = sprite.view.inverse() * DVec3::Z;
    let faces_away = |corner: u32| mesh.corners[corner as usize].normal.dot(to_reader) <= 0.0;
    let mut edges = sprite.hidden_lines.clone();
    edges.extend(
        sprite
            .patches
            .iter()
            .filter(|(_, visible)| visible.is_some())
            .flat_map(|(patch, _)| &patch.lines)
            .map(|(_, ends)| *ends),
    );
    for (triangle, (corners, across)) in mesh.triangles.iter().zip(&sprite.body.across).enumerate() {
        for (edge, across) in
            across.iter().enumerate().filter(|(_, across)| across.sharp && triangle < across.triangle as usize)
        {
            let ends = [corners[edge], corners[(edge + 1) % 3]];
            if (0..2).any(|end| faces_away(ends[end]) && faces_away(across.corners[end])) {
                edges.push(ends.map(|corner| sprite.points[mesh.corners[corner as usize].point as usize]));
            }
        }
    }
    let others: Vec<(&Layer, DVec3, Slabs)> = others
        .iter()
        .filter(|(_, relation)| *relation != Relation::InFront)
        .map(|(other, _)| {
            let shift = other.position() - layer.position();
            (*other, shift, other.sprite.slabs.shifted(shift, &sprite.projection))
        })
        .collect();
    let mut kept = Vec::new();
    for ends in edges {
        let (reach, mut hidden) = (Slabs::of(ends, &sprite.projection).grown(0.05), Vec::new());
        for (other, shift, slabs) in others.iter().filter(|(.., slabs)| slabs.may_hide(&reach)) {
            let ends = ends.map(|end| end - *shift);
            match reach.may_hide(slabs) {
                true => other.sprite.add_hidden_spans(ends, RESTING, &mut hidden),
                false => hidden.extend(other.whole_outline().spans(ends[0].truncate(), ends[1].truncate())),
            }
        }
        keep_outside(ends.map(DVec3::truncate), hidden, &mut kept);
    }
    chain::polylines(&kept)
}
