// The committed wasm, against the native build of the same source.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { EXAMPLES, REQUESTS, built, bundleOf, folder, player, root, target } from './support.js';

const { ADVANCE, FRAME, RESTART, VALUES, SURFACE, CONDITIONS } = REQUESTS;
const IS_DEAR = 8;
const wasm = readFileSync(join(root, 'render/page/player.wasm'));

test('the player was built from this source', () => {
  assert.ok(wasm.includes(execFileSync(join(root, 'scripts/player-hash')).toString().trim()), 'run scripts/build-player');
});

test('the player is small, and so is the rest of each page', () => {
  const own = gzipSync(wasm, { level: 9 }).length;
  assert.ok(own <= 320_000);
  for (const name of EXAMPLES.filter(name => name !== 'hand')) {
    const size = gzipSync(readFileSync(built(name)), { level: 9 }).length;
    assert.ok(size - own <= 250_000, `${name}: ${size}`);
  }
});

for (const name of EXAMPLES) {
  test(`${name}: values and pictures equal the native ones all through the tour`, async () => {
    // 40 seconds outlast every tour, and the odd stride lands between steps.
    // Of three frames, one is at rest, one exact in motion, and one a sketch.
    const frame = index => [[ADVANCE, 0.3083], [CONDITIONS, index % 3 === 2 ? IS_DEAR : 0], [FRAME, index % 3], [VALUES, 0]];
    const requests = [[SURFACE, 400, 300, 1.2], [RESTART, 1], ...Array.from({ length: 130 }, (_, index) => frame(index)).flat()];
    writeFileSync(join(folder, name), bundleOf(name));
    const input = requests.map(([kind, a, b = 0, c = 0]) => `${kind} ${a} ${b} ${c}\n`).join('');
    const native = execFileSync(join(target, 'examples/replay'), [join(folder, name)], { input, maxBuffer: 1 << 29 }).toString().split('\n');
    const { request } = await player(name);
    requests.forEach(([kind, ...given], index) => {
      const { text, numbers, bytes } = request(kind, ...given);
      const sum = new BigUint64Array(numbers.buffer, numbers.byteOffset, numbers.length).reduce((sum, bits) => BigInt.asUintN(64, sum * 31n + bits), 0n);
      assert.ok(`${text}\t${sum}\t${bytes.reduce((sum, byte) => (Math.imul(sum, 31) + byte) >>> 0, 0)}` === native[index], `request ${index} differs`);
      if (kind === FRAME) assert.equal(JSON.parse(text).fault, '');
    });
  });
}
