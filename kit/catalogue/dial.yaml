about: A gauge in a bezel, with ticks, numerals and a needle that shows `value`.
example: { d: 36, value: 0.3 }
footprint: [-18, -18, 0, 18, 18, 10.1]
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
  texts: graduations(low, high, divisions)
  places: range(floor(divisions) + 1)
  wide: "map(places, k => 0.6 * (len(texts) ? len(texts[k]) : 1))"   # each numeral, in ems
  pair: "map(places, k => (wide[k] + wide[(k + 1) % len(places)]) / 2 + 0.3)"   # the room that it and the next need
  pitch: sweep / max(divisions, 1)
  way: "map(places, k => first - pitch * k)"
  outside: "numerals && max(wide) > 2.5"   # long numerals run round the rim, clear of the ticks and the needle
  em: "max(wide) > 2 ? 0.17 : 0.2"       # of `r`, as `out` and `spot` are
  out: "map(places, k => outside ? 0.63 : min(0.5, 0.65 - em * (wide[k] / 2 * abs(cos(way[k])) + 0.35 * abs(sin(way[k])))))"
  spot: "map(places, k => [out[k] * cos(way[k]), out[k] * sin(way[k])])"
  gap: 360 - abs(sweep)                 # between the last and the first
  next: "map(places, k => k + 1 < len(places) ? spot[k + 1] : gap > 0 ? spot[0] : [9, 9])"
  between: "min(map(places, k => max(abs(next[k][0] - spot[k][0]) / pair[k], abs(next[k][1] - spot[k][1]) / 0.9)))"
  round_rim: "1.14 * tan(min(abs(pitch), gap > 0 ? gap : 60, 60) / 2) / (max(wide) + 0.4)"
  tip: "r * (outside ? 0.46 : 0.72)"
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
      - { ticks: divisions * 5 + 1, major: 5, ring: "d * (outside ? 0.52 : 0.82)", arc: [first, first - sweep], size: "r * (outside ? 0.12 : 0.16)" }
      - text: "{gap == 0 && i == 0 ? '' : len(texts) ? texts[i] : low + (high - low) * i / divisions}"
        repeat: "numerals ? divisions + 1 : 0"
        at: ["r * spot[i][0]", "r * spot[i][1]"]
        rotate: "outside ? way[i] + (sin(way[i]) < -0.01 ? 90 : -90) : 0"
        size: "max(0.1, r * (outside ? clamp(round_rim, 0.05, 0.16) : clamp(between, 0.05, em)))"
  needle:
    extrude:
      outline: [{ points: [[-r * 0.22, -r * 0.05], [tip, -r * 0.015], [tip, r * 0.015], [-r * 0.22, r * 0.05]] }, { circle: r * 0.22 }]
      h: r * 0.05 + 0.1
    on: face.top
    anchor: { on: origin, at: [0, 0, -r * 0.025 - 0.15] }
    material: dark
    turn: { axis: z, about: origin, by: "first - sweep * clamp((value - low) / (high - low), 0, 1)" }
