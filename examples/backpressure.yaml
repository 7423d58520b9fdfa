title: A full buffer slows the producer
hint: Close the consumer's tap. The float rises, and throttles the supply before anything spills.
about: >-
  Backpressure drawn as a float valve. The high tank is a producer that could send ten messages a second,
  the glass tank is a bounded buffer, and the tap is a consumer. When the consumer slows, the buffer fills,
  its float rises, and a lever lowers a gate across the supply. The producer settles at the consumer's
  pace, and nothing is dropped.
number: 12

facts:
  supply: { value: 10, unit: a second, source: chosen for this example }
  capacity: { value: 16, unit: messages, source: chosen for this example }
sizes:
  shelf_z: 64                   # under the buffer
  main_z: 158                   # the supply pipe
  way: 12                       # through the valve, and so the gate's travel
  pivot_z: 206
  hang: 22                      # the length of the link at each end of the lever
  gate_x: -30
  short: 16                     # the lever's arms: to the gate, and to the float
  long: 46
  pivot_x: gate_x + short
  float_x: pivot_x + long
  brim: 48                      # the depth of a full buffer
  half: brim - way / 2 * long / short - 0.6     # the depth at which the lever is level, and the gate half open
  tower_x: -105

inputs:
  demand: { slider: [0, 8], step: 1, start: 4, label: Consumer, unit: /s, part: tap }
state: { held: capacity * (0.99 - 0.72 * demand / supply) }   # about where it settles
eased:
  opening: { to: demand, time: 0.5 }
  fill: { to: held / capacity, time: 0.1 }
let:
  open: clamp(0.5 + lift / way, 0, 1)           # `lift` is where the linkage has put the gate
  sent: supply * open
rules:
  # Nothing here limits the buffer. Only the gate keeps it from spilling.
  - { every: dt, do: "held += (sent - opening) * dt" }
always: [held >= 0, held <= capacity]
readouts:
  - { label: Producer sends, text: "{sent:.1f}", note: "of {supply} a second", tone: "sent < 0.5 ? 'alert' : 'ink'" }
  - { label: Buffer holds, text: "{held:.0f}", note: "of {capacity}", tone: accent }
  - { label: Consumer takes, text: "{opening:.1f}", note: a second }
tour:
  - say: A quick consumer keeps the buffer low. The float is down, so the producer's gate is wide.
    set: { demand: 8 }
    view: { turn: -35, tilt: 14 }
    until: sent > 7.9
    expect: rise < -9 && held < capacity / 2
  - say: The consumer slows. The buffer fills and lifts the float, whose lever pushes the gate down.
    set: { demand: 2 }
    view: { turn: -35, tilt: 14 }
    until: sent < 2.1
    expect: rise > 9 && lift < -3
  - say: The consumer stops. A full buffer shuts the gate, so the producer waits and nothing spills.
    set: { demand: 0 }
    view: { turn: -35, tilt: 14 }
    until: sent < 0.04
    expect: held > capacity - 0.5
  - say: The consumer takes four a second, and the producer settles at just that pace.
    set: { demand: 4 }
    until: sent > 3.96
    expect: abs(sent - opening) < 0.1

components:
  trestle:                      # four tied legs under a shelf with a hole for the pipe
    params: { w: ~, h: ~, bays: 1 }
    sizes: { span: w - 12, tall: h - 6.5 }
    anchors: { seat: shelf.top }
    parts:
      shoe: { cylinder: { d: 12, h: 2.5 }, chamfer: 0.5, repeat: [2, 2], step: [span, span] }
      leg: { cylinder: { d: 5, h: tall }, on: "shoe[i].top", repeat: 4, material: metal }
      shelf:
        box: [w, w, 4]
        round: 6
        chamfer: 0.6
        at: [0, 0, h - 4]
        cut: { hole: { cylinder: { d: 11, h: through }, in: top } }
      bolt: { screw: { d: 2.8, head: hex, length: 3 }, on: shelf.top, corners: 6 }
      frame:
        extrude:
          h: 3
          outline:
            - { rect: [span + 3, span + 3] }
            - { rect: [span - 3, span - 3], cut: true }
            - { circle: 10, repeat: 4, at: [span * (i % 2 - 0.5), span * (floor(i / 2) - 0.5)] }
            - { circle: 5.2, repeat: 4, at: [span * (i % 2 - 0.5), span * (floor(i / 2) - 0.5)], cut: true }
        fillet: 2
        repeat: bays - 1
        at: [0, 0, (h - 20) * (i + 1) / bays]

