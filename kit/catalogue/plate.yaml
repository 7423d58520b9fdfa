about: The base plate that a figure stands on, with a foot and a sunk screw at each corner.
example: { size: [120, 80] }
footprint: [-60, -40, 0, 60, 40, 14.3]
ranges: { h: [4, 12], round: [5, 14], feet: [3, 14] }
params:
  size: ~                               # [x, y]
  h: 7                                  # thickness
  round: min(11, min(size) / 5)         # corner radius
  feet: 7                               # their height; 0 for none
sizes:
  inset: round + 1
body: [deck, foot]
parts:
  deck:
    box: ["size[0]", "size[1]", h]
    round: round
    chamfer: min(0.9, h / 4)
    at: [0, 0, feet]
  foot:
    lathe: [[0, 0], [round * 0.8, 0], [round * 0.8, feet * 0.7], [round * 0.62, feet * 0.7], [round * 0.62, feet], [0, feet]]
    axis: z
    chamfer: min(0.6, feet / 8)
    on: deck.bottom
    repeat: [2, "feet > 0 ? 2 : 0"]
    step: ["size[0] - 2 * inset", "size[1] - 2 * inset"]
    material: metal
  screw:
    screw: { d: "min(4.2, h * 0.8)" }
    in: deck.top
    at: [0, 0, 0.3]
    corners: inset
