about: "A worm of one start, along its axis. A `gear` with `mesh: { with: worm }` turns one tooth for each of its turns."
example: { module: 2 }
footprint: [-9.6, -9.6, 0, 9.6, 9.6, 24]
ranges: { module: [1, 3] }
params:
  module: 2                             # its wheel's
  d: module * 8                         # the pitch diameter, at least 6 modules
  h: module * 12                        # length
anchors:
  origin: ~
