title: A circle becomes a stride
hint: Drag the crank, forwards or back. The foot runs level, then lifts and swings home.
about: >-
  Two legs of Theo Jansen's kind on one crank. Each is six links, pinned so that nothing is left free: where
  the crank stands decides where every link is. The lengths are chosen so that a foot moves along a
  nearly level line for half of each turn, and is carried back through the air in the other half.
number: 14

facts:
  throw: { value: 15, unit: units, source: "the crank m of Theo Jansen's published leg; the other lengths are his too" }
theme:
  accent: "#1B6B4F"
  ink: "#2B2620"
  paper: "#FBF6EA"
  dark: { accent: "#5FC79B", ink: "#F1EBDD", paper: "#141A17" }

sizes:
  hip: [38, -7.8]               # the fixed pivot, from the crank's axle
  axle_z: 118
  layer: 3.5
  wall_y: 20

inputs:
  crank: { slider: [-360, 720], start: 120, label: Crank, unit: °, part: arm }
  run:   { toggle: Walk on }
state: { walked: 0 }
eased: { hand: { to: crank, speed: 200 } }
rules:
  - { every: dt, if: run, do: walked += 120 * dt }
let:
  angle: hand + walked
  # Read from the links: the shin as written points straight down, and so does the foot.
  height: "91.85 + hip[1] - 39.3 * cos(leg[0].shin_at) - 49 * cos(leg[0].shin_at + leg[0].foot_at)"
  stride: "39.3 * sin(leg[0].shin_at) + 49 * sin(leg[0].shin_at + leg[0].foot_at) - hip[0]"
  is_down: height < 3
readouts:
  - { label: Crank, text: "{angle % 360:.0f}°" }
  - { label: Left foot, text: "{is_down ? 'Pushing' : 'In the air'}", note: "{abs(height):.1f} high", tone: "is_down ? 'accent' : 'ink'" }
  - { label: Along the stride, text: "{stride + 71.5:.0f}", note: of 68 }
tour:
  - { say: The foot comes down and runs level., set: { crank: 400 }, view: &side { turn: -36, tilt: 18 }, until: hand == 400, expect: is_down }
  - { say: Then it lifts and swings home., set: { crank: 550 }, view: *side, until: hand == 550, expect: height > 15 }
  - { say: Turn the crank back and it walks backwards., set: { crank: 120 }, until: hand == 120 }
  - { say: "The crank only goes round, yet each foot runs level, then steps.", set: { run: true }, wait: 5, expect: walked > 590 }

components:
  # `side` is -1 or 1. The triangles lie in layer `at`, with links behind them and in front.
  leg:
    params: { side: ~, at: ~ }
    sizes:
      x: side * hip[0]
      z: axle_z + hip[1]
      y: wall_y - 3 - layer * (at + 0.5)
    parts:
      thigh:
        bar: { length: 41.5, angle: 90, third: [-side * 40.1, 55.8], h: layer, pins: [0, -1, 1] }
        axis: -y
        anchor: a
        at: [x, y, z]
        material: dark
        turn: { about: a, free: true }
      shin:
        bar: { length: 39.3, angle: -90, h: layer, pins: [0, 2] }
        axis: -y
        anchor: a
        at: [x, y + layer, z]
        material: metal
        turn: { about: a, free: true, as: shin_at }
      foot:
        bar: { length: 49, angle: -90, third: [side * 36.7, 65.7], h: layer, pins: [0, 0, 1] }
        in: shin.b
        anchor: a
        at: [0, 0, layer]
        material: dark
        turn: { about: a, free: true, as: foot_at }
      toe:
        lathe: [[0, 0], [4.2, 0], [4.2, 2], [1.575, 2], [1.575, 2 + layer], [0, 2 + layer]]
        chamfer: 0.3
        axis: -z
        in: foot.b
        at: [0, 0, 1]
        material: accent
      tendon:
        bar: { length: 39.4, angle: -90, h: layer }
        in: thigh.c
        anchor: a
        at: [0, 0, layer]
        material: metal
        turn: { about: a, free: true }
      upper:
        bar: { length: 50, angle: 90 - side * 50, h: layer, w: 6.4, bore: 3.15 }
        axis: -y
        anchor: a
        at: [throw, y + layer, axle_z]
        rides: arm
        material: metal
        turn: { about: a, free: true }
      lower:
        bar: { length: 61.9, angle: side * 40 - 90, h: layer, w: 6.4, bore: 3.15 }
        axis: -y
        anchor: a
        at: [throw, y - layer, axle_z]
        rides: arm
        material: metal
        turn: { about: a, free: true }
      post:
        lathe: [[0, 0], [6, 0], [6, 1.5], [3.6, 1.5], [3.6, 3 + layer * (at - 1)], [1.575, 3 + layer * (at - 1)], [1.575, 3 + layer * (at + 1)], [0, 3 + layer * (at + 1)]]
        axis: -y
        anchor: back
        at: [x, wall_y, z]
        material: metal

