// What ten times the labels, the items, the tour's steps or a film's frames cost.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '../tests/page/support.js';
import { measure } from './commands.js';

/** @param {number} count @param {(index: number) => string} entry */
const list = (count, entry) => `[${Array.from({ length: count }, (_, index) => entry(index)).join(', ')}]`;
const BASE = 'title: Growth\nparts:\n  base: { box: [200, 200, 4] }\n';
const FLAT = ', and the same memory';

/** @type {[what: string, most: number, source: (count: number) => string, words: string[], alsoWanted?: string][]} */
const SERIES = [
  ['labels, to a page', 200, count => `${BASE}  stud: { box: [5, 5, 3], on: base.top, repeat: [15, 14], step: [13, 13] }
labels: ${list(count, index => `{ part: "stud[${Math.floor(index * 200 / count)}]", text: Stud ${index} }`)}`, ['build', '-o', join(folder, 'out.html')]],
  ['live items, run for 6 minutes', 500, count => `title: Growth\nparts:\n  base: { box: [${3 * count + 40}, 40, 4] }
streams:\n  queue: { item: { box: [2, 2, 2] }, entered: floor(t * 10), speed: 30, path: ${list(2, end => `{ on: base.top, at: [${(end - 0.5) * 3 * (count - 2)}, 0] }`)} }`, ['inspect', '--time', '360']],
  ['steps of a tour, captured', 600, count => `${BASE}  block: { box: [20, 20, 20], on: base.top, slide: { axis: x, by: x } }
inputs: { x: { slider: [0, 60] } }\ntour: ${list(count, index => `{ say: Step ${index}., set: { x: ${index % 60} }, wait: 0.2 }`)}`, ['capture', '-o', join(folder, 'shots')], FLAT],
  ['frames of a GIF with a shaded effect', 500, count => `${BASE}effects: { flame: { fire: { d: 30, h: 60 }, on: base.top } }
tour: [{ say: It burns., wait: ${count / 10} }]`, ['build', '-o', join(folder, 'out.gif'), '--fps', '10', '--effects', 'gpu'], FLAT],
];

export function* growth() {
  for (const [what, most, source, [verb, ...flags], alsoWanted = ''] of SERIES) {
    const [few, many] = [most / 10, most].map(count => {
      const path = join(folder, 'growth.yaml');
      writeFileSync(path, source(count));
      return measure(verb, path, ...flags);
    });
    const [time, memory] = [many.seconds / few.seconds, many.megabytes / few.megabytes].map(ratio => ratio.toFixed(1));
    yield [`${most} ${what}, against ${most / 10}`, `${many.seconds.toFixed(2)} s: ${time}×; ${many.megabytes.toFixed(0)} MB: ${memory}×`, `at most 15× the time${alsoWanted}`];
  }
}
