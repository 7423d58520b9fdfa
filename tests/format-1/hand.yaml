title: Count to 31 on one hand
hint: Drag the count. Each raised finger adds its weight, and each weight is twice the one on its right.
about: >-
  Binary counting drawn as a robotic hand. Each finger is one bit: raised it is a 1, curled it is a 0.
  From the little finger to the thumb they weigh 16, 8, 4, 2 and 1, and the count is the sum of the
  raised ones, so five fingers show every number from 0 to 31, each in exactly one way.
number: 5

facts:
  fingers: { value: 5, unit: bits, source: one bit for each finger of a hand }
sizes:
  weights: [16, 8, 4, 2, 1]
  pitch: 25.5                   # a finger is 24.4 across its nuts, so each keeps to its own slab
  splay: 30                     # the thumb's slab leans away from the others
  seat_x: [-1.5 * pitch, -0.5 * pitch, 0.5 * pitch, 1.5 * pitch, 66]
  seat_z: [76, 84, 88, 84, 37.6]
  lug: 12                       # from a seat to its hinge
  sheet: 1.8                    # a cheek's thickness
  shim: 0.5                     # a washer's

inputs:
  count: { slider: [0, 31], step: 1, start: 19, label: Count }
let:
  bits: "map(weights, w => floor(count / w) % 2)"
  terms: "filter(weights, w => floor(count / w) % 2 == 1)"
  digits: "map(range(fingers), n => bits[n] ? (sum(map(range(n), m => bits[m])) ? ' + ' : '') + weights[n] : '')"
eased:
  curl: { to: "map(bits, b => 1 - b)", time: 0.7, stagger: 0.04 }
always: ["sum(terms) == count", "count < 2 ** fingers"]
readouts:
  - { label: Binary, text: "{bits[0]}{bits[1]}{bits[2]}{bits[3]}{bits[4]}", tone: accent }
  - { label: Raised fingers, text: "{count ? digits[0] + digits[1] + digits[2] + digits[3] + digits[4] : 'none'}" }
  - { label: Decimal, text: "{count}", note: of 31 }
tour:
  - { say: "A raised finger is a 1. These three make 16 + 2 + 1, or 19.", wait: 2.5, expect: "bits == [1, 0, 0, 1, 1]" }
  - { say: "Four fingers reach only 15, one short of the fifth alone.", set: { count: 15 }, wait: 2.5, expect: "bits == [0, 1, 1, 1, 1]" }
  - { say: "Add one, and the carry runs through all five fingers.", set: { count: 16 }, wait: 2.5, expect: "bits == [1, 0, 0, 0, 0]" }
  - { say: "An open hand is 31, the most that five bits can hold.", set: { count: 31 }, wait: 2.5, expect: "sum(bits) == fingers" }

