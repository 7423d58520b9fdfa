// Under Node, one engine serves all calls in turn, on threads of its own.

import { Engine } from '../../skill/cutaway/scripts/threads.mjs';

/** @type {Engine | undefined} */
let engine;
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** @type {import('./api.mjs').Call} */
export function call(request, host) {
  const result = last.then(() => {
    if (!engine || engine.failure) engine = new Engine();
    return engine.call(request, host);
  });
  last = result.catch(() => {});
  return result;
}
