// Runs the engine, one job at a time. The page cancels a job by ending this worker.

import { apiOver } from '../npm/api.mjs';
import { callInline, startInline } from '../npm/inline.mjs';
import { SOURCE, inMemory } from '../npm/memory.mjs';

/** One instance makes every draft, so that it can keep what an edit has not changed. @type {ReturnType<typeof startInline> | undefined} */
let drafter;

/** @param {WebAssembly.Module} module @param {import('./builder.js').Job} job */
async function run(module, { source, files, format }) {
  if (format) return apiOver((request, host) => callInline(module, request, host)).build(source, { format, files });
  const call = await (drafter ??= startInline(module));
  return call({ draft: SOURCE }, { ...inMemory(source, files).host, unaudited: unaudited => postMessage({ unaudited }) });
}

addEventListener('message', async ({ data: { module, job } }) => {
  postMessage(await run(module, job).then(result => ({ result }), error => ({ error: String(error.message) })));
});
