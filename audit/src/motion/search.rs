//! Looks along the traces for a real pose in which a goal fails. Between two poses it halves the way
//! until each piece is proved, so nothing thin or fast slips between samples.

use super::cell::{Cell, Tie};
use super::explore::places_of;
use super::gauge::Gauge;
use super::goal::{Budget, Goal, Judgement};
use super::legs::Leg;
use super::solids::MovingSolids;
use super::trace::{Replayer, Trace, Track};
use crate::Finding;
use crate::values::Span;
use cutaway_model::{Control, Event, State};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// How often the way between two steps may be halved.
const DEEPEST: u32 = 18;
/// Once the budget is spent, more poses are tried, evenly spread: as many as this work pays for, within limits.
const LAST_WORK: i64 = 3_000_000;
const LAST_SAMPLES: [usize; 2] = [24, 300];
/// What it costs to find a state again, and to run the still checks on it.
const RESTORING: usize = 300;
const CONFIRMING: usize = 20_000;

/// A step or a slider's value, and the goal's variables there.
type Sample = (f64, Values);
type Values = SmallVec<[f64; 4]>;

/// A trace as one goal sees it, or the part of it that one item spends on the goal's leg.
struct SampledRun<'a> {
    trace: &'a Trace,
    track: Option<&'a Track>,
    samples: Vec<Sample>,
}

pub struct FaultSearch<'a, 's> {
    solids: &'a MovingSolids<'s>,
    gauge: &'a Gauge<'a>,
    goal: &'a dyn Goal,
    budget: Budget,
    /// The latest cells in which the goal holds.
    cleared: Vec<Vec<Span>>,
    tried: FxHashSet<Vec<u64>>,
    replayer: Replayer<'a>,
    /// How many poses and pieces of the way have been judged.
    pub judged: usize,
}

impl<'a, 's> FaultSearch<'a, 's> {
    pub fn new(solids: &'a MovingSolids<'s>, gauge: &'a Gauge<'a>, goal: &'a dyn Goal, budget: i64) -> Self {
        Self {
            solids,
            gauge,
            goal,
            budget: Budget(budget),
            cleared: Vec::new(),
            tried: FxHashSet::default(),
            replayer: Replayer::default(),
            judged: 0,
        }
    }

    /// The finding at the worst pose near the first that fails. `lead` is where the proof broke down.
    pub fn run(&mut self, traces: &'a [Trace], lead: Option<&[f64]>, measure: bool) -> Option<Finding> {
        let granted = self.budget.0;
        let ways: Vec<SampledRun> =
            traces.iter().flat_map(|trace| self.ways(trace)).filter(|way| !way.samples.is_empty()).collect();
        // Interlocks mostly move one thing at a time from where all rests, so those lines are cleared whole.
        for (rest, moving) in ways
            .first()
            .into_iter()
            .flat_map(|way| (0..way.samples[0].1.len().min(8)).map(|moving| (&way.samples[0], moving)))
        {
            let ends = self.solids.span(self.goal.variables()[moving]).map(|end| {
                let mut sample = rest.clone();
                sample.1[moving] = end;
                sample
            });
            self.judge(ends.iter(), false);
        }
        let mut found = ways.iter().find_map(|way| Some((way, self.along(way, 0, way.samples.len() - 1)?)));
        if found.is_none() && self.budget.0 <= 0 {
            let each = (granted - self.budget.0) / self.judged.max(1) as i64;
            let count = ((LAST_WORK / each.max(1)) as usize).clamp(LAST_SAMPLES[0], LAST_SAMPLES[1]);
            let mut seen = FxHashSet::default();
            let distinct: Vec<(&SampledRun, &Sample)> = ways
                .iter()
                .flat_map(|way| way.samples.iter().map(move |sample| (way, sample)))
                .filter(|(_, sample)| seen.insert(bits(&sample.1)))
                .collect();
            found = distinct.iter().step_by(distinct.len().div_ceil(count).max(1)).find_map(|(way, sample)| {
                self.budget = Budget(200_000);
                Some((*way, self.fails_at(way, sample)?))
            });
        }
        match found {
            Some((way, place)) => self.worst_near(way, place, measure),
            None => self.steer(lead?, measure),
        }
    }

