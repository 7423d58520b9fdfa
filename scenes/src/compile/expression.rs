//! Compiles expressions.

use super::folding::{checked_depth, expr_of, fixed, fold};
use super::members::{entry, member};
use super::mistakes::{Checked, each};
use super::names::{Binding, Role};
use super::numerals::graduations;
use super::site::Site;
use super::term::Term;
use crate::did_you_mean;
use crate::read::syntax::{self, Ast, AstKind};
use crate::read::tree::YamlKind;
use cutaway_model::{BinaryOp, Expr, Fold, Formula, Function, ListOp, Target, Value};
use std::ops::Range;

const FOLDS: [(&str, Fold); 5] = [
    ("map", Fold::Map),
    ("filter", Fold::Filter),
    ("count", Fold::Count),
    ("every", Fold::Every),
    ("some", Fold::Some),
];
/// Each method, and how many arguments it takes.
const METHODS: [(&str, ListOp, usize); 4] =
    [("push", ListOp::Push, 1), ("shift", ListOp::Shift, 0), ("pop", ListOp::Pop, 0), ("remove", ListOp::Remove, 1)];

/// What is written at `site` stands for.
pub fn term(site: Site) -> Checked<Term> {
    match &site.node.kind {
        YamlKind::Bool(truth) => Ok(Term::Expr(Expr::Const(Value::Bool(*truth)))),
        YamlKind::Number(number) if number.is_finite() => Ok(Term::Expr(Expr::number(*number))),
        YamlKind::Number(_) => site.fail("numbers must be finite", "write a number"),
        YamlKind::Text => compile(&site.parsed(syntax::expression(site.text()))?, site),
        YamlKind::List(_) => list(site.compiler.nested(1, || each(site.items(), term))?, site, 0),
        YamlKind::Null => {
            site.fail("a value is missing here", "write one; if it starts with `#` or `!`, put it in quotes")
        }
        YamlKind::Map(_) => site.fail(
            "expected a value, but this is a map",
            "an expression needs no braces; text with a value in it goes in quotes: \"{n}\"",
        ),
    }
}

/// A value that may follow the model.
pub fn formula(site: Site) -> Checked<Formula> {
    let expr = expr_of(term(site)?, site, 0)?;
    checked_depth(&expr, site)?;
    Ok(Formula { expr, at: site.place() })
}

/// A condition, with its text for messages.
pub fn condition(site: Site) -> Checked<(Formula, String)> {
    Ok((formula(site)?, site.text().into()))
}

/// The value of `ast`, which is parsed from the text of `site`.
pub fn expr(ast: &Ast, site: Site) -> Checked<Expr> {
    expr_of(compile(ast, site)?, site, ast.offset)
}

fn compile(ast: &Ast, site: Site) -> Checked<Term> {
    let offset = ast.offset;
    site.compiler.nested(1, || match &ast.kind {
        AstKind::Literal(value) => {
            if let Value::Text(text) = value {
                site.compiler.add_literal(text);
            }
            Ok(Term::Expr(Expr::Const(value.clone())))
        }
        AstKind::Name(name) => named(name, site, offset),
        AstKind::Member(owner, name) => member(compile(owner, site)?, name, site, offset),
        AstKind::List(items) => list(each(items, |item| compile(item, site))?, site, offset),
        AstKind::Not(operand) => fold(Expr::Not(Box::new(expr(operand, site)?)), site, offset).map(Term::Expr),
        AstKind::Binary(op, operands) => binary(*op, operands, site, offset),
        AstKind::If(operands) => conditional(operands, site),
        AstKind::Call(name, arguments) => call(name, arguments, site, offset).map(Term::Expr),
        AstKind::Method(list, name, arguments) => method(list, name, arguments, site, offset).map(Term::Expr),
        AstKind::Lambda(..) => {
            let hint = "it goes in map, filter, count, every or some: \"map(list, x => x + 1)\"";
            site.fail_at(offset, "`=>` cannot stand here", hint)
        }
    })
}

fn named(name: &str, site: Site, offset: usize) -> Checked<Term> {
    let compiler = site.compiler;
    match site.lookup(name) {
        Some(Binding::Known(expr)) => {
            compiler.program.borrow_mut().reads_time |= expr == Expr::Time;
            Ok(Term::Expr(expr))
        }
        Some(Binding::Value(value)) => compiler.lookup().value(value),
        Some(Binding::Family(family)) => compiler.lookup().family(family),
        Some(Binding::Own(instance)) => member(Term::Instance(instance), name, site, offset),
        Some(Binding::Stream(_)) => {
            let hint = "count its items in `state`, with `arrive` and `leave`";
            site.fail_at(offset, format!("`{name}` is a stream, which has no value"), hint)
        }
        None => {
            let hint = compiler.names.unknown_name_hint(site.scope, name);
            site.fail_at(offset, format!("nothing is named `{name}`"), hint)
        }
    }
}

