//! How a formula follows one number across a span of it: a straight line, and how far it can stray
//! from that. The error shrinks as the square of the span, so terms that cancel are seen to.

use super::arithmetic::{self, ROUNDING, really, really_apply};
use super::calls;
use super::numbers::Numbers;
use super::possible::Possible;
use super::reading::Reading;
use super::spans::{Span, around, middle, width};
use cutaway_model::{BinaryOp, Expr, Function};
use std::collections::BTreeMap;

/// As the source runs from the low end of its span to the high one, and `u` from -1 to 1, the value
/// is within `error` of `middle + rise * u`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    pub middle: f64,
    pub rise: f64,
    pub error: f64,
    /// The value is within this too.
    pub span: Span,
}

/// A formula's value at the middle of its operands, and all that its derivative by each can be.
type Tangent = (f64, Vec<Numbers>);

struct Slopes<'s, 'r, 'a> {
    reading: &'s mut Reading<'r, 'a>,
    source: &'s Expr,
    derived: BTreeMap<u32, Option<Slope>>,
}

impl Slope {
    /// Of a value that is anywhere in `span`, whatever the source does.
    pub fn level(span: Span) -> Self {
        Self { middle: middle(span), rise: 0.0, error: width(span) / 2.0, span }
    }

    /// Of a value that runs evenly through `span`.
    pub fn even(span: Span) -> Self {
        Self { middle: middle(span), rise: width(span) / 2.0, error: 0.0, span }
    }

    /// Of the finite values of `expr`, as the pinned `source` moves. `None` if it has none.
    pub fn of(reading: &mut Reading, expr: &Expr, source: &Expr) -> Option<Self> {
        reading.remember();
        let finite = reading.numbers(expr).hull()?;
        Slopes { reading, source, derived: BTreeMap::new() }.of(expr).or(Some(Self::level(finite)))
    }

    /// The values that it takes and its middle, which all lie where a derivative must be known.
    fn reach(&self) -> Numbers {
        Numbers::between(around([self.span[0], self.span[1], self.middle]))
    }
}

impl Slopes<'_, '_, '_> {
    /// `None` unless it is a number of ordinary size all through.
    fn of(&mut self, expr: &Expr) -> Option<Slope> {
        if let Some(span) = self.reading.pin(expr) {
            return Some(if expr == self.source { Slope::even(span) } else { Slope::level(span) });
        }
        if let Expr::Derived(slot) = expr {
            let known = self.derived.get(slot).copied();
            let slope = known.unwrap_or_else(|| self.of(&self.reading.model.program.derived[*slot as usize].expr));
            return *self.derived.entry(*slot).or_insert(slope);
        }
        let value = self.reading.of(expr);
        let is_ordinary = value.is_numeric() && !value.numbers.nan && value.numbers.spans.is_bounded();
        let level = Slope::level(value.numbers.hull().filter(|_| is_ordinary)?);
        let Some(slope) = self.through_operands(expr).filter(|_| level.error > 0.0) else { return Some(level) };
        let most = slope.rise.abs() + slope.error;
        let span = [level.span[0].max(slope.middle - most), level.span[1].min(slope.middle + most)];
        Some(if slope.error < level.error && span[0] <= span[1] { Slope { span, ..slope } } else { level })
    }

    fn through_operands(&mut self, expr: &Expr) -> Option<Slope> {
        let (operands, lists): (&[Expr], &[Expr]) = match expr {
            Expr::If(operands) => {
                let condition = self.reading.of(&operands[0]);
                let truth = [false, true].into_iter().find(|truth| !condition.can_be(!truth))?;
                return self.of(&operands[2 - usize::from(truth)]);
            }
            Expr::Binary(BinaryOp::Index, operands) => {
                let Expr::List(entries) = self.reading.model.resolved(&operands[0]) else { return None };
                let place = self.reading.of(&operands[1]).numbers.only()?;
                return self.of(entries.get(place as usize)?);
            }
            Expr::Binary(_, operands) => (&operands[..], &[]),
            Expr::Call(Function::Interp, operands) => operands.split_at(1),
            Expr::Call(_, operands) => (operands, &[]),
            _ => return None,
        };
        let slopes = operands.iter().map(|operand| self.of(operand)).collect::<Option<Vec<_>>>()?;
        let (middle, derivatives) = match (expr, lists) {
            (Expr::Binary(op, _), _) => of_operator(*op, &slopes)?,
            (_, [xs, ys]) => of_table(&slopes[0], &self.reading.of(xs), &self.reading.of(ys))?,
            (Expr::Call(function, _), _) => of_function(*function, &slopes)?,
            _ => return None,
        };

        let (mut rise, mut error, mut size) = (0.0, 0.0, middle.abs());
        for (slope, derivative) in slopes.iter().zip(derivatives) {
            let rates = derivative.hull().filter(|_| !derivative.nan)?;
            let (rate, moved) = (super::middle(rates), slope.rise.abs() + slope.error);
            rise += rate * slope.rise;
            error += rate.abs() * slope.error + width(rates) / 2.0 * moved;
            size += (rate.abs() + width(rates)) * (slope.middle.abs() + moved);
        }
        error += size * ROUNDING;
        (middle + rise + error).is_finite().then_some(Slope { middle, rise, error, span: [middle; 2] })
    }
}

