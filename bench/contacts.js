// What ten contact pairs add to a figure, beside the same figure moved by formulas.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { REQUESTS, built, folder, player, root } from '../tests/page/support.js';
import { measure } from './commands.js';

const FRAMES = 900;
const ANGLE = '(120 * t + 36 * index)';

/** An audit's seconds, a frame's milliseconds and a page's kilobytes. @param {string} name @param {string} source */
async function costs(name, source) {
  const path = join(folder, `${name}.yaml`);
  writeFileSync(path, source);
  const { request } = await player(name, source);
  const play = () => {
    const start = performance.now();
    for (let frame = 0; frame < FRAMES; frame++) {
      request(REQUESTS.ADVANCE, 0.0171);
      request(REQUESTS.FRAME, 1);
    }
    return (performance.now() - start) / FRAMES;
  };
  return [measure('audit', path).seconds, Math.min(play(), play(), play()), gzipSync(readFileSync(built(name, 'html', source))).length / 1000];
}

export async function* contacts() {
  const source = readFileSync(join(root, 'bench/camshaft.yaml'), 'utf8');
  const formula = `by: "4 * cos${ANGLE} + sqrt(225 - (4 * sin${ANGLE}) ** 2) - 18.5"`;
  const pushed = await costs('pushed', source);
  const driven = await costs('driven', source.replace('against: "cam[index]", toward: low', formula));
  const rows = [['its audit', 's', 1], ['a frame', 'ms', 1], ['its page, gzipped', 'KB', 30]];
  for (const [index, [what, unit, most]] of rows.entries()) {
    const added = `${(pushed[index] - driven[index]).toFixed(2)} ${unit} to ${driven[index].toFixed(2)}`;
    yield [`ten contact pairs add to ${what}`, `${added}: ${(pushed[index] / driven[index]).toFixed(2)}×`, `${most} ${unit}`];
  }
}
