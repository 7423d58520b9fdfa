// Keeps the SVG in step with the player, touching only what has changed.

import { Canvas } from './canvas.js';
import { freshId } from './ids.js';

/** @param {string} name @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

/** A group that holds `child`, clipped to path data. @param {string} data @param {Element} child */
function clipped(data, child) {
  const id = freshId();
  return shape('g', {}, shape('clipPath', { id }, shape('path', { d: data })), shape('g', { 'clip-path': `url(#${id})` }, child));
}

/** @param {Element} element @param {string} name @param {string} value */
export function assign(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Makes the children of `group` the paths of `shapes`, which are classes and data in turn. @param {Element} group @param {string[]} shapes */
function setPaths(group, shapes) {
  while (group.children.length > shapes.length / 2 || group.lastElementChild?.matches(':not(path)')) group.lastElementChild?.remove();
  for (let index = 0; index < shapes.length / 2; index++) {
    const path = group.children[index] ?? group.appendChild(shape('path'));
    assign(path, 'class', shapes[2 * index]);
    assign(path, 'd', shapes[2 * index + 1]);
  }
}

/** @param {import('./engine.js').Print} print */
function engraving([text, className, matrix, clip]) {
  const letters = shape('text', { class: className, y: '7', transform: `matrix(${matrix.join(' ')})scale(.05)` }, text);
  return clip ? clipped(clip, letters) : letters;
}

/** The longest run of `places` that rises, as a set: those elements need not move. @param {number[]} places */
function longestRise(places) {
  /** @type {number[]} */
  const ends = [];
  const before = places.map((place, index) => {
    let length = ends.length;
    while (length > 0 && places[ends[length - 1]] >= place) length--;
    if (place >= 0) ends[length] = index;
    return ends[length - 1];
  });
  const rise = new Set();
  for (let index = ends.at(-1); index !== undefined; index = before[index]) rise.add(index);
  return rise;
}

export class Drawing {
  #svg;
  #lines;
  #canvas;
  #root = shape('g');
  /** @type {Map<string, Element>} */
  #parts = new Map();
  #plate = '';
  #shadows = shape('g');
  #cast = shape('g', { class: 'cw-cast' });
  /** @type {Element[]} */
  #movingShadows = [];
  #started = false;

  /** @param {Element} figure */
  constructor(figure) {
    this.#svg = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
    this.#lines = /** @type {Element} */ (figure.querySelector('.cw-lines'));
    this.#canvas = new Canvas(/** @type {HTMLCanvasElement} */ (figure.querySelector('.cw-canvas')), this.#svg);
  }

  /** @param {import('./engine.js').Painting} painting */
  update({ parts, order, plate, shadows, lines, classes, prints, strokes }) {
    if (!parts) return;
    for (const [key, x, y, id, shapes, engravings] of parts) {
      const group = this.#parts.get(key) ?? shape('g', { 'data-part': id ?? '' });
      this.#parts.set(key, group);
      assign(group, 'transform', `translate(${x} ${y})`);
      if (shapes) setPaths(group, shapes);
      if (engravings?.length) group.append(...engravings.map(engraving));
    }
    if (plate) {
      const id = freshId();
      const blur = shape('filter', { id, 'color-interpolation-filters': 'sRGB' }, shape('feGaussianBlur', { stdDeviation: '2' }));
      this.#shadows.replaceChildren(blur, shape('path', { class: 'cw-shadow', d: plate[1], filter: `url(#${id})` }), clipped(plate[2], this.#cast));
      this.#plate = plate[0];
      for (const shadow of this.#movingShadows.splice(0)) shadow?.remove();
    }
    for (const [place, data] of shadows ?? []) assign(this.#movingShadows[place] ??= this.#cast.appendChild(shape('path')), 'd', data);
    if (order) this.#arrange(order);
    if (lines) setPaths(this.#lines, lines);
    if (!this.#started) this.#svg.replaceChildren(this.#root);
    this.#started = true;
    if (classes) this.#canvas.draw(classes, strokes, prints ?? []);
  }

  /** @param {string[]} order */
  #arrange(order) {
    const kept = new Set(order);
    for (const [key, group] of this.#parts) {
      if (kept.has(key)) continue;
      group.remove();
      this.#parts.delete(key);
    }
    const wanted = order.flatMap(key => [/** @type {Element} */ (this.#parts.get(key)), ...(key === this.#plate ? [this.#shadows] : [])]);
    const places = new Map([...this.#root.children].map((child, place) => [child, place]));
    const staying = longestRise(wanted.map(element => places.get(element) ?? -1));
    for (let index = wanted.length - 1; index >= 0; index--) {
      if (!staying.has(index)) this.#root.insertBefore(wanted[index], wanted[index + 1] ?? null);
    }
  }
}
