//! Solves a program's mechanisms: at time 0, through a step, and for one item's stride.

use super::bodies::{Bodies, ItemBody, Leeway};
use super::mechanism::{MoverDrive, Strength};
use super::push::{Blockage, Pusher, STRIDE};
use crate::{Evaluator, Fault, Program, State, Value, item};

const JAMS: &str = "jam: one is pushed, and cannot give way";
const OVERLAP: &str = "overlap, and no joint can move to clear them";

/// Puts each joint as it is written, pushes it clear, and lets those that are sprung come to rest.
pub(crate) fn start(run: &mut Evaluator) -> Result<(), Fault> {
    for (which, mechanism) in run.program.mechanisms.iter().enumerate() {
        let position = |mover: &crate::Mover| match &mover.drive {
            MoverDrive::Formula { by, .. } => run.number(by),
            MoverDrive::Contact(joint) => Ok(joint.limits[0].max(0.0).min(joint.limits[1])),
        };
        let positions = mechanism.movers.iter().map(position).collect::<Result<_, _>>()?;
        run.change().positions.push(positions);
        Solving::new(run, which)?.untangled()?.follow(0.0)?;
    }
    Ok(())
}

/// Puts the joints as they are in another state, and goes on from there to this one's drivers.
pub(crate) fn take_positions(run: &mut Evaluator, other: &State) -> Result<(), Fault> {
    for joint in run.program.mechanisms.iter().flat_map(|mechanism| mechanism.contact_joints()) {
        run.change().variables[joint.variable as usize] = other.variables[joint.variable as usize].clone();
    }
    run.change().positions.clone_from(&other.positions);
    follow(run, 0.0)
}

/// Takes the driven joints to where their formulas now put them, while `seconds` pass for the motors.
pub(crate) fn follow(run: &mut Evaluator, seconds: f64) -> Result<(), Fault> {
    for (which, mechanism) in run.program.mechanisms.iter().enumerate() {
        let solving = Solving::new(run, which)?;
        let can_appear = mechanism.pairs.iter().any(|pair| !pair.show.is_empty());
        if can_appear { solving.untangled()? } else { solving }.follow(seconds)?;
    }
    Ok(())
}

/// How much of `stride` an item can go along its course, pushing what is loose or sprung.
pub(crate) fn stride_of(run: &mut Evaluator, id: (usize, usize), from: f64, stride: f64) -> Result<f64, Fault> {
    let Some((mut solving, body)) = Solving::with_item(run, id)? else { return Ok(stride) };
    let stops = &solving.pusher.bodies.item(body).stream.course.points;
    let goal =
        stops.iter().map(|(_, far)| *far).find(|far| *far >= from + stride - 1e-6).unwrap_or(0.0).max(from + stride);
    (solving.pusher.positions[body], solving.pusher.bodies.freedoms[body].limits) = (from, [from, goal]);
    solving.pusher.drive(body, from + stride, goal);
    let gone = solving.pusher.positions[body] - from;
    solving.keep_joints();
    Ok(gone)
}

/// Whether an item that has just been put on its course is clear of every part.
pub(crate) fn has_room(run: &mut Evaluator, id: (usize, usize)) -> Result<bool, Fault> {
    Ok(Solving::with_item(run, id)?.is_none_or(|(mut solving, body)| solving.pusher.closed(body).is_empty()))
}

/// For each mechanism, whether the bodies of each of its pairs touch.
pub fn touching(program: &Program, state: &State) -> Result<Vec<Vec<bool>>, Fault> {
    let mut run = Evaluator::new(program, state);
    (0..program.mechanisms.len()).map(|which| Ok(Solving::new(&mut run, which)?.pusher.touching())).collect()
}

/// One mechanism, taken out of a state to be solved.
struct Solving<'r, 'a> {
    run: &'r mut Evaluator<'a>,
    which: usize,
    pusher: Pusher<'a>,
}

impl<'r, 'a> Solving<'r, 'a> {
    fn new(run: &'r mut Evaluator<'a>, which: usize) -> Result<Self, Fault> {
        let (program, mut positions) = (run.program, run.state.positions[which].clone());
        let mechanism = &program.mechanisms[which];
        let leaves = vec![Default::default(); mechanism.pairs.len()];
        let mut bodies = Bodies { mechanism, leaves, freedoms: Vec::new(), items: Vec::new(), shown: Vec::new() };
        for mover in &mechanism.movers {
            let limits = mover.contact_joint().map_or([0.0; 2], |joint| joint.limits);
            bodies.freedoms.push(Leeway { strength: mover.strength(), scale: mover.scale, limits });
        }
        for pair in &mechanism.pairs {
            let shown = pair.show.iter().try_fold(true, |shown, condition| Ok(shown && run.holds(Some(condition))?));
            bodies.shown.push(shown?);
        }

        let has_items = mechanism.pairs.iter().any(|pair| pair.stream.is_some());
        for (flow, stream) in program.streams.iter().enumerate().filter(|_| has_items) {
            for index in 0..run.state.flows[flow].items.len() {
                let own = run.state.flows[flow].items[index].clone();
                let along = stream.course.distance_to(&own).filter(|_| mechanism.stops(flow));
                bodies.freedoms.push(match along {
                    Some(_) => Leeway { strength: Strength::Motor, scale: 1.0, limits: item::leeway(run, flow, &own)? },
                    None => Leeway { strength: Strength::Driven, scale: 1.0, limits: [0.0; 2] },
                });
                let last = (along.unwrap_or(0.0), own.at).into();
                bodies.items.push(ItemBody { stream, id: (flow, index), is_fixed: along.is_none(), last });
                positions.push(along.unwrap_or(0.0));
            }
        }
        Ok(Self { run, which, pusher: Pusher::new(bodies, positions) })
    }

