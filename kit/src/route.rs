//! The way that a pipe takes: at right angles, with the fewest bends.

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
        let mut plans: Vec<Vec<DVec3>> = HEADINGS
            .iter()
            .filter(|heading| first.map_or(heading.dot(before) > -0.5, |first| heading.dot(first) > 0.5))
            .map(|heading| vec![*heading])
            .collect();
        let legs = loop {
            let complete = plans.iter().filter(|plan| last.is_none_or(|last| plan[plan.len() - 1].dot(last) > 0.5));
            let length = |legs: &Vec<DVec3>| legs.iter().map(|leg| leg.length()).sum::<f64>();
            let fitted = complete.filter_map(|plan| fit(plan, pair[1] - pair[0], bend, tightest));
            if let Some(legs) =
                fitted.reduce(|best, legs| if length(&legs) < length(&best) - 1e-6 { legs } else { best })
            {
                break legs;
            }
            if plans[0].len() == MOST_LEGS {
                return None;
            }
            let turns = |plan: &Vec<DVec3>| {
                let square = HEADINGS.iter().filter(|heading| heading.dot(plan[plan.len() - 1]) == 0.0);
                Vec::from_iter(square.map(|heading| [&plan[..], &[*heading]].concat()))
            };
            plans = plans.iter().flat_map(turns).collect();
        };
        for leg in &legs[..legs.len() - 1] {
            corners.push(corners[corners.len() - 1] + *leg);
        }
        corners.push(pair[1]);
        before = legs[legs.len() - 1].normalize_or_zero();
    }
    Some(corners)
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
