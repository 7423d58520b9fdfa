# Water lifts a float, whose lever pushes a sprung plug across the inlet: wide open below a level of 0.4, shut at 0.85. Suits backpressure,
# flow control, autoscaling, any feedback. Footprint [176, 68, 120], centred. Value: opening (0 to 8). Anchors: spout, floor, outlet.
# A component cannot hold an effect, so copy `effects` too, and name its water in `water`.
components:
  float_valve:
    params: { water: ~, caption: BUFFER, tone: "'accent'" }
    anchors: { spout: nozzle.bottom, floor: { at: [-46, 0, 6], face: top }, outlet: tap.right }
    parts:
      sole: { box: [176, 68, 4], round: 7, chamfer: 0.6 }
      bolt: { screw: { d: 3.4 }, on: sole.top, corners: 6.5 }
      legend: { nameplate: { text: "{caption}", length: 60 }, on: sole.top, at: [6, -27.5] }
      tank: { box: [144, 40, 56], round: 6, hollow: 2, at: [6, 0, 4], material: glass }
      rim: { extrude: { h: 3, outline: [{ rect: [148, 44] }, { rect: [140, 36], cut: true }] }, round: 7, fillet: 4, on: tank.top, material: metal }
      tap: { cylinder: { d: 10, h: 8, bore: 6 }, chamfer: 0.5, on: tank.right, at: [0, 0, -19], material: metal }
      wall: { extrude: { h: 6, outline: [[-64, 4], [14, 4], [8, 80], [-24, 104], [-64, 104]] }, axis: y, round: 5, chamfer: 0.7, anchor: origin, at: [0, 26, 0] }
      pivot: { cylinder: { d: 5, h: 26.2 }, axis: -y, anchor: back, at: [-2, 23, 72], material: metal, add: { head: { cylinder: { d: 9, h: 2.4, sides: 6 }, on: front }, boss: { cylinder: { d: 11, h: 19.8 }, in: back } } }
      # It has a `speed`, since only a motor or a weight can push what is sprung.
      lever:
        extrude: { h: 6, outline: [{ circle: 14 }, { rect: [58, 5], at: [29 * cos(41.5), -29 * sin(41.5)], rotate: -41.5 }, { points: [[-3, 0], [3, 0], [6, 19.5], [2.6, 19.5]] }, { circle: 8, at: [4.3, 19.5] }, { circle: 5.2, cut: true }] }
        axis: y
        fillet: 3
        anchor: origin
        at: [-2, 0, 72]
        material: dark
        turn: { axis: -y, about: origin, against: water, speed: 90, range: [0, 24.5] }
      ball: { sphere: { d: 22 }, anchor: center, at: [-2 + 69 * cos(41.5), 0, 72 - 69 * sin(41.5)], rides: lever, material: tone }
      case:
        box: [22, 22, 24]
        round: 3
        chamfer: 0.6
        at: [-46, 0, 79.5]
        cut:
          way: { cylinder: { d: 7, h: through }, in: top }
          bore: { cylinder: { d: 10.2, h: 16 }, axis: x, in: right }
        section: front
      spacer: { box: [16, 12, 16], on: case.back, material: metal }
      plug:
        lathe: [[0, 0], [5, 0], [5, 15], [2.5, 15], [2.5, 27], [7, 27], [7, 29], [2.5, 29], [2.5, 38.6], [5, 38.6], [5, 40.6], [0, 40.6]]
        axis: x
        anchor: left
        at: [-50.4, 0, 91.5]
        material: tone
        slide: { axis: x, against: lever, toward: high, range: [0, 8], as: opening }
      coil: { spring: { d: 13, turns: 4, wire: 1 }, from: case.right, to: { on: plug.right, at: [-13.6, 0, 0], face: left }, material: metal }
      nozzle: { lathe: [[3.5, 0], [4.5, 0], [6, 7], [8, 7], [8, 10], [3.5, 10]], at: [-46, 0, 69.5], material: metal }
      main: { pipe: { d: 9, bore: 7, bend: 9, flange: 15 }, from: { at: [-78, 0, 4], face: top }, to: case.way.top, material: metal }

title: A full tank shuts its own inlet
inputs:
  demand: { slider: [0, 1], start: 0.7, label: Demand }
state: { stored: 0.38 }
rules:
  - { every: dt, do: "stored = clamp(stored + (buffer.opening / 8 - demand) * 0.4 * dt, 0, 1)" }
parts:
  base: { plate: { size: [220, 104] } }
  buffer: { use: float_valve, with: { water: pool }, on: base.top }
effects:
  pool: { water: {}, in: buffer.tank, level: stored }
  inflow: { water: { d: 0.7 * buffer.opening }, from: buffer.spout, to: buffer.floor }
labels:
  - { part: buffer.plug, text: Inlet, note: Pushed shut by the lever }
  - { part: buffer.ball, text: Float, note: Rides on the backlog }
readouts:
  - { label: Inlet, text: "{buffer.opening / 8:.0%}", note: open }
tour:
  - { say: "With no demand, the float rises and shuts the inlet.", set: { demand: 0 }, until: buffer.opening < 0.1 }
  - { say: "Demand lowers it, until as much comes in as goes out.", set: { demand: 0.8 }, until: buffer.opening > 6 }
