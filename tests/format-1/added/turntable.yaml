title: A turntable
inputs:
  turn: { toggle: Turn }
eased: { angle: { to: turn * 180, time: 1 } }
state: { done: 0 }
parts:
  base: { plate: { size: [180, 90] } }
  table: { cylinder: { d: 60, h: 6 }, on: base.top, turn: { by: angle } }
streams:
  crates:
    item: { sphere: { d: 12 }, material: accent }
    entered: 1
    path:
      - { on: table.top, at: [-70, 0] }
      - { on: table.top, at: [-20, 0], rides: table, until: angle == 180 }
      - { on: table.top, at: [70, 0], arrive: done += 1 }
tour:
  - { say: The table carries it across., set: { turn: true }, until: done == 1 }
