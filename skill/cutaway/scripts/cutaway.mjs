#!/usr/bin/env node
// The `cutaway` command, for Node 20.10 or later. The engine reads the arguments, so they are the native binary's.

import { setFlagsFromString } from 'node:v8';
import { machine } from './machine.mjs';
import { server } from './server.mjs';
import { Engine } from './threads.mjs';

const LACKING = 3;
const SHARES_WORK = /^(build|audit|inspect|capture|preview|mcp)$/;

// In a run of seconds, compiling the wasm well costs more than it saves, but for the hottest of it.
setFlagsFromString('--wasm-tiering-budget=100000000 --no-wasm-loop-unrolling --no-wasm-loop-peeling');

// The engine's paths are parted by `/`, which Windows takes too.
const words = process.argv.slice(2).map(word => process.platform === 'win32' && !word.includes('=') ? word.replaceAll('\\', '/') : word);
// A reader that has gone away, as `head` does, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  const engine = new Engine({ isAlone: !words.some(word => SHARES_WORK.test(word)) });
  process.exit(await engine.call({ run: ['cutaway', ...words] }, { ...machine, ...server() }));
} catch (error) {
  const message = `the engine stopped: ${/** @type {Error} */ (error).message}`;
  const hint = 'under Node it has 4 GB of memory; try the native `cutaway` binary, and report this';
  const finding = { check: 'input', severity: 'error', parts: [], line: 0, column: 0, message, hint };
  if (words.includes('--json')) console.log(JSON.stringify({ verdict: 'invalid', checks: [], findings: [finding] }));
  else console.error(`error: ${message}\n  = hint: ${hint}`);
  process.exit(LACKING);
}
