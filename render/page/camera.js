// What the reader turns the figure with, and takes it apart with.

import { assign } from './drawing.js';

const QUARTERS = { ArrowLeft: 1, ArrowRight: -1 };

export class CameraControls {
  #apart;
  #isApart = false;

  /**
   * @param {HTMLElement} figure @param {import('./engine.js').Engine} engine
   * @param {(change: () => void) => void} move changes the view for the reader @param {AbortSignal} signal
   */
  constructor(figure, engine, move, signal) {
    const [turner, apart, home] = ['turner', 'apart', 'home'].map(name => /** @type {HTMLButtonElement} */ (figure.querySelector(`.cw-${name}`)));
    this.#apart = apart;
    turner.tabIndex = 0;
    apart.disabled = home.disabled = false;
    apart.addEventListener('click', () => move(() => engine.look({ explode: Number(!this.#isApart), focus: null })));
    home.addEventListener('click', () => move(() => engine.goHome()));
    figure.addEventListener('keydown', event => {
      const quarters = QUARTERS[/** @type {keyof typeof QUARTERS} */ (event.key)];
      const isOurs = [figure, turner].includes(/** @type {HTMLElement} */ (event.target)) && !event.defaultPrevented;
      if (!quarters || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      move(() => engine.settle(quarters));
    }, { signal });
  }

  /** @param {import('./engine.js').View} view */
  update({ explode }) {
    this.#isApart = explode > 0.5;
    assign(this.#apart, 'aria-pressed', String(this.#isApart));
  }
}
