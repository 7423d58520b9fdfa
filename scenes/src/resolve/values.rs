//! Reads a node as the kind of value that its key calls for.

use super::names::Binding;
use super::{Outcome, Resolver, Site};
use crate::did_you_mean;
use crate::read::syntax::{self, Ast, Form, Piece, is_name};
use crate::read::yaml::Kind;
use cutaway_model::{Expr, Format, Formula, Value};
use glam::DVec3;

pub const COORDINATE_LIMIT: f64 = 10_000.0;
const THINNEST: f64 = 0.1;
const AXES: [(&str, DVec3); 6] = [
    ("x", DVec3::X),
    ("y", DVec3::Y),
    ("z", DVec3::Z),
    ("-x", DVec3::NEG_X),
    ("-y", DVec3::NEG_Y),
    ("-z", DVec3::NEG_Z),
];

impl<'a> Resolver<'a> {
    pub(super) fn constant(&mut self, site: Site<'a>) -> Outcome<Value> {
        let formula = self.formula(site)?;
        self.fixed(site, formula.expr)
    }

    pub(super) fn flag(&mut self, site: Site<'a>) -> Outcome<bool> {
        Ok(self.number(site)? != 0.0)
    }

    pub(super) fn number(&mut self, site: Site<'a>) -> Outcome<f64> {
        let value = self.constant(site)?;
        value
            .number()
            .or_else(|message| self.fail(self.follow(site), message, "write a number, or an expression that gives one"))
    }

    /// A number from `low` to `high`.
    pub(super) fn within(&mut self, site: Site<'a>, low: f64, high: f64) -> Outcome<f64> {
        match self.number(site)? {
            number if (low..=high).contains(&number) => Ok(number),
            number => self.fail(
                self.follow(site),
                format!("{} is outside the limit of {low} to {high}", Value::Number(number).text()),
                "bring it within that",
            ),
        }
    }

    pub(super) fn coordinate(&mut self, site: Site<'a>) -> Outcome<f64> {
        self.within(site, -COORDINATE_LIMIT, COORDINATE_LIMIT)
    }

    /// A size that may be 0, for none.
    pub(super) fn amount(&mut self, site: Site<'a>) -> Outcome<f64> {
        if self.number(site)? == 0.0 { Ok(0.0) } else { self.size(site) }
    }

    pub(super) fn size(&mut self, site: Site<'a>) -> Outcome<f64> {
        let size = self.number(site)?;
        self.checked_size(site, size)
    }

    pub(super) fn checked_size(&mut self, site: Site<'a>, size: f64) -> Outcome<f64> {
        let (site, text) = (self.follow(site), Value::Number(size).text());
        match size {
            ..=0.0 => self.fail(
                site,
                format!("a size must be above 0, and this is {text}"),
                "nothing may be thinner than the limit of 0.1",
            ),
            _ if size < THINNEST - 1e-9 => self.fail(
                site,
                format!("{text} is thinner than the limit of 0.1"),
                "draw larger: a figure is about 200 across",
            ),
            _ if size > 2.0 * COORDINATE_LIMIT => self.fail(
                site,
                format!("{text} passes the limit of coordinates within 10,000"),
                "draw smaller: a figure is about 200 across",
            ),
            _ => Ok(size),
        }
    }

    /// A whole number from `low` to `high`.
    pub(super) fn count(&mut self, site: Site<'a>, low: usize, high: usize) -> Outcome<usize> {
        match self.within(site, low as f64, high as f64)? {
            number if (number - number.round()).abs() < 1e-9 => Ok(number.round() as usize),
            number => self.fail(
                self.follow(site),
                format!("{number} is not a whole number"),
                "round it with floor(…) or round(…)",
            ),
        }
    }

    /// A list of numbers, as long as one of `lengths`. `example` shows how it is written.
    pub(super) fn numbers(&mut self, site: Site<'a>, lengths: &[usize], example: &str) -> Outcome<Vec<f64>> {
        let value = self.constant(site)?;
        let numbers =
            value.entries().and_then(|entries| entries.iter().map(Value::number).collect::<Result<Vec<f64>, _>>());
        match numbers {
            Ok(numbers) if numbers.iter().any(|number| number.abs() > 2.0 * COORDINATE_LIMIT) => self.fail(
                site,
                "this passes the limit of coordinates within 10,000",
                "draw smaller: a figure is about 200 across",
            ),
            Ok(numbers) if lengths.contains(&numbers.len()) => Ok(numbers),
            Ok(numbers) => self.fail(
                self.follow(site),
                format!("this list has {} numbers", numbers.len()),
                format!("write it as {example}"),
            ),
            Err(message) => self.fail(self.follow(site), message, format!("write it as {example}")),
        }
    }

