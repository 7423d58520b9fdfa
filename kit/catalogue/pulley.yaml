about: A pulley with two rims and a hub; a `belt` runs on its `seat`.
example: { d: 30 }
footprint: [-16.9, -16.9, 0, 16.9, 16.9, 11.6]
ranges: { d: [14, 90], width: [3, 20], bore: [2, 8] }
params:
  d: 30                                 # of the seat
  width: "clamp(d * 0.2, 4, 10)"        # of the seat
  bore: "clamp(d * 0.2, 2, 8)"          # the shaft's diameter
  value: 0                              # degrees turned
sizes:
  lip: 0.8 + d * 0.015
  boss: bore + 2 + d * 0.1
  web: (d - boss) / 2
body: [seat, cheek, hub]
anchors:
  axle: [0, 0, lip + width / 2]
  crank: { on: "cheek[1].top", at: [d * 0.46, 0, 0] }
parts:
  seat:
    cylinder: { d: d, h: width, bore: bore + 0.2 }
    at: [0, 0, lip]
    turn: { axis: z, by: value }
  cheek:
    extrude:
      outline:
        - { circle: d + lip * 3 }
        - { circle: bore + 0.2, cut: true }
        - { circle: web * 0.55, at: [(boss + web) / 2 * cos(i * 72), (boss + web) / 2 * sin(i * 72)], repeat: 5, cut: true }
      h: lip
    chamfer: lip * 0.2
    in: seat
    repeat: 2
    step: [0, 0, width + lip]
  hub:
    cylinder: { d: boss, h: lip * 2.5, bore: bore + 0.2 }
    chamfer: lip * 0.25
    on: "cheek[1].top"
    material: metal
