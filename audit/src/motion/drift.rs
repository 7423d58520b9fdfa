//! How far points can get from where they are at the middle of a cell of joint values.
//!
//! The bound is for one direction at a time, so sliding along a face or turning in a plane costs
//! nothing, and joints that move in proportion cancel, as two gears do at their pitch point.

use super::cast::Cast;
use super::values::{Span, middle, width};
use cutaway_core::angle;
use cutaway_model::Motion;
use glam::{DAffine3, DVec3};

/// A span for each of some variables, which are in order.
#[derive(Clone)]
pub struct Cell<'a> {
    pub variables: &'a [usize],
    pub spans: Vec<Span>,
    /// The variables of each group are in proportion all through it.
    pub in_step: bool,
}

impl Cell<'_> {
    pub fn get(&self, variable: usize) -> Span {
        self.variables.binary_search(&variable).map_or([0.0; 2], |place| self.spans[place])
    }
}

/// The joints from one thing to another, each with 1 if it is passed forwards and -1 if backwards.
pub type Route = Vec<(u32, f64)>;

#[derive(Clone, Copy)]
enum Kind {
    Slide,
    Turn {
        about: DVec3,
    },
    /// Where the fixed face is along the axis, and the length.
    Stretch {
        base: f64,
        length: f64,
    },
}

/// A joint as it stands at the middle of a cell.
#[derive(Clone, Copy)]
pub struct Mover {
    pub variable: usize,
    group: usize,
    kind: Kind,
    axis: DVec3,
    /// How far it goes each way, in units or radians, signed within its group.
    half: f64,
    /// How far the joints that carry it can tilt its axis.
    wobble: f64,
}

/// For the middle of an extent, its move to first order. For any of its points, how much more it
/// can move than that, and how far in all.
pub type Moves = (DVec3, f64, f64);

/// The joints of a route that move in a cell, the outermost first.
#[derive(Clone, Default)]
pub struct Drift(pub Vec<Mover>);

/// A point, or a box as its middle and its three half edges.
#[derive(Clone, Copy)]
pub struct Extent {
    pub center: DVec3,
    pub edges: [DVec3; 3],
}

impl Extent {
    pub fn point(center: DVec3) -> Self {
        Self { center, edges: [DVec3::ZERO; 3] }
    }

    pub fn along(&self, direction: DVec3) -> f64 {
        let [a, b, c] = self.edges;
        a.dot(direction).abs() + b.dot(direction).abs() + c.dot(direction).abs()
    }

    /// No point of it is farther than this from its middle, seen along the unit `axis`.
    pub fn across(&self, axis: DVec3) -> f64 {
        let (a, b, c) = (self.edges[0].cross(axis), self.edges[1].cross(axis), self.edges[2].cross(axis));
        (a.length_squared()
            + b.length_squared()
            + c.length_squared()
            + 2.0 * (a.dot(b).abs() + b.dot(c).abs() + c.dot(a).abs()))
        .sqrt()
    }
}

