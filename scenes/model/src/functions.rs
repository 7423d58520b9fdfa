//! The operators and built-in functions.

use crate::outcome::{Kind, Outcome};
use crate::{LIST_LIMIT, Value};
use cutaway_core::angle;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Function {
    Min,
    Max,
    Abs,
    Sign,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Exp,
    Log,
    Hypot,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Clamp,
    Lerp,
    Smoothstep,
    Interp,
    Len,
    Sum,
    Sort,
    Range,
    Fill,
    IndexOf,
    Hash,
}

impl Function {
    /// Each function with its name and its parameters; `…` stands for any number more.
    pub const ALL: [(Self, &'static str, &'static str); 29] = [
        (Self::Min, "min", "x, …"),
        (Self::Max, "max", "x, …"),
        (Self::Abs, "abs", "x"),
        (Self::Sign, "sign", "x"),
        (Self::Floor, "floor", "x"),
        (Self::Ceil, "ceil", "x"),
        (Self::Round, "round", "x"),
        (Self::Sqrt, "sqrt", "x"),
        (Self::Exp, "exp", "x"),
        (Self::Log, "log", "x"),
        (Self::Hypot, "hypot", "x, …"),
        (Self::Sin, "sin", "degrees"),
        (Self::Cos, "cos", "degrees"),
        (Self::Tan, "tan", "degrees"),
        (Self::Asin, "asin", "x"),
        (Self::Acos, "acos", "x"),
        (Self::Atan, "atan", "x"),
        (Self::Atan2, "atan2", "y, x"),
        (Self::Clamp, "clamp", "x, low, high"),
        (Self::Lerp, "lerp", "a, b, u"),
        (Self::Smoothstep, "smoothstep", "low, high, x"),
        (Self::Interp, "interp", "x, xs, ys"),
        (Self::Len, "len", "list"),
        (Self::Sum, "sum", "list"),
        (Self::Sort, "sort", "list"),
        (Self::Range, "range", "n"),
        (Self::Fill, "fill", "n, value"),
        (Self::IndexOf, "index_of", "list, value"),
        (Self::Hash, "hash", "x"),
    ];

    /// `None` for a function of lists or text. It has as many `numbers` as it needs.
    pub fn of_numbers(self, numbers: &[f64]) -> Option<f64> {
        let (x, rest) = (*numbers.first()?, numbers[1..].iter().copied());
        Some(match self {
            Self::Min => rest.fold(x, |a, b| if b < a || b.is_nan() { b } else { a }),
            Self::Max => rest.fold(x, |a, b| if b > a || b.is_nan() { b } else { a }),
            Self::Abs => x.abs(),
            Self::Sign => f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => (x + 0.5).floor(),
            Self::Sqrt => x.sqrt(),
            Self::Exp => libm::exp(x),
            Self::Log => libm::log(x),
            Self::Hypot => rest.fold(x * x, |sum, y| sum + y * y).sqrt(),
            Self::Sin => angle::direction(x).y,
            Self::Cos => angle::direction(x).x,
            Self::Tan => angle::direction(x).y / angle::direction(x).x,
            Self::Asin => libm::asin(x).to_degrees(),
            Self::Acos => libm::acos(x).to_degrees(),
            Self::Atan => libm::atan(x).to_degrees(),
            Self::Atan2 => libm::atan2(x, numbers[1]).to_degrees(),
            Self::Clamp => x.max(numbers[1]).min(numbers[2]),
            Self::Lerp => x * (1.0 - numbers[2]) + numbers[1] * numbers[2],
            Self::Smoothstep => {
                let u = ((numbers[2] - x) / (numbers[1] - x)).clamp(0.0, 1.0);
                u * u * (3.0 - 2.0 * u)
            }
            Self::Interp
            | Self::Len
            | Self::Sum
            | Self::Sort
            | Self::Range
            | Self::Fill
            | Self::IndexOf
            | Self::Hash => {
                return None;
            }
        })
    }

