about: A push button in a screwed bezel, which goes down as `value` goes from 0 to 1.
example: { d: 14 }
footprint: [-13.3, -13.3, 0, 13.3, 13.3, 12.6]
ranges: { d: [6, 40], travel: [1, 12] }
params:
  d: 14                                 # of the cap
  travel: d * 0.25                      # how far it goes down
  value: 0                              # 0 is out, 1 is pressed
sizes:
  well: travel + d * 0.15
body: [base, bezel]
anchors:
  crown: cap.top
parts:
  base: { box: [d * 1.9, d * 1.9, d * 0.13], round: d * 0.28, chamfer: d * 0.03 }
  bezel: { cylinder: { d: d * 1.35, h: well, bore: d + 0.3 }, chamfer: d * 0.035, on: base.top, material: metal }
  cap:
    cylinder: { d: d, h: well + d * 0.12 }
    chamfer: d * 0.06
    on: base.top
    at: [0, 0, travel]
    material: dark
    slide: { axis: z, by: "-travel * clamp(value, 0, 1)", range: [-travel, 0] }
  screw: { screw: { d: d * 0.15, head: slot }, on: base.top, corners: d * 0.26 }
