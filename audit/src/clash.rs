//! Nothing passes through anything, or through the ground.

use crate::report::rounded;
use crate::solid::{Body, CONTACT, CORE, CORE_GAP, Cores, Flaw, Piece, PosedWorld};
use crate::{Check, Finding, cause};
use cutaway_core::Stretch;
use cutaway_kit::Keep;
use cutaway_model::{Geometry, Part};
use glam::DVec3;
use rayon::prelude::*;

/// Measuring a clash is slow, so only this many are; the rest are just named.
const MOST_MEASURED: usize = 60;
/// A spring may be this much shorter than its coils allow, as two parts may overlap by as much.
pub const MOST_CRUSHED: f64 = 0.06;
const WAYS_OUT: [DVec3; 6] = [DVec3::Z, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::NEG_Z];

pub fn check(world: &PosedWorld) -> Vec<Finding> {
    let hits: Vec<_> = world
        .near
        .par_iter()
        .filter_map(|pair| {
            Some((pair.map(|body| &world.bodies[body]), hit(&world.bodies[pair[0]], &world.bodies[pair[1]])?))
        })
        .collect();
    let between = hits
        .par_iter()
        .enumerate()
        .map(|(index, ([first, second], point))| describe(first, second, *point, index < MOST_MEASURED));
    between.chain(world.bodies.par_iter().filter_map(|body| crushed(body).or_else(|| in_ground(body)))).collect()
}

/// The findings for the parts that have no core, so that nothing can be said of them.
pub fn without_cores(cores: &Cores) -> Vec<Finding> {
    let finding = |part: &Part| {
        let Geometry::Rigid { form, .. } = part.geometry else { return None };
        let (message, hint) = match cores.flaws[form as usize].filter(|_| part.effect.is_none())? {
            Flaw::TooThin => (
                format!("all of `{}` is thinner than the limit of 0.1, so it cannot be checked", part.id),
                "make it thicker, or cut less from it",
            ),
            Flaw::FailedBoolean => (
                format!("the shapes of `{}` could not be joined and cut, so it cannot be checked", part.id),
                "make its thinnest parts thicker, and keep the corners of an outline from touching each other",
            ),
        };
        Some(Finding::error(Check::Clash, part.at, message, hint).about([part.id.clone()]))
    };
    cores.scene.figure.parts.iter().filter_map(finding).collect()
}

/// The stretches of `body` that must keep clear of `other`: a link may sink into what it ends on.
pub fn guarded(body: &Body, other: &Body) -> Vec<Stretch> {
    let ends_on_other = |(_, point, width): &(Stretch, DVec3, f64)| {
        other.bounds.grown(*width).contains(*point)
            && Piece::speck(*point).within(other.whole(), width / 2.0 + CONTACT).is_some()
    };
    let sunk: Vec<Stretch> = body.ends().into_iter().filter(ends_on_other).map(|(stretch, ..)| stretch).collect();
    besides(&sunk)
}

/// The stretches of a link other than the ends that are `sunk`.
pub fn besides(sunk: &[Stretch]) -> Vec<Stretch> {
    match sunk.is_empty() {
        true => vec![Stretch::Whole],
        false => [Stretch::Start, Stretch::Middle, Stretch::End]
            .into_iter()
            .filter(|stretch| !sunk.contains(stretch))
            .collect(),
    }
}

/// The pieces of two parts that overlap, and a point of that overlap.
fn overlap<'a>(first: &'a Body, second: &'a Body) -> Option<([&'a Piece; 2], DVec3)> {
    let point = first.whole().within(second.whole(), 0.0)?;
    if first.link.is_none() && second.link.is_none() {
        return Some(([first.whole(), second.whole()], point));
    }
    let (own, others) = (guarded(first, second), guarded(second, first));
    let mut pairs = own.iter().flat_map(|own| others.iter().map(|other| [first.piece(*own), second.piece(*other)]));
    pairs.find_map(|[own, other]| Some(([own, other], own.within(other, 0.0)?)))
}

