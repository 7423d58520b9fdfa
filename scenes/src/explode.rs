//! Takes a machine apart the way that it was put together.
//!
//! The members of a group are spread first, and it then leaves as one. Each body goes with its host, and on from there
//! just far enough that its boxes are clear of those of all that has been placed, in each of some poses.

use crate::Scene;
use crate::body::{Body, Departure};
use cutaway_core::{Bounds, Detail, Stretch};
use cutaway_model::{Explosion, Geometry, Point, Pose, Posed, Way};
use glam::{DAffine3, DVec3};
use std::sync::{Arc, PoisonError};

/// The gap that is left, as a share of the machine's size: between whole assemblies, and ever deeper within them.
const GAPS: [f64; 3] = [0.05, 0.022, 0.012];
/// Boxes that are side by side may touch to within this.
const TOUCH: f64 = 0.002;
const MOST_POSES: usize = 40;
/// Fewer poses are looked at where the pairs of boxes would pass this.
const MOST_PAIRS: usize = 30_000_000;
const MOST_ITEM_BOXES: usize = 300;
/// Where a body may go that was placed on no face, and how much further each way counts as.
const FREE_WAYS: [(DVec3, f64); 5] =
    [(DVec3::Z, 1.0), (DVec3::NEG_Y, 1.5), (DVec3::X, 1.5), (DVec3::Y, 2.2), (DVec3::NEG_X, 2.2)];

struct Planner<'a> {
    scene: &'a Scene,
    bodies: Vec<Body>,
    /// For each body: itself, and all that is within it.
    contents: Vec<Vec<usize>>,
    poses: Vec<Pose>,
    /// By pose and by body: its boxes in the assembled machine, and how far it has been moved.
    boxes: Vec<Vec<Vec<Bounds>>>,
    shifts: Vec<Vec<DVec3>>,
    /// By body, with `parent` as a body too.
    ways: Vec<Way>,
    size: f64,
}

impl Scene {
    /// No two parts overlap at its end in `pose`, or in those that the rehearsal samples.
    pub fn explosion(&self, pose: &Pose) -> Arc<Explosion> {
        let rehearsal = self.rehearsal();
        let mut kept = self.explosion.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(own, _)| own != pose);
        let plan = || {
            let most = (MOST_PAIRS / pose.parts.len().pow(2).max(1)).clamp(2, MOST_POSES);
            let mut poses = vec![pose.clone()];
            for state in rehearsal.stops.iter().take(most / 3).chain(rehearsal.some_glances(most - most / 3)) {
                poses.extend(self.figure.pose(state).ok().filter(|found| !poses.contains(found)));
            }
            (pose.clone(), Arc::new(Planner::new(self, poses).plan()))
        };
        kept.get_or_insert_with(plan).1.clone()
    }
}

/// `forms` has the box round each form.
fn box_of(scene: &Scene, forms: &[Bounds], posed: &Posed) -> Bounds {
    match &scene.figure.parts[posed.key.part as usize].geometry {
        Geometry::Rigid { form, frame } => {
            forms[*form as usize].transformed(&scene.figure.forms[*form as usize].painted_frame(frame, &posed.frame))
        }
        Geometry::Flexible { link, .. } => {
            link.mesh(&posed.points, Stretch::Whole, Detail::plain(0.5)).bounds().grown(0.5)
        }
    }
}

impl<'a> Planner<'a> {
    fn new(scene: &'a Scene, poses: Vec<Pose>) -> Self {
        let (figure, mut bodies) = (&scene.figure, scene.bodies.clone());
        let forms = Vec::from_iter(scene.solids.iter().map(|solid| solid.bounds()));
        let stream = |stream: &cutaway_model::Stream| Body {
            part: Some(stream.part),
            group: None,
            host: None,
            departure: Departure::Along(DVec3::Z),
            is_screw: true,
        };
        bodies.extend(figure.program.streams.iter().map(stream));

        // An item may be anywhere on its way, whatever the rest does.
        let mut on_the_way = vec![Vec::<Bounds>::new(); figure.parts.len()];
        let glances = scene.rehearsal().some_glances(400).filter(|_| !figure.program.streams.is_empty());
        for pose in poses.iter().cloned().chain(glances.filter_map(|state| figure.pose(state).ok())) {
            for posed in pose.parts.iter().filter(|posed| figure.parts[posed.key.part as usize].stream.is_some()) {
                let (own, known) = (box_of(scene, &forms, posed), &mut on_the_way[posed.key.part as usize]);
                let is_full = known.len() >= MOST_ITEM_BOXES;
                let is_near = |other: &&mut Bounds| other.union(own).size().cmple(own.size() * 1.6).all() || is_full;
                match known.iter_mut().find(is_near) {
                    Some(other) => *other = other.union(own),
                    None => known.push(own),
                }
            }
        }
        let boxes_in = |pose: &Pose| {
            let of_part = |part: u32| match figure.parts[part as usize].stream {
                Some(_) => on_the_way[part as usize].clone(),
                None => vec![box_of(scene, &forms, &pose.parts[part as usize])],
            };
            Vec::from_iter(bodies.iter().map(|body| body.part.map_or(Vec::new(), of_part)))
        };
        let boxes = Vec::from_iter(poses.iter().map(boxes_in));

        let mut contents = vec![Vec::new(); bodies.len()];
        for body in 0..bodies.len() {
            std::iter::successors(Some(body), |own| bodies[*own].group).for_each(|outer| contents[outer].push(body));
        }
        let size = boxes[0].iter().flatten().fold(Bounds::EMPTY, |all, own| all.union(*own)).size().length();
        let shifts = vec![vec![DVec3::ZERO; bodies.len()]; poses.len()];
        let way = Way { parent: None, by: DVec3::ZERO, joint: None, trace: None, is_late: false };
        Self { scene, ways: vec![way; bodies.len()], bodies, contents, poses, boxes, shifts, size }
    }

