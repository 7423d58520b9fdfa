about: A Geneva drive. Each turn of `value` takes the wheel on by one slot, and locks it there; its value `turned` is in degrees.
example: { slots: 4 }
footprint: [-64.4, -29.4, 0, 54.4, 29.4, 12]
ranges: { slots: [3, 8], span: [40, 90], h: [3, 6] }
params:
  slots: 4                              # how many
  span: 50                              # from the driver's axle to the wheel's, along x
  h: span * 0.08                        # of each plate
  value: 0                              # degrees that the driver has turned; the pin is deepest at 180
sizes:
  half: 180 / slots
  throw: span * sin(half)
  r: span * cos(half)
  peg: span * min(0.09, (1 - sin(half)) * 0.36)
  shaft: min(peg * 1.2, (span - throw) * 0.5)
  locking: throw - peg * 1.5
  tips: hypot(r, peg / 2)
  sole: span * 0.05
body: frame
anchors:
  drive: { at: [0, 0, sole + 2 * h], face: top }
  axle: { at: [span, 0, sole + 2 * h], face: top }
parts:
  frame:
    extrude: { outline: [{ circle: span * 0.4, at: [span * i, 0], repeat: 2 }, { rect: [span, span * 0.22], at: [span / 2, 0] }], h: sole }
    fillet: span * 0.1
    chamfer: sole * 0.15
    anchor: origin
    at: [0, 0, sole / 2]
    material: metal
  post: { cylinder: { d: shaft, h: 2 * h + 1.5 }, chamfer: shaft * 0.1, at: [span * i, 0, sole], repeat: 2, material: metal }
  arm:
    extrude:
      outline:
        - { circle: locking * 1.2 }
        - { circle: peg * 1.8, at: [-throw, 0] }
        - { rect: [throw, peg * 1.8], at: [-throw / 2, 0] }
        - { circle: shaft + 0.2, cut: true }
      h: h - 0.4
    fillet: peg
    anchor: origin
    at: [0, 0, sole + h / 2 - 0.2]
    material: metal
    turn: { axis: z, about: origin, by: value }
  pin: { cylinder: { d: peg, h: h + 1 }, at: [-throw, 0, sole + h - 0.4], rides: arm, material: dark }
  lock:
    extrude: { outline: [{ circle: locking * 2 }, { circle: tips * 2 + 1, at: [-span, 0], cut: true }, { circle: shaft + 0.2, cut: true }], h: h + 0.4 }
    anchor: origin
    at: [0, 0, sole + h * 1.5 - 0.2]
    rides: arm
    material: dark
  wheel:
    extrude:
      outline:
        - { circle: tips * 2 }
        - { circle: locking * 2 + 0.06, at: [span * cos(180 + 2 * half * i), span * sin(180 + 2 * half * i)], repeat: slots, cut: true }
        - { circle: peg + 0.06, at: [(span - throw) * cos(180 + half * (2 * i + 1)), (span - throw) * sin(180 + half * (2 * i + 1))], repeat: slots, cut: true }
        - points: [[span - throw, -peg / 2 - 0.03], [span, -peg / 2 - 0.03], [span, peg / 2 + 0.03], [span - throw, peg / 2 + 0.03]]
          rotate: 180 + half * (2 * i + 1)
          repeat: slots
          cut: true
        - { circle: shaft + 0.2, cut: true }
      h: h
    anchor: origin
    at: [span, 0, sole + h * 1.5]
    turn: { axis: -z, about: origin, against: arm, as: turned }
