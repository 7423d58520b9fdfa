title: Lose a node, move only its keys
hint: Take a node away. Its keys roll on to the next node clockwise, and the rest stay put.
about: >-
  Consistent hashing drawn as a ball race. Nodes and keys are hashed onto the same ring. The chute sets each
  key down at its hash, marked by a stud, and the key rolls clockwise until the barrier of a node stops it.
  Taking a node away lifts its barrier: its keys roll on to the next node, and no other key moves. Placing
  keys by hash modulo the number of nodes would move most of them. Real rings give each node many places, to
  share out its keys; here each has one, and node A always stays.
number: 7

facts:
  nodes: { value: 5, unit: nodes, source: chosen for this example }
  keys: { value: 15, unit: keys, source: chosen for this example }
  space: { value: 360, unit: hash values, source: chosen for this example }

sizes:
  names: ["'A'", "'B'", "'C'", "'D'", "'E'"]
  places: [space, 60, 130, 200, 280]      # of the nodes, in degrees clockwise from A
  hashes: [344, 322, 298, 266, 249, 233, 214, 186, 167, 143, 118, 96, 74, 46, 20]
  home: [0, 0, 0, 4, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1]   # each key's node when none is away
  first: 6.2                    # degrees from a barrier to its first key
  pitch: 9.7                    # and from one key to the next
  hand: [-1, -1, -1, 1, 1]      # which side of the picture each node is on
  props: [-100, -54, 45, 125, 205]        # where the feet stand, between the nodes
  zero: -70                     # where A stands
  race: 84                      # the radius that the keys run on
  ball: 13
  level: 34                     # the height of the race
  lip: 76.5                     # where the chute ends
  slope: 28
  crest: level + lip * tan(slope)
  pace: 60                      # degrees that a key rolls in a beat
  beat: 0.4                     # seconds between two keys in the chute

inputs:
  b: { toggle: Node B, start: true, part: "node[1]" }
  c: { toggle: Node C, start: true, part: "node[2]" }
  d: { toggle: Node D, start: true, part: "node[3]" }
  e: { toggle: Node E, start: false, part: "node[4]" }
  deal: { button: Hash the keys again, part: hopper }
state:
  held: want                    # the nodes as the keys stand, which wait for the barriers
  before: want
  owner: wanted_owner
  rest: wanted_rest
  was: fill(keys, 0)
  changed: -9
  dealt: -(keys - 0.4) * beat   # it opens with the last key in the chute
let:
  want: [true, b, c, d, e]
  live: "filter(range(nodes), n => held[n])"
  stops: "map(filter(range(nodes), n => want[n]), n => places[n])"
  wanted_owner: "map(hashes, h => index_of(places, min(filter(stops, p => p > h))))"
  wanted_rest: "map(range(keys), n => places[wanted_owner[n]] - first - pitch * (n - index_of(wanted_owner, wanted_owner[n])))"
  moved: "count(range(keys), n => owner[n] != home[n])"
  modulo: "count(hashes, h => live[h % len(live)] != h % nodes)"
  roll: smoothstep(0, 1.2, t - changed)
  u: min((t - dealt) / beat, keys + 1 + space / pace)   # beats since the deal began
  next: clamp(floor(u), 0, keys - 1)
  aim: "lerp(next ? hashes[next - 1] : hashes[keys - 1] + space, hashes[next], smoothstep(0, 0.5, u - next))"
  idle: "roll == 1 && every(range(keys), n => hashes[n] + pace * (u - n - 1) >= rest[n])"
eased:
  open: { to: "map(range(nodes), n => want[n] && held[n] && (before[n] || roll == 1) ? 0 : 1)", time: 0.4 }
rules:
  - { on: deal, if: idle, do: dealt = t }
  - every: dt
    if: "held != want && idle && every(range(nodes), n => want[n] || open[n] == 1)"
    do: was = rest; rest = wanted_rest; owner = wanted_owner; before = held; held = want; changed = t; dealt = -99
always: ["every(range(keys), n => owner[n] == home[n] || !held[home[n]])"]
readouts:
  - { label: Nodes, text: "{len(live)}", note: "of {nodes}" }
  - { label: Keys moved, text: "{moved}", note: "of {keys}", tone: "moved ? 'accent' : 'ink'" }
  - { label: With hash mod n, text: "{modulo}", note: would have moved }
