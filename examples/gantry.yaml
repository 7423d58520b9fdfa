title: One context, sixteen canvases
hint: Click a canvas to change it. The one head redraws only the canvases that changed.
about: >-
  A shared GPU context drawn as a plotter. A browser grants a page only a few contexts, so the sixteen
  canvases on the bed share one head. A canvas that changes is marked dirty and joins a queue; the head
  visits the dirty canvases, oldest first, and draws each once, however often it changed while it waited.
  A clean canvas keeps its pixels and costs nothing.
number: 4

facts:
  canvases: { value: 16, unit: canvases, source: chosen for this example }

sizes:
  pitch: 29
  track: 168                    # between the side rails
  reach: 1.5 * pitch            # from the middle of the bed to an outer row or column
  stroke: 9                     # of the pen
  bars: [46, 68]                # heights of the bridge's two guide bars
  lead: 57                      # and of the lead screw between them

inputs:
  poke: { button: Change a canvas, part: cell }
state:
  todo: [6, 9, 12, 11]          # the dirty canvases, oldest first
  goal: 6
  pressing: false
  drawn: 0
  merged: 0
let:
  dirty: len(todo)
  px: clamp(column, -reach, reach)
  py: clamp(row, -reach, reach)
eased:
  column: { to: (goal % 4 - 1.5) * pitch, time: 0.55 }
  row:    { to: (1.5 - floor(goal / 4)) * pitch, time: 0.55 }
  dip:    { to: "pressing ? 1 : 0", time: 0.2 }
  needle: { to: dirty, time: 0.24 }
rules:
  - { on: poke, do: "if (index_of(todo, index) < 0) { todo.push(index) } else { merged += 1 }" }
  # The head travels only with the pen up, and a canvas turns clean when the pen touches it.
  - every: dt
    if: dirty > 0
    do: |
      if (pressing) {
        if (dip == 1) { pressing = false; todo.shift(); drawn += 1 }
      } else if (dip == 0) {
        if (goal != todo[0]) { goal = todo[0] } else if (settled(column) && settled(row)) { pressing = true }
      }
always:
  - dirty <= canvases
  - "dip == 0 || (settled(column) && settled(row))"
  - "!pressing || goal == todo[0]"
readouts:
  - { label: Dirty, text: "{dirty}", note: "of {canvases}", tone: "dirty ? 'accent' : 'ink'" }
  - { label: Drawn, text: "{drawn}", note: by one context }
  - { label: Draws saved, text: "{merged}", note: already in the queue }
tour:
  - { say: "The head draws only the canvases that are dirty, and skips the rest.", until: drawn == 2 && dip == 0, expect: dirty == 2 }
  - { say: "Once all are clean, nothing is drawn.", wait: 4, expect: drawn == 4 && dirty == 0 }
  - say: A canvas that changes three times while it waits is in the queue only once.
    press: ["poke[0]", "poke[3]", "poke[9]", "poke[9]", "poke[9]"]
    until: drawn == 6 && dip == 0
    expect: dirty == 1 && merged == 2
  - say: "A whole row changes. Its canvases take turns, oldest first."
    press: ["poke[7]", "poke[6]", "poke[5]", "poke[4]"]
    until: drawn == 9 && dip == 0
    expect: dirty == 2
  - { say: One context has served them all., wait: 3.5, expect: drawn == 11 && goal == 4 }

import: [parts/stepper.yaml]

