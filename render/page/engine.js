// The player, which is wasm: loading it, and the requests that it answers.

/** @typedef {number | boolean | string | unknown[] | null} Value */
/** @typedef {{ name: string, kind: 'slider' | 'button' | 'toggle' | 'choice' | 'hover', key: string, options: Value[], copies: number }} Input */
/** @typedef {[text: string, className: string, matrix: number[], clip: string]} Print */
/** @typedef {[key: string, x: number, y: number, id?: string, shapes?: string[], prints?: Print[]]} PartChange */
/** @typedef {[text: string, note: string, tone: string, dot?: number[], shift?: number[]]} Words */
/** @typedef {{ turn: number, tilt: number, explode: number, focus: string | null }} View */
/**
 * Where the camera is. A box is its left, top, right and bottom.
 * @typedef {{ isHome: boolean, isSettled: boolean, closeness: number, ground: number[], room: number[], window?: number[] }} Outlook
 */
/**
 * What has changed of the drawing since the last frame. All but its bytes is absent after a fault, and where only words were asked for.
 * @typedef {object} Painting
 * @property {PartChange[]} [parts]
 * @property {string[]} [order]
 * @property {[key: string, fixedShadow: string, lit: string]} [plate]
 * @property {[number, string][]} [shadows] Each moving shadow that has changed, as its place and its path.
 * @property {string[]} [lines]
 * @property {number[]} [sheet] Of a sketch, which has no `parts`: its box among the pixels of the surface.
 * @property {number[][]} [boxes] Those that have changed. `bytes` has their pixels.
 * @property {Print[]} [prints]
 * @property {Outlook} [outlook]
 * @property {[clip: string, bounds: number[], numbers: number[]][]} [effects]
 * @property {boolean} [changed]
 * @property {boolean} [rough] Some of it is not exact, and will be in the next frame if it has stopped.
 * @property {boolean} [flows] A pour or a pen moves with the time, though the model may rest.
 * @property {(Words | null)[]} [labels]
 * @property {Uint8Array} bytes
 */
/**
 * @typedef {object} Standing
 * @property {string} [caption]
 * @property {Words[]} [readouts]
 * @property {View} view The one that it has, or is gliding to.
 * @property {boolean} gliding
 * @property {Value[]} inputs
 * @property {string[]} settings
 * @property {boolean} touring
 * @property {boolean} asleep
 * @property {string} fault
 */
/** @typedef {Painting & Standing} Frame */
/** @typedef {{ memory: WebAssembly.Memory, reserve(length: number): number, open(): number, fulfil(): number, focus(): number, request(kind: number, a: number, b: number, c: number): number }} Exports */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {string} text gzip, in base 64 */
function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

export class Engine {
  #exports;
  #decoder = new TextDecoder();
  /** @type {Float64Array} The numbers of the last reply. */
  #numbers = new Float64Array();
  /** @type {Uint8Array} */
  #bytes = new Uint8Array();

  /** @param {Exports} exports @param {{ module: WebAssembly.Module, bundle: ArrayBuffer }} opening what another player of the figure is made from */
  constructor(exports, opening) {
    this.#exports = exports;
    this.opening = opening;
    /** @type {Input[]} */
    this.inputs = this.#exact(this.#request(0));
  }

  /** @param {string} packedBundle */
  static async open(packedBundle) {
    compiled ??= unpack(PACKED_PLAYER).then(bytes => WebAssembly.compile(bytes));
    const [module, bundle] = await Promise.all([compiled, unpack(packedBundle)]);
    const exports = /** @type {Exports} */ (/** @type {unknown} */ ((await WebAssembly.instantiate(module)).exports));
    const place = exports.reserve(bundle.byteLength);
    new Uint8Array(exports.memory.buffer).set(new Uint8Array(bundle), place);
    if (!exports.open()) throw new Error('cutaway: the figure and the runtime are not from one release; build them again');
    return new Engine(exports, { module, bundle });
  }

