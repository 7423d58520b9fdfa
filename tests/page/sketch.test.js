// The picture in motion, against the exact one.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { differences } from './likeness.js';
import { EXAMPLES, REQUESTS, built, launch, open, player } from './support.js';

// An emulated density alone would leave the layout on the pixels of CSS.
const browsers = { 1: await launch(), 2: await launch({ density: 2 }) };
after(() => Promise.all(Object.values(browsers).map(browser => browser.close())));

/** Hands the page's frames to the test, and makes each seem dear. It runs in the page, before the page's own script. */
function stepByHand() {
  const waiting = [];
  let [time, now] = [0, 0];
  performance.now = () => time += 50;
  window.Worker = undefined;
  const request = requestAnimationFrame;
  window.requestAnimationFrame = draw => waiting.push(draw);
  window.painted = () => new Promise(resolve => request(() => request(resolve)));
  window.step = count => {
    for (let frame = 0; frame < count; frame++) for (const draw of waiting.splice(0)) draw(now += 100);
    return document.querySelector('.cw-view').hasAttribute('data-sketched');
  };
}

/** How far all of a picture is from white, which heavier or lighter lines would change. */
function inkOf(png) {
  const { data } = PNG.sync.read(png);
  let sum = 0;
  for (let place = 1; place < data.length; place += 4) sum += Math.abs(data[place] - data[1]);
  return sum;
}

const CASES = [...EXAMPLES.map(name => [name, {}]), ['lock', { colorScheme: 'dark' }], ['token-bucket', { deviceScaleFactor: 2 }]];
for (const [name, options] of CASES) {
  test(`${name}: a sketch looks like the exact picture, ${JSON.stringify(options)}`, async () => {
    const page = await open(browsers[options.deviceScaleFactor ?? 1], built(name), { viewport: { width: 1440, height: 900 }, ...options });
    await page.addInitScript(stepByHand);
    await page.reload();
    const shot = async () => page.screenshot({ clip: await page.evaluate(() => document.querySelector('.cw-room').getBoundingClientRect().toJSON()) });
    await page.evaluate(async () => {
      await (window.figure = document.querySelector('cutaway-figure')).ready;
      // The figure's own observer, which starts it, is told first.
      await new Promise(resolve => new IntersectionObserver(resolve).observe(window.figure));
      await window.painted();
      document.querySelector('.cw-over').remove();
      // On until it has been in motion for a while, in one view.
      const view = () => [...document.querySelectorAll('.cw-ground-layer, .cw-layers')].map(layer => layer.style.cssText).join();
      for (let [frame, sketched] = [0, 0]; sketched < 4 && frame < 400; frame++) {
        const before = view();
        sketched = window.step(1) && view() === before ? sketched + 1 : 0;
      }
    });
    assert.ok(await page.evaluate(() => window.step(0)));
    const sketch = await shot();
    await page.evaluate(() => window.figure.pause());
    assert.ok(await page.evaluate(() => !window.step(0)));
    const exact = await shot();
    const [{ lines, tones }, weight] = [differences(sketch, exact), inkOf(sketch) / inkOf(exact)];
    assert.ok(lines < 0.002 && Math.abs(weight - 1) < 0.02, `${lines} of the pixels differ, and the weight is ${weight}`);
    assert.ok(tones < 400, `${tones} pixels within faces differ`);
    await page.close();
  });
}

test('a part that is measured under a sketch is where it is now', async () => {
  const page = await open(browsers[1], built('gear-train'));
  await page.addInitScript(stepByHand);
  await page.reload();
  const { wasSketched, stale, measured, paused } = await page.evaluate(async () => {
    const figure = document.querySelector('cutaway-figure');
    await figure.ready;
    await new Promise(resolve => new IntersectionObserver(resolve).observe(figure));
    await window.painted();
    const parts = [...figure.querySelectorAll('[data-part]')];
    const boxes = measure => JSON.stringify(parts.map(measure));
    const plainly = part => Element.prototype.getBoundingClientRect.call(part);
    const wasSketched = window.step(12);
    const [stale, measured] = [boxes(plainly), boxes(part => part.getBoundingClientRect())];
    figure.pause();
    return { wasSketched, stale, measured, paused: boxes(plainly) };
  });
  assert.ok(wasSketched && stale !== paused);
  assert.equal(measured, paused);
  await page.close();
});

test('redrawing only what has changed gives what redrawing all does', async () => {
  const { ADVANCE, FRAME, RESTART, SURFACE, CONDITIONS } = REQUESTS;
  const [WIDTH, HEIGHT, IS_DEAR] = [700, 600, 8];
  const pictureAfter = async frames => {
    const [{ request }, picture] = [await player('token-bucket'), Buffer.alloc(4 * WIDTH * HEIGHT)];
    for (const given of [[SURFACE, WIDTH, HEIGHT, 1], [CONDITIONS, IS_DEAR], [RESTART, 1]]) request(...given);
    for (let frame = 0; frame < 120; frame++) {
      request(ADVANCE, 1 / 60);
      if (frame < 120 - frames) continue;
      const { text, bytes } = request(FRAME, 1);
      let start = 0;
      for (const [x, y, columns, rows] of JSON.parse(text).boxes) {
        for (let row = y; row < y + rows; row++) picture.set(bytes.subarray(start, start += 4 * columns), 4 * (row * WIDTH + x));
      }
    }
    return picture;
  };
  const [patched, fresh] = [await pictureAfter(60), await pictureAfter(2)];
  assert.ok(fresh.filter(Boolean).length > 100_000);
  assert.ok(patched.filter((byte, place) => place % 4 === 3 || fresh[place | 3] === 255 ? Math.abs(byte - fresh[place]) > 40 : false).length < 300);
});
