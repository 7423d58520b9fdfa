//! Compiles the values that have names: facts, sizes, inputs, state, `let`s and eased values.

use super::expression::{formula, term};
use super::folding::{fixed, shared};
use super::mistakes::{Checked, each};
use super::names::Role;
use super::site::Site;
use super::term::Term;
use super::text::{fixed_text, plain, shown};
use super::values::{constant, interval, number_within};
use crate::format::definition::KeyedKind;
use crate::format::model::{ControlKind, EASED, FACT, INPUT, PaceKind};
use crate::read::tree::{Yaml, YamlKind};
use crate::read::yaml;
use crate::{Diagnostic, Fact, script};
use cutaway_model::{Control, Eased, Expr, Formula, Input, Pace, Place, Value, Variable};
use std::cell::RefCell;

const DEFAULT_EASE_SECONDS: f64 = 0.24;
const SLIDER_LIMIT: f64 = 1e12;

/// The facts that have been read, and the values that the caller gives some of them.
pub struct Facts<'a> {
    settings: &'a [(String, String)],
    read: RefCell<Vec<Fact>>,
}

/// What the value that is written at `site` stands for.
pub fn named_value(name: &str, role: Role, site: Site, facts: &Facts) -> Checked<Term> {
    Ok(Term::Expr(match role {
        Role::Fact => Expr::Const(facts.read(name, site)?),
        Role::Input => input(name, site)?,
        Role::State => Expr::Variable(add_variable(formula(site)?, site)),
        Role::Eased => eased(site)?,
        Role::Joint(family) => {
            shared(Formula { expr: site.compiler.joints().named(family, name)?, at: site.place() }, site)?.expr
        }
        Role::Size | Role::Let | Role::Parameter => match term(site)? {
            Term::Expr(expr) if role == Role::Size => Expr::Const(fixed(expr, site)?),
            Term::Expr(expr) => shared(Formula { expr, at: site.place() }, site)?.expr,
            geometry => return Ok(geometry),
        },
    }))
}

pub fn add_variable(start: Formula, site: Site) -> u32 {
    let variables = &mut site.compiler.program.borrow_mut().variables;
    variables.push(Variable { start });
    variables.len() as u32 - 1
}

impl<'a> Facts<'a> {
    pub fn new(settings: &'a [(String, String)]) -> Self {
        Self { settings, read: RefCell::default() }
    }

    /// In the order of the file.
    pub fn sorted(&self) -> Vec<Fact> {
        let mut facts = self.read.borrow().clone();
        facts.sort_by_key(|fact| fact.at);
        facts
    }

    fn read(&self, name: &str, site: Site) -> Checked<Value> {
        let written = if site.node.is_map() {
            site.check_keys(&FACT)?;
            site.required("value", constant)
        } else {
            constant(site)
        };
        let (unit, source) = (site.or("unit", String::new(), shown), site.optional("source", shown));
        let value = match self.settings.iter().rev().find(|(key, _)| key == name) {
            Some((_, text)) => setting(name, text, &written?, site)?,
            None => written?,
        };
        let source = source?.filter(|source| !source.trim().is_empty());
        let fact = Fact { name: name.into(), value: value.clone(), unit: unit?, source, at: site.place() };
        self.read.borrow_mut().push(fact);
        Ok(value)
    }
}

/// The value that `--set` gives a fact, which must be of the kind that is written.
fn setting(name: &str, text: &str, written: &Value, site: Site) -> Checked<Value> {
    let value = match written {
        Value::Text(_) => Some(text.into()),
        _ => yaml::parse(text).ok().as_ref().and_then(literal),
    };
    site.compiler.add_literal(text);
    value.filter(|value| value.kind() == written.kind()).ok_or_else(|| {
        let hint = format!("give it {}; a fact cannot change during a run", written.kind());
        let wrong = Diagnostic::new(Place::default(), format!("the fact `{name}` cannot be `{text}`"), hint);
        site.compiler.mistakes.report(wrong)
    })
}

fn literal(node: &Yaml) -> Option<Value> {
    match &node.kind {
        YamlKind::Number(number) => Some(Value::Number(*number)).filter(Value::is_finite),
        YamlKind::Bool(truth) => Some(Value::Bool(*truth)),
        YamlKind::Text => Some(node.text.as_str().into()),
        YamlKind::List(items) => items.iter().map(literal).collect::<Option<Vec<_>>>().map(Value::list),
        YamlKind::Null | YamlKind::Map(_) => None,
    }
}

