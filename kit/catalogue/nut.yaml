about: A hexagon nut that fits a rod or a screw of diameter `d`.
example: { d: 8 }
footprint: [-7.6, -6.6, 0, 7.6, 6.6, 6.4]
ranges: { d: [2, 30], h: [1.5, 24] }
params:
  d: 6                                  # of the rod
  h: d * 0.8                            # thickness
body: hexagon
anchors:
  hole: [0, 0, h / 2]
parts:
  hexagon:
    cylinder: { d: d * 1.9, h: h, bore: d + 0.2, sides: 6 }
    chamfer: min(d * 0.07, h / 5)
