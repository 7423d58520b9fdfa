//! Gathers the instances into the figure's parts, and builds the meshes of their distinct forms.

use super::anchors::{Anchor, FACES};
use super::compile::Term;
use super::copies::{Instance, PART_LIMIT, Purpose};
use super::marks::Marks;
use super::values::COORDINATE_LIMIT;
use super::{Outcome, Reported, Resolver};
use crate::{Diagnostic, GearInfo, LinkInfo, PartInfo, cores};
use cutaway_core::{Bounds, Camera, Detail, Link};
use cutaway_kit::Solid;
use cutaway_model::{Form, Formula, Geometry, Motion, Part, Point};
use glam::{DAffine3, DVec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

const TRIANGLE_LIMIT: f64 = 5e6;
/// The facet error of painted meshes, as a share of the figure's size: under a tenth of a pixel.
const RELATIVE_TOLERANCE: f64 = 1.0 / 12_000.0;

/// What has been gathered for the parts before each is put together.
#[derive(Default)]
pub struct Assembly {
    cutters: BTreeMap<usize, Vec<super::cutting::Hole>>,
    marks: BTreeMap<usize, Marks>,
    /// Each form by its description.
    forms: HashMap<String, u32>,
    /// For each form, the solid that is painted.
    painted: Vec<Solid>,
    /// The box round each part that has a section, and the hatching that it got.
    hatched: Vec<(Bounds, bool)>,
    world: Vec<Bounds>,
}

impl<'a> Resolver<'a> {
    /// Adds the parts of `families`, and of the groups among them, to the figure.
    pub(super) fn add_parts(&mut self, families: &[usize], assembly: &mut Assembly) -> Outcome<Vec<usize>> {
        let mut instances = Vec::new();
        let mut pending: Vec<usize> =
            families.iter().rev().flat_map(|family| self.copies(*family).unwrap_or_default().rev()).collect();
        let mut leaves = self.scene.parts.len();
        while let Some(instance) = pending.pop() {
            instances.push(instance);
            if !self.instances[instance].is_group() {
                leaves += 1;
            } else if let Ok(inside) = self.inside(instance) {
                pending.extend(
                    inside
                        .families
                        .iter()
                        .rev()
                        .flat_map(|(_, family)| self.copies(*family).unwrap_or_default().rev())
                        .collect::<Vec<_>>(),
                );
            }
            if leaves > PART_LIMIT
                || self.diagnostics.iter().any(|diagnostic| diagnostic.message.contains("10,000 parts"))
            {
                return self.too_many_parts(self.instances[instance].key);
            }
        }
        for &instance in &instances {
            let _ = (
                self.frame(instance),
                self.joints(instance),
                self.drill(instance, &mut assembly.cutters),
                self.marks(instance, &mut assembly.marks),
            );
        }
        instances.retain(|instance| !self.instances[*instance].is_group());
        self.each(instances.clone(), |this, leaf| this.add_part(leaf, assembly))?;
        Ok(instances)
    }

    fn add_part(&mut self, instance: usize, assembly: &mut Assembly) -> Outcome<()> {
        let Instance { site, key, kind: (kind, _), .. } = self.instances[instance];
        let written = |this: &Self, key: &str| {
            Vec::from_iter(this.lineage(instance).filter_map(|outer| this.instances[outer].site.get(key)))
        };
        let show = self.each(written(self, "show").into_iter().rev(), Self::formula);
        let materials: Vec<String> = self.scene.figure.materials.iter().map(|material| material.name.clone()).collect();
        let material = match written(self, "material").first().filter(|_| kind != "screw" || site.has("material")) {
            Some(material) => {
                self.keyword(*material, "material", &Vec::from_iter(materials.iter().map(String::as_str)))
            }
            None => Ok(Formula::constant(if kind == "screw" { "metal" } else { "body" }, self.place(key))),
        };
        let name = self.or(site, "name", key.node.text.replace('_', " "), Self::fixed_text);
        let (adds, cuts) = (self.pieces(instance, Purpose::Add), self.pieces(instance, Purpose::Cut));
        let (shape, frame, carried) = (self.shape(instance)?, self.frame(instance)?, self.joints(instance)?);
        let (solids, cuts, holes) = (
            [Vec::from_iter(shape.solid.clone()), adds?].concat(),
            cuts?,
            assembly.cutters.remove(&instance).unwrap_or_default(),
        );
        let drilled = |all: bool| {
            cores::whole(
                &solids,
                cuts.iter()
                    .cloned()
                    .chain(holes.iter().filter(|hole| all || !hole.covered).map(|hole| hole.solid.clone()))
                    .collect(),
            )
        };
        let solid = drilled(true);
        let bounds = if shape.route.is_some() { shape.bounds } else { solid.bounds() };
        let world = bounds.transformed(&frame);
        if !world.min.abs().max(world.max.abs()).cmple(DVec3::splat(COORDINATE_LIMIT + 1e-6)).all() {
            return self.fail(
                key,
                format!("`{}` passes the limit of coordinates within 10,000", self.instances[instance].id),
                "draw smaller: a figure is about 200 across",
            );
        }
        let link = shape
            .route
            .as_ref()
            .map(|route| {
                Ok(LinkInfo {
                    link: route.link.clone(),
                    points: self.each(&route.anchors, |this, anchor| {
                        this.moving_point(anchor).map(|point| this.steadied(point))
                    })?,
                })
            })
            .transpose()?;
        let (sections, marks) =
            (self.sections(instance, bounds)?, assembly.marks.remove(&instance).unwrap_or_default());
        let mut joint = carried.stretch.or(carried.rigid);
        let geometry = match &link {
            Some(LinkInfo { points, .. })
                if points.iter().any(|point| point.joint != points[0].joint)
                    && (kind == "pipe" || !sections.is_empty()) =>
            {
                let what = if kind == "pipe" { "a pipe" } else { "a link with a section" };
                return self.fail(
                    key,
                    format!("the ends of {what} must not move against each other"),
                    "use a `cable` for what bends, or a `rod` for what swings",
                );
            }
            Some(LinkInfo { link, points }) if points.iter().any(|point| point.joint != points[0].joint) => {
                Geometry::Flexible { link: link.clone(), points: points.clone() }
            }
            _ => {
                joint = link.as_ref().map_or(joint, |link| link.points[0].joint);
                let plain = marks.prints.is_empty() && marks.ticks.is_empty();
                let form = Form {
                    spins: Some(shape.axis()).filter(|axis| plain && solid.is_round_about(DVec3::ZERO, *axis)),
                    ball: kind == "sphere"
                        && sections.is_empty()
                        && matches!(solid.unplaced(), Solid::Turned { arc: None, .. }),
                    flat: matches!(&link, Some(LinkInfo { link: Link::Spring { .. }, .. })),
                    cross_hatched: !sections.is_empty() && assembly.hatching(world),
                    prints: marks.prints,
                    ticks: marks.ticks,
                };
                let is_opaque = matches!(&material, Ok(Formula { expr: cutaway_model::Expr::Const(name), .. }) if name.text() != "glass");
                let painted = Solid::combined(vec![drilled(!is_opaque || !sections.is_empty())], sections);
                Geometry::Rigid { form: self.form(form, solid, painted, assembly), frame }
            }
        };
        let (id, at) = (self.instances[instance].id.clone(), self.place(key));
        let host =
            self.host(instance)?.and_then(|host| host.host).map(|host| self.instances[self.owner(host)].id.clone());
        let gear = shape.gear.and_then(|(gear, _)| {
            Some(GearInfo { teeth: gear.teeth, axis: shape.axis(), blank: cores::gear_blank(&solids, shape.axis())? })
        });
        let whole = self
            .lineage(instance)
            .filter(|outer| self.instances[*outer].is_from_catalogue())
            .last()
            .unwrap_or(instance);
        let Instance { site: written, key: named, .. } = self.instances[whole];
        let item = (
            self.instances[whole].id.clone(),
            self.or(written, "name", named.node.text.replace('_', " "), Self::fixed_text)?,
        );
        let info = PartInfo { item, name: name?, anchors: self.all_anchors(instance, joint)?, link, host, gear };
        self.scene.figure.parts.push(Part {
            id,
            geometry,
            joint,
            show: show?,
            material: material?,
            texts: marks.texts,
            stream: None,
            effect: None,
            at,
        });
        self.instances[instance].part = Some(self.scene.parts.len() as u32);
        self.scene.parts.push(info);
        assembly.world.push(world);
        Ok(())
    }

    /// The point without the turns that it lies on the axis of, which do not move it.
    fn steadied(&self, point: Point) -> Point {
        let rig = &self.scene.figure.rig;
        let moves = |joint: &u32| match &rig.joints[*joint as usize] {
            cutaway_model::Joint { motion: Motion::Turn { about, .. }, axis, .. } => {
                (point.at - *about).cross(*axis).length() > 1e-6
            }
            _ => true,
        };
        Point { joint: rig.chain(point.joint).find(moves), ..point }
    }

    /// The index of a form, which is shared with any part that is the same in every way.
    pub(super) fn form(&mut self, form: Form, solid: Solid, painted: Solid, assembly: &mut Assembly) -> u32 {
        *assembly.forms.entry(format!("{form:?}{solid:?}{painted:?}")).or_insert_with(|| {
            assembly.painted.push(painted);
            self.scene.solids.push(solid);
            self.scene.figure.forms.push(form);
            self.scene.solids.len() as u32 - 1
        })
    }

    fn all_anchors(&mut self, instance: usize, joint: Option<u32>) -> Outcome<Vec<(String, Point)>> {
        let mut anchors: Vec<(String, Anchor)> = vec![("center".into(), self.face(instance, None)?)];
        for (name, normal) in FACES {
            anchors.push((name.into(), self.face(instance, Some(normal))?));
        }
        let origin =
            ["extrude", "screw"].contains(&self.instances[instance].kind.0).then(|| self.origin_name(instance));
        for name in self.added_anchors(instance).into_iter().chain(origin) {
            if let Term::Anchor(anchor) = self.named_member(instance, name)? {
                anchors.push((name.into(), *anchor));
            }
        }
        for piece in self.children(instance)? {
            let name = self.instances[piece].id[self.instances[instance].id.len() + 1..].to_owned();
            anchors.push((name, self.face(piece, None)?));
        }
        Ok(anchors.into_iter().map(|(name, anchor)| (name, Point { joint, at: anchor.point() })).collect())
    }

    pub(super) fn build_meshes(&mut self, assembly: &Assembly) -> Outcome<()> {
        let view = DAffine3::from_mat3(Camera::default().view(1.0));
        let on_screen =
            assembly.world.iter().map(|bounds| bounds.transformed(&view)).fold(Bounds::EMPTY, Bounds::union);
        let tolerance = (on_screen.size().truncate().max_element() * RELATIVE_TOLERANCE).max(1e-4);
        self.scene.figure.tolerance = tolerance;
        let costs: Vec<[f64; 2]> =
            assembly.painted.par_iter().map(|solid| [solid.cost(tolerance), cores::cost(solid)]).collect();
        let (mut painted, mut audited) = (0.0, costs.iter().map(|cost| cost[1]).sum::<f64>());
        for part in &self.scene.figure.parts {
            match &part.geometry {
                Geometry::Rigid { form, .. } => painted += costs[*form as usize][0],
                Geometry::Flexible { link, points } => {
                    let solid = Solid::Link {
                        link: link.clone(),
                        points: points.iter().map(|point| point.at).collect(),
                        stretch: cutaway_core::Stretch::Whole,
                    };
                    (painted, audited) = (painted + solid.cost(tolerance), audited + cores::cost(&solid));
                }
            }
            if painted.max(audited) > TRIANGLE_LIMIT {
                return Err(self.report(Diagnostic::new(
                    part.at,
                    "the figure passes the limit of 5 million triangles",
                    "use fewer or smaller round parts, and fewer turns in springs",
                )));
            }
        }
        // An effect has one tone and a soft outline, so coarser facets do not show on it.
        let mut tolerances = vec![tolerance; assembly.painted.len()];
        for part in self.scene.figure.parts.iter().filter(|part| part.effect.is_some()) {
            if let Geometry::Rigid { form, .. } = part.geometry {
                tolerances[form as usize] = 3.0 * tolerance;
            }
        }
        let solids = assembly.painted.par_iter().zip(tolerances);
        self.scene.meshes = solids.map(|(solid, tolerance)| solid.mesh(Detail::plain(tolerance)).rounded()).collect();
        let scene = &self.scene;
        let is_gone = |part: &&Part| match part.geometry {
            Geometry::Rigid { form, .. } => {
                scene.meshes[form as usize].triangles.is_empty()
                    && scene.solids[form as usize].mesh(Detail::plain(tolerance)).triangles.is_empty()
            }
            Geometry::Flexible { .. } => false,
        };
        let gone = |part: &Part| {
            Diagnostic::new(
                part.at,
                format!("nothing is left of `{}`", part.id),
                "make what is cut or drilled from it smaller",
            )
        };
        let gone: Vec<Diagnostic> = scene.figure.parts.iter().filter(is_gone).map(gone).collect();
        gone.into_iter().map(|diagnostic| self.report(diagnostic)).last().map_or(Ok(()), Err::<(), Reported>)
    }
}

impl Assembly {
    pub fn is_empty(&self) -> bool {
        self.world.is_empty()
    }

    /// Whether a part with these bounds takes the second hatching: it does if more of its
    /// neighbours have the first.
    fn hatching(&mut self, bounds: Bounds) -> bool {
        let shared = |other: Bounds| {
            (bounds.max.min(other.max) - bounds.min.max(other.min) + 1.0).max(DVec3::ZERO).element_product()
        };
        let crossed =
            self.hatched.iter().map(|(other, crossed)| shared(*other) * if *crossed { -1.0 } else { 1.0 }).sum::<f64>()
                > 0.0;
        self.hatched.push((bounds, crossed));
        crossed
    }
}
