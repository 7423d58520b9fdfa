//! Reads effects. Each becomes a few sheer parts, which are its flat form, and which the painter
//! hides like any other; the shaded form is drawn only where its veil shows.

use super::assemble::Assembly;
use super::copies::Instance;
use super::shapes::Shape;
use super::{Outcome, Resolver, Site};
use crate::PartInfo;
use crate::read::yaml::Kind;
use cutaway_core::{Bounds, Detail, Link, angle};
use cutaway_kit::{Outline, Solid};
use cutaway_model::{
    BinaryOp, Effect, EffectKind, Expr, Form, Formula, Function, Geometry, Joint, Material, Motion, Part,
};
use glam::{DAffine3, DMat3, DVec2, DVec3};

pub const EFFECTS: [&str; 5] = ["fire", "water", "light", "steam", "sparks"];
/// Water in a vessel that is wider at some heights is made in this many depths.
const DEPTHS: u32 = 20;

/// A colour, and the opacities of its fill and of its outline in percent.
type Tint = (u32, [u8; 2]);
const VEIL: Tint = (0, [0, 0]);
const WATER: Tint = (0x5FB0EE, [58, 70]);
const GLOW: Tint = (0xFFCB47, [22, 0]);

/// One sheer part of an effect.
struct Wisp {
    solid: Solid,
    tint: Tint,
    /// It is shown while the level is above the first of these, and no higher than the second.
    levels: [f64; 2],
    /// The level at which it has its own height, if its height follows the level.
    grows: Option<f64>,
}

impl Wisp {
    fn new(solid: Solid, tint: Tint, from_level: f64) -> Self {
        Self { solid, tint, levels: [from_level, 1.0], grows: None }
    }

    fn growing(solid: Solid, tint: Tint) -> Self {
        Self { grows: Some(1.0), ..Self::new(solid, tint, 0.0) }
    }
}

fn cone([low, high]: [f64; 2], height: f64) -> Solid {
    Solid::lathe([[0.0, 0.0], [low, 0.0], [high, height], [0.0, height]])
}

fn ball(center: DVec3, radius: f64) -> Solid {
    Solid::Turned { profile: Outline::of(Outline::arc(DVec2::ZERO, radius, [-90.0, 90.0])), arc: None }
        .placed(DAffine3::from_translation(center))
}

fn tongue(radius: f64, height: f64) -> Solid {
    let mut path = kurbo::BezPath::new();
    path.move_to((0.0, 0.0));
    path.curve_to((0.6 * radius, 0.0), (radius, 0.1 * height), (radius, 0.27 * height));
    path.curve_to((radius, 0.55 * height), (0.25 * radius, 0.66 * height), (0.0, height));
    path.close_path();
    Solid::Turned { profile: Outline::of(path), arc: None }
}

/// The parts of an effect that stands on the origin along z, its veil last.
fn wisps(kind: EffectKind, radius: f64, height: f64) -> Vec<Wisp> {
    let shares = |count: u32| (0..count).map(move |index| f64::from(index) / f64::from(count));
    let (mut wisps, veil) = match kind {
        EffectKind::Fire => {
            let layers = [(1.0, (0xF4642A, [88, 80])), (0.7, (0xFFA93B, [95, 0])), (0.4, (0xFFE9A3, [100, 0]))];
            let tongues = layers.map(|(share, tint)| Wisp::growing(tongue(radius * share * 0.9, height * share), tint));
            (Vec::from(tongues), Wisp::growing(cone([radius; 2], height * 1.1), VEIL))
        }
        EffectKind::Beam => {
            let cones = shares(3)
                .map(|share| Wisp::new(cone([radius * 0.12, radius * (0.5 + share * 0.75)], height), GLOW, share));
            (cones.collect(), Wisp::new(cone([radius * 0.2, radius * 1.1], height), VEIL, 0.0))
        }
        EffectKind::Steam => {
            let puff = |share: f64| {
                let center =
                    (angle::direction(share * 900.0) * radius * 0.3 * share).extend(height * (0.08 + 0.9 * share));
                Wisp::new(
                    ball(center, radius * (0.25 + 0.5 * share)),
                    (0xB4BFCE, [(50.0 - 30.0 * share) as u8, 35]),
                    share * 0.8,
                )
            };
            (shares(6).map(puff).collect(), Wisp::new(cone([radius * 0.6, radius * 1.1], height * 1.1), VEIL, 0.0))
        }
        EffectKind::Sparks => {
            let spark = |share: f64| {
                let tip = (angle::direction(share * 1650.0) * radius * (0.3 + 0.7 * share))
                    .extend(height * (1.0 - 0.6 * share));
                let frame = DAffine3::from_mat3_translation(angle::swing(DVec3::Z, -tip.normalize()), tip);
                Wisp::new(
                    cone([(radius * 0.035).max(0.2), 0.05], tip.length() * 0.55).placed(frame),
                    (0xFF9D1F, [100, 0]),
                    share * 0.9,
                )
            };
            (shares(12).map(spark).collect(), Wisp::new(cone([radius * 0.7, radius * 1.2], height * 1.1), VEIL, 0.0))
        }
        _ => {
            let shells =
                shares(3).map(|share| Wisp::new(ball(DVec3::ZERO, radius * (0.45 + share * 0.75)), GLOW, share));
            (shells.collect(), Wisp::new(ball(DVec3::ZERO, radius), VEIL, 0.0))
        }
    };
    wisps.push(veil);
    wisps
}

