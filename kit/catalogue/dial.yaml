about: A gauge in a bezel, with ticks, numerals and a needle that shows `value`.
example: { d: 36, value: 0.3 }
ranges: { d: [16, 90], depth: [8, 26], sweep: [60, 320] }
params:
  d: 36                                 # of the bezel
  depth: d * 0.28                       # of the case
  value: 0                              # where the needle points
  low: 0                                # the value at the first tick
  high: 1                               # the value at the last
  divisions: 4                          # between numerals
  numerals: d >= 30                     # whether to print them
  sweep: 240                            # degrees from the first tick to the last
sizes:
  first: 90 + sweep / 2
  r: d / 2
body: bezel
parts:
  bezel:
    lathe: [[0, 0], [r * 0.94, 0], [r * 0.94, depth - r * 0.14], [r, depth - r * 0.14], [r, depth], [r * 0.88, depth], [r * 0.88, depth - r * 0.12], [0, depth - r * 0.12]]
    chamfer: max(0.1, r * 0.02)
  face:
    cylinder: { d: d * 0.88, h: r * 0.03 + 0.1 }
    at: [0, 0, depth - r * 0.12]
    material: body
    marks:
      - { ticks: divisions * 5 + 1, major: 5, ring: d * 0.82, arc: [first, first - sweep], size: r * 0.16 }
      - text: "{low + (high - low) * i / divisions}"
        repeat: "numerals ? divisions + 1 : 0"
        at: [r * 0.5 * cos(first - sweep * i / divisions), r * 0.5 * sin(first - sweep * i / divisions)]
        size: r * 0.2
  needle:
    extrude:
      outline: [{ points: [[-r * 0.22, -r * 0.05], [r * 0.72, -r * 0.015], [r * 0.72, r * 0.015], [-r * 0.22, r * 0.05]] }, { circle: r * 0.22 }]
      h: r * 0.05 + 0.1
    on: face.top
    anchor: { on: origin, at: [0, 0, -r * 0.025 - 0.15] }
    material: dark
    turn: { axis: z, about: origin, by: "first - sweep * clamp((value - low) / (high - low), 0, 1)" }
