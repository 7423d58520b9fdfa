//! Reads the stops of a stream's path.

use super::rig::Rigging;
use crate::compile::expression::{formula, term};
use crate::compile::folding::{expr_of, fold};
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::compile::statements::statements;
use crate::compile::term::{Anchor, Term};
use crate::compile::values::flag;
use crate::format::model::PATH_POINT;
use crate::layout::anchors::{anchor_of, named_instances};
use crate::layout::instance::Layout;
use crate::read::tree::YamlKind;
use cutaway_model::{BinaryOp, Expr, Formula, Joint, Motion, Stop};
use glam::{DAffine3, DVec3};

/// How far an item strays from the centre line of a pipe in a bend.
const BEND_TOLERANCE: f64 = 0.02;

/// The stops for an item that reaches this far from its centre, with one at each corner of a pipe.
pub fn read<'a>(points: Vec<Site<'a>>, rigging: &Rigging<'a>, reach: DVec3) -> Checked<Vec<Stop>> {
    let mut stops: Vec<Stop> = Vec::new();
    for (site, own) in points.iter().zip(each(&points, |point| stop(rigging, *point, reach))?) {
        if let Some(along) = site.get("along") {
            let from = stops.last().filter(|last| last.rides.is_empty()).and_then(fixed_place);
            let Some((from, to)) = from.zip(fixed_place(&own)) else {
                return along
                    .fail("a leg `along` a pipe needs a fixed point at each end", "put a plain point before this one");
            };
            let bend = |corner: DVec3| {
                let at = corner.to_array().map(|coordinate| Formula::constant(coordinate, along.place()));
                let (speed, falls) = (own.speed.clone(), own.falls);
                Stop {
                    at,
                    speed,
                    falls,
                    is_bend: true,
                    until: None,
                    arrive: Vec::new(),
                    leave: Vec::new(),
                    rides: Vec::new(),
                }
            };
            stops.extend(corners_along(rigging, along, [from, to])?.into_iter().map(bend));
        }
        stops.push(own);
    }
    Ok(stops)
}

/// Where a stop is, unless that follows the model.
pub fn fixed_place(stop: &Stop) -> Option<DVec3> {
    let known = |own: &Formula| if let Expr::Const(value) = &own.expr { value.number().ok() } else { None };
    Some(DVec3::new(known(&stop.at[0])?, known(&stop.at[1])?, known(&stop.at[2])?))
}

/// The corners of a pipe's centre line, from where it is nearest to one end of a leg to where it is to the other.
fn corners_along<'a>(rigging: &Rigging<'a>, named: Site, ends: [DVec3; 2]) -> Checked<Vec<DVec3>> {
    let pipes = named_instances(rigging.layout, named)?;
    let shape = pipes.first().filter(|_| pipes.len() == 1).map(|pipe| pipe.shape()).transpose()?;
    let course = shape.as_ref().and_then(|shape| shape.course.as_ref());
    let points = Vec::from_iter(course.into_iter().flat_map(|course| &course.anchors).map(Anchor::point));
    let Some(line) = course.and_then(|course| course.link.center_line(&points, BEND_TOLERANCE)) else {
        return named.fail("`along` must name one pipe", "name a part whose shape is `pipe`, `rod` or `cable`");
    };
    let nearest = |point: DVec3| {
        let on_piece = |(index, two): (usize, &[DVec3])| {
            let share =
                ((point - two[0]).dot(two[1] - two[0]) / two[0].distance_squared(two[1]).max(1e-12)).clamp(0.0, 1.0);
            (index as f64 + share, two[0].lerp(two[1], share))
        };
        line.windows(2).enumerate().map(on_piece).min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
    };
    let ((start, entry), (end, exit)) = (nearest(ends[0]).ok_or(Reported)?, nearest(ends[1]).ok_or(Reported)?);
    let is_between = |(index, _): &(usize, &DVec3)| start.min(end) < *index as f64 && (*index as f64) < start.max(end);
    let mut between = Vec::from_iter(line.iter().enumerate().filter(is_between).map(|(_, corner)| *corner));
    if start > end {
        between.reverse();
    }
    let mut corners = [vec![entry], between, vec![exit]].concat();
    corners.dedup_by(|next, kept| next.distance(*kept) < 1e-6);
    corners.retain(|corner| ends.iter().all(|end| end.distance(*corner) > 1e-6));
    Ok(corners)
}

