// The live figure. It has a frame of its own, since it fits itself to its window.

export class Stage {
  #frame;
  /** @type {Promise<Document>} */
  #page;
  /** @type {Map<string, number>} */
  #lines = new Map();

  /** @param {HTMLIFrameElement} frame @param {(line: number) => void} onPart */
  constructor(frame, onPart) {
    this.#frame = frame;
    this.#page = new Promise(resolve => {
      const page = () => /** @type {Document} */ (frame.contentDocument);
      if (page().URL !== 'about:blank' && page().readyState === 'complete') resolve(page());
      else frame.addEventListener('load', () => resolve(page()), { once: true });
    });
    // A part that works an input takes the pointer, and with it the click.
    this.#page.then(page => page.addEventListener('pointerdown', ({ target }) => {
      const line = this.#lines.get(/** @type {Element} */ (target).closest('[data-part]')?.getAttribute('data-part') ?? '');
      if (line) onPart(line);
    }, { capture: true }));
  }

  /** Until the next is shown, the figure is not that of the text. */
  dim() {
    this.#frame.toggleAttribute('data-stale', true);
  }

  /** @param {string} html an HTML output @param {Record<string, number>} lines where each part is written */
  async show(html, lines) {
    const { body } = await this.#page;
    this.#lines = new Map(Object.entries(lines));
    body.innerHTML = html.slice(html.indexOf('<cutaway-figure'), html.lastIndexOf('</main>'));
    this.#frame.removeAttribute('data-stale');
  }
}
