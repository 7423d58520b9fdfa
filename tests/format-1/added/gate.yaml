title: A gate, a pipe and a drop
inputs:
  open: { toggle: Open the gate }
state: { through: 0 }
parts:
  base: { plate: { size: [170, 110] } }
  inlet: { box: [4, 16, 34], on: base.top, at: [-4, 0], cut: { way: { cylinder: { d: 10, h: through }, axis: x, in: center, at: [0, 0, 8] } } }
  outlet: { box: [16, 4, 34], on: base.top, at: [30, -26], cut: { way: { cylinder: { d: 10, h: through }, axis: y, in: center, at: [0, 0, 8] } } }
  bend: { pipe: { d: 13, bore: 10, bend: 14 }, from: { at: [-2, 0, 39], face: right }, to: { at: [30, -24, 39], face: back }, material: glass }
  rail: { box: [56, 12, 21], on: inlet.left, align: bottom }
  gate: { box: [3, 12, 34], on: inlet.left, align: bottom, at: [0, 12], material: dark, add: { blade: { box: [3, 12, 10], on: front, at: [0, 0, 10] } }, slide: { axis: y, toward: "open ? 12 : 0", speed: 40 } }
streams:
  balls:
    item: { sphere: { d: 8 }, material: accent }
    entered: 4
    against: gate
    path:
      - { in: inlet.way, at: [-50, 0, 0] }
      - { in: inlet.way }
      - { in: outlet.way, at: [0, -7, 0], along: bend }
      - { on: base.top, at: [30, -33], fall: true, arrive: through += 1 }
tour:
  - { say: The gate holds them., wait: 1, expect: through == 0 }
  - { say: And lets them go., set: { open: true }, until: through == 4 }
