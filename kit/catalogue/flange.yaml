about: A hubbed flange with a bolt circle, for a pipe or a shaft of diameter `d`.
example: { d: 14 }
footprint: [-16.3, -16.3, 0, 16.3, 16.3, 8.9]
ranges: { d: [4, 60], h: [4, 30], bolts: [3, 8] }
params:
  d: 12                                 # of the pipe or shaft
  h: 4 + d * 0.35                       # with the hub
  bolts: 6                              # how many
sizes:
  bolt: 1.4 + d * 0.07
  neck: d * 0.6 + 1.2
  r: neck + bolt * 2.8
  sole: min(h * 0.45, bolt * 1.4)
  bore: d / 2 + 0.1
  tall: h - sole
  edge: sole * 0.12
  lip: min(0.4, edge)
  seat: min(0.2, edge)                  # a wider chamfer at either mouth would not touch the end of a pipe
body: [disc, hub]
anchors:
  mouth: { at: [0, 0, h], face: top }
parts:
  disc:
    lathe: [[bore + seat, 0], [r - edge, 0], [r, edge], [r, sole - edge], [r - edge, sole], [bore + edge, sole], [bore, sole - edge], [bore, seat]]
  hub:
    lathe: [[bore + lip, 0], [neck - lip, 0], [neck, lip], [neck, tall - lip], [neck - lip, tall], [bore + seat, tall], [bore, tall - seat], [bore, lip]]
    on: disc.top
  screw:
    screw: { d: bolt, head: hex }
    on: disc.top
    ring: { count: bolts, d: neck + r, start: 15 }
