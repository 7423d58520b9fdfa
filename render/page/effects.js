// The shaded form of effects. One WebGL context serves every figure on the page, as a browser
// grants only a few; each effect is copied from it to a small canvas, clipped to what shows of it.

/** The side of the shared canvas, and the most pixels that an effect is shaded with each way. */
const SHADED_SIZE = 384;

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
  gl.canvas.addEventListener('webglcontextlost', () => document.querySelectorAll('cutaway-figure[data-shaded]').forEach(flatten));
  return gl;
}

/** @param {Element} figure */
function flatten(figure) {
  figure.removeAttribute('data-shaded');
  figure.querySelector('.cw-effects')?.replaceChildren();
}

export class Effects {
  #figure;
  #sources;
  #view;
  #width = 0;
  #dark = matchMedia('(prefers-color-scheme: dark)');

  /** @param {Element} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#sources = [...figure.querySelectorAll('script[type^="x-shader"]')].map(script => script.textContent ?? '');
    const svg = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
    this.#view = svg.viewBox.baseVal;
    if (this.#sources.length) new ResizeObserver(([entry]) => { this.#width = entry.contentRect.width; }).observe(/** @type {Element} */ (svg.parentElement));
  }

  /** Draws the effects of a frame, and says whether any is shaded and so moves. @param {import('./engine.js').Frame} frame */
  update({ effects }) {
    const gl = this.#sources.length > 0 && effects && context(this.#sources);
    if (!gl) return false;
    const holder = /** @type {HTMLElement} */ (this.#figure.querySelector('.cw-effects'));
    const theme = this.#figure.getAttribute('theme');
    const dark = Number(theme === 'dark' || (theme === 'auto' && this.#dark.matches));
    const density = (this.#width || holder.clientWidth) / this.#view.width * Math.min(devicePixelRatio, 2);
    this.#figure.toggleAttribute('data-shaded', true);
    while (holder.children.length > effects.length) holder.lastElementChild?.remove();
    effects.forEach(([clip, [left, top, right, bottom], numbers], index) => {
      // Snapped, so that an effect that grows or moves seldom resizes its canvas.
      const [x, y] = [Math.floor(left / 32) * 32, Math.floor(top / 32) * 32];
      const [across, down] = [Math.ceil((right - x) / 32) * 32, Math.ceil((bottom - y) / 32) * 32];
      const [width, height] = [across, down].map(length => Math.max(1, Math.round(length * density)));
      const [columns, rows] = [width, height].map(length => Math.min(length, SHADED_SIZE));
      gl.viewport(0, SHADED_SIZE - rows, columns, rows);
      gl.bufferData(gl.UNIFORM_BUFFER, new Float32Array([x, y, across, down, ...numbers, dark, 0, 0, 0]), gl.STREAM_DRAW);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const canvas = /** @type {HTMLCanvasElement} */ (holder.children[index] ?? holder.appendChild(document.createElement('canvas')));
      const area = `${x} ${y} ${across} ${down} ${width}`;
      if (canvas.dataset.area !== area) {
        const [wide, high] = [100 / this.#view.width, 100 / this.#view.height];
        Object.assign(canvas, { width, height }).dataset.area = area;
        Object.assign(canvas.style, { left: `${(x - this.#view.x) * wide}%`, top: `${(y - this.#view.y) * high}%`, width: `${across * wide}%`, height: `${down * high}%` });
      }
      const flat = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
      flat.setTransform(width / across, 0, 0, height / down, -x * width / across, -y * height / down);
      flat.globalCompositeOperation = 'copy';
      flat.drawImage(gl.canvas, 0, 0, columns, rows, x, y, across, down);
      flat.globalCompositeOperation = 'destination-in';
      flat.fill(new Path2D(clip));
    });
    return effects.length > 0;
  }
}