fn list(terms: Vec<Term>, site: Site, offset: usize) -> Checked<Term> {
    let is_of_values = terms.iter().all(|term| matches!(term, Term::Expr(_)));
    if is_of_values { expr_of(Term::List(terms), site, offset).map(Term::Expr) } else { Ok(Term::List(terms)) }
}

fn binary(op: BinaryOp, [left, right]: &[Ast; 2], site: Site, offset: usize) -> Checked<Term> {
    let (left, right) = match op {
        BinaryOp::Index => {
            let (list, index) = (compile(left, site), expr(right, site));
            return entry(list?, index?, site, right.offset);
        }
        BinaryOp::And | BinaryOp::Or => match expr(left, site)? {
            Expr::Const(known) if known.is_true() == (op == BinaryOp::Or) => return Ok(Term::Expr(Expr::Const(known))),
            Expr::Const(_) => return compile(right, site),
            left => (Ok(left), expr(right, site.guarded())),
        },
        _ => (expr(left, site), expr(right, site)),
    };
    fold(Expr::binary(op, left?, right?), site, offset).map(Term::Expr)
}

fn conditional([condition, then, otherwise]: &[Ast; 3], site: Site) -> Checked<Term> {
    let condition = expr(condition, site);
    if let Ok(Expr::Const(known)) = &condition {
        return compile(if known.is_true() { then } else { otherwise }, site);
    }
    let (then, otherwise) = (compile(then, site.guarded()), compile(otherwise, site.guarded()));
    let condition = condition?;
    let branch = |then, otherwise| Expr::If(Box::new([condition, then, otherwise]));
    Ok(match (then?, otherwise?) {
        (Term::Expr(then), Term::Expr(otherwise)) => Term::Expr(branch(then, otherwise)),
        (then, otherwise) => Term::Choice(branch(Expr::number(0.0), Expr::number(1.0)), vec![then, otherwise]),
    })
}

fn call(name: &str, arguments: &[Ast], site: Site, offset: usize) -> Checked<Expr> {
    let misuse = |parameters: &str| {
        let hint = format!("call it as {name}({parameters})");
        site.fail_at(offset, format!("`{name}` is called with the wrong arguments"), hint)
    };
    if let Some((_, kind)) = FOLDS.iter().find(|(known, _)| *known == name) {
        return match arguments {
            [list, Ast { kind: AstKind::Lambda(parameters, body), .. }] => {
                fold(over_list(*kind, list, parameters, body, site)?, site, offset)
            }
            _ => misuse("list, x => …"),
        };
    }
    match (name, arguments) {
        ("random", []) if site.is_in_rule => return Ok(Expr::Random),
        ("random", []) => {
            let hint = "use hash(i) for a number that never changes";
            return site.fail_at(offset, "`random()` is only for rules and streams", hint);
        }
        ("random", _) => return misuse(""),
        ("graduations", _) if site.is_in_catalogue() => {
            return Ok(graduations(each(arguments, |argument| expr(argument, site))?, site));
        }
        ("settled", _) => return settled(arguments, site)?.map_or_else(|| misuse("an eased value"), Ok),
        _ => {}
    }

    let Some((function, _, parameters)) = Function::ALL.iter().find(|(_, known, _)| *known == name) else {
        let functions = Function::ALL.iter().map(|(_, name, _)| *name);
        let known: Vec<&str> = functions.chain(FOLDS.map(|(name, _)| name)).chain(["random", "settled"]).collect();
        return site.fail_at(offset, format!("there is no function `{name}`"), did_you_mean(name, &known));
    };
    let takes_any_number = parameters.ends_with('…');
    let fits = if takes_any_number { !arguments.is_empty() } else { arguments.len() == parameters.split(',').count() };
    if !fits {
        return misuse(parameters);
    }
    let arguments = each(arguments, |argument| match compile(argument, site)? {
        Term::Copies(family) if *function == Function::Len => {
            let copies = site.compiler.lookup().copies(family)?;
            Ok(Expr::Const(Value::list(copies.iter().map(|_| Value::Bool(true)))))
        }
        term => expr_of(term, site, argument.offset),
    })?;
    fold(Expr::Call(*function, arguments), site, offset)
}

