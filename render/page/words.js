// The text that follows the model: labels, readouts, the caption, and what a screen reader hears.

import { assign } from './drawing.js';

/** The readouts are read out this long after the reader has last done something, and only then. */
const CALM_MS = 1200;
/** How far a leader runs sideways for each unit that it rises, as `leader` in `render/paint` has it. */
const SLANT = Math.tan(Math.PI / 6);

/** @param {Element | null} element @param {string} text */
export function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {import('./engine.js').Words} words */
function say(element, [text, note, tone]) {
  write(element.querySelector('b'), text);
  write(element.querySelector('small'), note);
  assign(element, 'data-tone', tone);
}

/** The corners that a path of a label has after its dot. @param {Element} path @param {number[]} dot */
function cornersOf(path, [x, y]) {
  const bent = path.getAttribute('data-bent');
  if (!bent) return path.getAttribute('data-straight') ?? `${x} ${y}`;
  const [endX, endY] = bent.split(' ').map(Number);
  const run = Math.min(Math.abs(endY - y) * SLANT, Math.abs(endX - x));
  return `${(x + Math.sign(endX - x) * run).toFixed(2)} ${endY} ${bent}`;
}

export class Words {
  #figure;
  #readouts;
  /** @type {Element[][]} For each label, its text, its leader and its badge. */
  #labels = [];
  /** @type {string[]} */
  #said = [];
  #announcement = 0;

  /** @param {Element} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#readouts = [...figure.querySelectorAll('.cw-readout')];
    for (const element of figure.querySelectorAll('[data-label]')) (this.#labels[Number(element.getAttribute('data-label'))] ??= []).push(element);
  }

  /** @param {import('./engine.js').Frame} frame */
  update({ readouts, caption, fault }) {
    readouts?.forEach((words, index) => say(this.#readouts[index], words));
    const line = /** @type {Element} */ (this.#figure.querySelector('.cw-caption'));
    write(line, fault ? `${line.getAttribute('data-stopped')}: ${fault}` : caption ?? '');
    if (fault) assign(line, 'role', 'alert');
    else line.removeAttribute('role');
  }

  /** @param {import('./engine.js').Painting} painting */
  label({ labels }) {
    labels?.forEach((words, index) => {
      const spelt = JSON.stringify(words);
      if (spelt === this.#said[index]) return;
      this.#said[index] = spelt;
      this.#place(index, words);
    });
  }

  /** @param {number} label @param {import('./engine.js').Words | null} words */
  #place(label, words) {
    const dot = words?.[3] ?? [];
    for (const element of this.#labels[label]) {
      const isText = element.matches('.cw-label, .cw-tag');
      element.toggleAttribute('data-absent', isText ? !words : dot.length === 0);
      if (words) say(element, words);
      if (dot.length === 0) continue;
      for (const path of element.querySelectorAll('path')) assign(path, 'd', `M${dot.join(' ')} ${cornersOf(path, dot)}`);
    }
  }

  /** @param {number} label -1 for none */
  light(label) {
    this.#labels.forEach((elements, index) => elements.forEach(element => element.classList.toggle('cw-lit', index === label)));
  }

  /** Reads the readouts out, once the reader has paused. */
  announce() {
    clearTimeout(this.#announcement);
    const sentence = (/** @type {Element} */ readout) => `${readout.previousElementSibling?.textContent}: ${readout.textContent?.trim()}.`;
    this.#announcement = setTimeout(() => write(this.#figure.querySelector('.cw-status'), this.#readouts.map(sentence).join(' ')), CALM_MS);
  }
}