    /// The length of the goal's leg, and the variable that runs along it.
    fn leg(&self) -> Option<(usize, &'a Leg)> {
        let first = self.gauge.figure.rig.joints.len();
        let variable = *self
            .goal
            .variables()
            .iter()
            .find(|variable| (first..self.solids.joints.rig.joints.len()).contains(variable))?;
        Some((
            variable,
            self.solids.all[self.solids.all.len() - (self.solids.joints.rig.joints.len() - variable)].leg.as_ref()?,
        ))
    }

    fn values(&self, row: &[f64], left: f64) -> Values {
        let value = |variable: &usize| {
            self.solids.value_in(row, *variable).unwrap_or_else(|| self.solids.span(*variable)[1] - left)
        };
        self.goal.variables().iter().map(value).collect()
    }

    fn ways<'t>(&self, trace: &'t Trace) -> Vec<SampledRun<'t>> {
        let way = |track: Option<&'t Track>, mut samples: Vec<Sample>| {
            samples.dedup_by(|next, kept| next.1 == kept.1);
            SampledRun { trace, track, samples }
        };
        let Some((_, leg)) = self.leg() else {
            let columns = Vec::from_iter(self.goal.variables().iter().filter_map(|own| self.solids.column_of(*own)));
            let is_new = |index: &usize| {
                *index == 0
                    || columns.iter().any(|column| trace.rows[*index][*column] != trace.rows[index - 1][*column])
            };
            let sample = |index: usize| (trace.places[index], self.values(&trace.rows[index], 0.0));
            return vec![way(None, (0..trace.rows.len()).filter(is_new).map(sample).collect())];
        };
        let follow = |track: &'t Track| {
            let mut samples = Vec::new();
            for (index, (step, left)) in track.left.iter().enumerate() {
                let until = track.left.get(index + 1).map_or(*step, |(next, _)| *next);
                let waited = &trace.places[trace.places.partition_point(|place| place <= step)..];
                let steps = [step].into_iter().chain(waited.iter().take_while(|place| **place < until));
                samples.extend(steps.map(|step| (*step, self.values(trace.row_at(*step), *left))));
            }
            way(Some(track), samples)
        };
        trace.tracks.iter().filter(|track| leg.holds(&track.leg)).map(follow).collect()
    }

    fn sample(&mut self, way: &SampledRun, place: f64) -> Option<Sample> {
        self.budget.spend(RESTORING);
        let state = self.replayer.state_at(self.gauge.figure, way.trace, place)?;
        let left = way.track.map_or(Some(0.0), |track| {
            let item = state.flows[track.leg.stream].items.iter().find(|item| item.number == track.item)?;
            Some(item.at.distance(track.leg.to))
        })?;
        Some((place, self.values(&self.gauge.row(&state, None).ok()?, left)))
    }

    /// Judges the least cell that holds some samples.
    fn judge<'w>(&mut self, mut samples: impl Iterator<Item = &'w Sample>, in_step: bool) -> Judgement {
        let mut spans: Vec<Span> =
            samples.next().map_or(Vec::new(), |first| first.1.iter().map(|value| [*value; 2]).collect());
        for sample in samples {
            spans
                .iter_mut()
                .zip(&sample.1)
                .for_each(|(span, value)| *span = [span[0].min(*value), span[1].max(*value)]);
        }
        let holds = |cleared: &Vec<Span>| {
            cleared.iter().zip(&spans).all(|(outer, inner)| outer[0] <= inner[0] && inner[1] <= outer[1])
        };
        if self.cleared.iter().rev().any(holds) {
            return Judgement::Holds;
        }
        let variables = self.goal.variables();
        let tie = |variable: &usize| {
            let known = &self.solids.variables[*variable];
            let group = variables.iter().position(|other| self.solids.variables[*other].base == known.base);
            match group.filter(|_| in_step && known.base.is_some()) {
                Some(group) => Tie { group, lead: known.rate.signum(), rest: 0.0 },
                None => Tie::LOOSE,
            }
        };
        let (cell, mut allowance) =
            (Cell { variables, spans, ties: variables.iter().map(tie).collect() }, Budget(400_000));
        let judgement = self.goal.judge(&cell, &mut allowance);
        self.budget.spend((400_000 - allowance.0) as usize + 20);
        self.judged += 1;
        if judgement == Judgement::Holds {
            self.clear(cell.spans);
        }
        judgement
    }

    /// Notes a cell, joined with those that continue it along one variable.
    fn clear(&mut self, mut spans: Vec<Span>) {
        self.cleared.retain(|other| {
            let mut differing = (0..spans.len()).filter(|index| other[*index] != spans[*index]);
            let (Some(index), None) = (differing.next(), differing.next()) else { return true };
            let is_apart = other[index][0] > spans[index][1] || spans[index][0] > other[index][1];
            if !is_apart {
                spans[index] = [other[index][0].min(spans[index][0]), other[index][1].max(spans[index][1])];
            }
            is_apart
        });
        self.cleared.drain(..self.cleared.len().saturating_sub(256));
        self.cleared.push(spans);
    }

    fn is_new(&mut self, samples: &[&Sample]) -> bool {
        self.tried.insert(samples.iter().flat_map(|sample| bits(&sample.1)).collect())
    }

    /// The sample's place, if the goal really fails there.
    fn fails_at(&mut self, way: &SampledRun, sample: &Sample) -> Option<f64> {
        if !self.is_new(&[sample]) || self.judge([sample].into_iter(), true) != Judgement::Fails {
            return None;
        }
        self.budget.spend(CONFIRMING);
        self.finding(&way.trace.state_at(self.gauge.figure, sample.0)?, false).map(|_| sample.0)
    }

    fn finding(&self, state: &State, measure: bool) -> Option<Finding> {
        self.goal.finding(&self.gauge.figure.pose(state).ok()?, measure)
    }

    fn along(&mut self, way: &SampledRun, first: usize, last: usize) -> Option<f64> {
        let samples = &way.samples[first..=last];
        if self.budget.0 <= 0 || samples.len() == 2 && !self.is_new(&[&samples[0], &samples[1]]) {
            return None;
        }
        match samples {
            [only] => self.fails_at(way, only),
            _ if self.judge(samples.iter(), true) == Judgement::Holds => None,
            [from, to] => {
                self.fails_at(way, from).or_else(|| self.fails_at(way, to)).or_else(|| match way.trace.is_sweep {
                    true => self.between(way, from, to, DEEPEST),
                    // What jumps does so at the step itself.
                    false => {
                        let (from, before) = ((to.0 - 1.0, from.1.clone()), self.sample(way, to.0 - 1e-4)?);
                        self.fails_at(way, &before).or_else(|| self.between(way, &from, &before, DEEPEST))
                    }
                })
            }
            _ => self.along(way, first, first.midpoint(last)).or_else(|| self.along(way, first.midpoint(last), last)),
        }
    }

    fn between(&mut self, way: &SampledRun, from: &Sample, to: &Sample, depth: u32) -> Option<f64> {
        let is_short = from.1.iter().zip(&to.1).all(|(from, to)| (from - to).abs() < 2e-3);
        if depth == 0 || is_short || self.budget.0 <= 0 || self.judge([from, to].into_iter(), true) == Judgement::Holds
        {
            return None;
        }
        let middle = self.sample(way, from.0.midpoint(to.0))?;
        self.fails_at(way, &middle)
            .or_else(|| self.between(way, from, &middle, depth - 1))
            .or_else(|| self.between(way, &middle, to, depth - 1))
    }

    /// Where a fault begins it is slight, and a hint measured there would mend nothing.
    fn worst_near(&mut self, way: &SampledRun, place: f64, measure: bool) -> Option<Finding> {
        let figure = self.gauge.figure;
        let fails = |this: &mut Self, place: f64| {
            this.sample(way, place).is_some_and(|sample| this.judge([&sample].into_iter(), true) == Judgement::Fails)
        };
        let (first, last) = (way.samples[0].0, way.samples[way.samples.len() - 1].0);
        let [start, end] = [first, last].map(|limit| {
            let mut reached = place;
            for stride in (0..14).rev().map(|halvings| (limit - place).clamp(-600.0, 600.0) / f64::from(1 << halvings))
            {
                if !measure || !fails(self, place + stride) {
                    break;
                }
                reached = place + stride;
            }
            reached
        });
        // A round number makes the plainer replay, where it shows the fault as well.
        let grain = if way.trace.is_sweep { 0.1 } else { 6.0 };
        let mut places = Vec::from_iter((0..=4).map(|index| start + (end - start) * f64::from(index) / 4.0));
        places = places
            .iter()
            .map(|place| ((place / grain).round() * grain * 1e6).round() / 1e6)
            .chain(places.clone())
            .filter(|place| (first..=last).contains(place))
            .collect();
        places.dedup();
        let measured = places
            .into_iter()
            .chain([place])
            .filter_map(|place| Some((place, self.finding(&way.trace.state_at(figure, place)?, measure)?)));
        let amount = |finding: &Finding| finding.depth.or(finding.gap).unwrap_or(0.0);
        let (place, finding) = measured
            .take(if measure { 8 } else { 1 })
            .reduce(|best, next| if amount(&next.1) > amount(&best.1) * 1.1 { next } else { best })?;
        Some(finding.replayed(way.trace.script_at(figure, place), &figure.program))
    }

    /// Moves one input at a time towards the lead, for a fault that needs several of them just so.
    fn steer(&mut self, lead: &[f64], measure: bool) -> Option<Finding> {
        let program = &self.gauge.figure.program;
        if program.inputs.len() < 2 || !program.streams.is_empty() {
            return None;
        }
        self.budget = Budget(1_000_000);
        let remoteness = |this: &Self, row: &[f64]| {
            let share = |((variable, value), aim): ((&usize, f64), &f64)| {
                this.solids.share_between(*variable, [value, *aim]).powi(2)
            };
            this.goal.variables().iter().zip(this.values(row, 0.0)).zip(lead).map(share).sum::<f64>()
        };
        let (mut starts, mut least) = (Vec::<Event>::new(), f64::MAX);
        for (index, input) in (0..3).flat_map(|_| (0..).zip(&program.inputs).take(16)) {
            let mut places = match input.control {
                Control::Toggle => vec![0.0, 1.0],
                _ => places_of(input, 32),
            };
            for round in 0..3 {
                let trace = Trace::sweep(self.gauge, starts.clone(), index, &places);
                let Some((distance, best)) =
                    trace.rows.iter().map(|row| remoteness(self, row)).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0))
                else {
                    break;
                };
                if distance >= least - 1e-12 {
                    break;
                }
                let way = self.ways(&trace).pop()?;
                if let Some(place) = self.along(&way, 0, way.samples.len() - 1) {
                    return self.worst_near(&way, place, measure);
                }
                (starts, least) = (trace.script_at(self.gauge.figure, trace.places[best]).starts, distance);
                let [low, high] =
                    [best.max(1) - 1, (best + 1).min(trace.places.len() - 1)].map(|row| trace.places[row]);
                places = (0..=16)
                    .map(|step| low + (high - low) * f64::from(step) / 16.0)
                    .filter(|_| round < 2 && input.control != Control::Toggle)
                    .collect();
            }
        }
        None
    }
}

fn bits(values: &[f64]) -> Vec<u64> {
    values.iter().map(|value| ((value * 1e4).round() + 0.0).to_bits()).collect()
}
