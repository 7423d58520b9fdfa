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

/** Each call has a memory of its own, which is given back after it. @param {WebAssembly.Module} module @param {unknown} request @param {import('./api.mjs').Host} host */
export async function callInline(module, request, host) {
  const memory = new WebAssembly.Memory({ initial: LEAST_MEMORY, maximum: MOST_MEMORY });
  /** @type {any} */
  let result;
  /** @type {import('./api.mjs').Host} */
  const answers = { ...host, answer: given => void (result = given) };
  const imports = importsFor(memory, ([name, ...given], bytes) => {
    try {
      return answerOf(answers[name](...given, bytes));
    } catch (error) {
      return refusalOf(error);
    }
  });
  const exports = /** @type {import('../../skill/cutaway/scripts/instance.mjs').Exports} */ ((await WebAssembly.instantiate(module, imports)).exports);
  exports.start(1);
  send(exports, memory, request);
  return result;
}
