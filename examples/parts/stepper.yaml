# A part that several figures import.
components:
  stepper:                      # its shaft runs along z, from the mounting face
    parts:
      flange: { box: [22, 22, 4], round: 3.5, chamfer: 0.5, material: metal }
      stator: { extrude: { outline: [{ polygon: 22.5, sides: 8, rotate: 22.5 }], h: 13 }, round: 1, on: flange.top, material: dark }
      cap: { box: [22, 22, 4], round: 3.5, chamfer: 0.5, on: stator.top, material: metal, add: { boss: { cylinder: { d: 9, h: 1.2, bore: 4 }, on: top } } }
      screw: { screw: { d: 2, length: 3 }, on: cap.top, corners: 3.8 }
