//! The operators and the functions of numbers, on sets of them.
//!
//! `+ - * /` and `sqrt` are correctly rounded, so they rise and fall as the real ones do, and their
//! ends are found by doing just what the model does. The rest are right to a few last digits, and
//! their ends are moved outwards by more than that.

use super::numbers::{EXACT, Numbers};
use super::spans::{ENDLESS, Pieces, Span, Spans, around, width};
use cutaway_model::{BinaryOp, Function, Value};

/// Many times the share by which a function of `libm`, or a few operations in a row, can be off.
pub const ROUNDING: f64 = 1e-14;

/// What the model gives for a function of these numbers.
pub fn really(function: Function, arguments: &[f64]) -> f64 {
    let of_values = || function.call(&Vec::from_iter(arguments.iter().copied().map(Value::Number))).ok()?.number().ok();
    function.of_numbers(arguments).or_else(of_values).unwrap_or(f64::NAN)
}

pub fn really_apply(op: BinaryOp, left: f64, right: f64) -> f64 {
    op.apply(&left.into(), &right.into()).and_then(|result| result.number()).unwrap_or(f64::NAN)
}

/// Rounded outwards, but never across 0, as no function here gets a sign wrong.
fn outwards([low, high]: Span) -> Span {
    let slack = |end: f64| if end.is_finite() { end.abs() * ROUNDING + f64::MIN_POSITIVE } else { 0.0 };
    [
        if low >= 0.0 { (low - slack(low)).max(0.0) } else { low - slack(low) },
        if high <= 0.0 { (high + slack(high)).min(0.0) } else { high + slack(high) },
    ]
}

fn is_point([low, high]: Span) -> bool {
    low == high
}

fn holds_zero([low, high]: Span) -> bool {
    low <= 0.0 && high >= 0.0
}

fn is_endless(span: Span) -> bool {
    span.iter().any(|end| end.is_infinite())
}

fn corners(a: Span, b: Span, operation: impl Fn(f64, f64) -> f64) -> Span {
    around([operation(a[0], b[0]), operation(a[0], b[1]), operation(a[1], b[0]), operation(a[1], b[1])])
}

/// What `image` gives for each pair of pieces. It adds spans to the list, and says whether it can give NaN.
fn pairwise(
    [left, right]: [&Numbers; 2],
    fractional: bool,
    image: impl Fn(Span, Span, &mut Pieces) -> bool,
) -> Numbers {
    let (mut pieces, mut nan) = (Pieces::new(), left.nan || right.nan);
    pieces.reserve(left.spans.pieces().len() * right.spans.pieces().len());
    for a in left.spans.pieces() {
        for b in right.spans.pieces() {
            nan |= image(*a, *b, &mut pieces);
        }
    }
    Numbers::new(Spans::of(pieces), nan, fractional)
}

/// An operator that takes two numbers: any but `&&`, `||` and indexing.
pub fn apply(op: BinaryOp, left: &Numbers, right: &Numbers) -> Numbers {
    if left.is_empty() || right.is_empty() {
        return Numbers::default();
    }
    let (both, fractional) = ([left, right], left.fractional || right.fractional);
    match op {
        BinaryOp::Add | BinaryOp::Subtract => pairwise(both, fractional, |a, b, pieces| {
            pieces.push(corners(a, b, |a, b| if op == BinaryOp::Add { a + b } else { a - b }));
            is_endless(a) && is_endless(b)
        }),
        BinaryOp::Multiply => pairwise(both, fractional, |a, b, pieces| {
            pieces.push(corners(a, b, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b }));
            holds_zero(a) && is_endless(b) || holds_zero(b) && is_endless(a)
        }),
        BinaryOp::Divide => pairwise(both, true, |a, b, pieces| {
            pieces.push(if holds_zero(b) { ENDLESS } else { corners(a, b, |a, b| a / b) });
            holds_zero(a) && holds_zero(b) || is_endless(a) && is_endless(b)
        }),
        BinaryOp::Remainder => pairwise(both, fractional, |a, b, pieces| remainder(a, b, fractional, pieces)),
        BinaryOp::Power => {
            // NaN to the power of 0, and 1 to the power of NaN, are 1.
            let of_nan = Numbers::points((left.nan || right.nan).then_some(1.0));
            pairwise(both, true, power).union(&of_nan)
        }
        _ => compare(op, left, right),
    }
}

fn compare(op: BinaryOp, left: &Numbers, right: &Numbers) -> Numbers {
    let unordered = left.nan || right.nan;
    let [less, same, greater] = match left.hull().zip(right.hull()) {
        Some((a, b)) => [a[0] < b[1], a[0] <= b[1] && b[0] <= a[1] && left.and(right).hull().is_some(), a[1] > b[0]],
        None => [false; 3],
    };
    match op {
        BinaryOp::Less => Numbers::truths(unordered || same || greater, less),
        BinaryOp::AtMost => Numbers::truths(unordered || greater, less || same),
        BinaryOp::Greater => Numbers::truths(unordered || same || less, greater),
        BinaryOp::AtLeast => Numbers::truths(unordered || less, greater || same),
        BinaryOp::Equal => Numbers::truths(unordered || less || greater, same),
        _ => Numbers::truths(same, unordered || less || greater),
    }
}

