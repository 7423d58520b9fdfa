// The package in a browser. It works on the caller's thread, so call it from a worker.

import { apiOver } from './api.mjs';
import { callInline, compileUnshared } from './inline.mjs';

/** @type {WebAssembly.Module | undefined} */
let module;

async function load() {
  const response = await fetch(new URL('../../skill/cutaway/scripts/engine.wasm', import.meta.url));
  if (!response.ok) throw new Error(`cutaway: ${response.url} answers ${response.status}`);
  return compileUnshared(new Uint8Array(await response.arrayBuffer()));
}

export const { build, audit, inspect } = apiOver(async (request, host) => {
  module ??= await load();
  return callInline(module, request, host);
});
