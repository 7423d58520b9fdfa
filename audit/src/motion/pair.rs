//! Two solids, placed against each other by only the joints between them.

use super::cell::Cell;
use super::drift::{Drift, Extent};
use super::joints::Route;
use super::solids::{MovingSolid, MovingSolids};
use crate::solid::Body;
use cutaway_core::Link;
use glam::{DAffine3, DVec3};

/// What it costs to place a pair, and to make one triangle of a core.
pub const PLACING: usize = 60;
pub const MESHING: usize = 4;

/// The first solid stands still, and the second moves against it.
pub struct Pair<'a> {
    pub solids: &'a MovingSolids<'a>,
    pub sides: [usize; 2],
    /// For each solid, the route to it, or to each point of a link that bends.
    routes: [Vec<Route>; 2],
    /// From the ground to the first solid, where a link's shape depends on that.
    world: Route,
    pub variables: Vec<usize>,
}

/// A solid at the middle of a cell, and how it can move from there.
pub struct Placed<'a> {
    pub body: Body<'a>,
    pub motion: Movement,
}

#[derive(Clone)]
pub enum Movement {
    Rigid(Drift),
    /// A link whose points keep their share of the `way` between its two ends, but for `blur` along it.
    Straight {
        ends: [(DVec3, Drift); 2],
        way: DVec3,
        radius: f64,
        gauge: f64,
        blur: f64,
    },
    /// No point moves more than `gain` times as far as one of `points` does, and then by `slack`.
    Loose {
        points: Vec<(DVec3, Drift)>,
        gain: f64,
        slack: f64,
    },
}

impl<'a> Pair<'a> {
    pub fn new(solids: &'a MovingSolids<'a>, mut sides: [usize; 2]) -> Self {
        // The bounds are tightest when what moves is small, and exact only for the second's own deforming.
        let rank = |solid: usize| {
            let solid = &solids.all[solid];
            (
                solid.key.is_some() && solid.form.is_none(),
                solids.stretch(solid).is_some(),
                solid.ball.is_some(),
                -solid.size,
            )
        };
        if rank(sides[1]) < rank(sides[0]) {
            sides.swap(0, 1);
        }
        let both = sides.map(|solid| &solids.all[solid]);
        let bending =
            |solid: &'a MovingSolid| solid.link.as_ref().filter(|_| solid.form.is_none()).map(|(_, points)| points);
        let base = match (bending(both[0]), solids.stretch(both[0])) {
            (Some(points), _) => points[0].joint,
            (_, Some(stretch)) => solids.joints.rig.joints[stretch as usize].parent,
            _ => both[0].joint,
        };
        let mut routes = both.map(|solid| match bending(solid) {
            Some(points) => points.iter().map(|point| solids.joints.route(base, point.joint)).collect(),
            None => vec![solids.joints.route(base, solid.joint)],
        });
        let mut world = Route::new();
        if bending(both[1]).is_some() {
            world = solids.joints.route(None, base);
        } else {
            // A turn of a round solid about its own axis changes nothing.
            let route = &mut routes[1][0];
            let own = route.pop_if(|(joint, _)| Some(*joint) == solids.stretch(both[1]));
            while route.pop_if(|(joint, _)| own.is_none() && solids.is_round_about(both[1], *joint)).is_some() {}
            let idle = route
                .iter()
                .take_while(|(joint, _)| solids.stretch(both[0]).is_none() && solids.is_round_about(both[0], *joint))
                .count();
            route.drain(..idle);
            route.extend(own);
        }
        let mut variables = Vec::from_iter(both.iter().filter_map(|solid| solid.flag));
        routes.iter().flatten().chain([&world]).for_each(|route| solids.joints.add_variables(route, &mut variables));
        variables.sort_unstable();
        variables.dedup();
        Self { solids, sides, routes, world, variables }
    }

