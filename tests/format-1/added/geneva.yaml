title: A Geneva drive
parts:
  base: { plate: { size: [170, 130] } }
  drive: { geneva: { slots: 6, value: 180 * t }, on: base.top }
tour:
  - { say: One slot for each turn., wait: 4, expect: abs(drive.turned - 120) < 1 }