/// A call such as `map(list, (entry, index) => body)`.
fn over_list(fold: Fold, list: &Ast, parameters: &[String], body: &Ast, site: Site) -> Checked<Expr> {
    let list = expr(list, site);
    let inner = site.in_new_scope();
    let [local, _] = [0, 1].map(|place| inner.declare_local(parameters.get(place).map_or("", String::as_str)));
    let body = expr(body, inner.guarded());
    Ok(Expr::Fold { fold, local, operands: Box::new([list?, body?]) })
}

/// `settled(name)`, if its one argument names an eased value.
fn settled(arguments: &[Ast], site: Site) -> Checked<Option<Expr>> {
    let [argument @ Ast { kind: AstKind::Name(name), .. }] = arguments else { return Ok(None) };
    let variable = expr(argument, site)?;
    let slot = site.compiler.program.borrow().eased.iter().position(|eased| Expr::Variable(eased.variable) == variable);
    Ok(slot.filter(|_| site.has_value(name, Role::Eased)).map(|slot| Expr::Settled(slot as u32)))
}

fn method(list: &Ast, name: &str, arguments: &[Ast], site: Site, offset: usize) -> Checked<Expr> {
    let Some((_, op, count)) = METHODS.iter().find(|(known, ..)| *known == name) else {
        return site.fail_at(offset, format!("there is no method `{name}`"), unknown_method_hint(list, name));
    };
    if !site.is_in_rule {
        let message = format!("`{name}` changes a list, which only a statement may do");
        return site.fail_at(offset, message, "move it into a rule's `do`");
    }
    if arguments.len() != *count {
        let hint = "write push(value), shift(), pop() or remove(index)";
        return site.fail_at(offset, format!("`{name}` is called with the wrong arguments"), hint);
    }
    Ok(Expr::Change(*op, Box::new(target(list, site)?), each(arguments, |argument| expr(argument, site))?))
}

/// The streams that `ast` names, if it names any: one, the copies of one, or one of those.
pub fn streams_named(ast: &Ast, site: Site) -> Checked<Option<Range<u32>>> {
    match &ast.kind {
        AstKind::Name(name) => Ok(match site.lookup(name) {
            Some(Binding::Stream(written)) => site.compiler.streams.borrow().get(written).cloned(),
            _ => None,
        }),
        AstKind::Binary(BinaryOp::Index, operands) => {
            let Some(copies) = streams_named(&operands[0], site)? else { return Ok(None) };
            let index = fixed(expr(&operands[1], site)?, site)?;
            let copy = copies.clone().zip(0..).find(|(_, place)| index == Value::Number(f64::from(*place)));
            let missing = format!("there is no copy {} of these {} streams", index.text(), copies.len());
            copy.map_or_else(
                || site.fail_at(ast.offset, missing, "copies count from 0"),
                |(copy, _)| Ok(Some(copy..copy + 1)),
            )
        }
        _ => Ok(None),
    }
}

fn unknown_method_hint(list: &Ast, name: &str) -> String {
    match (&list.kind, name) {
        (AstKind::Name(owner), _) if owner == "Math" => format!("call the function by itself: {name}(…)"),
        (_, "map" | "filter" | "every" | "some" | "sort") => format!("it is a function: {name}(list, …)"),
        (_, "clear") => "only a stream has it, as a statement by itself; empty a list with `list = []`".into(),
        (_, "includes" | "indexOf") => "use index_of(list, value), which is -1 if the value is absent".into(),
        _ => did_you_mean(name, &METHODS.map(|(name, ..)| name)),
    }
}

/// What an assignment or a method changes.
pub fn target(ast: &Ast, site: Site) -> Checked<Target> {
    if let AstKind::Binary(BinaryOp::Index, operands) = &ast.kind {
        let mut target = target(&operands[0], site)?;
        target.indices.push(expr(&operands[1], site)?);
        return Ok(target);
    }
    match (expr(ast, site)?, &ast.kind) {
        (Expr::Variable(slot), AstKind::Name(name)) if site.has_value(name, Role::State) => {
            Ok(Target { local: false, slot, indices: Vec::new() })
        }
        (Expr::Local(slot), _) => Ok(Target { local: true, slot, indices: Vec::new() }),
        (_, AstKind::Name(name)) => {
            let hint = "only `state`, an item's `fields` and a statement's `let` can";
            site.fail_at(ast.offset, format!("`{name}` cannot be changed"), hint)
        }
        _ => site.fail_at(ast.offset, "this cannot be changed", "assign to a name from `state`, or to an entry of one"),
    }
}
