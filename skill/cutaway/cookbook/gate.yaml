# A blade holds a queue of balls (d 12) by contact, and lifts while `open`. Suits queues, rate limits, semaphores, admission.
# Footprint [164, 48, 118], centred. Value: opening (0 to 14). Anchors, each a ball's centre: inlet, corner, past, outlet, drain.
# A component cannot hold a stream, so copy `streams` too. `open: passed < allowed` lets exactly one by for each one allowed.
components:
  gate:
    params: { open: 0, caption: QUEUE }
    anchors: { inlet: [-58, 0, 96], corner: [-58, 0, 38], past: [31, 0, 38], outlet: [65, 0, 38], drain: [65, 0, 10.5] }
    parts:
      sole: { box: [164, 48, 4], round: 6, chamfer: 0.6 }
      bolt: { screw: { d: 3 }, on: sole.top, corners: 6 }
      legend: { nameplate: { text: "{caption}", length: 60 }, on: sole.top, at: [0, -16] }
      elbow:
        box: [24, 24, 46]
        round: 4
        chamfer: 0.6
        at: [-58, 0, 4]
        cut:
          well: { cylinder: { d: 13, h: 18.5 }, in: top }
          way: { cylinder: { d: 13, h: 18.5 }, axis: x, in: right, at: [0, 0, 11] }
        section: { box: [26, 13, 23], in: top, at: [0, -6.5, 1] }
      riser: { cylinder: { d: 16, h: 28, bore: 13 }, at: [-58, 0, 50], material: glass }
      funnel: { hopper: { d: 42, h: 28, bore: 13 }, at: [-58, 0, 78] }
      tube: { cylinder: { d: 16, h: 72, bore: 13 }, axis: x, anchor: left, at: [-46, 0, 38], material: glass }
      chute: { cylinder: { d: 16, h: 26, bore: 13 }, axis: x, arc: [180, 360], anchor: origin, at: [45, 0, 38] }
      cradle:
        extrude: { h: 6, outline: [{ points: [[-9, 4], [9, 4], [4, 12], [4, 25], [10, 31], [10, 37], [-10, 37], [-10, 31], [-4, 25], [-4, 12]] }, { circle: 16.1, at: [0, 38], cut: true }] }
        axis: x
        anchor: origin
        at: ["[-24, 18, 42][i]", 0, 0]
        repeat: 3
        material: metal
      cup: { lathe: [[7, 0], [12, 0], [12, 3], [9, 3], [9, 14], [13, 20], [11, 20], [7, 14]], at: [65, 0, 4], material: metal }
      column: { extrude: { h: 7, outline: [[8, 4], [50, 4], [41, 46], [41, 106], [17, 106], [17, 46]] }, axis: y, round: 3, fillet: 20, chamfer: 0.6, anchor: origin, at: [0, 16.5, 0] }
      yoke: { extrude: { h: 3, outline: [{ circle: 24 }, { rect: [24, 13], at: [0, 6.5] }, { circle: 5.2, cut: true }] }, chamfer: 0.5, anchor: origin, repeat: 2, at: [29, 0, 83.5 + 17 * i] }
      winding: { lathe: [{ rect: [7, 14], at: [6.5, 7] }, { rect: [2, 1], at: [10, 2.8 * (i + 1)], repeat: 4, cut: true }], at: [29, 0, 85], material: metal }
      yoke_screw: { screw: { d: 2.2, head: slot }, on: "yoke[1].top", at: [0, 7.5], repeat: 2, step: [16, 0] }
      blade:
        box: [2, 16, 22]
        at: [29, 0, 32]
        material: dark
        add: { shoe: { cylinder: { d: 13, h: 3 }, on: top }, stem: { cylinder: { d: 5, h: 50 }, on: top } }
        slide: { axis: z, against: [], toward: "open ? 14 : 0", speed: 200, range: [0, 14], as: opening }
      coil: { spring: { d: 10, turns: 6, wire: 1 }, from: blade.shoe.top, to: { at: [29, 0, 82], face: bottom }, material: metal }

title: One at a time
inputs:
  join: { button: Join the queue }
  admit: { button: Admit one }
state: { passed: 0 }
parts:
  base: { plate: { size: [210, 90] } }
  door: { use: gate, with: { open: passed < admit }, on: base.top }
streams:
  balls:
    item: { sphere: { d: 12 }, material: accent }
    entered: 8 + join
    against: door.blade
    speed: 50                   # slow up to the blade and quick after it, so that it can drop between two
    path:
      - { in: door.inlet }
      - { in: door.corner }
      - { in: door.past, arrive: passed += 1 }
      - { in: door.outlet, speed: 160 }
      - { in: door.drain, fall: true }
labels:
  - { part: door.tube, text: Queue, note: They wait on each other }
  - { part: door.blade, text: Gate, note: One lift for each }
readouts:
  - { label: Waiting, text: "{8 + join - passed}" }
tour:
  - { say: The blade holds the queue., wait: 1.5, expect: passed == 0 }
  - { say: It lifts to let one by., press: [admit], until: passed == 1 }
  - { say: Then it drops in front of the next., wait: 1.5, expect: passed == 1 && door.opening < 1 }
