use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(Arc<str>),
    List(Arc<Vec<Value>>),
}

/// How a number is written in text, as in `{share:.1%}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Format {
    /// Without it, up to three decimals are shown, or all of a number such as 0.00125 that has only three digits.
    pub decimals: Option<u8>,
    /// The fewest digits before the point; zeros fill it.
    pub digits: u8,
    pub thousands: bool,
    pub percent: bool,
}

impl Value {
    pub fn list(values: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Arc::new(values.into_iter().collect()))
    }

    #[inline]
    pub fn number(&self) -> Result<f64, String> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Bool(truth) => Ok(f64::from(u8::from(*truth))),
            other => Err(other.is_not("a number")),
        }
    }

    #[inline]
    pub fn entries(&self) -> Result<&[Self], String> {
        match self {
            Self::List(entries) => Ok(entries),
            other => Err(other.is_not("a list")),
        }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Number(number) => *number != 0.0,
            Self::Bool(truth) => *truth,
            Self::Text(text) => !text.is_empty(),
            Self::List(_) => true,
        }
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::List(entries) => entries.iter().all(Self::is_finite),
            _ => true,
        }
    }

    /// How many entries it holds at every depth, or `None` if that is more than `most` or it nests
    /// deeper than `depth`.
    pub(crate) fn weight(&self, most: usize, depth: u8) -> Option<usize> {
        let Self::List(entries) = self else { return Some(0) };
        let depth = depth.checked_sub(1)?;
        entries.iter().try_fold(entries.len(), |sum, entry| Some(sum + entry.weight(most.checked_sub(sum)?, depth)?))
    }

    #[cold]
    pub(crate) fn is_not(&self, expected: &str) -> String {
        ["expected ", expected, ", but this is ", self.kind()].concat()
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Bool(_) => "true or false",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
        }
    }

    /// The value as a reader sees it.
    pub fn text(&self) -> String {
        self.formatted(Format::default())
    }

    pub fn formatted(&self, format: Format) -> String {
        match self {
            Self::Number(number) => format.apply(*number),
            Self::Bool(truth) => (if *truth { "true" } else { "false" }).into(),
            Self::Text(text) => (**text).into(),
            Self::List(entries) => Vec::from_iter(entries.iter().map(|entry| entry.formatted(format))).join(", "),
        }
    }
}

/// `true` equals 1, and lists are equal if their entries are.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Text(_) | Self::List(_), _) | (_, Self::Text(_) | Self::List(_)) => false,
            _ => self.number() == other.number(),
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// What takes more decimals than this to show is left over from rounding, unless a step says otherwise.
const FINEST_NOISE: usize = 12;
const MOST_PLACES: usize = 30;

fn shifted(number: f64, places: usize) -> f64 {
    (0..places).fold(number.abs(), |scaled, _| scaled * 10.0)
}

/// The fewest decimals at which `number` is at least so many `units` of the last.
pub(crate) fn places_for(number: f64, units: f64) -> usize {
    (0..MOST_PLACES).find(|places| shifted(number, *places) >= units * (1.0 - 1e-9)).unwrap_or(MOST_PLACES)
}

/// The fewest decimals that show all of `number` but its rounding, if `most` are enough.
fn exact_places(number: f64, most: usize) -> Option<usize> {
    (0..=most).find(|places| {
        let scaled = shifted(number, *places);
        (scaled - libm::round(scaled)).abs() <= (scaled * 1e-9).min(1e-5)
    })
}

impl Format {
    /// One of a row of numbers that are `step` apart: all of it if it ends soon, and else to three digits of the step.
    pub fn graduation(number: f64, step: f64) -> String {
        let places = places_for(step, 100.0);
        Self::trimmed(number, exact_places(number, places + 3).unwrap_or(places))
    }

    /// To so many decimals, without zeros at the end.
    pub(crate) fn trimmed(number: f64, places: usize) -> String {
        Self::default().with_places(number, places)
    }

    // Written on integers: the library's float formatting would add a tenth to the player.
    fn apply(self, number: f64) -> String {
        let places = match self.decimals {
            Some(decimals) => usize::from(decimals),
            None if self.percent => 0,
            None => exact_places(number, places_for(number, 100.0).min(FINEST_NOISE)).unwrap_or(0).max(3),
        };
        self.with_places(number, places)
    }

    fn with_places(self, number: f64, places: usize) -> String {
        let scaled = shifted(number * if self.percent { 100.0 } else { 1.0 }, places);
        if !number.is_finite() || scaled >= 1e37 {
            return (if number.is_nan() {
                "NaN"
            } else if number < 0.0 {
                "-∞"
            } else {
                "∞"
            })
            .into();
        }
        let whole = number.fract() == 0.0 && !self.percent;
        let units = if whole { number.abs() as u128 * 10u128.pow(places as u32) } else { libm::round(scaled) as u128 };
        let digits = units.to_string();
        let digits = "0".repeat((places + usize::from(self.digits.max(1))).saturating_sub(digits.len())) + &digits;
        let (before, after) = digits.split_at(digits.len() - places);
        let mut text = String::from(if number < 0.0 && units > 0 { "-" } else { "" });
        for (index, digit) in before.chars().enumerate() {
            if self.thousands && index > 0 && (before.len() - index).is_multiple_of(3) {
                text.push(',');
            }
            text.push(digit);
        }
        let after = if self.decimals.is_some() { after } else { after.trim_end_matches('0') };
        text + if after.is_empty() { "" } else { "." } + after + if self.percent { "%" } else { "" }
    }
}
