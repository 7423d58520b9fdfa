title: A slide, from all sides
view: { turn: 20, tilt: 30 }
inputs:
  x: { slider: [-30, 30], start: 0, label: Position }
tour:
  - { say: Face on., view: { turn: -45, tilt: 0 }, set: { x: 30 }, labels: [block] }
  - { say: Close up., view: { focus: block, span: 80 } }
  - { say: Apart., view: { explode: 1, focus: false }, set: { x: -30 } }
  - { say: Together again. }
parts:
  base: { box: [120, 60, 6] }
  block: { box: [24, 24, 16], on: base.top, slide: { axis: x, by: x }, material: accent }
  knob: { cylinder: { d: 10, h: 8 }, on: block.top, explode: [0, 0, 40] }
labels:
  - { part: block, text: Block }
  - { part: base, text: Base }
