//! Compiles expressions. Whatever is known before the model runs is worked out here.

use super::anchors::Anchor;
use super::names::{Binding, Role};
use super::{Outcome, Reported, Resolver, Site};
use crate::read::syntax::{self, Ast, Form, Problem};
use crate::read::yaml::Kind;
use crate::{Diagnostic, did_you_mean};
use cutaway_model::{BinaryOp, Evaluator, Expr, Fold, Formula, Function, Place, State, Value};
use glam::DVec3;

const FOLDS: [(&str, Fold); 5] = [
    ("map", Fold::Map),
    ("filter", Fold::Filter),
    ("count", Fold::Count),
    ("every", Fold::Every),
    ("some", Fold::Some),
];
/// The most list entries that all of a file's constants may take to work out.
const FOLDING_LIMIT: usize = 5_000_000;

/// What an expression stands for. Only `Expr` is left when the model runs.
#[derive(Clone)]
pub enum Term {
    Expr(Expr),
    /// The copies of a repeated part.
    Copies(usize),
    Instance(usize),
    Anchor(Box<Anchor>),
    Vector(DVec3),
    List(Vec<Term>),
    /// The one of these that the index picks when the model runs.
    Choice(Expr, Vec<Term>),
}

impl<'a> Resolver<'a> {
    /// The place of a byte offset into the text of `site`.
    pub(super) fn place_within(&self, site: Site, offset: usize) -> Place {
        let (at, before) = (self.place(site), site.node.text.get(..offset).unwrap_or_default());
        let (lines, last) = (before.matches('\n').count() as u32, before.rsplit('\n').next().unwrap_or_default());
        match site.node.at.line {
            0 => at,
            _ => Place {
                line: at.line + lines,
                column: at.column + last.chars().count() as u32 + u32::from(site.node.quoted),
            },
        }
    }

