//! What one item of a stream does at its stops, and what becomes of it when a part pushes it.

use crate::{Evaluator, Fault, Item, Statement, Stream, Value};
use glam::DVec3;

/// Off either end of a path.
const FAR: f64 = 1e6;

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

    /// Runs the `arrive` of the item's stop, unless it has been there before.
    pub(crate) fn arrive(&self, run: &mut Evaluator, item: &mut Item) -> Result<(), Fault> {
        let is_first = item.stops_reached <= item.stop;
        (item.arrived, item.stops_reached) = (true, item.stops_reached.max(item.stop + 1));
        if is_first { self.perform(run, item, &self.path[item.stop].arrive) } else { Ok(()) }
    }

    /// Whether the item need not wait at a stop. One that has been pushed back does not wait again.
    pub(crate) fn may_leave(&self, run: &mut Evaluator, item: &Item, stop: usize) -> Result<bool, Fault> {
        Ok(item.stops_left > stop || run.holds(self.path[stop].until.as_ref())?)
    }

    /// Runs the `leave` of the item's stop, unless it has left there before.
    pub(crate) fn leave(&self, run: &mut Evaluator, item: &mut Item) -> Result<(), Fault> {
        let is_first = item.stops_left <= item.stop;
        (item.arrived, item.stops_left) = (false, item.stops_left.max(item.stop + 1));
        if is_first { self.perform(run, item, &self.path[item.stop].leave) } else { Ok(()) }
    }

    pub(crate) fn place(&self, run: &mut Evaluator, stop: usize) -> Result<DVec3, Fault> {
        let [x, y, z] = &self.path[stop].at;
        Ok(DVec3::new(run.number(x)?, run.number(y)?, run.number(z)?))
    }

    /// The gap between an item of this stream and one of `other` that is `offset` from it.
    pub(crate) fn gap(&self, other: &Self, offset: DVec3) -> f64 {
        let outside = offset.abs() - self.half - other.half;
        outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0) - self.radius - other.radius
    }

    pub(crate) fn size(&self) -> f64 {
        2.0 * (self.half.length() + self.radius)
    }
}

/// How far back and how far on along its course an item can be pushed.
pub(crate) fn leeway(run: &mut Evaluator, which: usize, item: &Item) -> Result<[f64; 2], Fault> {
    let stream = &run.program.streams[which];
    stream.load(run, item);
    // Off the start it waits unseen and enters again, which must not run a statement twice.
    let is_unmarked = stream.path[..item.stops_reached].iter().all(|stop| stop.arrive.is_empty())
        && stream.path[..item.stops_left].iter().all(|stop| stop.leave.is_empty());
    let back = if is_unmarked { -FAR } else { 0.0 };
    for (stop, (_, far)) in stream.course.points.iter().enumerate().skip(item.stop) {
        let own = &stream.path[stop];
        let is_undecided = item.stops_reached <= stop && own.until.is_some() && !own.arrive.is_empty();
        if is_undecided || !stream.may_leave(run, item, stop)? {
            return Ok([back, *far]);
        }
    }
    Ok([back, if stream.course.points.len() == stream.path.len() { FAR } else { stream.course.length() }])
}

/// Puts an item this far along its course. Within a step, it does what the stops that it passes say.
pub(crate) fn put(run: &mut Evaluator, (which, index): (usize, usize), along: f64) -> Result<(), Fault> {
    let (stream, mut item) = (&run.program.streams[which], run.state.flows[which].items[index].clone());
    let course = &stream.course;
    if course.distance_to(&item).is_none_or(|now| (now - along).abs() < 1e-9) {
        return Ok(());
    }
    let ((stop, at), is_past_end) = (course.at(along), along > course.length() + 1e-9);
    stream.load(run, &item);
    let passed_to = if run.state.fraction == 0.0 { stop + usize::from(is_past_end) } else { 0 };
    for passed in item.stop..passed_to {
        item.stop = passed;
        stream.arrive(run, &mut item)?;
        stream.leave(run, &mut item)?;
    }
    let flow = &mut run.change().flows[which];
    if along < -1e-9 || is_past_end {
        flow.admitted -= u32::from(!is_past_end);
        flow.items.remove(index);
    } else {
        let (from, goal) = (course.points[stop - 1].0, course.points[stop].0);
        flow.items[index] = Item { stop, from, at, goal, arrived: false, ..item };
    }
    Ok(())
}
