// The <cutaway-figure> element: its attributes and its public members.

import { Engine } from './engine.js';
import { takeOwnIds } from './ids.js';
import { Playback } from './playback.js';
import { load } from './source.js';
import { followTheme } from './theme.js';

/** The React component's own way in, which is no public member. */
const OWN = Symbol.for('cutaway.own');

// The worker runs this script too, and has no elements.
export class CutawayFigure extends (globalThis.HTMLElement ?? Object) {
  /** @type {Playback | undefined} */
  #live;
  /** @type {Promise<void> | undefined} */
  #ready;
  /** These end with the figure that it holds, and with its theme or its place in the page. */
  #figureEnding = new AbortController();
  #placeEnding = new AbortController();
  #watcher = new IntersectionObserver(entries => this.#live?.see(entries[entries.length - 1].isIntersecting));

  /** Resolves once the figure is live. If it cannot be, it rejects and the still stays. */
  get ready() {
    return this.#ready ??= this.#start(this.#figureEnding.signal);
  }

  /** The model's named values. */
  get values() {
    return this.#live?.engine.values() ?? {};
  }

  /** How many times the drawing has changed. */
  get frames() {
    return this.#live?.frames ?? 0;
  }

  static observedAttributes = ['theme', 'src'];

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (!this.#ready || before === now) return;
    if (name === 'theme') {
      if (this.isConnected) this.#followPage();
    } else if (now) {
      this.disconnectedCallback();
      this.#figureEnding.abort();
      this.#figureEnding = new AbortController();
      this.#live = this.#ready = undefined;
      if (this.isConnected) this.connectedCallback();
    }
  }

  connectedCallback() {
    this.#followPage();
    const { signal } = this.#figureEnding;
    // With a `src` there is no still to stay, so the cause must be told.
    const tell = (/** @type {Error} */ error) => this.hasAttribute('src') && !signal.aborted && console.error(error);
    this.ready.then(() => this.isConnected && this.#watcher.observe(this), tell);
  }

  disconnectedCallback() {
    this.#placeEnding.abort();
    this.#watcher.disconnect();
    this.#live?.see(false);
  }

  /** @param {string} name @param {import('./engine.js').Value} value */
  set(name, value) {
    const input = this.#find(name);
    const isTaken = this.#inputs[input].kind !== 'button' && this.#playback.give(input, this.#numberFor(input, value));
    if (!isTaken) throw new RangeError(`cutaway: ${name} cannot be ${value}`);
  }

  /** @param {string} name a button, or one copy of it as in `poke[5]` */
  press(name, copy = Number(/\[(\d+)]$/.exec(name)?.[1] ?? 0)) {
    const input = this.#find(name.replace(/\[\d+]$/, ''));
    const { kind, copies } = this.#inputs[input];
    if (kind !== 'button' || !(copy >= 0 && copy < Math.max(copies, 1))) throw new RangeError(`cutaway: ${name} cannot be pressed`);
    this.#playback.give(input, copy);
  }

  pause() {
    this.#whenLive(playback => playback.pause());
  }

  play() {
    this.#whenLive(playback => playback.play());
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!(seconds >= 0)) throw new RangeError('cutaway: time only runs forwards');
    this.#playback.advance(seconds);
  }

  /** Glides to a view, and gives all of it. What is left out stays as it is. @param {Partial<import('./engine.js').View>} view */
  view({ turn, tilt, explode, focus } = {}) {
    for (const [name, value, low, high] of /** @type {const} */ ([['turn', turn, -3600, 3600], ['tilt', tilt, 0, 90], ['explode', explode, 0, 1]])) {
      if (value !== undefined && !(value >= low && value <= high)) throw new RangeError(`cutaway: ${name} runs from ${low} to ${high}`);
    }
    const given = Object.entries({ turn, tilt, explode, focus: focus === undefined ? focus : focus || null }).filter(([, value]) => value !== undefined);
    const now = this.#playback.look(Object.fromEntries(given));
    if (!now) throw new RangeError(`cutaway: there is no part ${focus}`);
    return now;
  }

  /** Goes back to time 0, with the tour stopped. */
  reset() {
    this.#playback.reset();
  }

  /**
   * Keeps inputs at their values through restarts and the tour, and the figure paused whatever the reader does.
   * @param {Record<string, import('./engine.js').Value>} held @param {boolean} paused @param {boolean} hasGiven whether to show what was just set
   */
  [OWN](held, paused, hasGiven) {
    const playback = this.#playback;
    this.#inputs.forEach(({ name }, input) => playback.engine.hold(input, Object.hasOwn(held, name) ? this.#numberFor(input, held[name]) : NaN));
    playback.hold(paused);
    if (hasGiven) playback.arrive();
  }

  get #playback() {
    if (!this.#live) throw new Error('cutaway: wait for `ready` first');
    return this.#live;
  }

  get #inputs() {
    return this.#playback.engine.inputs;
  }

  /** @param {(playback: Playback) => void} act */
  #whenLive(act) {
    if (this.#live) act(this.#live);
    else this.ready.then(() => this.#live && act(this.#live), () => {});
  }

  /** @param {string} name */
  #find(name) {
    const input = this.#inputs.findIndex(known => known.name === name);
    if (input < 0) throw new RangeError(`cutaway: there is no input ${name}`);
    return input;
  }

  /** As the player takes it. @param {number} input @param {import('./engine.js').Value} value */
  #numberFor(input, value) {
    const { kind, options } = this.#inputs[input];
    return kind === 'choice' ? options.indexOf(value) : Number(value);
  }

  #followPage() {
    this.#placeEnding.abort();
    const { signal } = this.#placeEnding = new AbortController();
    followTheme(this, () => this.#live?.wake(), signal);
    matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', event => event.matches && this.#live?.calmDown(), { signal });
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    // Its attributes and its children may be yet to come.
    await (document.readyState === 'loading' && new Promise(resolve => document.addEventListener('DOMContentLoaded', resolve, { once: true })));
    const address = this.getAttribute('src');
    if (address) await load(this, address, signal);
    const engine = await Engine.open(this.querySelector('script[type="application/octet-stream"]')?.textContent ?? '');
    signal.throwIfAborted();
    takeOwnIds(this);
    this.removeAttribute('data-shaded');
    this.#live = new Playback(this, engine, signal);
    if (!this.hasAttribute('tabindex')) this.tabIndex = -1;
  }
}
