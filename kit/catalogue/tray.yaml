about: An open tray with a screwed ear at each end, which holds a `pile`.
example: { length: 50, w: 36 }
footprint: [-34.5, -18, 0, 34.5, 18, 10.8]
ranges: { length: [20, 160], w: [16, 100], h: [6, 40] }
params:
  length: 50                            # along x, without the ears
  w: length * 0.7                       # along y
  h: "clamp(w * 0.3, 6, 20)"            # overall
sizes:
  least: min(length, w)
  wall: 1 + least * 0.015
  ear: "clamp(least * 0.24, 5, 11)"
body: pan
anchors:
  floor: { at: [0, 0, wall], face: top }
  inlet: { at: [0, 0, h], face: top }
parts:
  pan: { box: [length, w, h], round: least * 0.16, chamfer: wall * 0.2, hollow: wall }
  lug:
    extrude:
      outline: [{ rect: [ear * 0.6, ear], at: [ear * 0.3, 0] }, { circle: ear, at: [ear * 0.6, 0] }]
      h: wall * 1.3
    chamfer: wall * 0.2
    repeat: 2
    at: [(0.5 - i) * (length + ear * 1.1), 0]
    rotate: [0, 0, i * 180]
  screw: { screw: { d: ear * 0.36, head: slot }, on: "lug[i].top", repeat: 2 }
