//! Reads a part's first shape.

use super::first_shape::{FirstShape, round_bar};
use super::frames::{plane_of, upright};
use super::gears::Mate;
use super::hardware::{gear, lead_screw, screw, worm};
use super::instance::Instance;
use super::kind::PartKind;
use super::links::link_shape;
use super::outlines::{outline, sides};
use super::prisms::{corner_sizes, prism};
use crate::compile::expression::formula;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::values::{amount, axis, checked_size, interval, numbers, size};
use crate::format::definition::KeyedKind;
use crate::format::parts::{CONE, CYLINDER, EXTRUSION, PLUME, SPHERE, ShapeKind, Substance, TORUS};
use crate::read::tree::YamlKind;
use cutaway_core::{Bounds, Detail, angle};
use cutaway_kit::{Outline, Solid};
use cutaway_model::{Expr, Formula};
use glam::{DMat3, DVec2, DVec3};

const POUR_WIDTH: f64 = 4.0;

const THIN_WALL: &str = "this bore leaves a wall thinner than the limit of 0.1";

pub fn first_shape(instance: Instance) -> Checked<FirstShape> {
    match instance.kind {
        PartKind::Link(kind) => link_shape(instance, kind),
        PartKind::Group(_) => Ok(FirstShape::empty(DMat3::IDENTITY)),
        PartKind::Catalogue(_) => {
            let stance = Stance::of(instance)?;
            stance.host_size.map(|_| FirstShape::empty(upright(stance.axis)))
        }
        PartKind::Shape(kind) => {
            let stance = Stance::of(instance)?;
            let shape = hollowed(instance.site, plain_shape(instance, kind, &stance)?)?;
            stance.host_size.map(|_| shape.oriented(stance.orientation()))
        }
        PartKind::Effect(substance) => {
            let stance = Stance::of(instance)?;
            let is_pour = instance.site.has("from") || instance.site.has("to");
            let room = effect_room(substance, stance.knowing_through(instance.value, stance.axis), is_pour)?;
            stance.host_size.map(|_| room.oriented(stance.orientation()))
        }
    }
}

/// What a shape takes from its host, or from the gear that it meshes with.
struct Stance<'a> {
    axis: DVec3,
    /// A host that cannot be found does not stop the shape's own mistakes being found.
    host_size: Checked<Option<DVec3>>,
    mate: Option<Mate<'a>>,
}

impl<'a> Stance<'a> {
    fn of(instance: Instance<'a>) -> Checked<Self> {
        let Instance { site, kind, value, .. } = instance;
        // A box's sizes must not wait for its host, so that the host may be sized from the box.
        let follows_face = !matches!(kind, PartKind::Shape(ShapeKind::Cuboid | ShapeKind::Extrude));
        let needs_host = follows_face && !site.has("axis") || kind == PartKind::SCREW || value.node.mentions("through");
        let host = if needs_host { instance.host() } else { Ok(None) };
        let facing = host.ok().flatten().and_then(|host| host.normal).filter(|_| follows_face);

        let mate = Mate::of(instance)?;
        let default_axis = mate.as_ref().map_or(facing.unwrap_or(DVec3::Z), |mate| mate.shape.axis());
        let host_size = host.map(|host| host.map(|host| host.bounds.size()));
        Ok(Self { axis: site.or("axis", default_axis, axis)?, host_size, mate })
    }

    fn orientation(&self) -> DMat3 {
        let [across, _] = plane_of(self.axis);
        DMat3::from_cols(across, self.axis.cross(across), self.axis)
    }

    /// The host's extent along a direction.
    fn through(&self, direction: DVec3) -> Option<f64> {
        self.host_size.ok().flatten().map(|size| size.dot(direction.abs()))
    }

