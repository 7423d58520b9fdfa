title: A full buffer slows the producer
hint: Close the consumer's tap. The float rises, and throttles the supply before anything spills.
about: >-
  Backpressure drawn as a float valve. The high tank is a producer that could send ten messages a second,
  the glass tank is a bounded buffer, and the tap is a consumer. When the consumer slows, the buffer fills,
  its float rises, and the lever lowers a gate across the supply. The producer settles at the consumer's
  pace, and nothing is dropped.
number: 12

facts:
  supply: { value: 10, unit: messages a second at most, source: chosen for this example }
  capacity: { value: 16, unit: messages, source: chosen for this example }
sizes:
  shelf_z: 64                   # under the buffer
  main_z: 146                   # the supply pipe
  pivot_z: 184
  gate_x: -26
  short: 12                     # the lever's arms: to the gate, and to the float
  long: 46
  pivot_x: gate_x + short
  float_x: pivot_x + long
  brim: 48                      # the depth of a full buffer
  tower_x: -98

inputs:
  demand: { slider: [0, 8], step: 1, start: 4, label: Consumer, unit: /s, part: tap }
state: { held: capacity * (1 - demand / supply) }
eased:
  opening: { to: demand, time: 0.5 }
  fill: { to: held / capacity, time: 0.1 }
let:
  sent: supply * (1 - held / capacity)
  rise: brim * (clamp(fill, 0.2, 1) - 0.6)      # of the float, from where the lever is level
rules:
  - { every: dt, do: "held = clamp(held + (sent - opening) * dt, 0, capacity)" }
always: [held <= capacity, sent >= 0]
readouts:
  - { label: Producer sends, text: "{sent:.1f}", note: "of {supply} a second", tone: "sent < 0.5 ? 'alert' : 'ink'" }
  - { label: Buffer holds, text: "{held:.0f}", note: "of {capacity}", tone: accent }
  - { label: Consumer takes, text: "{opening:.1f}", note: a second }