tour:
  - { say: "Node E is away, so its four keys have rolled on to A.", wait: 2.5, expect: idle && moved == 4 }
  - { say: "When E returns, it takes back those four and no others.", set: { e: true }, wait: 3, expect: idle && moved == 0 }
  - { say: Take D away. Three keys move to E; the other twelve stay put., set: { d: false }, wait: 4, expect: idle && moved == 3 && modulo > 9 }
  - { say: "Each key lands at its hash, then goes to the next node clockwise.", press: [deal], wait: 5.05, expect: "next == 12 && owner[7] == 4" }

components:
  server:                       # the middle of the ring lies along -x
    params: { up: 0, tone: "'dark'" }
    parts:
      foot: { cylinder: { d: 39, h: 3 }, chamfer: 0.6, material: metal }
      screw: { screw: { d: 2.4, length: 2.5 }, on: foot.top, ring: { count: 4, d: 33, start: 45 } }
      drum:
        lathe: [[0, 0], [14, 0], [14, 9], [12, 9], [12, 11], [14, 11], [14, 20], [12, 20], [12, 22], [14, 22], [14, 31], [0, 31]]
        on: foot.top
      cheek: { extrude: { outline: [{ rect: [12, 9], at: [0, 4.5] }, { circle: 12, at: [0, 9] }], h: 3 }, axis: y, on: drum.top, at: [-4, 0], repeat: 2, step: [0, 6.2], material: metal }
      pin: { cylinder: { d: 3.6, h: 12 }, axis: y, on: drum.top, anchor: center, at: [-4, 0, 9], drill: cheek, material: metal }
      barrier:
        extrude: { outline: [{ circle: 10 }, { rect: [22, 6], at: [-11, 0.5] }, { circle: 15, at: [-25, -1.2] }, { circle: 3.8, cut: true }], h: 3 }
        axis: y
        fillet: 3
        in: pin
        anchor: origin
        material: tone
        turn: { axis: y, about: origin, by: 80 * up, range: [0, 80] }