parts:
  base: { plate: { size: [216, 96] }, at: [0, 2] }
  legend: { nameplate: { text: JANSEN LEG }, on: base.top, at: [40, -32] }
  chart:
    box: [88, 26, 3]
    round: 3
    chamfer: 0.5
    on: base.top
    at: [-36, -28]
    marks: [{ trace: height, seconds: 6, high: 23, size: [78, 13], at: [0, 3.5], tone: accent }, { text: HEIGHT OF THE LEFT FOOT, size: 4, at: [0, -8] }]
  frame:
    extrude:
      h: 6
      outline:
        - { points: [[-30, 14], [30, 14], [12, axle_z - 18], ["hip[0]", axle_z - 14], ["hip[0]", axle_z - 1], [0, axle_z + 8], ["-hip[0]", axle_z - 1], ["-hip[0]", axle_z - 14], [-12, axle_z - 18]] }
        - { circle: 18, at: ["hip[0] * (2 * i - 1)", "axle_z + hip[1]"], repeat: 2 }
        - { circle: 30, at: [0, axle_z] }
        - { circle: 22 - 5 * i, at: [0, 42 + 23 * i - 1.5 * i * i], repeat: 3, cut: true }
        - { circle: 6.2, at: [0, axle_z], cut: true }
    axis: y
    fillet: 6
    chamfer: 0.6
    anchor: origin
    at: [0, wall_y + 3, 0]
  shoe: { box: [84, 16, 9], round: 4, chamfer: 0.6, on: base.top, at: [0, wall_y + 4], drill: frame, material: metal }
  shoe_screw: { screw: { d: 3.4 }, on: shoe.top, repeat: 2, step: [70, 0] }
  axle: { cylinder: { d: 6, h: 20 }, axis: y, anchor: front, at: [0, wall_y - 3, axle_z], material: metal }
  bush: { cylinder: { d: 16, h: 8, bore: 6.2 }, chamfer: 0.8, axis: y, anchor: front, at: [0, wall_y + 6, axle_z], material: metal }
  frame_screw: { screw: { d: 3, head: slot }, repeat: [2, 2], on: frame.origin, axis: -y, anchor: back, at: ["(2 * i - 1) * [20, 13][j]", -3, "[30, 74][j]"] }
  arm:
    name: crank
    bar: { length: throw, w: 11, h: layer, bore: 3.15, pins: [0, 4] }
    axis: -y
    anchor: a
    at: [0, wall_y - 3 - layer / 2, axle_z]
    material: accent
    turn: { about: a, by: angle }
  boss: { cylinder: { d: 11, h: 2.8, bore: 6.2 }, axis: y, anchor: back, at: [0, wall_y - 0.1, axle_z], rides: arm, material: metal }
  leg: { use: leg, with: { side: 2 * i - 1, at: 2 + i }, repeat: 2 }
  track:
    box: [170, 18, axle_z - 91.85 - 4.2 - 14]
    round: 3
    chamfer: 0.6
    on: base.top
    at: [0, 3]
    marks: [{ ticks: 33, major: 4, length: 160, size: 3.6, on: front, at: [0, 0, 1] }]
  track_screw: { screw: { d: 2.6, head: slot }, in: track.top, repeat: 2, step: [160, 0] }

joins:
  - ["leg[0].upper.b", "leg[0].thigh.b"]
  - ["leg[0].lower.b", "leg[0].shin.b"]
  - ["leg[0].tendon.b", "leg[0].foot.c"]
  - ["leg[1].upper.b", "leg[1].thigh.b"]
  - ["leg[1].lower.b", "leg[1].shin.b"]
  - ["leg[1].tendon.b", "leg[1].foot.c"]

labels:
  - { part: "leg[0].thigh", text: Thigh, note: Rocks on a fixed pin, side: left }
  - { part: "leg[0].foot", text: Foot, note: Level for half a turn, side: left }
  - { part: arm, text: Crank, note: The only part that is driven, side: right }
  - { part: "leg[1].tendon", text: Tendon, note: Keeps the foot upright, side: right }
