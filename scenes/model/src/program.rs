//! The model of a figure: what it holds, and how that changes.

use crate::value::places_for;
use crate::{Course, Eased, Format, Formula, Joint, Mechanism, Place, Statement, TourStep, Value};
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Program {
    /// Inputs, state and eased values, each after those that its start depends on.
    pub variables: Vec<Variable>,
    pub derived: Vec<Formula>,
    /// Every value that the author has named, in the order written.
    pub named: Vec<(String, Formula)>,
    pub inputs: Vec<Input>,
    pub eased: Vec<Eased>,
    pub rules: Vec<Rule>,
    /// Each condition, and its text.
    pub always: Vec<(Formula, String)>,
    pub streams: Vec<Stream>,
    /// Each after those whose joints drive it.
    pub mechanisms: Vec<Mechanism>,
    pub joins: Vec<Join>,
    pub pens: Vec<Pen>,
    pub tour: Vec<TourStep>,
    /// Something in the figure uses `t`.
    pub reads_time: bool,
}

/// Two points that a linkage holds together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Join {
    /// It is below 0 where they cannot be.
    pub slack: Formula,
    /// As they are written, and the ids of their parts.
    pub points: [String; 2],
    pub parts: Vec<String>,
}

impl Join {
    /// Less slack than this is more than rounding.
    pub const LEAST_SLACK: f64 = -1e-6;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub start: Formula,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub label: String,
    pub variable: u32,
    pub control: Control,
    /// A `KeyboardEvent`'s `key` or `code`.
    pub key: Option<String>,
    /// For each copy of the input's `part`, the parts that it is made of.
    pub handles: Vec<Vec<u32>>,
    /// How a readout spells a continuous slider's value, if one does.
    pub format: Option<Format>,
    pub at: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// A `step` of 0 is continuous.
    Slider {
        low: f64,
        high: f64,
        step: f64,
        unit: String,
    },
    /// Its value counts its presses.
    Button,
    Toggle,
    Choice(Vec<Value>),
    Hover,
}

impl Input {
    /// A value as the control shows it, such as `4/s` or `3 s`.
    pub fn setting(&self, value: &Value) -> String {
        let unit = if let Control::Slider { unit, .. } = &self.control { unit } else { "" };
        self.spelt(value) + if unit.starts_with(|first: char| !"/%°×".contains(first)) { " " } else { "" } + unit
    }

    /// A continuous slider shows about a thousandth of its range, unless a readout shows more or less.
    fn spelt(&self, value: &Value) -> String {
        let (&Control::Slider { low, high, step, .. }, &Value::Number(number)) = (&self.control, value) else {
            return value.text();
        };
        // Past three decimals, a hundredth of the range is fine enough.
        let places = places_for(high - low, 1000.0).min(places_for(high - low, 100.0).max(3));
        match self.format {
            _ if step > 0.0 => Format::graduation(number, step),
            Some(format) if places <= 3 || format != Format::default() => value.formatted(format),
            _ => Format::trimmed(number, places),
        }
    }

    /// The value that the input takes when it is given `value`, if it can take one.
    pub fn accept(&self, value: &Value) -> Option<Value> {
        let number = value.number().ok();
        match &self.control {
            Control::Slider { low, high, step, .. } => {
                let number = number.filter(|number| (*low..=*high).contains(number))?;
                // The division takes off the noise of a sum such as 0.1 + 0.2.
                let grain = (9..places_for(*step, 1000.0)).fold(1e9, |grain, _| grain * 10.0);
                let sum = low + libm::round((number - low) / step) * step;
                let stepped = if sum.abs() * grain < 9e15 { libm::round(sum * grain) / grain } else { sum };
                Some(Value::Number(if *step > 0.0 { stepped.min(*high) } else { number }))
            }
            Control::Toggle => {
                number.filter(|number| [0.0, 1.0].contains(number)).map(|number| Value::Bool(number == 1.0))
            }
            Control::Choice(options) => options.iter().find(|option| *option == value).cloned(),
            Control::Hover => number
                .filter(|index| index.fract() == 0.0 && (-1.0..self.handles.len() as f64).contains(index))
                .map(Value::Number),
            Control::Button => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rule {
    pub trigger: Trigger,
    pub condition: Option<Formula>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Trigger {
    /// The local `index` gets the copy of the input's part that was pressed.
    On {
        input: u32,
        index: u32,
    },
    Every(Formula),
    When(Formula),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stream {
    pub name: String,
    /// The part that each item is a copy of.
    pub part: u32,
    pub entered: Formula,
    pub speed: Formula,
    /// The local that holds an item's number; its fields follow.
    pub first_local: u32,
    pub fields: Vec<Formula>,
    pub path: Vec<Stop>,
    pub course: Course,
    /// The room that an item takes is a box of this half size, grown by `radius`.
    pub half: DVec3,
    pub radius: f64,
    pub at: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stop {
    /// Where an item's centre comes to.
    pub at: [Formula; 3],
    /// For the leg that ends here, in place of the stream's.
    pub speed: Option<Formula>,
    pub until: Option<Formula>,
    pub arrive: Vec<Statement>,
    pub leave: Vec<Statement>,
    /// An item speeds up from rest on the leg that ends here.
    pub falls: bool,
    /// It is a corner of a pipe, which an item passes within a step.
    pub is_bend: bool,
    /// The joints that carry an item while it waits here, outermost first.
    pub rides: Vec<Joint>,
}

/// What a mark traces.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pen {
    pub value: Formula,
    pub seconds: f64,
    /// The values at the foot of the chart and at its head.
    pub range: [f64; 2],
}
