title: Borrowed parts
import: [shared/posts.yaml]
theme: { accent: "#1B6B4F", alert: "#A33A1C", ink: "#22201A", paper: "#FBF6EA", font: Inter, dark: { accent: "#5FC79B" } }
sizes: { high: 30 }
parts:
  base: { box: [140, 70, 6] }
  post: { use: post, on: base.top, at: [-50, 0], material: teal }
  wedge: { extrude: { outline: { file: "shared/wedge.svg#wedge", width: 30 }, h: 8 }, on: base.top, material: accent }
  slot: { extrude: { outline: { file: shared/slot.dxf }, h: 5 }, on: base.top, at: [45, 0] }
labels: [{ part: wedge, text: Wedge }]
