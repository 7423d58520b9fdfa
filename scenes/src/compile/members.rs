//! What `owner.name` and `list[index]` stand for.

use super::folding::{expr_of, fold};
use super::mistakes::{Checked, each};
use super::site::Site;
use super::term::{InstanceId, Term, coordinate_named};
use crate::{did_you_mean, spelt_expression};
use cutaway_model::{BinaryOp, Expr, Function};

pub fn member(owner: Term, name: &str, site: Site, offset: usize) -> Checked<Term> {
    match (owner, coordinate_named(name)) {
        (Term::Choice(index, options), _) => {
            Ok(Term::Choice(index, each(options, |option| member(option, name, site, offset))?))
        }
        (Term::Anchor(anchor), Some(axis)) => Ok(Term::measured(anchor.point()[axis])),
        (Term::Vector(vector), Some(axis)) => Ok(Term::measured(vector[axis])),
        (Term::Anchor(_) | Term::Vector(_), None) => {
            site.fail_at(offset, format!("a point has no `{name}`"), "use x, y or z")
        }
        (Term::Instance(instance), _) => member_of_part(instance, name, site, offset),
        (Term::Copies(family), _) => {
            let id = site.compiler.lookup().family_name(family);
            let hint = format!("write \"{id}[0].{name}\" or \"{id}[i].{name}\"");
            site.fail_at(offset, format!("`{id}` is repeated, so this must say which copy"), hint)
        }
        (Term::Expr(list), _) if name == "length" => {
            fold(Expr::Call(Function::Len, vec![list]), site, offset).map(Term::Expr)
        }
        (Term::Expr(_) | Term::List(_), _) => {
            let hint = "see whether a value has the name of the part that is meant";
            site.fail_at(offset, format!("this is a value, which has no `{name}`"), hint)
        }
    }
}

fn member_of_part(instance: InstanceId, name: &str, site: Site, offset: usize) -> Checked<Term> {
    let lookup = site.compiler.lookup();
    if let Some(term) = lookup.member(instance, name)? {
        return Ok(term);
    }
    let id = lookup.instance_name(instance);
    let hint = match coordinate_named(name) {
        Some(_) => format!("a position belongs to an anchor: `{}`", spelt_expression(&format!("{id}.center.{name}"))),
        None => did_you_mean(name, &lookup.member_names(instance)),
    };
    site.fail_at(offset, format!("`{id}` has no anchor `{name}`"), hint)
}

pub fn entry(list: Term, index: Expr, site: Site, offset: usize) -> Checked<Term> {
    match list {
        Term::Copies(family) => {
            let copies = site.compiler.lookup().copies(family)?;
            pick(&copies, |copy| Term::Instance(*copy), index, site, offset)
        }
        Term::List(terms) => pick(&terms, Term::clone, index, site, offset),
        Term::Choice(outer, options) => {
            Ok(Term::Choice(outer, each(options, |option| entry(option, index.clone(), site, offset))?))
        }
        Term::Instance(instance) => {
            let id = site.compiler.lookup().instance_name(instance);
            site.fail_at(offset, format!("`{id}` is not repeated"), "leave the index out")
        }
        Term::Expr(_) | Term::Anchor(_) | Term::Vector(_) => {
            let list = expr_of(list, site, offset)?;
            fold(Expr::binary(BinaryOp::Index, list, index), site, offset).map(Term::Expr)
        }
    }
}

/// One of `options` that are no values, and so must be picked from before the model runs, or all kept.
fn pick<T>(options: &[T], term_of: fn(&T) -> Term, index: Expr, site: Site, offset: usize) -> Checked<Term> {
    let count = options.len();
    let Expr::Const(index) = index else {
        site.compiler.add_folded(count);
        return Ok(Term::Choice(index, options.iter().map(term_of).collect()));
    };
    match index.number() {
        Ok(whole) if whole.fract() == 0.0 && (0.0..count as f64).contains(&whole) => {
            Ok(term_of(&options[whole as usize]))
        }
        _ => {
            let hint = "copies count from 0; guard the first with `on: \"i ? seg[i - 1].top : base.top\"`";
            site.fail_at(offset, format!("there is no copy {} of these {count}", index.text()), hint)
        }
    }
}
