//! Reads effects. Each becomes a few sheer parts, which are its flat form, and which the painter
//! hides like any other; the shaded form is drawn only where its veil shows.

use super::assemble::Assembly;
use super::rig::Rigging;
use super::wisps::{self, Tint, WATER, Wisp};
use crate::compile::expression::formula;
use crate::compile::folding::shared;
use crate::compile::mistakes::{Checked, each};
use crate::compile::values::keyword;
use crate::format::parts::Substance;
use crate::layout::anchors::point;
use crate::layout::instance::{Family, Instance, PART_LIMIT};
use crate::layout::kind::PartKind;
use crate::layout::placement::cavity;
use crate::layout::shapes::changing_width;
use crate::{PartInfo, cores};
use cutaway_core::{Detail, Link};
use cutaway_model::{
    BinaryOp, Effect, EffectKind, Expr, Form, Format, Formula, Function, Geometry, Joint, Material, Motion, Part,
};
use glam::{DAffine3, DVec2};

/// An effect is off at this level and below.
const FAINTEST_LEVEL: f64 = 0.005;
/// Of the fill and the outline of water that has a colour of its own, in percent.
const LIQUID_OPACITIES: [u8; 2] = [72, 80];

pub fn add_all<'a>(families: &[Family<'a>], rigging: &Rigging<'a>, assembly: &mut Assembly) {
    for instance in each(families, |family| family.copies()).unwrap_or_default().concat() {
        if let PartKind::Effect(substance) = instance.kind {
            let _ = WrittenEffect::read(instance, substance).and_then(|effect| effect.add(rigging, assembly));
        }
    }
}

struct WrittenEffect<'a> {
    instance: Instance<'a>,
    kind: EffectKind,
    /// From 0 to 1.
    level: Formula,
    show: Option<Formula>,
    /// Its width and its height at level 1.
    size: DVec2,
}

/// An effect's flat form, and where that stands.
struct FlatForm {
    wisps: Vec<Wisp>,
    frame: DAffine3,
    size: DVec2,
}

impl<'a> WrittenEffect<'a> {
    fn read(instance: Instance<'a>, substance: Substance) -> Checked<Self> {
        let site = instance.site;
        let level = site.or("level", Formula::constant(1.0, instance.key.place()), formula);
        let show = site.optional("show", formula);
        let (shape, level) = (instance.shape()?, level?);
        let clamped = Expr::Call(Function::Clamp, vec![level.expr, Expr::number(0.0), Expr::number(1.0)]);
        let level = shared(Formula { expr: clamped, at: level.at }, site)?;

        let own_size = (shape.orientation.transpose() * shape.bounds.size()).abs();
        let kind = match substance {
            Substance::Water if site.has("from") || site.has("to") => EffectKind::Pour,
            Substance::Water => EffectKind::Water,
            Substance::Fire => EffectKind::Fire,
            Substance::Steam => EffectKind::Steam,
            Substance::Sparks => EffectKind::Sparks,
            Substance::Light if own_size.z > 0.0 => EffectKind::Beam,
            Substance::Light => EffectKind::Glow,
        };
        Ok(Self { instance, kind, level, show: show?, size: DVec2::new(own_size.x, own_size.z) })
    }

