title: One swing, one tick
hint: Lower the bob, and the clock runs slow. Let the swing die down, and it stops.
about: >-
  A pendulum clock with a deadbeat escapement. A spring in the barrel tries to spin the wheels as fast
  as it can. Two pallets, rocked by the pendulum, take turns at catching the escape wheel, which gets
  by half a tooth for each swing. So the spring gives the power, and the pendulum alone sets the pace.
number: 13

facts:
  teeth: { value: 15, unit: teeth, source: chosen for this example }
  beat: { value: 1, unit: s, source: "a pendulum 994 mm long swings once a second, by T = 2π√(L/g)" }
sizes:
  r: 30                         # of the escape wheel
  half: 42                      # half the angle between the pallets, which span three teeth and a half
  reach: r * tan(half)          # from the anchor's pivot to a pallet
  wide: 3.9                     # of a pallet
  escape_z: 142
  pivot_z: escape_z + r / cos(half)
  barrel_at: [-46.62 * cos(50), escape_z - 46.62 * sin(50)]
  wall_y: 22

inputs:
  length: { slider: [700, 1000], step: 10, start: 990, label: Pendulum, unit: mm, part: bob }
  swing:  { slider: [0, 6], step: 0.5, start: 5, label: Swing, unit: ° }
state: { phase: 90 }
let:
  period: 2 * beat * sqrt(length / 994)
  ticks: floor(turned * teeth / 180)
eased:
  arc:  { to: swing, speed: 4 }
  drop: { to: length, time: 0.4 }
rules:
  - { every: dt, do: phase += 360 * dt / period }
readouts:
  - { label: Ticks, text: "{ticks}", note: half a tooth each, tone: accent }
  - { label: One swing, text: "{period / 2:.2f}", note: seconds }
  - { label: Wheel, text: "{arc < 2 ? 'Held' : 'Escaping'}", note: "{turned:.0f}° so far", tone: "arc < 2 ? 'alert' : 'ink'" }
tour:
  - { say: Each swing frees the wheel for half a tooth., until: ticks == 4, expect: t > 3 }
  - { say: "Face on: one pallet lets go as the other catches.", view: { turn: -45, tilt: 0, focus: [yoke, wheel] }, labels: [pallet, wheel], until: ticks == 8 }
  - { say: "A shorter pendulum swings faster, so the clock does too.", set: { length: 700 }, until: ticks == 13, expect: t < 12.4 }
  - { say: "With too little swing, no tooth escapes.", set: { swing: 1 }, wait: 3.5, expect: ticks <= 14 }
  - { say: "At its old length and swing, it keeps time again.", set: { swing: 5, length: 990 }, until: ticks == 17 }

