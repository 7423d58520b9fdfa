//! The cores of a figure's parts, and where a pose puts them.

use super::{CONTACT, CORE, Core, Triangle};
use cutaway_core::{Bounds, Detail, Link, Mesh, Stretch};
use cutaway_model::{Geometry, Key, Place, Pose, Posed};
use cutaway_scenes::Scene;
use glam::{DAffine3, DMat3, DVec3};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

/// Cores made for one pose are kept for the next, up to this many triangles.
const KEPT_TRIANGLES: usize = 1_000_000;

pub struct Cores<'a> {
    pub scene: &'a Scene,
    /// For each form.
    pub rigid: Vec<Arc<Core>>,
    pub ground: Piece,
    /// Those of links and stretched parts, by their description; and how many triangles they have.
    made: Mutex<(HashMap<String, Arc<Core>>, usize)>,
}

/// A core in the world.
#[derive(Clone)]
pub struct Piece {
    pub core: Arc<Core>,
    /// It neither scales nor mirrors.
    pub frame: DAffine3,
}

/// A part in a pose. Its pieces are made when they are first needed.
pub struct Body<'a> {
    cores: &'a Cores<'a>,
    pub key: Key,
    pub bounds: Bounds,
    pub frame: DAffine3,
    /// A link, and the points that it runs through.
    pub link: Option<(&'a Link, Vec<DVec3>)>,
    pieces: [OnceLock<Piece>; 4],
}

pub struct World<'a> {
    pub scene: &'a Scene,
    pub frames: &'a [DAffine3],
    /// The parts that are shown.
    pub bodies: Vec<Body<'a>>,
    /// The pairs of them whose boxes are near enough for contact, the earlier first.
    pub near: Vec<[usize; 2]>,
}

impl<'a> Cores<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self {
            scene,
            rigid: scene.solids.par_iter().map(|solid| Arc::new(Core::new(solid.mesh(CORE)))).collect(),
            ground: Piece::block(Bounds { min: DVec3::splat(-4e4), max: DVec3::new(4e4, 4e4, -CORE.inset) }),
            made: Mutex::default(),
        }
    }

    /// The core that `description` stands for, which `mesh` makes unless it has been kept.
    pub fn kept(&self, description: String, mesh: impl FnOnce() -> Mesh) -> Arc<Core> {
        if let Some(core) = self.made.lock().ok().and_then(|made| made.0.get(&description).cloned()) {
            return core;
        }
        let core = Arc::new(Core::new(mesh()));
        if let Ok(mut made) = self.made.lock() {
            if made.1 > KEPT_TRIANGLES {
                *made = Default::default();
            }
            made.1 += core.mesh.triangles.len();
            made.0.insert(description, core.clone());
        }
        core
    }

    /// A link's core through `points`. A straight one is made along z, so that it can be used again.
    pub fn of_link(&self, link: &Link, points: &[DVec3], stretch: Stretch) -> Piece {
        self.of_link_at(link, points, stretch, CORE)
    }

    pub fn of_link_at(&self, link: &Link, points: &[DVec3], stretch: Stretch, detail: Detail) -> Piece {
        let is_straight = points.len() == 2 && matches!(link, Link::Tube { .. } | Link::Spring { .. });
        let turn = if is_straight {
            cutaway_core::angle::swing(DVec3::Z, (points[1] - points[0]).normalize_or(DVec3::Z))
        } else {
            DMat3::IDENTITY
        };
        let local: Vec<DVec3> =
            points.iter().map(|point| (turn.transpose() * (*point - points[0]) * 1e4).round() / 1e4 + 0.0).collect();
        let core = self.kept(format!("{link:?}{local:?}{stretch:?}{detail:?}"), || link.mesh(&local, stretch, detail));
        Piece { core, frame: DAffine3::from_mat3_translation(turn, points[0]) }
    }

    /// A form's core under a `frame` that may stretch it. The stretch leaves the inset as it is.
    fn of_form(&self, form: usize, frame: &DAffine3) -> Piece {
        let (core, scale) = (&self.rigid[form], DVec3::from([0, 1, 2].map(|axis| frame.matrix3.col(axis).length())));
        if scale.abs_diff_eq(DVec3::ONE, 1e-9) {
            return Piece { core: core.clone(), frame: *frame };
        }
        let (center, size) = (core.bounds.center(), core.bounds.size());
        let factor =
            (((size + 2.0 * CORE.inset) * scale - 2.0 * CORE.inset).max(DVec3::splat(1e-4)) / size * 1e6).round() / 1e6;
        let stretched = self.kept(format!("{form}{factor:?}"), || {
            core.mesh.clone().transformed(
                &(DAffine3::from_scale(factor.max(DVec3::splat(1e-6))) * DAffine3::from_translation(-center)),
            )
        });
        Piece {
            core: stretched,
            frame: DAffine3::from_mat3_translation(
                frame.matrix3 * DMat3::from_diagonal(scale.recip()),
                frame.transform_point3(center),
            ),
        }
    }
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        self.core.bounds.transformed(&self.frame)
    }

    pub fn moved(&self, by: DVec3) -> Self {
        Self { core: self.core.clone(), frame: DAffine3::from_translation(by) * self.frame }
    }

    fn block(bounds: Bounds) -> Self {
        Self {
            core: Arc::new(Core::new(cutaway_kit::Solid::block(bounds).mesh(Detail::plain(1.0)))),
            frame: DAffine3::IDENTITY,
        }
    }

    /// A surface of one triangle without size.
    pub fn point(point: DVec3) -> Self {
        let corners = vec![cutaway_core::Corner { point: 0, normal: DVec3::Z }];
        let mesh = Mesh { points: vec![DVec3::ZERO], corners, triangles: vec![[0; 3]], ..Mesh::default() };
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

    /// The point of the core that is farthest along `direction`.
    pub fn farthest(&self, direction: DVec3) -> DVec3 {
        let local = self.frame.matrix3.transpose() * direction;
        let point = self.core.mesh.points.iter().max_by(|a, b| a.dot(local).total_cmp(&b.dot(local)));
        point.map_or(-direction * 1e9, |point| self.frame.transform_point3(*point))
    }

    /// Its lowest point, if that is below `height`.
    pub fn below(&self, height: f64) -> Option<DVec3> {
        (self.bounds().min.z < height).then(|| self.farthest(DVec3::NEG_Z)).filter(|lowest| lowest.z < height)
    }
}

