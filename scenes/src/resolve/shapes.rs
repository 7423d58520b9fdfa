//! Reads a part's first shape.

use super::copies::{Instance, MODIFIERS};
use super::links::Route;
use super::{Outcome, Resolver, Site};
use crate::read::yaml::Kind;
use cutaway_core::{Bounds, angle};
use cutaway_kit::{Drive, Gear, Outline, Screw, Solid};
use glam::{DAffine3, DMat3, DVec2, DVec3};
use std::rc::Rc;

pub const SHAPES: [&str; 9] = ["box", "cylinder", "cone", "sphere", "torus", "lathe", "extrude", "screw", "gear"];
const DRIVES: [(&str, Drive); 3] = [("slot", Drive::Slot), ("socket", Drive::Socket), ("hex", Drive::Hex)];

/// A first shape, in its part's frame.
pub struct Shape {
    /// A group has none.
    pub solid: Option<Solid>,
    /// What `drill` takes out: the solid with its hollows filled.
    pub room: Option<Solid>,
    /// What a pile can lie in.
    pub cavity: Option<Solid>,
    pub bounds: Bounds,
    pub origin: DVec3,
    /// Takes z to the shape's axis.
    pub orientation: DMat3,
    /// A gear, and the angle of the middle of its first tooth.
    pub gear: Option<(Gear, f64)>,
    pub route: Option<Route>,
}

impl Shape {
    pub fn empty(orientation: DMat3) -> Self {
        Self {
            solid: None,
            room: None,
            cavity: None,
            bounds: Bounds::of([DVec3::ZERO]),
            origin: DVec3::ZERO,
            orientation,
            gear: None,
            route: None,
        }
    }

    pub fn of(solid: Solid) -> Self {
        Self { bounds: solid.bounds(), room: Some(solid.clone()), solid: Some(solid), ..Self::empty(DMat3::IDENTITY) }
    }

    pub fn axis(&self) -> DVec3 {
        self.orientation.z_axis
    }

    fn oriented(self, orientation: DMat3) -> Self {
        let frame = DAffine3::from_mat3(orientation);
        let [solid, room, cavity] =
            [self.solid, self.room, self.cavity].map(|solid| solid.map(|solid| solid.placed(frame)));
        Self {
            solid,
            room,
            cavity,
            bounds: self.bounds.transformed(&frame),
            origin: orientation * self.origin,
            orientation,
            ..self
        }
    }
}

/// The two axes that an outline's coordinates run along, seen along `axis`.
pub fn plane_of(axis: DVec3) -> [DVec3; 2] {
    match axis.abs().max_position() {
        0 => [DVec3::Y, DVec3::Z],
        1 => [DVec3::X, DVec3::Z],
        _ => [DVec3::X, DVec3::Y],
    }
}

/// Takes z to `axis`, and y upwards where the axis is level: the way a face is read from outside.
pub fn upright(axis: DVec3) -> DMat3 {
    let up = if axis.z == 0.0 { DVec3::Z } else { DVec3::Y * axis.z };
    DMat3::from_cols(up.cross(axis), up, axis)
}