fn remainder(a: Span, b: Span, fractional: bool, pieces: &mut Pieces) -> bool {
    /// A rest smaller than this may keep the wrong sign, as its product with the divisor rounds to 0.
    const FAINT: f64 = 1e-100;
    let rest = |a: f64| really_apply(BinaryOp::Remainder, a, b[0]);
    let nan = holds_zero(b) || is_endless(a);
    if is_point(a) && is_point(b) {
        pieces.push(around([rest(a[0])]));
        return nan;
    }
    let is_faint = |span: Span| span[0] < FAINT && span[1] > -FAINT;
    let signs_differ = a[0] < 0.0 && b[1] > 0.0 || a[1] > 0.0 && b[0] < 0.0;
    if fractional && signs_differ && (is_faint(a) || is_faint(b)) {
        pieces.extend([[-FAINT, FAINT], [b[0].min(0.0), b[1].max(0.0)]]);
        return nan;
    }
    // Only adding the divisor to a rest of the other sign can round up to the divisor itself.
    let is_reached = signs_differ && (fractional || b[0].abs().max(b[1].abs()) >= EXACT);
    let [low, high] = if is_reached { b } else { [b[0].next_up(), b[1].next_down()] };
    let whole = [low.min(0.0), high.max(0.0)];
    if nan || !is_point(b) || b[0].is_infinite() || width(a) >= 0.999 * b[0].abs() {
        pieces.push(whole);
        return nan;
    }
    match a.map(rest) {
        [first, last] if first <= last => pieces.push([first, last]),
        [first, last] => pieces.extend([[first, whole[1]], [whole[0], last]]),
    }
    false
}

fn power(a: Span, b: Span, pieces: &mut Pieces) -> bool {
    // The sign of a zero is not known, and a negative power shows it.
    if holds_zero(a) && b[0] < 0.0 {
        pieces.push(ENDLESS);
        return a[0] < 0.0;
    }
    if is_point(a) && is_point(b) {
        let value = libm::pow(a[0], b[0]);
        pieces.push(around([value]));
        return value.is_nan();
    }
    if a[1] >= 0.0 {
        pieces.push(outwards(corners([a[0].max(0.0), a[1]], b, libm::pow)));
    }
    if a[0] >= 0.0 {
        return false;
    }
    let is_whole_power = is_point(b) && b[0].fract() == 0.0;
    pieces.push(if is_whole_power { outwards(corners([a[0], a[1].min(0.0)], b, libm::pow)) } else { ENDLESS });
    !is_whole_power
}

pub fn magnitude(values: &Numbers) -> Numbers {
    Numbers::new(
        values.spans.map(|[low, high]| [low.max(-high).max(0.0), high.max(-low)]),
        values.nan,
        values.fractional,
    )
}

/// `x * x`, where both are the same value.
pub fn square(values: &Numbers) -> Numbers {
    Numbers::new(magnitude(values).spans.map(|span| span.map(|end| end * end)), values.nan, values.fractional)
}

/// The lesser or the greater of two values. As in `min` and `max`, NaN wins.
pub fn extreme(left: &Numbers, right: &Numbers, pick: fn(f64, f64) -> f64) -> Numbers {
    let spans = left.spans.zip(&right.spans, |a, b| [pick(a[0], b[0]), pick(a[1], b[1])]);
    Numbers::new(spans, left.nan || right.nan, left.fractional || right.fractional)
}

/// The same, where NaN loses, as in `clamp`.
fn extreme_number(left: &Numbers, right: &Numbers, pick: fn(f64, f64) -> f64) -> Numbers {
    let mut all = Numbers { nan: false, ..extreme(left, right, pick) };
    for (own, other) in [(left, right), (right, left)] {
        if own.nan {
            all = all.union(other);
        }
    }
    all
}

/// A function that only rises or only falls in its `domain`, and is NaN outside it.
fn monotone(function: Function, values: &Numbers, domain: Span) -> Numbers {
    let inside = values.spans.within(domain);
    let image = |piece: Span| match around(piece.map(|end| really(function, &[end]))) {
        ends if is_point(piece) || function == Function::Sqrt => ends,
        ends => outwards(ends),
    };
    Numbers::new(inside.map(image), values.nan || inside != values.spans, true)
}

/// `sin` or `cos`, which is 1 at `crest` degrees.
fn wave(function: Function, values: &Numbers, crest: f64) -> Numbers {
    let image = |piece @ [low, high]: Span| {
        let ends = around(piece.map(|end| really(function, &[end])));
        if is_point(piece) {
            return ends;
        }
        let passes = |peak: f64| ((low - peak - 1e-6) / 360.0).ceil() * 360.0 + peak <= high + 1e-6;
        let is_vast = low.abs().max(high.abs()) > 1e9;
        let [least, most] = outwards(ends);
        [
            if is_vast || passes(crest + 180.0) { -1.0 } else { least.max(-1.0) },
            if is_vast || passes(crest) { 1.0 } else { most.min(1.0) },
        ]
    };
    Numbers::new(
        values.spans.map(image),
        values.nan || values.hull().is_some_and(|hull| width(hull).is_nan() || is_endless(hull)),
        true,
    )
}

