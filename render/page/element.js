// The <cutaway-figure> element: its public methods, and when it runs.

import { Controls } from './controls.js';
import { Drawing } from './drawing.js';
import { Effects } from './effects/effects.js';
import { Engine } from './engine.js';
import { onNextFrame } from './loop.js';
import { followPointer } from './pointer.js';
import { Words, write } from './words.js';

/** How far the first frame after a sleep goes, in seconds. */
const FIRST_FRAME = 1 / 60;
/** After a stall the figure slows down and does not leap. */
const LONGEST_FRAME = 0.25;
/** With reduced motion, how far an action may jump ahead to find its result, in seconds. */
const LONGEST_JUMP = 3;

class CutawayFigure extends HTMLElement {
  /** @type {{ engine: Engine, drawing: Drawing, effects: Effects, words: Words, controls: Controls } | undefined} */
  #live;
  /** @type {Promise<void> | undefined} */
  #ready;
  #watcher = new IntersectionObserver(entries => this.#seen(entries[entries.length - 1].isIntersecting));
  #calm = matchMedia('(prefers-reduced-motion: reduce)');
  #paused = this.#calm.matches;
  #visible = false;
  /** The tour starts when the figure is first seen, unless something has happened to it by then. */
  #untouched = true;
  #beCalm = () => this.#calm.matches && this.pause();
  /** @type {number | undefined} When the last frame was drawn, unless the figure has slept since. */
  #time;
  #frames = 0;
  #highlighted = '';
  #lastValues = '';
  /** @type {import('./engine.js').Value[]} */
  #inputs = [];

  /** Resolves once the figure is live. If it cannot be, it rejects and the still stays. */
  get ready() {
    return this.#ready ??= this.#start();
  }

  /** The model's named values. */
  get values() {
    return this.#live?.engine.values() ?? {};
  }

  /** How many times the drawing has changed. */
  get frames() {
    return this.#frames;
  }

  static observedAttributes = ['theme'];

