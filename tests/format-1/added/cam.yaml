title: A cam and its follower
inputs:
  angle: { slider: [0, 360], label: Crank, part: lobe }
parts:
  base: { plate: { size: [120, 80] } }
  wall: { box: [40, 8, 104], round: 3, on: base.top, at: [0, 13] }
  shaft: { cylinder: { d: 6, h: 16 }, on: wall.front, at: [0, 0, -18], material: metal }
  lobe: { cam: { lifts: [0, 9, 9, 0], angles: [0, 120, 180, 300], roller: 10, bore: 6, value: angle }, axis: -y, in: shaft, anchor: axle, at: [0, -1, 0], material: accent }
  tappet: { follower: { against: lobe, roller: 10, stroke: 10 }, anchor: nose, at: [0, 0, lobe.seat.z] }
readouts:
  - { label: Lift, text: "{tappet.lift:.1f}" }
tour:
  - { say: The cam raises the follower., set: { angle: 150 }, expect: tappet.lift > 8.9 }
