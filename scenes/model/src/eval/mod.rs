//! Evaluates expressions against a state.

mod statements;

use crate::functions::{too_long, unit};
use crate::outcome::{Kind, Outcome};
use crate::{
    BinaryOp, Expr, Fault, Fold, Format, Formula, Function, LIST_LIMIT, OPERATION_LIMIT, Program, State, Value,
};
use std::borrow::Cow;

const TEXT_LIMIT: usize = 10_000;
const NESTING_LIMIT: u8 = 16;

pub struct Evaluator<'a> {
    pub program: &'a Program,
    pub state: Cow<'a, State>,
    pub locals: Vec<Value>,
    /// The `let` values worked out since the last assignment.
    derived: Vec<Option<Value>>,
    operations: u32,
    /// The tests of contact, which have a limit of their own.
    contact_work: usize,
    /// In a step, all formulas share one budget.
    in_step: bool,
    /// What the last outcome that is [`Kind::Held`] stands for.
    held: Result<Value, String>,
}

impl<'a> Evaluator<'a> {
    /// For reading a state.
    pub fn new(program: &'a Program, state: &'a State) -> Self {
        Self {
            program,
            state: Cow::Borrowed(state),
            locals: Vec::new(),
            derived: Vec::new(),
            operations: 0,
            contact_work: 0,
            in_step: false,
            held: Ok(Value::Bool(false)),
        }
    }

    /// For taking a state one step on.
    pub(crate) fn stepping(program: &'a Program, state: State) -> Self {
        Self {
            program,
            state: Cow::Owned(state),
            locals: Vec::new(),
            derived: Vec::new(),
            operations: 0,
            contact_work: 0,
            in_step: true,
            held: Ok(Value::Bool(false)),
        }
    }

    /// The state, for changing it.
    pub(crate) fn change(&mut self) -> &mut State {
        self.derived.clear();
        self.state.to_mut()
    }

    /// The work done for the last formula, or so far in the step.
    pub fn operations(&self) -> u32 {
        self.operations.saturating_add(self.contact_work as u32)
    }

    pub(crate) fn count_contact_work(&mut self, tests: usize) {
        self.contact_work += tests;
    }

    pub fn set_local(&mut self, slot: u32, value: Value) {
        if self.locals.len() <= slot as usize {
            self.locals.resize(slot as usize + 1, Value::Number(0.0));
        }
        self.locals[slot as usize] = value;
    }

    /// A formula's value, even if it is infinite.
    pub(crate) fn unchecked(&mut self, formula: &Formula) -> Result<Value, Fault> {
        let outcome = self.outcome(formula);
        self.value_of(outcome).map_err(|message| Fault::new(message, formula.at))
    }

    fn outcome(&mut self, formula: &Formula) -> Outcome {
        if !self.in_step {
            self.operations = 0;
        }
        self.operand(&formula.expr)
    }

    pub fn value(&mut self, formula: &Formula) -> Result<Value, Fault> {
        finite(self.unchecked(formula)?).map_err(|message| Fault::new(message, formula.at))
    }

    pub fn number(&mut self, formula: &Formula) -> Result<f64, Fault> {
        self.plain(formula, Value::number)
    }

    pub fn text(&mut self, formula: &Formula) -> Result<String, Fault> {
        Ok(self.value(formula)?.text())
    }

    /// Whether a condition holds; one that is absent does.
    pub fn holds(&mut self, condition: Option<&Formula>) -> Result<bool, Fault> {
        condition.map_or(Ok(true), |condition| {
            Ok(self.plain(condition, |value| Ok(f64::from(u8::from(value.is_true()))))? != 0.0)
        })
    }

    /// A formula's number, or what `read` makes of any other value.
    fn plain(&mut self, formula: &Formula, read: fn(&Value) -> Result<f64, String>) -> Result<f64, Fault> {
        match self.outcome(formula) {
            Outcome(kind, number) if kind != Kind::Held && number.is_finite() => Ok(number),
            other => {
                let value = self.value_of(other).and_then(finite);
                value.and_then(|value| read(&value)).map_err(|message| Fault::new(message, formula.at))
            }
        }
    }

    #[inline]
    fn spend(&mut self, operations: usize) -> Result<(), String> {
        self.operations += operations as u32;
        if self.operations > OPERATION_LIMIT { Err(too_much_work()) } else { Ok(()) }
    }

    /// Counts the work of making or reading `value`, and refuses one that has grown too large.
    fn weighed(&mut self, value: Value) -> Result<Value, String> {
        match &value {
            Value::Text(text) if text.len() > TEXT_LIMIT => return Err("text passes the limit of 10,000 bytes".into()),
            Value::List(entries) if entries.len() > LIST_LIMIT => return Err(too_long()),
            Value::List(_) => self.spend(value.weight(LIST_LIMIT * 10, NESTING_LIMIT).ok_or_else(too_long)? / 8)?,
            _ => {}
        }
        Ok(value)
    }

