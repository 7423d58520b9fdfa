// A live figure: when its time runs, and when it is drawn.

import { CameraControls } from './camera.js';
import { Controls } from './controls.js';
import { Drawing } from './drawing.js';
import { Easel } from './easel.js';
import { Effects } from './effects/effects.js';
import { onNextFrame } from './loop.js';
import { followPointer } from './pointer.js';
import { isDark } from './theme.js';
import { Words, write } from './words.js';

/** How far the first frame after a sleep goes, in seconds. */
const FIRST_FRAME = 1 / 60;
/** After a stall the figure slows down and does not leap. */
const LONGEST_FRAME = 0.25;
/** With reduced motion, the seconds from an action to its first still, and from one still to the next. */
const FIRST_STILL = 0.3;
const NEXT_STILL = 1;
const LONGER_THAN_A_GLIDE = 10;

/**
 * `paused`: time stands. `motion`: it runs, and each frame is drawn. With reduced motion it is `waiting` for an action
 * instead, after which time runs as it does for any reader, and is shown in `stills`.
 * @typedef {'paused' | 'motion' | 'waiting' | 'stills'} Pace
 */

export class Playback {
  /** How many times the drawing has changed. */
  frames = 0;
  #figure;
  #engine;
  #easel;
  #drawing;
  #effects;
  #words;
  #controls;
  #camera;
  #playButton;
  #calm = matchMedia('(prefers-reduced-motion: reduce)');
  /** @type {Pace} */
  #pace = this.#calm.matches ? 'waiting' : 'motion';
  /** The figure's owner keeps it paused, whatever the reader does. */
  #isHeld = false;
  #visible = false;
  /** The tour starts when the figure is first seen, unless something has happened to it by then. */
  #untouched = true;
  /** A program has given an input, whose result is to be tried for at the next frame. */
  #owesResult = false;
  #untilStill = 0;
  /** @type {number | undefined} When the last frame was drawn, unless the figure has slept since. */
  #time;
  /** The last painting needs another though the model sleeps. */
  #lingers = false;
  /** The view is changing. */
  #isTurning = false;
  #isAway = false;
  #highlighted = '';
  #lastValues;
  /** @type {import('./engine.js').Value[]} */
  #inputs = [];

