title: Lose a node, move only its keys
hint: Take a node away. Its keys run on to the next node clockwise, and the rest do not stir.
about: >-
  Consistent hashing drawn as a dial. Nodes and keys are hashed onto the same ring. Each key has a slot
  that starts at its hash, and a spring carries it clockwise until the barrier of a node stops it. Taking
  a node away lifts its barrier: its keys run on to the next node, and no other key moves. When the node
  returns, the keys that passed it are wound back and run again. Placing keys by hash modulo the number of
  nodes would move most of them. Real rings give each node many places, to share out its keys; here each
  has one, and A and D always stay.
number: 7

facts:
  nodes: { value: 5, unit: nodes, source: chosen for this example }
  keys: { value: 12, unit: keys, source: chosen for this example }
  space: { value: 360, unit: hash values, source: chosen for this example }

sizes:
  names: ["'A'", "'B'", "'C'", "'D'", "'E'"]
  places: [space, 58, 135, 195, 290]      # of the nodes, in degrees clockwise from the top
  hashes: [18, 31, 76, 91, 102, 166, 211, 233, 254, 312, 321, 329]
  home: "map(hashes, h => index_of(places, min(filter(places, p => p > h))))"
  hinged: [1, 2, 4]             # the nodes that can leave
  bolted: [0, 3]
  knob: 11
  blade: 4                      # the thickness of a barrier
  # The keys before D and those after it never meet, so their tracks can interleave.
  track: "map(range(keys), k => k < 6 ? 102 - 12 * k : 168 - 12 * k)"
  short: map(track, r => asin((knob + blade + 0.12) / 2 / r))   # degrees from a barrier to a key that rests on it
  last: "map(range(keys), k => (k < 6 ? places[3] : space) - short[k] + 0.3)"
  # It is written with C away.
  first: "map(range(keys), k => places[home[k] == 2 ? 3 : home[k]] - short[k])"
  wide: 100                     # degrees that a barrier lifts
  ajar: 54                      # and the least that lets every key under it
  raised: [0, wide, 0]
  lean: 58
  height: 160

inputs:
  b: { toggle: Node B, start: true, part: "head.node[1]" }
  c: { toggle: Node C, start: false, part: "head.node[2]" }
  e: { toggle: Node E, start: true, part: "head.node[4]" }
  wind: { toggle: Hold the keys at their hashes, part: head.winder }
state:
  back: fill(keys, false)       # the keys that are being wound back
  calm: 0                       # seconds at rest, so that the tour can linger
let:
  up: [true, b, c, true, e]
  angle: "map(range(keys), k => first[k] + run[k])"
  lift: "map(range(3), g => raised[g] + swung[g])"
  closing: "filter(range(3), g => up[hinged[g]] && lift[g] > 0)"
  # For each key, the returning barriers that would shut on it or behind it.
  passed: "map(range(keys), k => filter(closing, g => hashes[k] < places[hinged[g]] && angle[k] > places[hinged[g]] - short[k] - 2))"
  # A key belongs to the node that it has come to rest on, or to none (-1).
  owner: "map(range(keys), k => index_of(map(range(nodes), n => up[n] && abs(places[n] - short[k] - angle[k]) < 0.5), true))"
  held: "count(range(keys), k => wind && angle[k] < hashes[k] + 0.01)"
  moving: count(owner, n => n < 0) - held
  idle: "moving == 0 && len(closing) == 0"
  astray: "map(range(keys), k => angle[k] > places[home[k]])"
  moved: sum(astray)
  live: "filter(range(nodes), n => up[n])"
  modulo: "count(hashes, h => live[h % len(live)] != h % nodes)"
eased:
  wound: { to: "wind ? 90 : 0", time: 0.5 }
rules:
  - every: dt
    do: "back = map(range(keys), k => len(passed[k]) > 0 || back[k] && (angle[k] > hashes[k] + 0.01 || len(closing) > 0))"
  - { every: dt, do: "calm = idle ? min(calm + dt, 2) : 0" }
