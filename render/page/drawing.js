// Keeps the drawing in step with the player, touching only what has changed: exact in SVG, or sketched on a canvas.

import { Canvas } from './canvas.js';
import { freshId } from './ids.js';
import { onNextFrame } from './loop.js';

/** Under a sketch, the SVG is brought up to date by so many parts a frame. */
const PARTS_AT_ONCE = 30;
/** A program that calls one of these on a part must find it where it is now. */
const MEASURES = /** @type {const} */ (['getBoundingClientRect', 'getClientRects', 'getBBox', 'getCTM', 'getScreenCTM']);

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
  #view;
  #svg;
  #lines;
  #prints;
  #canvas;
  #root = shape('g');
  /** @type {Map<string, Element>} */
  #parts = new Map();
  #plate = '';
  #shadows = shape('g');
  #cast = shape('g', { class: 'cw-cast' });
  /** @type {Element[]} */
  #movingShadows = [];
  /** What is yet to be done to the SVG. @type {(() => void)[]} */
  #changes = [];
  /** The latest painting is an exact one. */
  #isExact = true;
  /** @type {string[]} */
  #printed = [];
  #outlook = '';
  /** @type {Record<string, (this: SVGGraphicsElement, ...given: unknown[]) => unknown>} */
  #measures = {};

  /**
   * @param {Element} figure
   * @param {(surface: import('./canvas.js').Surface) => void} onResize
   * @param {() => void} catchUp paints exactly, at once
   */
  constructor(figure, onResize, catchUp) {
    const find = (/** @type {string} */ name) => /** @type {HTMLElement & SVGSVGElement} */ (figure.querySelector(`.cw-${name}`));
    this.#view = find('view');
    this.#svg = find('parts');
    this.#lines = find('lines');
    this.#prints = find('prints');
    this.#canvas = new Canvas(/** @type {HTMLCanvasElement} */ (figure.querySelector('.cw-canvas')), this.#view, onResize);
    const view = this.#view;
    for (const name of MEASURES) {
      this.#measures[name] = function (...given) {
        if (view.hasAttribute('data-sketched')) catchUp();
        return Reflect.apply(SVGGraphicsElement.prototype[name], this, given);
      };
    }
  }

  /** @param {import('./engine.js').Painting} painting @param {boolean} mayWait whether a sketch may stay up for some frames */
  update(painting, mayWait) {
    const { outlook, lines, sheet, boxes = [], bytes, prints, parts } = painting;
    if (!outlook) return;
    this.#follow(outlook);
    if (lines) setPaths(this.#lines, lines);
    this.#isExact = !sheet;
    if (sheet) {
      this.#canvas.draw(sheet, boxes, bytes);
      if (prints) this.#print(prints);
      this.#view.toggleAttribute('data-sketched', true);
      return;
    }
    this.#changes.push(...(parts ?? []).map(part => () => this.#change(part)), () => this.#finish(painting));
    if (mayWait && this.#view.hasAttribute('data-sketched')) onNextFrame(this.#goOn);
    else this.#work(Infinity);
  }

  #goOn = () => this.#work(PARTS_AT_ONCE);

  /** @param {number} most */
  #work(most) {
    for (const change of this.#changes.splice(0, most)) change();
    if (this.#changes.length > 0) onNextFrame(this.#goOn);
    else if (this.#isExact) this.#view.toggleAttribute('data-sketched', false);
  }

  /** The shadow on the ground is flat, so a transform takes it to any view. @param {import('./engine.js').Outlook} outlook */
  #follow({ isHome, ground: [a, b, c, d, right, down], window, closeness }) {
    if (this.#outlook === (this.#outlook = `${[a, b, c, d, right, down, window, closeness]}`)) return;
    const { x, y, width, height } = this.#svg.viewBox.baseVal;
    const [across, along] = [width, height].map(whole => (/** @type {number} */ length) => `${100 * length / whole}%`);
    const insets = window && [along(window[1] - y), across(x + width - window[2]), along(y + height - window[3]), across(window[0] - x)];
    const ground = isHome ? 'none' : `translate(${across(right)},${along(down)}) matrix(${[a, b, c, d]},0,0)`;
    const inset = insets?.join(' ') ?? '';
    this.#style('ground-layer', { transform: ground, 'transform-origin': `${across(-x)} ${along(-y)}` });
    this.#style('layers', { 'clip-path': inset && `inset(${inset} round 10px)` });
    this.#style('window', { inset, opacity: String(closeness) });
    this.#view.toggleAttribute('data-close', Boolean(window));
  }

  /** Never through a custom property, which would have every part's style worked out again. @param {string} name @param {Record<string, string>} styles */
  #style(name, styles) {
    const { style } = /** @type {HTMLElement} */ (this.#view.querySelector(`.cw-${name}`));
    for (const [property, value] of Object.entries(styles)) style.setProperty(property, value, 'important');
  }

  /** What is printed on a sketch. @param {import('./engine.js').Print[]} prints */
  #print(prints) {
    const [before, elements] = [this.#printed, [...this.#prints.children]];
    this.#printed = prints.map(String);
    prints.forEach((print, index) => {
      if (!elements[index]) this.#prints.append(engraving(print));
      else if (before[index] !== this.#printed[index]) elements[index].replaceWith(engraving(print));
    });
    for (const element of elements.slice(prints.length)) element.remove();
  }

  /** @param {import('./engine.js').PartChange} change */
  #change([key, x, y, id, shapes, engravings]) {
    const group = this.#parts.get(key) ?? Object.assign(shape('g', { 'data-part': id ?? '' }), this.#measures);
    this.#parts.set(key, group);
    assign(group, 'transform', `translate(${x} ${y})`);
    if (shapes) setPaths(group, shapes);
    if (engravings?.length) group.append(...engravings.map(engraving));
  }

  /** @param {import('./engine.js').Painting} painting */
  #finish({ order, plate, shadows }) {
    if (plate) {
      const id = freshId();
      const blur = shape('filter', { id, 'color-interpolation-filters': 'sRGB' }, shape('feGaussianBlur', { stdDeviation: '2' }));
      this.#shadows.replaceChildren(blur, shape('path', { class: 'cw-shadow', d: plate[1], filter: `url(#${id})` }), clipped(plate[2], this.#cast));
      this.#plate = plate[0];
      for (const shadow of this.#movingShadows.splice(0)) shadow?.remove();
    }
    for (const [place, data] of shadows ?? []) assign(this.#movingShadows[place] ??= this.#cast.appendChild(shape('path')), 'd', data);
    if (order) this.#arrange(order);
    if (!this.#root.parentNode) this.#svg.replaceChildren(this.#root);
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
    if (!kept.has(this.#plate)) this.#shadows.remove();
    const places = new Map([...this.#root.children].map((child, place) => [child, place]));
    const staying = longestRise(wanted.map(element => places.get(element) ?? -1));
    for (let index = wanted.length - 1; index >= 0; index--) {
      if (!staying.has(index)) this.#root.insertBefore(wanted[index], wanted[index + 1] ?? null);
    }
  }
}
