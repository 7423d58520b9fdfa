//! Filled paths as runs of pixels. The order check needs neither colours nor soft edges, and runs are far quicker to make.

use crate::depth::Mark;
use cutaway_paint::{Path, Segment};
use glam::DVec2;

/// How far a curve's chords may stray from it, in pixels.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    mark: Mark,
}

pub struct Fills {
    width: usize,
    /// Each row's runs, in the order of painting.
    runs: Vec<Vec<Run>>,
    /// Where the path that is being filled crosses each row, and which way.
    crossings: Vec<Vec<(u32, i32)>>,
    crossed: Vec<usize>,
}

impl Fills {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, runs: vec![Vec::new(); height], crossings: vec![Vec::new(); height], crossed: Vec::new() }
    }

    /// Marks the pixels whose middles the path winds round, once it is moved by `shift`.
    pub fn fill(&mut self, path: &Path, shift: DVec2, mark: Mark) {
        let (mut start, mut pen) = (DVec2::ZERO, DVec2::ZERO);
        for segment in path.0.iter().map(|segment| segment.mapped(|point| point + shift)) {
            match segment {
                Segment::Move(to) => self.add_line(pen, std::mem::replace(&mut start, to)),
                Segment::Line(to) => self.add_line(pen, to),
                Segment::Quadratic([b, to]) => self.add_curve([pen, pen.lerp(b, 2.0 / 3.0), to.lerp(b, 2.0 / 3.0), to]),
                Segment::Curve([b, c, to]) => self.add_curve([pen, b, c, to]),
                Segment::Close => self.add_line(pen, start),
            }
            pen = *segment.points().last().unwrap_or(&start);
        }
        self.add_line(pen, start);
        for row in self.crossed.drain(..) {
            add_runs(&mut self.crossings[row], mark, &mut self.runs[row]);
        }
    }

    /// The last mark that each pixel of a row was given, or 0.
    pub fn row(&self, row: usize, marks: &mut Vec<Mark>) {
        marks.clear();
        marks.resize(self.width, 0);
        self.runs[row].iter().for_each(|run| marks[run.start as usize..run.end as usize].fill(run.mark));
    }

    fn add_curve(&mut self, [a, b, c, d]: [DVec2; 4]) {
        if a.y.max(b.y).max(c.y).max(d.y) < 0.0 || a.y.min(b.y).min(c.y).min(d.y) > self.runs.len() as f64 {
            return;
        }
        let bow = (a - 2.0 * b + c).length_squared().max((b - 2.0 * c + d).length_squared()).sqrt();
        let (steps, mut pen) = ((0.75 * bow / TOLERANCE).sqrt() as u16, a);
        for step in 1..=steps {
            let u = f64::from(step) / (f64::from(steps) + 1.0);
            let to = a.lerp(b, u).lerp(b.lerp(c, u), u).lerp(b.lerp(c, u).lerp(c.lerp(d, u), u), u);
            self.add_line(std::mem::replace(&mut pen, to), to);
        }
        self.add_line(pen, d);
    }

    fn add_line(&mut self, from: DVec2, to: DVec2) {
        // The first pixel whose middle is past a place.
        let after = |place: f64, most: usize| ((place + 0.5) as u32).min(most as u32);
        let [first, last] = [from, to].map(|end| after(end.y, self.runs.len()) as usize);
        let (slope, way) = ((to.x - from.x) / (to.y - from.y), if first < last { 1 } else { -1 });
        for row in first.min(last)..first.max(last) {
            if self.crossings[row].is_empty() {
                self.crossed.push(row);
            }
            self.crossings[row].push((after(from.x + slope * (row as f64 + 0.5 - from.y), self.width), way));
        }
    }
}

/// Uses up one row's crossings.
fn add_runs(crossings: &mut Vec<(u32, i32)>, mark: Mark, runs: &mut Vec<Run>) {
    crossings.sort_unstable_by_key(|(column, _)| *column);
    let (mut start, mut winding) = (0, 0);
    for (column, way) in crossings.drain(..) {
        start = if winding == 0 { column } else { start };
        winding += way;
        // A part's darker tones lie within its lightest.
        let is_covered = |last: &Run| last.mark == mark && last.start <= start && column <= last.end;
        if winding == 0 && start < column && !runs.last().is_some_and(is_covered) {
            runs.push(Run { start, end: column, mark });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::{BezPath, ParamCurveNearest, Point, Shape};

    const SIZE: usize = 40;

    #[test]
    fn the_runs_are_the_pixels_that_the_path_winds_round() {
        let (mut random, mut inside, mut marks) = (fastrand::Rng::with_seed(1), 0, Vec::new());
        for _ in 0..200 {
            // Some leave the pixels on every side, and cross themselves. The second loop is left open.
            let [a, b, c, d, e, f, g, h] = [(); 8].map(|()| DVec2::new(random.f64(), random.f64()) * 80.0 - 20.0);
            let first = [Segment::Move(a), Segment::Line(b), Segment::Curve([c, d, e]), Segment::Close];
            let path = Path([&first[..], &[Segment::Move(f), Segment::Quadratic([g, h])]].concat());
            let mut fills = Fills::new(SIZE, SIZE);
            fills.fill(&path, DVec2::new(3.0, -2.0), 7);

            let (mut exact, at) = (BezPath::new(), |point: DVec2| Point::new(point.x + 3.0, point.y - 2.0));
            exact.move_to(at(a));
            exact.line_to(at(b));
            exact.curve_to(at(c), at(d), at(e));
            exact.close_path();
            exact.move_to(at(f));
            exact.quad_to(at(g), at(h));
            exact.close_path();
            for row in 0..SIZE {
                fills.row(row, &mut marks);
                for (column, mark) in marks.iter().enumerate() {
                    let middle = Point::new(column as f64 + 0.5, row as f64 + 0.5);
                    let is_on_edge =
                        || exact.segments().any(|own| own.nearest(middle, 1e-6).distance_sq.sqrt() <= TOLERANCE);
                    assert!((*mark == 7) == (exact.winding(middle) != 0) || is_on_edge(), "{middle} of {path:?}");
                    inside += usize::from(*mark == 7);
                }
            }
        }
        assert!(inside > 30_000, "{inside}");
    }

    #[test]
    fn a_later_fill_covers_an_earlier_one() {
        let (mut fills, mut marks) = (Fills::new(8, 1), Vec::new());
        for (left, right, mark) in [(0.0, 7.0, 1), (2.0, 5.0, 2), (3.0, 4.0, 1)] {
            let corners = [(left, 0.0), (right, 0.0), (right, 1.0), (left, 1.0)].map(DVec2::from);
            fills.fill(&Path::straight(&[corners.to_vec()], true, 0.0), DVec2::ZERO, mark);
        }
        fills.row(0, &mut marks);
        assert_eq!(marks, [1, 1, 2, 1, 2, 1, 1, 0]);
    }
}
