title: One token per request
hint: Send a burst. Requests pass while tokens last, then slow to the drip.
about: >-
  A token bucket rate limiter drawn as a ball feeder. Tokens drip into a glass tank at a steady rate,
  and the drip stops when the tank is full. Each request takes one token out through the gate, or is
  refused if there is none. The tube shows the next tokens in line. The size of the tank caps a burst,
  and the drip sets the rate in the long run.
number: 2

facts:
  capacity: { value: 40, unit: tokens, source: chosen for this example }
  burst_size: { value: 20, unit: requests, source: chosen for this example }
sizes:
  ball: 11
  way: ball + 0.8               # every bore that a token passes through
  tank_x: -46
  floor: 94                     # the height of the tank's floor
  reach: 56                     # from the column to the tank's axis
  slope: 10                     # of the tube and the chute
  bend: 16                      # the elbow's radius
  gate_at: 88                   # along the tube
  queue: 8                      # how many tokens wait in line
  span: 38                      # of the scale, which is about the height of a full pile

inputs:
  rate:  { slider: [1, 10], step: 1, start: 4, label: Refill rate, unit: /s, part: gauge }
  send:  { button: Send one, key: Space, part: send_key }
  burst: { button: Send a burst, part: burst_key }
state: { tokens: 24, served: 0, refused: 0, dripped: 0, come: 0, passed: 0, sent_at: -1, burst_at: -1, refused_at: -1 }
eased:
  needle: { to: rate, time: 0.24 }
  level:  { to: tokens, time: 0.2 }
  pushed: { to: "[t - sent_at < 0.15 ? 2 : 0, t - burst_at < 0.15 ? 2 : 0]", time: 0.1 }
rules:
  - { every: 1 / rate, if: tokens < capacity, do: tokens += 1; dripped += 1 }
  - on: send
    do: |
      sent_at = t
      if (tokens >= 1) { tokens -= 1; served += 1 } else { refused += 1; refused_at = t }
  - on: burst
    do: |
      let taken = min(tokens, burst_size)
      tokens -= taken; served += taken; refused += burst_size - taken; burst_at = t
      if (taken < burst_size) { refused_at = t }
always: [tokens >= 0, tokens <= capacity, passed <= served]
readouts:
  - { label: Tokens left, text: "{tokens}", note: "of {capacity}", tone: "tokens ? 'accent' : 'alert'" }
  - { label: Served, text: "{served}", note: "{served == 1 ? 'request' : 'requests'}" }
  - { label: Refused, text: "{refused}", note: "{refused == 1 ? 'request' : 'requests'}", tone: "refused ? 'alert' : 'ink'" }
tour:
  - { say: Each request takes one token., press: [send, send, send], wait: 2, expect: passed == 3 && turned == 180 }
  - { say: "Left alone, the bucket fills, and then the drip stops.", wait: 3.5, expect: tokens == capacity }
  - { say: "Bursts pass until it is empty, and the rest are refused. Then only the drip is left.", set: { rate: 1 }, press: [burst, burst, burst], wait: 3, expect: served >= 3 + capacity && refused > 0 }
  - { say: "A faster drip refills it sooner, but never past the brim.", set: { rate: 10 }, wait: 4.5, expect: tokens == capacity }