    pub fn call(self, arguments: &[Value]) -> Result<Value, String> {
        let number = |index: usize| arguments[index].number();
        let numbers = |values: &[Value]| values.iter().map(Value::number).collect::<Result<Vec<f64>, _>>();
        let count = || match number(0)? {
            count if count > LIST_LIMIT as f64 => Err(too_long()),
            count if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => Err(String::from("the length of a list must be a whole number, 0 or more")),
        };
        Ok(Value::Number(match self {
            Self::Interp => {
                interpolate(number(0)?, &numbers(arguments[1].entries()?)?, &numbers(arguments[2].entries()?)?)?
            }
            Self::Len => match &arguments[0] {
                Value::Text(text) => text.chars().count() as f64,
                list => list.entries()?.len() as f64,
            },
            Self::Sum => numbers(arguments[0].entries()?)?.iter().fold(0.0, |sum, x| sum + x),
            Self::Sort => {
                let mut sorted = numbers(arguments[0].entries()?)?;
                sorted.sort_unstable_by(f64::total_cmp);
                return Ok(Value::list(sorted.into_iter().map(Value::Number)));
            }
            Self::Range => return Ok(Value::list((0..count()?).map(|index| Value::Number(index as f64)))),
            Self::Fill => return Ok(Value::list(vec![arguments[1].clone(); count()?])),
            Self::IndexOf => arguments[0]
                .entries()?
                .iter()
                .position(|entry| *entry == arguments[1])
                .map_or(-1.0, |index| index as f64),
            Self::Hash => match &arguments[0] {
                Value::Text(text) => unit(text.bytes().fold(0, |seed, byte| scramble(seed ^ u64::from(byte)))),
                other => unit((other.number()? + 0.0).to_bits()),
            },
            _ => {
                let spread = match (self, arguments) {
                    (Self::Min | Self::Max | Self::Hypot, [Value::List(entries)]) => entries,
                    _ => arguments,
                };
                let of_none = (self == Self::Hypot).then_some(0.0);
                self.of_numbers(&numbers(spread)?).or(of_none).ok_or("an empty list has no least or greatest entry")?
            }
        }))
    }
}

pub(crate) fn too_long() -> String {
    "a list passes the limit of 10,000 entries".into()
}

fn interpolate(x: f64, xs: &[f64], ys: &[f64]) -> Result<f64, String> {
    if xs.is_empty() || xs.len() != ys.len() || !xs.is_sorted() {
        return Err("`interp` needs two lists of one length, the first rising".into());
    }
    Ok(match xs.partition_point(|known| *known <= x) {
        0 => ys[0],
        after if after == xs.len() => ys[after - 1],
        after => ys[after - 1] + (ys[after] - ys[after - 1]) * (x - xs[after - 1]) / (xs[after] - xs[after - 1]),
    })
}

/// The SplitMix64 finaliser. Concept files depend on its values, so it can never change.
fn scramble(seed: u64) -> u64 {
    let z = seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A number in [0, 1) that depends on every bit of `seed`.
pub(crate) fn unit(seed: u64) -> f64 {
    (scramble(scramble(seed)) >> 11) as f64 / (1u64 << 53) as f64
}

/// The position that `index` names in a list of `length`.
pub(crate) fn position(index: &Value, length: usize) -> Result<usize, String> {
    match index.number()? {
        whole if f64::from(whole as u32) == whole && whole < length as f64 => Ok(whole as usize),
        _ => Err(["the index ", &index.text(), " is not in a list of ", &length.to_string()].concat()),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
    Index,
}

impl BinaryOp {
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value, String> {
        match (self, left, right) {
            (Self::Equal, ..) => return Ok(Value::Bool(left == right)),
            (Self::Unequal, ..) => return Ok(Value::Bool(left != right)),
            (Self::And, ..) => return Ok(if left.is_true() { right } else { left }.clone()),
            (Self::Or, ..) => return Ok(if left.is_true() { left } else { right }.clone()),
            (Self::Index, ..) => return Ok(left.entries()?[position(right, left.entries()?.len())?].clone()),
            (Self::Add, Value::Text(_), _) | (Self::Add, _, Value::Text(_)) => {
                return Ok((left.text() + &right.text()).as_str().into());
            }
            _ => {}
        }
        let Outcome(kind, number) = self.of_numbers(left.number()?, right.number()?);
        Ok(if kind == Kind::Bool { Value::Bool(number != 0.0) } else { Value::Number(number) })
    }

    /// Any operator but `&&`, `||` and indexing.
    #[inline(always)]
    pub(crate) fn of_numbers(self, a: f64, b: f64) -> Outcome {
        match self {
            Self::Add => Outcome(Kind::Number, a + b),
            Self::Subtract => Outcome(Kind::Number, a - b),
            Self::Multiply => Outcome(Kind::Number, a * b),
            Self::Divide => Outcome(Kind::Number, a / b),
            Self::Remainder => {
                let rest = libm::fmod(a, b);
                Outcome(Kind::Number, if rest * b < 0.0 { rest + b } else { rest + 0.0 })
            }
            Self::Power => Outcome(Kind::Number, libm::pow(a, b)),
            Self::Less => Outcome::truth(a < b),
            Self::AtMost => Outcome::truth(a <= b),
            Self::Greater => Outcome::truth(a > b),
            Self::AtLeast => Outcome::truth(a >= b),
            _ => Outcome::truth((a == b) == (self == Self::Equal)),
        }
    }
}
