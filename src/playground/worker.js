// Runs the engine, one job at a time. The page cancels a job by ending this worker.

import { apiOver } from '../npm/api.mjs';
import { callInline } from '../npm/inline.mjs';
import { SOURCE, inMemory } from '../npm/memory.mjs';

/** @param {WebAssembly.Module} module @param {import('./builder.js').Job} job */
function run(module, { source, files, format }) {
  /** @type {import('../npm/api.mjs').Call} */
  const call = (request, host) => callInline(module, request, host);
  return format ? apiOver(call).build(source, { format, files }) : call({ draft: SOURCE }, inMemory(source, files).host);
}

addEventListener('message', async ({ data: { module, job } }) => {
  postMessage(await run(module, job).then(result => ({ result }), error => ({ error: String(error.message) })));
});
