//! Expressions and statements, with every name resolved to a slot.

use crate::{BinaryOp, Format, Function, Value};
use serde::{Deserialize, Serialize};

/// Where something is written in the concept file, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// 0 for the concept file itself; then each that it imports.
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// An expression, and where it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub expr: Expr,
    pub at: Place,
}

impl Formula {
    pub fn constant(value: impl Into<Value>, at: Place) -> Self {
        Self { expr: Expr::Const(value.into()), at }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    Const(Value),
    /// An input, a state or an eased value.
    Variable(u32),
    /// A `let`.
    Derived(u32),
    /// A loop's or a lambda's variable, a statement's `let`, or a field of the current item.
    Local(u32),
    Time,
    Random,
    /// Whether that eased value has arrived.
    Settled(u32),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Call(Function, Vec<Expr>),
    /// A list and the lambda's body, which sees the entry in `local` and its index in `local + 1`.
    Fold {
        fold: Fold,
        local: u32,
        operands: Box<[Expr; 2]>,
    },
    /// Pieces of text, joined.
    Text(Vec<(Expr, Format)>),
    /// A method that changes a list, and gives what it took out.
    Change(ListOp, Box<Target>, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fold {
    Map,
    Filter,
    Count,
    Every,
    Some,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ListOp {
    Push,
    Shift,
    Pop,
    Remove,
}

/// What an assignment changes: a variable or a local, or an entry within one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub local: bool,
    pub slot: u32,
    pub indices: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    /// With an operator, the old value is its left operand.
    Assign(Target, Option<BinaryOp>, Formula),
    Do(Formula),
    If(Formula, Vec<Statement>, Vec<Statement>),
    For {
        local: u32,
        list: Formula,
        body: Vec<Statement>,
    },
    /// Takes away the items of this stream.
    Clear(u32),
}

impl Expr {
    pub fn number(number: f64) -> Self {
        Self::Const(Value::Number(number))
    }

    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new([left, right]))
    }

    /// The expressions directly within this one.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = &Self> {
        let (indices, plain, pieces): (&[Self], &[Self], &[(Self, Format)]) = match self {
            Self::List(operands) | Self::Call(_, operands) => (&[], operands, &[]),
            Self::Not(operand) => (&[], std::slice::from_ref(operand), &[]),
            Self::Binary(_, operands) | Self::Fold { operands, .. } => (&[], &operands[..], &[]),
            Self::If(operands) => (&[], &operands[..], &[]),
            Self::Text(pieces) => (&[], &[], pieces),
            Self::Change(_, target, operands) => (&target.indices, operands, &[]),
            _ => (&[], &[], &[]),
        };
        indices.iter().chain(plain).chain(pieces.iter().map(|(piece, _)| piece))
    }

    pub fn has_operands(&self) -> bool {
        self.operands().next().is_some()
    }
}