    pub(super) fn vector(&mut self, site: Site<'a>) -> Outcome<DVec3> {
        let numbers = self.numbers(site, &[2, 3], "[x, y, z] or [x, y]")?;
        Ok(DVec3::new(numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0.0)))
    }

    /// Two numbers, the first no higher than the second.
    pub(super) fn interval(&mut self, site: Site<'a>) -> Outcome<[f64; 2]> {
        let value = self.constant(site)?;
        match value.entries().unwrap_or_default().iter().map(Value::number).collect::<Vec<_>>()[..] {
            [Ok(low), Ok(high)] if low <= high => Ok([low, high]),
            _ => self.fail(site, "expected two numbers, the lower first", "write it as [low, high]"),
        }
    }

    /// One of `options`, by its bare name or by an expression that may follow the model.
    pub(super) fn keyword(&mut self, site: Site<'a>, what: &str, options: &[&str]) -> Outcome<Formula> {
        // A parameter may share its name with an option, so each step along the way is tried.
        let given = [site, self.follow(site)].into_iter().find(|site| options.contains(&site.node.text.as_str()));
        if let Some(given) = given {
            return Ok(Formula::constant(given.node.text.as_str(), self.place(given)));
        }
        let site = self.follow(site);
        let unknown = |this: &mut Self, word: &str| {
            this.fail(site, format!("there is no {what} `{word}`"), did_you_mean(word, options))
        };
        if is_name(site.node.text.trim_start_matches(['-', '+'])) && self.lookup(site.scope, &site.node.text).is_none()
        {
            return unknown(self, &site.node.text);
        }
        let formula = self.formula(site)?;
        let mut outcomes = vec![&formula.expr];
        while let Some(outcome) = outcomes.pop() {
            match outcome {
                Expr::If(operands) => outcomes.extend(&operands[1..]),
                Expr::Const(value) if !options.contains(&value.text().as_str()) => return unknown(self, &value.text()),
                _ => {}
            }
        }
        Ok(formula)
    }

    /// What one of the names in `table` stands for.
    pub(super) fn word<T: Copy>(&mut self, site: Site<'a>, what: &str, table: &[(&str, T)]) -> Outcome<T> {
        let formula = self.keyword(site, what, &Vec::from_iter(table.iter().map(|(name, _)| *name)))?;
        let word = self.fixed(site, formula.expr)?.text();
        table.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning).ok_or(super::Reported)
    }

    pub(super) fn axis(&mut self, site: Site<'a>) -> Outcome<DVec3> {
        self.word(site, "axis", &AXES)
    }

    /// An axis by its name, or any direction as a list.
    pub(super) fn direction(&mut self, site: Site<'a>) -> Outcome<DVec3> {
        if !matches!(self.follow(site).node.kind, Kind::List(_)) {
            return self.axis(site);
        }
        self.vector(site)?.try_normalize().map_or_else(
            || self.fail(site, "this direction has no length", "write x, y, z or a list such as [1, 0, 1]"),
            Ok,
        )
    }

    /// Text with values in braces.
    pub(super) fn template(&mut self, site: Site<'a>) -> Outcome<Formula> {
        let text = self.shown(site)?;
        let pieces = self.parsed(site, syntax::template(&text))?;
        let pieces = self.each(pieces, |this, piece| match piece {
            Piece::Text(text) => Ok((Expr::Const(text.as_str().into()), Format::default())),
            Piece::Value(ast, format) => match this.given_text(&ast, site) {
                Some(given) => Ok((this.template(given)?.expr, format)),
                None => Ok((this.expr(&ast, site)?, format)),
            },
        })?;
        let expr = self.fold(Expr::Text(pieces), site, 0)?;
        self.depth(&expr, site)?;
        Ok(Formula { expr, at: self.place(site) })
    }

    /// The site of the parameter that `ast` names, if what it was given is words and not an expression.
    fn given_text(&self, ast: &Ast, site: Site<'a>) -> Option<Site<'a>> {
        let Form::Name(name) = &ast.form else { return None };
        let Some(Binding::Lazy(lazy)) = self.lookup(site.scope, name) else { return None };
        let lazy = &self.lazies[lazy];
        let given = self.follow(lazy.site);
        // Only a use's text can be read again: a default that named itself would never end.
        let from_outside =
            lazy.role == super::names::Role::Parameter && (given.scope < site.scope || !given.node.text.contains('{'));
        let is_words = match (&given.node.kind, syntax::expression(&given.node.text)) {
            (Kind::Text, Ok(ast)) => !self.is_value(&ast, given.scope),
            (Kind::Text, Err(_)) => true,
            _ => false,
        };
        (from_outside && is_words).then_some(given)
    }

    /// Whether the names at the top of `ast` are those of values.
    fn is_value(&self, ast: &Ast, scope: usize) -> bool {
        match &ast.form {
            Form::Name(name) => matches!(self.lookup(scope, name), Some(Binding::Known(_) | Binding::Lazy(_))),
            Form::Binary(_, operands) => operands.iter().all(|operand| self.is_value(operand, scope)),
            Form::Member(owner, _) => !matches!(&owner.form, Form::Name(name) if self.lookup(scope, name).is_none()),
            _ => true,
        }
    }

    /// Text that may hold the file's constants.
    pub(super) fn fixed_text(&mut self, site: Site<'a>) -> Outcome<String> {
        let formula = self.template(site)?;
        let Expr::Const(value) = formula.expr else {
            return self.fail(
                site,
                "this text changes as the model runs, but it is only worked out once",
                "use `facts` and `sizes` here; what changes goes in a `text`, a `note` or a `say`",
            );
        };
        let text = value.text();
        self.scene.literals += &text;
        Ok(text)
    }

    /// A condition, with its text for messages.
    pub(super) fn condition(&mut self, site: Site<'a>) -> Outcome<(Formula, String)> {
        Ok((self.formula(site)?, site.node.text.clone()))
    }
}
