title: Look before you send
hint: One server is slow. Round robin keeps feeding it; least connections lets it drain.
about: >-
  A load balancer drawn as a ball distributor. Each ball is a request, and a swinging chute sends it to one
  of four servers, where it waits in the glass until a shutter lets it through. Round robin visits the
  servers in turn, so the slow one gets a quarter of the traffic and its queue grows until it refuses
  requests. Least connections swings to the shortest queue, so each server gets only what it can finish.
number: 8

facts:
  rate: { value: 2.5, unit: requests a second, source: chosen for this example }
  quick: { value: 1.1, unit: seconds a request on a healthy server, source: chosen for this example }
  limit: { value: 7, unit: requests held by one server, source: chosen for this example }

sizes:
  ball: 9
  way: 10                       # the bore that a ball runs in
  pitch: 37
  lanes: [-1.5 * pitch, -0.5 * pitch, 0.5 * pitch, 1.5 * pitch]
  fall: 66                      # from the pivot down to the bends in the manifold
  reach: 54                     # from the pivot to the manifold's mouths
  angles: map(lanes, x => atan2(x, fall))
  pivot: 201                    # its height
  sick: 2                       # the slow server
  pull: 10.6                    # how far a shutter slides
  opening: [1, 1, 5, 1]         # requests in each queue at first; one more is in the chute

inputs:
  policy: { choice: [Round robin, Least connections], label: Policy, part: selector }
  slow: { slider: [1, 4], step: 0.5, start: 3, label: Server 3 takes, unit: s, part: knob }
state:
  load: [1, 1, 6, 1]
  sent: 0
  cleared: -1                   # how many have left the chute
  aimed: [0, 0, 1, 0]           # how many have entered the chute for each server
  queued: opening               # and how many its queue
  last: sick                    # whose turn it was
  target: sick
  facing: sick                  # the chute turns once a ball has settled in its hub
  landed: 0
  refused: 0
  done: fill(4, 0)
  spin: [0, 20, 40, 10]
let:
  smart: policy == 'Least connections'
  cost: "map(range(4), n => n == sick ? slow : quick)"
  faulty: slow > quick
eased:
  swing: { to: "angles[facing]", time: 0.15 }
  open:  { to: done, time: 0.1 }
  lean:  { to: "smart ? 1 : 0", time: 0.24 }
rules:
  - every: 1 / rate
    if: cleared == sent
    do: |
      let order = map(range(4), n => (last + 1 + n) % 4)
      let queues = map(order, n => load[n])
      last = order[smart ? index_of(queues, min(queues)) : 0]
      target = last
      if (load[target] < limit) { load[target] += 1; sent += 1 } else { refused += 1 }
  - { every: dt, if: sum(aimed) > cleared + 1 && t > landed + 0.04, do: facing = target }
  - { every: dt, do: "spin = map(range(4), n => spin[n] + (load[n] ? 180 * dt / cost[n] : 0))" }
always: [max(load) <= limit, min(load) >= 0, sent - cleared <= 1]
readouts:
  - { label: Queues, text: "{load[0]} {load[1]} {load[2]} {load[3]}", note: requests, tone: accent }
  - { label: Wait at server 3, text: "{load[sick] * slow:.1f}", note: seconds, tone: "load[sick] > 3 ? 'alert' : 'ink'" }
  - { label: Refused, text: "{refused}", note: "{refused == 1 ? 'request' : 'requests'}", tone: "refused ? 'alert' : 'ink'" }
tour:
  - { say: "Round robin gives the slow server every fourth request, and its queue fills.", wait: 5.5, expect: "load[sick] >= limit - 1" }
  - { say: "Least connections picks the shortest queue, so the backlog drains.", set: { policy: Least connections }, wait: 13, expect: "load[sick] <= 3" }
  - { say: "When the servers are equally fast, taking turns is enough.", set: { slow: 1, policy: Round robin }, wait: 5, expect: "load[sick] <= 3" }

import: [parts/stepper.yaml]

