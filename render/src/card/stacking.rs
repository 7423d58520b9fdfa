//! Places a crowd of labels, for which a search would take too long: each column is stacked in the order of its dots.

use super::callouts::{LabelJob, gap_between};
use super::{Callout, Card};
use cutaway_model::Side;
use cutaway_paint::leader;
use glam::DVec2;

/// Between two labels, where there is room.
const GAP: f64 = 24.0;
const MOST_UNCROSSINGS: usize = 16;

/// A callout for each of `labels`, whose leader starts at its entry in `dots`.
pub fn stack(card: &Card, job: &LabelJob, labels: &[usize], dots: &[DVec2]) -> Vec<(usize, Callout)> {
    let middle = card.object.center().x;
    let leaning = |label: usize| match card.kept_side(label).or(card.scene.figure.labels[label].side) {
        Some(Side::Left) => dots[label].x - middle - card.size.x,
        Some(Side::Right) => dots[label].x - middle + card.size.x,
        None => dots[label].x - middle,
    };
    let mut from_left = labels.to_vec();
    from_left.sort_by(|a, b| leaning(*a).total_cmp(&leaning(*b)));

    let [top, bottom] = job.rows();
    let fits = |column: &[usize]| height(job, column, GAP / 2.0 * job.style.spacing) <= bottom - top;
    let (mut split, half) = (from_left.partition_point(|label| leaning(*label) < 0.0), labels.len() / 2);
    while split > half && !fits(&from_left[..split]) {
        split -= 1;
    }
    while split < half && !fits(&from_left[split..]) {
        split += 1;
    }
    let (left, right) = from_left.split_at(split);
    [(Side::Left, left), (Side::Right, right)]
        .into_iter()
        .flat_map(|(side, column)| Column { card, job, dots, side }.stack(column.to_vec()))
        .collect()
}

fn height(job: &LabelJob, column: &[usize], gap: f64) -> f64 {
    column.iter().map(|label| job.sizes[*label].y + gap).sum::<f64>() - gap
}

struct Column<'a> {
    card: &'a Card<'a>,
    job: &'a LabelJob<'a>,
    dots: &'a [DVec2],
    side: Side,
}

impl Column<'_> {
    fn stack(&self, mut labels: Vec<usize>) -> Vec<(usize, Callout)> {
        labels.sort_by(|a, b| self.dots[*a].y.total_cmp(&self.dots[*b].y));
        let wanted = Vec::from_iter(labels.iter().map(|label| self.dots[*label].y));
        let mut rows = self.rows(&labels, &wanted);
        for _ in 0..MOST_UNCROSSINGS {
            if !self.uncross(&mut labels, &rows) {
                break;
            }
            rows = self.rows(&labels, &wanted);
        }
        labels.into_iter().zip(rows).map(|(label, row)| (label, self.callout(label, row))).collect()
    }

    fn callout(&self, label: usize, row: f64) -> Callout {
        self.job.callout(self.card, label, self.dots[label], self.side, row)
    }

    /// The rows nearest to those `wanted` at which the labels, in this order, are clear of each other.
    fn rows(&self, labels: &[usize], wanted: &[f64]) -> Vec<f64> {
        let [top, bottom] = self.job.rows();
        let spare = bottom - top - height(self.job, labels, 0.0);
        let gap = (spare / labels.len() as f64).clamp(1.0, GAP * self.job.style.spacing);
        let mut drops = vec![0.0];
        for label in labels {
            drops.push(drops[drops.len() - 1] + self.job.sizes[*label].y + gap);
        }
        // Labels that would overlap move as one block, to the mean of where each wants the first label of all.
        let mut blocks: Vec<(f64, usize)> = Vec::new();
        for (wanted, drop) in wanted.iter().zip(&drops) {
            let (mut sum, mut count) = (wanted - drop, 1);
            while let Some((above, size)) = blocks.pop_if(|(above, size)| *above / *size as f64 > sum / count as f64) {
                (sum, count) = (sum + above, count + size);
            }
            blocks.push((sum, count));
        }
        let lowest = bottom - height(self.job, labels, gap);
        let starts = blocks.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
        // On the middle of a pixel, a level leader is crisp.
        starts.zip(drops).map(|(start, drop)| (start.min(lowest).max(top) + drop).floor() + 0.5).collect()
    }

    /// Swaps labels whose leaders would then no longer cross, and says whether there were any.
    fn uncross(&self, labels: &mut [usize], rows: &[f64]) -> bool {
        let cross = |first: [(usize, f64); 2]| {
            let [own, other] = first.map(|(label, row)| leader(self.dots[label], self.callout(label, row).end));
            let mut legs = own.windows(2).flat_map(|own| other.windows(2).map(move |other| (own, other)));
            legs.any(|(own, other)| gap_between([own[0], own[1]], [other[0], other[1]]) < 0.5)
        };
        let reach = |label: usize, row: f64| [self.dots[label].y.min(row), self.dots[label].y.max(row)];
        let mut has_swapped = false;
        for upper in 0..labels.len() {
            for lower in upper + 1..labels.len() {
                let (first, second) = (labels[upper], labels[lower]);
                if reach(first, rows[upper])[1] >= reach(second, rows[lower])[0]
                    && cross([(first, rows[upper]), (second, rows[lower])])
                    && !cross([(second, rows[upper]), (first, rows[lower])])
                {
                    labels.swap(upper, lower);
                    has_swapped = true;
                }
            }
        }
        has_swapped
    }
}
