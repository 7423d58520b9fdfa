// One instance of the engine, on any thread of Node or of a browser.

/**
 * What the engine may ask, by name. Each function gets the question's arguments and then its bytes, and gives bytes or JSON.
 * @typedef {Record<string, (...given: any[]) => unknown>} Host
 */
/** @typedef {{ bytes: Uint8Array, isError: boolean }} Answer */
/**
 * @typedef {object} Exports
 * @property {(threads: number) => void} start
 * @property {(length: number) => number} reserve
 * @property {() => void} call
 * @property {(work: number) => void} work
 * @property {WebAssembly.Global} __stack_pointer
 * @property {(place: number) => void} __wasm_init_tls
 */

/** In pages of 64 KB. The first is room for the stack, the engine's own data and a small figure. */
export const LEAST_MEMORY = 1024, MOST_MEMORY = 65535;

const encoder = new TextEncoder();

/** @param {unknown} value what a host has given @returns {Answer} */
export const answerOf = value => ({ bytes: value instanceof Uint8Array ? value : encoder.encode(JSON.stringify(value ?? null)), isError: false });

/** @param {unknown} error what a host has thrown @returns {Answer} */
export const refusalOf = error => ({ bytes: encoder.encode(error instanceof Error ? error.message : String(error)), isError: true });

/**
 * @param {WebAssembly.Memory} memory
 * @param {(question: [string, ...unknown[]], bytes: Uint8Array<ArrayBuffer>) => Answer} ask
 */
export function importsFor(memory, ask) {
  const copy = (/** @type {number} */ place, /** @type {number} */ length) => new Uint8Array(memory.buffer, place >>> 0, length).slice();
  /** @type {Answer} */
  let answer;
  const script = {
    /** @param {number} place @param {number} length @param {number} bytes @param {number} count */
    ask(place, length, bytes, count) {
      answer = ask(JSON.parse(new TextDecoder().decode(copy(place, length))), copy(bytes, count));
      return answer.isError ? ~answer.bytes.length : answer.bytes.length;
    },
    take: (/** @type {number} */ room) => new Uint8Array(memory.buffer).set(answer.bytes, room >>> 0),
  };
  return { env: { memory }, script };
}

/** Its result comes as the question `answer`. @param {Exports} exports @param {WebAssembly.Memory} memory @param {unknown} request */
export function send(exports, memory, request) {
  const bytes = encoder.encode(JSON.stringify(request));
  const place = exports.reserve(bytes.length) >>> 0;
  new Uint8Array(memory.buffer).set(bytes, place);
  exports.call();
}
