// The npm package and the skill's folder, as a stranger has them: outside the checkout, and with no Rust.

import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { audit, build, inspect } from '../../src/npm/node.mjs';
import { addPackage, built, cutaway, folder, launch, open, packed, program, root, run, serve, writeAll } from '../page/support.js';
import { BAD_FILES } from './bad-files.js';

const STARTER = readFileSync(join(root, 'src/starter.yaml'), 'utf8');
const FONT = readFileSync(join(root, 'examples/fonts/NotoSansKR-Title.ttf'));
const KOREAN = 'title: 세 번\nfonts: [../fonts/title.ttf]\nparts: { a: { box: [9, 9, 9] } }';
const wanted = readFileSync(built('starter', 'svg', STARTER), 'utf8');

const tools = join(folder, 'bin');
mkdirSync(tools);
for (const name of ['node', 'npm', 'npx', 'git', 'sh', 'sed', 'basename', 'uname']) symlinkSync(program(name), join(tools, name));
const env = { ...process.env, PATH: tools };
const project = name => writeAll(join(folder, name), { 'package.json': '{ "type": "module" }', 'figure.yaml': STARTER });

function assertBuilds(cwd, [command, ...first]) {
  run(command, [...first, 'build', 'figure.yaml', '-o', 'figure.svg'], { cwd, env });
  assert.ok(readFileSync(join(cwd, 'figure.svg'), 'utf8') === wanted);
}

function assertInstalls(name, address) {
  const cwd = project(name);
  run('npm', ['install', '--no-audit', '--no-fund', '--offline', address], { cwd, env });
  assert.deepEqual(readdirSync(join(cwd, 'node_modules')).filter(name => !name.startsWith('.')), ['cutaway']);
  assertBuilds(cwd, ['npx', '--no', 'cutaway']);
  return cwd;
}

test('the package has no dependencies and no scripts', () => {
  const manifest = JSON.parse(readFileSync(join(root, 'package.json')));
  assert.deepEqual(Object.keys(manifest).filter(key => /dependencies|scripts|workspaces/i.test(key)), []);
  assert.equal(`cutaway ${manifest.version}\n`, cutaway(['--version']));
});

test('it works from `npm pack`, as a command, as a module and with its types', () => {
  const cwd = assertInstalls('from-archive', packed());
  const program = "import { build } from 'cutaway'; process.stdout.write((await build(process.argv[1])).output);";
  assert.ok(run('node', ['--input-type=module', '-e', program, STARTER], { cwd, env }) === wanted);

  writeAll(cwd, { 'use.ts': `
    import { audit, build, inspect } from 'cutaway';
    import markdownIt from 'cutaway/markdown-it';
    import remark from 'cutaway/remark';
    import vite from 'cutaway/vite';
    const { report, output } = await build('', { format: 'png', set: { rate: 2 }, files: { 'a.ttf': new Uint8Array() } });
    export const used: [number, number | undefined, string, boolean] = [report.findings[0].line, output?.length, (await audit('')).verdict, 'parts' in await inspect('')];
    export const plugins = [vite({ theme: 'dark' }), remark, markdownIt];
    // @ts-expect-error
    build('', { format: 'bmp' });` });
  run(join(root, 'node_modules/.bin/tsc'), ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023', 'use.ts'], { cwd });
});

test('it works from a git URL', () => {
  const cwd = join(folder, 'repository');
  const names = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root }).split('\0');
  for (const name of names.filter(name => name && existsSync(join(root, name)))) cpSync(join(root, name), join(cwd, name));
  const git = (...words) => run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...words], { cwd });
  git('init');
  git('add', '--all');
  git('commit', '--message', 'All');
  assertInstalls('from-git', `git+${pathToFileURL(cwd)}`);
});

test("the skill's folder works alone, by the command that it gives", () => {
  const cwd = writeAll(join(folder, 'alone'), { 'figure.yaml': STARTER });
  cpSync(join(root, 'skill/cutaway'), join(cwd, 'skill'), { recursive: true });
  const [, path] = /`node SKILL_FOLDER\/(\S+)`/.exec(readFileSync(join(cwd, 'skill/SKILL.md'), 'utf8'));
  assertBuilds(cwd, ['node', `skill/${path}`]);
});

test('calls at once each get their own answer, with the options as flags', async () => {
  const flags = ['--set', 'rate=2', '--theme', 'dark', '--no-controls', '--time', '1.5'];
  const [plain, dark, report, { values }] = await Promise.all([
    build(Buffer.from(STARTER)),
    build(STARTER, { format: 'svg', set: { rate: 2 }, theme: 'dark', noControls: true, time: 1.5 }),
    audit(STARTER),
    inspect(STARTER, { press: ['send@0.1'], time: 0.5 }),
  ]);
  const native = join(folder, 'dark.svg');
  cutaway(['build', '-', '-o', native, ...flags], STARTER);
  assert.ok(Buffer.from(plain.output).toString() === wanted && readFileSync(native).equals(dark.output));
  assert.deepEqual([{ ...report, file: '<stdin>' }, plain.report, values.waiting], [JSON.parse(cutaway(['audit', '-', '--json'], STARTER)), report, 8]);
});

test('a failure has a report and no output, and only `files` are read', async () => {
  const failed = await build(BAD_FILES['a clash in motion']);
  assert.deepEqual([failed.report.verdict, failed.output], ['fail', undefined]);
  assert.ok((await build(BAD_FILES['a clash in motion'], { draft: true })).output.length > 1000);
  assert.match((await build(STARTER, { format: 'bmp' })).report.findings[0].hint, /svg/);
  await assert.rejects(build(STARTER, { colour: 'red' }), /no argument `colour`/);

  assert.equal((await audit(KOREAN, { files: { './../fonts/title.ttf': FONT } })).verdict, 'pass');
  const onDisk = KOREAN.replace('../fonts/title.ttf', join(root, 'examples/fonts/NotoSansKR-Title.ttf'));
  assert.match((await audit(onDisk)).findings[0].message, /not among the `files`/);
});

test('it gives the same in a browser, on the small stack of a worker too', async context => {
  const browser = await launch();
  context.after(() => browser.close());
  const site = writeAll(addPackage(project('browser')), {
    'index.html': '<link rel="icon" href="data:,">',
    'worker.js': `import * as api from './node_modules/cutaway/src/npm/browser.mjs';
      onmessage = async ({ data: [name, ...given] }) => postMessage(await api[name](...given).catch(String));`,
  });
  const page = await open(browser, await serve(site));
  const call = (...given) => page.evaluate(given => new Promise(resolve => {
    window.worker ??= new Worker('worker.js', { type: 'module' });
    window.worker.onmessage = ({ data }) => resolve(data.output ? new TextDecoder().decode(data.output) : data);
    window.worker.postMessage(given);
  }), given);
  assert.ok(await call('build', STARTER) === wanted);
  for (const [name, text] of Object.entries(BAD_FILES).filter(([, text]) => typeof text === 'string')) assert.deepEqual(await call('audit', text), await audit(text), name);
});
