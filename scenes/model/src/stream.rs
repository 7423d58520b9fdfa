//! Items that travel along a path and wait for each other.

use crate::crowd::{Crowd, Slot};
use crate::state::Flow;
use crate::{
    Evaluator, Fault, FaultKind, ITEM_LIMIT, Item, Joint, Program, STEPS_PER_SECOND, State, Stream, Value, contact,
    item,
};
use glam::{DAffine3, DVec3};

/// Items that have entered at time 0 get this many steps to come to rest.
const SETTLING_STEPS: usize = 36_000;
/// Between two steps, items that overlap by no more than this are only touching.
const GRAZE: f64 = 1e-3;
/// An item that runs into another stops about this far from it.
const HAIR: f64 = 1e-11;
/// In units a second, each second. A drop of half a figure's width takes about half a second.
const GRAVITY: f64 = 980.0;

/// Moves only the streams, until they stop.
pub(crate) fn settle(program: &Program, mut state: State) -> Result<State, Fault> {
    for _ in 0..if program.streams.is_empty() { 0 } else { SETTLING_STEPS } {
        let mut run = Evaluator::stepping(program, state.clone());
        advance(&mut run)?;
        contact::follow(&mut run, 0.0)?;
        if *run.state == state {
            break;
        }
        state = run.state.into_owned();
    }
    Ok(state)
}