fn constant(value: f64) -> Numbers {
    Numbers::exactly(value)
}

fn times(left: &Numbers, right: &Numbers) -> Numbers {
    arithmetic::apply(BinaryOp::Multiply, left, right)
}

fn over(left: &Numbers, right: &Numbers) -> Numbers {
    arithmetic::apply(BinaryOp::Divide, left, right)
}

fn minus(left: &Numbers, right: &Numbers) -> Numbers {
    arithmetic::apply(BinaryOp::Subtract, left, right)
}

fn of_operator(op: BinaryOp, slopes: &[Slope]) -> Option<Tangent> {
    let (a, b) = (slopes[0].reach(), slopes[1].reach());
    let derivatives = match op {
        BinaryOp::Add => [1.0, 1.0].map(constant),
        BinaryOp::Subtract => [1.0, -1.0].map(constant),
        BinaryOp::Multiply => [b, a],
        BinaryOp::Divide => [over(&constant(1.0), &b), over(&a, &times(&constant(-1.0), &arithmetic::square(&b)))],
        BinaryOp::Power => {
            let lower = arithmetic::apply(op, &a, &constant(b.only()? - 1.0));
            [times(&b, &lower), constant(0.0)]
        }
        _ => return None,
    };
    Some((really_apply(op, slopes[0].middle, slopes[1].middle), derivatives.to_vec()))
}

fn of_function(function: Function, slopes: &[Slope]) -> Option<Tangent> {
    let reaches = Vec::from_iter(slopes.iter().map(Slope::reach));
    let call = |function: Function, arguments: &[&Numbers]| arithmetic::call(function, arguments).unwrap_or_default();
    let (x, one, degree) = (&reaches[0], constant(1.0), constant(1f64.to_radians()));
    let whole = call(function, &Vec::from_iter(&reaches));
    // Of several arguments, one counts in full where the result is that one, and not at all elsewhere.
    let chosen = |place: usize| {
        let meets = |reach: &Numbers| reach.spans.and(&whole.filled().spans).hull().is_some();
        let others = reaches.iter().enumerate().any(|(other, reach)| other != place && meets(reach));
        Numbers::truths(others, meets(&reaches[place])).filled()
    };
    let derivatives = match function {
        Function::Abs => vec![call(Function::Sign, &[x]).filled()],
        Function::Min | Function::Max | Function::Clamp => (0..reaches.len()).map(chosen).collect(),
        Function::Sqrt => vec![over(&constant(0.5), &whole)],
        Function::Exp => vec![whole],
        Function::Log => vec![over(&one, x)],
        Function::Hypot => reaches.iter().map(|side| over(side, &whole)).collect(),
        Function::Sin => vec![times(&degree, &call(Function::Cos, &[x]))],
        Function::Cos => vec![times(&minus(&constant(0.0), &degree), &call(Function::Sin, &[x]))],
        Function::Asin | Function::Acos => {
            let root = call(Function::Sqrt, &[&minus(&one, &arithmetic::square(x))]);
            vec![over(&constant(if function == Function::Asin { 1.0 } else { -1.0 }), &times(&degree, &root))]
        }
        Function::Atan => vec![over(&one, &times(&degree, &arithmetic::square(&call(Function::Hypot, &[x, &one]))))],
        Function::Atan2 if width(whole.hull()?) < 360.0 => {
            let scale = times(&degree, &arithmetic::square(&call(Function::Hypot, &[x, &reaches[1]])));
            vec![over(&reaches[1], &scale), over(&minus(&constant(0.0), x), &scale)]
        }
        Function::Lerp => vec![minus(&one, &reaches[2]), reaches[2].clone(), minus(&reaches[1], x)],
        Function::Smoothstep => {
            let (share, run) =
                (arithmetic::share_of_step([x, &reaches[1], &reaches[2]]), reaches[1].only()? - x.only()?);
            vec![constant(0.0), constant(0.0), over(&times(&share, &minus(&one, &share)), &constant(run / 6.0))]
        }
        _ => return None,
    };
    Some((really(function, &Vec::from_iter(slopes.iter().map(|slope| slope.middle))), derivatives))
}

fn of_table(slope: &Slope, xs: &Possible, ys: &Possible) -> Option<Tangent> {
    let (table, [low, high]) = (calls::table(xs, ys)?, slope.reach().hull()?);
    let [xs, ys] = &table;
    let met = (1..xs.len()).filter(|knot| xs[knot - 1] <= high && xs[*knot] >= low);
    let rates = met.map(|knot| (ys[knot] - ys[knot - 1]) / (xs[knot] - xs[knot - 1]));
    let beyond = (low < xs[0] || high > xs[xs.len() - 1] || xs.len() == 1).then_some(0.0);
    // The table's own numbers round too, and a step in it has no derivative.
    let largest = xs.iter().chain(ys).fold(0.0, |most: f64, number| most.max(number.abs()));
    let is_smooth = largest < 1e5 && xs.windows(2).all(|pair| pair[1] - pair[0] > 1e-5);
    is_smooth.then(|| (calls::look_up(&table)(slope.middle), vec![Numbers::points(rates.chain(beyond)).filled()]))
}