parts:
  base: { plate: { size: [236, 122] }, at: [0, -24] }
  legend: { nameplate: { text: LOAD BALANCER, length: 56 }, on: base.top, at: [58, -50] }

  # Each server, from the bottom up: a cabinet with a fan, a shutter, and the glass that holds its queue.
  plinth: { box: [4 * pitch + 2, 56, 3], round: 4, chamfer: 0.6, on: base.top, at: [0, 24], material: metal }
  server:
    box: [32, 48, 42]
    round: 3
    chamfer: 0.8
    on: plinth.top
    repeat: 4
    step: [pitch, 0]
    cut:
      well: { cylinder: { d: way, h: 18 }, in: top }
      duct: { cylinder: { d: 23, h: 3 }, in: front, at: [0, 0, 6] }
      vent: { box: [1, 32, 2], in: right, repeat: 5, step: [0, 0, 5.5] }
    marks: [{ text: "{i + 1}", on: top, at: [-10, -17], size: 7 }]
  fan:
    extrude: { h: 2, outline: [{ circle: 8 }, { points: [[1, -1.5], [9.6, -3.6], [10.2, 0], [9.2, 4], [1, 1.5]], rotate: 72 * i, repeat: 5 }] }
    axis: y
    repeat: 4
    anchor: origin
    at: ["lanes[i]", -22.1, 44]
    material: dark
    turn: { axis: y, about: origin, by: "spin[i]" }
  spinner: { cylinder: { d: 4.6, h: 1.2 }, axis: y, repeat: 4, anchor: back, at: ["lanes[i]", -23.1, 44], material: metal }
  bay: { box: [17, 1, 6], axis: y, round: 1, repeat: 4, on: "server[i].front", at: [-3.5, 0, -13], material: metal }
  light:
    cylinder: { d: 4.4, h: 1.6 }
    repeat: 4
    on: "server[i].front"
    at: [9.5, 0, -13]
    material: "i == sick && faulty ? 'alert' : load[i] ? 'accent' : 'glass'"
  seat:
    extrude: { outline: [{ rect: [27, 15] }, { circle: 19 }, { circle: way, cut: true }], h: 4 }
    round: 2.5
    repeat: 4
    on: "server[i].top"
    material: metal
    cut: { slot: { box: [8.3, 15, 2.2], in: bottom, at: [0, -2.5] } }
  seat_screw: { screw: { d: 2, head: slot }, repeat: [2, 4], on: "seat[j].top", at: [21 * i - 10.5, 0] }
  shutter:
    extrude: { outline: [{ rect: [8, 17], at: [0, -4] }, { circle: 8, at: [0, -12.5] }, { circle: 3.4, at: [0, -13], cut: true }], h: 2 }
    repeat: 4
    anchor: origin
    at: ["lanes[i]", 0, 60.05]
    material: dark
    slide: { axis: y, by: "-pull * clamp(open[i], 0, 1)", range: [-pull, 0] }
  queue: { cylinder: { d: 13.5, h: pivot - 139, bore: way }, repeat: 4, on: "seat[i].top", material: glass }
  ferrule: { cylinder: { d: 17, h: 3.5, bore: 13.7 }, chamfer: 0.5, repeat: 4, in: "queue[i].top" }

  # The manifold bridges the servers. Its four ways all point at the pivot.
  column: { stand: { h: pivot - 90, d: 8 }, on: base.top, at: [0, 24], repeat: 2, step: [188, 0] }
  manifold:
    extrude:
      h: 20
      outline:
        - { points: [[-30, -22], [30, -22], [73, -56], [73, -66], [103, -66], [103, -76], [-103, -76], [-103, -66], [-73, -66], [-73, -56]] }
        - { circle: 2 * reach, cut: true }
    axis: y
    round: 2
    fillet: 5
    chamfer: 0.7
    anchor: origin
    at: [0, 0, pivot]
    material: metal
    cut:
      ray: { cylinder: { d: way, h: "hypot(lanes[i], fall)" }, axis: z, repeat: 4, in: origin, anchor: top, rotate: [0, "-angles[i]", 0] }
      bend: { sphere: { d: way + 0.4 }, repeat: 4, in: origin, at: ["lanes[i]", 0, -fall] }
      drop: { cylinder: { d: way, h: 12 }, axis: z, repeat: 4, in: origin, anchor: top, at: ["lanes[i]", 0, -fall] }
    section: { box: [170, 20, 90], in: origin, anchor: back, at: [0, 0, -45] }
  cap: { screw: { d: 5, head: hex, length: 9 }, on: manifold.top, repeat: 2, at: [188 * i - 94, 0, pivot - 66 - manifold.top.z] }
  board:
    extrude: { h: 4, outline: [{ points: [[-13, 12], [-73, -50], [-73, -76], [73, -76], [73, -50], [13, 12], [13, 26], [-13, 26]] }] }
    axis: y
    round: 4
    fillet: 8
    chamfer: 0.6
    anchor: origin
    at: [0, 12, pivot]
    marks:
      - { ticks: 33, major: 4, ring: 84, arc: [218, 322], size: 4, on: front, at: [0, 0, 25] }
      - { text: "{i + 1}", repeat: 4, on: front, at: ["31 * sin(angles[i])", 0, "25 - 31 * cos(angles[i])"], size: 5 }
  drive: { use: stepper, at: [0, 14, pivot], rotate: [-90, 0, 0] }

  # The chute. The mouth of its hub is wide enough to take a ball at any angle.
  hub:
    extrude: { h: 15, outline: [{ circle: 27 }, { rect: [15, 16], at: [0, -9] }] }
    axis: y
    fillet: 3
    chamfer: 0.6
    anchor: origin
    at: [0, 0, pivot]
    material: dark
    add: { journal: { cylinder: { d: 12, h: 2.4 }, axis: y, in: origin, at: [0, 8.7] } }
    cut:
      mouth: { extrude: { h: way, outline: [[-4, -3.6], [4, -3.6], [19, 14], [-19, 14]] }, axis: y, in: origin, anchor: origin }
      throat: { cylinder: { d: way, h: 20 }, axis: z, in: bottom }
    turn: { axis: y, about: origin, by: -swing, range: [-41, 41] }
  boss: { cylinder: { d: 15, h: 1.6 }, chamfer: 0.4, on: hub.front, at: [0, 0, 1.75], material: metal }
  pin: { screw: { d: 3.6, head: slot, length: 1.2 }, on: boss.front }
  chute: { cylinder: { d: 13, h: 28, bore: way }, axis: z, on: hub.bottom, material: glass }
  nozzle: { lathe: [[way / 2, 0], [6, 0], [7.6, 4], [7.6, 8], [way / 2, 8]], axis: z, on: chute.bottom, material: dark }

  shelf:
    extrude: { h: 4, outline: [{ circle: 20 }, { rect: [20, 10], at: [0, 5] }, { circle: way, cut: true }] }
    chamfer: 0.5
    anchor: origin
    at: [0, 0, pivot + 19]
  feed: { cylinder: { d: 13, h: 18, bore: way }, at: [0, 0, pivot + 21], material: glass }
  hopper: { hopper: { d: 44, h: 28, bore: way }, on: feed.top }
  waiting: { sphere: { d: ball }, in: hopper.bowl, pile: 14, material: metal }

  selector: { lever: { length: 26, value: lean }, on: base.top, at: [-52, -38] }
  choices: { nameplate: { text: "TURNS   LEAST", length: 54 }, on: base.top, at: [-52, -52] }
  knob: { knob: { d: 14, value: slow, low: 1, high: 4, ticks: 7 }, on: base.top, at: ["lanes[sick]", -36] }
  lead: { rod: { d: 3 }, from: ["lanes[sick]", -48.4, 15.5], to: ["lanes[sick]", -28, 15.5], material: dark }

