// From a save to the new page in `preview`, beside a whole build by the first release.

import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, folder, printed } from '../tests/page/support.js';
import { geometricMean, measureOf } from './commands.js';
import { FROZEN, FROZEN_FILES, firstRelease } from './release.js';

/** The seconds until the page has the last chamfer or rounding a little smaller: the median of three edits. @param {string} original */
async function edit(original) {
  const [file, source] = [join(folder, 'edited.yaml'), readFileSync(original, 'utf8')];
  writeFileSync(file, source);
  const server = spawn(binary, ['preview', file]);
  const url = await printed(server, /http:\S+\//);
  const until = async (/** @type {(state: { page: string, verdict: string }) => boolean} */ holds) => {
    for (;; await sleep(10)) {
      const state = await (await fetch(`${url}state`)).json();
      if (holds(state)) return state;
    }
  };
  const seconds = [];
  for (const share of [0.9, 0.8, 0.7]) {
    const { page } = await until(({ verdict }) => ['pass', 'fail'].includes(verdict));
    const start = performance.now();
    writeFileSync(file, source.replace(/([^]*(?:chamfer|round): )([\d.]+)/, (_, before, size) => before + size * share));
    await until(state => state.page !== page);
    seconds.push((performance.now() - start) / 1000);
  }
  server.kill();
  return seconds.sort((a, b) => a - b)[1];
}

export async function* editing() {
  cpSync(join(FROZEN, 'fonts'), join(folder, 'fonts'), { recursive: true });
  const [pairs, release] = [/** @type {number[][]} */ ([]), firstRelease()];
  for (const file of FROZEN_FILES.filter(file => !file.endsWith('hand.yaml'))) {
    pairs.push([await edit(file), measureOf(release, ['build', file, '-o', join(folder, 'out.html')]).seconds]);
  }
  const seconds = pairs.map(([own]) => own);
  const share = geometricMean(pairs.map(([own, whole]) => own / whole));
  yield ['an edit of an ordinary example, to its new page in `preview`', `${Math.min(...seconds).toFixed(2)} to ${Math.max(...seconds).toFixed(2)} s: ${share.toFixed(2)} of the first release's build, as a geometric mean`, '0.1'];
}
