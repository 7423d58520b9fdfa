//! The model's start and its step, in all the states of a region at once, whatever the reader does.

use super::cases::Cases;
use super::flow::{changed_by, formulas_of};
use super::glide::glide;
use super::model::{Model, has_effects};
use super::numbers::{EXACT, Numbers};
use super::possible::Possible;
use super::reading::Reading;
use super::region::StateRegion;
use super::spans::{MOST_PIECES, Spans};
use super::statements::{Regions, Runner};
use cutaway_model::{Control, Expr, Input, Pace, Rule, STEPS_PER_SECOND, Statement, Trigger, Value};
use std::collections::{BTreeMap, BTreeSet};

/// The time when the count of steps runs out.
const END_OF_TIME: f64 = u64::MAX as f64 / STEPS_PER_SECOND;

/// For each stream and each of its stops, all that each coordinate can be.
pub type StopPlaces = Vec<Vec<[Spans; 3]>>;

/// Where in a step regions come together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Junction {
    BeforeRule(usize),
    Refiring(usize),
    Streams,
    PushedItems,
}

pub struct Stepper<'r, 'a> {
    pub runner: Runner<'r, 'a>,
    /// The variables that matter. The others may be anything, and what only changes them is passed over.
    watched: &'r BTreeSet<usize>,
    rules: Vec<(usize, &'a Rule)>,
    /// What has been through each junction. It need not go through again, unless it matters where it came from.
    seen: BTreeMap<Junction, Cases<'a>>,
    remembers: bool,
    /// One copy for all the slots that are not watched, so that they compare at once.
    anything: Possible,
    pub stops: StopPlaces,
}

/// All that a reader can make an input.
fn settings(input: &Input) -> Possible {
    let accepted = |number: f64| input.accept(&Value::Number(number)).and_then(|value| value.number().ok());
    match &input.control {
        &Control::Slider { low, high, step, .. } if step > 0.0 && (high - low) / step < MOST_PIECES as f64 => {
            let places = (0..=MOST_PIECES).map(|place| (low + step * place as f64).min(high));
            Numbers::points(places.filter_map(accepted)).into()
        }
        &Control::Slider { low, high, step, .. } => {
            let is_whole =
                step > 0.0 && [low, high, step].iter().all(|number| number.fract() == 0.0 && number.abs() < 1e6);
            let ends = Numbers::points([low, high].into_iter().flat_map(|end| [end, accepted(end).unwrap_or(end)]));
            Numbers::new(Spans::new(ends.hull()), false, !is_whole).into()
        }
        Control::Button => Numbers::whole([0.0, EXACT]).into(),
        Control::Toggle => Numbers::truths(true, true).into(),
        Control::Choice(options) => Possible::any_of(&Vec::from_iter(options.iter().map(Possible::from))),
        Control::Hover => Numbers::whole([-1.0, input.handles.len() as f64 - 1.0]).into(),
    }
}

impl<'a> StateRegion<'a> {
    /// Every state, but for what is known of the inputs and the time.
    pub fn unexplored(model: &Model<'a>) -> Self {
        let mut region = Self::everything(model);
        for input in &model.program.inputs {
            let start = &model.program.variables[input.variable as usize].start.expr;
            let start = if let Expr::Const(value) = start { value.into() } else { Possible::any() };
            region.slots[input.variable as usize] = settings(input).union(&start);
        }
        region.at_any_time(model)
    }

    pub fn at_any_time(mut self, model: &Model) -> Self {
        self.set(model, model.time(), Numbers::between([0.0, END_OF_TIME]).into());
        self.pushed_anywhere(model)
    }

    /// The same states, with each contact joint wherever it can be.
    fn pushed_anywhere(mut self, model: &Model) -> Self {
        model.contacts.iter().for_each(|(slot, span)| self.set(model, *slot, Numbers::between(*span).into()));
        self
    }
}

impl<'r, 'a> Stepper<'r, 'a> {
    pub fn new(runner: Runner<'r, 'a>, watched: &'r BTreeSet<usize>) -> Self {
        let program = runner.model.program;
        let matters = |(_, rule): &(usize, &Rule)| !changed_by(program, rule).is_disjoint(watched);
        let glides = program.eased.iter().any(|eased| watched.contains(&(eased.variable as usize)));
        Self {
            watched,
            rules: program.rules.iter().enumerate().filter(matters).collect(),
            seen: BTreeMap::new(),
            anything: Possible::any(),
            remembers: !glides && !runner.partition.is_whole(),
            stops: program.streams.iter().map(|stream| vec![Default::default(); stream.path.len()]).collect(),
            runner,
        }
    }

