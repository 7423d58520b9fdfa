//! A set of poses: a span for each of some variables, and how those keep in step.

use crate::values::Span;

/// How a variable goes with the others of its group. As one number `u` of the group runs from -1 to 1,
/// the variable is `lead * u` from the middle of its span, give or take `rest`; both are shares of half the span.
#[derive(Clone, Copy, Debug)]
pub struct Tie {
    pub group: usize,
    pub lead: f64,
    pub rest: f64,
}

#[derive(Clone)]
pub struct Cell<'a> {
    /// In order.
    pub variables: &'a [usize],
    pub spans: Vec<Span>,
    pub ties: Vec<Tie>,
}

impl Tie {
    /// Of a variable that goes with no other.
    pub const LOOSE: Self = Self { group: usize::MAX, lead: 0.0, rest: 1.0 };

    /// From lengths, for a span that reaches `half` each way.
    pub fn new(group: usize, [lead, rest]: [f64; 2], half: f64) -> Self {
        if rest < half { Self { group, lead: lead / half, rest: rest / half } } else { Self::LOOSE }
    }
}

impl Cell<'_> {
    pub fn get(&self, variable: usize) -> Span {
        self.spans[self.place(variable)]
    }

    pub fn tie(&self, variable: usize) -> Tie {
        self.ties[self.place(variable)]
    }

    fn place(&self, variable: usize) -> usize {
        self.variables.binary_search(&variable).expect("a goal lists every variable that it depends on")
    }
}