    fn all(&mut self, operands: &[Expr]) -> Result<Vec<Value>, String> {
        operands.iter().map(|operand| self.eval(operand)).collect()
    }

    #[inline(never)]
    fn eval(&mut self, expr: &Expr) -> Result<Value, String> {
        let outcome = self.operand(expr);
        self.value_of(outcome)
    }

    fn value_of(&mut self, outcome: Outcome) -> Result<Value, String> {
        outcome.plain_value().map_or_else(|| std::mem::replace(&mut self.held, Ok(Value::Bool(false))), Ok)
    }

    /// The outcome of work that is done on whole values. It is kept out of its caller, which it would slow.
    #[inline(never)]
    fn aside(&mut self, work: impl FnOnce(&mut Self) -> Result<Value, String>) -> Outcome {
        let result = work(self);
        result.as_ref().ok().and_then(Outcome::of_plain).unwrap_or_else(|| {
            self.held = result;
            Outcome(Kind::Held, 0.0)
        })
    }

    /// The value that `expr` only names, if it is at hand.
    #[inline(always)]
    fn named<'e>(&'e self, expr: &'e Expr) -> Option<&'e Value> {
        match expr {
            Expr::Const(value) => Some(value),
            Expr::Variable(slot) => self.state.variables.get(*slot as usize),
            Expr::Local(slot) => self.locals.get(*slot as usize),
            Expr::Derived(slot) => self.derived.get(*slot as usize)?.as_ref(),
            _ => None,
        }
    }

    /// Most operands only name a number, which is not worth a call.
    #[inline(always)]
    fn operand(&mut self, expr: &Expr) -> Outcome {
        self.operations += 1;
        match self.named(expr).and_then(Outcome::of_plain) {
            _ if self.operations > OPERATION_LIMIT => self.aside(|_| Err(too_much_work())),
            Some(plain) => plain,
            None => self.work_out(expr),
        }
    }

    /// The entry of a list at an index, where both are only named. That spares a copy of the list.
    fn entry(&mut self, [list, index]: &[Expr; 2]) -> Option<Outcome> {
        let (Value::List(entries), Value::Number(index)) = (self.named(list)?, self.named(index)?) else { return None };
        let entry = entries.get(*index as u32 as usize).filter(|_| f64::from(*index as u32) == *index)?;
        let plain = Outcome::of_plain(entry).filter(|_| self.operations + 2 <= OPERATION_LIMIT)?;
        self.operations += 2;
        Some(plain)
    }

