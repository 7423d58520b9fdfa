//! Which values can change which others.

use cutaway_model::{Annotation, Expr, Figure, Formula, Input, Joint, Pace, Program, Rule, Statement, Stream, Trigger};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Variable(u32),
    Derived(u32),
    Local(u32),
    /// What is on the streams.
    Items,
}

/// Adds what `expr` reads to the first set, and the lists that it changes to the second.
fn note(program: &Program, expr: &Expr, names: &mut [BTreeSet<Name>; 2]) {
    match expr {
        Expr::Variable(slot) => names[0].extend([Name::Variable(*slot)]),
        Expr::Derived(slot) => names[0].extend([Name::Derived(*slot)]),
        Expr::Local(slot) => names[0].extend([Name::Local(*slot)]),
        Expr::Settled(eased) => names[0].extend([Name::Variable(program.eased[*eased as usize].variable)]),
        Expr::Change(_, target, _) => names.iter_mut().for_each(|set| set.extend([name_of(target)])),
        _ => {}
    }
    expr.operands().for_each(|operand| note(program, operand, names));
}

fn name_of(target: &cutaway_model::Target) -> Name {
    if target.local { Name::Local(target.slot) } else { Name::Variable(target.slot) }
}

fn note_statements(program: &Program, statements: &[Statement], names: &mut [BTreeSet<Name>; 2]) {
    for statement in statements {
        let (Statement::Assign(.., formula)
        | Statement::Do(formula)
        | Statement::If(formula, ..)
        | Statement::For { list: formula, .. }) = statement
        else {
            names[1].insert(Name::Items);
            continue;
        };
        note(program, &formula.expr, names);
        match statement {
            Statement::Assign(target, ..) => {
                names[1].insert(name_of(target));
                target.indices.iter().for_each(|index| note(program, index, names));
            }
            Statement::If(_, then, otherwise) => {
                [then, otherwise].iter().for_each(|body| note_statements(program, body, names))
            }
            Statement::For { body, .. } => note_statements(program, body, names),
            Statement::Do(_) | Statement::Clear(_) => {}
        }
    }
}

/// What a rule reads, and what it changes.
fn names_in(program: &Program, rule: &Rule) -> [BTreeSet<Name>; 2] {
    let mut names = Default::default();
    rule.condition.iter().for_each(|condition| note(program, &condition.expr, &mut names));
    match &rule.trigger {
        Trigger::On { input, .. } => names[0].extend([Name::Variable(program.inputs[*input as usize].variable)]),
        Trigger::Every(formula) | Trigger::When(formula) => note(program, &formula.expr, &mut names),
    }
    note_statements(program, &rule.body, &mut names);
    names
}

fn variables_among(names: &BTreeSet<Name>) -> BTreeSet<usize> {
    names.iter().filter_map(|name| if let Name::Variable(slot) = name { Some(*slot as usize) } else { None }).collect()
}

/// The variables that a rule can change.
pub fn changed_by(program: &Program, rule: &Rule) -> BTreeSet<usize> {
    variables_among(&names_in(program, rule)[1])
}

/// The variables from which a chain of formulas and rules leads to one of `formulas`, or to a stream.
pub fn causes(program: &Program, formulas: Vec<&Formula>) -> BTreeSet<usize> {
    let reading = |formulas: Vec<&Formula>, changed: Option<Name>| {
        let mut names = [BTreeSet::new(), BTreeSet::from_iter(changed)];
        formulas.iter().for_each(|formula| note(program, &formula.expr, &mut names));
        names
    };
    let mut flows: Vec<[BTreeSet<Name>; 2]> = Vec::new();
    for (slot, formula) in (0..).zip(&program.derived) {
        flows.push(reading(vec![formula], Some(Name::Derived(slot))));
    }
    for (slot, variable) in (0..).zip(&program.variables) {
        flows.push(reading(vec![&variable.start], Some(Name::Variable(slot))));
    }
    for eased in &program.eased {
        let (Pace::Time(pace) | Pace::Speed(pace)) = &eased.pace;
        flows.push(reading(vec![pace, &eased.to], Some(Name::Variable(eased.variable))));
    }
    for mechanism in &program.mechanisms {
        let mut names = reading(mechanism.formulas().collect(), None);
        let joints = Vec::from_iter(mechanism.contact_joints().map(|joint| Name::Variable(joint.variable)));
        names[0].extend(&joints);
        names[1].extend(joints);
        names[1].extend(mechanism.pairs.iter().filter_map(|pair| pair.stream).map(|_| Name::Items));
        flows.push(names);
    }
    flows.extend(program.rules.iter().map(|rule| names_in(program, rule)));

    let mut names = reading(program.streams.iter().flat_map(formulas_of).chain(formulas).collect(), None);
    for stop in program.streams.iter().flat_map(|stream| &stream.path) {
        [&stop.arrive, &stop.leave].iter().for_each(|body| note_statements(program, body, &mut names));
    }
    let [mut seen, _] = names;
    seen.insert(Name::Items);
    while let Some(last) = flows.iter().rposition(|[_, changed]| changed.iter().any(|name| seen.contains(name))) {
        seen.extend(&flows.remove(last)[0]);
    }
    variables_among(&seen)
}

/// All of a stream's formulas that are not in statements.
pub fn formulas_of(stream: &Stream) -> impl Iterator<Item = &Formula> {
    let of_stops = stream.path.iter().flat_map(|stop| {
        let carriers = stop.rides.iter().filter_map(Joint::formula);
        stop.at.iter().chain(&stop.speed).chain(&stop.until).chain(carriers)
    });
    stream.fields.iter().chain([&stream.entered, &stream.speed]).chain(of_stops)
}

/// The inputs from which no chain of formulas and rules leads to anything that is drawn or written.
pub fn idle_inputs(figure: &Figure) -> Vec<&Input> {
    let words =
        figure.labels.iter().map(|label| &label.words).chain(figure.readouts.iter().map(|readout| &readout.words));
    let mut drawn: Vec<&Formula> = words.flat_map(|Annotation { text, note, tone }| [text, note, tone]).collect();
    drawn.extend(figure.rig.joints.iter().filter_map(|joint| joint.formula()));
    drawn.extend(figure.parts.iter().flat_map(|part| part.show.iter().chain(&part.texts).chain([&part.material])));
    drawn.extend(figure.parts.iter().flat_map(|part| part.tones.iter().chain(&part.width)));
    drawn.extend(figure.labels.iter().flat_map(|label| &label.show));
    drawn.extend(figure.program.pens.iter().map(|pen| &pen.value));
    drawn.extend(figure.lines.iter().flat_map(|line| line.show.iter().chain([&line.tone])));
    drawn.extend(figure.effects.iter().map(|effect| &effect.level));
    let seen = causes(&figure.program, drawn);
    figure.program.inputs.iter().filter(|input| !seen.contains(&(input.variable as usize))).collect()
}
