// The worker that `waiting.mjs` sleeps on. It must always answer, so even its own loading may fail.

import { workerData } from 'node:worker_threads';

const { orders, signal } = workerData;
orders.on('message', async (/** @type {import('./figures.mjs').Order} */ order) => {
  const built = import('./figures.mjs').then(({ figureFor }) => figureFor(order));
  orders.postMessage(await built.then(figure => ({ figure }), error => ({ error })));
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
});