  /** @param {number} kind @returns {any} */
  #request(kind, a = 0, b = 0, c = 0) {
    return this.#read(this.#exports.request(kind, a, b, c));
  }

  /** @param {number} places @returns {any} */
  #read(places) {
    const { buffer } = this.#exports.memory;
    const [text, length, numbers, count, bytes, size] = new Uint32Array(buffer, places, 6);
    this.#bytes = new Uint8Array(buffer, bytes, size);
    this.#numbers = new Float64Array(buffer, numbers, count);
    return length ? JSON.parse(this.#decoder.decode(new Uint8Array(buffer, text, length))) : undefined;
  }

  /** Puts the model's numbers in the place of their indices. @param {any} value @returns {any} */
  #exact(value) {
    if (typeof value === 'number') return this.#numbers[value];
    if (Array.isArray(value)) return value.map(entry => this.#exact(entry));
    if (value && typeof value === 'object') return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, this.#exact(entry)]));
    return value;
  }

  /** @param {number} seconds */
  advance(seconds) { this.#request(1, seconds); }

  /** Skips to the result of what has been given, if that hides nothing. @returns {boolean} whether it has */
  jump() { return this.#request(2); }

  /** Runs for just as long as what has been given takes to show. */
  arrive() { this.#request(13); }

  /** Its bytes last only until the next request. @param {boolean} moving @returns {Frame} */
  frame(moving, wordsOnly = false) {
    const frame = this.#request(3, Number(moving), Number(wordsOnly));
    return { ...frame, bytes: this.#bytes, inputs: this.#exact(frame.inputs) };
  }

  /** All that another player needs to paint the figure as it is now. */
  commission() {
    this.#request(14);
    return this.#bytes.slice();
  }

  /** Another player has drawn on the page, so the next frame must say all. */
  forgetPage() { this.#request(15); }

  /** @param {import('./canvas.js').Surface} surface */
  setSurface(surface) { this.#request(16, ...surface); }

  /** @param {{ isDark: boolean, isShaded: boolean, canShade: boolean, isDear: boolean, isCalm: boolean }} conditions */
  setConditions({ isDark, isShaded, canShade, isDear, isCalm }) {
    this.#request(17, [isDark, isShaded, canShade, isDear, isCalm].reduce((bits, holds, bit) => bits | Number(holds) << bit, 0));
  }

  /** Lets time pass for the camera alone. @param {number} seconds */
  glide(seconds) { this.#request(18, seconds); }

  /** What is left out stays as it is. @param {Partial<View>} view @returns {boolean} whether there is such a focus */
  look({ turn = NaN, tilt = NaN, explode = NaN, focus }) {
    if (focus !== undefined) {
      const name = new TextEncoder().encode(focus ?? '');
      const place = this.#exports.reserve(name.length);
      new Uint8Array(this.#exports.memory.buffer).set(name, place);
      if (!this.#read(this.#exports.focus())) return false;
    }
    this.#request(19, turn, tilt, explode);
    return true;
  }

  /** Turns at once, and stays so until `settle`. @param {number} degrees */
  turnBy(degrees) { this.#request(20, degrees); }

  /** Eases to the nearest quarter turn, and on by some more. @param {number} quarters */
  settle(quarters) { this.#request(21, quarters); }

  goHome() { this.#request(22); }

  /** @param {number} steps of the tour, on or back @param {boolean} toItsEnd */
  skip(steps, toItsEnd) { this.#request(23, steps, Number(toItsEnd)); }

  /** @param {number} input @param {number} number its value, option or copy @returns {boolean} whether it can take that */
  give(input, number) { return this.#request(4, input, number); }

  /** @param {boolean} touring */
  restart(touring) { this.#request(5, Number(touring)); }

  leaveTour() { this.#request(6); }

  /** @returns {Record<string, Value>} */
  values() { return this.#exact(this.#request(7)); }

  /** @param {number} x @param {number} y @returns {{ label: number, handles: [input: number, copy: number][] }} */
  pick(x, y) { return this.#request(8, x, y); }

  /** @param {number} input @param {number} x @param {number} y @returns {boolean} whether the slider moves what is there */
  grab(input, x, y) { return this.#request(9, input, x, y); }

  /** @param {number} x @param {number} y @returns {number} the slider's value that brings what was grabbed nearest */
  drag(x, y) { return this.#exact(this.#request(11, x, y)); }

  /** Keeps an input's value through restarts and the tour. @param {number} input @param {number} number NaN lets it go */
  hold(input, number) { this.#request(12, input, number); }

  /** @param {number} label @param {number} input @param {number} copy */
  highlight(label, input, copy) { this.#request(10, label, input, copy); }
}
