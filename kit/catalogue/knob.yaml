about: A fluted knob on a ticked skirt, which turns clockwise as `value` goes from `low` to `high`.
example: { d: 20, value: 0.3 }
footprint: [-17, -17, 0, 17, 17, 13.9]
ranges: { d: [8, 50], h: [4, 30], sweep: [30, 330] }
params:
  d: 18                                 # of the grip; the skirt is 1.7 times this
  h: d * 0.55                           # of the grip
  value: 0                              # where it points
  low: 0                                # the value at the first tick
  high: 1                               # the value at the last
  ticks: 11                             # how many
  sweep: 270                            # degrees from the first tick to the last
sizes:
  first: 90 + sweep / 2
body: [skirt, cap]
anchors:
  crown: cap.top
parts:
  skirt:
    cylinder: { d: d * 1.7, h: d * 0.08 }
    chamfer: d * 0.02
    marks: [{ ticks: ticks, major: 5, ring: d * 1.56, arc: [first, first - sweep], size: d * 0.18 }]
  grip:
    extrude:
      outline: [{ circle: d }, { circle: d * 0.2, at: [d * 0.55 * cos(i * 30 + 15), d * 0.55 * sin(i * 30 + 15)], repeat: 12, cut: true }]
      h: h
    on: skirt.top
    material: dark
    turn: { axis: z, by: "first - sweep * clamp((value - low) / (high - low), 0, 1)", range: [first - sweep, first] }
  cap: { cylinder: { d: d * 0.74, h: d * 0.05 }, chamfer: d * 0.015, on: grip.top, material: metal }
  index: { box: [d * 0.32, d * 0.07, 0.3], on: cap.top, at: [d * 0.18, 0], material: dark }
