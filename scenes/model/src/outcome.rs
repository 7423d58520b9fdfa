//! What an expression comes to, in a form that is passed in registers. Nearly all are numbers.

use crate::Value;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Number,
    /// Its number is 0 or 1.
    Bool,
    /// Text, a list or an error, which the evaluator holds.
    Held,
}

#[derive(Clone, Copy)]
pub(crate) struct Outcome(pub Kind, pub f64);

impl Outcome {
    #[inline]
    pub fn truth(truth: bool) -> Self {
        Self(Kind::Bool, f64::from(u8::from(truth)))
    }

    #[inline]
    pub fn of_plain(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(Self(Kind::Number, *number)),
            Value::Bool(truth) => Some(Self::truth(*truth)),
            Value::Text(_) | Value::List(_) => None,
        }
    }

    /// `None` if it is held.
    #[inline]
    pub fn plain_value(self) -> Option<Value> {
        match self.0 {
            Kind::Number => Some(Value::Number(self.1)),
            Kind::Bool => Some(Value::Bool(self.1 != 0.0)),
            Kind::Held => None,
        }
    }
}
