title: Trade speed for torque
hint: Turn the crank. The drum turns a twelfth as far, with twelve times the torque.
about: >-
  A hand winch with a compound gear train. A pinion of 10 teeth drives a wheel of 30, and a second pinion on
  that wheel's shaft drives a wheel of 40. The two ratios multiply, 3 by 4, so the drum turns a twelfth as far
  as the crank, with twelve times the torque. Friction aside, turns times torque is the same on every shaft.
number: 10

facts:
  small: { value: 10, unit: teeth, source: chosen for this example }
  middle: { value: 30, unit: teeth, source: chosen for this example }
  large: { value: 40, unit: teeth, source: chosen for this example }
  effort: { value: 1, unit: N·m, source: chosen for this example }

sizes:
  first: middle / small
  ratio: first * large / small
  m: 3                          # the module: a gear's pitch diameter is teeth * m
  wind: 18.4                     # the diameter of a turn of rope
  # Where the three shafts pass through the frame: across, and up from the plate.
  xs: [pinion.center.x, wheel.center.x, bull.center.x]
  zs: [pinion.center.z - base.top.z, wheel.center.z - base.top.z, bull.center.z - base.top.z]

inputs:
  wound: { slider: [0, 10], start: 4.85, label: Crank, unit: turns, part: crank }
eased:
  turns: { to: wound, time: 0.8 }
readouts:
  - { label: Crank, text: "{turns:.2f}", note: "turns at {effort} N·m" }
  - { label: Middle shaft, text: "{turns / first:.2f}", note: "turns at {effort * first} N·m" }
  - { label: Drum, text: "{turns / ratio:.2f}", note: "turns at {effort * ratio} N·m", tone: accent }
tour:
  - { say: Let the load down., set: { wound: 0 }, wait: 2.5, expect: turns == 0 }
  - { say: Three turns of the crank turn the middle shaft once., set: { wound: 3 }, wait: 3.5, expect: turns / first == 1 }
  - { say: Six turns take the drum only half way round., set: { wound: 6 }, wait: 3.5, expect: turns / ratio == 0.5 }
  - { say: "In return, the drum lifts with twelve times the torque.", set: { wound: 9 }, wait: 4, expect: turns / ratio == 0.75 }

