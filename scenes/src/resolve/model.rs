//! Reads the model: facts, inputs, eased values, rules and the tour.

use super::names::{Binding, Role};
use super::{Outcome, Reported, Resolver, Site};
use crate::read::yaml::{self, Kind};
use crate::script::{self, RUN_LIMIT};
use crate::{Diagnostic, Fact, did_you_mean};
use cutaway_model::{
    Control, Eased, Event, Expr, Formula, Input, Pace, Place, Rule, TourStep, Trigger, Value, Variable,
};

const CONTROLS: [&str; 5] = ["slider", "button", "toggle", "choice", "hover"];
const DEFAULT_EASE_SECONDS: f64 = 0.24;
const DEFAULT_WAIT_SECONDS: f64 = 2.0;

impl<'a> Resolver<'a> {
    pub(super) fn variable(&mut self, start: Formula) -> Expr {
        let variables = &mut self.scene.figure.program.variables;
        variables.push(Variable { start });
        Expr::Variable(variables.len() as u32 - 1)
    }

    fn next_variable(&self) -> u32 {
        self.scene.figure.program.variables.len() as u32
    }

    pub(super) fn fact(&mut self, name: &str, site: Site<'a>) -> Outcome<Value> {
        let detailed = site.node.is_map();
        if detailed {
            self.fields(site, "a fact", &["value", "unit", "source"])?;
        }
        let written = if detailed { self.required(site, "value", Self::constant) } else { self.constant(site) };
        let (unit, source) =
            (self.or(site, "unit", String::new(), Self::shown), self.optional(site, "source", Self::shown));
        let value = match self.settings.iter().rev().find(|(key, _)| key == name) {
            Some((_, text)) => self.setting(name, text, &written?)?,
            None => written?,
        };
        let source = source?.filter(|source| !source.trim().is_empty());
        self.scene.facts.push(Fact {
            name: name.into(),
            value: value.clone(),
            unit: unit?,
            source,
            at: self.place(site),
        });
        Ok(value)
    }

    /// The value that `--set` gives a fact, which must be of the kind that is written.
    fn setting(&mut self, name: &str, text: &str, written: &Value) -> Outcome<Value> {
        fn literal(node: &yaml::Node) -> Option<Value> {
            match &node.kind {
                Kind::Number(number) => Some(Value::Number(*number)).filter(Value::is_finite),
                Kind::Bool(truth) => Some(Value::Bool(*truth)),
                Kind::Text => Some(node.text.as_str().into()),
                Kind::List(items) => items.iter().map(literal).collect::<Option<Vec<_>>>().map(Value::list),
                _ => None,
            }
        }
        let value = if let Value::Text(_) = written {
            Some(text.into())
        } else {
            yaml::parse(text).ok().as_ref().and_then(literal)
        };
        self.scene.literals += text;
        let wrong = || {
            Diagnostic::new(
                Place::default(),
                format!("the fact `{name}` cannot be `{text}`"),
                format!("give it {}; a fact cannot change during a run", written.kind()),
            )
        };
        value.filter(|value| value.kind() == written.kind()).ok_or_else(|| self.report(wrong()))
    }

    /// An option of a choice, which is a word and not a name.
    fn option(&mut self, site: Site<'a>) -> Outcome<Value> {
        if matches!(site.node.kind, Kind::Text) {
            self.shown(site).map(|word| word.as_str().into())
        } else {
            self.constant(site)
        }
    }