/// Water that fills `room`, which stands on z = 0.
fn water(room: Solid, bounds: Bounds) -> Vec<Wisp> {
    let below = |share: f64| {
        let above =
            Bounds { min: bounds.min.with_z(bounds.max.z * share) - DVec3::new(1.0, 1.0, 0.0), max: bounds.max + 1.0 };
        Solid::combined(vec![room.clone()], vec![Solid::block(above)])
    };
    let volume = |solid: &Solid| solid.mesh(Detail::plain(0.1)).volume();
    if [0.1, 0.5, 0.9].iter().all(|share| (volume(&below(*share)) / volume(&room) - share).abs() < 0.004) {
        return vec![Wisp::growing(room, WATER)];
    }
    let levels = |depth: u32| [depth, depth + 1].map(|depth| f64::from(depth) / f64::from(DEPTHS));
    (0..DEPTHS)
        .map(levels)
        .map(|levels| Wisp { solid: below(levels[1]), tint: WATER, levels, grows: Some(levels[1]) })
        .collect()
}

impl<'a> Resolver<'a> {
    /// The room that an effect is placed by.
    pub(super) fn effect_shape(&mut self, kind: &str, value: Site<'a>) -> Outcome<Shape> {
        if !matches!(value.node.kind, Kind::Null) {
            self.fields(value, &format!("`{kind}`"), &["d", "h"])?;
        }
        let d = if kind == "water" {
            self.or(value, "d", 4.0, Self::size)?
        } else {
            self.required(value, "d", Self::size)?
        };
        let height = self.or(value, "h", if kind == "light" { 0.0 } else { 2.0 * d }, Self::size)?;
        let bounds = Bounds { min: DVec3::new(-d / 2.0, -d / 2.0, 0.0), max: DVec3::new(d / 2.0, d / 2.0, height) };
        Ok(Shape { bounds, ..Shape::empty(DMat3::IDENTITY) })
    }