    fn plan(mut self) -> Explosion {
        self.spread(None, 0);
        // Each way after its parent.
        let (mut ways, mut places) = (Vec::new(), vec![None; self.bodies.len()]);
        for body in 0..self.bodies.len() {
            let lineage = std::iter::successors(Some(body), |own| self.ways[*own].parent.map(|parent| parent as usize));
            for own in Vec::from_iter(lineage.take_while(|own| places[*own].is_none())).into_iter().rev() {
                places[own] = Some(ways.len() as u32);
                let parent = self.ways[own].parent.and_then(|parent| places[parent as usize]);
                ways.push(Way { parent, ..self.ways[own].clone() });
            }
        }
        let (figure, pose) = (&self.scene.figure, &self.poses[0]);
        let way_at = |point: DVec3, joint: Option<u32>| self.body_at(point, joint).and_then(|body| places[body]);
        let mut of_parts = Vec::from_iter(figure.parts.iter().zip(0..).map(|(part, index): (_, usize)| {
            let posed = pose.parts.get(index).filter(|_| part.effect.is_some())?;
            way_at(posed.points.first().copied().unwrap_or(posed.frame.translation), part.joint)
        }));
        for (body, place) in self.bodies.iter().zip(&places) {
            body.part.iter().for_each(|part| of_parts[*part as usize] = *place);
        }
        let ends = |ends: [Point; 2]| ends.map(|end| way_at(end.posed(&pose.frames), end.joint).unwrap_or(0));
        let of_lines = figure.lines.iter().map(|line| ends(line.ends)).collect();
        Explosion { ways, of_parts: of_parts.into_iter().map(Option::unwrap_or_default).collect(), of_lines }
    }

    /// The part that an effect or the end of a line goes with: the smallest that is there, of those that move as it does.
    fn body_at(&self, point: DVec3, joint: Option<u32>) -> Option<usize> {
        let figure = &self.scene.figure;
        let remoteness = |body: usize| {
            let (part, own) = (&figure.parts[self.bodies[body].part? as usize], self.boxes[0][body].first()?);
            let is_foreign = part.joint.is_some_and(|own| figure.rig.chain(joint).all(|other| other != own));
            let distance = point.distance(point.max(own.min).min(own.max));
            part.stream.is_none().then(|| (is_foreign, (distance + 0.5) as u64, own.size().length() as u64, body))
        };
        (0..self.bodies.len()).filter_map(remoteness).min().map(|(.., body)| body)
    }

    fn boxes_of(&self, body: usize, pose: usize) -> impl Iterator<Item = Bounds> {
        self.contents[body].iter().flat_map(move |own| {
            let shift = self.shifts[pose][*own];
            self.boxes[pose][*own].iter().map(move |own| Bounds { min: own.min + shift, max: own.max + shift })
        })
    }

    fn shift(&mut self, body: usize, pose: usize, by: DVec3) {
        self.contents[body].iter().for_each(|own| self.shifts[pose][*own] += by);
    }

    /// The members of a group: the lowest first and screws last, but each after its host.
    fn in_order(&self, group: Option<usize>) -> Vec<usize> {
        let all = group.map_or_else(|| Vec::from_iter(0..self.bodies.len()), |group| self.contents[group].clone());
        let mut members = Vec::from_iter(all.into_iter().filter(|body| self.bodies[*body].group == group));
        members.sort_by_cached_key(|body| {
            let own = self.boxes_of(*body, 0).fold(Bounds::EMPTY, Bounds::union);
            (self.bodies[*body].is_screw, (own.min.z * 8.0).round() as i64, -(own.size().length() * 8.0) as i64)
        });
        let (mut order, mut is_listed) = (Vec::new(), std::collections::BTreeSet::new());
        for member in members {
            let hosts = std::iter::successors(Some(member), |own| self.member_round(self.bodies[*own].host?, group));
            order.extend(Vec::from_iter(hosts.take_while(|own| is_listed.insert(*own))).into_iter().rev());
        }
        order
    }

    /// The member of `group` that `body` is, or is within.
    fn member_round(&self, body: usize, group: Option<usize>) -> Option<usize> {
        std::iter::successors(Some(body), |own| self.bodies[*own].group).find(|own| self.bodies[*own].group == group)
    }

