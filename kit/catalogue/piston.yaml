about: A glass cylinder between tied end caps, whose rod comes out by `stroke` as `value` goes from `low` to `high`.
example: { d: 18, stroke: 30, value: 0.5 }
footprint: [-14, -14, 0, 14, 14, 68.2]
ranges: { d: [8, 50], stroke: [6, 100] }
params:
  d: 18                                 # of the piston
  stroke: d * 1.6                       # how far it travels
  value: 0                              # how far it is out
  low: 0                                # the value when in
  high: 1                               # the value when out
sizes:
  cap: d * 0.28
  thick: d * 0.3
  inner: stroke + thick + 0.4
  w: d * 1.55
body: [base, gland]
anchors:
  tip: end.top
  port: base.front
parts:
  base: { box: [w, w, cap], round: d * 0.2, chamfer: d * 0.03 }
  barrel: { cylinder: { d: d * 1.12 + 0.3, h: inner, bore: d + 0.3 }, on: base.top, material: glass }
  gland:
    extrude: { outline: [{ rect: [w, w] }, { circle: d * 0.3 + 0.3, cut: true }], h: cap }
    round: d * 0.2
    chamfer: d * 0.03
    on: barrel.top
  tie:
    screw: { d: d * 0.12, head: hex, length: inner + cap * 1.6 }
    on: gland.top
    corners: d * 0.21
    drill: base
  head:
    cylinder: { d: d, h: thick }
    chamfer: d * 0.03
    on: base.top
    at: [0, 0, 0.2]
    material: dark
    slide: { axis: z, by: "stroke * clamp((value - low) / (high - low), 0, 1)", range: [0, stroke] }
  ram: { cylinder: { d: d * 0.3, h: stroke + cap + d * 0.2 }, on: head.top, material: metal }
  end: { cylinder: { d: d * 0.55, h: d * 0.22, sides: 6 }, chamfer: d * 0.025, on: ram.top, material: metal }
