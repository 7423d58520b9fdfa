about: A levelling foot with a pad, a stem and a lock nut, which carries a part on its `top`.
example: { d: 20 }
footprint: [-10, -10, 0, 10, 10, 18]
ranges: { d: [8, 50], h: [6, 60] }
params:
  d: 18                                 # of the pad
  h: d * 0.9                            # overall
sizes:
  unit: min(d, h * 1.2)
  sole: unit * 0.3
body: [pad, stem]
anchors:
  ankle: [0, 0, sole]
parts:
  pad:
    lathe: [[0, 0], [d / 2, 0], [d / 2, sole * 0.5], [d * 0.26, sole], [0, sole]]
    chamfer: unit * 0.02
  stem: { cylinder: { d: d * 0.3, h: h - sole }, on: pad.top, material: metal }
  lock:
    cylinder: { d: d * 0.62, h: unit * 0.2, bore: d * 0.3 + 0.1, sides: 6 }
    chamfer: unit * 0.02
    in: stem.top
    material: metal
