// What a reader would see of a figure. Each function runs in the page, in any browser.

/** The text that is too small, cut off, outside `bounds`, or over other text. Print on parts belongs to the drawing. */
export function misfits(bounds) {
  const figure = document.querySelector('cutaway-figure');
  const isShown = element => element.checkVisibility({ visibilityProperty: true }) && !element.closest('.cw-unseen');
  const texts = [...figure.querySelectorAll(':is(h1, p, b, small, dt, span, button):not(:has(*))')].filter(element => element.textContent && isShown(element));
  const boxesOf = element => {
    const range = document.createRange();
    range.selectNodeContents(element);
    return [...range.getClientRects()];
  };
  const holds = (outer, box) => box.left >= outer.left - 1 && box.right <= outer.right + 1 && box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  const window = { left: 0, top: 0, right: bounds.width, bottom: bounds.height ?? Infinity };
  const faultsOf = (element, index) => Object.entries({
    small: parseFloat(getComputedStyle(element).fontSize) < 11,
    outside: !boxesOf(element).every(box => holds(window, box)),
    'cut off': !boxesOf(element).every(box => holds(element.closest('.cw-stage, .cw-card').getBoundingClientRect(), box)),
    overlapping: texts.slice(0, index).flatMap(boxesOf).some(other => boxesOf(element).some(box => overlap(box, other))),
  }).filter(([, is]) => is).map(([fault]) => `${fault}: ${element.textContent}`);
  return [...texts.flatMap(faultsOf), ...holds(window, figure.getBoundingClientRect()) ? [] : ['outside: the card']];
}

/** The labels and badges that lie over a part. */
export function coveringLabels() {
  const figure = document.querySelector('cutaway-figure');
  const covers = spot => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    const points = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9]].map(([across, down]) => [x + across * width, y + down * height]);
    return points.some(point => document.elementsFromPoint(...point).some(element => element.closest('[data-part]')));
  };
  return [...figure.querySelectorAll('.cw-badge, .cw-label')].filter(spot => spot.checkVisibility() && covers(spot)).map(spot => spot.textContent);
}

/** Each element of a figure's card: where it is in the card, and how it is painted. */
export function appearance(figure) {
  const card = figure.querySelector('.cw-card');
  const origin = card.getBoundingClientRect();
  const PAINTED = ['color', 'backgroundColor', 'fontFamily', 'fontSize', 'fontWeight', 'listStyleType', 'textTransform', 'textShadow', 'boxShadow', 'direction'];
  const elements = [card, ...card.querySelectorAll(':not(svg *), [data-part] > :first-child')].filter(element => element.checkVisibility());
  return elements.map(element => {
    const [{ x, y, width, height }, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
    const extras = ['::before', '::after'].map(pseudo => getComputedStyle(element, pseudo).content);
    return { box: [x - origin.x, y - origin.y, width, height], paint: [element.tagName, ...(element.matches('svg *') ? ['fill', 'stroke', 'strokeWidth'] : PAINTED).map(name => style[name]), ...extras].join(' | ') };
  });
}
