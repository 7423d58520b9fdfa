// The first release's twelve examples, built by that release and by this tree.

import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { binary, folder, root, run } from '../tests/page/support.js';
import { geometricMean, measureOnce } from './commands.js';

export const FROZEN = join(root, 'tests/format-1');
export const FROZEN_FILES = readdirSync(FROZEN).filter(name => name.endsWith('.yaml')).map(name => join(FROZEN, name));
export const firstRelease = () => run(join(root, 'scripts/release-binary'), ['673fc3b']).trim();

/** @param {number[]} ratios */
const spread = ratios => `${geometricMean(ratios).toFixed(2)}× as a geometric mean, from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;

/**
 * Each program's median of three runs. They take turns, so that a slow spell of the machine falls on both.
 * @param {string[]} programs
 * @param {string[]} words
 */
function inTurns(programs, words) {
  const rounds = [0, 1, 2].map(() => programs.map(program => measureOnce(program, words)));
  return programs.map((_, index) => rounds.map(round => round[index]).sort((a, b) => a.seconds - b.seconds)[1]);
}

export function* release() {
  const programs = [firstRelease(), binary];
  const stills = FROZEN_FILES.map(file => inTurns(programs, ['build', file, '-o', join(folder, 'out.svg'), '--json']));
  const alike = stills.filter(pair => new Set(pair.map(({ output }) => JSON.parse(output).verdict)).size === 1);
  yield ["the speed of the first release's examples to SVG, against that release", `${spread(stills.map(([then, now]) => then.seconds / now.seconds))}; ${alike.length} of ${stills.length} verdicts the same`, '3×'];
  yield ['… their memory', spread(stills.map(([then, now]) => now.megabytes / then.megabytes)), 'at most 1×'];
  const filmed = FROZEN_FILES.filter((_, index) => index % 3 === 2);
  const films = filmed.map(file => programs.map(program => measureOnce(program, ['build', file, '-o', join(folder, 'out.gif'), '--effects', 'flat'])));
  yield [`… their speed to GIF (${filmed.map(file => basename(file, '.yaml')).join(', ')})`, spread(films.map(([then, now]) => then.seconds / now.seconds)), '3×'];
}
