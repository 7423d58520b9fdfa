title: Annotations
inputs:
  flow: { slider: [0, 1], start: 0.8, label: Flow }
let: { wave: flow * (0.5 + 0.4 * sin(120 * t)) }
materials: { oil: { color: "#C8871E" } }
parts:
  base: { plate: { size: [200, 110] } }
  chart:
    box: [80, 10, 56]
    round: 3
    on: base.top
    at: [-40, 24]
    marks:
      - { trace: wave, on: front, seconds: 6, low: 0, high: 1, size: [66, 30], tone: accent }
      - { ticks: 7, on: front, at: [0, 0, -23], length: 66, tone: muted }
      - { text: FLOW, on: front, at: [0, 0, 22], size: 6, tone: "flow > 0.9 ? 'alert' : 'ink'" }
  post: { box: [14, 14, 90], on: base.top, at: [40, 42], add: { spout: { box: [10, 36, 8], on: front, align: top } } }
  cup: { cylinder: { d: 44, h: 36 }, hollow: 2, on: base.top, at: [40, 8], material: glass }
effects:
  pool: { water: {}, in: cup, level: 0.4, material: oil }
  jet: { water: { d: 6 * flow }, from: post.spout.bottom, to: { on: cup.bottom, at: [0, 8, 14] }, material: oil }
labels:
  - { part: post.top, text: Post }
  - { part: post.spout, text: Spout, show: flow > 0.5 }
details: [{ part: post.top, note: Where the spout starts }]
tour:
  - { say: The pen follows the flow., set: { flow: 1 }, wait: 3 }
