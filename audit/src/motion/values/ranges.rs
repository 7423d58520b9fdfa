//! Every value that a formula can take, and perhaps more, by interval arithmetic on the whole model.
//! A list stands for all the numbers in it.

use super::{Algebra, Span, Spans, width};
use cutaway_core::angle;
use cutaway_model::{
    BinaryOp, Control, Expr, Fold, Function, LIST_LIMIT, ListOp, Program, Statement, Target, Trigger, Value,
};
use std::collections::{BTreeMap, BTreeSet};

/// A value that still grows after this many rounds of the rules is taken to grow for ever.
const EXACT_ROUNDS: usize = 44;
const ENDLESS: Span = [f64::NEG_INFINITY, f64::INFINITY];

/// Whether it is a local, and its slot.
type Slot = (bool, u32);

#[derive(Clone)]
pub struct Ranges<'a> {
    program: &'a Program,
    slots: BTreeMap<Slot, Spans>,
    /// The variables that a rule assigns whole or pushes onto, so that their length is unknown.
    regrown: BTreeSet<Slot>,
}

/// One evaluation, in which `given` may stand for a narrower set than it can take.
struct Reading<'a> {
    ranges: &'a Ranges<'a>,
    given: Option<(&'a Expr, Span)>,
    derived: BTreeMap<u32, Spans>,
    bound: Vec<(u32, Spans)>,
}

impl<'a> Ranges<'a> {
    pub fn new(program: &'a Program, algebra: &Algebra<'a>) -> Self {
        let mut all = Self { program, slots: BTreeMap::new(), regrown: BTreeSet::new() };
        for input in &program.inputs {
            let copies = input.handles.len() as f64;
            let values = match &input.control {
                Control::Slider { low, high, step, .. } if *step > 0.0 && (high - low) / step < 48.0 => {
                    let places = (0..=48).map(|place| Value::Number((low + step * f64::from(place)).min(*high)));
                    Spans::points(places.filter_map(|place| input.accept(&place)?.number().ok()))
                }
                Control::Slider { low, high, .. } => Spans::between(*low, *high),
                Control::Button => Spans::between(0.0, f64::INFINITY),
                Control::Toggle => Spans::points([0.0, 1.0]),
                Control::Choice(options) => numbers_in(&Value::list(options.clone())),
                Control::Hover => Spans::between(-1.0, copies - 1.0),
            };
            all.add((false, input.variable), &values);
        }
        for round in 0.. {
            let before = all.slots.clone();
            all.run_once(algebra);
            if all.slots == before && round > 0 {
                break;
            }
            for (slot, values) in all.slots.iter_mut().filter(|_| round >= EXACT_ROUNDS) {
                if let Some(old) = before.get(slot).filter(|old| *old != values).and_then(Spans::hull)
                    && let Some(new) = values.hull()
                {
                    *values =
                        Spans::new([[0, 1].map(|end| if new[end] == old[end] { old[end] } else { ENDLESS[end] })]);
                }
            }
        }
        all
    }

    pub fn of(&self, expr: &Expr) -> Spans {
        self.given(expr, None)
    }

    /// The values of `expr` while a part of it is within a span.
    pub fn given(&self, expr: &Expr, given: Option<(&Expr, Span)>) -> Spans {
        Reading { ranges: self, given, derived: BTreeMap::new(), bound: Vec::new() }.of(expr)
    }

    /// No list that `expr` gives is longer.
    fn longest(&self, expr: &Expr) -> f64 {
        let most = LIST_LIMIT as f64;
        match expr {
            Expr::Const(Value::List(entries)) => entries.len() as f64,
            Expr::List(entries) => entries.len() as f64,
            Expr::Derived(slot) => self.longest(&self.program.derived[*slot as usize].expr),
            Expr::Variable(slot)
                if !self.regrown.contains(&(false, *slot))
                    && self.program.inputs.iter().all(|input| input.variable != *slot) =>
            {
                self.longest(&self.program.variables[*slot as usize].start.expr)
            }
            Expr::Fold { operands, .. } => self.longest(&operands[0]),
            _ => most,
        }
    }

    fn add(&mut self, slot: Slot, values: &Spans) {
        let known = self.slots.entry(slot).or_default();
        *known = known.union(values);
    }

