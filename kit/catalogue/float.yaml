about: A float with a mast, which rises and falls with the `water` that it is in; its value `rise` is how far it is from where it is written.
example: { d: 20 }
footprint: [-10, -10, 0, 10, 10, 32.5]
ranges: { d: [8, 50], mast: [5, 90] }
params:
  water: []                             # a `water` effect
  d: 20                                 # of the float
  mast: d                               # its height above the float
body: drum
anchors:
  tip: rod.top
parts:
  drum:
    cylinder: { d: d, h: d * 0.6 }
    round: d * 0.2
    material: dark
    slide: { axis: z, against: water, as: rise }
  collar: { cylinder: { d: d * 0.3, h: d * 0.1, sides: 6 }, on: drum.top, material: metal }
  rod: { cylinder: { d: d * 0.13, h: mast - d * 0.1 + 0.5 }, on: collar.top, material: metal }
