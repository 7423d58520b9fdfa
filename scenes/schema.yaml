# The schema in brief; `src/schema.rs` spells it out and adds the catalogue.
# keys: a map with just these keys. named: a map from names. some: one, or a list. either: any of these.
value: { type: [number, string, boolean, array] }
text: { type: [string, number, boolean] }
point:
  either: [value, { keys: { on: An anchor., in: An anchor., at: "How far from it, as [x, y, z].", face: The face that something placed here stands on. } }]
outline:
  either:
    - { type: string }
    - type: array
      items: { type: [array, object, string] }
placed:
  keys: &placed
    on: ["Outside the host, against this face: `base.top`.", point]
    in: ["Inside the host, flush with this face; or centre on centre.", point]
    anchor: ["Its own anchor to put there.", point]
    align: Sides of the host to be flush with, such as [left, front].
    at: Then move it by [x, y, z].
    rotate: Then turn it about x, y and z, in degrees.
    axis: "The direction of `h`: z, x, y, -z, -x or -y."
    repeat: How many copies, as n or [n, m]. Each has `i`, `j` and `index`.
    step: The spacing of the copies, centred on the placed point.
    corners: Four copies, this far in from the corners of the host's face.
    ring: [Copies on a circle., { keys: { count: How many., d: The circle's diameter., start: The angle of the first., span: The angle from the first to the last. } }]
shape:
  keys: &shape
    <<: *placed
    box: Its sizes, as [x, y, z].
    cylinder: [A rod or a tube., { keys: { d: Diameter., h: Length., bore: The diameter of a hole along it., sides: Makes it a regular prism. } }]
    cone: [A cone or a frustum., { keys: { d: The diameter at its base., d2: The diameter at its far end., h: Length. } }]
    sphere: [A ball., { keys: { d: Diameter. } }]
    torus: [A ring., { keys: { d: The diameter of its centre line., thickness: The diameter of its stock. } }]
    lathe: ["A closed profile of [radius, height] points, turned about the axis.", outline]
    extrude: [An outline given a thickness., { keys: { h: Thickness., outline: ["Points, SVG path data, or a list of circle, rect, polygon, points and path to unite.", outline] } }]
    round: The radius of its outer corners, seen along the axis.
    fillet: The radius of its inner corners.
    chamfer: The break on the edges at both ends.
    hollow: Leaves walls this thick, open at the top.
    arc: "[from, to]: that sector of a round shape."
    pile: Packs this many spheres into the hollow host, lowest first.
part:
  keys:
    <<: *shape
    parts: [Makes it a group of these parts., { named: part }]
    use: The component that it is.
    with: [The component's parameters., { type: [object, "null"] }]
    add: [Shapes that are joined to it., { named: shape }]
    cut: [Shapes that are taken from it., { named: shape }]
    drill: Parts that its room is cut out of.
    section: ["Opens it to view: front, right, top, quarter, none, or a shape.", { some: { either: [text, shape, { keys: { face: The side to take off., offset: How far from the centre. } }] } }]
    material: body, metal, dark, glass, accent, alert, one of `materials`, or an expression that gives one.
    show: It is there while this holds.
    name: What people read in the parts list.
    anchors: [More named points., { named: point }]
    rides: The part whose joints carry it, or `ground`.
    mesh: [Places a gear in mesh with another., { keys: { with: The other gear., angle: The direction from it. } }]
    marks:
      - Text and ticks printed on a face.
      - some:
          keys:
            text: May hold values in braces.
            ticks: How many.
            on: The face.
            at: From the middle of the face.
            size: The height of text, or the length of ticks.
            rotate: Degrees in the face's plane.
            repeat: How many copies, each with `i`.
            length: The span of a row of ticks.
            major: Every this many ticks is long.
            ring: The diameter of a circle of ticks.
            arc: "[from, to]: the part of that circle."
    stretch: [Sets its length from its low face., { keys: { axis: The direction., to: The length., range: &range "[low, high]: the audit fails if it leaves this." } }]
    turn: [Turns it., { some: { keys: { axis: The direction., by: Degrees., about: [Its own anchor to turn about., point], aim: "[own anchor, target], in place of `by`.", range: *range } } }]
    slide: [Moves it., { some: { keys: { axis: The direction., by: "A distance, or [x, y, z].", range: *range } } }]
    rod: [A straight link., { keys: { d: Diameter. } }]
    spring: [A coil spring., { keys: { d: Outer diameter., turns: How many., wire: The wire's diameter. } }]
    pipe: [A link that runs at right angles., { keys: { d: Diameter., bore: Inner diameter., bend: The radius of its bends., flange: The diameter of a flange at each end. } }]
    cable: [A link that hangs., { keys: { d: Diameter., sag: How far it hangs. } }]
    belt: [A taut band., { keys: { around: The pulleys., width: Along their axis., thickness: Across it. } }]
    from: [Where a link starts., point]
    to: [Where a link ends., point]
    via: [Points on a link's way., { some: point }]
    around: A belt's pulleys.
plume: { keys: { d: Width., h: Height at level 1. }, type: [object, "null"] }
file:
  title: Cutaway concept file
  required: [title, parts]
  keys:
    format: [The version of the format., { enum: [1, "1"] }]
    title: [What the figure shows., text]
    hint: [What the reader should try., text]
    about: [One paragraph that explains the figure. It is its text alternative too., text]
    number: Its number in a series.
    lang: [The language of its text., text]
    fonts: [Font files beside this one., { some: text }]
    facts: [The real numbers., { named: { either: [value, { keys: { value: The number., unit: Its unit., source: Where it comes from. } }] } }]
    sizes: [Named constants of the drawing., { type: [object, "null"] }]
    inputs:
      - What the reader can set or press.
      - named:
          keys:
            slider: "[low, high]."
            button: [Its label., { type: [string, number, "null"] }]
            toggle: [Its label., { type: [string, number, "null"] }]
            choice: Its options.
            hover: A repeated part. The value is the index of the copy that is pointed at, or -1.
            label: What the control says.
            start: Its first value.
            step: A slider's step.
            unit: A slider's unit.
            key: A key that works it.
            part: The part that can be clicked or dragged.
    state: [Values that rules change., { named: value }]
    let: [Values that follow from others., { named: value }]
    eased: [Values that glide to a target., { named: { keys: { to: The target., time: Seconds for each glide., speed: Units a second., stagger: Seconds between the entries of a list. } } }]
    rules: [What changes the state., { some: { keys: { on: An input., every: Seconds., when: A condition that turns true., if: It fires only while this holds., do: Statements. } } }]
    always: Conditions that must hold after every step.
    readouts: [The numbers under the figure., { some: { keys: { label: Its name., text: Its value; may hold values in braces., note: Smaller text after it., tone: &tone "ink, muted, accent or alert." } } }]
    tour:
      - The script that plays, is printed, and tests the figure.
      - some: { keys: { say: The caption., set: [Inputs and their values., { type: object }], press: Buttons., wait: Seconds., expect: What must hold by then. } }
    parts: [The object., { named: part }]
    components:
      - Groups with parameters.
      - named:
          keys:
            parts: [Its members., { named: part }]
            params: [Parameters and their defaults; ~ for one that must be given., { type: [object, "null"] }]
            sizes: [Values that follow from them., { type: [object, "null"] }]
            anchors: [Its named points., { named: point }]
            body: The members whose box gives its faces.
    materials: [Colours of its own., { named: { keys: { color: 'Such as "#0a7".' } } }]
    streams:
      - Items that travel along a path.
      - named:
          keys:
            item: [What each is., part]
            entered: How many have ever entered.
            fields: [Each item's own values; `k` is its number., { named: value }]
            speed: Units a second.
            path:
              - Its points.
              - some:
                  either:
                    - value
                    - keys: { on: An anchor., in: An anchor., at: How far from it., until: It waits here until this holds., arrive: Statements., leave: Statements., speed: On the leg that ends here. }
    lines:
      - Lines between two points on parts.
      - named:
          keys: { from: [A point., point], to: [A point., point], style: "solid, dashed, arrow or dimension.", text: Its label., note: Under that., side: left or right., tone: *tone, rides: The part that holds it still., show: It is drawn while this holds. }
    labels:
      - Text with a leader to a part.
      - some: { keys: { part: What it points at., text: May hold values in braces., note: Smaller text under it., side: left or right., tag: A short label just above each copy., tone: *tone } }
    effects:
      - Fire, water and light. They are not solid.
      - named:
          keys:
            <<: *placed
            fire: [A flame., plume]
            water: ["Fills the vessel that it is `in`, or pours `from` one point `to` another.", plume]
            light: ["A glow; with `h`, a beam.", plume]
            steam: [A plume of vapour., plume]
            sparks: [A shower of sparks., plume]
            level: From 0, off, to 1.
            from: [Where a pour starts., point]
            to: [Where it lands., point]
            show: It is there while this holds.
            rides: The part whose joints carry it.
    details: [The enlarged views of the detail sheet., { some: { keys: { part: What to enlarge., note: What to say of it. } } }]
