//! The keys of parts, of their shapes and joints, and of effects, which are placed as parts are.

use super::definition::Holds::*;
use super::definition::{KeyDefinition, KeySet, KeyedKind, key, keyed_kind};
use cutaway_kit::catalogue::COMPONENTS;

keyed_kind! {
    /// A plain shape, which is one solid.
    ShapeKind {
        Cuboid => key("box", "Its sizes, as [x, y, z]."),
        Cylinder => key("cylinder", "A rod or a tube.").holding(Map(&CYLINDER)),
        Cone => key("cone", "A cone or a frustum.").holding(Map(&CONE)),
        Sphere => key("sphere", "A ball.").holding(Map(&SPHERE)),
        Torus => key("torus", "A ring.").holding(Map(&TORUS)),
        Lathe => key("lathe", "A closed profile of [radius, height] points, turned about the axis.").holding(Outline),
        Extrude => key("extrude", "An outline given a thickness.").holding(Map(&EXTRUSION)),
        Screw => from_catalogue("screw"),
        Gear => from_catalogue("gear"),
        Worm => from_catalogue("worm"),
        LeadScrew => from_catalogue("lead_screw"),
    }
}

pub const CYLINDER: KeySet = KeySet {
    what: "a cylinder",
    groups: &[&[
        key("d", "Diameter."),
        key("h", "Length."),
        key("bore", "The diameter of a hole along it."),
        key("sides", "Makes it a regular prism."),
    ]],
};

pub const CONE: KeySet = KeySet {
    what: "a cone",
    groups: &[&[key("d", "The diameter at its base."), key("h", "Length."), key("d2", "The diameter at its far end.")]],
};

pub const SPHERE: KeySet = KeySet { what: "a sphere", groups: &[&[key("d", "Diameter.")]] };

pub const TORUS: KeySet = KeySet {
    what: "a torus",
    groups: &[&[key("d", "The diameter of its centre line."), key("thickness", "The diameter of its stock.")]],
};

pub const EXTRUSION: KeySet = KeySet { what: "an extrusion", groups: &[&[OUTLINE, key("h", "Thickness.")]] };

const OUTLINE: KeyDefinition =
    key("outline", "Points, SVG path data, or a list of circle, rect, polygon, points, path and file to unite.")
        .holding(Outline);

keyed_kind! {
    /// One of the shapes that an outline unites.
    OutlineKind {
        Circle => key("circle", "Its diameter."),
        Rect => key("rect", "[width, height]."),
        Polygon => key("polygon", "The diameter of its corners."),
        Points => key("points", "Its corners."),
        Path => key("path", "SVG path data."),
        File => key("file", "The filled shapes of an SVG file, or of `FILE#id`; or the closed loops of a DXF file.")
            .holding(Text),
    }
}

pub const OUTLINE_SHAPE: KeySet = KeySet {
    what: "an outline's shape",
    groups: &[
        OutlineKind::KEYS,
        &[
            key("sides", "A polygon's."),
            key("width", "Scales a file's shapes to this."),
            key("at", "Moves it."),
            key("rotate", "Degrees."),
            key("repeat", "How many copies, each with `i`."),
            key("cut", "Takes it from the rest."),
        ],
    ],
};

keyed_kind! {
    /// A part that runs from one point to another.
    LinkKind {
        Rod => key("rod", "A straight link.").holding(Map(&ROD)),
        Spring => key("spring", "A coil spring.").holding(Map(&SPRING)),
        Pipe => key("pipe", "A link that runs at right angles.").holding(Map(&PIPE)),
        Cable => key("cable", "A link that hangs.").holding(Map(&CABLE)),
        Belt => key("belt", "A taut band.").holding(Map(&BELT)),
    }
}

pub const ROD: KeySet = KeySet { what: "a rod", groups: &[&[key("d", "Diameter.")]] };

pub const SPRING: KeySet = KeySet {
    what: "a spring",
    groups: &[&[key("d", "Outer diameter."), key("turns", "How many."), key("wire", "The wire's diameter.")]],
};

pub const PIPE: KeySet = KeySet {
    what: "a pipe",
    groups: &[&[
        key("d", "Diameter."),
        key("bore", "Inner diameter."),
        key("bend", "The radius of its bends."),
        key("flange", "The diameter of a flange at each end."),
    ]],
};

pub const CABLE: KeySet = KeySet {
    what: "a cable",
    groups: &[&[
        key("d", "Diameter."),
        key("sag", "How far it hangs."),
        key("lead", "How far its faces lead it out along their normals; 0 for not at all."),
    ]],
};

pub const BELT: KeySet = KeySet {
    what: "a belt",
    groups: &[&[key("around", "The pulleys."), key("width", "Along their axis."), key("thickness", "Across it.")]],
};

keyed_kind! {
    /// A way to move a part, in the order in which they act.
    JointKind {
        Stretch => key("stretch", "Sets its length from its low face.").holding(Map(&STRETCH)),
        Turn => key("turn", "Turns it.").holding(OneOrList(&Map(&TURN))),
        Slide => key("slide", "Moves it.").holding(OneOrList(&Map(&SLIDE))),
    }
}

