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
  cuts: [1, -1, -5, 0, -4]      # the floor of each cut, above the plug's axis
  wrong: 7                      # how far a wrong field lifts its pin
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
  held: want                    # the fields as the pins stand, which wait for the plug to come home
let:
  want: [os, arch, node, lockfile, flags]
  hit: every(held, same => same)
  blocker: index_of(held, false)
eased:
  lift:  { to: "map(held, same => same ? 0 : wrong)", time: 0.4 }
  angle: { to: "hit && held == want && max(lift) == 0 ? swing : 0", time: 0.6 }
rules:
  - { every: dt, if: angle == 0, do: held = want }
always: ["angle == 0 || max(lift) == 0"]
readouts:
  - { label: Pins at the shear line, text: "{sum(held)}", note: of 5 }
  - label: Blocked by
    text: "{hit ? 'nothing' : fields[blocker]}"
    note: "{hit ? '' : 'pin ' + (blocker + 1)}"
    tone: "hit ? 'ink' : 'alert'"
  - { label: Result, text: "{hit ? 'Cache hit' : 'Cache miss'}", tone: "hit ? 'accent' : 'ink'" }
tour:
  - { say: Four fields of five match. That is a miss., wait: 2.5, expect: "!hit && angle == 0" }
  - { say: "With the same lockfile, all five match and the plug turns.", set: { lockfile: true }, wait: 3, expect: angle == swing }
  - { say: Any other change stops it again., set: { arch: false }, wait: 3, expect: "blocker == 1 && angle == 0" }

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
    turn: { axis: x, by: -angle, range: [-swing, 0] }
    add:
      collar: { cylinder: { d: 48, h: 3 }, on: right, chamfer: 0.8 }
    cut:
      keyway: { box: [length, 4.3, 27], in: right, at: [14, 0, 1.5] }
      hole: { cylinder: { d: 8.4, h: 27 }, in: top, at: [2, 0], repeat: 5, step: [pitch, 0] }
    section: *window

  key:
    extrude:
      h: 4
      outline:
        - { points: [[-45, -4], [-39, -12], [70, -12], [70, 9], [60, 9], [56, 6], [-45, 6]] }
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
    cut:
      ward: { box: [104, 2, 2], in: origin, at: [16, -2, -8.5] }
  digest:
    box: [15, 0.5, 17]
    axis: y
    round: 2
    on: key.front
    at: [key.origin.x + 83 - key.center.x, 0]
    marks:
      - { text: "{hit ? '5be1' : '9f3a'}", on: front, at: [0, 0, 3.4], size: 5 }
      - { text: "{hit ? '44d2' : 'c07e'}", on: front, at: [0, 0, -3.4], size: 5 }
  burr:
    name: wrong cut
    box: [3, 4, wrong]
    repeat: 5
    in: "plug.hole[i]"
    anchor: bottom
    at: [0, 0, "cuts[i] + plug.center.z - plug.hole[i].center.z"]
    material: dark
    stretch: { axis: z, to: "lift[i]", range: [0, wrong] }
  pin:
    lathe: [[0, 0], [1.2, 0], [4, 4], [4, "19.9 - cuts[i]"], [3.1, "20.8 - cuts[i]"], [0, "20.8 - cuts[i]"]]
    repeat: 5
    in: "burr[i].bottom"
    axis: z
    rides: plug
    material: "held[i] ? 'accent' : 'alert'"
    slide: { axis: z, by: "lift[i]", range: [0, wrong] }
  driver:
    cylinder: { d: 8, h: 15 }
    chamfer: 0.7
    repeat: 5
    on: "pin[i].top"
    at: [0, 0, 0.2]
    rides: housing
    material: metal
    slide: { axis: z, by: "lift[i]", range: [0, wrong] }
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
