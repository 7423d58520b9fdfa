//! Reads the shapes that the catalogue describes: screws, gears and threads.

use super::first_shape::{FirstShape, round_bar};
use super::gears::Mate;
use super::instance::Instance;
use super::prisms::prism;
use crate::catalogue;
use crate::compile::mistakes::Checked;
use crate::compile::site::Site;
use crate::compile::values::{amount, coordinate, count, flag, number_within, size, word};
use crate::format::definition::{KeyedKind, names};
use crate::format::parts::{MODIFIERS, ShapeKind};
use cutaway_core::angle;
use cutaway_kit::{Gear, Outline, Screw, ScrewHead, Solid, Thread};
use glam::{DAffine3, DVec2, DVec3};

const DRIVES: [(&str, ScrewHead); 3] =
    [("slot", ScrewHead::Slot), ("socket", ScrewHead::Socket), ("hex", ScrewHead::Hex)];
const THREAD_TURN_LIMIT: f64 = 100.0;

/// Checks the fields of a shape that the catalogue describes.
fn check_catalogue_fields(kind: ShapeKind, value: Site) -> Checked<()> {
    value.check_keys_among(&format!("a {}", kind.name()), &catalogue::field_names(kind.name()))
}

pub fn screw(instance: Instance, value: Site, host_depth: Option<f64>) -> Checked<FirstShape> {
    instance.site.refuse(&names(&[MODIFIERS]), "a screw", "leave it out");
    check_catalogue_fields(ShapeKind::Screw, value)?;
    let d = value.or("d", 4.0, |d| number_within(d, 0.8, 1000.0));
    let drive = value.or("head", ScrewHead::Socket, |head| word(head, "head", &DRIVES));
    let mut screw = Screw { d: d?, length: 0.0, drive: drive?, threaded: value.or("thread", false, flag)? };

    // Unless it is given, the shank ends within the host, so that it meets nothing beyond.
    let sunk = if instance.site.has("in") { screw.head_bounds().size().z } else { 0.0 };
    let room = host_depth.map_or(f64::INFINITY, |depth| (depth - sunk) * 0.7);
    screw.length = value.or("length", room.clamp(0.15, 1.5 * screw.d), size)?;

    // Slots that all lie the same way look printed on.
    let varied = [20.0, 110.0, 65.0, 160.0, 85.0][instance.index % 5];
    let slot = value.or("slot", if screw.drive == ScrewHead::Slot { varied } else { 0.0 }, coordinate)?;
    let solid = screw.solid().placed(DAffine3::from_mat3(angle::rotation(DVec3::Z, slot)));
    Ok(FirstShape {
        bounds: screw.head_bounds(),
        room: Some(screw.envelope()),
        origin: DVec3::NEG_Z * screw.length,
        ..FirstShape::of(solid)
    })
}

pub fn gear(site: Site, value: Site, mate: Option<&Mate>) -> Checked<FirstShape> {
    site.refuse(&["round", "fillet", "hollow"], "a gear", "shape it with `add` and `cut`");
    check_catalogue_fields(ShapeKind::Gear, value)?;
    let teeth = value.required("teeth", |teeth| count(teeth, Gear::FEWEST_TEETH, 240));
    let default_module = mate.map_or(2.0, |mate| mate.gear.module);
    let module = value.or("module", default_module, |module| number_within(module, 0.5, 80.0))?;
    let (gear, bore) = (Gear { teeth: teeth?, module }, value.or("bore", 0.0, amount)?);
    if mate.is_some_and(|mate| mate.gear.module != module) {
        let hint = "leave `module` out, to take the other gear's";
        return value.fail("gears mesh only if their modules are equal", hint);
    }
    if bore / 2.0 > gear.root_radius() - 0.2 {
        let hint = format!("keep it under {:.1}", 2.0 * gear.root_radius() - 0.4);
        return value.fail("this bore cuts into the teeth", hint);
    }

    let height = value.or("h", mate.map_or(2.5 * module, Mate::thickness), size);
    let holes = Vec::from_iter((bore > 0.0).then(|| Outline::circle(DVec2::ZERO, bore / 2.0)));
    let toothed = prism(site, Ok(Outline { holes, ..gear.outline() }), height)?;
    let phase = mate.map_or(0.0, |mate| mate.phase_of(gear));
    let solid = toothed.solid.map(|solid| solid.placed(DAffine3::from_mat3(angle::rotation(DVec3::Z, phase))));
    let envelope = FirstShape::of(round_bar(gear.tip_radius(), height?));
    Ok(FirstShape { solid, origin: toothed.origin, gear: Some((gear, phase)), ..envelope })
}

pub fn worm(site: Site, value: Site) -> Checked<FirstShape> {
    check_catalogue_fields(ShapeKind::Worm, value)?;
    let module = value.or("module", 2.0, |module| number_within(module, 0.5, 80.0))?;
    let d = value.or("d", 8.0 * module, |d| number_within(d, 6.0 * module, 1e4))?;
    threaded(site, value, Thread::of_worm(module, d / 2.0, value.or("h", 12.0 * module, size)?))
}

pub fn lead_screw(site: Site, value: Site) -> Checked<FirstShape> {
    check_catalogue_fields(ShapeKind::LeadScrew, value)?;
    let d = value.or("d", 8.0, |d| number_within(d, 2.0, 1000.0))?;
    let lead = value.or("lead", d / 2.0, |lead| number_within(lead, 1.0, d))?;
    threaded(site, value, Thread::of_screw(d / 2.0, lead, value.required("h", size)?))
}

fn threaded(site: Site, value: Site, thread: Thread) -> Checked<FirstShape> {
    site.refuse(&names(&[MODIFIERS]), "a threaded part", "shape it with `add` and `cut`");
    if !(2.0..=THREAD_TURN_LIMIT).contains(&(thread.length / thread.lead)) {
        return value.fail("a thread has from 2 turns to the limit of 100", "change its length `h`");
    }
    let envelope = FirstShape::of(round_bar(thread.crest_radius(), thread.length));
    let origin = DVec3::Z * thread.length / 2.0;
    let solid = Solid::combined(
        vec![round_bar(thread.root_radius(), thread.length), Solid::Thread(thread).raised(origin.z)],
        Vec::new(),
    );
    Ok(FirstShape { solid: Some(solid), origin, thread: Some(thread), ..envelope })
}