  /** @param {HTMLElement} figure @param {import('./engine.js').Engine} engine @param {AbortSignal} signal ends it */
  constructor(figure, engine, signal) {
    const button = (/** @type {string} */ name) => /** @type {HTMLButtonElement} */ (figure.querySelector(`.cw-${name}`));
    const actions = {
      give: (/** @type {number} */ input, /** @type {number} */ number) => this.#act(input, number),
      highlight: (/** @type {[number, number, number]} */ ...what) => this.#highlight(...what),
      touch: () => this.#touch(),
      move: (/** @type {() => void} */ change) => {
        this.#touch();
        this.#moveCamera(change);
      },
    };
    this.#figure = figure;
    this.#engine = engine;
    this.#easel = new Easel(engine, painting => painting ? this.#receive(painting) : this.#draw());
    const onResize = (/** @type {import('./canvas.js').Surface} */ surface) => {
      engine.setSurface(surface);
      this.#words.resize();
      if (this.#isAway) this.wake();
    };
    this.#drawing = new Drawing(figure, onResize, () => {
      // No exact picture is made of a camera on its way.
      if (!this.#isTurning) this.#draw();
    });
    this.#effects = new Effects(figure);
    this.#words = new Words(figure);
    this.#controls = new Controls(figure, engine.inputs, actions, signal);
    this.#camera = new CameraControls(figure, engine, actions.move, signal);
    followPointer(figure, engine, this.#controls, actions);

    this.#playButton = button('play');
    this.#playButton.addEventListener('click', () => this.#isRunning ? this.pause() : this.play());
    button('tour').addEventListener('click', () => {
      engine.restart(true);
      this.play();
    });
    button('restart').addEventListener('click', () => this.reset());
    button('previous').addEventListener('click', () => this.#skip(-1));
    button('next').addEventListener('click', () => this.#skip(1));
    for (const name of ['play', 'tour', 'restart', 'previous', 'next']) button(name).disabled = false;

    this.#lastValues = JSON.stringify(engine.values());
    this.#draw();
    this.frames = 0;
  }

  get engine() {
    return this.#engine;
  }

  get #isRunning() {
    return this.#pace === 'motion' || this.#pace === 'stills';
  }

  pause() {
    this.#untouched = false;
    this.#setPace('paused');
  }

  play() {
    this.#setPace('motion');
  }

  /** The reader has just asked for reduced motion. */
  calmDown() {
    this.#engine.leaveTour();
    this.#setPace(this.#pace === 'paused' ? 'paused' : 'waiting');
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#engine.advance(seconds);
    this.#takeTime();
  }

  reset() {
    this.#engine.restart(false);
    this.#takeTime();
  }

  /** From a program. @param {number} input @param {number} number @returns {boolean} whether it can take that */
  give(input, number) {
    this.#touch();
    if (!this.#engine.give(input, number)) return false;
    if (this.#pace === 'waiting') {
      this.#owesResult = this.#calm.matches;
      this.#pace = this.#calm.matches ? 'stills' : 'motion';
    }
    return true;
  }

  /** From a program. @param {Partial<import('./engine.js').View>} view @returns {import('./engine.js').View | undefined} unless there is no such focus */
  look(view) {
    if (Object.keys(view).length > 0) {
      if (!this.#engine.look(view)) return undefined;
      this.#touch();
      this.#moveCamera(() => {});
    }
    return this.#engine.frame(false, true).view;
  }

  /** @param {() => void} change */
  #moveCamera(change) {
    change();
    this.#isTurning = true;
    if (this.#visible && !this.#calm.matches) return this.wake();
    this.#engine.glide(LONGER_THAN_A_GLIDE);
    this.#draw();
  }

  /** A tour that is playing goes on from the step's start. Any other shows how the step ends. @param {number} steps */
  #skip(steps) {
    this.#untouched = false;
    this.#engine.skip(steps, this.#pace !== 'motion');
    this.#setPace(this.#pace === 'stills' ? 'waiting' : this.#pace);
  }

  /** Keeps it paused, though with the result of each input shown, or lets it go. @param {boolean} isHeld */
  hold(isHeld) {
    if (isHeld === this.#isHeld) return;
    this.#isHeld = isHeld;
    for (const button of this.#figure.querySelectorAll('.cw-play, .cw-tour, .cw-previous, .cw-next')) button.toggleAttribute('disabled', isHeld);
    this.#pace = isHeld ? 'paused' : this.#calm.matches ? 'waiting' : 'motion';
    this.see(this.#visible);
  }

  /** Shows what has been given to a paused figure. */
  arrive() {
    if (this.#pace !== 'paused') return;
    this.#engine.arrive();
    this.#draw();
  }

  /** @param {boolean} visible */
  see(visible) {
    this.#visible = visible;
    if (visible && this.#untouched && this.#pace === 'motion') this.#engine.restart(true);
    this.#untouched &&= !visible || this.#isHeld;
    this.#draw();
    if (!visible) this.#easel.close();
  }

  wake() {
    onNextFrame(this.#tick);
  }

  /** @param {Pace} pace */
  #setPace(pace) {
    this.#pace = pace;
    this.#owesResult = false;
    this.#draw();
  }

  /** The time has been set by hand, so stills stop following it. */
  #takeTime() {
    this.#untouched = false;
    this.#setPace(this.#pace === 'stills' ? 'waiting' : this.#pace);
  }

  #touch() {
    this.#untouched = false;
    this.#engine.leaveTour();
    this.wake();
  }

  /** What the reader does also sets a paused figure going. @param {number} input @param {number} number */
  #act(input, number) {
    if (this.#engine.inputs[input].kind === 'hover' && this.#inputs[input] === number) return;
    this.#touch();
    this.#engine.give(input, number);
    if (this.#isHeld && this.#pace === 'paused') this.#engine.arrive();
    else if (this.#calm.matches && this.#pace !== 'motion') this.#showCalmly();
    else this.#pace = 'motion';
    this.#words.announce();
    // A key can reach a figure that is off screen, and its controls must still answer.
    if (!this.#isRunning || !this.#visible) this.#draw();
  }

  #showCalmly() {
    this.#untilStill = this.#pace === 'stills' && !this.#owesResult ? Math.min(this.#untilStill, FIRST_STILL) : FIRST_STILL;
    this.#owesResult = false;
    this.#pace = this.#engine.jump() ? 'waiting' : 'stills';
  }

  /** @param {number} label @param {number} input @param {number} copy */
  #highlight(label, input, copy) {
    const wanted = `${label} ${input} ${copy}`;
    if (wanted === this.#highlighted) return;
    this.#highlighted = wanted;
    this.#engine.highlight(label, input, copy);
    this.#words.light(label);
    this.wake();
  }

  #tick = (/** @type {number} */ now) => {
    // Off screen the drawing waits until it is seen. Time has stopped between two steps, so a new input would move it a little.
    if (!this.#visible) return this.#reportChange();
    if (this.#owesResult) this.#showCalmly();

    const elapsed = Math.min(this.#time === undefined ? FIRST_FRAME : (now - this.#time) / 1000, LONGEST_FRAME);
    if (this.#isRunning) this.#engine.advance(elapsed);
    else this.#engine.glide(elapsed);
    if (this.#time !== undefined) this.#easel.notePace(now - this.#time);
    this.#time = now;
    this.#untilStill -= elapsed;
    if (this.#pace === 'stills' && this.#untilStill > 0) this.#say();
    else if ((this.#pace === 'motion' || this.#isTurning) && this.#easel.hasWorker) this.#order();
    else this.#draw(this.#pace === 'motion');
  };

  /** Between two stills, only the readouts and the controls follow the model. */
  #say() {
    const frame = this.#engine.frame(false, true);
    if (frame.asleep) return this.#draw();
    this.#follow(frame, true);
  }

  /** The readouts and the controls follow the model at once, and the drawing when the worker has painted it. */
  #order() {
    this.#setConditions();
    const frame = this.#engine.frame(false, true);
    if (frame.fault) return this.#draw();
    this.#easel.order();
    this.#follow(frame, !frame.asleep || this.#lingers);
  }

  /** @param {import('./engine.js').Painting} painting */
  #receive(painting) {
    this.#show(painting, this.#pace === 'motion', true);
    if (this.#lingers && this.#isRunning) this.wake();
  }

  /** Shows the model as it is now. @param {boolean} moving whether another frame will follow at once */
  #draw(moving = false) {
    this.#setConditions();
    const frame = this.#easel.frame(moving, this.#isTurning);
    this.#show(frame, moving, false);
    this.#untilStill = NEXT_STILL;
    if (this.#pace === 'stills' && frame.asleep) this.#pace = 'waiting';
    this.#follow(frame, !frame.asleep || this.#lingers);
  }

  /** @param {import('./engine.js').Painting} painting @param {boolean} moving @param {boolean} mayWait */
  #show(painting, moving, mayWait) {
    this.#drawing.update(painting, mayWait);
    this.#isAway = painting.outlook?.isHome === false;
    this.#words.label(painting);
    const flickers = this.#effects.update(painting, moving);
    this.frames += Number(painting.changed || (flickers && moving));
    this.#lingers = flickers || Boolean(painting.rough || painting.flows);
  }

  #setConditions() {
    const [isShaded, isDear] = [this.#figure.hasAttribute('data-shaded'), this.#easel.isDear && this.#pace === 'motion'];
    this.#engine.setConditions({ isDark: isDark(this.#figure), isShaded, canShade: this.#effects.canShade, isDear, isCalm: this.#calm.matches });
  }

  /** @param {import('./engine.js').Frame} frame @param {boolean} willMove */
  #follow(frame, willMove) {
    this.#words.update(frame);
    this.#controls.update(frame);
    this.#camera.update(frame.view);
    this.#inputs = frame.inputs;
    this.#isTurning = frame.gliding;
    write(this.#playButton, this.#playButton.dataset[this.#isRunning ? 'pause' : 'play'] ?? '');
    if (((willMove && this.#isRunning) || frame.gliding) && this.#visible) this.wake();
    else this.#time = undefined;
    this.#reportChange();
  }

  #reportChange() {
    const values = this.#engine.values();
    const spelt = JSON.stringify(values);
    if (spelt === this.#lastValues) return;
    this.#lastValues = spelt;
    this.#figure.dispatchEvent(new CustomEvent('change', { detail: values, bubbles: true }));
  }
}
