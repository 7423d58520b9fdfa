// The React component's props, in create-vite's own template under its development server.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { cutaway, installed, launch, newPage, printed, root } from './support.js';

const PANEL = readFileSync(join(root, 'tests/apps/panel.yaml'), 'utf8');
const [browser, site] = await Promise.all([launch(), installed('hosts')]);
const app = join(site, 'app');
const rebuild = source => cutaway(['build', '-', '-o', join(app, 'src/Figure.jsx')], source);

cpSync(join(site, 'node_modules/create-vite/template-react'), app, { recursive: true });
cpSync(join(site, 'Playground.jsx'), join(app, 'src/Playground.jsx'));
const stock = readFileSync(join(app, 'src/App.jsx'), 'utf8');
writeFileSync(join(app, 'src/App.jsx'), `import Playground from './Playground'\n${stock.replace('<section id="center">', '$&<Playground />')}`);
rebuild(PANEL);
const server = spawn(process.execPath, [join(site, 'node_modules/vite/bin/vite.js'), '--host', '127.0.0.1'], { cwd: app, env: { ...process.env, NO_COLOR: '1' } });
after(() => {
  server.kill();
  return browser.close();
});
const url = await printed(server, /http:\/\/127\.0\.0\.1:\d+\//);

/** Runs `steps` on the app, with the figure mounted with `props`. */
function scenario(title, props, options, steps) {
  test(title, async () => {
    const [page, warnings, errors] = [await newPage(browser, { viewport: { width: 1280, height: 800 }, ...options }), [], []];
    page.on('console', message => ({ warning: warnings, error: errors })[message.type()]?.push(message.text()));
    page.on('pageerror', error => errors.push(String(error)));
    await page.goto(url);
    await page.waitForFunction(() => window.setProps);
    const frames = () => page.evaluate(async () => { for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame); });
    const give = props => page.evaluate(props => window.setProps(props), props).then(frames);
    const shows = text => page.waitForFunction(text => document.querySelector('.cw-readout b')?.textContent === text, text);
    await give(props);
    await page.evaluate(() => window.handle.current.ready);
    await steps({ page, give, shows, frames, warnings });
    assert.deepEqual(errors, []);
    await page.close();
  });
}

const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
const blockAt = async page => (await page.locator('[data-part=block]').boundingBox()).x;

scenario('it fills the stock template, with its controls in the window', {}, {}, async ({ page }) => {
  const [card, parent] = [await page.locator('.cw-card').boundingBox(), await page.locator('#center').boundingBox()];
  assert.ok(card.width > 0.9 * parent.width && card.width <= parent.width && card.y + card.height <= 800, JSON.stringify(card));
});

scenario('a prop that cannot be is clamped or ignored, with one warning', { x: 99, mode: 'other', defaultValues: { lit: 7 } }, {}, async ({ give, shows, warnings }) => {
  await shows('40 fifo 0');
  await give({ x: NaN, mode: 'other', go: 'often' });
  await give({ x: -99, mode: 'lifo' });
  await shows('-40 lifo 0');
  assert.deepEqual(warnings.map(warning => warning.split(' ')[1]), ['lit', 'x', 'mode', 'x', 'go', 'x']);
});

for (const [name, props, options] of [['paused', { paused: true }, {}], ['under reduced motion', {}, { reducedMotion: 'reduce' }]]) {
  scenario(`${name}, a prop moves the machine`, { ...props, x: 0 }, options, async ({ page, give, shows }) => {
    const before = await blockAt(page);
    await give({ ...props, x: 30 });
    await shows('30 fifo 0');
    assert.ok(await blockAt(page) > before + 30);
  });
}

scenario('`paused` holds against the reader, and lets go when it is unset', { paused: true }, {}, async ({ page, give, shows, frames }) => {
  await click(page, 'Go');
  await shows('0 fifo 1');
  await frames();
  assert.equal(await page.textContent('.cw-play'), 'Play');
  await give({});
  assert.equal(await page.textContent('.cw-play'), 'Pause');
});

scenario('neither a reset nor the tour changes a controlled input', { x: 12 }, {}, async ({ page, shows, frames }) => {
  await shows('12 fifo 0');
  await page.evaluate(() => {
    window.seen = new Set();
    document.addEventListener('change', event => window.seen.add(event.detail.x));
    window.handle.current.press('go');
  });
  await shows('12 fifo 1');
  await page.evaluate(() => window.handle.current.reset());
  await shows('12 fifo 0');
  await click(page, 'Play the tour');
  await shows('12 lifo 0');
  await frames();
  assert.deepEqual(await page.evaluate(() => [...window.seen]), [12]);
});

scenario('a button is pressed for each rise of its prop, and for nothing else', { go: 5 }, {}, async ({ page, give, shows, frames }) => {
  await frames();
  await shows('0 fifo 0');
  await give({ go: 0 });
  await click(page, 'Go');
  await shows('0 fifo 1');
  await frames();
  await give({ go: 1 });
  await shows('0 fifo 2');
  await give({ go: 0 });
  await give({ go: 2 });
  await shows('0 fifo 4');
});

scenario('a count that `onChange` hands back is no new press', { go: 0 }, {}, async ({ page, shows, frames }) => {
  await page.evaluate(() => window.setProps({ go: 0, onChange: ({ go }) => window.setProps(props => ({ ...props, go })) }));
  for (const count of [1, 2]) {
    await click(page, 'Go');
    await shows(`0 fifo ${count}`);
    await frames();
  }
  assert.equal(await page.evaluate(() => window.handle.current.values.go), 2);
});

scenario('a hot reload shows the rebuilt figure, with its props', { x: 12 }, {}, async ({ shows }) => {
  rebuild(PANEL.replace('{glide} {mode}', 'new {glide} {mode}'));
  await shows('new 12 fifo 0');
});
