//! Reads streams: their items, and the stops on their paths.

use super::assemble::Assembly;
use super::rig::Rigging;
use super::{cut, expand, rig};
use crate::compile::expression::{formula, term};
use crate::compile::folding::expr_of;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::compile::statements::statements;
use crate::compile::term::{Anchor, Term};
use crate::format::definition::{KeyedKind, names};
use crate::format::model::{PATH_POINT, STREAM};
use crate::format::parts::{GroupKind, JointKind, LinkKind, RepeatKind};
use crate::layout::anchors::anchor_of;
use crate::layout::instance::{Family, Layout};
use crate::layout::kind::{PartKind, Purpose};
use crate::read::tree::YamlKind;
use cutaway_model::{BinaryOp, Expr, Formula, Geometry, Stop, Stream};
use glam::{DAffine3, DVec3};

const DEFAULT_SPEED: f64 = 100.0;

/// The part that items are copies of. It takes the room of a box of size `2 * half`, grown by `radius`.
#[derive(Clone, Copy)]
struct ItemPattern {
    part: u32,
    half: DVec3,
    radius: f64,
}

pub fn read_all<'a>(
    written: &[(Site<'a>, Site<'a>)],
    rigging: &Rigging<'a>,
    assembly: &mut Assembly,
) -> Checked<Vec<Stream>> {
    let streams = each(written, |(key, site)| stream(*key, *site, rigging, assembly))?;
    for (index, stream) in streams.iter().enumerate() {
        assembly.parts[stream.part as usize].stream = Some(index as u32);
    }
    Ok(streams)
}

fn stream<'a>(key: Site<'a>, site: Site<'a>, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<Stream> {
    site.check_keys(&STREAM)?;
    let entered = site.required("entered", formula);

    let site = site.in_new_scope();
    let first_local = site.declare_local("k");
    let fields = site.named("fields");
    for (name, _) in &fields {
        site.declare_local(name.text());
    }
    let fields = each(fields, |(_, start)| formula(start.in_rule()));
    let speed = site.or("speed", Formula::constant(DEFAULT_SPEED, site.place()), formula);

    let item = site.required("item", |item| add_item(key, item, rigging, assembly));
    let reach = item.map_or(DVec3::ZERO, |item| item.half + item.radius);
    let path = site.required("path", |path| match path.items() {
        points if points.len() > 1 => each(points, |point| stop(rigging.layout, point, reach)),
        _ => path.fail("a path needs two points or more", "list where items enter, wait and leave"),
    });
    let ItemPattern { part, half, radius } = item?;
    let (name, at) = (key.text().into(), key.place());
    Ok(Stream {
        name,
        part,
        entered: entered?,
        speed: speed?,
        first_local,
        fields: fields?,
        path: path?,
        half,
        radius,
        at,
    })
}

/// Adds the part that items are copies of, centred on the origin.
fn add_item<'a>(key: Site<'a>, site: Site<'a>, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<ItemPattern> {
    let kinds = names(&[JointKind::KEYS, RepeatKind::KEYS, LinkKind::KEYS, GroupKind::KEYS]);
    let unfit = [kinds, vec!["on", "in", "at", "mesh", "drill", "rides"]].concat();
    site.refuse(&unfit, "an item", "an item is one shape, and its `path` places it");

    let family = Family::add(rigging.layout, key, site, Purpose::Part, None);
    let placed = expand::place(expand::expand(&[family], assembly.parts.len())?);
    let machined = cut::machine(rig::rig(placed, rigging));
    let first = machined.parts.first().map(|part| part.instance);
    let (&[part], Some(instance)) = (assembly.add_parts(machined)?.as_slice(), first) else {
        return site.fail("an item must be one solid", "build it with `add` and `cut`");
    };

    let Geometry::Rigid { form, frame } = &mut assembly.parts[part as usize].geometry else { return Err(Reported) };
    let bounds = assembly.forms.solids[*form as usize].bounds().transformed(frame);
    frame.translation -= bounds.center();
    for (_, anchor) in &mut assembly.infos[part as usize].anchors {
        anchor.at -= bounds.center();
    }
    let is_ball = instance.kind == PartKind::SPHERE && !site.has("add") && !site.has("arc");
    Ok(match is_ball {
        true => ItemPattern { part, half: DVec3::ZERO, radius: instance.shape()?.bounds.size().x / 2.0 },
        false => ItemPattern { part, half: bounds.size() / 2.0, radius: 0.0 },
    })
}

/// A point of a path, for an item that reaches this far from its centre.
fn stop<'a>(layout: &'a dyn Layout<'a>, site: Site, reach: DVec3) -> Checked<Stop> {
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
                expr = Expr::binary(BinaryOp::Add, expr, Expr::binary(BinaryOp::Multiply, share, offset.expr.clone()));
            }
        }
        Ok(Formula { expr, at: site.place() })
    })?;
    let at = coordinates.try_into().map_err(|_| Reported)?;
    Ok(Stop { at, speed: speed?, until: until?, arrive: arrive?, leave: leave? })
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
