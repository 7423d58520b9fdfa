about: A straight scale with ticks, numerals and a pointer that shows `value`.
example: { length: 80, high: 100, value: 30 }
footprint: [-52, -7.6, 0, 52, 7.6, 2.4]
ranges: { length: [40, 220], size: [2.5, 6], divisions: [1, 6] }
params:
  length: 80                            # from the first tick to the last
  size: 4                               # of the numerals, which shrink if they lack room
  value: 0                              # where the pointer stands
  low: 0                                # the value at the first tick
  high: 1                               # the value at the last
  divisions: 4                          # between numerals
  upright: false                        # whether it runs along y (up, on a wall) and not along x
sizes:
  w: "size * (upright ? 5 : 3.8)"
  long: length + size * 6
  run: "upright ? [0, 1] : [1, 0]"
  side: "upright ? [1, 0] : [0, 1]"
  tick: w / 2 - size * 1.5              # across the strip, to the middle of the ticks
  numeral: "size * (upright ? -1.05 : -0.95)"
  texts: graduations(low, high, divisions)
  places: range(floor(divisions) + 1)
  wide: "map(places, k => 0.6 * (len(texts) ? len(texts[k]) : 1))"   # each numeral, in ems
  pair: "map(places, k => (wide[k] + wide[(k + 1) % len(places)]) / 2 + 0.3)"   # the room that it and the next need
  pitch: length / max(divisions, 1)
  fitting: "upright ? min(pitch / 0.9, size * 2.7 / max(wide)) : min(pitch / max(pair), size * 5.4 / max(wide))"
body: strip
anchors:
  first: { on: strip.top, at: ["-run[0] * length / 2", "-run[1] * length / 2"] }
  last: { on: strip.top, at: ["run[0] * length / 2", "run[1] * length / 2"] }
  reading: pointer.top
parts:
  strip:
    box: ["upright ? w : long", "upright ? long : w", size * 0.35]
    round: size * 0.5
    chamfer: size * 0.06
    marks:
      - { ticks: divisions * 5 + 1, major: 5, length: length, size: size, at: ["side[0] * tick", "side[1] * tick"] }
      - text: "{len(texts) ? texts[i] : low + (high - low) * i / divisions}"
        repeat: divisions + 1
        at: ["upright ? numeral : length * (i / divisions - 0.5)", "upright ? length * (i / divisions - 0.5) : numeral"]
        size: max(0.1, min(size, fitting))
  pointer:
    extrude: { outline: [[0, -size * 1.2], [size * 0.6, -size * 0.3], [size * 0.6, 0], [-size * 0.6, 0], [-size * 0.6, -size * 0.3]], h: size * 0.25 }
    on: strip.top
    anchor: origin
    at: ["upright ? w / 2 : -length / 2", "upright ? -length / 2 : w / 2", size * 0.125]
    rotate: [0, 0, "upright ? -90 : 0"]
    material: dark
    slide: { axis: x, by: "(upright ? -length : length) * clamp((value - low) / (high - low), 0, 1)", range: ["upright ? -length : 0", "upright ? 0 : length"] }
  screw:
    screw: { d: size * 0.5, head: slot }
    on: strip.top
    repeat: 2
    step: ["run[0] * (long - size * 1.8)", "run[1] * (long - size * 1.8)"]