parts:
  base: { plate: { size: [292, 116] }, at: [-8, -4] }
  legend: { nameplate: { text: BACKPRESSURE, length: 54 }, on: base.top, at: [-26, -46] }

  tower: { use: trestle, with: { w: 62, h: main_z + 6, bays: 3 }, at: [tower_x, 4, 14] }
  source: { tank: { d: 40, h: 44, bore: 6 }, on: tower.seat }
  feed: { pipe: { d: 10, bore: 6, bend: 10 }, from: source.outlet, to: "collar[0].left", material: metal }

  # The float valve, cut open to show its gate.
  column: { stand: { d: 8, h: main_z - 29 }, at: [gate_x, 4, 14] }
  body:
    box: [40, 22, 30]
    round: 3
    chamfer: 0.7
    at: [gate_x + 2, 4, main_z - 15]
    cut:
      passage: { cylinder: { d: way, h: through }, axis: x, in: center }
      slot: { box: [4.3, 15.3, 22.2], in: top, at: [-2, 0] }
    section: front
  collar: { cylinder: { d: 20, h: 3, bore: 6 }, chamfer: 0.5, on: "i ? body.right : body.left", repeat: 2, material: metal }
  gate:
    box: [4, 15, 18]
    chamfer: 0.4
    at: [gate_x, 4, main_z]
    material: dark
    slide: { axis: z, free: true, as: lift }
  stem:
    extrude: { h: 2.5, outline: [{ circle: 7 }, { rect: [4, pivot_z - hang - gate.top.z], at: [0, (gate.top.z + hang - pivot_z) / 2] }, { circle: 3.2, cut: true }] }
    axis: y
    fillet: 2
    on: gate.top
    material: dark
  spout: { pipe: { d: 10, bore: 6, bend: 9 }, from: "collar[1].right", to: nozzle.top, material: metal }
  nozzle: { cylinder: { d: 12.5, h: 4, bore: 6 }, chamfer: 0.6, at: [10, 4, main_z - 16], material: metal }

  # The water lifts the float, a link takes that to the lever, and another takes it to the gate.
  post:
    extrude: { outline: [{ circle: 10 }, { points: [[-3, 0], [3, 0], [4.5, body.top.z - pivot_z], [-4.5, body.top.z - pivot_z]] }], h: 5 }
    axis: y
    chamfer: 0.4
    anchor: origin
    at: [pivot_x, 8.2, pivot_z]
  fulcrum: { cylinder: { d: 4, h: 4.4 }, chamfer: 0.4, on: post.front, at: [0, 0, pivot_z - post.center.z], material: metal }
  lever:
    extrude:
      h: 2.5
      outline:
        - { points: [[-short, -3], [0, -5.5], [long, -3], [long, 3], [0, 5.5], [-short, 3]] }
        - { circle: 8, repeat: 2, at: ["i ? long : -short", 0] }
        - { circle: 3.2, repeat: 2, at: ["i ? long : -short", 0], cut: true }
        - { circle: 4.2, cut: true }
    axis: y
    fillet: 3
    anchor: origin
    at: [pivot_x, 4, pivot_z]
    anchors: { heel: { in: origin, at: [-short, 0, 0] }, tip: { in: origin, at: [long, 0, 0] } }
    material: accent
    turn: { axis: y, about: origin, free: true }
  gate_link: { bar: { length: hang, angle: 90, w: 6, h: 2.5, bore: 3, pins: [-1, -1] }, axis: -y, in: stem.origin, anchor: a, at: [0, -2.7, 0], turn: { about: a, free: true } }
  float_link: { bar: { length: hang, angle: 90, w: 6, h: 2.5, bore: 3, pins: [-1, -1] }, axis: -y, in: mast.origin, anchor: a, at: [0, -2.7, 0], turn: { about: a, free: true } }

  bench: { use: trestle, with: { w: 76, h: shelf_z - 14 }, at: [24, 4, 14] }
  buffer: { tank: { d: 54, h: 76, bore: 6 }, on: bench.seat }
  bridge:
    box: [10, 64, 3]
    round: 3
    chamfer: 0.5
    at: [float_x + 1, 4, buffer.top.z]
    add: { boss: { cylinder: { d: 8, h: 6 }, on: top, at: [-1, 0] } }
    cut: { guide: { box: [4.3, 2.8, 20], in: center, at: [-1, 0] } }
  bridge_screw: { screw: { d: 2, head: slot, slot: 30 + 70 * i }, on: bridge.top, repeat: 2, step: [0, 56] }
  float:
    cylinder: { d: 26, h: 13 }
    round: 5
    anchor: center
    at: [float_x, 4, buffer.floor.z + half]
    material: dark
    slide: { axis: z, against: queue, range: [-19, 19], as: rise }
  mast:
    extrude: { h: 2.5, outline: [{ circle: 7 }, { rect: [4, pivot_z - hang - float.top.z], at: [0, (float.top.z + hang - pivot_z) / 2] }, { circle: 3.2, cut: true }] }
    axis: y
    fillet: 2
    on: float.top
    material: metal

  drain: { pipe: { d: 10, bore: 6, bend: 10 }, from: buffer.outlet, to: tap.inlet, material: metal }
  pedestal: { saddle: { w: 20, h: 24, thickness: 10, toe: 10 }, at: [80, 4, 14] }
  tap: { valve: { d: 8, value: opening, high: 8 }, on: pedestal.top }
  tail: { pipe: { d: 10, bore: 6, bend: 8 }, from: tap.outlet, to: lip.top, material: metal }
  lip: { cylinder: { d: 12.5, h: 3, bore: 6 }, chamfer: 0.6, at: [108, 4, 33], material: metal }
  basin: { box: [36, 52, 9], round: 7, hollow: 1.6, at: [110, 0, 14] }

  plinth: { box: [44, 16, 2.5], round: 3, chamfer: 0.5, at: [-98, -44, 14], material: metal }
  plinth_screw: { screw: { d: 2.2, length: 2 }, on: plinth.top, repeat: 2, step: [36, 0] }
  desk: { extrude: { outline: [{ circle: 34, at: [0, 22] }, { rect: [20, 20], at: [0, 10] }], h: 7 }, axis: y, fillet: 4, chamfer: 0.6, on: plinth.top }
  meter: { dial: { d: 32, depth: 5, value: sent, high: supply, divisions: 5 }, on: desk.front, at: [0, 0, 2.5] }

