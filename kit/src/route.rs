//! The way that a pipe takes: at right angles, with the fewest bends, and aslant where it is only a little out of line.

use glam::DVec3;

const HEADINGS: [DVec3; 6] = [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::NEG_Z, DVec3::Z];
const MOST_LEGS: usize = 5;

/// The corners of a pipe through `points`, ends included. It sets out along `leaving` and arrives
/// along `arriving` where those are given; both are along an axis. Each bend takes `bend` from both
/// of its legs where there is room, and `tightest` where there is not.
pub fn route(
    points: &[DVec3],
    leaving: Option<DVec3>,
    arriving: Option<DVec3>,
    bend: f64,
    tightest: f64,
) -> Option<Vec<DVec3>> {
    let mut corners = vec![points[0]];
    let mut before = DVec3::ZERO;
    for (index, pair) in points.windows(2).enumerate() {
        let first = leaving.filter(|_| index == 0);
        let last = arriving.filter(|_| index + 2 == points.len());
        let span = Span { across: pair[1] - pair[0], first, last, before, bend, tightest };
        let legs = span.legs()?;
        for leg in &legs[..legs.len() - 1] {
            corners.push(corners[corners.len() - 1] + *leg);
        }
        corners.push(pair[1]);
        before = legs[legs.len() - 1].normalize_or_zero();
    }
    Some(corners)
}

/// The way from one of a pipe's points to the next.
#[derive(Clone, Copy)]
struct Span {
    across: DVec3,
    /// The headings of its first and last leg, where a face gives them.
    first: Option<DVec3>,
    last: Option<DVec3>,
    /// The heading of the leg before it.
    before: DVec3,
    bend: f64,
    tightest: f64,
}

impl Span {
    /// Two right angles cannot step aside by less than their radii, and would go round in a loop to do it.
    fn legs(self) -> Option<Vec<DVec3>> {
        let square = self.square_legs();
        let doubles_back = |axis: usize| {
            let goes = |legs: &[DVec3], sign: f64| legs.iter().any(|leg| leg[axis] * sign > 0.0);
            square.as_ref().is_none_or(|legs| goes(legs, 1.0) && goes(legs, -1.0))
        };
        let is_slight = |axis: usize| (1e-3..2.0 * self.tightest).contains(&self.across[axis].abs());
        let eased = |axes: &[usize]| {
            let is_needed = axes.iter().all(|axis| is_slight(*axis)) && axes.iter().any(|axis| doubles_back(*axis));
            let aside: DVec3 = axes.iter().map(|axis| DVec3::AXES[*axis] * self.across[*axis]).sum();
            let legs = is_needed.then(|| Self { across: self.across - aside, ..self }.square_legs())??;
            let is_simpler = square.as_ref().is_none_or(|square| legs.len() < square.len());
            is_simpler.then(|| Some((legs.len(), self.stepped_aside(legs, aside)?)))?
        };
        let choices: [&[usize]; 6] = [&[0], &[1], &[2], &[0, 1], &[0, 2], &[1, 2]];
        let fewest = choices.into_iter().filter_map(eased).min_by_key(|(count, _)| *count);
        fewest.map(|(_, legs)| legs).or(square)
    }

    fn square_legs(self) -> Option<Vec<DVec3>> {
        let Self { across, first, last, before, bend, tightest } = self;
        let mut plans: Vec<Vec<DVec3>> = HEADINGS
            .iter()
            .filter(|heading| first.map_or(heading.dot(before) > -0.5, |first| heading.dot(first) > 0.5))
            .map(|heading| vec![*heading])
            .collect();
        loop {
            let complete = plans.iter().filter(|plan| last.is_none_or(|last| plan[plan.len() - 1].dot(last) > 0.5));
            let length = |legs: &Vec<DVec3>| legs.iter().map(|leg| leg.length()).sum::<f64>();
            let fitted = complete.filter_map(|plan| fit(plan, across, bend, tightest));
            let best = fitted.reduce(|best, legs| if length(&legs) < length(&best) - 1e-6 { legs } else { best });
            if best.is_some() || plans[0].len() == MOST_LEGS {
                return best;
            }
            let turns = |plan: &Vec<DVec3>| {
                let square = HEADINGS.iter().filter(|heading| heading.dot(plan[plan.len() - 1]) == 0.0);
                Vec::from_iter(square.map(|heading| [&plan[..], &[*heading]].concat()))
            };
            plans = plans.iter().flat_map(turns).collect();
        }
    }