    pub(super) fn reject(
        &mut self,
        site: Site,
        offset: usize,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Reported {
        match site.node.at.line {
            0 => self.fail::<()>(site, message, hint).err().unwrap_or(Reported),
            _ => self.report(Diagnostic::new(self.place_within(site, offset), message, hint)),
        }
    }

    pub(super) fn parsed<T>(&mut self, site: Site, result: Result<T, Problem>) -> Outcome<T> {
        result.map_err(|problem| self.reject(site, problem.offset, problem.message, problem.hint))
    }

    pub(super) fn term(&mut self, site: Site<'a>) -> Outcome<Term> {
        match &site.node.kind {
            Kind::Bool(truth) => Ok(Term::Expr(Expr::Const(Value::Bool(*truth)))),
            Kind::Number(number) if number.is_finite() => Ok(Term::Expr(Expr::number(*number))),
            Kind::Number(_) => self.fail(site, "numbers must be finite", "write a number"),
            Kind::Text => {
                self.parsed(site, syntax::expression(&site.node.text)).and_then(|ast| self.compile(&ast, site))
            }
            Kind::List(items) => {
                let terms = self.each(items, |this, item| this.term(site.with(item)))?;
                self.list(terms, site, 0)
            }
            Kind::Null => {
                self.fail(site, "a value is missing here", "write one; if it starts with `#` or `!`, put it in quotes")
            }
            Kind::Map(_) => self.fail(
                site,
                "expected a value, but this is a map",
                "an expression needs no braces; text with a value in it goes in quotes: \"{n}\"",
            ),
        }
    }

    pub(super) fn formula(&mut self, site: Site<'a>) -> Outcome<Formula> {
        let term = self.term(site)?;
        let expr = self.expr_of(term, site, 0)?;
        self.depth(&expr, site)?;
        Ok(Formula { expr, at: self.place(site) })
    }

    pub(super) fn expr(&mut self, ast: &Ast, site: Site<'a>) -> Outcome<Expr> {
        let term = self.compile(ast, site)?;
        self.expr_of(term, site, ast.offset)
    }

    pub(super) fn expr_of(&mut self, term: Term, site: Site<'a>, offset: usize) -> Outcome<Expr> {
        let vector = |vector: DVec3| Ok(Expr::Const(Value::list(vector.to_array().map(Value::Number))));
        match term {
            Term::Expr(expr) => Ok(expr),
            Term::Vector(value) => vector(value),
            Term::Anchor(anchor) => vector(anchor.point()),
            Term::List(terms) => {
                let entries = self.each(terms, |this, term| this.expr_of(term, site, offset))?;
                self.fold(Expr::List(entries), site, offset)
            }
            Term::Choice(index, options) => {
                Ok(Expr::binary(BinaryOp::Index, self.expr_of(Term::List(options), site, offset)?, index))
            }
            Term::Copies(_) | Term::Instance(_) => Err(self.reject(
                site,
                offset,
                "this is a part, and a value is needed",
                "take a number from it, such as `post.top.z` or `post.size.x`",
            )),
        }
    }

    fn list(&mut self, terms: Vec<Term>, site: Site<'a>, offset: usize) -> Outcome<Term> {
        match terms.iter().all(|term| matches!(term, Term::Expr(_))) {
            true => self.expr_of(Term::List(terms), site, offset).map(Term::Expr),
            false => Ok(Term::List(terms)),
        }
    }

    /// Works `expr` out now if it can be. A fault in a branch that may never run is left for the run.
    pub(super) fn fold(&mut self, expr: Expr, site: Site, offset: usize) -> Outcome<Expr> {
        let closed = match &expr {
            Expr::Fold { local, operands, .. } => {
                matches!(operands[0], Expr::Const(_)) && is_closed(&operands[1], *local)
            }
            _ => expr.operands().iter().all(|operand| matches!(operand, Expr::Const(_))),
        };
        if !closed {
            return Ok(expr);
        }
        if self.folded > FOLDING_LIMIT {
            return Err(self.report(Diagnostic::new(
                self.scene.at,
                "the file's constants pass the limit of 5 million list entries",
                "work a long list out once, under `sizes`",
            )));
        }
        let formula = Formula { expr, at: self.place(site) };
        let state = State::default();
        let mut run = Evaluator::new(&self.scene.figure.program, &state);
        let result = run.value(&formula);
        self.folded += run.operations() as usize;
        match result {
            Ok(value) => Ok(Expr::Const(value)),
            Err(_) if self.guards > 0 => Ok(formula.expr),
            Err(fault) => Err(self.reject(site, offset, fault.message, "check the values that go into it")),
        }
    }

    /// Compiles something that runs only if a condition holds.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.guards += 1;
        let result = work(self);
        self.guards -= 1;
        result
    }

    pub(super) fn compile(&mut self, ast: &Ast, site: Site<'a>) -> Outcome<Term> {
        let offset = ast.offset;
        let expr = match &ast.form {
            Form::Literal(value) => {
                if let Value::Text(text) = value {
                    self.scene.literals += text;
                }
                return Ok(Term::Expr(Expr::Const(value.clone())));
            }
            Form::Name(name) => return self.name(name, site, offset),
            Form::Member(owner, name) => {
                return self.compile(owner, site).and_then(|owner| self.member(owner, name, site, offset));
            }
            Form::List(items) => {
                return self
                    .each(items, |this, item| this.compile(item, site))
                    .and_then(|terms| self.list(terms, site, offset));
            }
            Form::Binary(BinaryOp::Index, operands) => return self.index(operands, site),
            Form::If(operands) => return self.choose(operands, site),
            Form::Call(name, arguments) => return self.call(name, arguments, site, offset).map(Term::Expr),
            Form::Method(list, name, arguments) => {
                return self.method(list, name, arguments, site, offset).map(Term::Expr);
            }
            Form::Lambda(..) => {
                return Err(self.reject(
                    site,
                    offset,
                    "`=>` cannot stand here",
                    "it goes in map, filter, count, every or some: map(list, x => x + 1)",
                ));
            }
            Form::Not(operand) => Expr::Not(Box::new(self.expr(operand, site)?)),
            Form::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => match self.expr(&operands[0], site)? {
                Expr::Const(left) if left.is_true() == (*op == BinaryOp::Or) => {
                    return Ok(Term::Expr(Expr::Const(left)));
                }
                Expr::Const(_) => return self.compile(&operands[1], site),
                left => Expr::binary(*op, left, self.guarded(|this| this.expr(&operands[1], site))?),
            },
            Form::Binary(op, operands) => {
                let (left, right) = (self.expr(&operands[0], site), self.expr(&operands[1], site));
                Expr::binary(*op, left?, right?)
            }
        };
        self.fold(expr, site, offset).map(Term::Expr)
    }

