//! Reads what works the model: its inputs' parts, its rules, and the tour.

use super::assemble::Assembly;
use crate::compile::expression::{condition, formula};
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::names::Role;
use crate::compile::site::Site;
use crate::compile::statements::statements;
use crate::compile::text::{plain, template};
use crate::compile::values::{constant, number_within};
use crate::did_you_mean;
use crate::format::model::{RULE, TOUR_STEP, TriggerKind};
use crate::layout::anchors::named_instances;
use crate::layout::instance::Layout;
use crate::script::{self, Complaint, RUN_LIMIT};
use cutaway_model::{
    Control, Event, Expr, Format, Formula, Input, Program, Readout, Rule, STEPS_PER_SECOND, TourStep, Trigger, Until,
    Value, schedule,
};

const DEFAULT_WAIT_SECONDS: f64 = 2.0;
const DEFAULT_LONGEST_SECONDS: f64 = 10.0;

pub struct Behaviour {
    pub inputs: Vec<Input>,
    pub rules: Vec<Rule>,
    pub always: Vec<(Formula, String)>,
    pub tour: Vec<TourStep>,
}

/// The inputs in the order of the file, each tied to the parts that work it.
pub fn inputs_with_handles<'a>(file: Site, layout: &'a dyn Layout<'a>, assembly: &Assembly) -> Vec<Input> {
    let mut inputs = std::mem::take(&mut file.compiler.program.borrow_mut().inputs);
    inputs.sort_by_key(|input| input.at);
    for (name, site) in file.named("inputs") {
        if let Some(part) = site.get("hover").or(site.get("part"))
            && let Ok(copies) = named_instances(layout, part)
        {
            let handles = copies.into_iter().map(|copy| assembly.parts_of(copy).unwrap_or_default()).collect();
            if let Some(input) = inputs.iter_mut().find(|input| input.name == name.text()) {
                input.handles = handles;
            }
        }
    }
    inputs
}

pub fn read(file: Site, inputs: Vec<Input>) -> Checked<Behaviour> {
    let rules = each(file.items_of("rules"), |site| rule(site, &inputs));
    let always = each(file.items_of("always"), condition);
    let tour = file.or("tour", Vec::new(), |site| tour(site, &inputs));
    Ok(Behaviour { inputs, rules: rules?, always: always?, tour: tour? })
}

/// A slider whose value a readout shows, at once or eased, spells it as that readout does.
pub fn match_settings(program: &mut Program, readouts: &[Readout]) {
    let pieces = readouts.iter().flat_map(|readout| [&readout.words.text, &readout.words.note]);
    let pieces =
        Vec::from_iter(pieces.flat_map(|text| if let Expr::Text(pieces) = &text.expr { &pieces[..] } else { &[] }));
    for input in &mut program.inputs {
        let Control::Slider { step: 0.0, unit, .. } = &input.control else { continue };
        let own = Expr::Variable(input.variable);
        let eased =
            program.eased.iter().filter(|eased| eased.to.expr == own).map(|eased| Expr::Variable(eased.variable));
        let followers = Vec::from_iter(eased.chain([own.clone()]));
        let fits =
            |(value, format): &&&(Expr, Format)| followers.contains(value) && (unit.is_empty() || !format.percent);
        input.format = pieces.iter().find(fits).map(|(_, format)| *format);
    }
}

fn rule(site: Site, inputs: &[Input]) -> Checked<Rule> {
    site.check_keys(&RULE)?;
    let inner = site.in_new_scope();
    let trigger = site.one_kind("this rule").and_then(|(kind, value)| match kind {
        TriggerKind::Every => formula(value).map(Trigger::Every),
        TriggerKind::When => formula(value).map(Trigger::When),
        TriggerKind::On => {
            let index = inner.declare_local("index");
            Ok(Trigger::On { input: input_named(value, inputs)?, index })
        }
    });
    let (condition, body) = (inner.in_rule().optional("if", formula), inner.required("do", statements));
    Ok(Rule { trigger: trigger?, condition: condition?, body: body? })
}

fn input_named(site: Site, inputs: &[Input]) -> Checked<u32> {
    let name = plain(site)?;
    let known: Vec<&str> = inputs.iter().map(|input| input.name.as_str()).collect();
    match known.iter().position(|known| *known == name) {
        Some(input) => Ok(input as u32),
        // An input that could not be read has its own message.
        None if site.has_value(&name, Role::Input) => Err(Reported),
        None => site.fail(format!("there is no input `{name}`"), did_you_mean(&name, &known)),
    }
}

fn tour(site: Site, inputs: &[Input]) -> Checked<Vec<TourStep>> {
    let steps = each(site.items(), |step| tour_step(step, inputs))?;
    let (_, ends) = schedule(&steps);
    if ends.last().is_some_and(|end| *end as f64 > RUN_LIMIT * STEPS_PER_SECOND) {
        return site.fail("the tour passes the limit of 3,600 s a run", "shorten its waits");
    }
    Ok(steps)
}

fn tour_step(site: Site, inputs: &[Input]) -> Checked<TourStep> {
    site.check_keys(&TOUR_STEP)?;
    let sets = each(site.named("set"), |(name, value)| set(name, value, inputs));
    let presses = each(site.items_of("press"), |press| event(script::press(inputs, &plain(press)?), press, inputs));
    let say = site.or("say", Formula::constant("", site.place()), template);
    let default = if site.has("until") { DEFAULT_LONGEST_SECONDS } else { DEFAULT_WAIT_SECONDS };
    let seconds = site.or("wait", default, |wait| number_within(wait, 0.0, RUN_LIMIT));
    let (until, expect) = (site.optional("until", condition), each(site.items_of("expect"), condition));
    let wait = ((seconds? * STEPS_PER_SECOND).round() as u64).max(1);
    let until = until?.map(|(condition, text)| Until { condition, text, longest: wait });
    Ok(TourStep {
        say: say?,
        events: [sets?, presses?].concat(),
        wait,
        until,
        expect: expect?,
        view: Default::default(),
    })
}

/// The value is read as it is written, as a choice's must be, or else as an expression.
fn set(name: Site, value: Site, inputs: &[Input]) -> Checked<Event> {
    let as_written = script::set(inputs, name.text(), value.text());
    let is_choice = inputs.iter().any(|input| input.name == name.text() && matches!(input.control, Control::Choice(_)));
    if as_written.is_ok() || is_choice {
        return event(as_written, value, inputs);
    }
    let text = match constant(value)? {
        Value::Number(number) => number.to_string(),
        other => other.text(),
    };
    event(script::set(inputs, name.text(), &text), name, inputs)
}

fn event(event: Result<Event, Complaint>, site: Site, inputs: &[Input]) -> Checked<Event> {
    event.or_else(|(message, hint)| {
        // An input that could not be read has its own message.
        let is_input_lost = site.compiler.names.count_values(Role::Input) > inputs.len();
        if is_input_lost { Err(Reported) } else { site.fail(message, hint) }
    })
}