# Every turning part is convex and meets its neighbours on a plane, which keeps redrawing cheap.
components:
  # Hinged at its origin. Each segment's cheeks lie one washer inside those of the segment before.
  phalanx:
    params: { length: ~, w: ~, r: ~, first: false, weight: 0 }
    sizes: { gap: w - 2 * sheet, span: length - 17.6, mid: length / 2 }
    parts:
      cheek: { box: [sheet, 2 * r, length + 2 * r], axis: x, round: r, anchor: center, at: [0, 0, mid], repeat: 2, step: [w - sheet, 0, 0] }
      axle: { cylinder: { d: 2 * r - 1.6, h: gap }, axis: x, anchor: center, repeat: "first ? 0 : 1", material: dark }
      washer: { cylinder: { d: 10, h: shim }, axis: x, anchor: center, repeat: 2, step: ["first ? gap - shim : w + shim", 0, 0], material: metal }
      hub:
        cylinder: { d: r * 1.35, h: 0.8 }
        axis: x
        anchor: center
        repeat: [2, "first ? 2 : 1"]
        at: [(i - 0.5) * (w + 0.8), 0, (1 - j) * length]
        material: metal
      nut:
        cylinder: { d: r * 0.72, h: 1.4, sides: 6 }
        axis: x
        anchor: center
        repeat: [2, "first ? 2 : 1"]
        at: [(i - 0.5) * (w + 3), 0, (1 - j) * length]
        material: metal
      core: { box: [gap, 2 * r - 1.6, span], anchor: center, at: [0, 0, mid], material: metal }
      pad: { box: [gap - 1.2, 1.6, span - 1], on: core.front }
      rib: { box: [gap - 3.4, 0.9, 1.5], on: pad.front, repeat: "first ? 4 : 3", step: [0, 0, "span / (first ? 4.8 : 3.8)"], material: dark }
      guard:                    # on the knuckle, it shows the weight while the finger is curled
        box: [gap - 1.2, 1.6, span - 1]
        on: core.back
        marks: [{ text: "{weight}", on: back, rotate: 180, size: 10.5, repeat: "first ? 1 : 0" }]
      bolt: { cylinder: { d: 3, h: 0.9, sides: 6 }, on: guard.back, repeat: "first ? 0 : 2", step: [0, 0, span / 2], material: metal }
      rivet:
        cylinder: { d: 2.2, h: 0.6 }
        axis: x
        anchor: center
        repeat: [2, 3]
        at: [(i - 0.5) * (w + 0.6), 0, mid + (j - 1) * span * 0.36]
        material: metal
  fingertip:
    params: { raised: ~, weight: ~, w: ~ }
    parts:
      cheek:
        extrude: { outline: "M-6 8.4L-6 0A6 6 0 0 1 6 0L6 8.4Z", h: sheet }
        axis: x
        anchor: origin
        repeat: 2
        step: [w - sheet, 0, 0]
      axle: { cylinder: { d: 10.4, h: w - 2 * sheet }, axis: x, anchor: center, material: dark }
      washer: { cylinder: { d: 10, h: shim }, axis: x, anchor: center, repeat: 2, step: [w + shim, 0, 0], material: metal }
      collar: { box: [15.4, 13, 2], round: 2, at: [0, 0, 8.4], material: metal }
      tip:
        extrude: { outline: "M-7 0L7 0L7 11A7 7 0 0 1 -7 11Z", h: 11.6 }
        axis: y
        chamfer: 1.4
        on: collar.top
        material: "raised ? 'accent' : 'body'"
      badge: { box: [10.8, 0.7, 10], on: tip.front, at: [0, 0, -1.8], marks: [{ text: "{weight}", on: front, size: 8.5 }] }
      nail: { box: [7.5, 0.7, 9], axis: y, round: 3, on: tip.back, at: [0, 0, 1.5], material: metal }
      rivet: { cylinder: { d: 2.2, h: 0.6 }, axis: x, anchor: center, repeat: [2, 2], at: [(i - 0.5) * 14.6, 0, 14.4 + j * 4.4], material: metal }
  # Stands on its seat. The angle is the eased bit plus a flex that never rests.
  finger:
    params: { n: ~, near: ~, far: ~ }
    parts:
      proximal:
        use: phalanx
        with: { length: near, w: 20, r: 8, first: true, weight: "weights[n]" }
        at: [0, 0, lug]
        turn: { axis: x, about: origin, by: "81 * curl[n] - 3 + 3 * sin(t * 130 + n * 55)", range: [-7, 82] }
      middle:
        use: phalanx
        with: { length: far, w: 15.4, r: 7 }
        at: [0, 0, lug + near]
        rides: proximal
        turn: { axis: x, about: origin, by: "73 * curl[n] + 4 + 3 * sin(t * 130 + n * 55 - 25)", range: [0, 81] }
      distal:
        use: fingertip
        with: { raised: "bits[n]", weight: "weights[n]", w: 10.8 }
        at: [0, 0, lug + near + far]
        rides: middle
        turn: { axis: x, about: origin, by: "41 * curl[n] + 2 + 3 * sin(t * 130 + n * 55 - 50)", range: [-2, 47] }
  # A finger's fixed half.
  mount:
    params: { n: ~ }
    sizes: { motors: "n < 4 ? 1 : 0" }  # the thumb's lies across the palm
    parts:
      knuckle:
        extrude: { outline: [{ circle: 14.4, at: [0, lug] }, { rect: [14.4, lug], at: [0, lug / 2] }], h: 15.4 }
        axis: x
        chamfer: 0.5
        anchor: origin
        at: ["seat_x[n]", 0, "seat_z[n]"]
        rotate: [0, "n == 4 ? splay : 0", 0]
        material: dark
      motor:
        lathe: [[0, 0], [8, 0], [8, 3], [7.2, 3], [7.2, 17], [8, 17], [8, 19], [0, 19]]
        at: [(n - 1.5) * 23, 0, 31]
        repeat: motors
        material: metal
      gearbox: { cylinder: { d: 13, h: 7 }, chamfer: 0.8, on: "motor[i].top", repeat: motors, material: dark }
      spindle: { lathe: [[0, 0], [3.6, 0], [3.6, 3], [1.8, 3], [1.8, 9], [3.6, 9], [3.6, 12], [0, 12]], on: "gearbox[i].top", repeat: motors, material: metal }

