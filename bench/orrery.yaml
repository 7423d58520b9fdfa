# Thirty parts and their base. Each arm sweeps over its neighbours' bearings. sampling.py builds the same solids.
title: Orrery
parts:
  base: { box: [220, 110, 6] }
  bearing: { cylinder: { d: 20, h: 12, bore: 8 }, on: base.top, repeat: [5, 2], step: [40, 40] }
  shaft:
    cylinder: { d: 8, h: 22 + 5 * i }
    in: "bearing[i].bottom"
    repeat: 10
    turn: { axis: z, by: t * 30 * (i + 1) }
  arm:
    box: [40, 14, 4]
    round: 5
    cut: { eye: { cylinder: { d: 8, h: through }, in: top, at: [-13, 0] } }
    in: "shaft[i].top"
    at: [13, 0, -2]
    repeat: 10