const RANGE: KeyDefinition =
    key("range", "[low, high]: the audit fails if it leaves this. With `against`, hard stops.");
const AS: KeyDefinition = key("as", "A name for its position, as a value of the model.");
const FREE: KeyDefinition = key("free", "true, in place of `by`: it takes the position that `joins` give it.");

/// Those of a joint whose position comes from what touches it.
pub const OF_CONTACT: &[KeyDefinition] = &[
    key("against", "The parts, streams or water that it works against, in place of `by`."),
    key("toward", "Where it tries to go: an expression, `low` or `high`."),
    key("speed", "The most that it moves towards `toward` in a second."),
];

pub const STRETCH: KeySet =
    KeySet { what: "a stretch", groups: &[&[key("axis", "The direction."), key("to", "The length."), RANGE, AS]] };

pub const TURN: KeySet = KeySet {
    what: "a turn",
    groups: &[
        &[
            key("axis", "The direction."),
            key("by", "Degrees."),
            key("about", "Its own anchor to turn about.").holding(Point),
            key("aim", "[own anchor, target], in place of `by`."),
            key("belt", "The belt that turns it, in place of `by`."),
            FREE,
            RANGE,
            AS,
        ],
        OF_CONTACT,
    ],
};

pub const SLIDE: KeySet = KeySet {
    what: "a slide",
    groups: &[&[key("axis", "The direction."), key("by", "A distance, or [x, y, z]."), FREE, RANGE, AS], OF_CONTACT],
};

pub const MESH: KeySet = KeySet {
    what: "`mesh`",
    groups: &[&[key("with", "The part that moves it."), key("angle", "The direction from it.")]],
};

pub const PLACEMENT: &[KeyDefinition] = &[
    key("on", "Outside the host, against this face: `base.top`.").holding(Point),
    key("in", "Inside the host, flush with this face; or centre on centre.").holding(Point),
    key("at", "Then move it by [x, y, z]."),
    key("anchor", "Its own anchor to put there.").holding(Point),
    key("align", "Sides of the host to be flush with, such as [left, front]."),
    key("rotate", "Then turn it about x, y and z, in degrees."),
];

pub const POINT: KeySet = KeySet {
    what: "a point",
    groups: &[&[
        key("on", "An anchor."),
        key("in", "An anchor."),
        key("at", "How far from it, as [x, y, z]."),
        key("face", "The face that something placed here stands on."),
    ]],
};

keyed_kind! {
    /// A way to make copies.
    RepeatKind {
        Repeat => REPEAT,
        Corners => CORNERS,
        Ring => ON_A_RING,
        Pile => key("pile", "Packs this many spheres into the hollow host, lowest first."),
    }
}

const REPEAT: KeyDefinition = key("repeat", "How many copies, as n or [n, m]. Each has `i`, `j` and `index`.");
const STEP: KeyDefinition = key("step", "The spacing of the copies, centred on the placed point.");
const CORNERS: KeyDefinition = key("corners", "Four copies, this far in from the corners of the host's face.");
const ON_A_RING: KeyDefinition = key("ring", "Copies on a circle.").holding(Map(&RING));
const AXIS: KeyDefinition = key("axis", "The direction of `h`: z, x, y, -z, -x or -y.");
const SHOW: KeyDefinition = key("show", "It is there while this holds.");

pub const RING: KeySet = KeySet {
    what: "a ring",
    groups: &[&[
        key("count", "How many."),
        key("d", "The circle's diameter."),
        key("start", "The angle of the first."),
        key("span", "The angle from the first to the last."),
    ]],
};

/// What changes a plain shape.
pub const MODIFIERS: &[KeyDefinition] = &[
    key("round", "The radius of its outer corners, seen along the axis."),
    key("fillet", "The radius of its inner corners."),
    key("chamfer", "The break on the edges at both ends."),
    key("hollow", "Leaves walls this thick, open at the top."),
    key("arc", "[from, to]: that sector of a round shape."),
];

/// One of the shapes of an `add`, a `cut` or a `section`.
pub const SHAPE: KeySet =
    KeySet { what: "a shape", groups: &[ShapeKind::KEYS, &[AXIS, STEP], MODIFIERS, PLACEMENT, RepeatKind::KEYS] };

keyed_kind! {
    /// A part that is made of parts that the author has written.
    GroupKind {
        Parts => key("parts", "Makes it a group of these parts.").holding(Named(&Part)),
        Use => key("use", "The component that it is."),
    }
}

/// A key for each part of the catalogue that is a group.
pub const CATALOGUE: &[KeyDefinition] = &{
    let mut keys = [from_catalogue(""); COMPONENTS.len()];
    let mut index = 0;
    while index < keys.len() {
        keys[index].name = COMPONENTS[index].0;
        index += 1;
    }
    keys
};

/// The catalogue has its description and its fields.
const fn from_catalogue(name: &'static str) -> KeyDefinition {
    key(name, "").holding(CatalogueFields)
}