impl<'a> Resolver<'a> {
    pub(super) fn shape(&mut self, instance: usize) -> Outcome<Rc<Shape>> {
        let site = self.instances[instance].site;
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].shape,
            |this| this.read_shape(instance).map(Rc::new),
        )
    }

    fn read_shape(&mut self, instance: usize) -> Outcome<Shape> {
        let Instance { site, kind: (kind, value), .. } = self.instances[instance];
        if self.instances[instance].is_link() {
            return self.link_shape(instance);
        }
        if ["parts", "use"].contains(&kind) {
            return Ok(Shape::empty(DMat3::IDENTITY));
        }
        // A box's sizes must not wait for its host, so that the host may be sized from the box.
        let needs_host =
            !["box", "extrude"].contains(&kind) && !site.has("axis") || kind == "screw" || mentions(value, "through");
        let host = if needs_host { self.host(instance) } else { Ok(None) };
        let facing = host.ok().flatten().and_then(|host| host.normal).filter(|_| !["box", "extrude"].contains(&kind));
        let mate = self.mate(instance)?;
        let axis = self.or(
            site,
            "axis",
            mate.as_ref().map_or(facing.unwrap_or(DVec3::Z), |mate| mate.shape.axis()),
            Self::axis,
        )?;
        if self.instances[instance].is_group() {
            return host.map(|_| Shape::empty(upright(axis)));
        }
        let extent = host.ok().flatten().map(|host| host.bounds.size());
        let mut through = |axis: DVec3| match (extent, host) {
            (Some(extent), _) => value.within(self.scope_with(value.scope, &[("through", extent.dot(axis.abs()))])),
            (None, Err(_)) => value.within(self.scope_with(value.scope, &[("through", 1.0)])),
            _ => value,
        };
        let (along, each_way) = (through(axis), DVec3::AXES.map(through));
        let [u, v] = plane_of(axis);
        let orientation = DMat3::from_cols(u, axis.cross(u), axis);
        let shape = match kind {
            "box" => self.cuboid(site, each_way, [u, v, axis.abs()]),
            "extrude" => self.extrusion(site, along, orientation.y_axis.dot(v)),
            "screw" => self.screw(site, along, extent.map(|extent| extent.dot(axis.abs())), instance),
            "gear" => self.gear(site, along, mate),
            _ if super::effects::EFFECTS.contains(&kind) => self.effect_shape(kind, along),
            _ => self.turned(site, kind, along),
        };
        Ok(self.hollowed(site, shape?).and_then(|shape| host.map(|_| shape))?.oriented(orientation))
    }

    fn prism(&mut self, site: Site<'a>, outline: Outcome<Outline>, height: Outcome<f64>) -> Outcome<Shape> {
        self.refuse(site, &["arc"], "a shape that is not round", "take the corner off with `cut`");
        let [round, fillet, chamfer] = ["round", "fillet", "chamfer"].map(|key| self.or(site, key, 0.0, Self::amount));
        let solid = Solid::Prism {
            outline: Outline { round: round?, fillet: fillet?, ..outline? },
            height: height?,
            chamfer: chamfer?,
        };
        if solid.bounds().is_empty() {
            return self.fail(site, "nothing is left of this outline", "make what is cut from it smaller");
        }
        match site.get("chamfer") {
            Some(chamfer) if !solid.chamfer_fits() => self.fail(
                chamfer,
                "this chamfer is too large for the shape",
                "keep it under half of the shape's height and of its narrowest width",
            ),
            _ => Ok(Shape { origin: DVec3::Z * height? / 2.0, ..Shape::of(solid) }),
        }
    }

    fn cuboid(&mut self, site: Site<'a>, each_way: [Site<'a>; 3], axes: [DVec3; 3]) -> Outcome<Shape> {
        let sizes = match &each_way[0].node.kind {
            Kind::List(items) if items.len() == 3 => {
                self.each(each_way.iter().zip(items), |this, (way, item)| this.size(way.with(item)))
            }
            _ => self
                .numbers(each_way[0], &[3], "[x, y, z]")
                .and_then(|sizes| self.each(sizes, |this, size| this.checked_size(each_way[0], size))),
        };
        let size = sizes.map(|sizes| DVec3::from(axes.map(|axis| axis.dot(DVec3::from_slice(&sizes)))));
        self.prism(
            site,
            size.map(|size| Outline::of(Outline::rectangle(-size.truncate() / 2.0, size.truncate() / 2.0))),
            size.map(|size| size.z),
        )
    }

    /// `mirror` is -1 where the outline's second coordinate runs against the right-handed one.
    fn extrusion(&mut self, site: Site<'a>, value: Site<'a>, mirror: f64) -> Outcome<Shape> {
        self.fields(value, "an extrusion", &["outline", "h"])?;
        let (outline, height) = (self.required(value, "outline", Self::outline), self.required(value, "h", Self::size));
        self.prism(site, outline.map(|outline| outline.scaled(DVec2::new(1.0, mirror))), height)
    }

    fn turned(&mut self, site: Site<'a>, kind: &str, value: Site<'a>) -> Outcome<Shape> {
        let known: &[&str] = match kind {
            "cylinder" => &["d", "h", "bore", "sides"],
            "cone" => &["d", "h", "d2"],
            "torus" => &["d", "thickness"],
            "sphere" => &["d"],
            _ => return self.outline(value).and_then(|profile| self.revolved(site, value, profile)),
        };
        self.fields(value, &format!("a {kind}"), known)?;
        let radius = self.required(value, "d", if kind == "cone" { Self::amount } else { Self::size }).map(|d| d / 2.0);
        let second = known.get(1).map_or(Ok(0.0), |key| self.required(value, key, Self::size));
        let other = known.get(2).map_or(Ok(0.0), |key| self.or(value, key, 0.0, Self::amount)).map(|d| d / 2.0);
        let (radius, second, other) = (radius?, second?, other?);
        let polygon = |points: [[f64; 2]; 4]| Outline::polygon(points.map(DVec2::from));
        let path = match kind {
            "sphere" => Outline::arc(DVec2::ZERO, radius, [-90.0, 90.0]),
            "torus" if second / 2.0 > radius - 0.05 => {
                return self.fail(value, "this torus is too thick to have a hole", "make `thickness` less than `d`");
            }
            "torus" => Outline::circle(DVec2::X * radius, second / 2.0),
            "cone" => polygon([[0.0, 0.0], [radius, 0.0], [other, second], [0.0, second]]),
            _ if other > 0.0 && other > radius - 0.099 => {
                return self.fail(
                    value,
                    "this bore leaves a wall thinner than the limit of 0.1",
                    "make `bore` less than `d`",
                );
            }
            _ => polygon([[other, 0.0], [radius, 0.0], [radius, second], [other, second]]),
        };
        let rod = |radius: f64| Solid::lathe([[0.0, 0.0], [radius, 0.0], [radius, second], [0.0, second]]);
        let bore = (kind == "cylinder" && other > 0.0).then(|| rod(other));
        let shape = match self.optional(value, "sides", |this, sides| this.count(sides, 3, 64))? {
            Some(sides) if other > radius * angle::direction(180.0 / sides as f64).x - 0.099 => {
                return self.fail(
                    value,
                    "this bore leaves a wall thinner than the limit of 0.1",
                    "make `bore` less than the width across the flats",
                );
            }
            Some(sides) => {
                let holes = Vec::from_iter(bore.iter().map(|_| Outline::circle(DVec2::ZERO, other)));
                self.prism(site, Ok(Outline { holes, ..Outline::of(Outline::regular(radius, sides)) }), Ok(second))?
            }
            None => self.revolved(site, value, Outline::of(path))?,
        };
        let room = match (&shape.solid, &bore) {
            (Some(Solid::Prism { outline, height, .. }), Some(_)) => Some(Solid::Prism {
                outline: Outline { holes: Vec::new(), ..outline.clone() },
                height: *height,
                chamfer: 0.0,
            }),
            (Some(Solid::Turned { arc: None, .. }), Some(_)) => Some(rod(radius)),
            _ => shape.room.clone(),
        };
        Ok(Shape { room, cavity: bore, ..shape })
    }

    fn revolved(&mut self, site: Site<'a>, value: Site<'a>, profile: Outline) -> Outcome<Shape> {
        let [round, fillet, chamfer] = ["round", "fillet", "chamfer"].map(|key| self.or(site, key, 0.0, Self::amount));
        let arc = self.optional(site, "arc", |this, arc| match this.interval(arc)? {
            [from, to] if (0.5..=360.0).contains(&(to - from)) && from.abs() <= 720.0 => Ok([from, to]),
            _ => this.fail(arc, "an arc spans from 0.5 to 360 degrees", "write it as [0, 180]"),
        })?;
        let [min, max] = profile.bounds();
        if min.x < -1e-6 || max.x < 0.049 || max.y - min.y < 0.099 {
            return self.fail(
                value,
                "a profile needs radii of 0 or more, and nothing thinner than the limit of 0.1",
                "write each point as [radius, height]",
            );
        }
        let profile = Outline { round: round?, fillet: fillet?, chamfer: chamfer?, ..profile };
        let solid = Solid::Turned { profile, arc: arc.filter(|[from, to]| to - from < 359.99) };
        Ok(Shape { origin: DVec3::Z * (min.y + max.y) / 2.0, ..Shape::of(solid) })
    }

    fn hollowed(&mut self, site: Site<'a>, shape: Shape) -> Outcome<Shape> {
        let (Some(hollow), Some(solid)) = (site.get("hollow"), shape.solid.clone()) else { return Ok(shape) };
        let wall = self.size(hollow)?;
        if !solid.has_room_within(wall) {
            return self.fail(
                hollow,
                "walls this thick leave no room inside",
                "make `hollow` smaller, or the shape larger",
            );
        }
        let cavity = Solid::Cavity { of: Box::new(solid.clone()), wall };
        let mut cutters = vec![cavity.clone()];
        // A shape that has no flat top to open, as a ball has none, gets a mouth.
        let (inner, top) = (cavity.mesh(cutaway_core::Detail::plain(0.1)).bounds(), shape.bounds.max.z);
        if inner.max.z < top - 1e-3 {
            let mouth = inner.size().x / 4.0;
            cutters.push(Solid::lathe([[0.0, inner.center().z], [mouth, inner.center().z], [mouth, top], [0.0, top]]));
        }
        Ok(Shape { solid: Some(Solid::combined(vec![solid], cutters)), cavity: Some(cavity), ..shape })
    }

    fn screw(&mut self, site: Site<'a>, value: Site<'a>, host_depth: Option<f64>, instance: usize) -> Outcome<Shape> {
        self.refuse(site, &MODIFIERS, "a screw", "leave it out");
        self.fields(value, "a screw", &["d", "head", "length", "slot", "thread"])?;
        let (d, drive) = (
            self.or(value, "d", 4.0, |this, d| this.within(d, 0.8, 1000.0)),
            self.or(value, "head", Drive::Socket, |this, head| this.word(head, "head", &DRIVES)),
        );
        let mut screw =
            Screw { d: d?, length: 0.0, drive: drive?, threaded: self.or(value, "thread", false, Self::flag)? };
        // Unless it is given, the shank ends within the host, so that it meets nothing beyond.
        let sunk = if site.has("in") { screw.head_bounds().size().z } else { 0.0 };
        let room = host_depth.map_or(f64::INFINITY, |depth| (depth - sunk) * 0.7);
        screw.length = self.or(value, "length", room.clamp(0.15, 1.5 * screw.d), Self::size)?;
        // Slots that all lie the same way look printed on.
        let varied = [20.0, 110.0, 65.0, 160.0, 85.0][self.instances[instance].index % 5];
        let slot = self.or(value, "slot", if screw.drive == Drive::Slot { varied } else { 0.0 }, Self::coordinate)?;
        let solid = screw.solid().placed(DAffine3::from_mat3(angle::rotation(DVec3::Z, slot)));
        Ok(Shape {
            bounds: screw.head_bounds(),
            room: Some(screw.envelope()),
            origin: DVec3::NEG_Z * screw.length,
            ..Shape::of(solid)
        })
    }

    fn gear(&mut self, site: Site<'a>, value: Site<'a>, mate: Option<super::placement::Mate>) -> Outcome<Shape> {
        self.refuse(site, &["round", "fillet", "hollow"], "a gear", "shape it with `add` and `cut`");
        self.fields(value, "a gear", &["teeth", "module", "h", "bore"])?;
        let teeth = self.required(value, "teeth", |this, teeth| this.count(teeth, Gear::FEWEST_TEETH, 240));
        let module = self.or(value, "module", mate.as_ref().map_or(2.0, |mate| mate.gear.module), |this, module| {
            this.within(module, 0.5, 80.0)
        })?;
        let (gear, bore) = (Gear { teeth: teeth?, module }, self.or(value, "bore", 0.0, Self::amount)?);
        if mate.as_ref().is_some_and(|mate| mate.gear.module != module) {
            return self.fail(
                value,
                "gears mesh only if their modules are equal",
                "leave `module` out, to take the other gear's",
            );
        }
        if bore / 2.0 > gear.root_radius() - 0.2 {
            return self.fail(
                value,
                "this bore cuts into the teeth",
                format!("keep it under {:.1}", 2.0 * gear.root_radius() - 0.4),
            );
        }
        let height = self.or(
            value,
            "h",
            mate.as_ref().map_or(2.5 * module, |mate| mate.shape.bounds.size().dot(mate.shape.axis().abs())),
            Self::size,
        );
        let holes = Vec::from_iter((bore > 0.0).then(|| Outline::circle(DVec2::ZERO, bore / 2.0)));
        let shape = self.prism(site, Ok(Outline { holes, ..gear.outline() }), height)?;
        let phase = mate.map_or(0.0, |mate| mate.phase_of(gear));
        let (tip, height) = (gear.tip_radius(), height?);
        let blank = Solid::lathe([[0.0, 0.0], [tip, 0.0], [tip, height], [0.0, height]]);
        let solid = shape.solid.map(|solid| solid.placed(DAffine3::from_mat3(angle::rotation(DVec3::Z, phase))));
        Ok(Shape { solid, origin: shape.origin, gear: Some((gear, phase)), ..Shape::of(blank) })
    }
}

/// Whether `word` is anywhere in what is written at `site`.
fn mentions(site: Site, word: &str) -> bool {
    match &site.node.kind {
        Kind::List(items) => items.iter().any(|item| mentions(site.with(item), word)),
        Kind::Map(entries) => entries.iter().any(|(_, value)| mentions(site.with(value), word)),
        _ => site.node.text.contains(word),
    }
}
