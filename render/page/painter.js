// What runs in the worker: a second player for each figure, which paints the states that the first one sends.

/**
 * @typedef {object} Errand
 * @property {number} id the figure's
 * @property {{ module: WebAssembly.Module, bundle: ArrayBuffer }} [opening] with the first commission
 * @property {Uint8Array} [commission] without one, the figure is closed
 * @property {boolean} [afresh] another player has drawn since
 */
/** @typedef {{ id: number, text: string, bytes: Uint8Array }} Delivery */

/** It may be sent to the worker as text, so it uses nothing from outside itself. */
export function servePaintings() {
  /** @type {Map<number, import('./engine.js').Exports>} */
  const players = new Map();
  /** @param {import('./engine.js').Exports} player @param {Uint8Array} bytes */
  const give = (player, bytes) => {
    const place = player.reserve(bytes.length);
    new Uint8Array(player.memory.buffer).set(bytes, place);
  };
  addEventListener('message', (/** @type {MessageEvent<Errand>} */ { data: { id, opening, commission, afresh } }) => {
    if (opening) {
      const player = /** @type {import('./engine.js').Exports} */ (new WebAssembly.Instance(opening.module).exports);
      give(player, new Uint8Array(opening.bundle));
      player.open();
      players.set(id, player);
    }
    const player = players.get(id);
    if (!player || !commission) return void players.delete(id);

    if (afresh) player.request(15, 0, 0, 0);
    give(player, commission);
    const places = player.fulfil();
    const { buffer } = player.memory;
    const words = new Uint32Array(buffer, places, 6);
    const text = new Uint8Array(buffer, words[0], words[1]);
    const bytes = new Uint8Array(buffer, words[4], words[5]).slice();
    postMessage({ id, text: new TextDecoder().decode(text), bytes }, { transfer: [bytes.buffer] });
  });
}