    fn name(&mut self, name: &str, site: Site<'a>, offset: usize) -> Outcome<Term> {
        match self.lookup(site.scope, name) {
            Some(Binding::Known(expr)) => {
                self.scene.figure.program.reads_time |= expr == Expr::Time;
                Ok(Term::Expr(expr))
            }
            Some(Binding::Lazy(lazy)) => self.force(lazy),
            Some(Binding::Family(family)) => self.family_term(family),
            Some(Binding::Own(instance)) => self.member(Term::Instance(instance), name, site, offset),
            Some(Binding::Stream) => Err(self.reject(
                site,
                offset,
                format!("`{name}` is a stream, which has no value"),
                "count its items in `state`, with `arrive` and `leave`",
            )),
            None => Err(self.reject(
                site,
                offset,
                format!("nothing is named `{name}`"),
                self.unknown_name_hint(site.scope, name),
            )),
        }
    }

    fn index(&mut self, [list, index]: &[Ast; 2], site: Site<'a>) -> Outcome<Term> {
        let (list, picked) = (self.compile(list, site), self.expr(index, site));
        self.pick(list?, picked?, site, index.offset)
    }

    fn pick(&mut self, list: Term, index: Expr, site: Site<'a>, offset: usize) -> Outcome<Term> {
        let (count, entry): (usize, Box<dyn Fn(usize) -> Term>) = match list {
            Term::Copies(family) => {
                let copies = self.copies(family)?;
                (copies.len(), Box::new(move |index| Term::Instance(copies.start + index)))
            }
            Term::List(terms) => (terms.len(), Box::new(move |index| terms[index].clone())),
            Term::Choice(outer, options) => {
                return Ok(Term::Choice(
                    outer,
                    self.each(options, |this, option| this.pick(option, index.clone(), site, offset))?,
                ));
            }
            Term::Instance(instance) => {
                return Err(self.reject(
                    site,
                    offset,
                    format!("`{}` is not repeated", self.instances[instance].id),
                    "leave the index out",
                ));
            }
            list => {
                let list = self.expr_of(list, site, offset)?;
                return self.fold(Expr::binary(BinaryOp::Index, list, index), site, offset).map(Term::Expr);
            }
        };
        let Expr::Const(index) = index else {
            self.folded += count;
            return Ok(Term::Choice(index, (0..count).map(entry).collect()));
        };
        match index.number() {
            Ok(whole) if whole.fract() == 0.0 && (0.0..count as f64).contains(&whole) => Ok(entry(whole as usize)),
            _ => Err(self.reject(
                site,
                offset,
                format!("there is no copy {} of these {count}", index.text()),
                "copies count from 0; guard the first with `i ? seg[i - 1].top : base.top`",
            )),
        }
    }

    fn choose(&mut self, [condition, then, otherwise]: &[Ast; 3], site: Site<'a>) -> Outcome<Term> {
        let condition = self.expr(condition, site);
        if let Ok(Expr::Const(known)) = &condition {
            return self.compile(if known.is_true() { then } else { otherwise }, site);
        }
        let (then, otherwise) = self.guarded(|this| (this.compile(then, site), this.compile(otherwise, site)));
        let branch = |condition, then, otherwise| Expr::If(Box::new([condition, then, otherwise]));
        Ok(match (condition?, then?, otherwise?) {
            (condition, Term::Expr(then), Term::Expr(otherwise)) => Term::Expr(branch(condition, then, otherwise)),
            (condition, then, otherwise) => {
                Term::Choice(branch(condition, Expr::number(0.0), Expr::number(1.0)), vec![then, otherwise])
            }
        })
    }

