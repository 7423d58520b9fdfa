# Ten contact pairs. The benchmark also builds it with formulas in their place, which keep the rollers just clear.
title: Ten cams
parts:
  base: { plate: { size: [230, 150] } }
  cam:
    cylinder: { d: 22, h: 5 }
    repeat: [5, 2]
    on: base.top
    at: [36 * i - 72, 60 * j - 42 + 4]
    turn: { about: { on: center, at: [0, -4, 0] }, by: 120 * t + 36 * index }
  roller:
    cylinder: { d: 8, h: 5 }
    repeat: [5, 2]
    on: base.top
    at: [36 * i - 72, 60 * j - 42 + 19]
    material: accent
    slide: { axis: y, against: "cam[index]", toward: low, range: [-9, 1] }
