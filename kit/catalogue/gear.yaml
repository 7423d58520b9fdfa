about: "An involute spur gear. Its pitch diameter is `teeth * module`. Place a second with `mesh: { with: first, angle: 30 }`."
example: { teeth: 18, module: 2, bore: 6 }
footprint: [-19.6, -19.4, 0, 19.6, 19.4, 5]
ranges: { teeth: [6, 60], module: [1.5, 4], h: [2, 12] }
params:
  teeth: ~                              # 6 to 240
  module: 2                             # the size of a tooth; a gear that meshes takes its mate's
  h: module * 2.5                       # thickness; a gear that meshes takes its mate's
  bore: 0                               # of the hole for its shaft
anchors:
  origin: ~
