about: A gate valve with a way along x, whose handwheel lifts the gate as `value` goes from `low` (shut) to `high` (open).
example: { d: 12, value: 0.5 }
footprint: [-14.4, -13.2, 0, 14.4, 13.2, 56]
ranges: { d: [6, 30] }
params:
  d: 12                                 # of the way through
  value: 0                              # how far it is open
  low: 0                                # the value when shut
  high: 1                               # the value when open
sizes:
  lift: d * 1.1
body: [case, port]
anchors:
  inlet: { at: [-d * 1.2, 0, d], face: left }
  outlet: { at: [d * 1.2, 0, d], face: right }
  way: [0, 0, d]
  handle: wheel.top
parts:
  case:
    box: [d * 0.9, d * 2.2, d * 1.9]
    round: d * 0.2
    chamfer: d * 0.04
    cut:
      passage: { cylinder: { d: d, h: through }, axis: x, in: center, at: [0, 0, d * 0.05] }
      slot: { box: [d * 0.2 + 0.3, d * 1.2 + 0.3, d * 1.5], in: top }
  port:
    lathe: [[d / 2, 0], [d * 0.68, 0], [d * 0.68, d * 0.5], [d, d * 0.5], [d, d * 0.75], [d / 2, d * 0.75]]
    chamfer: min(0.3, d * 0.03)         # a wider one would not touch the end of a pipe
    on: "i ? case.right : case.left"
    at: [0, 0, d * 0.05]
    repeat: 2
  gate:
    box: [d * 0.2, d * 1.2, d * 1.7]
    at: [0, 0, d * 0.42]
    material: dark
    slide: { axis: z, by: "lift * clamp((value - low) / (high - low), 0, 1)", range: [0, lift] }
  stem: { cylinder: { d: d * 0.2, h: d * 2 }, on: gate.top, material: metal }
  post: { cylinder: { d: d * 0.24, h: d * 1.4 }, on: case.top, repeat: 2, step: [0, d * 1.7], material: metal }
  bridge:
    extrude: { outline: [{ rect: [d * 0.6, d * 2.2] }, { circle: d * 0.2 + 0.2, cut: true }], h: d * 0.22 }
    round: d * 0.25
    chamfer: d * 0.03
    at: [0, 0, d * 3.3]
  hub:
    cylinder: { d: d * 0.5, h: d * 0.25, bore: d * 0.2 + 0.2 }
    on: bridge.top
    material: metal
  wheel:
    extrude:
      outline:
        - { circle: d * 1.8 }
        - { circle: d * 0.2 + 0.2, cut: true }
        - { circle: d * 0.48, at: [d * 0.52 * cos(i * 72), d * 0.52 * sin(i * 72)], repeat: 5, cut: true }
      h: d * 0.16
    chamfer: d * 0.025
    on: hub.top
    material: dark
    turn: { axis: z, by: "360 * clamp((value - low) / (high - low), 0, 1)", range: [0, 360] }
