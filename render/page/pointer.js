// Pointing at the drawing: highlighting, clicking parts, and dragging them along their joints.

/** A part that moves less than this over its slider's range is dragged sideways instead. */
const LEAST_TRAVEL = 12;
const SIDEWAYS_TRAVEL = 320;

/** @typedef {[number, number]} Point */

/**
 * The share of `track` that is nearest to `point`. A small price on distance from `current` keeps
 * a knob from jumping across the gap between its ends.
 * @param {Point[]} track @param {Point} point @param {number} current
 */
function nearestShare(track, [x, y], current) {
  let [best, least] = [current, Infinity];
  for (let step = 1; step < track.length; step++) {
    const [[left, top], [right, bottom]] = [track[step - 1], track[step]];
    const [across, down] = [right - left, bottom - top];
    const along = Math.min(1, Math.max(0, ((x - left) * across + (y - top) * down) / (across ** 2 + down ** 2 || 1)));
    const share = (step - 1 + along) / (track.length - 1);
    const cost = Math.hypot(x - left - across * along, y - top - down * along) + 60 * (share - current) ** 2;
    if (cost < least) [best, least] = [share, cost];
  }
  return best;
}

/**
 * @param {HTMLElement} figure
 * @param {import('./engine.js').Engine} engine
 * @param {import('./controls.js').Controls} controls
 * @param {import('./controls.js').Actions} actions
 */
export function followPointer(figure, engine, controls, actions) {
  const stage = /** @type {HTMLElement} */ (figure.querySelector('.cw-stage'));
  const svg = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
  /** @type {{ input: number, track: Point[], share: number } | undefined} */
  let drag;

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  const locate = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    return [x, y];
  };
  /** @param {{ clientX: number, clientY: number }} event */
  const pick = event => engine.pick(...locate(event));
  /** @param {[number, number][]} handles */
  const slider = handles => handles.find(([input]) => engine.inputs[input].kind === 'slider')?.[0];
  /** @param {[number, number][]} handles */
  const hover = handles => engine.inputs.forEach(({ kind }, input) => kind === 'hover' && actions.give(input, handles.find(([found]) => found === input)?.[1] ?? -1));

  stage.addEventListener('pointerdown', event => {
    const input = slider(pick(event).handles);
    if (input === undefined || event.button !== 0) return;
    const [[x, y], share] = [locate(event), controls.share(input)];
    let track = engine.track(input, x, y);
    if (!track.some(([left, top]) => Math.hypot(left - track[0][0], top - track[0][1]) > LEAST_TRAVEL)) {
      track = [[x - share * SIDEWAYS_TRAVEL, y], [x + (1 - share) * SIDEWAYS_TRAVEL, y]];
    }
    drag = { input, track, share };
    stage.setPointerCapture(event.pointerId);
    actions.touch();
  });
  stage.addEventListener('pointermove', event => {
    if (drag) {
      const [low, high] = engine.inputs[drag.input].options.map(Number);
      drag.share = nearestShare(drag.track, locate(event), drag.share);
      actions.give(drag.input, Math.min(high, low + (high - low) * drag.share));
      return;
    }
    const { label, handles } = pick(event);
    const text = /** @type {Element} */ (event.target).closest('.cw-label, .cw-tag');
    actions.highlight(text ? Number(text.getAttribute('data-label')) : label, ...(handles[0] ?? [-1, -1]));
    stage.style.cursor = slider(handles) === undefined ? (handles.length ? 'pointer' : '') : 'grab';
    hover(handles);
  });
  stage.addEventListener('lostpointercapture', () => { drag = undefined; });
  stage.addEventListener('pointerleave', event => {
    actions.highlight(-1, -1, -1);
    if (event.pointerType !== 'touch') hover([]);
  });
  stage.addEventListener('click', event => {
    // So that the figure's keys work after a click on it.
    figure.focus({ preventScroll: true });
    actions.touch();
    for (const [input, copy] of pick(event).handles) controls.work(input, copy);
  });
  // Only a touch on a part that can be dragged keeps the page from scrolling.
  stage.addEventListener('touchstart', event => slider(pick(event.touches[0]).handles) !== undefined && event.preventDefault(), { passive: false });
}
