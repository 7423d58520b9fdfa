title: A queue fills when work outruns service
hint: Send jobs faster than they are served, and watch the tank fill.
about: >-
  A work queue drawn as a tank of balls. Each job is one ball, and the gauge shows how many wait.
  The server takes one out at a steady rate, so the tank fills only while jobs come faster than that.

facts:
  capacity: { value: 12, unit: jobs, source: chosen for this example }

inputs:
  rate: { slider: [0.5, 3], step: 0.5, start: 0.5, label: Service rate, unit: /s, part: speed }
  send: { button: Send a job, key: Space, part: key }
state: { waiting: 7, served: 0, sent_at: -1 }
eased:
  needle: { to: waiting }
  pushed: { to: "t - sent_at < 0.15 ? 1 : 0", time: 0.1 }
rules:
  - { on: send, do: "sent_at = t; waiting = min(waiting + 1, capacity)" }
  - { every: 1 / rate, if: waiting > 0, do: waiting -= 1; served += 1 }
always: [waiting >= 0, waiting <= capacity]
readouts:
  - { label: Waiting, text: "{waiting}", note: "of {capacity}", tone: "waiting == capacity ? 'alert' : 'accent'" }
  - { label: Served, text: "{served}", note: jobs }
tour:
  - { say: A burst of jobs fills the queue., press: [send, send, send, send], wait: 1, expect: waiting > 9 }
  - { say: A faster server drains it., set: { rate: 3 }, wait: 5, expect: waiting == 0 }

parts:
  base: { plate: { size: [180, 100] } }
  legend: { nameplate: { text: WORK QUEUE }, on: base.top, at: [-34, -36] }
  queue: { tank: { d: 42, h: 62 }, on: base.top, at: [-42, 12] }
  job: { sphere: { d: 14 }, in: queue, pile: capacity, material: accent, show: i < waiting }
  server: { box: [52, 30, 52], round: 5, chamfer: 0.8, on: base.top, at: [42, 20] }
  lid_screw: { screw: { d: 3 }, on: server.top, corners: 7 }
  gauge: { dial: { d: 38, value: needle, high: capacity }, on: server.front, at: [0, 0, 3] }
  feed: { pipe: { d: 5, flange: 10 }, from: queue.glass.right, to: { on: server.left, at: [0, -8, 8] }, material: metal }
  key: { button: { d: 12, value: pushed }, on: base.top, at: [26, -32] }
  speed: { knob: { d: 16, value: rate, low: 0.5, high: 3 }, on: base.top, at: [58, -28] }

labels:
  - { part: job, text: Jobs, note: One ball each }
  - { part: gauge, text: Depth, note: How many wait }
