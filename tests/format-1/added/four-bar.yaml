title: A four-bar linkage
parts:
  base: { plate: { size: [170, 130] } }
  post: { cylinder: { d: 12, h: 4 }, on: base.top, repeat: 2, step: [60, 0], material: metal }
  crank: { bar: { length: 18, pins: [0, 1] }, on: "post[0].top", anchor: a, at: [0, 0, 1.5], turn: { about: a, by: 90 * t }, material: accent }
  coupler: { bar: { length: 58, angle: 40 }, in: crank.b, anchor: a, at: [0, 0, 3], turn: { about: a, free: true } }
  rocker: { bar: { length: 38, angle: 90, pins: [0, 1] }, on: "post[1].top", anchor: a, at: [0, 0, 1.5], turn: { about: a, free: true, as: swing } }
joins:
  - [coupler.b, rocker.b]
readouts:
  - { label: Rocker, text: "{swing:.0f}°" }
