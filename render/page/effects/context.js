// The one WebGL context that serves every figure on the page, as a browser grants only a few.

/** The side of the context's canvas, and so the most pixels that an effect is shaded with each way. */
export const MOST_PIXELS = 640;

/** @typedef {{ vertex: string, fragment: string }} Shaders GLSL. */

/** @type {WebGL2RenderingContext | null | undefined} Null once it is known that there is none. */
let shared;

/** @param {WebGL2RenderingContext} gl @param {Shaders} shaders @returns {WebGLProgram | null} null if they do not link */
function link(gl, { vertex, fragment }) {
  const program = gl.createProgram();
  const attach = (/** @type {number} */ kind, /** @type {string} */ source) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  };
  attach(gl.VERTEX_SHADER, vertex);
  attach(gl.FRAGMENT_SHADER, fragment);
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
}

/** @param {Shaders} shaders @param {() => void} onLost */
function open(shaders, onLost) {
  const canvas = Object.assign(document.createElement('canvas'), { width: MOST_PIXELS, height: MOST_PIXELS });
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  const program = gl && link(gl, shaders);
  if (!program) return null;

  gl.useProgram(program);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  canvas.addEventListener('webglcontextlost', onLost);
  return gl;
}

/**
 * The context, ready to draw, or null if there is none or it is lost. The first call opens it: every figure has the same shaders.
 * @param {Shaders} shaders @param {() => void} onLost
 */
export function sharedContext(shaders, onLost) {
  if (shared === undefined) shared = open(shaders, onLost);
  return shared?.isContextLost() ? null : shared;
}