    fn is_watched(&self, variable: u32) -> bool {
        self.watched.contains(&(variable as usize))
    }

    /// Drops the locals, and what is known of the variables that are not watched.
    fn tidy(&self, mut region: StateRegion<'a>) -> StateRegion<'a> {
        let model = self.runner.model;
        let is_kept = |slot: &usize| *slot == model.time() || self.watched.contains(slot);
        for slot in (0..model.time()).filter(|slot| !is_kept(slot)) {
            if region.slots[slot] != self.anything {
                region.slots[slot] = self.anything.clone();
            }
        }
        region.facts.retain(|(expr, _)| !model.reads_any(expr, &|slot| !is_kept(&slot)));
        region.locals.clear();
        region
    }

    /// Does `change` to each region, and keeps those in which the model goes on.
    fn each(
        &mut self,
        regions: Regions<'a>,
        change: impl Fn(&mut Runner<'r, 'a>, StateRegion<'a>) -> Regions<'a>,
    ) -> Regions<'a> {
        let changed = self.runner.each(regions, change);
        self.runner.few(changed)
    }

    pub fn start(&mut self) -> Regions<'a> {
        let (model, program) = (self.runner.model, self.runner.model.program);
        let mut region =
            StateRegion { slots: vec![Possible::default(); model.slots()], ..StateRegion::everything(model) };
        region.slots[model.time()] = Numbers::exactly(0.0).into();
        let mut regions = vec![self.tidy(region)];

        for (slot, variable) in program.variables.iter().enumerate().filter(|(slot, _)| self.watched.contains(slot)) {
            let input = program.inputs.iter().find(|input| input.variable as usize == slot);
            let settings = input.filter(|input| input.control != Control::Button).map(settings).unwrap_or_default();
            regions = self.each(regions, |runner, mut region| {
                let value = runner.value(&mut region, &variable.start.expr).union(&settings);
                runner.store(&mut region, slot, value);
                runner.partition.each_value(region, &mut runner.work)
            });
            // A fact on what has no value yet would outlive that.
            regions.iter_mut().for_each(|region| region.facts.clear());
        }
        regions = self.move_streams(Junction::Streams, regions);
        for (index, eased) in program.eased.iter().enumerate() {
            if self.is_watched(eased.variable) {
                regions = self.each(regions, |runner, region| {
                    let outcomes = runner.outcomes(region, &eased.to.expr).into_iter();
                    let settle = |(mut region, expr): (StateRegion<'a>, &Expr)| {
                        let target = runner.value(&mut region, expr);
                        runner.store(&mut region, model.aim(index), target.clone());
                        runner.store(&mut region, eased.variable as usize, target);
                        region
                    };
                    outcomes.map(settle).collect()
                });
            }
        }
        regions = self.solve_joints(regions);
        for (index, rule) in self.rules.clone() {
            if let Trigger::When(condition) = &rule.trigger {
                regions =
                    self.each(regions, |runner, region| remembering(runner, region, index, &condition.expr).concat());
            }
        }
        self.seen.clear();
        regions
    }

