//! Text, ticks and the lines of pens on a face.

use crate::compile::expression::formula;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::{Anchor, InstanceId};
use crate::compile::text::template;
use crate::compile::values::{
    checked_size, coordinate, count, number, number_within, numbers, repeated, size, tone, vector,
};
use crate::format::definition::names;
use crate::format::parts::{MARK, OF_A_TRACE, OF_TICKS};
use crate::layout::anchors::{anchor, body};
use crate::layout::frames::{tidied, upright};
use crate::layout::instance::Instance;
use cutaway_core::angle;
use cutaway_model::{Formula, Pen, Print, Scribed, Scribing, Tick};
use glam::{DAffine3, DVec2, DVec3};
use std::collections::BTreeMap;

const MARK_LIMIT: usize = 1_000;
const PEN_LIMIT: usize = 32;
const DEFAULT_TRACE_SECONDS: f64 = 10.0;
/// Leaves a mark's tone to its face.
const NO_TONE: &str = "";

/// What is printed on one part, in its frame.
#[derive(Default)]
pub struct Marks {
    pub prints: Vec<Print>,
    pub texts: Vec<Formula>,
    pub ticks: Vec<Tick>,
    pub scribings: Vec<Scribing>,
    text_tones: Vec<Formula>,
    scribing_tones: Vec<Formula>,
    has_tones: bool,
}

/// Where a mark is printed.
struct MarkPlane {
    part: InstanceId,
    /// From the mark's own x and y to the part's frame.
    frame: DAffine3,
    /// The size of the face along those.
    room: DVec2,
}

/// Adds the marks that are written on `instance` to those of the parts that bear them.
pub fn print(instance: Instance, marks: &mut BTreeMap<InstanceId, Marks>) -> Checked<()> {
    let copies = each(instance.site.items_of("marks"), |mark| {
        mark.check_keys(&MARK)?;
        repeated(mark, MARK_LIMIT)
    })?;
    each(copies.concat(), |mark| {
        let plane = plane_of_mark(instance, mark)?;
        marks.entry(plane.part).or_default().add(mark, &plane)
    })?;
    Ok(())
}

fn plane_of_mark(instance: Instance, mark: Site) -> Checked<MarkPlane> {
    let own = instance.inside()?.own;
    let face = match mark.get("on") {
        Some(on) => anchor(instance.layout, on.within(own))?,
        None => instance.face(Some(DVec3::Z))?,
    };
    let (at, turn) = (mark.or("at", DVec3::ZERO, vector), mark.or("rotate", 0.0, coordinate));
    let Anchor { normal: Some(normal), host: Some(host), .. } = face else {
        return mark.fail("a mark needs a face to be printed on", "write `on: top`, `on: front` or `on: right`");
    };
    let part = bearer(instance.other(host), mark)?;

    let facing = upright(normal) * angle::rotation(DVec3::Z, turn?);
    let to_part = part.frame()?.inverse();
    let frame = tidied(to_part * face.frame * DAffine3::from_mat3_translation(facing, face.local + at?));
    Ok(MarkPlane { part: part.id, frame, room: (facing.transpose().abs() * face.bounds.size()).truncate() })
}

