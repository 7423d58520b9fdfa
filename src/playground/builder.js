// The engine in a worker, where a new job cancels the last.

import startBrotli, { decompress } from 'brotli-dec-wasm/web';
import { compileUnshared } from '../npm/inline.mjs';
import { fetched } from './shelf.js';

/** @typedef {{ source: string, files: Map<string, ArrayBuffer>, format?: string }} Job without a `format`, it is for a draft */

/** @typedef {{ page: string, lines: Record<string, number> }} Unaudited A draft's page, before its audit. */

/** @type {Promise<WebAssembly.Module> | undefined} */
let engine;

/** It is packed with Brotli here, since a static host may send a file as it is, or only gzipped. */
async function load() {
  const bytesAt = async (/** @type {string} */ path) => new Uint8Array(await (await fetched(path)).arrayBuffer());
  const [packed] = await Promise.all([bytesAt('engine.brotli'), startBrotli({ module_or_path: bytesAt('brotli.wasm') })]);
  return compileUnshared(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(packed)));
}

export function loadEngine() {
  return engine ??= load().catch(error => {
    engine = undefined;
    throw error;
  });
}

export class Builder {
  /** @type {Worker | undefined} */
  #worker;
  /** Ends the job that is under way. @type {(() => void) | undefined} */
  #abandon;

  cancel() {
    this.#abandon?.();
  }

  /** Gives nothing if it is cancelled. @param {Job} job @param {(early: Unaudited) => void} [onUnaudited] @returns {Promise<any>} */
  run(job, onUnaudited) {
    this.cancel();
    const worker = this.#worker ??= new Worker('worker.js');
    return new Promise((resolve, reject) => {
      const dismiss = () => {
        worker.terminate();
        if (this.#worker === worker) this.#worker = this.#abandon = undefined;
      };
      const fail = (/** @type {Error} */ error) => {
        dismiss();
        reject(error);
      };
      this.#abandon = () => {
        dismiss();
        resolve(undefined);
      };
      worker.onerror = () => fail(new Error('its worker did not start'));
      worker.onmessage = ({ data: { unaudited, result, error } }) => {
        if (unaudited) return this.#worker === worker && onUnaudited?.(unaudited);
        if (error) return fail(new Error(error));
        this.#abandon = undefined;
        resolve(result);
      };
      loadEngine().then(module => worker.postMessage({ module, job })).catch(fail);
    });
  }
}
