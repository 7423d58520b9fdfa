//! Which inputs can change anything that the reader sees.

use cutaway_model::{Annotation, Expr, Figure, Formula, Input, Pace, Statement, Trigger};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Variable(u32),
    Derived(u32),
    Local(u32),
}

/// Adds what `expr` reads to the first set, and the lists that it changes to the second.
fn note(figure: &Figure, expr: &Expr, names: &mut [BTreeSet<Name>; 2]) {
    match expr {
        Expr::Variable(slot) => names[0].extend([Name::Variable(*slot)]),
        Expr::Derived(slot) => names[0].extend([Name::Derived(*slot)]),
        Expr::Local(slot) => names[0].extend([Name::Local(*slot)]),
        Expr::Settled(eased) => names[0].extend([Name::Variable(figure.program.eased[*eased as usize].variable)]),
        Expr::Change(_, target, _) => names.iter_mut().for_each(|set| set.extend([name_of(target)])),
        _ => {}
    }
    expr.operands().into_iter().for_each(|operand| note(figure, operand, names));
}

fn name_of(target: &cutaway_model::Target) -> Name {
    if target.local { Name::Local(target.slot) } else { Name::Variable(target.slot) }
}

fn note_statements(figure: &Figure, statements: &[Statement], names: &mut [BTreeSet<Name>; 2]) {
    for statement in statements {
        let (Statement::Assign(.., formula)
        | Statement::Do(formula)
        | Statement::If(formula, ..)
        | Statement::For { list: formula, .. }) = statement;
        note(figure, &formula.expr, names);
        match statement {
            Statement::Assign(target, ..) => {
                names[1].insert(name_of(target));
                target.indices.iter().for_each(|index| note(figure, index, names));
            }
            Statement::If(_, then, otherwise) => {
                [then, otherwise].iter().for_each(|body| note_statements(figure, body, names))
            }
            Statement::For { body, .. } => note_statements(figure, body, names),
            Statement::Do(_) => {}
        }
    }
}

/// The inputs from which no chain of formulas and rules leads to anything that is drawn or written.
pub fn idle_inputs(figure: &Figure) -> Vec<&Input> {
    let program = &figure.program;
    let reading = |formulas: Vec<&Formula>, changed: Option<Name>| {
        let mut names = [BTreeSet::new(), BTreeSet::from_iter(changed)];
        formulas.iter().for_each(|formula| note(figure, &formula.expr, &mut names));
        names
    };
    let mut flows: Vec<[BTreeSet<Name>; 2]> = Vec::new();
    flows.extend((0..).zip(&program.derived).map(|(slot, formula)| reading(vec![formula], Some(Name::Derived(slot)))));
    flows.extend(
        (0..)
            .zip(&program.variables)
            .map(|(slot, variable)| reading(vec![&variable.start], Some(Name::Variable(slot)))),
    );
    for eased in &program.eased {
        let (Pace::Time(pace) | Pace::Speed(pace)) = &eased.pace;
        flows.push(reading(vec![pace], Some(Name::Variable(eased.variable))));
    }
    for rule in &program.rules {
        let mut names = reading(Vec::from_iter(&rule.condition), None);
        match &rule.trigger {
            Trigger::On { input, .. } => names[0].extend([Name::Variable(program.inputs[*input as usize].variable)]),
            Trigger::Every(formula) | Trigger::When(formula) => note(figure, &formula.expr, &mut names),
        }
        note_statements(figure, &rule.body, &mut names);
        flows.push(names);
    }
    let words =
        figure.labels.iter().map(|label| &label.words).chain(figure.readouts.iter().map(|readout| &readout.words));
    let mut drawn: Vec<&Formula> = words.flat_map(|Annotation { text, note, tone }| [text, note, tone]).collect();
    drawn.extend(figure.rig.joints.iter().filter_map(|joint| joint.formula()));
    drawn.extend(figure.parts.iter().flat_map(|part| part.show.iter().chain(&part.texts).chain([&part.material])));
    drawn.extend(figure.lines.iter().flat_map(|line| line.show.iter().chain([&line.tone])));
    drawn.extend(figure.effects.iter().map(|effect| &effect.level));
    for stream in &program.streams {
        drawn.extend(stream.fields.iter().chain([&stream.entered, &stream.speed]));
        drawn.extend(stream.path.iter().flat_map(|stop| stop.at.iter().chain(&stop.speed).chain(&stop.until)));
    }
    let mut names = reading(drawn, None);
    for stop in program.streams.iter().flat_map(|stream| &stream.path) {
        [&stop.arrive, &stop.leave].iter().for_each(|body| note_statements(figure, body, &mut names));
    }
    let [mut seen, _] = names;
    while let Some(last) = flows.iter().rposition(|[_, changed]| changed.iter().any(|name| seen.contains(name))) {
        seen.extend(&flows.remove(last)[0]);
    }
    program.inputs.iter().filter(|input| !seen.contains(&Name::Variable(input.variable))).collect()
}
