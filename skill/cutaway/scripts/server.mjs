// The preview's port. The engine takes each request in turn, and says what the reply is.

import { on, once } from 'node:events';

/** @typedef {import('node:http').ServerResponse} Response */

/** @returns {import('./instance.mjs').Host} */
export function server() {
  /** @type {AsyncIterator<any[]>} */
  let requests;
  /** @type {Response} */
  let response;
  return {
    async listen(port) {
      // Every other command starts sooner without it.
      const { createServer } = await import('node:http');
      const listener = createServer();
      await once(listener.listen(port, '127.0.0.1'), 'listening');
      requests = on(listener, 'request');
      return /** @type {import('node:net').AddressInfo} */ (listener.address()).port;
    },
    async nextRequest() {
      [, response] = (await requests.next()).value;
      const { method, url, headersDistinct } = response.req;
      return { method, url, headers: Object.entries(headersDistinct).flatMap(([name, values = []]) => values.map(value => [name, value])) };
    },
    reply: ({ status, headers }, body) => void response.writeHead(status, Object.fromEntries(headers)).end(body),
  };
}
