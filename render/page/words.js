// The text that follows the model: labels, readouts, the caption, and what a screen reader hears.

import { assign } from './drawing.js';

/** The readouts are read out this long after the reader has last done something, and only then. */
const CALM_MS = 1200;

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

export class Words {
  #figure;
  #readouts;
  #view;
  /** @type {Element[][]} For each label, its text, its leader and its badge. */
  #labels = [];
  /** @type {string[]} */
  #said = [];
  #announcement = 0;

  /** @param {Element} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#readouts = [...figure.querySelectorAll('.cw-readout')];
    this.#view = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-over')).viewBox.baseVal;
    for (const element of figure.querySelectorAll('[data-label]')) (this.#labels[Number(element.getAttribute('data-label'))] ??= []).push(element);
  }

  /** @param {import('./engine.js').Frame} frame */
  update({ readouts, labels, caption, fault }) {
    readouts?.forEach((words, index) => say(this.#readouts[index], words));
    labels?.forEach((words, index) => {
      const spelt = JSON.stringify(words);
      if (spelt === this.#said[index]) return;
      this.#said[index] = spelt;
      this.#place(index, words);
    });
    const line = /** @type {Element} */ (this.#figure.querySelector('.cw-caption'));
    write(line, fault ? `The figure has stopped: ${fault}` : caption ?? '');
    if (fault) assign(line, 'role', 'alert');
    else line.removeAttribute('role');
  }

  /** @param {number} label @param {import('./engine.js').Words | null} words */
  #place(label, words) {
    const leader = words?.[3] ?? [];
    const dot = leader.slice(0, 2).join(' ');
    for (const element of this.#labels[label]) {
      const isText = element.matches('.cw-label, .cw-tag');
      element.toggleAttribute('data-absent', isText ? !words : !dot);
      if (words) say(element, words);
      if (!dot || isText) continue;
      if (element instanceof HTMLElement) {
        element.style.setProperty('--x', `${(leader[0] - this.#view.x) / this.#view.width * 100}%`);
        element.style.setProperty('--y', `${(leader[1] - this.#view.y) / this.#view.height * 100}%`);
      }
      for (const path of element.querySelectorAll('path')) {
        const end = path.getAttribute('data-end') ?? (path.matches('.cw-dot') ? dot : leader.slice(2).join(' '));
        assign(path, 'd', `M${dot} ${end}`);
      }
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
