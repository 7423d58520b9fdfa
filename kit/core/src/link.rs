//! Parts that run between points, and are rebuilt when those move.

use crate::sweep::{self, Section, Station};
use crate::{Bounds, Detail, Mesh, angle};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Link {
    /// A rod or a pipe: straight legs, with corners of radius `bend`.
    Tube {
        d: f64,
        bore: f64,
        bend: f64,
    },
    Spring {
        d: f64,
        turns: f64,
        wire: f64,
    },
    Cable {
        d: f64,
        sag: f64,
        /// For its start and its end: whether the point next to that is not on the cable, but leads it out
        /// as the handle of a Bézier curve does. Such a point moves with the end's part, and so turns with it.
        led: [bool; 2],
    },
    /// Its points are the centres of pulleys with these `radii`, all turning about `axis`.
    Belt {
        radii: Vec<f64>,
        axis: DVec3,
        width: f64,
        thickness: f64,
    },
}

/// A length of a link. The ends are one diameter long, and may sink into what they end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stretch {
    Whole,
    Start,
    Middle,
    End,
}

impl Link {
    /// The width of the link, or `None` for one without ends.
    pub fn diameter(&self) -> Option<f64> {
        match *self {
            Self::Tube { d, .. } | Self::Spring { d, .. } | Self::Cable { d, .. } => Some(d),
            Self::Belt { .. } => None,
        }
    }

    /// The width of the stock that the link is made of.
    pub fn gauge(&self) -> f64 {
        match *self {
            Self::Tube { d, .. } | Self::Cable { d, .. } => d,
            Self::Spring { wire, .. } => wire,
            Self::Belt { width, .. } => width,
        }
    }

    /// The shortest that the link can be without passing through itself.
    pub fn solid_length(&self) -> f64 {
        match *self {
            Self::Spring { turns, wire, .. } => (turns + 1.0) * wire,
            _ => 0.0,
        }
    }

    /// Whether it is a cable that passes none of so many `points` on its way. But for its sag, each place
    /// along it is then a fixed mean of them.
    pub fn is_one_span(&self, points: usize) -> bool {
        matches!(self, Self::Cable { led, .. } if points == 2 + usize::from(led[0]) + usize::from(led[1]))
    }

    /// How far the link can be from the hull of its `points`.
    pub fn reach(&self, points: &[DVec3]) -> f64 {
        let longest = || points.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f64::max);
        match self {
            Self::Tube { d, .. } | Self::Spring { d, .. } => d / 2.0,
            Self::Cable { d, sag, .. } if points.len() == 2 => d / 2.0 + sag.abs(),
            Self::Cable { d, sag, .. } if self.is_one_span(points.len()) => d / 2.0 + 1.2 * sag.abs(),
            Self::Cable { d, sag, led: [false, false] } => d / 2.0 + 1.2 * sag.abs() + longest() / 4.0,
            Self::Cable { d, sag, .. } => d / 2.0 + 1.2 * sag.abs() + longest() / 2.0,
            Self::Belt { radii, width, thickness, .. } => {
                radii.iter().fold(0.0, |most: f64, radius| most.max(*radius)) + thickness + width
            }
        }
    }

    /// The line along its middle, if it is a rod, a pipe or a cable.
    pub fn center_line(&self, points: &[DVec3], tolerance: f64) -> Option<Vec<DVec3>> {
        let path = match *self {
            Self::Tube { bend, .. } => sweep::round_corners(points, bend, tolerance),
            Self::Cable { sag, led, .. } => hang(points, sag, led, tolerance),
            Self::Spring { .. } | Self::Belt { .. } => return None,
        };
        Some(path.iter().map(|station| station.at).collect())
    }

    /// A box round the link through `points`.
    pub fn bounds(&self, points: &[DVec3]) -> Bounds {
        Bounds::of(points.iter().copied()).grown(self.reach(points))
    }

    /// The mesh of a `stretch` of the link through `points`; it is empty if there is no such stretch.
    pub fn mesh(&self, points: &[DVec3], stretch: Stretch, detail: Detail) -> Mesh {
        let detail = detail.halved();
        let (path, bore) = match *self {
            Self::Tube { bore, bend, .. } => (sweep::round_corners(points, bend, detail.tolerance), bore),
            Self::Spring { d, turns, wire } => (coil(points, (d - wire) / 2.0, turns, wire, detail.tolerance), 0.0),
            Self::Cable { sag, led, .. } => (hang(points, sag, led, detail.tolerance), 0.0),
            Self::Belt { ref radii, axis, width, thickness } => {
                let path = wrap(points, radii, axis, thickness, detail.tolerance);
                let inset = detail.inset_of_curve(false);
                return Section::rectangle(DVec2::new(width, thickness) / 2.0 - inset).sweep(&path, axis, true);
            }
        };
        let length = sweep::length(&path);
        let end = self.end_length(points, length).min(length / 2.0);
        let (from, to) = match stretch {
            Stretch::Whole => (detail.inset, length - detail.inset),
            Stretch::Start => (detail.inset, end),
            Stretch::Middle => (end + detail.inset, length - end - detail.inset),
            Stretch::End => (length - end, length - detail.inset),
        };
        if to - from < 1e-3 {
            return Mesh::default();
        }
        let path = sweep::slice(&path, from, to);
        let mut mesh = Section::round(self.gauge() / 2.0, bore / 2.0, detail).sweep(&path, DVec3::X, false);
        mesh.convex = path.len() == 2 && bore == 0.0;
        mesh
    }

    /// How much of a path of `length` lies within one diameter of an end.
    fn end_length(&self, points: &[DVec3], length: f64) -> f64 {
        match *self {
            Self::Spring { d, turns, .. } => {
                length * (d / points[0].distance(points[points.len() - 1])).min(1.0 / turns)
            }
            _ => self.gauge(),
        }
    }
}

