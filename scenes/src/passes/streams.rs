//! Reads streams, and their items.

use super::assemble::Assembly;
use super::rig::Rigging;
use super::{cut, expand, path, rig};
use crate::compile::expression::formula;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::compile::values::repeated;
use crate::format::definition::{KeyedKind, names};
use crate::format::model::STREAM;
use crate::format::parts::{GroupKind, JointKind, LinkKind, RepeatKind};
use crate::layout::instance::Family;
use crate::layout::kind::{PartKind, Purpose};
use cutaway_model::{Course, Formula, Geometry, Stream};
use glam::DVec3;

const DEFAULT_SPEED: f64 = 100.0;
const COPY_LIMIT: usize = 100;

/// The part that items are copies of. It takes the room of a box of size `2 * half`, grown by `radius`.
#[derive(Clone, Copy)]
struct ItemPattern {
    part: u32,
    half: DVec3,
    radius: f64,
}

/// One stream: its name, where that is written, and its description in a scope that has its index.
#[derive(Clone)]
pub struct WrittenStream<'a> {
    name: String,
    key: Site<'a>,
    pub site: Site<'a>,
}

/// The copies of each stream, which statements can name from then on.
pub fn expand_all<'a>(written: &[(Site<'a>, Site<'a>)]) -> Vec<WrittenStream<'a>> {
    let mut streams = Vec::new();
    for &(key, site) in written {
        let first = streams.len() as u32;
        for (index, copy) in repeated(site, COPY_LIMIT).unwrap_or_default().into_iter().enumerate() {
            let name = if site.has("repeat") { format!("{}[{index}]", key.text()) } else { key.text().into() };
            streams.push(WrittenStream {
                name,
                key,
                site: copy.knowing(&[("index", index as f64)][..usize::from(site.has("repeat"))]),
            });
        }
        site.compiler.streams.borrow_mut().push(first..streams.len() as u32);
    }
    streams
}

pub fn read_all<'a>(
    written: &[WrittenStream<'a>],
    rigging: &Rigging<'a>,
    assembly: &mut Assembly,
) -> Checked<Vec<Stream>> {
    let streams = each(written, |written| stream(written, rigging, assembly))?;
    for (index, stream) in (0..).zip(&streams) {
        let part = &mut assembly.parts[stream.part as usize];
        (part.stream, part.id) = (Some(index), stream.name.clone());
    }
    Ok(streams)
}

/// The stops from the start on that are fixed, up to one on which an item rides away.
pub fn course_of(stream: &Stream) -> Course {
    let ridden = stream.path.iter().position(|stop| !stop.rides.is_empty()).map_or(stream.path.len(), |stop| stop + 1);
    Course::through(&Vec::from_iter(stream.path[..ridden].iter().map_while(path::fixed_place)))
}

fn stream<'a>(written: &WrittenStream<'a>, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<Stream> {
    let WrittenStream { name, key, site } = written.clone();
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
        points if points.len() > 1 => path::read(points, rigging, reach),
        _ => path.fail("a path needs two points or more", "list where items enter, wait and leave"),
    });
    let ItemPattern { part, half, radius } = item?;
    Ok(Stream {
        name,
        part,
        entered: entered?,
        speed: speed?,
        first_local,
        fields: fields?,
        path: path?,
        course: Course::default(),
        half,
        radius,
        at: key.place(),
    })
}

/// Adds the part that items are copies of, centred on the origin.
fn add_item<'a>(key: Site<'a>, site: Site<'a>, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<ItemPattern> {
    let kinds = names(&[JointKind::KEYS, RepeatKind::KEYS, LinkKind::KEYS, GroupKind::KEYS]);
    let unfit = [kinds, vec!["on", "in", "at", "mesh", "drill", "rides"]].concat();
    site.refuse(&unfit, "an item", "an item is one shape, and its `path` places it");

    for mark in site.items_of("marks") {
        mark.refuse(&["trace"], "an item", "put the trace on a part that stays");
    }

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