always:                         # at rest, the barriers have put each key where the algorithm would
  - "!idle || wind || every(range(keys), k => places[owner[k]] == min(filter(map(live, n => places[n]), p => p > hashes[k])))"
readouts:
  - { label: Keys moved, text: "{moved}", note: "of {keys}", tone: "moved ? 'accent' : 'ink'" }
  - { label: With hash mod n, text: "{modulo}", note: would have moved }
  - { label: Ring, text: "{moving ? 'Moving' : wind ? 'Held' : 'At rest'}", note: "{moving ? moving + ' on the way' : 'with ' + len(live) + ' nodes'}" }
tour:
  - { say: "Each key starts at its hash, a place on the ring.", set: { c: true, wind: true }, view: &face { turn: -27, tilt: 20 }, until: held == keys && calm == 2, expect: moved == 0 }
  - { say: It runs clockwise to the first node. That node stores it., set: { wind: false }, view: *face, until: held == 0 && calm == 2, expect: moved == 0 }
  - { say: Take C away. Its three keys run on to D; the other nine do not stir., set: { c: false }, view: *face, until: calm == 2, expect: "moved == 3 && owner[2] == 3" }
  - { say: C returns and takes back those three alone., set: { c: true }, view: *face, until: calm == 2, expect: moved == 0 }
  - { say: "Whichever node leaves, only its own keys move.", set: { e: false }, until: calm == 2, expect: "moved == 3 && owner[6] == 0" }

components:
  server:                       # written at the top of the dial
    params: { letter: ~, place: ~, live: ~ }
    parts:
      lug:
        extrude: { outline: [{ circle: 36, at: [0, 142] }, { rect: [24, 22], at: [0, 131] }, { circle: 246, cut: true }], h: 6 }
        fillet: 4
        chamfer: 0.6
        anchor: origin
        at: [0, 0, -13]
        material: metal
      drum:
        lathe: [[0, 0], [15, 0], [15, 6], [13, 6], [13, 8], [15, 8], [15, 14], [13, 14], [13, 16], [15, 16], [15, 21], [14, 22], [0, 22]]
        at: [0, 142, -10]
        material: "live ? 'body' : 'alert'"
      badge: { cylinder: { d: 22, h: 1 }, on: drum.top, marks: [{ text: "{letter}", size: 15, rotate: place }] }
      cheek:
        extrude: { outline: [{ rect: [12, 5], at: [0, -2.5] }, { circle: 10 }, { circle: 3.6, cut: true }], h: 3.4 }
        axis: x
        repeat: 2
        anchor: origin
        at: [8.2 * i - 4.1, 116, 7]
        material: metal
      pin: { cylinder: { d: 3.5, h: 15 }, axis: x, anchor: center, at: [0, 116, 7], chamfer: 0.4, material: metal }