/// A helix between the first and last point, whose end turns close up so that it sits flat.
fn coil(points: &[DVec3], radius: f64, turns: f64, wire: f64, tolerance: f64) -> Vec<Station> {
    let (start, end) = (points[0], points[points.len() - 1]);
    let frame = angle::swing(DVec3::Z, (end - start).normalize_or(DVec3::Z));
    let rise = (start.distance(end) - wire).max(1e-3);
    let tight = (rise / turns).min(wire * 1.05);
    let ramp = (turns / 4.0).min(0.9);
    // The pitch opens evenly over the first `ramp` turns, and closes over the last.
    let open = (rise - tight * turns) / (turns - ramp);
    let opened = |turn: f64| if turn < ramp { turn * turn / (2.0 * ramp) } else { turn - ramp / 2.0 };
    let steps = angle::chords(radius + wire / 2.0, turns * 360.0, tolerance);
    let station = |step: usize| {
        let turn = turns * step as f64 / steps as f64;
        let from_end = turn.min(turns - turn);
        let climbed = tight * from_end + open * opened(from_end);
        let height = wire / 2.0 + if turn < turns / 2.0 { climbed } else { rise - climbed };
        let pitch = tight + open * (from_end / ramp).min(1.0);
        let spoke = angle::direction(turn * 360.0 + 135.0) * radius;
        let heading = (spoke.perp() * std::f64::consts::TAU).extend(pitch).normalize();
        Station { at: start + frame * spoke.extend(height), heading: frame * heading }
    };
    (0..=steps).map(station).collect()
}

/// A smooth curve through `points` that hangs `sag` low between each two.
fn hang(all: &[DVec3], sag: f64, led: [bool; 2], tolerance: f64) -> Vec<Station> {
    let end = all.len() - 1;
    let points = [&all[..1], &all[1 + usize::from(led[0])..end - usize::from(led[1])], &all[end..]].concat();
    let last = points.len() - 1;
    let is_led = |k: usize| k == 0 && led[0] || k == last && led[1];
    let tangent = |k: usize| match k {
        _ if is_led(k) => 3.0 * if k == 0 { all[1] - all[0] } else { all[end] - all[end - 1] },
        _ => (points[(k + 1).min(last)] - points[k.saturating_sub(1)]) / if k.is_multiple_of(last) { 1.0 } else { 2.0 },
    };
    let at = |span: usize, u: f64| {
        let (chord, v) = (points[span + 1] - points[span], 1.0 - u);
        let bow = (tangent(span) - chord) * v - (tangent(span + 1) - chord) * u;
        // Level where it passes a point on the way, so that it has no kink there, and where it is led.
        let ease = |k: usize, share: f64| if is_led(k) || !k.is_multiple_of(last) { 2.0 * share } else { 1.0 };
        let level = ease(span, u) * ease(span + 1, v);
        points[span] + chord * u + (bow - DVec3::Z * (4.0 * sag * level)) * (u * v)
    };
    let mut path = Vec::new();
    for span in 0..last {
        let bow = (tangent(span) - tangent(span + 1)).length() + sag.abs() * if last > 1 { 4.0 } else { 1.0 };
        // A led end turns it sharply, and perhaps both ways.
        let swerve = |k: usize| (tangent(k) - (points[span + 1] - points[span])).length();
        let bow =
            if is_led(span) || is_led(span + 1) { swerve(span) + swerve(span + 1) + 4.0 * sag.abs() } else { bow };
        let steps = (2.0 * bow / tolerance).sqrt().ceil().max(1.0) as usize;
        for step in usize::from(span > 0)..=steps {
            let u = step as f64 / steps as f64;
            path.push(Station {
                at: at(span, u),
                heading: (at(span, u + 1e-5) - at(span, u - 1e-5)).normalize_or(DVec3::Z),
            });
        }
    }
    path
}

