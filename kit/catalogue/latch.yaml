about: A sprung bolt along x. What meets its bevel from -y pushes it in, and is then held by its flat back; its value `drawn` is how far it is in.
example: { w: 10 }
footprint: [-17.3, -7.5, 0, 27.3, 7.5, 11]
ranges: { w: [6, 20], stroke: [5, 20] }
params:
  against: []                           # the catch, or other parts
  w: 10                                 # of the bolt
  stroke: w                             # how far it stands out of its case
  value: 0                              # 1 draws it in
sizes:
  wall: w * 0.25
  tall: w * 0.7
  tail: w * 1.2
  long: tail + stroke + w + wall
body: case
anchors:
  nose: [long / 2 + stroke, w / 2, wall + tall / 2]
parts:
  case:
    box: [long, w + 2 * wall, tall + wall]
    round: wall * 0.6
    chamfer: wall * 0.15
    cut:
      way: { box: [long - wall, w + 0.2, tall], in: top, align: right }
  bolt:
    extrude: { outline: [[-tail, -w / 2], [0, -w / 2], [stroke, w * 0.42], [stroke, w / 2], [-tail, w / 2]], h: tall }
    anchor: origin
    at: [long / 2, 0, wall + tall / 2]
    material: dark
    slide: { axis: -x, against: against, toward: value * stroke, range: [0, stroke], as: drawn }
  coil:
    spring: { d: tall * 0.8, turns: 5, wire: w * 0.07 }
    from: { at: [wall - long / 2, 0, wall + tall / 2], face: right }
    to: bolt.left
    material: metal
  strap: { box: [w * 0.6, w + 2 * wall, wall * 0.6], round: wall * 0.4, on: case.top, at: [long / 2 - w * 0.45, 0], material: metal }
