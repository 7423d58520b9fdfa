// Effects in WebGL, and their flat form where there is none.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { built, cutaway, elementOf, folder, launch, open, root, serve } from './support.js';

const browser = await launch({ webgl: true });
after(() => browser.close());
const BURNER = `title: Burner
inputs:
  heat: { slider: [0, 1], start: 1, label: Heat }
  shut: { toggle: Wall }
parts:
  base: { box: [150, 110, 4] }
  burner: { cylinder: { d: 30, h: 8 }, on: base.top, at: [-25, 25] }
  wall: { box: [140, 4, 130], on: base.top, at: [0, -10], show: shut }
effects:
  flame: { fire: { d: 26, h: 50 }, on: burner.top, level: heat }
`;
const burner = () => built('burner', 'html', BURNER);
const element = () => elementOf('burner', BURNER);
const settled = page => page.until(() => !window.figure.querySelector('[data-busy]'));

async function isShaded(page) {
  await page.evaluate(() => window.figure.pause());
  await settled(page);
  return page.evaluate(() => window.figure.hasAttribute('data-shaded'));
}

/** How many pixels have the colour of a flame, after an input has been set. */
async function fire(page, name, value) {
  await page.evaluate(([name, value]) => {
    window.figure.pause();
    window.figure.set(name, value);
    window.figure.advance(0.1);
  }, [name, value]);
  await settled(page);
  const { data } = PNG.sync.read(await page.locator('.cw-view').screenshot());
  return data.filter((red, index) => index % 4 === 0 && red - data[index + 2] > 50).length;
}

async function assertFollowsTheModel(page) {
  const [full, half, out] = [await fire(page, 'heat', 1), await fire(page, 'heat', 0.5), await fire(page, 'heat', 0)];
  assert.ok(full > 2000 && half > 300 && half < full * 0.75 && out === 0, `${full} ${half} ${out}`);
  await fire(page, 'heat', 1);
  assert.equal(await fire(page, 'shut', true), 0);
  assert.deepEqual(page.problems, []);
  await page.close();
}

test('a shaded flame follows the model, and a wall hides it', async () => {
  const page = await open(browser, burner());
  assert.ok(await isShaded(page));
  await assertFollowsTheModel(page);
});

test('after a lost context the flat form takes over', async () => {
  const page = await open(browser, burner());
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return window[kind] = getContext.call(this, kind, options);
    };
  });
  await page.reload();
  await page.evaluate(async () => {
    await (window.figure = document.querySelector('cutaway-figure')).ready;
  });
  assert.ok(await isShaded(page));
  await page.evaluate(() => window.webgl2.getExtension('WEBGL_lose_context').loseContext());
  await page.until(() => !window.figure.hasAttribute('data-shaded'));
  await assertFollowsTheModel(page);
});

test('without WebGL the flat form is drawn', async context => {
  const plain = await launch();
  context.after(() => plain.close());
  const page = await open(plain, burner());
  assert.ok(!await isShaded(page));
  await assertFollowsTheModel(page);
});

for (const effect of ['fire: { d: 26, h: 50 }', 'water: { d: 26, h: 40 }', 'light: { d: 50, h: 50 }', 'steam: { d: 30, h: 50 }', 'sparks: { d: 40, h: 40 }']) {
  const kind = effect.split(':')[0];
  test(`${kind} in WebGL is within 12 of 255 of wgpu's, but for 3% of its pixels`, async () => {
    const source = BURNER.replace('fire: { d: 26, h: 50 }', effect);
    const [page, gpu, none] = [['html'], ['png', '--time', '1'], ['png', '--set', 'heat=0@0.5', '--time', '1']].map(([extension, ...flags], index) => {
      const path = join(folder, `${kind}${index}.${extension}`);
      cutaway(['build', '-', '-o', path, '--bare', '--theme', 'dark', '--effects', 'gpu', ...flags], source);
      return path;
    });
    const [expected, without] = [gpu, none].map(path => PNG.sync.read(readFileSync(path)));
    const tab = await open(browser, page, { viewport: { width: expected.width, height: expected.height }, reducedMotion: 'reduce' });
    await tab.addStyleTag({ content: 'main { padding: 0 24px !important; max-width: none !important } html, body { background: none !important }' });
    // The figure learns its new width in the next frame.
    await tab.evaluate(() => new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await tab.evaluate(() => window.figure.advance(1));
    assert.ok(await isShaded(tab));
    const actual = PNG.sync.read(await tab.screenshot({ omitBackground: true }));
    const green = ({ data }, pixel) => data[4 * pixel + 1] * data[4 * pixel + 3] / 255;
    const touched = [...Array(expected.width * expected.height).keys()].filter(pixel => Math.abs(green(expected, pixel) - green(without, pixel)) > 4);
    const wrong = touched.filter(pixel => Math.abs(green(expected, pixel) - green(actual, pixel)) > 12);
    assert.ok(touched.length > 300 && wrong.length < 0.03 * touched.length, `${wrong.length} of ${touched.length}`);
    await tab.close();
  });
}

test('thirty figures on one page all draw', async () => {
  const path = join(folder, 'thirty.html');
  writeFileSync(path, readFileSync(burner(), 'utf8').replace(element(), () => `<div style="display:grid;grid-template-columns:repeat(6,1fr)">${element().repeat(30)}</div>`));
  const page = await open(browser, path, { viewport: { width: 1440, height: 3000 } });
  await page.until(() => [...document.querySelectorAll('cutaway-figure')].filter(figure => {
    const canvas = figure.querySelector('.cw-effects canvas');
    return figure.frames > 1 && canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  }).length === 30);
  assert.deepEqual(page.problems.filter(problem => !problem.includes('willReadFrequently')), []);
  await page.close();
});

test('a figure works under the content security policy of the manual', async () => {
  const policy = /Content-Security-Policy: (.*)/.exec(readFileSync(join(root, 'docs/embedding.md'), 'utf8'))[1];
  const place = join(folder, 'strict');
  mkdirSync(place);
  cutaway(['build', '-', '-o', join(place, 'index.html'), '--runtime', join(place, 'player.js')], BURNER);
  const page = await open(browser, await serve(place, { 'Content-Security-Policy': policy }));
  assert.ok(await isShaded(page));
  await assertFollowsTheModel(page);
});
