//! Rounds and chamfers on the corners of a ring.

use crate::ring::{Edge, Ring};
use cutaway_core::angle;
use glam::DVec2;

/// How one corner is replaced: the ring is left on one edge and rejoined on a later one.
struct Break {
    leave: Place,
    join: Place,
    edges: Vec<Edge>,
}

/// A share of the way along an edge, which is counted from one lap before the ring's start.
#[derive(Clone, Copy)]
struct Place {
    edge: usize,
    share: f64,
}

impl Place {
    fn point(self, ring: &Ring) -> DVec2 {
        ring.point(self.edge) + ring.span(self.edge) * self.share
    }

    fn normal(self, ring: &Ring) -> DVec2 {
        let [start, end] = ring.edge(self.edge).normals;
        start.lerp(end, self.share).normalize()
    }
}

#[derive(Clone, Copy)]
pub enum Treatment {
    Round(f64),
    Chamfer(f64),
}

/// Gives each corner the treatment that `choose` picks from its point and whether it is an outer
/// one. A treatment that is too large for its edges is made as large as they allow.
pub fn treat_corners(ring: &Ring, tolerance: f64, choose: impl Fn(DVec2, bool) -> Option<Treatment>) -> Ring {
    let lap = ring.len();
    let corners: Vec<usize> = (lap..2 * lap).filter(|k| ring.is_corner(*k)).collect();
    let treatment = |corner: usize| {
        let [before, after] = ring.normals_at(corner);
        choose(ring.point(corner), before.perp_dot(after) > 0.0).filter(|_| before.dot(after) > -0.999)
    };
    let wanted = |corner: usize| {
        let [before, after] = ring.normals_at(corner);
        let half = angle::direction(angle::between(before, after).abs() / 2.0);
        match treatment(corner) {
            Some(Treatment::Round(radius)) => radius * half.y / half.x,
            Some(Treatment::Chamfer(size)) => size,
            None => 0.0,
        }
    };
    let mut breaks = Vec::new();
    for (k, &corner) in corners.iter().enumerate() {
        let Some(treatment) = treatment(corner) else { continue };
        let previous = if k == 0 { corners[corners.len() - 1] - lap } else { corners[k - 1] };
        let next = corners.get(k + 1).copied().unwrap_or(corners[0] + lap);
        // Neighbouring corners share the edges between them in proportion to what they want.
        let fit = |from: usize, to: usize| {
            (from..to).map(|edge| ring.span(edge).length()).sum::<f64>() / (wanted(from) + wanted(to))
        };
        let scale = fit(previous, corner).min(fit(corner, next)).min(1.0);
        breaks.extend(match treatment {
            Treatment::Chamfer(size) => Some(chamfer(ring, corner, size * scale)),
            Treatment::Round(radius) => std::iter::successors(Some(radius * scale), |radius| Some(radius * 0.9))
                .take(30)
                .find_map(|radius| round(ring, [previous, corner, next], radius, tolerance)),
        });
    }
    if breaks.is_empty() {
        return ring.clone();
    }
    let mut edges = Vec::new();
    for (k, this) in breaks.iter().enumerate() {
        edges.extend(&this.edges);
        let until =
            breaks.get(k + 1).map_or(Place { edge: breaks[0].leave.edge + lap, ..breaks[0].leave }, |next| next.leave);
        for edge in this.join.edge..=until.edge {
            let from = Place { edge, share: if edge == this.join.edge { this.join.share } else { 0.0 } };
            let to = Place { edge, share: if edge == until.edge { until.share } else { 1.0 } };
            if (to.share - from.share) * ring.span(edge).length() > 1e-6 {
                edges.push(Edge { from: from.point(ring), normals: [from.normal(ring), to.normal(ring)] });
            }
        }
    }
    Ring(edges)
}

fn chamfer(ring: &Ring, corner: usize, size: f64) -> Break {
    let share = |edge: usize| (size / ring.span(edge).length()).min(1.0);
    let leave = Place { edge: corner - 1, share: 1.0 - share(corner - 1) };
    let join = Place { edge: corner, share: share(corner) };
    Break { leave, join, edges: vec![Edge::straight(leave.point(ring), join.point(ring))] }
}

/// The arc's centre is where the curves on both sides cross once they are offset by `radius`.
fn round(ring: &Ring, [previous, corner, next]: [usize; 3], radius: f64, tolerance: f64) -> Option<Break> {
    let [before, after] = ring.normals_at(corner);
    let inwards = radius.copysign(before.perp_dot(after));
    let offset = |edge: usize| [0, 1].map(|end| ring.point(edge + end) - ring.edge(edge).normals[end] * inwards);
    let mut pairs = (previous..corner).rev().flat_map(|first| (corner..next).map(move |second| (first, second)));
    let (leave, join, center) = pairs.find_map(|(first, second)| {
        let ([a, b], [c, d]) = (offset(first), offset(second));
        let sine = (b - a).perp_dot(d - c);
        let shares = [(c - a).perp_dot(d - c) / sine, (c - a).perp_dot(b - a) / sine];
        shares.iter().all(|share| (-1e-9..=1.0 + 1e-9).contains(share)).then(|| {
            (Place { edge: first, share: shares[0] }, Place { edge: second, share: shares[1] }, a.lerp(b, shares[0]))
        })
    })?;
    let turn = angle::between(leave.normal(ring), join.normal(ring));
    let steps = angle::chords(radius, turn, tolerance).next_multiple_of(2);
    let normal = |step: usize| angle::direction(turn * step as f64 / steps as f64).rotate(leave.normal(ring));
    let from = |step: usize| if step == 0 { leave.point(ring) } else { center + normal(step) * inwards };
    let edges = (0..steps).map(|step| Edge { from: from(step), normals: [normal(step), normal(step + 1)] }).collect();
    Some(Break { leave, join, edges })
}
