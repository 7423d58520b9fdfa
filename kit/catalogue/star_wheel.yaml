about: A wheel with round pockets in its rim, which passes one item for each unit of `value`.
example: { d: 40, pockets: 6 }
footprint: [-19, -20, 0, 19, 20, 6.8]
ranges: { d: [20, 90], pockets: [4, 12], h: [2, 14], pocket: [3, 20], bore: [2, 6] }
params:
  d: 40                                 # over the points
  pockets: 6                            # how many; one is on +x when `value` is whole
  pocket: d * 0.28                      # the diameter of each; narrowed if they would meet
  h: d * 0.12                           # of the wheel
  bore: "clamp(d * 0.14, 2, 6)"         # the shaft's diameter
  value: 0                              # pockets turned, counter-clockwise
sizes:
  cup: min(pocket, d * 0.3, d * 0.58 * sin(180 / pockets))
  orbit: d / 2 - cup * 0.25             # of the pockets' centres
  boss: bore + 1.5 + d * 0.08
  lip: 0.8 + d * 0.03
body: hub
anchors:
  axle: [0, 0, h / 2]
  station: [orbit, 0, h / 2]
parts:
  hub:
    cylinder: { d: boss, h: h + lip, bore: bore + 0.2 }
    chamfer: lip * 0.18
    material: metal
    turn: { axis: z, by: value * 360 / pockets }
  wheel:
    extrude:
      outline:
        - { circle: d }
        - { circle: cup, at: [orbit * cos(i * 360 / pockets), orbit * sin(i * 360 / pockets)], repeat: pockets, cut: true }
        - { circle: boss + 0.1, cut: true }
      h: h
    round: cup * 0.06
    in: hub
    anchor: origin
    at: [0, 0, -lip / 2]
