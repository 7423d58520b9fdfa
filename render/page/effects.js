// The shaded form of effects. One WebGL context serves every figure on the page, as a browser
// grants only a few; each effect is read from it into a small canvas, clipped to what shows of it.

import { onNextFrame } from './loop.js';

/** The side of the shared canvas, and the most pixels that an effect is shaded with each way. */
const SHADED_SIZE = 640;
/** The most frames for which a slow adapter is left idle. */
const LONGEST_REST = 3;

/** @type {WebGL2RenderingContext | null | undefined} Null once it is known that there is none. */
let shared;

/** @param {string[]} sources the vertex and the fragment shader */
function context(sources) {
  if (shared !== undefined) return shared?.isContextLost() ? null : shared;
  const gl = shared = Object.assign(document.createElement('canvas'), { width: SHADED_SIZE, height: SHADED_SIZE }).getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return null;
  const program = gl.createProgram();
  [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, index) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return shared = null;
  gl.useProgram(program);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  // Sleeping figures must go back to their flat form too.
  gl.canvas.addEventListener('webglcontextlost', () => document.querySelectorAll('cutaway-figure').forEach(flatten));
  return gl;
}

/** @param {Element} figure */
function flatten(figure) {
  figure.removeAttribute('data-shaded');
  figure.querySelector('.cw-effects')?.replaceChildren();
}

/** @typedef {{ area: number[], numbers: number[], columns: number, rows: number }} Order What to shade: where, of what, and how finely. */

