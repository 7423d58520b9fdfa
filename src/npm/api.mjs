// `build`, `audit` and `inspect`, over either way of running the engine.

import { SOURCE, inMemory } from './memory.mjs';

/** @typedef {import('../../skill/cutaway/scripts/instance.mjs').Host} Host */
/** @typedef {(request: unknown, host: Host) => Promise<any>} Call */
/** @typedef {{ files?: import('./memory.mjs').Files, [option: string]: unknown }} Options */

/** These flags name places on a disk. */
const NOT_OPTIONS = ['file', 'output', 'outDir', 'to', 'runtime'];

/** An option is its command's flag, in camel case. @param {Record<string, unknown>} options */
export function flagsOf({ set, ...options }) {
  const isMap = typeof set === 'object' && set !== null && !Array.isArray(set);
  const spelt = (/** @type {unknown} */ value) => typeof value === 'string' ? value : JSON.stringify(value);
  const settings = isMap ? Object.entries(set).filter(([, value]) => value !== undefined).map(([name, value]) => `${name}=${spelt(value)}`) : set;
  const flag = (/** @type {string} */ name) => {
    if (NOT_OPTIONS.includes(name) || name.includes('-')) throw new TypeError(`cutaway: there is no option \`${name}\``);
    return name.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`);
  };
  return Object.fromEntries(Object.entries({ ...options, set: settings }).map(([name, value]) => [flag(name), value]));
}

/** Gives a command's exit status and its JSON. @param {Call} call @param {string} name @param {object} flags @param {Host} host */
export async function command(call, name, flags, host) {
  const { refusal, status, json } = await call({ command: [name, flags] }, host);
  if (refusal) throw new TypeError(`cutaway: ${refusal}`);
  delete json.outputs;
  delete json.file;
  return { status, json };
}

/** @param {Call} call @param {Host} more what else the engine may ask */
export function apiOver(call, more = {}) {
  /** @param {string} name @param {import('./memory.mjs').Content} source @param {Options} options @param {object} own */
  async function run(name, source, { files, ...options }, own = {}) {
    const { host, written } = inMemory(source, files);
    return { written, ...await command(call, name, { ...flagsOf(options), ...own, file: SOURCE }, { ...host, ...more }) };
  }

  return {
    /** @param {import('./memory.mjs').Content} source @param {Options} options */
    async build(source, { format = 'svg', ...options } = {}) {
      const output = `figure.${format}`;
      const { json, written } = await run('build', source, options, { output });
      return { report: json, output: written.get(output) };
    },

    /** @param {import('./memory.mjs').Content} source @param {Options} options */
    audit: async (source, options = {}) => (await run('audit', source, options)).json,

    /** @param {import('./memory.mjs').Content} source @param {Options} options */
    inspect: async (source, options = {}) => (await run('inspect', source, options)).json,
  };
}
