//! Sets of numbers, as a few intervals.

/// The least and the greatest of an interval.
pub type Span = [f64; 2];

/// With more pieces than this, the closest are joined.
const MOST_PIECES: usize = 48;

pub fn middle([low, high]: Span) -> f64 {
    low.midpoint(high)
}

pub fn width([low, high]: Span) -> f64 {
    high - low
}

/// Its pieces rise and are apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans(Vec<Span>);

impl Spans {
    /// An end that is not a number, as from 0 × ∞, is taken to be anything.
    pub fn new(pieces: impl IntoIterator<Item = Span>) -> Self {
        let known = |[low, high]: Span| {
            [if low.is_nan() { f64::NEG_INFINITY } else { low }, if high.is_nan() { f64::INFINITY } else { high }]
        };
        let mut pieces: Vec<Span> = pieces.into_iter().map(known).filter(|[low, high]| low <= high).collect();
        pieces.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let join = |pieces: &mut Vec<Span>, gap: f64| {
            pieces.dedup_by(|next, kept| {
                let joins = next[0] <= kept[1] || next[0] - kept[1] <= gap;
                kept[1] = if joins { kept[1].max(next[1]) } else { kept[1] };
                joins
            })
        };
        join(&mut pieces, 0.0);
        if pieces.len() > MOST_PIECES {
            let mut gaps: Vec<f64> = pieces.windows(2).map(|pair| pair[1][0] - pair[0][1]).collect();
            gaps.sort_by(f64::total_cmp);
            join(&mut pieces, gaps[gaps.len() - MOST_PIECES]);
        }
        Self(pieces)
    }

    pub fn between(low: f64, high: f64) -> Self {
        Self::new([[low, high]])
    }

    pub fn points(points: impl IntoIterator<Item = f64>) -> Self {
        Self::new(points.into_iter().map(|point| [point; 2]))
    }

    pub fn all() -> Self {
        Self::between(f64::NEG_INFINITY, f64::INFINITY)
    }

    pub fn pieces(&self) -> &[Span] {
        &self.0
    }

    /// `None` if it is empty.
    pub fn hull(&self) -> Option<Span> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    pub fn is_bounded(&self) -> bool {
        self.0.iter().flatten().all(|end| end.is_finite())
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| [a[0].max(b[0]), a[1].min(b[1])])
    }

    pub fn within(&self, span: Span) -> Self {
        self.and(&Self(vec![span]))
    }

    /// All other numbers.
    pub fn others(&self) -> Self {
        let lows = [f64::NEG_INFINITY].into_iter().chain(self.0.iter().map(|piece| piece[1].next_up()));
        let highs = self.0.iter().map(|piece| piece[0].next_down()).chain([f64::INFINITY]);
        Self::new(
            lows.zip(highs).filter(|(low, high)| *low < f64::INFINITY && *high > f64::NEG_INFINITY).map(Into::into),
        )
    }

    pub fn map(&self, image: impl Fn(Span) -> Span) -> Self {
        Self::new(self.0.iter().copied().map(image))
    }

    /// The image under a function that only rises or only falls.
    pub fn monotone(&self, function: impl Fn(f64) -> f64) -> Self {
        self.map(|piece| match piece.map(&function) {
            [a, b] if a > b => [b, a],
            ends => ends,
        })
    }

    pub fn zip(&self, other: &Self, image: impl Fn(Span, Span) -> Span) -> Self {
        let image = &image;
        Self::new(self.0.iter().flat_map(|a| other.0.iter().map(move |b| image(*a, *b))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Spans {
        fn contains(&self, value: f64) -> bool {
            self.within([value; 2]).hull().is_some()
        }
    }

    #[test]
    fn a_set_and_the_rest_share_nothing_and_miss_nothing() {
        let set = Spans::new([[f64::NEG_INFINITY, 0.0], [2.0, 2.0], [1.5, 3.0]]);
        assert_eq!(set.and(&set.others()), Spans::default());
        assert!([-1.0, 0.0, 1.0, 3.0, 4.0].iter().all(|value| set.contains(*value) != set.others().contains(*value)));
    }

    #[test]
    fn joining_many_points_loses_none() {
        let squares = || (0..200).map(|root| f64::from(root * root));
        let set = Spans::points(squares());
        assert!(set.pieces().len() <= MOST_PIECES && squares().all(|square| set.contains(square)));
    }
}
