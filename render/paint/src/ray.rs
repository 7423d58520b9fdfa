//! What lies under a point of the picture, found without painting it.

use crate::Painter;
use crate::layering::PosedMesh;
use cutaway_core::Bounds;
use cutaway_model::{Key, Pose};
use glam::{DVec2, DVec3};

/// A close-up's subject is looked at through this many rays each way.
const RAYS: u32 = 20;
/// A part that hides less than this share of it is left as it is, as a shaft through a wheel should be.
const SLIGHT: f64 = 0.06;

/// A part as the camera sees it, at one pixel a unit.
struct Target {
    part: PosedMesh,
    points: Vec<DVec3>,
    bounds: Bounds,
}

impl Target {
    /// How near the reader it is there.
    fn depth_at(&self, at: DVec2) -> Option<f64> {
        if !self.bounds.contains(at.extend(self.bounds.min.z)) {
            return None;
        }
        let mesh = &self.part.body.mesh;
        let depths = (0..mesh.triangles.len()).filter_map(|triangle| {
            let [a, b, c] = mesh.point_indices(triangle).map(|point| self.points[point as usize]);
            let [from_a, from_b, from_c] = [a, b, c].map(|corner| corner.truncate() - at);
            let weights = DVec3::new(from_b.perp_dot(from_c), from_c.perp_dot(from_a), from_a.perp_dot(from_b));
            (weights.min_element() >= 0.0 && weights.element_sum() > 1e-12)
                .then(|| weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum())
        });
        depths.reduce(f64::max)
    }
}

impl Painter<'_> {
    /// The parts that may reach into `area`.
    fn targets(&mut self, pose: &Pose, area: impl Fn(&PosedMesh, Bounds) -> bool) -> Vec<Target> {
        let view = glam::DAffine3::from_mat3(self.camera().view(1.0));
        let target = |part: PosedMesh| {
            let frame = view * part.frame;
            area(&part, part.body.bounds.transformed(&frame)).then(|| {
                let points = Vec::from_iter(part.body.mesh.points.iter().map(|point| frame.transform_point3(*point)));
                Target { bounds: Bounds::of(points.iter().copied()), points, part }
            })
        };
        self.placed(pose).into_iter().filter_map(target).collect()
    }

    /// The opaque part that is seen at `point`, or else the glass that is there; and the point of the world.
    pub fn part_at(&mut self, pose: &Pose, point: DVec2) -> Option<(Key, DVec3)> {
        let at = point / self.scale();
        let targets = self.targets(pose, |_, bounds| bounds.contains(at.extend(bounds.min.z)));
        let hits =
            targets.iter().filter_map(|target| Some((!target.part.glass, target.depth_at(at)?, target.part.key)));
        let (_, depth, key) = hits.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some((key, self.camera().view(1.0).transpose() * at.extend(depth)))
    }

    /// All that these parts cover, as (right, down, near) at one pixel a unit.
    pub fn covered_by(&mut self, pose: &Pose, parts: &[u32]) -> Bounds {
        let targets = self.targets(pose, |part, _| parts.contains(&part.key.part));
        targets.iter().fold(Bounds::EMPTY, |all, target| all.union(target.bounds))
    }

    /// The other opaque parts that hide `parts`, or else what is in the box `round` one of their points.
    pub(crate) fn hiders(&mut self, pose: &Pose, parts: &[u32], round: Option<Bounds>) -> Vec<u32> {
        let area = round.unwrap_or_else(|| self.covered_by(pose, parts));
        let in_front = Bounds { max: area.max.with_z(f64::MAX), ..area };
        let (own, others): (Vec<Target>, Vec<Target>) = self
            .targets(pose, |part, bounds| bounds.meets(in_front) && (!part.glass || parts.contains(&part.key.part)))
            .into_iter()
            .partition(|target| parts.contains(&target.part.key.part));

        let ray = |cell: u32| {
            let share = (DVec2::new(f64::from(cell % RAYS), f64::from(cell / RAYS)) + 0.5) / f64::from(RAYS);
            let at = area.min.truncate() + area.size().truncate() * share;
            let depth = own.iter().filter_map(|target| target.depth_at(at)).reduce(f64::max);
            Some((at, round.map(|round| round.max.z).or(depth)?))
        };
        let rays = Vec::from_iter((0..RAYS * RAYS).filter_map(ray));
        let hides = |target: &&Target| {
            let hidden = rays.iter().filter(|(at, depth)| target.depth_at(*at).is_some_and(|own| own > depth + 0.01));
            hidden.count() as f64 > SLIGHT * rays.len() as f64
        };
        others.iter().filter(hides).map(|target| target.part.key.part).collect()
    }
}
