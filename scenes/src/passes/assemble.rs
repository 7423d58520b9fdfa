//! Puts each part's solid together, and adds the part to the figure.

use super::cut::{Hole, MachinedPart, MachinedParts, pieces};
use super::forms::Forms;
use super::rig::Rigging;
use super::sections::sections;
use crate::compile::expression::formula;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::term::{InstanceId, Term};
use crate::compile::text::fixed_text;
use crate::compile::values::{COORDINATE_LIMIT, DRAW_SMALLER, keyword};
use crate::format::parts::{LinkKind, ShapeKind};
use crate::layout::anchors::{added_anchor_names, body, named_member, origin_name};
use crate::layout::first_shape::{FirstShape, LinkCourse};
use crate::layout::frames::FACES;
use crate::layout::instance::Instance;
use crate::layout::kind::{PartKind, Purpose};
use crate::{GearInfo, LinkInfo, PartInfo, cores};
use cutaway_core::Bounds;
use cutaway_kit::Solid;
use cutaway_model::{Effect, Expr, Form, Formula, Geometry, Material, Part, Point};
use glam::DVec3;
use std::collections::HashMap;

/// The figure's parts so far. Effects and the items of streams are added after the others.
#[derive(Default)]
pub struct Assembly {
    pub parts: Vec<Part>,
    /// For each of the parts.
    pub infos: Vec<PartInfo>,
    pub forms: Forms,
    pub materials: Vec<Material>,
    pub effects: Vec<Effect>,
    /// The box round each solid part, in the world.
    pub world_bounds: Vec<Bounds>,
    /// The first of the parts that each instance has become.
    indices: HashMap<InstanceId, u32>,
    /// The box round each part that has a section, and whether it got the second hatching.
    hatched: Vec<(Bounds, bool)>,
}

impl Assembly {
    pub fn new(materials: Vec<Material>) -> Self {
        Self { materials, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.world_bounds.is_empty()
    }

    /// Returns the index of each.
    pub fn add_parts(&mut self, MachinedParts { parts, rigging }: MachinedParts) -> Checked<Vec<u32>> {
        each(parts, |part| self.assemble(part, rigging))
    }

    pub fn push(&mut self, instance: Instance, part: Part, info: PartInfo) -> u32 {
        let index = self.parts.len() as u32;
        self.indices.entry(instance.id).or_insert(index);
        self.parts.push(part);
        self.infos.push(info);
        index
    }

    /// The parts that make up an instance. One that could not be built has its own message.
    pub fn parts_of(&self, instance: Instance) -> Checked<Vec<u32>> {
        instance.leaves()?.iter().map(|leaf| self.indices.get(&leaf.id).copied().ok_or(Reported)).collect()
    }

    fn assemble<'a>(&mut self, part: MachinedPart<'a>, rigging: &Rigging<'a>) -> Checked<u32> {
        let MachinedPart { instance, holes, marks } = part;
        let show = conditions_to_show(instance);
        let material = material_of(instance, &self.materials);
        let name = listed_name(instance);
        let (added, cuts) = (pieces(instance, Purpose::Add), pieces(instance, Purpose::Cut));
        let (shape, frame, carried) = (instance.shape()?, instance.frame()?, rigging.carried(instance)?);

        let stock = Stock { solids: [Vec::from_iter(shape.solid.clone()), added?].concat(), cuts: cuts?, holes };
        let solid = stock.whole();
        let bounds = if shape.course.is_some() { shape.bounds } else { solid.bounds() };
        let world_bounds = bounds.transformed(&frame);
        check_reach(instance, world_bounds)?;
        let link = shape.course.as_ref().map(|course| moving_link(course, rigging)).transpose()?;
        let sections = sections(instance, bounds)?;

        let (is_unmarked, tones) = (marks.is_empty(), marks.tones());
        let (geometry, joint) = match &link {
            Some(link) if bends(link) => (flexible(instance, link, !sections.is_empty())?, carried.innermost()),
            _ => {
                let is_whole = sections.is_empty();
                let is_ball =
                    instance.kind == PartKind::SPHERE && matches!(solid.unplaced(), Solid::Turned { arc: None, .. });
                let form = Form {
                    spins: Some(shape.axis()).filter(|axis| is_unmarked && solid.is_round_about(DVec3::ZERO, *axis)),
                    ball: is_ball && is_whole,
                    flat: instance.kind == PartKind::Link(LinkKind::Spring),
                    cross_hatched: !is_whole && self.takes_second_hatching(world_bounds),
                    prints: marks.prints,
                    ticks: marks.ticks,
                };
                let painted = stock.painted(sections, material.as_ref().is_ok_and(is_opaque));
                let joint = link.as_ref().map_or(carried.innermost(), |link| link.points[0].joint);
                (Geometry::Rigid { form: self.forms.index_of(form, solid, painted), frame }, joint)
            }
        };

        let host = instance.host()?.and_then(|host| host.host).map(|host| instance.other(host).owner().name());
        let (item, name, anchors) = (listed_item(instance)?, name?, all_anchors(instance, joint)?);
        let is_hardware = [PartKind::SPHERE, PartKind::SCREW].contains(&instance.kind) || link.is_some();
        let gear = gear_info(&shape, &stock.solids);
        let plate = instance.parent().filter(|outer| outer.kind == PartKind::Catalogue("plate"));
        let is_plate = plate.map_or(Ok(Vec::new()), body)?.first().is_some_and(|slab| slab.id == instance.id);
        let info = PartInfo { item, name, anchors, link, host, gear, is_hardware, is_plate, ..PartInfo::default() };
        let part = Part {
            id: instance.name(),
            geometry,
            joint,
            show: show?,
            material: material?,
            texts: marks.texts,
            scribings: marks.scribings,
            tones,
            width: None,
            stream: None,
            effect: None,
            at: instance.key.place(),
        };
        self.world_bounds.push(world_bounds);
        Ok(self.push(instance, part, info))
    }