    fn add(self, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<()> {
        let first = assembly.parts.len() as u32;
        let size = if self.kind == EffectKind::Pour {
            self.add_part(self.pour(rigging)?, None, WATER, [0.0, 1.0], assembly);
            self.size
        } else {
            self.add_wisps(rigging, assembly)?
        };
        let last = assembly.parts.len() as u32 - 1;
        if self.kind == EffectKind::Pour {
            assembly.parts[last as usize].width = changing_width(self.instance.value)?;
        }
        if let Some(liquid) = self.liquid(&mut assembly.materials)? {
            assembly.parts[first as usize..].iter_mut().for_each(|part| part.material = liquid.clone());
        }
        if last as usize >= PART_LIMIT {
            return self.instance.layout.tree().too_many_parts(self.instance.key);
        }
        let veils = if self.kind.keeps_its_flat_form() { first..=last } else { last..=last }.collect();
        assembly.effects.push(Effect { id: self.instance.name(), kind: self.kind, level: self.level, size, veils });
        Ok(())
    }

    /// The material of water that has the colour of another. Each that it may come to is added to `materials`.
    fn liquid(&self, materials: &mut Vec<Material>) -> Checked<Option<Formula>> {
        let site = self.instance.site;
        let Some(written) = site.get("material") else { return Ok(None) };
        if !matches!(self.kind, EffectKind::Water | EffectKind::Pour) {
            return written.fail("only water takes a `material`", "leave it out: this effect has its natural colours");
        }
        let solids = Vec::from_iter(materials.iter().filter(|material| material.sheer.is_none()).cloned());
        let known = Vec::from_iter(solids.iter().map(|material| material.name.as_str()));
        let Formula { expr, at } = keyword(written, "material", &known)?;
        for solid in solids.iter().filter(|solid| !matches!(&expr, Expr::Const(name) if name.text() != solid.name)) {
            let name = [Material::LIQUID, &solid.name].concat();
            let liquid = Material { name, color: solid.color, sheer: Some(LIQUID_OPACITIES) };
            if !materials.contains(&liquid) {
                materials.push(liquid);
            }
        }
        let pieces = [Expr::Const(Material::LIQUID.into()), expr].map(|piece| (piece, Format::default()));
        Ok(Some(Formula { expr: Expr::Text(pieces.into()), at }))
    }

    fn pour(&self, rigging: &Rigging) -> Checked<Geometry> {
        let Instance { layout, site, .. } = self.instance;
        let points =
            each(["from", "to"], |end| rigging.moving_point(&site.required(end, |end| point(layout, end, None))?))?;
        let span = points[1].at - points[0].at;
        if !(0.1..1e4).contains(&span.length()) {
            let message = "the ends of this pour are in one place, or past the limit of coordinates within 10,000";
            return site.fail(message, "move `from` or `to`");
        }
        // It leaves level and falls as a parabola does.
        let sag = (span.z / 4.0).min(0.0).max(-span.truncate().length());
        Ok(Geometry::Flexible { link: Link::Cable { d: self.size.x, sag, led: [false; 2] }, points })
    }

    /// Returns the size that they come to.
    fn add_wisps(&self, rigging: &Rigging<'a>, assembly: &mut Assembly) -> Checked<DVec2> {
        let instance = self.instance;
        let what = format!("`{}`", instance.kind.name());
        instance.site.refuse(&["from", "to"], &what, "only water pours between two points");
        let written_frame = instance.frame()? * DAffine3::from_mat3(instance.shape()?.orientation);
        let carrier = rigging.carried(instance)?.rigid;
        let FlatForm { wisps, frame, size } = self.flat_form(written_frame)?;

        let axis = frame.matrix3.z_axis;
        let growth = |full_level: f64| {
            let to = self.of_level(BinaryOp::Multiply, size.y);
            let motion = Motion::Stretch { low: frame.translation.dot(axis), length: size.y * full_level, to };
            Joint { parent: carrier, motion, axis, range: None, owner: instance.name(), at: instance.key.place() }
        };
        for wisp in wisps {
            let joint = wisp.grows.map(|full_level| rigging.add(growth(full_level))).or(carrier);
            let form = Form { flat: self.kind != EffectKind::Water, ..Form::default() };
            let form = assembly.forms.index_of(form, cores::speck(), wisp.solid);
            self.add_part(Geometry::Rigid { form, frame }, joint, wisp.tint, wisp.levels, assembly);
        }
        Ok(size)
    }

    fn flat_form(&self, frame: DAffine3) -> Checked<FlatForm> {
        let (radius, height) = (self.size.x / 2.0, self.size.y);
        let wisps = match self.kind {
            EffectKind::Water if self.instance.value.has("d") => wisps::column(radius, height),
            EffectKind::Water => return self.filling(),
            kind => wisps::wisps(kind, radius, height),
        };
        Ok(FlatForm { wisps, frame, size: self.size })
    }

    /// Water that takes the shape of its vessel.
    fn filling(&self) -> Checked<FlatForm> {
        let host = self.instance.host()?;
        let room = host.map_or(Ok(None), |host| cavity(self.instance.layout, &host))?;
        let (Some(host), Some(room)) = (host, room) else {
            let hint = "place it `in` a part that has `hollow` or `bore`, or in one of a part's `cut` shapes; \
                        or give it `d` and `h`";
            return self.instance.value.fail("water needs a vessel to fill", hint);
        };
        let room = room.grown(-0.04).placed(host.frame);
        let bounds = room.mesh(Detail::plain(0.05)).bounds();
        let frame = DAffine3::from_translation(bounds.center().with_z(bounds.min.z));
        let wisps = wisps::water(room.placed(frame.inverse()), bounds.transformed(&frame.inverse()));
        Ok(FlatForm { wisps, frame, size: DVec2::new(bounds.size().truncate().min_element(), bounds.size().z) })
    }

    /// Adds a part that is shown while the level is above `low`, and no higher than `high`.
    fn add_part(
        &self,
        geometry: Geometry,
        joint: Option<u32>,
        tint: Tint,
        [low, high]: [f64; 2],
        assembly: &mut Assembly,
    ) {
        let (material, at) = (sheer_material(tint), self.instance.key.place());
        let in_levels =
            [self.of_level(BinaryOp::Greater, low.max(FAINTEST_LEVEL)), self.of_level(BinaryOp::AtMost, high)];
        let part = Part {
            id: self.instance.name(),
            geometry,
            joint,
            show: self.show.iter().cloned().chain(in_levels).collect(),
            material: Formula::constant(material.name.as_str(), at),
            texts: Vec::new(),
            scribings: Vec::new(),
            tones: Vec::new(),
            width: None,
            stream: None,
            effect: Some(assembly.effects.len() as u32),
            at,
        };
        if !assembly.materials.contains(&material) {
            assembly.materials.push(material);
        }
        assembly.push(self.instance, part, PartInfo::default());
    }

    fn of_level(&self, op: BinaryOp, number: f64) -> Formula {
        Formula { expr: Expr::binary(op, self.level.expr.clone(), Expr::number(number)), at: self.level.at }
    }
}

fn sheer_material((color, [fill, outline]): Tint) -> Material {
    let [_, red, green, blue] = color.to_be_bytes();
    // No author can write this name.
    let name = format!("effect [{red}, {green}, {blue}] [{fill}, {outline}]");
    Material { name, color: Some([color; 2]), sheer: Some([fill, outline]) }
}
