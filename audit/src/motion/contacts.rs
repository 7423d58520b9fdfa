//! What the runs show of each contact: when it makes and breaks, and whether it ever does.

use super::trace::Trace;
use crate::{Check, Finding, unnumbered};
use cutaway_model::Place;
use cutaway_scenes::{ContactInfo, Scene, Script};
use std::collections::BTreeSet;

/// How many steps before a contact makes, and after it breaks, it is shown open.
const LEAD: f64 = 6.0;

/// One contact at a few moments, each with what happens there.
#[derive(Clone)]
pub struct Engagement {
    /// Its place among the scene's contacts.
    pub contact: usize,
    pub moments: Vec<(&'static str, Script)>,
}

/// What the copies of one name under an `against` have in common.
fn written(contact: &ContactInfo) -> (Place, String) {
    (contact.at, unnumbered(&contact.names[1]))
}

/// The places at which a contact is first seen, and at which it makes or breaks; with whether it then touches.
fn changes(contact: &ContactInfo, trace: &Trace) -> Vec<(f64, bool)> {
    let Some((mechanism, pair)) = contact.pair else { return Vec::new() };
    let mut changes = Vec::from_iter(trace.touches.iter().map(|(place, all)| (*place, all[mechanism][pair])));
    changes.dedup_by_key(|(_, touches)| *touches);
    changes
}

/// One for each name under an `against`, if that touches in some run.
pub fn engagements(scene: &Scene, traces: &[Trace]) -> Vec<Engagement> {
    let (mut engagements, mut shown) = (Vec::new(), BTreeSet::new());
    for (index, contact) in scene.contacts.iter().enumerate() {
        let touching = traces.iter().filter_map(|trace| {
            let changes = changes(contact, trace);
            // One that starts out touching is better shown the next time that it makes.
            let whole = (1..changes.len().saturating_sub(1)).find(|change| changes[*change].1);
            let made = whole.or(changes.iter().position(|(_, touches)| *touches))?;
            Some((
                trace,
                made.checked_sub(1).map(|open| changes[open].0),
                changes[made].0,
                changes.get(made + 1).copied(),
            ))
        });
        let lacks = |(trace, open, _, broken): &(&Trace, Option<f64>, f64, Option<(f64, bool)>)| {
            (trace.is_sweep, broken.is_none(), open.is_none(), trace.rows.len() < 2)
        };
        let Some((trace, open, made, broken)) = touching.min_by_key(lacks).filter(|_| shown.insert(written(contact)))
        else {
            continue;
        };
        let last = trace.places.last().map_or(made, |last| last.min(made + 20.0 * LEAD).max(made));
        let end = broken.map_or(last, |(place, _)| place);
        let moments = [
            open.map(|open| ("apart", open.max(made - LEAD))),
            Some((if open.is_some() { "makes" } else { "touches" }, made)),
            Some(("holds", made.midpoint(end).floor().max(made))),
            Some((if broken.is_some() { "breaks" } else { "holds" }, end)),
        ];
        let script = |(what, place): (&'static str, f64)| (what, trace.script_at(&scene.figure, place));
        engagements.push(Engagement { contact: index, moments: moments.into_iter().flatten().map(script).collect() });
    }
    engagements
}

/// A warning for each name under an `against` that has no engagement.
pub fn never_touching(scene: &Scene, engagements: &[Engagement]) -> Vec<Finding> {
    let mut is_told = BTreeSet::from_iter(engagements.iter().map(|own| written(&scene.contacts[own.contact])));
    let idle = scene.contacts.iter().filter(|contact| !contact.parts[0].is_empty() && is_told.insert(written(contact)));
    let warning = |contact: &ContactInfo| {
        let [own, other] = &contact.names;
        let message = format!("`{own}` is to work against `{other}`, but never touches it");
        let hint = "move one into the other's way, lengthen a travel, or take the name out of `against`";
        Finding::warning(Check::Model, contact.at, message, hint).about(contact.names.clone())
    };
    idle.map(warning).collect()
}