    /// A part takes the second hatching if more of its neighbours have the first.
    fn takes_second_hatching(&mut self, bounds: Bounds) -> bool {
        let vote = |(other, is_second): &(Bounds, bool)| {
            let overlap = (bounds.max.min(other.max) - bounds.min.max(other.min) + 1.0).max(DVec3::ZERO);
            overlap.element_product() * if *is_second { -1.0 } else { 1.0 }
        };
        let takes_second = self.hatched.iter().map(vote).sum::<f64>() > 0.0;
        self.hatched.push((bounds, takes_second));
        takes_second
    }
}

/// What a part is made from, and what is taken out of it.
struct Stock {
    /// Its first shape, then those that are added.
    solids: Vec<Solid>,
    cuts: Vec<Solid>,
    holes: Vec<Hole>,
}

impl Stock {
    fn cutters(&self, with_covered_holes: bool) -> Vec<Solid> {
        let holes = self.holes.iter().filter(|hole| with_covered_holes || !hole.is_covered);
        self.cuts.iter().chain(holes.map(|hole| &hole.solid)).cloned().collect()
    }

    fn whole(&self) -> Solid {
        cores::whole(&self.solids, self.cutters(true))
    }

    fn painted(&self, sections: Vec<Solid>, is_opaque: bool) -> Solid {
        let shows_inside = !is_opaque || !sections.is_empty();
        Solid::combined(vec![Solid::combined(self.solids.clone(), self.cutters(shows_inside))], sections)
    }
}

/// Its own `show` and those of its groups, outermost first.
fn conditions_to_show(instance: Instance) -> Checked<Vec<Formula>> {
    let written = Vec::from_iter(instance.lineage().filter_map(|outer| outer.site.get("show")));
    each(written.into_iter().rev(), formula)
}

