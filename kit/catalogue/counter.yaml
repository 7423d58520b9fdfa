about: A counter that shows the whole part of `value` as digits in a window.
example: { digits: 3, value: 42 }
footprint: [-18.7, -8.1, 0, 18.7, 8.1, 6.5]
ranges: { digits: [1, 6], size: [4, 16], depth: [3, 24] }
params:
  digits: 3                             # how many; it stops at all nines
  size: 7                               # of the digits
  depth: size * 0.8                     # of the case
  value: 0                              # what it shows
sizes:
  whole: floor(clamp(value * (1 + 1e-15) + 1e-9, 0, 10 ** digits - 1))   # 0.29 * 100 falls just short of 29
  cell: size * 1.05
  opening: [digits * cell + size * 0.2, size * 1.6]
  outer: ["opening[0] + size * 2", size * 2.3]
body: [case, bezel]
anchors:
  window: { at: [0, 0, depth], face: top }
parts:
  case: { box: ["outer[0]", "outer[1]", depth - size * 0.16], round: size * 0.4 }
  bezel:
    extrude: { outline: [{ rect: ["outer[0]", "outer[1]"] }, { rect: ["opening[0]", "opening[1]"], cut: true }], h: size * 0.16 }
    round: size * 0.4
    fillet: size * 0.08
    chamfer: size * 0.04
    on: case.top
    material: metal
  drum:
    box: [cell * 0.9, size * 1.4, size * 0.08]
    round: size * 0.1
    on: case.top
    repeat: digits
    step: [cell, 0]
    material: body
    marks: [{ text: "{floor(whole / 10 ** (digits - 1 - i)) % 10}", size: size }]
  screw: { screw: { d: size * 0.3, head: slot }, on: bezel.top, repeat: 2, step: ["opening[0] + size", 0] }
