//! A cross-section carried along a path.

use crate::{Detail, Finish, Mesh, angle};
use glam::{DVec2, DVec3};

/// A point of a path, and the unit direction in which the path runs there.
#[derive(Clone, Copy, Debug)]
pub struct Station {
    pub at: DVec3,
    pub heading: DVec3,
}

/// One smooth side of a cross-section: points with their outward normals, the solid on the left.
type Side = Vec<(usize, DVec2)>;

pub struct Section {
    points: Vec<DVec2>,
    sides: Vec<Side>,
    /// Triangles of `points` that close an end, counter-clockwise.
    cap: Vec<[usize; 3]>,
}

impl Section {
    /// A disc, or a ring if `bore` is above 0. Both are radii.
    pub fn round(radius: f64, bore: f64, detail: Detail) -> Self {
        let count = angle::chords(radius, 90.0, detail.tolerance) * 4;
        let spoke = |k: usize| angle::direction(360.0 * k as f64 / count as f64);
        // The path's own chords stray as well, to either side.
        let stray = if detail.inset == 0.0 { 0.0 } else { detail.tolerance.copysign(detail.inset) / 2.0 };
        let outer = radius - detail.inset_of_curve(true) - stray;
        let mut points: Vec<DVec2> = (0..count).map(|k| spoke(k) * outer).collect();
        let mut sides = vec![(0..=count).map(|k| (k % count, spoke(k))).collect()];
        if bore <= 0.0 {
            return Self { points, sides, cap: (2..count).map(|k| [0, k - 1, k]).collect() };
        }
        let inner = (bore + detail.inset_of_curve(false) + stray).min(outer - 0.005);
        points.extend((0..count).map(|k| spoke(k) * inner));
        sides.push((0..=count).rev().map(|k| (count + k % count, -spoke(k))).collect());
        let quad = |k: usize, next: usize| [[k, next, count + next], [k, count + next, count + k]];
        Self { points, sides, cap: (0..count).flat_map(|k| quad(k, (k + 1) % count)).collect() }
    }

    pub fn rectangle(half: DVec2) -> Self {
        let normals = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        Self {
            points: normals.iter().map(|normal| (*normal - normal.perp()) * half).collect(),
            sides: (0..4).map(|k| vec![(k, normals[k]), ((k + 1) % 4, normals[k])]).collect(),
            cap: vec![[0, 1, 2], [0, 2, 3]],
        }
    }

    /// Carries the section along `path`, with its x starting along `across`. The last station of a
    /// `closed` path repeats the first.
    pub fn sweep(&self, path: &[Station], across: DVec3, closed: bool) -> Mesh {
        let mut mesh = Mesh::default();
        let mut x = across;
        let mut frames = Vec::with_capacity(path.len());
        for station in path {
            x = x.reject_from_normalized(station.heading).normalize_or(station.heading.any_orthonormal_vector());
            frames.push((x, station.heading.cross(x)));
        }
        let rings = path.len() - usize::from(closed);
        for (station, (x, y)) in path.iter().zip(&frames).take(rings) {
            mesh.points.extend(self.points.iter().map(|point| station.at + *x * point.x + *y * point.y));
        }
        let point = |station: usize, k: usize| (station % rings * self.points.len() + k) as u32;
        for (first, last) in quarter_turns(path) {
            for side in &self.sides {
                mesh.add_grid(last - first + 1, side.len(), |row, column| {
                    let ((x, y), (k, normal)) = (frames[first + row], side[side.len() - 1 - column]);
                    (point(first + row, k), x * normal.x + y * normal.y)
                });
            }
        }
        for (station, outwards) in [(0, -1.0), (path.len() - 1, 1.0)].into_iter().filter(|_| !closed) {
            let first = mesh.corners.len();
            for k in 0..self.points.len() {
                mesh.add_corner(point(station, k), path[station].heading * outwards);
            }
            for &[a, b, c] in &self.cap {
                mesh.add_triangle(if outwards > 0.0 { [a, b, c] } else { [a, c, b] }.map(|k| (first + k) as u32));
            }
            mesh.end_face(Finish::Skin);
        }
        mesh
    }
}

/// Splits a path into runs that turn a quarter at most, which seldom hide themselves.
fn quarter_turns(path: &[Station]) -> Vec<(usize, usize)> {
    let mut runs = Vec::new();
    let mut first = 0;
    for last in 1..path.len() {
        if last + 1 == path.len() || path[first].heading.dot(path[last + 1].heading) < -0.01 {
            runs.push((first, last));
            first = last;
        }
    }
    runs
}

/// Follows straight legs through `points`, turning each corner on `radius` or on what its legs allow.
pub fn round_corners(points: &[DVec3], radius: f64, tolerance: f64) -> Vec<Station> {
    let mut points = points.to_vec();
    points.dedup_by(|a, b| a.distance(*b) < 1e-6);
    let leg = |k: usize| points.get(k + 1).map_or(DVec3::Z, |next| (*next - points[k]).normalize());
    let last = points.len() - 1;
    let mut path = vec![Station { at: points[0], heading: leg(0) }];
    for k in 1..last {
        let (before, after) = (leg(k - 1), leg(k));
        let Some(axis) = before.cross(after).try_normalize().filter(|_| before.dot(after) < 1.0 - 1e-12) else {
            continue;
        };
        let turn = angle::about(axis, before, after);
        let half = angle::direction(turn / 2.0);
        let share =
            |other: usize| points[k].distance(points[other]) * if other.is_multiple_of(last) { 0.95 } else { 0.4999 };
        let setback = (radius * half.y / half.x).min(share(k - 1)).min(share(k + 1));
        let spoke = before.cross(axis) * (setback * half.x / half.y);
        let center = points[k] - before * setback - spoke;
        let steps = angle::chords(spoke.length() * 2.0, turn, tolerance);
        path.extend((0..=steps).map(|step| {
            let rotation = angle::rotation(axis, turn * step as f64 / steps as f64);
            Station { at: center + rotation * spoke, heading: rotation * before }
        }));
    }
    path.push(Station { at: points[last], heading: leg(last.saturating_sub(1)) });
    path
}

/// The part of `path` between two distances along it; they may lie beyond its ends.
pub fn slice(path: &[Station], from: f64, to: f64) -> Vec<Station> {
    let mut sliced = Vec::new();
    let mut start = 0.0;
    for (index, pair) in path.windows(2).enumerate() {
        let length = pair[0].at.distance(pair[1].at);
        let (end, is_last) = (start + length, index + 2 == path.len());
        let at = |distance: f64| {
            let share = (distance - start) / length.max(1e-9);
            let heading = pair[0].heading.lerp(pair[1].heading, share.clamp(0.0, 1.0)).normalize();
            Station { at: pair[0].at.lerp(pair[1].at, share), heading }
        };
        if sliced.is_empty() && (from < end - 1e-6 || is_last) {
            sliced.push(at(from));
        }
        if !sliced.is_empty() {
            if to <= end + 1e-6 || is_last {
                sliced.push(at(to));
                break;
            }
            sliced.push(pair[1]);
        }
        start = end;
    }
    sliced
}

pub fn length(path: &[Station]) -> f64 {
    path.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum()
}
