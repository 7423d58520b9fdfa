about: A plate cam, cut so that a follower on its +y side rises by `lifts` as `value` passes `angles`. Between them it moves smoothly.
example: { d: 30, lifts: [0, 8, 8, 0], angles: [0, 120, 180, 300] }
footprint: [-16.9, -23, 0, 22.1, 15, 8.4]
ranges: { d: [24, 80], h: [3, 12], bore: [2, 8], roller: [0, 10] }
params:
  lifts: ~                              # how far the follower is from the base circle
  angles: "map(range(len(lifts)), k => 360 * k / len(lifts))"  # for each lift, rising from 0 to below 360
  d: 30                                 # of the base circle
  roller: 0                             # the diameter of the follower's roller; 0 for a point
  flat: false                           # true for a follower with a flat face, which needs gentler rises
  h: "clamp(d * 0.2, 3, 10)"            # thickness
  bore: "clamp(d * 0.2, 2, 8)"          # the shaft's diameter
  value: 0                              # degrees turned, counter-clockwise
sizes:
  n: len(lifts)
  spans: "map(range(n), k => (angles[(k + 1) % n] - angles[k]) % 360 || 360)"
  rises: "map(range(n), k => (lifts[(k + 1) % n] - lifts[k]) / spans[k])"
  # The slope at each entry is one that never overshoots.
  slopes: "map(range(n), k => rises[k] * rises[(k - 1) % n] > 0 ? 2 / (1 / rises[k] + 1 / rises[(k - 1) % n]) : 0)"
  turns: "map(range(120), k => k * 3)"
  pieces: "map(turns, a => (count(angles, own => own <= a) - 1) % n)"
  shares: "map(pieces, (k, p) => (turns[p] - angles[k]) % 360 / spans[k])"
  bends: "map(range(n), k => [3 * rises[k] - 2 * slopes[k] - slopes[(k + 1) % n], slopes[k] + slopes[(k + 1) % n] - 2 * rises[k]])"
  far: "map(pieces, (k, p) => d / 2 + lifts[k] + spans[k] * shares[p] * (slopes[k] + shares[p] * (bends[k][0] + shares[p] * bends[k][1])))"
  rates: "map(pieces, (k, p) => (slopes[k] + shares[p] * (2 * bends[k][0] + 3 * shares[p] * bends[k][1])) * 180 / pi)"
  leans: "map(far, (r, p) => atan2(rates[p], r + roller / 2))"
  # Where the follower touches, before the cam is turned back to 0.
  touches: "map(far, (r, p) => flat ? [rates[p], r] : [roller / 2 * sin(leans[p]), r + roller / 2 * (1 - cos(leans[p]))])"
  profile: "map(turns, (a, p) => [touches[p][0] * cos(a) + touches[p][1] * sin(a), touches[p][1] * cos(a) - touches[p][0] * sin(a)])"
  boss: bore + 2 + d * 0.1
body: hub
anchors:
  axle: [0, 0, h / 2]
  seat: [0, d / 2, h / 2]
parts:
  hub:
    cylinder: { d: boss, h: h * 1.4, bore: bore + 0.2 }
    chamfer: h * 0.06
    material: metal
    turn: { axis: z, by: value }
  disc:
    extrude: { outline: [{ points: profile }, { circle: boss + 0.1, cut: true }], h: h }
    round: d * 0.15
    in: hub
    anchor: origin
    at: [0, 0, -h * 0.2]