    fn work_out(&mut self, expr: &Expr) -> Outcome {
        match expr {
            Expr::Binary(op, operands) => {
                if let Some(entry) = (*op == BinaryOp::Index).then(|| self.entry(operands)).flatten() {
                    return entry;
                }
                let (left, is_lazy) = (self.operand(&operands[0]), matches!(op, BinaryOp::And | BinaryOp::Or));
                if left.0 == Kind::Held {
                    return self.aside(|run| run.continued(*op, left, &operands[1]));
                }
                if is_lazy && (left.1 != 0.0) == (*op == BinaryOp::Or) {
                    return left;
                }
                match self.operand(&operands[1]) {
                    right if right.0 == Kind::Held || *op == BinaryOp::Index => self.aside(|run| {
                        let right = run.value_of(right)?;
                        let left = run.value_of(left)?;
                        run.weighed(op.apply(&left, &right)?)
                    }),
                    right if is_lazy => right,
                    right => op.of_numbers(left.1, right.1),
                }
            }
            Expr::If(operands) => match self.operand(&operands[0]) {
                held @ Outcome(Kind::Held, _) => self.aside(|run| {
                    let branch = if run.value_of(held)?.is_true() { 1 } else { 2 };
                    run.eval(&operands[branch])
                }),
                Outcome(_, truth) => self.operand(&operands[if truth != 0.0 { 1 } else { 2 }]),
            },
            Expr::Derived(slot) if self.named(expr).is_none() => {
                let program = self.program;
                let outcome = self.operand(&program.derived[*slot as usize].expr);
                self.remember(*slot as usize, outcome);
                outcome
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Time => Outcome(Kind::Number, self.state.time()),
            Expr::Const(_) | Expr::Variable(_) | Expr::Local(_) | Expr::Derived(_) => {
                self.aside(|run| Ok(run.named(expr).cloned().unwrap_or(Value::Number(0.0))))
            }
            Expr::Not(operand) => match self.operand(operand) {
                held @ Outcome(Kind::Held, _) => self.aside(|run| Ok(Value::Bool(!run.value_of(held)?.is_true()))),
                Outcome(_, truth) => Outcome::truth(truth == 0.0),
            },
            Expr::Settled(eased) => self.aside(|run| run.is_settled(*eased).map(Value::Bool)),
            Expr::Random => self.aside(|run| {
                run.state.to_mut().draws += 1;
                Ok(Value::Number(unit(run.state.draws)))
            }),
            Expr::List(entries) => self.make(|run| run.all(entries).map(Value::list)),
            Expr::Fold { fold, local, operands } => self.make(|run| run.fold(*fold, *local, operands)),
            Expr::Text(pieces) => self.make(|run| run.joined(pieces)),
            Expr::Change(op, target, arguments) => self.make(|run| run.change_list(*op, target, arguments)),
        }
    }

    /// As [`Self::aside`], for a value that may be large.
    fn make(&mut self, work: impl FnOnce(&mut Self) -> Result<Value, String>) -> Outcome {
        self.aside(|run| work(run).and_then(|made| run.weighed(made)))
    }

    /// The rest of an operator whose left operand is no number.
    fn continued(&mut self, op: BinaryOp, left: Outcome, right: &Expr) -> Result<Value, String> {
        let left = self.value_of(left)?;
        if matches!(op, BinaryOp::And | BinaryOp::Or) && left.is_true() == (op == BinaryOp::Or) {
            return Ok(left);
        }
        let right = self.eval(right)?;
        self.weighed(op.apply(&left, &right)?)
    }

    fn is_settled(&mut self, eased: u32) -> Result<bool, String> {
        let eased = &self.program.eased[eased as usize];
        Ok(self.eval(&eased.to.expr)? == self.state.variables[eased.variable as usize])
    }

    fn joined(&mut self, pieces: &[(Expr, Format)]) -> Result<Value, String> {
        let mut text = String::new();
        for (piece, format) in pieces {
            text += &finite(self.eval(piece)?)?.formatted(*format);
        }
        Ok(text.as_str().into())
    }

    /// Most calls are of a few numbers, and need no values made.
    #[inline(never)]
    fn call(&mut self, function: Function, arguments: &[Expr]) -> Outcome {
        let (mut outcomes, mut count) = ([Outcome(Kind::Number, 0.0); 4], 0);
        while count < arguments.len().min(outcomes.len()) && outcomes[count.max(1) - 1].0 != Kind::Held {
            outcomes[count] = self.operand(&arguments[count]);
            count += 1;
        }
        if count == arguments.len()
            && outcomes[count.max(1) - 1].0 != Kind::Held
            && let Some(number) = function.of_numbers(&outcomes.map(|Outcome(_, number)| number)[..count])
        {
            return Outcome(Kind::Number, number);
        }
        self.aside(|run| {
            let mut values = Vec::with_capacity(arguments.len());
            for (index, argument) in arguments.iter().enumerate() {
                values.push(if index < count { run.value_of(outcomes[index]) } else { run.eval(argument) }?);
            }
            let weight = |value: &Value| if let Value::List(entries) = value { entries.len() / 8 } else { 0 };
            run.spend(values.iter().map(weight).sum())?;
            run.weighed(function.call(&values)?)
        })
    }

    #[inline(never)]
    fn remember(&mut self, derived: usize, outcome: Outcome) {
        if self.derived.len() <= derived {
            self.derived.reserve(self.program.derived.len() - self.derived.len());
            self.derived.resize_with(derived + 1, || None);
        }
        self.derived[derived] = outcome.plain_value().or_else(|| self.held.clone().ok());
    }

    fn fold(&mut self, fold: Fold, local: u32, [list, body]: &[Expr; 2]) -> Result<Value, String> {
        let list = self.eval(list)?;
        let mut kept = Vec::new();
        for (index, entry) in list.entries()?.iter().enumerate() {
            self.set_local(local + 1, Value::Number(index as f64));
            self.set_local(local, entry.clone());
            let result = self.eval(body)?;
            match (fold, result.is_true()) {
                (Fold::Map, _) => kept.push(result),
                (Fold::Filter | Fold::Count, true) => kept.push(entry.clone()),
                (Fold::Every, false) | (Fold::Some, true) => return Ok(Value::Bool(fold == Fold::Some)),
                _ => {}
            }
        }
        Ok(match fold {
            Fold::Map | Fold::Filter => Value::list(kept),
            Fold::Count => Value::Number(kept.len() as f64),
            Fold::Every | Fold::Some => Value::Bool(fold == Fold::Every),
        })
    }
}

#[cold]
fn too_much_work() -> String {
    "the model passes the limit of 100,000 operations a step".into()
}

#[inline]
fn finite(value: Value) -> Result<Value, String> {
    if value.is_finite() { Ok(value) } else { Err("this value is not a finite number".into()) }
}