    fn spread(&mut self, group: Option<usize>, depth: usize) {
        let (members, gap) = (self.in_order(group), self.size * GAPS[depth.min(GAPS.len() - 1)]);
        let (mut placed, mut is_placed) =
            (vec![Vec::<Bounds>::new(); self.poses.len()], std::collections::BTreeSet::new());
        for member in members {
            if self.bodies[member].part.is_none() {
                self.spread(Some(member), depth + 1);
            }
            let Body { host, departure, .. } = self.bodies[member];
            let host = host.filter(|host| self.member_round(*host, group).is_some_and(|own| is_placed.contains(&own)));
            for (pose, host) in (0..self.poses.len()).filter_map(|pose| Some((pose, host?))) {
                self.shift(member, pose, self.shifts[pose][host]);
            }
            let joint = self.carrier(member, host.or(group));
            let least = if host.is_some() { gap } else { 0.0 };
            let travel = |way: DVec3| way * self.least_travel(member, (way, joint), &placed, [least, gap]);
            let by = match departure {
                Departure::By(by) => by,
                Departure::Along(way) => travel(way),
                Departure::Free(axis) => {
                    let upwards = axis.map(|axis| axis * axis.dot(DVec3::new(0.3, -0.4, 1.0)).signum());
                    // Nothing leaves downwards unless it was put there.
                    let own = upwards.into_iter().flat_map(|axis| [(axis, 0.6), (-axis, 0.7)]);
                    let options = own.filter(|(way, _)| way.z > -0.5).chain(FREE_WAYS);
                    let rated = options.map(|(way, dearness)| (travel(way), dearness));
                    rated.min_by(|a, b| (a.0.length() * a.1).total_cmp(&(b.0.length() * b.1))).unwrap_or_default().0
                }
            };
            for (pose, placed) in placed.iter_mut().enumerate() {
                self.shift(member, pose, Way::turned(by, joint, &self.poses[pose]));
                placed.extend(self.boxes_of(member, pose));
            }
            let (parent, trace) = (host.or(group).map(|parent| parent as u32), self.trace_start(member));
            self.ways[member] = Way { parent, by, joint, trace, is_late: depth > 0 };
            is_placed.insert(member);
        }
    }

    fn first_part(&self, body: usize) -> Option<&cutaway_model::Part> {
        self.contents[body].iter().find_map(|own| Some(&self.scene.figure.parts[self.bodies[*own].part? as usize]))
    }

    /// The innermost joint that moves both a body and what it leaves.
    fn carrier(&self, body: usize, host: Option<usize>) -> Option<u32> {
        let rig = &self.scene.figure.rig;
        let [own, other] = [body, host?].map(|body| self.first_part(body).and_then(|part| part.joint));
        // A group's first member may have a joint of its own, which must not turn its way out.
        let is_own = |joint: u32| self.first_part(body).is_some_and(|part| rig.joints[joint as usize].owner == part.id);
        rig.chain(own).find(|joint| !is_own(*joint) && rig.chain(other).any(|other| other == *joint))
    }

    /// The middle of its first part. Links and items have no one place to have come from.
    fn trace_start(&self, body: usize) -> Option<Point> {
        let index = self.contents[body].iter().find_map(|own| self.bodies[*own].part)? as usize;
        let part = Some(&self.scene.figure.parts[index]).filter(|part| part.stream.is_none())?;
        let Geometry::Rigid { form, frame } = &part.geometry else { return None };
        let at = DAffine3::transform_point3(frame, self.scene.solids[*form as usize].bounds().center());
        self.scene.parts[index].link.is_none().then_some(Point { joint: part.joint, at })
    }

    /// How far, from `least` on, a body must go along a way to be `gap` before or beyond all that is `placed`.
    fn least_travel(
        &self,
        body: usize,
        (way, joint): (DVec3, Option<u32>),
        placed: &[Vec<Bounds>],
        [least, gap]: [f64; 2],
    ) -> f64 {
        let mut barred = Vec::new();
        for (pose, placed) in placed.iter().enumerate() {
            let way = Way::turned(way, joint, &self.poses[pose]);
            for own in self.boxes_of(body, pose) {
                let crossings = placed.iter().filter_map(|other| crossing(own, way, *other));
                barred
                    .extend(crossings.map(|[enter, leave]| [enter - gap, leave + gap]).filter(|span| span[1] > least));
            }
        }
        barred.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        barred.iter().fold(least, |travel, [from, to]| if *from < travel { travel.max(*to) } else { travel })
    }
}

/// Between which distances along `way` one box overlaps another.
fn crossing(own: Bounds, way: DVec3, other: Bounds) -> Option<[f64; 2]> {
    let (mut enter, mut leave) = (f64::MIN, f64::MAX);
    for axis in 0..3 {
        let (low, high) = (other.min[axis] - own.max[axis] + TOUCH, other.max[axis] - own.min[axis] - TOUCH);
        if way[axis].abs() > 1e-9 {
            let ends = [low / way[axis], high / way[axis]];
            (enter, leave) = (enter.max(ends[0].min(ends[1])), leave.min(ends[0].max(ends[1])));
        } else if low >= 0.0 || high <= 0.0 {
            return None;
        }
    }
    (enter < leave).then_some([enter, leave])
}
