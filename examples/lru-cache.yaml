title: The longest unused goes first
hint: Press a key. Its block is lifted to the top, and those that were above it sink by one.
about: >-
  A least-recently-used cache drawn as a stack of lettered blocks, of which the five behind the glass are
  cached. Each request draws one block out and puts it back on top, so the stack is always in order of last
  use. On a hit the gap closes behind the glass, and nothing is lost. On a miss the block comes from the
  store below, so the whole cache sinks, and the block that has gone longest unused drops out of it.
number: 6

facts:
  capacity: { value: 5, unit: entries, source: chosen for this example }
  keys: { value: 8, unit: keys, source: chosen for this example }

sizes:
  names: ["'A'", "'B'", "'C'", "'D'", "'E'", "'F'", "'G'", "'H'"]
  pitch: 16.1                   # of the stack
  floor: 48                     # under the lowest block; other heights are measured from here
  brink: (keys - capacity) * pitch    # where the store ends and the cache begins
  summit: (keys - 1) * pitch + 1.6
  stroke: 37                    # of the hook
  rise: 28                      # of the slot that gives it that stroke
  play: 0.38                    # of the pin in that slot, each way
  roof: 214
  lead: 12
  # It opens on a hit, with D drawn part of the way out.
  first: 3
  ajar: 23
  places: "map(range(keys), n => (keys - 1 - n) * pitch)"
  lift_at: places[first]
  nut_at: lift_at + ajar * rise / stroke

inputs:
  ask: { button: Request a key, part: key }
state:
  asked: []
  current: first
  leg: 2                        # of the nut's trip: 1 down, 2 up, 3 back a little; 0 at rest
  aim: nut_at
  held: 0                       # where the lift was left; it is stiff on its guides
  hit: true
  evicted: -1
  hits: 2
  misses: 1
  refused: 0
# No list keeps the order. It is read from where the blocks lie.
let:
  hooked: leg >= 2
  spin: (travel - nut_at) * 360 / lead * 11 / 26
  height: "map(range(keys), n => places[n] + sunk[n])"
  cached: "map(height, h => h > brink - pitch / 2)"
  oldest: "index_of(map(height, h => abs(h - brink) < pitch / 2), true)"
eased:
  travel: { to: "clamp(aim, -1, summit + rise + play)", speed: "len(asked) ? 130 : 80" }
  needle: { to: 100 * hits / (hits + misses), time: 0.5 }
  pressed: { to: "map(range(keys), n => (leg && n == current) || index_of(asked, n) >= 0 ? 1 : 0)", time: 0.12 }
rules:
  - { when: t > 0, do: aim = summit + rise + play }   # finishes the opening trip
  - { every: dt, do: held = lifted }
  - { on: ask, do: "if (len(asked) < 20) { asked.push(index) } else { refused += 1 }" }
  - every: dt
    if: abs(travel - aim) < 0.01 && (leg || len(asked))
    do: |
      if (leg == 0) {
        current = asked[0]; asked.shift(); hit = cached[current]
        hits += hit; misses += !hit; evicted = hit ? -1 : oldest
      }
      aim = [height[current] - play, summit + rise + play, summit - 1, aim][leg]
      leg = (leg + 1) % 4
always: ["leg || sum(cached) == capacity", "leg || height[current] == max(height)"]
readouts:
  - { label: Request, text: "{names[current]}: {hit ? 'hit' : 'miss'}", note: "{hit ? 'from the cache' : 'from the store'}", tone: "hit ? 'accent' : 'alert'" }
  - { label: Next to go, text: "{oldest < 0 ? '…' : names[oldest]}", note: unused the longest }
  - { label: Lift, text: "{leg ? 'Busy' : 'Ready'}", note: "{len(asked)} waiting{refused ? ', ' + refused + ' refused' : ''}" }
