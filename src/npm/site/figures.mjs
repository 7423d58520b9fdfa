// Builds a site's figures, and keeps each on disk until something that it was built from changes.

import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { machine } from '../../../skill/cutaway/scripts/machine.mjs';
import { ENGINE_FILE } from '../../../skill/cutaway/scripts/threads.mjs';
import { command, flagsOf } from '../api.mjs';
import { SOURCE, inMemory } from '../memory.mjs';
import { call } from '../threaded.mjs';

/** @typedef {{ source: string, folder: string, format: 'html' | 'jsx' | 'svg', options: Record<string, unknown>, cache?: string }} Order */
/**
 * @typedef {object} Figure
 * @property {import('../index.d.ts').Report} report
 * @property {string} [output] its path, unless it has failed
 * @property {string} runtime the path of the player, which all figures share
 * @property {Record<string, string>} inputs the other files that it was built from, each with its hash
 */

/** What a live output calls the player. */
export const RUNTIME = './cutaway.js';

/** @param {string | Uint8Array} content */
const hash = content => createHash('sha256').update(content).digest('hex').slice(0, 20);
/** @param {string} path */
const hashOfFile = path => existsSync(path) ? hash(readFileSync(path)) : '';

/** @type {string | undefined} */
let release;

/** Other processes may be reading it, and a bundler watching it. @param {string} path @param {string | Uint8Array} content */
function keep(path, content) {
  if (hashOfFile(path) === hash(content)) return path;
  const unfinished = `${path}.${randomUUID()}`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(unfinished, content);
  renameSync(unfinished, path);
  return path;
}

/** @param {Order} order @param {string} shelf @param {string} runtime @returns {Promise<Figure>} */
async function build({ source, folder, format, options }, shelf, runtime) {
  const { host, written } = inMemory(source);
  /** @type {Figure['inputs']} */
  const inputs = {};
  /** @param {string} name @param {number} most */
  const read = async (name, most) => {
    if (name === SOURCE) return host.read(name, most);
    const path = resolve(folder, name);
    inputs[path] = '';
    const bytes = /** @type {Uint8Array} */ (await machine.read(path, most));
    inputs[path] = hash(bytes);
    return bytes;
  };
  const name = `figure.${format}`;
  const flags = { ...flagsOf(options), file: SOURCE, output: name, runtime: format === 'svg' ? null : RUNTIME };
  const { status, json: report } = await command(call, 'build', flags, { ...host, read, fontFiles: machine.fontFiles, readFont: machine.readFont });

  const [output, player] = [written.get(name), written.get('cutaway.js')];
  if (status !== 0 || !output) return { report, runtime, inputs };
  if (player) keep(runtime, player);
  return { report, runtime, inputs, output: keep(join(shelf, `${hash(output)}.${format}`), output) };
}

/** @param {Order} order @returns {Promise<Figure>} */
export async function figureFor({ cache = 'node_modules/.cache/cutaway', ...order }) {
  const shelf = resolve(cache, release ??= hash(readFileSync(ENGINE_FILE)));
  const [record, runtime] = [join(shelf, `${hash(JSON.stringify([order, shelf]))}.json`), join(shelf, RUNTIME)];
  if (existsSync(record)) {
    /** @type {Figure} */
    const kept = JSON.parse(readFileSync(record, 'utf8'));
    const isWhole = existsSync(kept.output ?? '') && (order.format === 'svg' || existsSync(runtime));
    if (isWhole && Object.entries(kept.inputs).every(([path, then]) => hashOfFile(path) === then)) return kept;
  }
  const figure = await build(order, shelf, runtime);
  if (figure.output) keep(record, JSON.stringify(figure));
  return figure;
}
