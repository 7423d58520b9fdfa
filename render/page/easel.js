// Paints a figure's frames: exactly on this thread, or, once its motion has proved dear, as sketches in the worker.

import { book } from './studio.js';

/** Painting goes to the worker once frames take this long on average. Below that, its delay of a frame is not worth it. */
const DEAR_MS = 3;
/** Or once a single frame takes this long, as the first of a large figure does. */
const STALL_MS = 40;
/** Or once this share of frames come later than this, since rasterising them is not seen from here. */
const LATE_SHARE = 0.12;
const LATE_MS = 25;
/** How much each frame counts towards an average. */
const WEIGHT = 0.05;
/** With a second painting to go on to, the worker does not wait for this thread. */
const MOST_IN_HAND = 2;

export class Easel {
  #engine;
  #onPainted;
  #costMs = 0;
  #lateShare = 0;
  isDear = false;
  /** @type {import('./studio.js').Booking | undefined} */
  #booking;
  #isReady = false;
  /** Whose painting is on the page. @type {'own' | 'worker'} */
  #painter = 'own';
  /** What is to become of each painting that the worker has in hand. @type {('shown' | 'dropped')[]} */
  #awaited = [];
  /** The model has moved on since the last was asked for. */
  #isBehind = false;

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {(painting?: import('./engine.js').Painting) => void} onPainted is given nothing if the worker could not
   */
  constructor(engine, onPainted) {
    this.#engine = engine;
    this.#onPainted = onPainted;
  }

  /** Whether `order` can be used. */
  get hasWorker() {
    return this.#isReady;
  }

  /** @param {number} milliseconds since the last frame of a motion */
  notePace(milliseconds) {
    this.#lateShare += WEIGHT * (Number(milliseconds > LATE_MS) - this.#lateShare);
    this.isDear ||= this.#lateShare > LATE_SHARE;
  }

  /** A whole frame, at once. @param {boolean} moving @param {boolean} turning whether the camera moves */
  frame(moving, turning) {
    if (this.#painter === 'worker') this.#engine.forgetPage();
    this.#painter = 'own';
    this.#awaited.fill('dropped');
    this.#isBehind = false;

    if ((moving || turning) && this.isDear && !this.#booking) this.#open();
    const start = performance.now();
    const frame = this.#engine.frame(moving);
    const spent = performance.now() - start;
    this.#costMs += WEIGHT * (spent - this.#costMs);
    this.isDear ||= spent > STALL_MS || this.#costMs > DEAR_MS;
    return frame;
  }

  /** Has the worker paint the model as it is now, or as it is when the worker is free. */
  order() {
    this.#isBehind = this.#awaited.length >= MOST_IN_HAND;
    if (this.#isBehind) return;
    this.#booking?.send({ commission: this.#engine.commission(), afresh: this.#painter === 'own' });
    this.#painter = 'worker';
    this.#awaited.push('shown');
  }

  /** Gives the worker's memory back. */
  close() {
    this.#booking?.close();
    this.#booking = undefined;
    this.#awaited = [];
    this.#isReady = this.#isBehind = false;
  }

  /** A first painting takes long, so this thread goes on until the worker has made one. */
  #open() {
    this.#booking = book(delivery => this.#take(delivery));
    this.#booking?.send({ opening: this.#engine.opening, commission: this.#engine.commission() });
    if (this.#booking) this.#awaited.push('dropped');
  }

  /** @param {import('./painter.js').Delivery} [delivery] */
  #take(delivery) {
    const painting = delivery && { ...JSON.parse(delivery.text), bytes: delivery.bytes };
    if (!painting?.outlook) {
      const wasPainting = this.#painter === 'worker' || this.#isBehind;
      this.close();
      if (wasPainting) this.#onPainted();
      return;
    }
    const isShown = this.#awaited.shift() === 'shown';
    this.#isReady = true;
    if (this.#isBehind) this.order();
    if (isShown) this.#onPainted(painting);
  }
}
