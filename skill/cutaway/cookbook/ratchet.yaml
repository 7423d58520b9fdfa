# A crank rocks a lever once for each of `strokes`, its pawl adds one tooth to a numbered wheel, and a second pawl holds it there.
# Suits counters, versions, sequence numbers, logical clocks. A fall in `strokes` does nothing. Footprint [170, 48, 128], centred; `teeth` 10 to 16.
# Values: turned (degrees; the count is floor(turned * teeth / 360 + 0.1)), cranked (360 a stroke). Anchor: axle.
components:
  ratchet_counter:
    params: { strokes: 0, teeth: 12, caption: VERSION, tone: "'accent'" }
    sizes:
      p: 360 / teeth
      swing: 1.3 * p
      throw: 62 * tan(swing / 2)
      far: hypot(62, throw)
      held: 70 + (0.22 + round(100 / p)) * p    # where the holding pawl's nose lies
    anchors: { axle: { at: [-32, -19, 48], face: front } }
    parts:
      sole: { box: [170, 48, 4], round: 6, chamfer: 0.6 }
      bolt: { screw: { d: 3.4 }, on: sole.top, corners: 6.5 }
      wall: { extrude: { h: 6, outline: [[-76, 4], [70, 4], [62, 84], [-20, 98], [-76, 98]] }, axis: y, round: 8, chamfer: 0.7, anchor: origin, at: [0, 3, 0], material: metal }
      legend: { nameplate: { text: "{caption}", length: 52 }, axis: -y, at: [34, 0, 22], anchor: back }
      # Drawn flat about the wheel's axle, then stood up against the wall.
      works:
        at: [-32, 0, 48]
        rotate: [90, 0, 0]
        parts:
          axle: { lathe: [[0, 0], [9, 0], [9, 4.4], [4, 4.4], [4, 15.4], [0, 15.4]], material: metal }
          crank:
            extrude: { h: 4, outline: [{ circle: 2 * throw + 12 }, { circle: throw * 0.55, at: [throw * 0.68 * cos(90 * i), throw * 0.68 * sin(90 * i)], repeat: 3, cut: true }, { circle: 7.2, cut: true }] }
            chamfer: 0.5
            anchor: origin
            at: [62, throw, 2.1]
            turn: { about: origin, against: lever, toward: "max(cranked, 360 * floor(strokes))", speed: 540, as: cranked }
          shaft: { cylinder: { d: 7, h: 4.1 }, chamfer: 0.5, at: [62, throw, 0], material: dark }
          crank_pin: { cylinder: { d: 6, h: 4.6 }, at: [62, 0, 4.1], rides: crank, material: tone }
          lever:
            extrude:
              h: 4
              outline:
                - { circle: 22 }
                - { rect: [far + throw + 9, 13], at: [(far + throw + 9) / 2, 0] }
                - { rect: [53, 11], at: [26.5 * cos(39.6), 26.5 * sin(39.6)], rotate: 39.6 }
                - { rect: [2 * throw + 8, 6.2], at: [far, 0], cut: true }
                - { circle: 8.2, cut: true }
            round: 3
            anchor: origin
            at: [0, 0, 6.5]
            material: dark
            turn: { about: origin, against: crank, range: [-0.5, swing + 0.5] }
          wheel:
            extrude: { h: 6, outline: [{ circle: 60 }, { points: [[22, 0], [38, 0], [32 * cos(p), 32 * sin(p)], [22 * cos(1.2 * p), 22 * sin(1.2 * p)]], rotate: 70 + (i + 0.3) * p, repeat: teeth }, { circle: 8.2, cut: true }] }
            anchor: origin
            at: [0, 0, 12]
            marks: [{ text: "{i}", repeat: teeth, at: [25 * sin(i * p), 25 * cos(i * p)], rotate: -i * p, size: 6 }]
            turn: { about: origin, against: [], as: turned }
          stud: { cylinder: { d: 8, h: "i ? 9 : 0.5" }, repeat: 2, at: ["47.5 * cos((i ? held : 70) - 30.4)", "47.5 * sin((i ? held : 70) - 30.4)", "i ? 0 : 8.5"], rides: "i ? axle : lever", material: metal }
          click: { pawl: { against: wheel, length: 24, drop: 8.4, h: 6, swing: 20 }, repeat: 2, on: "stud[i].top", rotate: [0, 0, "(i ? held : 70) - 90"] }
          pointer: { extrude: { h: 2, outline: [{ circle: 15 }, { points: [[-5, 0], [5, 0], [0, 20]] }] }, anchor: origin, at: [0, 0, 16.4], material: tone }
          nut: { cylinder: { d: 9, h: 2.6, sides: 6 }, at: [0, 0, 17.4], material: metal }

title: It only counts up
inputs:
  write: { button: Write }
let: { version: floor(tally.turned / 30 + 0.1) }
parts:
  base: { plate: { size: [216, 90] } }
  tally: { use: ratchet_counter, with: { strokes: write }, on: base.top }
labels:
  - { part: tally.works.crank, text: Write, note: One turn for each }
  - { part: tally.works.wheel, text: Version, note: It never goes back }
readouts:
  - { label: Version, text: "{version}", note: "{version < write ? 'counting' : ''}" }
tour:
  - { say: A stroke of the lever adds one tooth., press: [write], until: version == 1 }
  - { say: The lever goes back. The wheel does not., until: tally.cranked == 360, expect: version == 1 }
  - { say: No stroke is lost., press: [write, write, write], until: tally.cranked == 1440, expect: version == 4 }