/// The joints that move the part that `rides` names, outermost first, each with a formula.
fn carriers(rigging: &Rigging, rides: Site, at: DVec3) -> Checked<Vec<Joint>> {
    let innermost = rigging.carrier(rides, at)?;
    let chain = Vec::from_iter(rigging.rig().chain(innermost));
    each(chain.into_iter().rev(), |index| {
        let by = Formula { expr: rides.compiler.joints().position(index)?, at: rides.place() };
        let joint = rigging.rig().joints[index as usize].clone();
        let motion = match joint.pivot() {
            Some(about) => Motion::Turn { about, by },
            None => Motion::Slide { by },
        };
        Ok(Joint { motion, ..joint })
    })
}

/// A point of a path, for an item that reaches this far from its centre.
fn stop<'a>(rigging: &Rigging<'a>, site: Site<'a>, reach: DVec3) -> Checked<Stop> {
    let layout = rigging.layout;
    let (host, offset) = match site.node.kind {
        YamlKind::Map(_) => {
            site.check_keys(&PATH_POINT)?;
            let has_host = site.has("on") || site.has("in");
            (has_host.then(|| site.one_of("this point", &["on", "in"])).transpose()?, site.get("at"))
        }
        YamlKind::List(_) => (None, Some(site)),
        _ => (Some(("on", site)), None),
    };
    let ground = Term::Anchor(Box::new(Anchor { normal: Some(DVec3::Z), ..Anchor::free(DAffine3::IDENTITY) }));
    let anchor = host.map_or(Ok(ground), |(_, anchor)| term(anchor.in_rule()));
    let offsets = offset.map_or(Ok(Vec::new()), distances);
    let (speed, until) = (site.optional("speed", formula), site.optional("until", formula));
    let [arrive, leave] = ["arrive", "leave"].map(|key| site.or(key, Vec::new(), statements));

    let (anchor, offsets) = (anchor?, offsets?);
    let outwards = if let Some(("in", _)) = host { -1.0 } else { 1.0 };
    let resting_center = |anchor: &Anchor| {
        let normal = anchor.frame.matrix3 * anchor.normal.unwrap_or_default();
        anchor.point() + normal * (outwards * reach.dot(normal.abs())).clamp(-reach.length(), reach.length())
    };
    let coordinates = each(0..3, |axis| {
        let mut expr = measured(layout, &anchor, site, &|anchor| resting_center(anchor)[axis])?;
        for (along, offset) in offsets.iter().enumerate() {
            let share = measured(layout, &anchor, site, &|anchor| anchor.frame.matrix3.col(along)[axis])?;
            if share != Expr::number(0.0) {
                let moved = fold(Expr::binary(BinaryOp::Multiply, share, offset.expr.clone()), site.guarded(), 0)?;
                expr = fold(Expr::binary(BinaryOp::Add, expr, moved), site.guarded(), 0)?;
            }
        }
        Ok(Formula { expr, at: site.place() })
    })?;
    let at = coordinates.try_into().map_err(|_| Reported)?;
    let falls = site.or("fall", false, flag)?;
    if falls {
        site.refuse(&["speed"], "a leg that falls", "it starts from rest, and gravity gives it its speed");
    }
    let mut stop = Stop {
        at,
        speed: speed?,
        until: until?,
        arrive: arrive?,
        leave: leave?,
        falls,
        is_bend: false,
        rides: Vec::new(),
    };
    stop.rides =
        site.or("rides", Vec::new(), |rides| carriers(rigging, rides, fixed_place(&stop).unwrap_or_default()))?;
    Ok(stop)
}

fn distances(site: Site) -> Checked<Vec<Formula>> {
    match site.items() {
        items if (2..=3).contains(&items.len()) => each(items, formula),
        _ => site.fail("expected two or three distances", "write it as [x, y, z] or [x, y]"),
    }
}

/// The number that `measure` takes from whichever anchor `term` comes to stand for.
fn measured<'a>(
    layout: &'a dyn Layout<'a>,
    term: &Term,
    site: Site,
    measure: &dyn Fn(&Anchor) -> f64,
) -> Checked<Expr> {
    let Term::Choice(index, options) = term else {
        return Ok(Expr::number(measure(&anchor_of(layout, term.clone(), site)?)));
    };
    let options = each(options, |option| measured(layout, option, site, measure))?;
    match options.first() {
        Some(zero) if options.iter().all(|option| *option == Expr::number(0.0)) => Ok(zero.clone()),
        _ => expr_of(Term::Choice(index.clone(), options.into_iter().map(Term::Expr).collect()), site, 0),
    }
}