parts:
  base: { plate: { size: [236, 148] } }
  legend: { nameplate: { text: "RATIO 12:1", length: 50 }, on: base.top, at: [56, -60] }

  # Only the first gear is placed and turned. `mesh` places, phases and turns its mate.
  pinion:
    gear: { teeth: small, module: m, h: 9, bore: 8.2 }
    axis: -y
    on: base.top
    anchor: center
    at: [-80, 36, 54]
    material: dark
    turn: { axis: y, by: turns * 360 }
  wheel:
    gear: { teeth: middle, bore: 8.2 }
    mesh: { with: pinion, angle: 28 }
    material: metal
    cut: { hole: { cylinder: { d: 17, h: through }, in: front, ring: { count: 6, d: 55 } } }
  # The second pinion sits on the wheel, so it turns with it.
  second: { gear: { teeth: small, module: m, h: 9, bore: 8.2 }, on: wheel.front, at: [0, -3], material: dark }
  bull:
    gear: { teeth: large, bore: 8.2 }
    mesh: { with: second, angle: 10 }
    material: metal
    cut: { hole: { cylinder: { d: 27, h: through }, in: front, ring: { count: 6, d: 71 } } }

  frame:
    extrude:
      h: 8
      outline:
        - { points: [[-90, 0], [-90, 60], [-30, 92], [54, 104], [90, 16], [90, 0], [70, 0], [70, 14], [40, 84], [-24, 73], [-70, 48], [-70, 0]] }
        - { circle: 30, repeat: 3, at: ["xs[i]", "zs[i]"] }
        - { circle: 8.2, repeat: 3, at: ["xs[i]", "zs[i]"], cut: true }
    axis: y
    fillet: 4
    chamfer: 0.7
    on: base.top
    anchor: origin
    at: [0, 47]
    drill: shoe
  shoe: { saddle: { w: 14, h: 10, thickness: 26, toe: 9 }, on: base.top, at: [0, 47], repeat: 2, step: [160, 0], material: metal }
  near: { bearing: { d: 8, h: "zs[0]" }, on: base.top, at: ["xs[0]", -14], rotate: [0, 0, -90] }
  far: { bearing: { d: 8, h: "zs[2]" }, on: base.top, at: ["xs[2]", -33], rotate: [0, 0, -90] }

  # Shafts are links, so both of their ends are audited.
  input: { rod: { d: 8 }, from: { in: pinion, at: [0, 15] }, to: { on: crank.origin, at: [0, 2] }, material: metal }
  lay: { rod: { d: 8 }, from: { in: wheel, at: [0, 15] }, to: { on: second.front, at: [0, -5] }, material: metal }
  output: { rod: { d: 8 }, from: { in: bull, at: [0, 27] }, to: far.near, material: metal }
  collar: { cylinder: { d: 15, h: 5, bore: 8.2 }, chamfer: 0.6, on: "i ? second.front : pinion.front", repeat: 2, material: metal }

  ring:
    cylinder: { d: 46, h: 2.5, bore: 8.4 }
    chamfer: 0.5
    axis: y
    in: pinion
    at: [0, -57]
    rides: ground
    marks: [{ ticks: 40, major: 5, ring: 42, size: 3.5, on: front }]
  crank:
    extrude: { outline: [{ circle: 15 }, { points: [[-4.5, 0], [4.5, 0], [3, 28], [-3, 28]] }, { circle: 10, at: [0, 28] }], h: 4 }
    axis: y
    fillet: 3
    chamfer: 0.5
    on: ring.front
    anchor: origin
    at: [0, -2.2]
    material: dark
    turn: { axis: y, about: origin, by: turns * 360 }
  grip: { lathe: [[0, 0], [3, 0], [2.4, 4], [4.4, 13], [4.4, 17], [3, 19], [0, 19]], axis: -y, on: crank.origin, anchor: back, at: [0, -2, 28], material: dark }
  nut: { screw: { d: 4.4, head: hex, length: 1 }, on: crank.front, at: [0, 0, crank.origin.z - crank.center.z] }
  tally: { counter: { digits: 2, size: 9, value: turns }, on: base.top, at: [-36, -54] }

  drum:
    lathe: [[4.1, 0], [19, 0], [19, 3], [8, 3], [8, 41], [13, 41], [13, 44], [4.1, 44]]
    chamfer: 0.5
    on: bull.front
  bolt: { screw: { d: 2.6, head: hex, length: 2 }, on: bull.front, at: [0, -3], ring: { count: 6, d: 30 }, drill: drum }
  rope: { torus: { d: wind, thickness: 2.4 }, axis: y, in: drum, at: [0, -7.5], repeat: 9, step: [0, -2.4], rides: ground, material: accent }
  fall: { cable: { d: 2.2, sag: 0 }, from: { in: "rope[0]", at: [-wind / 2, 0, -4.6] }, to: eye.top, material: accent }
  load:
    lathe: [[0, 0], [12, 0], [12, 15], [9, 18], [3, 19], [0, 19]]
    chamfer: 0.6
    on: base.top
    at: ["xs[2] - wind / 2", "rope[0].center.y"]
    material: accent
    slide: { axis: z, by: turns / ratio * pi * wind }
  eye: { cylinder: { d: 8, h: 2.4, bore: 4 }, axis: y, on: load.top, material: metal }
  gauge: { dial: { d: 50, depth: 8, value: turns / ratio * 360, high: 300, sweep: 300, divisions: 5 }, on: far.near }

labels:
  - { part: crank, text: Crank, note: Fast and easy, side: left }
  - { part: wheel, text: First stage, note: "{small} teeth drive {middle}", side: left }
  - { part: bull, text: Second stage, note: "{small} teeth drive {large}", side: right }
  - { part: load, text: Load, note: Slow and strong, side: right }
  - { part: gauge, text: Output dial, note: 30° per crank turn, side: left }