    fn run_once(&mut self, algebra: &Algebra<'a>) {
        let program = self.program;
        for (slot, variable) in (0..).zip(&program.variables) {
            let values = self.of(&variable.start.expr);
            self.add((false, slot), &values);
        }
        // An eased value starts at its target, and passes all that lies between two targets.
        for eased in &program.eased {
            let passed = Spans::new(self.slots[&(false, eased.variable)].hull());
            self.add((false, eased.variable), &passed);
        }
        for rule in &program.rules {
            if let Trigger::On { input, index } = rule.trigger {
                let copies = program.inputs[input as usize].handles.len().max(1);
                self.add((true, index), &Spans::points((-1..copies as i32).map(f64::from)));
            }
            let mut now = self.clone();
            rule.condition.iter().for_each(|condition| now.assume(&condition.expr, true, algebra));
            self.run(&rule.body, &mut now, algebra);
        }
        for stream in &program.streams {
            self.add((true, stream.first_local), &Spans::between(0.0, f64::INFINITY));
            for (slot, field) in (stream.first_local + 1..).zip(&stream.fields) {
                let values = self.of(&field.expr);
                self.add((true, slot), &values);
            }
            for statements in stream.path.iter().flat_map(|stop| [&stop.arrive, &stop.leave]) {
                self.run(statements, &mut self.clone(), algebra);
            }
        }
    }

    /// Narrows a variable by what a condition says of it.
    fn assume(&mut self, condition: &'a Expr, holds: bool, algebra: &Algebra<'a>) {
        match (algebra.resolved(condition), holds) {
            (Expr::Binary(BinaryOp::And, operands), true) | (Expr::Binary(BinaryOp::Or, operands), false)
                if !matches!(condition, Expr::Derived(_)) =>
            {
                operands.iter().for_each(|operand| self.assume(operand, holds, algebra));
            }
            // Only an ordering shows that the variable is a number, and not a list or text.
            (Expr::Binary(BinaryOp::Less | BinaryOp::AtMost | BinaryOp::Greater | BinaryOp::AtLeast, _), _) => {
                if let (Expr::Variable(slot), values) = algebra.truth(condition)
                    && let Some(known) = self.slots.get_mut(&(false, *slot))
                {
                    *known = known.and(&if holds { values } else { values.others() });
                }
            }
            _ => {}
        }
    }

    /// Adds all that `statements` assign. `now` is what holds at this point of them.
    fn run(&mut self, statements: &'a [Statement], now: &mut Self, algebra: &Algebra<'a>) {
        for statement in statements {
            let (Statement::Assign(.., formula)
            | Statement::Do(formula)
            | Statement::If(formula, ..)
            | Statement::For { list: formula, .. }) = statement;
            self.pushes(&formula.expr, now);
            match statement {
                Statement::Assign(target, op, _) => {
                    let (value, old) =
                        (now.of(&formula.expr), now.slots.get(&slot_of(target)).cloned().unwrap_or_default());
                    let value = op.map_or(value.clone(), |op| arithmetic(op, &old, &value));
                    self.add(slot_of(target), &value);
                    self.regrown.extend(target.indices.is_empty().then(|| slot_of(target)));
                    now.slots
                        .insert(slot_of(target), if target.indices.is_empty() { value } else { old.union(&value) });
                }
                Statement::If(_, then, otherwise) => {
                    let mut other = now.clone();
                    for (branch, now, holds) in [(then, &mut *now, true), (otherwise, &mut other, false)] {
                        now.assume(&formula.expr, holds, algebra);
                        self.run(branch, now, algebra);
                    }
                    other.slots.iter().for_each(|(slot, values)| now.add(*slot, values));
                }
                // A later turn of a loop may start from anything that an earlier one has assigned.
                Statement::For { local, body, .. } => {
                    self.add((true, *local), &now.of(&formula.expr));
                    self.run(body, &mut self.clone(), algebra);
                    *now = self.clone();
                }
                Statement::Do(_) => {}
            }
        }
    }

    fn pushes(&mut self, expr: &Expr, now: &mut Self) {
        expr.operands().into_iter().for_each(|operand| self.pushes(operand, now));
        if let Expr::Change(ListOp::Push, target, pushed) = expr {
            // What is pushed within a lambda may use its variable, which is not bound here.
            let values =
                Some(now.of(&pushed[0])).filter(|_| !reads_unknown_local(&pushed[0], now)).unwrap_or_else(Spans::all);
            self.add(slot_of(target), &values);
            self.regrown.insert(slot_of(target));
            now.add(slot_of(target), &values);
        }
    }
}

fn reads_unknown_local(expr: &Expr, ranges: &Ranges) -> bool {
    matches!(expr, Expr::Local(slot) if !ranges.slots.contains_key(&(true, *slot)))
        || expr.operands().into_iter().any(|operand| reads_unknown_local(operand, ranges))
}

fn slot_of(target: &Target) -> Slot {
    (target.local, target.slot)
}

