about: "A bevel gear, cut for a `mate` at right angles. Place that with `mesh: { with: first, angle: 30 }`."
example: { teeth: 20, mate: 14 }
footprint: [-20.9, -20.9, 0, 20.9, 20.9, 11.4]
ranges: { teeth: [12, 36], mate: [12, 36], module: [1.5, 3] }
params:
  teeth: 20                             # how many
  mate: teeth                           # how many the other has
  module: 2                             # the size of a tooth; the same for both
  bore: 0                               # of the hole for its shaft
sizes:
  lean: atan2(teeth, mate)
  slant: teeth * module / 2 / sin(lean)
  face: min(slant * 0.24, module * 4)
  hub: module * 2
  summit: slant * cos(lean) + module * 1.7 * sin(lean) + hub
  # Each corner of the blank is so far down the pitch cone from its apex, and so far out from it.
  rim: "map([[slant, -1.7], [slant, 0.75], [slant - face, 0.75], [slant - face, -1.4]], p => [p[0] * sin(lean) + p[1] * module * cos(lean), summit - p[0] * cos(lean) + p[1] * module * sin(lean)])"
  boss: min(max(bore / 2 + module, teeth * module * 0.2), rim[0][0] - 0.3)
  # A gap is that of the spur gear which the heel unrolls to.
  unrolled: slant * tan(lean)
  base: unrolled * cos(20)
  radii: "map([-1.05, -0.5, -0.2, 0.1, 0.4, 0.9], depth => unrolled + depth * module)"
  halves: "map(radii, r => (pi * module / 4 + 0.08) / unrolled * 180 / pi - 0.854 + tan(acos(min(1, base / r))) * 180 / pi - acos(min(1, base / r)))"
  gap: "map(range(12), k => [radii[min(k, 11 - k)] * cos(halves[min(k, 11 - k)]) - unrolled + (k == 5 || k == 6 ? module * 0.2 : 0), radii[min(k, 11 - k)] * sin(halves[min(k, 11 - k)]) * (k < 6 ? -1 : 1)])"
body: wheel
anchors:
  apex: [0, 0, summit]
parts:
  wheel:
    lathe: [[bore / 2, 0], [boss, 0], [boss, hub], "rim[0]", "rim[1]", "rim[2]", "rim[3]", [bore / 2, "rim[3][1]"]]
    cut:
      gaps:
        extrude: { outline: gap, h: face + module * 0.6 }
        in: bottom
        axis: z
        anchor: origin
        at: [(slant - face / 2) * sin(lean) * cos((i + 0.5) * 360 / teeth), (slant - face / 2) * sin(lean) * sin((i + 0.5) * 360 / teeth), summit - (slant - face / 2) * cos(lean)]
        rotate: [0, -lean, (i + 0.5) * 360 / teeth]
        repeat: teeth
