about: A screw that drills its host by itself. `on` a face its head stands proud; `in` a face it is sunk.
example: { d: 4, head: slot }
footprint: [-3.2, -3.2, -6, 3.2, 3.2, 1.7]
ranges: { d: [1, 12], length: [0.5, 5] }
params:
  d: 4                                  # of the shank
  head: socket                          # socket, slot or hex
  length: up to 1.5 d                   # of the shank; by default it ends within the host
  slot: varied                          # the angle of the slot
  thread: false                         # whether to draw its thread, where the shank shows
anchors:
  tip: ~
