//! Pixels with a part and a depth each, and the filling of triangles on them.

use glam::DVec3;
use std::collections::BTreeMap;
use std::ops::Range;

/// What a plane had is kept in tiles this wide and high.
const TILE: [usize; 2] = [64, 32];

/// One more than a part's index in the pose, or 0 for none. The limits on a figure keep its poses within this.
pub type Mark = u16;

pub fn mark_of(part: usize) -> Mark {
    Mark::try_from(part + 1).unwrap_or(Mark::MAX)
}

/// [`super::NOTHING`] for no mark.
pub fn part_of(mark: Mark) -> u32 {
    u32::from(mark).wrapping_sub(1)
}

/// For each pixel, the nearest part and its depth.
pub struct Plane {
    marks: Vec<Mark>,
    depths: Vec<f32>,
}

impl Plane {
    /// Pixels must be cleared before they are drawn on. The others take no memory.
    pub(super) fn blank(pixels: usize) -> Self {
        Self { marks: vec![0; pixels], depths: vec![0.0; pixels] }
    }

    pub fn part(&self, pixel: usize) -> u32 {
        part_of(*self.marks.get(pixel).unwrap_or(&0))
    }

    /// The part, and its depth.
    pub fn at(&self, pixel: usize) -> (u32, f32) {
        (self.part(pixel), if self.part(pixel) == super::NOTHING { f32::MIN } else { self.depths[pixel] })
    }

    pub(super) fn clear(&mut self, pixels: Range<usize>) {
        self.marks[pixels.clone()].fill(0);
        self.depths[pixels].fill(f32::MIN);
    }

    /// Takes away what is behind the other plane.
    pub(super) fn hide_behind(&mut self, other: &Self, pixels: Range<usize>) {
        let depths = self.depths[pixels.clone()].iter().zip(&other.depths[pixels.clone()]);
        for (mark, (depth, other)) in self.marks[pixels].iter_mut().zip(depths) {
            *mark = if depth < other { 0 } else { *mark };
        }
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }
}

/// Tiles of a plane as they were before they were drawn over, by their first pixels.
#[derive(Default)]
pub(super) struct Underlay(BTreeMap<usize, (usize, Plane)>);

impl Underlay {
    /// Keeps the tiles that have these pixels, unless they are kept already.
    pub fn keep(&mut self, plane: &Plane, width: usize, [columns, rows]: &[Range<usize>; 2]) {
        let starts = |range: &Range<usize>, size: usize| (range.start / size * size..range.end).step_by(size);
        for (top, left) in starts(rows, TILE[1]).flat_map(|top| starts(columns, TILE[0]).map(move |left| (top, left))) {
            self.0.entry(top * width + left).or_insert_with(|| {
                let (across, room) = (TILE[0].min(width - left), TILE[0] * TILE[1]);
                let mut tile = Plane { marks: Vec::with_capacity(room), depths: Vec::with_capacity(room) };
                for start in (top * width + left..plane.marks.len()).step_by(width).take(TILE[1]) {
                    tile.marks.extend(&plane.marks[start..][..across]);
                    tile.depths.extend(&plane.depths[start..][..across]);
                }
                (across, tile)
            });
        }
    }

    /// Puts back those of its pixels that are in an area.
    pub fn restore(&self, plane: &mut Plane, width: usize, [columns, rows]: &[Range<usize>; 2]) {
        for (first, (across, tile)) in &self.0 {
            let (top, left) = (first / width, first % width);
            let (from, to) = (left.max(columns.start), (left + across).min(columns.end));
            let bottom = top + tile.marks.len() / across;
            for row in (top.max(rows.start)..bottom.min(rows.end)).filter(|_| from < to) {
                let (own, start) = ((row - top) * across + from - left, row * width + from);
                plane.marks[start..][..to - from].copy_from_slice(&tile.marks[own..][..to - from]);
                plane.depths[start..][..to - from].copy_from_slice(&tile.depths[own..][..to - from]);
            }
        }
    }
}

/// The first pixel whose middle is not before `place`; none before 0. It spares a call of `ceil`.
fn first_from(place: f64) -> usize {
    let below = (place - 0.5) as i32;
    (below.saturating_add(i32::from(f64::from(below) < place - 0.5))).max(0) as usize
}

/// An edge, row by row. Most rows of most triangles have no pixel, so it is followed in fixed point.
struct Edge {
    x: i64,
    run: i64,
}

impl Edge {
    const BITS: u32 = 32;

    fn new(from: DVec3, to: DVec3, row: usize) -> Self {
        let (run, fixed) =
            ((to.x - from.x) / (to.y - from.y), |value: f64| (value * (1u64 << Self::BITS) as f64) as i64);
        Self { x: fixed(from.x + run * (row as f64 + 0.5 - from.y) + 0.5).saturating_sub(1), run: fixed(run) }
    }

    /// The first pixel whose middle is not before it. It goes on to the next row.
    fn next_column(&mut self) -> i64 {
        let column = self.x >> Self::BITS;
        self.x = self.x.wrapping_add(self.run);
        column
    }
}

/// Draws a triangle of (right, down, near) points row by row, if it faces the reader.
pub(super) fn fill(
    plane: &mut Plane,
    width: usize,
    [columns, rows]: [&Range<usize>; 2],
    [a, b, c]: [DVec3; 3],
    mark: Mark,
) {
    if (b - a).truncate().perp_dot((c - a).truncate()) > -1e-12 {
        return;
    }
    let (first, second) = if a.y < b.y { (a, b) } else { (b, a) };
    let [top, middle, bottom] = match c.y {
        y if y < first.y => [c, first, second],
        y if y < second.y => [first, c, second],
        _ => [first, second, c],
    };
    let row_of = |point: DVec3| first_from(point.y).clamp(rows.start, rows.end);
    let [start, turn, end] = [row_of(top), row_of(middle), row_of(bottom)];
    if start == end {
        return;
    }
    let normal = (b - a).cross(c - a);
    let slope = -normal.truncate() / normal.z;
    let mut long = Edge::new(top, bottom, start);
    for (rows, mut short) in
        [(start..turn, Edge::new(top, middle, start)), (turn..end, Edge::new(middle, bottom, turn))]
    {
        for row in rows {
            let (one, other) = (long.next_column(), short.next_column());
            let (left, right) = (one.min(other).max(columns.start as i64), one.max(other).min(columns.end as i64));
            if left >= right {
                continue;
            }
            let (y, left, right) = (row as f64 + 0.5, left as usize, right as usize);
            let (first, rise) =
                ((a.z + slope.x * (left as f64 + 0.5 - a.x) + slope.y * (y - a.y)) as f32, slope.x as f32);
            let (start, length) = (row * width + left, right - left);
            let (marks, depths) = (&mut plane.marks[start..][..length], &mut plane.depths[start..][..length]);
            // Without branches, so that it is done four pixels at a time.
            for step in 0..length {
                let depth = first + rise * step as i32 as f32;
                let is_nearer = depth > depths[step];
                let taken = Mark::from(is_nearer).wrapping_neg();
                marks[step] = mark & taken | marks[step] & !taken;
                depths[step] = std::hint::select_unpredictable(is_nearer, depth, depths[step]);
            }
        }
    }
}
