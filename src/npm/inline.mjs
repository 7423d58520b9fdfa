// The engine on the caller's own thread, which is all that a browser allows a page that is not isolated.

import { LEAST_MEMORY, MOST_MEMORY, answerOf, importsFor, refusalOf, send } from '../../skill/cutaway/scripts/instance.mjs';

/** How the module's import of its memory starts. Its flags come next. */
const MEMORY_IMPORT = '\x03env\x06memory\x02';
const SHARED = 2;

/** One thread needs no shared memory, which some browsers refuse such a page. @param {Uint8Array<ArrayBuffer>} bytes the engine's, which are changed */
export function compileUnshared(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 1 << 14)).indexOf(MEMORY_IMPORT);
  bytes[start + MEMORY_IMPORT.length] &= ~SHARED;
  return WebAssembly.compile(bytes);
}

/** @typedef {import('./api.mjs').Host} Host */

/** An instance that can be called again and again, and so keeps what it has made. @param {WebAssembly.Module} module */
export async function startInline(module) {
  const memory = new WebAssembly.Memory({ initial: LEAST_MEMORY, maximum: MOST_MEMORY });
  /** @type {Host} */
  let answers = {};
  const imports = importsFor(memory, ([name, ...given], bytes) => {
    try {
      return answerOf(answers[name](...given, bytes));
    } catch (error) {
      return refusalOf(error);
    }
  });
  const exports = /** @type {import('../../skill/cutaway/scripts/instance.mjs').Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  exports.start(1);
  return (/** @type {unknown} */ request, /** @type {Host} */ host) => {
    /** @type {any} */
    let result;
    answers = { ...host, answer: given => void (result = given) };
    send(exports, memory, request);
    return result;
  };
}

/** Each call has a memory of its own, which is given back after it. @param {WebAssembly.Module} module @param {unknown} request @param {Host} host */
export const callInline = async (module, request, host) => (await startInline(module))(request, host);
