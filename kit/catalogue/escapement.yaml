about: A deadbeat escapement. Its weighted wheel turns clockwise by half a tooth each time that the anchor swings past 2 degrees; its value `turned` is in degrees.
example: { d: 50 }
footprint: [-26.8, -44.2, 0, 26.8, 25.2, 7.5]
ranges: { d: [40, 110], teeth: [12, 30], h: [2, 6] }
params:
  d: 50                                 # of the wheel, over its teeth
  teeth: 20                             # how many
  h: d * 0.06                           # thickness
  value: 0                              # degrees that the anchor has swung, within 7 each way
  speed: 240                            # degrees a second, while the wheel is free
sizes:
  r: d / 2
  pitch: 360 / teeth
  half: (round(teeth / 4 - 0.5) + 0.5) * pitch / 2
  rise: r / cos(half)
  reach: r * tan(half)
  wide: r * pi / teeth * 0.62
  shaft: d * 0.06
  sole: 1 + d * 0.03
  layer: sole + 0.5 + h / 2
body: frame
anchors:
  axle: { at: [0, 0, sole + h + 2], face: top }
  pivot: { at: [0, rise, sole + h + 2], face: top }
parts:
  frame:
    extrude: { outline: [{ circle: d * 0.24, at: [0, rise * i], repeat: 2 }, { rect: [d * 0.12, rise], at: [0, rise / 2] }], h: sole }
    fillet: d * 0.08
    chamfer: sole * 0.15
    anchor: origin
    at: [0, 0, sole / 2]
    material: metal
  post: { cylinder: { d: shaft, h: h + 2 }, chamfer: shaft * 0.1, at: [0, rise * i, sole], repeat: 2, material: metal }
  wheel:
    extrude:
      outline:
        - { circle: r * 1.62 }
        - points: [[r * 0.78, r * 0.05], [r, 0], [r, r * 0.012], [r * 0.76, r * (0.05 + 2.2 / teeth)]]
          rotate: pitch * i
          repeat: teeth
        - { circle: r * 0.42, at: [r * 0.45 * cos(72 * i), r * 0.45 * sin(72 * i)], repeat: 5, cut: true }
        - { circle: shaft + 0.2, cut: true }
      h: h
    anchor: origin
    at: [0, 0, layer]
    turn: { axis: -z, about: origin, against: yoke, toward: high, speed: speed, as: turned }
  yoke:
    extrude:
      outline:
        - { circle: shaft * 2.4 }
        - points: [[0, -r * 0.07], [reach + wide / 2, -r * 0.04], [reach + wide / 2, r * 0.04], [0, r * 0.07]]
          rotate: -90 + (2 * i - 1) * (109 - half)
          repeat: 2
        # Each pallet: the arc that locks a tooth, then the slope that it pushes on as it escapes.
        - points: "map(range(16), k => [(reach + (k < 8 ? wide : -wide) / 2) * cos(k < 8 ? -19 + k * 18 / 7 : 2 - (k - 8) * 3), (reach + (k < 8 ? wide : -wide) / 2) * sin(k < 8 ? -19 + k * 18 / 7 : 2 - (k - 8) * 3)])"
          rotate: half - 180
        - points: "map(range(16), k => [(reach + (k < 8 ? -wide : wide) / 2) * cos(k < 8 ? 19 - k * 18 / 7 : (k - 8) * 3 - 2), (reach + (k < 8 ? -wide : wide) / 2) * sin(k < 8 ? 19 - k * 18 / 7 : (k - 8) * 3 - 2)])"
          rotate: -half
        - { circle: shaft + 0.2, cut: true }
      h: h
    anchor: origin
    at: [0, rise, layer]
    material: dark
    turn: { axis: z, about: origin, by: "clamp(value, -7, 7)", range: [-7, 7] }