impl Cast<'_> {
    pub fn route(&self, from: Option<u32>, to: Option<u32>) -> Route {
        let [mut back, mut on] = [from, to].map(|joint| Vec::from_iter(self.rig.chain(joint)));
        while back.last().is_some() && back.last() == on.last() {
            back.pop();
            on.pop();
        }
        back.into_iter().map(|joint| (joint, -1.0)).chain(on.into_iter().rev().map(|joint| (joint, 1.0))).collect()
    }

    /// Adds the variables that a route depends on. A joint that aims has none of its own.
    pub fn add_variables(&self, route: &Route, variables: &mut Vec<usize>) {
        for (index, _) in route {
            let joint = &self.rig.joints[*index as usize];
            match joint.motion {
                Motion::Aim { target, .. } => self.add_variables(&self.route(joint.parent, target.joint), variables),
                _ => variables.push(*index as usize),
            }
        }
    }

    /// Goes along a route from `frame`, at the middle of `cell`.
    pub fn follow(&self, route: &Route, cell: &Cell, mut frame: DAffine3) -> (DAffine3, Drift) {
        let mut movers: Vec<Mover> = Vec::new();
        for &(index, sign) in route {
            let (joint, mut variable) = (&self.rig.joints[index as usize], index as usize);
            let (axis, mut span) = (frame.matrix3 * joint.axis, cell.get(variable));
            let known = &self.variables[variable];
            let kind = match joint.motion {
                Motion::Slide { .. } => Kind::Slide,
                Motion::Turn { about, .. } => Kind::Turn { about: frame.transform_point3(about) },
                Motion::Stretch { low, .. } => {
                    Kind::Stretch { base: frame.transform_point3(joint.axis * low).dot(axis), length: middle(span) }
                }
                Motion::Aim { about, own, target } => {
                    let (carried, drift) =
                        self.follow(&self.route(joint.parent, target.joint), cell, DAffine3::IDENTITY);
                    let target = carried.transform_point3(target.at);
                    let share = drift.farthest(&Extent::point(target)) / (target - about).cross(joint.axis).length();
                    let (value, half) = (
                        angle::about(joint.axis, own - about, target - about),
                        if share < 1.0 { libm::asin(share).to_degrees() } else { 180.0 },
                    );
                    span = [value - half, value + half];
                    variable = drift.blame(&[target], DVec3::ZERO).map_or(variable, |(_, variable)| variable);
                    Kind::Turn { about: frame.transform_point3(about) }
                }
            };
            let half = width(span) / 2.0 * sign * known.affine.rate.signum();
            if half != 0.0 {
                let wobble = movers.iter().map(|outer| outer.tilt(axis)).sum();
                let half = if let Kind::Turn { .. } = kind { half.to_radians() } else { half };
                movers.push(Mover {
                    variable,
                    group: if cell.in_step { known.group } else { index as usize },
                    kind,
                    axis,
                    half,
                    wobble,
                });
            }
            frame *= joint.transform(sign * middle(span));
        }
        (frame, Drift(movers))
    }
}

impl Mover {
    /// How far it can turn a unit vector.
    fn tilt(&self, direction: DVec3) -> f64 {
        if let Kind::Turn { .. } = self.kind {
            self.half.abs().min(2.0) * direction.cross(self.axis).length()
        } else {
            0.0
        }
    }

    #[inline]
    fn moves(&self, extent: &Extent) -> Moves {
        let size = self.half.abs();
        match self.kind {
            Kind::Slide => (self.axis * self.half, 0.0, size),
            Kind::Turn { about } => {
                let (speed, spread) = (self.axis.cross(extent.center - about), extent.across(self.axis));
                (
                    speed * self.half,
                    spread * size.min(2.0) + speed.length() * size * size / 2.0,
                    (speed.length() + spread) * size.min(2.0),
                )
            }
            Kind::Stretch { base, length } => {
                let inset = crate::solid::CORE.inset;
                let room = (length - 2.0 * inset).max(1e-3);
                let share = ((extent.center.dot(self.axis) - base - inset) / room).clamp(0.0, 1.0);
                let spread = (extent.along(self.axis) / room).min(1.0);
                (self.axis * (self.half * share), size * spread, size * (share + spread))
            }
        }
    }
}

impl Drift {
    pub fn transformed(&self, by: &DAffine3) -> Self {
        let mover = |mover: &Mover| {
            let axis = by.matrix3 * mover.axis;
            let kind = match mover.kind {
                Kind::Slide => Kind::Slide,
                Kind::Turn { about } => Kind::Turn { about: by.transform_point3(about) },
                Kind::Stretch { base, length } => Kind::Stretch { base: base + by.translation.dot(axis), length },
            };
            Mover { kind, axis, ..*mover }
        };
        Self(self.0.iter().map(mover).collect())
    }

    /// How far it can turn a unit vector.
    pub fn tilt(&self, direction: DVec3) -> f64 {
        self.0.iter().map(|mover| mover.tilt(direction)).sum()
    }

    /// The direction along which everything only slides or stretches.
    pub fn lone_slide(&self) -> Option<DVec3> {
        let axis = self.0.first()?.axis;
        self.0
            .iter()
            .all(|mover| !matches!(mover.kind, Kind::Turn { .. }) && mover.axis.cross(axis).length_squared() < 1e-18)
            .then_some(axis)
    }

