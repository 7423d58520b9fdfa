//! What is known of a program before any value is: the slots of its state, and what each formula reads.

use super::spans::Span;
use cutaway_model::{BinaryOp, Expr, Mechanism, Program};
use std::collections::{BTreeMap, BTreeSet};

/// A whole multiple of each of some variables, added up, and perhaps a whole number more.
pub type Sum = BTreeMap<usize, f64>;

/// A slot is a variable, or else one of the things after them that a step depends on.
pub struct Model<'a> {
    pub program: &'a Program,
    /// The variable of each contact joint, and all that it can be. Nothing more is known of one after any move.
    pub contacts: BTreeMap<usize, Span>,
    /// For each `let`.
    reads: Vec<BTreeSet<usize>>,
    sums: Vec<Option<Sum>>,
}

impl<'a> Model<'a> {
    pub fn new(program: &'a Program) -> Self {
        let joints = program.mechanisms.iter().flat_map(Mechanism::contact_joints);
        let contacts = joints.map(|joint| (joint.variable as usize, joint.limits)).collect();
        let mut model = Self { program, contacts, reads: Vec::new(), sums: Vec::new() };
        for formula in &program.derived {
            model.reads.push(model.reads(&formula.expr));
            model.sums.push(model.sum(&formula.expr));
        }
        model
    }

    pub fn time(&self) -> usize {
        self.program.variables.len()
    }

    /// Where an eased value is bound for.
    pub fn aim(&self, eased: usize) -> usize {
        self.time() + 1 + eased
    }

    /// All that an eased value has passed in this step.
    pub fn passed(&self, eased: usize) -> usize {
        self.aim(self.program.eased.len()) + eased
    }

    /// Whether a rule's `when` held in the last step.
    pub fn memory(&self, rule: usize) -> usize {
        self.passed(self.program.eased.len()) + rule
    }

    /// Whether an input has been used in this step.
    pub fn fired(&self, input: usize) -> usize {
        self.memory(self.program.rules.len()) + input
    }

    /// All that a field holds in any item of a stream.
    pub fn field(&self, stream: usize, field: usize) -> usize {
        let before: usize = self.program.streams[..stream].iter().map(|stream| stream.fields.len()).sum();
        self.fired(self.program.inputs.len()) + before + field
    }

    pub fn slots(&self) -> usize {
        self.field(self.program.streams.len(), 0)
    }

    pub fn resolved(&self, mut expr: &'a Expr) -> &'a Expr {
        while let Expr::Derived(slot) = expr {
            expr = &self.program.derived[*slot as usize].expr;
        }
        expr
    }

    /// The slots that `expr` reads, through any `let`.
    pub fn reads(&self, expr: &Expr) -> BTreeSet<usize> {
        let mut slots = BTreeSet::new();
        visit(expr, &mut |expr| match expr {
            Expr::Variable(slot) => slots.extend([*slot as usize]),
            Expr::Derived(slot) => slots.extend(&self.reads[*slot as usize]),
            Expr::Time => slots.extend([self.time()]),
            Expr::Settled(eased) => {
                let eased = &self.program.eased[*eased as usize];
                slots.extend(self.reads(&eased.to.expr).into_iter().chain([eased.variable as usize]));
            }
            Expr::Change(_, target, _) if !target.local => slots.extend([target.slot as usize]),
            _ => {}
        });
        slots
    }

    /// Whether any of [`Self::reads`] is `wanted`, without listing them.
    pub fn reads_any(&self, expr: &Expr, wanted: &impl Fn(usize) -> bool) -> bool {
        match expr {
            Expr::Variable(slot) => wanted(*slot as usize),
            Expr::Derived(slot) => self.reads[*slot as usize].iter().copied().any(wanted),
            Expr::Time => wanted(self.time()),
            Expr::Settled(eased) => {
                let eased = &self.program.eased[*eased as usize];
                wanted(eased.variable as usize) || self.reads_any(&eased.to.expr, wanted)
            }
            Expr::Change(_, target, _) if !target.local && wanted(target.slot as usize) => true,
            _ => expr.operands().any(|operand| self.reads_any(operand, wanted)),
        }
    }

    pub fn sum(&self, expr: &Expr) -> Option<Sum> {
        let whole = |expr: &Expr| match expr {
            Expr::Const(value) => value.number().ok().filter(|number| number.fract() == 0.0 && number.abs() < 1e6),
            _ => None,
        };
        let added = |mut sum: Sum, other: Sum, times: f64| {
            other.into_iter().for_each(|(slot, count)| *sum.entry(slot).or_default() += count * times);
            Some(sum).filter(|sum| sum.values().all(|count| count.abs() < 1e6))
        };
        match expr {
            Expr::Const(_) => whole(expr).map(|_| Sum::new()),
            Expr::Variable(slot) => Some([(*slot as usize, 1.0)].into()),
            Expr::Derived(slot) => self.sums[*slot as usize].clone(),
            Expr::Binary(op, operands) => match (op, &**operands) {
                (BinaryOp::Add, [a, b]) => added(self.sum(a)?, self.sum(b)?, 1.0),
                (BinaryOp::Subtract, [a, b]) => added(self.sum(a)?, self.sum(b)?, -1.0),
                (BinaryOp::Multiply, [times @ Expr::Const(_), other] | [other, times @ Expr::Const(_)]) => {
                    added(Sum::new(), self.sum(other)?, whole(times)?)
                }
                _ => None,
            },
            _ => None,
        }
    }
}

/// Shows `expr` and all within it to `visitor`. A `let` is not opened: none can change a list or draw a number.
pub fn visit<'a>(expr: &'a Expr, visitor: &mut impl FnMut(&'a Expr)) {
    visitor(expr);
    expr.operands().for_each(|operand| visit(operand, visitor));
}

fn has(expr: &Expr, wanted: fn(&Expr) -> bool) -> bool {
    wanted(expr) || expr.operands().any(|operand| has(operand, wanted))
}

/// Whether working it out can change a list.
pub fn has_effects(expr: &Expr) -> bool {
    has(expr, |expr| matches!(expr, Expr::Change(..)))
}

/// Whether it gives the same value twice in a row.
pub fn is_repeatable(expr: &Expr) -> bool {
    !has(expr, |expr| matches!(expr, Expr::Change(..) | Expr::Random))
}

/// Whether the slots alone decide its value, so that it means the same wherever it is written.
pub fn is_of_the_state(expr: &Expr) -> bool {
    fn is_closed(expr: &Expr, bound: &[u32]) -> bool {
        match expr {
            Expr::Local(slot) => bound.contains(slot),
            Expr::Fold { local, operands, .. } => {
                is_closed(&operands[0], bound) && is_closed(&operands[1], &[bound, &[*local, local + 1]].concat())
            }
            _ => expr.operands().all(|operand| is_closed(operand, bound)),
        }
    }
    is_repeatable(expr) && is_closed(expr, &[])
}

/// For a formula, the variables that decide its value; `None` if the time or chance has a say too.
pub fn slots_read(program: &Program) -> impl Fn(&Expr) -> Option<BTreeSet<usize>> {
    let model = Model::new(program);
    move |expr| Some(model.reads(expr)).filter(|slots| is_of_the_state(expr) && !slots.contains(&model.time()))
}
