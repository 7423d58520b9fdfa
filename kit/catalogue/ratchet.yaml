about: A saw-toothed wheel that turns counter-clockwise by `value` teeth, under a pawl that clicks over them.
example: { d: 40 }
footprint: [-19.9, -19.9, 0, 19.9, 26, 8.4]
ranges: { d: [24, 90], teeth: [10, 30], h: [2, 10], bore: [2, 7] }
params:
  d: 40                                 # over the teeth
  teeth: 16                             # how many
  h: "clamp(d * 0.1, 2, 8)"             # of the wheel
  bore: "clamp(d * 0.15, 2, 7)"         # the shaft's diameter
  value: 0                              # teeth turned
  loose: false                          # true: in place of `value`, a `pawl` turns its `wheel`, and its own pawl holds that; its value `turned` is in degrees
sizes:
  r: d / 2
  turn: 360 / teeth
  tooth: pi * d / teeth
  deep: tooth * 0.36
  root: r - deep
  boss: bore + 2 + d * 0.1
  sole: 1 + d * 0.03
  pivot: [r * 0.75, r * 1.08]
  nose: root + deep * 0.42 - pivot[1]
  lift: deep * 0.8 / pivot[0] * 180 / pi
body: hub
anchors:
  axle: [0, 0, sole + h / 2]
  hinge: pin.top
parts:
  frame:
    extrude:
      outline:
        - { circle: boss + r * 0.4 }
        - { rect: ["hypot(pivot[0], pivot[1])", r * 0.3], at: ["pivot[0] / 2", "pivot[1] / 2"], rotate: "atan2(pivot[1], pivot[0])" }
        - { circle: r * 0.44, at: ["pivot[0]", "pivot[1]"] }
        - { circle: boss + 0.3, cut: true }
      h: sole
    fillet: r * 0.1
    anchor: origin
    at: [0, 0, sole / 2]
    material: metal
  hub:
    cylinder: { d: boss, h: sole * 2 + h, bore: bore + 0.2 }
    chamfer: sole * 0.2
    material: metal
    turn: { axis: z, by: value * turn, against: "loose ? [pawl] : []", as: turned }
  wheel:
    extrude:
      outline:
        - { circle: root * 1.96 }
        - points: [[root * 0.7, 0], [r, 0], [root * cos(turn), root * sin(turn)], [root * 0.7 * cos(turn * 1.2), root * 0.7 * sin(turn * 1.2)]]
          rotate: 90 + (i + 0.25) * turn
          repeat: teeth
        - { circle: boss + 0.1, cut: true }
      h: h
    in: hub
    anchor: origin
    at: [0, 0, 0.1]
  pawl:
    extrude:
      outline:
        - { circle: r * 0.32 }
        - points: [["-pivot[0]", nose], ["tooth * 0.35 - pivot[0]", -r * 0.05], [0, -r * 0.05], [0, r * 0.14], ["r * 0.06 - pivot[0]", r * 0.06]]
        - { circle: r * 0.12 + 0.2, cut: true }
      h: h
    anchor: origin
    at: ["pivot[0]", "pivot[1]", sole + h / 2 + 0.1]
    material: dark
    turn:
      axis: z
      about: origin
      by: "-lift * interp(value % 1, [0, 0.62, 0.86, 1], [0, 1, 1, 0])"
      against: "loose ? [hub] : []"
      toward: high
      range: ["loose ? -lift * 1.5 : -lift", 0]
  pin:
    screw: { d: r * 0.12, head: slot, length: h + sole * 0.7 }
    on: frame.top
    at: ["pivot[0] - frame.size.x / 2 + boss / 2 + r * 0.2", "pivot[1] - frame.size.y / 2 + boss / 2 + r * 0.2", h + 0.2]