/// What only a whole part may say.
const BUILDING: &[KeyDefinition] = &[
    key("with", "The component's parameters.").holding(AnyMapOrEmpty),
    key("add", "Shapes that are joined to it.").holding(Named(&Shape)),
    key("cut", "Shapes that are taken from it.").holding(Named(&Shape)),
    key("drill", "Parts that its room is cut out of."),
    key("section", "Opens it to view: front, right, top, quarter, none, or a shape.").holding(OneOrList(&Either(&[
        Text,
        Shape,
        Map(&SECTION),
    ]))),
    key("material", "body, metal, dark, glass, accent, alert, one of `materials`, or an expression that gives one."),
    SHOW,
    key("marks", "Text and ticks printed on a face.").holding(OneOrList(&Map(&MARK))),
    key("name", "What people read in the parts list."),
    key("mesh", "Places a gear, a rack, a worm or a nut in mesh with what moves it.").holding(Map(&MESH)),
    key("rides", "The part whose joints carry it, or `ground`."),
    key("explode", "How far it goes from its host in an exploded view, as [x, y, z]; false keeps it there."),
];

pub const LINK_POINTS: &[KeyDefinition] = &[
    key("from", "Where a link starts.").holding(Point),
    key("to", "Where a link ends.").holding(Point),
    key("via", "Points on a link's way.").holding(OneOrList(&Point)),
    key("around", "A belt's pulleys."),
];

pub const PART: KeySet = KeySet {
    what: "a part",
    groups: &[
        ShapeKind::KEYS,
        LinkKind::KEYS,
        GroupKind::KEYS,
        CATALOGUE,
        &[AXIS, STEP],
        MODIFIERS,
        PLACEMENT,
        RepeatKind::KEYS,
        BUILDING,
        LINK_POINTS,
        &[key("anchors", "More named points.").holding(Named(&Point))],
        JointKind::KEYS,
    ],
};

pub const SECTION: KeySet = KeySet {
    what: "a section",
    groups: &[&[key("face", "The side to take off."), key("offset", "How far from the centre.")]],
};

pub const MARK: KeySet = KeySet {
    what: "a mark",
    groups: &[
        &[
            key("text", "May hold values in braces."),
            key("ticks", "How many."),
            key("trace", "A value, whose recent past a pen draws."),
            key("tone", "ink, muted, accent or alert. Without one, it is whichever reads on its face."),
            key("on", "The face."),
            key("at", "From the middle of the face."),
            key("size", "The height of text, the length of ticks, or [w, h] of a trace."),
            key("rotate", "Degrees in the face's plane."),
            key("repeat", "How many copies, each with `i`."),
        ],
        OF_TICKS,
        OF_A_TRACE,
    ],
};

pub const OF_A_TRACE: &[KeyDefinition] = &[
    key("seconds", "How far back a trace goes."),
    key("low", "The value at its foot."),
    key("high", "The value at its head."),
];

pub const OF_TICKS: &[KeyDefinition] = &[
    key("length", "The span of a row of ticks."),
    key("major", "Every this many ticks is long."),
    key("ring", "The diameter of a circle of ticks."),
    key("arc", "[from, to]: the part of that circle."),
];

pub const COMPONENT: KeySet = KeySet {
    what: "a component",
    groups: &[&[
        key("parts", "Its members.").holding(Named(&Part)),
        key("params", "Parameters and their defaults; ~ for one that must be given.").holding(AnyMapOrEmpty),
        key("sizes", "Values that follow from them.").holding(AnyMapOrEmpty),
        key("anchors", "Its named points.").holding(Named(&Point)),
        key("body", "The members whose box gives its faces."),
    ]],
};

keyed_kind! {
    /// What an effect is made of.
    Substance {
        Fire => key("fire", "A flame.").holding(MapOrEmpty(&PLUME)),
        Water => key("water", "Fills the vessel that it is `in`, or pours `from` one point `to` another.")
            .holding(MapOrEmpty(&PLUME)),
        Light => key("light", "A glow; with `h`, a beam.").holding(MapOrEmpty(&PLUME)),
        Steam => key("steam", "A plume of vapour.").holding(MapOrEmpty(&PLUME)),
        Sparks => key("sparks", "A shower of sparks.").holding(MapOrEmpty(&PLUME)),
    }
}

pub const PLUME: KeySet = KeySet {
    what: "a plume",
    groups: &[&[key("d", "Width. That of a pour may follow the model."), key("h", "Height at level 1.")]],
};

pub const EFFECT: KeySet = KeySet {
    what: "an effect",
    groups: &[
        Substance::KEYS,
        PLACEMENT,
        &[
            key("level", "From 0, off, to 1."),
            SHOW,
            key("rides", "The part whose joints carry it."),
            AXIS,
            key("from", "Where a pour starts.").holding(Point),
            key("to", "Where it lands.").holding(Point),
            key("material", "Gives water the colour of this material."),
            REPEAT,
            STEP,
            CORNERS,
            ON_A_RING,
        ],
    ],
};
