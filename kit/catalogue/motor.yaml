about: A finned motor between two square ends, with a shaft along z that turns by `value` degrees.
example: { d: 28 }
footprint: [-14.8, -14.8, 0, 14.8, 14.8, 46.8]
ranges: { d: [14, 60], h: [16, 80], shaft: [2, 7], reach: [3, 40] }
params:
  d: 28                                 # of the case
  h: d * 1.15                           # without the shaft
  shaft: "clamp(d * 0.18, 2, 7)"        # its diameter
  reach: d * 0.45                       # how far the shaft stands out of the boss
  value: 0                              # degrees turned
sizes:
  cap: min(d * 0.14, h * 0.16)
  long: h - cap * 2
  fins: "clamp(round(long / d * 7), 2, 10)"
body: [rear, nose]
anchors:
  tip: spindle.top
  shoulder: boss.top
parts:
  rear: { box: [d * 1.06, d * 1.06, cap], round: d * 0.16, chamfer: cap * 0.14 }
  case:
    lathe:
      - { rect: [d / 2, long], at: [d / 4, long / 2] }
      - { rect: [d * 0.1, long / fins * 0.35], at: [d / 2, long * (i + 1) / (fins + 1)], repeat: fins, cut: true }
    on: rear.top
    material: metal
  nose: { box: [d * 1.06, d * 1.06, cap], round: d * 0.16, chamfer: cap * 0.14, on: case.top }
  boss: { cylinder: { d: shaft + d * 0.26, h: d * 0.07, bore: shaft + 0.2 }, chamfer: d * 0.015, on: nose.top }
  spindle:
    cylinder: { d: shaft, h: reach + d * 0.07 }
    chamfer: shaft * 0.08
    on: nose.top
    material: dark
    cut:
      flat: { box: [shaft * 0.3, shaft, reach * 0.7], in: top, at: [shaft / 2, 0] }
    turn: { axis: z, by: value }
  screw: { screw: { d: d * 0.085 }, on: nose.top, corners: d * 0.16 }
