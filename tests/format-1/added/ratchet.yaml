title: A ratchet
parts:
  base: { plate: { size: [130, 110] } }
  count: { ratchet: { d: 50, teeth: 16, loose: true }, on: base.top, at: [0, 0, 2.5] }
  shaft: { cylinder: { d: 7, h: 18 }, on: base.top, material: metal }
  arm:
    extrude: { h: 2.4, outline: [{ circle: 16 }, { rect: [8, 34], at: [0, -17] }, { circle: 7.2, cut: true }] }
    anchor: origin
    at: [0, 0, 15.2]
    turn: { about: origin, by: 16 - 16 * cos(180 * t), range: [0, 32] }
  stud: { cylinder: { d: 6, h: 2.7 }, at: [0, -30, 16.4], rides: arm, material: metal }
  click: { pawl: { against: count.wheel, length: 16, drop: 6, h: 4 }, on: stud.top, rotate: [0, 0, 206] }
tour:
  - { say: Each stroke adds a tooth., wait: 6, expect: count.turned > 45 }
