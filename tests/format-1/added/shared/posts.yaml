sizes: { high: 5, wide: 12 }
materials: { teal: { color: "#0A7F6A" } }
theme: { mono: IBM Plex Mono }
components:
  post: { parts: { bar: { box: [wide, wide, high] } } }
