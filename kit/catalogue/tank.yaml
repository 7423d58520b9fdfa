about: A glass vessel between two screwed flanges, which holds a `pile`, or a liquid as deep as `value` says.
example: { d: 44, h: 56, value: 0.4 }
footprint: [-29.3, -29.3, 0, 29.3, 29.3, 57]
ranges: { d: [20, 100], h: [24, 140], bore: [1, 14] }
params:
  d: 44                                 # inside the glass
  h: d * 1.3                            # overall
  bore: 0                               # of a hole in the floor; 0 for none
  value: 0                              # how full of liquid it is; leave it at `low` for a pile
  low: 0                                # the value when empty
  high: 1                               # the value when full
  tone: "'accent'"                      # the liquid's material, as text: "'alert'"
sizes:
  wall: 0.8 + d * 0.012
  bolt: 1.4 + d * 0.02
  sole: 2 + d * 0.035
  r: d / 2 + wall + bolt * 2.6
  depth: h - sole * 2
body: [base, rim]
anchors:
  inlet: { at: [0, 0, h], face: top }
  floor: { at: [0, 0, sole], face: top }
  outlet: { at: [0, 0, 0], face: bottom }
parts:
  base: { cylinder: { d: r * 2, h: sole, bore: bore }, chamfer: "bore ? 0.3 : sole * 0.14" }   # a wider one would not touch the end of a pipe
  glass: { cylinder: { d: d + wall * 2, h: depth, bore: d }, on: base.top, material: glass }
  rim: { cylinder: { d: r * 2, h: sole, bore: d }, chamfer: sole * 0.14, on: glass.top }
  liquid:
    cylinder: { d: d - 0.3, h: depth }
    on: base.top
    material: tone
    stretch: { axis: z, to: "depth * clamp((value - low) / (high - low), 0, 1)", range: [0, depth] }
  lower: { screw: { d: bolt, head: slot }, on: base.top, ring: { count: 4, d: r * 2 - bolt * 2.6 } }
  upper: { screw: { d: bolt, head: slot }, on: rim.top, ring: { count: 4, d: r * 2 - bolt * 2.6 } }
