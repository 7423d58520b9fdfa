//! Measures one column of a table: where two bodies overlap along one joint, with the others held.

use super::chain::{Axis, Chain, TableAxis};
use cutaway_core::Bounds;
use cutaway_kit::proximity::{Core, Obstacle, Way, blocked, triangle};
use cutaway_model::MOST_COORDINATES;
use glam::{DAffine3, DVec3};

/// Bodies may overlap by this much more than their meshes do, so that parts which fit exactly can move.
const PLAY: f64 = 0.006;
/// The same, for each wall of a channel that would be narrower than twice this.
const CHANNEL_PLAY: f64 = 0.015;

/// Each choice of column is tried at this many places along each other coordinate.
const SURVEY: usize = 6;

/// Lengths are those that a point of contact moves, from the low end of each window.
pub struct Columns<'a> {
    chain: &'a Chain,
    cores: [&'a Core; 2],
    facing: [Core; 2],
    extents: [Vec<Bounds>; 2],
    balls: [Option<(DVec3, f64)>; 2],
    /// The last is the column's.
    pub coordinates: Vec<TableAxis>,
    axis: &'a Axis,
}

impl<'a> Columns<'a> {
    pub fn new(
        chain: &'a Chain,
        cores: [&'a Core; 2],
        balls: [Option<(DVec3, f64)>; 2],
        coordinates: Vec<TableAxis>,
    ) -> Option<Self> {
        let with_column = |column: usize| {
            let mut coordinates = coordinates.clone();
            coordinates[column..].rotate_left(1);
            Self::along_last(chain, cores, balls, coordinates)
        };
        if coordinates.len() < MOST_COORDINATES {
            return with_column(coordinates.len() - 1);
        }
        (0..coordinates.len()).rev().filter_map(with_column).min_by_key(Self::cliffs)
    }

    /// A measure of how often an obstacle comes or goes between columns, which in three coordinates takes very many to follow.
    fn cliffs(&self) -> u64 {
        let share = |coordinate: usize, place: usize| self.length(coordinate) * (place as f64 + 0.5) / SURVEY as f64;
        let kind = |place: [f64; 2]| {
            let ends = if self.are_far(place, 0.0) { Vec::new() } else { self.at(place) };
            (ends.len(), ends.iter().filter(|end| (0.0..self.length(2)).contains(*end)).count())
        };
        let kinds = Vec::from_iter(
            (0..SURVEY * SURVEY).map(|place| kind([share(0, place % SURVEY), share(1, place / SURVEY)])),
        );
        let differs = |place: usize, stride: usize| {
            f64::from(u8::from(kinds.get(place + stride).is_some_and(|next| *next != kinds[place])))
        };
        let edges = |place: usize| {
            differs(place, SURVEY) * self.length(0)
                + if (place + 1).is_multiple_of(SURVEY) { 0.0 } else { differs(place, 1) * self.length(1) }
        };
        ((0..kinds.len()).map(edges).sum::<f64>() / SURVEY as f64 + self.length(0) * self.length(1) / 50.0) as u64
    }

    fn along_last(
        chain: &'a Chain,
        cores: [&'a Core; 2],
        balls: [Option<(DVec3, f64)>; 2],
        coordinates: Vec<TableAxis>,
    ) -> Option<Self> {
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
        let is_fixed =
            |side: usize| coordinates.iter().all(|other| other.step == step || (other.step < step) == (side == 1));
        let fixed = [0, 1].into_iter().find(|side| is_fixed(*side));
        let extents = [0, 1].map(|side| match fixed == Some(side) {
            true => axis.way().extents(&facing[side], &(axis.to_z() * poses[0][side])),
            false => Vec::new(),
        });
        Some(Self { chain, cores, facing, extents, balls, coordinates, axis })
    }

    pub fn length(&self, coordinate: usize) -> f64 {
        let TableAxis { window, scale, .. } = self.coordinates[coordinate];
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
        let swept = Bounds { min: second.min + DVec3::Z * low, max: second.max + DVec3::Z * high };
        !first.grown(1.5 * radius + 0.1).meets(swept)
    }

    /// The ends of the blocked intervals of the column at `place`, in order.
    pub fn at(&self, place: [f64; 2]) -> Vec<f64> {
        let (frames, last) = (self.frames(place), self.coordinates.len() - 1);
        let TableAxis { window, scale, .. } = self.coordinates[last];
        let unit = if self.axis.way() == Way::Turn { 1f64.to_radians() } else { 1.0 };
        let [still, moving] = [0, 1].map(|side| Obstacle {
            whole: self.cores[side],
            facing: &self.facing[side],
            extents: &self.extents[side],
            ball: self.balls[side],
            frame: frames[side],
        });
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
