about: A collar with a thumb screw for a column of diameter `d`, and an arm along x that may end in a ring.
example: { d: 10, reach: 45, grip: 16 }
footprint: [-8.5, -15.5, 0, 56.5, 11.5, 13]
ranges: { d: [5, 24], reach: [25, 120], h: [8, 30], grip: [0, 60] }
params:
  d: 10                                 # of the column
  reach: d * 4                          # from the column's axis to `tip`; lengthened if the ring needs it
  h: d * 1.3                            # of the collar
  grip: 0                               # the diameter that a ring about `tip` holds; 0 for none
sizes:
  r: d * 0.85
  rim: "grip > 0 ? grip / 2 + d * 0.35 : 0"
  span: max(reach, r + rim + d * 0.5)
  blade: h * 0.4
  thumb: min(d, h * 0.85)
body: collar
anchors:
  tip: { at: [span, 0, blade / 2], face: right }
  hand: { at: ["grip > 0 ? span : span - d * 0.5", 0, blade], face: top }
parts:
  collar:
    cylinder: { d: r * 2, h: h, bore: d + 0.2 }
    chamfer: d * 0.04
  arm:
    extrude:
      outline:
        - { rect: [span, d * 0.7], at: [span / 2, 0] }
        - { circle: "max(rim * 2, 1)", at: [span, 0], repeat: "grip > 0 ? 1 : 0" }
        - { circle: r * 2 + 0.05, cut: true }
        - { circle: grip + 0.2, at: [span, 0], cut: true, repeat: "grip > 0 ? 1 : 0" }
      h: blade
    fillet: d * 0.3
    anchor: origin
    at: [0, 0, blade / 2]
  stem: { cylinder: { d: thumb * 0.35, h: d * 0.25 }, on: collar.front, material: metal }
  head:
    extrude:
      outline: [{ circle: thumb }, { circle: thumb * 0.2, at: [thumb * 0.54 * cos(i * 36), thumb * 0.54 * sin(i * 36)], repeat: 10, cut: true }]
      h: thumb * 0.45
    axis: y
    on: stem.front
    material: dark