    pub(super) fn call(&mut self, name: &str, arguments: &[Ast], site: Site<'a>, offset: usize) -> Outcome<Expr> {
        let misuse = |this: &mut Self, parameters: &str| {
            Err(this.reject(
                site,
                offset,
                format!("`{name}` is called with the wrong arguments"),
                format!("call it as {name}({parameters})"),
            ))
        };
        if let Some((_, fold)) = FOLDS.iter().find(|(known, _)| *known == name) {
            let [list, Ast { form: Form::Lambda(parameters, body), .. }] = arguments else {
                return misuse(self, "list, x => …");
            };
            let (list, scope) = (self.expr(list, site), self.open_scope(Some(site.scope)));
            let local = self.declare_local(scope, parameters.first().map_or("", String::as_str));
            self.declare_local(scope, parameters.get(1).map_or("", String::as_str));
            let body = self.guarded(|this| this.expr(body, site.within(scope)));
            return self.fold(Expr::Fold { fold: *fold, local, operands: Box::new([list?, body?]) }, site, offset);
        }
        match (name, arguments) {
            ("random", []) if self.in_rule => return Ok(Expr::Random),
            ("random", []) => {
                return Err(self.reject(
                    site,
                    offset,
                    "`random()` is only for rules and streams",
                    "use hash(i) for a number that never changes",
                ));
            }
            ("random", _) => return misuse(self, ""),
            ("settled", [Ast { form: Form::Name(eased), .. }]) => {
                let is_eased = matches!(self.lookup(site.scope, eased), Some(Binding::Lazy(lazy)) if self.lazies[lazy].role == Role::Eased);
                let variable = self.expr(&arguments[0], site)?;
                let slot =
                    self.scene.figure.program.eased.iter().position(|eased| Expr::Variable(eased.variable) == variable);
                return slot
                    .filter(|_| is_eased)
                    .map_or_else(|| misuse(self, "an eased value"), |slot| Ok(Expr::Settled(slot as u32)));
            }
            ("settled", _) => return misuse(self, "an eased value"),
            _ => {}
        }
        let Some((function, _, parameters)) = Function::ALL.iter().find(|(_, known, _)| *known == name) else {
            let known: Vec<&str> = Function::ALL
                .iter()
                .map(|entry| entry.1)
                .chain(FOLDS.map(|entry| entry.0))
                .chain(["random", "settled"])
                .collect();
            return Err(self.reject(
                site,
                offset,
                format!("there is no function `{name}`"),
                did_you_mean(name, &known),
            ));
        };
        if if parameters.ends_with('…') {
            arguments.is_empty()
        } else {
            arguments.len() != parameters.split(',').count()
        } {
            return misuse(self, parameters);
        }
        let arguments = self.each(arguments, |this, argument| match this.compile(argument, site)? {
            Term::Copies(family) if *function == Function::Len => {
                Ok(Expr::Const(Value::list(this.copies(family)?.map(|_| Value::Bool(true)))))
            }
            term => this.expr_of(term, site, argument.offset),
        })?;
        self.fold(Expr::Call(*function, arguments), site, offset)
    }
}

/// Whether `expr` uses nothing of the model but the locals from `first_local` on, which it binds itself.
fn is_closed(expr: &Expr, first_local: u32) -> bool {
    match expr {
        Expr::Local(slot) => *slot >= first_local,
        Expr::Variable(_) | Expr::Derived(_) | Expr::Time | Expr::Random | Expr::Settled(_) | Expr::Change(..) => false,
        _ => expr.operands().into_iter().all(|operand| is_closed(operand, first_local)),
    }
}
