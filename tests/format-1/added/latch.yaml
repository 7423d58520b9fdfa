title: A latch
inputs:
  shut: { toggle: Push it in }
  release: { toggle: Draw the bolt }
parts:
  base: { plate: { size: [130, 120] } }
  catch: { latch: { against: door, value: release }, on: base.top, at: [-20, 0] }
  door:
    box: [20, 6, 12]
    on: base.top
    at: [9, -24]
    material: accent
    slide: { axis: y, toward: "shut ? high_end : 0", speed: 60, range: [0, high_end], as: travel }
sizes: { high_end: 40 }
tour:
  - { say: It snaps past the bolt., set: { shut: true }, until: travel == high_end }
  - { say: And cannot come back., set: { shut: false }, wait: 1, expect: travel > 31 }
  - { say: Until the bolt is drawn., set: { release: true }, until: travel == 0 }
