// Decides when a figure's effects are given to the adapter.

/** The most frames for which a slow adapter is left idle. */
const LONGEST_REST = 3;
/** The frames of rest that each late frame earns. */
const REST_WHEN_LATE = 2;

export class Pacer {
  #framesOfRest = 0;

  /**
   * Fetching waits for all that the adapter has been given, so no job is started before all are fetched.
   * @param {WebGL2RenderingContext} gl @param {import('./readback.js').Readback[]} readbacks @param {boolean} moving
   */
  step(gl, readbacks, moving) {
    if (readbacks.some(readback => readback.isWaiting)) {
      // An adapter that needs more than a frame is the processor itself, and the parts need that more.
      this.#framesOfRest = Math.min(this.#framesOfRest + REST_WHEN_LATE, LONGEST_REST);
      return;
    }
    for (const readback of readbacks) readback.fetch();

    if (moving && this.#framesOfRest > 0) {
      this.#framesOfRest--;
      return;
    }
    for (const readback of readbacks) readback.start();
    gl.flush();
  }
}
