// Builds figures and opens them in Chromium, for the tests and the benchmarks.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const target = join(process.env.CARGO_TARGET_DIR ?? join(root, 'target'), process.env.CUTAWAY_PROFILE ?? 'debug');
export const folder = mkdtempSync(join(tmpdir(), 'cutaway-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
export const EXAMPLES = ['lock', 'token-bucket', 'connection-pool', 'gantry', 'hand'];

export const example = name => join(root, 'examples', `${name}.yaml`);
export const cutaway = (args, input) => execFileSync(join(target, 'cutaway'), args, { input, maxBuffer: 1 << 26 }).toString();

/** The path of an example's output, or of one built from `source`. */
export function built(name, extension = 'html', source = undefined) {
  const path = join(folder, `${name}.${extension}`);
  if (!existsSync(path)) cutaway(['build', source ? '-' : example(name), '-o', path], source);
  return path;
}

export const bundleOf = name => gunzipSync(Buffer.from(/octet-stream">([^<]*)/.exec(readFileSync(built(name), 'utf8'))[1], 'base64'));

export function launch() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap(name => process.env.PATH.split(delimiter).map(place => join(place, name)));
  const executablePath = process.env.CUTAWAY_CHROME ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('no Chromium on PATH: install it, or set CUTAWAY_CHROME');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'], ignoreDefaultArgs: ['--enable-unsafe-swiftshader'] });
}

/** Opens a file. `page.problems` collects console errors and requests for anything else. */
export async function open(browser, path, options = {}) {
  const page = await (await browser.newContext({ viewport: { width: 1440, height: 1600 }, ...options })).newPage();
  const url = pathToFileURL(path).href;
  page.problems = [];
  page.on('console', message => ['error', 'warning'].includes(message.type()) && page.problems.push(message.text()));
  page.on('pageerror', error => page.problems.push(String(error)));
  page.on('request', request => request.url() !== url && !/^(data|blob):/.test(request.url()) && page.problems.push(request.url()));
  await page.goto(url);
  if (options.javaScriptEnabled !== false) await page.evaluate(() => (window.figure = document.querySelector('cutaway-figure'))?.ready);
  return page;
}

/** The committed player with an example in it, outside any browser. */
export async function player(name) {
  const { exports } = (await WebAssembly.instantiate(readFileSync(join(root, 'render/page/player.wasm')))).instance;
  const bundle = bundleOf(name);
  const place = exports.reserve(bundle.length);
  new Uint8Array(exports.memory.buffer).set(bundle, place);
  if (!exports.open()) throw new Error(`${name} does not open`);
  const request = (kind, a = 0, b = 0, c = 0) => {
    const places = exports.request(kind, a, b, c);
    const [text, length, numbers, count] = new Uint32Array(exports.memory.buffer, places, 4);
    return { text: Buffer.from(exports.memory.buffer, text, length).toString(), numbers: new Float64Array(exports.memory.buffer, numbers, count) };
  };
  return { request, memory: exports.memory };
}
