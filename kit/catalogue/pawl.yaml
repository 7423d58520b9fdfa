about: A sprung finger on a pin, whose `nose` rides over the ramps of what it works `against`, and holds or drives it by the steep faces.
example: { length: 20 }
footprint: [-20, -6, 0, 4.2, 4.2, 5.2]
ranges: { length: [10, 50], h: [2, 10], swing: [10, 60] }
params:
  against: []                           # such as the `wheel` of a `ratchet` that is `loose`
  length: 20                            # from the pin to the nose, along -x
  drop: length * 0.3                    # and along -y, which is the way that it is sprung
  h: length * 0.2                       # thickness
  swing: 30                             # the degrees that it can lift; its value `lift` says how far it has
body: pin
anchors:
  hinge: [0, 0, h / 2]
  nose: [-length, -drop, h / 2]
parts:
  pin:
    lathe: [[0, 0], [length * 0.08, 0], [length * 0.08, h + 0.1], [length * 0.14, h + 0.1], [length * 0.14, h + length * 0.06], [0, h + length * 0.06]]
    material: metal
  finger:
    extrude:
      outline:
        - { circle: length * 0.42 }
        - points: [[-length, -drop], [-length * 0.62, -length * 0.06], [0, -length * 0.08], [0, length * 0.19], [-length * 0.9, length * 0.08]]
        - { circle: length * 0.16 + 0.2, cut: true }
      h: h
    anchor: origin
    at: [0, 0, h / 2]
    material: dark
    turn: { axis: -z, about: origin, against: against, toward: low, range: [0, swing], as: lift }
