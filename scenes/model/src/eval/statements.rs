//! Runs statements, and the methods that change a list.

use super::{Evaluator, finite};
use crate::functions::{position, too_long};
use crate::{BinaryOp, Expr, Fault, LIST_LIMIT, ListOp, Statement, Target, Value};
use std::sync::Arc;

impl Evaluator<'_> {
    fn reach(&mut self, target: &Target) -> Result<&mut Value, String> {
        let indices = self.all(&target.indices)?;
        if target.local && self.locals.len() <= target.slot as usize {
            self.set_local(target.slot, Value::Number(0.0));
        }
        let mut value = match target.local {
            true => &mut self.locals[target.slot as usize],
            false => &mut self.change().variables[target.slot as usize],
        };
        for index in &indices {
            let entries = entries_mut(value)?;
            let index = position(index, entries.len())?;
            value = &mut entries[index];
        }
        Ok(value)
    }

    pub(super) fn change_list(&mut self, op: ListOp, target: &Target, arguments: &[Expr]) -> Result<Value, String> {
        let argument = self.all(arguments)?.pop().unwrap_or(Value::Number(0.0));
        let entries = entries_mut(self.reach(target)?)?;
        match op {
            ListOp::Push if entries.len() == LIST_LIMIT => Err(too_long()),
            ListOp::Push => {
                entries.push(finite(argument)?);
                Ok(Value::Number(entries.len() as f64))
            }
            _ if entries.is_empty() => Err("nothing can be taken from an empty list".into()),
            ListOp::Pop => Ok(entries.remove(entries.len() - 1)),
            ListOp::Shift | ListOp::Remove => Ok(entries.remove(position(&argument, entries.len())?)),
        }
    }

    pub(crate) fn run(&mut self, statements: &[Statement]) -> Result<(), Fault> {
        for statement in statements {
            match statement {
                Statement::Assign(target, op, formula) => {
                    let value = self.value(formula)?;
                    self.assign(target, *op, value).map_err(|message| Fault::new(message, formula.at))?;
                }
                Statement::Do(formula) => drop(self.value(formula)?),
                Statement::Clear(stream) => {
                    let entered = self.number(&self.program.streams[*stream as usize].entered)?;
                    self.state.to_mut().flows[*stream as usize].cleared_at = Some(entered);
                }
                Statement::If(condition, then, otherwise) => {
                    let branch = if self.holds(Some(condition))? { then } else { otherwise };
                    self.run(branch)?;
                }
                Statement::For { local, list, body } => {
                    let fault = |message| Fault::new(message, list.at);
                    for entry in self.value(list)?.entries().map_err(fault)? {
                        self.spend(1).map_err(fault)?;
                        self.set_local(*local, entry.clone());
                        self.run(body)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn assign(&mut self, target: &Target, op: Option<BinaryOp>, value: Value) -> Result<(), String> {
        let value = match op {
            Some(op) => finite(op.apply(self.reach(target)?, &value)?)?,
            None => value,
        };
        *self.reach(target)? = self.weighed(value)?;
        Ok(())
    }
}

fn entries_mut(value: &mut Value) -> Result<&mut Vec<Value>, String> {
    match value {
        Value::List(entries) => Ok(Arc::make_mut(entries)),
        other => Err(other.is_not("a list")),
    }
}
