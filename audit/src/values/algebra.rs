//! Tells when formulas move together, by finding what they are all functions of.

use super::spans::{Spans, width};
use cutaway_model::{BinaryOp, Expr, Function, Program};
use std::collections::BTreeMap;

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

/// When two values count as the same.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sameness {
    Value,
    /// Whole turns apart is the same too.
    Angle,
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
        self.source_within(expr, is_bounded, &mut BTreeMap::new()).unwrap_or(expr)
    }

    /// `known` has the answer for each `let` that has been opened.
    fn source_within(
        &self,
        expr: &'a Expr,
        is_bounded: &dyn Fn(&'a Expr) -> bool,
        known: &mut BTreeMap<u32, Option<&'a Expr>>,
    ) -> Option<&'a Expr> {
        use Function::{
            Abs, Acos, Asin, Atan, Atan2, Clamp, Cos, Exp, Hypot, Interp, Lerp, Max, Min, Sin, Smoothstep, Sqrt,
        };
        let levels_off = match expr {
            Expr::Const(_) => return None,
            Expr::Derived(slot) => {
                let (found, within) = (known.get(slot).copied(), &self.program.derived[*slot as usize].expr);
                let source = found.unwrap_or_else(|| self.source_within(within, is_bounded, known));
                return *known.entry(*slot).or_insert(source);
            }
            Expr::Binary(
                BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Power,
                _,
            )
            | Expr::Call(Sin | Cos | Sqrt | Asin | Acos | Atan | Atan2 | Abs | Exp | Lerp, _) => false,
            Expr::Call(Min | Max | Hypot | Clamp | Smoothstep, operands) if operands.len() > 1 => true,
            Expr::Call(Interp, operands) if operands[1..].iter().all(|list| matches!(list, Expr::Const(_))) => true,
            _ => return Some(expr),
        };
        let sources =
            Vec::from_iter(expr.operands().filter_map(|operand| self.source_within(operand, is_bounded, known)));
        let first = *sources.first()?;
        let is_alone = sources.iter().all(|source| *source == first) && (!levels_off || is_bounded(first));
        Some(if is_alone { first } else { expr })
    }

    /// After how much of `source` the formula repeats; 0 for a constant.
    pub fn period(&self, expr: &'a Expr, source: &Expr, sameness: Sameness) -> Option<f64> {
        self.period_within(expr, source, sameness, &mut BTreeMap::new())
    }

    fn period_within(
        &self,
        expr: &'a Expr,
        source: &Expr,
        sameness: Sameness,
        known: &mut BTreeMap<(u32, Sameness), Option<f64>>,
    ) -> Option<f64> {
        let is_whole =
            |expr: &Expr| matches!(expr, Expr::Const(value) if value.number().is_ok_and(|own| own.fract() == 0.0));
        let of_operands = match expr {
            Expr::Const(_) => return Some(0.0),
            _ if sameness == Sameness::Angle && self.affine(expr).base == Some(source) => {
                return Some(360.0 / self.affine(expr).rate.abs());
            }
            Expr::Derived(slot) => {
                let (found, within) =
                    (known.get(&(*slot, sameness)).copied(), &self.program.derived[*slot as usize].expr);
                let period = found.unwrap_or_else(|| self.period_within(within, source, sameness, known));
                return *known.entry((*slot, sameness)).or_insert(period);
            }
            _ if expr == source || !expr.has_operands() => return None,
            Expr::Call(Function::Sin | Function::Cos, _) => Sameness::Angle,
            Expr::Binary(BinaryOp::Add | BinaryOp::Subtract, _) => sameness,
            Expr::Binary(BinaryOp::Multiply, operands) if operands.iter().any(is_whole) => sameness,
            _ => Sameness::Value,
        };
        expr.operands().try_fold(0.0, |period, operand| {
            common_period(period, self.period_within(operand, source, of_operands, known)?)
        })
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
