about: A screwed rail along x, with a carriage that runs from end to end as `value` goes from `low` to `high`.
example: { length: 100, value: 0.3 }
footprint: [-50, -9, 0, 50, 9, 10.5]
ranges: { length: [50, 260], w: [6, 18], carriage: [12, 36] }
params:
  length: 100                           # along x, with the stops
  w: 10                                 # of the rail
  carriage: w * 2.2                     # its length
  value: 0                              # where the carriage stands
  low: 0                                # the value at the -x end
  high: 1                               # the value at the +x end
sizes:
  h: w * 0.7
  buffer: w * 0.25
  travel: length - carriage - buffer * 2 - 0.4
  count: "clamp(round(length / w / 3), 2, 6)"
body: track
anchors:
  deck: slider.top
  start: { at: [-travel / 2, 0, w * 1.05], face: top }
  end: { at: [travel / 2, 0, w * 1.05], face: top }
parts:
  track:
    extrude:
      outline: [{ rect: [w, h], at: [0, h / 2] }, { circle: w * 0.24, at: [(i - 0.5) * w, h * 0.58], repeat: 2, cut: true }]
      h: length
    axis: x
    round: w * 0.04
    material: metal
  slider:
    extrude:
      outline:
        - { rect: [w * 1.8, w * 0.85], at: [0, w * 0.625] }
        - { rect: [w + 0.3, h + 1.15], at: [0, (h - 0.85) / 2], cut: true }
      h: carriage
    axis: x
    round: w * 0.1
    chamfer: w * 0.04
    at: [-travel / 2, 0, w * 0.2]
    slide: { axis: x, by: "travel * clamp((value - low) / (high - low), 0, 1)", range: [0, travel] }
  stop: { box: [buffer, w * 0.8, w * 0.25], round: w * 0.06, on: track.top, repeat: 2, step: [length - buffer, 0], material: dark }
  screw:
    screw: { d: w * 0.3 }
    in: track.top
    repeat: count
    step: [(length - w * 1.6) / (count - 1), 0]
