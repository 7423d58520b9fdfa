about: A pillow block with a bush, for a shaft of diameter `d` that runs along x through `axle`.
example: { d: 8, h: 20 }
footprint: [-5.8, -19.2, 0, 5.8, 19.2, 33.2]
ranges: { d: [3, 20], h: [6, 70], thickness: [6, 26] }
params:
  d: 8                                  # of the shaft
  h: d * 2                              # of the shaft's axis; at least 1.4 d
  thickness: max(6, d * 1.2)            # along x
sizes:
  axis_z: max(h, d * 1.4)
  r: d * 1.2
  toe: "clamp(d * 1.2, 6, 16)"
  sole: "clamp(d * 0.45, 2, 6)"
body: block
anchors:
  axle: [0, 0, axis_z]
  near: { at: [thickness * 0.6, 0, axis_z], face: right }
  far: { at: [-thickness * 0.6, 0, axis_z], face: left }
parts:
  block:
    extrude:
      outline:
        - { rect: [2 * (r + toe), sole], at: [0, sole / 2] }
        - { rect: [r * 1.6, axis_z], at: [0, axis_z / 2] }
        - { circle: r * 2, at: [0, axis_z] }
        - { circle: d * 1.6 + 0.1, at: [0, axis_z], cut: true }
      h: thickness
    axis: x
    fillet: d * 0.2
    round: sole / 4
    chamfer: min(0.5, d * 0.06)
  bush:
    cylinder: { d: d * 1.6, h: thickness * 1.2, bore: d + 0.2 }
    axis: x
    chamfer: d * 0.05
    anchor: center
    at: [0, 0, axis_z]
    material: metal
  oiler:
    lathe: [[0, 0], [d * 0.14, 0], [d * 0.14, d * 0.2], [d * 0.24, d * 0.2], [d * 0.24, d * 0.45], [0, d * 0.45]]
    chamfer: "max(0.1, d * 0.03)"
    on: block.top
    material: metal
  screw:
    screw: { d: "min(toe, thickness) * 0.36", head: hex, length: sole * 0.7 }
    on: block.top
    at: [0, 0, sole - axis_z - r]
    repeat: 2
    step: [0, 2 * r + toe * 1.1]
