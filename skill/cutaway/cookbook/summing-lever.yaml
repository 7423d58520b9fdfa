# Three rods lift two stacked levers, so that a block rises by their mean and, past `threshold` (a constant, 0.2 to 0.9), lifts a flag.
# Suits quorums, votes, averages, health scores. `votes` lists three values from 0 to 1, and `names` three words of up to 8 letters.
# Footprint [150, 44, 166], centred. Values: lift (a list) and mean (0 to 12, true to 0.8), raised (the flag; over 1 is tripped). Anchor: crown.
components:
  summing_lever:
    params: { votes: ~, threshold: 0.5, names: ["'A'", "'B'", "'C'"], caption: QUORUM, tone: "'accent'" }
    sizes: { trip: "101 + 12 * clamp(threshold, 0.2, 0.9)" }
    anchors: { crown: wall.top }
    parts:
      sole: { box: [150, 44, 4], round: 6, chamfer: 0.6, material: metal }
      bolt: { screw: { d: 3.4 }, on: sole.top, corners: 6.5 }
      wall: { extrude: { h: 6, outline: [[-66, 4], [66, 4], [60, 88], [20, 120], [-24, 120], [-60, 70]] }, axis: y, round: 6, chamfer: 0.7, anchor: origin, at: [0, 3, 0] }
      legend: { nameplate: { text: "{caption}", length: 60 }, on: sole.top, at: [0, -15.5] }
      guide:
        box: [124, 10, 14]
        axis: y
        round: 3
        chamfer: 0.6
        at: [0, -5, 14]
        cut: { way: { box: [10.3, 6.2, 16], in: back, repeat: 3, step: [44, 0] } }
        marks: [{ text: "{names[i]}", on: front, repeat: 3, at: [44 * i - 44, 0, 0], size: 5 }]
      guide_screw: { screw: { d: 3, head: slot }, on: guide.front, repeat: 2, step: [44, 0] }
      voter:
        box: [10, 6, "[50, 41, 74][i]"]
        axis: y
        round: 2
        repeat: 3
        at: [44 * i - 44, -3.1, 5]
        material: "lift[i] > 1 ? tone : 'metal'"
        slide: { axis: z, against: [], toward: "12 * clamp(votes[i], 0, 1)", speed: 24, range: [0, 12], as: lift }
      pad: { box: [14, 5.5, 4], chamfer: 0.4, at: [0, -8.85, 42], rides: "voter[1]", material: metal }
      hinge: { cylinder: { d: 4, h: 5.4 }, axis: -y, anchor: back, repeat: 2, at: [88 * i - 44, -6.1, 50 + 24 * i], rides: "voter[2 * i]", material: metal, add: { head: { cylinder: { d: 7, h: 2, sides: 6 }, on: front } } }
      # Each lever is hinged on one rod and rests on the next thing. The upper one is borne at a third of its length.
      lower:
        extrude: { h: 5, outline: [{ circle: 11 }, { rect: [44, 5], at: [22, 0] }, { circle: 8, at: [44, 0] }, { rect: [5, 17], at: [22, 8.5] }, { circle: 8, at: [22, 17] }, { circle: 4.2, cut: true }] }
        axis: y
        fillet: 2
        anchor: origin
        at: [-44, -8.9, 50]
        rides: "voter[0]"
        material: dark
        turn: { axis: -y, about: origin, against: "voter[1]", toward: low, range: [-16.5, 16.5] }
      upper:
        extrude: { h: 5, outline: [{ circle: 11 }, { rect: [76, 6], at: [-38, 0] }, { circle: 10, at: [-44, 5] }, { circle: 4.2, cut: true }] }
        axis: y
        round: 1.5
        fillet: 2
        anchor: origin
        at: [44, -8.9, 74]
        rides: "voter[2]"
        material: dark
        turn: { axis: y, about: origin, against: lower, toward: low, range: [-11.2, 11.2] }
      block: { box: [12, 17, 14], chamfer: 0.5, at: [0, -8.6, 84], material: metal, slide: { axis: z, against: upper, toward: low, range: [0, 12.3], as: mean } }
      cheek: { box: [3, 5, 18], chamfer: 0.4, repeat: 2, at: [15.3 * i - 7.65, -2.5, 82] }
      rest: { cylinder: { d: 3, h: 17 }, axis: -y, anchor: back, at: [18, 0, trip - 2.1], material: metal }
      pivot: { cylinder: { d: 3.6, h: 16.8 }, axis: -y, anchor: back, at: [-11, 0, trip], material: metal, add: { head: { cylinder: { d: 6.5, h: 2, sides: 6 }, on: front } } }
      flag:
        extrude: { h: 3, outline: [{ circle: 8 }, { circle: 6, at: [11, 0] }, { rect: [40, 3], at: [20, 1] }, { points: [[34, -0.5], [62, -0.5], [56, 8], [62, 16], [34, 16]] }, { circle: 3.8, cut: true }] }
        axis: y
        anchor: origin
        at: [-11, -15.2, trip]
        material: "raised > 1 ? tone : 'dark'"
        turn: { axis: -y, about: origin, against: block, toward: low, range: [0, 66], as: raised }

title: Two of three are enough
inputs:
  a: { toggle: A agrees }
  b: { toggle: B agrees }
  c: { toggle: C agrees }
parts:
  base: { plate: { size: [200, 90] } }
  quorum: { use: summing_lever, with: { votes: [a, b, c] }, on: base.top }
labels:
  - { part: "quorum.voter[2]", text: Vote, note: Each counts a third }
  - { part: quorum.flag, text: Flag, note: Lifted past one half }
readouts:
  - { label: Quorum, text: "{quorum.raised > 1 ? 'Reached' : 'Not reached'}" }
tour:
  - { say: One vote lifts the block a third of the way., set: { a: true }, wait: 1.5, expect: abs(quorum.mean - 4) < 0.6 && quorum.raised == 0 }
  - { say: A second takes it up to the flag., set: { c: true }, view: &face { turn: -38, tilt: 8 }, until: quorum.mean > 7, expect: quorum.raised > 1 }
  - { say: Any two will do., set: { a: false, b: true }, view: *face, wait: 1.5, expect: quorum.raised > 1 }
