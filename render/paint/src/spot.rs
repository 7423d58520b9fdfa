//! What the reader sees at a point of the picture, and where a leader can end.

use crate::region::edges;
use crate::{Layer, Picture, Region, Strokes};
use cutaway_model::{Key, Subject, View};
use glam::DVec2;

/// A leader's dot needs this much room, and gains nothing from more than four times it.
pub(crate) const DOT_ROOM: f64 = 3.5;
/// The run of a leader's slanted leg for each pixel that it climbs: it is at 60°.
const SLANT: f64 = 0.577_350_269_189_625_8;

/// A visible point of a part, and how far it is from where the part stops being visible.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: DVec2,
    pub room: f64,
    /// The material there, unless it is on a line.
    pub material: Option<u32>,
}

impl Spot {
    /// A leader lands on its anchor in the plain view, where the audit sees that nothing hides it.
    pub fn landed(self, anchor: Option<DVec2>, view: &View) -> Self {
        Self { at: anchor.filter(|_| view.is_plain()).unwrap_or(self.at), ..self }
    }
}

impl Region {
    /// The distance from `point` to the nearest edge: positive inside, negative outside.
    pub fn depth_of(&self, point: DVec2) -> f64 {
        let (mut nearest, mut winding) = (f64::INFINITY, 0);
        for contour in &self.0 {
            for edge @ [from, to] in edges(contour) {
                let (offset, span) = (point - from, to - from);
                let share = (offset.dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let distance = offset.distance_squared(span * share);
                nearest = if distance < nearest { distance } else { nearest };
                winding += turns_round(edge, point);
            }
        }
        if winding != 0 { nearest.sqrt() } else { -nearest.sqrt() }
    }
}

/// What an edge adds to the winding round `point`.
#[inline]
fn turns_round([from, to]: [DVec2; 2], point: DVec2) -> i32 {
    let is_crossed = (from.y <= point.y) != (to.y <= point.y);
    match is_crossed && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y) {
        true if to.y > from.y => 1,
        true => -1,
        false => 0,
    }
}

impl Layer {
    /// The least and the greatest corner of all that it could cover.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.sprite.bounds.map(|corner| corner + self.offset)
    }

    fn depth_of(&self, point: DVec2) -> f64 {
        let [min, max] = self.bounds();
        let outside = (min - point).max(point - max).max_element();
        if outside > 4.0 * DOT_ROOM { -outside } else { self.drawing.outline.depth_of(point - self.offset) }
    }
}

impl Picture {
    /// The opaque part that is seen, or else the glass that is there, at `count` points of a row that are `step` apart.
    pub fn parts_along(&self, first: DVec2, step: f64, count: usize) -> Vec<Option<Key>> {
        let mut parts = vec![None; count];
        let met = || self.layers.iter().filter(|layer| (layer.bounds()[0].y..layer.bounds()[1].y).contains(&first.y));
        for layer in met().filter(|layer| layer.glass).chain(met().filter(|layer| !layer.glass)) {
            let (from, length) = (first - layer.offset, count as f64);
            for span in layer.drawing.outline.spans(from, from + DVec2::X * (step * length)) {
                let [start, end] = span.map(|share| ((share * length).ceil() as usize).min(count));
                parts[start..end].fill(Some(layer.key));
            }
        }
        for (index, part) in parts.iter_mut().enumerate() {
            part.take_if(|_| self.room_in_window(first + DVec2::X * (step * index as f64)) <= 0.0);
        }
        parts
    }

    /// How far a point is from the edge of a close-up.
    fn room_in_window(&self, point: DVec2) -> f64 {
        self.window.map_or(f64::INFINITY, |[min, max]| (point - min).min(max - point).min_element())
    }

    /// The layers that can cover the one at `index`. A dot on glass keeps off what shows through it.
    fn over(&self, index: usize) -> impl Iterator<Item = &Layer> {
        let (own, [min, max]) = (&self.layers[index], self.layers[index].bounds());
        let above = self
            .layers
            .iter()
            .enumerate()
            .filter(move |(other, layer)| !layer.glass && (*other > index || own.glass && layer.vivid));
        above
            .map(|(_, layer)| layer)
            .filter(move |layer| layer.bounds()[0].cmplt(max).all() && min.cmplt(layer.bounds()[1]).all())
    }

    fn spot_on(&self, index: usize, over: &[&Layer], at: DVec2) -> Option<Spot> {
        let mut room = self.layers[index].depth_of(at).min(4.0 * DOT_ROOM).min(self.room_in_window(at));
        for layer in over {
            room = if room > 0.0 { room.min(-layer.depth_of(at)) } else { return None };
        }
        (room > 0.0).then_some(Spot { at, room, material: Some(self.layers[index].material) })
    }

