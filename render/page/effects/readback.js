// Shades one effect and reads its pixels back. They are fetched when they are ready, since waiting would stall the frame.

/** @typedef {{ x: number, y: number, width: number, height: number }} Area In the drawing's units. */
/**
 * What to shade.
 * @typedef {object} Job
 * @property {Area} area
 * @property {number[]} uniforms The first two are the effect's place in the drawing.
 * @property {number} columns
 * @property {number} rows
 */
/** @typedef {{ job: Job, image: ImageData }} Shaded */

export class Readback {
  #gl;
  #buffer;
  /** @type {Job | undefined} */
  #queued;
  /** @type {{ job: Job, fence: WebGLSync } | undefined} */
  #running;
  /** @type {Shaded | undefined} The last job that has come back. */
  latest;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
  }

  /** Whether a job has yet to come back. */
  get isBusy() {
    return this.#running !== undefined || this.#queued !== undefined;
  }

  /** Whether `fetch` would have to wait for the adapter. */
  get isWaiting() {
    const gl = this.#gl;
    return this.#running !== undefined && gl.getSyncParameter(this.#running.fence, gl.SYNC_STATUS) !== gl.SIGNALED;
  }

  /** Takes the place of any job that has not started. @param {Job} job */
  queue(job) {
    this.#queued = job;
  }

  start() {
    if (!this.#queued) return;
    const gl = this.#gl;
    const job = this.#queued;
    const { area, uniforms, columns, rows } = job;

    // Rows are read from the bottom.
    const upsideDown = [area.x, area.y + area.height, area.width, -area.height];
    gl.viewport(0, 0, columns, rows);
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array([...upsideDown, ...uniforms]), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, this.#buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * columns * rows, gl.STREAM_READ);
    gl.readPixels(0, 0, columns, rows, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    const fence = /** @type {WebGLSync} */ (gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    this.#running = { job, fence };
    this.#queued = undefined;
  }

  fetch() {
    if (!this.#running) return;
    const gl = this.#gl;
    const { job, fence } = this.#running;

    const image = new ImageData(job.columns, job.rows);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, this.#buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, image.data);
    gl.deleteSync(fence);
    this.latest = { job, image };
    this.#running = undefined;
  }

  release() {
    this.#gl.deleteBuffer(this.#buffer);
    this.#gl.deleteSync(this.#running?.fence ?? null);
  }
}
