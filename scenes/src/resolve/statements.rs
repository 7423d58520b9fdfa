//! Compiles the statements of rules and streams.

use super::names::{Binding, Role};
use super::{Outcome, Resolver, Site};
use crate::did_you_mean;
use crate::read::syntax::{self, Ast, Command, Form};
use cutaway_model::{BinaryOp, Expr, Formula, ListOp, Statement, Target};

/// Each method, and how many arguments it takes.
const METHODS: [(&str, ListOp, usize); 4] =
    [("push", ListOp::Push, 1), ("shift", ListOp::Shift, 0), ("pop", ListOp::Pop, 0), ("remove", ListOp::Remove, 1)];

impl<'a> Resolver<'a> {
    /// Compiles something in which the model may be changed, and random numbers drawn.
    pub(super) fn as_rule<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.in_rule, true);
        let result = work(self);
        self.in_rule = before;
        result
    }

    /// The statements in a text, or in a list of texts.
    pub(super) fn statements(&mut self, site: Site<'a>) -> Outcome<Vec<Statement>> {
        let scope = self.open_scope(Some(site.scope));
        let blocks = self.each(self.items(site), |this, item| {
            let text = this.plain(item)?;
            let commands = this.parsed(item, syntax::commands(&text))?;
            this.as_rule(|this| this.each(&commands, |this, command| this.command(command, item.within(scope))))
        });
        Ok(blocks?.concat())
    }

    fn block(&mut self, commands: &[Command], site: Site<'a>) -> Outcome<Vec<Statement>> {
        let scope = self.open_scope(Some(site.scope));
        self.guarded(|this| this.each(commands, |this, command| this.command(command, site.within(scope))))
    }

    fn placed_formula(&mut self, ast: &Ast, site: Site<'a>) -> Outcome<Formula> {
        let expr = self.expr(ast, site)?;
        self.depth(&expr, site)?;
        Ok(Formula { expr, at: self.place_within(site, ast.offset) })
    }

    fn command(&mut self, command: &Command, site: Site<'a>) -> Outcome<Statement> {
        Ok(match command {
            Command::Let(name, value) => {
                let value = self.placed_formula(value, site);
                Statement::Assign(
                    Target { local: true, slot: self.declare_local(site.scope, name), indices: Vec::new() },
                    None,
                    value?,
                )
            }
            Command::Assign(target, op, value) => {
                let (target, value) = (self.target(target, site), self.placed_formula(value, site));
                Statement::Assign(target?, *op, value?)
            }
            Command::Do(call) => Statement::Do(self.placed_formula(call, site)?),
            Command::If(condition, then, otherwise) => {
                let (condition, then, otherwise) =
                    (self.placed_formula(condition, site), self.block(then, site), self.block(otherwise, site));
                Statement::If(condition?, then?, otherwise?)
            }
            Command::For(name, list, body) => {
                let (list, scope) = (self.placed_formula(list, site), self.open_scope(Some(site.scope)));
                let local = self.declare_local(scope, name);
                let body = self.block(body, site.within(scope));
                Statement::For { local, list: list?, body: body? }
            }
        })
    }

    fn target(&mut self, ast: &Ast, site: Site<'a>) -> Outcome<Target> {
        if let Form::Binary(BinaryOp::Index, operands) = &ast.form {
            let mut target = self.target(&operands[0], site)?;
            target.indices.push(self.expr(&operands[1], site)?);
            return Ok(target);
        }
        let is_state = matches!(&ast.form, Form::Name(name) if matches!(self.lookup(site.scope, name), Some(Binding::Lazy(lazy)) if self.lazies[lazy].role == Role::State));
        match (self.expr(ast, site)?, &ast.form) {
            (Expr::Variable(slot), _) if is_state => Ok(Target { local: false, slot, indices: Vec::new() }),
            (Expr::Local(slot), _) => Ok(Target { local: true, slot, indices: Vec::new() }),
            (_, Form::Name(name)) => Err(self.reject(
                site,
                ast.offset,
                format!("`{name}` cannot be changed"),
                "only `state`, an item's `fields` and a statement's `let` can",
            )),
            _ => Err(self.reject(
                site,
                ast.offset,
                "this cannot be changed",
                "assign to a name from `state`, or to an entry of one",
            )),
        }
    }

    pub(super) fn method(
        &mut self,
        list: &Ast,
        name: &str,
        arguments: &[Ast],
        site: Site<'a>,
        offset: usize,
    ) -> Outcome<Expr> {
        let Some((_, op, count)) = METHODS.iter().find(|(known, ..)| *known == name) else {
            let hint = match &list.form {
                Form::Name(owner) if owner == "Math" => format!("call the function by itself: {name}(…)"),
                _ if ["map", "filter", "every", "some", "sort"].contains(&name) => {
                    format!("it is a function: {name}(list, …)")
                }
                _ if ["includes", "indexOf"].contains(&name) => {
                    "use index_of(list, value), which is -1 if the value is absent".into()
                }
                _ => did_you_mean(name, &METHODS.map(|method| method.0)),
            };
            return Err(self.reject(site, offset, format!("there is no method `{name}`"), hint));
        };
        if !self.in_rule {
            return Err(self.reject(
                site,
                offset,
                format!("`{name}` changes a list, which only a statement may do"),
                "move it into a rule's `do`",
            ));
        }
        if arguments.len() != *count {
            return Err(self.reject(
                site,
                offset,
                format!("`{name}` is called with the wrong arguments"),
                "write push(value), shift(), pop() or remove(index)",
            ));
        }
        Ok(Expr::Change(
            *op,
            Box::new(self.target(list, site)?),
            self.each(arguments, |this, argument| this.expr(argument, site))?,
        ))
    }
}