/// A part takes its group's material, but for a screw.
fn material_of(instance: Instance, materials: &[Material]) -> Checked<Formula> {
    let (written, default) = match instance.kind {
        PartKind::SCREW => (instance.site.get("material"), "metal"),
        _ => (instance.lineage().find_map(|outer| outer.site.get("material")), "body"),
    };
    let known = Vec::from_iter(materials.iter().map(|material| material.name.as_str()));
    written.map_or(Ok(Formula::constant(default, instance.key.place())), |site| keyword(site, "material", &known))
}

fn is_opaque(material: &Formula) -> bool {
    matches!(&material.expr, Expr::Const(name) if name.text() != "glass")
}

/// What people read in a parts list.
fn listed_name(instance: Instance) -> Checked<String> {
    instance.site.or("name", instance.key.text().replace('_', " "), fixed_text)
}

/// The id and the name of what a parts list counts it as.
fn listed_item(instance: Instance) -> Checked<(String, String)> {
    let from_catalogue = instance.lineage().filter(|outer| matches!(outer.kind, PartKind::Catalogue(_)));
    let whole = from_catalogue.last().unwrap_or(instance);
    Ok((whole.name(), listed_name(whole)?))
}

fn check_reach(instance: Instance, world_bounds: Bounds) -> Checked<()> {
    let reach = world_bounds.min.abs().max(world_bounds.max.abs());
    if reach.cmple(DVec3::splat(COORDINATE_LIMIT + 1e-6)).all() {
        return Ok(());
    }
    instance.key.fail(format!("`{}` passes the limit of coordinates within 10,000", instance.name()), DRAW_SMALLER)
}

fn moving_link(course: &LinkCourse, rigging: &Rigging) -> Checked<LinkInfo> {
    let points = each(&course.anchors, |anchor| Ok(rigging.steadied(rigging.moving_point(anchor)?)))?;
    Ok(LinkInfo { link: course.link.clone(), points })
}

/// Whether its points move against each other.
fn bends(link: &LinkInfo) -> bool {
    link.points.iter().any(|point| point.joint != link.points[0].joint)
}

fn flexible(instance: Instance, link: &LinkInfo, has_section: bool) -> Checked<Geometry> {
    let stiff = match instance.kind {
        PartKind::Link(LinkKind::Pipe) => "a pipe",
        _ if has_section => "a link with a section",
        _ => return Ok(Geometry::Flexible { link: link.link.clone(), points: link.points.clone() }),
    };
    let hint = "use a `cable` for what bends, or a `rod` for what swings";
    instance.key.fail(format!("the ends of {stiff} must not move against each other"), hint)
}

fn gear_info(shape: &FirstShape, solids: &[Solid]) -> Option<GearInfo> {
    let teeth = shape.gear.map(|(gear, _)| gear.teeth).or(shape.thread.map(|_| 1))?;
    Some(GearInfo { teeth, axis: shape.axis(), blank: cores::gear_blank(solids, shape.axis())? })
}

fn all_anchors(instance: Instance, joint: Option<u32>) -> Checked<Vec<(String, Point)>> {
    let mut anchors = vec![("center".to_owned(), instance.center()?)];
    for (name, normal) in FACES {
        anchors.push((name.into(), instance.face(Some(normal))?));
    }
    let has_origin = matches!(instance.kind, PartKind::Shape(ShapeKind::Extrude | ShapeKind::Screw));
    for name in added_anchor_names(instance).into_iter().chain(has_origin.then(|| origin_name(instance))) {
        if let Term::Anchor(anchor) = named_member(instance, name)? {
            anchors.push((name.into(), *anchor));
        }
    }
    let prefix = instance.name().len() + ".".len();
    for piece in instance.children()? {
        anchors.push((piece.name().split_off(prefix), piece.center()?));
    }
    Ok(anchors.into_iter().map(|(name, anchor)| (name, Point { joint, at: anchor.point() })).collect())
}