tour:
  - { say: A quick consumer keeps the buffer low and the gate wide., set: { demand: 8 }, wait: 5, expect: sent > 7.5 }
  - { say: The consumer slows. The float rises and throttles the producer., set: { demand: 2 }, wait: 5, expect: sent < 2.5 }
  - { say: "It stops, and so does the producer. Nothing spills.", set: { demand: 0 }, wait: 4, expect: sent < 0.3 && held <= capacity }
  - { say: "When it takes work again, the producer follows.", set: { demand: 4 }, wait: 5, expect: abs(sent - 4) < 0.3 }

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
  base: { plate: { size: [286, 116] }, at: [-5, -4] }
  legend: { nameplate: { text: BACKPRESSURE, length: 54 }, on: base.top, at: [-22, -44] }

  tower: { use: trestle, with: { w: 62, h: main_z + 6, bays: 3 }, at: [tower_x, 4, 14] }
  source: { tank: { d: 40, h: 44, bore: 6 }, on: tower.seat }
  feed: { pipe: { d: 10, bore: 6, bend: 10 }, from: source.outlet, to: "collar[0].left", material: metal }

  # The float valve, cut open to show its gate.
  column: { stand: { d: 8, h: main_z - 26 }, at: [gate_x - 4, 4, 14] }
  body:
    box: [34, 20, 26]
    round: 3
    chamfer: 0.7
    at: [gate_x, 4, main_z - 12]
    cut:
      passage: { cylinder: { d: 9, h: through }, axis: x, in: center, at: [0, 0, -1] }
      slot: { box: [3.3, 12.3, 20], in: top }
    section: front
  collar: { cylinder: { d: 18, h: 3, bore: 6 }, chamfer: 0.5, on: "i ? body.right : body.left", at: [0, 0, -1], repeat: 2, material: metal }
  gate:
    box: [3, 12, 24]
    chamfer: 0.4
    at: [gate_x, 4, main_z - 5 + brim * 0.4 * short / long]
    material: dark
    slide: { axis: z, by: -rise * short / long }
  stem: { box: [3, 4, pivot_z + 3 - gate.top.z], on: gate.top, material: metal }
  spout: { pipe: { d: 10, bore: 6, bend: 9 }, from: "collar[1].right", to: nozzle.top, material: metal }
  nozzle: { cylinder: { d: 12.5, h: 4, bore: 6 }, chamfer: 0.6, at: [10, 4, main_z - 16], material: metal }

  post:
    extrude: { outline: [{ circle: 9 }, { points: [[-3, 0], [3, 0], [4, main_z + 14 - pivot_z], [-4, main_z + 14 - pivot_z]] }], h: 4 }
    axis: y
    chamfer: 0.4
    anchor: origin
    at: [pivot_x, 6, pivot_z]
  lever:
    extrude:
      h: 2.5
      outline:
        - { points: [[-short - 5, -3.6], [0, -5], [long + 9, -3.6], [long + 9, 3.6], [0, 5], [-short - 5, 3.6]] }
        - { circle: 3.2, cut: true }
        - { rect: [5.4, 2.9], at: [-short - 0.4, 0], cut: true }
        - { rect: [9, 2.9], at: [long + 2, 0], cut: true }
    axis: y
    round: 3
    anchor: origin
    at: [pivot_x, 0.4, pivot_z]
    material: dark
    turn: { axis: y, about: origin, by: -atan(rise / long) }
  fulcrum: { cylinder: { d: 3, h: 6 }, axis: y, chamfer: 0.4, anchor: back, at: [pivot_x, 4, pivot_z], material: metal }
  gate_pin: { cylinder: { d: 2.6, h: 4 }, chamfer: 0.4, on: stem.front, align: [top], at: [0, 0, -1.7], material: metal }

  bench: { use: trestle, with: { w: 76, h: shelf_z - 14 }, at: [24, 4, 14] }
  buffer: { tank: { d: 54, h: 64, bore: 6 }, on: bench.seat }
  bridge:
    box: [10, 64, 3]
    round: 3
    chamfer: 0.5
    at: [float_x + 1, 4, buffer.top.z]
    add: { boss: { cylinder: { d: 8, h: 6 }, on: top, at: [-1, 0] } }
    cut: { guide: { box: [3.3, 4.3, 20], in: center, at: [-1, 0] } }
  bridge_screw: { screw: { d: 2, head: slot, slot: 30 + 70 * i }, on: bridge.top, repeat: 2, step: [0, 56] }
  float:
    cylinder: { d: 26, h: 13 }
    round: 5
    anchor: center
    at: [float_x, 4, buffer.floor.z + brim * 0.6]
    material: dark
    slide: { axis: z, by: rise }
  mast: { box: [3, 4, pivot_z + 3 - float.top.z], on: float.top, material: metal }
  float_pin: { cylinder: { d: 2.6, h: 4 }, chamfer: 0.4, on: mast.front, align: [top], at: [0, 0, -1.7], material: metal }

  drain: { pipe: { d: 10, bore: 6, bend: 10 }, from: buffer.outlet, to: tap.inlet, material: metal }
  pedestal: { saddle: { w: 20, h: 24, thickness: 10, toe: 10 }, at: [80, 4, 14] }
  tap: { valve: { d: 8, value: opening, high: 8 }, on: pedestal.top }
  tail: { pipe: { d: 10, bore: 6, bend: 8 }, from: tap.outlet, to: lip.top, material: metal }
  lip: { cylinder: { d: 12.5, h: 3, bore: 6 }, chamfer: 0.6, at: [108, 4, 33], material: metal }
  basin: { box: [36, 52, 9], round: 7, hollow: 1.6, at: [110, 0, 14] }

  plinth: { box: [44, 16, 2.5], round: 3, chamfer: 0.5, at: [-88, -42, 14], material: metal }
  plinth_screw: { screw: { d: 2.2, length: 2 }, on: plinth.top, repeat: 2, step: [36, 0] }
  desk: { extrude: { outline: [{ circle: 34, at: [0, 22] }, { rect: [20, 20], at: [0, 10] }], h: 7 }, axis: y, fillet: 4, chamfer: 0.6, on: plinth.top }
  meter: { dial: { d: 32, depth: 5, value: sent, high: supply, divisions: 5 }, on: desk.front, at: [0, 0, 2.5] }

effects:
  reservoir: { water: {}, in: source.glass, level: 0.8 }
  queue: { water: {}, in: buffer.glass, level: "clamp(fill, 0.2, 1) * brim / buffer.glass.size.z" }
  puddle: { water: {}, in: basin, level: 0.5 }
  inflow: { water: { d: 5 }, from: nozzle.bottom, to: { on: buffer.floor, at: [-14, 0, 0] }, level: sent / 8 }
  outflow: { water: { d: 5 }, from: lip.bottom, to: [108, 4, 15.6], level: opening / 8 }

labels:
  - { part: source, text: Producer, note: Would send ten a second, side: left }
  - { part: gate, text: Gate, note: Passes only what fits, side: left }
  - { part: lever, text: Backpressure, note: Tells the producer to wait, side: right }
  - { part: buffer.glass, text: Buffer, note: Its level is the signal, tone: accent, side: right }
  - { part: tap, text: Consumer, note: Sets the pace, side: right }
