//! The numbers that a formula can give.

use super::spans::{ENDLESS, FINITE, MOST_PIECES, Span, Spans, width};

/// Up to here, whole numbers add and multiply exactly.
pub const EXACT: f64 = (1u64 << 53) as f64;

/// As `floor` would say, which is a call on most processors.
fn is_whole(number: f64) -> bool {
    number as i64 as f64 == number || number.abs() >= EXACT
}

/// An infinite end is a value that can be given, as by 1 / 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    pub spans: Spans,
    /// Whether it can be NaN, which `clamp` and a comparison turn into a number again.
    pub nan: bool,
    /// Whether it can lie between two whole numbers.
    pub fractional: bool,
}

impl Numbers {
    /// A few whole numbers are listed one by one, since a part that jumps is never between them.
    pub fn new(spans: Spans, nan: bool, fractional: bool) -> Self {
        let is_whole_point = |[low, high]: &Span| low == high && is_whole(*low);
        if spans.pieces().iter().all(is_whole_point) {
            return Self { spans, nan, fractional: false };
        }
        if fractional {
            return Self { spans, nan, fractional };
        }
        let has_whole_ends = spans.pieces().iter().flatten().all(|end| is_whole(*end));
        let spans = if has_whole_ends { spans } else { spans.map(|[low, high]| [low.ceil(), high.floor()]) };
        let count: f64 = spans.pieces().iter().map(|piece| width(*piece) + 1.0).sum();
        if count <= MOST_PIECES as f64 && spans.is_bounded() {
            let members = |piece: &Span| (piece[0] as i64..=piece[1] as i64).map(|member| member as f64);
            return Self { spans: Spans::points(spans.pieces().iter().flat_map(members)), nan, fractional };
        }
        Self { spans, nan, fractional }
    }

    pub fn between(span: Span) -> Self {
        Self::new(Spans::new([span]), false, true)
    }

    pub fn whole(span: Span) -> Self {
        Self::new(Spans::new([span]), false, false)
    }

    pub fn points(points: impl IntoIterator<Item = f64>) -> Self {
        let (mut nan, mut fractional) = (false, false);
        let spans = Spans::points(points.into_iter().filter(|point| {
            nan |= point.is_nan();
            fractional |= !point.is_nan() && !is_whole(*point);
            !point.is_nan()
        }));
        Self::new(spans, nan, fractional)
    }

    #[inline]
    pub fn exactly(value: f64) -> Self {
        match value.is_nan() {
            true => Self { nan: true, ..Self::default() },
            false => Self { spans: Spans::point(value), nan: false, fractional: !is_whole(value) },
        }
    }

    pub fn any() -> Self {
        Self { spans: Spans::new([ENDLESS]), nan: true, fractional: true }
    }

    /// 0 if a condition can fail, and 1 if it can hold.
    pub fn truths(can_fail: bool, can_hold: bool) -> Self {
        Self { spans: Spans::truths(can_fail, can_hold), nan: false, fractional: false }
    }

    pub fn is_empty(&self) -> bool {
        self.spans.pieces().is_empty() && !self.nan
    }

    pub fn hull(&self) -> Option<Span> {
        self.spans.hull()
    }

    /// Its one value, if it has only one.
    pub fn only(&self) -> Option<f64> {
        self.hull().filter(|[low, high]| low == high && !self.nan).map(|[low, _]| low)
    }

    pub fn holds(&self, other: &Self) -> bool {
        (self.nan || !other.nan) && (self.fractional || !other.fractional) && self.spans.covers(&other.spans)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.spans.union(&other.spans), self.nan || other.nan, self.fractional || other.fractional)
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::new(self.spans.and(&other.spans), self.nan && other.nan, self.fractional && other.fractional)
    }

    pub fn within(&self, span: Span) -> Self {
        Self::new(self.spans.within(span), false, self.fractional)
    }

    pub fn finite(&self) -> Self {
        match self.hull() {
            Some([low, high]) if low.is_finite() && high.is_finite() => Self { nan: false, ..self.clone() },
            _ => self.within(FINITE),
        }
    }

    /// With all that lies between its ends.
    pub fn filled(&self) -> Self {
        Self::new(Spans::new(self.hull()), self.nan, true)
    }

    /// With each end that has moved since `old` put out to the `ceiling`, or past that to the last
    /// number. A set can grow like this only a few times.
    pub fn widened(&self, old: &Self, ceiling: Span) -> Self {
        let (Some(new), Some(before), true) = (self.hull(), old.hull(), self != old) else { return self.clone() };
        let low =
            if new[0] < before[0] { [ceiling[0], FINITE[0]].into_iter().find(|end| *end <= new[0]) } else { None };
        let high =
            if new[1] > before[1] { [ceiling[1], FINITE[1]].into_iter().find(|end| *end >= new[1]) } else { None };
        Self::new(Spans::between(low.unwrap_or(new[0]), high.unwrap_or(new[1])), self.nan, self.fractional)
    }
}
