title: An escapement
parts:
  base: { plate: { size: [120, 130] } }
  works: { escapement: { teeth: 20, value: 5 * cos(180 * t) }, on: base.top }
tour:
  - { say: One tooth for each swing there and back., until: works.turned > 3 * 18, expect: t > 5 }
