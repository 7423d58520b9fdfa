use crate::outline::is_simple;
use crate::ring::Ring;
use crate::{Outline, Thread, turned};
use cutaway_core::{Bounds, Detail, Finish, Link, Stretch, angle};
use glam::{DAffine3, DVec2, DVec3};

/// The recipe of a solid. It can be meshed smaller or larger than it is, which the audit relies on.
#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    /// An outline from z = 0 up to `height`, with the edges at both ends broken by `chamfer`.
    Prism {
        outline: Outline,
        height: f64,
        chamfer: f64,
    },
    /// A profile of (radius, height) turned about z: all the way, or between two angles.
    Turned {
        profile: Outline,
        arc: Option<[f64; 2]>,
    },
    Link {
        link: Link,
        points: Vec<DVec3>,
        stretch: Stretch,
    },
    Thread(Thread),
    /// What is taken from a prism or a turned solid to leave walls this thick, open at the top.
    Cavity {
        of: Box<Solid>,
        wall: f64,
    },
    Placed {
        solid: Box<Solid>,
        frame: DAffine3,
    },
    Grown {
        solid: Box<Solid>,
        by: f64,
    },
    /// The convex room that a solid needs to pass through each of `frames` in turn.
    Swept {
        solid: Box<Solid>,
        frames: Vec<DAffine3>,
    },
    Finished {
        solid: Box<Solid>,
        finish: Finish,
    },
    /// The union of `solids`, less the `cutters`.
    Combined {
        solids: Vec<Solid>,
        cutters: Vec<Solid>,
    },
}

impl Solid {
    pub fn block(bounds: Bounds) -> Self {
        let outline = Outline::of(Outline::rectangle(bounds.min.truncate(), bounds.max.truncate()));
        Self::Prism { outline, height: bounds.size().z, chamfer: 0.0 }.raised(bounds.min.z)
    }

    /// The solid of a profile through `points` of (radius, height).
    pub fn lathe(points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self::Turned { profile: Outline::of(Outline::polygon(points.into_iter().map(DVec2::from))), arc: None }
    }

    pub fn placed(self, frame: DAffine3) -> Self {
        if frame == DAffine3::IDENTITY { self } else { Self::Placed { solid: Box::new(self), frame } }
    }

    pub fn raised(self, by: f64) -> Self {
        self.placed(DAffine3::from_translation(DVec3::Z * by))
    }

    pub fn grown(self, by: f64) -> Self {
        Self::Grown { solid: Box::new(self), by }
    }

    pub fn finished(self, finish: Finish) -> Self {
        Self::Finished { solid: Box::new(self), finish }
    }

    pub fn combined(mut solids: Vec<Self>, cutters: Vec<Self>) -> Self {
        if solids.len() == 1 && cutters.is_empty() { solids.remove(0) } else { Self::Combined { solids, cutters } }
    }