parts:
  base: { lathe: [[0, 0], [137, 0], [137, 7], [0, 7]], chamfer: 0.9, at: [0, 0, 7] }
  foot: { cylinder: { d: 20, h: 7 }, chamfer: 1.2, on: base.bottom, repeat: 5, at: ["127 * cos(props[i])", "127 * sin(props[i])"], material: metal }
  base_screw: { screw: { d: 4, length: 3 }, in: base.top, repeat: 5, at: ["127 * cos(props[i])", "127 * sin(props[i])"] }
  name: { nameplate: { text: HASH RING, size: 4.6, length: 44 }, on: base.top, at: [117 * cos(-39), 117 * sin(-39)], rotate: [0, 0, 51] }

  leg: { lathe: [[0, 0], [7, 0], [7, 3], [3.6, 5], [3.6, 23], [6, 25], [6, 27], [0, 27]], on: base.top, ring: { count: 6, d: 168, start: 20 }, material: metal }
  ring:
    lathe: [[56, 0], [97, 0], [97, 10], [91.5, 10], [91.5, 7], [78, 7], [78, 2], [56, 2]]
    on: base.top
    at: [0, 0, level - 7]
    marks: [{ ticks: 72, major: 6, ring: 192, size: 3.8, rotate: zero }]
  # Each node owns the arc that ends at it.
  range:
    cylinder: { d: 152, h: 1, bore: 114 }
    arc: ["zero - places[i] + 0.8", "zero - places[(i + nodes - 1) % nodes] % space - 0.8"]
    repeat: nodes
    on: base.top
    anchor: origin
    at: [0, 0, level - 4.5]
    material: "held[i] ? 'body' : 'accent'"
  stud:
    cylinder: { d: 4.4, h: 1.2 }
    repeat: keys
    on: base.top
    at: ["71 * cos(zero - hashes[i])", "71 * sin(zero - hashes[i])", level - 4]
    material: "owner[i] == home[i] ? 'dark' : 'body'"
  arrow:
    extrude: { outline: [[-1, 9], [-1, -3], [-3.2, -3], [0, -10], [3.2, -3], [1, -3], [1, 9]], h: 0.4 }
    repeat: nodes
    on: base.top
    at: ["63 * cos(zero - places[i] + 18)", "63 * sin(zero - places[i] + 18)", level - 4]
    rotate: [0, 0, "zero - places[i] + 18"]
    material: metal
  node:
    use: server
    with: { up: "clamp(open[i], 0, 1)", tone: "want[i] ? 'dark' : 'alert'" }
    repeat: nodes
    on: base.top
    at: ["113 * cos(zero - places[i])", "113 * sin(zero - places[i])"]
    rotate: [0, 0, "zero - places[i]"]
  # A name on a mast, on the side where it hides no key.
  mast:
    lathe: [[0, 0], [2.6, 0], [2.6, 2], [1.1, 3], [1.1, 17], [0, 17]]
    repeat: nodes
    on: base.top
    at: ["113 * cos(zero - places[i]) + 7.4 * hand[i]", "113 * sin(zero - places[i]) + 7.4 * hand[i]", 34]
    material: metal
  sign: { cylinder: { d: 17, h: 2.4 }, axis: y, chamfer: 0.5, repeat: nodes, on: "mast[i].top", marks: [{ text: "{names[i]}", on: front, size: 12 }] }
  key:                          # turns about the middle, so the audit can prove it stays on the race
    sphere: { d: ball }
    repeat: keys
    on: base.top
    at: [race * cos(zero), race * sin(zero), level + 0.15]
    anchors: { hub: { on: center, at: [-race * cos(zero), -race * sin(zero), 0] } }
    show: u >= i + 1
    material: "owner[i] == home[i] ? 'metal' : 'accent'"
    turn:
      axis: -z
      about: hub
      by: >-
        clamp(roll < 1 ? lerp(was[i], rest[i], roll) : min(rest[i], hashes[i] + pace * max(0, u - i - 1)),
        hashes[i], space - first - pitch * i)

  # The hash function: a chute that swings to the same place for the same key.
  pedestal: { lathe: [[0, 0], [20, 0], [20, 4], [13, 5], [10, 12], [10, 30], [14, 32], [14, 34], [0, 34]], on: base.top }
  wheel: { gear: { teeth: 24, module: 2, h: 5 }, on: pedestal.top, material: metal, turn: { axis: z, by: zero - aim } }
  pinion: { gear: { teeth: 10, bore: 4.2 }, mesh: { with: wheel, angle: 20 }, material: dark }
  motor: { motor: { d: 20, h: 26, shaft: 4, reach: 13 }, on: base.top, at: [34 * cos(20), 34 * sin(20)] }
  chute:
    extrude: { outline: [[0, crest - 22], [30, crest - 27], [lip - 7, level - 1], [lip, level - 1], [lip, level + 4], [0, crest + 4]], h: ball + 4 }
    axis: y
    round: 1
    on: base.top
    anchor: origin
    rides: wheel
    add:
      turret: { lathe: [[0, 0], [15, 0], [15, 3], [11, 5], [11, 20], [15, 24], [15, 56], [12, 59], [0, 59]], axis: z, in: origin, anchor: bottom, at: [0, 0, 39] }
    cut:
      way:
        extrude: { outline: [[-8, crest + 8 * tan(slope)], [lip + 1, level - tan(slope)], [lip + 1, level + 16], [0, crest + 17], [-8, crest + 17]], h: ball + 1 }
        axis: y
        in: origin
        anchor: origin
      throat: { cylinder: { d: ball + 1, h: 12 }, axis: z, in: origin, anchor: bottom, at: [0, 0, 88] }
  falling:                      # becomes a `key` as it lands
    sphere: { d: ball }
    on: base.top
    anchor: center
    at: [0, 0, crest + (ball / 2 + 0.12) / cos(slope)]
    rotate: [0, slope, 0]
    rides: wheel
    show: u < keys
    material: "owner[next] == home[next] ? 'metal' : 'accent'"
    slide: { axis: x, by: (u % 1) * (lip - 2) / cos(slope) }
  hopper: { hopper: { d: 56, h: 40, bore: ball + 1 }, on: base.top, at: [0, 0, 98] }
  waiting: { sphere: { d: ball }, in: hopper.bowl, pile: 12, material: metal }

labels:
  - { part: chute, text: Hash, note: Picks a place on the ring, side: left }
  - { part: "node[1].drum", text: Node, note: Stops arriving keys, side: left }
  - { part: "range[4]", text: "Arc of E", note: "{held[4] ? 'Its keys land here' : 'Now belongs to A'}", side: right }
  - { part: "key[4]", text: "{held[4] ? 'Key' : 'Moved key'}", note: "{held[4] ? 'Held by E' : 'Rolled on to A'}", side: right }
