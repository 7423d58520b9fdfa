//! The cores of a figure's parts: made once for a rigid part, and for each pose of one that bends or stretches.

use super::fins::{Uncut, fins};
use super::piece::Piece;
use super::stretch::Stretchable;
use super::tolerance::{CORE, RECESSION, WHOLE};
use cutaway_core::{Bounds, Detail, Link, Mesh, Stretch, angle};
use cutaway_kit::proximity::Core;
use cutaway_kit::{FailedBoolean, Solid, dearest_first, shelf};
use cutaway_model::{Geometry, Part};
use cutaway_scenes::Scene;
use glam::{DAffine3, DMat3, DVec3};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Cores made for one pose are kept for the next, up to this many triangles.
const KEPT_TRIANGLES: usize = 80_000;
/// A tolerance that tells the dear solids from the cheap, and is quick to count their facets with.
const ROUGHLY: f64 = 0.2;

/// Why a form has no core.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    TooThin,
    FailedBoolean,
}

/// What a kept core is of. Numbers are held as their bits.
#[derive(PartialEq, Eq, Hash)]
enum Recipe {
    Link { kind: std::mem::Discriminant<Link>, stretch: usize, numbers: Vec<u64> },
    Stretched { form: usize, scale: [u64; 3] },
    GearBlank { form: usize },
}

pub struct Cores<'a> {
    pub scene: &'a Scene,
    /// For each form: its core, a box round all of its solid, and why it has no core.
    pub rigid: Vec<Arc<Core>>,
    pub bounds: Vec<Bounds>,
    pub flaws: Vec<Option<Flaw>>,
    pub ground: Piece,
    /// For the forms of the parts that stretch.
    stretchable: HashMap<usize, Stretchable<'a>>,
    /// With how many triangles they have.
    kept: Mutex<(HashMap<Recipe, Arc<Core>>, usize)>,
}

/// A solid's core, and a box round the solid.
fn core_of(solid: &Solid) -> Result<(Core, Bounds), FailedBoolean> {
    let made = |detail: Detail| solid.shells(detail).map(Core::of_shells);
    // A link is of one gauge all along, so nothing of it is lost.
    if let Solid::Link { .. } = solid.unplaced() {
        let core = made(CORE)?;
        let bounds = core.bounds.grown(CORE.inset);
        return Ok((core, bounds));
    }
    let (core, uncut) = (made(CORE)?, Uncut::new(solid.operands(WHOLE)?));
    let within = core.bounds.grown(CORE.inset);
    if uncut.has_no_fins(&core) {
        let reach = core.bounds.grown(2.0 * RECESSION);
        let bounds = Bounds { min: uncut.bounds.min.max(reach.min), max: uncut.bounds.max.min(reach.max) };
        return Ok((core, bounds.union(within)));
    }
    let whole = made(WHOLE)?;
    let (fins, bounds) = (fins(&whole, &core), whole.bounds.union(within));
    Ok((if fins.is_empty() { core } else { Core::with_fins(core.shells(), &fins) }, bounds))
}

