about: A flat washer that fits a rod or a screw of diameter `d`.
example: { d: 8 }
footprint: [-8.8, -8.8, 0, 8.8, 8.8, 1.4]
ranges: { d: [2, 30], h: [0.4, 5] }
params:
  d: 6                                  # of the rod
  h: max(0.5, d * 0.18)                 # thickness
body: disc
anchors:
  hole: [0, 0, h / 2]
parts:
  disc:
    cylinder: { d: d * 2.2, h: h, bore: d + 0.2 }
    chamfer: min(d * 0.05, h / 4)
