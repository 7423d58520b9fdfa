# A Geneva drive steps a table of numbered cups under a fixed spout, one for each unit of `step`, and locks it between steps.
# Suits round robin, ring buffers, time slices, rotation. `stations` is 4 to 8; `filled[k]` shows a ball in cup k. Footprint [198, 116, 104], centred.
# Values: cranked (360 a step), turned (degrees; the cup is round(turned * stations / 360) % stations). Anchors: spout, inlet.
components:
  indexer:
    params: { step: 0, stations: 6, filled: "fill(stations, 0)", caption: ROUND ROBIN, tone: "'accent'" }
    sizes: { p: 360 / stations, x: -12, throw: 62 * sin(p / 2), r: 62 * cos(p / 2) }
    anchors: { spout: head.outlet, inlet: head.inlet }
    parts:
      sole: { extrude: { h: 4, outline: [{ circle: 104, at: [x, 0] }, { rect: [176, 44], at: [-4, 0] }] }, round: 6, fillet: 14, chamfer: 0.6, anchor: origin, at: [0, 0, 2] }
      bolt: { screw: { d: 2.6 }, repeat: [2, 2], on: sole.top, at: [162 * (i - 0.5), 31 * (j - 0.5)] }
      post: { cylinder: { d: 6, h: "i ? 13 : 8" }, chamfer: 0.6, at: [x + 62 * i, 0, "i ? 7 : 12"], repeat: 2, material: metal }
      washer: { cylinder: { d: 20, h: "i ? 3 : 8" }, at: [x + 62 * i, 0, 4], repeat: 2, material: metal }
      crank:
        extrude: { h: 4.6, outline: [{ circle: 22 }, { circle: 10, at: [throw, 0] }, { rect: [throw, 10], at: [throw / 2, 0] }, { circle: 6.2, cut: true }] }
        fillet: 5
        anchor: origin
        at: [x + 62, 0, 9.3]
        material: dark
        turn: { about: origin, toward: 360 * floor(step), speed: 400, as: cranked }
      pin: { cylinder: { d: 5, h: 6.4 }, at: [x + 62 + throw, 0, 11.6], rides: crank, material: tone }
      lock: { extrude: { h: 5.4, outline: [{ circle: 2 * throw - 15 }, { circle: 2 * r + 1.2, at: [62, 0], cut: true }, { circle: 6.2, cut: true }] }, anchor: origin, at: [x + 62, 0, 14.3], rides: crank, material: dark }
      wheel:
        extrude:
          h: 5
          outline:
            - { circle: "2 * hypot(r, 2.5)" }
            - { circle: 2 * throw - 14.94, at: [62 * cos(p * i), 62 * sin(p * i)], repeat: stations, cut: true }
            - { points: [[59 - throw, -2.53], [62, -2.53], [62, 2.53], [59 - throw, 2.53]], rotate: p * (i + 0.5), repeat: stations, cut: true }
            - { circle: 6.2, cut: true }
        anchor: origin
        at: [x, 0, 14.5]
        material: metal
        turn: { axis: -z, about: origin, against: crank, as: turned }
      hub: { lathe: [[4, 0], [12, 0], [12, 3], [8, 6], [8, 20], [4, 20]], at: [x, 0, 17], rides: wheel, material: metal }
      table:
        cylinder: { d: 80, h: 4 }
        chamfer: 0.8
        on: hub.top
        marks: [{ text: "{i}", repeat: stations, at: [-34 * cos(i * p), -34 * sin(i * p)], rotate: i * p - 90, size: 6.5 }]
      cap: { screw: { d: 5, head: hex }, on: table.top }
      cup: { cylinder: { d: 14.5, h: 3, bore: 11.5 }, chamfer: 0.4, repeat: stations, on: table.top, at: [-21 * cos(i * p), -21 * sin(i * p)], material: metal }
      ball: { sphere: { d: 11 }, repeat: stations, in: "cup[i].bottom", material: tone, show: "filled[i]" }
      arch:
        extrude: { h: 14, outline: [[-90, 4], [-73, 4], [-73, 58], [-63, 66], [x - 29, 66], [x - 29, 80], [-76, 80], [-88, 66]] }
        axis: y
        round: 1.5
        fillet: 8
        chamfer: 0.7
        anchor: origin
        marks: [{ text: "{caption}", on: front, at: [-15.5, 0, -6], rotate: 90, size: 5 }]
      nozzle: { lathe: [[6, 0], [7, 0], [8, 5], [8, 22], [6, 22]], at: [x - 21, 0, 59], material: dark }
      head: { hopper: { d: 36, h: 22, bore: 12 }, on: nozzle.top }

title: Each in turn
inputs:
  next: { button: Next }
let: { current: round(ring.turned / 60) % 6 }
parts:
  base: { plate: { size: [220, 130] } }
  ring: { use: indexer, with: { step: next, filled: "map(range(6), k => k == current)" }, on: base.top }
labels:
  - { part: ring.table, text: Workers, note: One cup for each }
  - { part: ring.lock, text: Request, note: One turn for each }
readouts:
  - { label: Under the spout, text: "{current}", note: "{ring.cranked < 360 * next ? 'turning' : ''}" }
tour:
  - { say: One turn of the pin moves the table by one cup., press: [next], until: ring.cranked == 360, expect: current == 1 }
  - { say: After the last comes the first again., press: [next, next, next, next, next], until: ring.cranked == 2160, expect: current == 0 }
