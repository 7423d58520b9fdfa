//! Where each part stands as written.

use super::anchors::{Anchor, FACES, face_center};
use super::compile::Term;
use super::copies::{Instance, Purpose};
use super::shapes::{Shape, plane_of};
use super::{Outcome, Resolver, Site};
use cutaway_core::{Bounds, angle};
use cutaway_kit::Gear;
use glam::{DAffine3, DMat3, DVec3};
use std::rc::Rc;

/// The gear that another meshes with.
pub struct Mate {
    pub instance: usize,
    pub shape: Rc<Shape>,
    pub gear: Gear,
    phase: f64,
    /// The direction from it to the other gear.
    angle: f64,
}

impl Mate {
    /// The angle of the first tooth of `gear` that puts a gap against each of this one's teeth.
    pub fn phase_of(&self, gear: Gear) -> f64 {
        let teeth_past = (self.angle - self.phase) * self.gear.teeth as f64 / 360.0;
        (self.angle + 180.0 - (0.5 - teeth_past) * 360.0 / gear.teeth as f64).rem_euclid(360.0 / gear.teeth as f64)
    }
}

impl<'a> Resolver<'a> {
    /// The anchor that the instance is `on` or `in`. A shape of a part is in that part by default.
    pub(super) fn host(&mut self, instance: usize) -> Outcome<Option<Anchor>> {
        let Instance { site, parent, .. } = self.instances[instance];
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].host,
            |this| {
                if !site.has("on") && !site.has("in") {
                    return parent
                        .filter(|_| this.purpose(instance) != Purpose::Part)
                        .map(|part| this.face(part, None))
                        .transpose();
                }
                let (key, value) = this.one_of(site, "this part", &["on", "in"])?;
                if value.node.is_map() {
                    return this.point(value, parent).map(Some);
                }
                match (key, value, this.term(value)?) {
                    ("on", value, Term::Instance(host)) => {
                        let id = &this.instances[host].id;
                        this.fail(
                            value,
                            format!("`on` needs a face of `{id}`"),
                            format!("write `{id}.top`, or use `in` for centre on centre"),
                        )
                    }
                    (_, value, term) => this.anchor_of(term, value).map(Some),
                }
            },
        )
    }

    pub(super) fn mate(&mut self, instance: usize) -> Outcome<Option<Mate>> {
        let site = self.instances[instance].site;
        self.optional(site, "mesh", |this, mesh| {
            this.refuse(
                site,
                &["on", "in", "anchor", "align", "rotate", "turn", "axis", "step", "corners", "ring"],
                "a gear that meshes",
                "its place and its turning follow from the other gear",
            );
            this.fields(mesh, "`mesh`", &["with", "angle"])?;
            let (others, angle) =
                (this.required(mesh, "with", Self::named_instances), this.or(mesh, "angle", 0.0, Self::coordinate));
            if let [instance] = others?[..]
                && let shape = this.shape(instance)?
                && let Some((gear, phase)) = shape.gear
            {
                return Ok(Mate { instance, shape, gear, phase, angle: angle? });
            }
            this.fail(mesh, "`with` must name one gear", "name a part whose shape is `gear`")
        })
    }

    /// The frame in which the members of `group`, or the parts of the world, are written.
    pub(super) fn member_frame(&mut self, group: Option<usize>) -> Outcome<DAffine3> {
        let Some(group) = group else { return Ok(DAffine3::IDENTITY) };
        let orientation =
            if self.instances[group].is_group() { self.shape(group)?.orientation } else { DMat3::IDENTITY };
        Ok(self.frame(group)? * DAffine3::from_mat3(orientation))
    }

    /// From the instance's own frame to the world, before any joint.
    pub(super) fn frame(&mut self, instance: usize) -> Outcome<DAffine3> {
        let site = self.instances[instance].site;
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].frame,
            |this| this.place_instance(instance),
        )
    }

    fn place_instance(&mut self, instance: usize) -> Outcome<DAffine3> {
        let Instance { site, parent, .. } = self.instances[instance];
        // Everything is read before anything fails, so that one run finds every mistake.
        let (host, shape) = (self.host(instance), self.shape(instance));
        let (at, turns) = (
            self.or(site, "at", DVec3::ZERO, Self::vector),
            self.or(site, "rotate", DVec3::ZERO, |this, turns| {
                Ok(DVec3::from_slice(&this.numbers(turns, &[3], "[x, y, z]")?))
            }),
        );
        let flush = self.each(self.items_of(site, "align"), |this, face| this.word(face, "face", &FACES));
        let (host, shape, at, turns, flush) = (host?, shape?, at?, turns?, flush?);
        if let Some(route) = &shape.route {
            return Ok(DAffine3::from_translation(route.origin()));
        }
        if let Some(mate) = self.mate(instance)? {
            let reach = mate.gear.pitch_radius() + shape.gear.map_or(0.0, |(gear, _)| gear.pitch_radius());
            let center =
                mate.shape.origin + mate.shape.orientation * (angle::direction(mate.angle) * reach).extend(0.0);
            return Ok(self.frame(mate.instance)? * DAffine3::from_translation(center + at - shape.origin));
        }
        let on_ground = host.is_none();
        let host = host.map_or_else(|| self.member_frame(parent).map(|frame| Anchor::free(frame, DVec3::ZERO)), Ok)?;
        if site.has("pile") {
            return Ok(host.frame * DAffine3::from_translation(self.pile(instance, &host, shape.bounds.size().x)? + at));
        }
        let by_origin = ["parts", "use"].contains(&self.instances[instance].kind.0);
        let measured =
            match self.instances[instance].is_group() && (!by_origin || !flush.is_empty()) || site.has("anchor") {
                true => self.ghost(instance)?,
                false => instance,
            };
        let bounds = if by_origin && flush.is_empty() { shape.bounds } else { self.bounds(measured)? };
        let own = match (site.get("anchor"), host.normal) {
            (Some(anchor), _) => {
                self.inside(measured).and_then(|inside| self.point(anchor.within(inside.own), Some(measured)))?.point()
            }
            _ if by_origin => DVec3::ZERO,
            _ if on_ground => face_center(bounds, DVec3::NEG_Z),
            (_, normal) => face_center(bounds, normal.unwrap_or_default() * if site.has("on") { -1.0 } else { 1.0 }),
        };
        let mut pivot = host.local;
        for side in flush {
            pivot += side * side.dot(face_center(host.bounds, side) - (face_center(bounds, side) - own + pivot));
        }
        let rotation = angle::rotation(DVec3::Z, turns.z)
            * angle::rotation(DVec3::Y, turns.y)
            * angle::rotation(DVec3::X, turns.x);
        let spread = self.spread(instance, &host, shape.axis())?;
        Ok(host.frame
            * DAffine3::from_translation(pivot + at)
            * spread
            * DAffine3::from_mat3(rotation)
            * DAffine3::from_translation(-own))
    }

    /// How `step`, `corners` or `ring` sets this copy apart from the placed point.
    fn spread(&mut self, instance: usize, host: &Anchor, axis: DVec3) -> Outcome<DAffine3> {
        let Instance { site, family, index, .. } = self.instances[instance];
        let [columns, rows] = self.families[family].grid;
        let from_middle =
            [(index % columns) as f64 - (columns - 1) as f64 / 2.0, (index / columns) as f64 - (rows - 1) as f64 / 2.0];
        let normal = host.normal.unwrap_or(axis);
        let [u, v] = plane_of(normal);
        if let Some(ring) = site.get("ring") {
            let (d, start) = (self.required(ring, "d", Self::amount), self.or(ring, "start", 0.0, Self::coordinate));
            let pitch = self
                .optional(ring, "span", Self::coordinate)?
                .map_or(360.0 / columns as f64, |span| span / (columns.max(2) - 1) as f64);
            return Ok(DAffine3::from_mat3(angle::rotation(normal, start? + pitch * index as f64))
                * DAffine3::from_translation(u * d? / 2.0));
        }
        let steps = if let Some(corners) = site.get("corners") {
            let room = host.bounds.size() - 2.0 * self.coordinate(corners)?;
            if host.host.is_none() || room.dot(u).min(room.dot(v)) <= 0.0 {
                return self.fail(
                    corners,
                    "`corners` needs a face that is more than twice this wide",
                    "place the part `on` a face, or make `corners` smaller",
                );
            }
            [u * room, v * room]
        } else {
            let step = self.or(site, "step", DVec3::ZERO, Self::vector)?;
            match DVec3::AXES.map(|axis| axis * step) {
                _ if rows == 1 => [step, DVec3::ZERO],
                [x, y, z] if step.z == 0.0 || step.y == 0.0 => [x, y + z],
                [x, y, z] => [x + y, z],
            }
        };
        Ok(DAffine3::from_translation(steps[0] * from_middle[0] + steps[1] * from_middle[1]))
    }

    /// The largest room within `host`, in its frame.
    pub(super) fn cavity(&mut self, host: &Anchor) -> Outcome<Option<cutaway_kit::Solid>> {
        let mut cavities = Vec::new();
        let vessels = host.host.map_or(Ok(Vec::new()), |vessel| {
            if self.instances[vessel].is_group() { self.leaves(vessel) } else { Ok(vec![vessel]) }
        })?;
        for vessel in vessels {
            let shape = self.shape(vessel)?;
            let cavity = if self.purpose(vessel) == Purpose::Cut { &shape.solid } else { &shape.cavity };
            let frame = host.frame.inverse() * self.frame(vessel)?;
            cavities.extend(cavity.clone().map(|cavity| cavity.placed(frame)));
        }
        Ok(cavities.into_iter().max_by_key(|cavity| (Bounds::size(cavity.bounds()).element_product() * 1e3) as i64))
    }

    /// The centre of this ball of a pile, in the frame of `host`.
    fn pile(&mut self, instance: usize, host: &Anchor, d: f64) -> Outcome<DVec3> {
        let Instance { site, family, index, .. } = self.instances[instance];
        let at: Site = site.get("pile").unwrap_or(site);
        let balls = self.memo(
            |this| this.families[family].id.clone(),
            at,
            |this| &mut this.families[family].pile,
            |this| {
                let Some(cavity) = &this.cavity(host)? else {
                    return this.fail(
                        at,
                        "a pile needs a vessel to lie in",
                        "place it `in` a part that has `hollow` or `bore`, or in one of a part's `cut` shapes",
                    );
                };
                let count = this.families[family].grid[0];
                match cutaway_kit::pile(cavity, d, count) {
                    balls if balls.len() == count => Ok(Rc::from(balls)),
                    balls => this.fail(
                        at,
                        format!("the vessel holds only {} of these {count} balls", balls.len()),
                        "use fewer or smaller balls, or a larger vessel",
                    ),
                }
            },
        )?;
        Ok(balls[index])
    }
}
