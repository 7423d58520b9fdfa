// `figureFor`, for a caller that cannot wait on a promise. A worker builds, while this thread sleeps.

import { MessageChannel, Worker, receiveMessageOnPort } from 'node:worker_threads';

/** @type {{ port: import('node:worker_threads').MessagePort, signal: Int32Array<SharedArrayBuffer> } | undefined} */
let builder;

function startBuilder() {
  const [{ port1: port, port2: orders }, signal] = [new MessageChannel(), new Int32Array(new SharedArrayBuffer(4))];
  new Worker(new URL('builder.mjs', import.meta.url), { workerData: { orders, signal }, transferList: [orders], execArgv: [] }).unref();
  return { port, signal };
}

/** @param {import('./figures.mjs').Order} order @returns {import('./figures.mjs').Figure} */
export function figureNow(order) {
  const { port, signal } = builder ??= startBuilder();
  Atomics.store(signal, 0, 0);
  port.postMessage(order);
  while (Atomics.load(signal, 0) === 0) Atomics.wait(signal, 0, 0);
  const { figure, error } = /** @type {{ message: any }} */ (receiveMessageOnPort(port)).message;
  if (error) throw error;
  return figure;
}