/// The centre line of a taut belt round pulleys, in the plane of the first.
fn wrap(centers: &[DVec3], radii: &[f64], axis: DVec3, thickness: f64, tolerance: f64) -> Vec<Station> {
    let frame = angle::swing(DVec3::Z, axis);
    let spoke = |degrees: f64| frame * angle::direction(degrees).extend(0.0);
    let center = |k: usize| centers[0] + (centers[k] - centers[0]).reject_from_normalized(axis);
    let reach = |k: usize, degrees: f64| center(k).dot(spoke(degrees)) + radii[k];
    let outermost = |degrees: f64| {
        (0..radii.len()).fold(0, |best, k| if reach(k, degrees) > reach(best, degrees) { k } else { best })
    };
    let station = |k: usize, degrees: f64| Station {
        at: center(k) + spoke(degrees) * (radii[k] + thickness / 2.0),
        heading: axis.cross(spoke(degrees)),
    };
    let steps =
        angle::chords(radii.iter().fold(thickness, |most, radius| most.max(radius + thickness)), 360.0, tolerance);
    // An odd start keeps the samples off the points where a belt leaves a pulley.
    let degrees = |step: usize| 0.37 + 360.0 * step as f64 / steps as f64;
    let mut path = vec![station(outermost(degrees(0)), degrees(0))];
    for step in 1..=steps {
        let (mut low, mut high) = (degrees(step - 1), degrees(step));
        let (from, to) = (outermost(low), outermost(high));
        if from != to {
            for _ in 0..40 {
                let middle = (low + high) / 2.0;
                *if reach(from, middle) > reach(to, middle) { &mut low } else { &mut high } = middle;
            }
            path.extend([station(from, low), station(to, low)]);
        }
        path.push(station(to, degrees(step)));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::PI;

    fn volume(link: Link, points: &[DVec3]) -> f64 {
        link.mesh(points, Stretch::Whole, Detail::plain(0.002)).volume()
    }

    #[test]
    fn links_hold_the_volume_of_their_stock() {
        let ends = [DVec3::ZERO, DVec3::new(0.0, 30.0, 40.0)];
        let belt = Link::Belt { radii: vec![10.0, 10.0], axis: DVec3::X, width: 4.0, thickness: 1.0 };
        for (found, expected) in [
            (volume(Link::Tube { d: 4.0, bore: 2.0, bend: 4.0 }, &ends), PI * 3.0 * 50.0),
            (volume(Link::Cable { d: 2.0, sag: 0.0, led: [false; 2] }, &ends), PI * 50.0),
            (volume(Link::Spring { d: 21.0, turns: 10.0, wire: 1.0 }, &ends), PI / 4.0 * (200.0 * PI).hypot(49.0)),
            (volume(belt, &ends), 4.0 * (100.0 + 21.0 * PI)),
        ] {
            assert!((found / expected - 1.0).abs() < 0.01, "{found} is not {expected}");
        }
    }

    #[test]
    fn a_spring_reaches_both_of_its_seats() {
        let spring = Link::Spring { d: 8.0, turns: 6.0, wire: 1.0 };
        let bounds = spring.mesh(&[DVec3::ZERO, DVec3::Z * 30.0], Stretch::Whole, Detail::plain(0.01)).bounds();
        assert!(bounds.min.z.abs() < 0.02 && (bounds.max.z - 30.0).abs() < 0.02, "{bounds:?}");
    }
}
