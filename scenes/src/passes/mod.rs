//! From a concept file to a [`Scene`], in passes.
//!
//! A pass goes on after a mistake, so that one run finds them all. What could not be read is left out of what
//! it hands on, and no scene is made unless there were none.

mod annotate;
mod assemble;
mod behaviour;
mod card;
mod contact;
mod cut;
mod declare;
mod drives;
mod effects;
mod expand;
mod forms;
mod joints;
mod linkage;
mod marks;
mod mesh;
mod path;
mod positions;
mod rig;
mod sections;
mod streams;
mod subjects;
mod theme;
mod views;
mod wisps;

use crate::compile::compiler::Compiler;
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::named::Facts;
use crate::compile::site::Site;
use crate::layout::instance::PartTree;
use crate::layout::solver::Solver;
use crate::read::tree::{Yaml, YamlKind};
use crate::read::yaml;
use crate::{Diagnostic, Reading, Scene, Script, Stock};
use assemble::Assembly;
use cutaway_model::{Figure, Material, Place, Program};
use positions::Positions;
use rig::Rigging;
use std::sync::Arc;

impl Scene {
    /// Reads a concept file. Those of `settings` that name a fact give it another value.
    pub fn read(source: &str, settings: &[(String, String)]) -> Result<Self, Vec<Diagnostic>> {
        Self::read_with(source, &Reading { settings, ..Reading::default() })
    }

    pub fn read_with(source: &str, reading: &Reading) -> Result<Self, Vec<Diagnostic>> {
        let mut root = yaml::parse(source).map_err(|diagnostic| vec![diagnostic])?;
        reading.import(&mut root, std::slice::from_ref(&reading.name)).map_err(|diagnostic| vec![diagnostic])?;
        // On line 0, which stands for the call. Without a column it would be taken for the catalogue's.
        let at = Place { column: 1, ..Place::default() };
        let as_node = |name: &str| Yaml { kind: YamlKind::Text, at, text: name.into(), quoted: false };
        let focus = reading.focus.map(as_node);
        let title_at = root.get("title").map_or(Place { file: 0, line: 1, column: 1 }, |title| title.at);

        let (compiler, facts) = (Compiler::new(title_at, reading), Facts::new(reading.settings));
        let solver = Solver::new(&compiler, &facts, PartTree::new(root.get("components")));
        let file = Site::new(&compiler, &root, compiler.names.open_outermost(Place::default()));
        let rigging = Rigging::new(&solver, &compiler);
        let positions = Positions::new(file, &rigging);
        compiler.connect(&solver, &positions);
        let focus = focus.as_ref().map(|focus| file.with(focus));
        run_passes(file, focus, &positions, &facts, reading.stock.clone())
            .map_err(|Reported| compiler.mistakes.sorted())
    }
}

fn run_passes<'a>(
    file: Site<'a>,
    focus: Option<Site<'a>>,
    positions: &Positions<'a>,
    facts: &Facts,
    stock: Arc<Stock>,
) -> Checked<Scene> {
    let (rigging, layout) = (positions.rigging, positions.rigging.layout);
    let mut declared = declare::declare(file, layout)?;
    let theme = theme::read(file, &mut declared.materials);
    let written_streams = streams::expand_all(&declared.streams);
    let named = declare::named_values(&declared);
    let card = card::read(file);

    let (mut assembly, mut instances) = (Assembly::new(declared.materials), Vec::new());
    if let Ok(expanded) = expand::expand(&declared.parts, 0) {
        let placed = expand::place(expanded);
        let rigged = rig::rig(placed, rigging);
        instances.clone_from(&rigged.instances);
        let machined = cut::machine(rigged);
        let _ = assembly.add_parts(machined);
    }
    let linkage = positions.linkage().inspect(|linkage| linkage::check_all_solved(rigging, linkage));
    effects::add_all(&declared.effects, rigging, &mut assembly);
    let streams = streams::read_all(&written_streams, rigging, &mut assembly);
    let listing = contact::read(rigging, &mut assembly, &Vec::from_iter(written_streams.iter().map(|own| own.site)));
    let inputs = behaviour::inputs_with_handles(file, layout, &assembly);
    let annotations = annotate::read(file, rigging, &assembly);
    let behaviour = behaviour::read(file, inputs);
    let labels = annotations.as_ref().map_or(&[][..], |annotations| &annotations.labels);
    let views = views::read(file, focus, rigging, &assembly, labels);
    let bodies = views::bodies(&instances, &assembly);

    if file.compiler.mistakes.count() > 0 {
        return Err(Reported);
    }
    if assembly.is_empty() {
        return file.get("parts").unwrap_or(file).fail("the figure has no parts", "give a `repeat` a count above 0");
    }
    let (card, mut streams, annotations, behaviour) = (card?, streams?, annotations?, behaviour?);
    let (linkage, listing, theme, views, bodies) = (linkage?, listing?, theme?, views?, bodies?);
    stock.age();
    let meshed = mesh::mesh(&assembly, &stock, &file.compiler.mistakes)?;

    for stream in listing.pairs.iter().filter_map(|pair| pair.bodies[1].stream) {
        streams[stream as usize].course = streams::course_of(&streams[stream as usize]);
    }
    file.compiler.program.borrow_mut().streams = streams;
    let contacts = contact::solve(&listing, rigging, &assembly, &stock, file.compiler)?;
    drives::note_all(&instances, rigging, &mut assembly)?;
    let named = [named, drives::inner_joints(rigging)?].concat();

    let behaviour::Behaviour { inputs, rules, always, mut tour } = behaviour;
    tour.iter_mut().zip(views.steps).for_each(|(step, view)| step.view = view);
    let (mechanisms, joins) = (contacts.mechanisms, linkage.joins.clone());
    let mut program = Program { named, inputs, rules, always, mechanisms, joins, tour, ..file.compiler.program.take() };
    behaviour::match_settings(&mut program, &annotations.readouts);
    program.tour = Script::default().timed_tour(&program);
    let figure = Figure {
        program,
        rig: rigging.finish(),
        parts: assembly.parts,
        forms: assembly.forms.forms,
        materials: [assembly.materials, vec![Material::faint()]].concat(),
        lines: annotations.lines,
        labels: annotations.labels,
        readouts: annotations.readouts,
        effects: assembly.effects,
        tolerance: meshed.tolerance,
        view: views.home,
        brand: theme.brand,
    };
    Ok(Scene {
        title: card.title,
        hint: card.hint,
        about: card.about,
        lang: card.lang,
        words: card.words,
        number: card.number,
        fonts: card.fonts,
        facts: facts.sorted(),
        details: annotations.details,
        figure,
        parts: assembly.infos,
        solids: assembly.forms.solids,
        meshes: meshed.meshes,
        contacts: contacts.infos,
        joins: linkage.infos.clone(),
        literals: file.compiler.literals.take(),
        at: file.compiler.title_at,
        stock,
        typefaces: theme.typefaces,
        theme_places: theme.places,
        asked_focus: views.asked_focus,
        bodies,
        ..Scene::default()
    })
}
