# A lever pushes a sprung bolt from under a sprung slide as `trigger` reaches 1. The slide drops, and stays down until `reset` lifts it.
# Suits circuit breakers, alarms, fuses, commits, sticky flags. Hold `trigger` for 0.3 s, and `reset` until dropped < -1.
# Footprint [150, 44, 116], centred. Values: dropped (0 armed, over 23 tripped), drawn (the bolt, 0 to 10). Anchors: handle, crown.
components:
  trip_latch:
    params: { trigger: 0, reset: 0, caption: BREAKER, tone: "'accent'" }
    anchors: { handle: lever.top, crown: wall.top }
    parts:
      sole: { box: [150, 44, 4], round: 6, chamfer: 0.6, material: metal }
      anchor_bolt: { screw: { d: 3.4 }, on: sole.top, corners: 6.5 }
      wall: { extrude: { h: 6, outline: [[-68, 4], [68, 4], [68, 70], [48, 112], [12, 112], [4, 98], [-28, 98], [-68, 64]] }, axis: y, round: 5, fillet: 8, chamfer: 0.7, anchor: origin, at: [0, 3, 0] }
      legend: { nameplate: { text: "{caption}", length: 60 }, axis: -y, at: [-28, 0, 16], anchor: back }
      lug: { box: ["[18, 14, 12, 6][i]", 14, "[6, 6, 6, 16][i]"], chamfer: 0.6, repeat: 4, at: ["[30, 30, 58, -63][i]", -7, "[103, 12, 62, 40][i]"], material: metal }
      lug_screw: { screw: { d: 2, head: slot }, repeat: 4, on: "lug[i].front" }
      guide: { cylinder: { d: 4, h: "i ? 58 : 85" }, repeat: 2, at: [30 + 28 * i, -7, "i ? 4 : 18"], material: metal }
      shutter:
        box: [30, 13, 26]
        axis: y
        round: 1
        chamfer: 0.6
        at: [30, -7, 52]
        material: "dropped > 12 ? 'alert' : tone"
        cut: { way: { cylinder: { d: 4.2, h: through }, axis: z, in: top } }
        slide: { axis: -z, against: [bolt, lifter], toward: high, range: [-3, 24], as: dropped }
      main_spring: { spring: { d: 11, turns: 8, wire: 1.2 }, from: shutter.top, to: "lug[0].bottom", material: metal }
      bolt:
        extrude: { h: 10, outline: [[-36, 44], [24.5, 44], [24.5, 52], [-19, 52], [-19, 68], [-25, 68], [-29, 52], [-36, 52]] }
        axis: y
        chamfer: 0.4
        anchor: origin
        at: [0, -5.1, 0]
        material: metal
        slide: { axis: -x, against: lever, toward: low, range: [0, 10.5], as: drawn }
      bolt_spring: { spring: { d: 7.5, turns: 7, wire: 0.9 }, from: { at: [-60, -5.1, 48], face: right }, to: { on: bolt.origin, at: [-36, 0, 48], face: left }, material: metal }
      strap: { box: [10, 13, 26], axis: y, round: 3, chamfer: 0.5, at: [2, -6.5, 35], cut: { way: { box: [12, 10.3, 8.3], in: back } } }
      strap_screw: { screw: { d: 2.6, head: slot }, on: strap.front, repeat: 2, step: [0, 0, 17] }
      lever:
        extrude: { h: 8, outline: [{ circle: 15 }, { rect: [5, 50], at: [0, -3] }, { circle: 10, at: [0, -28] }, { circle: 11, at: [0, 22] }, { circle: 5.2, cut: true }] }
        axis: y
        fillet: 3
        chamfer: 0.4
        anchor: origin
        at: [-14, -5, 88]
        material: dark
        turn: { axis: y, about: origin, toward: "asin(clamp(trigger, 0, 1) * 10 / 28)", speed: 90, range: [0, 21] }
      pivot: { cylinder: { d: 5, h: 9.2 }, axis: -y, anchor: back, at: [-14, 0, 88], material: metal, add: { head: { cylinder: { d: 9, h: 2.4, sides: 6 }, on: front } } }
      lifter:
        box: [28, 12, 9]
        round: 2
        chamfer: 0.5
        at: [52, -7, 18.98]
        material: dark
        add: { knob: { cylinder: { d: 7, h: 7 }, chamfer: 0.8, on: front, at: [6, 0, 0] } }
        cut: { way: { cylinder: { d: 4.2, h: through }, in: top, at: [6, 0] } }
        slide: { axis: z, toward: "reset ? 26 : 0", speed: 50, range: [0, 26] }

title: Once tripped, it stays tripped
inputs:
  load: { slider: [0, 1], label: Load }
  rearm: { button: Reset }
state: { lifting: false }
rules:
  - { on: rearm, do: lifting = true }
  - { when: lifting && breaker.dropped < -1, do: lifting = false }
parts:
  base: { plate: { size: [200, 90] } }
  breaker: { use: trip_latch, with: { trigger: load, reset: lifting }, on: base.top }
labels:
  - { part: breaker.lever, text: Load, note: Pushes the bolt }
  - { part: breaker.shutter, text: Slide, note: Rests on the bolt }
  - { part: breaker.lifter, text: Reset, note: Lifts it back }
readouts:
  - { label: Breaker, text: "{lifting ? 'Resetting' : breaker.dropped > 12 ? 'Tripped' : 'Armed'}" }
tour:
  - { say: At full load the lever pushes the bolt away., set: { load: 1 }, until: breaker.dropped > 23 }
  - { say: "The load goes, but the slide stays down.", set: { load: 0 }, wait: 1.5, expect: breaker.dropped > 23 }
  - { say: Only a reset puts it back on the bolt., press: [rearm], wait: 2, expect: breaker.dropped < 1 }
