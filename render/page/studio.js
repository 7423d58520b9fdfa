// The one worker that paints for every figure on the page, where the page's policy allows one.

import { servePaintings } from './painter.js';

/** `render/src/page/runtime.rs` knows the worker by it. */
const WORKER_NAME = 'cutaway-painter';
/** The address of this script, if it is a file by itself. */
const ownAddress = 'cutawayRuntime' in globalThis && /** @type {HTMLScriptElement | null | undefined} */ (globalThis.document?.currentScript)?.src;

/** @type {Worker | null | undefined} Null once it is known that there is none. */
let worker;
/** @type {Map<number, (delivery?: import('./painter.js').Delivery) => void>} */
const clients = new Map();
let lastId = 0;

function fail() {
  worker?.terminate();
  worker = null;
  for (const onDelivery of [...clients.values()]) onDelivery();
}

function start() {
  // A policy that lets the script in lets it start itself, and may well refuse a blob.
  const isOwn = ownAddress && ownAddress.startsWith(`${origin}/`);
  const address = isOwn ? ownAddress : URL.createObjectURL(new Blob([`(${servePaintings})()`], { type: 'text/javascript' }));
  try {
    worker = new Worker(address, { name: WORKER_NAME });
    worker.onmessage = ({ data }) => clients.get(data.id)?.(data);
    worker.onerror = event => {
      event.preventDefault();
      fail();
    };
  } catch {
    worker = null;
  }
}

/** @typedef {{ send(errand: Omit<import('./painter.js').Errand, 'id'>): void, close(): void }} Booking */

/** @param {(delivery?: import('./painter.js').Delivery) => void} onDelivery is given nothing if the worker fails @returns {Booking | undefined} */
export function book(onDelivery) {
  if (worker === undefined) start();
  if (!worker) return undefined;
  const id = ++lastId;
  clients.set(id, onDelivery);
  return {
    send: errand => worker?.postMessage({ id, ...errand }),
    close() {
      clients.delete(id);
      worker?.postMessage({ id });
    },
  };
}
