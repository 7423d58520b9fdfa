about: An indicator lamp, whose glass dome takes the material `tone` while `value` is over a half.
example: { d: 12, value: 1 }
footprint: [-9.9, -8.6, 0, 9.9, 8.6, 16.2]
ranges: { d: [5, 36] }
params:
  d: 12                                 # of the dome
  value: 0                              # a number or a condition
  tone: "'accent'"                      # the material when lit, as text: "'alert'"
body: [base, dome]
anchors:
  bulb: dome.center
parts:
  base: { cylinder: { d: d * 1.65, h: d * 0.25, sides: 6 }, chamfer: d * 0.04 }
  collar: { cylinder: { d: d * 1.25, h: d * 0.25 }, chamfer: d * 0.04, on: base.top, material: metal }
  dome:
    lathe: [{ rect: [d / 2, d * 0.35], at: [d / 4, d * 0.175] }, { circle: d, at: [0, d * 0.35] }, { rect: [d, d * 3], at: [-d / 2, 0], cut: true }, { rect: [d * 2, d], at: [0, -d / 2], cut: true }]
    on: collar.top
    material: "value > 0.5 ? tone : 'glass'"
