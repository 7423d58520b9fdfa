title: Every key must match
hint: Change one field of the request. One wrong pin is enough to stop the plug.
about: >-
  A cache lookup drawn as a pin tumbler lock. Each pin is one field of the stored key, and each cut
  in the key is that field in the request. The plug turns, and the cache hits, only when all five
  pins end exactly at the shear line.
number: 1

sizes:
  pitch: 19
  fields: ["'os'", "'arch'", "'node'", "'lockfile'", "'flags'"]
  cuts: [-1, -2, -5, -1, -4]    # the floor of each cut in the key, above the plug's axis
  pins: [21.8, 22.8, 25.8, 21.8, 24.8]
  wrong: 5                      # how much shallower a changed field makes its cut
  out: 90                       # how far the key is drawn to be cut again
  plug_d: 42
  length: 122
  swing: 38

inputs:
  os:       { toggle: Same os, start: true, part: "pin[0]" }
  arch:     { toggle: Same arch, start: true, part: "pin[1]" }
  node:     { toggle: Same node, start: true, part: "pin[2]" }
  lockfile: { toggle: Same lockfile, start: false, part: "pin[3]" }
  flags:    { toggle: Same flags, start: true, part: "pin[4]" }
state:
  held: want                    # the fields that the key is cut for
let:
  want: [os, arch, node, lockfile, flags]
  hit: turned == swing
  level: "map(lift, own => abs(own) < 0.3)"
  blocker: "drawn == 0 ? index_of(level, false) : -1"
rules:
  - { every: dt, if: drawn == out, do: held = want }
readouts:
  - { label: Pins at the shear line, text: "{sum(level)}", note: of 5 }
  - label: Blocked by
    text: "{blocker < 0 ? 'nothing' : fields[blocker]}"
    note: "{blocker < 0 ? '' : 'pin ' + (blocker + 1)}"
    tone: "blocker < 0 ? 'ink' : 'alert'"
  - { label: Result, text: "{hit ? 'Cache hit' : 'Cache miss'}", note: "plug at {turned:.0f}°", tone: "hit ? 'accent' : 'ink'" }
tour:
  - { say: Four fields of five match. That is a miss., wait: 2.5, expect: blocker == 3 && turned < 3 }
  - { say: "Cut for the same lockfile, the key lifts every pin to the line.", set: { lockfile: true }, view: { turn: -30, tilt: 12 }, until: hit }
  - { say: So the plug turns. That is a hit., wait: 1.5, expect: hit }
  - { say: Any other change stops it again., set: { arch: false }, wait: 4, expect: blocker == 1 && turned < 3 }
  - { say: "Apart: a pin, a driver and a spring for each field.", view: { explode: 1 }, labels: [pin, key], wait: 3 }

