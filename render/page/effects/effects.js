// A figure's effects in their shaded form. Where that cannot be had, the drawing's flat forms stay.

import { onNextFrame } from '../loop.js';
import { isDark } from '../theme.js';
import { MOST_PIXELS, sharedContext } from './context.js';
import { Pacer } from './pacer.js';
import { Patch } from './patch.js';
import { Readback } from './readback.js';

/** Areas are snapped to this, so that an effect that grows or moves seldom resizes its canvas. */
const GRID = 32;
const GREATEST_PIXEL_RATIO = 2;

/** @param {Element} figure @returns {import('./context.js').Shaders | undefined} Only a figure with effects carries them. */
function shadersOf(figure) {
  const [vertex, fragment] = ['vertex', 'fragment'].map(stage => figure.querySelector(`script[type="x-shader/x-${stage}"]`)?.textContent);
  return vertex && fragment ? { vertex: atob(vertex), fragment: atob(fragment) } : undefined;
}

/** Puts every figure back to its flat forms, even those that are asleep. */
function flattenAll() {
  for (const figure of document.querySelectorAll('cutaway-figure')) {
    figure.removeAttribute('data-shaded');
    figure.querySelector('.cw-effects')?.replaceChildren();
  }
}

/** @param {number[]} bounds @returns {import('./readback.js').Area} */
function snapped([left, top, right, bottom]) {
  const x = Math.floor(left / GRID) * GRID;
  const y = Math.floor(top / GRID) * GRID;
  return { x, y, width: Math.ceil((right - x) / GRID) * GRID, height: Math.ceil((bottom - y) / GRID) * GRID };
}

export class Effects {
  #figure;
  #holder;
  #shaders;
  #view;
  /** In CSS pixels. Asking for it in each frame would force a layout. */
  #width = 0;
  /** @type {{ readback: Readback, patch: Patch }[]} One for each effect that shows. */
  #shown = [];
  #pacer = new Pacer();

  /** @param {Element} figure */
  constructor(figure) {
    const drawing = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
    this.#figure = figure;
    this.#holder = /** @type {HTMLElement} */ (figure.querySelector('.cw-effects'));
    this.#shaders = shadersOf(figure);
    this.#view = drawing.viewBox.baseVal;
    if (!this.#shaders) return;
    const observer = new ResizeObserver(([entry]) => { this.#width = entry.contentRect.width; });
    observer.observe(/** @type {Element} */ (drawing.parentElement));
  }

  /**
   * Draws the effects of a frame, and says whether any is shaded and so moves.
   * @param {import('../engine.js').Painting} painting @param {boolean} moving whether another frame will follow at once
   */
  update({ effects }, moving) {
    const gl = effects && this.#context();
    if (!gl) return false;

    for (const { readback, patch } of this.#shown.splice(effects.length)) {
      readback.release();
      patch.remove();
    }
    const density = this.#density();
    effects.forEach(([clip, bounds, numbers], index) => {
      const { readback, patch } = this.#shown[index] ??= { readback: new Readback(gl), patch: new Patch(this.#holder, this.#view) };
      readback.queue(this.#job(bounds, numbers, density));
      patch.follow(numbers.slice(0, 2), clip);
    });
    this.#shade(moving);
    return effects.length > 0;
  }

  get canShade() {
    return this.#context() !== null;
  }

  #context() {
    return this.#shaders ? sharedContext(this.#shaders, flattenAll) : null;
  }

  /** Pixels for each of the drawing's units. */
  #density() {
    const width = this.#width || this.#holder.clientWidth;
    return width / this.#view.width * Math.min(devicePixelRatio, GREATEST_PIXEL_RATIO);
  }

  /** @param {number[]} bounds @param {number[]} numbers @param {number} density @returns {import('./readback.js').Job} */
  #job(bounds, numbers, density) {
    const area = snapped(bounds);
    const pixels = (/** @type {number} */ length) => Math.min(Math.max(1, Math.round(length * density)), MOST_PIXELS);
    // The shader's `theme`: whether it is dark, and that a canvas takes colours that are not premultiplied.
    const theme = [Number(isDark(this.#figure)), 1, 0, 0];
    return { area, uniforms: [...numbers, ...theme], columns: pixels(area.width), rows: pixels(area.height) };
  }

  /** Unless the figure is `moving`, this goes on by itself until all that was asked for shows. @param {boolean} moving */
  #shade(moving) {
    const gl = this.#context();
    const readbacks = this.#shown.map(({ readback }) => readback);
    if (gl) {
      this.#pacer.step(gl, readbacks, moving);
      for (const { readback, patch } of this.#shown) if (readback.latest) patch.paint(readback.latest);
      // The flat forms stay until there is something to take their place.
      if (readbacks.every(readback => readback.latest)) this.#figure.toggleAttribute('data-shaded', true);
    }

    const isBusy = gl !== null && readbacks.some(readback => readback.isBusy);
    this.#holder.toggleAttribute('data-busy', isBusy);
    if (isBusy && !moving) onNextFrame(this.#finish);
  }

  #finish = () => this.#shade(false);
}
