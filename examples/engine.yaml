title: One stroke in four does the work
hint: Step through the strokes, or let it run. The flywheel carries the piston through the other three.
about: >-
  A four-stroke petrol engine, cut open. The burning charge drives the piston down, and the connecting rod turns
  that push into rotation. The flywheel then carries the piston up to expel the burnt gas, down to draw in a fresh
  charge, and up to compress it for the next spark. A belt turns the two cams at half the speed of the crank, so
  each valve opens once in two turns.
number: 11

facts:
  bore: { value: 52, unit: mm, source: chosen for this example }
  stroke: { value: 38, unit: mm, source: chosen for this example }
  reach: { value: 68, unit: mm between the rod's eyes, source: chosen for this example }

sizes:
  throw: stroke / 2
  axle: 58                      # the crankshaft, above the plate
  apart: 30                     # between the valves
  heel: 8                       # a cam is the hull of two circles: its heel, and its nose at `lobe` from the axis
  nose: 2
  lobe: 10.5
  flank: acos((heel - nose) / lobe)
  names: ["'Power'", "'Exhaust'", "'Intake'", "'Compression'"]

inputs:
  next: { button: Next stroke, key: Space, part: flywheel }
  run: { toggle: Run, start: false }
state:
  goal: 100                     # degrees of the crank since a spark
eased:
  angle: { to: goal, speed: 240 }
let:
  cycle: angle % 720
  phase: floor(cycle / 180)
  drop: throw + reach - throw * cos(angle) - sqrt(reach ** 2 - (throw * sin(angle)) ** 2)
  # How far each nose reaches below its heel. It points down at 450° for the intake, and at 270° for the exhaust.
  intake: lobe * cos((angle - 450) / 2) + nose - heel
  exhaust: lobe * cos((angle - 270) / 2) + nose - heel
  lift: ["max(0, intake)", "max(0, exhaust)"]
rules:
  - { on: next, if: goal - angle < 360, do: goal += 180 }
  - { every: dt, if: run && goal - angle < 20, do: goal += 180 }
always: ["phase != 0 || lift[0] == 0"]
readouts:
  - { label: Stroke, text: "{names[phase]}", tone: "phase ? 'ink' : 'alert'" }
  - { label: Crank angle, text: "{floor(cycle)}°", note: of 720° }
  - label: Valves open
    text: "{lift[0] && lift[1] ? 'Both' : lift[0] ? 'Intake' : lift[1] ? 'Exhaust' : 'None'}"
    tone: "max(lift) ? 'accent' : 'ink'"
tour:
  - { say: "Power: both valves are shut, and the burning charge drives the piston down.", wait: 3, expect: phase == 0 && max(lift) == 0 }
  - { say: "Exhaust: the rising piston pushes the burnt gas out.", press: next, view: { turn: -45, tilt: 8 }, wait: 3, expect: "phase == 1 && lift[1] > 4" }
  - { say: "Intake: the falling piston draws in fresh air and fuel.", press: next, view: { turn: -30, tilt: 12, focus: [valve, cam] }, wait: 3, expect: "phase == 2 && lift[0] > 4" }
  - { say: "Compression, a spark, and round again: one push in two turns.", set: { run: true }, wait: 7, expect: phase == 3 && angle > 1440 }

parts:
  base: { plate: { size: [190, 164] }, at: [0, 28] }
  legend: { nameplate: { text: FOUR STROKE, length: 52 }, on: base.top, at: [76, 8], rotate: [0, 0, 90] }
  panel:
    box: [120, 30, 2.5]
    round: 3
    chamfer: 0.5
    on: base.top
    at: [0, -60]
    marks: [{ text: "{['POWER', 'EXHAUST', 'INTAKE', 'COMPRESS'][i]}", repeat: 4, at: [(i - 1.5) * 28, -9.5], size: 4.6 }]
  light: { lamp: { d: 9, value: phase == i, tone: "i ? 'accent' : 'alert'" }, on: panel.top, at: [0, 4.5], repeat: 4, step: [28, 0] }

  # The shell, from the bottom up. It is cut through the cylinder's axis, at y = 0.
  cradle: { saddle: { w: 58, h: 30, thickness: 28, toe: 16 }, on: base.top, at: [0, -12], rotate: [0, 0, 90], material: metal }
  case:
    extrude: { outline: [{ circle: 84 }, { rect: [66, 40], at: [0, 20] }, { rect: [80, 5], at: [0, 41.5] }], h: 66 }
    axis: y
    fillet: 2
    round: 1
    chamfer: 0.8
    on: base.top
    anchor: origin
    at: [0, -28, axle]
    drill: cradle
    cut:
      pit: { cylinder: { d: 70, h: 54 }, axis: y, in: origin }
      mouth: { cylinder: { d: bore + 0.3, h: 44 }, axis: z, in: origin, anchor: bottom }
      journal: { cylinder: { d: 10.2, h: 10 }, in: back, at: [0, 0, -1] }
    section: front
  barrel:
    lathe:
      - { points: [[bore / 2 + 0.15, 0], [33, 0], [33, 4], [31, 4], [31, 60], [bore / 2 + 0.15, 60]] }
      - { points: [[30, -1.6], [41, -0.9], [41, 0.9], [30, 1.6]], repeat: 7, at: [0, 10.6 + 7.4 * i] }
    on: case.top
    material: metal
    section: front
  head:
    lathe:
      - { points: [[0, 0], [34, 0], [34, 34], [0, 34]] }
      - { points: [[30, -1.6], [41, -0.9], [41, 0.9], [30, 1.6]], repeat: 5, at: [0, 2.4 + 7.4 * i] }
    on: barrel.top
    add:
      boss: { cylinder: { d: 20, h: 90 }, axis: x, in: center, at: [0, 0, 4] }
    cut:
      chamber: { cylinder: { d: bore + 0.3, h: 10 }, in: bottom }
      seat: { cylinder: { d: 13, h: 11 }, in: bottom, at: [0, 0, 10], repeat: 2, step: [apart, 0] }
      bend: { sphere: { d: 13.2 }, in: center, at: [0, 0, 4], repeat: 2, step: [apart, 0] }
      port: { cylinder: { d: 12.6, h: 30 }, axis: x, in: center, at: [0, 0, 4], repeat: 2, step: [apart + 30, 0] }
      guide: { cylinder: { d: 3.6, h: 10 }, in: top, repeat: 2, step: [apart, 0] }
      well: { cylinder: { d: 7.2, h: 24 }, in: top }
    section: front
  stud: { screw: { d: 3.6, head: hex }, on: head.top, at: [0, 11], repeat: 2, step: [56, 0] }

  # The slider-crank, written at top dead centre. The piston is left whole, since half of one is hard to recognise.
  crank:
    extrude:
      h: 8
      outline:
        - { circle: 54 }
        - { points: [[-30, -8], [-10, 3], [-10, throw], [10, throw], [10, 3], [30, -8], [30, 30], [-30, 30]], cut: true }
    axis: y
    round: 2
    fillet: 6
    chamfer: 0.6
    in: case.origin
    anchor: origin
    at: [0, 8.2]
    material: metal
    add: { boss: { cylinder: { d: 20, h: 8 }, axis: y, in: origin, at: [0, 0, throw] } }
    turn: { axis: y, about: origin, by: angle }
  piston:
    cylinder: { d: bore, h: 18 }
    axis: z
    in: case.origin
    anchor: center
    at: [0, 0, throw + reach]
    material: dark
    cut:
      slot: { box: [28, 10, 17], in: bottom }
      flat: { box: [24, 3, 15], in: bottom, repeat: 2, step: [0, bore - 3] }
    slide: { axis: z, by: -drop, range: [-stroke - 0.01, 0.01] }
  crown: { cylinder: { d: bore - 2, h: 10 }, chamfer: 0.8, on: piston.top, material: dark }
  ring: { cylinder: { d: bore - 0.4, h: 1.6, bore: bore - 1.9 }, in: crown, repeat: 2, step: [0, 0, 3.6], material: metal }
  wrist: { cylinder: { d: 8, h: bore - 4, bore: 4 }, axis: y, in: piston, drill: piston, material: metal }
  conrod:
    name: connecting rod
    extrude:
      h: 8
      outline:
        - { points: [[-5.5, 0], [5.5, 0], [3.8, reach], [-3.8, reach]] }
        - { circle: 20 }
        - { rect: [26, 8] }
        - { circle: 14, at: [0, reach] }
        - { circle: 10.2, cut: true }
        - { circle: 10, at: [0, reach], cut: true }
    axis: y
    fillet: 2
    round: 0.8
    chamfer: 0.5
    in: crank.origin
    anchor: origin
    at: [0, -8.2, throw]
    anchors: { eye: { in: origin, at: [0, 0, reach] } }
    cut: { flute: { box: [4.4, 1.5, 36], axis: y, round: 2, in: origin, at: [0, -3.25, 32] } }
    material: "phase ? 'dark' : 'alert'"
    turn: { axis: y, about: origin, aim: [eye, wrist.center] }
  crankpin: { cylinder: { d: 10, h: 9.2 }, axis: y, chamfer: 0.6, in: conrod.origin, at: [0, -0.4], material: metal }

  shaft: { rod: { d: 10 }, from: { on: crank.origin, at: [0, 4] }, to: { in: crank.origin, at: [0, 86] }, material: metal }
  flywheel:
    lathe: [[5.1, -2], [12, -2], [12, 4], [41, 4], [43, 0], [53, 0], [53, 12], [43, 12], [41, 8], [12, 8], [12, 14], [5.1, 14]]
    axis: y
    chamfer: 0.7
    in: crank.origin
    at: [0, 62]
    material: metal
    cut: { hole: { cylinder: { d: 20, h: through }, in: front, ring: { count: 6, d: 55 } } }
  outboard: { bearing: { d: 10, h: axle }, on: base.top, at: [0, 61], rotate: [0, 0, 90] }

  valve:
    lathe: [[0, 0], [8.5, 0], [8.5, 1.6], [6.2, 1.6], [2.6, 4], [1.7, 8], [1.7, 45], [0, 45]]
    axis: z
    repeat: 2
    in: "head.seat[i].bottom"
    at: [0, 0, -1.7]
    material: "lift[i] ? 'accent' : 'dark'"
    # This is -lift[i], as a smooth function of the angle, so that the audit can keep it in step with the cam.
    slide: { axis: z, by: "i ? -(exhaust + abs(exhaust)) / 2 : -(intake + abs(intake)) / 2", range: [-4.6, 0] }
  tappet: { cylinder: { d: 18, h: 2.6 }, chamfer: 0.5, repeat: 2, on: "valve[i].top", material: metal }
  coil: { spring: { d: 11, turns: 5, wire: 1.2 }, repeat: 2, from: "head.guide[i].top", to: "tappet[i].bottom", material: metal }
  cam:
    extrude:
      h: 7
      outline:
        - { circle: heel * 2 }
        - { circle: nose * 2, at: [0, -lobe] }
        - points: [[heel * sin(flank), -heel * cos(flank)], [nose * sin(flank), -lobe - nose * cos(flank)], [-nose * sin(flank), -lobe - nose * cos(flank)], [-heel * sin(flank), -heel * cos(flank)]]
        - { circle: 6.2, cut: true }
    axis: y
    chamfer: 0.4
    repeat: 2
    on: "tappet[i].top"
    anchor: origin
    at: [0, 0, heel + 0.4]
    rides: head
    material: dark
    turn: { axis: y, about: origin, by: (angle - 450 + 180 * i) / 2 }
  tower:
    extrude:
      h: 9
      outline:
        - { points: [[-18, 0], [18, 0], [18, 4], [12, 8], [21, 28], [-21, 28], [-12, 8], [-18, 4]] }
        - { circle: 16, repeat: 2, at: [(i - 0.5) * apart, "cam[0].origin.z - head.top.z"] }
        - { circle: 6.2, repeat: 2, at: [(i - 0.5) * apart, "cam[0].origin.z - head.top.z"], cut: true }
    axis: y
    fillet: 3
    chamfer: 0.6
    on: head.top
    at: [0, 22]
  camshaft: { rod: { d: 6 }, repeat: 2, from: { in: "cam[i].origin", at: [0, -3.5] }, to: { in: "cam[i].origin", at: [0, 50] }, material: metal }
  # A plain pulley looks the same at every angle, so only its bolted hub turns.
  driven: { cylinder: { d: 24, h: 7, bore: 6.4 }, axis: y, chamfer: 0.5, repeat: 2, in: "cam[i].origin", at: [0, 48], rides: head }
  hub: { cylinder: { d: 17, h: 2, bore: 6.2 }, axis: y, repeat: 2, in: "cam[i].origin", at: [0, 43.5], material: metal }
  hub_bolt: { cylinder: { d: 3.2, h: 1.4, sides: 6 }, repeat: [3, 2], on: "hub[j].front", at: [5.8 * cos(120 * i), 0, 5.8 * sin(120 * i)], material: dark }
  driver: { cylinder: { d: 12, h: 8, bore: 10.2 }, axis: y, in: case.origin, at: [0, 48], material: metal }
  timing: { belt: { around: [driver, "driven[1]", "driven[0]"], width: 5, thickness: 1.2 }, material: dark }

  plug:
    lathe: [[0, 0], [0.7, 0], [0.7, 1.5], [1.8, 1.5], [1.8, 3], [3.5, 3], [3.5, 27], [0, 27]]
    in: head.well.top
    material: metal
    add: { hexagon: { cylinder: { d: 10.5, h: 4, sides: 6 }, on: top } }
  insulator:
    lathe: [[0, 0], [3.2, 0], [3.2, 5], [2.4, 6], [3, 7], [2.4, 8], [3, 9], [2.4, 10], [2.4, 11], [1.1, 11], [1.1, 14], [0, 14]]
    on: plug.hexagon.top

  inlet: { pipe: { d: 16, bend: 12, flange: 24 }, from: head.boss.left, to: filter.bottom, material: metal }
  filter: { lathe: [[6.3, 0], [15, 0], [15, 2], [13, 2], [13, 12], [15, 12], [15, 14], [6, 17], [0, 17], [0, 14], [6.3, 14]], chamfer: 0.4, in: head.boss.left, axis: z, anchor: bottom, at: [-24, 0, 22] }
  pleat: { box: [1.2, 1.2, 10], in: filter.bottom, at: [0, 0, 2], ring: { count: 20, d: 27.3 }, material: metal }
  filter_bolt: { screw: { d: 4, head: hex, length: 2 }, on: filter.top }
  outlet: { pipe: { d: 16, bend: 12, flange: 24 }, from: head.boss.right, to: stack.bottom, material: metal }
  stack: { lathe: [[6.3, 0], [9, 0], [9, 2], [8, 2], [8, 10], [10, 16], [8.4, 16], [6.3, 10]], in: head.boss.right, axis: z, anchor: bottom, at: [30, 0, 20], material: metal }

effects:
  flame: { fire: { d: 28, h: 46 }, on: crown.top, level: "phase ? 0 : (8 + drop) / 46 * smoothstep(0, 8, cycle) * (1 - smoothstep(130, 180, cycle))" }
  fumes: { steam: { d: 18, h: 34 }, on: stack.top, level: "lift[1] / 4.5" }

labels:
  - { part: "valve[0]", text: Intake valve, note: Lets air and fuel in, side: left }
  - { part: "cam[1]", text: Exhaust cam, note: Turns at half speed, side: right }
  - { part: piston, text: Piston, note: Pushed once in four strokes, side: left }
  - { part: conrod, text: Connecting rod, note: Turns a push into rotation, side: left }
  - { part: flywheel, text: Flywheel, note: Drives the other three, side: right }
