//! Reads text, which may have values in braces.

use super::expression::expr;
use super::folding::{checked_depth, fixed, fold};
use super::mistakes::{Checked, each};
use super::names::Binding;
use super::site::Site;
use crate::read::syntax::{self, Ast, AstKind, TextPiece};
use crate::read::tree::YamlKind;
use cutaway_model::{Expr, Format, Formula};

const TEXT_LIMIT: usize = 10_000;
/// Room for an outline of as many curves as it may have, with every digit of their numbers.
const PATH_DATA_LIMIT: usize = 500_000;

/// A scalar, as text, with no values in it.
pub fn plain(site: Site) -> Checked<String> {
    let hint = match site.node.kind {
        YamlKind::Map(_) => "`{` starts a YAML map; put the text in quotes: text: \"{n}\"",
        YamlKind::List(_) => "`[` starts a YAML list; put the text in quotes",
        YamlKind::Null if site.text().is_empty() => {
            "write it; if it starts with `#`, put it in quotes: color: \"#0a7\""
        }
        _ => return Ok(site.text().into()),
    };
    site.fail(format!("expected text, but this is {}", site.node.describe()), hint)
}

/// Plain text that the reader will see.
pub fn shown(site: Site) -> Checked<String> {
    let text = plain(site)?;
    if text.len() > TEXT_LIMIT {
        return site.fail("this text passes the limit of 10,000 bytes", "shorten it");
    }
    site.compiler.add_literal(&text);
    Ok(text)
}

/// Text with values in braces.
pub fn template(site: Site) -> Checked<Formula> {
    let pieces = site.parsed(syntax::template(&shown(site)?))?;
    let pieces = each(pieces, |piece| match piece {
        TextPiece::Text(text) => Ok((Expr::Const(text.as_str().into()), Format::default())),
        TextPiece::Value(ast, format) => match given_words(&ast, site) {
            Some(given) => Ok((template(given)?.expr, format)),
            None => Ok((expr(&ast, site)?, format)),
        },
    })?;
    let expr = fold(Expr::Text(pieces), site, 0)?;
    checked_depth(&expr, site)?;
    Ok(Formula { expr, at: site.place() })
}

/// Text that may hold the file's constants.
pub fn fixed_text(site: Site) -> Checked<String> {
    let Expr::Const(value) = template(site)?.expr else {
        return site.fail(
            "this text changes as the model runs, but it is only worked out once",
            "use `facts` and `sizes` here; what changes goes in a `text`, a `note` or a `say`",
        );
    };
    let text = value.text();
    site.compiler.add_literal(&text);
    Ok(text)
}

/// SVG path data, which may hold the file's constants. No reader sees it, so it may be longer than other text.
pub fn path_data(site: Site) -> Checked<String> {
    let mut data = String::new();
    for piece in site.parsed(syntax::template(site.text()))? {
        data += &match piece {
            TextPiece::Text(text) => text,
            TextPiece::Value(ast, format) => match given_words(&ast, site) {
                Some(given) => path_data(given)?,
                None => fixed(expr(&ast, site)?, site)?.formatted(format),
            },
        };
        if data.len() > PATH_DATA_LIMIT {
            return site.fail("this path data passes the limit of 500,000 bytes", "use curves, or split the part");
        }
    }
    Ok(data)
}

/// The site of the parameter that `ast` names, if what it was given is words and not an expression.
fn given_words<'a>(ast: &Ast, site: Site<'a>) -> Option<Site<'a>> {
    let AstKind::Name(name) = &ast.kind else { return None };
    let given = site.parameter(name)?.followed();
    // Only a use's text can be read again: a default that named itself would never end.
    let is_from_outside = given.scope < site.scope || !given.text().contains('{');
    let is_words = matches!(given.node.kind, YamlKind::Text)
        && !syntax::expression(given.text()).is_ok_and(|ast| is_value(&ast, given));
    (is_from_outside && is_words).then_some(given)
}

/// Whether the names at the top of `ast` are those of values.
fn is_value(ast: &Ast, site: Site) -> bool {
    match &ast.kind {
        AstKind::Name(name) => matches!(site.lookup(name), Some(Binding::Known(_) | Binding::Value(_))),
        AstKind::Binary(_, operands) => operands.iter().all(|operand| is_value(operand, site)),
        AstKind::Member(owner, _) => !matches!(&owner.kind, AstKind::Name(name) if site.lookup(name).is_none()),
        _ => true,
    }
}
