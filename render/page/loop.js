// One frame loop for all the figures on a page. It runs only while one of them wants a frame.

/** @type {Set<(now: number) => void>} */
let waiting = new Set();

/** @param {(now: number) => void} draw is called once, at the next frame */
export function onNextFrame(draw) {
  if (waiting.size === 0) {
    requestAnimationFrame(now => {
      const due = waiting;
      waiting = new Set();
      for (const each of due) {
        // One figure's failure must not stop the others.
        try {
          each(now);
        } catch (error) {
          reportError(error);
        }
      }
    });
  }
  waiting.add(draw);
}