fn numbers_in(value: &Value) -> Spans {
    match value {
        Value::List(entries) => Spans::new(entries.iter().flat_map(|entry| numbers_in(entry).pieces().to_vec())),
        // Text gives a number only through functions whose whole range is assumed.
        other => Spans::points([other.number().unwrap_or(0.0)]),
    }
}

impl Reading<'_> {
    fn of(&mut self, expr: &Expr) -> Spans {
        if let Some((_, span)) = self.given.filter(|(given, _)| *given == expr) {
            return Spans::new([span]);
        }
        let known = |slot: Slot| self.ranges.slots.get(&slot).cloned().unwrap_or_default();
        let counts = || Spans::between(0.0, LIST_LIMIT as f64);
        match expr {
            Expr::Const(value) => numbers_in(value),
            Expr::Variable(slot) => known((false, *slot)),
            Expr::Local(slot) => self
                .bound
                .iter()
                .rfind(|(local, _)| local == slot)
                .map_or_else(|| known((true, *slot)), |(_, values)| values.clone()),
            Expr::Derived(slot) => self.derived.get(slot).cloned().unwrap_or_else(|| {
                let values = self.of(&self.ranges.program.derived[*slot as usize].expr);
                self.derived.entry(*slot).or_insert(values).clone()
            }),
            Expr::Time => Spans::between(0.0, f64::INFINITY),
            Expr::Random => Spans::between(0.0, 1f64.next_down()),
            Expr::Settled(_) | Expr::Not(_) | Expr::Text(_) | Expr::Fold { fold: Fold::Every | Fold::Some, .. } => {
                Spans::points([0.0, 1.0])
            }
            Expr::List(entries) => entries.iter().fold(Spans::default(), |all, entry| all.union(&self.of(entry))),
            Expr::Binary(BinaryOp::Index, operands) | Expr::Fold { fold: Fold::Filter, operands, .. } => {
                self.of(&operands[0])
            }
            Expr::Binary(BinaryOp::Multiply, operands) if operands[0] == operands[1] && operands[0] != Expr::Random => {
                square(&self.of(&operands[0]))
            }
            Expr::Binary(op, operands) => arithmetic(*op, &self.of(&operands[0]), &self.of(&operands[1])),
            Expr::If(operands) => self.of(&operands[1]).union(&self.of(&operands[2])),
            Expr::Call(function, arguments) => call(
                *function,
                &Vec::from_iter(arguments.iter().map(|argument| self.of(argument))),
                self.ranges.longest(&arguments[0]),
            ),
            Expr::Fold { fold: Fold::Count, .. } => Spans::between(0.0, self.ranges.longest(expr)),
            Expr::Change(ListOp::Push, ..) => counts(),
            Expr::Fold { local, operands, .. } => {
                let entries = self.of(&operands[0]);
                self.bound.extend([(*local, entries), (local + 1, counts())]);
                let mapped = self.of(&operands[1]);
                self.bound.truncate(self.bound.len() - 2);
                mapped
            }
            Expr::Change(_, target, _) => known(slot_of(target)),
        }
    }
}

/// The span of what an operation gives at the four corners.
fn corners(a: Span, b: Span, operation: impl Fn(f64, f64) -> f64) -> Span {
    let values = [operation(a[0], b[0]), operation(a[0], b[1]), operation(a[1], b[0]), operation(a[1], b[1])];
    if values.iter().any(|value| value.is_nan()) {
        ENDLESS
    } else {
        values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(*value), high.max(*value)])
    }
}

fn magnitude(values: &Spans) -> Spans {
    values.map(|[low, high]| [low.max(-high).max(0.0), high.max(-low)])
}

fn square(values: &Spans) -> Spans {
    magnitude(values).monotone(|value| value * value)
}

fn arithmetic(op: BinaryOp, left: &Spans, right: &Spans) -> Spans {
    match op {
        BinaryOp::Add => left.zip(right, |a, b| [a[0] + b[0], a[1] + b[1]]),
        BinaryOp::Subtract => left.zip(right, |a, b| [a[0] - b[1], a[1] - b[0]]),
        // Every value is finite, however large.
        BinaryOp::Multiply => {
            left.zip(right, |a, b| corners(a, b, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }))
        }
        BinaryOp::Divide => {
            left.zip(right, |a, b| if b[0] <= 0.0 && b[1] >= 0.0 { ENDLESS } else { corners(a, b, |a, b| a / b) })
        }
        BinaryOp::Remainder => left.zip(right, |a, b| {
            let turns = a.map(|end| (end / b[0]).floor());
            match b[0] == b[1] && turns[0] == turns[1] && turns[0].is_finite() {
                true => a.map(|end| end - turns[0] * b[0]),
                false => [b[0].min(0.0), b[1].max(0.0)],
            }
        }),
        BinaryOp::Power if right.hull() == Some([2.0; 2]) => square(left),
        BinaryOp::Power => left.zip(right, |a, b| if a[0] >= 0.0 { corners(a, b, libm::pow) } else { ENDLESS }),
        BinaryOp::And | BinaryOp::Or => left.union(right),
        _ => Spans::points([0.0, 1.0]),
    }
}

