// The element in other people's pages, with their real style sheets and tools.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertAlike } from './likeness.js';
import { built, elementOf, execute, installed, launch, open, root, runtimeAt, serve } from './support.js';
import { appearance } from './survey.js';

const PANEL = readFileSync(join(root, 'tests/apps/panel.yaml'), 'utf8');
const [browser, site] = await Promise.all([launch(), installed('hosts')]);
after(() => browser.close());
const [url, element] = [await serve(site), elementOf('panel', PANEL)];
runtimeAt(join(site, 'cutaway.js'));
cpSync(built('panel', 'html', PANEL), join(site, 'panel.html'));
const STILL = { reducedMotion: 'reduce', viewport: { width: 1100, height: 1300 } };

const sheet = path => `<link rel="stylesheet" href="node_modules/${path}">`;
const sized = `<div style="width:800px">\n${element}\n</div>`;
const HOSTS = {
  'a dark site': { head: '<style>.dark h1, .dark b { color: #fff } #app * { margin: 3px !important; font-size: 30px; text-transform: uppercase } .dark svg path { fill: red; stroke: red }</style>', body: `<div class="dark" id="app"><div>${element}</div></div><style>#app cutaway-figure { width: 800px }</style>` },
  Pico: { head: sheet('@picocss/pico/css/pico.css'), body: `<main class="container"><article>${sized}</article></main>` },
  'github-markdown-css': { head: sheet('github-markdown-css/github-markdown.css'), body: `<article class="markdown-body">${sized}</article>` },
  Infima: { head: sheet('infima/dist/css/default/default.css'), body: `<div class="markdown">${sized}</div>` },
  'reveal.js': {
    head: ['reset.css', 'reveal.css', 'theme/dracula.css'].map(name => sheet(`reveal.js/dist/${name}`)).join(''),
    body: `<div class="reveal"><div class="slides"><section>${sized}</section></div></div><script src="node_modules/reveal.js/dist/reveal.js"></script><script>Reveal.initialize({ minScale: 1, maxScale: 1, center: false })</script>`,
  },
  'a right-to-left page': { root: 'dir="rtl" lang="ar"', body: sized },
};

let pages = 0;
function visit({ root = '', head = '', body }, options = STILL) {
  const name = `page-${pages++}.html`;
  writeFileSync(join(site, name), `<!doctype html><html ${root}><meta charset="utf-8"><link rel="icon" href="data:,">${head}<script defer src="cutaway.js"></script><body>${body}`);
  return open(browser, url + name, options);
}

/** Its card, on whole pixels, and without the corners where the page shows through. */
async function picture(page) {
  await page.evaluate(() => document.fonts.ready);
  const { x, y, width, height } = await page.locator('.cw-card').boundingBox();
  await page.evaluate(([x, y]) => Object.assign(window.figure.style, { position: 'relative', left: `${-x % 1}px`, top: `${-y % 1}px` }), [x, y]);
  return page.screenshot({ clip: { x: Math.floor(x) + 12, y: Math.floor(y) + 2, width: Math.round(width) - 24, height: Math.floor(height) - 4 } });
}

async function assertAsAlone(page) {
  const width = (await page.locator('.cw-card').boundingBox()).width;
  const alone = await visit({ body: `<div style="width:${width}px">${element}</div>` });
  const pictures = [await picture(page), await picture(alone)];
  const [own, wanted] = await Promise.all([page, alone].map(each => each.locator('cutaway-figure').evaluate(appearance)));
  assert.deepEqual(own.map(({ paint }) => paint), wanted.map(({ paint }) => paint));
  own.forEach(({ box, paint }, index) => assert.ok(box.every((length, side) => Math.abs(length - wanted[index].box[side]) < 0.6), `${paint}: ${box} for ${wanted[index].box}`));
  assertAlike(...pictures, 0.002);
  assert.ok(await page.evaluate(() => document.querySelector('[data-part=block]') && window.figure.values.mode === 'fifo'));
  await Promise.all([page.close(), alone.close()]);
}

for (const [name, host] of Object.entries(HOSTS)) test(`in ${name} it is as it is alone`, async () => assertAsAlone(await visit(host)));

test('a parent that centres or shrinks to fit gives it the room that there is', async () => {
  for (const style of ['display:flex;justify-content:center', 'display:flex;flex-direction:column;align-items:center', 'display:grid;place-items:center', 'display:grid;place-content:center', 'width:fit-content']) {
    for (const inner of [element, `<div>${element}</div>`]) {
      const page = await visit({ body: `<div style="width:700px"><div style="${style}">${inner}</div></div>` });
      assert.equal((await page.locator('.cw-card').boundingBox()).width, 700, style);
      await page.close();
    }
  }
});

test('it can be pasted into Markdown', async () => {
  const markdown = createRequire(join(site, 'package.json'))('markdown-it');
  const html = (markdown.default ?? markdown)({ html: true, linkify: true, typographer: true }).render(`# Title\n\nBefore.\n\n${element}\n\nAfter.\n`);
  assert.ok(html.includes(element));
  await assertAsAlone(await visit({ body: `<div style="width:800px">${html}</div>` }));
});