parts:
  base: { plate: { size: [330, 170] }, at: [0, -6] }
  legend: { nameplate: { text: HASH RING, size: 6 }, on: base.top, at: [72, -66] }
  frame:
    extrude:
      h: 9
      outline:
        - { points: [[-52, 20], [-34, 20], [-24, 44], [24, 44], [34, 20], [52, 20], [11, height], [-11, height]] }
        - { circle: 32, at: [0, height] }
        - { points: [[-23, 58], [23, 58], [0, height - 26]], cut: true }
        - { circle: 12.2, at: [0, height], cut: true }
    axis: x
    round: 2
    fillet: 4
    chamfer: 0.7
    repeat: 2
    anchor: origin
    at: [269 * i - 134.5, 0, 0]
  shoe: { box: [34, 26, 6], round: 4, chamfer: 0.6, on: base.top, repeat: [2, 2], at: [269 * i - 134.5, 86 * j - 37], material: metal }
  shoe_screw: { screw: { d: 4, head: hex }, repeat: [2, 4], on: "shoe[j].top", at: [22 * i - 11, 0] }
  stay: { rod: { d: 7 }, repeat: 2, from: [-130, 66 * i - 33, 51], to: [130, 66 * i - 33, 51], material: metal }

  head:                         # written flat, and then leant back
    at: [0, 0, height]
    rotate: [lean, 0, 0]
    anchors: { pivot: [0, 0, -10] }
    anchor: pivot
    parts:
      case:
        lathe: [[0, -18], [121, -18], [123, -16], [123, -5], [121.5, -4.5], [121.5, -2.5], [123, -2], [123, 1], [122, 2], [109, 2], [109, -1], [106, -1], [106, -3.4], [0, -3.4]]
        at: [0, 0, -18]
        material: metal
        marks: [{ ticks: 120, major: 10, ring: 241, size: 5 }]
      trunnion:
        lathe: [[0, 0], [7, 0], [9, 3], [9, 6.8], [6, 6.8], [6, 16.2], [10, 16.2], [10, 19], [9, 20], [0, 20]]
        axis: x
        repeat: 2
        anchor: left
        at: [123 - 246 * i, 0, -10]
        rotate: [0, 0, 180 * i]
        material: metal
      cap: { screw: { d: 6, head: hex, length: 5 }, repeat: 2, on: "trunnion[i].right" }
      dial:
        cylinder: { d: 217.8, h: 1 }
        at: [0, 0, -1]
        cut:
          slot: { cylinder: { d: "2 * track[i] + 4.4", bore: "2 * track[i] - 4.4", h: 3 }, arc: ["90 - last[i] - 130 / track[i]", "90 - hashes[i]"], repeat: keys, in: center, anchor: origin, at: [0, 0, -0.6] }
          eye: { cylinder: { d: 4.6, h: 3 }, repeat: keys, in: center, at: ["track[i] * sin(hashes[i])", "track[i] * cos(hashes[i])"] }
        marks:
          - { text: "{hashes[i]}", size: 5, repeat: keys, at: ["track[i] * sin(hashes[i] - 620 / track[i])", "track[i] * cos(hashes[i] - 620 / track[i])"] }
      # Each key is a knob on a band that runs under the dial, so its slot shows how far it has come.
      band:
        cylinder: { d: "2 * track[i] + 4.6", bore: "2 * track[i] - 4.6", h: 2 }
        arc: ["90 - first[i] - 130 / track[i]", "90 - first[i] + last[i] - hashes[i] + 180 / track[i]"]
        repeat: keys
        anchor: origin
        at: [0, 0, -2.4]
        material: "astray[i] ? 'accent' : 'dark'"
        turn:
          axis: -z
          about: origin
          against: [gate, bar]
          toward: "(wind || back[i] ? hashes[i] : last[i]) - first[i]"
          speed: "wind || back[i] ? 160 : 60"
          range: ["hashes[i] - first[i]", "last[i] - first[i]"]
          as: run
      key:                      # a prism, with a flat towards the barrier: its contacts are far quicker to measure than a ball's
        cylinder: { d: knob / cos(15), h: 10, sides: 12 }
        chamfer: 1.4
        repeat: keys
        at: ["track[i] * sin(first[i])", "track[i] * cos(first[i])", 1]
        rotate: [0, 0, "15 - first[i] - short[i]"]
        rides: "band[i]"
        material: "astray[i] ? 'accent' : 'dark'"
      stem: { cylinder: { d: 3, h: 2.4, sides: 6 }, repeat: keys, on: "key[i].bottom" }
      arrow:
        extrude: { h: 0.4, outline: [[-13, -1.5], [0, -0.7], [6, -0.9], [5.8, -2.8], [14, -0.9], [6.2, 2.4], [6.1, 0.6], [0, 0.7], [-13, -0.1]] }
        repeat: nodes
        anchor: origin
        at: ["112.6 * sin(places[i] - 24)", "112.6 * cos(places[i] - 24)", 2.2]
        rotate: [0, 0, "24 - places[i]"]
        material: dark
      barrel: { lathe: [[0, 0], [27, 0], [27, 2], [21, 2], [21, 9], [19, 9], [19, 3], [0, 3]], on: dial.top, material: metal }
      barrel_screw: { screw: { d: 1.8, length: 1.5 }, on: barrel.top, ring: { count: 10, d: 48 }, at: [0, 0, -7] }
      spring:
        extrude: { h: 4, outline: "map(range(160), n => map([0, 90], q => (n < 80 ? 5 + 0.165 * n : 5.9 + 0.165 * (159 - n) - 0.2) * cos(18 * (n < 80 ? n : 159 - n) - q)))" }
        anchor: origin
        at: [0, 0, 5]
        material: dark
      winder:
        lathe: [[0, 0], [4.4, 0], [4.4, 6], [3, 7], [3, 12], [0, 12]]
        at: [0, 0, 3]
        add: { wing: { extrude: { outline: [{ circle: 10, at: [-7, 0] }, { circle: 10, at: [7, 0] }, { rect: [14, 5] }], h: 2.4 }, axis: y, in: top, anchor: center, at: [0, 0, 1] } }
        material: metal
        turn: { by: wound }
      node: { use: server, with: { letter: "names[i]", place: "places[i]", live: "up[i]" }, repeat: nodes, rotate: [0, 0, "-places[i]"] }
      bar:
        extrude: &barrier { outline: [{ circle: 9.2 }, { points: [[0, -3.5], [0, 3.5], [-86, 2], [-88, 0], [-88, -3.5]] }, { circle: 3.7, cut: true }], h: blade }
        axis: x
        repeat: 2
        anchor: origin
        at: ["116 * sin(places[bolted[i]])", "116 * cos(places[bolted[i]])", 7]
        rotate: [0, 0, "-places[bolted[i]]"]
        material: dark
      gate:                     # on its way back it stays ajar, until the keys that passed it have been wound back
        extrude: *barrier
        axis: x
        repeat: 3
        anchor: origin
        at: ["116 * sin(places[hinged[i]])", "116 * cos(places[hinged[i]])", 7]
        rotate: ["-raised[i]", 0, "-places[hinged[i]]"]
        material: "up[hinged[i]] ? 'dark' : 'alert'"
        turn:
          axis: -x
          about: origin
          toward: "(!up[hinged[i]] ? wide : some(passed, p => index_of(p, i) >= 0) ? ajar : 0) - raised[i]"
          speed: 160
          range: ["-raised[i]", "wide - raised[i]"]
          as: swung

