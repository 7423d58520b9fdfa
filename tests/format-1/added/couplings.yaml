title: Teeth and threads
inputs:
  angle: { slider: [0, 180], label: Crank }
parts:
  base: { plate: { size: [230, 150] } }
  pinion: { gear: { teeth: 8 }, on: base.top, at: [-55, 30], turn: { by: angle }, material: accent }
  bar: { rack: { teeth: 10 }, mesh: { with: pinion } }
  screw: { lead_screw: { d: 10, lead: 6, h: 40 }, on: base.top, at: [60, 30], turn: { by: 4 * angle }, material: metal }
  rider: { nut: { d: 10 }, mesh: { with: screw }, at: [0, 0, 8] }
  crown: { bevel_gear: { teeth: 20, mate: 12 }, on: base.top, at: [0, -25], turn: { by: angle } }
  bevel: { bevel_gear: { teeth: 12, mate: 20 }, mesh: { with: crown, angle: 150 }, material: dark }
