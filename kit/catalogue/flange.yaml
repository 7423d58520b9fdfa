about: A hubbed flange with a bolt circle, for a pipe or a shaft of diameter `d`.
example: { d: 14 }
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
body: [disc, hub]
anchors:
  mouth: { at: [0, 0, h], face: top }
parts:
  disc: { cylinder: { d: r * 2, h: sole, bore: d + 0.2 }, chamfer: sole * 0.12 }
  hub: { cylinder: { d: neck * 2, h: h - sole, bore: d + 0.2 }, chamfer: "min(0.4, sole * 0.12)", on: disc.top }
  screw:
    screw: { d: bolt, head: hex }
    on: disc.top
    ring: { count: bolts, d: neck + r, start: 15 }