# Each way is a stream of its own, which takes a ball over just where the one before ends.
streams:
  requests:
    item: { sphere: { d: ball }, material: accent }
    entered: sent + 2
    speed: 480
    path:
      - { in: feed, at: [0, 0, 7] }
      - { in: feed, at: [0, 0, -4], speed: 100, until: k < sent }
      - { in: manifold.origin, arrive: "aimed[target] += 1; landed = t" }
  shots:                        # the hub holds each back until the chute points its way
    repeat: 4
    item: { sphere: { d: ball }, material: accent }
    entered: "aimed[i]"
    against: hub
    speed: 480
    path:
      - { in: manifold.origin }
      - { in: manifold.origin, at: ["33 * sin(angles[i])", 0, "-33 * cos(angles[i])"], until: t > 0 }
      - { in: manifold.origin, at: &mouth ["(reach + 6) * sin(angles[i])", 0, "-(reach + 6) * cos(angles[i])"], arrive: "cleared += 1; queued[i] += 1" }
  queues:
    repeat: 4
    item: { sphere: { d: ball }, material: "i == sick && faulty ? 'alert' : 'accent'" }
    entered: "queued[i]"
    fields: { due: 0 }
    against: "shutter[i]"
    speed: 480
    path:
      - { in: manifold.origin, at: *mouth }
      - { in: manifold.origin, at: ["lanes[i]", 0, -fall] }
      - { on: "seat[i].top", at: [0, 0, -1.8], speed: 220, arrive: "due = t + cost[i] * (t > 0 ? 1 : 0.4 + 0.15 * i) - 0.2", until: "t >= due && open[i] == 0", leave: "done[i] = 1" }
      - { in: "server[i].well.bottom", speed: 170, arrive: "done[i] = 0; load[i] -= 1" }

labels:
  - { part: hopper, text: Requests, note: All arrive at one address, side: left }
  - { part: hub, text: Balancer, note: "{smart ? 'Picks the shortest queue' : 'Takes each in turn'}", side: right }
  - { part: "queue[2]", text: "{load[sick] > 3 ? 'Backlog' : 'Queue'}", note: "Server 3 takes {slow} s each", tone: "faulty ? 'alert' : 'ink'", side: right }
  - { part: "server[0]", text: Healthy server, note: "Takes {quick} s each", side: left }
  - { part: selector, text: Policy, note: "{policy}", side: left }