    fn knowing_through(&self, site: Site<'a>, direction: DVec3) -> Site<'a> {
        let through = if self.host_size.is_ok() { self.through(direction) } else { Some(1.0) };
        through.map_or(site, |through| site.knowing(&[("through", through)]))
    }
}

/// Along z.
fn plain_shape<'a>(instance: Instance<'a>, kind: ShapeKind, stance: &Stance<'a>) -> Checked<FirstShape> {
    let (site, value) = (instance.site, stance.knowing_through(instance.value, stance.axis));
    match kind {
        ShapeKind::Cuboid => cuboid(instance, stance),
        ShapeKind::Cylinder => cylinder(site, value),
        ShapeKind::Cone => cone(site, value),
        ShapeKind::Sphere => sphere(site, value),
        ShapeKind::Torus => torus(site, value),
        ShapeKind::Lathe => revolved(site, value, outline(value)?),
        ShapeKind::Extrude => extrusion(site, value, stance),
        ShapeKind::Screw => screw(instance, value, stance.through(stance.axis)),
        ShapeKind::Gear => gear(site, value, stance.mate.as_ref()),
        ShapeKind::Worm => worm(site, value),
        ShapeKind::LeadScrew => lead_screw(site, value),
    }
}

fn cuboid<'a>(instance: Instance<'a>, stance: &Stance<'a>) -> Checked<FirstShape> {
    let each_way = DVec3::AXES.map(|way| stance.knowing_through(instance.value, way));
    let sizes = match &instance.value.node.kind {
        YamlKind::List(items) if items.len() == 3 => {
            each(each_way.iter().zip(items), |(way, item)| size(way.with(item)))
        }
        _ => numbers(each_way[0], &[3], "[x, y, z]")
            .and_then(|sizes| each(sizes, |size| checked_size(each_way[0], size))),
    };
    let [across, up] = plane_of(stance.axis);
    let ways = [across, up, stance.axis.abs()];
    let own_size = sizes.map(|sizes| DVec3::from(ways.map(|way| way.dot(DVec3::from_slice(&sizes)))));
    let outline = own_size.map(|size| Outline::of(Outline::rectangle(-size.truncate() / 2.0, size.truncate() / 2.0)));
    prism(instance.site, outline, own_size.map(|size| size.z))
}

fn extrusion(site: Site, value: Site, stance: &Stance) -> Checked<FirstShape> {
    value.check_keys(&EXTRUSION)?;
    let (outline, height) = (value.required("outline", outline), value.required("h", size));
    // -1 where the outline's second coordinate runs against the right-handed one.
    let mirror = stance.orientation().y_axis.dot(plane_of(stance.axis)[1]);
    prism(site, outline.map(|outline| outline.scaled(DVec2::new(1.0, mirror))), height)
}

/// The profile of a solid that stands on the origin, from its inner radius and those of its two ends.
fn quadrilateral(inner: f64, [low, high]: [f64; 2], height: f64) -> Outline {
    Outline::of(Outline::polygon([[inner, 0.0], [low, 0.0], [high, height], [inner, height]].map(DVec2::from)))
}

fn cylinder(site: Site, value: Site) -> Checked<FirstShape> {
    value.check_keys(&CYLINDER)?;
    let (d, height, bore) = (value.required("d", size), value.required("h", size), value.or("bore", 0.0, amount));
    let (radius, height, inner) = (d? / 2.0, height?, bore? / 2.0);
    if inner > 0.0 && inner > radius - 0.099 {
        return value.fail(THIN_WALL, "make `bore` less than `d`");
    }
    let shape = match value.optional("sides", sides)? {
        Some(sides) if inner > radius * angle::direction(180.0 / sides as f64).x - 0.099 => {
            return value.fail(THIN_WALL, "make `bore` less than the width across the flats");
        }
        Some(sides) => {
            let holes = Vec::from_iter((inner > 0.0).then(|| Outline::circle(DVec2::ZERO, inner)));
            prism(site, Ok(Outline { holes, ..Outline::of(Outline::regular(radius, sides)) }), Ok(height))?
        }
        None => revolved(site, value, quadrilateral(inner, [radius; 2], height))?,
    };
    if inner == 0.0 {
        return Ok(shape);
    }

    let room = match &shape.solid {
        Some(Solid::Prism { outline, .. }) => {
            Some(Solid::Prism { outline: Outline { holes: Vec::new(), ..outline.clone() }, height, chamfer: 0.0 })
        }
        Some(Solid::Turned { arc: None, .. }) => Some(round_bar(radius, height)),
        _ => shape.room.clone(),
    };
    Ok(FirstShape { room, cavity: Some(round_bar(inner, height)), ..shape })
}

fn cone(site: Site, value: Site) -> Checked<FirstShape> {
    value.check_keys(&CONE)?;
    let (d, height, far_d) = (value.required("d", amount), value.required("h", size), value.or("d2", 0.0, amount));
    revolved(site, value, quadrilateral(0.0, [d? / 2.0, far_d? / 2.0], height?))
}

