// The controls under the drawing, and the keys that stand for them.

import { assign } from './drawing.js';
import { freshId } from './ids.js';
import { write } from './words.js';

/**
 * What the reader can do to a figure.
 * @typedef {object} Actions
 * @property {(input: number, number: number) => void} give its value, option or copy
 * @property {(label: number, input: number, copy: number) => void} highlight -1 for none
 * @property {() => void} touch takes over from the tour
 * @property {(change: () => void) => void} move changes the view
 */

/** With these a reader only passes through a control. */
const PASSING_KEYS = ['Tab', 'Shift', 'Control', 'Alt', 'Meta'];

export class Controls {
  #inputs;
  #actions;
  /** @type {Element[]} By input. */
  #elements = [];
  /** @type {import('./engine.js').Value[]} */
  #values = [];

  /** @param {HTMLElement} figure @param {import('./engine.js').Input[]} inputs @param {Actions} actions @param {AbortSignal} signal */
  constructor(figure, inputs, actions, signal) {
    this.#inputs = inputs;
    this.#actions = actions;
    for (const element of figure.querySelectorAll('[data-input]')) this.#wire(element, Number(element.getAttribute('data-input')));
    figure.querySelector('fieldset')?.removeAttribute('disabled');
    figure.addEventListener('keydown', event => this.#key(event), { signal });
  }

  /** @param {Element} element @param {number} input */
  #wire(element, input) {
    const { kind } = this.#inputs[input];
    const copy = () => Number(element.querySelector('select')?.value ?? 0);
    const point = () => this.#actions.highlight(-1, input, copy());
    this.#elements[input] = element;
    // The group is its own, and no part of a form that the figure may stand in.
    const group = freshId();
    for (const radio of element.querySelectorAll('[type=radio]')) {
      radio.setAttribute('form', group);
      radio.setAttribute('name', group);
    }
    // Taking hold of a control ends the tour, although it may change nothing.
    element.addEventListener('pointerdown', event => /** @type {PointerEvent} */ (event).pointerType !== 'touch' && this.#actions.touch());
    for (const name of ['pointerup', 'click']) element.addEventListener(name, () => this.#actions.touch());
    element.addEventListener('keydown', event => !PASSING_KEYS.includes(/** @type {KeyboardEvent} */ (event).key) && this.#actions.touch());
    element.querySelector('button')?.addEventListener('click', () => this.#actions.give(input, copy()));
    element.addEventListener('input', event => {
      const field = /** @type {HTMLInputElement} */ (event.target);
      if (kind !== 'button') this.#actions.give(input, Number(kind === 'toggle' ? field.checked : field.value));
      if (field.matches('select')) point();
    });
    // The figure fires a `change` of its own, with the values.
    element.addEventListener('change', event => event.stopPropagation());
    element.addEventListener('focusin', event => /** @type {Element} */ (event.target).matches(':focus-visible') && point());
    element.addEventListener('focusout', () => this.#actions.highlight(-1, -1, -1));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const input = this.#inputs.findIndex(({ key }) => key && [event.key, event.code].some(name => name.toLowerCase() === key.toLowerCase()));
    // A key that the focused control needs stays with it.
    const own = /** @type {Element} */ (event.target).matches([' ', 'Enter'].includes(event.key) ? 'button, select, [type=checkbox]' : /^(Arrow|Home|End|Page)/.test(event.key) ? 'input, select' : 'select');
    if (input < 0 || own || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (this.#inputs[input].kind === 'slider') this.#elements[input].querySelector('input')?.focus();
    else this.work(input, Number(this.#elements[input].querySelector('select')?.value ?? 0));
  }

  /** Does what a click on an input's part does. @param {number} input @param {number} copy */
  work(input, copy) {
    const { kind, options } = this.#inputs[input];
    if (kind === 'toggle') this.#actions.give(input, Number(!this.#values[input]));
    else if (kind === 'choice') this.#actions.give(input, (options.indexOf(this.#values[input]) + 1) % options.length);
    else if (kind !== 'slider') this.#actions.give(input, copy);
  }

  /** How far along its range a slider is. @param {number} input */
  share(input) {
    const [low, high] = this.#inputs[input].options.map(Number);
    return (Number(this.#values[input]) - low) / (high - low);
  }

  /** @param {import('./engine.js').Frame} frame */
  update({ inputs: values, settings }) {
    values.forEach((value, input) => {
      if (this.#values[input] === value) return;
      this.#values[input] = value;
      const [{ kind, options }, element] = [this.#inputs[input], this.#elements[input]];
      const fields = /** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll('input, select'));
      if (kind === 'toggle') fields[0].checked = Boolean(value);
      else if (kind === 'choice') fields[options.indexOf(value)].checked = true;
      else if (kind !== 'button') fields[0].value = String(value);
      if (kind !== 'slider') return;
      assign(fields[0], 'aria-valuetext', settings[input]);
      fields[0].style.setProperty('--share', `${this.share(input) * 100}%`);
      write(element.querySelector('.cw-setting'), settings[input]);
    });
  }
}