parts:
  base: { plate: { size: [176, 124] } }
  legend: { nameplate: { text: FIVE BITS, size: 4.4 }, on: base.top, at: [70, 2], rotate: [0, 0, 90] }

  # The register repeats the fingers as digits, each behind its weight.
  register:
    box: [112, 27, 4]
    round: 4
    chamfer: 0.7
    on: base.top
    at: [-6, -42]
    marks: [{ text: "{weights[i]}", on: top, at: [(i - 2) * 18.5, -8.2], size: 6, repeat: 5 }]
  register_screw: { screw: { d: 2.6, head: slot, length: 3, slot: 20 + 50 * index }, on: register.top, corners: 5.5 }
  bezel: { box: [16, 15, 1.6], round: 2.6, on: register.top, at: [0, 3.6], repeat: 5, step: [18.5, 0], material: "bits[i] ? 'accent' : 'dark'" }
  numeral: { box: [12.6, 11.6, 0.5], round: 1.4, on: "bezel[i].top", repeat: 5, marks: [{ text: "{bits[i]}", on: top, size: 9 }] }

  flange:
    lathe: [[0, 0], [38, 0], [38, 4], [27, 4], [27, 8], [0, 8]]
    chamfer: 0.7
    on: base.top
    at: [-6, 17]
  anchor_bolt: { screw: { d: 3.6, length: 4 }, on: flange.top, at: [0, 0, -4], ring: { count: 8, d: 65, start: 22.5 } }
  column:
    lathe: [[0, 0], [14, 0], [14, 4], [11, 6], [11, 20], [14, 22], [14, 26], [0, 26]]
    on: flange.top
    material: dark
  strut: { lathe: [[0, 0], [3.4, 0], [3.4, 3], [2.1, 3], [2.1, 23], [3.4, 23], [3.4, 26], [0, 26]], on: flange.top, ring: { count: 6, d: 43 }, material: metal }
  cuff:
    cylinder: { d: 54, h: 5 }
    chamfer: 0.8
    on: column.top
    marks: [{ ticks: 64, major: 4, ring: 51, size: 3, on: top }]
  yoke:
    extrude: { outline: [{ circle: 20, at: [0, 12] }, { rect: [20, 12], at: [0, 6] }], h: 5 }
    axis: x
    chamfer: 0.6
    on: cuff.top
    repeat: 2
    step: [33, 0]
    material: metal
  wrist: { cylinder: { d: 18, h: 28 }, axis: x, chamfer: 0.8, on: cuff.top, at: [0, 0, 3], material: dark }
  wrist_pin: { screw: { d: 6, head: hex, length: 4 }, on: "i ? yoke[1].right : yoke[0].left", at: [0, 0, 1], repeat: 2 }

  palm:
    extrude:
      h: 20
      outline:
        - points: [[-12, -9], [12, -9], [12, 0], [32, 0], [69.3, 17.2], [77.26, 31.1], [51, 46.26], [51, 84], [pitch, 84], [pitch, 88],
                   [0, 88], [0, 84], [-pitch, 84], [-pitch, 76], [-51, 76], [-51, 24], [-30, 0], [-12, 0]]
        - { rect: [92, 38], at: [0, 50], cut: true }
    axis: y
    round: 2.5
    fillet: 2
    chamfer: 0.9
    on: wrist.top
    anchor: origin
    at: [0, 0, 5]
    drill: wrist
    anchors:
      face: { on: origin, at: [0, -10, 0], face: front }
      edge: { on: origin, at: [51, 0, 66], face: right }
  backplate: { box: [98, 2, 46], axis: y, round: 4, in: palm.origin, anchor: center, at: [0, 11, 50], material: metal }
  heel:
    extrude: { outline: [[-27, 5], [30, 5], [62, 20], [66, 26], [-45, 26]], h: 1.6 }
    axis: y
    round: 3
    in: palm.origin
    anchor: origin
    at: [0, -10.8, 0]
    material: metal
    anchors: { face: { on: origin, at: [0, -0.8, 0], face: front } }
    cut:
      vent: { box: [2.4, 4, 11], axis: y, round: 1.2, in: origin, at: [4, 0, 15.5], repeat: 7, step: [5.5, 0, 0] }
  heel_screw:
    screw: { d: 2.6, head: slot, length: 1.5, slot: 15 + 65 * i }
    on: heel.face
    at: ["[-35, -24, 29, 58][i]", 0, "[22, 9.5, 9.5, 22.4][i]"]
    repeat: 4
  frame_screw:
    screw: { d: 2.6, length: 4 }
    on: palm.face
    at: ["seat_x[i]", 0, "(seat_z[i] + 69) / 2"]
    repeat: 4
  thumb_motor: { lathe: [[0, 0], [5, 0], [5, 1.2], [3.6, 1.2], [3.6, 3], [0, 3]], chamfer: 0.3, on: palm.face, at: [56, 0, 34], material: dark }
  side_screw: { screw: { d: 3.2, length: 3 }, on: palm.edge, repeat: 2, step: [0, 0, 20] }

  drive: { use: mount, with: { n: i }, repeat: 5, in: palm.origin }
  digit:
    use: finger
    with: { n: i, near: "[31, 36, 38, 36, 28][i]", far: "[26, 28, 30, 28, 26][i]" }
    repeat: 5
    in: palm.origin
    at: ["seat_x[i]", 0, "seat_z[i]"]
    rotate: [0, "i == 4 ? splay : 0", 0]

labels:
  - { part: "digit[0].distal.tip", text: "{bits[0] ? 'Raised: a 1' : 'Curled: a 0'}", note: The highest bit is worth 16, tone: "bits[0] ? 'accent' : 'ink'", side: left }
  - { part: "digit[4].distal.tip", text: "{bits[4] ? 'Odd' : 'Even'}", note: The thumb flips at every step, tone: "bits[4] ? 'accent' : 'ink'", side: right }
  - { part: "bezel[0]", text: Register, note: The same five bits as digits, tone: ink, side: left }