parts:
  base: { plate: { size: [252, 98] }, at: [-4, -4] }
  legend: { nameplate: { text: RATE LIMITER, length: 50 }, on: base.top, at: [58, -40.5] }
  column: { stand: { h: floor + 105, d: 9 }, on: base.top, at: [tank_x - reach + 4, 4] }
  grip: { clamp: { d: 9, h: 10, reach: "reach - (i < 2 ? 35 : 15)" }, repeat: 3, at: [tank_x - reach, 0, "floor + [-4, 54, 103][i]"] }

  # The tank is held between two flanges, each with a lug for its clamp and an ear for the scale.
  flange:
    extrude:
      h: 4
      outline:
        - { circle: 61 }
        - { rect: [90, 6.3], at: [10, 0] }
        - { circle: "i ? 46.4 : way", cut: true }
    fillet: 4
    chamfer: 0.5
    repeat: 2
    anchor: origin
    at: [tank_x, 0, floor - 2 + 58 * i]
    anchors: { seat: { on: origin, at: [0, 0, 2], face: top } }
  # Placed without `ring`, which turns each copy: the SVG stores like shapes once, and these are only two.
  flange_screw:
    screw: { d: 1.9, head: slot, slot: 10 + 70 * (i % 2) }
    repeat: [6, 2]
    on: "flange[j].seat"
    at: [27.6 * cos(15 + 60 * i), 27.6 * sin(15 + 60 * i)]
  tank:
    cylinder: { d: 49, h: 54 }
    at: [tank_x, 0, floor]
    material: glass
    cut:
      room: { lathe: [[0, 0], [way / 2, 0], [way / 2, 0.5], [23.2, 1], [23.2, 54], [0, 54]], in: top }
  shutter: { cylinder: { d: way - 0.2, h: 2 }, on: tank.bottom, material: dark }
  token: { sphere: { d: ball }, in: tank.room, pile: capacity, material: accent, show: i < tokens }
  ruler: { scale: { length: span, high: capacity, value: level, upright: true }, axis: -y, anchor: center, at: [tank_x + 45, -3.85, floor + 27] }
  # The drip ends in this sleeve, above the highest token of a full pile.
  bridge: { extrude: { h: 2, outline: [{ rect: [46, 4] }, { circle: 18 }, { circle: 14.2, cut: true }] }, in: "flange[1].origin" }
  sleeve: { lathe: [[way / 2, 0], [7, 0], [7, 13], [9, 16], [7.8, 16], [way / 2, 13]], in: bridge, at: [0, 0, -3], material: metal }

  feeder:
    cylinder: { d: 30, h: 16 }
    axis: y
    chamfer: 0.8
    at: [tank_x, 0, floor + 90]
    cut:
      throat: { cylinder: { d: 14.2, h: 32 }, axis: z, in: center }
  nozzle: { cylinder: { d: 14, h: 37, bore: way }, in: feeder, at: [0, 0, -0.5], material: metal }
  gauge: { dial: { d: 34, depth: 4, value: needle, high: 10, divisions: 5 }, on: feeder.front }
  supply: { hopper: { d: 45, h: 28, bore: way }, on: nozzle.top }
  blank: { sphere: { d: ball }, in: supply.bowl, pile: 12, material: metal }

  sump: { lathe: [[way / 2, 0], [10.5, 0], [10.5, 2.5], [8, 2.5], [8, floor - 72], [way / 2, floor - 72]], at: [tank_x, 0, 68], material: metal }
  elbow: { torus: { d: 2 * bend, thickness: 15 }, arc: [90 + slope, 180], axis: y, anchor: origin, at: [tank_x + bend, 0, 68], cut: { bore: { torus: { d: 2 * bend, thickness: way + 0.6 }, axis: y, in: origin } } }
  # Everything from the elbow to the end of the chute is laid out along one sloping axis.
  spigot:
    lathe: [[way / 2, 0], [7.5, 0], [7.5, 2], [8.5, 2], [8.5, 11], [12.5, 11], [12.5, 13.5], [way / 2, 13.5]]
    axis: x
    anchor: left
    at: [tank_x + bend * (1 - sin(slope)), 0, 68 - bend * cos(slope)]
    rotate: [0, slope, 0]
  tube: { cylinder: { d: 14, h: 42, bore: way }, on: spigot.right, material: glass }
  union: { cylinder: { d: 25, h: 2.5, bore: 14.2 }, axis: x, in: tube, repeat: 2, step: [39.5, 0], material: metal }
  outlet: { cylinder: { d: 25, h: 2.5, bore: 14.2 }, on: tube.right, material: metal }
  bolt: { screw: { d: 1.8, head: hex }, on: "union[0].right", ring: { count: 6, d: 19.8 } }
  outlet_bolt: { screw: { d: 1.8, head: hex }, on: outlet.right, ring: { count: 6, d: 19.8 } }
  chute:
    extrude: { h: 60, outline: [{ circle: 14 }, { circle: ball + 0.3, cut: true }, { rect: [16, 10], at: [0, 3], cut: true }] }
    axis: x
    on: outlet.right
    anchor: { on: origin, at: [-30, 0, 0] }
  cradle: { extrude: { h: 5, outline: [{ circle: 19 }, { circle: 14.2, cut: true }, { rect: [20, 12], at: [0, 4], cut: true }] }, axis: x, in: spigot.left, anchor: origin, at: ["[36, 100][i]", 0], repeat: 2, material: metal }
  pad: { box: [12, 30, 2.5], round: 3, repeat: 2, at: ["cradle[i].bottom.x", 0, 14] }
  pad_screw: { screw: { d: 2.2 }, repeat: [2, 2], on: "pad[j].top", at: [0, 21 * i - 10.5] }
  nut: { cylinder: { d: 8, h: 3, sides: 6 }, repeat: 2, on: "pad[i].top", material: metal }
  prop: { rod: { d: 4.4 }, repeat: 2, from: "nut[i].top", to: "cradle[i].bottom", material: metal }

  # Nothing else holds the tokens back. It turns one notch for each request, once a token has come to it.
  wheel:
    extrude: { h: 4.5, outline: [{ circle: 33 }, { circle: 12.6, cut: true, repeat: 6, at: [15.8 * cos(60 * i), 15.8 * sin(60 * i)] }, { circle: 4.2, cut: true }] }
    axis: y
    round: 0.6
    in: spigot.left
    anchor: origin
    at: [gate_at, 0, 15.8]
    material: dark
    turn: { axis: -y, about: origin, against: spent, toward: "60 * min(served, come)", speed: 400, as: turned }
  hub: { cylinder: { d: 9, h: 2, bore: 4.2 }, on: wheel.front, material: metal }
  upright: { bracket: { w: 22, h: wheel.origin.z - 14 + 22 * 0.38, depth: 18 }, at: [wheel.origin.x, 25, 14] }
  drive: { motor: { d: 18, h: 21, shaft: 4, reach: 14, value: turned }, on: upright.mount }

  # Spent tokens roll to a drain in the tray and drop out of sight.
  bin: { tray: { length: 42, w: 36, h: 10 }, on: base.top, at: [100, 4], rotate: [0, 0, 90] }
  drain: { cylinder: { d: 15, h: 11.6, bore: way }, at: [101, 0, 4], drill: [bin.pan, base.deck], material: metal }
  used: { sphere: { d: ball }, repeat: 3, at: ["[104.5, 93, 87][i]", "[13, 13.6, -12.8][i]", bin.floor.z], material: metal }

  desk: { box: [54, 22, 7], round: 6, chamfer: 0.8, on: base.top, at: [-26, -30], marks: [{ text: "{i ? burst_size : 1}", repeat: 2, on: front, at: [17 * i - 15, 0], size: 4.4 }] }
  bezel: { cylinder: { d: 15, h: 4.2, bore: 11.2 }, chamfer: 0.4, on: desk.top, repeat: 2, at: [17 * i - 15, 0], material: metal }
  send_key: { cylinder: { d: 11, h: 5.5 }, chamfer: 0.8, on: "bezel[0].top", at: [0, 0, -2], material: dark, slide: { axis: z, by: "-pushed[0]", range: [-2, 0] } }
  burst_key: { cylinder: { d: 11, h: 5.5 }, chamfer: 0.8, on: "bezel[1].top", at: [0, 0, -2], material: dark, slide: { axis: z, by: "-pushed[1]", range: [-2, 0] } }
  refusal: { lamp: { d: 7, value: t - refused_at < 0.8, tone: "'alert'" }, on: desk.top, at: [18, 0] }
  gland: { cylinder: { d: 6, h: 3, sides: 6 }, on: desk.right, material: metal }
  junction: { box: [9, 9, 7], at: [wheel.origin.x - 9, 11.5, 14] }
  conduit: { pipe: { d: 3, bend: 8 }, from: gland.right, to: junction.front, material: metal }

