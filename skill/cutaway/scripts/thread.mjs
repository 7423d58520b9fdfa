// One of the engine's threads. It puts each question to the main thread, and sleeps until that answers.

import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { importsFor, send } from './instance.mjs';

/** @type {import('./threads.mjs').ThreadData} */
const { module, memory, answers, signal, job } = workerData;
const main = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);

/** @type {Parameters<typeof importsFor>[1]} */
function ask(question, bytes) {
  Atomics.store(signal, 0, 0);
  main.postMessage({ question, bytes }, [bytes.buffer]);
  // The last answer's wake-up may come late.
  while (Atomics.load(signal, 0) === 0) Atomics.wait(signal, 0, 0);
  return receiveMessageOnPort(answers)?.message;
}

const exports = /** @type {import('./instance.mjs').Exports} */ (new WebAssembly.Instance(module, importsFor(memory, ask)).exports);
if ('threads' in job) {
  exports.start(job.threads);
  main.on('message', request => send(exports, memory, request));
} else {
  exports.__stack_pointer.value = job.top;
  exports.__wasm_init_tls(job.top);
  exports.work(job.work);
}
