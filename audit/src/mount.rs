//! Nothing floats: every part has a chain of contacts to the ground, and both ends of a link are on something.

use crate::clash::movement;
use crate::report::rounded;
use crate::solid::{Body, CONTACT, CORE, CORE_GAP, Piece, PosedWorld, Sets};
use crate::{Check, Finding};
use cutaway_core::Stretch;
use glam::DVec3;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The highest that a core is when its part is in contact with the ground.
pub const GROUND_CONTACT: f64 = 0.25 + CORE.inset + CORE.tolerance;
/// Finding what is nearest is slow, so it is done for this many loose pieces.
const MOST_MEASURED: usize = 40;

/// Each pair of bodies that is in contact, and a point where it is.
pub fn contacts(world: &PosedWorld) -> Vec<([usize; 2], DVec3)> {
    world
        .near
        .par_iter()
        .filter_map(|pair| Some((*pair, world.bodies[pair[0]].whole().within(world.bodies[pair[1]].whole(), CONTACT)?)))
        .collect()
}

/// Whether it is on the ground or on water.
pub fn is_borne(body: &Body) -> bool {
    body.is_afloat() || body.bounds.min.z < GROUND_CONTACT && body.whole().below(GROUND_CONTACT).is_some()
}

/// Whether one end of a link is on `other`. Its tip must be: a rod that only passes by is loose.
pub fn end_is_on(link: &Body, (stretch, point, width): (Stretch, DVec3, f64), other: &Body) -> bool {
    let reach = width / 2.0 + CONTACT;
    other.bounds.grown(reach).contains(point)
        && Piece::speck(point).within(other.whole(), reach).is_some()
        && link.piece(stretch).within(other.whole(), CONTACT).is_some()
}

pub fn check_support(world: &PosedWorld) -> Vec<Finding> {
    let ground = world.bodies.len();
    let mut sets = Sets::new(ground + 1);
    let contacts = contacts(world);
    // An item needs no mount, and gives none.
    contacts
        .iter()
        .filter(|(pair, _)| pair.iter().all(|body| !world.bodies[*body].is_item()))
        .for_each(|([a, b], _)| sets.join(*a, *b));
    (0..ground).filter(|body| is_borne(&world.bodies[*body])).for_each(|body| sets.join(body, ground));
    let mut loose: BTreeMap<usize, Vec<&Body>> = BTreeMap::new();
    let mut held = Vec::new();
    for (index, body) in world.bodies.iter().enumerate().filter(|(_, body)| !body.is_item()) {
        if sets.find(index) == sets.find(ground) { &mut held } else { loose.entry(sets.find(index)).or_default() }
            .push(body);
    }
    loose
        .values()
        .enumerate()
        .map(|(index, piece)| floats(piece, if index < MOST_MEASURED { &held } else { &[] }))
        .collect()
}

pub fn check_ends(world: &PosedWorld) -> Vec<Finding> {
    let solid: Vec<&Body> = world.bodies.iter().filter(|body| !body.is_item()).collect();
    solid.par_iter().flat_map_iter(|link| loose_ends(link, &solid)).collect()
}

/// The findings for the ends of `link` that are on none of `others`, nor on the ground.
pub fn loose_ends(link: &Body, others: &[&Body]) -> Vec<Finding> {
    let others = || others.iter().copied().filter(|other| other.key != link.key);
    let is_loose = |end: &(Stretch, DVec3, f64)| end.1.z > 0.25 && !others().any(|other| end_is_on(link, *end, other));
    let describe = |(stretch, point, _): (Stretch, DVec3, f64)| {
        let key = if stretch == Stretch::Start { "from" } else { "to" };
        let (name, [_, target]) = nearest(&Piece::speck(point), others());
        let gap = rounded((point.distance(target) - CORE.inset).max(0.0));
        let message = format!("the `{key}` end of `{}` is not on a part: the nearest is {name}, {gap} away", link.id());
        Finding {
            gap: Some(gap),
            ..Finding::error(
                Check::Mount,
                link.place(),
                message,
                format!("make `{key}` an anchor on the solid of a part; at an opening, make the link wider than that"),
            )
            .about([link.id()])
            .near(point)
        }
    };
    link.ends().into_iter().filter(is_loose).map(describe).collect()
}

/// The name of what is nearest to `piece`, among `others` and the ground, and the closest points.
pub fn nearest<'a>(piece: &Piece, others: impl Iterator<Item = &'a Body<'a>>) -> (String, [DVec3; 2]) {
    let lowest = piece.farthest(DVec3::NEG_Z);
    let mut best = ("the ground".to_owned(), [lowest, lowest.with_z(-CORE.inset)]);
    for other in others {
        let limit = best.1[0].distance(best.1[1]);
        if other.bounds.grown(limit).meets(piece.bounds())
            && let Some(points) = piece.closest(other.whole(), limit)
        {
            best = (format!("`{}`", other.id()), points);
        }
    }
    best
}

/// The finding for parts that touch each other, and nothing that is `held`.
pub fn floats(piece: &[&Body], held: &[&Body]) -> Finding {
    let measured = piece.iter().take(MOST_MEASURED).map(|body| (*body, nearest(body.whole(), held.iter().copied())));
    let length = |[from, to]: [DVec3; 2]| (from.distance(to) * 100.0).round();
    let Some((body, (name, [from, to]))) =
        measured.reduce(|best, next| if length(next.1.1) < length(best.1.1) { next } else { best })
    else {
        return Finding::error(Check::Mount, Default::default(), "a part floats", "");
    };
    let (id, gap) = (body.id(), rounded(from.distance(to) - CORE_GAP));
    let with = match piece.len() {
        1 => String::new(),
        2 => ", with the part that it touches".into(),
        count => format!(", with the {} parts joined to it", count - 1),
    };
    let hint = format!(
        "{}, or join it to {name} with a bracket or a rod",
        movement(&id, (to - from).normalize_or(DVec3::NEG_Z), gap)
    );
    let finding =
        Finding::error(Check::Mount, body.place(), format!("`{id}` floats{with}: it is {gap} from {name}"), hint);
    Finding {
        gap: Some(gap),
        ..finding
            .about([id].into_iter().chain(piece.iter().filter(|other| other.key != body.key).map(|other| other.id())))
            .near(from)
    }
}
