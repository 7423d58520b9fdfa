// Shows the player's sketches. The canvas lies on the screen's own pixels, so that nothing has to scale it.

/** More pixels than this take longer to fill than they are worth. */
const MOST_PIXELS = 4e6;

/** @typedef {[columns: number, rows: number, line: number]} Surface */

export class Canvas {
  #element;
  #context;
  /** Pixels to each of CSS. */
  #ratio = 1;
  #placed = '';

  /** @param {HTMLCanvasElement} element @param {Element} view what the drawing fills @param {(surface: Surface) => void} onResize */
  constructor(element, view, onResize) {
    this.#element = element;
    this.#context = /** @type {CanvasRenderingContext2D} */ (element.getContext('2d'));
    // Asking for the size in each frame would force a layout.
    new ResizeObserver(([{ contentRect: { width, height }, devicePixelContentBoxSize }]) => {
      this.#ratio = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
      const [columns, rows] = [width, height].map(length => Math.round(length * this.#ratio));
      const { inlineSize = 0, blockSize = 0 } = devicePixelContentBoxSize?.[0] ?? {};
      const isSnapped = Math.abs(inlineSize - columns) <= 1;
      onResize([isSnapped ? inlineSize : columns, isSnapped ? blockSize : rows, parseFloat(getComputedStyle(view).getPropertyValue('--line')) || 1]);
    }).observe(view);
  }

  /** @param {number[]} sheet @param {number[][]} boxes @param {Uint8Array} bytes */
  draw(sheet, boxes, bytes) {
    const [left, top, width, height] = sheet;
    if (this.#element.width !== width || this.#element.height !== height) Object.assign(this.#element, { width, height });
    if (this.#placed !== (this.#placed = `${sheet} ${this.#ratio}`)) {
      ['left', 'top', 'across', 'down'].forEach((name, index) => this.#element.style.setProperty(`--${name}`, `${sheet[index] / this.#ratio}px`));
    }
    let start = bytes.byteOffset;
    for (const [x, y, columns, rows] of boxes.filter(box => box[2] > 0 && box[3] > 0)) {
      const pixels = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (bytes.buffer), start, 4 * columns * rows);
      this.#context.putImageData(new ImageData(pixels, columns), x - left, y - top);
      start += pixels.length;
    }
  }
}
