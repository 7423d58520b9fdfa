about: A hand lever between two cheeks, which leans from -x to +x as `value` goes from `low` to `high`.
example: { length: 40, value: 1 }
footprint: [-15.6, -7, 0, 25.1, 7, 49.5]
ranges: { length: [20, 90], swing: [10, 110] }
params:
  length: 40                            # from the pivot to the middle of the ball
  swing: 60                             # degrees from end to end
  value: 0                              # where it stands
  low: 0                                # the value at the -x end
  high: 1                               # the value at the +x end
sizes:
  u: 1.5 + length * 0.06
body: [base, cheek]
anchors:
  pivot: pin.center
  handle: ball.center
parts:
  base: { box: [u * 8, u * 3.6, u * 0.7], round: u * 0.7, chamfer: u * 0.1 }
  cheek:
    extrude:
      outline:
        - { points: [[-u * 2, -u * 1.8], [u * 2, -u * 1.8], [u * 1.1, u * 0.45], [-u * 1.1, u * 0.45]] }
        - { circle: u * 2.4 }
        - { circle: u * 0.8 + 0.1, cut: true }
      h: u * 0.6
    axis: y
    chamfer: u * 0.08
    on: base.top
    repeat: 2
    step: [0, u * 1.5 + 0.3]
  pin: { cylinder: { d: u * 0.8, h: u * 2.8 }, axis: y, chamfer: u * 0.1, anchor: center, at: [0, 0, u * 2.5], material: metal }
  arm:
    extrude:
      outline:
        - { circle: u * 2 }
        - { points: [[-u * 0.6, 0], [u * 0.6, 0], [u * 0.35, length - u * 1.3], [-u * 0.35, length - u * 1.3]] }
        - { circle: u * 0.8 + 0.2, cut: true }
      h: u * 0.9
    axis: y
    fillet: u * 0.6
    chamfer: u * 0.08
    in: pin
    anchor: origin
    material: metal
    turn: { axis: y, about: origin, by: "swing * (clamp((value - low) / (high - low), 0, 1) - 0.5)", range: [-swing / 2, swing / 2] }
  ball: { sphere: { d: u * 2.6 }, on: arm.top, material: dark }
  screw: { screw: { d: u * 0.7 }, on: base.top, repeat: 2, step: [u * 6, 0] }
