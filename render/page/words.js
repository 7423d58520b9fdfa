// The text that follows the model: labels, readouts, the caption, and what a screen reader hears.

import { arrange, sendHome } from './arrangement.js';
import { assign } from './drawing.js';

/** The readouts are read out this long after the reader has last done something, and only then. */
const CALM_MS = 1200;
/** How far a leader runs sideways for each unit that it rises, as `leader` in `render/paint` has it. */
const SLANT = Math.tan(Math.PI / 6);
const TEXT = '.cw-label, .cw-tag';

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

/** The corners that a path of a label has after its dot. @param {Element} path @param {number[]} dot @param {number[] | undefined} end if it is not at home @param {number[]} shift of a tag */
function cornersOf(path, [x, y], end, shift) {
  const [bent, straight] = ['data-bent', 'data-straight'].map(name => path.getAttribute(name)).map(own => own && (end?.join(' ') ?? own));
  if (!bent) return straight?.split(' ').map((own, axis) => Number(own) + shift[axis]).join(' ') ?? `${x} ${y}`;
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
  /** Where the leaders end, away from home. @type {Map<number, number[]>} */
  #ends = new Map();
  /** Differs whenever the labels must be placed again. */
  #arranged = '';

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
  label({ labels, outlook }) {
    if (!labels || !outlook) return;
    const isAway = !outlook.isHome && outlook.isSettled;
    const arranged = isAway ? `${outlook.ground} ${labels.map(words => words?.[0])}` : '';
    const isNew = arranged !== this.#arranged;
    const changed = labels.flatMap((words, index) => this.#said[index] !== (this.#said[index] = JSON.stringify(words)) || isNew ? [index] : []);
    for (const index of changed) this.#word(index, labels[index]);
    if (isNew) this.#arrange(labels, isAway ? outlook.room : undefined);
    this.#arranged = arranged;
    for (const index of changed) this.#lead(index, labels[index]?.[3] ?? [], labels[index]?.[4] ?? [0, 0]);
  }

  /** The figure has another size, and perhaps another arrangement. */
  resize() {
    this.#arranged &&= 'stale';
  }

  /** @param {(import('./engine.js').Words | null)[]} labels @param {number[]} [room] unless they are to go home */
  #arrange(labels, room) {
    const find = (/** @type {number} */ label, /** @type {string} */ kind) => /** @type {HTMLElement} */ (this.#labels[label].find(element => element.matches(kind)));
    for (const spot of this.#figure.querySelectorAll('.cw-spot')) sendHome(/** @type {HTMLElement} */ (spot));
    const entries = labels.flatMap((words, label) => words?.[3]?.length ? [{ label, text: find(label, TEXT), badge: find(label, '.cw-badge'), dot: words[3].map((own, axis) => own - (words[4]?.[axis] ?? 0)) }] : []);
    this.#ends = room ? arrange(this.#figure, entries, room) : new Map();
  }

  /** @param {number} label @param {import('./engine.js').Words | null} words */
  #word(label, words) {
    for (const element of this.#labels[label]) {
      element.toggleAttribute('data-absent', element.matches(TEXT) ? !words : !words?.[3]?.length);
      if (words) say(element, words);
    }
  }

  /** @param {number} label @param {number[]} dot @param {number[]} shift */
  #lead(label, dot, shift) {
    const tag = /** @type {HTMLElement | undefined} */ (this.#labels[label].find(element => element.matches('.cw-tag')));
    ['right', 'down'].forEach((name, axis) => tag?.style.setProperty(`--${name}`, String(shift[axis])));
    const paths = dot.length ? this.#labels[label].flatMap(element => [...element.querySelectorAll('path')]) : [];
    for (const path of paths) assign(path, 'd', `M${dot.join(' ')} ${cornersOf(path, dot, this.#ends.get(label), shift)}`);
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
