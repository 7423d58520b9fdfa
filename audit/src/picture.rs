//! Checks the pictures of one card in turn. Each is compared only where it differs from the last.

use crate::depth::DepthBuffer;
use crate::look::Sightings;
use crate::solid::PosedWorld;
use crate::{Finding, Groundwork, label, line, order};
use cutaway_model::Pose;
use cutaway_paint::Layer;
use cutaway_render::card::{Card, Rect, Still};
use std::rc::Rc;

pub struct Pictures<'g, 'a> {
    /// The ends of the author's lines are measured if there is any.
    groundwork: Option<&'g Groundwork<'a>>,
    buffer: DepthBuffer,
    layers: Vec<Layer>,
    /// The pose and the words of each picture so far.
    checked: Vec<(Pose, Vec<String>)>,
    /// How many there were in other views.
    earlier: usize,
    sightings: Sightings,
}

impl<'g, 'a> Pictures<'g, 'a> {
    pub fn new(card: &Card, groundwork: Option<&'g Groundwork<'a>>) -> Self {
        Self {
            groundwork,
            buffer: DepthBuffer::blank(card),
            layers: Vec::new(),
            checked: Vec::new(),
            earlier: 0,
            sightings: Sightings::default(),
        }
    }

    /// How many have been checked, and what was seen in them.
    pub fn finish(self) -> (usize, Sightings) {
        (self.count(), self.sightings)
    }

    fn count(&self) -> usize {
        self.earlier + self.checked.len()
    }

    /// The card is in another view now.
    pub fn start_again(&mut self, card: &Card) {
        *self = Self {
            earlier: self.count(),
            sightings: std::mem::take(&mut self.sightings),
            ..Self::new(card, self.groundwork)
        };
    }

    /// The findings of line, order and label.
    pub fn check(&mut self, card: &Card, still: &Still) -> Vec<Finding> {
        let words = Vec::from_iter(
            still
                .labels
                .iter()
                .flat_map(|label| &label.texts)
                .chain(&still.furniture.texts)
                .map(|text| text.text.clone()),
        );
        if self.checked.iter().any(|(pose, said)| *pose == still.pose && *said == words)
            && still.picture.strokes.lines.is_empty()
        {
            return Vec::new();
        }
        let rect = |layer: &Layer| order::rect_of(card, layer);
        let painted = still.picture.layers.iter().map(rect).fold(Rect::EMPTY, Rect::union);
        let (moved, redrawing) =
            self.buffer.prepare(card, self.checked.last().map(|(pose, _)| pose), &still.pose, painted);
        // A layer that has kept its drawing, its place and what it follows paints as it did.
        let place_in = |layers: &[Layer], layer: &Layer| {
            layers.iter().position(|other| {
                other.key == layer.key
                    && Rc::ptr_eq(&other.drawing, &layer.drawing)
                    && (other.offset, other.material) == (layer.offset, layer.material)
            })
        };
        let fresh: Vec<&Layer> =
            still.picture.layers.iter().filter(|layer| place_in(&self.layers, layer).is_none()).collect();
        let gone = self.layers.iter().filter(|layer| place_in(&still.picture.layers, layer).is_none());
        let mut area = fresh.iter().copied().chain(gone).map(rect).fold(moved, Rect::union);
        let kept: Vec<(usize, Rect)> = still
            .picture
            .layers
            .iter()
            .filter_map(|layer| Some((place_in(&self.layers, layer)?, rect(layer))))
            .collect();
        for (index, (place, own)) in kept.iter().enumerate().filter(|_| !kept.is_sorted_by_key(|(place, _)| *place)) {
            let swapped = kept[..index].iter().filter(|(earlier, other)| earlier > place && own.overlaps(*other));
            area = swapped.fold(area, |area, (_, other)| area.union(own.and(*other)));
        }
        let patch = order::Patch::of(&self.buffer, area.grown(3.0));
        let opaque = rayon::in_place_scope(|scope| {
            // `preview` and the MCP server stay outside the pool, and from there it would wait behind all of the proof.
            match rayon::current_thread_index() {
                Some(_) => scope.spawn(|_| self.buffer.draw(redrawing)),
                None => self.buffer.draw(redrawing),
            }
            patch.map(|patch| patch.painted(card, still, false))
        });
        self.sightings.note(card, still, &self.buffer, area);
        let ends = self.groundwork.filter(|_| !still.picture.strokes.lines.is_empty()).and_then(|groundwork| {
            let assembled = card.scene.figure.pose(&still.state).ok()?;
            Some(line::check_ends(&PosedWorld::new(groundwork.cores(), &assembled), &still.picture))
        });
        let findings = [
            ends.unwrap_or_default(),
            opaque.map(|patch| order::check(card, still, &self.buffer, &patch)).unwrap_or_default(),
            line::check_strokes(card, still, &fresh, &self.buffer),
            label::check(card, still, &self.buffer),
        ]
        .concat();
        self.layers = still.picture.layers.clone();
        self.checked.push((still.pose.clone(), words));
        findings
    }
}
