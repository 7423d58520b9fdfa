title: A float
inputs:
  fill: { slider: [0, 1], start: 0.5, label: Water }
parts:
  base: { plate: { size: [110, 90] } }
  jar: { cylinder: { d: 44, h: 50 }, hollow: 2, on: base.top, material: glass }
  bob: { float: { water: pool, mast: 40 }, on: base.top, at: [0, 0, 2] }
effects:
  pool: { water: {}, in: jar, level: fill }
readouts:
  - { label: Rise, text: "{bob.rise:.0f}" }