    /// The mechanism that stops an item, and the item's body in it.
    fn with_item(run: &'r mut Evaluator<'a>, id: (usize, usize)) -> Result<Option<(Self, usize)>, Fault> {
        let Some(which) = run.program.mechanisms.iter().position(|mechanism| mechanism.stops(id.0)) else {
            return Ok(None);
        };
        let solving = Self::new(run, which)?;
        let bodies = &solving.pusher.bodies;
        let body = bodies.items.iter().position(|item| item.id == id).map(|item| bodies.first_item() + item);
        Ok(body.map(|body| (solving, body)))
    }

    fn untangled(mut self) -> Result<Self, Fault> {
        self.pusher.untangle().map_err(|blockage| self.fault(&blockage, OVERLAP))?;
        Ok(self)
    }

    fn fault(&self, blockage: &Blockage, verb: &str) -> Fault {
        if self.pusher.is_spent() { self.too_far() } else { self.pusher.bodies.jam(blockage, verb) }
    }

    fn too_far(&self) -> Fault {
        let at = self.pusher.bodies.mechanism.pairs.first().map(|pair| pair.at).unwrap_or_default();
        Fault::new("this mechanism moves too far in one step: it passes the limit of 20 million tests", at)
    }

    fn follow(mut self, seconds: f64) -> Result<(), Fault> {
        let movers = &self.pusher.bodies.mechanism.movers;
        let (mut driven, mut motors, mut sprung, mut farthest) = (Vec::new(), Vec::new(), Vec::new(), 0.0_f64);
        for (body, mover) in movers.iter().enumerate() {
            let from = self.pusher.positions[body];
            match &mover.drive {
                MoverDrive::Formula { by, wraps } => {
                    let to = self.run.number(by)?;
                    let from = if *wraps { from + 360.0 * libm::round((to - from) / 360.0) } else { from };
                    self.pusher.positions[body] = from;
                    farthest = farthest.max((to - from).abs() * mover.scale);
                    driven.extend((to != from).then_some((body, from, to)));
                }
                MoverDrive::Contact(joint) => {
                    let Some(toward) = &joint.toward else { continue };
                    let target = self.run.number(toward)?.max(joint.limits[0]).min(joint.limits[1]);
                    let Some(speed) = &joint.speed else {
                        sprung.push((body, target));
                        continue;
                    };
                    let most = self.run.number(speed)?.max(0.0) * seconds;
                    farthest = farthest.max(most.min((target - from).abs()) * mover.scale);
                    motors.push((body, target, most));
                }
            }
        }

        let (strides, moved) = (libm::ceil(farthest / STRIDE).max(1.0), Vec::from_iter(driven.iter().map(|own| own.0)));
        for left in (0..strides as u64).rev() {
            let before = self.pusher.positions.clone();
            for (body, from, to) in &driven {
                self.pusher.positions[*body] = to - (to - from) * left as f64 / strides;
            }
            let made = self.pusher.make_way(&moved, &before, Strength::Driven, &[]);
            made.map_err(|blockage| self.fault(&blockage, JAMS))?;
            for (body, target, most) in &motors {
                let (from, most) = (self.pusher.positions[*body], most / strides);
                // The sum of its steps must not fall short of the target by their rounding.
                let is_within = (target - from).abs() <= most * (1.0 + 1e-9);
                self.pusher.drive(
                    *body,
                    if is_within { *target } else { from + most.copysign(target - from) },
                    *target,
                );
            }
            // One may rest on another, which must fall first.
            for _ in 0..sprung.len() {
                if sprung.iter().filter(|(body, target)| self.pusher.approach(*body, *target)).count() == 0 {
                    break;
                }
            }
            self.pusher.work += movers.len();
            if self.pusher.is_spent() {
                return Err(self.too_far());
            }
            if self.pusher.positions == before && driven.is_empty() {
                break;
            }
        }
        self.keep_joints();
        self.keep_items()
    }

    fn keep_joints(&mut self) {
        let (bodies, state) = (&self.pusher.bodies, self.run.change());
        let positions = &self.pusher.positions[..bodies.first_item()];
        for (mover, position) in bodies.mechanism.movers.iter().zip(positions) {
            if let Some(joint) = mover.contact_joint() {
                state.variables[joint.variable as usize] = Value::Number(*position);
            }
        }
        state.positions[self.which].copy_from_slice(positions);
        self.run.count_contact_work(self.pusher.work);
    }

    /// The youngest first, since one that is pushed back off its path is taken away.
    fn keep_items(self) -> Result<(), Fault> {
        let bodies = &self.pusher.bodies;
        let pushed = bodies.items.iter().zip(&self.pusher.positions[bodies.first_item()..]).rev();
        pushed.filter(|(own, _)| !own.is_fixed).try_for_each(|(own, along)| item::put(self.run, own.id, *along))
    }
}
