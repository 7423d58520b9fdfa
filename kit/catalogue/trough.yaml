about: A half-round channel along x on two screwed cradles, for items to roll along from `inlet` to `outlet`.
example: { length: 70, d: 12 }
footprint: [-35, -13.6, 0, 35, 13.6, 14.4]
ranges: { length: [30, 220], d: [5, 30], h: [6, 60] }
params:
  length: 70                            # along x
  d: 12                                 # inside
  h: d * 1.2                            # of its edges, and so of its axis; raised if the cradles need it
sizes:
  wall: 0.8 + d * 0.04
  r: d / 2 + wall
  sole: 1.5 + d * 0.06
  edge: max(h, r + sole + 1)
  thickness: min(4 + d * 0.2, length / 5)
  toe: thickness * 1.1
body: [channel, cradle]
anchors:
  inlet: { at: [-length / 2, 0, edge], face: left }
  outlet: { at: [length / 2, 0, edge], face: right }
  floor: { at: [0, 0, edge - d / 2], face: top }
parts:
  channel:
    cylinder: { d: r * 2, h: length, bore: d }
    axis: x
    arc: [180, 360]
    anchor: origin
    at: [0, 0, edge]
  cradle:
    extrude:
      outline:
        - { rect: [r * 1.8 + toe * 2, sole], at: [0, sole / 2] }
        - { rect: [r * 1.8, edge - r * 0.6], at: [0, (edge - r * 0.6) / 2] }
        - { circle: r * 2 + 0.1, at: [0, edge], cut: true }
      h: thickness
    axis: x
    fillet: toe * 0.12
    repeat: 2
    step: [length * 0.64, 0]
    material: metal
  screw:
    screw: { d: thickness * 0.4, length: sole * 0.7 }
    on: "cradle[i].top"
    repeat: [2, 2]
    at: [0, (j - 0.5) * (r * 1.8 + toe * 1.1), "sole - cradle[0].size.z"]