/// A point at which two parts clash.
pub fn hit(first: &Body, second: &Body) -> Option<DVec3> {
    first.bounds.meets(second.bounds).then(|| overlap(first, second))?.map(|(_, point)| point)
}

/// The finding for a spring that is pressed past solid.
pub fn crushed(body: &Body) -> Option<Finding> {
    let id = || body.id();
    if let Some((link, points)) = &body.link
        && let shortfall = link.solid_length() - points[0].distance(points[points.len() - 1])
        && shortfall > MOST_CRUSHED
    {
        let (depth, hint) = (rounded(shortfall), "give it fewer `turns` or a thinner `wire`, or leave it more room");
        let finding = Finding::error(
            Check::Clash,
            body.place(),
            format!("`{}` is {depth} shorter than its coils allow", id()),
            hint,
        );
        return Some(Finding {
            depth: Some(depth),
            ..finding.about([id()]).near(points[0].midpoint(points[points.len() - 1]))
        });
    }
    None
}

pub fn in_ground(body: &Body) -> Option<Finding> {
    let id = || body.id();
    if body.bounds.min.z > 0.0 {
        return None;
    }
    // The ground is a core too, and a link may sink into it where it ends on it.
    let sunk: Vec<Stretch> =
        body.ends().into_iter().filter(|(_, point, _)| point.z.abs() < CONTACT).map(|(stretch, ..)| stretch).collect();
    let lowest = besides(&sunk).into_iter().find_map(|stretch| body.piece(stretch).below(-CORE.inset))?;
    let depth = rounded(CORE.inset - lowest.z);
    let finding = Finding::error(
        Check::Clash,
        body.place(),
        format!("`{}` goes {depth} below the ground", id()),
        format!("raise `{}` by {depth}", id()),
    );
    Some(Finding { depth: Some(depth), ..finding.about([id()]).near(lowest) })
}

/// The finding for two parts that clash at `point`. The hint moves the later of them.
pub fn describe(first: &Body, second: &Body, point: DVec3, measure: bool) -> Finding {
    let (fixed, moved) = (first.id(), second.id());
    let (or_drill, in_motion) = (or_drill(first, second), cause::in_motion(first, second));
    let finding = |message: String, hint: String| {
        let finding = Finding::error(Check::Clash, second.place(), message, hint).about([moved.clone(), fixed.clone()]);
        Finding { hint_in_motion: in_motion.clone(), ..finding }
    };
    let unmeasured =
        || finding(format!("`{moved}` overlaps `{fixed}`"), format!("move `{moved}` clear{or_drill}")).near(point);
    let Some(([still, moving], _)) = overlap(first, second).filter(|_| measure) else { return unmeasured() };
    let [Ok(still_mesh), Ok(moving_mesh)] = [still, moving].map(|piece| piece.mesh_in(&still.frame)) else {
        return unmeasured();
    };
    let Ok(shared) = cutaway_kit::intersection(&[&still_mesh], &[&moving_mesh], Keep::Shape) else {
        return unmeasured();
    };
    let (thickness, middle) =
        (2.0 * shared.volume() / shared.area().max(1e-12), still.frame.transform_point3(shared.bounds().center()));
    let point =
        if [still, moving].iter().all(|piece| piece.core.contains(piece.frame.inverse().transform_point3(middle))) {
            middle
        } else {
            point
        };
    let buried = [(&moving_mesh, &moved, &fixed), (&still_mesh, &fixed, &moved)]
        .into_iter()
        .find(|(mesh, ..)| shared.volume() > 0.999 * mesh.volume());
    let across = still.bounds().union(moving.bounds()).size().length();
    let limit = if buried.is_some() { across } else { 8.0 * thickness + 0.1 };
    // A tip or a thin wall can be deep in a part, and share next to none of its volume.
    let is_slight = thickness < CORE_GAP;
    let way_out = way_out(still, moving, limit).or_else(|| way_out(still, moving, across).filter(|_| is_slight));
    let (depth, advice) = match way_out {
        Some((_, distance)) if second.is_item() => (
            distance + CORE_GAP,
            format!(
                "move the path of `{moved}` clear of `{fixed}`{}",
                if first.info().is_hardware { "" } else { ", or make room for it with `cut`" }
            ),
        ),
        Some((way, distance)) if second.link.is_none() => {
            (distance + CORE_GAP, format!("{}{or_drill}", movement(&moved, way, rounded(distance + CORE_GAP))))
        }
        Some((_, distance)) => {
            (distance + CORE_GAP, format!("lead `{moved}` round `{fixed}` with `via` or other ends{or_drill}"))
        }
        // A link that is not straight through its opening has more likely taken a wrong way.
        None if second.link.as_ref().is_some_and(|(_, points)| points.len() > 2) => (
            thickness + CORE_GAP + CORE.tolerance,
            format!("lead `{moved}` round `{fixed}` with `via` or other ends{or_drill}"),
        ),
        None => (
            thickness + CORE_GAP + CORE.tolerance,
            format!("it is too tight a fit: make `{moved}` thinner or the opening wider{or_drill}"),
        ),
    };
    let depth = rounded(depth);
    let message = buried.map_or_else(
        || format!("`{moved}` overlaps `{fixed}` by {depth}"),
        |(_, inner, outer)| format!("`{inner}` lies within the solid of `{outer}`, {depth} deep"),
    );
    Finding { depth: Some(depth), ..finding(message, advice).near(point) }
}