impl<'a> Cores<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let make = |form: usize| {
            let solid = &scene.solids[form];
            let make = || core_of(solid).map(|(core, bounds)| (Arc::new(core), bounds));
            scene.stock.cores.get_or_make(|| shelf::Recipe::of(solid, &[]), make)
        };
        let costs = Vec::from_iter(scene.solids.iter().map(|solid| solid.cost(ROUGHLY)));
        let made = dearest_first(&costs, make);
        let mut cores = Self {
            scene,
            rigid: Vec::new(),
            bounds: Vec::new(),
            flaws: Vec::new(),
            ground: Piece::block(Bounds { min: DVec3::splat(-4e4), max: DVec3::new(4e4, 4e4, -CORE.inset) }),
            stretchable: HashMap::new(),
            kept: Mutex::default(),
        };
        for (made, solid) in made.into_iter().zip(&scene.solids) {
            let flaw = made
                .as_ref()
                .map_or(Some(Flaw::FailedBoolean), |(core, _)| core.nodes.is_empty().then_some(Flaw::TooThin));
            let (core, bounds) = made.unwrap_or_else(|_| (Arc::new(Core::new(Mesh::default())), solid.bounds()));
            cores.rigid.push(core);
            cores.bounds.push(bounds);
            cores.flaws.push(flaw);
        }
        for part in &scene.figure.parts {
            if let (Geometry::Rigid { form, .. }, true) = (&part.geometry, cores.stretches(part)) {
                let form = *form as usize;
                cores.stretchable.entry(form).or_insert_with(|| Stretchable::new(&scene.solids[form]));
            }
        }
        cores
    }

    fn stretches(&self, part: &Part) -> bool {
        part.joint.is_some_and(|joint| self.scene.figure.rig.joints[joint as usize].collapses(0.0))
    }

    /// The core that `recipe` stands for, which is made unless it has been kept.
    fn kept(&self, recipe: Recipe, make: impl FnOnce() -> Core) -> Arc<Core> {
        if let Some(core) = self.kept.lock().ok().and_then(|kept| kept.0.get(&recipe).cloned()) {
            return core;
        }
        let core = Arc::new(make());
        if let Ok(mut kept) = self.kept.lock() {
            if kept.1 > KEPT_TRIANGLES {
                *kept = Default::default();
            }
            kept.1 += core.triangles.len();
            kept.0.insert(recipe, core.clone());
        }
        core
    }

    /// The core of a gear's form before anything is cut from it, if that can be made.
    pub fn of_gear_blank(&self, form: usize, blank: &Solid) -> Option<Arc<Core>> {
        let make = || core_of(blank).map_or_else(|_| Core::new(Mesh::default()), |(core, _)| core);
        Some(self.kept(Recipe::GearBlank { form }, make)).filter(|core| !core.nodes.is_empty())
    }

    /// A link's core through `points`. A straight one is made along z, so that it can be used again.
    pub fn of_link(&self, link: &Link, points: &[DVec3], stretch: Stretch) -> Piece {
        self.of_link_at(link, points, stretch, CORE)
    }

    pub fn of_link_at(&self, link: &Link, points: &[DVec3], stretch: Stretch, detail: Detail) -> Piece {
        let is_straight = points.len() == 2 && matches!(link, Link::Tube { .. } | Link::Spring { .. });
        let turn = match is_straight {
            true => angle::swing(DVec3::Z, (points[1] - points[0]).normalize_or(DVec3::Z)),
            false => DMat3::IDENTITY,
        };
        let local: Vec<DVec3> =
            points.iter().map(|point| (turn.transpose() * (*point - points[0]) * 1e4).round() / 1e4 + 0.0).collect();
        let mut numbers = match *link {
            Link::Tube { d, bore, bend } => vec![d, bore, bend],
            Link::Spring { d, turns, wire } => vec![d, turns, wire],
            Link::Cable { d, sag, led } => vec![d, sag, led[0].into(), led[1].into()],
            Link::Belt { ref radii, axis, width, thickness } => {
                [&radii[..], &axis.to_array(), &[width, thickness]].concat()
            }
        };
        numbers.extend(local.iter().flat_map(DVec3::to_array).chain([detail.inset, detail.tolerance]));
        let (kind, numbers) = (std::mem::discriminant(link), numbers.into_iter().map(f64::to_bits).collect());
        let recipe = Recipe::Link { kind, stretch: stretch as usize, numbers };
        let core = self.kept(recipe, || Core::new(link.mesh(&local, stretch, detail)));
        Piece { core, frame: DAffine3::from_mat3_translation(turn, points[0]) }
    }

    /// The core of a part's form, under a `frame` that stretches it if the part has such a joint.
    pub(super) fn of_form(&self, part: &Part, form: usize, frame: &DAffine3) -> Piece {
        if !self.stretches(part) {
            return Piece { core: self.rigid[form].clone(), frame: *frame };
        }
        let scale = DVec3::from([0, 1, 2].map(|axis| frame.matrix3.col(axis).length()));
        let tidy = (scale * 1e9).round() / 1e9;
        let recipe = Recipe::Stretched { form, scale: tidy.to_array().map(f64::to_bits) };
        let core = self.kept(recipe, || Core::new(self.stretchable[&form].core(tidy)));
        Piece { core, frame: *frame * DAffine3::from_scale(scale.recip()) }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Status, Verdict, check_motion};
    use cutaway_kit::Solid;
    use cutaway_scenes::Scene;
    use glam::{DAffine3, DVec3};

    #[test]
    fn a_failed_boolean_fails_the_audit() {
        let mut scene = Scene::read("title: T\nparts: { block: { box: [9, 9, 9] } }", &[]).unwrap();
        let block = scene.solids[0].clone();
        let broken = block.clone().placed(DAffine3::from_scale(DVec3::new(1.0, 1.0, f64::NAN)));
        scene.solids[0] = Solid::combined(vec![block, broken], Vec::new());

        let report = check_motion(&scene);
        assert!(report.verdict == Verdict::Fail && report.findings[0].message.contains("could not be joined"));
        assert_eq!(report.checks[1].status, Status::Unchecked);
    }
}
