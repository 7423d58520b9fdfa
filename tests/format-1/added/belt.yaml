title: A belt
parts:
  base: { plate: { size: [170, 90] } }
  small: { pulley: { d: 20, width: 6, value: 120 * t }, on: base.top, at: [-40, 0] }
  large: { pulley: { d: 40, width: 6 }, on: base.top, at: [30, 0], turn: { belt: strap, as: slow } }
  strap: { belt: { around: [small.seat, large.seat], width: 5, thickness: 1 }, material: dark }
tour:
  - { say: Twice the size is half the speed., wait: 1, expect: slow > 59 && slow < 63 }