/// The end of a hint that offers to drill `fixed`, where that makes sense.
fn or_drill(fixed: &Body, moved: &Body) -> String {
    if fixed.info().is_hardware || fixed.is_item() || moved.is_item() {
        return String::new();
    }
    let (fixed, moved) = (fixed.id(), moved.id());
    format!(", or drill `{fixed}` (on `{moved}`, write `drill: [{}]`)", cutaway_scenes::spelt_expression(&fixed))
}

/// The shortest move, up to `limit`, that takes `moving` clear of `still`.
fn way_out(still: &Piece, moving: &Piece, mut limit: f64) -> Option<(DVec3, f64)> {
    let own = [still, moving].into_iter().flat_map(|piece| WAYS_OUT.map(|way| piece.frame.matrix3 * way));
    let mut ways = WAYS_OUT.to_vec();
    for way in own.chain((moving.bounds().center() - still.bounds().center()).try_normalize()) {
        ways.extend(ways.iter().all(|known| known.dot(way) < 0.9999).then_some(way));
    }
    let mut best = None;
    for way in ways {
        let is_clear = |distance: f64| still.within(&moving.moved(way * distance), 0.0).is_none();
        let Some(mut clear) = (1..=12).map(|step| limit * f64::from(step) / 12.0).find(|distance| is_clear(*distance))
        else {
            continue;
        };
        let mut stuck = clear - limit / 12.0;
        while clear - stuck > 0.001 {
            let middle = (clear + stuck) / 2.0;
            *if is_clear(middle) { &mut clear } else { &mut stuck } = middle;
        }
        (best, limit) = (Some((way, clear)), (clear * 0.97 - 0.002).max(0.0));
    }
    best
}

/// Says to move a part `distance` along the unit vector `way`.
pub fn movement(id: &str, way: DVec3, distance: f64) -> String {
    let axis = way.abs().max_position();
    match (axis, way[axis] > 0.0) {
        _ if way[axis].abs() < 0.999 => format!("move `{id}` by {:?}", (way * distance).to_array().map(rounded)),
        (2, true) => format!("raise `{id}` by {distance}"),
        (2, false) => format!("lower `{id}` by {distance}"),
        (_, forwards) => {
            format!("move `{id}` by {distance} along {}{}", if forwards { "+" } else { "-" }, ["x", "y"][axis])
        }
    }
}
