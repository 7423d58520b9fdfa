title: Borrow one, or wait
hint: Raise the rate or the hold time. When their product passes ten, a queue forms.
about: >-
  A database connection pool drawn as a ball sorter. Each ball is a request, and each of the ten pockets
  is a connection with its own line to the database. A request rolls over the full pockets into the first
  empty one, holds it for the length of its query, then drops out and leaves it to the next. The pool needs
  about rate times hold connections. When all ten are busy, requests wait in the glass, oldest first; when
  the glass is full too, new ones are refused.
number: 3

facts:
  size: { value: 10, unit: connections, source: chosen for this example }
  limit: { value: 8, unit: waiting requests, source: chosen for this example }

sizes:
  ball: 9
  way: 10                       # the bore that a ball runs in
  pitch: 14
  row: 10                       # from the middle of the rack to the middle of the pockets
  inlet: -97                    # from the middle of the pockets to the queue
  pull: 10.4                    # how far a shutter slides
  notch: 8                      # the lever's travel for one second of hold

inputs:
  rate: { slider: [0.5, 4], step: 0.5, start: 2, label: Rate, unit: /s, part: knob }
  hold: { slider: [1, 8], step: 0.5, start: 3, label: Hold, unit: s, part: lever }
state:
  admitted: size + 4            # it opens on a burst
  lent: size
  returned: 0
  refused: 0
  loans: fill(size, 1)          # how often each connection has been lent
  taken: fill(size, 1)
  seated: fill(size, 0)
  # The burst gets staggered holds, so that it does not all leave at once.
  due: map(range(size), k => hold * (0.3 + 0.7 * hash(k)) - 0.2)
let:
  busy: sum(taken)
  waiting: max(0, admitted - returned - size)     # a ball that falls towards a free pocket is not waiting
eased:
  needle: { to: busy, time: 0.24 }
rules:
  - every: 1 / rate
    do: |
      if (waiting < limit) { admitted += 1 } else { refused += 1 }
always: [busy <= size, waiting <= limit, busy == lent - returned]
readouts:
  - { label: Busy, text: "{busy}", note: "of {size} connections", tone: accent }
  - { label: Waiting, text: "{waiting}", note: "in line, {refused} refused", tone: "waiting ? 'alert' : 'ink'" }
  - { label: Rate × hold, text: "{rate * hold}", note: connections needed }
tour:
  - { say: "Two requests a second, held for three seconds, need about six connections.", wait: 8, expect: busy < size && waiting == 0 }
  - { say: "The queries slow down. The same traffic now needs sixteen, so it queues.", set: { hold: 8 }, wait: 8, expect: busy == size && waiting > 2 }
  - { say: "More traffic fills the queue, and the rest is refused.", set: { rate: 4 }, until: refused > 6 && busy == size, expect: waiting > 6 }
  - { say: "With fast queries, the same ten connections clear the queue.", set: { hold: 1 }, wait: 11, expect: busy < size && waiting == 0 }