    /// The states after a step. Their `passed` slots say where the eased values have been during it.
    pub fn step(&mut self, region: StateRegion<'a>) -> Regions<'a> {
        let model = self.runner.model;
        if !self.remembers {
            self.seen.clear();
        }
        let mut regions = self.use_inputs(self.tidy(region).at_any_time(model));
        for (index, rule) in self.rules.clone() {
            regions = self.through(Junction::BeforeRule(index), regions, &mut |_, _| Vec::new());
            let seen = &mut self.seen;
            let after = self.runner.each(regions, |runner, region| after_rule(runner, seen, (index, rule), region));
            regions = after.into_iter().map(|region| self.tidy(region)).collect();
        }
        for region in &mut regions {
            (0..model.program.inputs.len()).for_each(|input| region.slots[model.fired(input)] = Possible::default());
        }
        regions = self.move_streams(Junction::Streams, regions);
        regions = self.move_eased(regions);
        self.solve_joints(regions)
    }

    /// An item that a part pushes past a stop does what that stop says.
    fn solve_joints(&mut self, regions: Regions<'a>) -> Regions<'a> {
        let model = self.runner.model;
        match model.program.streams.iter().any(|stream| !stream.course.points.is_empty()) {
            true => self.move_streams(Junction::PushedItems, regions),
            false => regions.into_iter().map(|region| region.pushed_anywhere(model)).collect(),
        }
    }

    fn through(
        &mut self,
        junction: Junction,
        regions: Regions<'a>,
        body: &mut dyn FnMut(&mut Runner<'r, 'a>, StateRegion<'a>) -> Regions<'a>,
    ) -> Regions<'a> {
        self.runner.repeat(self.seen.entry(junction).or_default(), regions, body)
    }

    fn use_inputs(&mut self, region: StateRegion<'a>) -> Regions<'a> {
        let (model, mut regions) = (self.runner.model, vec![region]);
        for (index, input) in model.program.inputs.iter().enumerate() {
            if !self.is_watched(input.variable) {
                continue;
            }
            let (slot, fired) = (input.variable as usize, model.fired(index));
            let is_told_apart = self.runner.partition.exact.contains(&fired);
            regions = self.each(regions, |runner, mut unused| {
                let mut used = unused.clone();
                runner.store(&mut used, slot, settings(input).union(&unused.slots[slot]));
                used.slots[fired] = Numbers::truths(!is_told_apart, true).into();
                unused.slots[fired] = Numbers::exactly(0.0).into();
                if is_told_apart { vec![unused, used] } else { vec![used] }
            });
        }
        regions
    }

    /// In one step any number of items may each do anything that their stream says, in any order.
    fn move_streams(&mut self, junction: Junction, regions: Regions<'a>) -> Regions<'a> {
        let (model, streams) = (self.runner.model, &self.runner.model.program.streams);
        let regions = Vec::from_iter(regions.into_iter().map(|region| region.pushed_anywhere(model)));
        if streams.is_empty() {
            return if self.runner.partition.is_whole() { self.runner.joined(regions) } else { regions };
        }
        let regions = self.through(junction, regions, &mut |runner, region| {
            let after = (0..streams.len()).flat_map(|stream| act(runner, stream, &region));
            after.map(|region| region.pushed_anywhere(model)).collect()
        });
        for (region, (index, stream)) in
            regions.iter().flat_map(|region| streams.iter().enumerate().map(move |stream| (region, stream)))
        {
            let with_item = with_item(self.runner.model, index, region);
            for (places, stop) in self.stops[index].iter_mut().zip(&stream.path) {
                for (place, formula) in places.iter_mut().zip(&stop.at) {
                    let mut reading = Reading::new(model, &with_item);
                    *place = place.union(&reading.numbers(&formula.expr));
                    self.runner.work += reading.work;
                }
            }
        }
        regions.into_iter().map(|region| self.tidy(region)).collect()
    }

    fn move_eased(&mut self, mut regions: Regions<'a>) -> Regions<'a> {
        let model = self.runner.model;
        for (index, eased) in model.program.eased.iter().enumerate() {
            if !self.is_watched(eased.variable) {
                continue;
            }
            let (slot, Pace::Time(pace) | Pace::Speed(pace)) = (eased.variable as usize, &eased.pace);
            debug_assert!(!has_effects(&pace.expr), "only a rule or a stream can change a list");
            regions = self.each(regions, |runner, region| {
                let outcomes = runner.outcomes(region, &eased.to.expr).into_iter();
                let step = |(mut region, expr): (StateRegion<'a>, &Expr)| {
                    let target = Some(runner.value(&mut region, expr)).filter(|target| !target.is_empty())?;
                    let known = [&region.slots[slot], &region.slots[model.aim(index)], &target];
                    let glided = glide(eased, known, !runner.partition.is_whole());
                    for slot in [slot, model.aim(index)] {
                        runner.written[slot] = runner.written[slot].union(&target.all_numbers());
                    }
                    if glided.value.only().is_none() || glided.value != region.slots[slot] {
                        region.set(model, slot, glided.value);
                    }
                    (region.slots[model.aim(index)], region.slots[model.passed(index)]) = (glided.aim, glided.passed);
                    Some(region)
                };
                outcomes.filter_map(step).collect()
            });
            if self.runner.partition.is_whole() {
                regions = self.runner.joined(regions);
            }
        }
        regions
    }
}

fn after_rule<'r, 'a>(
    runner: &mut Runner<'r, 'a>,
    seen: &mut BTreeMap<Junction, Cases<'a>>,
    (index, rule): (usize, &'a Rule),
    mut region: StateRegion<'a>,
) -> Regions<'a> {
    let model = runner.model;
    match &rule.trigger {
        // One step may bring any number of presses.
        Trigger::On { input, index: local } => {
            let (used, input) = (&region.slots[model.fired(*input as usize)], &model.program.inputs[*input as usize]);
            let first = if input.control == Control::Hover { -1.0 } else { 0.0 };
            let copies = Possible::from(Numbers::whole([first, input.handles.len().max(1) as f64 - 1.0]));
            let mut once = |runner: &mut Runner<'r, 'a>, mut region: StateRegion<'a>| {
                let each = if runner.partition.is_whole() { None } else { copies.each_value(MOST_PIECES) };
                let fire_for = |copy: Possible| {
                    region.locals.insert(*local, copy);
                    fire(runner, rule, vec![region.clone()])
                };
                each.unwrap_or(vec![copies.clone()]).into_iter().flat_map(fire_for).collect()
            };
            let fired = if used.can_be(true) { once(runner, region.clone()) } else { Vec::new() };
            let mut after = runner.repeat(seen.entry(Junction::Refiring(index)).or_default(), fired, &mut once);
            after.extend(used.can_be(false).then(|| region.clone()));
            after
        }
        Trigger::Every(period) => {
            let is_each_step =
                matches!(&period.expr, Expr::Const(Value::Number(seconds)) if seconds * STEPS_PER_SECOND <= 1.0);
            runner.value(&mut region, &period.expr);
            let mut after = fire(runner, rule, vec![region.clone()]);
            after.extend((!is_each_step).then_some(region));
            after
        }
        Trigger::When(condition) => {
            let held = region.slots[model.memory(index)].clone();
            let [mut after, holding] = remembering(runner, region, index, &condition.expr);
            if held.can_be(false) {
                after.extend(fire(runner, rule, holding.clone()));
            }
            after.extend(holding.into_iter().filter(|_| held.can_be(true)));
            after
        }
    }
}

/// The states in which a rule's `when` fails, and those in which it holds, with that remembered.
fn remembering<'a>(
    runner: &mut Runner<'_, 'a>,
    region: StateRegion<'a>,
    rule: usize,
    condition: &'a Expr,
) -> [Regions<'a>; 2] {
    let [holding, failing] = runner.both_ways(region, condition);
    [(failing, false), (holding, true)].map(|(mut regions, truth)| {
        for region in &mut regions {
            region.slots[runner.model.memory(rule)] = Numbers::truths(!truth, truth).into();
        }
        regions
    })
}

fn fire<'a>(runner: &mut Runner<'_, 'a>, rule: &'a Rule, mut holding: Regions<'a>) -> Regions<'a> {
    let mut after = Vec::new();
    if let Some(condition) = &rule.condition {
        holding = runner.each(holding, |runner, region| {
            let [holds, fails] = runner.both_ways(region, &condition.expr);
            after.extend(fails);
            holds
        });
    }
    after.extend(runner.run(&rule.body, holding));
    after.iter_mut().for_each(|region| region.locals.clear());
    after
}

/// The region with the number and the fields of any item of a stream in its locals.
fn with_item<'a>(model: &Model, stream: usize, region: &StateRegion<'a>) -> StateRegion<'a> {
    let (mut region, own) = (region.clone(), &model.program.streams[stream]);
    region.locals.insert(own.first_local, Numbers::whole([0.0, u32::MAX.into()]).into());
    for (field, local) in (own.first_local + 1..).take(own.fields.len()).enumerate() {
        region.locals.insert(local, region.slots[model.field(stream, field)].clone());
    }
    region
}

/// Where each thing that one item can do leads.
fn act<'a>(runner: &mut Runner<'_, 'a>, stream: usize, region: &StateRegion<'a>) -> Regions<'a> {
    let (model, own) = (runner.model, &runner.model.program.streams[stream]);
    let (known, fields) = (with_item(model, stream, region), (own.first_local + 1..).zip(&own.fields));