parts:
  base: { plate: { size: [200, 104] } }
  legend: { nameplate: { text: DEADBEAT }, on: base.top, at: [40, -36] }
  frame:
    extrude:
      h: 6
      outline:
        - { points: [[-74, 14], [-58, 14], [-27, 104], [0, 126], [27, 104], [58, 14], [74, 14], [39, 114], [9, 146], [8, pivot_z], [-8, pivot_z], [-9, 146], [-39, 114]] }
        - { rect: [132, 11], at: [0, 19.5] }
        - { rect: [104, 8], at: [0, 56] }
        - { circle: 24, at: [0, pivot_z] }
        - { circle: 30, at: [0, escape_z] }
        - { circle: 30, at: barrel_at }
    axis: y
    fillet: 5
    round: 2
    chamfer: 0.6
    anchor: origin
    at: [0, wall_y + 3, 0]
  shoe: { box: [26, 16, 12], round: 3, chamfer: 0.6, on: base.top, at: [0, wall_y - 8], repeat: 2, step: [124, 0], material: metal }
  shoe_screw: { screw: { d: 3.2 }, repeat: [2, 2], on: "shoe[j].top", at: [13 * i - 6.5, 0] }
  arbor:
    lathe: [[0, 0], [6.5, 0], [6.5, 2], [2.5, 2], [2.5, "[29, 37, 19][i]"], [0, "[29, 37, 19][i]"]]
    axis: -y
    repeat: 3
    anchor: back
    at: ["[0, 0, barrel_at[0]][i]", wall_y, "[escape_z, pivot_z, barrel_at[1]][i]"]
    material: metal

  # Nothing but the pallets holds this wheel back.
  wheel:
    name: escape wheel
    extrude:
      h: 3.5
      outline:
        - { circle: r * 1.6 }
        - { points: [[r * 0.77, 1.6], [r, 0], [r, 0.4], [r * 0.73, 6.4]], rotate: 360 / teeth * i, repeat: teeth }
        - { path: "M7.2 1.4 L19.9 1.4 A20 20 0 0 1 7.5 18.5 L3.6 6.4 A7.3 7.3 0 0 0 7.2 1.4 Z", rotate: 72 * i, repeat: 5, cut: true }
        - { circle: 5.2, cut: true }
    axis: y
    anchor: origin
    at: [0, 0, escape_z]
    material: dark
    turn: { axis: y, about: origin, against: yoke, toward: high, speed: 300, as: turned }
  collet: { cylinder: { d: 10, h: 3, bore: 5.2 }, chamfer: 0.5, on: wheel.origin, axis: y, anchor: back, at: [0, -1.75, 0], material: metal }
  pinion: { gear: { teeth: 8, module: 1.665, h: 7, bore: 5.2 }, axis: y, in: wheel.origin, anchor: origin, at: [0, 11, 0], material: metal }
  great_wheel:
    gear: { teeth: 48, module: 1.665, h: 4, bore: 5.2 }
    mesh: { with: pinion, angle: 130 }
    cut:
      window: { cylinder: { d: 17, h: through }, axis: y, in: origin, repeat: 6, at: [25 * cos(60 * i), 0, 25 * sin(60 * i)] }
  barrel: { cylinder: { d: 28, h: 5, bore: 5.2 }, chamfer: 0.8, on: great_wheel.front, material: metal }
  barrel_screw: { screw: { d: 2, head: slot }, on: barrel.front, ring: { count: 6, d: 20 } }

  yoke:
    name: anchor
    extrude:
      h: 3.5
      outline:
        - { circle: 12 }
        - { points: [[0, -2.6], [reach + 3, -1.6], [reach + 3, 1.8], [0, 2.6]], rotate: -90 + (2 * i - 1) * (112 - half), repeat: 2 }
        - { circle: 5.2, cut: true }
    axis: y
    round: 0.8
    fillet: 3
    anchor: origin
    at: [0, 0, pivot_z]
    material: metal
    turn: { axis: -y, about: origin, by: arc * sin(phase), range: [-6, 6] }
  # A tooth rests on a pallet's arc, and then slides off its sloping end.
  pallet:
    extrude:
      h: 3.5
      outline: "map(map(range(16), k => [reach + (k < 8 == (i == 0) ? wide : -wide) / 2, k < 8 ? -18.4 + k * 17.4 / 7 : 2 - (k - 8) * 20.4 / 7]), p => [p[0] * cos(half + p[1]) * (2 * i - 1), -p[0] * sin(half + p[1])])"
    axis: y
    repeat: 2
    in: yoke.origin
    drill: yoke
    anchor: origin
    material: accent
  spacer: { cylinder: { d: 9, h: 8, bore: 5.2 }, axis: y, in: yoke.origin, anchor: back, at: [0, -1.75, 0], material: metal }
  rod:
    name: pendulum
    extrude: { h: 2, outline: [{ circle: 11 }, { rect: [3, 148], at: [0, -74] }, { circle: 5.2, cut: true }] }
    axis: y
    fillet: 4
    in: spacer.front
    anchor: origin
    at: [0, -1, 0]
    material: metal
  bob:
    lathe: [[0, 0], [10, 0], [18, 2.5], [18, 5.5], [10, 8], [0, 8]]
    axis: y
    in: rod.origin
    at: [0, 0, -124]
    cut:
      slot: { box: [3.2, 2.2, 40], in: center }
    material: metal
    slide: { axis: z, by: (1000 - drop) * 0.12, range: [0, 36] }
  gauge:
    box: [46, 3, 12]
    axis: y
    round: 2
    chamfer: 0.4
    on: base.top
    at: [0, -4]
    marks: [{ ticks: 13, major: 6, length: 33, size: 4, on: front, at: [0, 0, 3] }]
  gauge_foot: { box: [8, 12, 3], round: 2, on: base.top, at: [0, -4], repeat: 2, step: [54, 0], material: metal }
  gauge_screw: { screw: { d: 2.2, head: slot }, repeat: 2, on: "gauge_foot[i].top" }
  frame_screw: { screw: { d: 3, head: slot }, repeat: 6, on: frame.origin, axis: -y, anchor: back, at: ["[-51.5, 51.5, 0, 33, -60.5, 60.5][i]", -3, "[56, 56, 56, 109, 30, 30][i]"] }

labels:
  - { part: "pallet[1]", text: Pallet, note: Stops and frees the wheel, side: right }
  - { part: wheel, text: Escape wheel, note: Half a tooth for each swing, side: right }
  - { part: barrel, text: Spring barrel, note: Pushes all the time, side: left }
  - { part: bob, text: Pendulum, note: Its length sets the pace, side: right }