fn bearing(y: Span, x: Span, pieces: &mut Pieces) -> bool {
    let ends = corners(y, x, |y, x| really(Function::Atan2, &[y, x]));
    pieces.push(match holds_zero(y) && x[0] <= 0.0 {
        true => [-180.0, 180.0],
        false if is_point(y) && is_point(x) => ends,
        false => outwards(ends),
    });
    false
}

fn lerp([from, to, share]: [&Numbers; 3]) -> Numbers {
    let left = apply(BinaryOp::Subtract, &Numbers::exactly(1.0), share);
    let terms = [apply(BinaryOp::Multiply, from, &left), apply(BinaryOp::Multiply, to, share)];
    let by_terms = apply(BinaryOp::Add, &terms[0], &terms[1]);
    let (Some(a), Some(b), Some(u), true) = (from.hull(), to.hull(), share.hull(), by_terms.spans.is_bounded()) else {
        return by_terms;
    };
    // The terms forget that they have one share between them. The whole is greatest at a corner.
    let largest = |span: Span| span[0].abs().max(span[1].abs());
    let slack = ROUNDING * (largest(a) + largest(b)) * (1.0 + largest(u)) + f64::MIN_POSITIVE;
    let at_corners = |[low, high]: Span| {
        let ends = [low, high].map(|share| corners(a, b, |a, b| really(Function::Lerp, &[a, b, share])));
        [ends[0][0].min(ends[1][0]) - slack, ends[0][1].max(ends[1][1]) + slack]
    };
    Numbers::new(by_terms.spans.and(&share.spans.map(at_corners)), by_terms.nan, by_terms.fractional)
}

/// How far `smoothstep`'s argument is from its low end to its high one.
pub fn share_of_step([low, high, value]: [&Numbers; 3]) -> Numbers {
    let [gone, whole] = [value, high].map(|end| apply(BinaryOp::Subtract, end, low));
    let share = apply(BinaryOp::Divide, &gone, &whole);
    Numbers::new(share.spans.map(|span| span.map(|end| end.clamp(0.0, 1.0))), share.nan, true)
}

fn smoothstep(arguments: [&Numbers; 3]) -> Numbers {
    let share = share_of_step(arguments);
    let image = |piece: Span| match around(piece.map(|end| really(Function::Smoothstep, &[0.0, 1.0, end]))) {
        ends if is_point(piece) => ends,
        ends => outwards(ends).map(|end| end.min(1.0)),
    };
    Numbers::new(share.spans.map(image), share.nan, true)
}

/// A function whose arguments are all numbers; `None` for any other.
pub fn call(function: Function, arguments: &[&Numbers]) -> Option<Numbers> {
    let stepped = |values: &Numbers| values.spans.map(|span| span.map(|end| really(function, &[end])));
    let folded = |pick| arguments[1..].iter().fold(arguments[0].clone(), |so_far, next| extreme(&so_far, next, pick));
    Some(match (function, arguments) {
        (Function::Min, [_, ..]) => folded(f64::min),
        (Function::Max, [_, ..]) => folded(f64::max),
        (Function::Clamp, [value, low, high]) => extreme_number(&extreme_number(value, low, f64::max), high, f64::min),
        (Function::Abs, [value]) => magnitude(value),
        (Function::Floor | Function::Ceil | Function::Round, [value]) => Numbers::new(stepped(value), value.nan, false),
        (Function::Sign, [value]) => {
            Numbers::new(stepped(value), false, false).union(&Numbers::points(value.nan.then_some(0.0)))
        }
        (Function::Exp | Function::Atan, [value]) => monotone(function, value, ENDLESS),
        (Function::Sqrt | Function::Log, [value]) => monotone(function, value, [0.0, f64::INFINITY]),
        (Function::Asin | Function::Acos, [value]) => monotone(function, value, [-1.0, 1.0]),
        (Function::Hypot, _) => {
            let sum =
                arguments.iter().fold(Numbers::exactly(0.0), |sum, side| apply(BinaryOp::Add, &sum, &square(side)));
            monotone(Function::Sqrt, &sum, [0.0, f64::INFINITY])
        }
        (Function::Cos, [angle]) => wave(function, angle, 0.0),
        (Function::Sin, [angle]) => wave(function, angle, 90.0),
        (Function::Tan, [angle]) => {
            apply(BinaryOp::Divide, &wave(Function::Sin, angle, 90.0), &wave(Function::Cos, angle, 0.0))
        }
        (Function::Atan2, [y, x]) => pairwise([y, x], true, bearing),
        (Function::Lerp, &[from, to, share]) => lerp([from, to, share]),
        (Function::Smoothstep, &[low, high, value]) => smoothstep([low, high, value]),
        _ => return None,
    })
}
