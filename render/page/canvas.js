// Draws the parts that are turning, while there are too many to rewrite as SVG.

import { isDark } from './theme.js';

/** @typedef {{ color: string, opacity: number, width: number }} Pen A width of 0 fills. */

export class Canvas {
  #element;
  #svg;
  #context;
  /** @type {Map<string, Pen>} */
  #pens = new Map();
  #isDark = false;
  #font = '';
  #width = 0;

  /** @param {HTMLCanvasElement} element @param {SVGSVGElement} svg the drawing that it lies over */
  constructor(element, svg) {
    this.#element = element;
    this.#svg = svg;
    this.#context = /** @type {CanvasRenderingContext2D} */ (element.getContext('2d'));
    // Asking for the size in each frame would force a layout.
    new ResizeObserver(([entry]) => {
      this.#width = entry.contentRect.width;
      this.#pens.clear();
    }).observe(/** @type {Element} */ (element.parentElement));
  }

  /** The style sheet has the colours, so they are read off a path. @param {string} className */
  #pen(className) {
    let pen = this.#pens.get(className);
    if (!pen) {
      const probe = this.#svg.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'text'));
      probe.setAttribute('class', className);
      const { fill, fillOpacity, stroke, strokeOpacity, strokeWidth, fontFamily } = getComputedStyle(probe);
      pen = stroke === 'none' ? { color: fill, opacity: Number(fillOpacity), width: 0 } : { color: stroke, opacity: Number(strokeOpacity), width: Number(/[\d.]+/.exec(strokeWidth)) };
      this.#font = `20px ${fontFamily}`;
      this.#pens.set(className, pen);
      probe.remove();
    }
    return pen;
  }

  /** Sizes and clears the canvas, and returns its pixels for each of the drawing's. */
  #prepare() {
    const view = this.#svg.viewBox.baseVal;
    const width = Math.round((this.#width || this.#svg.clientWidth) * Math.min(devicePixelRatio, 2));
    const scale = width / view.width;
    if (this.#element.width !== width) Object.assign(this.#element, { width, height: Math.round(view.height * scale) });
    const dark = isDark(this.#svg.closest('cutaway-figure') ?? this.#svg);
    if (dark !== this.#isDark) this.#pens.clear();
    this.#isDark = dark;
    this.#context.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale);
    this.#context.clearRect(view.x, view.y, view.width, view.height);
    this.#context.lineJoin = 'bevel';
    return scale;
  }

  /** @param {string[]} classes @param {Float64Array} strokes @param {import('./engine.js').Print[]} prints */
  draw(classes, strokes, prints) {
    this.#element.hidden = strokes.length === 0;
    if (strokes.length === 0) return;
    const context = this.#context;
    const scale = this.#prepare();
    const pens = classes.map(className => this.#pen(className));
    let [at, printed, opacity, width, fill, stroke] = [0, 0, -1, 0, '', ''];
    while (at < strokes.length) {
      const pen = pens[strokes[at++]];
      context.beginPath();
      for (let lines = strokes[at++]; lines > 0; lines--) {
        const end = at + 1 + 2 * strokes[at];
        context.moveTo(strokes[at + 1], strokes[at + 2]);
        for (at += 3; at < end; at += 2) context.lineTo(strokes[at], strokes[at + 1]);
      }
      if (!pen) {
        this.#print(prints[printed++]);
        continue;
      }
      if (pen.opacity !== opacity) context.globalAlpha = opacity = pen.opacity;
      if (pen.width === 0) {
        if (pen.color !== fill) context.fillStyle = fill = pen.color;
        context.fill();
        continue;
      }
      if (pen.color !== stroke) context.strokeStyle = stroke = pen.color;
      // A line of one pixel or less is several times quicker to draw than one just over.
      if (pen.width !== width) context.lineWidth = (width = pen.width) * scale < 1.3 ? Math.min(width, 0.999 / scale) : width;
      context.stroke();
    }
  }

  /** @param {import('./engine.js').Print} print */
  #print([text, className, [a, b, c, d, e, f], clip]) {
    const context = this.#context;
    context.save();
    if (clip) context.clip(new Path2D(clip));
    context.transform(a / 20, b / 20, c / 20, d / 20, e, f);
    Object.assign(context, { fillStyle: this.#pen(className).color, font: this.#font, textAlign: 'center', globalAlpha: 1 });
    context.fillText(text, 0, 7);
    context.restore();
  }
}
