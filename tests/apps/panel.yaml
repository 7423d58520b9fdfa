title: "A panel {{ of }} all controls"
hint: It has *stars*, `ticks` and _bars_.
inputs:
  x: { slider: [-40, 40], step: 1, start: 0, label: Position, part: block }
  lit: { toggle: Lit, start: true }
  mode: { choice: [fifo, lifo] }
  go: { button: Go, part: key }
eased: { glide: { to: x, time: 0.3 } }
readouts:
  - { label: State, text: "{glide} {mode} {go}", note: now }
  - { label: Lamp, text: "{lit ? 'On' : 'Off'}", tone: accent }
tour: [{ say: It slides., set: { x: 30, mode: lifo }, wait: 60 }]
parts:
  base: { box: [170, 120, 6] }
  block: { box: [30, 30, 30], on: base.top, at: [0, 30], material: accent, slide: { axis: x, by: glide } }
  key: { cylinder: { d: 24, h: 6 }, on: base.top, at: [0, -35], repeat: 3, step: [50, 0] }
effects:
  flame: { fire: { d: 14, h: 30 }, on: block.top, level: lit }
labels:
  - { part: block, text: Block, note: It slides }
  - { part: key, tag: true, text: "k{i}" }
