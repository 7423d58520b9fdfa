//! A core where it stands, and how near it is to another.

use cutaway_core::{Bounds, Detail, Mesh};
use cutaway_kit::proximity::Core;
use cutaway_kit::proximity::triangle::Triangle;
use cutaway_kit::{FailedBoolean, Keep};
use glam::{DAffine3, DVec3};
use std::sync::{Arc, OnceLock};

/// A core in the world.
#[derive(Clone)]
pub struct Piece {
    pub core: Arc<Core>,
    /// It neither scales nor mirrors.
    pub frame: DAffine3,
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        self.core.bounds.transformed(&self.frame)
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { core: self.core.clone(), frame: DAffine3::from_translation(by) * self.frame }
    }

    /// Its solid as one closed mesh, as seen from `frame`.
    pub fn mesh_in(&self, frame: &DAffine3) -> Result<Mesh, FailedBoolean> {
        let whole = cutaway_kit::combine(&Vec::from_iter(&self.core.shells()), &[], Keep::Shape)?;
        Ok(whole.transformed(&(frame.inverse() * self.frame)))
    }

    pub fn block(bounds: Bounds) -> Self {
        Self {
            core: Arc::new(Core::new(cutaway_kit::Solid::block(bounds).mesh(Detail::plain(1.0)))),
            frame: DAffine3::IDENTITY,
        }
    }

    /// A surface of one triangle without size.
    pub fn point(point: DVec3) -> Self {
        let mesh = Mesh::bare(vec![DVec3::ZERO], vec![[0; 3]]);
        Self { core: Arc::new(Core::new(mesh)), frame: DAffine3::from_translation(point) }
    }

    /// A speck at `point`, to measure from.
    pub fn speck(point: DVec3) -> Self {
        static SPECK: OnceLock<Piece> = OnceLock::new();
        SPECK.get_or_init(|| Self::block(Bounds::around(DVec3::ZERO, DVec3::splat(1e-4)))).moved(point)
    }

    /// The triangle that is closest to `point`, if any is within `limit`.
    pub fn nearest_triangle(&self, point: DVec3, limit: f64) -> Option<Triangle> {
        let own = self.core.nearest_triangle(self.frame.inverse().transform_point3(point), limit)?;
        Some(own.map(|corner| self.frame.transform_point3(corner)))
    }

    /// A point of this core that is within `other`'s solid, if their surfaces do not cross.
    pub fn buried_in(&self, other: &Self) -> Option<DVec3> {
        let to_other = other.frame.inverse();
        self.core
            .islands
            .iter()
            .map(|point| self.frame.transform_point3(*point))
            .find(|point| other.core.contains(to_other.transform_point3(*point)))
    }

    /// Points of the two solids within `limit`, such that no pair is nearer than `greed` times their distance.
    pub fn search(&self, other: &Self, limit: f64, greed: f64) -> Option<[DVec3; 2]> {
        if !self.bounds().grown(limit).meets(other.bounds()) {
            return None;
        }
        let buried = self.buried_in(other).or_else(|| other.buried_in(self)).map(|point| [point; 2]);
        buried.or_else(|| {
            Some(
                self.core
                    .approach(&other.core, &(self.frame.inverse() * other.frame), limit, greed)?
                    .map(|point| self.frame.transform_point3(point)),
            )
        })
    }

    /// A point where the two solids come within `limit` of each other.
    pub fn within(&self, other: &Self, limit: f64) -> Option<DVec3> {
        self.search(other, limit, -1.0).map(|[own, others]| own.midpoint(others))
    }

    /// The closest points of the two solids, if they are within `limit`.
    pub fn closest(&self, other: &Self, limit: f64) -> Option<[DVec3; 2]> {
        self.search(other, limit, 0.999)
    }

    /// The point of the core that is farthest along `direction`. A link of no length is only its start.
    pub fn farthest(&self, direction: DVec3) -> DVec3 {
        let local = self.frame.matrix3.transpose() * direction;
        let point = self.core.points().max_by(|a, b| a.dot(local).total_cmp(&b.dot(local)));
        self.frame.transform_point3(point.unwrap_or_default())
    }

    /// Its lowest point, if that is below `height`.
    pub fn below(&self, height: f64) -> Option<DVec3> {
        (self.bounds().min.z < height).then(|| self.farthest(DVec3::NEG_Z)).filter(|lowest| lowest.z < height)
    }
}
