title: "A burner </script> */ ${x} `and` {braces}"
inputs:
  heat: { slider: [0, 10], step: 1, start: 2, label: Heat, part: block }
  lit: { toggle: Lit, start: true }
  mode: { choice: [fifo, lifo] }
  go: { button: Go }
readouts: [{ label: State, text: "{heat} {mode} {go}" }]
parts:
  base: { box: [160, 70, 4] }
  block: { box: [20, 20, 20], on: base.top, slide: { axis: x, by: 5 * heat } }
effects:
  flame: { fire: { d: 14, h: 30 }, on: block.top, level: lit }