joins:
  - [float_link.b, lever.tip]
  - [gate_link.b, lever.heel]

effects:
  reservoir: { water: {}, in: source.glass, level: 0.8 }
  queue: { water: {}, in: buffer.glass, level: fill * brim / buffer.glass.size.z }
  puddle: { water: {}, in: basin, level: 0.5 }
  waiting: { water: { d: way - 0.4 }, from: body.passage.left, to: { in: body.passage, at: [-4, 0, 0] } }
  passing: { water: { d: 0.75 * sent }, from: { in: body.passage, at: [0, 0, -3] }, to: { in: body.passage.right, at: [0, 0, -3] }, level: sent / 8 }
  inflow: { water: { d: 2 * sqrt(sent) }, from: nozzle.bottom, to: { on: buffer.floor, at: [-14, 0, 0] }, level: sent / 8 }
  outflow: { water: { d: 2 * sqrt(opening) }, from: lip.bottom, to: [108, 4, 15.6], level: opening / 8 }

labels:
  - { part: source, text: Producer, note: Would send ten a second, side: left }
  - { part: gate, text: Gate, note: Passes only what fits, side: left }
  - { part: lever, text: Backpressure, note: Tells the producer to wait, side: right }
  - { part: buffer.glass, text: Buffer, note: Its level lifts the float, side: right }
  - { part: tap, text: Consumer, note: Sets the pace, side: right }
