// The small canvas that shows one effect over the drawing, clipped to what shows of it.

/** @typedef {import('./readback.js').Area} Area */

export class Patch {
  #canvas = document.createElement('canvas');
  #view;
  /** Path data. */
  #clip = '';
  /** Where the effect is now. */
  #place = [0, 0];
  /** Differs whenever the canvas would. */
  #painted = '';

  /** @param {Element} holder @param {Area} view what the holder covers */
  constructor(holder, view) {
    this.#view = view;
    holder.append(this.#canvas);
  }

  /** @param {number[]} place @param {string} clip */
  follow(place, clip) {
    this.#place = place;
    this.#clip = clip;
  }

  /** The pixels may be some frames old, so they are moved as far as the effect has since. @param {import('./readback.js').Shaded} shaded */
  paint({ job: { area, uniforms, columns, rows }, image }) {
    const wanted = `${this.#clip} ${this.#place} ${uniforms} ${columns}`;
    if (wanted === this.#painted) return;
    this.#painted = wanted;

    const x = area.x + this.#place[0] - uniforms[0];
    const y = area.y + this.#place[1] - uniforms[1];
    this.#cover({ ...area, x, y });
    if (this.#canvas.width !== columns || this.#canvas.height !== rows) Object.assign(this.#canvas, { width: columns, height: rows });

    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
    context.putImageData(image, 0, 0);

    const [scaleX, scaleY] = [columns / area.width, rows / area.height];
    context.setTransform(scaleX, 0, 0, scaleY, -x * scaleX, -y * scaleY);
    context.globalCompositeOperation = 'destination-in';
    context.fill(new Path2D(this.#clip));
  }

  /** @param {Area} area */
  #cover(area) {
    const view = this.#view;
    const shares = { left: (area.x - view.x) / view.width, top: (area.y - view.y) / view.height, across: area.width / view.width, down: area.height / view.height };
    for (const [name, share] of Object.entries(shares)) this.#canvas.style.setProperty(`--${name}`, `${100 * share}%`);
  }

  remove() {
    this.#canvas.remove();
  }
}