test('VitePress builds it, and it lives there, after a link is followed too', async () => {
  const docs = join(site, 'docs');
  mkdirSync(join(docs, '.vitepress'), { recursive: true });
  cpSync(join(site, 'cutaway.js'), join(docs, 'public/cutaway.js'));
  writeFileSync(join(docs, '.vitepress/config.js'), "export default { head: [['script', { src: '/cutaway.js', defer: '' }], ['link', { rel: 'icon', href: 'data:,' }]] };");
  writeFileSync(join(docs, 'index.md'), `# First\n\n[Onwards](./second)\n\n${element}\n`);
  writeFileSync(join(docs, 'second.md'), `# Second\n\n${element.replace('theme="auto"', 'theme="page"')}\n`);
  const { stdout, stderr } = await execute(join(site, 'node_modules/.bin/vitepress'), ['build', docs], { cwd: site });
  assert.doesNotMatch(stdout + stderr, /warn|error/i);

  const address = await serve(join(docs, '.vitepress/dist'));
  const page = await open(browser, address, { ...STILL, viewport: { width: 1400, height: 900 } });
  await page.until(() => document.querySelector('#app').__vue_app__);
  await page.getByLabel('lifo').click();
  await page.until(() => document.querySelector('.cw-readout b').textContent === '0 lifo 0');
  await page.getByRole('link', { name: 'Onwards' }).click();
  await page.until(() => document.querySelector('[theme=page]')?.values.mode === 'fifo');
  await page.getByRole('switch', { name: /dark/ }).first().click();
  await page.until(() => getComputedStyle(document.querySelector('.cw-card')).backgroundColor === 'rgb(18, 19, 22)');
  assert.deepEqual(page.problems, []);
  await page.close();
  await assertAsAlone(await open(browser, address, STILL));
});

test('two copies of one element keep their own choices and their own shadows', async () => {
  for (const javaScriptEnabled of [false, true]) {
    const page = await visit({ body: `<form>${element}${element}</form>` }, { ...STILL, javaScriptEnabled });
    if (javaScriptEnabled) await page.getByLabel('lifo').last().click();
    const checked = await page.locator('[type=radio]:checked').all();
    assert.deepEqual(await Promise.all(checked.map(radio => radio.getAttribute('value'))), ['0', javaScriptEnabled ? '1' : '0']);
    if (javaScriptEnabled) {
      const [ids, sent] = await page.evaluate(() => [[...document.querySelectorAll('[id]')].map(({ id }) => id), [...new FormData(document.forms[0])]]);
      assert.deepEqual([new Set(ids).size, sent], [ids.length, []]);
    }
    await page.close();
  }
});

test('with theme="page" it is as the page behind it is, however that changes', async () => {
  const head = '<style>.night { background: oklch(20% 0.02 260) } body:has(#switch:checked) { background: #111 }</style>';
  const page = await visit({ head, body: `<input type="checkbox" id="switch"><main>${element.replace('theme="auto"', 'theme="page"')}</main>` }, { ...STILL, colorScheme: 'dark' });
  const is = dark => page.until(dark => (getComputedStyle(document.querySelector('.cw-card')).backgroundColor === 'rgb(18, 19, 22)') === dark, dark);
  const switches = [
    () => document.querySelector('main').classList.toggle('night'),
    () => document.querySelector('#switch').click(),
    () => { document.documentElement.style.colorScheme = document.documentElement.style.colorScheme ? '' : 'dark'; },
    () => document.querySelector('#late') ? document.querySelector('#late').remove() : document.head.insertAdjacentHTML('beforeend', '<style id="late">html { background: #000 }</style>'),
  ];
  for (const flip of switches) {
    for (const wasDark of [false, true]) {
      await is(wasDark);
      await page.evaluate(flip);
    }
  }
  await is(false);
  await page.close();
});

test('`src` loads a figure, and another when it changes, and says why it cannot', async () => {
  await assertAsAlone(await visit({ body: '<div style="width:800px"><cutaway-figure src="panel.html"></cutaway-figure></div>' }));

  cpSync(built('gear-train'), join(site, 'gears.html'));
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; font-src data:; img-src data:; connect-src 'self'";
  const page = await visit({ head: `<meta http-equiv="Content-Security-Policy" content="${policy}">`, body: '<cutaway-figure src="panel.html" theme="dark"></cutaway-figure>' });
  const change = address => page.evaluate(async address => {
    window.figure.setAttribute('src', address);
    await window.figure.ready;
    return [window.figure.getAttribute('theme'), window.figure.values.wound];
  }, address);
  assert.deepEqual(await change('gears.html'), ['dark', 4.85]);
  assert.deepEqual(page.problems.filter(problem => !problem.startsWith(url)), []);
  await assert.rejects(change('missing.html'), /missing.html answers 404/);
  await assert.rejects(change('package.json'), /holds no figure/);
  await page.close();
});