lines:                          # where a lifted barrier stood
  gap_b: { from: { on: head.dial.top, at: ["30 * sin(places[1])", "30 * cos(places[1])"] }, to: "head.node[1].pin", style: dashed, tone: alert, show: "!b" }
  gap_c: { from: { on: head.dial.top, at: ["30 * sin(places[2])", "30 * cos(places[2])"] }, to: "head.node[2].pin", style: dashed, tone: alert, show: "!c" }
  gap_e: { from: { on: head.dial.top, at: ["30 * sin(places[4])", "30 * cos(places[4])"] }, to: "head.node[4].pin", style: dashed, tone: alert, show: "!e" }
labels:
  - { part: "head.node[4].drum", text: Node, note: "Stops the keys that reach it", side: left }
  - { part: head.spring, text: Spring, note: Carries each key clockwise, side: left }
  - { part: "head.key[0]", text: Key, note: "Starts at its hash, {hashes[0]}", side: right }
  - { part: "head.gate[1]", text: "{c ? 'Barrier' : 'Lost node'}", note: "{c ? 'Holds the keys of C' : 'Its barrier is up'}", side: right }
  - { part: "head.key[2]", text: "{astray[2] ? 'Moved key' : 'Key of C'}", note: "{astray[2] ? 'Ran on from C to D' : 'Its hash is 76'}", side: left }