streams:
  drip:
    item: { sphere: { d: ball }, material: accent }
    entered: dripped + 1        # the first is already in the air
    speed: 130
    path:
      - { in: nozzle.center }
      - { in: nozzle.center, at: [0, 0, -33], until: t > 0 }
      - { in: sleeve.center, at: [0, 0, -5.5], speed: 200 }
  spent:
    item: { sphere: { d: ball }, material: "k < passed ? 'metal' : 'accent'" }
    entered: served + min(tokens, queue)      # so the line is empty exactly when the bucket is
    speed: 190
    path:
      - { in: spigot.center, at: [-6, 0, 0] }   # out of sight, in the mouth of the elbow
      - { in: spigot.center, at: [gate_at - 24, 0, 0], arrive: come += 1 }
      - { in: spigot.center, at: [gate_at + 3, 0, 0], arrive: passed += 1 }
      - { in: spigot.center, at: [117, 0, 0] }
      - { in: drain.center, at: [-7, 0, 11.4] }
      - { in: drain.center, at: [0, 0, 11.4] }
      - { in: drain.center, at: [0, 0, -3.3], fall: true }

labels:
  - { part: supply.bowl, text: Feeder, note: "Drips {rate} {rate == 1 ? 'token' : 'tokens'} a second", side: left }
  - { part: tank, text: Bucket, note: Its size caps the burst, side: right }
  - { part: tube, text: Token, note: Worth one request, tone: accent, side: right }
  - { part: wheel, text: Gate, note: "One notch, one request", side: right }
  - { part: send_key, text: Demand, note: Requests turn the gate, side: left }