fn sphere(site: Site, value: Site) -> Checked<FirstShape> {
    value.check_keys(&SPHERE)?;
    let radius = value.required("d", size)? / 2.0;
    revolved(site, value, Outline::of(Outline::arc(DVec2::ZERO, radius, [-90.0, 90.0])))
}

fn torus(site: Site, value: Site) -> Checked<FirstShape> {
    value.check_keys(&TORUS)?;
    let (d, thickness) = (value.required("d", size), value.required("thickness", size));
    let (radius, stock_radius) = (d? / 2.0, thickness? / 2.0);
    if stock_radius > radius - 0.05 {
        return value.fail("this torus is too thick to have a hole", "make `thickness` less than `d`");
    }
    revolved(site, value, Outline::of(Outline::circle(DVec2::X * radius, stock_radius)))
}

fn revolved(site: Site, value: Site, profile: Outline) -> Checked<FirstShape> {
    let [round, fillet, chamfer] = corner_sizes(site);
    let arc = site.optional("arc", |arc| match interval(arc)? {
        [from, to] if (0.5..=360.0).contains(&(to - from)) && from.abs() <= 720.0 => Ok([from, to]),
        _ => arc.fail("an arc spans from 0.5 to 360 degrees", "write it as [0, 180]"),
    })?;
    let [min, max] = profile.bounds();
    if min.x < -1e-6 || max.x < 0.049 || max.y - min.y < 0.099 {
        let message = "a profile needs radii of 0 or more, and nothing thinner than the limit of 0.1";
        return value.fail(message, "write each point as [radius, height]");
    }
    let profile = Outline { round: round?, fillet: fillet?, chamfer: chamfer?, ..profile };
    let solid = Solid::Turned { profile, arc: arc.filter(|[from, to]| to - from < 359.99) };
    Ok(FirstShape { origin: DVec3::Z * (min.y + max.y) / 2.0, ..FirstShape::of(solid) })
}

fn hollowed(site: Site, shape: FirstShape) -> Checked<FirstShape> {
    let (Some(hollow), Some(solid)) = (site.get("hollow"), shape.solid.clone()) else { return Ok(shape) };
    let wall = size(hollow)?;
    if !solid.has_room_within(wall) {
        return hollow.fail("walls this thick leave no room inside", "make `hollow` smaller, or the shape larger");
    }
    let cavity = Solid::Cavity { of: Box::new(solid.clone()), wall };
    let mut cutters = vec![cavity.clone()];
    // A shape that has no flat top to open, as a ball has none, gets a mouth.
    let (inner, top) = (cavity.mesh(Detail::plain(0.1)).bounds(), shape.bounds.max.z);
    if inner.max.z < top - 1e-3 {
        let mouth = inner.size().x / 4.0;
        cutters.push(Solid::lathe([[0.0, inner.center().z], [mouth, inner.center().z], [mouth, top], [0.0, top]]));
    }
    Ok(FirstShape { solid: Some(Solid::combined(vec![solid], cutters)), cavity: Some(cavity), ..shape })
}

/// The room that an effect is placed by.
fn effect_room(substance: Substance, value: Site, is_pour: bool) -> Checked<FirstShape> {
    if !value.node.is_null() {
        value.check_keys_among(&format!("`{}`", substance.name()), &PLUME.names())?;
    }
    let d = match substance {
        Substance::Water if is_pour && changing_width(value)?.is_some() => POUR_WIDTH,
        Substance::Water => value.or("d", POUR_WIDTH, size)?,
        _ => value.required("d", size)?,
    };
    let height = value.or("h", if substance == Substance::Light { 0.0 } else { 2.0 * d }, size)?;
    let bounds = Bounds { min: DVec3::new(-d / 2.0, -d / 2.0, 0.0), max: DVec3::new(d / 2.0, d / 2.0, height) };
    Ok(FirstShape { bounds, ..FirstShape::empty(DMat3::IDENTITY) })
}

/// The `d` of a pour, if it follows the model.
pub fn changing_width(water: Site) -> Checked<Option<Formula>> {
    Ok(water.optional("d", formula)?.filter(|width| !matches!(width.expr, Expr::Const(_))))
}