fn input(name: &str, site: Site) -> Checked<Expr> {
    site.check_keys(&INPUT)?;
    let (kind, value) = site.one_kind::<ControlKind>("this input")?;
    let (control, default_start) = control(kind, value, site)?;
    let caption = match kind {
        ControlKind::Button | ControlKind::Toggle if !value.node.is_null() => fixed_text(value)?,
        _ => name.replace('_', " "),
    };
    if kind != ControlKind::Slider {
        site.refuse(&["step", "unit"], &format!("a {}", kind.name()), "it goes with `slider`");
    }
    site.compiler.add_literal(&caption);

    let (label, key, at) = (site.or("label", caption, fixed_text), site.optional("key", plain), site.place());
    let input = Input {
        name: name.into(),
        label: label?,
        variable: 0,
        control,
        key: key?,
        handles: Vec::new(),
        format: None,
        at,
    };
    let start = site.or("start", default_start, |start| start_of(&input, start))?;
    let variable = add_variable(Formula::constant(start, at), site);
    site.compiler.program.borrow_mut().inputs.push(Input { variable, ..input });
    Ok(Expr::Variable(variable))
}

/// The control of the input at `site`, and where it starts by default.
fn control(kind: ControlKind, value: Site, site: Site) -> Checked<(Control, Value)> {
    Ok(match kind {
        ControlKind::Slider => {
            let step = site.or("step", 0.0, |step| number_within(step, 0.0, SLIDER_LIMIT));
            let unit = site.or("unit", String::new(), shown);
            let [low, high] = interval(value)?;
            if low == high || low.abs().max(high.abs()) > SLIDER_LIMIT {
                let message = "a slider needs two different ends, within the limit of a million million";
                return value.fail(message, "write it as [low, high]");
            }
            (Control::Slider { low, high, step: step?, unit: unit? }, Value::Number(low))
        }
        ControlKind::Choice => match each(value.items(), option)? {
            options if options.len() > 1 => (Control::Choice(options.clone()), options[0].clone()),
            _ => return value.fail("a choice needs two options or more", "write it as [fifo, lifo]"),
        },
        ControlKind::Hover => (Control::Hover, Value::Number(-1.0)),
        ControlKind::Button => (Control::Button, Value::Number(0.0)),
        ControlKind::Toggle => (Control::Toggle, Value::Bool(false)),
    })
}

/// An option of a choice, which is a word and not a name.
fn option(site: Site) -> Checked<Value> {
    match site.node.kind {
        YamlKind::Text => Ok(shown(site)?.as_str().into()),
        _ => constant(site),
    }
}

fn start_of(input: &Input, site: Site) -> Checked<Value> {
    let value = if let Control::Choice(_) = input.control { option(site)? } else { constant(site)? };
    match (input.accept(&value), &input.control) {
        // A start between two steps is kept as it is written.
        (Some(_), Control::Slider { .. }) => Ok(value),
        (Some(accepted), _) => Ok(accepted),
        (None, _) => site.fail(format!("`{}` cannot start at {}", input.name, value.text()), script::accepted(input)),
    }
}

fn eased(site: Site) -> Checked<Expr> {
    site.check_keys(&EASED)?;
    let to = site.required("to", formula);
    let stagger = site.or("stagger", 0.0, |stagger| number_within(stagger, 0.0, 60.0));
    let (pace, to, stagger) = (pace(site)?, to?, stagger?);
    let variable = add_variable(to.clone(), site);
    site.compiler.program.borrow_mut().eased.push(Eased { variable, to, pace, stagger });
    Ok(Expr::Variable(variable))
}

fn pace(site: Site) -> Checked<Pace> {
    if !site.has_any::<PaceKind>() {
        return Ok(Pace::Time(Formula::constant(DEFAULT_EASE_SECONDS, site.place())));
    }
    let (kind, value) = site.one_kind::<PaceKind>("this eased value")?;
    let pace = formula(value)?;
    let is_allowed = |number: f64| number > 0.0 || kind == PaceKind::Time && number == 0.0;
    if matches!(&pace.expr, Expr::Const(known) if !known.number().is_ok_and(is_allowed)) {
        return value.fail(format!("`{}` must be a number above 0", kind.name()), "write how fast the value glides");
    }
    Ok(match kind {
        PaceKind::Time => Pace::Time(pace),
        PaceKind::Speed => Pace::Speed(pace),
    })
}
