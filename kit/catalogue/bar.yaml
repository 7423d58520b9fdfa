about: "A link with an eye at `a` and at `b`, and at `c` if it has three. Give it `turn: { about: a, free: true }`, and list an eye under `joins`."
example: { length: 50, pins: [0, 1] }
footprint: [-29, -4, 0, 29, 4, 6.9]
ranges: { length: [20, 140], w: [5, 12], h: [2, 6], angle: [0, 360] }
params:
  length: 50                            # from `a` to `b`
  angle: 0                              # the direction from `a` to `b`, as it is written
  third: []                             # for a triangle, [from `a`, from `b`] to `c`, on the left; a negative first puts it on the right
  w: 7                                  # width
  h: 3                                  # thickness, and so the height of a layer
  bore: w * 0.45                        # the diameter of a pin
  pins: []                              # for `a`, `b` and `c`, through how many layers its pin stands: up, or down if negative
sizes:
  corner: "len(third) ? angle + sign(third[0]) * acos((length ** 2 + third[0] ** 2 - third[1] ** 2) / (2 * length * abs(third[0]))) : 0"
  far: "len(third) ? abs(third[0]) : 0"
  eyes: [[0, 0], [length * cos(angle), length * sin(angle)], [far * cos(corner), far * sin(corner)]]
  eye_count: "len(third) ? 3 : 2"
  pinned: "filter(range(min(len(pins), eye_count)), eye => pins[eye] != 0)"
  ways: "map(range(3), eye => [eyes[(eye + 1) % 3][0] - eyes[eye][0], eyes[(eye + 1) % 3][1] - eyes[eye][1]])"
body: link
anchors:
  a: [0, 0, h / 2]
  b: ["eyes[1][0]", "eyes[1][1]", h / 2]
  c: ["eyes[2][0]", "eyes[2][1]", h / 2]
parts:
  link:
    extrude:
      outline:
        - rect: ["hypot(ways[i][0], ways[i][1])", w * 0.72]
          at: ["eyes[i][0] + ways[i][0] / 2", "eyes[i][1] + ways[i][1] / 2"]
          rotate: "atan2(ways[i][1], ways[i][0])"
          repeat: "len(third) ? 3 : 1"
        - { circle: w * 1.15, at: "eyes[i]", repeat: eye_count }
        - { circle: bore + 0.2, at: "eyes[i]", repeat: eye_count, cut: true }
      h: h
    fillet: w * 0.35
    anchor: origin
    at: [0, 0, h / 2]
  pin:
    cylinder: { d: bore, h: "h * (1 + abs(pins[pinned[i]])) + (pins[pinned[i]] > 0 ? bore * 0.3 : 0)" }
    chamfer: bore * 0.1
    repeat: len(pinned)
    at: ["eyes[pinned[i]][0]", "eyes[pinned[i]][1]", "h * min(0, pins[pinned[i]])"]
    material: metal