    pub(super) fn input(&mut self, name: &str, site: Site<'a>) -> Outcome<Expr> {
        self.fields(site, "an input", &[&CONTROLS[..], &["label", "start", "step", "unit", "key", "part"]].concat())?;
        let (kind, value) = self.one_of(site, "this input", &CONTROLS)?;
        let mut label = name.replace('_', " ");
        let (control, start) = match kind {
            "slider" => {
                let (step, unit) = (
                    self.or(site, "step", 0.0, |this, step| this.within(step, 0.0, 1e12)),
                    self.or(site, "unit", String::new(), Self::shown),
                );
                let [low, high] = self.interval(value)?;
                if low == high || low.abs().max(high.abs()) > 1e12 {
                    return self.fail(
                        value,
                        "a slider needs two different ends, within the limit of a million million",
                        "write it as [low, high]",
                    );
                }
                (Control::Slider { low, high, step: step?, unit: unit? }, Value::Number(low))
            }
            "choice" => match self.each(self.items(value), Self::option)? {
                options if options.len() > 1 => (Control::Choice(options.clone()), options[0].clone()),
                _ => return self.fail(value, "a choice needs two options or more", "write it as [fifo, lifo]"),
            },
            "hover" => (Control::Hover, Value::Number(-1.0)),
            _ => {
                label = if matches!(value.node.kind, Kind::Null) { label } else { self.fixed_text(value)? };
                if kind == "button" {
                    (Control::Button, Value::Number(0.0))
                } else {
                    (Control::Toggle, Value::Bool(false))
                }
            }
        };
        if kind != "slider" {
            self.refuse(site, &["step", "unit"], &format!("a {kind}"), "it goes with `slider`");
        }
        self.scene.literals += &label;
        let (label, key) = (self.or(site, "label", label, Self::fixed_text), self.optional(site, "key", Self::plain));
        let mut input = Input {
            name: name.into(),
            label: label?,
            variable: 0,
            control,
            key: key?,
            handles: Vec::new(),
            at: self.place(site),
        };
        let start = self.or(site, "start", start, |this, start| {
            let value = if kind == "choice" { this.option(start)? } else { this.constant(start)? };
            // A start between two steps is kept as it is written.
            let accepted = input.accept(&value).map(|accepted| if kind == "slider" { value.clone() } else { accepted });
            accepted.map_or_else(
                || this.fail(start, format!("`{name}` cannot start at {}", value.text()), script::accepted(&input)),
                Ok,
            )
        })?;
        input.variable = self.next_variable();
        self.scene.figure.program.inputs.push(input);
        Ok(self.variable(Formula::constant(start, self.place(site))))
    }

    /// Ties an input to the parts that work it, once those are known.
    pub(super) fn handles(&mut self, name: &str, site: Site<'a>) -> Outcome<()> {
        let Some(part) = site.get("hover").or(site.get("part")) else { return Ok(()) };
        let copies = self.named_instances(part)?;
        // A part that could not be built has its own message.
        let handles = copies.into_iter().map(|copy| self.parts_of(copy).unwrap_or_default()).collect();
        self.scene.figure.program.inputs.iter_mut().find(|input| input.name == name).ok_or(Reported)?.handles = handles;
        Ok(())
    }

    /// The indices of the figure's parts that make up an instance.
    pub(super) fn parts_of(&mut self, instance: usize) -> Outcome<Vec<u32>> {
        self.leaves(instance)?.into_iter().map(|leaf| self.instances[leaf].part.ok_or(Reported)).collect()
    }

    pub(super) fn eased(&mut self, site: Site<'a>) -> Outcome<Expr> {
        self.fields(site, "an eased value", &["to", "time", "speed", "stagger"])?;
        let (to, stagger) = (
            self.required(site, "to", Self::formula),
            self.or(site, "stagger", 0.0, |this, stagger| this.within(stagger, 0.0, 60.0)),
        );
        let pace = match site.has("time") || site.has("speed") {
            true => match self
                .one_of(site, "this eased value", &["time", "speed"])
                .and_then(|(key, value)| Ok((key, value, self.formula(value)?)))?
            {
                (key, value, Formula { expr: Expr::Const(known), .. })
                    if !known.number().is_ok_and(|known| known > 0.0 || key == "time" && known == 0.0) =>
                {
                    return self.fail(
                        value,
                        format!("`{key}` must be a number above 0"),
                        "write how fast the value glides",
                    );
                }
                ("time", _, seconds) => Pace::Time(seconds),
                (_, _, speed) => Pace::Speed(speed),
            },
            false => Pace::Time(Formula::constant(DEFAULT_EASE_SECONDS, self.place(site))),
        };
        let (to, variable) = (to?, self.next_variable());
        self.scene.figure.program.eased.push(Eased { variable, to: to.clone(), pace, stagger: stagger? });
        Ok(self.variable(to))
    }