    let mut entering = known.clone();
    for (local, field) in fields.clone() {
        let value = runner.value(&mut entering, &field.expr);
        entering.locals.insert(local, value);
    }
    let mut after = vec![entering];
    for formula in formulas_of(own).filter(|formula| has_effects(&formula.expr)) {
        after.push(known.clone());
        after.last_mut().map(|region| runner.value(region, &formula.expr));
    }
    for stop in &own.path {
        let mut perform = |condition: Option<&'a Expr>, statements: &'a [Statement]| {
            if !statements.is_empty() {
                let ready = condition.iter().fold(vec![known.clone()], |all, until| runner.assume(all, until, true));
                after.extend(runner.run(statements, ready));
            }
        };
        perform(None, &stop.arrive);
        // Several items may be pushed past at once, on one reading of `until`.
        let until = stop.until.as_ref().filter(|_| own.course.points.is_empty());
        perform(until.map(|until| &until.expr), &stop.leave);
    }

    for region in &mut after {
        for (field, (local, _)) in fields.clone().enumerate() {
            let (slot, held) =
                (model.field(stream, field), region.locals.get(&local).cloned().unwrap_or_else(Possible::any));
            runner.store(region, slot, region.slots[slot].union(&held));
        }
        region.locals.clear();
    }
    after
}
