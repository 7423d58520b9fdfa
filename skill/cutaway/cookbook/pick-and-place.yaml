# A gantry lowers its jaws round a loose block, slides it by contact to place number `to`, and lets go. Suits schedulers, migration,
# ownership, a job's stages. `names` (2 to 5, of up to 8 letters) are printed under the places; the block starts at 0. Footprint [168, 56, 116], centred.
# Values: moved (0 to 96; the place is moved / 96 * (len(names) - 1)), lowered (0 when idle, to 20). Anchors: first, last.
components:
  pick_and_place:
    params: { to: 0, names: ["'A'", "'B'", "'C'"], caption: SCHEDULER, tone: "'accent'" }
    sizes: { n: len(names), pitch: 96 / (n - 1) }
    anchors: { first: { at: [-48, 0, 18], face: top }, last: { at: [48, 0, 18], face: top } }
    parts:
      sole: { box: [168, 56, 4], round: 6, chamfer: 0.6, material: metal }
      bolt: { screw: { d: 3.2 }, on: sole.top, repeat: 2, step: [154, 0], at: [0, -20] }
      legend: { nameplate: { text: "{caption}", length: 60 }, on: sole.top, at: [0, -22] }
      bed: { box: [136, 32, 14], round: 4, chamfer: 0.7, at: [0, 0, 4], marks: [{ text: "{names[i]}", on: front, repeat: n, at: [pitch * i - 48, 0, 0], size: "n > 4 ? 4.4 : 5" }] }
      kerb: { box: [126, 3, 2], chamfer: 0.4, on: bed.top, repeat: 2, step: [0, 24], material: metal }
      post: { extrude: { h: 8, outline: [[-8, 4], [26, 4], [23, 106], [8, 106], [8, 50]] }, axis: x, round: 3, fillet: 30, chamfer: 0.7, anchor: origin, repeat: 2, at: [154 * i - 77, 0, 0] }
      rail: { cylinder: { d: 6, h: 146 }, axis: x, anchor: center, repeat: 2, at: [0, 15, 83 + 14 * i], material: metal }
      rail_nut: { cylinder: { d: 8, h: 2.5, sides: 6 }, axis: x, anchor: center, repeat: [2, 2], at: [164.5 * j - 82.25, 15, 83 + 14 * i], material: metal }
      block:
        box: [22, 20, 20]
        round: 2
        chamfer: 0.8
        at: [-48, 0, 18]
        material: tone
        slide: { axis: x, against: jaw, range: [-1, 97], as: moved }
      # Each motor waits for the one before it: lower, close, travel, open, lift.
      carriage:
        box: [30, 32, 28]
        round: 4
        chamfer: 0.8
        at: [-48, 7, 76]
        cut:
          slideway: { cylinder: { d: 6.2, h: through }, axis: x, in: center, repeat: 2, at: [0, 8, 14 * i - 7] }
          way: { cylinder: { d: 7.2, h: through }, in: top, at: [0, -7] }
        slide: { axis: x, against: [], toward: "min(closed) == 5 ? pitch * clamp(round(to), 0, n - 1) : clamp(moved, 0, 96)", speed: 80, range: [0, 96] }
      cover: { box: [22, 1.2, 22], axis: y, round: 3, on: carriage.front, material: metal }
      cover_screw: { screw: { d: 2.2, head: slot }, on: cover.front, corners: 4.5 }
      bush: { cylinder: { d: 10, h: 3, bore: 6.2 }, chamfer: 0.5, on: carriage.right, repeat: 2, at: [0, 8, 14 * i - 7], material: dark }
      ram:
        cylinder: { d: 7, h: 44 }
        chamfer: 0.6
        at: [-48, 0, 68]
        rides: carriage
        material: metal
        slide: { axis: -z, against: [], toward: "abs(moved - pitch * clamp(round(to), 0, n - 1)) > 0.6 || max(closed) > 0 ? 20 : 0", speed: 70, range: [0, 20], as: lowered }
      palm: { box: [46, 14, 7], round: 3, chamfer: 0.6, on: ram.bottom }
      palm_screw: { screw: { d: 2.6 }, on: palm.top, repeat: 2, step: [36, 0] }
      jaw:
        extrude: { h: 12, outline: "map([[0, 0], [6, 0], [6, -6], [3, -18], [0, -18]], q => [q[0] * (2 * i - 1), q[1]])" }
        axis: y
        anchor: origin
        repeat: 2
        at: [-48 + 16.2 * (2 * i - 1), 0, 61]
        rides: ram
        material: dark
        slide: { axis: [1 - 2 * i, 0, 0], toward: "lowered == 20 && abs(moved - pitch * clamp(round(to), 0, n - 1)) > 0.6 ? 5 : 0", speed: 30, range: [0, 5], as: closed }

title: The job goes where it is sent
inputs:
  node: { slider: [0, 2], step: 1, label: Node }
parts:
  base: { plate: { size: [214, 96] } }
  crane: { use: pick_and_place, with: { to: node }, on: base.top }
labels:
  - { part: crane.carriage, text: Scheduler, note: Fetches and carries }
  - { part: crane.block, text: Job, note: Moves only when pushed }
readouts:
  - { label: Job, text: "{crane.lowered > 0 ? 'Moving' : ['On A', 'On B', 'On C'][round(crane.moved / 48)]}" }
tour:
  - { say: The jaws close and push the block along., set: { node: 2 }, until: crane.moved > 60 }
  - { say: It stays where they leave it., until: crane.lowered == 0, expect: crane.moved > 95 }
  - { say: And it moves only when they come for it again., set: { node: 1 }, until: crane.moved < 49 && crane.lowered == 0 }
