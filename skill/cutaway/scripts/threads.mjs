// The engine under Node: worker threads on one memory, whose questions are answered here.

import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { MOST_MEMORY, answerOf, refusalOf } from './instance.mjs';

/** @typedef {import('./instance.mjs').Host} Host */
/** @typedef {{ threads: number } | { work: number, top: number }} Job the first thread's, or another's */
/**
 * @typedef {object} ThreadData
 * @property {WebAssembly.Module} module
 * @property {WebAssembly.Memory} memory
 * @property {import('node:worker_threads').MessagePort} answers
 * @property {Int32Array<SharedArrayBuffer>} signal
 * @property {Job} job
 */

export const ENGINE_FILE = new URL('engine.wasm', import.meta.url);
/** More take longer to start than they save. */
const MOST_THREADS = 8;
/** Formulas nested to their limits are walked by recursion. */
const STACK_MB = 64;
/** The standard library grows the memory for a few small lists of its own. */
const SPARE_PAGES = 64;

/** @type {WebAssembly.Module | undefined} */
let compiled;

/** It takes one call at a time, and keeps the process alive only during one. */
export class Engine {
  #module = compiled ??= new WebAssembly.Module(readFileSync(ENGINE_FILE));
  /** Whole from the start, since a thread may be slow to see another's growth. Pages that are not used cost nothing. */
  #memory = new WebAssembly.Memory({ initial: MOST_MEMORY - SPARE_PAGES, maximum: MOST_MEMORY, shared: true });
  /** @type {Worker[]} */
  #workers = [];
  /** @type {{ host: Host, resolve: (result: any) => void, reject: (error: Error) => void } | undefined} */
  #current;
  /** Why it takes no more calls. @type {Error | undefined} */
  failure;

  constructor({ isAlone = false } = {}) {
    const wanted = Number(process.env.RAYON_NUM_THREADS) || availableParallelism();
    this.#spawn({ threads: isAlone ? 1 : Math.min(wanted, MOST_THREADS) });
  }

  /** @param {unknown} request @param {Host} host @returns {Promise<any>} */
  call(request, host) {
    const [first] = this.#workers;
    first.ref();
    first.postMessage(request);
    return new Promise((resolve, reject) => { this.#current = { host, resolve, reject }; }).finally(() => first.unref());
  }

  /** @param {Job} job */
  #spawn(job) {
    const { port1: answers, port2: answering } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(4));
    /** @type {ThreadData} */
    const workerData = { module: this.#module, memory: this.#memory, answers, signal, job };
    // The host's own flags, such as `--input-type`, may not suit a worker.
    const options = { workerData, transferList: [answers], execArgv: [], resourceLimits: { stackSizeMb: STACK_MB } };
    const worker = new Worker(new URL('thread.mjs', import.meta.url), options);
    worker.on('message', async ({ question, bytes }) => {
      answering.postMessage(await this.#answer(question, bytes).then(answerOf, refusalOf));
      Atomics.store(signal, 0, 1);
      Atomics.notify(signal, 0);
    });
    worker.on('error', error => this.#fail(/** @type {Error} */ (error)));
    worker.unref();
    this.#workers.push(worker);
  }

  /** @param {[string, ...any[]]} question @param {Uint8Array} bytes */
  async #answer([name, ...given], bytes) {
    if (name === 'spawn') return this.#spawn({ work: given[0], top: given[1] });
    if (name === 'answer') return this.#current?.resolve(given[0]);
    return this.#current?.host[name](...given, bytes);
  }

  /** After a trap the memory cannot be trusted. @param {Error} error */
  #fail(error) {
    this.failure = error;
    for (const worker of this.#workers) worker.terminate();
    this.#current?.reject(error);
  }
}