    pub(super) fn effect(&mut self, instance: usize, assembly: &mut Assembly) -> Outcome<()> {
        let Instance { site, key, kind: (name, value), .. } = self.instances[instance];
        let at = self.place(key);
        let (level, show) = (
            self.or(site, "level", Formula::constant(1.0, at), Self::formula),
            self.optional(site, "show", Self::formula),
        );
        let (shape, level) = (self.shape(instance)?, level?);
        let level = Formula {
            expr: Expr::Call(Function::Clamp, vec![level.expr, Expr::number(0.0), Expr::number(1.0)]),
            at: level.at,
        };
        let level = Formula { at: level.at, expr: self.shared(level, site)? };
        let own = (shape.orientation.transpose() * shape.bounds.size()).abs();
        let (mut size, show) = (DVec2::new(own.x, own.z), show?);
        let kind = match name {
            "water" if site.has("from") || site.has("to") => EffectKind::Pour,
            "water" => EffectKind::Water,
            "fire" => EffectKind::Fire,
            "steam" => EffectKind::Steam,
            "sparks" => EffectKind::Sparks,
            _ if size.y > 0.0 => EffectKind::Beam,
            _ => EffectKind::Glow,
        };
        let (first, id) = (self.scene.figure.parts.len() as u32, self.instances[instance].id.clone());
        let add =
            |this: &mut Self, geometry: Geometry, joint: Option<u32>, (color, sheer): Tint, [low, high]: [f64; 2]| {
                let [_, color @ ..] = color.to_be_bytes();
                // No author can write this name.
                let material =
                    Material { name: format!("effect {color:?} {sheer:?}"), color: Some(color), sheer: Some(sheer) };
                let (figure, named) = (&mut this.scene.figure, Formula::constant(material.name.as_str(), at));
                figure.materials.extend((!figure.materials.contains(&material)).then_some(material));
                let compared = |op: BinaryOp, edge: f64| Formula {
                    expr: Expr::binary(op, level.expr.clone(), Expr::number(edge)),
                    at: level.at,
                };
                let show = show
                    .iter()
                    .cloned()
                    .chain([compared(BinaryOp::Greater, low.max(0.005)), compared(BinaryOp::AtMost, high)])
                    .collect();
                let effect = Some(figure.effects.len() as u32);
                figure.parts.push(Part {
                    id: id.clone(),
                    geometry,
                    joint,
                    show,
                    material: named,
                    texts: Vec::new(),
                    stream: None,
                    effect,
                    at,
                });
                this.scene.parts.push(PartInfo::default());
            };
        if kind == EffectKind::Pour {
            let points = self.each(["from", "to"], |this, end| {
                this.required(site, end, |this, end| this.point(end, None)).and_then(|end| this.moving_point(&end))
            })?;
            let span = points[1].at - points[0].at;
            if !(0.1..1e4).contains(&span.length()) {
                return self.fail(
                    site,
                    "the ends of this pour are in one place, or past the limit of coordinates within 10,000",
                    "move `from` or `to`",
                );
            }
            // It leaves level and falls as a parabola does.
            let sag = (span.z / 4.0).min(0.0).max(-span.truncate().length());
            add(self, Geometry::Flexible { link: Link::Cable { d: size.x, sag }, points }, None, WATER, [0.0, 1.0]);
        } else {
            self.refuse(site, &["from", "to"], &format!("`{name}`"), "only water pours between two points");
            let (mut frame, carrier) =
                (self.frame(instance)? * DAffine3::from_mat3(shape.orientation), self.joints(instance)?.rigid);
            let wisps = match (kind, self.host(instance)?) {
                (EffectKind::Water, _) if value.has("d") => vec![Wisp::growing(cone([size.x / 2.0; 2], size.y), WATER)],
                (EffectKind::Water, host) => {
                    let Some((host, room)) =
                        host.map(|host| Ok(self.cavity(&host)?.map(|room| (host, room)))).transpose()?.flatten()
                    else {
                        return self.fail(value, "water needs a vessel to fill", "place it `in` a part that has `hollow` or `bore`, or in one of a part's `cut` shapes; or give it `d` and `h`");
                    };
                    let room = room.grown(-0.04).placed(host.frame);
                    let bounds = room.mesh(Detail::plain(0.05)).bounds();
                    frame = DAffine3::from_translation(bounds.center().with_z(bounds.min.z));
                    size = DVec2::new(bounds.size().truncate().min_element(), bounds.size().z);
                    water(room.placed(frame.inverse()), bounds.transformed(&frame.inverse()))
                }
                _ => wisps(kind, size.x / 2.0, size.y),
            };
            for wisp in wisps {
                let axis = frame.matrix3.z_axis;
                let joint = wisp.grows.map(|full| {
                    let to = Formula {
                        expr: Expr::binary(BinaryOp::Multiply, level.expr.clone(), Expr::number(size.y)),
                        at: level.at,
                    };
                    let motion = Motion::Stretch { low: frame.translation.dot(axis), length: size.y * full, to };
                    self.scene.figure.rig.joints.push(Joint {
                        parent: carrier,
                        motion,
                        axis,
                        range: None,
                        owner: id.clone(),
                        at,
                    });
                    self.scene.figure.rig.joints.len() as u32 - 1
                });
                // The audit has nothing to measure, so it gets a speck.
                let (form, speck) =
                    (Form { flat: kind != EffectKind::Water, ..Form::default() }, crate::cores::speck());
                let form = self.form(form, speck, wisp.solid, assembly);
                add(self, Geometry::Rigid { form, frame }, joint.or(carrier), wisp.tint, wisp.levels);
            }
        }
        let last = self.scene.figure.parts.len() as u32 - 1;
        if last as usize >= super::copies::PART_LIMIT {
            return self.too_many_parts(key);
        }
        self.instances[instance].part = Some(first);
        let veils = if kind.keeps_its_flat_form() { first..=last } else { last..=last }.collect();
        self.scene.figure.effects.push(Effect { id, kind, level, size, veils });
        Ok(())
    }
}
