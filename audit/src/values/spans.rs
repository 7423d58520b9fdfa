//! Sets of numbers, as a few intervals.

use smallvec::SmallVec;

/// The least and the greatest of an interval.
pub type Span = [f64; 2];

pub const ENDLESS: Span = [f64::NEG_INFINITY, f64::INFINITY];
pub const FINITE: Span = [f64::MIN, f64::MAX];
/// With more pieces than this, the closest are joined.
pub const MOST_PIECES: usize = 48;
/// Past this a number stands for one that grows for ever, as the time and a count of presses do.
const VAST: f64 = 1e15;

pub fn middle([low, high]: Span) -> f64 {
    low.midpoint(high)
}

pub fn width([low, high]: Span) -> f64 {
    high - low
}

/// The number with as many others of the span below it as above, which halves even an endless span.
pub fn median(span: Span) -> f64 {
    // Flipping the negative numbers' bits puts them all in order, and flipping again undoes it.
    let ordered = |bits: i64| bits ^ ((bits >> 63) & i64::MAX);
    let [low, high] = span.map(|end| ordered(end.to_bits() as i64));
    f64::from_bits(ordered(((i128::from(low) + i128::from(high)) >> 1) as i64) as u64)
}

/// The least span that holds `values`. Those that are not numbers are left out.
pub fn around(values: impl IntoIterator<Item = f64>) -> Span {
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

/// Most sets are one interval, or the two truths.
pub type Pieces = SmallVec<[Span; 2]>;

/// Its pieces rise and are apart. It does not tell -0 from 0.
#[derive(Debug, Default, PartialEq)]
pub struct Spans(Pieces);

impl Clone for Spans {
    #[inline]
    fn clone(&self) -> Self {
        Self(match self.0[..] {
            [] => Pieces::new(),
            [only] => Pieces::from_buf_and_len([only; 2], 1),
            _ => Pieces::from_slice(&self.0),
        })
    }
}

impl Spans {
    /// An end that is not a number, as from 0 × ∞, is taken to be anything.
    #[inline]
    pub fn new(pieces: impl IntoIterator<Item = Span>) -> Self {
        Self::of(pieces.into_iter().collect())
    }

    #[inline]
    pub fn of(mut pieces: Pieces) -> Self {
        let (all, mut count, mut are_apart) = (&mut pieces[..], 0, true);
        for index in 0..all.len() {
            let [low, high] = all[index];
            let low = if low.is_nan() { ENDLESS[0] } else { low + 0.0 };
            let high = if high.is_nan() { ENDLESS[1] } else { high + 0.0 };
            if low <= high {
                are_apart &= count == 0 || all[count - 1][1] < low;
                (all[count], count) = ([low, high], count + 1);
            }
        }
        pieces.truncate(count);
        if are_apart { Self::of_apart(pieces) } else { Self::joining(pieces) }
    }

    /// Of pieces that rise and are apart, but may be too many.
    #[inline]
    fn of_apart(pieces: Pieces) -> Self {
        if pieces.len() <= MOST_PIECES { Self(pieces) } else { Self::joining(pieces) }
    }

    fn joining(mut pieces: Pieces) -> Self {
        pieces.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let join = |pieces: &mut Pieces, gap: f64| {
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

    #[inline]
    pub fn between(low: f64, high: f64) -> Self {
        Self::of(Pieces::from_buf_and_len([[low, high]; 2], 1))
    }

    /// Of a number that is no NaN.
    #[inline]
    pub fn point(point: f64) -> Self {
        Self(Pieces::from_buf_and_len([[point + 0.0; 2]; 2], 1))
    }

    #[inline]
    pub fn truths(has_zero: bool, has_one: bool) -> Self {
        let first = if has_zero { 0.0 } else { 1.0 };
        Self(Pieces::from_buf_and_len([[first; 2], [1.0; 2]], usize::from(has_zero) + usize::from(has_one)))
    }

    pub fn points(points: impl IntoIterator<Item = f64>) -> Self {
        Self::new(points.into_iter().map(|point| [point; 2]))
    }

    #[inline]
    pub fn pieces(&self) -> &[Span] {
        &self.0
    }

    /// `None` if it is empty.
    #[inline]
    pub fn hull(&self) -> Option<Span> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    pub fn is_bounded(&self) -> bool {
        self.0.iter().flatten().all(|end| end.abs() < VAST)
    }

    pub fn contains(&self, value: f64) -> bool {
        self.0.iter().any(|[low, high]| (*low..=*high).contains(&value))
    }

    /// Whether it holds all of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.iter().all(|inner| self.0.iter().any(|outer| outer[0] <= inner[0] && inner[1] <= outer[1]))
    }

    pub fn union(&self, other: &Self) -> Self {
        let (mut own, mut others) = (self.0.iter().peekable(), other.0.iter().peekable());
        let mut pieces = Pieces::new();
        while let Some(&[low, high]) =
            own.next_if(|own| others.peek().is_none_or(|other| own[0] <= other[0])).or_else(|| others.next())
        {
            match pieces.last_mut() {
                Some(last) if low <= last[1] => last[1] = last[1].max(high),
                _ => pieces.push([low, high]),
            }
        }
        Self::of_apart(pieces)
    }

    pub fn and(&self, other: &Self) -> Self {
        let (mut own, mut others, mut pieces) = (&self.0[..], &other.0[..], Pieces::new());
        while let ([a, ..], [b, ..]) = (own, others) {
            let [low, high] = [a[0].max(b[0]), a[1].min(b[1])];
            if low <= high {
                pieces.push([low, high]);
            }
            if a[1] < b[1] { own = &own[1..] } else { others = &others[1..] }
        }
        Self::of_apart(pieces)
    }

    pub fn within(&self, span: Span) -> Self {
        self.map(|own| [own[0].max(span[0]), own[1].min(span[1])])
    }

    pub fn map(&self, image: impl Fn(Span) -> Span) -> Self {
        Self::new(self.0.iter().copied().map(image))
    }

    pub fn zip(&self, other: &Self, image: impl Fn(Span, Span) -> Span) -> Self {
        let image = &image;
        Self::new(self.0.iter().flat_map(|a| other.0.iter().map(move |b| image(*a, *b))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_of_an_endless_span_is_within_it() {
        assert_eq!(median([1.0, 4.0]), 2.0);
        assert!(median([0.0, f64::INFINITY]).is_normal() && median([f64::MIN, -1.0]) < -1.0);
    }

    #[test]
    fn joining_many_points_loses_none() {
        let squares = || (0..200).map(|root| f64::from(root * root));
        let set = Spans::points(squares());
        assert!(set.pieces().len() <= MOST_PIECES && squares().all(|square| set.contains(square)));
    }
}