impl<'a> Body<'a> {
    /// The part `key` with its form at `frame`, and if it is a link, through these points.
    pub fn at(cores: &'a Cores<'a>, key: Key, frame: DAffine3, link: Option<(&'a Link, Vec<DVec3>)>) -> Self {
        let part = &cores.scene.figure.parts[key.part as usize];
        let bounds = match (&part.geometry, &link) {
            (Geometry::Rigid { form, .. }, _) => {
                cores.rigid[*form as usize].bounds.grown(CORE.inset).transformed(&frame)
            }
            (_, Some((link, points))) => link.bounds(points),
            _ => Bounds::EMPTY,
        };
        Self { cores, key, bounds, frame, link, pieces: Default::default() }
    }

    pub fn posed(cores: &'a Cores<'a>, posed: &Posed, frames: &[DAffine3]) -> Self {
        let link = cores.scene.parts[posed.key.part as usize].link.as_ref();
        let link = link.map(|info| (&info.link, Vec::from_iter(info.points.iter().map(|point| point.posed(frames)))));
        Self::at(cores, posed.key, posed.frame, link)
    }

    /// The ground, moved by `frame`. It has no id.
    pub fn ground(cores: &'a Cores<'a>, frame: DAffine3) -> Self {
        let whole = Piece { frame, ..cores.ground.clone() };
        let (key, bounds) = (Key { part: u32::MAX, item: 0 }, whole.bounds().grown(CORE.inset));
        Self { cores, key, bounds, frame, link: None, pieces: std::array::from_fn(|_| whole.clone().into()) }
    }

    pub fn id(&self) -> String {
        self.cores.scene.figure.id(self.key)
    }

    pub fn place(&self) -> Place {
        self.cores.scene.figure.parts[self.key.part as usize].at
    }

    pub fn is_item(&self) -> bool {
        self.cores.scene.figure.parts[self.key.part as usize].stream.is_some()
    }

    pub fn whole(&self) -> &Piece {
        self.piece(Stretch::Whole)
    }

    /// A stretch of a link; a part that is no link has only its whole.
    pub fn piece(&self, stretch: Stretch) -> &Piece {
        self.pieces[stretch as usize].get_or_init(|| {
            match (&self.cores.scene.figure.parts[self.key.part as usize].geometry, &self.link) {
                (Geometry::Rigid { form, .. }, link) if stretch == Stretch::Whole || link.is_none() => {
                    self.cores.of_form(*form as usize, &self.frame)
                }
                (_, link) => link.as_ref().map_or_else(
                    || Piece::speck(DVec3::splat(1e9)),
                    |(link, points)| self.cores.of_link(link, points, stretch),
                ),
            }
        })
    }

    /// How many triangles there are in the pieces that have been made.
    pub fn triangles_made(&self) -> usize {
        self.pieces.iter().filter_map(OnceLock::get).map(|piece| piece.core.mesh.triangles.len()).sum()
    }

    /// Each end of a link: its stretch, its point, and the link's width.
    pub fn ends(&self) -> Vec<(Stretch, DVec3, f64)> {
        let Some((width, points)) = self.link.as_ref().and_then(|(link, points)| Some((link.diameter()?, points)))
        else {
            return Vec::new();
        };
        vec![(Stretch::Start, points[0], width), (Stretch::End, points[points.len() - 1], width)]
    }
}

impl<'a> World<'a> {
    pub fn new(cores: &'a Cores<'a>, pose: &'a Pose) -> Self {
        let bodies: Vec<Body> = pose
            .shown()
            .filter(|posed| cores.scene.figure.parts[posed.key.part as usize].effect.is_none())
            .map(|posed| Body::posed(cores, posed, &pose.frames))
            .collect();
        let near = near_pairs(&Vec::from_iter(bodies.iter().map(|body| body.bounds.grown(CONTACT / 2.0))));
        Self { scene: cores.scene, frames: &pose.frames, bodies, near }
    }
}

/// The pairs of boxes that meet, the earlier first and in order.
pub fn near_pairs(boxes: &[Bounds]) -> Vec<[usize; 2]> {
    let axis = Bounds::of(boxes.iter().filter(|bounds| bounds.center().is_finite()).map(|bounds| bounds.center()))
        .size()
        .max_position();
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by(|a, b| boxes[*a].min[axis].total_cmp(&boxes[*b].min[axis]));
    let mut pairs = Vec::new();
    for (place, &a) in order.iter().enumerate() {
        let reached = order[place + 1..].iter().take_while(|b| boxes[**b].min[axis] <= boxes[a].max[axis]);
        pairs.extend(reached.filter(|b| boxes[a].meets(boxes[**b])).map(|b| [a.min(*b), a.max(*b)]));
    }
    pairs.sort_unstable();
    pairs
}
