about: An angle bracket with a screwed sole and a round-headed wall, which carries a part on its `mount`.
example: { w: 28, h: 40, bore: 6 }
footprint: [-14, -11.9, 0, 14, 11.9, 40]
ranges: { w: [14, 60], h: [20, 90], depth: [14, 50], thickness: [2, 5], bore: [0, 8] }
params:
  w: 26                                 # along x
  h: w * 1.4                            # overall
  depth: w * 0.85                       # of the sole, along y, with the wall at its back
  thickness: "clamp(w * 0.13, 2, 5)"    # of the sole and the wall
  bore: 0                               # of a hole through `mount`; 0 for none
sizes:
  rise: h - thickness
  crown: min(w * 0.38, rise * 0.36)     # the radius of the wall's head
  heel: w / 2 - thickness * 0.3
  drop: rise - crown - thickness / 2
  lean: acos(crown / hypot(heel, drop)) - atan2(drop, heel)
  brow: [crown * 0.99 * cos(lean), rise - crown + crown * 0.99 * sin(lean)]  # where the flank meets the head
  toe: depth - thickness
  web: min(toe * 0.7, rise * 0.33)
body: [sole, wall]
anchors:
  mount: { at: [0, depth / 2 - thickness, h - crown], face: front }
  behind: { at: [0, depth / 2, h - crown], face: back }
parts:
  sole:
    box: [w, depth, thickness]
    round: thickness * 0.3
    chamfer: thickness * 0.12
  wall:
    extrude:
      outline:
        - points: [[-heel, 0], [heel, 0], [heel, thickness / 2], ["brow[0]", "brow[1]"], ["-brow[0]", "brow[1]"], [-heel, thickness / 2]]
        - { circle: crown * 2, at: [0, rise - crown] }
        - { circle: "max(bore, 1)", at: [0, rise - crown], cut: true, repeat: "bore > 0 ? 1 : 0" }
      h: thickness
    axis: y
    chamfer: thickness * 0.08
    on: sole.top
    align: back
  gusset:
    extrude: { outline: [[0, 0], [0, web], [-web * 0.12, web], [-web, web * 0.12], [-web, 0]], h: "min(thickness * 0.8, w * 0.14)" }
    axis: x
    anchor: origin
    at: [0, depth / 2 - thickness, thickness]
  screw:
    screw: { d: "min(4.2, w * 0.15, toe * 0.3)" }
    on: sole.top
    at: [0, -thickness / 2 - toe * 0.12]
    repeat: 2
    step: [w * 0.58, 0]
