//! Turns terms into the model's expressions. Whatever is known before the model runs is worked out here.

use super::compiler::Compiler;
use super::mistakes::{Checked, each};
use super::site::Site;
use super::term::Term;
use crate::Diagnostic;
use cutaway_model::{BinaryOp, Evaluator, Expr, Formula, State, Value};
use glam::DVec3;

/// The most list entries that all of a file's constants may take to work out.
const FOLDING_LIMIT: usize = 5_000_000;
/// The deepest that a value may nest through the `let`s that it uses.
const CHAIN_LIMIT: usize = 512;

/// The term as a value, for what is written at `offset` into the text of `site`.
pub fn expr_of(term: Term, site: Site, offset: usize) -> Checked<Expr> {
    let coordinates = |vector: DVec3| Expr::Const(Value::list(vector.to_array().map(Value::Number)));
    match term {
        Term::Expr(expr) => Ok(expr),
        Term::Vector(vector) => Ok(coordinates(vector)),
        Term::Anchor(anchor) => Ok(coordinates(anchor.point())),
        Term::List(terms) => {
            let entries = each(terms, |term| expr_of(term, site, offset))?;
            fold(Expr::List(entries), site, offset)
        }
        Term::Choice(index, options) => {
            let options = expr_of(Term::List(options), site, offset)?;
            Ok(Expr::binary(BinaryOp::Index, options, index))
        }
        Term::Copies(_) | Term::Instance(_) => {
            let hint = "take a number from it, such as `post.top.z` or `post.size.x`";
            site.fail_at(offset, "this is a part, and a value is needed", hint)
        }
    }
}

/// Works `expr` out now if it can be. A fault in a branch that may never run is left for the run.
pub fn fold(expr: Expr, site: Site, offset: usize) -> Checked<Expr> {
    let is_constant = |operand: &Expr| matches!(operand, Expr::Const(_));
    let is_known = match &expr {
        Expr::Fold { local, operands, .. } => is_constant(&operands[0]) && is_closed(&operands[1], *local),
        _ => expr.operands().all(is_constant),
    };
    if !is_known {
        return Ok(expr);
    }

    let compiler = site.compiler;
    if compiler.folded.get() > FOLDING_LIMIT {
        return Err(compiler.mistakes.report(Diagnostic::new(
            compiler.title_at,
            "the file's constants pass the limit of 5 million list entries",
            "work a long list out once, under `sizes`",
        )));
    }
    let formula = Formula { expr, at: site.place() };
    let (program, state) = (compiler.program.borrow(), State::default());
    let mut run = Evaluator::new(&program, &state);
    let result = run.value(&formula);
    compiler.add_folded(run.operations() as usize);
    match result {
        Ok(value) => Ok(Expr::Const(value)),
        Err(_) if site.is_guarded => Ok(formula.expr),
        Err(fault) => site.fail_at(offset, fault.message, "check the values that go into it"),
    }
}

/// Whether `expr` uses nothing of the model but the locals from `first_local` on, which it binds itself.
fn is_closed(expr: &Expr, first_local: u32) -> bool {
    match expr {
        Expr::Local(slot) => *slot >= first_local,
        Expr::Variable(_) | Expr::Derived(_) | Expr::Time | Expr::Random | Expr::Settled(_) | Expr::Change(..) => false,
        _ => expr.operands().all(|operand| is_closed(operand, first_local)),
    }
}

/// The value of an expression that must be known before the model runs.
pub fn fixed(expr: Expr, site: Site) -> Checked<Value> {
    match expr {
        Expr::Const(value) => Ok(value),
        _ => site.fail(
            "this changes as the model runs, but it is only worked out once",
            "use `facts`, `sizes`, geometry and indices here; move a part with `slide`, `turn` or `stretch`",
        ),
    }
}

/// A formula with the same value that is cheap to use many times.
pub fn shared(formula: Formula, site: Site) -> Checked<Formula> {
    if matches!(formula.expr, Expr::Const(_) | Expr::Variable(_) | Expr::Derived(_) | Expr::Local(_) | Expr::Time) {
        return Ok(formula);
    }
    let (depth, at) = (checked_depth(&formula.expr, site)?, formula.at);
    site.compiler.derived_depths.borrow_mut().push(depth);
    let derived = &mut site.compiler.program.borrow_mut().derived;
    derived.push(formula);
    Ok(Formula { expr: Expr::Derived(derived.len() as u32 - 1), at })
}

/// How deep evaluating `expr` recurses, which the page's stack must bear.
pub fn checked_depth(expr: &Expr, site: Site) -> Checked<usize> {
    match depth(expr, site.compiler) {
        depth if depth <= CHAIN_LIMIT => Ok(depth),
        _ => site.fail(
            "this passes the limit of nesting 512 deep through the values it uses",
            "keep a running result in `state`",
        ),
    }
}

fn depth(expr: &Expr, compiler: &Compiler) -> usize {
    1 + match expr {
        Expr::Derived(slot) => compiler.derived_depths.borrow()[*slot as usize],
        Expr::Settled(eased) => depth(&compiler.program.borrow().eased[*eased as usize].to.expr, compiler),
        _ => expr.operands().map(|operand| depth(operand, compiler)).max().unwrap_or(0),
    }
}