    fn layers_of(&self, parts: &[u32]) -> Vec<usize> {
        (0..self.layers.len()).filter(|index| parts.contains(&self.layers[*index].key.part)).collect()
    }

    /// The share of all that a layer could cover that the reader sees.
    pub fn visible_share(&self, index: usize) -> f64 {
        let (layer, mut cover) = (&self.layers[index], Region::default());
        self.over(index)
            .filter(|_| !layer.glass)
            .for_each(|other| cover.add(&other.drawing.outline, other.offset - layer.offset));
        (layer.drawing.outline.minus(&cover).area() / layer.whole_outline().area()).clamp(0.0, 1.0)
    }

    /// Points spread over what is visible of `subject`.
    pub fn spots(&self, subject: &Subject) -> Vec<Spot> {
        let parts = match subject {
            Subject::Parts(parts) => parts,
            Subject::Line(line) => {
                return self.strokes.spots(*line).filter(|spot| self.room_in_window(spot.at) > 0.0).collect();
            }
        };
        let layers = self.layers_of(parts);
        let mut spots = Vec::new();
        // A finer grid is tried only if the coarser one falls between thin features.
        for steps in [[13, 41], [7, 15], [3, 5]][layers.len().div_ceil(8).clamp(1, 3) - 1] {
            for &index in &layers {
                let (over, [min, max]) = (
                    Vec::from_iter(self.over(index)),
                    self.layers[index].drawing.outline.bounds().map(|corner| corner + self.layers[index].offset),
                );
                let [min, max] = self.window.map_or([min, max], |[low, high]| [min.max(low), max.min(high)]);
                let grid = (0..steps * steps).map(|cell| {
                    min + (max - min) * (DVec2::new(f64::from(cell % steps), f64::from(cell / steps)) + 0.5)
                        / f64::from(steps)
                });
                spots.extend(grid.filter_map(|at| self.spot_on(index, &over, at)));
            }
            if spots.iter().any(|spot| spot.room > DOT_ROOM) {
                break;
            }
        }
        spots
    }

    /// `point`, if it is well on `subject`.
    pub fn spot_at(&self, subject: &Subject, point: DVec2) -> Option<Spot> {
        match subject {
            Subject::Parts(parts) => {
                let mut spots = self
                    .layers_of(parts)
                    .into_iter()
                    .filter_map(|index| self.spot_on(index, &Vec::from_iter(self.over(index)), point));
                spots.find(|spot| spot.room > DOT_ROOM / 2.0)
            }
            Subject::Line(line) => self.strokes.spot_at(*line, point),
        }
    }

    pub fn shows(&self, subject: &Subject, point: DVec2) -> bool {
        self.spot_at(subject, point).is_some()
    }

    /// `point` if it is well on `subject`, or else the nearest that is; `None` if none of it shows.
    pub fn spot_near(&self, subject: &Subject, point: DVec2) -> Option<Spot> {
        let cost = |spot: &Spot| spot.at.distance(point) + 100.0 * (DOT_ROOM - spot.room).max(0.0);
        self.spot_at(subject, point)
            .or_else(|| self.spots(subject).into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))))
    }
}

impl Strokes {
    fn stretches_of(&self, line: u32) -> impl Iterator<Item = &[DVec2; 2]> {
        self.lines.iter().filter(move |stroke| stroke.line == line).flat_map(|stroke| &stroke.visible)
    }

    /// Points spread over what shows of one of the figure's lines.
    pub fn spots(&self, line: u32) -> impl Iterator<Item = Spot> {
        self.stretches_of(line).flat_map(|[from, to]| {
            let room = from.distance(*to).min(28.0) / 2.0;
            [0.25, 0.5, 0.75].map(|share| Spot { at: from.lerp(*to, share), room, material: None })
        })
    }

    /// `point`, if that line shows there.
    pub fn spot_at(&self, line: u32, point: DVec2) -> Option<Spot> {
        self.stretches_of(line)
            .any(|[from, to]| from.distance(point) + point.distance(*to) < from.distance(*to) + 1e-3)
            .then_some(Spot { at: point, room: DOT_ROOM, material: None })
    }
}

/// The corners of a leader: from its dot, at 60° to the height of its `end`, then level.
pub fn leader(dot: DVec2, end: DVec2) -> [DVec2; 3] {
    let run = ((end.y - dot.y).abs() * SLANT).min((end.x - dot.x).abs());
    [dot, DVec2::new(dot.x + run.copysign(end.x - dot.x), end.y), end]
}
