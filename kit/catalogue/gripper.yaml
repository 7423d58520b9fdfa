about: Two jaws that close along x as `value` goes to 1, until they meet what they work `against`. Its value `closed` lists how far each has come.
example: { opening: 24 }
footprint: [-22.3, -8.9, 0, 22.3, 6.8, 26.4]
ranges: { opening: [10, 60], reach: [8, 40] }
params:
  against: []                           # the parts that it grips; a stream lists the gripper instead
  opening: 24                           # between the jaws when they are open
  reach: opening * 0.7                  # of the jaws, along z
  value: 0                              # 0 is open, and 1 shut
  speed: opening * 2                    # of each jaw
sizes:
  u: 1.5 + opening * 0.08
body: palm
anchors:
  grip: [0, 0, u * 2.8 + reach * 0.7]
parts:
  palm: { box: [opening + u * 6, u * 4, u * 2], round: u * 0.7, chamfer: u * 0.15 }
  rail: { box: [opening + u * 5, u * 1.4, u * 0.8], chamfer: u * 0.1, on: palm.top, material: metal }
  jaw:
    extrude:
      outline: "map([[0, 0], [2.2, 0], [2.2, 1.8], [1, 2.8], [0.7, 0.8 + reach / u], [0, 0.8 + reach / u]], p => [p[0] * u * (2 * i - 1), p[1] * u])"
      h: u * 3
    axis: y
    anchor: origin
    at: [opening * (i - 0.5), 0, u * 2]
    repeat: 2
    material: dark
    cut:
      groove: { box: [u * 3, u * 1.4 + 0.2, u * 0.8 + 0.1], in: bottom }
    slide: { axis: [1 - 2 * i, 0, 0], against: against, toward: value * opening / 2, speed: speed, range: [0, opening / 2], as: closed }
  screw: { screw: { d: u * 0.7 }, on: palm.front, repeat: 2, step: [opening + u * 2, 0] }
