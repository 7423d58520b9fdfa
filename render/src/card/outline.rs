//! How far to the left and the right the object reaches at each height, over all its motion.

use cutaway_core::{Bounds, Camera, Detail, Mesh, Stretch};
use cutaway_model::{Geometry, Posed, Side};
use cutaway_scenes::Scene;
use glam::{DMat3, DVec2, DVec3};
use std::collections::HashMap;

/// The edges of an isometric plate fall by this much for each unit across.
const RUN_PER_RISE: f64 = 1.732_050_807_568_877_2;

/// An octagon round one part, as (right, down, near) at one pixel a unit.
#[derive(Clone, Copy)]
pub struct Extent {
    pub bounds: Bounds,
    /// Of where the two slants through each point cross the x axis.
    slants: Bounds,
}

impl Extent {
    pub const EMPTY: Self = Self { bounds: Bounds::EMPTY, slants: Bounds::EMPTY };

    /// Whether or not others hide it.
    pub fn of(scene: &Scene, camera: &Camera, posed: &Posed) -> Self {
        Measured::default().extent(scene, camera, posed)
    }

    fn round(points: impl Iterator<Item = DVec3>) -> Self {
        points.map(Self::at).fold(Self::EMPTY, Self::union)
    }

    fn at(point: DVec3) -> Self {
        let slants = DVec3::new(point.x + RUN_PER_RISE * point.y, point.x - RUN_PER_RISE * point.y, 0.0);
        Self { bounds: Bounds { min: point, max: point }, slants: Bounds { min: slants, max: slants } }
    }

    fn shifted(self, by: DVec3) -> Self {
        let (by, moved) =
            (Self::at(by), |own: Bounds, by: Bounds| Bounds { min: own.min + by.min, max: own.max + by.min });
        Self { bounds: moved(self.bounds, by.bounds), slants: moved(self.slants, by.slants) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), slants: self.slants.union(other.slants) }
    }

    /// The least and the greatest x that it may have between two heights, if it is there at all.
    fn between(&self, [top, bottom]: [f64; 2]) -> Option<DVec2> {
        let Self { bounds, slants } = self;
        let (top, bottom) = (top.max(bounds.min.y) * RUN_PER_RISE, bottom.min(bounds.max.y) * RUN_PER_RISE);
        let left = bounds.min.x.max(slants.min.x - bottom).max(slants.min.y + top);
        let right = bounds.max.x.min(slants.max.x - top).min(slants.max.y + bottom);
        (top <= bottom).then_some(DVec2::new(left, right))
    }
}

/// The extents of forms at the turns that they have had, for one camera. Most parts only slide, or come back.
#[derive(Default)]
pub struct Measured(HashMap<(u32, [u64; 9]), Extent>);

impl Measured {
    /// As [`Extent::of`].
    pub fn extent(&mut self, scene: &Scene, camera: &Camera, posed: &Posed) -> Extent {
        let (view, turn) = (camera.view(1.0), posed.frame.matrix3);
        let round = |mesh: &Mesh, view: DMat3| Extent::round(mesh.points.iter().map(|own| view * *own));
        match &scene.figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, .. } => {
                let known = self.0.entry((*form, turn.to_cols_array().map(f64::to_bits)));
                let turned = known.or_insert_with(|| round(&scene.meshes[*form as usize], view * turn));
                turned.shifted(view * posed.frame.translation)
            }
            Geometry::Flexible { link, .. } => {
                round(&posed.link(link).mesh(&posed.points, Stretch::Whole, Detail::plain(1.0)), view)
            }
        }
    }
}

/// The object's reach in each row of the card.
#[derive(Clone, Default)]
pub struct Outline {
    top: f64,
    rows: Vec<DVec2>,
    /// And that of each part.
    parts: Vec<DVec2>,
}

impl Outline {
    const ROW: f64 = 8.0;
    const NONE: DVec2 = DVec2::new(f64::INFINITY, f64::NEG_INFINITY);

    /// Of parts that are drawn at this `scale`, with the world's `origin` there.
    pub fn new(parts: &[Extent], scale: f64, origin: DVec2) -> Self {
        let whole = parts.iter().fold(Bounds::EMPTY, |all, part| all.union(part.bounds));
        let mut rows = vec![Self::NONE; (whole.size().y * scale / Self::ROW) as usize + 1];
        let (top, height) = (whole.min.y, Self::ROW / scale);
        for part in parts.iter().filter(|part| !part.bounds.is_empty()) {
            let [first, last] = [part.bounds.min.y, part.bounds.max.y].map(|y| ((y - top) / height) as usize);
            for (index, row) in rows.iter_mut().enumerate().take(last + 1).skip(first) {
                let reach = part.between([index, index + 1].map(|edge| top + edge as f64 * height));
                *row = reach.map_or(*row, |reach| widened(*row, reach * scale + origin.x));
            }
        }
        let reach = |part: &Extent| DVec2::new(part.bounds.min.x, part.bounds.max.x) * scale + origin.x;
        Self { top: top * scale + origin.y, rows, parts: parts.iter().map(reach).collect() }
    }

    /// Its farthest x on one side between two heights; infinitely far in where it has nothing.
    pub fn edge(&self, side: Side, [top, bottom]: [f64; 2]) -> f64 {
        let [first, end] = [top, bottom + Self::ROW].map(|y| ((y - self.top) / Self::ROW) as usize);
        Self::farthest(side, self.rows.iter().take(end).skip(first).copied())
    }

    /// The same for some parts, at any height.
    pub fn edge_of(&self, side: Side, parts: impl Iterator<Item = u32>) -> f64 {
        Self::farthest(side, parts.map(|part| self.parts[part as usize]))
    }

    fn farthest(side: Side, reaches: impl Iterator<Item = DVec2>) -> f64 {
        let reach = reaches.fold(Self::NONE, widened);
        if side == Side::Left { reach.x } else { reach.y }
    }
}

fn widened(reach: DVec2, other: DVec2) -> DVec2 {
    DVec2::new(reach.x.min(other.x), reach.y.max(other.y))
}
