// Places the labels for a view other than home: in the same two columns, in the order of their dots.

/** These are in the drawing's units, at the usual size of text, as `render/src/card` has them. */
const STANDOFF = 26;
const GAP = 14;
const ROW_RISE = 13;
const ROW_GAP = 12;
const STEM = 26;
const NARROWEST = 90;
const WIDEST = 236;
const PLACING = ['x', 'y', 'align', 'side', 'room'];

/** @typedef {{ label: number, text: HTMLElement, badge?: HTMLElement, dot: number[] }} Entry */

/** Moves boxes, each its top and its height, as little as keeps them apart and between two heights. @param {number[][]} boxes @param {number} top @param {number} bottom */
function stack(boxes, top, bottom) {
  for (const box of boxes) top = (box[0] = Math.max(box[0], top)) + box[1];
  for (const box of boxes.toReversed()) bottom = box[0] = Math.min(box[0], bottom - box[1]);
}

/** Takes back what `arrange` has set. @param {HTMLElement} spot */
export function sendHome(spot) {
  for (const name of PLACING) spot.style.removeProperty(`--${name}`);
}

/** @param {Element} figure @param {Entry[]} entries @param {number[]} room the object's @returns {Map<number, number[]>} where each leader ends */
export function arrange(figure, entries, [left, top, right, bottom]) {
  const view = /** @type {HTMLElement} */ (figure.querySelector('.cw-view'));
  const [box, style] = [/** @type {SVGSVGElement} */ (view.querySelector('svg')).viewBox.baseVal, getComputedStyle(view)];
  const [viewX, viewY, scale] = ['x', 'y', 'k'].map(name => Number(style.getPropertyValue(`--${name}`)));
  const zoom = view.offsetWidth / box.width;
  const [middleX, middleY] = [box.x - viewX, box.y - viewY];
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (view.parentElement);
  const [halfWidth, halfHeight] = [offsetWidth / zoom / 2, offsetHeight / zoom / 2];
  const set = (/** @type {HTMLElement} */ spot, /** @type {Record<string, number | string>} */ values) => {
    for (const [name, value] of Object.entries(values)) spot.style.setProperty(`--${name}`, String(value), 'important');
  };
  const put = (/** @type {HTMLElement} */ spot, /** @type {number} */ x, /** @type {number} */ y) => set(spot, { x: x - middleX, y: y - middleY });

  /** @type {Map<number, number[]>} */
  const ends = new Map();
  /** @type {number[][]} */
  const taken = [];
  /** Raises a box, its middle and its foot, until it is clear of the others. */
  const raised = (/** @type {number[]} */ [x, foot], /** @type {HTMLElement} */ spot) => {
    const [width, height] = [spot.offsetWidth / zoom + 6, spot.offsetHeight / zoom + 4];
    while (taken.some(other => Math.abs(other[0] - x) < (other[2] + width) / 2 && foot > other[1] - other[3] && foot - height < other[1])) foot -= 4;
    taken.push([x, foot, width, height]);
    return [x, foot, height];
  };
  const listed = [];
  for (const entry of entries.toSorted((a, b) => b.dot[1] - a.dot[1])) {
    const { label, text, badge, dot } = entry;
    const spot = badge?.offsetWidth ? badge : badge ? undefined : text;
    if (!spot) {
      listed.unshift(entry);
      continue;
    }
    const [x, foot, height] = raised([dot[0], Math.max(dot[1] - STEM * scale, middleY - halfHeight + spot.offsetHeight / zoom + 4)], spot);
    put(spot, x, badge ? foot - height / 2 : foot - height);
    set(spot, { align: 0.5 });
    ends.set(label, [x, badge ? foot - height / 2 : foot]);
  }

  const edges = [left - STANDOFF * scale, right + STANDOFF * scale];
  const rooms = [edges[0] - middleX + halfWidth, middleX + halfWidth - edges[1]].map(room => room - 12);
  const sideOf = (/** @type {Entry} */ { dot }) => {
    const nearer = Number(dot[0] > (left + right) / 2);
    return rooms[nearer] < NARROWEST * scale && rooms[1 - nearer] > rooms[nearer] ? 1 - nearer : nearer;
  };
  for (const side of [0, 1]) {
    const column = listed.filter(entry => sideOf(entry) === side);
    for (const { text } of column) set(text, { align: 1 - side, side: side ? 'left' : 'right', room: Math.min(rooms[side], WIDEST * scale) });
    const boxes = column.map(({ text, dot }) => [dot[1] - ROW_RISE * scale, text.offsetHeight / zoom + ROW_GAP * scale]);
    stack(boxes, Math.max(middleY - halfHeight, top - 36 * scale), Math.min(middleY + halfHeight, bottom + 48 * scale));
    column.forEach(({ label, text }, index) => {
      put(text, edges[side], boxes[index][0]);
      ends.set(label, [edges[side] + (side ? -GAP : GAP) * scale, boxes[index][0] + ROW_RISE * scale]);
    });
  }
  return ends;
}
