// The committed wasm over a long run. It is the slowest test, and has a file to itself so that it runs beside the others.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { REQUESTS, player } from './support.js';

const { ADVANCE, FRAME, RESTART } = REQUESTS;

test('memory stays flat over a simulated hour', async () => {
  const { request, memory } = await player('token-bucket');
  const run = minutes => {
    for (let frame = 0; frame < minutes * 10; frame++) {
      request(ADVANCE, 6.01);
      assert.equal(JSON.parse(request(FRAME, 1).text).fault, '');
    }
    return memory.buffer.byteLength;
  };
  request(RESTART, 1);
  const warm = run(10);
  assert.ok(run(50) <= warm * 1.1);
});
