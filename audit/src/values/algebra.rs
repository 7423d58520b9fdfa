//! Tells when formulas move together, by finding what they are all functions of.

use super::spans::{Spans, width};
use cutaway_model::{BinaryOp, Expr, Function, Program};

/// Past this, a sum loses too many of its digits to be taken as exact.
const LARGEST_OFFSET: f64 = 1e9;

/// `rate * base + offset`; a constant has no base.
#[derive(Clone, Copy, Debug)]
pub struct Affine<'a> {
    pub base: Option<&'a Expr>,
    pub rate: f64,
    pub offset: f64,
}

impl Affine<'_> {
    fn scaled(self, by: f64) -> Self {
        Self { base: self.base.filter(|_| by != 0.0), rate: self.rate * by, offset: self.offset * by }
    }
}

/// What is known of each `let`, so that a long chain of them is walked once.
pub struct Algebra<'a> {
    program: &'a Program,
    affine: Vec<Affine<'a>>,
}

impl<'a> Algebra<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut algebra = Self { program, affine: Vec::new() };
        for formula in &program.derived {
            algebra.affine.push(algebra.affine(&formula.expr));
        }
        algebra
    }

    pub fn resolved(&self, mut expr: &'a Expr) -> &'a Expr {
        while let Expr::Derived(slot) = expr {
            expr = &self.program.derived[*slot as usize].expr;
        }
        expr
    }

    pub fn affine(&self, expr: &'a Expr) -> Affine<'a> {
        let itself = Affine { base: Some(expr), rate: 1.0, offset: 0.0 };
        let sum = |a: Affine<'a>, b: Affine<'a>| match (a.base, b.base) {
            (Some(first), Some(second)) if first != second => itself,
            // What is left when two terms cancel is their rounding.
            _ if (a.rate + b.rate).abs() < 1e-6 * a.rate.abs() => itself,
            _ if a.offset.abs().max(b.offset.abs()) > LARGEST_OFFSET => itself,
            _ => Affine { base: a.base.or(b.base), rate: a.rate + b.rate, offset: a.offset + b.offset },
        };
        match expr {
            Expr::Const(value) => value.number().map_or(itself, |offset| Affine { base: None, rate: 0.0, offset }),
            Expr::Derived(slot) => self.affine[*slot as usize],
            Expr::Binary(
                op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide),
                operands,
            ) => match (op, operands.each_ref().map(|operand| self.affine(operand))) {
                (BinaryOp::Add, [a, b]) => sum(a, b),
                (BinaryOp::Subtract, [a, b]) => sum(a, b.scaled(-1.0)),
                (
                    BinaryOp::Multiply,
                    [Affine { base: None, offset, .. }, other] | [other, Affine { base: None, offset, .. }],
                ) => other.scaled(offset),
                (BinaryOp::Divide, [a, Affine { base: None, offset, .. }]) if offset != 0.0 => a.scaled(1.0 / offset),
                _ => itself,
            },
            _ => itself,
        }
    }

    /// The innermost number that `expr` is a smooth function of: itself, if it has several.
    pub fn source(&self, expr: &'a Expr, is_bounded: &dyn Fn(&'a Expr) -> bool) -> &'a Expr {
        self.source_within(expr, is_bounded, &mut 400).unwrap_or(expr)
    }

    fn source_within(&self, expr: &'a Expr, is_bounded: &dyn Fn(&'a Expr) -> bool, fuel: &mut u32) -> Option<&'a Expr> {
        use Function::{
            Abs, Acos, Asin, Atan, Atan2, Clamp, Cos, Exp, Hypot, Interp, Lerp, Max, Min, Sin, Smoothstep, Sqrt,
        };
        let expr = self.resolved(expr);
        *fuel = fuel.saturating_sub(1);
        let levels_off = match expr {
            Expr::Const(_) => return None,
            _ if *fuel == 0 => return Some(expr),
            Expr::Binary(
                BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Power,
                _,
            )
            | Expr::Call(Sin | Cos | Sqrt | Asin | Acos | Atan | Atan2 | Abs | Exp | Lerp, _) => false,
            Expr::Call(Min | Max | Hypot | Clamp | Smoothstep, operands) if operands.len() > 1 => true,
            Expr::Call(Interp, operands) if operands[1..].iter().all(|list| matches!(list, Expr::Const(_))) => true,
            _ => return Some(expr),
        };
        let sources = Vec::from_iter(
            expr.operands().into_iter().filter_map(|operand| self.source_within(operand, is_bounded, fuel)),
        );
        let first = *sources.first()?;
        let is_alone = sources.iter().all(|source| *source == first) && (!levels_off || is_bounded(first));
        Some(if is_alone { first } else { expr })
    }

    /// After how much of `source` the formula repeats; 0 for a constant.
    pub fn period(&self, expr: &'a Expr, source: &Expr, fuel: &mut u32) -> Option<f64> {
        *fuel = fuel.checked_sub(1)?;
        match self.resolved(expr) {
            Expr::Const(_) => Some(0.0),
            expr if expr == source || expr.operands().is_empty() => None,
            Expr::Call(Function::Sin | Function::Cos, angle) if self.affine(&angle[0]).base == Some(source) => {
                Some(360.0 / self.affine(&angle[0]).rate.abs())
            }
            expr => expr
                .operands()
                .into_iter()
                .try_fold(0.0, |period, operand| common_period(period, self.period(operand, source, fuel)?)),
        }
    }
}

/// The least period that is a small multiple of both; 0 stands for any.
pub fn common_period(first: f64, second: f64) -> Option<f64> {
    if first == 0.0 || second == 0.0 {
        return Some(first.max(second));
    }
    let fits = |period: &f64| (period / second - (period / second).round()).abs() < 1e-12;
    (1..=120).map(|count| first * f64::from(count)).find(fits)
}

/// The values to try in place of `values`, for what is as it was after each `period` of them.
pub fn one_period(values: Spans, period: Option<f64>) -> Spans {
    let Some((hull @ [low, _], period)) = values.hull().zip(period) else { return values };
    let start = if low.abs() < LARGEST_OFFSET { low } else { 0.0 };
    if width(hull) > period { Spans::between(start, start + period) } else { values }
}
