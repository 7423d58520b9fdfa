// Whether two renderers have drawn the same picture. `audit/src/capture/likeness.rs` judges faces in the same way.

import assert from 'node:assert/strict';
import { PNG } from 'pngjs';

/** Of 255, within a face. It allows for rounding, and is less than the step from any face's tone to the next. */
export const TONE_TOLERANCE = 3;
/** Of 255, at a line, which each renderer smooths in its own way. */
const LINE_TOLERANCE = 72;
/** A pixel is within a face if all those this near have its colour. */
const FACE_MARGIN = 2;
const [RED, GREEN, BLUE] = [0, 1, 2];

/** @param {PNG} image @returns {(pixel: number) => boolean} whether a pixel is within a face */
function flatness({ data, width }) {
  const colors = new Uint32Array(new Uint8Array(data).buffer);
  const shifts = Array.from({ length: 2 * FACE_MARGIN + 1 }, (_, index) => index - FACE_MARGIN);
  const neighbours = shifts.flatMap(down => shifts.map(right => down * width + right));
  return pixel => neighbours.every(offset => colors[pixel + offset] === colors[pixel]);
}

/**
 * @param {Buffer} first @param {Buffer} second PNG files
 * @returns {{ lines: number, tones: number }} the share of all pixels that differ plainly, and the count of those within faces that differ at all
 */
export function differences(first, second) {
  const [a, b] = [first, second].map(bytes => PNG.sync.read(bytes));
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const [isFlatInA, isFlatInB] = [a, b].map(flatness);
  const gap = (/** @type {number} */ pixel, /** @type {number} */ channel) => Math.abs(a.data[4 * pixel + channel] - b.data[4 * pixel + channel]);

  const count = a.width * a.height;
  let [lines, tones] = [0, 0];
  for (let pixel = 0; pixel < count; pixel++) {
    if (gap(pixel, GREEN) > LINE_TOLERANCE) lines++;
    const isOtherTone = Math.max(gap(pixel, RED), gap(pixel, GREEN), gap(pixel, BLUE)) > TONE_TOLERANCE;
    if (isOtherTone && isFlatInA(pixel) && isFlatInB(pixel)) tones++;
  }
  return { lines: lines / count, tones };
}

/** No face has another tone, and the lines differ on less than `share` of the pixels. @param {Buffer} first @param {Buffer} second @param {number} share */
export function assertAlike(first, second, share) {
  const { lines, tones } = differences(first, second);
  assert.ok(tones === 0, `${tones} pixels within faces have another tone`);
  assert.ok(lines < share, `the lines differ on ${lines} of the pixels`);
}
