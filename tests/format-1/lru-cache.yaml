title: The longest unused goes first
hint: Press a key. A hit is carried to the front; a miss pushes the oldest off the end.
about: >-
  A least-recently-used cache drawn as a shelf of lettered discs, in order of last use. On a hit, the hoist
  lifts that disc out and sets it down at the front, and the ram closes the gap, so nothing is lost. On a
  miss, a new disc comes from the store. Now there is no gap to close, so the same stroke of the ram pushes
  the disc that has gone longest unused off the far end.
number: 6

facts:
  capacity: { value: 5, unit: entries, source: chosen for this example }
  keys: { value: 8, unit: keys, source: chosen for this example }

sizes:
  names: ["'A'", "'B'", "'C'", "'D'", "'E'", "'F'", "'G'", "'H'"]
  r: 12                         # of a disc
  thick: 11
  pitch: 2 * r + 0.15
  bay: -62                      # where a disc joins the row, one place ahead of the first
  deck: 42                      # the height of the shelf
  brink: bay + (capacity + 0.5) * pitch
  slope: 32                     # of the ramp
  run: 44                       # from the brink to where an evicted disc stops
  wall: bay - r - 43.65         # behind the ram, so that its tip just meets a disc in the bay
  lift: 34
  high: 132                     # the middle of the beam

inputs:
  ask: { button: Request a key, part: key }
state:
  order: [0, 1, 2, 3, 4]        # the cached keys, newest first
  asked: []
  current: 3                    # it opens half-way through a hit
  gap: 3                        # the place that a hit leaves; `capacity` on a miss; -1 at rest
  began: -0.96
  hit: true
  evicted: 5
  hits: 1
  misses: 1
let:
  u: "gap < 0 ? 0 : t - began"  # every motion is timed from this; a miss skips the hoist's first 1.1 s
  missing: gap == capacity
  travel: "hit ? (gap + 1) * pitch * (smoothstep(0, 0.45, u) - smoothstep(0.95, 1.5, u)) : 0"
  raised: smoothstep(0.7, 0.95, u) - smoothstep(1.5, 1.75, u)
  dip: "hit ? smoothstep(0.45, 0.7, u) - raised - smoothstep(1.75, 2, u) : 0"
  landed: u >= 1.75             # the requested disc is in the bay
  feed: "missing && !landed ? (thick + 0.2) * smoothstep(1.2, 1.7, u) : 0"
  push: pitch * smoothstep(2, 2.4, u)
  over: "missing ? push - pitch / 2 + (run - pitch / 2) * clamp((u - 2.35) / 0.5, 0, 1) ** 2 : run"   # past the brink
  fall: "over < 0 ? 0 : over < r * sin(slope) ? r - sqrt(r * r - over * over) : r - r / cos(slope) + over * tan(slope)"
eased:
  pressed: { to: "map(range(keys), n => (gap >= 0 && n == current) || index_of(asked, n) >= 0 ? 1 : 0)", time: 0.12 }
rules:
  - { on: ask, if: len(asked) < 4, do: asked.push(index) }
  - every: dt
    if: gap >= 0 && u >= 2.9
    do: |
      order = map(range(capacity), n => n == 0 ? current : n <= gap ? order[n - 1] : order[n])
      gap = -1
  - every: dt
    if: gap < 0 && len(asked) > 0
    do: |
      current = asked[0]; asked.shift()
      hit = index_of(order, current) >= 0
      if (hit) { gap = index_of(order, current); began = t; hits += 1 }
      if (!hit) { gap = capacity; began = t - 1.1; misses += 1; evicted = order[capacity - 1] }
always:
  - "every(order, a => count(order, b => a == b) == 1)"
  - "gap >= 0 || order[0] == current"
  - "gap >= 0 || index_of(order, evicted) < 0"
readouts:
  - { label: Request, text: "{names[current]}: {hit ? 'hit' : 'miss'}", note: "{hit ? 'moves to the front' : 'comes from the store'}", tone: accent }
  - { label: Last evicted, text: "{names[evicted]}", note: had gone longest unused, tone: alert }
  - { label: Hits, text: "{hits}", note: "of {hits + misses} requests" }
tour:
  - { say: "D is in the cache. A hit moves it to the front, and nothing is lost.", wait: 3, expect: "order == [3, 0, 1, 2, 4]" }
  - { say: "G is not. It comes from the store and pushes E off the end. Now C is the oldest.", press: ["ask[6]"], wait: 4.5, expect: "order == [6, 3, 0, 1, 2] && evicted == 4" }
  - { say: A hit saves C., press: ["ask[2]"], wait: 1.05, expect: hit && gap == capacity - 1 }
  - { say: So the next miss evicts B instead., press: ["ask[7]"], wait: 3.35, expect: missing && evicted == 1 }
  - { say: The shelf always holds the five keys used last., wait: 3, expect: "order == [7, 2, 6, 3, 0]" }

