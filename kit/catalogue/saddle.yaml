about: A pedestal with a screwed toe on each side. What it carries runs along x, and can `drill` its seat in it.
example: { w: 30, h: 20 }
footprint: [-7, -30.4, 0, 7, 30.4, 20]
ranges: { w: [10, 70], h: [8, 70], thickness: [6, 30], toe: [8, 18] }
params:
  w: 30                                 # across, without the toes
  h: 20                                 # overall
  thickness: 14                         # along x
  toe: "clamp(thickness * 1.1, 8, 18)"  # how far each toe reaches
sizes:
  sole: min(4.5, h / 2)
body: block
parts:
  block:
    extrude:
      outline: [{ rect: [w + 2 * toe, sole], at: [0, sole / 2] }, { rect: [w, h], at: [0, h / 2] }]
      h: thickness
    axis: x
    fillet: min(toe * 0.3, (h - sole) / 2)
    round: sole / 4
    chamfer: min(0.5, sole / 5)
  washer:
    cylinder: { d: "min(toe * 0.62, thickness * 0.72)", h: 0.8 }
    at: [0, 0, sole]
    repeat: 2
    step: [0, w + toe * 1.22]
    material: metal
  screw:
    screw: { d: "washer[0].size.x * 0.42", length: sole }
    on: "washer[i].top"
    repeat: 2
    drill: block
