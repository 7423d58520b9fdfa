about: A funnel with a rim and a flanged spout, which holds a `pile` and feeds a stream through its `outlet`.
example: { d: 46, bore: 9 }
footprint: [-24.7, -24.7, 0, 24.7, 24.7, 36.8]
ranges: { d: [30, 100], h: [22, 90], bore: [3, 16] }
params:
  d: 46                                 # of the bowl
  h: d * 0.8                            # overall
  bore: d * 0.2                         # of the spout
sizes:
  wall: 0.9 + d * 0.012
  neck: bore / 2 + wall * 1.5
  stem: h * 0.2
  rise: h - stem
body: [spout, bowl]
anchors:
  inlet: { at: [0, 0, h], face: top }
  throat: [0, 0, stem]
  outlet: { at: [0, 0, 0], face: bottom }
parts:
  spout:
    lathe: [[bore / 2, 0], [neck + wall * 2, 0], [neck + wall * 2, stem * 0.35], [neck, stem * 0.35], [neck, stem], [bore / 2, stem]]
    chamfer: min(0.3, wall * 0.18)      # a wider one would not touch the end of a pipe
    material: metal
  bowl:
    lathe: [[0, 0], [neck, 0], [d / 2, rise * 0.72], [d / 2, rise], [0, rise]]
    hollow: wall
    on: spout.top
    cut:
      hole: { cylinder: { d: bore, h: rise }, in: bottom }
  rim:
    cylinder: { d: d + wall * 2.4, h: wall * 1.5, bore: d + 0.1 }
    chamfer: wall * 0.25
    in: bowl.top
