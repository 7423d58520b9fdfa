# The still that is drawn at three sizes. hidden_lines.py builds the same solids.
title: Posts
facts:
  columns: { value: 5, source: chosen for this benchmark }
  rows: { value: 5, source: chosen for this benchmark }
parts:
  base: { box: [columns * 24 + 10, rows * 24 + 10, 6], round: 5, chamfer: 0.6 }
  block:
    box: [16, 16, 10 + 3 * (index % 7)]
    round: 3
    chamfer: 0.6
    cut: { bore: { cylinder: { d: 8, h: 6 }, in: top } }
    on: base.top
    repeat: [columns, rows]
    step: [24, 24]
  pin: { cylinder: { d: 8, h: 20 }, chamfer: 0.6, in: "block[i].bore.bottom", repeat: columns * rows, material: metal }
