//! Compiles the statements of rules and streams.

use super::expression::{expr, streams_named, target};
use super::folding::checked_depth;
use super::mistakes::{Checked, each};
use super::site::Site;
use super::text::plain;
use crate::read::syntax::{self, Ast, AstKind, StatementAst};
use cutaway_model::{Formula, Statement, Target};

/// The statements in a text, or in a list of texts.
pub fn statements(site: Site) -> Checked<Vec<Statement>> {
    let blocks = each(site.in_new_scope().in_rule().items(), |item| {
        let parsed = item.parsed(syntax::statements(&plain(item)?))?;
        Ok(each(&parsed, |ast| statement(ast, item))?.concat())
    });
    Ok(blocks?.concat())
}

fn block(parsed: &[StatementAst], site: Site) -> Checked<Vec<Statement>> {
    let inner = site.in_new_scope().guarded();
    Ok(each(parsed, |ast| statement(ast, inner))?.concat())
}

fn placed_formula(ast: &Ast, site: Site) -> Checked<Formula> {
    let expr = expr(ast, site)?;
    checked_depth(&expr, site)?;
    Ok(Formula { expr, at: site.place_within(ast.offset) })
}

/// One statement, but for clearing the copies of a stream, which is one for each.
fn statement(ast: &StatementAst, site: Site) -> Checked<Vec<Statement>> {
    if let StatementAst::Do(Ast { kind: AstKind::Method(owner, name, arguments), .. }) = ast
        && name == "clear"
        && arguments.is_empty()
        && let Some(streams) = streams_named(owner, site)?
    {
        return Ok(streams.map(Statement::Clear).collect());
    }
    Ok(vec![match ast {
        StatementAst::Let(name, value) => {
            let value = placed_formula(value, site);
            let local = Target { local: true, slot: site.declare_local(name), indices: Vec::new() };
            Statement::Assign(local, None, value?)
        }
        StatementAst::Assign(changed, op, value) => {
            let (changed, value) = (target(changed, site), placed_formula(value, site));
            Statement::Assign(changed?, *op, value?)
        }
        StatementAst::Do(call) => Statement::Do(placed_formula(call, site)?),
        StatementAst::If(condition, then, otherwise) => {
            let condition = placed_formula(condition, site);
            let (then, otherwise) = (block(then, site), block(otherwise, site));
            Statement::If(condition?, then?, otherwise?)
        }
        StatementAst::For(name, list, body) => {
            let list = placed_formula(list, site);
            let inner = site.in_new_scope();
            let local = inner.declare_local(name);
            let body = block(body, inner);
            Statement::For { local, list: list?, body: body? }
        }
    }])
}
