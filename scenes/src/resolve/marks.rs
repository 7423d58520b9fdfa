//! Text and ticks printed on a face.

use super::anchors::Anchor;
use super::shapes::upright;
use super::{Outcome, Resolver, Site};
use cutaway_core::angle;
use cutaway_model::{Formula, Print};
use glam::{DAffine3, DVec2, DVec3};

const MARK_LIMIT: usize = 1_000;

/// What is printed on one part, in its frame.
#[derive(Default)]
pub struct Marks {
    pub prints: Vec<Print>,
    pub texts: Vec<Formula>,
    pub ticks: Vec<[DVec3; 2]>,
}

impl<'a> Resolver<'a> {
    /// Adds the marks that are written on `instance` to those of the parts that bear them.
    pub(super) fn marks(
        &mut self,
        instance: usize,
        marks: &mut std::collections::BTreeMap<usize, Marks>,
    ) -> Outcome<()> {
        let written = self.items_of(self.instances[instance].site, "marks");
        let copies = self.each(written, |this, mark| {
            this.fields(
                mark,
                "a mark",
                &["text", "ticks", "on", "at", "size", "rotate", "repeat", "length", "major", "ring", "arc"],
            )?;
            this.repeat_scopes(mark, MARK_LIMIT)
        })?;
        let done = self.each(copies.concat(), |this, mark| {
            let own = this.inside(instance)?.own;
            let face = mark
                .get("on")
                .map(|on| this.anchor(on.within(own)))
                .unwrap_or_else(|| this.face(instance, Some(DVec3::Z)))?;
            let (at, turn) =
                (this.or(mark, "at", DVec3::ZERO, Self::vector), this.or(mark, "rotate", 0.0, Self::coordinate));
            let Anchor { normal: Some(normal), host: Some(mut part), .. } = face else {
                return this.fail(
                    mark,
                    "a mark needs a face to be printed on",
                    "write `on: top`, `on: front` or `on: right`",
                );
            };
            while this.instances[part].is_group() {
                part = *this
                    .body(part)?
                    .first()
                    .ok_or(())
                    .or_else(|()| this.fail(mark, "this group has nothing to print on", "give it a member"))?;
            }
            let part = this.owner(part);
            let facing = upright(normal) * angle::rotation(DVec3::Z, turn?);
            let plane = super::cutting::tidied(
                this.frame(part)?.inverse() * face.frame * DAffine3::from_mat3_translation(facing, face.local + at?),
            );
            let room = (facing.transpose().abs() * face.bounds.size()).truncate();
            let marks = marks.entry(part).or_default();
            match this.one_of(mark, "this mark", &["text", "ticks"])? {
                ("text", text) => {
                    this.refuse(mark, &["length", "major", "ring", "arc"], "text", "it goes with `ticks`");
                    let (text, size) = (this.template(text), this.or(mark, "size", 4.0, Self::size)?);
                    marks.texts.push(text?);
                    marks.prints.push(Print {
                        center: plane.translation,
                        right: plane.matrix3.x_axis * size,
                        up: plane.matrix3.y_axis * size,
                    });
                }
                (_, count) => marks.ticks.extend(
                    this.ticks(mark, count, room)?
                        .into_iter()
                        .map(|ends| ends.map(|end| plane.transform_point3(end.extend(0.0)))),
                ),
            }
            Ok(())
        });
        done.map(drop)
    }

    /// Ticks in the plane of a face that is `room` large: round a ring, or along its longer side.
    fn ticks(&mut self, mark: Site<'a>, count: Site<'a>, room: DVec2) -> Outcome<Vec<[DVec2; 2]>> {
        let count = self.count(count, 1, MARK_LIMIT)?;
        let major = self.or(mark, "major", 0, |this, major| this.count(major, 0, MARK_LIMIT))?;
        let size = self.or(mark, "size", (room.min_element() * 0.3).min(3.0), Self::size)?;
        let length = |tick: usize| if major == 0 || tick.is_multiple_of(major) { size } else { size * 0.55 };
        let share = |tick: usize| if count > 1 { tick as f64 / (count - 1) as f64 } else { 0.5 };
        if let Some(d) = self.optional(mark, "ring", Self::size)? {
            let arc = self.optional(mark, "arc", |this, arc| this.numbers(arc, &[2], "[from, to]"))?;
            let spoke = |tick: usize| {
                angle::direction(
                    arc.as_ref()
                        .map_or(360.0 * tick as f64 / count as f64, |arc| arc[0] + (arc[1] - arc[0]) * share(tick)),
                )
            };
            return Ok((0..count)
                .map(|tick| [spoke(tick) * d / 2.0, spoke(tick) * (d / 2.0 - length(tick))])
                .collect());
        }
        let span = self.or(mark, "length", room.max_element() * 0.8, Self::size)?;
        let (along, across) = if room.x > room.y { (DVec2::X, DVec2::Y) } else { (DVec2::Y, DVec2::X) };
        let foot = |tick: usize| along * span * (share(tick) - 0.5) + across * size / 2.0;
        Ok((0..count).map(|tick| [foot(tick), foot(tick) - across * length(tick)]).collect())
    }
}
