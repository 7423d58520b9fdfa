//! Measures one column of a table: where two bodies overlap along one joint, with the others held.

use super::chain::{Axis, Chain, Coordinate};
use cutaway_kit::proximity::{Core, Obstacle, Way, blocked, triangle};
use glam::{DAffine3, DVec3};

/// Bodies may overlap by this much more than their meshes do, so that parts which fit exactly can move.
const PLAY: f64 = 0.006;
/// The same, for each wall of a channel that would be narrower than twice this.
const CHANNEL_PLAY: f64 = 0.015;

/// Lengths are those that a point of contact moves, from the low end of each window.
pub struct Columns<'a> {
    chain: &'a Chain,
    cores: [&'a Core; 2],
    facing: [Core; 2],
    /// The last is the column's.
    pub coordinates: Vec<Coordinate>,
    axis: &'a Axis,
}

impl<'a> Columns<'a> {
    pub fn new(chain: &'a Chain, cores: [&'a Core; 2]) -> Option<Self> {
        let coordinates = chain.coordinates(cores);
        let step = coordinates.last()?.step;
        let axis = chain.axis(step)?;
        let poses = [0, 1, 2].map(|number| chain.around(step, &chain.some_pose(&coordinates, number)));
        let facing = [0, 1].map(|side| {
            cores[side].only(|own| {
                let normal = triangle::normal(own).normalize_or_zero();
                poses.iter().map(|frames| axis.to_z().matrix3 * (frames[side].matrix3 * normal)).any(
                    |normal| match axis.way() {
                        Way::Slide => normal.z.abs() > 1e-9,
                        Way::Turn => normal.truncate().length() > 1e-9,
                    },
                )
            })
        });
        Some(Self { chain, cores, facing, coordinates, axis })
    }

    pub fn length(&self, coordinate: usize) -> f64 {
        let Coordinate { window, scale, .. } = self.coordinates[coordinate];
        (window.high - window.low) * scale
    }

    fn frames(&self, place: [f64; 2]) -> [DAffine3; 2] {
        let (mut values, across) = (vec![0.0; self.chain.steps.len()], self.coordinates.len() - 1);
        for (own, length) in self.coordinates[..across].iter().zip(place) {
            values[own.step] = own.window.low + length / own.scale;
        }
        self.chain.around(self.coordinates[across].step, &values).map(|frame| self.axis.to_z() * frame)
    }

    /// Whether the bodies are sure to be apart all along every column within `radius` of `place`.
    pub fn are_far(&self, place: [f64; 2], radius: f64) -> bool {
        let (frames, way) = (self.frames(place), self.axis.way());
        let [first, second] = [0, 1].map(|side| way.extent(self.cores[side].bounds.transformed(&frames[side])));
        let window = self.coordinates[self.coordinates.len() - 1].window;
        let [low, high] = if way == Way::Slide { [window.low, window.high] } else { [-1e9, 1e9] };
        let swept = cutaway_core::Bounds { min: second.min + DVec3::Z * low, max: second.max + DVec3::Z * high };
        !first.grown(1.5 * radius + 0.1).meets(swept)
    }

    /// The ends of the blocked intervals of the column at `place`, in order.
    pub fn at(&self, place: [f64; 2]) -> Vec<f64> {
        let (frames, last) = (self.frames(place), self.coordinates.len() - 1);
        let Coordinate { window, scale, .. } = self.coordinates[last];
        let unit = if self.axis.way() == Way::Turn { 1f64.to_radians() } else { 1.0 };
        let [still, moving] =
            [0, 1].map(|side| Obstacle { whole: self.cores[side], facing: &self.facing[side], frame: frames[side] });
        let spans = blocked(still, moving, self.axis.way(), [window.low * unit, window.high * unit]);
        let ends = Vec::from_iter(spans.concat().into_iter().map(|end| (end / unit - window.low) * scale));

        let length = self.length(last);
        let eased = |index: usize| {
            let (end, inwards) = (ends[index], if index.is_multiple_of(2) { 1.0 } else { -1.0 });
            let across_gap = if inwards > 0.0 { index.checked_sub(1) } else { Some(index + 1) };
            let gap = across_gap.and_then(|other| ends.get(other)).map_or(f64::MAX, |other| (other - end).abs());
            // What reaches the end of the window goes on past it.
            end + inwards * if end < 1e-6 || end > length - 1e-6 { -PLAY } else { PLAY.max(CHANNEL_PLAY - gap / 2.0) }
        };
        let spans = (0..ends.len()).step_by(2).map(|first| [eased(first), eased(first + 1)]);
        spans.filter(|[low, high]| low < high).flatten().collect()
    }
}
