title: Un bloc
lang: fr
number: 1
words: { play: Lire, pause: Pause, tour: Voir la visite, restart: Recommencer, stopped: La figure s'est arrêtée, figure: Fig. }
inputs:
  x: { slider: [-30, 30], start: 0, label: Position }
eased: { glide: { to: x, time: 0.5 } }
tour: [{ say: Il glisse., set: { x: 30 }, until: glide == 30 }]
parts:
  base: { box: [120, 60, 6] }
  block: { box: [30, 30, 30], on: base.top, slide: { axis: x, by: glide } }
