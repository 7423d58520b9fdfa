// The committed script, and what a page carries besides.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { built, folder, root, run } from './support.js';

test('the runtime was bundled from this source', () => {
  const fresh = join(folder, 'runtime.js');
  run(join(root, 'scripts/build-runtime'), [fresh]);
  assert.ok(readFileSync(fresh).equals(readFileSync(join(root, 'render/page/runtime.js'))), 'run scripts/build-runtime');
});

test('only a page with effects carries their shaders', () => {
  const hasShaders = name => readFileSync(built(name), 'utf8').includes(`x-shader/x-fragment">${btoa('#version 300')}`);
  assert.deepEqual([hasShaders('engine'), hasShaders('lock')], [true, false]);
});