    /// The legs with `aside` added to them: one between two bends leans, or else the longest gets an offset.
    fn stepped_aside(self, mut legs: Vec<DVec3>, aside: DVec3) -> Option<Vec<DVec3>> {
        let longest_across = |among: std::ops::Range<usize>| {
            let across = among.filter(|leg| legs[*leg].dot(aside) == 0.0);
            across.max_by(|a, b| legs[*a].length().total_cmp(&legs[*b].length()))
        };
        if let Some(leg) = longest_across(1..legs.len() - 1) {
            legs[leg] += aside;
            return Some(legs);
        }
        let leg = longest_across(0..legs.len())?;
        let (length, heading, step) = (legs[leg].length(), legs[leg].try_normalize()?, aside.length());
        let is_at_face = [leg == 0 && self.first.is_some(), leg + 1 == legs.len() && self.last.is_some()];
        let offset = |[at_face, at_bend]: [f64; 2]| {
            let [start, end] = is_at_face.map(|is_at_face| if is_at_face { at_face } else { at_bend });
            let room = (length - start - end).max(0.0);
            // Two arcs of this radius, one each way, make the step within the room.
            let radius = ((room * room + step * step) / (4.0 * step)).min(4.0 * self.bend);
            let cosine = 1.0 - step / (2.0 * radius);
            (radius >= self.tightest && cosine > 0.0 && room > step).then(|| {
                let run = (step * (4.0 * radius - step)).sqrt() * cosine / (1.0 + cosine);
                let straight = (room - run) / 2.0;
                [heading * (start + straight), heading * run + aside, heading * (end + straight)]
            })
        };
        // A bend takes its radius from half a leg at most, and a face may have a flange.
        let margins =
            [[self.tightest, 2.0 * self.bend], [self.tightest, 2.0 * self.tightest], [0.0, 2.0 * self.tightest]];
        legs.splice(leg..=leg, margins.into_iter().find_map(offset)?);
        Some(legs)
    }
}

/// Gives each leg of `plan` a length, so that together they cover `span`.
fn fit(plan: &[DVec3], span: DVec3, bend: f64, tightest: f64) -> Option<Vec<DVec3>> {
    let bends = |leg: usize| f64::from(u8::from(leg > 0) + u8::from(leg + 1 < plan.len()));
    let mut legs = vec![DVec3::ZERO; plan.len()];
    for axis in 0..3 {
        let along: Vec<usize> = (0..plan.len()).filter(|leg| plan[*leg][axis] != 0.0).collect();
        let solve = |radius: f64| {
            let rest = span[axis] - along.iter().map(|leg| plan[*leg][axis] * bends(*leg) * radius).sum::<f64>();
            let takers = along.iter().filter(|leg| plan[**leg][axis] * rest > 0.0).count();
            (takers > 0 || rest.abs() < 1e-3).then_some((radius, rest, takers))
        };
        let (radius, rest, takers) = solve(bend * 1.1).or_else(|| solve(tightest))?;
        for &leg in &along {
            let extra = if plan[leg][axis] * rest > 0.0 { rest.abs() / takers as f64 } else { 0.0 };
            legs[leg] = plan[leg] * (bends(leg) * radius + extra);
        }
    }
    Some(legs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_fewest_bends() {
        let bends = |to: [f64; 3], arriving| {
            route(&[DVec3::ZERO, to.into()], Some(DVec3::X), Some(arriving), 4.0, 2.0).unwrap().len() - 2
        };
        assert_eq!(bends([30.0, 0.0, 0.0], DVec3::X), 0);
        assert_eq!(bends([30.0, 20.0, 0.0], DVec3::Y), 1);
        assert_eq!(bends([30.0, 20.0, 0.0], DVec3::X), 2);
        assert_eq!(bends([0.0, 20.0, 0.0], DVec3::NEG_X), 2);
        assert_eq!(bends([30.0, 20.0, 20.0], DVec3::X), 3);
    }
}
