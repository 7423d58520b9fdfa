//! The keys of the top level, and of the annotations.

use super::definition::Holds::*;
use super::definition::{KeyDefinition, KeySet, key};
use super::model::{EASED, FACT, INPUT, RULE, STREAM, TOUR_STEP, VIEW};
use super::parts::{COMPONENT, EFFECT};

pub const FILE: KeySet = KeySet { what: "a concept file", groups: &[REQUIRED, OPTIONAL] };

pub const REQUIRED: &[KeyDefinition] =
    &[key("title", "What the figure shows.").holding(Text), key("parts", "The object.").holding(Named(&Part))];

const OPTIONAL: &[KeyDefinition] = &[
    key("format", "The version of the format.").holding(Version),
    key("hint", "What the reader should try.").holding(Text),
    key("about", "One paragraph that explains the figure. It is its text alternative too.").holding(Text),
    key("number", "Its number in a series."),
    key("facts", "The real numbers.").holding(Named(&Either(&[Value, Map(&FACT)]))),
    key("sizes", "Named constants of the drawing.").holding(AnyMapOrEmpty),
    key("inputs", "What the reader can set or press.").holding(Named(&Map(&INPUT))),
    key("state", "Values that rules change.").holding(Named(&Value)),
    key("let", "Values that follow from others.").holding(Named(&Value)),
    key("eased", "Values that glide to a target.").holding(Named(&Map(&EASED))),
    key("rules", "What changes the state.").holding(OneOrList(&Map(&RULE))),
    key("always", "Conditions that must hold after every step."),
    key("readouts", "The numbers under the figure.").holding(OneOrList(&Map(&READOUT))),
    key("tour", "The script that plays, is printed, and tests the figure.").holding(OneOrList(&Map(&TOUR_STEP))),
    key("components", "Groups with parameters.").holding(Named(&Map(&COMPONENT))),
    key("materials", "Colours of its own.").holding(Named(&Map(&MATERIAL))),
    key("lang", "The language of its text.").holding(Text),
    key("words", "The card's own words, in that language.").holding(Map(&WORDS)),
    key("fonts", "Font files beside this one.").holding(OneOrList(&Text)),
    key("joins", "Pairs of points that are pinned together, which `free` joints follow.")
        .holding(OneOrList(&OneOrList(&Point))),
    key("streams", "Items that travel along a path.").holding(Named(&Map(&STREAM))),
    key("lines", "Lines between two points on parts.").holding(Named(&Map(&LINE))),
    key("labels", "Text with a leader to a part.").holding(OneOrList(&Map(&LABEL))),
    key("effects", "Fire, water and light. They are not solid.").holding(Named(&Map(&EFFECT))),
    key("view", "Where the reader looks from at first.").holding(Map(&VIEW)),
    key("import", "Files to take `components`, `materials`, `sizes`, `fonts` and `theme` from.")
        .holding(OneOrList(&Text)),
    key("theme", "The card's colours and typefaces.").holding(Map(&THEME)),
    key("details", "The enlarged views of the detail sheet.").holding(OneOrList(&Map(&DETAIL))),
];

pub const WORDS: KeySet = KeySet {
    what: "the card's words",
    groups: &[&[
        key("play", "The button that lets time run.").holding(Text),
        key("pause", "The button that holds it.").holding(Text),
        key("tour", "The button that plays the tour.").holding(Text),
        key("restart", "The button that goes back to the start.").holding(Text),
        key("previous", "The button that goes back a step of the tour.").holding(Text),
        key("next", "The button that goes on a step.").holding(Text),
        key("apart", "The button that takes the machine apart.").holding(Text),
        key("home", "The button that goes back to the first view.").holding(Text),
        key("turn", "What a screen reader says of the drawing, which the arrow keys turn.").holding(Text),
        key("stopped", "What is said when the model fails.").holding(Text),
        key("figure", "What comes before the `number`.").holding(Text),
    ]],
};

const OF_A_THEME: &[KeyDefinition] = &[
    key("accent", "The colour of what matters most, in parts, labels and readouts.").holding(Text),
    key("alert", "The colour of what is wrong.").holding(Text),
    key("ink", "The colour of text.").holding(Text),
    key("paper", "The colour of the card.").holding(Text),
    key("font", "The typeface of text: font files, or the name of a family.").holding(OneOrList(&Text)),
    key("mono", "The same for numbers, tags and print.").holding(OneOrList(&Text)),
];

pub const THEME: KeySet = KeySet {
    what: "a theme",
    groups: &[OF_A_THEME, &[key("dark", "The same for the dark theme.").holding(Map(&DARK_THEME))]],
};

pub const DARK_THEME: KeySet = KeySet { what: "a dark theme", groups: &[OF_A_THEME] };

pub const MATERIAL: KeySet = KeySet { what: "a material", groups: &[&[key("color", "Such as \"#0a7\".")]] };

const TONE: KeyDefinition = key("tone", "ink, muted, accent or alert.");
const SIDE: KeyDefinition = key("side", "left or right.");

pub const LABEL: KeySet = KeySet {
    what: "a label",
    groups: &[&[
        key("part", "What it points at: a part, or the anchor where its leader lands."),
        key("text", "May hold values in braces."),
        key("note", "Smaller text under it."),
        SIDE,
        key("tag", "A short label just above each copy."),
        TONE,
        key("show", "It is drawn while this holds."),
    ]],
};

pub const LINE: KeySet = KeySet {
    what: "a line",
    groups: &[&[
        key("from", "A point.").holding(Point),
        key("to", "A point.").holding(Point),
        key("style", "solid, dashed, arrow or dimension."),
        key("text", "Its label."),
        key("note", "Under that."),
        SIDE,
        TONE,
        key("rides", "The part that holds it still."),
        key("show", "It is drawn while this holds."),
    ]],
};

pub const READOUT: KeySet = KeySet {
    what: "a readout",
    groups: &[&[
        key("label", "Its name."),
        key("text", "Its value; may hold values in braces."),
        key("note", "Smaller text after it."),
        TONE,
    ]],
};

pub const DETAIL: KeySet = KeySet {
    what: "a detail",
    groups: &[&[key("part", "The part or the anchor to enlarge."), key("note", "What to say of it.")]],
};