    pub(super) fn rule(&mut self, site: Site<'a>) -> Outcome<Rule> {
        self.fields(site, "a rule", &["on", "every", "when", "if", "do"])?;
        let scope = self.open_scope(Some(site.scope));
        let trigger = self.one_of(site, "this rule", &["on", "every", "when"]).and_then(|(kind, value)| match kind {
            "every" => self.formula(value).map(Trigger::Every),
            "when" => self.formula(value).map(Trigger::When),
            _ => {
                let (index, name) = (self.declare_local(scope, "index"), self.plain(value)?);
                let inputs: Vec<&str> =
                    self.scene.figure.program.inputs.iter().map(|input| input.name.as_str()).collect();
                match (inputs.iter().position(|input| *input == name), self.lookup(site.scope, &name)) {
                    (Some(input), _) => Ok(Trigger::On { input: input as u32, index }),
                    (_, Some(Binding::Lazy(lazy))) if self.lazies[lazy].role == Role::Input => Err(Reported),
                    _ => self.fail(value, format!("there is no input `{name}`"), did_you_mean(&name, &inputs)),
                }
            }
        });
        let site = site.within(scope);
        let (condition, body) = (
            self.as_rule(|this| this.optional(site, "if", Self::formula)),
            self.required(site, "do", Self::statements),
        );
        Ok(Rule { trigger: trigger?, condition: condition?, body: body? })
    }

    pub(super) fn tour(&mut self, root: Site<'a>) -> Outcome<Vec<TourStep>> {
        let steps = self.each(self.items_of(root, "tour"), Self::tour_step)?;
        match (cutaway_model::schedule(&steps).1.last(), root.get("tour")) {
            (Some(end), Some(tour)) if *end as f64 > RUN_LIMIT * cutaway_model::STEPS_PER_SECOND => {
                self.fail(tour, "the tour passes the limit of 3,600 s a run", "shorten its waits")
            }
            _ => Ok(steps),
        }
    }

    fn tour_step(&mut self, site: Site<'a>) -> Outcome<TourStep> {
        self.fields(site, "a step of the tour", &["say", "set", "press", "wait", "expect"])?;
        let event = |this: &mut Self, site: Site<'a>, event: Result<Event, (String, String)>| {
            // An input that could not be read has its own message.
            let lost = this.lazies.iter().filter(|lazy| lazy.role == Role::Input).count()
                > this.scene.figure.program.inputs.len();
            event.or_else(|(message, hint)| if lost { Err(Reported) } else { this.fail(site, message, hint) })
        };
        let sets = self.named(site, "set");
        let sets = self.each(sets, |this, (name, value)| {
            let as_word = script::set(&this.scene.figure.program, &name.node.text, &value.node.text);
            let is_choice = this
                .scene
                .figure
                .program
                .inputs
                .iter()
                .any(|input| input.name == name.node.text && matches!(input.control, Control::Choice(_)));
            if as_word.is_ok() || is_choice {
                return event(this, value, as_word);
            }
            let text = match this.constant(value)? {
                Value::Number(number) => number.to_string(),
                other => other.text(),
            };
            event(this, name, script::set(&this.scene.figure.program, &name.node.text, &text))
        });
        let presses = self.each(self.items_of(site, "press"), |this, press| {
            let name = this.plain(press)?;
            event(this, press, script::press(&this.scene.figure.program, &name))
        });
        let say = self.or(site, "say", Formula::constant("", self.place(site)), Self::template);
        let wait = self.or(site, "wait", DEFAULT_WAIT_SECONDS, |this, wait| this.within(wait, 0.0, RUN_LIMIT));
        let expect = self.each(self.items_of(site, "expect"), Self::condition);
        Ok(TourStep { say: say?, events: [sets?, presses?].concat(), wait: wait?, expect: expect? })
    }
}
