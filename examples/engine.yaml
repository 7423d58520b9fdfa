title: One stroke in four does the work
hint: Step through the strokes, or let it run. The flywheel carries the piston through the other three.
about: >-
  A four-stroke petrol engine, cut open. The burning charge drives the piston down, and the connecting rod turns
  that push into rotation. The flywheel then carries the piston up to expel the burnt gas, down to draw in a fresh
  charge, and up to compress it for the next spark. A belt turns the two cams at half the speed of the crank, so
  each pushes its valve open once in two turns.
number: 11
view: { turn: -17, tilt: 24 }   # nearer the front than usual, so that nothing in the head hides anything else
materials: { ember: { color: "#FF8A2B" } }

facts:
  bore: { value: 52, unit: mm, source: chosen for this example }
  stroke: { value: 38, unit: mm, source: chosen for this example }
  reach: { value: 68, unit: mm between the rod's eyes, source: chosen for this example }

sizes:
  throw: stroke / 2
  axle: 58                      # the crankshaft, above the plate
  fin: [[30, -1.6], [41, -0.9], [41, 0.9], [30, 1.6]]
  dome: 30                      # the radius of the chamber's roof, whose centre is `sunk` below the head
  sunk: sqrt(dome ** 2 - (bore / 2 + 0.15) ** 2)
  lean: [-27, 27]               # the valves point at that centre, which leaves room for the plug between them
  out: "map(lean, a => sin(a))"
  up: cos(lean[0])
  duct: [[14.8, 14.9 - sunk], [22.4, 15.6], [52, 15.6], [52, 28.4], [15, 28.4], [3.4, 20.7 - sunk]]   # from the chamber, along the valve and out
  cam_at: 95.2                  # from that centre
  heel: 11                      # a cam is the hull of two circles: its heel, and its nose at `lobe` from the axis
  nose: 3
  lobe: 13.5
  flank: acos((heel - nose) / lobe)
  names: ["'Power'", "'Exhaust'", "'Intake'", "'Compression'"]

inputs:
  next: { button: Next stroke, key: Space, part: flywheel }
  run: { toggle: Run, start: false }
state: { goal: 0 }
eased:
  stepped: { to: 180 * next, time: 1.2 }
  spun: { to: goal, speed: 240 }
let:
  angle: 100 + stepped + spun   # of the crank, since a spark. This is the one drive
  cycle: angle % 720
  phase: floor(cycle / 180)
  open: "map(seated, z => z < -0.1)"
  burn: "phase ? 0 : smoothstep(0, 10, cycle) * (1 - smoothstep(135, 170, cycle))"
rules: [{ every: dt, if: run && goal - spun < 20, do: goal += 180 }]
always: ["cycle < 20 || cycle > 160 || !(open[0] || open[1])"]
readouts:
  - { label: Stroke, text: "{names[phase]}", tone: "phase ? 'ink' : 'alert'" }
  - { label: Crank angle, text: "{floor(cycle)}°", note: "cams at {floor(timed[0] % 360)}°" }
  - { label: Valves open, text: "{['None', 'Intake', 'Exhaust', 'Both'][open[0] + 2 * open[1]]}", tone: "open[0] || open[1] ? 'accent' : 'ink'" }
tour:
  - { say: "Power: both valves are shut, and the burning charge drives the piston down.", wait: 3, expect: "phase == 0 && !open[0] && !open[1]" }
  - { say: "Exhaust: a cam opens one valve, and the flywheel lifts the piston to push the burnt gas out.", press: next, view: { turn: -45, tilt: 8 }, wait: 3, expect: "phase == 1 && seated[1] < -5" }
  - { say: "Intake: the other cam opens its valve, and the falling piston draws in air and fuel.", press: next, view: { turn: -30, tilt: 12, focus: [valve, plug], span: 150 }, labels: ["valve[0]", piston], wait: 3, expect: "phase == 2 && seated[0] < -5" }
  - { say: "Compression: both valves are shut, and the flywheel drives the piston up again.", press: next, view: { turn: -30, tilt: 12 }, wait: 3, expect: "phase == 3 && !open[0] && !open[1]" }
  - { say: "A spark, and round again. One stroke in four does the work, and the flywheel carries the rest.", set: { run: true }, view: { turn: -30, tilt: 12, focus: [valve, plug], span: 150 }, labels: [piston], until: angle > 1468, expect: "phase == 0 && abs(timed[0] - angle / 2) < 1" }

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
    lathe: [{ points: [[bore / 2 + 0.15, 0], [33, 0], [33, 4], [31, 4], [31, 64], [bore / 2 + 0.15, 64]] }, { points: fin, repeat: 8, at: [0, 7.8 + 7.4 * i] }]
    on: case.top
    material: metal
    section: front
  head:
    lathe: [{ points: [[0, 0], [34, 0], [34, 34], [0, 34]] }, { points: fin, repeat: 5, at: [0, 2.4 + 7.4 * i] }]
    on: barrel.top
    add:
      boss: { box: [90, 18, 18], in: center, at: [0, 0, 5] }
      pad: { cylinder: { d: 16, h: 12 }, axis: z, in: bottom, repeat: 2, at: ["47 * out[i]", 0, 47 * up - sunk], rotate: [0, "lean[i]", 0] }
    cut:
      chamber: { sphere: { d: dome * 2 }, in: bottom, anchor: center, at: [0, 0, -sunk] }
      port: { extrude: { h: 12.8, outline: [{ points: duct }] }, axis: y, round: 5, fillet: 3, in: origin, anchor: origin, at: [0, 0, -17], repeat: 2, rotate: [0, 0, 180 * i] }
      guide: { cylinder: { d: 3.6, h: 20 }, axis: z, in: bottom, repeat: 2, at: ["40 * out[i]", 0, 40 * up - sunk], rotate: [0, "lean[i]", 0] }
      well: { cylinder: { d: 7.2, h: 20 }, in: top }
    section: front

  # The slider-crank, written at top dead centre. The piston is left whole, since half of one is hard to recognise.
  crank:
    extrude: { h: 8, outline: [{ circle: 54 }, { points: [[-30, -8], [-10, 3], [-10, throw], [10, throw], [10, 3], [30, -8], [30, 30], [-30, 30]], cut: true }] }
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
    in: case.origin
    anchor: center
    at: [0, 0, throw + reach]
    material: dark
    cut: { slot: { box: [28, 10, 17], in: bottom }, flat: { box: [24, 3, 15], in: bottom, repeat: 2, step: [0, bore - 3] } }
    slide: { axis: z, free: true, as: travel }
  crown: { cylinder: { d: bore - 2, h: 10 }, chamfer: 0.8, on: piston.top, material: dark }
  ring: { cylinder: { d: bore - 0.4, h: 1.6, bore: bore - 1.9 }, in: crown, repeat: 2, step: [0, 0, 3.6], material: metal }
  wrist: { cylinder: { d: 8, h: bore - 4, bore: 4 }, axis: y, in: piston, drill: piston, material: metal }
  conrod:
    name: connecting rod
    extrude:
      h: 8
      outline:
        - { points: [[-5.5, 0], [5.5, 0], [3.8, reach], [-3.8, reach]] }
        - { rect: [26, 8] }
        - { circle: 20 - 6 * i, repeat: 2, at: [0, reach * i] }
        - { circle: 10.2, repeat: 2, at: [0, reach * i], cut: true }
    axis: y
    fillet: 2
    in: crank.origin
    anchor: origin
    at: [0, -8.2, throw]
    anchors: { eye: { in: origin, at: [0, 0, reach] } }
    cut: { flute: { box: [4.4, 1.5, 36], axis: y, round: 2, in: origin, at: [0, -3.25, 32] } }
    material: "phase ? 'dark' : 'alert'"
    turn: { axis: y, about: origin, free: true }
  crankpin: { cylinder: { d: 10, h: 9.2 }, axis: y, chamfer: 0.6, in: conrod.origin, at: [0, -0.4], material: metal }
  shaft: { rod: { d: 10 }, from: { on: crank.origin, at: [0, 4] }, to: { in: crank.origin, at: [0, 86] }, material: metal }
  flywheel:
    lathe: [[5.1, -2], [12, -2], [12, 4], [41, 4], [43, 0], [53, 0], [53, 12], [43, 12], [41, 8], [12, 8], [12, 14], [5.1, 14]]
    axis: y
    in: crank.origin
    at: [0, 62]
    material: metal
    cut: { hole: { cylinder: { d: 20, h: through }, in: front, ring: { count: 6, d: 55 } } }
  outboard: { bearing: { d: 10, h: axle }, on: base.top, at: [0, 61], rotate: [0, 0, 90] }

  # The belt turns each camshaft at half speed. A cam pushes its valve open, and a spring shuts it.
  driver: { cylinder: { d: 15, h: 8, bore: 10.2 }, axis: y, in: crank.origin, at: [0, 39.8], material: metal }
  driven:
    cylinder: { d: 30, h: 7, bore: 6.2 }
    axis: y
    chamfer: 0.5
    repeat: 2
    in: head.center
    at: ["cam_at * out[i]", 48, cam_at * up - sunk - 17]
    turn: { axis: y, belt: timing, as: timed }
  timing: { belt: { around: [driver, "driven[1]", "driven[0]"], width: 5, thickness: 1.2 }, material: dark }
  hub: { cylinder: { d: 20, h: 2, bore: 6.2 }, repeat: 2, on: "driven[i].front", material: metal }
  hub_bolt: { cylinder: { d: 3.4, h: 1.4, sides: 6 }, repeat: [3, 2], on: "hub[j].front", at: [6.8 * cos(120 * i), 0, 6.8 * sin(120 * i)], material: dark }
  camshaft: { cylinder: { d: 6, h: 56 }, axis: y, chamfer: 0.5, repeat: 2, in: "driven[i]", at: [0, -24.5], material: metal }
  cam:
    extrude:
      h: 7
      outline:
        - { circle: "2 * (i ? nose : heel)", repeat: 2, at: [0, -lobe * i] }
        - points: [[heel * sin(flank), -heel * cos(flank)], [nose * sin(flank), -lobe - nose * cos(flank)], [-nose * sin(flank), -lobe - nose * cos(flank)], [-heel * sin(flank), -heel * cos(flank)]]
        - { circle: 6.2, cut: true }
    axis: y
    chamfer: 0.4
    repeat: 2
    in: "driven[i]"
    anchor: origin
    at: [0, -48]
    rotate: [0, "lean[i] - (i ? 270 : 450) / 2", 0]   # its nose meets the valve at that angle of the crank
    material: dark
  valve:
    lathe: [[0, 0], [8.5, 0], [8.5, 1.6], [6.2, 1.6], [2.6, 4], [1.7, 8], [1.7, 50], [0, 50]]
    axis: z
    repeat: 2
    in: head.bottom
    at: ["27.1 * out[i]", 0, 27.1 * up - sunk]
    rotate: [0, "lean[i]", 0]
    material: "open[i] ? 'accent' : 'dark'"
    slide: { axis: z, against: "cam[i]", toward: high, range: [-5.7, 0], as: seated }
  tappet: { lathe: [[0, 0], [6.8, 0], [6.8, 1.4], [4, 2], [4, 4.4], [10, 4.4], [10, 7], [0, 7]], chamfer: 0.3, repeat: 2, on: "valve[i].top", material: metal }
  coil: { spring: { d: 12, turns: 5, wire: 1.3 }, repeat: 2, from: "head.pad[i].top", to: "tappet[i].bottom", material: metal }
  tower:
    extrude:
      h: 7
      outline:
        - { points: [[-27, 0], [27, 0], [27, 3], [-27, 3]] }
        - { repeat: 2, points: [["(2 * i - 1) * 18", 2], ["(2 * i - 1) * 27", 2], ["cam[i].origin.x * 1.08", "cam[i].origin.z - head.top.z - 4"], ["cam[i].origin.x * 0.92", "cam[i].origin.z - head.top.z + 4"]] }
        - { circle: 15, repeat: 2, at: ["cam[i].origin.x", "cam[i].origin.z - head.top.z"] }
        - { circle: 6.2, repeat: 2, at: ["cam[i].origin.x", "cam[i].origin.z - head.top.z"], cut: true }
    axis: y
    fillet: 3
    on: head.top
    at: [0, 16]
  stud: { screw: { d: 3.6, head: hex }, on: head.top, at: [0, 26], repeat: 2, step: [24, 0] }
  plug: { lathe: [[0, 0], [0.7, 0], [0.7, 1.5], [1.8, 1.5], [1.8, 3], [3.5, 3], [3.5, 22], [0, 22]], in: head.well.top, material: dark }
  hexagon: { cylinder: { d: 12, h: 5, sides: 6 }, on: plug.top, material: dark }
  insulator: { lathe: [[0, 0], [4, 0], [4, 7], [3, 8.5], [3.8, 10], [3, 11.5], [3.8, 13], [3, 14.5], [3, 16], [0, 16]], on: hexagon.top }
  terminal: { cylinder: { d: 3.2, h: 4.5 }, round: 1, on: insulator.top, material: dark }
  inlet: { pipe: { d: 16, bend: 12 }, from: head.boss.left, to: filter.bottom, material: metal }
  collar: { cylinder: { d: 24, h: 3, bore: 16.2 }, axis: x, in: head.boss, repeat: 2, step: [93, 0, 0], material: metal }
  filter: { lathe: [[6.3, 0], [15, 0], [15, 2], [13, 2], [13, 12], [15, 12], [15, 14], [6, 17], [0, 17], [0, 14], [6.3, 14]], chamfer: 0.4, in: head.boss.left, axis: z, anchor: bottom, at: [-40, 0, 16] }
  pleat: { box: [1.2, 1.2, 10], in: filter.bottom, at: [0, 0, 2], ring: { count: 20, d: 27.3 }, material: metal }
  filter_bolt: { screw: { d: 4, head: hex, length: 2 }, on: filter.top }
  outlet: { pipe: { d: 16, bend: 12 }, from: head.boss.right, to: stack.bottom, material: metal }
  stack: { lathe: [[6.3, 0], [9, 0], [9, 2], [8, 2], [8, 10], [10, 16], [8.4, 16], [6.3, 10]], in: head.boss.right, axis: z, anchor: bottom, at: [34, 0, 16], material: metal }

joins: [[conrod.eye, wrist.center]]
effects:
  # The burning charge fills the bore down to the piston, and short tongues spread from the plug.
  blaze: { water: { d: bore - 0.4, h: 60 }, on: head.bottom, axis: -z, level: (head.bottom.z - crown.top.z - travel) / 60, show: burn > 0.3, material: ember }
  flame:
    fire: { d: 17, h: 44 }
    repeat: 7
    on: { on: head.bottom, at: [(i - 3) * 1.5, i % 2 * 5 - 5, 11], face: bottom }
    rotate: [0, (3 - i) * 16, 0]
    level: burn * min(0.86 - 0.1 * abs(i - 3), (17 - travel) / 44)
  flash: { light: { d: 34 }, in: plug.bottom, anchor: center, level: "cycle > 700 ? (cycle - 700) / 20 : 1 - cycle / 60" }
  spark: { sparks: { d: 26, h: 12 }, on: plug.bottom, level: "cycle > 700 || cycle < 30" }
  charge: { steam: { d: 30, h: 34 }, on: "valve[0].bottom", level: "-seated[0] / 5" }
  fumes: { steam: { d: 18, h: 34 }, on: stack.top, level: "-seated[1] / 5" }

labels:
  - { part: "valve[0]", text: Intake valve, note: Lets air and fuel in, side: left }
  - { part: "cam[1]", text: Exhaust cam, note: Turns at half speed, side: right }
  - { part: piston, text: Piston, note: Pushed once in four strokes, side: left }
  - { part: conrod, text: Connecting rod, note: Turns a push into rotation, side: left }
  - { part: flywheel, text: Flywheel, note: Drives the other three, side: right }
