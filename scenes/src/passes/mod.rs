//! From a concept file to a [`Scene`], in passes.
//!
//! A pass goes on after a mistake, so that one run finds them all. What could not be read is left out of what
//! it hands on, and no scene is made unless there were none.

mod annotate;
mod assemble;
mod behaviour;
mod card;
mod cut;
mod declare;
mod effects;
mod expand;
mod forms;
mod joints;
mod marks;
mod mesh;
mod rig;
mod sections;
mod streams;
mod wisps;

use crate::compile::compiler::Compiler;
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::named::Facts;
use crate::compile::site::Site;
use crate::layout::instance::{Layout, PartTree};
use crate::layout::solver::Solver;
use crate::read::yaml;
use crate::{Diagnostic, Scene};
use assemble::Assembly;
use cutaway_model::{Figure, Place, Program};
use rig::Rigging;

impl Scene {
    /// Reads a concept file. Those of `settings` that name a fact give it another value.
    pub fn read(source: &str, settings: &[(String, String)]) -> Result<Self, Vec<Diagnostic>> {
        let root = yaml::parse(source).map_err(|diagnostic| vec![diagnostic])?;
        let title_at = root.get("title").map_or(Place { line: 1, column: 1 }, |title| title.at);

        let (compiler, facts) = (Compiler::new(title_at), Facts::new(settings));
        let solver = Solver::new(&compiler, &facts, PartTree::new(root.get("components")));
        compiler.connect(&solver);
        let file = Site::new(&compiler, &root, compiler.names.open_outermost(Place::default()));
        run_passes(file, &solver, &facts).map_err(|Reported| compiler.mistakes.sorted())
    }
}

fn run_passes<'a>(file: Site<'a>, layout: &'a dyn Layout<'a>, facts: &Facts) -> Checked<Scene> {
    let declared = declare::declare(file, layout)?;
    let named = declare::named_values(&declared);
    let card = card::read(file);

    let rigging = Rigging::new(layout, file.compiler);
    let mut assembly = Assembly::new(declared.materials);
    if let Ok(expanded) = expand::expand(&declared.parts, 0) {
        let placed = expand::place(expanded);
        let rigged = rig::rig(placed, &rigging);
        let machined = cut::machine(rigged);
        let _ = assembly.add_parts(machined);
    }
    effects::add_all(&declared.effects, &rigging, &mut assembly);
    let streams = streams::read_all(&declared.streams, &rigging, &mut assembly);
    let inputs = behaviour::inputs_with_handles(file, layout, &assembly);
    let annotations = annotate::read(file, &rigging, &assembly);
    let behaviour = behaviour::read(file, inputs);

    if file.compiler.mistakes.count() > 0 {
        return Err(Reported);
    }
    if assembly.is_empty() {
        return file.get("parts").unwrap_or(file).fail("the figure has no parts", "give a `repeat` a count above 0");
    }
    let (card, streams, annotations, behaviour) = (card?, streams?, annotations?, behaviour?);
    let meshed = mesh::mesh(&assembly, &file.compiler.mistakes)?;

    let Program { variables, derived, eased, reads_time, .. } = file.compiler.program.take();
    let behaviour::Behaviour { inputs, rules, always, tour } = behaviour;
    let figure = Figure {
        program: Program { variables, derived, named, inputs, eased, rules, always, streams, tour, reads_time },
        rig: rigging.finish(),
        parts: assembly.parts,
        forms: assembly.forms.forms,
        materials: assembly.materials,
        lines: annotations.lines,
        labels: annotations.labels,
        readouts: annotations.readouts,
        effects: assembly.effects,
        tolerance: meshed.tolerance,
    };
    Ok(Scene {
        title: card.title,
        hint: card.hint,
        about: card.about,
        lang: card.lang,
        number: card.number,
        fonts: card.fonts,
        facts: facts.sorted(),
        details: annotations.details,
        figure,
        parts: assembly.infos,
        solids: assembly.forms.solids,
        meshes: meshed.meshes,
        literals: file.compiler.literals.take(),
        at: file.compiler.title_at,
    })
}