    /// A box round the solid before any cutting: exact for a prism, a turned solid and their
    /// quarter turns, and otherwise large enough.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Prism { outline, height, .. } => {
                let [min, max] = outline.bounds();
                Bounds { min: min.extend(0.0), max: max.extend(*height) }
            }
            Self::Turned { profile, arc } => {
                let ([min, max], [from, to]) = (profile.bounds(), arc.unwrap_or([0.0, 360.0]));
                let quarters = ((from / 90.0).ceil() as i64..=(to / 90.0).floor() as i64).map(|k| k as f64 * 90.0);
                let spokes = quarters.chain([from, to]).map(angle::direction);
                Bounds::of(spokes.flat_map(|spoke| [(spoke * min.x).extend(min.y), (spoke * max.x).extend(max.y)]))
            }
            Self::Thread(thread) => thread.bounds(),
            Self::Link { .. } => self.mesh(Detail { tolerance: 0.2, inset: -1e-9 }).bounds(),
            Self::Cavity { of: solid, .. } | Self::Finished { solid, .. } => solid.bounds(),
            Self::Placed { solid, frame } => solid.bounds().transformed(frame),
            Self::Grown { solid, by } => solid.bounds().grown(*by),
            Self::Swept { solid, frames } => {
                let bounds = solid.bounds();
                frames.iter().map(|frame| bounds.transformed(frame)).fold(Bounds::EMPTY, Bounds::union)
            }
            Self::Combined { solids, .. } => solids.iter().map(Self::bounds).fold(Bounds::EMPTY, Bounds::union),
        }
    }

    /// The solid itself, wherever it is placed.
    pub fn unplaced(&self) -> &Self {
        if let Self::Placed { solid, .. } = self { solid.unplaced() } else { self }
    }

    /// Whether turning about the line through `point` along the unit `axis` leaves the solid as it is.
    pub fn is_round_about(&self, point: DVec3, axis: DVec3) -> bool {
        let on_axis = |other: DVec3| (other - point).cross(axis).length() < 1e-6;
        match self {
            Self::Turned { arc, .. } => arc.is_none() && on_axis(DVec3::ZERO) && on_axis(DVec3::Z),
            Self::Link { link: Link::Tube { .. }, points, .. } => points.iter().copied().all(on_axis),
            Self::Prism { .. } | Self::Link { .. } | Self::Thread(_) => false,
            Self::Placed { solid, frame } => {
                solid.is_round_about(frame.inverse().transform_point3(point), frame.matrix3.transpose() * axis)
            }
            Self::Swept { solid, frames } => {
                solid.is_round_about(point, axis)
                    && frames.iter().all(|frame| {
                        on_axis(frame.transform_point3(point)) && on_axis(frame.transform_point3(point + axis))
                    })
            }
            Self::Cavity { of: solid, .. } | Self::Grown { solid, .. } | Self::Finished { solid, .. } => {
                solid.is_round_about(point, axis)
            }
            Self::Combined { solids, cutters } => {
                solids.iter().chain(cutters).all(|solid| solid.is_round_about(point, axis))
            }
        }
    }

    /// Roughly how many triangles meshing makes, found without making them.
    pub fn cost(&self, tolerance: f64) -> f64 {
        let edges = |outline: &Outline, tolerance| outline.rings(tolerance).iter().map(Ring::len).sum::<usize>() as f64;
        let round = |radius: f64| angle::chords(radius, 360.0, tolerance / 2.0) as f64;
        match self {
            Self::Prism { outline, chamfer, .. } => edges(outline, tolerance) * if *chamfer > 0.0 { 8.0 } else { 4.0 },
            Self::Turned { profile, .. } => {
                2.0 * (edges(profile, tolerance / 2.0) - 2.0).max(1.0) * round(profile.bounds()[1].x)
            }
            Self::Link { link: Link::Spring { d, turns, wire }, .. } => {
                2.0 * turns * round(d / 2.0) * round(wire / 2.0)
            }
            Self::Link { link, points, .. } => 32.0 * points.len() as f64 * round(link.gauge() / 2.0),
            Self::Thread(thread) => thread.cost(tolerance),
            Self::Swept { solid, frames } => solid.cost(tolerance) * frames.len() as f64,
            Self::Cavity { of: solid, .. }
            | Self::Placed { solid, .. }
            | Self::Grown { solid, .. }
            | Self::Finished { solid, .. } => solid.cost(tolerance),
            Self::Combined { solids, cutters } => solids.iter().chain(cutters).map(|solid| solid.cost(tolerance)).sum(),
        }
    }

    /// The outline or profile of the room inside walls that are `wall` thick.
    pub(crate) fn cavity_rings(&self, wall: f64, tolerance: f64) -> Vec<Ring> {
        match self {
            Self::Prism { outline, .. } => {
                outline.rings(tolerance).iter().map(|ring| ring.moved_to(&ring.inset(|_| wall))).collect()
            }
            Self::Turned { profile, .. } => {
                let top = profile.bounds()[1].y - 1e-6;
                let hollowed = |ring: &Ring| {
                    let open = |edge: usize| {
                        turned::lies_on_axis(ring, edge) || ring.point(edge).y.min(ring.point(edge + 1).y) > top
                    };
                    turned::held_to_axis(ring, ring.inset(|edge| if open(edge) { 0.0 } else { wall }))
                };
                let untreated = |point: DVec2| point.x > turned::ON_AXIS && point.y < top;
                profile.rings_where(tolerance / 2.0, untreated).iter().map(hollowed).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether walls this thick leave room inside.
    pub fn has_room_within(&self, wall: f64) -> bool {
        let size = self.bounds().size();
        let rings = self.cavity_rings(wall, 0.01);
        2.0 * wall < size.x.min(size.y) && wall < size.z && is_simple(&Vec::from_iter(rings.iter().map(Ring::points)))
    }

    /// Whether a prism's chamfer leaves a face at its ends.
    pub fn chamfer_fits(&self) -> bool {
        match self {
            Self::Prism { height, chamfer, .. } if *chamfer > 0.0 => {
                2.0 * chamfer <= *height && self.has_room_within(*chamfer)
            }
            _ => true,
        }
    }
}

/// The rings of a profile. A tip on the axis is no corner of the solid's rim, and is left alone.
pub(crate) fn profile_rings(profile: &Outline, tolerance: f64) -> Vec<Ring> {
    profile.rings_where(tolerance / 2.0, |point| point.x > turned::ON_AXIS)
}
