// Pointing at the drawing: highlighting, clicking parts, dragging them along their joints, and turning it.

/** A part that its slider hardly moves is dragged sideways instead, this far for the whole range. */
const SIDEWAYS_TRAVEL = 320;
/** A pointer that has gone further than this since it went down is dragging, and clicks nothing. In CSS pixels. */
const SLOP = 6;
/** A drag across all of the stage turns the figure by this much. */
const DEGREES_ACROSS = 300;

/** @typedef {[number, number]} Point */
/** @typedef {[input: number, copy: number][]} Handles */

/**
 * @param {HTMLElement} figure
 * @param {import('./engine.js').Engine} engine
 * @param {import('./controls.js').Controls} controls
 * @param {import('./controls.js').Actions} actions
 */
export function followPointer(figure, engine, controls, actions) {
  const stage = /** @type {HTMLElement} */ (figure.querySelector('.cw-stage'));
  const svg = /** @type {SVGSVGElement} */ (figure.querySelector('.cw-parts'));
  /** @type {{ x: number, y: number, handles: Handles, hasMoved: boolean, isOver?: boolean } | undefined} Where the pointer went down, and on what. */
  let press;
  /** @type {((point: Point) => void) | undefined} */
  let dragTo;
  /** @type {number | undefined} Where the pointer that turns the figure last was. */
  let turnedAt;

  /** Some browsers leave a host's CSS transforms out of `getScreenCTM`. @param {{ clientX: number, clientY: number }} event @returns {Point} */
  const locate = ({ clientX, clientY }) => {
    const [box, view] = [/** @type {Element} */ (svg.closest('.cw-view')).getBoundingClientRect(), svg.viewBox.baseVal];
    return [view.x + (clientX - box.x) / box.width * view.width, view.y + (clientY - box.y) / box.height * view.height];
  };
  /** @param {{ clientX: number, clientY: number }} event */
  const pick = event => engine.pick(...locate(event));
  /** @param {Handles} handles */
  const slider = handles => handles.find(([input]) => engine.inputs[input].kind === 'slider')?.[0];
  /** @param {Handles} handles */
  const hover = handles => engine.inputs.forEach(({ kind }, input) => kind === 'hover' && actions.give(input, handles.find(([found]) => found === input)?.[1] ?? -1));

  /** @param {number} input @param {Point} from @returns {(point: Point) => void} */
  const grab = (input, from) => {
    const [[low, high], share] = [engine.inputs[input].options.map(Number), controls.share(input)];
    const sideways = (/** @type {Point} */ [x]) => low + (high - low) * (share + (x - from[0]) / SIDEWAYS_TRAVEL);
    const valueAt = engine.grab(input, ...from) ? (/** @type {Point} */ point) => engine.drag(...point) : sideways;
    return point => actions.give(input, Math.min(high, Math.max(low, valueAt(point))));
  };

  stage.addEventListener('pointerdown', event => {
    const { handles } = pick(event);
    const input = slider(handles);
    press = { x: event.clientX, y: event.clientY, handles, hasMoved: false };
    if (input === undefined || event.button !== 0) return;
    dragTo = grab(input, locate(event));
    stage.setPointerCapture(event.pointerId);
    actions.touch();
  });
  stage.addEventListener('pointermove', event => {
    if (press) press.hasMoved ||= event.buttons > 0 && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP;
    if (dragTo) return dragTo(locate(event));
    if (event.buttons === 0) press &&= { ...press, isOver: true };
    // What is more up or down than across is a scroll.
    const across = press && !press.isOver && event.buttons === 1 ? Math.abs(event.clientX - press.x) : 0;
    if (turnedAt === undefined && press && across > Math.max(SLOP, Math.abs(event.clientY - press.y))) {
      turnedAt = press.x;
      stage.setPointerCapture(event.pointerId);
    }
    if (turnedAt !== undefined) {
      const degrees = (turnedAt - event.clientX) / stage.clientWidth * DEGREES_ACROSS;
      turnedAt = event.clientX;
      return actions.move(() => engine.turnBy(degrees));
    }

    const { label, handles } = pick(event);
    const text = /** @type {Element} */ (event.target).closest('.cw-spot');
    actions.highlight(text ? Number(text.getAttribute('data-label')) : label, ...(handles[0] ?? [-1, -1]));
    stage.dataset.cursor = slider(handles) === undefined ? (handles.length ? 'pointer' : '') : 'grab';
    hover(handles);
  });
  stage.addEventListener('lostpointercapture', event => {
    // A touch is first captured by the element under it, which loses it to the stage.
    if (event.target !== stage) return;
    if (turnedAt !== undefined) actions.move(() => engine.settle(0));
    dragTo = turnedAt = undefined;
  });
  stage.addEventListener('pointerleave', event => {
    actions.highlight(-1, -1, -1);
    if (event.pointerType !== 'touch') hover([]);
  });
  stage.addEventListener('click', event => {
    // So that the figure's keys work after a click on it.
    figure.focus({ preventScroll: true });
    actions.touch();
    const handles = press?.hasMoved ? [] : press?.handles ?? pick(event).handles;
    press = undefined;
    for (const [input, copy] of handles) controls.work(input, copy);
  });
  // Only a touch on a part that can be dragged keeps the page from scrolling.
  stage.addEventListener('touchstart', event => slider(pick(event.touches[0]).handles) !== undefined && event.preventDefault(), { passive: false });
}
