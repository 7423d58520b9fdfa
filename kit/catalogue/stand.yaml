about: A column in a screwed base flange, for clamps to hold on to.
example: { h: 90 }
footprint: [-19, -19, 0, 19, 19, 90]
ranges: { h: [40, 260], d: [5, 22] }
params:
  h: 100                                # overall
  d: 10                                 # of the column
sizes:
  sole: d * 0.4
  socket: min(d * 1.4, h * 0.3)
body: [base, column]
anchors:
  shoulder: { at: [0, 0, sole + socket], face: top }
parts:
  base: { box: [d * 3.8, d * 3.8, sole], round: d * 0.5, chamfer: d * 0.05 }
  boss:
    cylinder: { d: d * 1.75, h: socket, bore: d + 0.1 }
    chamfer: d * 0.06
    on: base.top
  column: { cylinder: { d: d, h: h - sole }, chamfer: d * 0.08, on: base.top, material: metal }
  screw: { screw: { d: d * 0.34 }, on: base.top, corners: d * 0.62 }
