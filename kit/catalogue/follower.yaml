about: A sprung stem in a guide, whose `nose` rests on what it works `against`. Its value `lift` is how far that has raised it.
example: { stroke: 10, roller: 10 }
footprint: [-6, -7.5, 0, 6, 7.5, 48.5]
ranges: { d: [3, 9], stroke: [4, 30], roller: [7, 18] }
params:
  against: []                           # the cam, or other parts
  stroke: 10                            # the most that it can rise
  d: 5                                  # of the stem
  roller: 0                             # the diameter of a roller that turns about y; 0 for a flat face
  face: d * 5                           # the width of the flat face
sizes:
  shoe: "roller ? roller + d * 0.7 : d * 0.5"
  gap: stroke + d * 1.8
  bush: d * 2.6
anchors:
  nose: { at: [0, 0, 0], face: bottom }
  mount: guide.back
  head: stem.top
parts:
  stem:
    cylinder: { d: d, h: gap + bush + d * 0.6 }
    chamfer: d * 0.08
    at: [0, 0, shoe]
    material: metal
    slide: { axis: z, against: against, toward: low, range: [0, stroke], as: lift }
  foot:
    cylinder: { d: "roller ? d * 2.2 : face", h: d * 0.5 }
    chamfer: d * 0.06
    on: stem.bottom
    material: dark
  fork:
    extrude: { outline: [{ circle: d * 1.1 }, { rect: [d * 1.1, roller / 2 + d * 0.2], at: [0, roller / 4 + d * 0.1] }], h: d * 0.3 }
    axis: y
    on: foot.bottom
    at: [0, d * (i - 0.5) * 1.3]
    repeat: "roller ? 2 : 0"
    material: dark
  wheel:
    cylinder: { d: roller, h: d }
    axis: y
    anchor: center
    at: [0, 0, roller / 2]
    repeat: "roller ? 1 : 0"
    rides: stem
    material: metal
  guide:
    extrude: { outline: [{ circle: d * 2.4 }, { rect: [d * 2.4, d * 1.8], at: [0, d * 0.9] }, { circle: d + 0.2, cut: true }], h: bush }
    chamfer: d * 0.08
    anchor: origin
    at: [0, 0, shoe + gap + bush / 2]
  coil:
    spring: { d: d * 1.75, turns: 5, wire: d * 0.18 }
    from: foot.top
    to: { on: guide.origin, at: [0, 0, -bush / 2], face: bottom }
    material: metal
