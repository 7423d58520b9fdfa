about: "A threaded rod. A `nut` with `mesh: { with: screw }` travels by `lead` for each of its turns."
example: { d: 8, h: 40 }
footprint: [-4, -4, 0, 4, 4, 40]
ranges: { d: [6, 16], lead: [3, 6], h: [20, 60] }
params:
  d: 8                                  # over the thread
  lead: d / 2                           # from one turn of the thread to the next, 1 to `d`
  h: ~                                  # length, up to 100 turns
anchors:
  origin: ~