/// The part that bears what is printed on `host`: for a group, the first of its body.
fn bearer<'a>(mut host: Instance<'a>, mark: Site) -> Checked<Instance<'a>> {
    while host.is_group() {
        let first = body(host)?.first().copied();
        host = first.ok_or_else(|| mark.report("this group has nothing to print on", "give it a member"))?;
    }
    Ok(host.owner())
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.prints.is_empty() && self.ticks.is_empty() && self.scribings.is_empty()
    }

    /// As a part has them.
    pub fn tones(&self) -> Vec<Formula> {
        if self.has_tones { [&self.text_tones[..], &self.scribing_tones].concat() } else { Vec::new() }
    }

    fn add(&mut self, mark: Site, &MarkPlane { frame, room, .. }: &MarkPlane) -> Checked<()> {
        let (key, value) = mark.one_of("this mark", &["text", "ticks", "trace"])?;
        for (owner, keys) in [("ticks", OF_TICKS), ("trace", OF_A_TRACE)].into_iter().filter(|own| own.0 != key) {
            mark.refuse(&names(&[keys]), key, &format!("it goes with `{owner}`"));
        }
        let tone = tone(mark, NO_TONE);
        self.has_tones |= mark.has("tone");
        let lines = match key {
            "trace" => trace(mark, value, room)?,
            "ticks" if mark.has("tone") => Scribed::Ticks(ticks(mark, value, room)?),
            "ticks" => {
                let on_part = |ends: [DVec2; 2]| Tick {
                    ends: ends.map(|end| frame.transform_point3(end.extend(0.0))),
                    normal: frame.matrix3.z_axis,
                };
                self.ticks.extend(ticks(mark, value, room)?.into_iter().map(on_part));
                return Ok(());
            }
            _ => {
                let (text, size) = (template(value), mark.or("size", 4.0, size)?);
                self.texts.push(text?);
                self.text_tones.push(tone?);
                let (right, up) = (frame.matrix3.x_axis * size, frame.matrix3.y_axis * size);
                self.prints.push(Print { center: frame.translation, right, up });
                return Ok(());
            }
        };
        self.scribing_tones.push(tone?);
        self.scribings.push(Scribing { frame, lines });
        Ok(())
    }
}

/// Adds a pen to the program, whose chart is on a face that is `room` large.
fn trace(mark: Site, value: Site, room: DVec2) -> Checked<Scribed> {
    let value = formula(value);
    let seconds = mark.or("seconds", DEFAULT_TRACE_SECONDS, |seconds| number_within(seconds, 0.1, 3600.0));
    let (low, high) = (mark.or("low", 0.0, number), mark.or("high", 1.0, number));
    let size = mark.or("size", room * 0.8, |size| {
        let sides = numbers(size, &[2], "[w, h]")?;
        Ok(DVec2::new(checked_size(size, sides[0])?, checked_size(size, sides[1])?))
    });
    let pen = Pen { value: value?, seconds: seconds?, range: [low?, high?] };
    if pen.range[0] == pen.range[1] {
        return mark.fail("the `low` and the `high` of this trace are the same", "give the least and the most to show");
    }
    if mark.compiler.program.borrow().pens.len() >= PEN_LIMIT {
        return mark.fail("the figure passes the limit of 32 traces", "trace the values that say most");
    }
    let pens = &mut mark.compiler.program.borrow_mut().pens;
    pens.push(pen);
    Ok(Scribed::Trace { pen: pens.len() as u32 - 1, size: size? })
}

/// Ticks in the plane of a face that is `room` large: round a ring, or along its longer side.
fn ticks(mark: Site, how_many: Site, room: DVec2) -> Checked<Vec<[DVec2; 2]>> {
    let total = count(how_many, 1, MARK_LIMIT)?;
    let major = mark.or("major", 0, |major| count(major, 0, MARK_LIMIT))?;
    let longest = mark.or("size", (room.min_element() * 0.3).min(3.0), size)?;
    let length = |tick: usize| if major == 0 || tick.is_multiple_of(major) { longest } else { longest * 0.55 };
    let share = |tick: usize| if total > 1 { tick as f64 / (total - 1) as f64 } else { 0.5 };

    if let Some(d) = mark.optional("ring", size)? {
        let arc = mark.optional("arc", |arc| numbers(arc, &[2], "[from, to]"))?;
        let on_ring = |tick: usize| {
            let spoke = angle::direction(match &arc {
                Some(arc) => arc[0] + (arc[1] - arc[0]) * share(tick),
                None => 360.0 * tick as f64 / total as f64,
            });
            [spoke * d / 2.0, spoke * (d / 2.0 - length(tick))]
        };
        return Ok((0..total).map(on_ring).collect());
    }

    let span = mark.or("length", room.max_element() * 0.8, size)?;
    let (along, across) = if room.x > room.y { (DVec2::X, DVec2::Y) } else { (DVec2::Y, DVec2::X) };
    let foot = |tick: usize| along * span * (share(tick) - 0.5) + across * longest / 2.0;
    Ok((0..total).map(|tick| [foot(tick), foot(tick) - across * length(tick)]).collect())
}
