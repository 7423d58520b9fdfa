//! Plane geometry whose numbers are formulas of the model.

use crate::compile::folding::shared;
use crate::compile::site::Site;
use cutaway_model::{BinaryOp, Evaluator, Expr, Formula, Function, State, Value};
use glam::DVec2;
use std::ops::{Add, Div, Mul, Sub};

/// A number of the model. Each step of working it out is kept as a `let`, so none is done twice.
#[derive(Clone)]
pub struct Scalar<'a> {
    pub expr: Expr,
    site: Site<'a>,
}

#[derive(Clone)]
pub struct Vector<'a> {
    pub x: Scalar<'a>,
    pub y: Scalar<'a>,
}

impl<'a> Scalar<'a> {
    /// One that nests too deep has been reported, and stands as 0.
    pub fn new(expr: Expr, site: Site<'a>) -> Self {
        Self {
            expr: shared(Formula { expr, at: site.place() }, site).map_or(Expr::number(0.0), |kept| kept.expr),
            site,
        }
    }

    pub fn constant(number: f64, site: Site<'a>) -> Self {
        Self { expr: Expr::number(number), site }
    }

    fn known(&self) -> Option<f64> {
        if let Expr::Const(value) = &self.expr { value.number().ok() } else { None }
    }

    /// Its value at time 0, with every input where it starts.
    pub fn at_start(&self) -> f64 {
        let (program, mut state) = (self.site.compiler.program.borrow(), State::default());
        for variable in &program.variables {
            let value = Evaluator::new(&program, &state).value(&variable.start);
            state.variables.push(value.unwrap_or(Value::Number(0.0)));
        }
        Evaluator::new(&program, &state)
            .number(&Formula { expr: self.expr.clone(), at: self.site.place() })
            .unwrap_or(0.0)
    }

    pub fn call(&self, function: Function, others: &[&Self]) -> Self {
        let operands = Vec::from_iter([self].iter().chain(others).map(|operand| operand.expr.clone()));
        self.folded(Expr::Call(function, operands))
    }

    fn folded(&self, expr: Expr) -> Self {
        let is_known = expr.operands().all(|operand| matches!(operand, Expr::Const(_)));
        if is_known {
            Self::constant(Self { expr, site: self.site }.at_start(), self.site)
        } else {
            Self::new(expr, self.site)
        }
    }

    fn apply(&self, op: BinaryOp, other: &Self) -> Self {
        match (op, self.known(), other.known()) {
            (BinaryOp::Add | BinaryOp::Subtract, _, Some(0.0))
            | (BinaryOp::Multiply | BinaryOp::Divide, _, Some(1.0)) => self.clone(),
            (BinaryOp::Add, Some(0.0), _) | (BinaryOp::Multiply, Some(1.0), _) => other.clone(),
            (BinaryOp::Multiply, Some(0.0), _) | (BinaryOp::Multiply, _, Some(0.0)) => Self::constant(0.0, self.site),
            _ => self.folded(Expr::binary(op, self.expr.clone(), other.expr.clone())),
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $op:ident) => {
        impl<'a> $name for &Scalar<'a> {
            type Output = Scalar<'a>;

            fn $method(self, other: Self) -> Scalar<'a> {
                self.apply(BinaryOp::$op, other)
            }
        }

        impl<'a> $name<f64> for &Scalar<'a> {
            type Output = Scalar<'a>;

            fn $method(self, other: f64) -> Scalar<'a> {
                self.apply(BinaryOp::$op, &Scalar::constant(other, self.site))
            }
        }
    };
}
operator!(Add, add, Add);
operator!(Sub, sub, Subtract);
operator!(Mul, mul, Multiply);
operator!(Div, div, Divide);

impl<'a> Vector<'a> {
    pub fn constant(vector: DVec2, site: Site<'a>) -> Self {
        Self { x: Scalar::constant(vector.x, site), y: Scalar::constant(vector.y, site) }
    }

    pub fn at_start(&self) -> DVec2 {
        DVec2::new(self.x.at_start(), self.y.at_start())
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self { x: &self.x + &other.x, y: &self.y + &other.y }
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self { x: &self.x - &other.x, y: &self.y - &other.y }
    }

    pub fn times(&self, factor: &Scalar<'a>) -> Self {
        Self { x: &self.x * factor, y: &self.y * factor }
    }

    /// A quarter turn on.
    pub fn perp(&self) -> Self {
        Self { x: &self.y * -1.0, y: self.x.clone() }
    }

    pub fn dot(&self, other: &Self) -> Scalar<'a> {
        &(&self.x * &other.x) + &(&self.y * &other.y)
    }

    pub fn cross(&self, other: &Self) -> Scalar<'a> {
        &(&self.x * &other.y) - &(&self.y * &other.x)
    }

    /// The angle from `from` to this, within half a turn.
    pub fn angle_from(&self, from: &Self) -> Scalar<'a> {
        from.cross(self).call(Function::Atan2, &[&from.dot(self)])
    }

    /// Its angle. That jumps by a turn only where it points against the way that it starts, as a rocker never does.
    pub fn bearing(&self) -> Scalar<'a> {
        let start = self.at_start().normalize_or(DVec2::X);
        &self.angle_from(&Self::constant(start, self.x.site)) + cutaway_core::angle::of(start)
    }
}
