//! Builds the meshes of a figure's forms.

use super::assemble::Assembly;
use crate::compile::mistakes::{Checked, Mistakes, each};
use crate::{Diagnostic, Stock, cores};
use cutaway_core::{Bounds, Camera, Detail, Mesh, Stretch};
use cutaway_kit::shelf::Recipe;
use cutaway_kit::{Solid, dearest_first};
use cutaway_model::{Geometry, Part};
use glam::DAffine3;
use rayon::prelude::*;

const TRIANGLE_LIMIT: f64 = 5e6;
/// The facet error of painted meshes, as a share of the figure's size: under a tenth of a pixel.
const RELATIVE_TOLERANCE: f64 = 1.0 / 12_000.0;
/// An effect has one tone and a soft outline, so facets this much coarser do not show on it.
const EFFECT_COARSENESS: f64 = 3.0;

pub struct Meshed {
    /// For each form.
    pub meshes: Vec<Mesh>,
    pub tolerance: f64,
}

pub fn mesh(assembly: &Assembly, stock: &Stock, mistakes: &Mistakes) -> Checked<Meshed> {
    let tolerance = tolerance_for(&assembly.world_bounds);
    let costs = assembly.forms.painted.par_iter().map(|solid| (solid.cost(tolerance), cores::cost(solid)));
    let (painting_costs, audit_costs): (Vec<f64>, Vec<f64>) = costs.unzip();
    if let Some(part) = first_over_triangle_limit(assembly, tolerance, &painting_costs, audit_costs.iter().sum()) {
        let hint = "use fewer or smaller round parts, and fewer turns in springs";
        return Err(mistakes.report(Diagnostic::new(
            part.at,
            "the figure passes the limit of 5 million triangles",
            hint,
        )));
    }

    let mut tolerances = vec![tolerance; assembly.forms.painted.len()];
    for form in assembly.parts.iter().filter(|part| part.effect.is_some()).filter_map(form_of) {
        tolerances[form] = EFFECT_COARSENESS * tolerance;
    }
    let make = |form: usize| {
        let (solid, tolerance) = (&assembly.forms.painted[form], tolerances[form]);
        let make = || solid.try_mesh(Detail::plain(tolerance)).map(Mesh::rounded);
        stock.meshes.get_or_make(|| Recipe::of(solid, &[tolerance]), make)
    };
    let made = dearest_first(&painting_costs, make);
    let has_failed = |part: &&Part| form_of(part).is_some_and(|form| made[form].is_err());
    each(assembly.parts.iter().filter(has_failed), |part| -> Checked<()> {
        let message = format!("the shapes of `{}` could not be joined and cut", part.id);
        let hint = "make its thinnest parts thicker, and keep the corners of an outline from touching each other";
        Err(mistakes.report(Diagnostic::new(part.at, message, hint)))
    })?;
    let meshes: Vec<Mesh> = made.into_iter().map(Result::unwrap_or_default).collect();

    // A section may take all of a part's picture, and leave the part.
    let is_gone = |form: usize| {
        meshes[form].triangles.is_empty()
            && assembly.forms.solids[form].mesh(Detail::plain(tolerance)).triangles.is_empty()
    };
    each(assembly.parts.iter().filter(|part| form_of(part).is_some_and(is_gone)), |part| -> Checked<()> {
        let hint = "make what is cut or drilled from it smaller";
        Err(mistakes.report(Diagnostic::new(part.at, format!("nothing is left of `{}`", part.id), hint)))
    })?;
    Ok(Meshed { meshes, tolerance })
}

fn form_of(part: &Part) -> Option<usize> {
    match part.geometry {
        Geometry::Rigid { form, .. } => Some(form as usize),
        Geometry::Flexible { .. } => None,
    }
}

fn tolerance_for(world_bounds: &[Bounds]) -> f64 {
    let view = DAffine3::from_mat3(Camera::default().view(1.0));
    let on_screen = world_bounds.iter().map(|bounds| bounds.transformed(&view)).fold(Bounds::EMPTY, Bounds::union);
    (on_screen.size().truncate().max_element() * RELATIVE_TOLERANCE).max(1e-4)
}

/// The painter draws every part. The audit meshes each form once, which is `audited`, and each link.
fn first_over_triangle_limit<'a>(
    assembly: &'a Assembly,
    tolerance: f64,
    painting_costs: &[f64],
    mut audited: f64,
) -> Option<&'a Part> {
    let mut painted = 0.0;
    assembly.parts.iter().find(|part| {
        match &part.geometry {
            Geometry::Rigid { form, .. } => painted += painting_costs[*form as usize],
            Geometry::Flexible { link, points } => {
                let points = points.iter().map(|point| point.at).collect();
                let solid = Solid::Link { link: link.clone(), points, stretch: Stretch::Whole };
                painted += solid.cost(tolerance);
                audited += cores::cost(&solid);
            }
        }
        painted.max(audited) > TRIANGLE_LIMIT
    })
}