parts:
  base: { plate: { size: [232, 96] }, at: [-3, 0] }
  stand: { saddle: { w: 40, h: 30, thickness: 14 }, on: base.top, at: [9, 0], repeat: 2, step: [88, 0], material: metal }
  legend: { nameplate: { text: CACHE KEY }, on: base.top, at: [9, -37] }

  housing:
    extrude: { outline: [{ circle: 60 }, { rect: [21, 74], at: [0, 37] }], h: length }
    axis: x
    round: 3
    fillet: 9
    chamfer: 0.9
    on: base.top
    at: [7, 0, 16]
    drill: stand
    cut:
      bore: { cylinder: { d: plug_d + 0.3, h: through }, axis: x, in: origin }
      chamber: { cylinder: { d: 8.4, h: 60 }, in: top, at: [2, 0], repeat: 5, step: [pitch, 0] }
    section: &window { box: [length + 20, 50, 100], in: origin, anchor: back, at: [22, 0, 38] }
  plug:
    cylinder: { d: plug_d, h: length }
    axis: x
    in: housing.bore
    material: metal
    # It is always tried once the key is home. Only the pins can stop it.
    turn: { axis: -x, toward: "held == want && drawn == 0 ? swing : 0", speed: 90, range: [0, swing], as: turned }
    add:
      collar: { cylinder: { d: 48, h: 3 }, on: right, chamfer: 0.8 }
    cut:
      keyway: { box: [length, 4.3, 27], in: right, at: [8, 0, 1.5] }
      hole: { cylinder: { d: 8.4, h: 27 }, in: top, at: [2, 0], repeat: 5, step: [pitch, 0] }
    section: *window

  key:
    extrude:
      h: 4
      outline:
        - { points: [[-50, -7], [-46, -12], [70, -12], [70, 9], [60, 9], [56, 4], [-42, 4]] }
        - { circle: 38, at: [88, -2] }
        - { rect: [12, 21], at: [70, -1.5] }
        - { circle: 8, at: [98, -2], cut: true }
        - points: [[-1.6, "cuts[i]"], [1.6, "cuts[i]"], [9, "cuts[i] + 8.6"], [9, 12], [-9, 12], [-9, "cuts[i] + 8.6"]]
          repeat: 5
          at: [2 + (i - 2) * pitch, 0]
          cut: true
    axis: y
    round: 0.8
    in: plug
    anchor: origin
    material: dark
    slide: { axis: x, toward: "held == want ? 0 : out", speed: 110, range: [0, out], as: drawn }
    cut:
      ward: { box: [104, 2, 2], in: origin, at: [16, -2, -8.5] }
  digest:
    box: [15, 0.5, 17]
    axis: y
    round: 2
    on: key.front
    at: [key.origin.x + 83 - key.center.x, 0]
    marks:
      - { text: "{['5be1', '70c4', 'd218', '3ea6', '9f3a', 'b85d'][index_of(held, false) + 1]}", on: front, at: [0, 0, 3.4], size: 5 }
      - { text: "{min(held) ? '44d2' : 'c07e'}", on: front, at: [0, 0, -3.4], size: 5 }
  filler:
    name: wrong cut
    extrude: { h: 4, outline: [[-1.6, 0], [1.6, 0], [1.6 + wrong * 7.4 / 8.6, wrong], [-1.6 - wrong * 7.4 / 8.6, wrong]] }
    axis: y
    repeat: 5
    in: key.origin
    anchor: origin
    at: [2 + (i - 2) * pitch, 0, "cuts[i] + 0.04"]
    material: dark
    show: "!held[i]"
  # Each pin is written with its top at the shear line, so `lift` is how far it is from that.
  pin:
    lathe: [[0, 0], [1.2, 0], [4, 4], [4, "pins[i] - 0.9"], [3.1, "pins[i]"], [0, "pins[i]"]]
    repeat: 5
    in: "plug.hole[i].top"
    axis: z
    at: [0, 0, -0.2]
    material: "level[i] || drawn > 0 ? 'accent' : 'alert'"
    slide: { axis: z, against: [key, housing], toward: low, range: ["pins[i] - 26.5", "pins[i] - 15"], as: lift }
  driver:
    cylinder: { d: 8, h: 15 }
    chamfer: 0.5
    repeat: 5
    on: "pin[i].top"
    rides: housing
    material: metal
    slide: { axis: z, against: ["pin[i]", plug], toward: low, range: ["pins[i] - 26.5", "pins[i] - 15"] }
  coil:
    spring: { d: 7, turns: 7, wire: 0.85 }
    repeat: 5
    from: "driver[i].top"
    to: "cap[i].tip"
    material: metal
  cap:
    screw: { d: 8, head: slot, length: 7, thread: true }
    repeat: 5
    on: "housing.chamber[i].top"

  post: { saddle: { w: 18, h: 16, thickness: 10, toe: 13 }, on: base.top, at: [-96, 0] }
  verdict:
    lathe: [[3.1, 0], [33, 0], [33, 5], [30, 5], [30, 4], [3.1, 4]]
    axis: x
    chamfer: 0.4
    in: plug
    at: [post.center.x - plug.center.x, 0]
    rides: ground
    drill: post
    marks:
      - { ticks: 72, major: 6, ring: 57, size: 4, on: right, at: [-1, 0] }
      - { text: MISS, on: right, at: [-1, -16.5, 5], size: 4.6 }
      - { text: HIT, on: right, at: [-1, 18, 7], size: 4.6 }
  shaft:
    rod: { d: 6 }
    from: plug.left
    to: { on: plug.left, at: [verdict.left.x - plug.left.x, 0] }
    material: metal
  pointer:
    extrude: { outline: [{ points: [[-2, 0], [2, 0], [0.5, 25], [-0.5, 25]] }, { circle: 10 }, { circle: 6.1, cut: true }], h: 1.4 }
    axis: x
    in: verdict.right
    anchor: origin
    at: [0.9, 0]
    rotate: [swing / 2, 0, 0]
    rides: plug
    material: dark
  hub: { cylinder: { d: 14, h: 7, bore: 6.1 }, axis: x, chamfer: 0.6, in: pointer.origin, at: [4.2, 0], material: metal }
  grub: { screw: { d: 2.4, head: slot, length: 2 }, on: hub.top, at: [0, 0, -0.3] }

lines:
  shear:
    from: { on: plug.top, at: [-length / 2 + 12, 0] }
    to: { on: plug.top, at: [length / 2, 0] }
    rides: housing
    text: Shear line
    note: Every pin must end here
labels:
  - { part: cap, tag: true, text: "{fields[i]}", tone: "held[i] ? 'muted' : 'alert'" }
  - { part: verdict, text: Verdict, note: Hit if the plug turns }
  - { part: "pin[0]", text: Stored key, note: One pin for each field, tone: ink, side: left }
  - { part: "pin[3]", text: "{held[3] ? 'Match' : 'Mismatch'}", note: "The lockfile {held[3] ? 'is the same' : 'changed'}", side: right }
  - { part: key, text: Request key, note: One cut for each field }
