# Plungers wedge between loose shuttles that have room for only one, so the others wait on them. Suits mutexes, leases, leaders.
# `want` has a condition for each of `names` (2 to 5, of up to 8 letters). Footprint [32 * len(names) + 64, 48, 118], centred: 160 long for three.
# Value: depth, a list (0 out, about 5 waiting, 24 in); the holder is the one with depth[k] > 19. Anchor: crown.
components:
  interlock:
    params: { want: ~, names: ["'A'", "'B'", "'C'"], caption: LOCK, tone: "'accent'" }
    sizes: { n: len(names), long: 32 * n + 32 }
    anchors: { crown: wall.top }
    parts:
      sole: { box: [long + 32, 48, 4], round: 6, chamfer: 0.6, material: metal }
      bolt: { screw: { d: 3.4 }, on: sole.top, corners: 6.5 }
      wall: { extrude: { h: 6, outline: [[-long / 2 - 12, 4], [long / 2 + 12, 4], [long / 2 + 12, 48], [long / 2 - 12, 84], [12 - long / 2, 84], [-long / 2 - 12, 48]] }, axis: y, round: 4, chamfer: 0.7, anchor: origin, at: [0, 3, 0] }
      shelf: { box: [long + 24, 13, 16], chamfer: 0.6, at: [0, -6.5, 4] }
      legend: { nameplate: { text: "{caption}", length: 60 }, on: shelf.front }
      stop: { box: [6.6, 13, 12], chamfer: 0.6, on: shelf.top, repeat: 2, step: [long + 17.2, 0], material: metal }
      stop_screw: { screw: { d: 2.6 }, repeat: 2, on: "stop[i].top" }
      shuttle:
        extrude: { h: 11, outline: [{ points: [[-15.95, 0], [15.95, 0], [15.95, 13], [9, 22], [-9, 22], [-15.95, 13]] }, { circle: 8, at: [0, 10], cut: true }] }
        axis: y
        anchor: origin
        chamfer: 0.6
        repeat: n + 1
        at: [32 * (i - n / 2), -6.5, 20]
        material: metal
        slide: { axis: x, against: "i ? [shuttle[i - 1]] : []", range: [-5.2, 5.2] }
      guide:
        box: [long - 24, 15, 12]
        round: 2
        chamfer: 0.6
        at: [0, -7.5, 65]
        cut: { way: { cylinder: { d: 6.2, h: through }, in: top, at: [0, 1], repeat: n, step: [32, 0] } }
        marks: [{ text: "{names[i]}", on: front, repeat: n, at: [32 * (i - (n - 1) / 2), 0, 0], size: 5 }]
      guide_screw: { screw: { d: 2.2, head: slot }, on: guide.front, repeat: 2, step: [long - 32, 0] }
      # While nobody is in, only the first that wants to goes on: two that came together would wedge each other half-way.
      plunger:
        extrude: { h: 9, outline: [[0, 0], [5, 7], [5, 19], [-5, 19], [-5, 7]] }
        axis: y
        anchor: origin
        repeat: n
        at: [32 * (i - (n - 1) / 2), -6.5, 45]
        material: "depth[i] > 19 ? tone : 'dark'"
        slide:
          axis: -z
          against: ["shuttle[i]", "shuttle[i + 1]"]
          toward: "!want[i] ? 0 : max(depth) > 19 || index_of(map(want, w => w ? 1 : 0), 1) == i ? 24 : 4"
          speed: 50
          range: [0, 24]
          as: depth
      stem: { cylinder: { d: 6, h: 48 }, repeat: n, on: "plunger[i].top", material: metal }
      cap: { cylinder: { d: 17, h: 6 }, chamfer: 1.2, repeat: n, on: "stem[i].top", material: "depth[i] > 19 ? tone : 'dark'" }
      coil: { spring: { d: 11, turns: 6, wire: 1 }, repeat: n, from: "guide.way[i].top", to: "cap[i].bottom", material: metal }

title: Room for only one
inputs:
  a: { toggle: A wants it }
  b: { toggle: B wants it }
  c: { toggle: C wants it }
let: { holder: "index_of(map(mutex.depth, d => d > 19), true)" }
parts:
  base: { plate: { size: [210, 90] } }
  mutex: { use: interlock, with: { want: [a, b, c] }, on: base.top }
labels:
  - { part: "mutex.cap[0]", text: Thread, note: Pushes until it is in }
  - { part: "mutex.shuttle[3]", text: Lock, note: Slack for just one }
readouts:
  - { label: Held by, text: "{['nobody', 'A', 'B', 'C'][holder + 1]}" }
tour:
  - { say: A goes in and takes up all the slack., set: { a: true }, until: "mutex.depth[0] == 24" }
  - { say: So B and C wait on the shuttles., set: { b: true, c: true }, wait: 1.5, expect: holder == 0 }
  - { say: "When A leaves, one of them gets in.", set: { a: false }, until: "mutex.depth[1] == 24", expect: "mutex.depth[2] < 8" }