    /// Whether either solid is hidden all through the cell.
    pub fn is_hidden(&self, cell: &Cell) -> bool {
        let collapses =
            |joint: u32| self.solids.joints.rig.joints[joint as usize].collapses(cell.get(joint as usize)[1]);
        let is_hidden = |solid: &MovingSolid| {
            solid.flag.is_some_and(|flag| cell.get(flag)[1] < 0.5) || self.solids.stretch(solid).is_some_and(collapses)
        };
        self.sides.iter().any(|solid| is_hidden(&self.solids.all[*solid]))
    }

    pub fn place(&self, cell: &Cell) -> [Placed<'a>; 2] {
        let (base, carried) = self.solids.joints.follow(&self.world, cell, DAffine3::IDENTITY);
        [0, 1].map(|side| {
            let solid = &self.solids.all[self.sides[side]];
            let mut followed: Vec<(DAffine3, Drift)> =
                self.routes[side].iter().map(|route| self.solids.joints.follow(route, cell, base)).collect();
            let link = solid.link.as_ref().map(|(link, points)| {
                let carrier = |index: usize| followed[index.min(followed.len() - 1)].0;
                (
                    *link,
                    Vec::from_iter(
                        points.iter().enumerate().map(|(index, point)| carrier(index).transform_point3(point.at)),
                    ),
                )
            });
            let body = match solid.key {
                Some(key) => Body::at(self.solids.cores, key, followed[0].0 * solid.frame, link),
                None => Body::ground(self.solids.cores, base),
            };
            let Some((link, points)) = body.link.as_ref().filter(|_| solid.form.is_none()) else {
                return Placed { body, motion: Movement::Rigid(followed.remove(0).1) };
            };
            let points = Vec::from_iter(points.iter().copied().zip(followed.into_iter().map(|(_, drift)| drift)));
            let motion = match (link, &points[..]) {
                (Link::Tube { d, .. } | Link::Spring { d, .. }, [from, to]) => Movement::Straight {
                    ends: [from.clone(), to.clone()],
                    way: (to.0 - from.0).normalize_or(DVec3::Z),
                    radius: d / 2.0,
                    gauge: link.gauge(),
                    blur: 0.0,
                },
                (Link::Cable { d, .. }, [from, to])
                    if carried.tilt(DVec3::Z) == 0.0 && (to.0 - from.0).truncate().length() > 2.0 * d =>
                {
                    Movement::Straight {
                        ends: [from.clone(), to.clone()],
                        way: (to.0 - from.0).with_z(0.0).normalize(),
                        radius: d / 2.0,
                        gauge: *d,
                        blur: d / 2.0,
                    }
                }
                // A cable hangs straight down, however what it is measured against tilts.
                (Link::Cable { sag, .. }, _) => {
                    let gain = if link.is_one_span(points.len()) { 1.0 } else { 1.5 };
                    Movement::Loose { points, gain, slack: 1.2 * sag.abs() * carried.tilt(DVec3::Z) }
                }
                // A bend or a belt can swing far for a small move of its points.
                _ => Movement::Loose { points, gain: f64::INFINITY, slack: 0.0 },
            };
            Placed { body, motion }
        })
    }
}

impl Placed<'_> {
    /// What it has cost to make its pieces, which a link that bends needs anew in each pose.
    pub fn meshing(&self) -> usize {
        if matches!(self.motion, Movement::Rigid(_)) { 0 } else { self.body.triangles_made() * MESHING }
    }
}

impl Movement {
    fn drifts(&self) -> Vec<(Option<DVec3>, &Drift)> {
        match self {
            Self::Rigid(drift) => vec![(None, drift)],
            Self::Straight { ends, .. } => ends.iter().map(|(point, drift)| (Some(*point), drift)).collect(),
            Self::Loose { points, .. } => points.iter().map(|(point, drift)| (Some(*point), drift)).collect(),
        }
    }