pub(crate) fn advance(run: &mut Evaluator) -> Result<(), Fault> {
    for (which, stream) in run.program.streams.iter().enumerate() {
        if let Some(entered) = run.state.flows[which].cleared_at {
            // The count may be set back after the statement, to start again.
            let admitted = (entered.min(run.number(&stream.entered)?) + 1e-9) as u32;
            run.state.to_mut().flows[which] = Flow { admitted, ..Flow::default() };
        }
        let (mut index, mut crowd) = (0, Crowd::of(run));
        loop {
            if index == run.state.flows[which].items.len() {
                if !admit(run, which)? {
                    break;
                }
                crowd = Crowd::of(run);
            }
            let mut item = run.state.flows[which].items[index].clone();
            let from = item.at;
            stream.load(run, &item);
            if travel(run, (which, index), &mut item, &mut crowd)? {
                crowd.note_move(item.at - from);
                run.state.to_mut().flows[which].items[index] = item;
                index += 1;
            } else {
                run.state.to_mut().flows[which].items.remove(index);
                crowd = Crowd::of(run);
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
        return Err(Fault::new("the streams pass the limit of 500 live items", stream.at));
    }
    let index = run.state.flows[which].items.len();
    run.state.to_mut().flows[which].items.push(Item { number, fields, from: at, at, goal: at, ..Item::default() });
    let has_room = contact::has_room(run, (which, index))?;
    let state = run.state.to_mut();
    if has_room {
        state.flows[which].admitted += 1;
    } else {
        state.flows[which].items.pop();
        state.draws = draws;
    }
    Ok(has_room)
}

/// Takes an item one step on, and says whether it is still on the path. It ends the step at any stop
/// that it reaches, but for the bends of a pipe.
fn travel(run: &mut Evaluator, id @ (which, _): Slot, item: &mut Item, crowd: &mut Crowd) -> Result<bool, Fault> {
    let stream = &run.program.streams[which];
    (item.blocker, item.trail) = (None, Vec::new());
    let mut share_left = 1.0;
    loop {
        if item.arrived {
            if !stream.may_leave(run, item, item.stop)? {
                return Ok(true);
            }
            stream.leave(run, item)?;
            if item.stop + 1 == stream.path.len() {
                return Ok(false);
            }
            item.stop += 1;
            (item.from, item.goal) = (item.at, stream.place(run, item.stop)?);
        }
        let stop = &stream.path[item.stop];
        let speed = match stop.falls {
            true => item.falling + GRAVITY * share_left / STEPS_PER_SECOND / 2.0,
            false => run.number(stop.speed.as_ref().unwrap_or(&stream.speed))?.max(0.0),
        };
        let (left, allowed) = (item.at.distance(item.goal), speed * share_left / STEPS_PER_SECOND);
        let mut stride = behind_others(run, id, item, allowed.min(left), crowd);
        if let Some(along) = stream.course.distance_to(item).filter(|_| stride >= 1e-6) {
            stride = contact::stride_of(run, id, along, stride)?;
            stream.load(run, item);
        }

        let has_arrived = stride >= left - 1e-6;
        let used = if has_arrived && allowed > 0.0 { share_left * left / allowed } else { share_left };
        let falls_on = stop.falls && if has_arrived { stop.is_bend } else { stride >= allowed - 1e-6 };
        item.falling = if falls_on { item.falling + GRAVITY * used / STEPS_PER_SECOND } else { 0.0 };
        if has_arrived || stride >= 1e-6 {
            item.at = if has_arrived { item.goal } else { item.at + (item.goal - item.at).normalize() * stride };
            item.trail.push(item.at);
        }
        if !has_arrived {
            return Ok(true);
        }
        item.blocker = None;
        item.seat = carrier(run, &stop.rides)?.inverse().transform_point3(item.at);
        stream.arrive(run, item)?;
        share_left -= used;
        if !stop.is_bend || share_left <= 0.0 {
            return Ok(true);
        }
    }
}

/// How much of `stride` the other items leave an item, which notes the one that holds it up.
fn behind_others(run: &Evaluator, own @ (which, _): Slot, item: &mut Item, mut stride: f64, crowd: &mut Crowd) -> f64 {
    let (stream, heading) = (&run.program.streams[which], (item.goal - item.at).normalize_or_zero());
    for &(flow, index) in crowd.near(item.at, 4.0 * crowd.largest + stride).iter().filter(|slot| **slot != own) {
        let (other, obstacle) = (&run.program.streams[flow], &run.state.flows[flow].items[index]);
        let id = (flow, obstacle.number);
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
    stride
}

/// Where some joints, outermost first, take what they carry.
fn carrier(run: &mut Evaluator, joints: &[Joint]) -> Result<DAffine3, Fault> {
    joints.iter().try_fold(DAffine3::IDENTITY, |frame, joint| {
        Ok(frame * joint.transform(joint.formula().map_or(Ok(0.0), |by| run.number(by))?))
    })
}

/// Moves each item that waits on a part with that part.
pub(crate) fn carry(run: &mut Evaluator) -> Result<(), Fault> {
    let mut carried = Vec::new();
    for (which, stream) in run.program.streams.iter().enumerate() {
        for index in 0..run.state.flows[which].items.len() {
            let Item { stop, arrived, seat, .. } = run.state.flows[which].items[index];
            if arrived && !stream.path[stop].rides.is_empty() {
                let at = carrier(run, &stream.path[stop].rides)?.transform_point3(seat);
                let item = &mut run.state.to_mut().flows[which].items[index];
                (item.at, item.goal) = (at, at);
                carried.push(((which, index), at));
            }
        }
    }
    if carried.is_empty() {
        return Ok(());
    }
    let mut crowd = Crowd::of(run);
    for (own, at) in carried {
        let stream = &run.program.streams[own.0];
        let gap =
            |&(flow, index): &Slot| stream.gap(&run.program.streams[flow], run.state.flows[flow].items[index].at - at);
        if crowd.near(at, crowd.largest).iter().any(|slot| *slot != own && gap(slot) < -20.0 * GRAZE) {
            let message = ["the stream `", &stream.name, "` jams: an item is carried into another"].concat();
            return Err(Fault { kind: FaultKind::Jam, ..Fault::new(message, stream.at) });
        }
    }
    Ok(())
}

/// Takes each item `fraction` of the way that it goes by itself in the step to `next`. A step has moved
/// them one after another, so an item that would cut across an earlier one, as at a corner, holds back.
pub(crate) fn move_between(run: &mut Evaluator, next: &[Flow], fraction: f64) -> Result<(), Fault> {
    let (streams, mut crowd) = (&run.program.streams, Crowd::of(run));
    let mut placed = vec![Vec::new(); streams.len()];
    for (which, (stream, then)) in streams.iter().zip(next).enumerate() {
        for index in 0..run.state.flows[which].items.len() {
            let item = &run.state.flows[which].items[index];
            let (from, trail) = (item.at, then.item(item.number).map_or(&[][..], |then| &then.trail));
            let length = trail.iter().fold((from, 0.0), |(from, length), to| (*to, length + from.distance(*to))).1;
            let near = crowd.near(from, 2.0 * crowd.largest + length).iter();
            let earlier = near.filter_map(|&(flow, index)| Some((&streams[flow], *placed[flow].get(index)?)));
            let (mut at, gone) = along_trail(stream, from, trail, length * fraction, earlier);
            match stream.course.distance_to(item).filter(|along| along + gone <= stream.course.length()) {
                _ if gone == 0.0 => {}
                Some(along) => {
                    let gone = contact::stride_of(run, (which, index), along, gone)?;
                    item::put(run, (which, index), along + gone)?;
                    at = stream.course.at(along + gone).1;
                }
                None => {
                    let item = &mut run.state.to_mut().flows[which].items[index];
                    (item.at, item.arrived) = (at, false);
                    // It is past the end of the course, if it was on that.
                    item.stop = item.stop.max(stream.course.points.len());
                }
            }
            crowd.note_move(at - from);
            placed[which].push(at);
        }
    }
    Ok(())
}

/// The place `wanted` along a trail from `at`, or where `placed` items block it; and how far that is.
fn along_trail<'a>(
    stream: &Stream,
    mut at: DVec3,
    trail: &[DVec3],
    wanted: f64,
    placed: impl Iterator<Item = (&'a Stream, DVec3)> + Clone,
) -> (DVec3, f64) {
    let mut gone = 0.0;
    for to in trail {
        let (whole, heading) = (at.distance(*to), (*to - at).normalize_or_zero());
        let mut stride = whole.min(wanted - gone).max(0.0);
        for (other, center) in placed.clone() {
            if stride > 0.0 && center.distance(at) < stream.size() + other.size() + stride {
                stride = free_run(stride, |along| stream.gap(other, center - at - heading * along) + GRAZE);
            }
        }
        (at, gone) = (at + heading * stride, gone + stride);
        if stride < whole {
            break;
        }
    }
    (at, gone)
}

/// How far, up to `most`, one can go before a `gap` that is convex along the way closes.
fn free_run(most: f64, gap: impl Fn(f64) -> f64) -> f64 {
    let start = gap(0.0);
    if start >= most {
        return most;
    }
    // In a queue, most items touch the one ahead already.
    if start < 1e-7 && gap(1e-7) < 0.0 && gap(most.min(0.01)) < start.min(0.0) - 1e-4 {
        return 0.0;
    }
    // Many draw apart, or cannot close their gap and open it again within the stride.
    let (end, closed) = (gap(most), start.min(0.0) - 1e-6);
    if gap(1e-7) > start + 1e-12 || start + end > most {
        return most;
    }
    // Unless it is still closing at the end, it is narrowest on the way.
    let (mut low, mut high) = (0.0, most);
    for _ in 0..if gap(most - 1e-7) > end + 1e-12 { 0 } else { 24 } {
        let third = (high - low) / 3.0;
        let (first, second) = (gap(low + third), gap(high - third));
        if first.min(second) > third {
            return most;
        }
        if first < second { high -= third } else { low += third }
    }
    if gap(high) > closed {
        return most;
    }
    // The line through two points that are clear comes down short of the touch, but for rounding.
    let (mut before, mut clear) = ((-1e-4, gap(-1e-4)), (0.0, start));
    for _ in 0..32 {
        if clear.1 < 2.0 * HAIR {
            break;
        }
        let guess = clear.0 + (clear.1 - HAIR) * (clear.0 - before.0) / (before.1 - clear.1);
        let along = if guess > clear.0 && guess < high { guess } else { (clear.0 + high) / 2.0 };
        match gap(along) {
            left if left >= 0.0 => (before, clear) = (clear, (along, left)),
            _ => high = along,
        }
    }
    clear.0
}

/// A jam is a circle of items, each of which waits for the next.
fn find_jam(run: &Evaluator) -> Result<(), Fault> {
    let blocker = |(which, number): (usize, u32)| run.state.flows[which].item(number)?.blocker;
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
            return Err(Fault::new(message, stream.at));
        }
    }
    Ok(())
}
