//! Items that travel along a path and wait for each other.

use crate::state::Flow;
use crate::{Evaluator, Fault, ITEM_LIMIT, Item, Program, STEPS_PER_SECOND, State, Statement, Stream, Value};
use glam::DVec3;

/// Items that have entered at time 0 get this many steps to come to rest.
const SETTLING_STEPS: usize = 36_000;
/// Between two steps, items that overlap by no more than this are only touching.
const GRAZE: f64 = 1e-3;

impl Stream {
    /// Makes `item` the one whose number and fields the evaluator sees.
    pub(crate) fn load(&self, run: &mut Evaluator, item: &Item) {
        run.set_local(self.first_local, Value::Number(item.number.into()));
        for (slot, field) in (self.first_local + 1..).zip(&item.fields) {
            run.set_local(slot, field.clone());
        }
    }

    fn perform(&self, run: &mut Evaluator, item: &mut Item, statements: &[Statement]) -> Result<(), Fault> {
        run.run(statements)?;
        let first = self.first_local as usize + 1;
        item.fields.clone_from_slice(&run.locals[first..first + self.fields.len()]);
        Ok(())
    }

    fn place(&self, run: &mut Evaluator, stop: usize) -> Result<DVec3, Fault> {
        let [x, y, z] = &self.path[stop].at;
        Ok(DVec3::new(run.number(x)?, run.number(y)?, run.number(z)?))
    }

    /// The gap between an item of this stream and one of `other` that is `offset` from it.
    fn gap(&self, other: &Self, offset: DVec3) -> f64 {
        let outside = offset.abs() - self.half - other.half;
        outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0) - self.radius - other.radius
    }

    fn size(&self) -> f64 {
        2.0 * (self.half.length() + self.radius)
    }
}

/// Moves only the streams, until they stop.
pub(crate) fn settle(program: &Program, mut state: State) -> Result<State, Fault> {
    for _ in 0..if program.streams.is_empty() { 0 } else { SETTLING_STEPS } {
        let mut run = Evaluator::stepping(program, state.clone());
        advance(&mut run)?;
        if *run.state == state {
            break;
        }
        state = run.state.into_owned();
    }
    Ok(state)
}

pub(crate) fn advance(run: &mut Evaluator) -> Result<(), Fault> {
    for (which, stream) in run.program.streams.iter().enumerate() {
        let mut index = 0;
        while index < run.state.flows[which].items.len() || admit(run, which)? {
            let mut item = run.state.flows[which].items[index].clone();
            stream.load(run, &item);
            if travel(run, which, &mut item)? {
                run.state.to_mut().flows[which].items[index] = item;
                index += 1;
            } else {
                run.state.to_mut().flows[which].items.remove(index);
            }
        }
    }
    find_jam(run)
}

fn others<'a>(run: &'a Evaluator, own: (usize, u32)) -> impl Iterator<Item = ((usize, u32), &'a Stream, &'a Item)> {
    let flows = run.state.flows.iter().zip(&run.program.streams).enumerate();
    let all = flows
        .flat_map(|(which, (flow, stream))| flow.items.iter().map(move |item| ((which, item.number), stream, item)));
    all.filter(move |(id, ..)| *id != own)
}

/// Brings the next item onto the path, if one is due and the entry is clear.
fn admit(run: &mut Evaluator, which: usize) -> Result<bool, Fault> {
    let (stream, number) = (&run.program.streams[which], run.state.flows[which].admitted);
    if f64::from(number) + 1.0 > run.number(&stream.entered)? + 1e-9 {
        return Ok(false);
    }
    let draws = run.state.draws;
    run.set_local(stream.first_local, Value::Number(number.into()));
    let mut fields = Vec::new();
    for (slot, field) in (stream.first_local + 1..).zip(&stream.fields) {
        let value = run.value(field)?;
        run.set_local(slot, value.clone());
        fields.push(value);
    }
    let at = stream.place(run, 0)?;
    if others(run, (which, number)).any(|(_, other, item)| stream.gap(other, item.at - at) < -1e-6) {
        run.state.to_mut().draws = draws;
        return Ok(false);
    }
    if others(run, (which, number)).count() >= ITEM_LIMIT {
        return Err(Fault { message: "the streams pass the limit of 500 live items".into(), at: stream.at });
    }
    let flow = &mut run.state.to_mut().flows[which];
    flow.admitted += 1;
    flow.items.push(Item { number, fields, at, stop: 0, goal: at, arrived: false, blocker: None });
    Ok(true)
}