    pub fn is_still(&self) -> bool {
        self.drifts().iter().all(|(_, drift)| drift.0.is_empty())
    }

    pub fn transformed(&self, by: &DAffine3) -> Self {
        let point = |(point, drift): &(DVec3, Drift)| (by.transform_point3(*point), drift.transformed(by));
        match self {
            Self::Rigid(drift) => Self::Rigid(drift.transformed(by)),
            &Self::Straight { ref ends, way, radius, gauge, blur } => {
                Self::Straight { ends: ends.each_ref().map(point), way: by.matrix3 * way, radius, gauge, blur }
            }
            Self::Loose { points, gain, slack } => {
                Self::Loose { points: points.iter().map(point).collect(), gain: *gain, slack: *slack }
            }
        }
    }

    /// The drift of a point of the solid; for a link that bends, that of its nearest own point.
    pub fn drift_at(&self, point: DVec3) -> &Drift {
        let remoteness = |(own, _): &(Option<DVec3>, &Drift)| own.map_or(0.0, |own| own.distance(point));
        self.drifts()
            .into_iter()
            .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
            .map_or(const { &Drift(Vec::new()) }, |(_, drift)| drift)
    }

    /// How far a straight link's direction can turn.
    pub fn swing(&self) -> f64 {
        let Self::Straight { ends, way, blur, .. } = self else { return 0.0 };
        let (u, v) = way.any_orthonormal_pair();
        let [first, second] =
            ends.each_ref().map(|(point, drift)| DVec3::from(drift.along(&Extent::point(*point), [*way, u, v])));
        // Pulling on a link that hangs turns it too.
        let (aside, left) = (
            ((first + second) * DVec3::new(blur.min(1.0).ceil(), 1.0, 1.0)).length(),
            (ends[1].0 - ends[0].0).dot(*way) - first.x - second.x,
        );
        if left > 0.0 { (aside / left).min(2.0) } else { 2.0 }
    }

    /// How far any point of `extent` can move along each of some unit vectors. `swing` is [`Self::swing`].
    pub fn along<const N: usize>(&self, extent: &Extent, directions: [DVec3; N], swing: f64) -> [f64; N] {
        match self {
            Self::Rigid(drift) => drift.along(extent, directions),
            &Self::Straight { ref ends, way, radius, gauge, blur } => {
                let length = (ends[1].0 - ends[0].0).dot(way).max(1e-6);
                let share = (extent.center - ends[0].0).dot(way) / length;
                // What is cut off an end that sinks in keeps its length, and does not stretch with the rest.
                let spread = (extent.along(way)
                    + blur
                    + if share.min(1.0 - share) * length > gauge / 2.0 { gauge } else { 0.0 })
                    / length;
                let [first, second] =
                    ends.each_ref().map(|(point, drift)| drift.along(&Extent::point(*point), directions));
                let [near, far] = [1.0 - share, share].map(|weight| (weight + spread).clamp(0.0, 1.0));
                std::array::from_fn(|index| {
                    (near * first[index] + far * second[index]).min(first[index].max(second[index])) + radius * swing
                })
            }
            Self::Loose { points, gain, slack } => {
                let each = points.iter().map(|(point, drift)| drift.along(&Extent::point(*point), directions));
                let most =
                    each.fold([0.0_f64; N], |most, own| std::array::from_fn(|index| most[index].max(own[index])));
                let is_unbounded = gain.is_infinite() && !self.is_still();
                most.map(|most| if is_unbounded { f64::MAX } else { most * gain.min(2.0) + slack })
            }
        }
    }

    /// The variable that moves `points` most, chiefly along `direction`, and how much.
    pub fn blame(&self, points: &[DVec3], direction: DVec3) -> Option<(f64, usize)> {
        let each = self
            .drifts()
            .into_iter()
            .filter_map(|(own, drift)| drift.blame(if own.is_some() { own.as_slice() } else { points }, direction));
        each.max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