components:
  disc:
    params: { letter: "''", tone: "'metal'" }
    parts:
      rim: { cylinder: { d: 2 * r, h: thick }, axis: y, chamfer: 0.8, material: tone, cut: { seat: { cylinder: { d: 17, h: 0.8 }, in: front } } }
      face: { cylinder: { d: 16.8, h: 0.7 }, axis: y, in: rim.seat.back, marks: [{ text: "{letter}", on: front, size: 13 }] }

parts:
  base: { plate: { size: [284, 150] }, at: [3, 4] }
  legend: { nameplate: { text: LRU CACHE }, on: base.top, at: [88, -56] }

  # The shelf is a viaduct with a groove along its top, and a ramp at the far end.
  stand: { saddle: { w: 26, h: 9, thickness: 12, toe: 12 }, on: base.top, at: [bay + 4 + 2 * pitch, -8], repeat: 2, step: [5 * pitch, 0], material: metal }
  shelf:
    extrude:
      h: 18
      outline:
        - points: [[wall - 10, 3], [134, 3], [134, 38], [brink + run + r + 2.1, 38], [brink + run + r + 2.1, 15], [brink + 48, 15],
            [brink, deck + 3], [bay - 14, deck + 3], [bay - 14, deck], [wall, deck], [wall, 70], [wall - 10, 70]]
        - { circle: 15, repeat: capacity + 3, at: [bay + (i - 2) * pitch, 19], cut: true }
    axis: y
    round: 2.5
    chamfer: 0.6
    on: base.top
    anchor: origin
    at: [4, -8]
    drill: stand
    cut:
      groove:
        extrude: { outline: [[bay - 16, deck], [brink, deck], [brink + 50, deck - 50 * tan(slope)], [brink + 56, 12], [brink + 56, 60], [bay - 16, 60]], h: thick + 0.6 }
        axis: y
        in: origin
        anchor: origin
      door: { box: [pitch, 6, 5], in: origin, at: [bay, 7, deck + 2.5] }
    marks:
      - { text: "{i == 0 ? 'NEWEST' : i == capacity - 1 ? 'OLDEST' : i + 1}", repeat: capacity, on: front, at: [bay + (i + 1) * pitch + 4, 0, -1], size: 6 }
  buffer: { cylinder: { d: 9, h: 2 }, axis: x, chamfer: 0.5, in: shelf.origin, at: [brink + run + r + 1.1, 0, deck + r / cos(slope) - run * tan(slope)], material: dark }

  # Each leg of a disc's journey is its own part, with one short travel that the audit can bound.
  # entry[0] is in the bay, and entry[1] in the newest place.
  entry:
    use: disc
    with: { letter: "names[i ? order[i - 1] : current]", tone: "i == 0 || order[i - 1] == current ? 'accent' : 'dark'" }
    repeat: capacity + 1
    in: shelf.origin
    anchor: bottom
    at: [bay + i * pitch, 0, deck]
    show: "i == 0 ? landed : i == gap + 1 ? u < 0.7 : i < capacity || !missing"
    slide: { axis: x, by: "i <= gap && i < capacity ? push : 0", range: [0, pitch] }
  carried:
    use: disc
    with: { letter: "names[current]", tone: "'accent'" }
    in: magnet.bottom
    anchor: top
    at: [0, 0, -0.05]
    show: hit && u >= 0.7 && !landed
  gone:
    use: disc
    with: { letter: "names[evicted]", tone: "'alert'" }
    in: shelf.origin
    anchor: bottom
    at: [brink, 0, deck]
    slide: { by: ["clamp(over, -pitch / 2, run)", 0, "-clamp(fall, 0, run * tan(slope))"] }

  ram: { piston: { d: 15, stroke: pitch, value: "push / pitch - smoothstep(2.45, 2.85, u)" }, axis: x, in: shelf.origin, anchor: left, at: [wall, 0, deck + r] }

  # The store is a roll of blank discs. It advances by one on a miss.
  cradle: { saddle: { w: 26, h: deck - 0.5, thickness: 10, toe: 10 }, on: base.top, at: [bay + 4, 51], rotate: [0, 0, 90] }
  mouth: { cylinder: { d: 32, h: 4, bore: 2 * r + 0.2 }, axis: y, chamfer: 0.6, in: shelf.origin, at: [bay, 11.1, deck + r], material: metal }
  tube: { cylinder: { d: 28, h: 36, bore: 2 * r + 0.2 }, on: mouth.back, material: glass }
  store:
    lathe: [[r + 0.1, 0], [21, 0], [21, 4], [17, 4], [17, 16], [14, 18], [0, 18], [0, 13], [r + 0.1, 13]]
    on: tube.back
    chamfer: 0.6
    drill: cradle
  bolt: { screw: { d: 2.2, head: hex, length: 3 }, on: store.front, ring: { count: 8, d: 35.5, start: 22.5 } }
  fresh:
    use: disc
    with: { letter: "missing && !landed ? names[current] : ''", tone: "missing && !landed ? 'accent' : 'metal'" }
    in: shelf.origin
    anchor: bottom
    at: [bay, thick + 0.2, deck]
    slide: { axis: y, by: -feed, range: [-thick - 0.2, 0] }
  blank:
    cylinder: { d: 2 * r, h: thick }
    axis: y
    chamfer: 0.8
    repeat: 4
    in: shelf.origin
    at: [bay, (i + 2) * (thick + 0.2), deck + r]
    material: metal
    slide: { axis: y, by: -feed, range: [-thick - 0.2, 0] }

  # The hoist runs on a beam behind the row.
  column: { stand: { h: high + 14, d: 10 }, on: base.top, at: [-5, 26], repeat: 2, step: [206, 0] }
  clamp: { clamp: { d: 10, reach: 16 }, in: "column[i].bottom", anchor: origin, axis: z, repeat: 2, at: [0, 0, high - 6.5], rotate: [0, 0, -90] }
  beam:
    extrude: { outline: [{ rect: [226, 15] }], h: 5 }
    axis: y
    round: 3
    chamfer: 0.5
    in: shelf.origin
    at: [-9, 15.5, high]
    material: metal
    marks: [{ ticks: 26, major: 5, length: capacity * pitch, on: front, at: [bay + 9 + capacity * pitch / 2, 0, -3], size: 5 }]
  beam_bolt: { screw: { d: 3.6, head: hex, length: 4 }, on: beam.front, repeat: 2, step: [206, 0] }
  trolley:
    extrude: { outline: [[-9, -16], [9, -16], [19, 12], [19, 21], [8, 21], [0, 10], [-8, 21], [-19, 21], [-19, 12]], h: 3 }
    axis: y
    round: 4.5
    fillet: 5
    chamfer: 0.5
    in: shelf.origin
    anchor: origin
    at: [bay, 10.5, high]
    add:
      web: { box: [8, 8, 14], in: origin, at: [0, -4, -5] }
      sleeve: { cylinder: { d: 13, h: 20 }, axis: z, chamfer: 0.8, in: origin, at: [0, -10.5, -5] }
    cut: { way: { cylinder: { d: 5.2, h: 22 }, axis: z, in: origin, at: [0, -10.5, -5] } }
    slide: { axis: x, by: travel, range: [0, capacity * pitch] }
  wheel: { cylinder: { d: 18, h: 6 }, axis: y, chamfer: 0.7, in: trolley.origin, at: [0, 4.6, 16.5], repeat: 2, step: [26, 0], material: metal }
  axle: { screw: { d: 3.4, head: slot, length: 2.5 }, on: trolley.front, at: [0, 0, 13.5], repeat: 2, step: [26, 0] }
  magnet:
    lathe: [[0, 0], [7.5, 0], [7.5, 5], [4, 8], [2.5, 8], [2.5, 85], [6, 85], [6, 89], [0, 89]]
    chamfer: 0.5
    in: trolley.origin
    anchor: bottom
    at: [0, -10.5, deck + 2 * r + lift + 0.05 - high]
    material: dark
    slide: { axis: z, by: -lift * dip, range: [-lift, 0] }
  coil: { spring: { d: 10, turns: 7, wire: 1 }, from: trolley.sleeve.top, to: { on: magnet.top, at: [0, 0, -4] }, material: metal }

  console: { box: [162, 23, 4], round: 5, chamfer: 0.7, on: base.top, at: [-26, -56], material: metal, cut: { well: { cylinder: { d: 6.2, h: 4 }, in: top, repeat: keys, step: [16.5, 0] } } }
  console_screw: { screw: { d: 2.6, head: slot, length: 3, slot: 30 + 70 * i }, on: console.top, repeat: 2, step: [151, 0] }
  key:
    lathe: [[0, 0], [3, 0], [3, 5], [7, 5], [7, 8.5], [0, 8.5]]
    chamfer: 0.5
    repeat: keys
    on: "console.well[i].top"
    at: [0, 0, -1]
    material: "i == current ? 'accent' : 'body'"
    marks: [{ text: "{names[i]}", size: 9 }]
    slide: { axis: z, by: "-2.8 * pressed[i]", range: [-2.8, 0] }

labels:
  - { part: trolley, text: Hit, note: Lifted to the front, side: right }
  - { part: tube, text: Miss, note: Fetched from the store, side: left }
  - { part: ram.barrel, text: Ram, note: Ages the entries by one, side: left }
  - { part: console, text: Requests, note: "{keys} keys for {capacity} places", side: left }
  - { part: gone.rim, text: Evicted, note: Least recently used, side: right, tone: alert }
