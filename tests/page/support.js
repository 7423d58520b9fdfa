// Builds figures and opens them in Chromium, for the tests and the benchmarks.

import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, dirname, extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { Store } from './store.js';

/** How long a wait may last before it counts as a hang. No test depends on speed, and a loaded machine is very slow. */
const PATIENCE_MS = 180_000;

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const target = join(process.env.CARGO_TARGET_DIR ?? join(root, 'target'), 'release');
export const folder = mkdtempSync(join(tmpdir(), 'cutaway-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
export const EXAMPLES = readdirSync(join(root, 'examples')).filter(name => name.endsWith('.yaml')).map(name => name.slice(0, -5));

export const example = name => join(root, 'examples', `${name}.yaml`);
export const binary = join(target, 'cutaway');
export const script = join(root, 'skill/cutaway/scripts/cutaway.mjs');
/** The two command lines: each a program, and the arguments that come first. */
export const COMMANDS = { native: [binary], node: [process.execPath, script] };
export const run = (program, args, options) => execFileSync(program, args, { maxBuffer: 1 << 26, encoding: 'utf8', stdio: 'pipe', ...options });
export const execute = promisify(execFile);
export const cutaway = (args, input) => run(binary, args, { input });

const WHOLE_FORMS = ['svg', 'html', 'glb', 'stl'];

/** @type {Store | undefined} */
let store;

function openStore() {
  const examples = join(root, 'examples');
  const files = readdirSync(examples, { recursive: true }).sort().map(name => join(examples, name)).filter(path => statSync(path).isFile());
  return new Store(join(target, 'built-figures'), [binary, ...files]);
}

/** The path of an example's output, or of one built from `source`. It is shared, so it must not be written to. */
export function built(name, extension = 'html', source = undefined) {
  if (!source && ['svg', 'html'].includes(extension)) return builtWhole(name)[extension];
  store ??= openStore();
  return store.path(`${name}.${extension}`, source ?? '', path => cutaway(['build', source ? '-' : example(name), '-o', path], source));
}

/** An example's report, and its SVG, HTML, glTF and STL outputs, from one build. */
export function builtWhole(name) {
  store ??= openStore();
  const report = store.path(`${name}.json`, '', path => {
    const forms = WHOLE_FORMS.map(extension => [extension, `${path}.${extension}`]);
    writeFileSync(path, cutaway(['build', example(name), '--json', ...forms.flatMap(([, own]) => ['-o', own])]));
    for (const [extension, own] of forms) store.path(`${name}.${extension}`, '', place => renameSync(own, place));
  });
  return { report, ...Object.fromEntries(WHOLE_FORMS.map(extension => [extension, store.path(`${name}.${extension}`, '')])) };
}

/** The path of an example's output, with flags. */
export function builtWith(name, extension, flags) {
  store ??= openStore();
  return store.path(`${name}.${extension}`, flags.join(' '), path => cutaway(['build', example(name), '-o', path, ...flags]));
}

/** The element in an HTML output, as a reader would copy it. */
export const elementOf = (name, source = undefined) => /<cutaway-figure[^]*<\/cutaway-figure>/.exec(readFileSync(built(name, 'html', source), 'utf8'))[0];

/** Writes the player, as `--runtime` does, and gives its path. */
export function runtimeAt(path) {
  cutaway(['build', '-', '-o', `${path}.html`, '--runtime', path], 'title: Block\nparts: { block: { box: [9, 9, 9] } }');
  return path;
}

/** Installs a copy of a folder of `tests/apps`, and gives its path. */
export async function installed(name) {
  const cwd = join(folder, name);
  cpSync(join(root, 'tests/apps', name), cwd, { recursive: true });
  await execute('npm', ['ci', '--no-audit', '--no-fund', '--prefer-offline'], { cwd });
  return cwd;
}

/** The archive that `npm pack` makes. */
export const packed = () => join(folder, run('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: root }).trim());

/** Puts the package among a site's own. */
export function addPackage(site) {
  const cwd = join(site, 'node_modules/cutaway');
  mkdirSync(cwd, { recursive: true });
  run('tar', ['-xzf', packed(), '--strip-components=1'], { cwd });
  return site;
}

/** Writes files, by their paths from `place`, and gives that. */
export function writeAll(place, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(place, name)), { recursive: true });
    writeFileSync(join(place, name), content);
  }
  return place;
}

export const bundleOf = (name, source = undefined) => gunzipSync(Buffer.from(/octet-stream">([^<]*)/.exec(readFileSync(built(name, 'html', source), 'utf8'))[1], 'base64'));

/** The first of these that is on the PATH. */
export function program(...names) {
  const found = names.flatMap(name => process.env.PATH.split(delimiter).map(place => join(place, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH: run scripts/install`);
  return found;
}

/** Without a GPU, WebGL is there only if it is asked for. */
export function launch({ webgl = false, density = 1 } = {}) {
  const executablePath = process.env.CUTAWAY_CHROME ?? program('chromium', 'chromium-browser', 'google-chrome');
  return chromium.launch({ executablePath, timeout: PATIENCE_MS, args: ['--disable-gpu', '--disable-quic', `--force-device-scale-factor=${density}`, ...webgl ? [] : ['--disable-3d-apis']] });
}

/** A blank page in a context of its own, which closes with it. @param {import('playwright-core').Browser} browser @param {import('playwright-core').BrowserContextOptions} options */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 1600 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  return page;
}

/** Opens a file or a local server. `page.problems` collects console errors and requests for anything else. */
export async function open(browser, path, options = {}) {
  const page = await newPage(browser, options);
  const url = path.startsWith('http://') ? path : pathToFileURL(path).href;
  page.problems = [];
  page.on('console', message => ['error', 'warning'].includes(message.type()) && !/GPU stall|CONTEXT_LOST/.test(message.text()) && page.problems.push(message.text()));
  page.on('pageerror', error => page.problems.push(String(error)));
  page.on('request', request => !request.url().startsWith(url) && !/^(data|blob):/.test(request.url()) && page.problems.push(request.url()));
  page.until = (condition, argument) => page.waitForFunction(condition, argument);
  await page.goto(url);
  if (options.javaScriptEnabled !== false) await page.evaluate(() => (window.figure = document.querySelector('cutaway-figure'))?.ready);
  return page;
}

/** The numbers by which the player knows them. */
export const REQUESTS = { ADVANCE: 1, FRAME: 3, RESTART: 5, VALUES: 7, SURFACE: 16, CONDITIONS: 17 };

/** The committed player with an example in it, outside any browser. */
export async function player(name, source = undefined) {
  const { exports } = (await WebAssembly.instantiate(readFileSync(join(root, 'render/page/player.wasm')))).instance;
  const bundle = bundleOf(name, source);
  const place = exports.reserve(bundle.length);
  new Uint8Array(exports.memory.buffer).set(bundle, place);
  if (!exports.open()) throw new Error(`${name} does not open`);
  const request = (kind, a = 0, b = 0, c = 0) => {
    const places = exports.request(kind, a, b, c);
    const [text, length, numbers, count, bytes, size] = new Uint32Array(exports.memory.buffer, places, 6);
    return { text: Buffer.from(exports.memory.buffer, text, length).toString(), numbers: new Float64Array(exports.memory.buffer, numbers, count), bytes: new Uint8Array(exports.memory.buffer, bytes, size) };
  };
  return { request, memory: exports.memory };
}

/** Serves a folder on a loopback port for as long as the process runs, and gives its address. */
export async function serve(place, headers = {}) {
  const server = createServer((request, response) => {
    const path = join(place, request.url.split('?')[0].replace(/\/$/, '/index.html'));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }[extname(path)] ?? 'text/plain', ...headers }).end(readFileSync(path));
  });
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve).unref());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Waits until a child process prints something like `pattern`, and gives that. */
export function printed(child, pattern) {
  let text = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) stream.on('data', chunk => pattern.test(text += chunk) && resolve(pattern.exec(text)[0]));
    child.on('exit', () => reject(new Error(text)));
  });
}