tour:
  - { say: "The cache is the five blocks behind the glass. Each one that is used goes back on top, like D.", wait: 4.5, expect: leg == 0 && oldest == 4 }
  - say: G is not cached. Fetching it drops E.
    press: ["ask[6]"]
    until: current == 6 && leg == 2 && lifted > 30
    expect: "!hit && !cached[4]"
  - { say: "E left the cache because it had gone longest unused. Now C is next to go.", wait: 4, expect: leg == 0 && oldest == 2 }
  - say: But C is used in time.
    press: ["ask[2]"]
    view: &front { turn: -33, tilt: 10 }
    until: current == 2 && leg == 3
    expect: hit && oldest == 1
  - { say: "Its gap closed inside the cache, so nothing was lost. Now B is the oldest.", view: *front, wait: 4, expect: leg == 0 && oldest == 1 }
  - { say: So the next miss drops B. The cache always keeps the five used last., press: ["ask[7]"], wait: 6.5, expect: "leg == 0 && !cached[1] && cached[2]" }

parts:
  base: { plate: { size: [256, 128] }, at: [68, -16] }

  frame:
    extrude:
      h: 34.5
      outline:
        - points: [[-48, 14], [71, 14], [71, roof], [-14, roof], [-34, roof - 22], [-34, 21], [-48, 21]]
        - { circle: 58, at: [12, roof + 2] }
    axis: y
    round: 3
    fillet: 7
    chamfer: 0.8
    anchor: origin
    at: [0, 3.85, 0]
    cut:
      bay: { extrude: { h: 28, outline: [[-0.9, floor], [34, floor], [34, 21], [80, 21], [80, 187], [-0.9, 187]] }, axis: y, in: origin, anchor: origin, at: [0, -4.75, 0] }
      port: { cylinder: { d: 10, h: 40 }, axis: y, in: origin, repeat: keys, at: [53, 0, floor + 8 + i * pitch] }
    anchors: { face: { on: origin, at: [0, -17.25, 0], face: front }, sole: { on: origin, at: [0, 0, 21], face: top } }
    marks: [{ text: STORE, on: front, at: [-29, 0, -57], size: 6.5 }]
  frame_bolt: { screw: { d: 3.4, head: hex }, on: frame.sole, repeat: [2, 2], at: ["i ? 62 : -44", "j ? 3 : -10"] }
  legend: { nameplate: { text: LRU CACHE, length: 54, size: 5 }, on: frame.face, at: [0, 0, 32] }
  gauge: { dial: { d: 46, depth: 5, value: needle, high: 100 }, on: frame.face, at: [12, 0, roof + 2] }
  gauge_screw: { screw: { d: 1.8, head: slot }, on: frame.face, at: [12, 0, roof + 2], ring: { count: 5, d: 52, start: 10, span: 160 } }
  door:
    extrude: { h: 2, outline: [{ points: [[-32, 0], [-2, 0], [-2, 4], [34.5, 4], [34.5, 94], [-32, 94]] }, { rect: [32, 80], at: [16, 46], cut: true }] }
    axis: y
    round: 2
    chamfer: 0.4
    on: frame.face
    anchor: origin
    at: [0, -1, floor + brink - 3]
    marks: [{ text: "{i == 0 ? 'NEWEST' : i == capacity - 1 ? 'OLDEST' : i + 1}", repeat: capacity, on: front, at: [-17, 0, 30 - i * pitch], size: 6.5 }]
  pane: { box: [31.8, 1, 79.8], axis: y, round: 2, in: door.origin, at: [16, 0, 46], material: glass }
  door_screw: { screw: { d: 2.2, head: slot, length: 4 }, on: door.front, repeat: [2, 2], at: [-28.5 + 22 * i, 0, 86 * j - 43], drill: frame }

  # Each block falls until it rests on something. Listing the next four makes a pair of every two.
  entry:
    extrude: { h: 16, outline: &plan [{ rect: [34, 26], at: [17, 0] }, { rect: [5, 14], at: [28, 0], cut: true }, { rect: [8, 6.4], at: [32, 0], cut: true }] }
    chamfer: 0.6
    repeat: keys
    anchor: origin
    at: [0, 0, "floor + places[i] + 8"]
    material: "cached[i] ? 'accent' : i == evicted ? 'alert' : 'metal'"
    marks: [{ text: "{names[i]}", on: front, size: 12 }]
    show: "!hooked || i != current"
    slide:
      axis: z
      against: [hook, taken, "entry[(i + 1) % keys]", "entry[(i + 2) % keys]", "entry[(i + 3) % keys]", "entry[(i + 4) % keys]"]
      toward: "(hooked && i == current ? lift_at + held : 0) - places[i]"
      speed: 150
      range: ["-places[i]", "summit + 1 - places[i]"]
      as: sunk
  # While a block is on the hook, this part is that block. With one joint each, their contacts are quick to prove.
  taken:
    extrude: { h: 15.8, outline: *plan }
    chamfer: 0.6
    in: lift.origin
    anchor: origin
    at: [ajar - 1.4, 0, 10.5]
    material: "cached[current] ? 'accent' : 'metal'"
    marks: [{ text: "{names[current]}", on: front, size: 12 }]
    show: hooked
    slide: { axis: x, against: hook, range: [1.2 - ajar, stroke + 0.4 - ajar] }

  # The lift has no drive of its own. Either way, the slot first takes the hook to its stop, and only then moves the lift.
  lift:
    extrude: { h: 5, outline: [{ rect: [35.5, 25.4], at: [52.75, -0.3] }, { rect: [62, 15.4], at: [98, 4.7] }] }
    round: 2
    chamfer: 0.5
    anchor: origin
    at: [0, 0, floor + lift_at - 2.5]
    material: metal
    add:
      sleeve: { cylinder: { d: 15, h: 26 }, chamfer: 0.8, axis: z, in: origin, repeat: 2, at: [86 + 32 * i, 18, 2] }
      stop: { box: [3, 12, 4], in: origin, repeat: 2, at: [72.3 + 54.4 * i, 3, 4.4] }
    cut: { way: { cylinder: { d: 7.2, h: 30 }, axis: z, in: origin, repeat: 2, at: [86 + 32 * i, 18, 2] } }
    slide: { axis: z, toward: held, speed: 0.01, range: [-0.14 - lift_at, summit + 1 - lift_at], as: lifted }
  hook:
    box: [14, 12, 15]
    round: 2
    chamfer: 0.6
    in: lift.origin
    at: [81 + ajar, 3, 10.1]
    material: dark
    add:
      stem: { box: [47, 4.6, 4.6], in: center, at: [-29.5, -3, 1.4] }
      head: { box: [3.5, 11, 8], in: center, at: [-53.67, -3, 1.4] }
      pin: { cylinder: { d: 7, h: 9 }, axis: y, in: center, at: [0, -10, 1.4] }
    slide: { axis: x, against: cam, range: [-ajar, stroke - ajar], as: drawn }
  cam:
    extrude:
      h: 4
      outline:
        - { points: [[-9, 8], [-9, -4], [33, -36], [49, -36], [48.5, -15], [53, -13], [53, 8]] }
        - { rect: ["hypot(stroke, rise) + 8.6", 7.6], rotate: "-atan2(rise, stroke)", at: [stroke / 2, -rise / 2], cut: true }
        - { points: [[11, 3], [44.5, 3], [44.5, -22]], cut: true }
    axis: y
    round: 5
    fillet: 3
    chamfer: 0.5
    anchor: origin
    at: [81, -7, floor + nut_at + 9]
    rides: nut
    material: metal
  yoke:
    extrude: { h: 18, outline: [{ rect: [20, 24] }, { rect: [10, 25], at: [0, 12] }, { circle: 15, at: [0, 25] }, { circle: 15.6, cut: true }, { circle: 7.2, at: [0, 25], cut: true }] }
    round: 3
    chamfer: 0.6
    in: cam.origin
    anchor: origin
    at: [63, 0, -7]
  yoke_screw: { screw: { d: 2.4, length: 2.5 }, on: yoke.front, repeat: [2, 2], at: [10 * i - 5, 0, 9 * j - 4.5] }
  nut: { nut: { d: 14.4, h: 7 }, mesh: { with: screw }, at: [0, 0, floor + nut_at - 10.5 - screw.center.z], material: dark }

  guide: { cylinder: { d: 7, h: roof - 17 }, repeat: 3, at: ["[86, 118, 144][i]", 18, 17], material: metal }
  sole: { box: [84, 52, 3], round: 8, chamfer: 0.6, at: [118, 4, 14] }
  sole_screw: { screw: { d: 3 }, on: sole.top, repeat: 2, at: [-32 + 30 * i, -17] }
  collar: { cylinder: { d: 13, h: 7, bore: 7.2 }, chamfer: 0.6, repeat: 3, in: "guide[i].bottom", axis: z, material: metal }
  thrust: { lathe: [[0, 0], [13, 0], [13, 3], [9, 3], [9, 10], [5.5, 10], [5.5, 14], [0, 14]], chamfer: 0.5, at: [144, -7, 17], material: metal }
  screw: { lead_screw: { d: lead, lead: lead, h: 156 }, at: [144, -7, 31], rides: pinion, material: metal }
  bridge:
    extrude: { h: 7, outline: [{ rect: [104, 17], at: [100, 15] }, { rect: [20, 34], at: [58, 6.5] }, { points: [[128, 10], [138, -17], [186, -9], [186, 23.5], [128, 23.5]] }, { circle: 34, at: [178.8, 6.5] }, { circle: 6.3, repeat: 2, at: ["i ? 178.8 : 144", "i ? 5.65 : -7"], cut: true }] }
    round: 5
    fillet: 8
    chamfer: 0.7
    anchor: origin
    at: [0, 0, roof + 3.5]
    anchors: { deck: { on: origin, at: [0, 0, 3.5], face: top } }
  bridge_bolt: { screw: { d: 3.6, head: hex }, on: bridge.deck, repeat: 4, at: ["[58, 58, 86, 118][i]", "[-3, 15, 17, 17][i]"] }

  # The one drive: a motor turns the screw, whose nut carries the slot.
  wheel: { gear: { teeth: 26, h: 5, bore: 5.2 }, on: bridge.deck, at: [144 + 37 * cos(20), -7 + 37 * sin(20), 1], turn: { by: spin } }
  hub: { lathe: [[2.6, 0], [13, 0], [13, 1.5], [6, 1.5], [6, 4.5], [2.6, 4.5]], chamfer: 0.4, on: wheel.top, material: metal }
  hub_screw: { screw: { d: 2, length: 1 }, on: hub.top, at: [0, 0, -3], ring: { count: 4, d: 19 } }
  pinion: { gear: { teeth: 11, h: 5, bore: 6.2 }, mesh: { with: wheel, angle: 200 }, material: dark }
  journal: { lathe: [[0, 0], [4.5, 0], [4.5, roof - 187], [3, roof - 187], [3, roof - 170], [0, roof - 170]], chamfer: 0.5, on: screw.top, material: metal }
  drive: { motor: { d: 26, h: 36, shaft: 5, reach: 19, value: spin }, axis: z, anchor: shoulder, at: [wheel.center.x, wheel.center.y, roof - 1] }
  spacer: { cylinder: { d: 13, h: 1, bore: 5.4 }, on: drive.shoulder, material: metal }

  console: { box: [186, 25, 5], round: 6, chamfer: 0.7, on: base.top, at: [-8, -40], material: metal, cut: { well: { cylinder: { d: 6.2, h: 5 }, in: top, at: [-9, 0], repeat: keys, step: [18, 0] } } }
  console_screw: { screw: { d: 2.6, head: slot, length: 3 }, on: console.top, repeat: 2, step: [175, 0] }
  busy: { lamp: { d: 8, value: leg > 0 }, on: console.top, at: [73, 0] }
  key:
    lathe: [[0, 0], [3, 0], [3, 5], [7.5, 5], [7.5, 8.5], [0, 8.5]]
    chamfer: 0.5
    repeat: keys
    on: "console.well[i].top"
    at: [0, 0, -1]
    material: "i == current ? 'dark' : 'body'"
    marks: [{ text: "{names[i]}", size: 9 }]
    slide: { axis: z, by: "-2.8 * pressed[i]", range: [-2.8, 0] }

labels:
  - { part: pane, text: Cache, note: "The {capacity} used last", side: left, tone: accent }
  - { part: gauge, text: Hit rate, note: "{hits} of {hits + misses}", side: left }
  - { part: cam, text: Lift, note: Puts each used block on top, side: right }
  - { part: drive.case, text: Motor, note: One trip for each request, side: right }
  - { part: console, text: Requests, note: "{keys} keys for {capacity} places", side: left }
