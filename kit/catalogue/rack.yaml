about: A toothed bar along x that meshes with a `gear` of the same `module` on its +y side; `pitch` is on the pitch line, in a gap.
example: { teeth: 14, module: 2 }
footprint: [-44, -4.9, 0, 44, 4.9, 5]
ranges: { teeth: [4, 40], module: [1, 5], h: [2, 16] }
params:
  teeth: 14                             # how many
  module: 2                             # the gear's
  h: module * 2.5                       # thickness, as the gear's
  value: 0                              # how far it has slid along x; at most half its length each way
sizes:
  tooth: pi * module
  length: teeth * tooth
  spine: module * 3
  line: spine + module * 1.05 - (spine + module * 1.85) / 2
  half: tooth / 4 - min(0.08, module * 0.04)
  foot: half + module * 1.1 * tan(20)
  land: half - module * 0.8 * tan(20)
body: bar
anchors:
  pitch: [teeth % 2 * tooth / 2, line, h / 2]
  head: { on: bar.right, at: [0, -module * 0.925, 0] }
  tail: { on: bar.left, at: [0, -module * 0.925, 0] }
parts:
  bar:
    extrude:
      outline:
        - { rect: [length, spine], at: [0, -module * 1.05 - spine / 2] }
        - points: [[-foot, -module * 1.1], [foot, -module * 1.1], [land, module * 0.8], [-land, module * 0.8]]
          repeat: teeth
          at: [(i + 0.5 - teeth / 2) * tooth, 0]
      h: h
    slide: { axis: x, by: "clamp(value, -length / 2, length / 2)", range: [-length / 2, length / 2] }