/// Takes an item one step on, and says whether it is still on the path. It ends the step at any
/// stop that it reaches, so that it moves in a straight line between steps.
fn travel(run: &mut Evaluator, which: usize, item: &mut Item) -> Result<bool, Fault> {
    let stream = &run.program.streams[which];
    item.blocker = None;
    if item.arrived {
        let stop = &stream.path[item.stop];
        if !run.holds(stop.until.as_ref())? {
            return Ok(true);
        }
        stream.perform(run, item, &stop.leave)?;
        if item.stop + 1 == stream.path.len() {
            return Ok(false);
        }
        item.stop += 1;
        item.goal = stream.place(run, item.stop)?;
        item.arrived = false;
    }
    let stop = &stream.path[item.stop];
    let (left, heading) = (item.at.distance(item.goal), (item.goal - item.at).normalize_or_zero());
    let mut stride = (run.number(stop.speed.as_ref().unwrap_or(&stream.speed))?.max(0.0) / STEPS_PER_SECOND).min(left);
    for (id, other, obstacle) in others(run, (which, item.number)) {
        let room = stream.size() + other.size();
        if obstacle.at.distance(item.at) > 2.0 * room + stride {
            continue;
        }
        let mut free = free_run(stride, |along| stream.gap(other, obstacle.at - item.at - heading * along));
        // An older item has right of way over the stretch ahead of it, unless this one is in it already.
        let ahead = (obstacle.goal - obstacle.at).clamp_length_max(1.5 * room);
        if id < (which, item.number) && ahead != DVec3::ZERO {
            let lane = |along: f64| {
                let offset = item.at + heading * along - obstacle.at;
                stream.gap(other, offset - ahead * (offset.dot(ahead) / ahead.length_squared()).clamp(0.0, 1.0))
            };
            if lane(0.0) > -1e-4 {
                free = free.min(free_run(stride, lane));
            }
        }
        if free < stride {
            (stride, item.blocker) = (free, Some(id).filter(|_| free < 1e-6));
        }
    }
    if stride >= left - 1e-6 {
        (item.at, item.arrived, item.blocker) = (item.goal, true, None);
        stream.perform(run, item, &stop.arrive)?;
    } else if stride >= 1e-6 {
        item.at += heading * stride;
    }
    Ok(true)
}

/// Takes each item `fraction` of the way to where it is in `next`. A step has moved them one after
/// another, so an item that would cut across an earlier one, as at a corner, holds back.
pub(crate) fn move_between(streams: &[Stream], flows: &mut [Flow], next: &[Flow], fraction: f64) {
    let mut placed: Vec<(&Stream, DVec3)> = Vec::new();
    for ((stream, flow), then) in streams.iter().zip(flows).zip(next) {
        for item in &mut flow.items {
            let to = then.items.iter().find(|other| other.number == item.number).map_or(item.at, |then| then.at);
            let (wanted, heading) = (item.at.distance(to) * fraction, (to - item.at).normalize_or_zero());
            let mut stride = wanted;
            for (other, at) in &placed {
                if stride > 0.0 && at.distance(item.at) < stream.size() + other.size() + stride {
                    stride = free_run(stride, |along| stream.gap(other, *at - item.at - heading * along) + GRAZE);
                }
            }
            item.at = if stride < wanted { item.at + heading * stride } else { item.at.lerp(to, fraction) };
            placed.push((stream, item.at));
        }
    }
}

/// How far, up to `most`, one can go before a `gap` that is convex along the way closes.
fn free_run(most: f64, gap: impl Fn(f64) -> f64) -> f64 {
    if gap(0.0) >= most {
        return most;
    }
    let (mut low, mut high) = (0.0, most);
    for _ in 0..24 {
        let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        if gap(a) < gap(b) { high = b } else { low = a }
    }
    if gap(high) > gap(0.0).min(0.0) - 1e-6 {
        return most;
    }
    low = 0.0;
    for _ in 0..32 {
        let middle = (low + high) / 2.0;
        *if gap(middle) >= 0.0 { &mut low } else { &mut high } = middle;
    }
    low
}

/// A jam is a circle of items, each of which waits for the next.
fn find_jam(run: &Evaluator) -> Result<(), Fault> {
    let blocker =
        |(which, number): (usize, u32)| run.state.flows[which].items.iter().find(|item| item.number == number)?.blocker;
    for (id, stream, item) in others(run, (usize::MAX, 0)) {
        // Every circle has an item that waits for a younger one, so only those need following.
        if item.blocker.is_some_and(|other| other > id)
            && std::iter::successors(item.blocker, |id| blocker(*id)).take(ITEM_LIMIT).any(|other| other == id)
        {
            let message = [
                "the stream `",
                &stream.name,
                "` jams: item ",
                &item.number.to_string(),
                " waits for one that waits for it",
            ]
            .concat();
            return Err(Fault { message, at: stream.at });
        }
    }
    Ok(())
}