parts:
  base: { plate: { size: [232, 180] }, at: [-10, 40] }
  legend: { nameplate: { text: POOL OF 10 }, on: base.top, at: [52, -76] }

  # The rack, from the bottom up: drain, drop tubes, shutters, and the manifold with its pockets.
  stand: { saddle: { w: 22, h: 15, thickness: 12, toe: 11 }, on: base.top, at: [0, -40], repeat: 2, step: [140, 0], material: metal }
  drain:
    extrude: { outline: [{ circle: 23 }, { rect: [17, 12], at: [0, 7] }], h: 192 }
    axis: x
    round: 1.5
    fillet: 3
    chamfer: 0.7
    on: base.top
    at: [0, -40, 7]
    drill: stand
    cut:
      bore: { cylinder: { d: 18, h: 186 }, axis: x, in: origin }
      mouth: { box: [140, way + 0.4, 9], in: top, at: [row, 0] }
  flange: { cylinder: { d: 29, h: 3 }, axis: x, chamfer: 0.6, in: drain.origin, at: [97.5, 0], material: metal }
  bolt: { screw: { d: 2.4, head: hex, length: 1 }, on: flange.right, ring: { count: 6, d: 21 } }
  # The same drilled plate lies under the tubes and over them, which keeps the page small.
  sill:
    extrude: { outline: [{ rect: [192, 24] }, { circle: way, repeat: size, at: [row + (i - 4.5) * pitch, 0], cut: true }], h: 5 }
    round: 3
    repeat: 2
    on: drain.top
    at: [0, 0, 29 * i]
  pillar: { lathe: [[0, 0], [6.5, 0], [6.5, 3], [4, 4], [4, 20], [6.5, 21], [6.5, 24], [0, 24]], on: "sill[0].top", repeat: 2, step: [176, 0], material: metal }
  drop: { cylinder: { d: 12, h: 24, bore: way }, on: "sill[0].top", at: [row, 0], repeat: size, step: [pitch, 0], material: glass }
  comb:
    box: [192, 24, 2.1]
    round: 3
    on: "sill[1].top"
    material: metal
    cut:
      slot: { box: [8.3, 17.2, 2.1], in: top, at: [row, -3.4], repeat: size, step: [pitch, 0] }
      hole: { box: [way, way, 2.1], in: top, at: [row, 0], repeat: size, step: [pitch, 0] }
  shutter:
    extrude: { outline: [{ rect: [8, 19], at: [0, -4.5] }, { circle: 8, at: [0, -14] }, { circle: 3.6, at: [0, -14.4], cut: true }], h: 2 }
    repeat: size
    in: "comb.slot[i].bottom"
    at: [0, -3.1]
    material: dark
    slide: { axis: y, toward: "seated[i] && t >= due[i] ? -pull : 0", speed: 90, range: [-pull, 0], as: open }
  manifold:
    box: [192, 24, 28]
    round: 3
    chamfer: 0.8
    on: comb.top
    cut:
      gallery: { box: [170.4, way + 0.6, way], axis: y, round: 3, in: center, at: [-7, 0] }
      shaft: { cylinder: { d: way, h: 14 }, in: top, at: [row + inlet, 0] }
      # A pocket is one ball deep, so the next ball rolls over a full one.
      pocket: { cylinder: { d: way, h: 14 }, in: bottom, at: [row, 0], repeat: size, step: [pitch, 0] }
      guide: { cylinder: { d: 3.8, h: 9 }, in: left, at: [0, 0, 9] }
    section: front
  tie: { screw: { d: 3, length: 2 }, on: manifold.top, at: [88, 6] }

  # The stop crosses the shaft while all ten connections are out, and the queue stands on it.
  stop:
    lathe: [[0, 0], [4.5, 0], [4.5, 3], [1.8, 3], [1.8, 28], [0, 28]]
    axis: x
    chamfer: 0.3
    in: manifold.guide.left
    at: [-15.2, 0]
    material: "waiting ? 'alert' : 'dark'"
    slide: { axis: x, toward: "busy == size ? 0 : -9", speed: 90, range: [-9, 0], as: drawn }
  coil: { spring: { d: 7, turns: 6, wire: 0.8 }, from: { on: stop.left, at: [3, 0] }, to: manifold.guide.left, material: metal }

  socket:
    lathe: [[way / 2, 0], [9, 0], [9, 2.5], [7.6, 2.5], [7.6, 5], [way / 2, 5]]
    chamfer: 0.4
    on: manifold.shaft.top
    material: metal
    section: front
  queue: { cylinder: { d: 13, h: 70, bore: way }, on: socket.top, material: glass }
  scale:
    extrude: { outline: [{ rect: [14, 78] }], h: 3 }
    axis: y
    round: 1
    on: manifold.top
    at: [row + inlet + 17, 1.6]
    marks:
      - { text: "{i + 1}", on: front, repeat: limit, at: [2.5, 0, -36 + i * ball], size: 5 }
      - { ticks: limit, on: front, at: [-4.5, 0, -4.5], length: (limit - 1) * ball, size: 4, rotate: 90 }
  neck: { cylinder: { d: 16, h: 3, bore: way }, on: queue.top }
  app:
    extrude: { outline: [{ circle: 40, at: [0, 22] }, { rect: [45, 5], at: [3.5, 2.5] }], h: 20 }
    axis: y
    fillet: 2.5
    round: 1
    chamfer: 0.8
    on: neck.top
    anchor: origin
    cut: { throat: { box: [way, way, 19], in: origin, at: [0, 0, 9.5] } }
    marks: [{ text: RATE, on: front, at: [-3, 0, -16.5], size: 4.4 }]
  knob: { knob: { d: 17, h: 6, value: rate, low: 0.5, high: 4, ticks: 8, sweep: 240 }, on: app.front, at: [-3, 0, 2] }

  plinth: { lathe: [[0, 0], [44, 0], [44, 4], [33, 4], [33, 9], [0, 9]], chamfer: 0.7, on: base.top, at: [10, 42], material: metal }
  anchor_bolt: { screw: { d: 3, length: 2 }, on: plinth.top, at: [40 * cos(36 * i), 40 * sin(36 * i), -5], repeat: 10 }
  database:
    lathe: [[0, 0], [35, 0], [35, 35], [31, 35], [31, 40], [35, 40], [35, 75], [31, 75], [31, 80], [35, 80], [35, 118], [0, 118]]
    chamfer: 1.2
    on: plinth.top
  panel:
    extrude: { outline: [{ rect: [56, 22], at: [0, -27] }, { circle: 70.1, cut: true }], h: 11 }
    chamfer: 0.6
    in: database
    anchor: origin
    at: [0, 0, 38]
  boss: { extrude: { outline: [{ rect: [10, 20], at: [32, 0] }, { circle: 70.1, cut: true }], h: 20 }, in: database, anchor: origin, at: [0, 0, -1.5] }
  lid: { cylinder: { d: 60, h: 1.6 }, chamfer: 0.5, on: database.top, marks: [{ text: DATABASE, size: 7 }] }
  lid_screw: { screw: { d: 2.6, head: slot, length: 1, slot: 25 + 80 * (i % 2) }, on: lid.top, at: [25.5 * cos(60 * i + 30), 25.5 * sin(60 * i + 30)], repeat: 6 }
  gauge: { dial: { d: 31, depth: 6, value: needle, high: size, divisions: 2 }, on: boss.right }

  gland: { cylinder: { d: 6.4, h: 3, sides: 6 }, on: manifold.top, at: [row, 6], repeat: size, step: [pitch, 0], material: metal }
  line:
    name: connection
    pipe: { d: 2.8, bend: 2.2 }
    repeat: size
    from: "gland[i].top"
    via:                        # the inner lines turn first, so that none cross
      - ["gland[i].top.x", "gland[i].top.y", panel.center.z]
      - ["gland[i].top.x", 13.5 + 5 * abs(i - 4.5), panel.center.z]
      - [(i - 4.5) * 5, 13.5 + 5 * abs(i - 4.5), panel.center.z]
    to: { on: panel.front, at: [(i - 4.5) * 5, 0] }
    material: "taken[i] ? 'accent' : 'metal'"

  track:
    extrude: { outline: [{ rect: [86, 22] }, { rect: [7 * notch + 7, 4.3], at: [0, 4.5], cut: true }], h: 3 }
    round: 2
    chamfer: 0.5
    on: base.top
    at: [-38, -76]
    marks:
      - { text: "{i + 1}", repeat: 8, at: [(i - 3.5) * notch, -6.8], size: 4.4 }
      - { ticks: 15, major: 2, length: 7 * notch, at: [0, -1], size: 3 }
  track_screw: { screw: { d: 2.6, head: slot, length: 1, slot: 25 + 80 * i }, on: track.top, repeat: 2, step: [76, 0] }
  lever:
    lathe: [[0, 0], [2, 0], [2, 3.1], [4.2, 3.1], [4.2, 4.6], [1.8, 6], [1.8, 10], [4, 12], [4, 16], [2.8, 17.2], [0, 17.2]]
    in: track.bottom
    axis: z
    at: [0, 4.5]
    material: dark
    slide: { axis: x, by: (hold - 4.5) * notch, range: [-3.5 * notch, 3.5 * notch] }