    pub fn axes(&self) -> impl Iterator<Item = DVec3> + '_ {
        self.0.iter().map(|mover| mover.axis)
    }

    /// How far any point of `extent` can move.
    pub fn farthest(&self, extent: &Extent) -> f64 {
        self.0.iter().map(|mover| mover.moves(extent).2).sum()
    }

    /// How far any point of `extent` can move along each of some unit vectors.
    pub fn along<const N: usize>(&self, extent: &Extent, directions: [DVec3; N]) -> [f64; N] {
        if let [Mover { kind: Kind::Slide, axis, half, .. }] = self.0[..] {
            return directions.map(|direction| (direction.dot(axis) * half).abs());
        }
        self.along_with(self.moves(extent), directions)
    }

    /// What each joint does to `extent`, which is the same for every direction.
    pub fn moves(&self, extent: &Extent) -> impl Iterator<Item = Moves> {
        self.0.iter().map(|mover| mover.moves(extent))
    }

    /// [`Self::along`], from [`Self::moves`].
    pub fn along_with<const N: usize>(&self, moves: impl Iterator<Item = Moves>, directions: [DVec3; N]) -> [f64; N] {
        let (mut total, mut tilts) = ([0.0; N], [0.0_f64; N]);
        // Few routes have more groups than this that could cancel.
        let (mut groups, mut count) = ([(0, [0.0; N]); 4], 0);
        for (mover, (first, more, most)) in self.0.iter().zip(moves) {
            let place = groups[..count].iter().position(|(group, _)| *group == mover.group).unwrap_or(count);
            if place == count && count < groups.len() {
                (groups[count].0, count) = (mover.group, count + 1);
            }
            for (index, direction) in directions.iter().enumerate() {
                let (share, tilted) = match mover.kind {
                    Kind::Turn { .. } => (direction.cross(mover.axis).length(), tilts[index]),
                    _ => (direction.dot(mover.axis).abs(), tilts[index].min(mover.wobble)),
                };
                let first = first.dot(*direction);
                if place < count && first.abs() + more * share <= 1.2 * most * share + 1e-12 {
                    groups[place].1[index] += first;
                    total[index] += more * share;
                } else {
                    total[index] += most * share;
                }
                total[index] += most * tilted.min(2.0);
                tilts[index] +=
                    if let Kind::Turn { .. } = mover.kind { mover.half.abs().min(2.0) * share } else { 0.0 };
            }
        }
        std::array::from_fn(|index| {
            total[index] + groups[..count].iter().map(|(_, sums)| sums[index].abs()).sum::<f64>()
        })
    }

    /// A point can move by any share from -1 to 1 of each of the vectors, and then this far any way.
    pub fn spread(&self, point: DVec3) -> (Vec<DVec3>, f64) {
        let (mut groups, mut rest, mut turned) = (Vec::<(usize, DVec3)>::new(), 0.0, 0.0);
        for mover in &self.0 {
            let (first, more, most) = mover.moves(&Extent::point(point));
            match groups.iter_mut().find(|(group, _)| *group == mover.group) {
                Some((_, sum)) => *sum += first,
                None => groups.push((mover.group, first)),
            }
            let turns = matches!(mover.kind, Kind::Turn { .. });
            rest += more + most * if turns { turned } else { mover.wobble };
            turned += if turns { mover.half.abs() } else { 0.0 };
        }
        (groups.into_iter().map(|(_, sum)| sum).filter(|sum| sum.length() > 1e-9).collect(), rest)
    }

    /// A point and the direction of the line that everything only turns about or slides along.
    pub fn spindle(&self) -> Option<(DVec3, DVec3)> {
        let (center, axis) = self
            .0
            .iter()
            .find_map(|mover| if let Kind::Turn { about } = mover.kind { Some((about, mover.axis)) } else { None })?;
        let keeps = |mover: &Mover| {
            mover.axis.cross(axis).length() < 1e-9
                && !matches!(mover.kind, Kind::Turn { about } if (about - center).cross(axis).length() > 1e-7)
        };
        self.0.iter().all(keeps).then_some((center, axis))
    }

    /// The variable that moves `points` most, chiefly along `direction`, and how much.
    pub fn blame(&self, points: &[DVec3], direction: DVec3) -> Option<(f64, usize)> {
        let weight = |mover: &Mover| {
            let alone = Self(vec![*mover]);
            let weigh = |point: &DVec3| {
                alone.along(&Extent::point(*point), [direction])[0] + 0.1 * alone.farthest(&Extent::point(*point))
            };
            points.iter().map(weigh).fold(0.0, f64::max) + 1e-3 * mover.half.abs()
        };
        self.0.iter().map(|mover| (weight(mover), mover.variable)).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
