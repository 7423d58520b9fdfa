//! The keys of the model: its values, its rules, its streams and its tour.

use super::definition::Holds::*;
use super::definition::{KeyDefinition, KeySet, KeyedKind, key, keyed_kind};

pub const FACT: KeySet = KeySet {
    what: "a fact",
    groups: &[&[key("value", "The number."), key("unit", "Its unit."), key("source", "Where it comes from.")]],
};

keyed_kind! {
    /// How the reader works an input.
    ControlKind {
        Slider => key("slider", "[low, high]."),
        Button => key("button", "Its label.").holding(Caption),
        Toggle => key("toggle", "Its label.").holding(Caption),
        Choice => key("choice", "Its options."),
        Hover => key("hover", "A repeated part. The value is the index of the copy that is pointed at, or -1."),
    }
}

pub const INPUT: KeySet = KeySet {
    what: "an input",
    groups: &[
        ControlKind::KEYS,
        &[
            key("label", "What the control says."),
            key("start", "Its first value."),
            key("step", "A slider's step."),
            key("unit", "A slider's unit."),
            key("key", "A key that works it."),
            key("part", "The part that can be clicked or dragged."),
        ],
    ],
};

keyed_kind! {
    /// How fast an eased value glides.
    PaceKind {
        Time => key("time", "Seconds for each glide."),
        Speed => key("speed", "Units a second."),
    }
}

pub const EASED: KeySet = KeySet {
    what: "an eased value",
    groups: &[&[key("to", "The target.")], PaceKind::KEYS, &[key("stagger", "Seconds between the entries of a list.")]],
};

keyed_kind! {
    /// What fires a rule.
    TriggerKind {
        On => key("on", "An input."),
        Every => key("every", "Seconds."),
        When => key("when", "A condition that turns true."),
    }
}

pub const RULE: KeySet = KeySet {
    what: "a rule",
    groups: &[TriggerKind::KEYS, &[key("if", "It fires only while this holds."), key("do", "Statements.")]],
};

pub const TOUR_STEP: KeySet = KeySet {
    what: "a step of the tour",
    groups: &[&[
        key("say", "The caption."),
        key("set", "Inputs and their values.").holding(AnyMap),
        key("press", "Buttons."),
        key("wait", "Seconds; with `until`, the longest that it may take."),
        key("until", "The step ends when this holds."),
        key("expect", "What must hold by then."),
        key("view", "The view that it glides to. Without one, it glides home.").holding(Map(&VIEW)),
        key("labels", "The parts or lines whose labels it shows, if not all."),
    ]],
};

pub const VIEW: KeySet = KeySet {
    what: "a view",
    groups: &[&[
        key("turn", "Degrees round the z axis, counter-clockwise from above."),
        key("tilt", "Degrees above the horizon, from 0 to 90."),
        key("focus", "The part, group or anchor to frame; false for the whole figure."),
        key("span", "The least that is seen across the focus."),
        key("explode", "From 0, assembled, to 1, apart."),
    ]],
};

pub const STREAM: KeySet = KeySet {
    what: "a stream",
    groups: &[&[
        key("item", "What each is.").holding(Part),
        key("entered", "How many have ever entered."),
        key("fields", "Each item's own values; `k` is its number.").holding(Named(&Value)),
        key("speed", "Units a second."),
        key("against", "The parts that stop and push its items."),
        key("repeat", "How many such streams, each with `i`."),
        key("path", "Its points.").holding(OneOrList(&Either(&[Value, Map(&PATH_POINT)]))),
    ]],
};

pub const PATH_POINT: KeySet = KeySet {
    what: "a point of a path",
    groups: &[&[
        key("on", "An anchor."),
        key("in", "An anchor."),
        key("at", "How far from it."),
        key("until", "It waits here until this holds."),
        key("arrive", "Statements."),
        key("leave", "Statements."),
        key("speed", "On the leg that ends here."),
        key("along", "The pipe whose centre line the leg to this point follows."),
        key("fall", "true: an item speeds up along the leg to this point, as under gravity."),
        key("rides", "The part that carries an item while it waits here."),
    ]],
};