parts:
  base: { plate: { size: [232, 210] }, at: [0, -8] }
  legend: { nameplate: { text: SHARED CONTEXT, length: 60 }, on: base.top, at: [-42, -88] }

  platen:
    extrude:
      outline: [{ rect: [124, 124] }, { circle: 13, repeat: 4, at: [(i % 2 - 0.5) * 131, (floor(i / 2) - 0.5) * 84] }]
      h: 5
    round: 4
    fillet: 2
    chamfer: 0.7
    on: base.top
    at: [0, -6]
    material: metal
  clamp: { screw: { d: 3.4, length: 8 }, on: platen.top, repeat: [2, 2], step: [132, 84], drill: base.deck }
  cell:
    name: canvas
    extrude:                    # each canvas shows a bar chart of its own
      h: 1.6
      outline:
        - { rect: [25, 25] }
        - { rect: [3, 4 + 5 * hash(index)], at: [-2, -7 + 2.5 * hash(index)], cut: true }
        - { rect: [3, 4 + 7 * hash(index + 20)], at: [3, -7 + 3.5 * hash(index + 20)], cut: true }
        - { rect: [3, 6 + 11 * hash(index + 40)], at: [8, -6 + 5.5 * hash(index + 40)], cut: true }
    round: 2.5
    repeat: [4, 4]
    on: platen.top
    at: [(i - 1.5) * pitch, (1.5 - j) * pitch]
    material: "index_of(todo, index) >= 0 ? 'accent' : 'body'"
    marks: [{ text: "{index + 1}", at: [-6, 6.5], size: 5.5 }]

  # The side rails carry the bridge; a lead screw above the right one drives it.
  post:
    saddle: { w: 15, h: "i ? 33 : 19", thickness: 10, toe: 9 }
    on: base.top
    at: [0, 12]
    rotate: [0, 0, 90]
    repeat: [2, 2]
    step: [track, 142]
  rail:
    cylinder: { d: 7, h: 154 }
    axis: y
    chamfer: 0.8
    in: base.top
    anchor: center
    at: [(i - 0.5) * track, 11, 11]
    repeat: 2
    material: metal
    drill: post
  feed:
    screw: { d: 5, head: hex, length: 152, thread: true }
    on: base.top
    at: [track / 2, -64, 24]
    rotate: [90, 0, 0]
    drill: post
    material: metal
  ymotor: { use: stepper, on: base.top, at: [track / 2, 88, 24], rotate: [-90, 0, 0] }

  cheek:
    extrude:
      h: 10
      outline:
        - { points: [[-19, 3], [19, 3], [19, 31], [10, 44], [10, 76], [-10, 76], [-10, 44], [-19, 31]] }
        - { circle: 7.2, at: [0, "bars[0]"], cut: true }
        - { circle: 7.2, at: [0, "bars[1]"], cut: true }
        - { circle: 5.3, at: [0, lead], cut: true }
    axis: x
    round: 3
    fillet: 10
    chamfer: 0.7
    repeat: 2
    on: base.top
    at: [(i - 0.5) * track, 12, 3]
    add:
      bearing: { cylinder: { d: 15, h: 42 }, axis: y, chamfer: 0.8, in: origin, at: [0, 0, 11] }
    cut:
      way: { cylinder: { d: 7.3, h: 44 }, axis: y, in: origin, at: [0, 0, 11] }
      nut: { cylinder: { d: 5.3, h: 44 }, axis: y, in: origin, at: [0, 0, 24], repeat: i }     # the right cheek only
    slide: { axis: y, by: py, range: [-reach, reach] }
  bar:
    cylinder: { d: 7, h: track + 10 }
    axis: x
    chamfer: 0.6
    repeat: 2
    in: "cheek[0].origin"
    at: [track / 2, 0, "bars[i]"]
    material: metal
  grub: { screw: { d: 3, length: 3 }, repeat: 2, on: "cheek[1].top", step: [0, 9] }
  traverse: { screw: { d: 5, head: hex, length: track + 9, thread: true }, on: "cheek[0].left", at: [0, 0, lead - 39.5] }
  xmotor: { use: stepper, on: "cheek[1].origin", at: [5, 0, lead], rotate: [0, 90, 0] }

  carriage:
    extrude:
      h: 30
      outline:
        - { rect: [16, 36] }
        - { circle: 7.3, repeat: 2, at: [0, "bars[i] - lead"], cut: true }
        - { circle: 5.3, cut: true }
    axis: x
    round: 4
    chamfer: 0.7
    in: "cheek[0].origin"
    at: [track / 2, 0, lead]
    material: metal
    slide: { axis: x, by: px, range: [-reach, reach] }
  head:
    box: [40, 16, 50]
    axis: y
    round: 5
    chamfer: 0.9
    on: carriage.front
    at: [0, 0, 14]
    cut:
      well: { cylinder: { d: 31, h: 5 }, in: front, at: [0, 0, 4.5] }
      vent: { box: [3, 10, 2], in: right, repeat: 8, step: [0, 0, 4.4] }
      bore: { cylinder: { d: 5.3, h: 14 }, in: bottom, at: [0, -2] }
    marks: [{ text: GPU, on: front, at: [0, 0, -18], size: 6.5 }]
  stud: { screw: { d: 2.2, head: slot, length: 3, slot: 50 * index }, on: head.front, corners: 4.6 }
  fan:
    extrude:
      h: 3
      outline:
        - { circle: 11 }
        - { points: [[3, -1.6], [9, -1.5], [14, 1], [12.6, 6], [8, 2.8], [3, 1.2]], repeat: 7, rotate: i * 360 / 7 }
    axis: y
    in: head.well.back
    anchor: { on: origin, at: [0, 1.6, 0] }
    material: dark
    turn: { axis: y, about: origin, by: (px + py) * 9 }
  hub: { cylinder: { d: 7, h: 1.2 }, axis: y, chamfer: 0.4, in: fan.origin, at: [0, -2.1], material: metal }
  pen:
    lathe: [[0, 0], [0.6, 0], [3.6, 7], [3.6, 11], [5, 11], [5, 13], [2.5, 13], [2.5, stroke + 34], [0, stroke + 34]]
    on: head.bottom
    axis: z
    anchor: bottom
    at: [0, -2, "cell[0].top.z + stroke - head.bottom.z"]
    material: dark
    slide: { axis: z, by: "-stroke * clamp(dip, 0, 1)", range: [-stroke, 0] }
  coil:
    spring: { d: 8.6, turns: 5, wire: 0.9 }
    from: { on: pen.bottom, at: [0, 0, 13] }
    to: { on: head.bottom, at: [0, -2] }
    material: metal

  # The cable hangs in a plane ahead of the bars, so no position of the head can foul it.
  mast:
    extrude: { outline: [{ points: [[-7, 0], [7, 0], [5, 10], [-14, 27], [-21, 18], [-7, 7]] }, { circle: 14, at: [-18, 22] }], h: 5 }
    axis: x
    fillet: 6
    chamfer: 0.5
    on: "cheek[0].top"
    anchor: origin
  gland: { cylinder: { d: 7, h: 4, sides: 6 }, axis: x, in: mast.origin, at: [4.5, -18, 22], material: metal }
  inlet: { cylinder: { d: 7, h: 4, sides: 6 }, on: head.left, at: [0, -2, 15], material: metal }
  cord: { cable: { d: 3, sag: 15 }, from: gland.right, to: inlet.left, material: dark }

  # Instruments: the row under the head, and the length of the queue.
  rule:
    scale: { length: 2 * reach, low: 4, high: 1, divisions: 3, value: 2.5 - py / pitch, size: 4.4 }
    on: base.top
    at: [track / 2 + 20, 12]
    rotate: [0, 0, 90]
  finger: { extrude: { outline: [[0, 1], [5.6, 1], [5.6, -8.3], [4, -8.3], [4, -1], [0, -1]], h: 4 }, axis: y, round: 0.6, on: "cheek[1].bearing.right", anchor: origin, material: dark }
  gauge: { dial: { d: 30, value: needle, high: canvases, depth: 7 }, on: base.top, at: [36, -87] }

labels:
  - { part: head, text: GPU context, note: One for the whole page }
  - { part: cord, text: Commands, note: For one canvas at a time, side: left }
  - { part: "cell[12]", text: "{index_of(todo, 12) >= 0 ? 'Dirty' : 'Clean'} canvas", note: "{index_of(todo, 12) >= 0 ? 'Waits for the head' : 'Keeps its pixels'}", side: left }
  - { part: gauge, text: Queue, note: Canvases left to draw }