fn cosine(span @ [low, high]: Span) -> Span {
    let passes = |peak: f64| width(span) >= 360.0 || ((low - peak) / 360.0).ceil() * 360.0 + peak <= high;
    let ends = if width(span) < 360.0 { span.map(|end| angle::direction(end).x) } else { [-1.0, 1.0] };
    [if passes(180.0) { -1.0 } else { ends[0].min(ends[1]) }, if passes(0.0) { 1.0 } else { ends[0].max(ends[1]) }]
}

/// `most` bounds the length of the first argument, if that is a list.
fn call(function: Function, arguments: &[Spans], most: f64) -> Spans {
    let first = &arguments[0];
    let exactly = |value: f64| function.call(&[value.into()]).and_then(|result| result.number()).unwrap_or(f64::NAN);
    let extreme = |values: &[Spans], pick: fn(f64, f64) -> f64| {
        values.iter().cloned().reduce(|a, b| a.zip(&b, |a, b| [pick(a[0], b[0]), pick(a[1], b[1])])).unwrap_or_default()
    };
    let difference = |a: &Spans, b: &Spans| arithmetic(BinaryOp::Subtract, a, b);
    match function {
        Function::Min => extreme(arguments, f64::min),
        Function::Max => extreme(arguments, f64::max),
        Function::Clamp => extreme(&[extreme(&arguments[..2], f64::max), arguments[2].clone()], f64::min),
        Function::Abs => magnitude(first),
        Function::Floor | Function::Ceil | Function::Round | Function::Sign => {
            let whole = |[low, high]: Span| match high - low < 48.0 {
                true => Vec::from_iter((0..=(high - low) as u32).map(|step| [low + f64::from(step); 2])),
                false => vec![[low, high]],
            };
            Spans::new(first.monotone(exactly).pieces().iter().copied().flat_map(whole))
        }
        Function::Exp | Function::Atan => first.monotone(exactly),
        Function::Sqrt | Function::Log => first.within([0.0, f64::INFINITY]).monotone(exactly),
        Function::Asin | Function::Acos => first.within([-1.0, 1.0]).monotone(exactly),
        Function::Hypot if arguments.len() == 1 => Spans::between(0.0, f64::INFINITY),
        Function::Hypot => {
            let squares = arguments.iter().map(square).reduce(|a, b| arithmetic(BinaryOp::Add, &a, &b));
            squares.unwrap_or_default().monotone(f64::sqrt)
        }
        Function::Cos => first.map(cosine),
        Function::Sin => first.map(|span| cosine(span.map(|end| end - 90.0))),
        Function::Tan => arithmetic(BinaryOp::Divide, &call(Function::Sin, arguments, most), &first.map(cosine)),
        Function::Atan2 => first.zip(&arguments[1], |y, x| match x[0] <= 0.0 && y[0] <= 0.0 && y[1] >= 0.0 {
            true => [-180.0, 180.0],
            false => corners(y, x, |y, x| libm::atan2(y, x).to_degrees()),
        }),
        Function::Lerp => {
            let ends = first.zip(&arguments[1], |a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let way = arithmetic(BinaryOp::Multiply, &difference(&arguments[1], first), &arguments[2]);
            let is_between = arguments[2].within([0.0, 1.0]) == arguments[2];
            arithmetic(BinaryOp::Add, first, &way).and(&if is_between { ends } else { Spans::all() })
        }
        Function::Smoothstep => {
            arithmetic(BinaryOp::Divide, &difference(&arguments[2], first), &difference(&arguments[1], first))
                .monotone(|share| share.clamp(0.0, 1.0))
                .monotone(|share| share * share * (3.0 - 2.0 * share))
        }
        Function::Interp => Spans::new(arguments[2].hull()),
        Function::Len => Spans::between(0.0, most),
        Function::Sum => Spans::new(first.union(&Spans::points([0.0])).hull()).monotone(|entry| entry * most),
        Function::Sort => first.clone(),
        Function::Range => Spans::new(first.hull().map(|[_, count]| [0.0, count - 1.0])),
        Function::Fill => arguments[1].clone(),
        Function::IndexOf => Spans::between(-1.0, most - 1.0),
        Function::Hash => Spans::between(0.0, 1f64.next_down()),
    }
}
