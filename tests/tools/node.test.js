// The command line under Node, against the native one.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMMANDS, EXAMPLES, builtWhole, example, folder, launch, open, printed, root, run, script, writeAll } from '../page/support.js';
import { BAD_FILES } from './bad-files.js';

const skill = join(root, 'skill/cutaway');
const STARTER = readFileSync(join(root, 'src/starter.yaml'), 'utf8');
const filesUnder = place => readdirSync(place, { recursive: true }).sort().filter(name => statSync(join(place, name)).isFile());

let runs = 0;
/** All that a command prints and writes, in a folder of its own. */
function outcome([program, ...first], words, files = {}, input = '') {
  const cwd = join(folder, `run-${runs++}`);
  mkdirSync(cwd);
  const { status, stdout, stderr } = spawnSync(program, [...first, ...words], { cwd: writeAll(cwd, files), input, encoding: 'utf8', maxBuffer: 1 << 26 });
  return { status, stdout, stderr, files: new Map(filesUnder(cwd).map(name => [name, readFileSync(join(cwd, name))])) };
}

function assertSame(words, files, input, isExact = () => true) {
  const [{ files: wanted, ...native }, { files: written, ...node }] = Object.values(COMMANDS).map(command => outcome(command, words, files, input));
  assert.deepEqual({ ...node, names: [...written.keys()] }, { ...native, names: [...wanted.keys()] });
  for (const [name, bytes] of wanted) {
    assert.ok(isExact(name) ? bytes.equals(written.get(name)) : Math.abs(written.get(name).length / bytes.length - 1) < 0.05, `${words.join(' ')}: ${name} differs`);
  }
  return node;
}

test('the engine was built from this source', () => {
  assert.ok(readFileSync(join(skill, 'scripts/engine.wasm')).includes(run(join(root, 'scripts/engine-hash'), []).trim()), 'run scripts/build-engine');
});

test("the skill's folder is under 15 MB, and has the licences of what is in its engine", () => {
  assert.ok(filesUnder(skill).reduce((sum, name) => sum + statSync(join(skill, name)).size, 0) < 15e6);
  const licences = readFileSync(join(skill, 'scripts/licences.txt'), 'utf8');
  for (const name of ['LICENSE', 'render/fonts/OFL-Inter.txt', 'render/fonts/OFL-IBMPlexMono.txt']) {
    assert.ok(licences.includes(readFileSync(join(root, name), 'utf8').replaceAll('\r', '').trim()), name);
  }
});

for (const name of EXAMPLES) {
  test(`${name}: the same report, SVG and HTML`, () => {
    const native = builtWhole(name);
    const { stdout, files } = outcome(COMMANDS.node, ['build', example(name), '-o', 'a.svg', '-o', 'a.html', '--json']);
    assert.deepEqual({ ...JSON.parse(stdout), outputs: [] }, { ...JSON.parse(readFileSync(native.report, 'utf8')), outputs: [] });
    for (const form of ['svg', 'html']) assert.ok(files.get(`a.${form}`).equals(readFileSync(native[form])), form);
  });
}

test('bad and oversized files get the same messages', () => {
  const files = Object.fromEntries(Object.entries(BAD_FILES).map(([name, text]) => [`${name}.yaml`, text]));
  for (const flags of [[], ['--json']]) assert.equal(assertSame(['audit', ...Object.keys(files), 'missing.yaml', '.', ...flags], files).status, 2);
  assert.match(assertSame(['audit', '-'], {}, BAD_FILES['a file of 3 MB']).stderr, /2 MB/);
});

test('every other command prints and writes the same', () => {
  const files = { 'a b.yaml': STARTER, 'korean.yaml': 'title: 한글\nparts: { a: { box: [9, 9, 9] } }', 'file': '' };
  const calls = [
    [], ['--help'], ['--version'], ['biuld'], ['build', '--json'], ['schema'], ['completions', 'bash'], ['kit'], ['kit', 'dial', '-o', 'dial.svg'],
    ['new', 'new/figure.yaml'], ['new', 'file'], ['skill', '--json'], ['skill', 'install', '--dir', 'skills'],
    ['inspect', 'a b.yaml', '--tour', '--json'], ['inspect', 'a b.yaml', '--trace'], ['inspect', 'a b.yaml', '--time', '1e12'],
    ['build', 'a b.yaml', 'korean.yaml', '--out-dir', 'out', '--to', 'svg,tsx,pdf', '--runtime', 'lib/player.js'],
    ['build', 'korean.yaml', '-o', 'fine.svg', '-o', 'file/a.svg'], ['preview', 'missing.yaml'], ['mcp', '--root', 'file'],
  ];
  for (const words of calls) assertSame(words, files);
  // Rasterising uses the processor's own vector instructions.
  const isExact = name => !/\.(png|gif)$/.test(name);
  assertSame(['build', '-', '-o', 'a.png', '-o', 'a.gif', '--width', '300', '--fps', '2'], {}, STARTER, isExact);
  assertSame(['capture', '-', '-o', 'shots'], {}, STARTER, isExact);
});

test('what needs the native binary exits 3, and names it', () => {
  const burner = join(root, 'tests/apps/burner.yaml');
  for (const words of [['capture', burner, '-o', 'shots', '--browser'], ['build', burner, '-o', 'a.png', '--effects', 'gpu']]) {
    const { status, stderr, files } = outcome(COMMANDS.node, words);
    assert.deepEqual([status, /native `cutaway` binary/.test(stderr), files.size], [3, true, 0]);
  }
  assert.match(outcome(COMMANDS.node, ['build', burner, '-o', 'a.png']).stdout, /effects: flat/);
  assert.equal(JSON.parse(outcome(COMMANDS.node, ['doctor', '--json']).stdout).browser, null);
});

test('an output keeps its permissions, and a reader that leaves is no error', () => {
  const path = join(writeAll(join(folder, 'kept'), { 'a.svg': '' }), 'a.svg');
  chmodSync(path, 0o600);
  run(process.execPath, [script, 'build', '-', '-o', path], { input: STARTER });
  assert.deepEqual([statSync(path).mode & 0o777, readdirSync(join(folder, 'kept'))], [0o600, ['a.svg']]);
  assert.equal(run('bash', ['-c', 'set -o pipefail; "$0" "$1" schema 2>&1 | head -c 1', process.execPath, script]), '{');
});

test('preview follows saves, and answers only its own page', async context => {
  const file = join(folder, 'watched.yaml');
  const save = (title, lift) => writeFileSync(file, `title: ${title}\nparts: { a: { box: [9, 9, 9], at: [0, 0, ${lift}] } }`);
  save('First', 0);
  const [server, browser] = [spawn(process.execPath, [script, 'preview', file]), await launch()];
  context.after(() => server.kill() && browser.close());
  const url = await printed(server, /http:\/\/127\.0\.0\.1:\d+\//);
  const page = await open(browser, url);
  const shows = (title, words) => page.until(([title, words]) => document.querySelector('iframe').contentDocument.title === title && document.querySelector('aside').textContent.includes(words), [title, words]);
  await shows('First', 'pass');
  save('Floating', 20);
  await shows('First', '[mount]');
  save('Second', 0);
  await shows('Second', 'pass');
  const [response] = await once(get(`${url}figure`, { headers: { Host: 'elsewhere.test' } }), 'response');
  assert.equal(response.resume().statusCode, 403);
});