streams:
  requests:
    item: { sphere: { d: ball }, material: dark }
    entered: admitted - size
    against: stop
    speed: 240
    path:
      - { in: app.throat.top, at: [0, 0, -1] }
      # One at a time, so that the stop has room to close between two.
      - { in: manifold, at: [row + inlet, 0, 15.8], until: k == lent - size && (busy < size || drawn == 0) }
      - in: manifold
        at: [row + inlet, 0]
        arrive: |
          let slot = index_of(taken, 0)
          taken[slot] = 1; loans[slot] += 1; lent += 1; due[slot] = t + hold - 0.2
  # From the foot of the shaft, each connection has a way of its own. Its ball lies on the shutter until the query ends.
  queries:
    repeat: size
    item: { sphere: { d: ball }, material: "served ? 'body' : 'accent'" }
    entered: loans[i]
    fields: { served: false }
    against: shutter[i]
    speed: 240
    path:
      - { in: manifold, at: [row + inlet, 0] }
      - { in: manifold, at: [row + (i - 4.5) * pitch, 0], until: "open[i] == 0", leave: "seated[i] = 1" }
      - { on: "drop[i].top", at: [0, 0, -4.9], speed: 160, leave: "seated[i] = 0; taken[i] = 0; returned += 1; served = true" }
      - { in: drain.bore, at: [row + (i - 4.5) * pitch, 0, -4.3], speed: 150 }

labels:
  - { part: queue, text: Queue, note: "First in, first out", side: left }
  - { part: stop, text: "{waiting ? 'Pool exhausted' : 'Stop'}", note: Shut if all are busy, side: left }
  - { part: lever, text: Hold time, note: How long a query takes, side: left }
  - { part: "line[8]", text: Connection, note: "Opened once, reused", side: right }
  - { part: gauge, text: Load, note: Ten queries at most, side: right }