/** One effect's canvas. Its pixels are fetched when they are ready, since waiting for the adapter would stall the frame. */
class Shade {
  canvas = document.createElement('canvas');
  #gl;
  #buffer;
  /** @type {Order | undefined} */
  #next;
  /** @type {{ order: Order, fence: WebGLSync } | undefined} */
  #running;
  /** @type {{ order: Order, image: ImageData } | undefined} */
  #done;
  #clip = '';
  #painted = '';
  /** @type {number[]} */
  #numbers = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
  }

  get isBusy() {
    return (this.#running ?? this.#next) !== undefined;
  }

  /** @param {Order} order @param {string} clip */
  ask(order, clip) {
    [this.#next, this.#clip, this.#numbers] = [order, clip, order.numbers];
  }

  get isWaiting() {
    return this.#running !== undefined && this.#gl.getSyncParameter(this.#running.fence, this.#gl.SYNC_STATUS) !== this.#gl.SIGNALED;
  }

  fetch() {
    if (!this.#running) return;
    const [gl, { order, fence }] = [this.#gl, this.#running];
    this.#done = { order, image: new ImageData(order.columns, order.rows) };
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, this.#buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, this.#done.image.data);
    gl.deleteSync(fence);
    this.#running = undefined;
  }

  start() {
    if (!this.#next) return;
    const gl = this.#gl;
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, this.#buffer);
    const { area: [x, y, across, down], numbers, columns, rows } = this.#next;
    gl.viewport(0, 0, columns, rows);
    // Upside down, since rows are read from the bottom.
    gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array([x, y + down, across, -down, ...numbers]), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 4 * columns * rows, gl.STREAM_READ);
    gl.readPixels(0, 0, columns, rows, gl.RGBA, gl.UNSIGNED_BYTE, 0);
    this.#running = { order: this.#next, fence: /** @type {WebGLSync} */ (gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)) };
    this.#next = undefined;
  }

  /** Shows the latest pixels where the effect is now, and says whether there are any. @param {DOMRect} view */
  paint(view) {
    if (!this.#done) return false;
    if (this.#painted === (this.#painted = `${this.#clip} ${this.#numbers.slice(0, 2)} ${this.#done.order.numbers} ${this.#done.order.columns}`)) return true;
    const { order: { area, numbers, columns, rows }, image } = this.#done;
    const [x, y, across, down] = area.map((length, index) => index < 2 ? length + this.#numbers[index] - numbers[index] : length);
    const [wide, high] = [100 / view.width, 100 / view.height];
    if (this.canvas.width !== columns || this.canvas.height !== rows) Object.assign(this.canvas, { width: columns, height: rows });
    Object.assign(this.canvas.style, { left: `${(x - view.x) * wide}%`, top: `${(y - view.y) * high}%`, width: `${across * wide}%`, height: `${down * high}%` });
    const flat = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    flat.putImageData(image, 0, 0);
    flat.setTransform(columns / across, 0, 0, rows / down, -x * columns / across, -y * rows / down);
    flat.globalCompositeOperation = 'destination-in';
    flat.fill(new Path2D(this.#clip));
    return true;
  }

  remove() {
    this.canvas.remove();
    this.#gl.deleteBuffer(this.#buffer);
    this.#gl.deleteSync(this.#running?.fence ?? null);
  }
}

export class Effects {
  #figure;
  #holder;
  #sources;
  #view;
  #width = 0;
  #dark = matchMedia('(prefers-color-scheme: dark)');
  /** @type {Shade[]} */
  #shades = [];
  #rest = 0;

  /** @param {Element} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#holder = /** @type {HTMLElement} */ (figure.querySelector('.cw-effects'));
    this.#sources = [...figure.querySelectorAll('script[type^="x-shader"]')].map(script => script.textContent ?? '');
    const svg = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
    this.#view = svg.viewBox.baseVal;
    if (this.#sources.length) new ResizeObserver(([entry]) => { this.#width = entry.contentRect.width; }).observe(/** @type {Element} */ (svg.parentElement));
  }

  /** Draws the effects of a frame, and says whether any is shaded and so moves. @param {import('./engine.js').Frame} frame */
  update({ effects }, moving = false) {
    const gl = this.#sources.length > 0 && effects && context(this.#sources);
    if (!gl) return false;
    const theme = this.#figure.getAttribute('theme');
    const dark = Number(theme === 'dark' || (theme === 'auto' && this.#dark.matches));
    const density = (this.#width || this.#holder.clientWidth) / this.#view.width * Math.min(devicePixelRatio, 2);
    this.#shades.splice(effects.length).forEach(shade => shade.remove());
    effects.forEach(([clip, [left, top, right, bottom], numbers], index) => {
      // Snapped, so that an effect that grows or moves seldom resizes its canvas.
      const [x, y] = [Math.floor(left / 32) * 32, Math.floor(top / 32) * 32];
      const [across, down] = [Math.ceil((right - x) / 32) * 32, Math.ceil((bottom - y) / 32) * 32];
      const [columns, rows] = [across, down].map(length => Math.min(Math.max(1, Math.round(length * density)), SHADED_SIZE));
      if (!this.#shades[index]) this.#holder.append((this.#shades[index] = new Shade(gl)).canvas);
      this.#shades[index].ask({ area: [x, y, across, down], numbers: [...numbers, dark, 1, 0, 0], columns, rows }, clip);
    });
    this.#work(moving);
    return effects.length > 0;
  }

  /** Fetching waits for all that the adapter has been given, so none is started before all are fetched. @param {boolean} moving */
  #pump(moving) {
    if (this.#shades.some(shade => shade.isWaiting)) {
      // An adapter that needs more than a frame is the processor itself, and the parts need that more.
      this.#rest = Math.min(this.#rest + 2, LONGEST_REST);
      return;
    }
    this.#shades.forEach(shade => shade.fetch());
    if (moving && this.#rest > 0) {
      this.#rest--;
      return;
    }
    this.#shades.forEach(shade => shade.start());
    shared?.flush();
  }

  #finish = () => this.#work(false);

  /** Unless another frame is `coming`, it goes on by itself until all that was asked for shows. @param {boolean} coming */
  #work(coming) {
    const isLost = shared?.isContextLost() ?? true;
    if (!isLost) {
      this.#pump(coming);
      // The flat forms stay until there is something to take their place.
      if (this.#shades.filter(shade => shade.paint(this.#view)).length === this.#shades.length) this.#figure.toggleAttribute('data-shaded', true);
    }
    const isBusy = !isLost && this.#shades.some(shade => shade.isBusy);
    this.#holder.toggleAttribute('data-busy', isBusy);
    if (isBusy && !coming) onNextFrame(this.#finish);
  }
}
