// The command line under Node, beside the native one.

import { join } from 'node:path';
import { COMMANDS, EXAMPLES, example, folder, run } from '../tests/page/support.js';
import { geometricMean } from './commands.js';

/** The medians of three runs of each, taken in turn. @param {string[]} words */
function seconds(words) {
  const time = (/** @type {string[]} */ [program, ...first]) => {
    const start = performance.now();
    run(program, [...first, ...words]);
    return (performance.now() - start) / 1000;
  };
  const rounds = [0, 1, 2].map(() => [time(COMMANDS.native), time(COMMANDS.node)]);
  return [0, 1].map(side => rounds.map(round => round[side]).sort((a, b) => a - b)[1]);
}

export function* node() {
  const ratios = [];
  for (const name of EXAMPLES) {
    const [native, wasm] = seconds(['build', example(name), '-o', join(folder, 'out.svg')]);
    ratios.push(wasm / native);
    yield [`${name} to SVG under Node`, `${wasm.toFixed(2)} s for ${native.toFixed(2)}: ${(wasm / native).toFixed(2)}×`, 'at most 2×'];
  }
  yield ['… their geometric mean', `${geometricMean(ratios).toFixed(2)}×`, 'at most 2×'];
  const [native, wasm] = seconds(['--version']);
  yield ['starting under Node', `${wasm.toFixed(2)} s for ${native.toFixed(2)}`, ''];
}
