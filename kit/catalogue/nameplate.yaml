about: A thin plate with a line of text between two screws.
example: { text: CACHE KEY }
footprint: [-23.1, -5.5, 0, 23.1, 5.5, 1.7]
ranges: { size: [2.5, 8], length: [36, 140] }
params:
  text: ~                               # what it says
  size: 4.2                             # of the text
  length: size * 11                     # of the plate
body: sheet
parts:
  sheet:
    box: [length, size * 2.6, 0.8]
    round: size * 0.6
    marks: [{ text: "{text}", size: size }]
  screw:
    screw: { d: size * 0.5, head: slot }
    on: sheet.top
    repeat: 2
    step: [length - size * 2.2, 0]