  attributeChangedCallback() {
    if (this.#live) this.#wake();
  }

  connectedCallback() {
    this.#calm.addEventListener('change', this.#beCalm);
    this.ready.then(() => this.isConnected && this.#watcher.observe(this), () => {});
  }

  disconnectedCallback() {
    this.#calm.removeEventListener('change', this.#beCalm);
    this.#watcher.disconnect();
    this.#seen(false);
  }

  /** @param {string} name @param {import('./engine.js').Value} value */
  set(name, value) {
    const [input, { kind, options }] = this.#find(name);
    const number = kind === 'choice' ? options.indexOf(value) : Number(value);
    if (kind === 'button' || (kind === 'choice' && number < 0) || !this.#give(input, number)) throw new RangeError(`cutaway: ${name} cannot be ${value}`);
  }

  /** @param {string} name a button, or one copy of it as in `poke[5]` */
  press(name, copy = Number(/\[(\d+)]$/.exec(name)?.[1] ?? 0)) {
    const [input, { kind, copies }] = this.#find(name.replace(/\[\d+]$/, ''));
    if (kind !== 'button' || !(copy >= 0 && copy < Math.max(copies, 1))) throw new RangeError(`cutaway: ${name} cannot be pressed`);
    this.#give(input, copy);
  }

  pause() {
    this.#untouched = false;
    this.#paused = true;
    this.#draw();
  }

  play() {
    this.#paused = false;
    this.#draw();
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!(seconds >= 0)) throw new RangeError('cutaway: time only runs forwards');
    this.#untouched = false;
    this.#engine.advance(seconds);
    this.#draw();
  }

  /** Goes back to time 0, with the tour stopped. */
  reset() {
    this.#untouched = false;
    this.#engine.restart(false);
    this.#draw();
  }

  get #engine() {
    if (!this.#live) throw new Error('cutaway: wait for `ready` first');
    return this.#live.engine;
  }

  /** @param {string} name @returns {[number, import('./engine.js').Input]} */
  #find(name) {
    const input = this.#engine.inputs.findIndex(known => known.name === name);
    if (input < 0) throw new RangeError(`cutaway: there is no input ${name}`);
    return [input, this.#engine.inputs[input]];
  }

  /** @param {string} selector */
  #button(selector) {
    return /** @type {HTMLButtonElement} */ (this.querySelector(selector));
  }

  async #start() {
    if (document.readyState === 'loading') await new Promise(resolve => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
    const engine = await Engine.open(this.querySelector('script[type="application/octet-stream"]')?.textContent ?? '');
    const actions = {
      give: (/** @type {number} */ input, /** @type {number} */ number) => this.#act(input, number),
      highlight: (/** @type {[number, number, number]} */ ...what) => this.#highlight(...what),
      touch: () => this.#touch(),
    };
    const controls = new Controls(this, engine.inputs, actions);
    this.#live = { engine, controls, drawing: new Drawing(this), effects: new Effects(this), words: new Words(this) };
    followPointer(this, engine, controls, actions);
    this.#button('.cw-play').addEventListener('click', () => this.#paused ? this.play() : this.pause());
    this.#button('.cw-tour').addEventListener('click', () => {
      engine.restart(true);
      this.play();
    });
    for (const selector of ['.cw-play', '.cw-tour']) this.#button(selector).disabled = false;
    if (!this.hasAttribute('tabindex')) this.tabIndex = -1;
    this.#lastValues = JSON.stringify(this.values);
    this.#draw();
    this.#frames = 0;
  }

  /** @param {boolean} visible */
  #seen(visible) {
    this.#visible = visible;
    if (visible && this.#untouched && !this.#paused) this.#engine.restart(true);
    this.#untouched &&= !visible;
    this.#draw();
  }

  #touch() {
    this.#untouched = false;
    this.#engine.leaveTour();
    this.#wake();
  }

  /** @param {number} input @param {number} number */
  #give(input, number) {
    this.#touch();
    return this.#engine.give(input, number);
  }

  /** What the reader does also sets a paused figure going, or with reduced motion jumps to the result. @param {number} input @param {number} number */
  #act(input, number) {
    if (this.#engine.inputs[input].kind === 'hover' && this.#inputs[input] === number) return;
    this.#give(input, number);
    if (!this.#calm.matches) this.#paused = false;
    else if (this.#paused) this.#engine.settle(LONGEST_JUMP);
    this.#live?.words.announce();
    // A key can reach a figure that is off screen, and its controls must still answer.
    if (this.#paused || !this.#visible) this.#draw();
  }

  /** @param {number} label @param {number} input @param {number} copy */
  #highlight(label, input, copy) {
    const wanted = `${label} ${input} ${copy}`;
    if (wanted === this.#highlighted) return;
    this.#highlighted = wanted;
    this.#engine.highlight(label, input, copy);
    this.#live?.words.light(label);
    this.#wake();
  }

  #wake() {
    onNextFrame(this.#tick);
  }

  #tick = (/** @type {number} */ now) => {
    // Off screen the drawing waits until it is seen. Time has stopped between two steps, so a new input would move it a little.
    if (!this.#visible) return this.#reportChange();

    const running = !this.#paused;
    const elapsed = this.#time === undefined ? FIRST_FRAME : (now - this.#time) / 1000;
    if (running) this.#engine.advance(Math.min(elapsed, LONGEST_FRAME));
    this.#time = now;
    this.#draw(running);
  };

  /** Shows the model as it is now, and asks for another frame if it will move. */
  #draw(moving = false) {
    if (!this.#live) return;
    const { engine, drawing, effects, words, controls } = this.#live;
    const frame = engine.frame(moving);
    for (const view of [drawing, words, controls]) view.update(frame);
    const flickers = effects.update(frame, moving);
    this.#inputs = frame.inputs;
    this.#frames += Number(frame.changed || (flickers && moving));
    write(this.#button('.cw-play'), this.#paused ? 'Play' : 'Pause');
    write(this.#button('.cw-tour'), frame.touring ? 'Restart' : 'Play the tour');
    // A frame on the canvas is followed by one more, which settles it into SVG.
    const willMove = !frame.asleep || flickers || frame.strokes.length > 0;
    if (willMove && !this.#paused && this.#visible) this.#wake();
    else this.#time = undefined;
    this.#reportChange();
  }

  #reportChange() {
    const { values } = this;
    const spelt = JSON.stringify(values);
    if (spelt === this.#lastValues) return;
    this.#lastValues = spelt;
    this.dispatchEvent(new CustomEvent('change', { detail: values, bubbles: true }));
  }
}

if (!customElements.get('cutaway-figure')) customElements.define('cutaway-figure', CutawayFigure);
